//! Screens that the PC has laid out whole, such as the list of mods.
//!
//! A language has a directory of its cards, under the id of its words plus one. A card is a chunk of [`Widget`]s.

use super::{Action, Area, Style};
use crate::bytes::Reader;

/// A button that leads here closes the cards.
pub const CLOSE: u16 = 0;
pub const FIRST: u16 = 1;
/// From this one on, a target is no card but a request to the platform.
pub const REQUEST: u16 = 0x8000;

/// The fields are in their stored order.
pub struct Widget<'a> {
    pub area: Area,
    pub style: Style,
    pub action: Action,
    pub target: u16,
    /// Its text before its hotkey, and from there on.
    pub text: [&'a [u8]; 2],
}

pub struct Card<'a>(pub Reader<'a>);

impl<'a> Iterator for Card<'a> {
    type Item = Widget<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Widget<'a>> {
        let fields = &mut self.0;
        (!fields.is_empty()).then(|| Widget {
            area: Area(fields.u32()),
            style: Style(fields.u16()),
            action: fields.u8(),
            target: fields.u16(),
            text: [fields.text(), fields.text()],
        })
    }
}

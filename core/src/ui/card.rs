//! Screens that the PC has laid out whole, such as the list of mods.
//!
//! A language has a directory of its cards, under the id of its words plus one. A card is a chunk of [`Widget`]s.

use super::{Action, Area, Style};
use crate::bytes::Reader;

/// A button that leads here closes the cards.
pub const CLOSE: u16 = 0;
/// The card that shows first.
pub const FIRST: u16 = 1;
/// From this one on, a target is no card but a request to the platform.
pub const REQUEST: u16 = 0x8000;

/// The fields are in their stored order.
pub struct Widget<'a> {
    /// Where it is.
    pub area: Area,
    /// How it looks.
    pub style: Style,
    /// Its number as a button, if it is one.
    pub action: Action,
    /// The card that it leads to, [`CLOSE`], or a [`REQUEST`].
    pub target: u16,
    /// Its text before its hotkey, and from there on.
    pub text: [&'a [u8]; 2],
}

/// The widgets of a card's chunk.
pub struct Card<'a>(pub Reader<'a>);

impl<'a> Iterator for Card<'a> {
    type Item = Widget<'a>;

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

//! Writes cards: screens that are laid out here, and that the core only shows.

use super::Fields;
use super::assets::encode;
use crate::text::{fold, printable};
use questling_core::text::words::HOTKEY;
use questling_core::ui::{Action, Area, BACK, NO_ACTION, Style};

/// A screen of labels and buttons. Its first button has the focus.
pub struct Card {
    /// A button whose target is this number leads here.
    pub number: u16,
    pub(super) chunk: Fields,
    buttons: Action,
}

/// Anyone's text, cut to so many characters.
pub fn cut_to_fit(text: &str, room: usize) -> Vec<u8> {
    let bytes = fold(&printable(text)).bytes;
    if bytes.len() > room { [&bytes[..room - 4], b" ..."].concat() } else { bytes }
}

/// How many characters fit between an area's margins.
fn columns(area: Area) -> usize {
    usize::from(area.rect().width / 8 - 2)
}

impl Card {
    /// An empty card.
    pub fn new(number: u16) -> Self {
        Self { number, chunk: Fields::default(), buttons: 0 }
    }

    /// Adds one line of text, cut to the area's width.
    pub fn label(&mut self, area: Area, style: Style, text: &str) {
        let room = if style.has(Style::LARGE) { columns(area) / 2 } else { columns(area) };
        self.widget(area, style, NO_ACTION, 0, [&cut_to_fit(text, room), &[]]);
    }

    /// Adds a button. Its text is one of the game's words, with `&` before the hotkey.
    pub fn button(&mut self, area: Area, word: &str, target: u16) {
        self.buttons += 1;
        let text = encode(word).unwrap_or_default();
        let mut parts = text.splitn(2, |&code| code == HOTKEY);
        let before_hotkey = parts.next().unwrap_or_default();
        let from_hotkey = parts.next().unwrap_or_default();
        self.widget(area, Style::BUTTON, self.buttons, target, [before_hotkey, from_hotkey]);
    }

    /// A button with a digit for its hotkey.
    pub fn numbered(&mut self, area: Area, digit: usize, text: &str, target: u16) {
        self.buttons += 1;
        let text = cut_to_fit(&format!("{digit}  {text}"), columns(area));
        self.widget(area, Style::ROW, self.buttons, target, [&[], &text]);
    }

    /// The button that Escape presses.
    pub fn back(&mut self, area: Area, word: &str, target: u16) {
        self.widget(area, Style::BUTTON, BACK, target, [&cut_to_fit(word, 14), &[]]);
    }

    fn widget(&mut self, area: Area, style: Style, action: Action, target: u16, [before, after]: [&[u8]; 2]) {
        self.chunk.u32(area.0).u16(style.0).u8(action).u16(target).text(before).text(after);
    }
}

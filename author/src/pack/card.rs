//! Writes cards: screens that are laid out here, and that the core only shows.

use super::Fields;
use super::assets::encode;
use crate::text::{fold, printable};
use questling_core::text::words::HOTKEY;
use questling_core::ui::{Action, Area, BACK, NO_ACTION, Style};

/// Its first button has the focus.
pub struct Card {
    pub number: u16,
    pub(super) chunk: Fields,
    buttons: Action,
}

/// Anyone's text, cut to so many characters.
pub fn fitted(text: &str, room: usize) -> Vec<u8> {
    let bytes = fold(&printable(text)).bytes;
    if bytes.len() > room { [&bytes[..room - 4], b" ..."].concat() } else { bytes }
}

impl Card {
    pub fn new(number: u16) -> Self {
        Self { number, chunk: Fields::default(), buttons: 0 }
    }

    /// Takes one line of text.
    pub fn label(&mut self, area: Area, style: Style, text: &str) {
        let room = usize::from(area.rect().width / 8 - 2) >> u8::from(style.has(Style::LARGE));
        self.widget(area, style, NO_ACTION, 0, [&fitted(text, room), &[]]);
    }

    /// The text is one of the game's words, with `&` before its hotkey.
    pub fn button(&mut self, area: Area, word: &str, target: u16) {
        self.buttons += 1;
        let text = encode(word).unwrap_or_default();
        let mut parts = text.splitn(2, |&code| code == HOTKEY);
        self.widget(
            area,
            Style::BUTTON,
            self.buttons,
            target,
            [(); 2].map(|()| parts.next().unwrap_or_default()),
        );
    }

    /// A button with a digit for its hotkey.
    pub fn numbered(&mut self, area: Area, digit: usize, text: &str, target: u16) {
        self.buttons += 1;
        let text = fitted(&format!("{digit}  {text}"), usize::from(area.rect().width / 8 - 2));
        self.widget(area, Style::ROW, self.buttons, target, [&[], &text]);
    }

    /// The button that Escape presses.
    pub fn back(&mut self, area: Area, word: &str, target: u16) {
        self.widget(area, Style::BUTTON, BACK, target, [&fitted(word, 14), &[]]);
    }

    fn widget(&mut self, area: Area, style: Style, action: Action, target: u16, [before, after]: [&[u8]; 2]) {
        self.chunk.u32(area.0).u16(style.0).u8(action).u16(target).text(before).text(after);
    }
}

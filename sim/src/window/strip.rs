//! The PC's stand-in for Intuition's menu: its items in a row above the picture, each with a key.

use crate::framebuffer::Framebuffer;
use questling_core::platform::{Canvas, Font, MenuItem, Rect, WIDTH, colour};
use winit::keyboard::NamedKey;

pub const ROWS: u16 = 11;
const PAPER: u8 = colour::BLACK;
const INK: u8 = colour::SKY;
/// Those that end a game lie far from the answers' keys, 1 to 4.
const KEYS: [(NamedKey, MenuItem); 3] =
    [(NamedKey::F1, MenuItem::About), (NamedKey::F8, MenuItem::Title), (NamedKey::F9, MenuItem::Quit)];

pub fn item_on(key: NamedKey) -> Option<MenuItem> {
    KEYS.into_iter().find_map(|(own, item)| (own == key).then_some(item))
}

/// The menu's title, then its items.
pub struct Strip<'a>(pub &'a [Vec<u8>]);

impl Strip<'_> {
    fn labels(&self) -> impl Iterator<Item = (MenuItem, Rect, Vec<u8>)> {
        let mut x = 8;
        KEYS.into_iter().zip(self.0.iter().skip(1)).map(move |((key, item), name)| {
            let text = [format!("{key:?} ").as_bytes(), name].concat();
            let rect = Rect { x, y: 2, width: 8 * text.len() as u16, height: 8 };
            x += rect.width + 24;
            (item, rect, text)
        })
    }

    pub fn item_at(&self, x: u16) -> Option<MenuItem> {
        self.labels().find(|(_, rect, _)| (rect.x..rect.x + rect.width).contains(&x)).map(|(item, ..)| item)
    }

    pub fn draw(&self, font: Font) -> Framebuffer {
        let mut strip = Framebuffer::with_rows(ROWS);
        strip.fill(&Rect { x: 0, y: 0, width: WIDTH, height: ROWS }, PAPER);
        for (_, rect, text) in self.labels() {
            strip.text(&rect, font, INK, &text);
        }
        strip
    }
}

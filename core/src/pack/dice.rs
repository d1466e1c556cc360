//! The pictures of a d20. They stay in memory while a book is open, so that a roll never waits for the disk.
//!
//! The [`DICE`] chunk holds a blank die for each [`Body`]: its strips, each after a 16-bit length.
//! The number is written over it in the heading font.

use crate::bytes::{Reader, id};
use crate::platform::{Canvas, Font, Rect, STRIP_ROWS, colour};
use crate::text::decimal;

/// The chunk's id.
pub const DICE: u32 = id(b"pictures/dice");
/// The longest that the chunk may be.
pub const MAX_BYTES: usize = 1920;
/// A die's width and height.
pub const SIZE: [u16; 2] = [64, 32];
const NUMBER_TOP: u16 = 7;

/// The best and the worst roll have a colour of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Body {
    /// From 2 to 19.
    Plain,
    /// The best roll.
    One,
    /// The worst roll.
    Twenty,
}

impl Body {
    /// In their stored order.
    pub const ALL: [Self; 3] = [Self::Plain, Self::One, Self::Twenty];

    fn of(face: u8) -> Self {
        match face {
            1 => Self::One,
            20 => Self::Twenty,
            _ => Self::Plain,
        }
    }
}

/// Draws the die that shows `face` into `rect`, which is of [`SIZE`]. For 0 it is blank.
pub fn draw(chunk: &[u8], face: u8, rect: Rect, font: Font, canvas: &mut dyn Canvas) {
    let mut strips = Reader(chunk);
    for body in Body::ALL {
        for y in [rect.y, rect.y + STRIP_ROWS] {
            let length = strips.u16();
            let packed = strips.take(length.into());
            if body == Body::of(face) {
                canvas.image(&Rect { y, height: STRIP_ROWS, ..rect }, packed);
            }
        }
    }
    if face == 0 {
        return;
    }
    let mut room = [0; 10];
    let digits = decimal(face.into(), &mut room);
    let width = digits.len() as u16 * font.width();
    let place =
        Rect { x: rect.x + (rect.width - width) / 2, y: rect.y + NUMBER_TOP, width, height: font.height() };
    canvas.text(&place, font, colour::WHITE, digits);
}

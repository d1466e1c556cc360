//! Lines of small text whose glyphs have been set side by side before they are wanted.

use crate::os::{Address, calls};
use heapless::Vec;
use questling_core::bytes::assign;
use questling_core::platform::{MAX_STRIP_BYTES, WIDTH};

const COLUMNS: usize = WIDTH as usize / 8;
const LINES: usize = 4;
const LINE_BYTES: usize = 8 * COLUMNS;
/// The chip memory before this is the template of all other text.
const FIRST_LINE: usize = 16 * COLUMNS;
const _: () = assert!(FIRST_LINE + LINES * LINE_BYTES <= MAX_STRIP_BYTES);

/// The text of each line. Its template lies in the display's chip memory, until a picture overwrites that.
#[derive(Default)]
pub struct ReadyText {
    lines: [Vec<u8, COLUMNS>; LINES],
    oldest: usize,
}

impl ReadyText {
    /// Makes a line ready, in place of the oldest.
    ///
    /// # Safety
    /// graphics.library must be open, and `chip` be [`MAX_STRIP_BYTES`] of ours.
    pub unsafe fn add(&mut self, chip: Address, glyphs: &[[u8; 8]; 256], text: &[u8]) {
        let (place, line) = (template(chip, self.oldest), &mut self.lines[self.oldest]);
        assign(line, text);
        // SAFETY: the caller's promise. The line has no more letters than a template has room for.
        unsafe {
            calls::WaitBlit();
            set_glyphs(place, glyphs.as_ptr().cast(), line.as_ptr(), line.len());
        }
        self.oldest = if self.oldest + 1 < LINES { self.oldest + 1 } else { 0 };
    }

    /// The template of a text, if it is ready.
    pub fn find(&self, chip: Address, text: &[u8]) -> Option<Address> {
        self.lines.iter().position(|line| **line == *text).map(|number| template(chip, number))
    }

    pub fn forget(&mut self) {
        self.lines.iter_mut().for_each(|line| line.clear());
    }
}

fn template(chip: Address, number: usize) -> Address {
    chip + (FIRST_LINE + number * LINE_BYTES) as u32
}

// In `asm/draw.s`.
unsafe extern "C" {
    fn set_glyphs(template: Address, glyphs: *const u8, text: *const u8, length: usize);
}

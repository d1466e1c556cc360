//! A canvas that keeps only the text, and prints it as UTF-8.

use crate::platform::{Canvas, Font, HEIGHT, Rect, Tile, WIDTH};
use crate::text::{decimal, icon, is_printable};

const COLUMNS: usize = WIDTH as usize / 8;

/// For each pixel row, the characters whose top lies in it; 0 is none.
pub type Rows = [[u8; COLUMNS]; HEIGHT as usize];

/// A canvas that keeps only the text.
pub struct Transcript<'a>(pub &'a mut Rows);

impl Transcript<'_> {
    /// Prints a rule with the script's line number, then each row that has text.
    pub fn print(&self, line_number: u32, out: &mut dyn FnMut(&[u8])) {
        out(b"--- line ");
        out(decimal(line_number, &mut [0; 10]));
        out(b"\n");
        let mut line = [0; 3 * COLUMNS + 1];
        for row in self.0.iter() {
            let Some(last) = row.iter().rposition(|&code| code > b' ') else { continue };
            let mut length = 0;
            for &code in &row[..=last] {
                let character =
                    if is_printable(code) { code.into() } else { icon::character(code).unwrap_or(' ') };
                length += character.encode_utf8(&mut line[length..]).len();
            }
            line[length] = b'\n';
            out(&line[..=length]);
        }
    }

    fn erase(&mut self, rect: &Rect) {
        let columns = usize::from(rect.x / 8)..usize::from((rect.x + rect.width).div_ceil(8));
        for row in self.0.iter_mut().skip(rect.y.into()).take(rect.height.into()) {
            row[columns.clone()].fill(0);
        }
    }
}

impl Canvas for Transcript<'_> {
    fn fill(&mut self, rect: &Rect, _: u8) {
        self.erase(rect);
    }

    /// Large text takes one column a character too, in the middle of its place.
    fn text(&mut self, rect: &Rect, font: Font, _: u8, text: &[u8]) {
        let (down, right) = match font {
            Font::Text(_) => (0, 0),
            Font::Wide(_) => (0, text.len() / 2),
            Font::Heading(_) => (4, text.len() / 2),
        };
        self.0[usize::from(rect.y + down)][usize::from(rect.x / 8) + right..][..text.len()]
            .copy_from_slice(text);
    }

    fn image(&mut self, rect: &Rect, _: &[u8]) {
        self.erase(rect);
    }

    fn unpacked_image(&mut self, rect: &Rect, _: &[u8]) {
        self.erase(rect);
    }

    fn tiles(&mut self, rect: &Rect, _: &[&Tile]) {
        self.erase(rect);
    }
}

//! A question's picture, which is read and unpacked a strip at a time before it shows.

use crate::bytes::Reader;
use crate::catalog::Packs;
use crate::pack::following;
use crate::pack::picture::{self, OwnColours, QUESTION, STRIP_ROWS};
use crate::platform::Rect;
use crate::ui::{Area, Ui};

const AREA: Area = Area::of(QUESTION).down(12);
const STRIPS: usize = (QUESTION[1] / STRIP_ROWS) as usize;
const STRIP_BYTES: usize = (3 * QUESTION[0] / 8 * STRIP_ROWS) as usize;

/// Room for one picture. Its strips follow whole words, and so lie at an even address.
#[repr(C)]
pub struct QuestionPicture {
    /// The place in the catalog of its bank.
    bank: usize,
    /// Of its first chunk, or 0 if there is no picture.
    offset: u32,
    /// The offset of the chunk that is to be read next.
    next: u32,
    /// How many chunks are still to be read: that of the colours, and then each strip's.
    unread: usize,
    pub colours: OwnColours,
    strips: [[u8; STRIP_BYTES]; STRIPS],
}

impl QuestionPicture {
    /// All zeros.
    pub const EMPTY: Self =
        Self { bank: 0, offset: 0, next: 0, unread: 0, colours: [0; _], strips: [[0; _]; _] };

    /// Whether it is the picture at an offset in a bank's pack.
    pub fn is(&self, bank: usize, offset: u32) -> bool {
        self.bank == bank && self.offset == offset
    }

    /// Gets ready to read that picture, unless it has been begun. An offset of 0 is no picture.
    pub fn begin(&mut self, bank: usize, offset: u32) {
        if !self.is(bank, offset) {
            (self.bank, self.offset, self.next) = (bank, offset, offset);
            self.unread = if offset == 0 { 0 } else { 1 + STRIPS };
        }
    }

    /// Whether some of it has yet to be read.
    pub fn is_reading(&self) -> bool {
        self.unread > 0
    }

    /// Reads its next chunk. If that fails, there is no picture, and [`Self::load`] will try again.
    pub fn read_on(&mut self, packs: &mut Packs) {
        if self.read_chunk(packs).is_none() {
            (self.offset, self.unread) = (0, 0);
        }
    }

    fn read_chunk(&mut self, packs: &mut Packs) -> Option<()> {
        let mut pack = packs.catalog.banks.get(self.bank)?.pack(packs.storage);
        let mut chunk = Reader(pack.chunk(self.next, packs.scratch)?);
        self.next = following(self.next, chunk.0);
        match STRIPS.checked_sub(self.unread) {
            Some(strip) => picture::unpack(chunk, self.strips.get_mut(strip)?)?,
            None => self.colours.iter_mut().for_each(|colour| *colour = chunk.u16()),
        }
        self.unread -= 1;
        Some(())
    }

    /// Reads what is left of a picture, or reports its pack as damaged. Returns whether there is one to show.
    pub fn load(&mut self, bank: usize, offset: u32, packs: &mut Packs) -> bool {
        self.begin(bank, offset);
        while self.is_reading() {
            self.read_on(packs);
        }
        if self.offset != offset {
            packs.catalog.mark_damaged(bank);
        }
        self.offset != 0
    }

    /// A picture brings its own colours, so it only ever comes onto a screen that has been cleared.
    #[inline(always)]
    pub fn draw(&self, ui: &mut Ui) {
        let (canvas, true) = ui.canvas() else { return };
        let mut rect = Rect { height: STRIP_ROWS, ..AREA.rect() };
        for strip in &self.strips {
            canvas.unpacked_image(&rect, strip);
            rect.y += STRIP_ROWS;
        }
    }
}

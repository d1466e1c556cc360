//! The picture of the present question, and that of the next, which is read while the first still shows.

use crate::activities::question_picture::QuestionPicture;
use crate::catalog::Packs;

#[repr(C)]
pub struct Pictures {
    is_second_present: bool,
    both: [QuestionPicture; 2],
}

impl Pictures {
    pub const EMPTY: Self = Self { is_second_present: false, both: [QuestionPicture::EMPTY; 2] };

    pub fn present(&self) -> &QuestionPicture {
        &self.both[usize::from(self.is_second_present)]
    }

    pub fn next(&mut self) -> &mut QuestionPicture {
        &mut self.both[usize::from(!self.is_second_present)]
    }

    /// Whether some of the next has yet to be read.
    pub fn is_reading(&self) -> bool {
        self.both[usize::from(!self.is_second_present)].is_reading()
    }

    /// Begins the next picture, unless the present one stays.
    pub fn expect(&mut self, bank: usize, offset: u32) {
        if !self.present().is(bank, offset) {
            self.next().begin(bank, offset);
        }
    }

    /// Makes a picture the present one, and returns whether there is one to show.
    pub fn load(&mut self, bank: usize, offset: u32, packs: &mut Packs) -> bool {
        self.is_second_present ^= !self.present().is(bank, offset);
        self.both[usize::from(self.is_second_present)].load(bank, offset, packs)
    }
}

//! The questions of one pack, and reading one of them.

use super::folder::FileName;
use crate::pack::bank::{DIFFICULTIES, Layout, MAX_TITLE};
use crate::pack::question::Question;
use crate::pack::{Pack, following};
use crate::platform::Storage;
use crate::text::dictionary::Dictionary;
use core::ops::Range;
use heapless::Vec;

/// The questions of one pack.
pub struct Bank {
    /// Its id, and where its parts lie.
    pub layout: Layout,
    /// The offset of the chunk that describes it.
    pub chunk: u32,
    /// The offset of the chunk that lists its special questions, or 0.
    pub specials: u32,
    /// The offset of the chunk that lists its rounds, or 0.
    pub night: u32,
    /// Where its categories lie in the catalog. Those of a bank that is kept for its night are left out.
    pub(crate) categories: Range<usize>,
    pub(crate) file: FileName,
    pub(crate) title: Vec<u8, MAX_TITLE>,
}

/// The questions of one category in one bank. Its name stays on the disk until a quiz needs it.
pub(crate) struct Category {
    /// The same in every bank that has a category of this name.
    pub id: u32,
    /// How many questions it has of each difficulty.
    pub sizes: [u16; DIFFICULTIES],
}

impl Bank {
    pub(crate) fn pack<'a>(&'a self, storage: &'a mut dyn Storage) -> Pack<'a> {
        Pack { storage, name: &self.file }
    }

    /// Whether only a quiz night may ask its questions.
    pub fn is_night_only(&self) -> bool {
        self.categories.is_empty()
    }

    /// Reads the question at an offset, and returns the offset of the chunk after it.
    pub(crate) fn read(
        &self,
        offset: u32,
        question: &mut Question,
        dictionary: &mut Dictionary,
        storage: &mut dyn Storage,
        scratch: &mut [u8],
    ) -> Option<u32> {
        let mut pack = self.pack(storage);
        pack.load_dictionary(self.layout.dictionary, self.layout.stamp, dictionary, scratch)?;
        let chunk = pack.chunk(offset, scratch)?;
        question.read(chunk, dictionary)?;
        question.category = self.categories.start + usize::from(question.header.category);
        (question.category < self.categories.end || self.is_night_only()).then(|| following(offset, chunk))
    }
}

//! Finds what the player must be told of: packs that can't be played, and data that can't be saved.

use super::Shell;
use super::screens::Overlay;
use crate::catalog::shelf::MAX_BOOKS;
use crate::catalog::{Fault, Languages, MAX_CATEGORIES, MAX_PACKS};
use crate::platform::Io;
use crate::store::records::{Kind, Refusal, percent};
use crate::store::slots::Lock;
use crate::text::words::Word;
use core::mem::{replace, take};

/// What the player is told only once.
pub struct Told {
    /// Nothing can be saved.
    of_lock: bool,
    /// A picture is damaged.
    pub of_picture: bool,
}

impl Told {
    pub const NOTHING: Self = Self { of_lock: false, of_picture: false };
}

impl Shell {
    /// Shows the next notice that is due, if there is one and no overlay is in the way.
    pub(super) fn tell_of_trouble(&mut self, io: &mut Io) -> bool {
        if self.overlay != Overlay::None {
            return false;
        }
        if self.catalog.has_unreported_files() {
            self.catalog.add_files(io.storage, Languages::of(&self.assets), &mut self.scratch);
            self.drop_retired_books();
        }
        let word = match self.catalog.take_fault() {
            Fault::Damaged => Word::PackDamaged,
            Fault::OtherVersion => Word::PackOtherVersion,
            Fault::TooMany => Word::PackTooMany,
            Fault::TooManyBooks => Word::PackTooManyBooks,
            Fault::BadCode => Word::PackBadCode,
            Fault::Twin => Word::PackTwin,
            Fault::TwinBook => Word::PackTwinBook,
            Fault::None if take(&mut self.store.slots.has_fallen_back) => Word::SavedFallback,
            Fault::None => {
                let is_lock_news = !replace(&mut self.told.of_lock, true);
                return (is_lock_news && self.tell_of_lock()) || self.tell_of_refusal();
            }
        };
        let limit = if word == Word::PackTooManyBooks { MAX_BOOKS } else { MAX_PACKS };
        self.tell(word, limit as u32, MAX_CATEGORIES as u32);
        true
    }

    /// Says why nothing may be saved, if that is so.
    pub(super) fn tell_of_lock(&mut self) -> bool {
        let word = match self.store.slots.lock {
            Lock::None => return false,
            Lock::Damaged => Word::SavedDamaged,
            Lock::Newer => Word::SavedNewer,
        };
        self.tell(word, 0, 0);
        true
    }

    /// Says why a record has not been stored, if one hasn't.
    pub(super) fn tell_of_refusal(&mut self) -> bool {
        let records = &mut self.store.records;
        let word = match replace(&mut records.refusal, Refusal::None) {
            Refusal::None => return false,
            // Names alone can't fill half of the room.
            Refusal::Full if records.has_any(Kind::Adventure) => Word::SavesFull,
            Refusal::Full => Word::SavedOverflow,
            Refusal::TooLong => Word::SaveTooLong,
        };
        let share = percent(records.size_of(Kind::Adventure));
        self.tell(word, share, 0);
        true
    }
}

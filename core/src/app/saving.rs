//! What follows every event: its sound, saving if it is time, telling of trouble, and drawing.

use super::{App, Flow};
use crate::book::shelf::MAX_BOOKS;
use crate::pack::sound::Sound;
use crate::platform::{Io, StorageError};
use crate::quiz::library::{Fault, Library, MAX_CATEGORIES, MAX_PACKS};
use crate::screens::Screen;
use crate::store::records::{Kind, Refusal, percent};
use crate::store::slots::Lock;
use crate::text::words::Word;
use core::mem::{replace, take};

impl App {
    /// Notes a change of the settings, names or high scores.
    #[inline(never)]
    pub(crate) fn commit(&mut self) {
        self.state.store.commit(&mut self.scratch);
    }

    pub(crate) fn switch_keys(&mut self) {
        self.state.store.settings.german_keys ^= true;
        self.commit();
    }

    pub(crate) fn switch_sound(&mut self) {
        self.state.store.settings.is_muted ^= true;
        self.state.sound = Sound::Right;
        self.commit();
    }

    #[inline(never)]
    pub(crate) fn settle(&mut self, io: &mut Io) -> Flow {
        let sound = replace(&mut self.state.sound, Sound::Silence);
        if sound != Sound::Silence && !self.state.store.settings.is_muted {
            io.canvas.play(self.look.tune(sound));
        }
        // People switch an Amiga off instead of quitting, so the title is a time to save too.
        if matches!(self.state.screen, Screen::Title | Screen::Result | Screen::Leaving | Screen::Saves) {
            self.save_changes(io);
        }
        if self.state.screen == Screen::Leaving && self.state.store.records.refusal == Refusal::None {
            self.go(Screen::Title);
            return Flow::Quit;
        }
        self.tell_of_trouble(io);
        self.draw(io);
        // Drawing may have found a damaged picture.
        if self.tell_of_trouble(io) {
            self.draw(io);
        }
        Flow::Continue
    }

    /// Writes the records if they have changed and may be written. A failure shows a notice.
    #[inline(never)]
    pub(super) fn save_changes(&mut self, io: &mut Io) {
        if take(&mut self.state.store.records.changed) && self.state.store.slots.lock == Lock::None {
            self.save(io);
        }
    }

    /// Tells the player, before a game is played in vain, that another program keeps this one from saving.
    pub fn tell_of_other_program(&mut self, io: &mut Io) {
        if !self.state.screen.is_overlay() {
            self.tell(Word::SavedInUse, 0, 0);
            self.draw(io);
        }
    }

    fn save(&mut self, io: &mut Io) {
        self.state.is_saving = true;
        self.draw(io);
        let store = &mut self.state.store;
        let result = store.slots.save(io.storage, &mut store.records);
        (self.state.is_saving, self.state.is_unsaved) = (false, result.is_err());
        let word = match result {
            Ok(()) => return,
            Err(StorageError::Protected) => Word::DiskProtected,
            Err(StorageError::Full) => Word::DiskFull,
            Err(StorageError::InUse) => Word::SavedInUse,
            Err(StorageError::NotValidated) => Word::DiskNotValidated,
            Err(StorageError::Absent) => Word::DiskAbsent,
            Err(StorageError::Missing | StorageError::Other) => Word::DiskError,
        };
        self.tell(word, 0, 0);
    }

    /// Shows the next notice that is due, if there is one and no overlay is in the way.
    #[inline(never)]
    fn tell_of_trouble(&mut self, io: &mut Io) -> bool {
        if self.state.screen.is_overlay() {
            return false;
        }
        if self.state.dealer.library.has_unreported_files() {
            self.look_for_packs(Library::add_files, io);
        }
        let state = &mut self.state;
        let word = match state.dealer.library.take_fault() {
            Fault::Damaged => Word::PackDamaged,
            Fault::OtherVersion => Word::PackOtherVersion,
            Fault::TooMany => Word::PackTooMany,
            Fault::TooManyBooks => Word::PackTooManyBooks,
            Fault::Twin => Word::PackTwin,
            Fault::TwinBook => Word::PackTwinBook,
            Fault::None if take(&mut state.store.slots.has_fallen_back) => Word::SavedFallback,
            Fault::None => {
                let is_lock_news = !replace(&mut state.knows_of_lock, true);
                return (is_lock_news && self.tell_of_lock()) || self.tell_of_refusal();
            }
        };
        self.tell(
            word,
            if word == Word::PackTooManyBooks { MAX_BOOKS } else { MAX_PACKS } as u32,
            MAX_CATEGORIES as u32,
        );
        true
    }

    /// Says why nothing may be saved, if that is so.
    #[inline(never)]
    pub(super) fn tell_of_lock(&mut self) -> bool {
        let word = match self.state.store.slots.lock {
            Lock::None => return false,
            Lock::Damaged => Word::SavedDamaged,
            Lock::Newer => Word::SavedNewer,
        };
        self.tell(word, 0, 0);
        true
    }

    /// Says why a record has not been stored, if one hasn't.
    #[inline(never)]
    pub(super) fn tell_of_refusal(&mut self) -> bool {
        let records = &mut self.state.store.records;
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

//! Leaving an activity for the title or for good. A game that can't be saved stays open.

use super::App;
use super::screens::{Base, Overlay};
use crate::activities::{Keep, Loader};
use crate::platform::Io;
use crate::store::records::Refusal;

/// Where the player wants to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    None,
    Title,
    Quit,
}

impl<L: Loader> App<L> {
    /// Saves and leaves, or tells why it can't save. Whoever asks again under that notice leaves unsaved.
    pub(super) fn leave(&mut self, exit: Exit, io: &mut Io) {
        let has_notice = self.shell.overlay == Overlay::Notice;
        let is_insisting = has_notice && self.shell.exit == exit;
        let has_just_failed = is_insisting || (has_notice && self.shell.base == Base::Leaving);
        if !is_insisting && !self.keep_game(io) {
            self.shell.exit = exit;
            return;
        }
        self.return_to_title(io);
        if is_insisting {
            self.shell.store.records.refusal = Refusal::None;
        }
        if exit == Exit::Quit {
            if !has_just_failed {
                self.shell.retry_saving();
            }
            self.shell.go(Base::Leaving);
        }
    }

    /// Returns false, under a notice, if a game is going on and isn't as safe as it must be.
    fn keep_game(&mut self, io: &mut Io) -> bool {
        match self.save_game(io) {
            Keep::Nothing => true,
            Keep::InRecords => !self.shell.tell_of_refusal(),
            Keep::OnDisk => {
                self.shell.retry_saving();
                self.shell.go(Base::Leaving);
                if !self.shell.tell_of_lock() && !self.shell.tell_of_refusal() {
                    self.save_changes(io);
                }
                self.shell.base = Base::Activity;
                self.shell.overlay == Overlay::None
            }
        }
    }

    pub(super) fn save_game(&mut self, io: &mut Io) -> Keep {
        let mut keep = Keep::Nothing;
        if self.shell.base == Base::Activity {
            self.with_activity(io, &mut |activity, context| keep = activity.save(context));
        }
        keep
    }

    /// Puts a game among the records and returns to the title, whether or not it can be written there.
    pub(super) fn save_and_close(&mut self, io: &mut Io) -> Keep {
        let keep = self.save_game(io);
        self.return_to_title(io);
        keep
    }

    /// The activity stays in memory, so that it is quick to enter again.
    pub(super) fn return_to_title(&mut self, io: &mut Io) {
        if self.shell.base == Base::Activity {
            self.with_activity(io, &mut |activity, context| activity.close(context));
        }
        self.shell.go(Base::Title);
    }
}

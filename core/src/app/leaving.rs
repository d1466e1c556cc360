//! Leaving a game for the title or for good. One that can't be saved stays open.

use super::{App, State};
use crate::platform::Io;
use crate::quiz::game::Mode;
use crate::quiz::night;
use crate::screens::Screen;
use crate::store::records::Refusal;

/// Where the player wants to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    None,
    Title,
    Quit,
}

impl App {
    /// Saves and leaves, or tells why it can't save. Whoever asks again under that notice leaves unsaved.
    #[inline(never)]
    pub(crate) fn leave(&mut self, exit: Exit, io: &mut Io) {
        let is_insisting = self.state.screen == Screen::Notice && self.state.notice.exit == exit;
        if is_insisting {
            self.state.reading.is_playing = false;
        } else if !self.save_night() || !self.save_book(io) {
            self.state.notice.exit = exit;
            return;
        }
        self.close_book(io);
        if exit == Exit::Quit {
            self.quit();
        } else {
            self.return_to_title();
        }
        if is_insisting {
            self.state.store.records.refusal = Refusal::None;
        }
    }

    /// Returns false, under a notice, if a quiz night is going on and finds no room.
    fn save_night(&mut self) -> bool {
        let State { game, dealer, store, night_bank, is_playing, .. } = &mut self.state;
        if !*is_playing || game.rules.mode != Mode::Night {
            return true;
        }
        night::save(game, dealer, *night_bank, &mut store.records, &mut self.scratch);
        !self.tell_of_refusal()
    }

    /// Returns false, under a notice, if a game of a book is going on and doesn't reach the disk.
    fn save_book(&mut self, io: &mut Io) -> bool {
        let State { reading, store, is_unsaved, .. } = &mut self.state;
        if !reading.is_playing || reading.game.is_over {
            return true;
        }
        store.records.changed |= *is_unsaved;
        // A damaged pack has closed the book.
        if !self.save_game(0, io) {
            return true;
        }
        self.go(Screen::Leaving);
        if !self.tell_of_lock() && !self.tell_of_refusal() {
            self.save_changes(io);
        }
        if self.state.screen != Screen::Notice {
            self.state.reading.is_playing = false;
            return true;
        }
        // Saving has used the page's room.
        self.show_view(self.state.reading.view, io);
        self.cover(Screen::Notice);
        false
    }
}

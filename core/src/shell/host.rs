//! What only a PC or a browser does with the game: switching mods, showing a draft, and reading aloud.

use super::App;
use super::screens::{Base, Overlay};
use crate::activities::{AllInMemory, Entrance, Keep};
use crate::pack::PackError;
use crate::platform::Io;
use crate::text::words::Word;
use crate::ui::Widgets;

impl App<AllInMemory> {
    /// What the last event has asked of the platform by way of a card.
    pub fn take_request(&mut self) -> Option<u16> {
        match &mut self.loader {
            AllInMemory::Cards(cards) => cards.take_request(),
            _ => None,
        }
    }

    /// Reads the packs again after they have changed, and shows a card with the focus where it was.
    pub fn reload(&mut self, card: u16, io: &mut Io) -> Result<(), PackError> {
        let focus = self.shell.widgets.focus;
        self.load_packs(&self.shell.assets.language.clone(), io)?;
        self.enter(Entrance::Mods, io);
        if let (Base::Activity, AllInMemory::Cards(cards)) = (self.shell.base, &mut self.loader) {
            let next = cards.show(card, &mut self.shell.context(io));
            self.follow(next, io);
            self.shell.widgets.focus = focus;
        }
        self.finish_event(io);
        Ok(())
    }

    /// The id of the book in which a game is in progress.
    pub fn book_in_play(&self) -> Option<u32> {
        match &self.loader {
            AllInMemory::Book(reader) => reader.book_in_play(),
            _ => None,
        }
    }

    /// Saves a book's game in progress, and returns whether there was one.
    pub fn close_book(&mut self, io: &mut Io) -> bool {
        self.save_and_close(io) == Keep::OnDisk
    }

    /// Looks for packs again, and opens the book of that id: at its automatic save, or at its cover.
    pub fn open_book(&mut self, id: u32, goes_on: bool, io: &mut Io) {
        self.save_and_close(io);
        self.scan(io);
        if let Some(place) = self.shell.catalog.shelf.find(id) {
            self.enter(Entrance::Shelf, io);
            if let (Base::Activity, AllInMemory::Book(reader)) = (self.shell.base, &mut self.loader) {
                let next = reader.open_at(place, goes_on, &mut self.shell.context(io));
                self.follow(next, io);
            }
        }
        self.finish_event(io);
    }

    /// Opens one of the tabs of the open book's panel at a page, or at its first if it has no such page.
    pub fn show_tab(&mut self, tab: u8, page: u8, io: &mut Io) {
        if let (Base::Activity, AllInMemory::Book(reader)) = (self.shell.base, &mut self.loader) {
            let next = reader.show_tab(tab, page, &mut self.shell.context(io));
            self.follow(next, io);
        }
        self.finish_event(io);
    }

    /// Tells the player, before a game is played in vain, that another program keeps this one from saving.
    pub fn tell_of_other_program(&mut self, io: &mut Io) {
        if self.shell.overlay == Overlay::None {
            self.shell.tell(Word::SavedInUse, 0, 0);
            self.draw(io);
        }
    }

    /// Saves a game in progress and goes on with it, for a platform that may be ended without warning.
    pub fn save_in_place(&mut self, io: &mut Io) {
        if self.shell.shows_activity() && self.save_game(io) != Keep::Nothing {
            if self.book_in_play().is_some() {
                // Saving has used the page's room.
                self.uncover(io);
            }
            self.save_changes(io);
            self.finish_event(io);
        }
    }

    /// Shows the title after a quit, on a platform that can't end.
    pub fn stay(&mut self, io: &mut Io) {
        self.follow_song(io);
        self.redraw(io);
    }

    /// What is on the screen, and which button has the focus.
    pub fn widgets(&self) -> &Widgets {
        &self.shell.widgets
    }

    /// Whether a name is being typed, for a platform that has to bring up a keyboard.
    pub fn is_typing(&mut self) -> bool {
        self.needs().typing
    }

    /// The tag of the language that shows.
    pub fn language(&self) -> &[u8] {
        &self.shell.assets.language
    }

    /// Draws the present screen from scratch.
    pub fn redraw(&mut self, io: &mut Io) {
        self.shell.widgets.clear();
        self.draw(io);
    }
}

//! What tests ask of the game.

use super::App;
use super::screens::{Base, Overlay};
use crate::activities::AllInMemory;
use crate::text::words;

impl App<AllInMemory> {
    /// The name of a word that has been too long for its place since this was last asked.
    pub fn take_clipped(&mut self) -> Option<&'static str> {
        let number = core::mem::take(&mut self.shell.widgets.clipped);
        (number > 0).then(|| words::NAMES[usize::from(number)])
    }

    /// The part of the game that shows, and its screen.
    pub fn screen_name(&self) -> (&'static str, &dyn core::fmt::Debug) {
        match (self.shell.overlay, &self.loader) {
            _ if self.shell.shows_picture => ("book", &"Picture"),
            (Overlay::About, _) => ("shell", &"About"),
            (Overlay::Notice, _) => ("shell", &"Notice"),
            (Overlay::SavedGames, _) => ("shell", &"SavedGames"),
            (Overlay::DeleteSave, _) => ("shell", &"DeleteSave"),
            _ if self.shell.base != Base::Activity => ("shell", &"Title"),
            (_, AllInMemory::Quiz(quiz)) => ("quiz", quiz.screen_name()),
            (_, AllInMemory::Night(host)) => ("night", host.screen_name()),
            (_, AllInMemory::Book(reader)) => ("book", reader.screen_name()),
            (_, AllInMemory::Cards(_) | AllInMemory::None) => ("shell", &"Mods"),
        }
    }

    /// Whether each hotkey on the screen means one thing.
    pub fn has_distinct_hotkeys(&self) -> bool {
        self.shell.widgets.have_distinct_hotkeys()
    }

    /// Whether the player has chosen the German keymap.
    pub fn wants_german_keys(&self) -> bool {
        self.shell.store.settings.german_keys
    }
}

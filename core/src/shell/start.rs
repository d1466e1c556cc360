//! Starting the game, and starting it again in another language.

use super::screens::Base;
use super::{App, Shell};
use crate::activities::Loader;
use crate::bytes::assign;
use crate::catalog::Languages;
use crate::pack::PackError;
use crate::pack::assets::Tag;
use crate::platform::{DiskPrompt, Io};
use crate::rules::book::save;
use crate::text::words::Word;

/// Why the game can't start, in words that need no pack.
pub fn fatal_message(error: PackError) -> &'static str {
    match error {
        PackError::NoPack => "Game.pack is missing or damaged.",
        PackError::Damaged => "Game.pack is damaged.",
        PackError::OtherVersion => "Game.pack is for another version.",
    }
}

impl<L: Loader> App<L> {
    /// Loads what is stored and shows the title, in the stored language unless one is given.
    pub fn start(&mut self, language: &[u8], io: &mut Io) -> Result<(), PackError> {
        self.shell.store.load(io.storage);
        let mut tag = Tag::new();
        assign(&mut tag, if language.is_empty() { &self.shell.store.settings.language } else { language });
        self.load_packs(&tag, io)?;
        self.finish_event(io);
        Ok(())
    }

    /// A language may have left with its mod. Then the first will do.
    pub(super) fn load_packs(&mut self, language: &[u8], io: &mut Io) -> Result<(), PackError> {
        self.shell.assets.load(io.storage, &mut self.shell.scratch)?;
        self.save_and_close(io);
        io.canvas.set_palette(&self.shell.assets.palette);
        // The picture lies before all words in the pack, so no language has to go back for it.
        self.shell.base = Base::Starting;
        self.draw(io);
        if self.load_language(language, io) || self.load_language(&[], io) {
            Ok(())
        } else {
            Err(PackError::Damaged)
        }
    }

    /// Gives the title another language, if there is one with that tag. Any will do for an empty tag.
    pub(super) fn load_language(&mut self, tag: &[u8], io: &mut Io) -> bool {
        if self.shell.assets.load_language(tag, io.storage, &mut self.shell.scratch).is_none() {
            return false;
        }
        let assets = &self.shell.assets;
        let word = |word| assets.words.get(word);
        io.canvas.set_menu(&[
            word(Word::MenuGame),
            word(Word::MenuAbout),
            word(Word::MenuTitle),
            word(Word::MenuQuit),
        ]);
        io.storage.set_prompt(&DiskPrompt {
            request: word(Word::InsertDisk),
            try_again: word(Word::DiskIsBack),
            quit: word(Word::MenuQuit),
        });
        self.shell.base = Base::Loading;
        self.draw(io);
        self.shell.base = Base::Title;
        self.scan(io);
        true
    }

    /// Finds the packs anew. What an activity has read of the old ones goes with it.
    pub(super) fn scan(&mut self, io: &mut Io) {
        self.loader.unload();
        let shell = &mut self.shell;
        shell.catalog.scan(io.storage, Languages::of(&shell.assets), &mut shell.scratch);
        shell.drop_retired_books();
    }
}

impl Shell {
    /// A retired book stays on the shelf only for its saved games.
    pub(super) fn drop_retired_books(&mut self) {
        let shelf = &mut self.catalog.shelf.0;
        while let Some(place) =
            shelf.iter().position(|book| book.is_retired && !save::has_any(&self.store.records, book.id))
        {
            shelf.remove(place);
        }
    }
}

//! A book in play without a screen, on the same core and pack as with one.

use super::code::Cell;
use super::code::assemble::Numbers;
use super::editions::Book;
use crate::assets::Assets;
use crate::files::Files;
use crate::report::Report;
use anyhow::{Context, Result};
use questling_core::book::adventure::{Game, Play};
use questling_core::book::code::Entry;
use questling_core::book::edition;
use questling_core::book::page::{BREAK, Item, kind};
use questling_core::book::state::slot;
use questling_core::catalog::{Catalog, Languages};
use questling_core::pack::MAX_CHUNK;
use questling_core::pack::assets::Assets as LoadedAssets;
use questling_core::text::dictionary::Dictionary;
use questling_core::text::icon;

/// A game of one book, with all that the core needs to play it.
pub struct Session {
    /// Its state, and the page that shows.
    pub game: Box<Game>,
    /// These come before the random dice.
    pub loaded_dice: Vec<u16>,
    book: Box<edition::Book>,
    files: Files,
    assets: Box<LoadedAssets>,
    catalog: Box<Catalog>,
    dictionary: Box<Dictionary>,
    scratch: Box<[u8; MAX_CHUNK]>,
    numbers: Numbers,
    has_buttons: bool,
    /// How many items are the page's own. The book's buttons follow.
    end: usize,
}

impl Session {
    /// `files` are the game's own pack, and any packs of questions.
    pub(crate) fn new(
        book: &Book,
        files: Files,
        assets: &Assets,
        language: &str,
        report: &mut Report,
    ) -> Result<Self> {
        let (pack, mut numbers) =
            super::write::pack(book, assets, language, report).context("the book is past a limit")?;
        let mut this = Self {
            game: Box::new(Game::EMPTY),
            loaded_dice: Vec::new(),
            book: Box::new(edition::Book::EMPTY),
            files,
            assets: Box::new(LoadedAssets::EMPTY),
            catalog: Box::new(Catalog::EMPTY),
            dictionary: Box::new(Dictionary::EMPTY),
            scratch: Box::new([0; MAX_CHUNK]),
            numbers: numbers.swap_remove(book.edition_index(language)),
            has_buttons: !book.setting.world.buttons.is_empty(),
            end: 0,
        };
        this.files.add("book in play.pack", pack);
        this.open(language).context("the pack can't be read")?;
        Ok(this)
    }

    fn open(&mut self, language: &str) -> Option<()> {
        let Self { assets, files, scratch, catalog, book, .. } = self;
        assets.load(files, &mut **scratch).ok()?;
        assets.load_language(language.as_bytes(), files, &mut **scratch)?;
        catalog.scan(files, Languages::of(assets), scratch);
        book.open(catalog.shelf.0.first()?, files, scratch)
    }

    /// Does a step of the core.
    pub fn with(&mut self, step: impl FnOnce(&mut Play) -> Option<()>) -> Result<()> {
        let Self { game, book, files, assets, catalog, dictionary, scratch, loaded_dice, .. } = self;
        let mut play = Play {
            game,
            book,
            storage: files,
            scratch: &mut **scratch,
            words: &assets.words,
            dictionary,
            riddles: &mut **catalog,
            loaded_dice,
        };
        let result = step(&mut play);
        let used = loaded_dice.len() - play.loaded_dice.len();
        loaded_dice.drain(..used);
        result.context("the book's code has failed")
    }

    /// Does a step that makes a page.
    pub fn turn(&mut self, step: impl FnOnce(&mut Play) -> Option<()>) -> Result<()> {
        self.with(step)?;
        self.end = self.game.page.items.len();
        if self.has_buttons && self.game.is_at_leisure() {
            self.with(|play| play.call(Entry::Frame))
        } else {
            Ok(())
        }
    }

    /// Starts a new game with the book's own hero.
    pub fn begin(&mut self, seed: u32) -> Result<()> {
        self.turn(|play| play.prepare().and_then(|()| play.begin(seed)))
    }

    /// Makes one of the [`choices`](Self::choices).
    pub fn choose(&mut self, choice: &Item) -> Result<()> {
        self.turn(|play| play.choose(choice))
    }

    /// Those of the page that show.
    pub fn items(&self) -> &[Item] {
        self.game.page.part(self.game.first..self.end)
    }

    /// The page's choices, and then the book's buttons.
    pub fn choices(&self) -> Vec<Item> {
        let buttons = self.game.page.items[self.end..].iter().filter(|item| item.kind == kind::BUTTON);
        self.items().iter().filter(|item| kind::is_choice(item.kind)).chain(buttons).copied().collect()
    }

    /// The one thing to do, if the page leaves nothing to decide. A link is a decision even if it is the only one.
    pub fn forced_choice(&self) -> Option<Item> {
        match self.choices()[..] {
            [only] if only.kind != kind::UNDO && !self.game.is_at_leisure() => Some(only),
            _ => None,
        }
    }

    /// The kind and the text of each item that a routine would add to the page.
    pub fn extra_items(&mut self, add: impl FnOnce(&mut Play) -> Option<()>) -> Result<Vec<(u8, String)>> {
        let bookmark = self.game.page.bookmark();
        self.with(add)?;
        let items =
            self.game.page.items[bookmark.items..].iter().map(|item| (item.kind, self.text(item))).collect();
        self.game.page.cut(bookmark);
        Ok(items)
    }

    /// An item's text, with a line feed between paragraphs.
    pub fn text(&self, item: &Item) -> String {
        let character = |&code: &u8| match code {
            BREAK => '\n',
            _ => icon::character(code).unwrap_or(code.into()),
        };
        self.game.page.text_of(item).iter().map(character).collect::<String>().trim_end().into()
    }

    /// The number of the present section.
    pub fn section(&self) -> i32 {
        self.game.state.get(slot::SECTION)
    }

    /// What a cell holds, or 0 if the book has no use for it.
    pub fn value(&self, cell: &Cell) -> i32 {
        let state = &self.game.state;
        self.numbers.get(cell).map_or(0, |&number| {
            if cell.is_mark() { state.has_mark(number).into() } else { state.get(number) }
        })
    }
}

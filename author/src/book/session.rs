//! A book in play without a screen, on the same core and pack as with one.

use super::code::Cell;
use super::code::Places;
use super::compile::Menu;
use super::editions::Book;
use crate::assets::Assets;
use crate::files::Files;
use crate::report::Report;
use crate::text::{fold, tidy};
use anyhow::{Context, Result, anyhow};
use questling_core::catalog::{Catalog, Languages};
use questling_core::pack::MAX_CHUNK;
use questling_core::pack::assets::Assets as LoadedAssets;
use questling_core::rules::book::Failure;
use questling_core::rules::book::adventure::{Game, Layout, Play};
use questling_core::rules::book::code::Entry;
use questling_core::rules::book::dice::{Loaded, TooHigh};
use questling_core::rules::book::edition;
use questling_core::rules::book::page::{BREAK, Item, ItemKind};
use questling_core::rules::book::quick;
use questling_core::rules::book::state::slot;
use questling_core::store::names::MAX_NAME;
use questling_core::text::dictionary::Dictionary;
use questling_core::text::icon;

/// A game of one book, with all that the core needs to play it.
pub struct Session {
    /// Its state, and the page that shows.
    pub game: Box<Game>,
    /// These come before the random dice.
    pub loaded_dice: Vec<u16>,
    /// The last of those that was higher than its die has sides.
    pub too_high: Option<TooHigh>,
    book: Box<edition::Book>,
    files: Files,
    assets: Box<LoadedAssets>,
    catalog: Box<Catalog>,
    dictionary: Box<Dictionary>,
    scratch: Box<[u8; MAX_CHUNK]>,
    places: Places,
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
        let (pack, mut places) =
            super::write::pack(book, assets, language, report).context("the book is past a limit")?;
        let mut this =
            Self::of_pack(pack, places.swap_remove(book.edition_index(language)), files, language)?;
        let world = &book.setting.world;
        this.has_buttons = !world.buttons.is_empty() || !Menu::all_of(world).is_empty();
        Ok(this)
    }

    /// Of a book that is compiled already.
    pub(super) fn of_pack(pack: Vec<u8>, places: Places, files: Files, language: &str) -> Result<Self> {
        let mut this = Self {
            game: Box::new(Game::EMPTY),
            loaded_dice: Vec::new(),
            too_high: None,
            book: Box::new(edition::Book::EMPTY),
            files,
            assets: Box::new(LoadedAssets::EMPTY),
            catalog: Box::new(Catalog::EMPTY),
            dictionary: Box::new(Dictionary::EMPTY),
            scratch: Box::new([0; MAX_CHUNK]),
            places,
            has_buttons: false,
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
    pub fn with(&mut self, step: impl FnOnce(&mut Play) -> Result<(), Failure>) -> Result<()> {
        let Self { game, book, files, assets, catalog, dictionary, scratch, loaded_dice, too_high, .. } =
            self;
        let mut play = Play {
            game,
            book,
            storage: files,
            scratch: &mut **scratch,
            words: &assets.words,
            dictionary,
            riddles: &mut **catalog,
            loaded_dice: Loaded { numbers: loaded_dice, too_high: *too_high },
            quick_loop: quick::run,
        };
        let result = step(&mut play);
        *too_high = play.loaded_dice.too_high;
        let used = loaded_dice.len() - play.loaded_dice.numbers.len();
        loaded_dice.drain(..used);
        result.map_err(|failure| match failure {
            Failure::Damaged => anyhow!("the book's pack can't be read"),
            Failure::BadCode => {
                anyhow!("the book's code can't run. That is a fault of Questling, not of the book")
            }
        })
    }

    /// Does a step that makes a page.
    pub fn turn(&mut self, step: impl FnOnce(&mut Play) -> Result<(), Failure>) -> Result<()> {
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

    /// Gives the text for a choice that has the player type something. What the speller has no room for is dropped.
    pub fn type_in(&mut self, text: &str) {
        let bytes = fold(&tidy(text)).bytes;
        self.game.state.set_name(slot::TYPED, &bytes[..bytes.len().min(MAX_NAME)]);
    }

    /// Those of the page that show.
    pub fn items(&self) -> &[Item] {
        self.game.page.part(self.game.first..self.end)
    }

    /// The page's choices, and then the book's buttons.
    pub fn choices(&self) -> Vec<Item> {
        let buttons = self.game.page.items[self.end..].iter().filter(|item| item.kind == ItemKind::Button);
        self.items().iter().filter(|item| item.kind.is_choice()).chain(buttons).copied().collect()
    }

    /// The choice with a number, or the walk to a cell, unless the page has no such thing.
    pub fn choice(&self, picked: Pick) -> Option<Item> {
        match picked {
            Pick::Number(number) => self.choices().get(number.checked_sub(1)?).copied(),
            Pick::Cell(x, y) => {
                let board = self.game.board();
                let can_move = self.game.layout == Layout::Map || self.game.is_fighting();
                let is_on_it = x < board.stride - 1 && y < board.rows.into();
                (can_move && is_on_it).then(|| Item::bare(ItemKind::Walk, board.spot(x, y).into()))
            }
        }
    }

    /// The one thing to do, if the page leaves nothing to decide. A link is a decision even if it is the only one.
    pub fn forced_choice(&self) -> Option<Item> {
        match self.choices()[..] {
            [only] if only.kind != ItemKind::Undo && !self.game.is_at_leisure() => Some(only),
            _ => None,
        }
    }

    /// The kind and the text of each item that a routine would add to the page.
    pub fn extra_items(
        &mut self,
        add: impl FnOnce(&mut Play) -> Result<(), Failure>,
    ) -> Result<Vec<(ItemKind, String)>> {
        let bookmark = self.game.page.bookmark();
        self.with(add)?;
        let items =
            self.game.page.items[bookmark.items..].iter().map(|item| (item.kind, self.text(item))).collect();
        self.game.page.cut(bookmark);
        Ok(items)
    }

    /// An item's text, with a line feed between paragraphs.
    pub fn text(&self, item: &Item) -> String {
        readable(self.game.page.text_of(item)).trim_end().into()
    }

    /// The number of the present section.
    pub fn section(&self) -> i32 {
        self.game.state.get(slot::SECTION)
    }

    /// What a cell holds, or 0 if the book has no use for it.
    pub(super) fn value(&self, cell: &Cell) -> i32 {
        self.places.get(cell).map_or(0, |&place| self.game.state.read(place))
    }
}

/// A page's text, with a line feed between paragraphs.
pub(super) fn readable(text: &[u8]) -> String {
    let character = |&code: &u8| match code {
        BREAK => '\n',
        _ => icon::character(code).unwrap_or(code.into()),
    };
    text.iter().map(character).collect()
}

/// What a player chooses.
#[derive(Clone, Copy)]
pub enum Pick {
    /// Among the page's choices, from 1.
    Number(usize),
    /// The column and the row to walk to, from 0.
    Cell(u16, u16),
}

impl std::fmt::Display for Pick {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Number(number) => write!(out, "{number}"),
            Self::Cell(x, y) => write!(out, "{x}:{y}"),
        }
    }
}

impl std::str::FromStr for Pick {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(':') {
            Some((x, y)) => Ok(Self::Cell(x.trim().parse()?, y.trim().parse()?)),
            None => text.parse::<std::num::NonZeroU16>().map(|number| Self::Number(number.get().into())),
        }
    }
}

//! What all parts of the compiler work from.

use super::conditional::is_in_range;
use crate::assets::Assets;
use crate::book::code::{Cell, Code, Value};
use crate::book::editions::{Book, Edition};
use crate::book::model::Gamebook;
use crate::book::story::model::{Action, Story};
use crate::book::story::world::{Location, World};
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

/// Writes the code for one edition of a book.
pub struct Compiler<'a> {
    pub(super) book: &'a Book,
    pub(super) edition: &'a Edition,
    pub(super) text: &'a Gamebook,
    pub(super) world: &'a World,
    pub(super) story: &'a Story,
    pub(super) assets: &'a Assets,
    /// Of the words that we add to the book's own.
    pub(super) language: &'a str,
    pub(super) changed_by_buttons: OnceCell<BTreeSet<Cell>>,
    pub(super) find_season: OnceCell<Code>,
    pub(super) find_passage: OnceCell<Value>,
    pub(super) ends_of_calls: OnceCell<BTreeMap<i32, Vec<i32>>>,
    pub(super) views: OnceCell<Code>,
    pub(super) count_bonuses: OnceCell<Code>,
}

/// Whether a cell holds the number of a place, or of one within it.
pub fn is_within(cell: &Cell, place: &Location) -> Value {
    is_in_range(cell, &place.numbers)
}

impl<'a> Compiler<'a> {
    /// `language` is for a book whose own can't be told.
    pub fn new(book: &'a Book, edition: &'a Edition, assets: &'a Assets, language: &'a str) -> Self {
        Self {
            book,
            edition,
            text: &edition.text,
            world: &book.setting.world,
            story: &book.setting.story,
            assets,
            language: edition.language().unwrap_or(language),
            changed_by_buttons: OnceCell::new(),
            find_season: OnceCell::new(),
            find_passage: OnceCell::new(),
            ends_of_calls: OnceCell::new(),
            views: OnceCell::new(),
            count_bonuses: OnceCell::new(),
        }
    }

    /// Whether the book needs the story's part of a turn.
    pub(super) fn has_story(&self) -> bool {
        self.world.is_given || !self.story.events.is_empty() || !self.story.grounds.is_empty()
    }

    /// Those of all events.
    pub(super) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.story.actions()
    }

    /// As [`is_within`], for the index of a place. No place means anywhere.
    pub(super) fn is_at(&self, cell: &Cell, place: Option<usize>) -> Value {
        place.map_or(Value::TRUE, |place| is_within(cell, &self.world.places[place]))
    }

    /// Empty for no place.
    pub(super) fn place_id(&self, place: Option<usize>) -> &str {
        place.map_or("", |place| &self.world.places[place].id)
    }
}

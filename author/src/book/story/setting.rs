//! A world and its story together, and the names that they give to a book's expressions.

use super::cells;
use super::model::{Action, Story};
use super::snippets::{Script, Snippets};
use super::world::World;
use crate::book::code::{Cell, Value};

/// Both are empty for a plain book.
#[derive(Default)]
pub struct Setting {
    pub world: World,
    pub story: Story,
    /// Of both.
    pub snippets: Snippets,
}

/// Something that a book's expressions can read.
pub struct Name {
    pub spelling: String,
    pub value: Value,
    pub access: Access,
}

/// How a function may change a name's value.
#[derive(Clone)]
pub enum Access {
    Never,
    /// Within 0 and that most, if there is one.
    Cell(Cell, Option<Value>),
    /// The purse, in a coin of that worth.
    Coin(i32),
    /// Only the story's own function may.
    Flag,
}

impl Name {
    pub fn new(id: &str, value: Value) -> Self {
        Self { spelling: spelling_of(id), value, access: Access::Never }
    }

    pub fn changeable(id: &str, cell: Cell, most: Option<Value>) -> Self {
        Self { access: Access::Cell(cell.clone(), most), ..Self::new(id, cell.get()) }
    }
}

/// How an expression writes an id.
pub fn spelling_of(id: &str) -> String {
    id.replace(['-', '/', ':', '.'], "_")
}

impl Setting {
    /// The section that a script leads to.
    pub fn destination(&self, script: Script) -> Option<i32> {
        self.snippets.scripts[script.0].section.as_ref().map(|(section, _)| *section)
    }

    /// The sections that the story's moves and the world's scripts lead to.
    pub fn destinations(&self) -> impl Iterator<Item = i32> {
        let places = self.story.actions().filter_map(Action::destination);
        let of_scripts = (0..self.snippets.scripts.len()).filter_map(|index| self.destination(Script(index)));
        places.filter_map(|place| self.world.first_section(place)).chain(of_scripts)
    }

    pub fn names(&self) -> Vec<Name> {
        let Self { world, story, .. } = self;
        let mut names = Vec::new();
        if world.is_given {
            names.push(Name::new("day", cells::time().get() / 24 + 1));
            names.push(Name::new("hour", cells::time().get() % 24));
            names.push(Name::new("season", cells::season().get()));
            names.push(Name::new("party_size", cells::party_size().get()));
        }
        for id in world.items.iter().map(|item| &item.id) {
            names.push(Name::new(&format!("item_{id}"), cells::item(id).get()));
        }
        for id in world.persons.iter().map(|person| &person.id) {
            names.push(Name::new(&format!("met_{id}"), cells::met(id).get()));
            names.push(Name::new(&format!("party_{id}"), cells::is_in_party(id)));
        }
        for id in world.tracks.iter().map(|track| &track.id) {
            names.push(Name::new(&format!("track_{id}"), cells::track(cells::HERO, id).get()));
        }
        for id in world.conditions.iter().map(|condition| &condition.id) {
            names.push(Name::new(&format!("condition_{id}"), cells::condition(cells::HERO, id).get()));
        }
        for id in story.flags.iter().map(|flag| &flag.id) {
            names.push(Name { access: Access::Flag, ..Name::new(id, cells::flag(id).get()) });
        }
        names
    }
}

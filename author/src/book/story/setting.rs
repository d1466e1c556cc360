//! A world and its story together, and the names that they give to a book's expressions.

use super::cells;
use super::model::Story;
use super::world::World;
use crate::book::code::Value;

/// Both are empty for a plain book.
#[derive(Default)]
pub struct Setting {
    pub world: World,
    pub story: Story,
}

/// Something that a book's expressions can read.
pub struct Name {
    pub spelling: String,
    pub value: Value,
    pub is_flag: bool,
}

impl Name {
    fn new(id: &str, value: Value) -> Self {
        Self { spelling: id.replace(['-', '/', ':', '.'], "_"), value, is_flag: false }
    }
}

impl Setting {
    pub fn names(&self) -> Vec<Name> {
        let Self { world, story } = self;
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
            names.push(Name { is_flag: true, ..Name::new(id, cells::flag(id).get()) });
        }
        names
    }
}

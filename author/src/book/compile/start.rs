//! The routines that start a new game, or take up a saved one.

use super::compiler::Compiler;
use super::conditional::{by_section, go_to};
use super::scenes::DEATH;
use crate::book::code::{Code, Value};
use crate::book::hero;
use crate::book::maps::model::section_of;
use crate::book::roleplay::cells::pool_size;
use crate::book::story::cells;

impl Compiler<'_> {
    /// Sets the values that a game starts with.
    pub(super) fn prepare(&self) -> Code {
        let mut out = Code::default();
        for (cell, &value) in &self.text.hero.values {
            out.set(cell, value);
        }
        out.set(&hero::whole_progress(), self.text.whole_progress());
        if self.has_story() {
            out.set(&cells::time(), self.world.start);
        }
        for flag in self.story.flags.iter().filter(|flag| flag.initial != 0) {
            out.set(&cells::flag(&flag.id), flag.initial);
        }
        for item in self.world.items.iter().filter(|item| item.start != 0) {
            out.set(&cells::item(&item.id), item.start);
        }
        for pool in &self.world.roleplay.pools {
            out.set(&pool_size(&pool.id), pool.size);
        }
        for (person, companion) in self.world.companions() {
            out.set(&cells::life(&person.id), companion.values.life);
            out.set(&cells::standing(&person.id), i32::from(companion.starts_in_party));
        }
        for hold in self.story.seasons.iter().filter(|hold| self.hold_can_change(hold.place)) {
            self.hold_season(&mut out, hold);
        }
        if self.book.is_sample {
            if let Some(condition) = self.world.conditions.first() {
                out.set(&cells::condition(cells::HERO, &condition.id), 1);
            }
            out.set(&cells::place(), 1);
        }
        out.call(&self.count_party()).call(&self.find_season());
        out
    }

    /// Sets what follows from the hero's values, which the player may have changed.
    pub(super) fn derive(&self) -> Code {
        let given = |name| self.text.hero.values.get(&hero::cell(name)).copied();
        let mut out = Code::default();
        out.set(&hero::cell("maxLE"), hero::value("LeP").max(given("maxLE").unwrap_or(0)));
        out.set(&hero::cell("PABasiswert"), given("PABasiswert").map_or(hero::value("PA"), Value::from));
        self.fill_pools(&mut out);
        out
    }

    /// Sets what follows from a loaded game. The book may have changed since it was saved.
    pub(super) fn resume(&self) -> Code {
        let mut out = Code::default();
        out.set(&hero::whole_progress(), self.text.whole_progress());
        self.drop_what_is_gone(&mut out);
        out.set(&cells::place(), 0).set(&cells::former_place(), 0);
        for place in &self.world.places {
            out.when(cells::place_id().get().is(cells::id_number(&place.id)), |out| {
                out.set(&cells::place(), place.number()).set(&cells::former_place(), place.number());
            });
        }
        out.call(&self.count_party()).call(&self.find_season()).call(self.count_bonuses());
        out
    }

    /// A loaded game may wait for a fight or an ending that the story has lost since.
    fn drop_what_is_gone(&self, out: &mut Code) {
        if !self.has_story() {
            return;
        }
        let fights: Vec<i32> = self.story.fights.iter().map(|fight| cells::id_number(&fight.id)).collect();
        let endings = self.story.endings.iter().map(|ending| cells::id_number(&ending.id));
        for (cell, known) in [(cells::fight(), fights), (cells::ending(), endings.chain([DEATH]).collect())] {
            let is_gone = Value::all(known.into_iter().map(|number| !cell.get().is(number)));
            out.set_if(is_gone, &cell, 0);
        }
    }

    /// Finds the address of a section by its number. Without a section 0, that number means the first.
    pub(super) fn locate(&self) -> Code {
        let mut cases = Vec::new();
        if let Some(&first @ 1..) = self.text.sections.keys().next() {
            cases.push((0, go_to(first)));
        }
        cases.extend(self.text.sections.keys().map(|&number| (number, go_to(number))));
        cases.extend(
            self.world.maps.iter().map(|map| section_of(&map.id)).map(|number| (number, go_to(number))),
        );
        cases.sort_by_key(|(number, _)| *number);
        by_section(&cases)
    }
}

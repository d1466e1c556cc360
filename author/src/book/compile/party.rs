//! The hero and the companions.

use super::challenge::{fighter, opponent_of, plain_stats};
use super::compiler::Compiler;
use super::conditional::setting;
use crate::book::code::{Cell, Code, Value};
use crate::book::hero;
use crate::book::model::HeroName;
use crate::book::story::cells;
use crate::book::story::model::Shift;
use questling_core::rules::book::combat::{FightFlags, Side, Stats};
use questling_core::rules::book::page::ItemKind;

/// The names of the skills that give a hero the feint and the forceful blow.
pub const FEINT: [&str; 2] = ["finte", "feint"];
pub const FORCEFUL_BLOW: [&str; 2] = ["wuchtschlag", "forceful blow"];

/// The hero or a companion.
pub struct Member<'a> {
    /// What the member's cells are named by.
    pub key: &'a str,
    pub name: Code,
    pub is_present: Value,
    pub life: Cell,
    pub most_life: Value,
    pub attributes: [Value; 8],
}

impl<'a> Compiler<'a> {
    /// The hero first.
    pub(super) fn members(&self) -> Vec<Member<'a>> {
        let hero = Member {
            key: cells::HERO,
            name: self.hero_name(HeroName::First),
            is_present: Value::TRUE,
            life: hero::cell("LeP"),
            most_life: hero::value("maxLE"),
            attributes: hero::ATTRIBUTES.map(hero::value),
        };
        let companions = self.world.companions().map(|(person, companion)| Member {
            key: &person.id,
            name: self.story_text(&person.name),
            is_present: cells::is_in_party(&person.id),
            life: cells::life(&person.id),
            most_life: companion.values.life.into(),
            attributes: companion.attributes.map(Value::from),
        });
        [hero].into_iter().chain(companions).collect()
    }

    /// Has something happen to each member who is with the party.
    pub(super) fn for_each_member(&self, out: &mut Code, mut write: impl FnMut(&mut Code, &Member)) {
        for member in self.members() {
            out.when(member.is_present.clone(), |out| write(out, &member));
        }
    }

    /// A track that is above the shift's height stays there.
    pub(super) fn shift(&self, out: &mut Code, member: &Member, shift: &Shift) {
        let track = &self.world.tracks[shift.track];
        let cell = cells::track(member.key, &track.id);
        let height = shift.up_to.unwrap_or(track.most).min(track.most);
        out.when(cell.get().at_most(height), |out| {
            out.increase(&cell, shift.by);
            if shift.by > 0 {
                out.set_if(cell.get().at_least(height), &cell, height);
            } else {
                out.set_if(cell.get().at_most(0), &cell, 0);
            }
        });
    }

    pub(super) fn set_condition(&self, out: &mut Code, member: &Member, condition: usize, is_on: bool) {
        out.set(&cells::condition(member.key, &self.world.conditions[condition].id), i32::from(is_on));
    }

    /// Counts those who fight.
    pub(super) fn count_party(&self) -> Code {
        let mut size = Value::from(1);
        for (person, _) in self.world.companions().filter(|(_, companion)| companion.fights) {
            size = size + cells::is_in_party(&person.id);
        }
        setting(&cells::party_size(), size)
    }

    /// The hero's level in the skill that has one of these names, or 0.
    pub(super) fn skill_level(&self, names: [&str; 2]) -> Value {
        let is_named = |name: &String| names.contains(&name.to_lowercase().as_str());
        let skill = self.text.skills.iter().find(|skill| is_named(&skill.original) || is_named(&skill.name));
        skill.map_or(0.into(), |skill| skill.cell().get())
    }

    /// Gives the core the party's fighters.
    pub(super) fn party(&self) -> Code {
        let hero = Stats {
            life_slot: Value::Slot(hero::cell("LeP")),
            most_life: hero::value("maxLE"),
            limit: 0.into(),
            attack: hero::value("AT"),
            parry: hero::value("PA"),
            dice: hero::value("wuerfelTP"),
            bonus: hero::value("zusatzTP"),
            armour: hero::value("RS"),
            load: hero::value("BE"),
            attacks: 1.into(),
            flags: i32::from(FightFlags::ARMED.bits()).into(),
            feint: self.skill_level(FEINT),
            blow: self.skill_level(FORCEFUL_BLOW),
        };
        let mut out = self.hero_name(HeroName::First);
        out.push(fighter(Side::Party, hero)).add(&self.footing_of_member(cells::HERO));
        self.show_hero(&mut out, ItemKind::Ally);
        for (person, companion) in self.world.companions().filter(|(_, companion)| companion.fights) {
            let stats =
                plain_stats(cells::life(&person.id), opponent_of(&companion.values), 1, FightFlags::ARMED);
            out.when(cells::is_in_party(&person.id), |out| {
                out.add(&self.story_text(&person.name)).push(fighter(Side::Party, stats));
                out.add(&self.footing_of_member(&person.id));
                self.portrait(out, ItemKind::Ally, person.portrait.as_deref());
            });
        }
        out
    }
}

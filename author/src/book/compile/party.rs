//! The hero and the companions, and the story's own fights.

use super::challenge::Fighter;
use super::{Compiler, routine};
use crate::book::code::{Cell, Code, Value, code};
use crate::book::hero;
use crate::book::story::cells;
use crate::book::story::model::{Fight, Foe, Shift};
use questling_core::book::code::{fight_flag, side};
use questling_core::book::page::kind;
use questling_core::book::state::slot;

/// The names that give a hero the feint and the forceful blow.
const MANOEUVRES: [[&str; 2]; 2] = [["finte", "feint"], ["wuchtschlag", "forceful blow"]];

/// The hero or a companion.
pub struct Member<'a> {
    pub key: &'a str,
    pub name: Code,
    pub is_present: Value,
    pub life: Cell,
    pub most_life: Value,
    pub attributes: [Value; 8],
}

impl<'a> Compiler<'a> {
    pub(super) fn members(&self) -> Vec<Member<'a>> {
        let hero = Member {
            key: cells::HERO,
            name: self.hero_name(slot::NAMES),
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
        self.members()
            .iter()
            .for_each(|member| _ = out.when(member.is_present.clone(), |present| write(present, member)));
    }

    /// A track that is above the shift's height stays there.
    pub(super) fn shift(&self, out: &mut Code, member: &Member, shift: &Shift) {
        let track = &self.world.tracks[shift.track];
        let cell = cells::track(member.key, &track.id);
        let height = shift.up_to.unwrap_or(track.most).min(track.most);
        out.when(cell.get().at_most(height), |below| {
            _ = below.set(&cell, (cell.get() + shift.by).min(height).max(0))
        });
    }

    pub(super) fn set_condition(&self, out: &mut Code, member: &Member, condition: usize, is_on: bool) {
        out.set(&cells::condition(member.key, &self.world.conditions[condition].id), i32::from(is_on));
    }

    pub(super) fn count_party(&self) -> Code {
        let fighters = self.world.companions().filter(|(_, companion)| companion.fights);
        let size = fighters.fold(Value::from(1), |size, (person, _)| size + cells::is_in_party(&person.id));
        code(|out| _ = out.set(&cells::party_size(), size))
    }

    pub(super) fn party(&self) -> Code {
        let level = |names: [&str; 2]| {
            let is_named = |name: &String| names.contains(&name.to_lowercase().as_str());
            let skill =
                self.text.skills.iter().find(|skill| is_named(&skill.original) || is_named(&skill.name));
            skill.map_or(0.into(), |skill| skill.cell().get())
        };
        let numbers = ["AT", "PA", "wuerfelTP", "zusatzTP", "RS"].map(hero::value);
        let hero = Fighter::new(hero::cell("LeP"), hero::value("maxLE"), numbers, fight_flag::ARMED);
        let mut out = self.hero_name(slot::NAMES);
        out.push(
            Fighter { load: hero::value("BE"), levels: MANOEUVRES.map(level), ..hero }.join(side::PARTY),
        );
        self.portrait(&mut out, kind::ALLY, Some(self.hero_portrait()));
        for (person, companion) in self.world.companions().filter(|(_, companion)| companion.fights) {
            let fighter = Fighter::new(
                cells::life(&person.id),
                companion.values.life,
                companion.values.numbers,
                fight_flag::ARMED,
            );
            out.when(cells::is_in_party(&person.id), |present| {
                present.add(&self.story_text(&person.name)).push(fighter.join(side::PARTY));
                self.portrait(present, kind::ALLY, person.portrait.as_deref());
            });
        }
        out
    }

    /// Has the fight begin when the page has been read, against the cast for the party's size.
    pub(super) fn begin_fight(&self, fight: &Fight) -> Code {
        let cast = |out: &mut Code, variant: i32, foes: &[Foe]| {
            out.set(&cells::variant(), variant);
            foes.iter().enumerate().for_each(|(place, foe)| {
                _ = out.set(&cells::foe(&place.to_string()), foe.creature.values.life)
            });
        };
        code(|out| {
            cast(out.set(&cells::fight(), cells::stable(&fight.id)), 0, &fight.foes);
            for (variant, (sizes, foes)) in (1..).zip(&fight.variants) {
                let size = cells::party_size().get();
                out.when(size.clone().at_least(*sizes.start()).and(size.at_most(*sizes.end())), |fits| {
                    cast(fits, variant, foes)
                });
            }
        })
    }

    /// The foes of a story's fight, and what follows it.
    pub(super) fn show_fight(&self, fight: &Fight, turn: &Code) -> Code {
        let cast = |out: &mut Code, foes: &[Foe]| {
            for (place, Foe { creature, number }) in foes.iter().enumerate() {
                let flags = fight_flag::MAY_YIELD
                    | fight_flag::HERO_FEINTS
                    | fight_flag::HERO_BLOWS
                    | (i32::from(creature.is_armed) * fight_flag::ARMED);
                let fighter = Fighter::new(
                    cells::foe(&place.to_string()),
                    creature.values.life,
                    creature.values.numbers,
                    flags,
                );
                out.add(&self.story_text(&creature.name))
                    .text(&number.map(|number| format!(" {number}")).unwrap_or_default());
                out.push(fighter.join(if place == 0 { side::FIRST_FOE } else { side::FOE }));
                self.portrait(out, kind::FOE, creature.portrait.as_deref());
            }
        };
        let afterwards = routine(|out| {
            out.set(&cells::fought(), cells::fight().get()).set(&cells::fight(), 0);
            [slot::DETOUR, slot::STAGE, slot::ROUND, slot::TARGET]
                .into_iter()
                .for_each(|slot| _ = out.set(&Cell::fixed(slot), 0));
            out.call(turn);
        });
        code(|out| {
            out.add(&self.story_text(&fight.name)).end(kind::HEADING);
            let variant = cells::variant().get();
            out.when(
                variant.clone().is(0).or(variant.clone().at_least(fight.variants.len() as i32 + 1)),
                |usual| cast(usual, &fight.foes),
            );
            (1..).zip(&fight.variants).for_each(|(number, (_, foes))| {
                _ = out.when(variant.clone().is(number), |chosen| cast(chosen, foes))
            });
            out.item(kind::WON, afterwards.clone()).item(kind::LOST, afterwards);
        })
    }
}

//! The fights that a story begins.

use super::challenge::{fighter, opponent_of, plain_stats};
use super::compiler::Compiler;
use super::conditional::setting;
use super::passage::has_fought;
use crate::book::code::{Cell, Code, Value};
use crate::book::maps::cells::{placed, wards};
use crate::book::roleplay::cells::level;
use crate::book::story::cells;
use crate::book::story::model::{Cast, Fight, Foe};
use crate::book::story::world::Creature;
use questling_core::rules::book::combat::{FightFlags, NOT_CALLED, Side};
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;

fn life_of_foe(index: usize) -> Cell {
    cells::foe(&index.to_string())
}

/// Those of every story's fight.
const RULES: FightFlags = FightFlags::MAY_YIELD.union(FightFlags::HERO_FEINTS).union(FightFlags::HERO_BLOWS);

/// One of a foe's numbers, at the party's level.
fn at_level(foe: &Foe, number: fn(&Creature) -> i32) -> Value {
    let mut sum = Value::from(number(&foe.creature));
    let mut before = number(&foe.creature);
    for (from, creature) in &foe.levels {
        let change = number(creature) - std::mem::replace(&mut before, number(creature));
        if change != 0 {
            sum = sum + level().at_least(*from) * change;
        }
    }
    sum
}

fn has_wards(foe: &Foe) -> bool {
    !matches!(at_level(foe, |it| it.wards), Value::Number(0))
}

impl Compiler<'_> {
    fn whole_life(&self, foe: &Foe) -> Value {
        self.foes_life(at_level(foe, |it| it.values.life))
    }

    /// Variant 0 is the fight's own cast.
    fn choose_variant(&self, variant: i32, cast: &Cast) -> Code {
        let mut out = setting(&cells::variant(), variant);
        for (index, foe) in cast.foes.iter().enumerate() {
            out.set(
                &life_of_foe(index),
                if foe.call.is_some() { NOT_CALLED.into() } else { self.whole_life(foe) },
            );
            if has_wards(foe) {
                out.set(&wards(&index.to_string()), at_level(foe, |it| it.wards));
            }
        }
        if cast.field.is_some() {
            out.set(&placed(), 0);
        }
        out
    }

    /// Has the fight begin when the page has been read, against the foes for the party's size.
    pub(super) fn begin_fight(&self, fight: &Fight) -> Code {
        let mut out = setting(&cells::fight(), cells::id_number(&fight.id));
        out.add(&self.choose_variant(0, &fight.cast));
        let size = cells::party_size();
        for (variant, (sizes, cast)) in (1..).zip(&fight.variants) {
            let fits = size.get().at_least(*sizes.start()).and(size.get().at_most(*sizes.end()));
            out.add_if(fits, &self.choose_variant(variant, cast));
        }
        out
    }

    /// Each of a fight's casts, with whether it is the one that has been chosen.
    pub(super) fn casts<'f>(&self, fight: &'f Fight) -> Vec<(Value, &'f Cast)> {
        let variant = cells::variant();
        // A saved game may have a variant that the story has lost since.
        let is_gone = variant.get().at_least(fight.variants.len() as i32 + 1);
        let others = (1..).zip(&fight.variants).map(|(number, (_, cast))| (variant.get().is(number), cast));
        [(variant.get().is(0).or(is_gone), &fight.cast)].into_iter().chain(others).collect()
    }

    /// Gives the core the foes, and what follows the fight: the story's `turn` goes on.
    pub(super) fn show_fight(&self, fight: &Fight, turn: &Code) -> Code {
        let mut out = self.story_text(&fight.name);
        out.end(ItemKind::Heading);
        let rules = if fight.foes_begin { RULES | FightFlags::FOES_BEGIN } else { RULES };
        for (is_chosen, cast) in self.casts(fight) {
            let mut foes = Code::default();
            self.note_rules(&mut foes, rules, cast.field.is_some());
            out.add_if(is_chosen, foes.add(&self.foes(cast, rules)).add(&self.props(cast)));
        }

        let mut afterwards = Code::default();
        afterwards.set(&cells::fought(), cells::fight().get()).set(&cells::fight(), 0);
        for slot in [slot::DETOUR, slot::STAGE, slot::ROUND, slot::TARGET] {
            afterwards.set(&Cell::fixed(slot), 0);
        }
        if self.text.is_from_twine() {
            afterwards.set(&has_fought(), 1);
        }
        let afterwards = afterwards.call(turn).address();
        out.item(ItemKind::Won, afterwards.clone()).item(ItemKind::Lost, afterwards);
        out
    }

    fn foes(&self, cast: &Cast, rules: FightFlags) -> Code {
        let mut out = Code::default();
        for (index, foe @ Foe { creature, number, .. }) in cast.foes.iter().enumerate() {
            let mut flags = rules;
            flags.set(FightFlags::ARMED, creature.is_armed);
            out.add(&self.story_text(&creature.name));
            if let Some(number) = number {
                out.text(&format!(" {number}"));
            }
            let mut stats =
                plain_stats(life_of_foe(index), self.at_difficulty(opponent_of(&creature.values)), 1, flags);
            stats.most_life = self.whole_life(foe);
            out.push(fighter(if index == 0 { Side::FirstFoe } else { Side::Foe }, stats));
            self.give_tricks(&mut out, creature, &|trick| self.arrivals(cast, index, trick));
            out.add(&self.footing_of_foe(cast, index));
            if has_wards(foe) {
                out.item(ItemKind::Wards, Value::Slot(wards(&index.to_string())));
            }
            if foe.call.is_none() && cast.field.is_none() {
                self.portrait(&mut out, ItemKind::Foe, creature.portrait.as_deref());
            }
        }
        out
    }

    /// For each foe that a trick can call: whether it can come now, and the code that brings it in.
    fn arrivals(&self, cast: &Cast, caller: usize, trick: usize) -> Vec<(Value, Code)> {
        let arrival = |(index, foe): (usize, &Foe)| {
            let levels =
                &foe.call.as_ref().filter(|call| (call.caller, call.trick) == (caller, trick))?.levels;
            let mut tests = vec![life_of_foe(index).get().is(NOT_CALLED), self.has_room_to_come(cast, index)];
            tests.extend((levels.start > i32::MIN).then(|| level().at_least(levels.start)));
            tests.extend((levels.end < i32::MAX).then(|| level().at_most(levels.end - 1)));
            Some((Value::all(tests), setting(&life_of_foe(index), self.whole_life(foe))))
        };
        cast.foes.iter().enumerate().filter_map(arrival).collect()
    }
}

//! The fights that a story begins.

use super::challenge::{fighter, opponent_of, plain_stats};
use super::compiler::Compiler;
use super::conditional::setting;
use crate::book::code::{Cell, Code};
use crate::book::story::cells;
use crate::book::story::model::{Fight, Foe};
use questling_core::rules::book::combat::{FightFlags, Side};
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;

fn life_of_foe(index: usize) -> Cell {
    cells::foe(&index.to_string())
}

/// Those of every story's fight.
const RULES: FightFlags = FightFlags::MAY_YIELD.union(FightFlags::HERO_FEINTS).union(FightFlags::HERO_BLOWS);

impl Compiler<'_> {
    /// Variant 0 is the fight's own foes.
    fn choose_variant(&self, variant: i32, foes: &[Foe]) -> Code {
        let mut out = setting(&cells::variant(), variant);
        for (index, foe) in foes.iter().enumerate() {
            out.set(&life_of_foe(index), self.foes_life(foe.creature.values.life.into()));
        }
        out
    }

    /// Has the fight begin when the page has been read, against the foes for the party's size.
    pub(super) fn begin_fight(&self, fight: &Fight) -> Code {
        let mut out = setting(&cells::fight(), cells::id_number(&fight.id));
        out.add(&self.choose_variant(0, &fight.foes));
        let size = cells::party_size();
        for (variant, (sizes, foes)) in (1..).zip(&fight.variants) {
            let fits = size.get().at_least(*sizes.start()).and(size.get().at_most(*sizes.end()));
            out.add_if(fits, &self.choose_variant(variant, foes));
        }
        out
    }

    /// Gives the core the foes, and what follows the fight: the story's `turn` goes on.
    pub(super) fn show_fight(&self, fight: &Fight, turn: &Code) -> Code {
        let mut out = self.story_text(&fight.name);
        out.end(ItemKind::Heading);
        self.note_rules(&mut out, RULES);
        let variant = cells::variant();
        // A saved game may have a variant that the story has lost since.
        let is_gone = variant.get().at_least(fight.variants.len() as i32 + 1);
        out.add_if(variant.get().is(0).or(is_gone), &self.foes(&fight.foes));
        for (number, (_, foes)) in (1..).zip(&fight.variants) {
            out.add_if(variant.get().is(number), &self.foes(foes));
        }

        let mut afterwards = Code::default();
        afterwards.set(&cells::fought(), cells::fight().get()).set(&cells::fight(), 0);
        for slot in [slot::DETOUR, slot::STAGE, slot::ROUND, slot::TARGET] {
            afterwards.set(&Cell::fixed(slot), 0);
        }
        let afterwards = afterwards.call(turn).address();
        out.item(ItemKind::Won, afterwards.clone()).item(ItemKind::Lost, afterwards);
        out
    }

    fn foes(&self, foes: &[Foe]) -> Code {
        let mut out = Code::default();
        for (index, Foe { creature, number }) in foes.iter().enumerate() {
            let mut flags = RULES;
            if creature.is_armed {
                flags |= FightFlags::ARMED;
            }
            out.add(&self.story_text(&creature.name));
            if let Some(number) = number {
                out.text(&format!(" {number}"));
            }
            let stats =
                plain_stats(life_of_foe(index), self.at_difficulty(opponent_of(&creature.values)), 1, flags);
            out.push(fighter(if index == 0 { Side::FirstFoe } else { Side::Foe }, stats));
            self.give_tricks(&mut out, creature);
            self.portrait(&mut out, ItemKind::Foe, creature.portrait.as_deref());
        }
        out
    }
}

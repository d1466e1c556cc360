//! The fights that a story begins.

use super::challenge::Fighter;
use super::compiler::Compiler;
use super::conditional::setting;
use crate::book::code::{Cell, Code};
use crate::book::story::cells;
use crate::book::story::model::{Fight, Foe};
use questling_core::book::code::{fight_flag, side};
use questling_core::book::page::kind;
use questling_core::book::state::slot;

fn life_of_foe(index: usize) -> Cell {
    cells::foe(&index.to_string())
}

/// Variant 0 is the fight's own foes.
fn choose_variant(variant: i32, foes: &[Foe]) -> Code {
    let mut out = setting(&cells::variant(), variant);
    for (index, foe) in foes.iter().enumerate() {
        out.set(&life_of_foe(index), foe.creature.values.life);
    }
    out
}

impl Compiler<'_> {
    /// Has the fight begin when the page has been read, against the foes for the party's size.
    pub(super) fn begin_fight(&self, fight: &Fight) -> Code {
        let mut out = setting(&cells::fight(), cells::id_number(&fight.id));
        out.add(&choose_variant(0, &fight.foes));
        let size = cells::party_size();
        for (variant, (sizes, foes)) in (1..).zip(&fight.variants) {
            let fits = size.get().at_least(*sizes.start()).and(size.get().at_most(*sizes.end()));
            out.add_if(fits, &choose_variant(variant, foes));
        }
        out
    }

    /// Gives the core the foes, and what follows the fight: the story's `turn` goes on.
    pub(super) fn show_fight(&self, fight: &Fight, turn: &Code) -> Code {
        let mut out = self.story_text(&fight.name);
        out.end(kind::HEADING);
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
        out.item(kind::WON, afterwards.clone()).item(kind::LOST, afterwards);
        out
    }

    fn foes(&self, foes: &[Foe]) -> Code {
        let mut out = Code::default();
        for (index, Foe { creature, number }) in foes.iter().enumerate() {
            let mut flags = fight_flag::MAY_YIELD | fight_flag::HERO_FEINTS | fight_flag::HERO_BLOWS;
            if creature.is_armed {
                flags |= fight_flag::ARMED;
            }
            out.add(&self.story_text(&creature.name));
            if let Some(number) = number {
                out.text(&format!(" {number}"));
            }
            let fighter = Fighter::of_world(life_of_foe(index), &creature.values, flags);
            out.push(fighter.join(if index == 0 { side::FIRST_FOE } else { side::FOE }));
            self.portrait(&mut out, kind::FOE, creature.portrait.as_deref());
        }
        out
    }
}

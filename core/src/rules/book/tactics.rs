//! What a book's own code can do in a fight: the hero's items and abilities, and the foes' tricks.
//!
//! Such a routine tells what happens, and leaves a [`Move`] for the rules to carry out.

use super::Result;
use super::adventure::{Game, Play};
use super::code::{Entry, SCENE};
use super::combat::{LARGEST, Outcome};
use super::page::ItemKind;
use super::round::Stance;
use super::state::slot;
use crate::text::words::Word;

stored_enum! {
    /// What a fighter does in place of an attack. Armour doesn't lessen the damage of a move.
    Move: i32 {
        /// Nothing yet. The hero chooses again, and a foe attacks as usual.
        None = 0,
        /// Only what the routine itself has done.
        Other = 1,
        /// Wounds the one whom an attack would be aimed at.
        HurtOne = 2,
        /// Wounds all of the other side.
        HurtAll = 3,
        /// The fighter regains life.
        Heal = 4,
        /// The hero parries better in this round.
        Guard = 5,
        /// The hero gets away.
        Flee = 6,
        /// These two wound as well, but a foe with wards shakes them off.
        SpellOne = 7,
        /// On all of the other side.
        SpellAll = 8,
    }
}

impl Game {
    /// The foe that the player has chosen, while that stands.
    pub(super) fn chosen_foe(&self) -> Option<usize> {
        let chosen = usize::try_from(!self.state.get(slot::AIM)).ok()?;
        (chosen < self.foes && self.stands(chosen)).then_some(chosen)
    }

    pub(super) fn aim_at(&mut self, foe: usize) {
        self.state.set(slot::AIM, !(foe as i32));
    }

    /// The foe whom the party attacks.
    pub(super) fn aimed_foe(&self) -> Option<usize> {
        self.chosen_foe().or_else(|| {
            if self.has_board() { self.nearest_opponent(self.hero()) } else { self.first_foe_standing() }
        })
    }

    pub(super) fn foes_standing(&self) -> i32 {
        (0..self.foes).filter(|&foe| self.stands(foe)).count() as i32
    }
}

impl Play<'_> {
    pub(super) fn aim_at_next_foe(&mut self) {
        let Some(aimed) = self.game.aimed_foe() else { return };
        if let Some(next) = (aimed + 1..self.game.foes).chain(0..aimed).find(|&foe| self.game.stands(foe)) {
            self.game.aim_at(next);
            self.log(next, Word::Aimed, &[], ItemKind::Line);
        }
    }

    /// Runs one of the hero's choices. A round follows if that was a move.
    pub(super) fn act_in_fight(&mut self, routine: i32) -> Result {
        match self.make_move(self.game.hero(), routine)? {
            Move::None => Ok(()),
            Move::Flee => {
                self.end_fight(Outcome::Flight);
                Ok(())
            }
            Move::Guard => self.fight_round(Stance::Guarding),
            _ => self.notice_broken_props().and_then(|()| self.fight_round(Stance::Busy)),
        }
    }

    /// Takes the party's values anew, since the book's code may have changed them. It empties the log.
    pub(super) fn refresh_party(&mut self) -> Result {
        if self.book.has(Entry::Tactics) {
            self.game.page.cut(self.game.party_start);
            self.add_party()?;
        }
        Ok(())
    }

    /// Runs a fighter's routine, adds what it tells to the log, and carries its move out.
    pub(super) fn make_move(&mut self, who: usize, routine: i32) -> Result<Move> {
        let told = self.game.state.get(slot::TOLD);
        self.game.state.set(slot::MOVE, Move::None.into());
        self.run(routine)?;
        let made = Move::decode(self.game.state.get(slot::MOVE)).unwrap_or(Move::None);
        let amount = self.game.state.get(slot::AMOUNT).clamp(0, LARGEST);
        if !self.game.is_foe(who) {
            self.refresh_party()?;
        }
        for place in told..self.game.state.get(slot::TOLD) {
            self.run(self.game.told(place) & !SCENE)?;
        }
        self.game.state.set(slot::TOLD, told);
        if self.game.outcome().is_none() {
            self.carry_out(who, made, amount);
        }
        Ok(made)
    }

    fn strike(&mut self, target: usize, made: Move, amount: i32) {
        let wards = self.game.fighter(target).wards;
        let left = self.game.state.get(wards);
        if made >= Move::SpellOne && wards != 0 && left > 0 {
            self.game.state.set(wards, left - 1);
            self.log(target, Word::Withstands, &[left - 1], ItemKind::Bad);
        } else {
            self.wound(target, Word::Hit, amount);
        }
    }

    fn carry_out(&mut self, who: usize, made: Move, amount: i32) {
        let is_foe = self.game.is_foe(who);
        match made {
            Move::HurtOne | Move::SpellOne => {
                let target = match (is_foe, self.game.has_board()) {
                    (true, true) => self.game.nearest_opponent(who),
                    (true, false) => Some(self.game.next_target()),
                    (false, _) => self.game.aimed_foe(),
                };
                if let Some(target) = target {
                    self.strike(target, made, amount);
                }
            }
            Move::HurtAll | Move::SpellAll => {
                for other in 0..self.game.fighters.len() {
                    if self.game.is_foe(other) != is_foe
                        && self.game.stands(other)
                        && !self.game.is_prop(other)
                    {
                        self.strike(other, made, amount);
                    }
                }
            }
            Move::Heal => {
                let (stats, before) = (&self.game.fighter(who).stats, self.game.life(who));
                let life = before.saturating_add(amount).min(stats.most_life).max(before);
                self.game.state.set(stats.life_slot as u16, life);
                self.log(who, Word::Regains, &[life - before, life], ItemKind::Line);
            }
            Move::None | Move::Other | Move::Guard | Move::Flee => {}
        }
    }
}

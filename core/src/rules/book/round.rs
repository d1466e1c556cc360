//! A round of a fight: attacks, parries and wounds, with their log.

use super::Result;
use super::adventure::{Game, Play};
use super::battlefield::Reach;
use super::code::Entry;
use super::combat::{FightFlags, Stats};
use super::page::ItemKind;
use super::state::slot;
use super::tactics::Move;
use crate::pack::sound::Sound;
use crate::text::words::Word;

const MAX_ATTACKS: i32 = 3;
// What these take off the value that is rolled against.
const FURTHER_PARRY: i32 = 3;
const UNARMED_PARRY: i32 = 4;
const FREE_ATTACK: i32 = 4;
/// What guarding adds to each parry.
const GUARD: i32 = 4;

/// What the hero does in a round.
#[derive(Clone, Copy)]
pub(super) enum Stance {
    Attacking(Manoeuvre),
    /// The hero has made a move, and only parries.
    Busy,
    /// The same, but better and without tiring.
    Guarding,
    /// The foes have the round to themselves.
    Surprised,
}

/// The level of an attack's feint and that of its forceful blow. One of them is 0.
#[derive(Clone, Copy)]
pub(super) struct Manoeuvre {
    pub feint: i32,
    pub blow: i32,
}

impl Manoeuvre {
    pub const PLAIN: Self = Self { feint: 0, blow: 0 };

    /// From the value of a [`ItemKind::Attack`].
    pub fn decode(value: i32) -> Self {
        let value = i32::from(value as i8);
        Self { feint: value.max(0), blow: (-value).max(0) }
    }

    pub fn encode(self) -> i32 {
        self.feint - self.blow
    }
}

impl Game {
    fn foes_manoeuvre(&self, round: i32) -> Manoeuvre {
        match round as u16 % 3 {
            1 => Manoeuvre { feint: self.has_rule(FightFlags::FOES_FEINT).into(), blow: 0 },
            2 => Manoeuvre { feint: 0, blow: self.has_rule(FightFlags::FOES_BLOW).into() },
            _ => Manoeuvre::PLAIN,
        }
    }
}

/// How a roll for an attack or a parry has gone.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Roll {
    Failure,
    Success,
    /// A 1, whose second roll has failed.
    One,
    /// A 1, whose second roll has succeeded.
    ConfirmedOne,
}

impl Play<'_> {
    /// Everyone who stands attacks, until one side is beaten.
    pub(super) fn fight_round(&mut self, stance: Stance) -> Result {
        let round = self.game.state.count_up(slot::ROUND);
        let (hero, has_board) = (self.game.hero(), self.game.has_board());
        let first = if self.game.has_rule(FightFlags::FOES_BEGIN) && !has_board { 0 } else { hero };
        let last = if matches!(stance, Stance::Surprised) { first } else { self.game.fighters.len() };
        for who in (first..last).chain(0..first) {
            for attack in 0..self.game.fighter(who).stats.attacks.min(MAX_ATTACKS) {
                if self.game.outcome().is_some() || !self.game.stands(who) {
                    break;
                }
                let trick = self.game.fighter(who).trick;
                if attack > 0 || trick == 0 || self.make_move(who, trick)? == Move::None {
                    self.take_turn(who, stance, round);
                }
                if has_board {
                    self.notice_broken_props()?;
                }
            }
        }
        if has_board {
            self.game.state.set(slot::STEPS, 0);
            self.call(Entry::Repaint)?;
        }
        Ok(())
    }

    /// One attack, if the fighter makes any.
    fn take_turn(&mut self, who: usize, stance: Stance, round: i32) {
        let (hero, is_foe) = (self.game.hero(), self.game.is_foe(who));
        let manoeuvre = match stance {
            _ if is_foe => self.game.foes_manoeuvre(round),
            _ if who != hero => Manoeuvre::PLAIN,
            Stance::Attacking(manoeuvre) => manoeuvre,
            _ => return,
        };
        let reach = if self.game.has_board() {
            self.close_in(who)
        } else if is_foe {
            Some(Reach::close(self.game.next_target()))
        } else {
            self.game.aimed_foe().map(Reach::close)
        };
        match reach {
            Some(Reach { target, is_shot: true, penalty }) => {
                let roll = self.try_value(who, Word::Shoots, self.game.fighter(who).stats.attack - penalty);
                if roll != Roll::Failure {
                    self.hit(who, target, 0, roll);
                }
            }
            Some(reach) => {
                self.attack(who, reach, manoeuvre, reach.target == hero && matches!(stance, Stance::Guarding))
            }
            None => {}
        }
    }

    /// It can't be parried.
    pub(super) fn free_attack(&mut self, attacker: usize, defender: usize, word: Word) {
        let roll = self.try_value(attacker, word, self.game.fighter(attacker).stats.attack - FREE_ATTACK);
        if roll != Roll::Failure {
            self.hit(attacker, defender, 0, roll);
        }
    }

    fn attack(&mut self, attacker: usize, reach: Reach, manoeuvre: Manoeuvre, is_guarded: bool) {
        let defender = reach.target;
        let Manoeuvre { feint, blow } = manoeuvre;
        let word = if feint > 0 {
            Word::Feints
        } else if blow > 0 {
            Word::StrikesHard
        } else {
            Word::Attacks
        };
        let attack =
            self.try_value(attacker, word, self.game.fighter(attacker).stats.attack - feint - 2 * blow);
        if attack == Roll::Failure {
            return;
        }
        if self.game.is_prop(defender) {
            return self.hit(attacker, defender, 2 * blow, attack);
        }

        let fighter = &mut self.game.fighters[defender];
        let mut parry =
            fighter.stats.parry - reach.penalty - 2 * feint - FURTHER_PARRY * i32::from(fighter.parries);
        if !fighter.has(FightFlags::ARMED) {
            parry -= UNARMED_PARRY;
        }
        if is_guarded {
            parry += GUARD;
        } else {
            fighter.parries += 1;
        }
        if attack != Roll::Success {
            // A 1 halves what the handicap leaves of the parry, rounded up.
            let handicap = self.game.handicap(defender);
            parry = ((parry - handicap + 1) >> 1) + handicap;
        }
        match self.try_value(defender, Word::Parries, parry) {
            Roll::Failure => self.hit(attacker, defender, 2 * blow, attack),
            Roll::ConfirmedOne => self.free_attack(defender, attacker, Word::Counters),
            Roll::Success | Roll::One => {}
        }
    }

    /// Rolls against a value less the handicap. A 1 and a 20 are confirmed by a second roll.
    fn try_value(&mut self, who: usize, word: Word, value: i32) -> Roll {
        let target = value - self.game.handicap(who);
        if target < 1 {
            let word = if word == Word::Parries { Word::CannotParry } else { Word::CannotAttack };
            self.log(who, word, &[], ItemKind::Line);
            return Roll::Failure;
        }
        let die = self.roll_against(who, word, target);
        let is_foe = self.game.is_foe(who);
        if word != Word::Parries && (is_foe || who == self.game.hero()) {
            self.game.attack_dice[usize::from(is_foe)] = die as u8;
        }
        if die != 1 && die != 20 {
            return if succeeds(die, target) { Roll::Success } else { Roll::Failure };
        }
        let second_succeeds = succeeds(self.roll_against(who, Word::Confirms, target), target);
        if die == 1 {
            return if second_succeeds { Roll::ConfirmedOne } else { Roll::One };
        }
        if !second_succeeds {
            let damage = self.roll(1, 6) + 2;
            self.wound(who, Word::Fumbles, damage);
        }
        Roll::Failure
    }

    /// Rolls a d20, logs how it went, and returns it.
    fn roll_against(&mut self, who: usize, word: Word, target: i32) -> i32 {
        let die = self.roll(1, 20);
        let name = self.game.fighter(who).name;
        self.add_word(word, &name, &[die, target]);
        self.say(ItemKind::Line, if succeeds(die, target) { Word::Succeeds } else { Word::Fails }, 0);
        die
    }

    fn hit(&mut self, attacker: usize, defender: usize, extra_damage: i32, attack: Roll) {
        // A fumbled parry may have beaten the defender already.
        if !self.game.stands(defender) {
            return;
        }
        let Stats { dice, bonus, .. } = self.game.fighter(attacker).stats;
        let mut damage = self.roll(dice, 6) + bonus + extra_damage;
        let mut word = Word::Hit;
        if attack == Roll::ConfirmedOne {
            damage *= 2;
            word = Word::HitHard;
        }
        self.wound(defender, word, (damage - self.game.fighter(defender).stats.armour).max(0));
    }

    pub(super) fn wound(&mut self, who: usize, word: Word, damage: i32) {
        let left = self.game.life(who).saturating_sub(damage).max(0);
        self.game.state.set(self.game.fighter(who).stats.life_slot as u16, left);
        self.game.sound = Sound::Hit;
        let lost = &mut self.game.fighters[who].lost;
        *lost = lost.saturating_add(damage);
        self.log(
            who,
            word,
            &[damage, left],
            if self.game.is_foe(who) { ItemKind::Good } else { ItemKind::Bad },
        );
        if !self.game.stands(who) {
            self.log(
                who,
                if self.game.is_prop(who) { Word::Breaks } else { Word::Beaten },
                &[],
                ItemKind::Line,
            );
        }
    }

    pub(super) fn log(&mut self, who: usize, word: Word, numbers: &[i32], kind: ItemKind) {
        let name = self.game.fighter(who).name;
        self.add_word(word, &name, numbers);
        self.game.page.close(kind, 0);
    }
}

/// A 20 always fails.
fn succeeds(die: i32, target: i32) -> bool {
    die <= target && die < 20
}

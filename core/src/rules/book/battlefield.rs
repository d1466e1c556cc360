//! What a fight has more on a battlefield: moving, reach, cover and props.
//!
//! A prop is a foe that never acts or parries, and needn't be beaten.

use super::Result;
use super::adventure::{Game, Play};
use super::board::{Board, Spot, Traits, mark};
use super::combat::FightFlags;
use super::page::ItemKind;
use super::state::slot;
use crate::text::words::Word;

/// What an ally next to the target takes off its parry.
const FLANKED: i32 = 2;
/// What a long shot takes off the attack, and so does cover.
const HARD_SHOT: i32 = 2;

/// How a fighter takes part on a battlefield: numbers in the core, and expressions in the compiler.
#[derive(Clone, Copy)]
pub struct Footing<T = u8, S = u16> {
    /// The number of the slot with the fighter's cell.
    pub slot: S,
    /// Its number among the battlefield's figures.
    pub figure: T,
    /// The cells that it can move in a round, up to 15.
    pub speed: T,
    /// The cells that it can shoot, up to 15.
    pub range: T,
}

impl Footing {
    /// An item's value is the sum of the fields times these.
    pub const FACTORS: Footing<i32, i32> = Footing { slot: 1 << 16, figure: 1 << 8, speed: 1 << 4, range: 1 };

    /// From an item's value.
    pub fn decode(value: i32) -> Self {
        let low = value as u8;
        Self {
            slot: (value >> 16) as u16,
            figure: (value as u16 >> 8) as u8,
            speed: low >> 4,
            range: low & 15,
        }
    }
}

/// Whom a fighter can attack from where it stands, and how.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub target: usize,
    /// It can't be parried.
    pub is_shot: bool,
    /// Is subtracted from a shot, or else from the parry.
    pub penalty: i32,
}

impl Reach {
    pub fn close(target: usize) -> Self {
        Self { target, is_shot: false, penalty: 0 }
    }
}

/// A fighter as a battlefield shows it.
#[derive(Clone, Copy)]
pub struct Figure {
    /// Its cell.
    pub spot: Spot,
    /// Its number among the battlefield's figures.
    pub number: u8,
    /// The life that the last round has taken of it.
    pub lost: i32,
    /// The hero's attack would go there.
    pub is_aimed_at: bool,
    /// A prop counts as one.
    pub is_foe: bool,
    /// It is a thing.
    pub is_prop: bool,
}

impl Game {
    /// Gives `each` all who stand, the party last.
    pub fn figures(&self, each: &mut dyn FnMut(Figure)) {
        let aimed = self.aimed_foe();
        for (who, fighter) in self.fighters.iter().enumerate().filter(|&(who, _)| self.stands(who)) {
            let (spot, number) = (self.spot(who), fighter.footing.figure);
            let (is_foe, is_prop) = (self.is_foe(who), self.is_prop(who));
            each(Figure {
                spot,
                number,
                lost: fighter.lost,
                is_aimed_at: aimed == Some(who),
                is_foe,
                is_prop,
            });
        }
    }

    /// How many cells the hero can still move in this round.
    pub fn steps_left(&self) -> i32 {
        let speed = self.fighters.get(self.hero()).map_or(0, |hero| hero.footing.speed);
        i32::from(speed).saturating_sub(self.state.get(slot::STEPS)).max(0)
    }

    pub(super) fn spot(&self, who: usize) -> Spot {
        self.state.get(self.fighter(who).footing.slot) as Spot
    }

    pub(super) fn is_prop(&self, who: usize) -> bool {
        self.fighter(who).has(FightFlags::PROP)
    }

    pub(super) fn occupant(&self, spot: Spot) -> Option<usize> {
        (0..self.fighters.len()).find(|&who| self.spot(who) == spot && self.stands(who))
    }

    /// Whether the other stands and fights on the other side.
    pub(super) fn opposes(&self, who: usize, other: usize) -> bool {
        self.is_foe(other) != self.is_foe(who) && self.stands(other) && !self.is_prop(other)
    }

    fn are_neighbours(&self, one: usize, other: usize) -> bool {
        let difference = self.spot(one).abs_diff(self.spot(other));
        difference == 1 || difference == self.stride
    }

    pub(super) fn nearest_opponent(&self, who: usize) -> Option<usize> {
        let (board, mut best) = (self.board(), (u16::MAX, None));
        for other in (0..self.fighters.len()).filter(|&other| self.opposes(who, other)) {
            let distance = board.distance(self.spot(who), self.spot(other));
            if distance < best.0 {
                best = (distance, Some(other));
            }
        }
        best.1
    }

    fn reach(&self, who: usize, target: usize) -> Option<Reach> {
        if self.are_neighbours(who, target) {
            let has_ally = (0..self.fighters.len()).any(|other| {
                other != who && self.are_neighbours(other, target) && self.opposes(target, other)
            });
            return Some(Reach { penalty: if has_ally { FLANKED } else { 0 }, ..Reach::close(target) });
        }
        let range = u16::from(self.fighter(who).footing.range);
        if range < 2 {
            return None;
        }
        let (board, from, to) = (self.board(), self.spot(who), self.spot(target));
        let distance = Some(board.distance(from, to)).filter(|&distance| distance <= range)?;
        let has_cover = self.occupant(board.last_in_sight(from, to)?).is_some_and(|it| self.is_prop(it));
        let penalty = HARD_SHOT * (i32::from(2 * distance > range) + i32::from(has_cover));
        Some(Reach { target, is_shot: true, penalty })
    }

    /// The `wanted` one, or else the easiest: a neighbour before a shot, and then the one with the least life.
    fn best_reach(&self, who: usize, wanted: Option<usize>) -> Option<Reach> {
        let mut best: Option<Reach> = None;
        for other in (0..self.fighters.len()).filter(|&other| self.is_target(who, wanted, other)) {
            let Some(reach) = self.reach(who, other) else { continue };
            let is_better = |old: Reach| match (reach.is_shot, old.is_shot) {
                (false, true) => true,
                (true, false) => false,
                _ => self.life(other) < self.life(old.target),
            };
            if best.is_none_or(is_better) {
                best = Some(reach);
            }
        }
        best
    }

    fn is_target(&self, who: usize, wanted: Option<usize>, other: usize) -> bool {
        wanted.map_or_else(|| self.opposes(who, other), |wanted| wanted == other)
    }
}

impl Play<'_> {
    /// Moves a fighter until it can attack, as far as it may in this round.
    pub(super) fn close_in(&mut self, who: usize) -> Option<Reach> {
        let is_hero = who == self.game.hero();
        let wanted = self.game.chosen_foe().filter(|_| is_hero);
        let mut steps =
            if is_hero { self.game.steps_left() } else { self.game.fighter(who).footing.speed.into() };
        let mut reach = self.game.best_reach(who, wanted);
        if reach.is_none() && steps > 0 {
            // Who is cut off goes as far as the others let it.
            self.plan_move(who, true, &|game, other| game.is_target(who, wanted, other), 0);
            if self.game.route.is_empty() {
                self.plan_move(who, false, &|game, other| game.is_target(who, wanted, other), 0);
            }
        }
        while reach.is_none()
            && let Some(spot) = self.game.route.pop()
        {
            match self.game.occupant(spot) {
                Some(prop) if self.game.is_prop(prop) => reach = Some(Reach::close(prop)),
                None if steps > 0 && self.step(who, spot) => reach = self.game.best_reach(who, wanted),
                _ => break,
            }
            steps -= 1;
        }
        self.game.route.clear();
        if reach.is_none() && self.game.stands(who) {
            self.log(who, Word::OutOfReach, &[], ItemKind::Line);
        }
        reach
    }

    /// Moves the hero towards a free cell, as far as the round allows.
    pub(super) fn move_hero(&mut self, goal: Spot) {
        let hero = self.game.hero();
        if !self.game.board().has(goal, Traits::BLOCKS) {
            self.plan_move(hero, true, &|_, _| false, goal);
        }
        while let Some(spot) = self.game.route.pop()
            && self.game.steps_left() > 0
            && self.step(hero, spot)
        {
            self.game.state.count_up(slot::STEPS);
        }
        self.game.route.clear();
    }

    /// Finds the way to the nearest target, or to the cell `goal` unless that is 0.
    fn plan_move(
        &mut self,
        who: usize,
        goes_round: bool,
        is_target: &dyn Fn(&Game, usize) -> bool,
        goal: Spot,
    ) {
        let game = &mut *self.game;
        let mut search = Board::new(game.page.text_of(&game.board)).search(self.scratch);
        search.mark(goal, if goal == 0 { mark::TAKEN } else { mark::GOAL });
        for other in 0..game.fighters.len() {
            if is_target(game, other) {
                search.mark(game.spot(other), mark::GOAL);
            } else if goes_round && game.stands(other) {
                search.mark(game.spot(other), mark::TAKEN);
            }
        }
        search.run(game.spot(who), &mut game.route);
    }

    /// Each opponent whom the fighter leaves gets a free attack. Returns whether the step was made.
    fn step(&mut self, who: usize, spot: Spot) -> bool {
        for other in 0..self.game.fighters.len() {
            if self.game.are_neighbours(who, other) && self.game.opposes(who, other) && self.game.stands(who)
            {
                self.free_attack(other, who, Word::FreeAttack);
            }
        }
        let stands = self.game.stands(who);
        if stands {
            self.game.state.set(self.game.fighter(who).footing.slot, spot.into());
        }
        stands
    }

    /// Has the story answer to each prop that has just been broken.
    pub(super) fn notice_broken_props(&mut self) -> Result {
        for prop in 0..self.game.foes {
            if self.game.fighter(prop).lost > 0 && self.game.is_prop(prop) && !self.game.stands(prop) {
                let routine = core::mem::take(&mut self.game.fighters[prop].trick);
                self.make_move(prop, routine)?;
            }
        }
        Ok(())
    }
}

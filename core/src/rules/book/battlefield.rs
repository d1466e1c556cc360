//! What a fight has more on a battlefield: moving, reach, cover and props.
//!
//! A prop is a foe that never acts or parries, and needn't be beaten.

use super::Result;
use super::adventure::{Game, Play};
use super::board::{Board, Spot, Traits, mark};
use super::combat::{FightFlags, Fighter, MAX_FIGHTERS};
use super::page::ItemKind;
use super::state::slot;
use crate::text::words::Word;
use heapless::Vec;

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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It doesn't stand.
    Gone,
    Party,
    Foe,
    Prop,
}

/// Where a fighter is, and as what.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
struct Post {
    spot: Spot,
    role: Role,
}

/// One for each fighter. Looking through these is several times quicker than through the fighters.
type Posts = Vec<Post, MAX_FIGHTERS>;

impl Post {
    #[inline(always)]
    fn opposes(self, other: Self) -> bool {
        matches!((self.role, other.role), (Role::Party, Role::Foe) | (Role::Foe, Role::Party))
    }

    #[inline(always)]
    fn is_next_to(self, other: Self, stride: u16) -> bool {
        let difference = self.spot.abs_diff(other.spot);
        difference == 1 || difference == stride
    }
}

fn occupant(posts: &[Post], spot: Spot) -> Option<usize> {
    posts.iter().position(|post| post.spot == spot && post.role != Role::Gone)
}

/// The fighter who moves, and whom it is after: the `wanted` one, or else any opponent.
#[derive(Clone, Copy)]
struct Pursuit {
    who: usize,
    wanted: Option<usize>,
}

impl Pursuit {
    #[inline(always)]
    fn is_after(self, posts: &[Post], other: usize) -> bool {
        self.wanted.map_or_else(|| posts[self.who].opposes(posts[other]), |wanted| wanted == other)
    }
}

impl Game {
    /// Gives `each` all who stand, the party last.
    pub fn figures(&self, each: &mut dyn FnMut(&Figure)) {
        let (aimed, posts) = (self.aimed_foe(), self.posts());
        for (who, (fighter, &Post { spot, role })) in self.fighters.iter().zip(&posts).enumerate() {
            if role != Role::Gone {
                let (number, lost, is_aimed_at) = (fighter.footing.figure, fighter.lost, aimed == Some(who));
                each(&Figure {
                    spot,
                    number,
                    lost,
                    is_aimed_at,
                    is_foe: role != Role::Party,
                    is_prop: role == Role::Prop,
                });
            }
        }
    }

    /// How many cells the hero can still move in this round.
    pub fn steps_left(&self) -> i32 {
        let speed = self.fighters.get(self.hero()).map_or(0, |hero| hero.footing.speed);
        i32::from(speed).saturating_sub(self.state.get(slot::STEPS)).max(0)
    }

    #[inline(never)]
    fn posts(&self) -> Posts {
        let mut posts = Posts::new();
        for fighter in &self.fighters {
            let role = if self.state.get_inline(fighter.stats.life_slot as u16) <= fighter.stats.limit.max(0)
            {
                Role::Gone
            } else if posts.len() >= self.foes {
                Role::Party
            } else if fighter.has(FightFlags::PROP) {
                Role::Prop
            } else {
                Role::Foe
            };
            let _ = posts.push(Post { spot: self.state.get_inline(fighter.footing.slot) as Spot, role });
        }
        posts
    }

    pub(super) fn is_prop(&self, who: usize) -> bool {
        self.fighter(who).has(FightFlags::PROP)
    }

    pub(super) fn occupant(&self, spot: Spot) -> Option<usize> {
        occupant(&self.posts(), spot)
    }

    pub(super) fn nearest_opponent(&self, who: usize) -> Option<usize> {
        let (board, posts, mut best) = (self.board(), self.posts(), (u16::MAX, None));
        for (other, &post) in posts.iter().enumerate().filter(|&(_, &post)| posts[who].opposes(post)) {
            let distance = board.distance(posts[who].spot, post.spot);
            if distance < best.0 {
                best = (distance, Some(other));
            }
        }
        best.1
    }

    fn shot(&self, posts: &[Post], who: usize, target: usize, range: u16) -> Option<Reach> {
        let (board, from, to) = (self.board(), posts[who].spot, posts[target].spot);
        let distance = Some(board.distance(from, to)).filter(|&distance| distance <= range)?;
        let has_cover =
            occupant(posts, board.last_in_sight(from, to)?).is_some_and(|it| posts[it].role == Role::Prop);
        let penalty = HARD_SHOT * (i32::from(2 * distance > range) + i32::from(has_cover));
        Some(Reach { target, is_shot: true, penalty })
    }

    /// Of those in reach: a neighbour before a shot, and then the one with the least life.
    fn reach(&self, posts: &[Post], pursuit: Pursuit) -> Option<Reach> {
        let (own, range) = (posts[pursuit.who], self.fighter(pursuit.who).footing.range);
        let mut best: Option<Reach> = None;
        for target in (0..posts.len()).filter(|&other| pursuit.is_after(posts, other)) {
            let other = posts[target];
            let is_neighbour = own.is_next_to(other, self.stride);
            let is_better = best.is_none_or(|old| {
                if old.is_shot == is_neighbour {
                    is_neighbour
                } else {
                    self.life(target) < self.life(old.target)
                }
            });
            if is_better && is_neighbour {
                let beside =
                    posts.iter().filter(|it| it.is_next_to(other, self.stride) && it.opposes(other)).count();
                best = Some(Reach { penalty: if beside > 1 { FLANKED } else { 0 }, ..Reach::close(target) });
            } else if is_better && range > 1 {
                best = self.shot(posts, pursuit.who, target, range.into()).or(best);
            }
        }
        best
    }
}

impl Play<'_> {
    /// Moves a fighter until it can attack, as far as it may in this round.
    pub(super) fn close_in(&mut self, who: usize) -> Option<Reach> {
        let (mut pursuit, mut steps) =
            (Pursuit { who, wanted: None }, self.game.fighter(who).footing.speed.into());
        if who == self.game.hero() {
            (pursuit.wanted, steps) = (self.game.chosen_foe(), self.game.steps_left());
        }
        let mut posts = self.game.posts();
        let mut reach = self.game.reach(&posts, pursuit);
        // Who is cut off goes as far as the others let it.
        for goes_round in [true, false] {
            if reach.is_none() && self.game.route.is_empty() {
                self.plan_move(&posts, pursuit, goes_round, None);
            }
        }
        while reach.is_none()
            && let Some(spot) = self.game.route.pop()
        {
            match occupant(&posts, spot) {
                Some(prop) if posts[prop].role == Role::Prop => reach = Some(Reach::close(prop)),
                None if steps > 0 && self.step(&mut posts, who, spot) => {
                    reach = self.game.reach(&posts, pursuit)
                }
                _ => break,
            }
            steps -= 1;
        }
        self.game.route.clear();
        if reach.is_none() && posts[who].role != Role::Gone {
            self.log(who, Word::OutOfReach, &[], ItemKind::Line);
        }
        reach
    }

    /// Moves the hero towards a free cell, as far as the round allows.
    pub(super) fn move_hero(&mut self, goal: Spot) {
        let (who, mut posts) = (self.game.hero(), self.game.posts());
        if !self.game.board().has(goal, Traits::BLOCKS) {
            self.plan_move(&posts, Pursuit { who, wanted: None }, true, Some(goal));
        }
        while let Some(spot) = self.game.route.pop()
            && self.game.steps_left() > 0
            && self.step(&mut posts, who, spot)
        {
            self.game.state.count_up(slot::STEPS);
        }
        self.game.route.clear();
    }

    /// Finds the way to a cell, or else to the nearest of those whom the fighter is after.
    #[inline(never)]
    fn plan_move(&mut self, posts: &[Post], pursuit: Pursuit, goes_round: bool, goal: Option<Spot>) {
        let game = &mut *self.game;
        let mut search = Board::new(game.page.text_of(&game.board)).search(self.scratch);
        if let Some(goal) = goal {
            search.mark(goal, mark::GOAL);
        }
        for (other, post) in posts.iter().enumerate() {
            if goal.is_none() && pursuit.is_after(posts, other) {
                search.mark(post.spot, mark::GOAL);
            } else if goes_round && post.role != Role::Gone {
                search.mark(post.spot, mark::TAKEN);
            }
        }
        search.run(posts[pursuit.who].spot, &mut game.route);
    }

    /// Each opponent whom the fighter leaves gets a free attack. Returns whether the step was made.
    #[inline(never)]
    fn step(&mut self, posts: &mut Posts, who: usize, spot: Spot) -> bool {
        for other in 0..posts.len() {
            if posts[who].opposes(posts[other]) && posts[who].is_next_to(posts[other], self.game.stride) {
                self.free_attack(other, who, Word::FreeAttack);
                *posts = self.game.posts();
            }
        }
        let stands = posts[who].role != Role::Gone;
        if stands {
            posts[who].spot = spot;
            self.game.state.set(self.game.fighter(who).footing.slot, spot.into());
        }
        stands
    }

    /// Has the story answer to each prop that has just been broken.
    pub(super) fn notice_broken_props(&mut self) -> Result {
        let is_hit = |prop: &Fighter| prop.lost > 0 && prop.has(FightFlags::PROP);
        for prop in (0..if self.game.fighters.iter().any(is_hit) { self.game.foes } else { 0 }).rev() {
            if is_hit(self.game.fighter(prop)) && !self.game.stands(prop) {
                let routine = core::mem::take(&mut self.game.fighters[prop].trick);
                self.make_move(prop, routine)?;
            }
        }
        Ok(())
    }
}

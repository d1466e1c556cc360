//! Who takes part in a fight, and how they stand.

use super::adventure::Game;
use super::battlefield::Footing;
use super::page::{Item, ItemKind};
use super::state::slot;
use super::{Failure, Result};

/// The most foes in a fight.
pub const MAX_FOES: usize = 12;
/// The most props on a battlefield.
pub const MAX_PROPS: usize = 6;
/// The life of a foe that another has yet to call.
pub const NOT_CALLED: i32 = -1;
/// The most members of the party, with the hero.
pub const MAX_PARTY: usize = 8;

/// With the props.
pub const MAX_FIGHTERS: usize = MAX_FOES + MAX_PROPS + MAX_PARTY;

/// Numbers are held to this size, so that no sum of them overflows.
pub(super) const LARGEST: i32 = 100_000_000;
/// With so little life, anyone is in pain.
const NEARLY_DEAD: i32 = 5;

stored_enum! {
    /// Whom a fighter joins. All foes join before the party.
    Side: u16 {
        /// It begins a new list of fighters.
        FirstFoe = 0,
        /// A further foe.
        Foe = 1,
        /// The hero comes first.
        Party = 2,
    }
}

stored_enum! {
    /// How a fight has ended.
    Outcome: i32 {
        /// No foe stands.
        Victory = 1,
        /// The hero has fallen.
        Defeat = 2,
        /// The hero has yielded.
        Flight = 3,
    }
}

bitflags::bitflags! {
    /// All but `ARMED` and `PROP` are rules for the whole fight, and only count for the first foe.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FightFlags: u8 {
        /// The fighter parries with a weapon.
        const ARMED = 1;
        /// In each round, the foes attack before the party.
        const FOES_BEGIN = 2;
        /// The hero may give up from the start.
        const MAY_YIELD = 4;
        /// The hero may feint.
        const HERO_FEINTS = 8;
        /// The hero may strike forceful blows.
        const HERO_BLOWS = 16;
        /// The foes feint in the second of every three rounds.
        const FOES_FEINT = 32;
        /// The foes strike forceful blows in the third.
        const FOES_BLOW = 64;
        /// The fighter is a thing on a battlefield.
        const PROP = 128;
    }
}

/// A fighter's values: numbers in the core, and expressions in the compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Stats<T> {
    /// The number of the slot with the life points.
    pub life_slot: T,
    /// The life points when unhurt.
    pub most_life: T,
    /// With no more life than this, the fighter is beaten.
    pub limit: T,
    /// An attack succeeds with a d20 up to this.
    pub attack: T,
    /// The same for a parry.
    pub parry: T,
    /// How many d6 the damage has.
    pub dice: T,
    /// Is added to the damage that the fighter does.
    pub bonus: T,
    /// Is subtracted from the damage that the fighter takes.
    pub armour: T,
    /// Is subtracted from attack and parry.
    pub load: T,
    /// How many the fighter has in a round.
    pub attacks: T,
    /// The bits of [`FightFlags`].
    pub flags: T,
    /// The highest level of the feint.
    pub feint: T,
    /// The highest level of the forceful blow.
    pub blow: T,
}

/// How many numbers [`Stats`] take on the stack.
const STATS: usize = 13;

impl<T> Stats<T> {
    /// In the order in which code pushes them.
    pub fn encode(self) -> [T; STATS] {
        let Self {
            life_slot,
            most_life,
            limit,
            attack,
            parry,
            dice,
            bonus,
            armour,
            load,
            attacks,
            flags,
            feint,
            blow,
        } = self;
        [life_slot, most_life, limit, attack, parry, dice, bonus, armour, load, attacks, flags, feint, blow]
    }

    /// The opposite of [`encode`](Self::encode).
    pub fn decode(values: [T; STATS]) -> Self {
        let [
            life_slot,
            most_life,
            limit,
            attack,
            parry,
            dice,
            bonus,
            armour,
            load,
            attacks,
            flags,
            feint,
            blow,
        ] = values;
        Self {
            life_slot,
            most_life,
            limit,
            attack,
            parry,
            dice,
            bonus,
            armour,
            load,
            attacks,
            flags,
            feint,
            blow,
        }
    }
}

/// Someone in a fight.
#[derive(Clone, Copy)]
pub(super) struct Fighter {
    pub name: Item,
    pub stats: Stats<i32>,
    /// So far in this round. With 16 bits a fighter has 80 bytes, and is found without a multiplication.
    pub parries: i16,
    /// The life that this round has taken.
    pub lost: i32,
    /// The address of a foe's routine, or 0. A prop's runs when it breaks.
    pub trick: i32,
    pub footing: Footing,
    /// The slot with the spells that it can shake off, or 0.
    pub wards: u16,
}

impl Fighter {
    #[inline(always)]
    pub fn has(&self, flag: FightFlags) -> bool {
        FightFlags::from_bits_retain(self.stats.flags as u8).intersects(flag)
    }
}

/// A fighter is known by a place in the list: the foes come first, then the hero, then the companions.
impl Game {
    /// Takes a fighter's values off the stack, and the name off the page.
    pub(super) fn add_fighter(&mut self, side: Side) -> Result {
        if side == Side::FirstFoe {
            self.fighters.clear();
            self.first_foe_item = self.page.items.len();
        }
        self.page.close(ItemKind::Label, 0);
        let name = self.page.items.last().copied().unwrap_or(Item::NONE);
        let mut numbers: [i32; STATS] = *self.stack.pop_several().ok_or(Failure::BadCode)?;
        for number in &mut numbers {
            *number = (*number).clamp(-LARGEST, LARGEST);
        }
        let footing = Footing { slot: slot::UNUSED, figure: 0, speed: 0, range: 0 };
        let fighter =
            Fighter { name, stats: Stats::decode(numbers), parries: 0, lost: 0, trick: 0, footing, wards: 0 };
        self.fighters.push(fighter).map_err(|_| Failure::BadCode)?;
        if side != Side::Party {
            self.foes = self.fighters.len();
        }
        Ok(())
    }

    /// Gives the latest fighter a trick, wards or a footing.
    pub(super) fn equip_fighter(&mut self, kind: ItemKind, value: i32) {
        match self.fighters.last_mut() {
            Some(fighter) if kind == ItemKind::Trick => fighter.trick = value,
            Some(fighter) if kind == ItemKind::Wards => fighter.wards = value as u16,
            Some(fighter) => fighter.footing = Footing::decode(value),
            None => {}
        }
    }

    /// Empties the log, and forgets the dice and the blows that went with it.
    pub(super) fn clear_log(&mut self) {
        self.page.cut(self.challenge_start);
        self.attack_dice = [0; 2];
        for fighter in &mut self.fighters {
            (fighter.parries, fighter.lost) = (0, 0);
        }
    }

    /// Nothing below may be asked unless this holds.
    pub(super) fn has_both_sides(&self) -> bool {
        0 < self.foes && self.foes < self.fighters.len()
    }

    pub(super) fn hero(&self) -> usize {
        self.foes
    }

    pub(super) fn is_foe(&self, who: usize) -> bool {
        who < self.foes
    }

    pub(super) fn fighter(&self, who: usize) -> &Fighter {
        &self.fighters[who]
    }

    pub(super) fn life(&self, who: usize) -> i32 {
        self.state.get(self.fighter(who).stats.life_slot as u16)
    }

    pub(super) fn stands(&self, who: usize) -> bool {
        self.life(who) > self.fighter(who).stats.limit.max(0)
    }

    pub(super) fn first_foe_standing(&self) -> Option<usize> {
        (0..self.foes).find(|&foe| self.stands(foe) && !self.is_prop(foe))
    }

    pub(super) fn has_life_bar(&self, who: usize) -> bool {
        if self.is_prop(who) { self.chosen_foe() == Some(who) } else { self.life(who) != NOT_CALLED }
    }

    /// `None` while both sides stand.
    pub(super) fn outcome(&self) -> Option<Outcome> {
        if !self.stands(self.hero()) {
            Some(Outcome::Defeat)
        } else if self.first_foe_standing().is_none() {
            Some(Outcome::Victory)
        } else {
            None
        }
    }

    /// Whether the fight has that rule.
    pub(super) fn has_rule(&self, rule: FightFlags) -> bool {
        self.fighter(0).has(rule)
    }

    /// What load and pain take off attack and parry.
    pub(super) fn handicap(&self, who: usize) -> i32 {
        let Stats { most_life, load, .. } = self.fighter(who).stats;
        let life = self.life(who);
        let mut handicap = load;
        // Three quarters, a half and a quarter, rounded down.
        for threshold in [(3 * most_life) >> 2, most_life >> 1, most_life >> 2, NEARLY_DEAD] {
            handicap += i32::from(life <= threshold);
        }
        handicap
    }

    /// The foes attack the members of the party in turn. The hero must stand.
    pub(super) fn next_target(&mut self) -> usize {
        let members = self.fighters.len() - self.foes;
        loop {
            let member = self.hero() + self.state.count_up(slot::TARGET) as usize % members;
            if self.stands(member) {
                return member;
            }
        }
    }
}

//! All that a game in progress is: numbered slots of 32 bits, and the changes that undo takes back.
//!
//! The first slots have fixed meanings, some hold one-bit marks, and a book gives out the rest.

use super::save::flag;
use heapless::Vec;

pub mod slot {
    /// The dice to come.
    pub const RANDOM: u16 = 0;
    pub const SECTION: u16 = 1;
    /// How many sections have been entered.
    pub const TURN: u16 = 2;
    pub const CHALLENGE: u16 = 3;
    /// A challenge that the story puts before the section's own.
    pub const DETOUR: u16 = 4;
    /// How far the challenge has got, from 0.
    pub const STAGE: u16 = 5;
    pub const ROUND: u16 = 6;
    /// The member of the party whom the next foe attacks.
    pub const TARGET: u16 = 7;
    /// Of the latest fight, until the story has seen it.
    pub const OUTCOME: u16 = 8;
    /// The three dice of a check.
    pub const DICE: u16 = 9;
    /// For a check: the modifier, three attributes and the skill. For a riddle: its seed, its
    /// difficulty, and the ids of two categories.
    pub const ARGUMENTS: u16 = 12;
    /// The hero's first and last name, if the player has changed them.
    pub const NAMES: u16 = 17;
    pub const NAME_LENGTH: u16 = 4;

    /// The slots from here on hold addresses, which mean nothing in another edition of the book.
    pub const ADDRESS: u16 = 25;
    /// How many routines the page has to tell, and how many of them have had their own screen.
    pub const TOLD: u16 = 26;
    pub const SHOWN: u16 = 27;
    pub const QUEUE: u16 = 28;
    pub const MAX_TOLD: u16 = 192;

    /// The slots from here on are set anew by each showing of a page.
    pub const IS_ENTERING: u16 = QUEUE + MAX_TOLD;
    /// The routine with what those present have to say, or 0.
    pub const TALK: u16 = IS_ENTERING + 1;
    /// The three slots that get a skill check's points, its quality, and its quality again.
    pub const RESULTS: u16 = TALK + 1;
    /// Takes what nobody reads.
    pub const UNUSED: u16 = RESULTS + 3;

    pub const MARKS: u16 = UNUSED + 1;
    pub const FIRST_FREE: u16 = MARKS + super::MAX_MARKS / 32;
}

pub const MAX_SLOTS: usize = 1664;
pub const MAX_MARKS: u16 = 6144;
/// The marks before this last for one turn.
pub const FLEETING_MARKS: u16 = 1024;

const MAX_CHANGES: usize = 800;
/// Stands before the changes of a step.
const STEP: u16 = u16::MAX;

#[repr(C)]
pub struct State {
    /// How many slots the book has.
    pub used: usize,
    slots: [i32; MAX_SLOTS],
    /// As they were after the last step.
    settled: [i32; MAX_SLOTS],
    /// Slots and their old values, oldest first.
    changes: Vec<(u16, i32), MAX_CHANGES>,
}

impl State {
    pub const EMPTY: Self =
        Self { used: 0, slots: [0; MAX_SLOTS], settled: [0; MAX_SLOTS], changes: Vec::new() };

    #[inline(always)]
    pub(super) fn peek(&self, slot: u16) -> i32 {
        self.slots.get(usize::from(slot)).copied().unwrap_or(0)
    }

    #[inline(never)]
    pub fn get(&self, slot: u16) -> i32 {
        self.peek(slot)
    }

    #[inline(never)]
    pub fn set(&mut self, slot: u16, value: i32) {
        self.put(slot, value);
    }

    #[inline(always)]
    pub(super) fn put(&mut self, slot: u16, value: i32) {
        if let Some(place) = self.slots.get_mut(usize::from(slot)) {
            *place = value;
        }
    }

    /// Adds one, and returns the old value.
    #[inline(never)]
    pub fn count(&mut self, slot: u16) -> i32 {
        let old = self.get(slot);
        self.set(slot, old.wrapping_add(1));
        old
    }

    /// For the slots of fixed meaning.
    #[inline(never)]
    pub fn clear(&mut self, first: u16, count: u16) {
        self.slots[first.into()..usize::from(first + count)].fill(0);
    }

    #[inline(never)]
    pub fn has_mark(&self, mark: u16) -> bool {
        self.peek(slot::MARKS + mark / 32) >> (mark % 32) & 1 != 0
    }

    #[inline(never)]
    pub fn set_mark(&mut self, mark: u16, is_set: bool) {
        let (slot, bit) = (slot::MARKS + mark / 32, 1 << (mark % 32));
        self.set(slot, if is_set { self.get(slot) | bit } else { self.get(slot) & !bit });
    }

    /// Whether a slot differs from what the last step left, or a mark if [`flag::MARK`] is set.
    pub(super) fn has_changed(&self, number: u16) -> bool {
        let (slot, bits) = match number.checked_sub(flag::MARK) {
            Some(mark) => (slot::MARKS + mark / 32, 1 << (mark % 32)),
            None => (number, -1),
        };
        self.settled.get(usize::from(slot)).is_some_and(|old| (old ^ self.get(slot)) & bits != 0)
    }

    /// The bytes of a name, up to a zero.
    #[inline(never)]
    pub fn name(&self, first: u16, each: &mut dyn FnMut(u8)) {
        for slot in first..first + slot::NAME_LENGTH {
            self.get(slot).to_le_bytes().into_iter().filter(|&code| code != 0).for_each(&mut *each);
        }
    }

    pub fn set_name(&mut self, first: u16, name: &[u8]) {
        (first..first + slot::NAME_LENGTH).for_each(|slot| self.set(slot, 0));
        for (place, &code) in (0..4 * slot::NAME_LENGTH).zip(name) {
            let slot = first + place / 4;
            self.set(slot, self.get(slot) | i32::from(code) << (8 * (place % 4)));
        }
    }

    /// Makes what has changed since the last step one step.
    #[inline(never)]
    pub fn settle(&mut self) {
        remember(&mut self.changes, STEP, 0);
        self.extend_step();
    }

    /// Makes what has changed since the last step part of that step.
    #[inline(never)]
    pub fn extend_step(&mut self) {
        let (news, olds) = (self.slots.as_chunks::<4>().0, self.settled.as_chunks_mut::<4>().0);
        for group in 0..self.used.div_ceil(4).min(news.len()) {
            let (new, old) = (&news[group], &mut olds[group]);
            // Few have changed, and four at a time take half as long.
            if new[0] != old[0] || new[1] != old[1] || new[2] != old[2] || new[3] != old[3] {
                for place in 0..4 {
                    if new[place] != old[place] {
                        remember(
                            &mut self.changes,
                            (4 * group + place) as u16,
                            core::mem::replace(&mut old[place], new[place]),
                        );
                    }
                }
            }
        }
    }

    /// Leaves nothing to undo.
    #[inline(never)]
    pub fn forget(&mut self) {
        self.settled = self.slots;
        self.changes.clear();
    }

    /// Takes back what has changed since the last step.
    #[inline(never)]
    pub fn revert(&mut self) {
        self.slots = self.settled;
    }

    #[inline(never)]
    pub fn can_undo(&self) -> bool {
        self.changes.iter().any(|&(slot, _)| slot == STEP)
    }

    /// Takes the last step back, if it is remembered.
    #[inline(never)]
    pub fn undo(&mut self) {
        if self.can_undo() {
            while let Some((place, old)) = self
                .changes
                .pop()
                .and_then(|(slot, old)| Some((self.settled.get_mut(usize::from(slot))?, old)))
            {
                *place = old;
            }
            self.revert();
        }
    }
}

/// When there is no room, the oldest quarter is forgotten.
#[inline(never)]
fn remember(changes: &mut Vec<(u16, i32), MAX_CHANGES>, slot: u16, old: i32) {
    if changes.is_full() {
        changes.copy_within(MAX_CHANGES / 4.., 0);
        changes.truncate(MAX_CHANGES - MAX_CHANGES / 4);
    }
    let _ = changes.push((slot, old));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_goes_back_by_whole_steps_for_as_far_as_they_are_remembered() {
        let mut state = State::EMPTY;
        state.used = 100;
        for step in 1..=50 {
            (0..30).for_each(|slot| state.set(slot, step));
            state.settle();
        }
        let mut step = 50;
        while state.can_undo() {
            state.undo();
            step -= 1;
            assert!((0..30).all(|slot| state.get(slot) == step));
        }
        assert!((24..=31).contains(&step), "{step}");
    }
}

//! All that a game in progress is: numbered slots of 32 bits, and the changes that undo takes back.
//!
//! The first slots have fixed meanings, some hold one-bit marks, and a book gives out the rest.

pub mod slot;

use heapless::Vec;

/// The numbers of sections from this one on aren't an author's, and don't show.
pub const FIRST_UNNUMBERED: i32 = 1_000_000;
/// How many slots there are. Any beyond them reads as 0.
pub const MAX_SLOTS: usize = 1664;
/// How many marks there are.
pub const MAX_MARKS: u16 = 6144;
/// The marks before this last for one turn.
pub const FLEETING_MARKS: u16 = 1024;

const MAX_CHANGES: usize = 800;
/// Stands before the changes of a step, in place of a slot.
const STEP: u16 = u16::MAX;

/// One bit of the state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Its slot, counted from [`slot::MARKS`].
    pub(super) word: u8,
    pub(super) bit: u8,
}

impl Mark {
    /// So many share a slot.
    pub const IN_A_SLOT: u16 = 32;

    /// The marks are numbered from 0 to below [`MAX_MARKS`].
    pub fn new(number: u16) -> Self {
        Self { word: (number / Self::IN_A_SLOT) as u8, bit: (number % Self::IN_A_SLOT) as u8 }
    }

    /// The opposite of [`new`](Self::new).
    pub fn number(self) -> u16 {
        Self::IN_A_SLOT * u16::from(self.word) + u16::from(self.bit) % Self::IN_A_SLOT
    }

    #[inline(always)]
    fn slot(self) -> u16 {
        slot::MARKS + u16::from(self.word)
    }

    #[inline(always)]
    fn mask(self) -> i32 {
        1 << (u16::from(self.bit) % Self::IN_A_SLOT)
    }
}

/// Where a value lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In a whole slot.
    Slot(u16),
    /// In one bit.
    Mark(Mark),
}

impl Place {
    const IS_MARK: u16 = 1 << 15;

    /// From the number of a slot, or that of a mark with the top bit set.
    #[inline(always)]
    pub fn decode(number: u16) -> Self {
        if number < Self::IS_MARK { Self::Slot(number) } else { Self::Mark(Mark::new(number)) }
    }

    /// The opposite of [`decode`](Self::decode).
    pub fn encode(self) -> u16 {
        match self {
            Self::Slot(slot) => slot,
            Self::Mark(mark) => Self::IS_MARK | mark.number(),
        }
    }
}

/// The slots of a game, and their history.
#[repr(C)]
pub struct State {
    /// How many slots the book has.
    pub used: usize,
    slots: [i32; MAX_SLOTS],
    /// The slots as they were after the last step.
    before: [i32; MAX_SLOTS],
    /// Slots and their old values, oldest first.
    changes: Vec<(u16, i32), MAX_CHANGES>,
}

impl State {
    /// All slots are 0.
    pub const EMPTY: Self =
        Self { used: 0, slots: [0; MAX_SLOTS], before: [0; MAX_SLOTS], changes: Vec::new() };

    /// Where the slots lie in it, for a platform's own [`QuickLoop`](super::quick::QuickLoop).
    pub const SLOTS_OFFSET: usize = core::mem::offset_of!(Self, slots);

    /// The value of a slot.
    pub fn get(&self, slot: u16) -> i32 {
        self.get_inline(slot)
    }

    /// Gives a slot a value.
    pub fn set(&mut self, slot: u16, value: i32) {
        self.set_inline(slot, value);
    }

    // These two are for the machine's loops, where a call would take too long.

    #[inline(always)]
    pub(super) fn get_inline(&self, slot: u16) -> i32 {
        self.slots.get(usize::from(slot)).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn set_inline(&mut self, slot: u16, value: i32) {
        if let Some(place) = self.slots.get_mut(usize::from(slot)) {
            *place = value;
        }
    }

    pub(super) fn has_mark(&self, mark: Mark) -> bool {
        self.get_inline(mark.slot()) & mark.mask() != 0
    }

    pub(super) fn set_mark(&mut self, mark: Mark, is_set: bool) {
        let old = self.get_inline(mark.slot());
        self.set_inline(mark.slot(), if is_set { old | mark.mask() } else { old & !mark.mask() });
    }

    /// The value of a slot, or 1 or 0 for a mark.
    pub fn read(&self, place: Place) -> i32 {
        match place {
            Place::Slot(slot) => self.get(slot),
            Place::Mark(mark) => self.has_mark(mark).into(),
        }
    }

    /// Any value but 0 sets a mark.
    pub(super) fn write(&mut self, place: Place, value: i32) {
        match place {
            Place::Slot(slot) => self.set(slot, value),
            Place::Mark(mark) => self.set_mark(mark, value != 0),
        }
    }

    /// Adds one, and returns the old value.
    pub(super) fn count_up(&mut self, slot: u16) -> i32 {
        let old = self.get(slot);
        self.set(slot, old.wrapping_add(1));
        old
    }

    /// Sets so many slots to 0. They must exist.
    pub(super) fn clear(&mut self, first: u16, count: u16) {
        self.slots[first.into()..usize::from(first + count)].fill(0);
    }

    /// Whether a value differs from what the last step left.
    pub(super) fn has_changed(&self, place: Place) -> bool {
        let (slot, mask) = match place {
            Place::Slot(slot) => (slot, -1),
            Place::Mark(mark) => (mark.slot(), mark.mask()),
        };
        self.before.get(usize::from(slot)).is_some_and(|old| (old ^ self.get(slot)) & mask != 0)
    }

    /// Gives `each` the characters of the name in the slots from `first` on.
    pub fn name(&self, first: u16, each: &mut dyn FnMut(u8)) {
        for slot in first..first + slot::NAME_LENGTH {
            for code in self.get(slot).to_le_bytes() {
                if code != 0 {
                    each(code);
                }
            }
        }
    }

    /// Puts a name into the slots from `first` on, four characters in each.
    pub fn set_name(&mut self, first: u16, name: &[u8]) {
        for slot in first..first + slot::NAME_LENGTH {
            self.set(slot, 0);
        }
        for (place, &code) in (0..4 * slot::NAME_LENGTH).zip(name) {
            let slot = first + place / 4;
            self.set(slot, self.get(slot) | i32::from(code) << (8 * (place % 4)));
        }
    }

    /// Makes what has changed since the last step a new step, which undo takes back as one.
    pub(super) fn end_step(&mut self) {
        remember(&mut self.changes, STEP, 0);
        self.extend_step();
    }

    /// Makes what has changed since the last step part of that step.
    pub(super) fn extend_step(&mut self) {
        let (news, olds) = (self.slots.as_chunks::<8>().0, self.before.as_chunks_mut::<8>().0);
        let (mut group, groups) = (0, self.used.div_ceil(8).min(news.len()));
        while let Some(equal) = first_difference(&news[group..groups], &olds[group..groups]) {
            group += equal;
            for (place, (&new, old)) in news[group].iter().zip(&mut olds[group]).enumerate() {
                if new != *old {
                    remember(&mut self.changes, (8 * group + place) as u16, core::mem::replace(old, new));
                }
            }
            group += 1;
        }
    }

    /// Keeps the present values, and leaves nothing to undo.
    pub(super) fn clear_history(&mut self) {
        self.before = self.slots;
        self.changes.clear();
    }

    /// Takes back what has changed since the last step.
    pub(super) fn revert(&mut self) {
        self.slots = self.before;
    }

    /// Whether all of the last step is remembered.
    pub fn can_undo(&self) -> bool {
        self.step_before(self.present()).is_some()
    }

    /// Where the history ends.
    pub(super) fn present(&self) -> usize {
        self.changes.len()
    }

    /// Where the step begins that ends at a place in the history, if all of it is remembered.
    pub(super) fn step_before(&self, end: usize) -> Option<usize> {
        self.changes[..end].iter().rposition(|&(slot, _)| slot == STEP)
    }

    /// Goes from one place in the history to another, and forgets nothing. It must come back to the
    /// [`present`](Self::present) before the game goes on.
    pub(super) fn travel(&mut self, mut from: usize, to: usize) {
        while from != to {
            let place = if to < from { from - 1 } else { from };
            let (slot, other) = &mut self.changes[place];
            if let Some(value) = self.before.get_mut(usize::from(*slot)) {
                core::mem::swap(value, other);
            }
            from = if to < from { place } else { place + 1 };
        }
        self.revert();
    }

    /// Takes the last step back, if it is remembered.
    pub(super) fn undo(&mut self) {
        if let Some(start) = self.step_before(self.present()) {
            self.travel(self.present(), start);
            self.changes.truncate(start);
        }
    }
}

/// Few slots change in a step, and comparing eight at a time takes half as long.
#[inline(never)]
fn first_difference(news: &[[i32; 8]], olds: &[[i32; 8]]) -> Option<usize> {
    news.iter().zip(olds).position(|(new, old)| {
        let differs = |place: usize| new[place] != old[place];
        differs(0)
            || differs(1)
            || differs(2)
            || differs(3)
            || differs(4)
            || differs(5)
            || differs(6)
            || differs(7)
    })
}

/// When there is no room, the oldest quarter is forgotten.
#[inline(always)]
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
            state.end_step();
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

//! The numbers that the machine's instructions work on.

use super::instruction::MAX_STACK;

/// A platform's own [`QuickLoop`](super::quick::QuickLoop) may rely on the order of the fields.
#[repr(C)]
pub struct Stack {
    /// A number had no room, or was taken when there was none. One test after a routine is
    /// quicker and shorter than one after each instruction.
    pub(super) is_misused: bool,
    /// How many numbers it holds.
    pub depth: u16,
    /// From the bottom.
    pub numbers: [i32; MAX_STACK],
}

impl Stack {
    /// Without a number.
    pub const EMPTY: Self = Self { is_misused: false, depth: 0, numbers: [0; MAX_STACK] };

    pub(super) fn clear(&mut self) {
        (self.is_misused, self.depth) = (false, 0);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, number: i32) {
        match self.numbers.get_mut(usize::from(self.depth)) {
            Some(place) => (*place, self.depth) = (number, self.depth + 1),
            None => self.is_misused = true,
        }
    }

    /// In the order in which they were pushed.
    pub(super) fn pop_several<const COUNT: usize>(&mut self) -> Option<&[i32; COUNT]> {
        self.depth = self.depth.checked_sub(COUNT as u16)?;
        self.numbers.get(self.depth.into()..)?.first_chunk()
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> i32 {
        let below = self.depth.wrapping_sub(1);
        match self.numbers.get(usize::from(below)) {
            Some(&number) => {
                self.depth = below;
                number
            }
            None => {
                self.is_misused = true;
                0
            }
        }
    }
}

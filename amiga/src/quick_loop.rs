//! The book machine's inner loop, in assembly.

use core::mem::offset_of;
use questling_core::rules::book::instruction::MAX_STACK;
use questling_core::rules::book::stack::Stack;
use questling_core::rules::book::state::{MAX_SLOTS, State, slot};

const _: () = assert!(MAX_SLOTS == 1664 && slot::MARKS == 226 && MAX_STACK == 64, "as in `asm/quick.s`");
const _: () =
    assert!(offset_of!(Stack, depth) == 2 && offset_of!(Stack, numbers) == 4, "as in `asm/quick.s`");

/// A [`QuickLoop`](questling_core::rules::book::quick::QuickLoop).
pub fn run(state: &mut State, stack: &mut Stack, code: &[u8]) -> usize {
    // SAFETY: it checks each slot, the stack's depth and each instruction's end against the sizes above and the length.
    unsafe { run_quick(state.slots_mut(), code.as_ptr(), code.len(), stack) }
}

// In `asm/quick.s`.
unsafe extern "C" {
    fn run_quick(slots: &mut [i32; MAX_SLOTS], code: *const u8, length: usize, stack: &mut Stack) -> usize;
}

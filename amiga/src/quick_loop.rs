//! The book machine's inner loop, in assembly.

use core::mem::offset_of;
use questling_core::rules::book::instruction::MAX_STACK;
use questling_core::rules::book::stack::Stack;
use questling_core::rules::book::state::{MAX_SLOTS, State, slot};

// `asm/quick.s` has these numbers too.
const _: () = assert!(State::SLOTS_OFFSET == 4 && MAX_SLOTS == 1664 && slot::MARKS == 226);
const _: () = assert!(slot::TOLD == 26 && slot::QUEUE == 28 && slot::MAX_TOLD == 192);
const _: () = assert!(offset_of!(Stack, depth) == 2 && offset_of!(Stack, numbers) == 4 && MAX_STACK == 64);

// The one version of rustc that we build with passes a slice as its address and its length. A wrapper that spelled
// this out would cost a fiftieth of a page's time.
unsafe extern "Rust" {
    /// A [`QuickLoop`](questling_core::rules::book::quick::QuickLoop). It is safe since it checks each slot, the
    /// stack's depth and each instruction's end.
    pub safe fn run_quick(state: &mut State, stack: &mut Stack, code: &[u8]) -> usize;
}

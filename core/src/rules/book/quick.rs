//! The instructions that need nothing but the state, their bytes, and the loop that runs them.
//!
//! A story has them by the hundred in each turn. They are four bytes long, and since the 68000
//! takes long to join two bytes, most of their fields are single bytes:
//!
//! ```text
//! 0010 000u  word   bit     distance   jump if a mark is set, or with u unless it is
//! 0010 0010  word   bit     0          set a mark
//! 0010 0011  word   bit     more       clear a mark, and so many more after it in its word
//! 0010 0100  0      distance           jump
//! 010o osss  slot   number             set (0), increase (1), set bits (2)
//! 1wge lsss  slot   number  distance   jump if the slot is greater, equal or less
//! ```
//!
//! `sss` are the slot's top bits. With `w`, the number is in four more bytes.

use super::instruction::Comparison;
use super::stack::Stack;
use super::state::{Mark, State};

const JUMP_IF_MARK: u8 = 0x20;
const JUMP_UNLESS_MARK: u8 = 0x21;
const SET_MARK: u8 = 0x22;
const CLEAR_MARKS: u8 = 0x23;
const JUMP: u8 = 0x24;
const SET: u8 = 0x40;
const INCREASE: u8 = 0x48;
const SET_BITS: u8 = 0x50;
const JUMP_IF: u8 = 0x80;
const WIDE: u8 = 0x40;
const SLOT_BITS: u8 = 7;

/// One step of a routine. A distance counts the bytes to skip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Quick {
    /// Jumps if the mark is as `is_set` says.
    JumpIfMark { mark: Mark, is_set: bool, distance: u8 },
    /// Sets the mark.
    SetMark { mark: Mark },
    /// Clears the mark, and so many more after it. A word's last mark is followed by its first.
    ClearMarks { mark: Mark, more: u8 },
    /// Always jumps.
    Jump { distance: u16 },
    /// Puts the number into the slot.
    Set { slot: u16, number: i16 },
    /// Adds the number to the slot.
    Increase { slot: u16, number: i16 },
    /// Sets those bits in the slot.
    SetBits { slot: u16, bits: u16 },
    /// Jumps if the comparison of the slot with the number holds.
    JumpIf { slot: u16, comparison: Comparison, number: i32, distance: u8 },
}

impl Quick {
    /// Whether an instruction with that first byte is one of these.
    #[inline(always)]
    pub fn begins_with(byte: u8) -> bool {
        byte >= JUMP_IF_MARK
    }

    /// The instruction at the start of some code, and the code after it.
    pub fn decode(code: &[u8]) -> Option<(Self, &[u8])> {
        let [opcode, first, second, last, rest @ ..] = code else { return None };
        let (opcode, mut rest) = (*opcode, rest);
        let slot = || u16::from_be_bytes([opcode & SLOT_BITS, *first]);
        let mark = || Mark { word: *first, bit: *second };
        let operand = || u16::from_be_bytes([*second, *last]);
        let instruction = if opcode >= JUMP_IF {
            let mut number = i32::from(*second as i8);
            if opcode & WIDE != 0 {
                number = i32::from_be_bytes(*rest.split_off(..4)?.first_chunk()?);
            }
            Self::JumpIf { slot: slot(), comparison: Comparison::decode(opcode), number, distance: *last }
        } else if opcode >= SET {
            match opcode & !SLOT_BITS {
                SET => Self::Set { slot: slot(), number: operand() as i16 },
                INCREASE => Self::Increase { slot: slot(), number: operand() as i16 },
                SET_BITS => Self::SetBits { slot: slot(), bits: operand() },
                _ => return None,
            }
        } else {
            match opcode {
                JUMP_IF_MARK => Self::JumpIfMark { mark: mark(), is_set: true, distance: *last },
                JUMP_UNLESS_MARK => Self::JumpIfMark { mark: mark(), is_set: false, distance: *last },
                SET_MARK => Self::SetMark { mark: mark() },
                CLEAR_MARKS => Self::ClearMarks { mark: mark(), more: *last },
                JUMP => Self::Jump { distance: operand() },
                _ => return None,
            }
        };
        Some((instruction, rest))
    }

    /// Adds its bytes to some code.
    pub fn encode(self, out: &mut impl Extend<u8>) {
        let on_slot = |opcode: u8, slot: u16, [second, last]: [u8; 2]| {
            let [top_bits, first] = slot.to_be_bytes();
            assert!(top_bits <= SLOT_BITS, "a slot's number has 11 bits");
            [opcode | top_bits, first, second, last]
        };
        match self {
            Self::JumpIfMark { mark, is_set, distance } => {
                let opcode = if is_set { JUMP_IF_MARK } else { JUMP_UNLESS_MARK };
                out.extend([opcode, mark.word, mark.bit, distance]);
            }
            Self::SetMark { mark } => out.extend([SET_MARK, mark.word, mark.bit, 0]),
            Self::ClearMarks { mark, more } => out.extend([CLEAR_MARKS, mark.word, mark.bit, more]),
            Self::Jump { distance } => out.extend([JUMP, 0].into_iter().chain(distance.to_be_bytes())),
            Self::Set { slot, number } => out.extend(on_slot(SET, slot, number.to_be_bytes())),
            Self::Increase { slot, number } => out.extend(on_slot(INCREASE, slot, number.to_be_bytes())),
            Self::SetBits { slot, bits } => out.extend(on_slot(SET_BITS, slot, bits.to_be_bytes())),
            Self::JumpIf { slot, comparison, number, distance } => {
                let opcode = JUMP_IF | comparison.encode();
                if let Ok(small) = i8::try_from(number) {
                    out.extend(on_slot(opcode, slot, [small as u8, distance]));
                } else {
                    out.extend(on_slot(opcode | WIDE, slot, [0, distance]));
                    out.extend(number.to_be_bytes());
                }
            }
        }
    }
}

/// A loop that does what [`run`] does. A platform may have a faster one, which may also run any instructions
/// among the quick ones that need nothing but the stack and the state.
pub type QuickLoop = fn(&mut State, &mut Stack, &[u8]) -> usize;

/// Runs these instructions for as long as they follow each other, and returns the offset at which the code goes
/// on. That lies beyond its end if one jumps out of it.
pub fn run(state: &mut State, _: &mut Stack, code: &[u8]) -> usize {
    let mut offset = 0;
    while let Some((instruction, rest)) = code.get(offset..).and_then(Quick::decode) {
        offset = code.len() - rest.len();
        match instruction {
            Quick::JumpIf { slot, comparison, number, distance } => {
                if comparison.holds(state.get(slot), number) {
                    offset += usize::from(distance);
                }
            }
            Quick::JumpIfMark { mark, is_set, distance } => {
                if state.has_mark(mark) == is_set {
                    offset += usize::from(distance);
                }
            }
            Quick::SetMark { mark } => state.set_mark(mark, true),
            Quick::ClearMarks { mark, more } => {
                for step in 0..=more {
                    state.set_mark(Mark { bit: mark.bit.wrapping_add(step), ..mark }, false);
                }
            }
            Quick::Jump { distance } => offset += usize::from(distance),
            Quick::Set { slot, number } => state.set(slot, number.into()),
            Quick::Increase { slot, number } => {
                state.set(slot, state.get(slot).saturating_add(number.into()))
            }
            Quick::SetBits { slot, bits } => state.set(slot, state.get(slot) | i32::from(bits)),
        }
    }
    offset
}

//! Runs the instructions that need nothing but the state. Here all fits into registers.

use super::code::operator::{EQUAL, GREATER, LESS};
use super::code::quick::*;
use super::state::{State, slot};

/// Returns the code from the first other instruction on, or `None` if it is unsound.
#[inline(never)]
pub(super) fn run<'a>(state: &mut State, mut code: &'a [u8]) -> Option<&'a [u8]> {
    while let [op, first, second, last, rest @ ..] = code {
        let op = *op;
        let slot = || u16::from_be_bytes([op & 7, *first]);
        let (marks, bit) = (|| slot::MARKS + u16::from(*first), || 1 << (*second % 32));
        let mut rest = rest;
        let jumps = if op >= JUMP_IF {
            let mut number = (*second as i8).into();
            if op & WIDE != 0 {
                number = i32::from_be_bytes(*rest.split_off(..4)?.first_chunk()?);
            }
            compare(state.peek(slot()), op, number)
        } else if op >= SET {
            let (old, number) = (state.peek(slot()), i16::from_be_bytes([*second, *last]));
            state.put(
                slot(),
                match op {
                    SET_BITS.. => old | i32::from(number as u16),
                    INCREASE.. => old.saturating_add(number.into()),
                    _ => number.into(),
                },
            );
            false
        } else {
            match op {
                ..FIRST => return Some(code),
                SET_MARK => state.put(marks(), state.peek(marks()) | bit()),
                CLEAR_MARK => state.put(marks(), state.peek(marks()) & !bit()),
                JUMP => rest = rest.get(u16::from_be_bytes([*second, *last]).into()..)?,
                _ => {}
            }
            op <= JUMP_UNLESS_MARK && (state.peek(marks()) & bit() != 0) == (op == JUMP_IF_MARK)
        };
        code = if jumps { rest.get((*last).into()..)? } else { rest };
    }
    code.first().is_none_or(|&op| op < FIRST).then_some(code)
}

/// Whether two numbers stand in one of the cases whose bits are given.
#[inline(always)]
pub(super) fn compare(left: i32, cases: u8, right: i32) -> bool {
    let has = |case: u16| cases & case as u8 != 0;
    if left == right { has(EQUAL) } else { (left < right && has(LESS)) || (left > right && has(GREATER)) }
}

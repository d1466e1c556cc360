//! Runs a book's code.

use super::adventure::{Game, Play};
use super::code::{Entry, MAX_STACK, RESIDENT, op, operator, quick};
use super::quick::compare;
use super::state::slot;
use crate::pack::{CHUNK_HEADER, Pack};
use crate::random::Random;
use heapless::Vec;

/// No sound book comes near these, and a forged one must not hang the game.
const MAX_DEPTH: u8 = 12;
const MAX_JUMPS_BACK: u16 = 1000;
pub const MAX_DICE: i32 = 100;

/// Past its ends it gives zeros, and takes nothing.
pub(super) struct Stack(pub Vec<i32, MAX_STACK>);

impl Stack {
    #[inline(always)]
    fn push(&mut self, value: i32) {
        let _ = self.0.push(value);
    }

    #[inline(never)]
    pub fn pop(&mut self) -> i32 {
        self.0.pop().unwrap_or(0)
    }
}

impl Game {
    #[inline(never)]
    fn tell(&mut self, address: i32) {
        match self.state.peek(slot::TOLD) as u16 {
            place @ ..slot::MAX_TOLD => {
                self.state.put(slot::QUEUE + place, address);
                self.state.put(slot::TOLD, i32::from(place) + 1);
            }
            _ => self.has_told_too_much = true,
        }
    }
}

impl Play<'_> {
    #[inline(never)]
    pub fn call(&mut self, entry: Entry) -> Option<()> {
        self.run(self.book.entries[entry as usize] as i32)
    }

    /// Runs the routine at an address. `None` means that the pack is damaged.
    #[inline(never)]
    pub(super) fn run(&mut self, address: i32) -> Option<()> {
        let (book, scratch) = (self.book, core::mem::take(&mut self.scratch));
        let mut pack = Pack { storage: self.storage, name: &book.file };
        let loaded = pack.load_dictionary(book.dictionary, book.stamp, self.dictionary, scratch);
        let result = loaded.and_then(|()| self.routine(address as u32, 0, scratch, 0));
        self.scratch = scratch;
        result
    }

    /// A routine that isn't resident is read into `room`, and those that it calls behind it.
    /// Its `length` is 0 if the caller doesn't know it.
    #[inline(never)]
    fn routine(&mut self, address: u32, length: u16, room: &mut [u8], depth: u8) -> Option<()> {
        let book = self.book;
        (depth < MAX_DEPTH).then_some(())?;
        if address >= RESIDENT {
            self.execute(book.resident(address)?, room, depth)
        } else if address == 0 {
            Some(())
        } else {
            let mut pack = Pack { storage: self.storage, name: &book.file };
            let (code, room) = if length > 0 {
                let (whole, room) = room.split_at_mut_checked(CHUNK_HEADER as usize + usize::from(length))?;
                (pack.whole_chunk(address, whole)?, room)
            } else {
                let length = pack.chunk(address, room)?.len();
                let (code, room) = room.split_at_mut(length);
                (&*code, room)
            };
            self.execute(code, room, depth)
        }
    }

    #[inline(never)]
    fn execute(&mut self, code: &[u8], room: &mut [u8], depth: u8) -> Option<()> {
        let (mut rest, mut jumps_back) = (code, 0);
        while let [op, high, low, after @ ..] = rest {
            let (game, operand) = (&mut *self.game, u16::from_be_bytes([*high, *low]));
            if *op >= quick::FIRST {
                rest = super::quick::run(&mut game.state, rest)?;
                continue;
            }
            rest = after;
            match *op {
                op::SMALL => game.stack.push((operand as i16).into()),
                op::LARGE => {
                    let &[c, d] = rest.split_off(..2)? else { return None };
                    let value = u32::from(operand) << 16 | u32::from(u16::from_be_bytes([c, d]));
                    // Most are addresses that are used at once, and are worth a shorter way.
                    match rest {
                        [op::CALL, high, low, after @ ..] if !game.page.has_more => {
                            self.routine(value, u16::from_be_bytes([*high, *low]), room, depth + 1)?;
                            rest = after;
                        }
                        [op::TELL, _, _, after @ ..] => {
                            game.tell(value as i32);
                            rest = after;
                        }
                        _ => game.stack.push(value as i32),
                    }
                }
                op::LOAD => game.stack.push(game.state.peek(operand)),
                op::APPLY => {
                    let result = self.apply(operand);
                    self.game.stack.push(result);
                }
                op::JUMP_IF_ZERO if game.stack.pop() == 0 => rest = rest.get(operand.into()..)?,
                op::JUMP_IF_ZERO => {}
                op::JUMP_BACK if jumps_back < MAX_JUMPS_BACK => {
                    rest = code.get((code.len() - rest.len()).wrapping_sub(operand.into())..)?;
                    jumps_back += 1;
                }
                _ if game.page.has_more => break,
                op::CALL => {
                    let address = game.stack.pop() as u32;
                    self.routine(address, operand, room, depth + 1)?;
                }
                op::TEXT => self.add_text(rest.split_off(..operand.into())?),
                op => self.consume(op, operand)?,
            }
        }
        Some(())
    }

    #[inline(never)]
    fn add_text(&mut self, packed: &[u8]) {
        if self.game.page.skip == 0 {
            let dictionary = &*self.dictionary;
            self.game.page.add_with(|room| dictionary.expand(packed, room));
        }
    }

    /// The instructions that are rare enough to be worth a call.
    #[inline(never)]
    fn consume(&mut self, op: u8, operand: u16) -> Option<()> {
        let game = &mut *self.game;
        match op {
            op::END => game.page.close(operand as u8, 0),
            op::SPACE => game.page.add_space(),
            op::NAME => game.state.name(operand.min(slot::ADDRESS), &mut |code| game.page.add(&[code])),
            op::FIGHTER => game.add_fighter(operand),
            op::CHANGED => game.stack.push(game.state.has_changed(operand).into()),
            _ => {
                let value = game.stack.pop();
                match op {
                    op::STORE => game.state.set(operand, value),
                    op::NUMBER => game.page.add_number(value),
                    op::BAR => game.page.add_bar(game.stack.pop(), value, operand),
                    op::ITEM => game.page.close(operand as u8, value),
                    op::OFFER => game.talk.offer(game.stack.pop() as u16, value),
                    op::TELL => game.tell(value),
                    _ => return None,
                }
            }
        }
        Some(())
    }

    #[inline(never)]
    fn apply(&mut self, operator: u16) -> i32 {
        let (right, left) = (self.game.stack.pop(), self.game.stack.pop());
        match operator {
            operator::ADD => left.saturating_add(right),
            operator::SUBTRACT => left.saturating_sub(right),
            operator::MULTIPLY => multiply(left, right),
            operator::DIVIDE | operator::REMAINDER if right == 0 => {
                self.game.has_divided_by_zero = true;
                0
            }
            operator::DIVIDE => left.saturating_div(right),
            operator::REMAINDER => left.wrapping_rem(right),
            operator::MIN => left.min(right),
            operator::MAX => left.max(right),
            operator::ROLL => self.roll(left, right as u16),
            _ => compare(left, operator as u8, right).into(),
        }
    }

    /// The sum of some dice.
    #[inline(never)]
    pub(super) fn roll(&mut self, count: i32, sides: u16) -> i32 {
        let (mut random, mut sum) = (Random::new(self.game.state.get(slot::RANDOM) as u32), 0);
        for _ in 0..count.min(MAX_DICE) {
            sum += match self.loaded_dice.split_off_first() {
                Some(&die) if die > sides => {
                    self.game.misfit = [die, sides];
                    sides.into()
                }
                Some(&die) => die.into(),
                None => 1 + random.below(sides.into()) as i32,
            };
        }
        self.game.state.set(slot::RANDOM, random.state() as i32);
        sum
    }
}

/// Saturates, without the 64 bits that the standard way takes.
#[inline(never)]
fn multiply(left: i32, right: i32) -> i32 {
    let is_negative = (left < 0) != (right < 0);
    if right != 0 && left.unsigned_abs() > i32::MAX as u32 / right.unsigned_abs() {
        if is_negative { i32::MIN } else { i32::MAX }
    } else {
        left.wrapping_mul(right)
    }
}

//! Runs a book's code.

use super::Failure::{BadCode, Damaged};
use super::adventure::{Game, Play};
use super::board::HEADER;
use super::code::{Address, Entry};
use super::instruction::{Instruction, Operator};
use super::page::{Item, ItemKind};
use super::quick::Quick;
use super::state::slot;
use super::{Result, dice};
use crate::pack::{CHUNK_HEADER, Pack};
use crate::random::Random;

// No sound book comes near these two, and a forged one must not hang the game.
const MAX_DEPTH: u8 = 12;
const MAX_JUMPS_BACK: u16 = 1000;

impl Game {
    // These two are for the rare instructions, where the stack's own would only make the code longer.

    #[inline(never)]
    fn push(&mut self, number: i32) {
        self.stack.push(number);
    }

    #[inline(never)]
    fn pop(&mut self) -> i32 {
        self.stack.pop()
    }

    /// Whether the next item comes before the page's window.
    #[inline(always)]
    fn is_skipping(&self) -> bool {
        self.page.skip > 0 && self.state.get_inline(slot::TO_SKIP) > 0
    }

    fn end_item(&mut self, kind: ItemKind, value: i32) {
        if self.is_skipping() {
            self.state.set_inline(slot::TO_SKIP, self.state.get_inline(slot::TO_SKIP) - 1);
            self.page.discard();
        } else if matches!(kind, ItemKind::Trick | ItemKind::Footing | ItemKind::Wards) {
            self.equip_fighter(kind, value);
        } else {
            self.page.close(kind, value);
            if kind == ItemKind::Board {
                self.take_board();
            }
        }
    }

    #[inline(never)]
    fn take_board(&mut self) {
        self.board = self.page.items.last().copied().unwrap_or(Item::NONE);
        self.stride = self.board().stride;
    }

    /// Puts a routine into the queue of what the page is to tell.
    fn tell(&mut self, address: i32) {
        let count = self.state.get_inline(slot::TOLD) as u16;
        if count < slot::MAX_TOLD {
            self.state.set_inline(slot::QUEUE + count, address);
            self.state.set_inline(slot::TOLD, i32::from(count) + 1);
        } else {
            self.has_told_too_much = true;
        }
    }
}

impl Play<'_> {
    /// Runs one of the book's routines, which may add to the page.
    pub fn call(&mut self, entry: Entry) -> Result {
        self.run(self.book.head.entries[usize::from(entry)] as i32)
    }

    /// Runs the routine at an address.
    pub(super) fn run(&mut self, address: i32) -> Result {
        let head = &self.book.head;
        let mut pack = Pack { storage: self.storage, name: &self.book.file };
        pack.load_dictionary(head.dictionary, head.stamp, self.dictionary, self.scratch).ok_or(Damaged)?;
        self.game.stack.clear();

        let skip = self.game.page.skip;
        if skip > 0 {
            self.game.state.set(slot::TO_SKIP, skip.into());
        }
        let room = core::mem::take(&mut self.scratch);
        let result = self.routine(address, 0, room, 0);
        self.scratch = room;
        if skip > 0 {
            self.game.state.set(slot::TO_SKIP, 0);
        }
        if self.game.stack.is_misused { Err(BadCode) } else { result }
    }

    /// A routine that isn't resident is read into `room`, and those that it calls behind it.
    /// Its `length` is 0 if the caller doesn't know it.
    fn routine(&mut self, address: i32, length: u16, room: &mut [u8], depth: u8) -> Result {
        if depth >= MAX_DEPTH {
            return Err(BadCode);
        }
        let book = self.book;
        let mut pack = Pack { storage: self.storage, name: &book.file };
        let (code, room) = match Address::decode(address as u32) {
            Address::None => return Ok(()),
            Address::Resident(_) => (book.resident(address as u32).ok_or(BadCode)?, room),
            Address::Chunk(offset) if length > 0 => {
                let with_header = CHUNK_HEADER as usize + usize::from(length);
                let (chunk, room) = room.split_at_mut_checked(with_header).ok_or(BadCode)?;
                (pack.whole_chunk(offset, chunk).ok_or(Damaged)?, room)
            }
            Address::Chunk(offset) => {
                let length = pack.chunk(offset, room).ok_or(Damaged)?.len();
                let (code, room) = room.split_at_mut(length);
                (&*code, room)
            }
        };
        self.execute(code, room, depth)
    }

    /// It stops early once the page is full, since a list may be far longer than what shows of it.
    fn execute(&mut self, code: &[u8], room: &mut [u8], depth: u8) -> Result {
        let mut rest = code;
        let mut jumps_back = 0;
        while let Some(&first_byte) = rest.first() {
            let game = &mut *self.game;
            if game.page.has_more {
                break;
            }
            if Quick::begins_with(first_byte) {
                let done = (self.quick_loop)(&mut game.state, &mut game.stack, rest);
                rest = rest.get(done..).ok_or(BadCode)?;
                if rest.is_empty() {
                    break;
                }
            }
            let instruction;
            (instruction, rest) = Instruction::decode(rest).ok_or(BadCode)?;
            match instruction {
                Instruction::Small(number) => game.stack.push(number.into()),
                Instruction::Large(number) => game.stack.push(number),
                Instruction::Load(slot) => game.stack.push(game.state.get_inline(slot)),
                Instruction::Store(slot) => game.state.set_inline(slot, game.stack.pop()),
                Instruction::Apply(operator) => {
                    let right = game.stack.pop();
                    self.apply(operator, right);
                }
                Instruction::ApplyWith(operator, right) => self.apply(operator, right.into()),
                Instruction::JumpIfZero(distance) => {
                    if game.stack.pop() == 0 {
                        rest = rest.get(distance.into()..).ok_or(BadCode)?;
                    }
                }
                Instruction::JumpBack(distance) => {
                    let target = (code.len() - rest.len()).wrapping_sub(distance.into());
                    rest = code.get(target..).filter(|_| jumps_back < MAX_JUMPS_BACK).ok_or(BadCode)?;
                    jumps_back += 1;
                }
                Instruction::Call(length) => {
                    let address = game.stack.pop();
                    self.routine(address, length, room, depth + 1)?;
                }
                Instruction::Text(packed) => self.add_text(packed),
                Instruction::Item(kind) => {
                    let value = game.stack.pop();
                    game.end_item(kind, value)
                }
                Instruction::End(kind) => game.end_item(kind, 0),
                Instruction::Space => game.page.add_space(),
                Instruction::Name(slot) => {
                    game.state.name(slot.min(slot::TYPED), &mut |code| game.page.add(&[code]));
                }
                Instruction::Fighter(side) => game.add_fighter(side)?,
                Instruction::Changed(place) => {
                    let has_changed = game.state.has_changed(place);
                    game.push(has_changed.into());
                }
                Instruction::Number => {
                    let number = game.pop();
                    game.page.add_number(number);
                }
                Instruction::Bar(length) => {
                    let (whole, part) = (game.pop(), game.pop());
                    game.page.add_bar(part, whole, length);
                }
                Instruction::Tell => {
                    let address = game.pop();
                    game.tell(address);
                }
                Instruction::Offer => {
                    let (address, rank) = (game.pop(), game.pop());
                    game.talk.offer(rank as u16, address);
                }
                Instruction::Include => self.include()?,
                Instruction::Paint => {
                    let value = game.pop() as u32;
                    game.page.patch(&game.board, HEADER + (value >> 8) as usize, value as u8);
                }
                Instruction::Collect => {
                    let id = game.pop() as u32;
                    game.album.add(id);
                }
                Instruction::Collected => {
                    let id = game.pop() as u32;
                    game.push(game.album.has(id).into());
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn include(&mut self) -> Result {
        let (offset, mut length) = (self.game.pop() as u32, None);
        let mut pack = Pack { storage: self.storage, name: &self.book.file };
        self.game.page.add_with(|room| {
            length = pack.chunk(offset, room).map(<[u8]>::len);
            length
        });
        length.map(drop).ok_or(Damaged)
    }

    fn add_text(&mut self, packed: &[u8]) {
        if !self.game.is_skipping() {
            let dictionary = &*self.dictionary;
            self.game.page.add_with(|room| dictionary.expand(packed, room));
        }
    }

    /// Replaces the number on top of the stack, which is the left one.
    #[inline(never)]
    fn apply(&mut self, operator: Operator, right: i32) {
        let left = self.game.stack.pop();
        let result = match operator {
            Operator::Add => left.saturating_add(right),
            Operator::Subtract => left.saturating_sub(right),
            Operator::Multiply => multiply(left, right),
            Operator::Divide | Operator::Remainder if right == 0 => {
                self.game.has_divided_by_zero = true;
                0
            }
            Operator::Divide => left.saturating_div(right),
            Operator::Remainder => left.wrapping_rem(right),
            Operator::Min => left.min(right),
            Operator::Max => left.max(right),
            Operator::Roll => self.roll(left, right as u16),
            _ => operator.comparison().is_some_and(|comparison| comparison.holds(left, right)).into(),
        };
        self.game.stack.push(result);
    }

    /// The sum of some dice. They follow from the state, so undoing and loading can't change them.
    pub(super) fn roll(&mut self, count: i32, sides: u16) -> i32 {
        let mut random = Random::new(self.game.state.get(slot::RANDOM) as u32);
        let sum = dice::roll(&mut random, &mut self.loaded_dice, count, sides);
        self.game.state.set(slot::RANDOM, random.state() as i32);
        sum
    }
}

/// Saturates, without the 64 bits that the standard way takes.
fn multiply(left: i32, right: i32) -> i32 {
    if let (Ok(left), Ok(right)) = (i16::try_from(left), i16::try_from(right)) {
        return i32::from(left) * i32::from(right);
    }
    let is_negative = (left < 0) != (right < 0);
    if right != 0 && left.unsigned_abs() > i32::MAX as u32 / right.unsigned_abs() {
        if is_negative { i32::MIN } else { i32::MAX }
    } else {
        left.wrapping_mul(right)
    }
}

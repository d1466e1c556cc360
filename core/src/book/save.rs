//! Saved games, which name each value by its id, so that they outlast changes to the book.
//!
//! The record is the section's number and the turn, then ids in rising order. An id is followed by
//! its value as a signed byte, or by [`WIDE`] and 32 bits. A book's table lists the same ids in the
//! same order, each with its slot and [`flag`]s, in chunks up to an empty one.

use super::adventure::Play;
use super::code::{Entry, challenge};
use super::state::slot;
use crate::bytes::{Reader, Writer};
use crate::pack::{Pack, following};
use crate::store::records::{Kind, Records, Refusal};
use heapless::Vec;

/// The automatic one first.
pub const SLOTS: u8 = 4;
const WIDE: u8 = 0x80;
const MAX_STRAYS: usize = 256;

pub mod flag {
    /// The number is a mark's.
    pub const MARK: u16 = 1 << 15;
    /// It is saved even if it is 0, since a new game starts with another value.
    pub const ALWAYS: u16 = 1 << 14;
    /// In an id: the value is kept when the book no longer has it, since it may return.
    pub const LASTING: u32 = 1;
}

/// The values of a loaded game that its book doesn't know.
pub(super) type Strays = Vec<(u32, i32), MAX_STRAYS>;

/// The key of a book's saved game.
pub fn key(book: u32, slot: u8) -> u32 {
    book.wrapping_add(slot.into())
}

/// The section's number and the turn. The turn is 0 if nothing is saved.
#[inline(never)]
pub fn summary(records: &Records, key: u32) -> [u32; 2] {
    let mut record = records.get(Kind::Adventure, key);
    [record.u32(), record.u32()]
}

#[inline(never)]
pub fn has_any(records: &Records, book: u32) -> bool {
    (0..SLOTS).any(|slot| summary(records, key(book, slot))[1] > 0)
}

#[inline(never)]
fn write(out: &mut Writer, id: u32, value: i32) {
    match i8::try_from(value) {
        Ok(small @ -127..) => out.u32(id).u8(small as u8),
        _ => out.u32(id).u8(WIDE).u32(value as u32),
    };
}

#[inline(never)]
fn read_value(record: &mut Reader) -> i32 {
    match record.u8() {
        WIDE => record.u32() as i32,
        small => (small as i8).into(),
    }
}

/// Gives each id of a table and its slot to `each`.
#[inline(never)]
fn walk(pack: &mut Pack, mut offset: u32, scratch: &mut [u8], each: &mut dyn FnMut(u32, u16)) -> Option<()> {
    while let chunk @ [_, ..] = pack.chunk(offset, scratch)? {
        offset = following(offset, chunk);
        let mut entries = Reader(chunk);
        while !entries.is_empty() {
            each(entries.u32(), entries.u16());
        }
    }
    Some(())
}

impl Play<'_> {
    /// It uses the page's room, so the page must be made again afterwards.
    #[inline(never)]
    pub fn save(&mut self, records: &mut Records, slot: u8) -> Option<()> {
        self.game.clear_page();
        let (state, room) = (&self.game.state, &mut self.game.page.text);
        let (mut out, mut strays) = (Writer(room), &self.game.strays[..]);
        out.u32(state.get(slot::SECTION) as u32).u32(state.get(slot::TURN) as u32);
        let mut write_strays = |out: &mut Writer, below: u32| {
            while let Some(&(id, value)) = strays.first().filter(|&&(id, _)| id <= below) {
                write(out, id, value);
                strays = &strays[1..];
            }
        };
        let mut pack = Pack { storage: self.storage, name: &self.book.file };
        walk(&mut pack, self.book.table, self.scratch, &mut |id, place| {
            write_strays(&mut out, id);
            let number = place & !(flag::MARK | flag::ALWAYS);
            let value =
                if place & flag::MARK == 0 { state.get(number) } else { state.has_mark(number).into() };
            if value != 0 || place & flag::ALWAYS != 0 {
                write(&mut out, id, value);
            }
        })?;
        write_strays(&mut out, u32::MAX);
        match out.0.len() {
            0 => records.refusal = Refusal::TooLong,
            left => records.replace(Kind::Adventure, key(self.book.id, slot), &room[..room.len() - left]),
        }
        Some(())
    }

    /// Returns false, and changes nothing, if the book no longer has the saved section.
    #[inline(never)]
    pub fn load(&mut self, records: &Records, slot: u8) -> Option<bool> {
        let mut record = records.get(Kind::Adventure, key(self.book.id, slot));
        self.game.state.set(slot::SECTION, record.u32() as i32);
        self.game.state.set(slot::ADDRESS, 0);
        self.call(Entry::Locate)?;
        let (address, _turn) = (self.game.state.get(slot::ADDRESS), record.u32());
        self.game.state.revert();
        if address == 0 {
            return Some(false);
        }
        self.prepare()?;
        let game = &mut *self.game;
        // Among such values are the pages that were still to be told, if the book has been compiled again.
        let mut has_lost_values = false;
        let mut read_up_to = |id: u32, place: u16| {
            while !record.is_empty() && { record }.u32() <= id {
                let (saved, value) = (record.u32(), read_value(&mut record));
                if saved == id && place & flag::MARK != 0 {
                    game.state.set_mark(place & !flag::MARK, value != 0);
                } else if saved == id {
                    game.state.set(place & !flag::ALWAYS, value);
                } else if saved & flag::LASTING != 0 {
                    let _ = game.strays.push((saved, value));
                } else {
                    has_lost_values = true;
                }
            }
        };
        walk(
            &mut Pack { storage: self.storage, name: &self.book.file },
            self.book.table,
            self.scratch,
            &mut read_up_to,
        )?;
        read_up_to(u32::MAX, slot::UNUSED);
        self.game.state.set(slot::ADDRESS, address);
        self.call(Entry::Resume)?;
        self.find_detour()?;
        if has_lost_values && self.game.is_at_leisure() {
            // As after a button. An event that the book has gained can tell those pages again.
            self.call(Entry::Turn)?;
        }
        self.show()?;
        self.game.state.forget();
        Some(true)
    }

    /// The book may have lost or gained the story's fight, move or ending since the game was saved.
    /// Then how far that had got says nothing about the challenge that is due.
    fn find_detour(&mut self) -> Option<()> {
        let saved = self.game.state.get(slot::DETOUR);
        self.game.state.set(slot::DETOUR, challenge::NONE);
        self.call(Entry::Tail)?;
        if self.game.state.get(slot::DETOUR) != saved || self.game.challenge() == challenge::NONE {
            self.game.state.clear(slot::STAGE, slot::OUTCOME - slot::STAGE);
            if saved == challenge::FIGHT {
                self.call(Entry::AfterFight)?;
            }
        }
        Some(())
    }
}

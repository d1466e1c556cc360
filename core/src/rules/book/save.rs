//! Saved games, which name each value by its id, so that they outlast changes to the book.
//!
//! The record is the section's number and the turn, then ids in rising order. An id is followed by
//! its value as a signed byte, or by `WIDE` and 32 bits. A book's table has a [`TableRow`] for each
//! id, in the same order, in chunks up to an empty one.

use super::adventure::Play;
use super::code::{Challenge, Entry};
use super::state::{Place, slot};
use super::{Failure, Result};
use crate::bytes::{Reader, Writer};
use crate::pack::{Pack, following};
use crate::store::records::{Kind, Records, Refusal};
use heapless::Vec;

/// How many saved games a book has. The automatic one is the first.
pub const SLOTS: u8 = 4;
/// With this bit in its id, a value is kept when the book no longer has it, since it may return.
pub const LASTING: u32 = 1;
const WIDE: u8 = 0x80;
const MAX_UNKNOWN_VALUES: usize = 256;

/// The lasting values of a loaded game that its book doesn't know, each after its id.
pub(super) type UnknownValues = Vec<(u32, i32), MAX_UNKNOWN_VALUES>;

/// Says where a book keeps the value that saved games know by an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableRow {
    /// The hash of the value's name, and [`LASTING`].
    pub id: u32,
    /// In this edition of the book.
    pub place: Place,
    /// The value is saved even if it is 0, since a new game starts with another.
    pub is_always_saved: bool,
}

impl TableRow {
    /// In bytes.
    pub const LENGTH: usize = 6;
    const ALWAYS_SAVED: u16 = 1 << 14;

    /// Takes the next one from a chunk of the table.
    pub fn decode(chunk: &mut Reader) -> Self {
        let id = chunk.u32();
        let bits = chunk.u16();
        let place = Place::decode(bits & !Self::ALWAYS_SAVED);
        Self { id, place, is_always_saved: bits & Self::ALWAYS_SAVED != 0 }
    }

    /// The opposite of [`decode`](Self::decode).
    pub fn encode(self) -> [u8; Self::LENGTH] {
        let flag = if self.is_always_saved { Self::ALWAYS_SAVED } else { 0 };
        let mut bytes = [0; Self::LENGTH];
        Writer(&mut bytes).u32(self.id).u16(self.place.encode() | flag);
        bytes
    }
}

/// The key of a book's saved game.
pub fn key(book: u32, slot: u8) -> u32 {
    book.wrapping_add(slot.into())
}

/// The section's number and the turn. The turn is 0 if nothing is saved.
pub fn summary(records: &Records, key: u32) -> [u32; 2] {
    let mut record = records.get(Kind::Adventure, key);
    [record.u32(), record.u32()]
}

/// Whether the book of that id has a saved game.
pub fn has_any(records: &Records, book: u32) -> bool {
    (0..SLOTS).any(|slot| {
        let [_, turn] = summary(records, key(book, slot));
        turn > 0
    })
}

fn write_value(out: &mut Writer, id: u32, value: i32) {
    match i8::try_from(value) {
        Ok(small @ -127..) => out.u32(id).u8(small as u8),
        _ => out.u32(id).u8(WIDE).u32(value as u32),
    };
}

/// Takes the next id and its value off a record, unless that id is above `last_id`.
fn read_value(record: &mut Reader, last_id: u32) -> Option<(u32, i32)> {
    let mut rest = *record;
    let id = rest.u32();
    if record.is_empty() || id > last_id {
        return None;
    }
    let value = match rest.u8() {
        WIDE => rest.u32() as i32,
        small => (small as i8).into(),
    };
    *record = rest;
    Some((id, value))
}

/// Gives each row of the table at an offset to `each`.
fn read_table(
    pack: &mut Pack,
    mut offset: u32,
    scratch: &mut [u8],
    each: &mut dyn FnMut(&TableRow),
) -> Result {
    loop {
        let mut chunk = Reader(pack.chunk(offset, scratch).ok_or(Failure::Damaged)?);
        if chunk.is_empty() {
            return Ok(());
        }
        offset = following(offset, chunk.0);
        while !chunk.is_empty() {
            each(&TableRow::decode(&mut chunk));
        }
    }
}

impl Play<'_> {
    /// Puts the game among the records. It uses the page's room, so the page must be made again afterwards.
    pub fn save(&mut self, records: &mut Records, slot: u8) -> Result {
        self.game.clear_page();
        let (state, room) = (&self.game.state, &mut self.game.page.text);
        let mut out = Writer(room);
        out.u32(state.get(slot::SECTION) as u32).u32(state.get(slot::TURN) as u32);

        let mut unknown = &self.game.unknown_values[..];
        let mut write_unknown_up_to = |out: &mut Writer, last_id: u32| {
            while let [(id, value), rest @ ..] = unknown
                && *id <= last_id
            {
                write_value(out, *id, *value);
                unknown = rest;
            }
        };
        let mut pack = Pack { storage: self.storage, name: &self.book.file };
        read_table(&mut pack, self.book.head.table, self.scratch, &mut |row| {
            write_unknown_up_to(&mut out, row.id);
            let value = state.read(row.place);
            if value != 0 || row.is_always_saved {
                write_value(&mut out, row.id, value);
            }
        })?;
        write_unknown_up_to(&mut out, u32::MAX);

        match out.0.len() {
            0 => records.refusal = Refusal::TooLong,
            left => records.replace(Kind::Adventure, key(self.book.id, slot), &room[..room.len() - left]),
        }
        Ok(())
    }

    /// Goes on with a saved game. Returns false, and changes nothing, if the book no longer has its section.
    pub fn load(&mut self, records: &Records, slot: u8) -> Result<bool> {
        let mut record = records.get(Kind::Adventure, key(self.book.id, slot));
        let (section, _turn) = (record.u32(), record.u32());
        self.game.state.set(slot::SECTION, section as i32);
        self.game.state.set(slot::ADDRESS, 0);
        self.call(Entry::Locate)?;
        let address = self.game.state.get(slot::ADDRESS);
        self.game.state.revert();
        if address == 0 {
            return Ok(false);
        }

        self.prepare()?;
        let game = &mut *self.game;
        // Among such values are the pages that were still to be told, if the book has been compiled again.
        let mut has_lost_values = false;
        let mut read_up_to = |row: &TableRow| {
            while let Some((id, value)) = read_value(&mut record, row.id) {
                if id == row.id {
                    game.state.write(row.place, value);
                } else if id & LASTING != 0 {
                    let _ = game.unknown_values.push((id, value));
                } else {
                    has_lost_values = true;
                }
            }
        };
        let mut pack = Pack { storage: self.storage, name: &self.book.file };
        read_table(&mut pack, self.book.head.table, self.scratch, &mut read_up_to)?;
        read_up_to(&TableRow { id: u32::MAX, place: Place::Slot(slot::UNUSED), is_always_saved: false });

        self.game.state.set(slot::ADDRESS, address);
        self.call(Entry::Resume)?;
        self.find_detour()?;
        if has_lost_values && self.game.is_at_leisure() {
            // As after a button. An event that the book has gained can tell those pages again.
            self.call(Entry::Turn)?;
        }
        self.show()?;
        self.game.state.clear_history();
        Ok(true)
    }

    /// The book may have lost or gained the story's fight, move or ending since the game was saved.
    /// Then how far that had got says nothing about the challenge that is due.
    fn find_detour(&mut self) -> Result {
        let saved = self.game.detour();
        self.game.state.set(slot::DETOUR, Challenge::None.into());
        self.call(Entry::Tail)?;
        if self.game.detour() != saved || self.game.challenge() == Some(Challenge::None) {
            self.game.state.clear(slot::STAGE, slot::OUTCOME - slot::STAGE);
            if saved == Some(Challenge::Fight) {
                self.call(Entry::AfterFight)?;
            }
        }
        Ok(())
    }
}

//! A list of tagged records, kept as the bytes that are stored, so that unknown ones are carried along.
//!
//! A record is a tag byte, a version byte, a 32-bit key, a 16-bit length and that many bytes.

use super::slots::{HEADER, SLOT_SIZE};
use crate::bytes::{Reader, Writer};
use core::ops::Range;

pub(super) const RECORD_HEADER: usize = 8;
/// For all records together.
const ROOM: usize = SLOT_SIZE - HEADER;
const _: () = assert!(ROOM <= u16::MAX as usize, "a record's length must fit 16 bits");

/// A record's tag and version.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
pub enum Kind {
    /// There is one.
    Settings = u16::from_be_bytes([b'O', 1]),
    /// There is one.
    Names = u16::from_be_bytes([b'N', 1]),
    /// Keyed by the table's number.
    Scores = u16::from_be_bytes([b'H', 1]),
    /// Keyed by a name's id.
    Statistics = u16::from_be_bytes([b'S', 1]),
    /// A player's level. Keyed by a name's id.
    Level = u16::from_be_bytes([b'L', 1]),
    /// Which questions have been asked. Keyed by a pack's id.
    Progress = u16::from_be_bytes([b'P', 1]),
    /// The quiz night that release 0.1.0 left unfinished.
    OldQuizNight = u16::from_be_bytes([b'Q', 1]),
    /// The quiz night that is unfinished.
    QuizNight = u16::from_be_bytes([b'Q', 2]),
    /// The scoresheet of a quiz night that is over, in the season's files. Keyed by its number.
    KeptNight = u16::from_be_bytes([b'K', 1]),
    /// A saved game of a book.
    Adventure = u16::from_be_bytes([b'A', 1]),
    /// The title of a book that has saved games, for when the book is absent. Keyed by its id.
    BookTitle = u16::from_be_bytes([b'T', 1]),
    /// The endings and achievements that have been found in a book. Keyed by its id.
    Album = u16::from_be_bytes([b'E', 1]),
}

/// Why a record has not been stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// All have been.
    None,
    /// The other records leave no room for it.
    Full,
    /// It outgrew the buffer that it was written into.
    TooLong,
}

/// The contents of a slot.
pub struct Records {
    /// Room for the slot's header, then the records.
    pub(super) bytes: [u8; SLOT_SIZE],
    /// Of the records alone.
    pub(super) length: usize,
    /// Something has changed since the last attempt to save.
    pub changed: bool,
    /// The latest that the player hasn't been told of.
    pub refusal: Refusal,
}

impl Records {
    /// Without a record.
    pub const EMPTY: Self = Self { bytes: [0; SLOT_SIZE], length: 0, changed: false, refusal: Refusal::None };

    /// Where the body of the first such record lies. Without a key, any will do.
    fn find(&self, kind: Kind, key: Option<u32>) -> Option<Range<usize>> {
        self.find_from(HEADER, kind, key)
    }

    fn find_from(&self, start: usize, kind: Kind, key: Option<u32>) -> Option<Range<usize>> {
        let end = HEADER + self.length;
        let mut rest = self.bytes.get(start..end)?;
        while let [tag, version, a, b, c, d, high, low, after @ ..] = rest {
            let length = u16::from_be_bytes([*high, *low]).into();
            rest = after.get(length..)?;
            if u16::from_be_bytes([*tag, *version]) == kind as u16
                && key.is_none_or(|key| key == u32::from_be_bytes([*a, *b, *c, *d]))
            {
                return Some(end - after.len()..end - rest.len());
            }
        }
        None
    }

    /// Whether there is a record of that kind.
    pub fn has_any(&self, kind: Kind) -> bool {
        self.find(kind, None).is_some()
    }

    /// Gives `each` the key and size of each record of a kind, the one written longest ago first.
    pub fn for_each(&self, kind: Kind, each: &mut dyn FnMut(u32, usize)) {
        let mut start = HEADER;
        while let Some(body) = self.find_from(start, kind, None) {
            let mut header = Reader(&self.bytes[body.start - RECORD_HEADER..]);
            let (_kind, key) = (header.u16(), header.u32());
            each(key, RECORD_HEADER + body.len());
            start = body.end;
        }
    }

    /// The bytes that the records of a kind take.
    pub fn size_of(&self, kind: Kind) -> usize {
        let mut total = 0;
        self.for_each(kind, &mut |_, size| total += size);
        total
    }

    /// The bytes that a new record may take. What was asked is forgotten to make room for it.
    pub fn free(&self) -> usize {
        ROOM - self.length + self.size_of(Kind::Progress)
    }

    /// A record's body, which is empty if there is none.
    pub fn get(&self, kind: Kind, key: u32) -> Reader<'_> {
        Reader(self.find(kind, Some(key)).and_then(|body| self.bytes.get(body)).unwrap_or_default())
    }

    /// A record of a fixed length, to change in place. A new one holds zeros.
    pub fn edit(&mut self, kind: Kind, key: u32, length: usize) -> Option<&mut [u8]> {
        self.changed = true;
        let body = self.find(kind, Some(key)).or_else(|| self.append(kind, key, length))?;
        self.bytes.get_mut(body)
    }

    /// Replaces a record with what `write` writes into `scratch`.
    pub fn put(&mut self, kind: Kind, key: u32, scratch: &mut [u8], write: &dyn Fn(&mut Writer)) {
        let room = scratch.len();
        let mut writer = Writer(scratch);
        write(&mut writer);
        match writer.0.len() {
            // A writer drops what doesn't fit.
            0 => self.refusal = Refusal::TooLong,
            left => self.replace(kind, key, &scratch[..room - left]),
        }
    }

    /// If the new body finds no room, the old one stays.
    pub fn replace(&mut self, kind: Kind, key: u32, new: &[u8]) {
        let old = self.get(kind, key).0;
        if new == old {
            return;
        }
        // The room of what was asked counts as free already.
        let freed = if old.is_empty() || kind == Kind::Progress { 0 } else { RECORD_HEADER + old.len() };
        if self.admits(new.len(), freed) {
            self.remove(kind, Some(key));
            if let Some(body) = self.edit(kind, key, new.len()) {
                body.copy_from_slice(new);
            }
        }
    }

    /// Removes the first such record, if there is one.
    pub fn remove(&mut self, kind: Kind, key: Option<u32>) -> bool {
        let Some(body) = self.find(kind, key) else { return false };
        self.bytes.copy_within(body.end..HEADER + self.length, body.start - RECORD_HEADER);
        self.length -= RECORD_HEADER + body.len();
        self.changed = true;
        true
    }

    /// Whether a body of that length fits once so many bytes are freed. If not, it is refused.
    fn admits(&mut self, length: usize, freed: usize) -> bool {
        let fits = RECORD_HEADER + length <= self.free() + freed;
        if !fits {
            self.refusal = Refusal::Full;
        }
        fits
    }

    fn append(&mut self, kind: Kind, key: u32, length: usize) -> Option<Range<usize>> {
        self.admits(length, 0).then_some(())?;
        // The packs that were played longest ago are forgotten first.
        while self.length + RECORD_HEADER + length > ROOM && self.remove(Kind::Progress, None) {}
        let start = HEADER + self.length;
        let body = start + RECORD_HEADER..start + RECORD_HEADER + length;
        let record = self.bytes.get_mut(start..body.end)?;
        record.fill(0);
        Writer(record).u16(kind as u16).u32(key).u16(length as u16);
        self.length += record.len();
        Some(body)
    }
}

/// The share of the room that so many bytes take, rounded up.
pub fn percent(bytes: usize) -> u32 {
    (bytes as u16).div_ceil(ROOM.div_ceil(100) as u16).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(records: &mut Records, kind: Kind, key: u32, body: &[u8]) {
        records.put(kind, key, &mut [0; 8000], &|out| body.iter().for_each(|&byte| _ = out.u8(byte)));
    }

    #[test]
    fn unknown_records_are_carried_along() {
        let foreign = b"N\x02\0\0\0\0\0\x03new";
        let mut records = Records::EMPTY;
        records.bytes[HEADER..][..foreign.len()].copy_from_slice(foreign);
        records.length = foreign.len();
        put(&mut records, Kind::Names, 0, b"first");
        put(&mut records, Kind::Names, 0, b"2nd");
        assert_eq!(
            &records.bytes[HEADER..][..records.length],
            b"N\x02\0\0\0\0\0\x03newN\x01\0\0\0\0\0\x032nd"
        );
    }

    #[test]
    fn the_oldest_progress_makes_room_and_nothing_else_does() {
        let mut records = Records::EMPTY;
        put(&mut records, Kind::Names, 0, &[1; 7500]);
        (1..=3).for_each(|pack| put(&mut records, Kind::Progress, pack, &[2; 6000]));
        assert_eq!([1, 2, 3].map(|pack| records.get(Kind::Progress, pack).is_empty()), [true, false, false]);
        put(&mut records, Kind::Scores, 0, &[3; 7000]);
        assert_eq!(records.refusal, Refusal::None);
        put(&mut records, Kind::Scores, 1, &[3; 7000]);
        assert_eq!(records.refusal, Refusal::Full);
        assert_eq!(records.get(Kind::Names, 0).0, [1; 7500]);
    }

    #[test]
    fn a_refused_record_costs_no_progress() {
        let mut records = Records::EMPTY;
        (1..=2).for_each(|key| put(&mut records, Kind::Adventure, key, &[1; 7500]));
        put(&mut records, Kind::Progress, 1, &[2; 100]);
        put(&mut records, Kind::Adventure, 3, &[1; 7500]);
        assert_eq!((records.refusal, records.get(Kind::Progress, 1).0), (Refusal::Full, &[2; 100][..]));
    }

    #[test]
    fn a_full_store_still_replaces_a_record_by_one_as_long() {
        let mut records = Records::EMPTY;
        (1..=3).for_each(|key| put(&mut records, Kind::Adventure, key, &[1; ROOM / 3 - RECORD_HEADER]));
        assert_eq!((records.free(), percent(records.size_of(Kind::Adventure))), (0, 100));
        put(&mut records, Kind::Adventure, 2, &[2; ROOM / 3 - RECORD_HEADER]);
        assert_eq!((records.refusal, records.get(Kind::Adventure, 2).u8()), (Refusal::None, 2));
    }

    #[test]
    fn a_record_that_outgrows_its_buffer_is_refused_and_not_cut() {
        let mut records = Records::EMPTY;
        put(&mut records, Kind::Names, 0, b"old");
        put(&mut records, Kind::Names, 0, &[1; 8001]);
        assert_eq!((records.refusal, records.get(Kind::Names, 0).0), (Refusal::TooLong, &b"old"[..]));
    }
}

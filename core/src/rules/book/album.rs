//! The endings and achievements that a player has found in a book. They outlast the game, and undo leaves them.
//!
//! The record is their 32-bit ids, oldest first.

use crate::store::records::{Kind, Records};
use heapless::Vec;

/// The most that a book may have.
pub const MAX_ENTRIES: usize = 64;
/// There is room for some that a book has had once, or that a mod has brought.
const ROOM: usize = MAX_ENTRIES + 32;

/// Those of one book.
pub struct Album(Vec<u32, ROOM>);

impl Album {
    /// Nothing has been found.
    pub const EMPTY: Self = Self(Vec::new());

    /// Whether the entry of that id has been found.
    pub fn has(&self, id: u32) -> bool {
        self.0.contains(&id)
    }

    /// When there is no room, the oldest is forgotten.
    pub(super) fn add(&mut self, id: u32) {
        if !self.has(id) {
            if self.0.is_full() {
                self.0.remove(0);
            }
            let _ = self.0.push(id);
        }
    }

    /// Becomes the album of the book with that id.
    pub fn load(&mut self, records: &Records, book: u32) {
        self.0.clear();
        let mut record = records.get(Kind::Album, book);
        while !record.is_empty() {
            self.add(record.u32());
        }
    }

    /// Puts it among the records, unless it is empty.
    pub fn store(&self, records: &mut Records, book: u32, scratch: &mut [u8]) {
        if !self.0.is_empty() {
            records.put(Kind::Album, book, scratch, &|out| self.0.iter().for_each(|&id| _ = out.u32(id)));
        }
    }
}

//! The books in the packs beside the program.
//!
//! A pack's directory lists its books as [`BOOK`], `BOOK + 1` and so on. Such a chunk holds the
//! book's id, whether it is retired, and for each edition its language (empty for the original),
//! title and offset.

use super::faults::Fault;
use super::folder::FileName;
use crate::bytes::{Reader, assign, id};
use crate::text::same;
use heapless::Vec;

/// The id of a pack's first book.
pub const BOOK: u32 = id(b"book");
/// In all packs together.
pub const MAX_BOOKS: usize = 13;
/// In characters.
pub const MAX_TITLE: usize = 70;

/// A book, in the edition for the present language.
pub struct Listing {
    /// The same in every language and version of the book. Saved games are keyed by it.
    pub id: u32,
    /// Only its saved games can be played.
    pub is_retired: bool,
    /// Where the edition starts in its pack.
    pub(crate) offset: u32,
    /// The name of its pack.
    pub file: FileName,
    /// In Latin-1.
    pub title: Vec<u8, MAX_TITLE>,
}

/// The books that can be played, in the order of their packs.
pub struct Shelf(pub Vec<Listing, MAX_BOOKS>);

impl Shelf {
    /// Without a book.
    pub const EMPTY: Self = Self(Vec::new());

    pub(crate) fn add(&mut self, file: &[u8], mut chunk: Reader, language: &[u8]) -> Result<(), Fault> {
        let (id, is_retired) = (chunk.u32(), chunk.u8() != 0);
        if let Some(known) = self.find(id) {
            return if *self.0[known].file == *file { Ok(()) } else { Err(Fault::TwinBook) };
        }
        let mut listing = Listing { id, is_retired, offset: 0, file: Vec::new(), title: Vec::new() };
        assign(&mut listing.file, file);
        while !chunk.is_empty() {
            let (tag, title, offset) = (chunk.text(), chunk.text(), chunk.u32());
            if listing.offset == 0 || same(tag, language) {
                listing.offset = offset;
                assign(&mut listing.title, title);
            }
        }
        self.0.push(listing).map_err(|_| Fault::TooManyBooks)
    }

    /// The place of the book with that id.
    pub fn find(&self, id: u32) -> Option<usize> {
        self.0.iter().position(|listing| listing.id == id)
    }
}

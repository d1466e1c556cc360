//! The books in the packs beside the program.
//!
//! A pack's directory lists its books as [`BOOK`], `BOOK + 1` and so on. Such a chunk holds the
//! book's id, whether it is retired, and for each edition its language (empty for the original), title and offset. There
//! lie the edition's stamp, its number of slots, the offsets of its dictionary and its table of
//! ids, and its entry points. Two chunks of what stays in memory follow.

use super::code::{ENTRIES, MAX_RESIDENT, RESIDENT};
use crate::bytes::{Reader, assign, id};
use crate::pack::{Pack, Scratch, following};
use crate::platform::Storage;
use crate::quiz::library::{Fault, FileName};
use crate::text::same;
use heapless::Vec;

pub const BOOK: u32 = id(b"book");
pub const MAX_BOOKS: usize = 12;
pub const MAX_TITLE: usize = 70;

/// A book, in the edition for the present language.
pub struct Listing {
    pub id: u32,
    /// Only its saved games can be played.
    pub is_retired: bool,
    offset: u32,
    pub file: FileName,
    pub title: Vec<u8, MAX_TITLE>,
}

pub struct Shelf(pub Vec<Listing, MAX_BOOKS>);

impl Shelf {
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
    #[inline(never)]
    pub fn find(&self, id: u32) -> Option<usize> {
        self.0.iter().position(|listing| listing.id == id)
    }
}

/// What stays in memory of the open book.
#[repr(C)]
pub struct Book {
    pub id: u32,
    pub is_retired: bool,
    pub(super) stamp: u32,
    pub(super) slots: u16,
    pub(super) dictionary: u32,
    pub(super) table: u32,
    pub(super) entries: [u32; ENTRIES],
    pub file: FileName,
    pub title: Vec<u8, MAX_TITLE>,
    resident: [u8; MAX_RESIDENT],
}

impl Book {
    pub const EMPTY: Self = Self {
        id: 0,
        is_retired: false,
        stamp: 0,
        slots: 0,
        dictionary: 0,
        table: 0,
        entries: [0; ENTRIES],
        file: Vec::new(),
        title: Vec::new(),
        resident: [0; MAX_RESIDENT],
    };

    /// The routine or strip at an address among those that stay in memory.
    #[inline(always)]
    pub fn resident(&self, address: u32) -> Option<&[u8]> {
        let (&length, rest) =
            self.resident.get(address.checked_sub(RESIDENT)? as usize..)?.split_first_chunk()?;
        rest.get(..u16::from_be_bytes(length).into())
    }

    #[inline(never)]
    pub fn open(
        &mut self,
        listing: &Listing,
        storage: &mut dyn Storage,
        scratch: &mut Scratch,
    ) -> Option<()> {
        (self.id, self.is_retired) = (listing.id, listing.is_retired);
        assign(&mut self.file, &listing.file);
        assign(&mut self.title, &listing.title);
        let mut pack = Pack { storage, name: &listing.file };
        let mut head = Reader(pack.chunk(listing.offset, scratch)?);
        let offset = following(listing.offset, head.0);
        (self.stamp, self.slots, self.dictionary, self.table) =
            (head.u32(), head.u16(), head.u32(), head.u32());
        self.entries.iter_mut().for_each(|entry| *entry = head.u32());
        let first = pack.chunk(offset, &mut self.resident)?;
        let (offset, length) = (following(offset, first), first.len());
        pack.chunk(offset, &mut self.resident[length..]).map(drop)
    }
}

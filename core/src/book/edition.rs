//! The open book, in one language.
//!
//! An edition's first chunk holds its stamp, its number of slots, the offsets of its dictionary and
//! its table of ids, and its entry points. Two chunks of what stays in memory follow.

use super::code::{ENTRIES, MAX_RESIDENT, RESIDENT};
use crate::bytes::{Reader, assign};
use crate::catalog::folder::FileName;
use crate::catalog::shelf::{Listing, MAX_TITLE};
use crate::pack::{Pack, Scratch, following, picture};
use crate::platform::Storage;
use heapless::Vec;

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

impl picture::Source for Book {
    fn file(&self) -> &[u8] {
        &self.file
    }

    fn in_memory(&self, address: u32) -> Option<&[u8]> {
        self.resident(address)
    }
}

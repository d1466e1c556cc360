//! The open book, in one language.
//!
//! An edition's first chunk holds its stamp, its number of slots, the offsets of its dictionary and
//! its table of ids, and its entry points. Two chunks of what stays in memory follow.

use super::code::{Address, Entry, Head, MAX_RESIDENT, resident_part};
use crate::bytes::assign;
use crate::catalog::folder::FileName;
use crate::catalog::shelf::{Listing, MAX_TITLE};
use crate::pack::{Pack, Scratch, following, picture};
use crate::platform::Storage;
use heapless::Vec;

/// What stays in memory of the open book.
#[repr(C)]
pub struct Book {
    /// The same in every language and version of the book.
    pub id: u32,
    /// Only its saved games can be played.
    pub is_retired: bool,
    pub(super) head: Head,
    /// The name of its pack.
    pub file: FileName,
    /// In Latin-1.
    pub title: Vec<u8, MAX_TITLE>,
    resident: [u8; MAX_RESIDENT],
}

impl Book {
    /// All zeros.
    pub const EMPTY: Self = Self {
        id: 0,
        is_retired: false,
        head: Head::EMPTY,
        file: Vec::new(),
        title: Vec::new(),
        resident: [0; MAX_RESIDENT],
    };

    /// A book without one has no page for the hero, and no panel.
    pub fn has_hero(&self) -> bool {
        self.has(Entry::Hero)
    }

    /// Whether it has that routine.
    pub fn has(&self, entry: Entry) -> bool {
        self.head.entries[usize::from(entry)] != 0
    }

    /// The routine or strip at an address among those that stay in memory.
    #[inline(always)]
    pub fn resident(&self, address: u32) -> Option<&[u8]> {
        let Address::Resident(place) = Address::decode(address) else { return None };
        resident_part(&self.resident, place)
    }

    /// Reads a book's head, and the code that stays in memory. Returns `None` if the pack is damaged.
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
        let head = pack.chunk(listing.offset, scratch)?;
        self.head.decode(head);
        let offset = following(listing.offset, head);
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

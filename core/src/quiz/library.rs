//! The packs beside the program: their questions by category, and their books.
//!
//! A pack's [`BANK`] chunk holds its language (empty for any), title, id, stamp and number of
//! questions; the offsets of its dictionary, decks and file order; and for each category its id,
//! name and number of questions of each difficulty.

use super::DIFFICULTIES;
use super::deck::Deck;
use super::folder::{MAX_FILE_NAME, ends_with, visit_files};
use crate::book::shelf::{BOOK, MAX_BOOKS, Shelf};
use crate::bytes::{Reader, assign, id};
use crate::pack::{self, Pack, PackError, Scratch};
use crate::platform::Storage;
use crate::store::settings::Settings;
use crate::text::same;
use core::mem::{replace, take};
use heapless::Vec;

pub const BANK: u32 = id(b"bank");
pub const EXTENSION: &str = ".pack";

pub const MAX_PACKS: usize = 16;
const _: () = assert!(MAX_PACKS <= u16::BITS as usize, "each pack needs a bit in `damaged_banks`");
/// In all packs together.
pub const MAX_CATEGORIES: usize = 80;
pub const MAX_PACK_CATEGORIES: usize = 32;
/// The length of a pack's title or a category's name.
pub const MAX_TITLE: usize = 40;
/// It lists the questions and each book.
const MAX_DIRECTORY: usize = 8 * (1 + MAX_BOOKS);
/// The part of the scratch buffer that holds the folder's listing.
const LISTING: usize = 5 * 1024;

pub type FileName = Vec<u8, MAX_FILE_NAME>;

/// The questions of one pack.
pub struct Bank {
    pub file: FileName,
    pub title: Vec<u8, MAX_TITLE>,
    /// Stays the same when the questions change.
    pub id: u32,
    /// Changes with the questions.
    pub stamp: u32,
    pub questions: u16,
    pub dictionary: u32,
    pub decks: u32,
    pub order: u32,
    /// Where its categories lie in the library.
    pub first_category: usize,
    pub end_category: usize,
}

pub struct Category {
    /// The same in every pack that has a category of this name.
    pub id: u32,
    pub name: Vec<u8, MAX_TITLE>,
    pub bank: usize,
    /// Both it and its pack are switched on.
    pub chosen: bool,
    /// No earlier pack has a category of this name.
    is_first_of_its_name: bool,
    pub decks: [Deck; DIFFICULTIES],
}

impl Category {
    pub fn questions(&self) -> u32 {
        self.decks.iter().map(|deck| u32::from(deck.size)).sum()
    }
}

/// Why a file can't be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    None,
    Damaged,
    OtherVersion,
    TooMany,
    TooManyBooks,
    /// Another pack has its id.
    Twin,
    /// Another pack has a book with the same id.
    TwinBook,
}

pub struct Library {
    pub shelf: Shelf,
    pub banks: Vec<Bank, MAX_PACKS>,
    pub categories: Vec<Category, MAX_CATEGORIES>,
    /// The next fault to tell the player of, and its file.
    pub fault: Fault,
    pub faulty_file: FileName,
    /// The place, from 1, of the next file that is left out and hasn't been reported, or 0.
    unreported: usize,
    /// A bit for each pack whose damage has been found in play, and hasn't been reported.
    damaged_banks: u16,
}

impl Library {
    pub const EMPTY: Self = Self {
        shelf: Shelf::EMPTY,
        banks: Vec::new(),
        categories: Vec::new(),
        fault: Fault::None,
        faulty_file: Vec::new(),
        unreported: 0,
        damaged_banks: 0,
    };

    /// Finds the packs, in the order of their names. The languages are that whose questions show too, and the game's.
    #[inline(never)]
    pub fn scan(&mut self, storage: &mut dyn Storage, languages: [&[u8]; 2], scratch: &mut Scratch) {
        self.shelf.0.clear();
        self.banks.clear();
        self.categories.clear();
        (self.unreported, self.damaged_banks) = (0, 0);
        self.add_files(storage, languages, scratch);
    }

    /// Whether [`Self::add_files`] has another file to report, once the present fault is taken.
    pub fn has_unreported_files(&self) -> bool {
        self.fault == Fault::None && self.unreported > 0
    }

    /// Adds what can be played, and reports the first file that is left out. There is no room for
    /// a list of the others, so each further call finds the next of them again.
    #[inline(never)]
    pub fn add_files(&mut self, storage: &mut dyn Storage, languages: [&[u8]; 2], scratch: &mut Scratch) {
        let (listing, buffer) = scratch.split_at_mut(LISTING);
        let (first, mut place) = (take(&mut self.unreported), 0);
        visit_files(storage, listing, |storage, name| {
            place += 1;
            if place >= first
                && let Err(fault) = self.add(&mut Pack { storage, name }, languages, buffer)
            {
                if self.fault == Fault::None {
                    self.report(fault, name);
                } else if self.unreported == 0 {
                    self.unreported = place;
                }
            }
            // Only the first call has to reach every file.
            first == 0 || self.unreported == 0
        });
    }

    /// Notes that the pack at that place has turned out to be damaged.
    pub fn blame(&mut self, bank: usize) {
        self.damaged_banks |= 1 << bank;
    }

    /// The next fault to tell the player of. Its file stays in `faulty_file`.
    #[inline(never)]
    pub fn take_fault(&mut self) -> Fault {
        if self.fault != Fault::None || self.damaged_banks == 0 {
            return replace(&mut self.fault, Fault::None);
        }
        let mut bank = 0;
        while self.damaged_banks & 1 << bank == 0 {
            bank += 1;
        }
        self.damaged_banks ^= 1 << bank;
        assign(&mut self.faulty_file, &self.banks[bank].file);
        Fault::Damaged
    }

    pub fn report(&mut self, fault: Fault, file: &[u8]) {
        self.fault = fault;
        assign(&mut self.faulty_file, file);
    }

    /// What has been added from this file before stays as it is.
    fn add(&mut self, pack: &mut Pack, [borrowed, own]: [&[u8]; 2], buffer: &mut [u8]) -> Result<(), Fault> {
        let (room, buffer) = buffer.split_at_mut(MAX_DIRECTORY);
        let directory = match pack.directory(room) {
            Ok(directory) => directory,
            Err(PackError::NoPack) if !ends_with(pack.name, EXTENSION.as_bytes()) => return Ok(()),
            Err(PackError::OtherVersion) => return Err(Fault::OtherVersion),
            Err(_) => return Err(Fault::Damaged),
        };
        let mut result = Ok(());
        for offset in (0..).map_while(|number| pack::find(directory, BOOK + number)) {
            match self.shelf.add(pack.name, Reader(pack.chunk(offset, buffer).ok_or(Fault::Damaged)?), own) {
                // Its questions can still be played.
                Err(Fault::TooManyBooks) => result = Err(Fault::TooManyBooks),
                added => added?,
            }
        }
        let Some(offset) = pack::find(directory, BANK) else { return result };
        let mut chunk = Reader(pack.chunk(offset, buffer).ok_or(Fault::Damaged)?);
        let tag = chunk.text();
        if !tag.is_empty() && !same(tag, borrowed) && !same(tag, own) {
            return result;
        }
        let (title, first_category) = (chunk.text(), self.categories.len());
        let mut bank = Bank {
            file: Vec::new(),
            title: Vec::new(),
            id: chunk.u32(),
            stamp: chunk.u32(),
            questions: chunk.u16(),
            dictionary: chunk.u32(),
            decks: chunk.u32(),
            order: chunk.u32(),
            first_category,
            end_category: first_category + usize::from(chunk.u8()),
        };
        if let Some(known) = self.find(bank.id) {
            return if *self.banks[known].file == *pack.name { result } else { Err(Fault::Twin) };
        }
        if self.banks.is_full() || bank.end_category > MAX_CATEGORIES {
            return Err(Fault::TooMany);
        }
        assign(&mut bank.file, pack.name);
        assign(&mut bank.title, title);
        while self.categories.len() < bank.end_category {
            let (id, decks) = (chunk.u32(), [Deck::EMPTY; DIFFICULTIES]);
            let is_first_of_its_name = self.categories.iter().all(|earlier| earlier.id != id);
            let mut category = Category {
                id,
                name: Vec::new(),
                bank: self.banks.len(),
                chosen: false,
                is_first_of_its_name,
                decks,
            };
            assign(&mut category.name, chunk.text());
            category.decks.iter_mut().for_each(|deck| deck.size = chunk.u16());
            let _ = self.categories.push(category);
        }
        let _ = self.banks.push(bank);
        result
    }

    /// The place of the pack with that id.
    #[inline(never)]
    pub fn find(&self, id: u32) -> Option<usize> {
        self.banks.iter().position(|bank| bank.id == id)
    }

    #[inline(never)]
    fn is_chosen(&self, category: &Category, settings: &Settings) -> bool {
        settings.includes(category.id) && settings.includes(self.banks[category.bank].id)
    }

    /// How many questions the players' selection holds.
    #[inline(never)]
    pub fn chosen(&self, settings: &Settings) -> u32 {
        self.categories
            .iter()
            .filter(|category| self.is_chosen(category, settings))
            .map(Category::questions)
            .sum()
    }

    /// Applies the players' selection.
    pub fn choose(&mut self, settings: &Settings) {
        for index in 0..self.categories.len() {
            self.categories[index].chosen = self.is_chosen(&self.categories[index], settings);
        }
    }

    /// A category by its number, where those of one name count once.
    #[inline(never)]
    pub fn distinct_category(&self, number: usize) -> Option<&Category> {
        self.categories.iter().filter(|category| category.is_first_of_its_name).nth(number)
    }
}

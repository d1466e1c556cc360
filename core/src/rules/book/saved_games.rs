//! The saved games of all books together, whether or not the book is there.

use super::edition::Book;
use super::save::{self, SLOTS};
use crate::catalog::shelf::Shelf;
use crate::store::records::{Kind, Records, Refusal};

/// One saved game among the records.
#[derive(Clone, Copy)]
pub struct SavedGame {
    /// Of its record.
    pub key: u32,
    /// In bytes.
    pub size: usize,
}

/// How many saved games there are.
pub fn count(records: &Records) -> u16 {
    let mut count = 0;
    records.for_each(Kind::Adventure, &mut |_, _| count += 1);
    count
}

/// The one that was saved longest ago has the number 0.
pub fn nth(records: &Records, number: u16) -> Option<SavedGame> {
    let (mut place, mut found) = (0, None);
    records.for_each(Kind::Adventure, &mut |key, size| {
        if place == number {
            found = Some(SavedGame { key, size });
        }
        place += 1;
    });
    found
}

/// The title of a saved game's book and its slot, if the shelf or the records know that book.
pub fn identify<'a>(records: &'a Records, shelf: &'a Shelf, key: u32) -> Option<(&'a [u8], u8)> {
    (0..SLOTS).find_map(|slot| {
        let book = book_of(key, slot);
        let title = match shelf.find(book) {
            Some(place) => &shelf.0[place].title,
            None => records.get(Kind::BookTitle, book).0,
        };
        (!title.is_empty()).then_some((title, slot))
    })
}

/// Keeps the title of a book that has just been saved, if there is room. The game matters more.
pub fn keep_title(records: &mut Records, book: &Book) {
    if records.refusal == Refusal::None {
        records.replace(Kind::BookTitle, book.id, &book.title);
        records.refusal = Refusal::None;
    }
}

/// A book's title goes with its last saved game.
pub fn delete(records: &mut Records, key: u32) {
    records.remove(Kind::Adventure, Some(key));
    for slot in 0..SLOTS {
        let book = book_of(key, slot);
        if !save::has_any(records, book) {
            records.remove(Kind::BookTitle, Some(book));
        }
    }
}

/// The book whose game in that slot would have that [`save::key`].
fn book_of(key: u32, slot: u8) -> u32 {
    key.wrapping_sub(slot.into())
}

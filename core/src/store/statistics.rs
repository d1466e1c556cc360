//! Each player's right answers, by difficulty and by category.
//!
//! The record is a row of tallies, each a 16-bit count of tries and one of successes: games, each
//! difficulty, then [`CATEGORIES`] categories, each after its id. It is changed in place, since
//! that happens between questions.

use super::records::{Kind, Records};
use crate::bytes::Writer;
use crate::pack::bank::DIFFICULTIES;

/// Past this many, a new category takes the place of the one that was asked least.
pub const CATEGORIES: usize = 24;

const TALLY: usize = 4;
const CATEGORY: usize = 4 + TALLY;
const CATEGORIES_START: usize = TALLY * (1 + DIFFICULTIES);
const LENGTH: usize = CATEGORIES_START + CATEGORIES * CATEGORY;

/// How often something was tried, and how often it went well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Questions or games.
    pub tries: u16,
    /// Right answers or wins.
    pub successes: u16,
}

impl Tally {
    #[inline(always)]
    fn at(record: &[u8], offset: usize) -> Self {
        let Some(&[a, b, c, d, ..]) = record.get(offset..) else { return Self::default() };
        Self { tries: u16::from_be_bytes([a, b]), successes: u16::from_be_bytes([c, d]) }
    }

    fn count(record: &mut [u8], offset: usize, success: bool) {
        let increase = |high: &mut u8, low: &mut u8| {
            *low = low.wrapping_add(1);
            *high = high.wrapping_add((*low == 0).into());
        };
        match record.get_mut(offset..) {
            Some([u8::MAX, u8::MAX, ..]) => {}
            Some([a, b, c, d, ..]) => {
                increase(a, b);
                if success {
                    increase(c, d);
                }
            }
            _ => {}
        }
    }
}

/// One player's statistics.
pub struct Statistics<'a>(&'a [u8]);

impl<'a> Statistics<'a> {
    /// Those of the name with that id. All are 0 if it has none.
    pub fn of(records: &'a Records, name_id: u16) -> Self {
        Self(records.get(Kind::Statistics, name_id.into()).0)
    }

    /// Games finished, and games won against others.
    pub fn games(&self) -> Tally {
        Tally::at(self.0, 0)
    }

    /// For a difficulty from 1 to 5.
    pub fn difficulty(&self, difficulty: u8) -> Tally {
        Tally::at(self.0, TALLY * usize::from(difficulty))
    }

    /// For the category with that id.
    pub fn category(&self, id: u32) -> Tally {
        place_of(self.0, id).map_or(Tally::default(), |place| Tally::at(self.0, place + 4))
    }
}

/// Counts a finished game for a name.
pub fn count_game(records: &mut Records, name_id: u16, won: bool) {
    if let Some(record) = records.edit(Kind::Statistics, name_id.into(), LENGTH) {
        Tally::count(record, 0, won);
    }
}

/// Counts an answer for a name, by its difficulty and by its category's id.
pub fn count_answer(records: &mut Records, name_id: u16, difficulty: u8, category: u32, right: bool) {
    let Some(record) = records.edit(Kind::Statistics, name_id.into(), LENGTH) else { return };
    Tally::count(record, TALLY * usize::from(difficulty), right);
    let place = place_of(record, category).unwrap_or_else(|| {
        let place = least_asked(record);
        Writer(record.get_mut(place..).unwrap_or_default()).u32(category).u32(0);
        place
    });
    Tally::count(record, place + 4, right);
}

fn place_of(record: &[u8], category: u32) -> Option<usize> {
    let [a, b, c, d] = category.to_be_bytes();
    let rows = record.get(CATEGORIES_START..)?.as_chunks::<CATEGORY>().0;
    let row = rows.iter().position(|row| row[0] == a && row[1] == b && row[2] == c && row[3] == d)?;
    Some(CATEGORIES_START + row * CATEGORY)
}

fn least_asked(record: &[u8]) -> usize {
    let (mut best, mut fewest) = (CATEGORIES_START, u16::MAX);
    for row in 0..CATEGORIES {
        let place = CATEGORIES_START + row * CATEGORY;
        let tries = Tally::at(record, place + 4).tries;
        if tries < fewest {
            (best, fewest) = (place, tries);
        }
        if tries == 0 {
            break;
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_category_displaces_the_one_asked_least() {
        let mut records = Records::EMPTY;
        for category in (1..=24).chain((1..=24).filter(|&category| category != 9)).chain([25]) {
            count_answer(&mut records, 7, 2, category, category != 1);
        }
        let statistics = Statistics::of(&records, 7);
        let tallies =
            [1, 9, 25].map(|id| statistics.category(id)).map(|tally| (tally.successes, tally.tries));
        assert_eq!(tallies, [(0, 2), (0, 0), (1, 1)]);
        assert_eq!(statistics.difficulty(2), Tally { tries: 48, successes: 46 });
    }
}

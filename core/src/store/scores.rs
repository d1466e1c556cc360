//! The ten best games, by score per question.

use super::names::Name;
use crate::bytes::{Reader, Writer};
use heapless::Vec;

/// In a table.
pub const PLACES: usize = 10;

/// One player's result in one game.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Whose it is.
    pub name: Name,
    /// In points.
    pub score: u16,
    /// How many the player was asked.
    pub questions: u16,
    /// From the latest game. This is not stored.
    pub is_new: bool,
}

impl Entry {
    /// At the same rate, the longer game is better.
    fn beats(&self, other: &Self) -> bool {
        let ours = u32::from(self.score) * u32::from(other.questions);
        let theirs = u32::from(other.score) * u32::from(self.questions);
        ours > theirs || (ours == theirs && self.questions > other.questions)
    }
}

/// The high scores of one mode, the best first.
pub struct Table(pub Vec<Entry, PLACES>);

impl Table {
    /// Without an entry.
    pub const EMPTY: Self = Self(Vec::new());

    /// Enters a game below all that it doesn't beat, if that is among the ten.
    pub fn enter(&mut self, entry: &Entry) {
        let place = self.0.iter().take_while(|old| !entry.beats(old)).count();
        if place < PLACES {
            self.0.truncate(PLACES - 1);
            let _ = self.0.insert(place, *entry);
        }
    }

    /// Whether the latest game is in it.
    pub fn has_news(&self) -> bool {
        self.0.iter().any(|entry| entry.is_new)
    }

    /// Makes all entries old.
    pub fn forget_news(&mut self) {
        self.0.iter_mut().for_each(|entry| entry.is_new = false);
    }

    /// Gives a changed name to the entries with its id.
    pub fn rename(&mut self, name: &Name) {
        for entry in self.0.iter_mut().filter(|entry| entry.name.id == name.id) {
            entry.name = *name;
        }
    }

    pub(super) fn read(&mut self, mut record: Reader) {
        let mut name = Name::NONE;
        while !record.is_empty() {
            name.read(&mut record);
            self.enter(&Entry { name, score: record.u16(), questions: record.u16(), is_new: false });
        }
    }

    pub(super) fn write(&self, out: &mut Writer) {
        for entry in &self.0 {
            entry.name.write(out);
            out.u16(entry.score).u16(entry.questions);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_decides_then_the_length_then_who_came_first() {
        let mut table = Table::EMPTY;
        let games = [(9, 10), (20, 30), (18, 20), (9, 10), (10, 10)].into_iter().chain([(1, 10); 8]);
        for (id, (score, questions)) in (1..).zip(games) {
            let mut name = Name::NONE;
            name.id = id;
            table.enter(&Entry { name, score, questions, is_new: false });
        }
        assert_eq!(
            table.0.iter().map(|entry| entry.name.id).collect::<std::vec::Vec<_>>(),
            [5, 3, 1, 4, 2, 6, 7, 8, 9, 10]
        );
    }
}

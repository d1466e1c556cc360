//! Draws one question by chance alone, with no memory of what has been asked.
//!
//! A saved game holds only the seed of its riddle, so the use of random numbers here must not change.

use super::Catalog;
use super::bank::Category;
use crate::bytes::Reader;
use crate::pack::bank::{Cuts, DIFFICULTIES, ENTRY_POINTS, nearest_level};
use crate::pack::question::Question;
use crate::platform::Storage;
use crate::random::Random;
use crate::text::dictionary::Dictionary;

/// What kind of question is wanted.
pub struct Wish {
    /// The same seed gives the same question.
    pub seed: u32,
    /// From 1. The nearest will do.
    pub difficulty: u8,
    /// The ids of two categories. If neither is there, any will do.
    pub categories: [u32; 2],
}

/// Where a question is read from, and into.
pub struct Reading<'a> {
    pub(crate) question: &'a mut Question,
    pub(crate) dictionary: &'a mut Dictionary,
    pub(crate) storage: &'a mut dyn Storage,
    pub(crate) scratch: &'a mut [u8],
}

/// The categories that may be drawn from.
struct Selection<'a> {
    all: &'a [Category],
    /// `None` is any.
    ids: Option<[u32; 2]>,
}

impl Selection<'_> {
    fn includes(&self, category: &Category) -> bool {
        self.ids.is_none_or(|[first, second]| category.id == first || category.id == second)
    }

    fn count(&self, category: &Category, level: usize) -> u32 {
        category.sizes.get(level).filter(|_| self.includes(category)).map_or(0, |&size| size.into())
    }

    fn total(&self, level: usize) -> Option<u32> {
        Some(self.all.iter().map(|category| self.count(category, level)).sum()).filter(|&total| total > 0)
    }
}

/// The deck that chance has chosen.
struct Pick {
    bank: usize,
    /// Its place in the bank's decks chunk.
    category: usize,
    level: usize,
    size: u16,
    cuts: Cuts,
}

impl Catalog {
    /// Reads a question with its answers shuffled. Returns `None` if there is none, or its pack is damaged.
    pub(crate) fn lucky_dip(&mut self, wish: &Wish, reading: &mut Reading) -> Option<()> {
        let random = &mut Random::new(wish.seed);
        let pick = self.pick_deck(wish, random)?;
        let bank = pick.bank;
        if self.read_from_deck(pick, random, reading).is_none() {
            self.mark_damaged(bank);
            return None;
        }
        reading.question.shuffle(random);
        Some(())
    }

    /// Each deck is as likely as its share of the questions.
    fn pick_deck(&self, wish: &Wish, random: &mut Random) -> Option<Pick> {
        let mut selection = Selection { all: &self.categories, ids: Some(wish.categories) };
        if !self.categories.iter().any(|category| selection.includes(category)) {
            selection.ids = None;
        }
        let banks_in_play = || {
            self.banks.iter().enumerate().filter(|(_, bank)| {
                self.categories[bank.categories.clone()].iter().any(|category| selection.includes(category))
            })
        };
        // Every category of these banks is cut first. A copy of the generator gives the cuts again.
        let mut for_cuts = *random;
        for _ in banks_in_play().flat_map(|(_, bank)| bank.categories.clone()) {
            Cuts::roll(random);
        }
        let level = nearest_level(usize::from(wish.difficulty - 1), &|level| selection.total(level))?;
        let mut ticket = random.below(selection.total(level)?);
        for (place, bank) in banks_in_play() {
            for (number, category) in self.categories[bank.categories.clone()].iter().enumerate() {
                let (cuts, size) = (Cuts::roll(&mut for_cuts), selection.count(category, level));
                if ticket < size {
                    return Some(Pick { bank: place, category: number, level, size: size as u16, cuts });
                }
                ticket -= size;
            }
        }
        None
    }

    fn read_from_deck(&self, mut pick: Pick, random: &mut Random, reading: &mut Reading) -> Option<()> {
        let Reading { question, dictionary, storage, scratch } = reading;
        let bank = self.banks.get(pick.bank)?;
        let mut decks = Reader(bank.pack(*storage).chunk(bank.layout.decks, scratch)?);
        decks.take(pick.category * DIFFICULTIES * ENTRY_POINTS * 4);
        let (mut start, mut offset) = (0, 0);
        for _ in 0..=pick.level {
            (start, offset) = pick.cuts.next_deck(&mut decks);
        }
        // A deck has few entry points, so this may go on for a question or two.
        let last = (random.below(3) as u16).min(pick.size - 1);
        for drawn in 0..=last {
            if drawn > 0 {
                random.below((pick.size - drawn).into());
            }
            let end = bank.read(offset, question, dictionary, *storage, scratch)?;
            offset = if question.header.is_last_of_deck() { start } else { end };
        }
        Some(())
    }
}

//! Reads a night's questions from the disk, and finds a number to break a tie.

use super::{Night, RunningOrder};
use crate::bytes::Reader as Fields;
use crate::catalog::Packs;
use crate::pack::bank::{Cuts, ENTRY_POINTS, Special};
use crate::pack::night::answer_shuffler;
use crate::pack::question::Question;
use crate::random::Random;
use crate::text::dictionary::Dictionary;

/// From an entry point of a deck, a tie-break goes at most so many questions on.
const LONGEST_WALK: u16 = 16;

#[repr(C)]
pub struct Reader {
    /// What the present question wins, in half points.
    pub points: u16,
    /// The place in the catalog of its bank.
    pub bank: usize,
    /// The number of the question in `ahead` plus one, or 0, and its points.
    ahead_number: u16,
    ahead_points: u16,
    pub question: Question,
    ahead: Question,
    dictionary: Dictionary,
}

impl Reader {
    pub const EMPTY: Self = Self {
        points: 0,
        bank: 0,
        ahead_number: 0,
        ahead_points: 0,
        question: Question::EMPTY,
        ahead: Question::EMPTY,
        dictionary: Dictionary::EMPTY,
    };

    /// Drops the question that was read ahead.
    pub fn forget_ahead(&mut self) {
        self.ahead_number = 0;
    }

    /// Reads what [`Self::read`] would. If that fails, `read` will find out why.
    pub fn read_ahead(&mut self, order: &RunningOrder, number: u16, packs: &mut Packs) -> Option<&Question> {
        if self.ahead_number != number + 1 {
            self.forget_ahead();
            self.ahead_points = order.read(number, &mut self.ahead, &mut self.dictionary, packs)?;
            self.ahead_number = number + 1;
        }
        Some(&self.ahead)
    }

    /// Makes a question the present one, or reports its pack as damaged.
    pub fn read(&mut self, order: &RunningOrder, number: u16, packs: &mut Packs) -> Option<()> {
        if self.read_ahead(order, number, packs).is_none() {
            packs.catalog.mark_damaged(order.bank);
            return None;
        }
        (self.question, self.points, self.bank) = (self.ahead, self.ahead_points, order.bank);
        self.question.shuffle(&mut answer_shuffler(self.ahead.header.key));
        Some(())
    }

    /// Reads the night's next spare question, or else a number from another pack.
    pub fn read_tie_break(
        &mut self,
        night: &mut Night,
        random: &mut Random,
        packs: &mut Packs,
    ) -> Option<()> {
        while let Some(number) = night.order.spares.clone().nth(night.spares_used.into()) {
            night.spares_used += 1;
            if self.read(&night.order, number, packs).is_some() {
                return Some(());
            }
        }
        (0..packs.catalog.banks.len())
            .filter(|&place| place != night.order.bank)
            .find_map(|place| self.draw_number(place, random, packs))
    }

    fn draw_number(&mut self, place: usize, random: &mut Random, packs: &mut Packs) -> Option<()> {
        let bank = &packs.catalog.banks[place];
        (bank.specials != 0 && !bank.is_night_only()).then_some(())?;
        let mut decks = Fields(bank.pack(packs.storage).chunk(bank.specials, packs.scratch)?);
        let (_all_questions, _file_order) = (decks.u16(), decks.u32());
        decks.take(Special::Numbers as usize * (2 + 4 * ENTRY_POINTS));
        let size = Some(decks.u16()).filter(|&size| size > 0)?;
        let (start, mut offset) = Cuts::roll(random).next_deck(&mut decks);
        for _ in 0..=random.below(size.div_ceil(ENTRY_POINTS as u16).min(LONGEST_WALK).into()) {
            let end =
                bank.read(offset, &mut self.question, &mut self.dictionary, packs.storage, packs.scratch)?;
            offset = if self.question.header.is_last_of_deck() { start } else { end };
        }
        self.bank = place;
        Some(())
    }
}

//! The decks of the questions that are more than a choice in words. Only a show deals them.
//!
//! The place in each deck is kept in a record of progress, under the bank's id plus one.

use super::deck::{Deck, pick_by_share};
use crate::bytes::Reader;
use crate::catalog::{Bank, MAX_PACKS, Packs};
use crate::pack::bank::{Cuts, Special};
use crate::random::Random;
use crate::store::records::{Kind, Records};

/// By bank and by [`Special`].
pub struct Specials([[Deck; Special::ALL.len()]; MAX_PACKS]);

fn record_key(bank: &Bank) -> u32 {
    bank.layout.id.wrapping_add(1)
}

impl Specials {
    pub const EMPTY: Self = Self([[Deck::EMPTY; Special::ALL.len()]; MAX_PACKS]);

    /// Readies the decks of a bank. They go on where they stopped, unless the pack has changed.
    pub fn begin(&mut self, place: usize, records: &Records, random: &mut Random, packs: &mut Packs) {
        let bank = &packs.catalog.banks[place];
        if bank.specials == 0 {
            return;
        }
        let Some(mut chunk) = bank.pack(packs.storage).chunk(bank.specials, packs.scratch).map(Reader) else {
            return packs.catalog.mark_damaged(place);
        };
        let (_all_questions, _file_order) = (chunk.u16(), chunk.u32());
        let (mut progress, mut cuts) = (records.get(Kind::Progress, record_key(bank)), Cuts::roll(random));
        let is_unchanged = progress.u32() == bank.layout.stamp;
        for deck in &mut self.0[place] {
            deck.size = chunk.u16();
            (deck.start, deck.next) = cuts.next_deck(&mut chunk);
            if is_unchanged {
                deck.next = progress.u32();
            }
        }
    }

    /// Notes the places, and empties the decks.
    pub fn end(&mut self, records: &mut Records, packs: &mut Packs) {
        for (bank, decks) in packs.catalog.banks.iter().zip(&self.0) {
            if decks.iter().any(|deck| deck.drawn > 0) {
                records.put(Kind::Progress, record_key(bank), packs.scratch, &|out| {
                    out.u32(bank.layout.stamp);
                    decks.iter().for_each(|deck| _ = out.u32(deck.next));
                });
            }
        }
        self.0.as_flattened_mut().fill(Deck::EMPTY);
    }

    /// How many of a kind this game hasn't had.
    pub fn fresh(&self, special: Special) -> u32 {
        self.fresh_by_bank(special).sum()
    }

    fn fresh_by_bank(&self, special: Special) -> impl Iterator<Item = u32> {
        self.0.iter().map(move |decks| u32::from(decks[special as usize].fresh()))
    }

    /// A bank, each as likely as its share of the fresh questions of a kind.
    pub fn pick(&self, special: Special, random: &mut Random) -> Option<usize> {
        pick_by_share(self.fresh_by_bank(special), self.fresh(special), random)
    }

    pub fn deck(&mut self, bank: usize, special: Special) -> &mut Deck {
        &mut self.0[bank][special as usize]
    }
}

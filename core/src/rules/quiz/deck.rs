//! How far the players have got in a deck: the questions of one category and difficulty in one pack.
//!
//! A deck is sorted by key and asked in that order, going round. So drawing a question takes no
//! index, and two keys say which have been asked, even after the pack has been edited.

use crate::bytes::{Reader, Writer};
use crate::pack::question::Header;
use crate::pack::{Pack, following};
use crate::random::Random;

#[derive(Clone, Copy)]
pub struct Deck {
    pub size: u16,
    /// How many have been asked since the deck was last used up.
    pub asked: u16,
    /// How many have been asked in this game.
    pub drawn: u16,
    /// The keys of the first and the last that count as asked.
    first_key: u16,
    last_key: u16,
    /// Offsets in the pack.
    pub start: u32,
    pub next: u32,
}

impl Deck {
    pub const EMPTY: Self =
        Self { size: 0, asked: 0, drawn: 0, first_key: 0, last_key: 0, start: 0, next: 0 };

    /// How many of its questions this game hasn't had.
    pub fn fresh(&self) -> u16 {
        self.size.saturating_sub(self.drawn)
    }

    /// How many can be drawn before any must come again.
    pub fn left(&self) -> u16 {
        self.size.saturating_sub(self.asked.max(self.drawn))
    }

    /// Moves past the question whose chunk lies at `next`, and ends at `end`.
    pub fn advance(&mut self, header: Header, end: u32) {
        if self.asked == 0 {
            self.first_key = header.key;
        }
        self.last_key = header.key;
        self.asked += 1;
        self.drawn += 1;
        self.next = if header.is_last_of_deck() { self.start } else { end };
    }

    pub fn write(&self, out: &mut Writer) {
        out.u32(self.next).u16(self.asked).u16(self.first_key).u16(self.last_key);
    }

    pub fn read(&mut self, record: &mut Reader) {
        (self.next, self.asked) = (record.u32(), record.u16());
        (self.first_key, self.last_key) = (record.u16(), record.u16());
    }

    /// Finds its place again in a pack that has changed, by going through the keys.
    pub fn recount(&mut self, pack: &mut Pack, buffer: &mut [u8]) -> Option<()> {
        let span = self.last_key.wrapping_sub(self.first_key);
        let any_asked = core::mem::take(&mut self.asked) > 0;
        let (mut offset, mut found_next) = (self.start, false);
        self.next = self.start;
        for _ in 0..self.size {
            let chunk = pack.chunk(offset, buffer)?;
            let key = Reader(chunk).u16();
            self.asked += u16::from(any_asked && key.wrapping_sub(self.first_key) <= span);
            if key > self.last_key && !found_next {
                (self.next, found_next) = (offset, true);
            }
            offset = following(offset, chunk);
        }
        Some(())
    }
}

/// The place of one of some shares, each as likely as it is large. `total` is their sum.
pub fn pick_by_share(
    mut shares: impl Iterator<Item = u32>,
    total: u32,
    random: &mut Random,
) -> Option<usize> {
    let mut ticket = random.below(total);
    shares.position(|share| {
        let is_hit = ticket < share;
        ticket = ticket.wrapping_sub(share);
        is_hit
    })
}

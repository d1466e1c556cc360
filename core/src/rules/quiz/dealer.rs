//! Draws questions, so that none returns before its difficulty is used up in the selection.

use super::deck::{Deck, pick_by_share};
use super::specials::Specials;
use super::topics::{Topic, Topics};
use crate::bytes::Reader;
use crate::catalog::Packs;
use crate::pack::Pack;
use crate::pack::bank::{Cuts, DIFFICULTIES, Special, nearest_level};
use crate::pack::question::Question;
use crate::random::Random;
use crate::store::records::{Kind, Records};
use crate::text::dictionary::Dictionary;

/// A deck of special questions has all categories. So many of those that are switched off are passed over.
const MOST_PASSED_OVER: usize = 12;

/// A question that has been read, and is not yet being asked.
struct Ahead {
    bank: usize,
    /// It is 0 if there is no such question.
    offset: u32,
    /// The offset of the chunk that follows it.
    end: u32,
    question: Question,
}

/// The decks, and the question that is being asked.
#[repr(C)]
pub struct Dealer {
    /// The one that is being asked.
    pub question: Question,
    ahead: Ahead,
    specials: Specials,
    /// The categories. They must be loaded before anything is drawn.
    pub topics: Topics,
    /// Which of the dictionaries was used last.
    is_second_latest: bool,
    /// Two, so that a game of two packs needn't go back to the disk for them.
    dictionaries: [Dictionary; 2],
}

impl Dealer {
    /// One without topics.
    pub const EMPTY: Self = Self {
        question: Question::EMPTY,
        ahead: Ahead { bank: 0, offset: 0, end: 0, question: Question::EMPTY },
        specials: Specials::EMPTY,
        topics: Topics::EMPTY,
        is_second_latest: false,
        dictionaries: [Dictionary::EMPTY; 2],
    };

    /// Readies the decks of each bank that is in play, from where the records say.
    pub(crate) fn begin(&mut self, records: &Records, random: &mut Random, packs: &mut Packs) {
        for place in 0..packs.catalog.banks.len() {
            let bank = &packs.catalog.banks[place];
            let topics = &mut self.topics.0[bank.categories.clone()];
            if !topics.iter().any(|topic| topic.is_in_play) {
                continue;
            }
            let mut pack = bank.pack(packs.storage);
            let mut progress = records.get(Kind::Progress, bank.layout.id);
            let is_unchanged = progress.u32() == bank.layout.stamp;
            let readied = pack
                .chunk(bank.layout.decks, packs.scratch)
                .map(|decks| cut(topics, Reader(decks), random))
                .and_then(|()| resume(topics, progress, is_unchanged, &mut pack, packs.scratch));
            if readied.is_none() {
                topics.iter_mut().for_each(|topic| topic.is_in_play = false);
                packs.catalog.mark_damaged(place);
            }
        }
    }

    /// Readies the decks of special questions too, after [`Self::begin`].
    pub(crate) fn begin_specials(&mut self, records: &Records, random: &mut Random, packs: &mut Packs) {
        for place in 0..packs.catalog.banks.len() {
            let topics = &self.topics.0[packs.catalog.banks[place].categories.clone()];
            if topics.iter().any(|topic| topic.is_in_play) {
                self.specials.begin(place, records, random, packs);
            }
        }
    }

    /// Whether [`Self::draw`] has a question left.
    pub(crate) fn has_choices_left(&self) -> bool {
        self.level_for(1).is_some()
    }

    /// How many special questions of a kind this game hasn't had.
    pub(crate) fn fresh_specials(&self, special: Special) -> u32 {
        self.specials.fresh(special)
    }

    /// Draws a special question from a category that is in play.
    pub(crate) fn draw_special(
        &mut self,
        special: Special,
        random: &mut Random,
        packs: &mut Packs,
    ) -> Option<()> {
        for _ in 0..MOST_PASSED_OVER {
            let bank = self.specials.pick(special, random)?;
            let offset = self.specials.deck(bank, special).next;
            let is_read = self.ask(bank, offset, packs).is_some();
            let deck = self.specials.deck(bank, special);
            if !is_read {
                deck.drawn = deck.size;
                continue;
            }
            deck.advance(self.question.header, self.ahead.end);
            if self.topic().is_in_play {
                return Some(());
            }
        }
        None
    }

    /// Like [`Self::draw`], but from the category with that id alone.
    pub(crate) fn draw_from(
        &mut self,
        id: u32,
        difficulty: u8,
        random: &mut Random,
        packs: &mut Packs,
    ) -> Option<()> {
        self.topics.narrow(id);
        let drawn = self.draw(difficulty, random, packs);
        self.topics.widen();
        drawn
    }

    /// Notes what has been asked.
    pub(crate) fn end(&mut self, records: &mut Records, packs: &mut Packs) {
        self.specials.end(records, packs);
        for bank in &packs.catalog.banks {
            let topics = &self.topics.0[bank.categories.clone()];
            if topics.iter().any(|topic| topic.is_in_play) {
                records.put(Kind::Progress, bank.layout.id, packs.scratch, &|out| {
                    out.u32(bank.layout.stamp);
                    for topic in topics {
                        out.u32(topic.id);
                        topic.decks.iter().for_each(|deck| deck.write(out));
                    }
                });
            }
        }
    }

    /// Draws a question that this game hasn't had, of that difficulty or else the nearest.
    pub(crate) fn draw(&mut self, difficulty: u8, random: &mut Random, packs: &mut Packs) -> Option<()> {
        loop {
            let level = self.level_for(difficulty)?;
            let left = self.left(level)?;
            let topic = self.pick(level, left, random)?;
            if left == 0 {
                for topic in self.topics.0.iter_mut().filter(|topic| topic.is_in_play) {
                    topic.decks[level].asked = 0;
                }
            }
            let Topic { bank, decks, .. } = &self.topics.0[topic];
            let is_read = self.ask((*bank).into(), decks[level].next, packs).is_some();
            let deck = &mut self.topics.0[topic].decks[level];
            if is_read {
                deck.advance(self.question.header, self.ahead.end);
                return Some(());
            }
            deck.drawn = deck.size;
        }
    }

    /// Reads what [`Self::draw`] would, and changes nothing that the game depends on.
    pub(crate) fn draw_ahead(&mut self, difficulty: u8, mut random: Random, packs: &mut Packs) -> Option<()> {
        let level = self.level_for(difficulty)?;
        let Topic { bank, decks, .. } = &self.topics.0[self.pick(level, self.left(level)?, &mut random)?];
        self.read((*bank).into(), decks[level].next, packs)
    }

    /// The same for [`Self::draw_special`].
    pub(crate) fn draw_special_ahead(
        &mut self,
        special: Special,
        mut random: Random,
        packs: &mut Packs,
    ) -> Option<()> {
        let bank = self.specials.pick(special, &mut random)?;
        let offset = self.specials.deck(bank, special).next;
        self.read(bank, offset, packs)
    }

    /// The bank of the question that has been read ahead, and the offset of its picture or 0.
    pub(crate) fn picture_ahead(&self) -> (usize, u32) {
        (self.ahead.bank, self.ahead().map_or(0, |question| question.picture))
    }

    /// The question that has been read ahead, if one has.
    pub(crate) fn ahead(&self) -> Option<&Question> {
        (self.ahead.offset != 0).then_some(&self.ahead.question)
    }

    /// Drops the question that was read ahead.
    pub(crate) fn forget_ahead(&mut self) {
        self.ahead.offset = 0;
    }

    /// The category of the question that is being asked.
    pub fn topic(&self) -> &Topic {
        &self.topics.0[self.question.category]
    }

    /// The place in the catalog of that question's bank.
    pub(crate) fn bank(&self) -> usize {
        self.topic().bank.into()
    }

    /// Makes a question the one that is being asked, or reports its pack as damaged.
    fn ask(&mut self, bank: usize, offset: u32, packs: &mut Packs) -> Option<()> {
        let is_ahead = offset != 0 && self.ahead.bank == bank && self.ahead.offset == offset;
        if !is_ahead && self.read(bank, offset, packs).is_none() {
            packs.catalog.mark_damaged(bank);
            return None;
        }
        self.forget_ahead();
        self.question = self.ahead.question;
        Some(())
    }

    /// Reads a question into `ahead`.
    fn read(&mut self, number: usize, offset: u32, packs: &mut Packs) -> Option<()> {
        self.forget_ahead();
        let bank = packs.catalog.banks.get(number)?;
        if self.dictionaries[usize::from(self.is_second_latest)].stamp != bank.layout.stamp {
            self.is_second_latest = !self.is_second_latest;
        }
        let dictionary = &mut self.dictionaries[usize::from(self.is_second_latest)];
        let ahead = &mut self.ahead;
        ahead.end = bank.read(offset, &mut ahead.question, dictionary, packs.storage, packs.scratch)?;
        (ahead.bank, ahead.offset) = (number, offset);
        Some(())
    }

    /// How many questions of a level are left in the selection, or `None` if this game has had all.
    fn left(&self, level: usize) -> Option<u32> {
        let mut total = None;
        for topic in &self.topics.0 {
            let deck = topic.decks.get(level)?;
            if topic.is_in_play && deck.fresh() > 0 {
                total = Some(total.unwrap_or(0) + u32::from(deck.left()));
            }
        }
        total
    }

    fn level_for(&self, difficulty: u8) -> Option<usize> {
        nearest_level(usize::from(difficulty - 1), &|level| self.left(level))
    }

    /// A topic, each as likely as its share of the level's questions that are `left`. When none are,
    /// all come again that this game hasn't had.
    fn pick(&self, level: usize, left: u32, random: &mut Random) -> Option<usize> {
        let share = |topic: &Topic| -> u32 {
            let deck = &topic.decks[level];
            match topic.is_in_play {
                false => 0,
                true if left == 0 => deck.fresh().into(),
                true => deck.left().into(),
            }
        };
        let shares = || self.topics.0.iter().map(share);
        pick_by_share(shares(), if left == 0 { shares().sum() } else { left }, random)
    }
}

/// Starts every deck afresh, at one of its entry points.
fn cut(topics: &mut [Topic], mut decks: Reader, random: &mut Random) {
    for topic in topics {
        let mut cuts = Cuts::roll(random);
        for deck in &mut topic.decks {
            (deck.asked, deck.drawn) = (0, 0);
            (deck.start, deck.next) = cuts.next_deck(&mut decks);
        }
    }
}

/// Goes on where earlier games stopped.
fn resume(
    topics: &mut [Topic],
    mut progress: Reader,
    is_unchanged: bool,
    pack: &mut Pack,
    buffer: &mut [u8],
) -> Option<()> {
    while !progress.is_empty() {
        let id = progress.u32();
        let mut topic = topics.iter_mut().find(|topic| topic.id == id);
        for level in 0..DIFFICULTIES {
            let mut gone = Deck::EMPTY;
            let deck = topic.as_mut().map_or(&mut gone, |topic| &mut topic.decks[level]);
            let entry_point = deck.next;
            deck.read(&mut progress);
            if !is_unchanged && deck.asked == 0 {
                deck.next = entry_point;
            } else if !is_unchanged {
                deck.recount(pack, buffer)?;
            }
        }
    }
    Some(())
}

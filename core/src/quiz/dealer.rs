//! Draws questions, so that none returns before its difficulty is used up in the selection.

use super::DIFFICULTIES;
use super::deck::{Deck, ENTRY_POINTS};
use super::library::{Category, Library};
use super::question::Question;
use crate::bytes::Reader;
use crate::pack::{CHUNK_HEADER, Pack, Scratch, following};
use crate::platform::Storage;
use crate::random::Random;
use crate::store::records::{Kind, Records};
use crate::text::dictionary::Dictionaries;

/// A pack's file order is chunks of this many question offsets.
pub const ORDER_CHUNK: usize = 128;

/// Part of the scratch buffer is for a question while its pack's dictionary loads.
const QUESTION_ROOM: usize = 1536;

/// Which question of a pack is meant.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Nowhere,
    Offset(u32),
    /// In the source files, from 0.
    Number(u16),
}

/// A question that has been read, and is not yet being asked.
struct Ahead {
    bank: usize,
    place: Place,
    /// The offset of the chunk that follows it.
    end: u32,
    question: Question,
}

/// The packs, and the question that is being asked.
#[repr(C)]
pub struct Dealer {
    pub question: Question,
    ahead: Ahead,
    pub library: Library,
    pub dictionaries: Dictionaries,
}

impl Dealer {
    pub const EMPTY: Self = Self {
        library: Library::EMPTY,
        question: Question::EMPTY,
        ahead: Ahead { bank: 0, place: Place::Nowhere, end: 0, question: Question::EMPTY },
        dictionaries: Dictionaries::EMPTY,
    };

    /// Readies the decks of each pack that the selection uses, from where the records say.
    #[inline(never)]
    pub(crate) fn begin(
        &mut self,
        storage: &mut dyn Storage,
        records: Option<&Records>,
        random: &mut Random,
        scratch: &mut Scratch,
    ) {
        for index in 0..self.library.banks.len() {
            let bank = &self.library.banks[index];
            let categories = &mut self.library.categories[bank.first_category..bank.end_category];
            if !categories.iter().any(|category| category.chosen) {
                continue;
            }
            let mut pack = Pack { storage, name: &bank.file };
            let mut progress = records.map_or(Reader(&[]), |records| records.get(Kind::Progress, bank.id));
            let is_unchanged = progress.u32() == bank.stamp;
            let is_sound =
                pack.chunk(bank.decks, scratch).map(|chunk| cut(categories, Reader(chunk), random)).is_some()
                    && resume(categories, progress, is_unchanged, &mut pack, scratch).is_some();
            if !is_sound {
                categories.iter_mut().for_each(|category| category.chosen = false);
                self.library.blame(index);
            }
        }
    }

    /// Draws a question for a book, by chance alone: of one of two categories, or else of any.
    #[inline(never)]
    pub(crate) fn riddle(
        &mut self,
        categories: [u32; 2],
        difficulty: u8,
        storage: &mut dyn Storage,
        random: &mut Random,
        scratch: &mut Scratch,
    ) -> Option<()> {
        let is_named = |category: &Category| category.id == categories[0] || category.id == categories[1];
        let takes_any = !self.library.categories.iter().any(is_named);
        self.library
            .categories
            .iter_mut()
            .for_each(|category| category.chosen = takes_any || is_named(category));
        self.forget_ahead();
        self.begin(storage, None, random, scratch);
        self.draw(difficulty, storage, random, scratch)?;
        // The first of a deck is always at one of its few entry points, so this may go on in that deck.
        for (place, category) in self.library.categories.iter_mut().enumerate() {
            category.chosen = place == self.question.category;
        }
        let level = self.question.difficulty();
        for _ in 0..random.below(3) {
            if self.left(usize::from(level - 1)).is_some() {
                self.draw(level, storage, random, scratch)?;
            }
        }
        self.question.shuffle(random);
        Some(())
    }

    /// Notes what has been asked.
    pub(crate) fn end(&self, records: &mut Records, scratch: &mut Scratch) {
        for bank in &self.library.banks {
            let categories = &self.library.categories[bank.first_category..bank.end_category];
            if categories.iter().any(|category| category.chosen) {
                records.put(Kind::Progress, bank.id, scratch, &|out| {
                    out.u32(bank.stamp);
                    for category in categories {
                        out.u32(category.id);
                        category.decks.iter().for_each(|deck| deck.write(out));
                    }
                });
            }
        }
    }

    /// Draws a question that this game hasn't had, of that difficulty or else the nearest.
    #[inline(never)]
    pub(crate) fn draw(
        &mut self,
        difficulty: u8,
        storage: &mut dyn Storage,
        random: &mut Random,
        scratch: &mut Scratch,
    ) -> Option<()> {
        loop {
            let level = self.nearest_level(usize::from(difficulty - 1))?;
            let category = self.pick(level, random)?;
            if self.left(level) == Some(0) {
                for category in self.library.categories.iter_mut().filter(|category| category.chosen) {
                    category.decks[level].asked = 0;
                }
            }
            let Category { bank, decks, .. } = &self.library.categories[category];
            let is_read = self.ask(*bank, Place::Offset(decks[level].next), storage, scratch).is_some();
            let deck = &mut self.library.categories[category].decks[level];
            if is_read {
                deck.advance(self.question.header, self.ahead.end);
                return Some(());
            }
            deck.drawn = deck.size;
        }
    }

    /// Reads what [`Self::draw`] would, and changes nothing that the game depends on.
    pub(crate) fn draw_ahead(
        &mut self,
        difficulty: u8,
        storage: &mut dyn Storage,
        mut random: Random,
        scratch: &mut Scratch,
    ) -> Option<()> {
        let level = self.nearest_level(usize::from(difficulty - 1))?;
        let Category { bank, decks, .. } = &self.library.categories[self.pick(level, &mut random)?];
        self.read(*bank, Place::Offset(decks[level].next), storage, scratch)
    }

    /// Reads a pack's question by its number in the source files.
    pub fn fetch(
        &mut self,
        bank: usize,
        number: u16,
        storage: &mut dyn Storage,
        scratch: &mut Scratch,
    ) -> Option<()> {
        self.library.banks.get(bank)?;
        self.ask(bank, Place::Number(number), storage, scratch)
    }

    /// Reads what [`Self::fetch`] would. If that fails, `fetch` will find out why.
    pub(crate) fn fetch_ahead(
        &mut self,
        bank: usize,
        number: u16,
        storage: &mut dyn Storage,
        scratch: &mut Scratch,
    ) {
        self.read(bank, Place::Number(number), storage, scratch);
    }

    /// For when the packs may have changed.
    pub(crate) fn forget_ahead(&mut self) {
        self.ahead.place = Place::Nowhere;
    }

    /// The category of the question that is being asked.
    pub fn category(&self) -> &Category {
        &self.library.categories[self.question.category]
    }

    /// Makes a question the one that is being asked, or reports its pack as damaged.
    #[inline(never)]
    fn ask(
        &mut self,
        bank: usize,
        place: Place,
        storage: &mut dyn Storage,
        scratch: &mut Scratch,
    ) -> Option<()> {
        let is_ahead = self.ahead.bank == bank && self.ahead.place == place;
        if !is_ahead && self.read(bank, place, storage, scratch).is_none() {
            self.library.blame(bank);
            return None;
        }
        self.forget_ahead();
        self.question = self.ahead.question;
        Some(())
    }

    /// Reads a question into `ahead`.
    #[inline(never)]
    fn read(
        &mut self,
        number: usize,
        place: Place,
        storage: &mut dyn Storage,
        scratch: &mut Scratch,
    ) -> Option<()> {
        self.forget_ahead();
        let bank = self.library.banks.get(number)?;
        let mut pack = Pack { storage, name: &bank.file };
        let offset = match place {
            Place::Nowhere => return None,
            Place::Offset(offset) => offset,
            Place::Number(number) => offset_of_number(&mut pack, bank.order, number, scratch)?,
        };
        let (room, rest) = scratch.split_at_mut(QUESTION_ROOM);
        self.dictionaries.load(&mut pack, bank.dictionary, bank.stamp, rest)?;
        let (chunk, ahead) = (pack.chunk(offset, room)?, &mut self.ahead);
        ahead.question.read(chunk, self.dictionaries.latest())?;
        ahead.question.category = bank.first_category + usize::from(ahead.question.header.category);
        (ahead.question.category < bank.end_category).then_some(())?;
        (ahead.bank, ahead.place, ahead.end) = (number, place, following(offset, chunk));
        Some(())
    }

    /// How many questions of a level are left in the selection, or `None` if this game has had all.
    #[inline(never)]
    fn left(&self, level: usize) -> Option<u32> {
        let mut total = None;
        for category in &self.library.categories {
            let deck = category.decks.get(level)?;
            if category.chosen && deck.fresh() > 0 {
                total = Some(total.unwrap_or(0) + u32::from(deck.left()));
            }
        }
        total
    }

    /// Of two levels that are equally near, the fuller one lends.
    fn nearest_level(&self, wanted: usize) -> Option<usize> {
        (0..DIFFICULTIES).find_map(|distance| {
            let (below, above) = (wanted.wrapping_sub(distance), wanted + distance);
            let (easier, harder) = (if distance == 0 { None } else { self.left(below) }, self.left(above));
            if easier > harder { Some(below) } else { harder.and(Some(above)) }
        })
    }

    /// A category, each as likely as its share of the level's remaining questions. When none
    /// remain, all come again that this game hasn't had.
    #[inline(never)]
    fn pick(&self, level: usize, random: &mut Random) -> Option<usize> {
        let left = self.left(level)?;
        let share = |category: &Category| -> u32 {
            let deck = &category.decks[level];
            match category.chosen {
                false => 0,
                true if left == 0 => deck.fresh().into(),
                true => deck.left().into(),
            }
        };
        let categories = &self.library.categories;
        let mut ticket = random.below(if left == 0 { categories.iter().map(share).sum() } else { left });
        categories.iter().map(share).position(|share| {
            let is_hit = ticket < share;
            ticket = ticket.wrapping_sub(share);
            is_hit
        })
    }
}

/// Looks a question up in the pack's file order, whose first chunk is at `order`.
fn offset_of_number(pack: &mut Pack, order: u32, number: u16, scratch: &mut Scratch) -> Option<u32> {
    let (chunk, place) = (usize::from(number) / ORDER_CHUNK, usize::from(number) % ORDER_CHUNK);
    let at = order.wrapping_add(chunk as u32 * (CHUNK_HEADER + 4 * ORDER_CHUNK as u32));
    Some(Reader(pack.chunk(at, scratch)?.get(4 * place..)?).u32())
}

/// Starts every deck afresh, at one of its entry points.
fn cut(categories: &mut [Category], mut entry_points: Reader, random: &mut Random) {
    for category in categories {
        let mut ticket = random.below((ENTRY_POINTS as u32).pow(DIFFICULTIES as u32)) as usize;
        for deck in &mut category.decks {
            let mut offsets = Reader(entry_points.take(4 * ENTRY_POINTS));
            (deck.asked, deck.drawn, deck.start) = (0, 0, { offsets }.u32());
            offsets.take(4 * (ticket % ENTRY_POINTS));
            ticket /= ENTRY_POINTS;
            deck.next = offsets.u32();
        }
    }
}

/// Goes on where earlier games stopped.
fn resume(
    categories: &mut [Category],
    mut progress: Reader,
    is_unchanged: bool,
    pack: &mut Pack,
    buffer: &mut [u8],
) -> Option<()> {
    while !progress.is_empty() {
        let id = progress.u32();
        let mut category = categories.iter_mut().find(|category| category.id == id);
        for level in 0..DIFFICULTIES {
            let mut gone = Deck::EMPTY;
            let deck = category.as_mut().map_or(&mut gone, |category| &mut category.decks[level]);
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

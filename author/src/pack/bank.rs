//! A pack of questions: its description, dictionary and decks, then the questions and their order.

use super::compress::Dictionary;
use super::{Builder, Fields};
use crate::questions::Question;
use crate::questions::characters::without_emoji;
use crate::questions::references::Position;
use crate::text::fold;
use questling_core::bytes::id;
use questling_core::pack::bank::DIFFICULTIES;
use questling_core::pack::bank::ENTRY_POINTS;
use questling_core::pack::bank::ORDER_CHUNK;
use questling_core::pack::bank::{BANK, MAX_TITLE};
use questling_core::pack::question::flag;

/// An id that starts with this gives its key in hexadecimal, as in a question read back from a pack.
pub const KEY_PREFIX: &str = "key:";

struct Category {
    id: u32,
    name: Vec<u8>,
    /// The numbers of its questions, by difficulty.
    decks: [Vec<usize>; DIFFICULTIES],
}

/// Packs checked questions. An empty language means that they show in every language.
pub fn build(title: &str, language: &str, questions: &[Question]) -> Vec<u8> {
    let mut pack = Builder::new(1);
    add(&mut pack, title, language, questions);
    pack.finish()
}

/// Adds them to a pack, as one entry of its directory.
pub fn add(pack: &mut Builder, title: &str, language: &str, questions: &[Question]) {
    let (texts, flags): (Vec<Vec<u8>>, Vec<u8>) = questions.iter().map(text_and_flags).unzip();
    let dictionary = Dictionary::learn(&texts);
    let packed: Vec<Vec<u8>> = texts.iter().map(|text| dictionary.compress(text)).collect();
    let categories = categories(questions);
    let describe = |stamp: u32, offsets: [u32; 3]| {
        let mut out = Fields::default();
        out.text(language.as_bytes())
            .text(&stored_name(title))
            .u32(named_id("pack", title))
            .u32(stamp)
            .u16(questions.len() as u16);
        for offset in offsets {
            out.u32(offset);
        }
        out.u8(categories.len() as u8);
        for category in &categories {
            out.u32(category.id).text(&category.name);
            for deck in &category.decks {
                out.u16(deck.len() as u16);
            }
        }
        out.0
    };

    let description = pack.listed(BANK, &describe(0, [0; 3]));
    let decks = pack.chunk(&vec![0; categories.len() * DIFFICULTIES * ENTRY_POINTS * 4]);
    let stored_dictionary = pack.chunk(&dictionary.to_bytes());
    let (mut offsets, mut entry_points) = (vec![0; questions.len()], Fields::default());
    for (number, category) in categories.iter().enumerate() {
        for deck in &category.decks {
            for &index in deck {
                let last = if deck.last() == Some(&index) { flag::LAST_OF_DECK } else { 0 };
                let mut chunk = Fields::default();
                chunk
                    .u16(key(&questions[index]))
                    .u8(number as u8)
                    .u8(flags[index] | last)
                    .bytes(&packed[index]);
                offsets[index] = pack.chunk(&chunk.0);
            }
            for point in 0..ENTRY_POINTS {
                entry_points
                    .u32(deck.get(point * deck.len() / ENTRY_POINTS).map_or(0, |&index| offsets[index]));
            }
        }
    }
    let order = pack.bytes.len() as u32;
    for group in offsets.chunks(ORDER_CHUNK) {
        pack.chunk(&group.iter().flat_map(|offset| offset.to_be_bytes()).collect::<Vec<u8>>());
    }
    pack.replace(decks, &entry_points.0);
    // The core takes a stamp of 0 for "no pack".
    let stamp = id(&pack.bytes).max(1);
    pack.replace(description, &describe(stamp, [stored_dictionary, decks, order]));
}

fn stored_name(name: &str) -> Vec<u8> {
    fold(&without_emoji(name)).bytes.into_iter().take(MAX_TITLE).collect()
}

/// The number that a pack or a category is known by in saved data.
pub fn named_id(kind: &str, name: &str) -> u32 {
    id(format!("{kind}/{}", name.to_lowercase()).as_bytes())
}

/// A question without an id is known by its wording.
fn key(question: &Question) -> u16 {
    let given = question.id.strip_prefix(KEY_PREFIX).and_then(|hex| u16::from_str_radix(hex, 16).ok());
    let hash = id(if question.id.is_empty() { &question.text } else { &question.id }.as_bytes());
    given.unwrap_or((hash.wrapping_mul(0x9E37_79B1) >> 16) as u16)
}

/// In the order in which they first appear.
fn categories(questions: &[Question]) -> Vec<Category> {
    let mut categories: Vec<Category> = Vec::new();
    for (index, question) in questions.iter().enumerate() {
        let id = named_id("category", question.category());
        let place = categories.iter().position(|category| category.id == id).unwrap_or_else(|| {
            categories.push(Category {
                id,
                name: stored_name(question.category()),
                decks: Default::default(),
            });
            categories.len() - 1
        });
        categories[place].decks[usize::from(question.level() - 1)].push(index);
    }
    for deck in categories.iter_mut().flat_map(|category| &mut category.decks) {
        deck.sort_by_cached_key(|&index| key(&questions[index]));
    }
    categories
}

/// A question's text as it is stored, and its flags. If some answer needs a certain [`Position`],
/// the game keeps the stored order.
fn text_and_flags(question: &Question) -> (Vec<u8>, u8) {
    let answers = &question.answers;
    let positions: Vec<Position> = answers.iter().map(|answer| Position::of(answer, answers.len())).collect();
    let is_ordered = positions.iter().any(|&position| position != Position::Anywhere);
    let mut order: Vec<usize> = (0..answers.len()).collect();
    if is_ordered {
        // Files that give the right answer first mustn't give it away by that.
        order.sort_by_key(|&index| (positions[index], id(answers[index].as_bytes())));
    }
    let right = order.iter().position(|&index| index == question.right).unwrap_or(0) as u8;
    let fields = [&question.text, &question.note]
        .into_iter()
        .chain(order.iter().map(|&index| &question.answers[index]));
    let mut text = fields.map(|field| fold(field).bytes).collect::<Vec<_>>().join(&b'\n');
    text.push(b'\n');
    (text, question.level() | right << flag::RIGHT_SHIFT | if is_ordered { flag::ORDERED } else { 0 })
}

//! Reads packs back, with the game's own reader.

use super::bank::KEY_PREFIX;
use super::contents;
use super::question_picture::QuestionPicture;
use crate::clip::Clip;
use crate::files::Files;
use crate::questions::Question;
use crate::questions::media::Attachment;
use crate::report::{Place, Problem, Severity::Fatal};
use crate::text::unfold;
use questling_core::catalog::shelf::BOOK;
use questling_core::catalog::{Catalog, Languages, Packs};
use questling_core::pack::bank::{BANK, BankChunk, CategoryRow};
use questling_core::pack::night::ONE_POINT;
use questling_core::pack::{self, MAX_CHUNK, Pack, PackError, question};
use questling_core::rules::night::RunningOrder;
use questling_core::text::dictionary::Dictionary;
use std::collections::HashMap;
use std::sync::Arc;

const NAME: &str = "it.pack";

/// How many books a pack holds. If it has any, all of it is checked for damage.
pub fn books(bytes: &[u8]) -> Result<usize, Problem> {
    let count = (0..).take_while(|number| contents::lists(bytes, BOOK + number)).count();
    if count == 0 || contents::is_undamaged(bytes) { Ok(count) } else { Err(damaged()) }
}

fn damaged() -> Problem {
    Fatal.because("the pack is damaged", "build it again from its sources")
}

/// A pack's questions, in their author's order. `place` is the pack's file.
pub fn questions(place: &Place, bytes: &[u8]) -> Result<Vec<Question>, Problem> {
    let (mut files, mut scratch) = (Files::default(), [0; MAX_CHUNK]);
    files.add(NAME, bytes);

    let mut pack = Pack { storage: &mut files, name: NAME.as_bytes() };
    let bank = match pack.directory(&mut scratch) {
        Ok(directory) => pack::find(directory, BANK)
            .ok_or_else(|| Fatal.because("the pack holds no questions", "leave it out"))?,
        Err(PackError::OtherVersion) => {
            return Err(Fatal.because("the pack is from a newer Questling", "update Questling"));
        }
        Err(_) => return Err(damaged()),
    };
    let description = pack.chunk(bank, &mut scratch).ok_or_else(damaged)?.to_vec();
    let BankChunk { language, layout, category_count, mut categories, .. } = BankChunk::decode(&description);
    let categories: Vec<String> =
        (0..category_count).map(|_| unfold(CategoryRow::decode(&mut categories).name)).collect();
    pack.chunk(layout.decks, &mut scratch).ok_or_else(damaged)?;
    let mut catalog = Box::new(Catalog::EMPTY);
    catalog.scan(&mut files, Languages { own: language, borrowed: language }, &mut scratch);
    let is_night_only = catalog.banks.first().ok_or_else(damaged)?.is_night_only();
    let packs = &mut Packs { catalog: &mut catalog, storage: &mut files, scratch: &mut scratch };
    let mut order = RunningOrder::EMPTY;
    order.load(0, packs).ok_or_else(damaged)?;
    let (mut question, mut dictionary) = (question::Question::EMPTY, Box::new(Dictionary::EMPTY));
    let (mut pictures, mut sounds) = (HashMap::new(), HashMap::new());
    let read = |number: u16| {
        let points = order.read(number, &mut question, &mut dictionary, packs).ok_or_else(damaged)?;
        let pack = &mut Pack { storage: packs.storage, name: NAME.as_bytes() };
        Ok(Question {
            is_number_by_default: false,
            place: place.at(usize::from(number) + 1),
            id: format!("{KEY_PREFIX}{:04x}", question.header.key),
            category: categories.get(usize::from(question.header.category)).ok_or_else(damaged)?.clone(),
            round: round_name(&order, number),
            points: Some(points).filter(|&points| points != ONE_POINT),
            is_night_only,
            origin: String::new(),
            difficulty: Some(question.difficulty()),
            text: unfold(question.text()),
            answers: (0..question.answers).map(|place| unfold(question.answer(place))).collect(),
            right: question.right.into(),
            note: unfold(question.note()),
            kind: question.kind,
            picture: attachment(question.picture, &mut pictures, |offset| {
                QuestionPicture::stored(pack, offset)
            })?,
            sound: attachment(question.sound, &mut sounds, |offset| Clip::stored(pack, offset))?,
        })
    };
    (0..order.spares.end).map(read).collect()
}

/// A name that puts the question of that number into the same round again.
fn round_name(order: &RunningOrder, number: u16) -> String {
    let place = usize::from(order.round_of(number));
    let title = &order.rounds[place].title;
    if order.spares.contains(&number) {
        "Tie-break".into()
    } else if order.has_rounds()
        && (title.is_empty() || order.rounds[..place].iter().any(|it| it.title == *title))
    {
        (place + 1).to_string()
    } else {
        unfold(title)
    }
}

/// The picture or sound at an offset, if that isn't 0. A pack keeps no names of files, so it is called after its place.
fn attachment<T>(
    offset: u32,
    known: &mut HashMap<u32, Arc<T>>,
    read: impl FnOnce(u32) -> Option<T>,
) -> Result<Option<Attachment<T>>, Problem> {
    if offset == 0 {
        return Ok(None);
    }
    let content = match known.get(&offset) {
        Some(content) => content.clone(),
        None => Arc::new(read(offset).ok_or_else(damaged)?),
    };
    known.insert(offset, content.clone());
    Ok(Some(Attachment { name: format!("(in the pack at {offset})"), content: Some(content) }))
}

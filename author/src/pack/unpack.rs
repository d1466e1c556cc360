//! Reads packs back, with the game's own reader.

use super::bank::KEY_PREFIX;
use crate::files::Files;
use crate::questions::Question;
use crate::report::{Place, Problem, Severity::Fatal};
use crate::text::unfold;
use questling_core::bytes::Reader;
use questling_core::catalog::shelf::BOOK;
use questling_core::catalog::{Catalog, Languages, Packs};
use questling_core::pack::bank::BANK;
use questling_core::pack::{self, MAX_CHUNK, Pack, PackError};
use questling_core::rules::quiz::dealer::Dealer;

const NAME: &str = "it.pack";

/// How many books a pack holds. If it has any, all of it is checked for damage.
pub fn books(bytes: &[u8]) -> Result<usize, Problem> {
    let (mut files, mut scratch) = (Files::default(), [0; MAX_CHUNK]);
    files.add(NAME, bytes);
    let mut pack = Pack { storage: &mut files, name: NAME.as_bytes() };
    let Ok(directory) = pack.directory(&mut scratch) else { return Ok(0) };
    let count = (0..).map_while(|number| pack::find(directory, BOOK + number)).count();
    let mut offset = pack::DIRECTORY_OFFSET;
    while count > 0 && (offset as usize) < bytes.len() {
        offset = pack::following(offset, pack.chunk(offset, &mut scratch).ok_or_else(damaged)?);
    }
    Ok(count)
}

fn damaged() -> Problem {
    Fatal.because("the pack is damaged", "build it again from its sources")
}

/// A pack's questions, in their author's order. `place` is the pack's file.
pub fn questions(place: &Place, bytes: &[u8]) -> Result<Vec<Question>, Problem> {
    let (mut files, mut scratch, mut dealer) = (Files::default(), [0; MAX_CHUNK], Box::new(Dealer::EMPTY));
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
    let language = Reader(pack.chunk(bank, &mut scratch).ok_or_else(damaged)?).text().to_vec();
    let mut catalog = Box::new(Catalog::EMPTY);
    catalog.scan(&mut files, Languages { own: &language, borrowed: &language }, &mut scratch);
    let bank = catalog.banks.first().ok_or_else(damaged)?;
    let (count, decks) = (bank.layout.questions, bank.layout.decks);
    Pack { storage: &mut files, name: NAME.as_bytes() }.chunk(decks, &mut scratch).ok_or_else(damaged)?;

    let packs = &mut Packs { catalog: &mut catalog, storage: &mut files, scratch: &mut scratch };
    dealer.topics.load(packs);
    let read = |number: u16| {
        dealer.fetch(0, number, packs).ok_or_else(damaged)?;
        let question = &dealer.question;
        Ok(Question {
            place: place.at(usize::from(number) + 1),
            id: format!("{KEY_PREFIX}{:04x}", question.header.key),
            category: unfold(&dealer.topic().name),
            origin: String::new(),
            difficulty: Some(question.difficulty()),
            text: unfold(question.text()),
            answers: (0..question.answers).map(|place| unfold(question.answer(place))).collect(),
            right: question.right.into(),
            note: unfold(question.note()),
        })
    };
    (0..count).map(read).collect()
}

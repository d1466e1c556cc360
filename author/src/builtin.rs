//! The questions and books that come with Questling.

use crate::book::source::Source;
use crate::files::Files;
use crate::questions::{self, Question};
use crate::report::Report;
use encoding_rs::UTF_8;
use questling_adventures::BOOKS;
use questling_questions::{Bank, Dir, EXTRA};
use std::io::ErrorKind;

/// One language's questions.
pub fn questions_of(bank: &Bank, report: &mut Report) -> Vec<Question> {
    let found = tables(&bank.folder, bank.language, report).into_iter().flatten().collect();
    questions::check::pack(found, report)
}

/// One language's quiz nights. Each is called after its file, which is its questions' origin.
pub fn nights_of(bank: &Bank, report: &mut Report) -> Vec<Vec<Question>> {
    let mut nights = tables(&bank.nights, &format!("nights/{}", bank.language), report);
    nights.iter_mut().flatten().for_each(|question| question.is_night_only = true);
    nights.into_iter().map(|night| questions::check::pack(night, report)).collect()
}

/// Whether the standard floppy has no room for one of our questions.
pub fn is_extra(question: &Question) -> bool {
    question.place.file.rsplit('/').next().is_some_and(|name| name.starts_with(EXTRA))
}

/// The questions of each file in a folder, with their pictures and sounds.
fn tables(folder: &Dir, path: &str, report: &mut Report) -> Vec<Vec<Question>> {
    let mut sources: Vec<_> = folder.files().filter(|file| questions::is_source(file.path())).collect();
    sources.sort_by_key(|file| file.path());
    let beside = |name: &str| Ok(folder.get_file(name).ok_or(ErrorKind::NotFound)?.contents().to_vec());
    let mut tables = Vec::new();
    for file in sources {
        let name = format!("questions/{path}/{}", file.path().display());
        let mut found = questions::read::file_in(Some(UTF_8), &name, file.contents(), report).questions;
        questions::media::load(&mut found, &beside, report);
        tables.push(found);
    }
    tables
}

/// Whether one of the game's own books has that id.
pub fn has_book(id: &str) -> bool {
    BOOKS.contains(id)
}

/// The id of the adventure that needs a floppy of its own.
const LONG_ADVENTURE: &str = "wintertoll";

/// The sources of the books that every game has, and that mods can change.
pub fn books() -> Vec<Source> {
    BOOKS.dirs().filter(|folder| folder.path() != LONG_ADVENTURE).map(source).collect()
}

/// The source of *The Winter Toll*.
pub fn long_adventure() -> Option<Source> {
    BOOKS.get_dir(LONG_ADVENTURE).map(source)
}

fn source(folder: &Dir) -> Source {
    let id = folder.path().to_string_lossy().into_owned();
    let mut files = Files::default();
    for file in folder.files().chain(folder.dirs().flat_map(|inner| inner.files())) {
        let name = file.path().strip_prefix(folder.path()).unwrap_or(file.path());
        files.add(name.to_string_lossy().replace('\\', "/"), file.contents());
    }
    let label = format!("adventures/books/{id}");
    Source { id, label, is_folder: true, files, ..Source::default() }
}

/// The stock of tiles, and a map to start from.
pub fn tiles() -> Files {
    Files(questling_assets::TILES.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect())
}

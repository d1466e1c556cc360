//! Builds the content with some of the records, and checks that it plays.

use super::authorship::Blame;
use super::build::Build;
use super::code::Code;
use super::families;
use super::merge::{Merged, Merger};
use super::record::{Note, Outcome, Record};
use super::table::Entry;
use crate::assets::{Assets, FALLBACK};
use crate::book::source::Source;
use crate::book::{Book, write};
use crate::content::Content;
use crate::report::{Problem, Report, Severity};
use questling_core::catalog::shelf::MAX_BOOKS;
use questling_core::catalog::{MAX_CATEGORIES, MAX_PACKS};
use std::collections::BTreeSet;

pub const MAX_LANGUAGES: usize = 12;

/// The checks of a trial, from the quickest to the slowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Whether the game has room for so many adventures, languages and packs.
    Counting,
    /// Whether the books can be read.
    Reading,
    /// Whether the game's own pack and the books can be packed.
    Packing,
}

/// Content that has passed, and what has become of the records.
pub struct Success {
    pub content: Content,
    pub merged: Merged,
}

/// What keeps the content from playing, as far as the first stage that has found anything.
pub struct Failure {
    pub stage: Stage,
    pub faults: Vec<Fault>,
}

pub struct Fault {
    pub problem: Problem,
    /// If it lies in something that a record has written.
    pub blame: Option<Blame>,
}

/// Tries the records of those indices, with the checks up to a stage.
pub fn run(
    merger: &Merger,
    records: &[Record],
    indices: &[usize],
    last_stage: Stage,
) -> Result<Success, Failure> {
    let mut merged = merger.merge(records, indices);
    let mut build = Build::new(merger.base, merger.mods, records, &merged.tables);
    for family in families::ALL {
        let entries = merged.tables[family.schema.name].entries.iter();
        let written: Vec<&Entry> =
            entries.filter(|entry| !entry.writers.is_empty() && !entry.is_shadowed).collect();
        (family.apply)(&written, &mut build);
    }
    check(&mut build, last_stage)?;
    let Build { content, notes, rejected, .. } = build;
    merged.notes.extend(notes);
    for index in rejected {
        merged.outcomes[index] = Outcome::Rejected;
    }
    Ok(Success { content, merged })
}

fn check(build: &mut Build, last_stage: Stage) -> Result<(), Failure> {
    check_counts(&build.content).map_err(|cause| past_limit(Stage::Counting, cause))?;
    if last_stage == Stage::Counting {
        return Ok(());
    }
    let books = read_books(build)?;
    if last_stage == Stage::Reading {
        return Ok(());
    }
    build.content.game_pack().map_err(|error| past_limit(Stage::Packing, format!("{error:#}")))?;
    // Even words and pictures go into a book, so one that no record has edited is checked too.
    for (book, mut report) in books {
        if write::pack(&book, &build.content.assets, FALLBACK, &mut report).is_none() {
            let faults = errors(report).map(|(_, problem)| Fault { problem, blame: None });
            return Err(Failure { stage: Stage::Packing, faults: faults.collect() });
        }
        let warnings = new_warnings(&book.id, report, build);
        build.notes.extend(warnings);
    }
    Ok(())
}

fn past_limit(stage: Stage, cause: String) -> Failure {
    let problem = Code::PastLimit.error(cause, "leave something out, or switch another mod off");
    Failure { stage, faults: vec![Fault { problem, blame: None }] }
}

fn check_counts(Content { assets, banks, books, .. }: &Content) -> Result<(), String> {
    let check = |what: &str, count: usize, limit: usize| {
        if count > limit { Err(format!("the game has room for {limit} {what}")) } else { Ok(()) }
    };
    check("adventures", books.len(), MAX_BOOKS)?;
    check("languages", assets.languages.len(), MAX_LANGUAGES)?;
    for language in &assets.languages {
        let (mut packs, mut categories) = (0, 0);
        for bank in banks.iter().filter(|bank| bank.shows_in(language, assets)) {
            let names: BTreeSet<String> =
                bank.questions.iter().map(|it| it.category().to_lowercase()).collect();
            packs += 1;
            categories += names.len();
        }
        check("packs of questions", packs, MAX_PACKS)?;
        check("categories", categories, MAX_CATEGORIES)?;
    }
    Ok(())
}

/// Each book with its warnings.
fn read_books(build: &Build) -> Result<Vec<(Book, Report)>, Failure> {
    let (mut books, mut faults) = (Vec::new(), Vec::new());
    for source in &build.content.books {
        let mut report = Report::default();
        match Book::read(source, &build.content.assets, &mut report) {
            Some(book) => books.push((book, report)),
            None => {
                let lines = build.authorship.of_book(source);
                faults.extend(
                    errors(report).map(|(place, problem)| Fault { problem, blame: lines.blame(&place) }),
                );
            }
        }
    }
    if faults.is_empty() { Ok(books) } else { Err(Failure { stage: Stage::Reading, faults }) }
}

fn errors(report: Report) -> impl Iterator<Item = (crate::report::Place, Problem)> {
    let errors = report.0.into_iter().filter(|(_, problem)| problem.severity == Severity::Fatal);
    errors.map(|(place, problem)| (place, of_edited_book(problem)))
}

/// Its excerpt would show a file that only exists in memory.
fn of_edited_book(problem: Problem) -> Problem {
    Code::BadBook.mark(Problem { excerpt: String::new(), ..problem })
}

/// The warnings that the edits have brought into a book, each for the record that it is about.
fn new_warnings(id: &str, report: Report, build: &Build) -> Vec<Note> {
    let find = |sources: &'_ [Source]| sources.iter().rposition(|source| source.id == id);
    let (Some(last_editor), Some(edited), Some(unedited)) =
        (build.authorship.last_editor(id), find(&build.content.books), find(&build.unedited_books))
    else {
        return Vec::new();
    };
    if report.0.is_empty() {
        return Vec::new();
    }
    let mut known = warnings_of(&build.unedited_books[unedited], &build.content.assets);
    let lines = build.authorship.of_book(&build.content.books[edited]);
    let mut notes = Vec::new();
    for (place, problem) in report.0 {
        if known.insert(problem.cause.clone()) {
            let record = &build.records[lines.blame(&place).map_or(last_editor, |blame| blame.record)];
            notes.push(Note {
                owner: record.owner,
                place: record.place.clone(),
                problem: of_edited_book(problem),
            });
        }
    }
    notes
}

fn warnings_of(source: &Source, assets: &Assets) -> BTreeSet<String> {
    let mut report = Report::default();
    Book::read(source, assets, &mut report);
    report.0.into_iter().map(|(_, problem)| problem.cause).collect()
}

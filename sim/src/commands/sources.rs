//! `questling check`, `import` and `pack`.

use super::{Options, mods};
use crate::book_files::is_book;
use crate::paths;
use crate::search::sources_in;
use crate::writing::{ensure_replaceable, replace};
use anyhow::{Context, Result, bail, ensure};
use questling_author::assets::Assets;
use questling_author::content::Bank;
use questling_author::questions::{self, export};
use questling_author::report::{Place, Report, Severity};
use questling_author::sources::Found;
use questling_author::text::{printable, tidy};
use questling_core::pack::MAGIC;
use questling_core::rules::quiz::game::MIN_ROUNDS;
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn check(options: &Options, paths: &[PathBuf]) -> Result<()> {
    let (mods, others) = mods::among(paths);
    let of_mods = if mods.is_empty() { Ok(()) } else { mods::check(options, &mods) };
    // Both are checked and reported before either fails the command.
    if !others.is_empty() {
        check_sources(options, &others)?;
    }
    of_mods
}

fn check_sources(options: &Options, paths: &[PathBuf]) -> Result<()> {
    let (assets, mut report) = (options.assets()?, Report::default());
    let found = load_for_play(options, paths, &assets, &mut report);
    // Some limits of a book show only when it is compiled.
    for book in &found.books {
        questling_author::book::write::pack(book, &assets, options.language_or_default(), &mut report);
    }
    writeln!(std::io::stdout(), "{report}{}", summary(&found, &report))?;
    options.ensure_acceptable(&report, Severity::Faulty)?;
    ensure_playable(&found)
}

pub fn import(options: &Options, file: &Path) -> Result<()> {
    let mut report = Report::default();
    let found =
        sources_in(&[file.into()], options.encoding, &mut report).check(&options.assets()?, &mut report);
    accept(options, &found, &mut report)?;
    ensure!(
        !found.questions.is_empty(),
        "{} holds a book, and only questions can be imported",
        file.display()
    );
    Ok(std::io::stdout().write_all(&export::csv(&found.questions)?)?)
}

pub fn pack(options: &Options, paths: &[PathBuf], out: &Path) -> Result<()> {
    ensure_replaceable(out, "pack", |old| old.starts_with(&MAGIC))?;
    if let Some(path) = mods::among(paths).0.first() {
        bail!(
            "{} is a mod, and a pack can't hold one; `questling disk` carries mods to the Amiga",
            path.display()
        );
    }
    let Built { bytes, skipped } = build(options, paths, &title(out), &options.assets()?)?;
    replace(out, &bytes).with_context(|| format!("can't write {}", out.display()))?;
    writeln!(std::io::stdout(), "Wrote {}: {} bytes.", printable(&out.to_string_lossy()), bytes.len())?;
    print_skipped(skipped)
}

/// The last line of a command that has gone on without some questions.
pub fn print_skipped(count: usize) -> Result<()> {
    if count > 0 {
        writeln!(std::io::stdout(), "{} skipped.", counted(count, "question"))?;
    }
    Ok(())
}

/// A pack, and how many questions of its sources it lacks.
pub struct Built {
    pub bytes: Vec<u8>,
    pub skipped: usize,
}

/// Reports on some sources, and packs what can be played of them.
pub fn build(options: &Options, paths: &[PathBuf], title: &str, assets: &Assets) -> Result<Built> {
    let mut report = Report::default();
    let found = load_for_play(options, paths, assets, &mut report);
    let pack = found.pack(title, assets, options.language_or_default(), &mut report);
    accept(options, &found, &mut report)?;
    Ok(Built { bytes: pack.context("the input is faulty")?, skipped: report.skipped() })
}

/// Reports on a file or folder of questions, and gives those that can be played.
pub fn quiz(options: &Options, path: &Path, assets: &Assets) -> Result<Bank> {
    let mut report = Report::default();
    let found = load_for_play(options, &[path.into()], assets, &mut report);
    accept(options, &found, &mut report)?;
    ensure!(
        found.book_packs.is_empty(),
        "{} is a pack with a book; put it into the data folder to play it",
        path.display()
    );
    ensure!(!found.questions.is_empty(), "{} holds books; name one of them", path.display());
    Ok(Bank { title: title(path), language: String::new(), questions: found.questions })
}

/// For the commands that take only a book. A text file may be a book that is just begun.
pub fn ensure_no_questions(path: &Path) -> Result<()> {
    let is_text = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    ensure!(
        is_text || !path.is_file() || !questions::is_source(path) || is_book(path),
        "{0} is no book; if it holds questions, `questling {0}` plays them",
        path.display()
    );
    Ok(())
}

/// A pack is called after a file or folder.
pub fn title(path: &Path) -> String {
    tidy(&paths::named(path).file_stem().unwrap_or_default().to_string_lossy())
}

fn load_for_play(options: &Options, paths: &[PathBuf], assets: &Assets, report: &mut Report) -> Found {
    let found = sources_in(paths, options.encoding, report).check(assets, report);
    if (1..MIN_ROUNDS.into()).contains(&found.questions.len()) {
        report.warn(
            &Place::new(&paths[0].to_string_lossy()),
            format!(
                "too few questions for a game: there are {}, and the shortest needs {MIN_ROUNDS}",
                found.questions.len()
            ),
            "add more, or play them together with another pack or as a quiz night",
        );
    }
    found
}

fn ensure_playable(found: &Found) -> Result<()> {
    ensure!(
        !found.questions.is_empty() || !found.books.is_empty() || !found.book_packs.is_empty(),
        "no question can be played"
    );
    Ok(())
}

/// Prints the report, and fails unless the command can go on. Only a command that fails prints errors.
fn accept(options: &Options, found: &Found, report: &mut Report) -> Result<()> {
    let verdict = options.ensure_acceptable(report, Severity::Fatal).and_then(|()| ensure_playable(found));
    if verdict.is_ok() {
        report.tolerate_faulty_questions();
    }
    // In one piece, since standard error has no buffer.
    let text = format!("{report}{}", summary(found, report));
    eprintln!("{text}");
    verdict
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn summary(Found { questions, books, book_count, book_packs }: &Found, report: &Report) -> String {
    let mut parts = Vec::new();
    if !questions.is_empty() || *book_count + book_packs.len() == 0 {
        let levels = [1, 2, 3, 4, 5]
            .map(|level| questions.iter().filter(|question| question.level() == level).count().to_string());
        parts.push(format!(
            "{} (by difficulty: {}), {} skipped",
            counted(questions.len(), "question"),
            levels.join("/"),
            report.skipped()
        ));
    }
    if !books.is_empty() {
        let sections = books.iter().map(|book| book.original().text.sections.len()).sum();
        parts.push(format!("{} with {}", counted(books.len(), "book"), counted(sections, "section")));
    }
    if !book_packs.is_empty() {
        parts.push(format!("{} with books", counted(book_packs.len(), "pack")));
    }
    if report.count(Severity::Fatal) > 0 {
        parts.push(counted(report.count(Severity::Fatal), "error"));
    }
    parts.push(counted(report.count(Severity::Warning), "warning"));
    parts.join(", ") + "."
}

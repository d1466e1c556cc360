//! The small tools for books: `questling map`, `odds`, `dump` and `tiles`.

use super::Options;
use crate::file_system::{self, FileSystem};
use crate::writing::{save, save_new_folder};
use anyhow::{Context, Result, ensure};
use questling_author::assets::languages_to_try;
use questling_author::book::Book;
use questling_author::book::dump::Listing;
use questling_author::book::map::Map;
use questling_author::book::session::Session;
use questling_author::builtin;
use questling_author::content::Content;
use questling_author::find::books;
use questling_author::report::{Report, Severity};
use questling_core::rules::book::check;
use std::io::Write;
use std::path::Path;

/// The book at a path, or else the game's own of that name. What is wrong with it goes to standard error.
fn read(options: &Options, path: &Path, content: &Content) -> Result<Book> {
    super::sources::ensure_no_questions(path)?;
    let mut report = Report::default();
    let long = builtin::long_adventure();
    let own = content.books.iter().chain(&long).find(|it| !path.exists() && path.as_os_str() == &*it.id);
    let book = own
        .cloned()
        .or_else(|| books::read(&FileSystem, path, &mut report))
        .and_then(|source| Book::read(&source, &content.assets, &mut report));
    eprint!("{report}");
    options.maker().ensure_acceptable(&report, Severity::Fatal)?;
    book.context("the input is faulty")
}

/// A book, and a game of it in the chosen language or else its own.
pub fn open(options: &Options, path: &Path) -> Result<(Book, Session)> {
    let (content, mut report) = (options.content()?, Report::default());
    let book = read(options, path, &content)?;
    // A book may state a language that the game doesn't speak.
    let wanted =
        languages_to_try(book.original().language().unwrap_or_default(), options.language_or_default());
    let own = wanted.into_iter().find(|tag| content.assets.languages.iter().any(|spoken| spoken == tag));
    let language = options.lang.as_deref().or(own).unwrap_or(options.language_or_default());
    let session = content.into_session(&book, language, &mut report);
    eprint!("{report}");
    Ok((book, session?))
}

pub fn map(options: &Options, path: &Path, as_dot: bool, out: Option<&Path>) -> Result<()> {
    let book = read(options, path, &options.content()?)?;
    let map = Map::new(&book, book.edition(options.language_or_default()));
    let is_named = |extensions: &[&str]| {
        out.and_then(Path::extension)
            .is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
    };
    let text = if as_dot || is_named(&["dot", "gv"]) { map.dot() } else { map.svg() }?;
    let Some(out) = out else { return Ok(std::io::stdout().write_all(text.as_bytes())?) };
    ensure!(
        !out.exists() || is_named(&["svg", "dot", "gv"]),
        "{} exists and is no map, so it stays as it is",
        out.display()
    );
    save(out, text.as_bytes())
}

pub fn odds(attributes: [i16; 3], skill: i16, modifier: i16) -> Result<()> {
    let attributes = attributes.map(|attribute| attribute.saturating_sub(modifier));
    let rolls = (0..8000).map(|roll| [roll / 400 + 1, roll / 20 % 20 + 1, roll % 20 + 1]);
    let qualities: Vec<i16> =
        rolls.filter_map(|rolls| check::points_left(rolls, attributes, skill)).map(check::quality).collect();
    let share = |count: usize| format!("{count}/8000 ({:.2}%)", count as f64 / 80.0);
    let mut out = std::io::stdout().lock();
    writeln!(out, "{} pass", share(qualities.len()))?;
    for level in 1..=6 {
        writeln!(out, "quality {level}: {}", share(qualities.iter().filter(|&&it| it == level).count()))?;
    }
    Ok(())
}

pub fn dump(file: &Path) -> Result<()> {
    let bytes = file_system::read(file)?;
    let listing = Listing::of(&bytes).with_context(|| format!("can't list {}", file.display()))?;
    std::io::stdout().write_all(listing.text.as_bytes())?;
    ensure!(
        listing.faults == 0,
        "{} is undamaged, but has bad code where the listing says so. That is a fault of Questling",
        file.display()
    );
    Ok(())
}

pub fn tiles(options: &Options, out: &Path) -> Result<()> {
    save_new_folder(out, &builtin::tiles())?;
    options.announce(&format!("Wrote {}.", out.display()))
}

//! `questling playtest`, `map` and `odds`.

use super::Options;
use super::mods::write_new_folder;
use crate::file_system::FileSystem;
use crate::writing::replace;
use anyhow::{Context, Result, ensure};
use questling_author::assets::languages_to_try;
use questling_author::book::dump::Listing;
use questling_author::book::map::Map;
use questling_author::book::playtest::{FightTally, Findings, Origin, Route, Tally, Trouble};
use questling_author::book::session::Session;
use questling_author::book::{Book, Edition};
use questling_author::builtin;
use questling_author::content::Content;
use questling_author::find::{Tree, books};
use questling_author::make::counted;
use questling_author::report::{Report, Severity};
use questling_author::text::printable;
use questling_core::rules::book::check;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

/// The book at a path, or else the game's own of that name. What is wrong with it goes to standard error.
pub fn read(options: &Options, path: &Path, content: &Content) -> Result<Book> {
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

/// A path as one word for a shell.
fn quoted(path: &Path) -> String {
    let text = printable(&path.to_string_lossy());
    as_one_word(if text.starts_with('-') { format!("./{text}") } else { text })
}

fn as_one_word(text: String) -> String {
    let is_plain = text.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// The command that repeats a play.
fn replay_command(options: &Options, path: &Path, Route { seed, choices, typed }: &Route) -> String {
    let language = options.lang.as_ref().map(|tag| format!(" --lang {tag}")).unwrap_or_default();
    let choices: Vec<String> = choices.iter().map(ToString::to_string).collect();
    let choices = if choices.is_empty() { "''".into() } else { choices.join(",") };
    let typed: String =
        typed.iter().map(|text| format!(" --type={}", as_one_word(printable(text)))).collect();
    format!("    questling play {}{language} --seed {seed} --choose {choices}{typed}", quoted(path))
}

fn origin_name(origin: &Origin, edition: &Edition) -> String {
    match origin {
        Origin::Section(number) => format!("section {}", edition.text.section_name(*number)),
        Origin::Story(id) => format!("the story's \"{id}\""),
    }
}

fn percent(part: u32, whole: u32) -> String {
    format!("{:.1}% ({part} of {whole})", 100.0 * f64::from(part) / f64::from(whole))
}

fn trouble_message(trouble: Trouble, section: &str) -> String {
    let what = match trouble {
        Trouble::NoWayOn => "there is no way on from",
        Trouble::EndlessLoop => "there is an endless loop at",
        Trouble::EndlessFight => "neither side can end the fight in",
        Trouble::DivisionByZero => "there is a division by zero in",
        Trouble::TooMuchToTell => "the story has too many pages and texts for one turn in",
    };
    format!("{}: {what} section {section}", if trouble.is_fatal() { "error" } else { "warning" })
}

pub fn playtest(options: &Options, path: &Path, runs: u32) -> Result<()> {
    let (book, mut session) = open(options, path)?;
    let found = Findings::of(&book, &mut session, options.seed.unwrap_or(1), runs)?;
    let edition = book.edition(options.language_or_default());
    let sections: BTreeSet<i32> =
        edition.text.stopping_places().chain(found.reached.iter().copied()).collect();

    let mut out = std::io::stdout().lock();
    let plays = counted(found.runs as usize, "play");
    writeln!(out, "{plays} reached {} of {}.", found.reached.len(), counted(sections.len(), "section"))?;
    let unreached: Vec<String> =
        sections.difference(&found.reached).map(|&number| edition.text.section_name(number)).collect();
    let missed = [
        ("Sections never reached", &unreached),
        ("Events that never happen", &found.missed_events),
        ("Endings that never happen", &found.missed_endings),
    ];
    let in_world = found.missed_in_world.iter().map(|(what, list)| (*what, list));
    for (what, list) in missed.into_iter().chain(in_world).filter(|(_, list)| !list.is_empty()) {
        writeln!(out, "{what}: {}", list.join(", "))?;
    }
    let command = |route| replay_command(options, path, route);
    for (origin, Tally { times, route }) in &found.endings {
        writeln!(
            out,
            "Ending in {}: {}\n{}",
            origin_name(origin, edition),
            percent(*times, found.runs),
            command(route)
        )?;
    }
    for (origin, FightTally { won, fought, route }) in &found.fights {
        writeln!(
            out,
            "Fight in {}: won {}\n{}",
            origin_name(origin, edition),
            percent(*won, *fought),
            command(route)
        )?;
    }
    for (&(trouble, section), Tally { times, route }) in &found.troubles {
        let times = counted(*times as usize, "time");
        writeln!(
            out,
            "{} ({times})\n{}",
            trouble_message(trouble, &book.section_name(section)),
            command(route)
        )?;
    }
    ensure!(!found.troubles.keys().any(|(trouble, _)| trouble.is_fatal()), "some plays can't be finished");
    ensure!(
        !options.strict || (found.troubles.is_empty() && missed.iter().all(|(_, list)| list.is_empty())),
        "--strict allows no warnings, and no unreached section, event or ending"
    );
    Ok(())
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
    replace(out, text.as_bytes()).with_context(|| format!("can't write {}", out.display()))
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
    let bytes = FileSystem.read(file).with_context(|| format!("can't read {}", file.display()))?;
    let listing = Listing::of(&bytes).with_context(|| format!("can't list {}", file.display()))?;
    std::io::stdout().write_all(listing.text.as_bytes())?;
    ensure!(
        listing.faults == 0,
        "{} is undamaged, but has bad code where the listing says so. That is a fault of Questling",
        file.display()
    );
    Ok(())
}

pub fn tiles(out: &Path) -> Result<()> {
    write_new_folder(out, &builtin::tiles())?;
    Ok(writeln!(std::io::stdout(), "Wrote {}.", printable(&out.to_string_lossy()))?)
}

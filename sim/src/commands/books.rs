//! `questling playtest`, `map` and `odds`.

use super::Options;
use super::sources::counted;
use crate::writing::replace;
use anyhow::{Context, Result, ensure};
use questling_author::assets::ladder;
use questling_author::book::Book;
use questling_author::book::map::Map;
use questling_author::book::playtest::{Findings, Route, Spot, Trouble};
use questling_author::book::session::Session;
use questling_author::book::source::Source;
use questling_author::content::Content;
use questling_author::report::{Report, Severity};
use questling_author::text::printable;
use questling_core::book::check;
use std::io::Write;
use std::path::Path;

/// The book at a path, or else the game's own of that name. What is wrong with it goes to standard error.
pub fn read(options: &Options, path: &Path, content: &Content) -> Result<Book> {
    super::sources::ensure_no_questions(path)?;
    let mut report = Report::default();
    let own = content.books.iter().find(|source| !path.exists() && path.as_os_str() == &*source.id);
    let book = own
        .cloned()
        .or_else(|| Source::read(path, &mut report))
        .and_then(|source| Book::read(&source, &content.assets, &mut report));
    eprint!("{report}");
    options.judge(&report, Severity::Fatal)?;
    book.context("the input is faulty")
}

pub fn open(options: &Options, path: &Path) -> Result<(Book, Session)> {
    let (content, mut report) = (options.content()?, Report::default());
    let book = read(options, path, &content)?;
    // A book may state a language that the game doesn't speak.
    let wanted = ladder(book.editions[0].language().unwrap_or_default(), options.language_or_default());
    let own = wanted.into_iter().find(|tag| content.assets.languages.iter().any(|spoken| spoken == tag));
    let language = options.lang.as_deref().or(own).unwrap_or(options.language_or_default());
    let session = Session::new(&book, content, language, &mut report);
    eprint!("{report}");
    Ok((book, session?))
}

/// A path as one word for a shell.
fn quoted(path: &Path) -> String {
    let text = printable(&path.to_string_lossy());
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    let is_plain = text.chars().all(|character| character.is_alphanumeric() || "/._-".contains(character));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

pub fn playtest(options: &Options, path: &Path, runs: u32) -> Result<()> {
    let (book, mut session) = open(options, path)?;
    let found = Findings::of(&book, &mut session, options.seed.unwrap_or(1), runs)?;
    let (sections, story) = (&book.edition(options.language_or_default()).text.sections, &book.setting.story);
    let command = |Route { seed, choices }: &Route| {
        let language = options.lang.as_ref().map(|tag| format!(" --lang {tag}")).unwrap_or_default();
        let choices: Vec<String> = choices.iter().map(usize::to_string).collect();
        let choices = if choices.is_empty() { "''".into() } else { choices.join(",") };
        format!("    questling play {}{language} --seed {seed} --choose {choices}", quoted(path))
    };
    let name = |spot: &Spot| match spot {
        Spot::Section(number) => format!("section {number}"),
        Spot::Story(id) => format!("the story's \"{id}\""),
    };
    let percent = |part: u32, whole: u32| {
        format!("{:.1}% ({part} of {whole})", 100.0 * f64::from(part) / f64::from(whole))
    };

    let mut out = std::io::stdout().lock();
    writeln!(
        out,
        "{} reached {} of {}.",
        counted(found.runs as usize, "play"),
        found.reached.len(),
        counted(sections.len(), "section")
    )?;
    let unreached: Vec<String> =
        sections.keys().filter(|number| !found.reached.contains(number)).map(i32::to_string).collect();
    let events = story
        .events
        .iter()
        .enumerate()
        .filter(|(place, _)| !found.events.contains(place))
        .map(|(_, event)| event.id.clone());
    let endings = story
        .endings
        .iter()
        .map(|ending| ending.id.clone())
        .filter(|id| !found.endings.contains_key(&Spot::Story(id.clone())));
    let lacks = [
        ("Sections never reached", unreached),
        ("Events that never happen", events.collect()),
        ("Endings that never happen", endings.collect()),
    ];
    for (what, list) in lacks.iter().filter(|(_, list)| !list.is_empty()) {
        writeln!(out, "{what}: {}", list.join(", "))?;
    }
    for (spot, (times, route)) in &found.endings {
        writeln!(out, "Ending in {}: {}\n{}", name(spot), percent(*times, found.runs), command(route))?;
    }
    for (spot, (won, fought, route)) in &found.fights {
        writeln!(out, "Fight in {}: won {}\n{}", name(spot), percent(*won, *fought), command(route))?;
    }
    for ((trouble, section), (times, route)) in &found.troubles {
        let what = match trouble {
            Trouble::NoWayOn => "error: there is no way on from",
            Trouble::EndlessLoop => "error: an endless loop holds",
            Trouble::EndlessFight => "error: neither side can end the fight in",
            Trouble::DivisionByZero => "warning: there is a division by zero in",
            Trouble::TooMuchToTell => "warning: the story has more to tell than one turn holds in",
        };
        writeln!(out, "{what} section {section} ({})\n{}", counted(*times as usize, "time"), command(route))?;
    }
    ensure!(
        found.troubles.keys().all(|(trouble, _)| *trouble >= Trouble::DivisionByZero),
        "some plays can't be finished"
    );
    ensure!(
        !options.strict || (found.troubles.is_empty() && lacks.iter().all(|(_, list)| list.is_empty())),
        "--strict allows no warnings, and nothing that never happens"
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
    (1..=6).try_for_each(|level| {
        writeln!(out, "quality {level}: {}", share(qualities.iter().filter(|&&it| it == level).count()))
    })?;
    Ok(())
}

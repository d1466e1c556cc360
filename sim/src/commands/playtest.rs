//! `questling playtest`.

use super::{Options, books, shell};
use anyhow::{Result, ensure};
use questling_author::book::Edition;
use questling_author::book::playtest::{FightTally, Findings, Origin, Route, Tally, Trouble};
use questling_author::make::counted;
use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

/// The command that repeats a play.
fn replay_command(options: &Options, path: &Path, Route { seed, choices, typed }: &Route) -> String {
    let language = options.lang.as_ref().map(|tag| format!(" --lang {tag}")).unwrap_or_default();
    let choices: Vec<String> = choices.iter().map(ToString::to_string).collect();
    let choices = if choices.is_empty() { "''".into() } else { choices.join(",") };
    let typed: String = typed.iter().map(|text| format!(" --type={}", shell::word(text))).collect();
    format!("    questling play {}{language} --seed {seed} --choose {choices}{typed}", shell::path(path))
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

pub fn run(options: &Options, path: &Path, runs: u32) -> Result<()> {
    let (book, mut session) = books::open(options, path)?;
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

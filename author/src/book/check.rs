//! What can only be judged of a whole book: its links, its names and its ways to an ending.

use super::code::{Statement, Value};
use super::compile::Compiler;
use super::model::{ChallengeKind, Gamebook, Prose, Section, Step, StoryCall, Way, plain};
use super::parse::scope::{result, variable};
use super::story::Setting;
use super::story::model::{Action, Trigger};
use super::{Book, Edition, hero};
use crate::assets::{Assets, FALLBACK};
use crate::builtin;
use crate::report::{Place, Report};
use crate::text::{did_you_mean, excerpt};
use questling_core::book::page::MAX_PINNED;
use std::collections::{BTreeMap, BTreeSet};

/// The characters that a page has room for, beside the lists of the play screen.
const MAX_COVER: usize = 11_000;

pub fn edition(book: &Book, edition: &Edition, report: &mut Report) {
    let text = &edition.text;
    dead_links(text, report);
    for section in text.sections.values().chain(&text.duplicates) {
        let Some(challenge) = &section.challenge else { continue };
        let place = text.file.at(challenge.won.line);
        match &challenge.kind {
            ChallengeKind::Fight(fight) => {
                if text.hero.values.get(&hero::cell("LeP")).is_none_or(|&life| life <= 0) {
                    report.warn(
                        &place,
                        "the hero starts without life points, and loses this fight at once",
                        "give the hero a line such as LeP=30",
                    );
                }
                if matches!(fight.numbers, [_, _, _, _, Value::Number(life), _, Value::Number(limit), _] if life <= limit)
                {
                    report.warn(
                        &place,
                        "the opponent's life is at its limit before the fight",
                        "check the order: life;most life;limit",
                    );
                }
                for letter in
                    fight.portraits.chars().filter(|letter| !book.pictures.contains_key(&letter.to_string()))
                {
                    report.warn(
                        &place,
                        format!("there is no picture {letter}, so a placeholder shows"),
                        format!("use A to F, or put {letter}.png into the folder pictures"),
                    );
                }
            }
            ChallengeKind::Riddle { category, .. }
                if !category.is_empty() && !builtin::has_category(category) =>
            {
                let mend = did_you_mean(
                    category,
                    builtin::categories().iter().flatten().map(String::as_str),
                    "leave it empty, or play with a pack that has it",
                );
                report.warn(
                    &place,
                    format!(
                        "the built-in questions have no category {}; without it, any is asked",
                        excerpt(category)
                    ),
                    mend,
                );
            }
            _ => {}
        }
    }
    results(edition, report);
    cover_and_closing(book, edition, report);
    for (name, line) in text.variables.iter().filter(|(name, _)| !edition.read.contains(&variable(name))) {
        report.warn(
            &text.file.at(*line),
            format!("the variable {name} is never read"),
            "use it in a condition, or remove it",
        );
    }
    if text.sections.values().all(|section| !section.is_incomplete) {
        ways(&book.setting, text, report);
    }
    world(&book.setting, text, report);
    if let Some(original) = book.editions.first() {
        translation(&original.text, text, report);
    }
}

/// A section whose `#` is missing is a paragraph of the one before, so links to it are dead too.
fn dead_links(text: &Gamebook, report: &mut Report) {
    let sections = || text.sections.values().chain(&text.duplicates);
    let is_missing = |number: &i32| !text.sections.contains_key(number);
    let lone_numbers: BTreeMap<i32, usize> = sections()
        .flat_map(|section| section.lone_numbers.clone())
        .filter(|(number, _)| is_missing(number))
        .collect();
    let mut targets = BTreeSet::new();
    for (_, link) in sections().flat_map(Section::ways).filter(|(_, link)| is_missing(&link.target)) {
        targets.insert(link.target);
        if !lone_numbers.contains_key(&link.target) {
            report.fail(
                &text.file.at(link.line),
                format!("dead link: there is no section {}", link.target),
                "write that section, or lead elsewhere",
            );
        }
    }
    for (number, line) in lone_numbers {
        if targets.contains(&number) {
            report.fail(
                &text.file.at(line),
                format!("the # before section {number} is missing"),
                "put a line with only # before it, and leave only the number on this one",
            );
        } else if number <= text.highest_number {
            report.warn(
                &text.file.at(line),
                format!("{number} shows as text; if it starts a section, the # before it is missing"),
                "put a line with only # before it, or a full stop after it",
            );
        }
    }
}

/// Each is one page, which would silently lose what it has no room for.
fn cover_and_closing(book: &Book, edition: &Edition, report: &mut Report) {
    let length = |paragraphs: &[Prose]| -> usize {
        paragraphs.iter().map(|paragraph| plain(paragraph).chars().count() + 1).sum()
    };
    let intro =
        book.setting.story.intro.as_ref().map_or(0, |intro| edition.translated(intro).chars().count());
    let text = &edition.text;
    for (what, length) in
        [("introduction", length(&text.introduction) + intro), ("closing text", length(&text.closing))]
    {
        if length > MAX_COVER {
            report.warn(
                &text.file,
                format!("the {what} has {length} characters, and only about {MAX_COVER} show"),
                "move some of it into a section",
            );
        }
    }
}

/// Names such as `QS12` need their function in that section.
fn results(edition: &Edition, report: &mut Report) {
    let mut given = BTreeSet::new();
    for (number, section) in &edition.text.sections {
        if let Some(ChallengeKind::Skill { .. }) = section.challenge.as_ref().map(|challenge| &challenge.kind)
        {
            given.extend(["FW", "QS"].map(|name| result(&format!("{name}{number}"))));
        }
        for step in &section.steps {
            if let Step::Effect(code) = step {
                code.visit(&mut |statement| {
                    given.extend(if let Statement::Set(cell, _) = statement {
                        Some(cell.clone())
                    } else {
                        None
                    })
                });
            }
        }
    }
    for (cell, place) in edition.results.iter().filter(|(cell, _)| !given.contains(cell)) {
        report.fail(
            place,
            format!("the name {} is unknown", cell.name),
            "its number must be that of a section with a skill check, or with that WAFFENSCHADEN",
        );
    }
}

/// Each way from a section to another. The story and the buttons may lead on from anywhere: `None`.
pub fn graph(setting: &Setting, text: &Gamebook) -> Vec<(Option<i32>, i32, Way)> {
    let own = text
        .sections
        .iter()
        .flat_map(|(&from, section)| section.ways().map(move |(way, link)| (Some(from), link.target, way)));
    let actions = setting.story.events.iter().flat_map(|event| &event.actions);
    let moves = actions.filter_map(|(action, _)| {
        if let Action::Move(place) = action { setting.world.first_section(*place) } else { None }
    });
    let buttons = setting.world.buttons.iter().filter_map(|button| Some(button.section.as_ref()?.0));
    let ways: BTreeSet<_> = own.chain(moves.chain(buttons).map(|to| (None, to, Way::Story))).collect();
    ways.into_iter().filter(|(_, to, _)| text.sections.contains_key(to)).collect()
}

fn reached(starts: impl IntoIterator<Item = i32>, ways: impl Iterator<Item = (i32, i32)>) -> BTreeSet<i32> {
    let mut next: BTreeMap<i32, Vec<i32>> = BTreeMap::new();
    ways.for_each(|(from, to)| next.entry(from).or_default().push(to));
    let (mut waiting, mut seen): (Vec<i32>, _) = (starts.into_iter().collect(), BTreeSet::new());
    while let Some(section) = waiting.pop() {
        seen.insert(section);
        waiting.extend(next.remove(&section).unwrap_or_default());
    }
    seen
}

fn ways(setting: &Setting, text: &Gamebook, report: &mut Report) {
    let graph = graph(setting, text);
    let links = || graph.iter().filter_map(|&(from, to, _)| Some((from?, to)));
    let starts = text
        .sections
        .keys()
        .take(1)
        .copied()
        .chain(graph.iter().filter(|way| way.0.is_none()).map(|way| way.1));
    // A dead link has been reported, and might have led to an ending.
    let ends = text.sections.iter().filter(|(_, section)| {
        section.is_ending() || section.ways().any(|(_, link)| !text.sections.contains_key(&link.target))
    });
    let (reachable, can_end) = (
        reached(starts, links()),
        reached(ends.map(|(&number, _)| number), links().map(|(from, to)| (to, from))),
    );
    let mut actions = setting.story.events.iter().flat_map(|event| &event.actions);
    let story_leads_on = actions.any(|(action, _)| matches!(action, Action::Ending(_) | Action::Move(_)));
    for (number, section) in &text.sections {
        if !reachable.contains(number) {
            report.warn(
                &text.file.at(section.line),
                format!("section {number} is unreachable"),
                "link to it, or remove it",
            );
        } else if !can_end.contains(number) && !story_leads_on {
            report.warn(
                &text.file.at(section.line),
                format!("no ending can be reached from section {number}"),
                "give it a way out of its loop",
            );
        }
    }
}

/// The world's sections must be the book's, and the book must be able to do what only it can.
fn world(Setting { world, story }: &Setting, text: &Gamebook, report: &mut Report) {
    let lists = world
        .places
        .iter()
        .map(|place| &place.sections)
        .chain(world.persons.iter().map(|person| &person.sections))
        .chain(world.creatures.iter().map(|creature| &creature.sections));
    let ends = lists.flat_map(|list| &list.0).flat_map(|(range, place)| {
        BTreeSet::from([*range.start(), *range.end()]).into_iter().map(move |end| (end, place))
    });
    let buttons = world
        .buttons
        .iter()
        .filter_map(|button| button.section.as_ref())
        .map(|(section, place)| (*section, place));
    let missing: Vec<(i32, &Place)> =
        ends.chain(buttons).filter(|(section, _)| !text.sections.contains_key(section)).collect();
    for (section, place) in missing {
        report.fail(place, format!("{} has no section {section}", text.file), "name one that it has");
    }
    for &number in text.sections.keys() {
        let Some(innermost) = world.place_of(number) else { continue };
        for other in
            world.places.iter().filter(|other| other.sections.contains(number) && !other.holds(innermost))
        {
            report.fail(
                &other.sections.0[0].1,
                format!("section {number} lies in both {} and {}", other.id, innermost.id),
                "list it in one of them",
            );
        }
    }
    let steps = text.sections.values().flat_map(|section| &section.steps);
    let marked: BTreeSet<usize> = steps
        .filter_map(|step| if let Step::Story(StoryCall::Event(event)) = step { Some(*event) } else { None })
        .collect();
    for (_, event) in story.events.iter().enumerate().filter(|(place, event)| {
        matches!(event.trigger, Trigger::Book) && event.is_open && !marked.contains(place)
    }) {
        if !world
            .buttons
            .iter()
            .filter_map(|button| button.functions.as_ref())
            .any(|(functions, _)| functions.contains(&event.id))
        {
            report.warn(
                &event.origin,
                format!("no section of {} makes the event {} happen", text.file, event.id),
                format!("write [[EREIGNIS;{}]]", event.id),
            );
        }
    }
}

fn translation(original: &Gamebook, text: &Gamebook, report: &mut Report) {
    let ways = |book: &Gamebook, number| {
        book.sections
            .get(number)
            .map(|section| section.ways().map(|(way, link)| (way, link.target)).collect::<Vec<_>>())
    };
    for number in original.sections.keys().chain(text.sections.keys()).collect::<BTreeSet<_>>() {
        if ways(original, number) != ways(text, number) {
            let line = text.sections.get(number).map_or(0, |section| section.line);
            report.warn(
                &text.file.at(line),
                format!("section {number} is missing, or leads elsewhere, in this or the original"),
                "give both the same sections and links",
            );
        }
    }
}

/// An expression can read only one of two things of the same name.
pub fn names(setting: &Setting, file: &Place, report: &mut Report) {
    let mut seen = BTreeSet::new();
    for (name, _) in setting.names().into_iter().filter(|(name, _)| !seen.insert(name.clone())) {
        report.warn(
            file,
            format!("in the book's expressions, {name} stands for two things"),
            "give one of them another id",
        );
    }
}

pub fn room(book: &Book, assets: &Assets, file: &Place, report: &mut Report) {
    let rows = Compiler::new(book, &book.editions[0], assets, FALLBACK).pinned_rows();
    if rows > MAX_PINNED {
        report.warn(
            file,
            format!("the list \"pinned\" takes {rows} places on the play screen, and only {MAX_PINNED} show"),
            "hide some in screen.json",
        );
    }
}

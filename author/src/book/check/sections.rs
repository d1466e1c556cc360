//! Checks of what a book's sections hold, against the rest of the book.

use crate::book::code::{Statement, Value};
use crate::book::editions::{Book, Edition};
use crate::book::hero;
use crate::book::model::{ChallengeKind, Fight, Gamebook, Prose, Step, plain};
use crate::book::parse::Uses;
use crate::categories::{categories, has_category};
use crate::report::{Place, Report};
use crate::text::{did_you_mean, excerpt};
use std::collections::BTreeSet;

/// The characters that a page has room for, beside the lists of the play screen.
const MAX_COVER: usize = 11_000;

pub fn challenges(book: &Book, text: &Gamebook, report: &mut Report) {
    let sections = text.sections.values().chain(&text.duplicates);
    for challenge in sections.filter_map(|section| section.challenge.as_ref()) {
        let place = &challenge.won.place;
        match &challenge.kind {
            ChallengeKind::Fight(it) => fight(book, text, it, place, report),
            ChallengeKind::Riddle { category, .. } => riddle(category, place, report),
            _ => {}
        }
    }
}

fn fight(book: &Book, text: &Gamebook, fight: &Fight, place: &Place, report: &mut Report) {
    if text.hero.values.get(&hero::cell("LeP")).is_none_or(|&life| life <= 0) {
        report.warn(
            place,
            "the hero starts without life points, and loses this fight at once",
            "give the hero a line such as LeP=30",
        );
    }
    if let (Value::Number(life), Value::Number(limit)) = (&fight.opponent.life, &fight.opponent.limit)
        && life <= limit
    {
        report.warn(
            place,
            "the opponent has so little life that it starts out beaten",
            "check fields 6 to 8: life, full life, and the life at which it is beaten",
        );
    }
    for letter in fight.portraits.chars().filter(|letter| !book.pictures.contains_key(&letter.to_string())) {
        report.warn(
            place,
            format!("there is no picture {letter}, so a placeholder shows"),
            format!("use A to F, or put {letter}.png into the folder pictures"),
        );
    }
}

fn riddle(category: &str, place: &Place, report: &mut Report) {
    if !category.is_empty() && !has_category(category) {
        let known = categories().iter().flatten().map(String::as_str);
        report.warn(
            place,
            format!(
                "the built-in questions have no category {}; if no pack has it, any question is asked",
                excerpt(category)
            ),
            did_you_mean(category, known, "leave it empty, or play with a pack that has it"),
        );
    }
}

/// Names such as `QS12` need their function in that section.
pub fn results(text: &Gamebook, uses: &Uses, report: &mut Report) {
    let mut given = BTreeSet::new();
    for (number, section) in &text.sections {
        if let Some(ChallengeKind::Skill { .. }) = section.challenge.as_ref().map(|challenge| &challenge.kind)
        {
            given.extend(["FW", "QS"].map(|name| hero::result(&format!("{name}{number}"))));
        }
        for step in section.all_steps() {
            let Step::Effect(effect) = step else { continue };
            effect.visit(&mut |statement| {
                if let Statement::Set(cell, _) = statement {
                    given.insert(cell.clone());
                }
            });
        }
    }
    for (cell, place) in uses.results.iter().filter(|(cell, _)| !given.contains(cell)) {
        report.fail(
            place,
            format!("the name {} is unknown", cell.name),
            "FW12 and QS12 need a skill check in section 12, and WAFFENSCHADEN1_12 a WAFFENSCHADEN1 there",
        );
    }
}

pub fn variables(text: &Gamebook, uses: &Uses, report: &mut Report) {
    for variable in text.variables.iter().filter(|variable| !uses.cells.contains(&variable.cell())) {
        report.warn(
            &text.file.at(variable.line),
            format!("the variable {} is never read", variable.original),
            "use it in a condition, or remove it",
        );
    }
}

/// Each is one page, which would silently lose what it has no room for.
pub fn cover_and_closing(book: &Book, edition: &Edition, report: &mut Report) {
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

//! The rounds and points of a quiz night, from what each question says.

use super::{Kind, Question};
use crate::report::{Place, Report};
use crate::text::{excerpt, fold, pattern, tidy};
use questling_core::pack::bank::MAX_TITLE;
use questling_core::pack::night::{MAX_ROUNDS, ONE_POINT};
use regex_lite::Regex;
use std::sync::LazyLock;

/// For one question.
const MAX_POINTS: u16 = 1000;
/// What a round of spare numbers is called, without its spaces and hyphens.
const TIE_BREAK_NAMES: [&str; 8] = [
    "tiebreak",
    "tiebreaks",
    "tiebreaker",
    "tiebreakers",
    "stechen",
    "stichfrage",
    "stichfragen",
    "stechfrage",
];

/// Such as `Round 1: `, `Round One - ` or `2. Runde`.
static NUMBERING: LazyLock<Regex> = LazyLock::new(|| {
    let words = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve\
        |eins|zwei|drei|vier|fünf|sechs|sieben|acht|neun|zehn|elf|zwölf";
    pattern(&format!(r"(?i)^((round|runde)( ?\d+| ({words}))|\d+\. ?runde)($|[ :.,)–—-]+)"))
});

/// Some questions that are asked and scored together.
pub struct Round {
    /// May be empty.
    pub title: String,
    /// The places of its questions among all.
    pub questions: Vec<usize>,
}

/// All questions of a pack, as a night asks them.
pub struct Programme {
    /// There is one at least, unless there are no questions.
    pub rounds: Vec<Round>,
    /// The numbers that are kept for breaking ties.
    pub spares: Round,
}

/// Whether a pack of these questions needs to list its rounds.
pub fn are_needed(questions: &[Question]) -> bool {
    questions.iter().any(|it| !it.round.is_empty() || it.points.is_some() || it.is_night_only)
}

/// A round's title without any "Round 1" before it.
pub fn without_number(title: &str) -> &str {
    NUMBERING.find(title).map_or(title, |found| &title[found.end()..])
}

/// Whether a text that stands alone in its row names a round.
pub(super) fn is_heading(text: &str) -> bool {
    (NUMBERING.is_match(text) && !text.ends_with('?')) || names_tie_break(text)
}

fn is_tie_break(question: &Question) -> bool {
    names_tie_break(&question.round)
}

fn names_tie_break(title: &str) -> bool {
    let name: String = title.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect();
    TIE_BREAK_NAMES.contains(&name.as_str())
}

/// The rounds in the order in which they first appear, or by their numbers if that is all they are called.
fn by_round(questions: &[Question], places: Vec<usize>) -> Vec<Round> {
    let (mut rounds, mut known) = (Vec::<Round>::new(), std::collections::HashMap::new());
    for place in places {
        let title = &questions[place].round;
        let number = *known.entry(title.to_lowercase()).or_insert_with(|| {
            rounds.push(Round { title: title.clone(), questions: Vec::new() });
            rounds.len() - 1
        });
        rounds[number].questions.push(place);
    }
    if rounds.iter().all(|round| round.title.parse::<u32>().is_ok()) {
        rounds.sort_by_key(|round| round.title.parse::<u32>().ok());
    }
    rounds
}

/// The places of the spare questions, and of all others.
fn spares_and_others(questions: &[Question]) -> (Vec<usize>, Vec<usize>) {
    let is_spare = |question: &Question| question.kind == Kind::Number && is_tie_break(question);
    let has_others = !questions.iter().all(is_spare);
    (0..questions.len()).partition(|&place| has_others && is_spare(&questions[place]))
}

impl Programme {
    /// Rounds past the limit join the last.
    pub fn of(questions: &[Question]) -> Self {
        let (spares, others) = spares_and_others(questions);
        let mut rounds = by_round(questions, others);
        for surplus in rounds.split_off(MAX_ROUNDS.min(rounds.len())) {
            rounds[MAX_ROUNDS - 1].questions.extend(surplus.questions);
        }
        // The title card shows the round's number anyway.
        for round in rounds.iter_mut().filter(|round| round.title.parse::<u32>().is_ok()) {
            let category = &questions[round.questions[0]].category;
            let is_shared = round.questions.iter().all(|&place| questions[place].category == *category);
            round.title = if is_shared { category.clone() } else { String::new() };
        }
        Self { rounds, spares: Round { title: String::new(), questions: spares } }
    }
}

/// The questions of the rounds that are for the nearest number without saying so.
pub fn numbers_by_default(questions: &[Question]) -> impl Iterator<Item = &Question> {
    questions.iter().filter(|question| question.is_number_by_default && !is_tie_break(question))
}

/// Warns of rounds that won't play as they are written.
pub fn check(questions: &[Question], report: &mut Report) {
    let (_, others) = spares_and_others(questions);
    for (number, round) in by_round(questions, others).iter().enumerate() {
        let (first, title) = (&questions[round.questions[0]], fold(&round.title));
        if number == MAX_ROUNDS {
            let cause =
                format!("a quiz night has room for {MAX_ROUNDS} rounds, so from here on all join the last");
            report.warn(&first.place, cause, "make two nights of them");
        }
        if title.bytes.len() > MAX_TITLE || !title.lost.is_empty() {
            let cause = format!("the Amiga can't show all of the round {}", excerpt(&round.title));
            report.warn(&first.place, cause, format!("use at most {MAX_TITLE} characters of Latin-1"));
        }
        if is_tie_break(first) && first.kind != Kind::Number {
            let cause = "only a number can break a tie, so this question plays in a round of its own";
            report.warn(
                &first.place,
                cause,
                "give it a number as its answer, and \"number\" in a column \"kind\"",
            );
        }
    }
}

/// The half points in `2`, `1.5`, `1,5` or `½`. Anything else counts as one point, with a warning.
pub fn half_points(text: &str, place: &Place, report: &mut Report) -> Option<u16> {
    let text = tidy(text);
    let number = text.replace(" ½", "½").replace('½', ".5").replace(',', ".");
    let halves = number.split(' ').next()?.parse::<f64>().ok().map(|points| 2.0 * points);
    match halves
        .filter(|halves| halves.fract() == 0.0 && (0.0..=2.0 * f64::from(MAX_POINTS)).contains(halves))
    {
        Some(halves) => Some(halves as u16).filter(|&halves| halves != ONE_POINT),
        None if text.is_empty() => None,
        None => {
            let cause = format!("the points {} can't be used, so the question counts 1", excerpt(&text));
            report.warn(place, cause, format!("use whole or half points from 0 to {MAX_POINTS}, or nothing"));
            None
        }
    }
}

/// Half points as a spreadsheet reads them, such as `1.5`.
pub fn decimal(halves: u32) -> String {
    format!("{}{}", halves / 2, if halves % 2 == 1 { ".5" } else { "" })
}

//! Moodle's GIFT format. All but essays, matching and several right answers can be played.

use super::{MAX_LISTED_ANSWERS, kinds, markup, numbered_lines, too_many_answers};
use crate::questions::{Kind, Question};
use crate::report::{Place, Problem, Report, Severity::*};
use crate::text::pattern;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// What a backslash escapes. While a question is taken apart, each is a character for private use.
const SPECIAL: [char; 7] = ['\\', '~', '=', '#', '{', '}', ':'];
const PRIVATE: u32 = 0xF_0000;

static FORMAT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*\[(html|moodle|plain|markdown)\]"));
/// The sign, the weight and the text. Some write the right answer's sign as `~=`.
static ANSWER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(~\s*=|[=~])\s*(?:%(-?[\d.]+)%)?([^=~#]*)[^=~]*"));

pub fn is_one(text: &str) -> bool {
    text.contains('{') && text.contains('}')
}

pub fn read(place: &Place, text: &str, report: &mut Report) -> Vec<Question> {
    let lines: Vec<(usize, &str)> = numbered_lines(text).collect();
    let mut questions = Vec::new();
    let mut category = "";
    let mut block: Vec<(usize, String)> = Vec::new();
    let mut is_open = false;
    for (index, &(number, line)) in lines.iter().enumerate() {
        if let Some(path) = line.strip_prefix("$CATEGORY:") {
            category = path.rsplit('/').next().unwrap_or_default();
        } else if !line.starts_with("//") {
            let line = hide_escapes(line);
            is_open = line.rfind(['{', '}']).map_or(is_open, |at| line[at..].starts_with('{'));
            block.push((number, line));
        }
        // An empty line ends a question, unless more of its answers follow.
        let goes_on = lines.get(index + 1).is_some_and(|&(next, line)| {
            next == number + 1 || (is_open && line.starts_with(['=', '~', '#', '}']))
        });
        if !goes_on && let Some((first, _)) = block.first() {
            let place = place.at(*first);
            let text = block.drain(..).map(|(_, line)| line).collect::<Vec<_>>().join(" ");
            let question = question(&text, &place, report);
            let question = report.accept(&place, question);
            if question.is_some() && text.contains("[html]") {
                markup::warn_of_losses(&text, &place, report);
            }
            questions.extend(question.map(|question| Question {
                place,
                category: category.into(),
                ..question
            }));
            is_open = false;
        }
    }
    questions
}

fn hidden(index: usize) -> String {
    char::from_u32(PRIVATE + index as u32).unwrap_or_default().into()
}

fn hide_escapes(line: &str) -> String {
    let mut line = line.to_owned();
    for (index, special) in SPECIAL.iter().enumerate() {
        line = line.replace(&format!("\\{special}"), &hidden(index));
    }
    line.replace("\\n", " ")
}

/// A piece of text without its escapes and markup.
fn plain_text(text: &str, is_html: bool) -> String {
    let is_html = is_html || text.trim_start().starts_with("[html]");
    let mut text = FORMAT.replace(text, "").into_owned();
    for (index, special) in SPECIAL.iter().enumerate() {
        text = text.replace(&hidden(index), &special.to_string());
    }
    if is_html || markup::has_scripts(&text) { markup::to_text(&text) } else { text }
}

pub fn unplayable(kind: &str) -> Problem {
    LeftOut.because(format!("the game can't play {kind}"), "make it multiple choice with one right answer")
}

fn question(block: &str, place: &Place, report: &mut Report) -> Result<Question, Problem> {
    let untitled =
        block.strip_prefix("::").and_then(|rest| rest.split_once("::")).map_or(block, |(_, rest)| rest);
    let (before, rest) = untitled.split_once('{').ok_or_else(|| unplayable("text without answers"))?;
    let (inside, after) = rest
        .split_once('}')
        .ok_or_else(|| Faulty.because("the { is not closed", "add a } after the answers"))?;
    if after.contains('{') || inside.contains('{') {
        return Err(Faulty.because(
            "there is a second {",
            "put an empty line between questions; write a brace in text as \\{",
        ));
    }
    let is_html = before.trim_start().starts_with("[html]");
    let (inside, note) = inside.split_once("####").unwrap_or((inside, ""));
    let mut answer_texts = ANSWER.captures_iter(inside).filter_map(|found| Some(found.get(3)?.as_str()));
    if untitled.contains("[html]")
        && ([before, after].into_iter().any(markup::has_media) || answer_texts.any(markup::has_media))
    {
        return Err(unplayable("a question with a picture, a sound or a film"));
    }
    let (kind, inside) = (kind_of(inside.trim()), inside.trim());
    let (answers, right) = match kind {
        Kind::Number => (vec![number(&inside[1..])?], 0),
        Kind::Open => (vec![plain_text(best_answer(inside)?, is_html)], 0),
        _ => answers(inside, is_html)?,
    };
    let text = if after.trim().is_empty() { before.into() } else { format!("{before}_____{after}") };
    let (text, note) = (plain_text(&text, is_html), plain_text(note, is_html));
    let mut question = Question { place: place.clone(), text, answers, right, note, ..Question::default() };
    question.kind = kind;
    if kind == Kind::Number {
        kinds::assign_number(&mut question, report);
    }
    Ok(question)
}

fn kind_of(inside: &str) -> Kind {
    let is_truth = ["T", "TRUE", "F", "FALSE", ""].contains(&&*before_feedback(inside).to_uppercase());
    if inside.starts_with('#') {
        Kind::Number
    } else if is_truth || inside.contains('~') || inside.contains("->") {
        Kind::Choice
    } else {
        Kind::Open
    }
}

fn before_feedback(text: &str) -> &str {
    text.split('#').next().unwrap_or_default().trim()
}

/// The first that earns full credit. A single one needs no sign.
fn best_answer(inside: &str) -> Result<&str, Problem> {
    if !inside.contains('=') {
        return Ok(before_feedback(inside));
    }
    let is_full = |found: &Captures| found.get(2).is_none_or(|weight| weight.as_str().parse() == Ok(100.0));
    let best = ANSWER.captures_iter(inside).find(is_full).and_then(|found| found.get(3));
    best.map(|text| text.as_str().trim()).ok_or_else(no_right_answer)
}

/// The number in `1822:5`, whose tolerance doesn't count where the nearest wins, or the middle of `1..5`.
fn number(inside: &str) -> Result<String, Problem> {
    let value = best_answer(inside)?.split(':').next().unwrap_or_default();
    let ends = value
        .split_once("..")
        .and_then(|(low, high)| Some([low.trim().parse::<f64>().ok()?, high.trim().parse().ok()?]));
    // Rounding drops the noise of binary fractions.
    Ok(ends.map_or_else(|| value.into(), |[low, high]| (((low + high) * 5e7).round() / 1e8).to_string()))
}

fn no_right_answer() -> Problem {
    Faulty.because("no answer is right", "put = before the right one")
}

/// The answers, and which is right.
fn answers(inside: &str, is_html: bool) -> Result<(Vec<String>, usize), Problem> {
    let truth = |right| Ok((vec!["True".into(), "False".into()], right));
    match before_feedback(inside).to_uppercase().as_str() {
        "T" | "TRUE" => return truth(0),
        "F" | "FALSE" => return truth(1),
        "" => return Err(unplayable("an essay question")),
        _ if !inside.contains('~') => return Err(unplayable("a matching question")),
        _ => {}
    }
    let mut answers = Vec::new();
    let mut credited = Vec::new();
    for found in ANSWER.captures_iter(inside) {
        if answers.len() == MAX_LISTED_ANSWERS {
            return Err(too_many_answers());
        }
        let weight = found.get(2).and_then(|weight| weight.as_str().parse::<f32>().ok());
        if weight.map_or(found[1].ends_with('='), |weight| weight > 0.0) {
            credited.push(answers.len());
        }
        answers.push(plain_text(&found[3], is_html));
    }
    match credited[..] {
        [right] => Ok((answers, right)),
        [] => Err(no_right_answer()),
        _ => Err(unplayable("a question where several answers earn credit")),
    }
}

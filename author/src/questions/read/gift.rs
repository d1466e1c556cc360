//! Moodle's GIFT format. Multiple choice, missing word and true-or-false questions play.

use super::{MAX_LISTED_ANSWERS, markup, numbered_lines, too_many_answers};
use crate::questions::{Question, pattern};
use crate::report::{Place, Problem, Report, Severity::*};
use regex_lite::Regex;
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
            let question = report.accept(&place, question(&text));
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

fn unplayable(kind: &str) -> Problem {
    LeftOut.because(format!("the game can't play {kind}"), "make it multiple choice with one right answer")
}

fn question(block: &str) -> Result<Question, Problem> {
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
    let (answers, right) = answers(inside.trim(), is_html)?;
    let text = if after.trim().is_empty() { before.into() } else { format!("{before}_____{after}") };
    Ok(Question {
        text: plain_text(&text, is_html),
        answers,
        right,
        note: plain_text(note, is_html),
        ..Question::default()
    })
}

/// The answers, and which is right.
fn answers(inside: &str, is_html: bool) -> Result<(Vec<String>, usize), Problem> {
    let truth = |right| Ok((vec!["True".into(), "False".into()], right));
    match inside.split('#').next().unwrap_or_default().trim().to_uppercase().as_str() {
        "T" | "TRUE" => return truth(0),
        "F" | "FALSE" => return truth(1),
        "" if inside.is_empty() => return Err(unplayable("an essay question")),
        "" => return Err(unplayable("a numerical question")),
        _ if !inside.contains('~') && inside.contains("->") => return Err(unplayable("a matching question")),
        _ if !inside.contains('~') => return Err(unplayable("a short-answer question")),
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
        [] => Err(Faulty.because("no answer is right", "put = before the right one")),
        _ => Err(unplayable("a question where several answers earn credit")),
    }
}

//! Moodle's XML format: choices with one right answer, true or false, short answers, numbers and orders.

use super::gift::unplayable;
use super::{kinds, markup};
use crate::questions::{Kind, Question, media, references, rounds};
use crate::report::{Place, Problem, Report, Severity::Faulty};
use crate::text::{excerpt, pattern, tidy};
use crate::xml::{self, Element};
use base64::prelude::{BASE64_STANDARD, Engine};
use regex_lite::Regex;
use std::sync::LazyLock;

/// The root, after any declaration and comments.
static START: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?is)^\s*(<\?.*?\?>\s*|<!--.*?-->\s*|<!doctype[^>]*>\s*)*<quiz[\s>]"));
/// So many bytes are searched for it.
const SEARCHED: usize = 4096;

pub fn is_one(text: &str) -> bool {
    text.trim_start().starts_with('<') && START.is_match(&text[..text.floor_char_boundary(SEARCHED)])
}

pub fn read(file: &Place, text: &str, report: &mut Report) -> Result<Vec<Question>, Problem> {
    let (root, mut questions, mut category) = (xml::read(text)?, Vec::new(), String::new());
    for element in root.children("quiz").flat_map(|quiz| quiz.children("question")) {
        let place = file.at(element.line);
        match element.attribute("type") {
            "category" => category = last_of_path(source(element.child("category"))),
            // It only stands between questions.
            "description" => {}
            _ => {
                let question = question(element, &place, report);
                questions.extend(
                    report.accept(&place, question).map(|it| Question { category: category.clone(), ..it }),
                );
            }
        }
    }
    Ok(questions)
}

/// A slash within a name is written twice. `$course$` and `top` are no names of the author's.
fn last_of_path(path: &str) -> String {
    let name = path.replace("//", "\0").rsplit('/').next().unwrap_or_default().trim().replace('\0', "/");
    if name == "top" || name.starts_with('$') { String::new() } else { name }
}

/// The text of an element, as it is written.
fn source(element: Option<&Element>) -> &str {
    element.map_or("", |it| &it.child("text").unwrap_or(it).text)
}

/// The text of an element, as it shows.
fn shown(element: Option<&Element>) -> String {
    let is_plain = element.is_some_and(|it| it.attribute("format") == "plain_text");
    tidy(&if is_plain { source(element).into() } else { markup::to_text(source(element)) })
}

fn question(element: &Element, place: &Place, report: &mut Report) -> Result<Question, Problem> {
    let mut question = Question {
        place: place.clone(),
        id: source(element.child("idnumber")).into(),
        text: shown(element.child("questiontext")),
        note: shown(element.child("generalfeedback")),
        ..Question::default()
    };
    read_answers(element, &mut question)?;
    match question.kind {
        Kind::Choice => references::spell_out(&mut question, report)?,
        Kind::Number => kinds::assign_number(&mut question, report),
        Kind::Order | Kind::Open => {}
    }
    question.points = rounds::half_points(source(element.child("defaultgrade")), place, report);
    markup::warn_of_losses(source(element.child("questiontext")), place, report);
    read_picture(element, &mut question, report)?;
    Ok(question)
}

fn read_answers(element: &Element, question: &mut Question) -> Result<(), Problem> {
    let answers: Vec<&Element> = element.children("answer").collect();
    let credit = |answer: &Element| answer.attribute("fraction").trim().parse::<f32>().unwrap_or(0.0);
    let best = answers.iter().map(|answer| credit(answer)).fold(0.0, f32::max);
    let first_best = answers.iter().position(|answer| best > 0.0 && credit(answer) == best);
    let right = || first_best.ok_or_else(|| Faulty.because("no answer is right", "give one the grade 100%"));
    let all = || answers.iter().map(|answer| shown(Some(answer))).collect();
    if answers.iter().any(|answer| markup::has_media(source(Some(answer)))) {
        return Err(unplayable("answers that are pictures or sounds"));
    }
    (question.kind, question.answers, question.right) = match element.attribute("type") {
        "multichoice"
            if answers.iter().filter(|answer| best > 0.0 && credit(answer) == best).count() > 1
                || (0.1..99.0).contains(&best) =>
        {
            return Err(unplayable("a question where several answers earn credit"));
        }
        "multichoice" => (Kind::Choice, all(), right()?),
        "truefalse" => {
            let is_true = ["true", "wahr"].contains(&&*source(Some(answers[right()?])).trim().to_lowercase());
            (Kind::Choice, vec!["True".into(), "False".into()], usize::from(!is_true))
        }
        // A star stands for any text.
        "shortanswer" => {
            (Kind::Open, vec![tidy(source(Some(answers[right()?])).trim().trim_matches('*'))], 0)
        }
        "numerical" => (Kind::Number, vec![tidy(source(Some(answers[right()?])))], 0),
        "ordering" => (Kind::Order, all(), 0),
        other => return Err(unplayable(&format!("a question of the type {}", excerpt(other)))),
    };
    Ok(())
}

/// The first picture that the question's text shows and the file holds.
fn read_picture(element: &Element, question: &mut Question, report: &mut Report) -> Result<(), Problem> {
    let text = element.child("questiontext");
    let is_named = |file: &&Element| source(text).contains("@@PLUGINFILE@@") && !file.text.trim().is_empty();
    // Before Moodle 2, a picture had an element of its own.
    let old = element.child("image_base64").filter(|it| !it.text.trim().is_empty());
    let Some(file) = text.into_iter().flat_map(|text| text.children("file")).find(is_named).or(old) else {
        if markup::has_media(source(text)) {
            return Err(unplayable("a question with a picture, a sound or a film that isn't in the file"));
        }
        return Ok(());
    };
    let digits: String = file.text.split_whitespace().collect();
    let name = format!("(in the file: {})", file.attribute("name"));
    question.picture =
        media::embedded(&name, &BASE64_STANDARD.decode(digits).unwrap_or_default(), &question.place, report);
    Ok(())
}

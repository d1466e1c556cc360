//! Tells what kind a question file is, and has it read.

mod aiken;
mod delimited;
mod gift;
mod headings;
mod open_trivia_db;
mod open_trivia_qa;
mod spreadsheet;
mod table;

use super::Question;
use crate::report::{Place, Problem, Report, Severity::*};
use crate::text::{decode, excerpt, tidy};
use rayon::prelude::*;
use std::path::Path;

/// The questions of a file, before they are checked.
pub fn file(name: &str, bytes: &[u8], report: &mut Report) -> Vec<Question> {
    let (place, problems) = (Place::new(name), report.0.len());
    let result = by_kind(&place, bytes, report);
    let mut questions = report.accept(&place, result).unwrap_or_default();
    if questions.is_empty() && report.0.len() == problems {
        report.add(&place, Fatal.because("the file holds no questions", "add some, or leave the file out"));
    }
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    questions.par_iter_mut().for_each(|question| {
        if question.origin.is_empty() {
            question.origin = stem.to_string();
        }
        let Question { id, category, origin, text, answers, note, .. } = question;
        [id, category, origin, text, note].into_iter().chain(answers).for_each(|field| *field = tidy(field));
    });
    questions
}

fn by_kind(place: &Place, bytes: &[u8], report: &mut Report) -> Result<Vec<Question>, Problem> {
    if bytes.starts_with(&questling_core::pack::MAGIC) {
        return crate::pack::unpack::questions(place, bytes);
    }
    if spreadsheet::is_one(bytes) {
        return spreadsheet::read(place, bytes, report);
    }
    let text = decode(bytes);
    let is_named = |extension: &str| place.file.to_lowercase().ends_with(extension);
    if text.contains('\0') {
        Err(Fatal
            .because("it is no text file, or is UTF-16 without a byte order mark", "save it as CSV in UTF-8"))
    } else if text.trim().is_empty() {
        Ok(Vec::new())
    } else if is_named(".json") || open_trivia_db::is_one(&text) {
        open_trivia_db::read(place, &text, report)
    } else if is_named(".gift") {
        Ok(gift::read(place, &text, report))
    } else if is_named(".csv") || is_named(".tsv") {
        delimited::read(place, &text, report)
    } else if open_trivia_qa::is_one(&text) {
        Ok(open_trivia_qa::read(place, &text, report))
    } else if aiken::is_one(&text) {
        Ok(aiken::read(place, &text, report))
    } else if gift::is_one(&text) && !delimited::is_one(&text) {
        Ok(gift::read(place, &text, report))
    } else {
        delimited::read(place, &text, report)
    }
}

/// A difficulty as a number, a word or stars.
fn difficulty(text: &str) -> Result<Option<u8>, Problem> {
    let text = tidy(text).to_lowercase();
    let number = text.trim_end_matches(".0").trim_end_matches(",0").parse().ok();
    let stars = text.chars().all(|character| matches!(character, '*' | '★')).then(|| text.chars().count());
    match (text.as_str(), number.or(stars)) {
        ("", _) => Ok(None),
        (_, Some(level @ 1..=5)) => Ok(Some(level as u8)),
        ("easy" | "very easy" | "leicht" | "sehr leicht" | "einfach", _) => Ok(Some(1)),
        ("medium" | "normal" | "mittel" | "mittelschwer", _) => Ok(Some(3)),
        ("hard" | "very hard" | "difficult" | "schwer" | "sehr schwer" | "schwierig", _) => Ok(Some(5)),
        _ => Err(Faulty.because(
            format!("the difficulty {} is unknown", excerpt(&text)),
            "use 1 to 5; easy, medium or hard; leicht, mittel or schwer; or nothing",
        )),
    }
}

/// The lines of a text that aren't blank, trimmed, each with its number.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

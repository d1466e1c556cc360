//! Reads a book's text file: eight kinds of block, with a line that holds only `#` after each.

mod blocks;
mod challenge;
mod declarations;
mod expression;
mod fields;
mod function;
mod hero_block;
mod offer;
mod prose;
mod reader;
mod scope;
mod section;
mod slips;
mod story_call;
mod title;
pub mod twine;

pub use blocks::Line;
pub use reader::Reader;
pub use scope::{Scope, Uses};

use super::model::{Gamebook, MAX_NUMBER, MAX_SECTIONS, Prose};
use super::story::setting::Setting;
use crate::report::{Place, Report};
use crate::text::{lost_character, tidy};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

/// The book, and the names that its expressions know. A translation gives its original, whose
/// skills and variables it shares.
pub fn book<'a>(
    file: &Place,
    text: &str,
    setting: &'a Setting,
    original: Option<&Gamebook>,
    report: &mut Report,
) -> Option<(Gamebook, Scope<'a>)> {
    if twine::is_story(text) {
        return twine::book(file, text, setting, report);
    }
    let lines: Vec<Line> = (1..).zip(text.lines().map(tidy)).collect();
    let blocks = blocks::split(file, &lines, report)?;
    if blocks.sections.len() > MAX_SECTIONS {
        report.fail(file, format!("the book has more than the limit of {MAX_SECTIONS} sections"), "split it");
        return None;
    }
    warn_of_lost_characters(file, &lines, report);

    let skills = declarations::skills(file, blocks.skills, original, report);
    let variables = declarations::variables(file, blocks.variables, &skills, original, report);
    let scope = Scope::new(setting, &skills, &variables);
    let (title, language) = title::read(file, blocks.title, report);
    let mut book = Gamebook {
        file: file.clone(),
        title,
        language,
        highest_number: blocks.highest_number,
        introduction: paragraphs(file, blocks.introduction, &scope, report),
        hero: hero_block::read(file, blocks.hero, &skills, report),
        has_hero: true,
        answers: Vec::new(),
        closing: paragraphs(file, blocks.closing, &scope, report),
        skills,
        variables,
        sections: BTreeMap::new(),
        duplicates: Vec::new(),
    };
    for block in &blocks.sections {
        add_section(&mut book, block, &scope, report);
    }
    if book.sections.is_empty() {
        let fix = "add one: its number, its text, and a line with only #";
        report.fail(&file.at(lines.len()), "the book has no sections", fix);
    }
    book.answers = offer::answers(&book);
    Some((book, scope))
}

fn warn_of_lost_characters(file: &Place, lines: &[Line], report: &mut Report) {
    for (line, text) in lines {
        if let Some(problem) = lost_character(text) {
            report.add(&file.at(*line), problem);
        }
    }
}

fn paragraphs(file: &Place, block: &[Line], scope: &Scope, report: &mut Report) -> Vec<Prose> {
    let lines = blocks::filled(block);
    lines.iter().map(|(line, text)| Reader::new(scope, file, 0, report).head_paragraph(*line, text)).collect()
}

fn add_section(book: &mut Gamebook, block: &[Line], scope: &Scope, report: &mut Report) {
    let [(line, number), body @ ..] = block else { return };
    let place = book.file.at(*line);
    let Some(number) = fields::section_number(number) else {
        let fix = format!("put a number up to {MAX_NUMBER} on the line after the #");
        return report.fail(&place, "a section must start with its number", fix);
    };
    if number > book.highest_number {
        report.fail(
            &place,
            format!("section {number} is beyond the number of sections, {}", book.highest_number),
            "put the highest section number into the block before the first section",
        );
    }
    let section = Reader::new(scope, &book.file, number, report).section(*line, body);
    match book.sections.entry(number) {
        Entry::Vacant(free) => {
            free.insert(section);
        }
        Entry::Occupied(first) => {
            let cause = format!("section {number} is a duplicate of the one in line {}", first.get().line);
            report.fail(&place, cause, "give it another number");
            book.duplicates.push(section);
        }
    }
}

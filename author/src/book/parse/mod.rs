//! Reads a book's text file: eight kinds of block, with a line that holds only `#` after each.

mod blocks;
mod challenge;
pub mod expression;
mod function;
mod hero_block;
pub mod scope;
pub mod section;
mod slips;
mod title;

use super::hero::{Skill, SkillKind};
use super::model::Gamebook;
use super::story::Setting;
use crate::report::{Place, Report};
use crate::text::{USE_LATIN_1, excerpt, fold, tidy};
pub use blocks::Line;
use blocks::{Blocks, filled};
use scope::{Scope, is_reserved};
use section::Reader;
use std::collections::BTreeMap;

pub const MAX_SECTIONS: usize = 10_000;
pub const MAX_NUMBER: i32 = 999_999;
pub const MAX_SKILLS: usize = 100;
pub const MAX_VARIABLES: usize = 512;

/// Whether a text is meant as a book.
pub fn is_one(text: &str) -> bool {
    text.lines().any(|line| line.trim() == "#")
}

/// A translation gives its original, whose skills and variables it shares.
pub fn book<'a>(
    file: &Place,
    text: &str,
    setting: &'a Setting,
    original: Option<&Gamebook>,
    report: &mut Report,
) -> Option<(Gamebook, Scope<'a>)> {
    let lines: Vec<Line> = (1..).zip(text.lines().map(tidy)).collect();
    let Blocks {
        title,
        skills,
        variables,
        introduction,
        hero,
        closing,
        highest_number: highest,
        sections: bodies,
    } = blocks::split(file, &lines, report)?;
    if bodies.len() > MAX_SECTIONS {
        report.fail(file, format!("the book has more than the limit of {MAX_SECTIONS} sections"), "split it");
        return None;
    }
    for (line, text) in &lines {
        if let Some(character) = fold(text).lost.first() {
            let cause = format!(
                "the Amiga can't show the character {character} (U+{:04X}), and shows ?",
                u32::from(*character)
            );
            report.warn(&file.at(*line), cause, USE_LATIN_1);
        }
    }

    let (skills, variables) = (
        declared(file, skills, MAX_SKILLS, "skills", report),
        declared(file, variables, MAX_VARIABLES, "variables", report),
    );
    let skills = read_skills(file, &skills, original, report);
    let names = read_variables(file, &variables, &skills, original, report);
    let scope = Scope::new(setting, &skills, &names);
    let mut paragraphs = |block: &[Line]| {
        filled(block)
            .iter()
            .map(|(line, text)| Reader::new(&scope, file, 0, report).head_paragraph(*line, text))
            .collect()
    };
    let (introduction, closing) = (paragraphs(introduction), paragraphs(closing));
    let (mut sections, mut duplicates) = (BTreeMap::new(), Vec::new());
    for body in &bodies {
        let Some(((line, number), body)) = body.split_first() else { continue };
        let Some(number) = section::number(number) else {
            report.fail(
                &file.at(*line),
                "a section must start with its number",
                format!("put a number up to {MAX_NUMBER} on the line after the #"),
            );
            continue;
        };
        if number > highest {
            report.fail(
                &file.at(*line),
                format!("section {number} is beyond the number of sections, {highest}"),
                "raise that to the highest number",
            );
        }
        let section = Reader::new(&scope, file, number, report).section(*line, body);
        if let Some(first) = sections.insert(number, section) {
            report.fail(
                &file.at(*line),
                format!("section {number} is a duplicate of the one in line {}", first.line),
                "give it another number",
            );
            duplicates.extend(sections.insert(number, first));
        }
    }
    if sections.is_empty() {
        report.fail(
            &file.at(lines.len()),
            "the book has no sections",
            "add one: its number, its text, and a line with only #",
        );
    }
    let hero = hero_block::read(file, hero, &skills, report);
    let variables =
        names.into_iter().zip(variables).map(|((_, original), (line, _))| (original, line)).collect();
    let (title, language) = title::read(file, title, report);
    Some((
        Gamebook {
            file: file.clone(),
            title,
            language,
            highest_number: highest,
            skills,
            variables,
            introduction,
            hero,
            closing,
            sections,
            duplicates,
        },
        scope,
    ))
}

fn declared(file: &Place, block: &[Line], most: usize, what: &str, report: &mut Report) -> Vec<Line> {
    let mut lines = filled(block);
    if let Some((line, _)) = lines.get(most) {
        report.fail(
            &file.at(*line),
            format!("the book has more than the limit of {most} {what}"),
            "use fewer",
        );
    }
    lines.truncate(most);
    lines
}

fn check_name(place: &Place, name: &str, is_taken: bool, report: &mut Report) {
    if is_reserved(name) {
        report.fail(place, format!("{} is a reserved word", excerpt(name)), "choose another name");
    } else if is_taken {
        report.fail(
            place,
            format!("the name {} is a duplicate", excerpt(name)),
            "declare each skill and variable once",
        );
    }
}

/// A translation's name stands for the same one in the original, or else for the one in its place.
fn in_original<'n>(name: &'n str, place: usize, originals: &[&'n str]) -> String {
    (if originals.contains(&name) { name } else { originals.get(place).unwrap_or(&name) }).into()
}

fn read_skills(file: &Place, lines: &[Line], original: Option<&Gamebook>, report: &mut Report) -> Vec<Skill> {
    let originals: Vec<&str> =
        original.iter().flat_map(|book| &book.skills).map(|skill| &*skill.name).collect();
    if original.is_some() && originals.len() != lines.len() {
        let place = file.at(lines.first().map_or(0, |line| line.0));
        report.fail(
            &place,
            format!("the original has {} skills, and this has {}", originals.len(), lines.len()),
            "list the same ones in the same order",
        );
    }
    let mut skills: Vec<Skill> = Vec::new();
    for (line, text) in lines {
        let (name, kind) = match text
            .rsplit_once('(')
            .map(|(name, rest)| (name.trim(), rest.replace(' ', "").to_lowercase()))
        {
            Some((name, mark)) if mark == "stufe)" => (name, SkillKind::Level),
            Some((name, mark)) if mark == "boolean)" => (name, SkillKind::Boolean),
            _ => (&text[..], SkillKind::Number),
        };
        check_name(&file.at(*line), name, skills.iter().any(|skill| skill.name == name), report);
        if !name.starts_with(char::is_alphabetic) || name.contains([';', '{', '}', '[', ']', '=']) {
            report.fail(
                &file.at(*line),
                format!("{} can't be the name of a skill", excerpt(name)),
                "start it with a letter, and leave out ; = { } [ ]",
            );
        }
        skills.push(Skill { name: name.into(), original: in_original(name, skills.len(), &originals), kind });
    }
    skills
}

fn read_variables(
    file: &Place,
    lines: &[Line],
    skills: &[Skill],
    original: Option<&Gamebook>,
    report: &mut Report,
) -> Vec<(String, String)> {
    let originals: Vec<&str> =
        original.iter().flat_map(|book| &book.variables).map(|(name, _)| &**name).collect();
    let mut names: Vec<(String, String)> = Vec::new();
    for (line, name) in lines {
        let is_taken =
            names.iter().any(|(other, _)| other == name) || skills.iter().any(|skill| skill.name == *name);
        check_name(&file.at(*line), name, is_taken, report);
        if !name.bytes().all(|code| code.is_ascii_alphanumeric() || code == b'_')
            || name.starts_with(|first: char| first.is_ascii_digit())
        {
            report.fail(
                &file.at(*line),
                format!("{} can't be the name of a variable", excerpt(name)),
                "use the letters A to Z and _, and digits after the first",
            );
        }
        names.push((name.clone(), in_original(name, names.len(), &originals)));
    }
    names
}

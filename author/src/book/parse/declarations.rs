//! The blocks that declare a book's skills and variables.

use super::blocks::{Line, filled};
use super::scope::is_reserved;
use crate::book::hero::{Skill, SkillKind};
use crate::book::model::{Gamebook, Variable};
use crate::report::{Place, Report};
use crate::text::excerpt;

const MAX_SKILLS: usize = 100;
const MAX_VARIABLES: usize = 512;

/// A translation gives its original.
pub fn skills(file: &Place, block: &[Line], original: Option<&Gamebook>, report: &mut Report) -> Vec<Skill> {
    let lines = up_to_limit(file, block, MAX_SKILLS, "skills", report);
    let originals: Vec<&str> =
        original.iter().flat_map(|book| &book.skills).map(|skill| &*skill.name).collect();
    if original.is_some() && originals.len() != lines.len() {
        report.fail(
            &file.at(lines.first().map_or(0, |(line, _)| *line)),
            format!("the original has {} skills, and this has {}", originals.len(), lines.len()),
            "list the same ones in the same order",
        );
    }
    let mut skills: Vec<Skill> = Vec::new();
    for (line, text) in &lines {
        let (name, kind) = name_and_kind(text);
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

/// A skill's name may be followed by `(Stufe)` or `(boolean)`.
fn name_and_kind(text: &str) -> (&str, SkillKind) {
    let Some((name, rest)) = text.rsplit_once('(') else { return (text, SkillKind::Number) };
    match rest.replace(' ', "").to_lowercase().as_str() {
        "stufe)" => (name.trim(), SkillKind::Level),
        "boolean)" => (name.trim(), SkillKind::Boolean),
        _ => (text, SkillKind::Number),
    }
}

/// A translation gives its original.
pub fn variables(
    file: &Place,
    block: &[Line],
    skills: &[Skill],
    original: Option<&Gamebook>,
    report: &mut Report,
) -> Vec<Variable> {
    let originals: Vec<&str> =
        original.iter().flat_map(|book| &book.variables).map(|variable| &*variable.original).collect();
    let mut variables: Vec<Variable> = Vec::new();
    for (line, name) in up_to_limit(file, block, MAX_VARIABLES, "variables", report) {
        let is_taken =
            variables.iter().any(|other| other.name == name) || skills.iter().any(|skill| skill.name == name);
        check_name(&file.at(line), &name, is_taken, report);
        if !name.bytes().all(|code| code.is_ascii_alphanumeric() || code == b'_')
            || name.starts_with(|first: char| first.is_ascii_digit())
        {
            report.fail(
                &file.at(line),
                format!("{} can't be the name of a variable", excerpt(&name)),
                "use the letters A to Z and _, and digits after the first",
            );
        }
        variables.push(Variable { original: in_original(&name, variables.len(), &originals), name, line });
    }
    variables
}

fn up_to_limit(file: &Place, block: &[Line], most: usize, what: &str, report: &mut Report) -> Vec<Line> {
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

/// A translation's name stands for the same one in the original, or else for the one at its index.
fn in_original<'n>(name: &'n str, index: usize, originals: &[&'n str]) -> String {
    if originals.contains(&name) { name.into() } else { originals.get(index).unwrap_or(&name).to_string() }
}

//! The block that gives a book's own hero: four lines of text, and then the values.

use super::blocks::{HERO_TEXT_LINES, Line, filled};
use crate::book::code::Cell;
use crate::book::hero::{self, Skill, SkillKind};
use crate::book::model::Hero;
use crate::report::{Place, Problem, Report, Severity::Fatal};
use crate::text::{did_you_mean, excerpt};
use std::collections::BTreeMap;

const SEPARATORS: [char; 2] = ['=', ':'];

/// The names that the hero's values can have.
struct Known<'a> {
    skills: &'a [Skill],
    /// Those that values without names stand for, in their order.
    bare: Vec<&'a str>,
}

impl<'a> Known<'a> {
    fn new(skills: &'a [Skill]) -> Self {
        let own = hero::COINS.map(|(name, _)| name).into_iter().chain(hero::ATTRIBUTES).chain(hero::OTHERS);
        Self { skills, bare: own.chain(skills.iter().map(|skill| &*skill.name)).collect() }
    }

    fn all(&self) -> impl Iterator<Item = &'a str> {
        self.bare.iter().copied().chain(hero::DERIVED)
    }

    /// The name that some text means. Capitals may differ.
    fn find(&self, text: &str) -> Option<&'a str> {
        let text = if text.trim().eq_ignore_ascii_case("LE") { "LeP" } else { text.trim() };
        let exact = self.all().find(|&name| name == text);
        exact.or_else(|| self.all().find(|name| name.to_lowercase() == text.to_lowercase()))
    }

    fn is_value(&self, line: &str) -> bool {
        let is_named_value = |(name, value)| self.find(name).is_some() && number(value).is_some();
        line.parse::<i32>().is_ok() || line.rsplit_once(SEPARATORS).is_some_and(is_named_value)
    }

    fn skill(&self, name: &str) -> Option<&Skill> {
        self.skills.iter().find(|skill| skill.name == name)
    }

    /// The proper name, and a value that it can have.
    fn read(&self, name: &str, value: &str) -> Result<(&'a str, i32), Problem> {
        let name = self.find(name).ok_or_else(|| {
            let fix = did_you_mean(name.trim(), self.all(), "declare it among the skills");
            Fatal.because(format!("the name {} is unknown", excerpt(name.trim())), fix)
        })?;
        let skill = self.skill(name);
        let is_in_range =
            |value: &i32| skill.and_then(Skill::most).is_none_or(|most| (0..=most).contains(value));
        let number = number(value).filter(is_in_range).ok_or_else(|| {
            let fix = match skill.map(|skill| skill.kind) {
                Some(SkillKind::Level) => "use 0, I, II or III",
                Some(SkillKind::Boolean) => "use ja or nein",
                _ => "use a whole number",
            };
            Fatal.because(format!("{name} can't be {}", excerpt(value.trim())), fix)
        })?;
        Ok((name, number))
    }

    /// The cell that a value goes into, and what 1 of it is worth there.
    fn cell(&self, name: &str) -> (Cell, i32) {
        match hero::COINS.iter().find(|(coin, _)| *coin == name) {
            Some(&(_, worth)) => (hero::purse(), worth),
            None => (self.skill(name).map_or_else(|| hero::cell(name), Skill::cell), 1),
        }
    }
}

pub fn read(file: &Place, block: &[Line], skills: &[Skill], report: &mut Report) -> Hero {
    let known = Known::new(skills);
    let first_value = block.iter().position(|(_, text)| known.is_value(text)).unwrap_or(block.len());
    // An empty line counts only where it must stand for one of the lines of text.
    let lines = if first_value == HERO_TEXT_LINES {
        [&block[..first_value], &filled(&block[first_value..])].concat()
    } else {
        filled(block)
    };
    match &lines[..] {
        [heading, advice, first_name, last_name, rest @ ..] if first_value >= HERO_TEXT_LINES => Hero {
            line: heading.0,
            heading: heading.1.clone(),
            advice: advice.1.clone(),
            first_name: first_name.1.clone(),
            last_name: last_name.1.clone(),
            values: values(file, rest, &known, report),
        },
        _ => {
            report.fail(
                &file.at(block.first().map_or(0, |(line, _)| *line)),
                "the hero's block lacks one of its first four lines",
                "give a heading, a line of advice, a first and a last name, then the values",
            );
            Hero::default()
        }
    }
}

/// Those of some lines that hold nothing else.
pub fn values_of(file: &Place, lines: &[Line], skills: &[Skill], report: &mut Report) -> BTreeMap<Cell, i32> {
    values(file, lines, &Known::new(skills), report)
}

fn values(file: &Place, lines: &[Line], known: &Known, report: &mut Report) -> BTreeMap<Cell, i32> {
    let mut values = BTreeMap::new();
    let are_bare = !lines.iter().any(|(_, text)| text.contains(SEPARATORS));
    if let Some((line, _)) = lines.first().filter(|_| are_bare && lines.len() != known.bare.len()) {
        report.fail(
            &file.at(*line),
            format!("the hero has {} values without names, and needs {}", lines.len(), known.bare.len()),
            format!("write Name=value, or give them in this order: {}", known.bare.join(" ")),
        );
        return values;
    }
    let mut seen = Vec::new();
    for (index, (line, text)) in lines.iter().enumerate() {
        let read = match text.rsplit_once(SEPARATORS) {
            Some((name, value)) => known.read(name, value),
            None if are_bare => known.read(known.bare[index], text),
            None => Err(Fatal.because("this value has no name, and others have", "write Name=value")),
        };
        let Some((name, value)) = report.accept(&file.at(*line), read) else { continue };
        if seen.contains(&name) {
            report.fail(&file.at(*line), format!("{name} is a duplicate"), "give each value once");
        }
        seen.push(name);
        let (cell, worth) = known.cell(name);
        let total: &mut i32 = values.entry(cell).or_default();
        *total = total.saturating_add(value.saturating_mul(worth));
    }
    values
}

fn number(text: &str) -> Option<i32> {
    match text.trim().to_lowercase().as_str() {
        "nein" | "no" | "false" | "-" => Some(0),
        "ja" | "yes" | "true" | "i" => Some(1),
        "ii" => Some(2),
        "iii" => Some(3),
        digits => digits.parse().ok(),
    }
}

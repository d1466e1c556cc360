//! The block that gives a book's own hero.

use super::{Line, filled};
use crate::book::hero::{self, Skill, SkillKind};
use crate::book::model::Hero;
use crate::report::{Place, Report};
use crate::text::{did_you_mean, excerpt};

pub fn read(file: &Place, block: &[Line], skills: &[Skill], report: &mut Report) -> Hero {
    let own = hero::COINS.map(|coin| coin.0).into_iter().chain(hero::ATTRIBUTES).chain(hero::OTHERS);
    let order: Vec<&str> = own.chain(skills.iter().map(|skill| &*skill.name)).collect();
    let known: Vec<&str> = order.iter().copied().chain(hero::DERIVED).collect();
    let find = |name: &str| {
        let name = if name.trim().eq_ignore_ascii_case("LE") { "LeP" } else { name.trim() };
        let exact = known.iter().position(|&known| known == name);
        exact.or(known.iter().position(|known| known.to_lowercase() == name.to_lowercase()))
    };
    let is_value = |text: &str| {
        text.parse::<i32>().is_ok()
            || text
                .rsplit_once(['=', ':'])
                .is_some_and(|(name, value)| find(name).is_some() && number(value).is_some())
    };

    // An empty line counts only where it must stand for one of the four lines of text.
    let start = block.iter().position(|(_, text)| is_value(text)).unwrap_or(block.len());
    let lines = if filled(&block[..start]).len() < 4 && start == 4 {
        [&block[..4], &filled(&block[4..])].concat()
    } else {
        filled(block)
    };
    let Some((texts, values)) = lines.split_first_chunk::<4>().filter(|_| start >= 4) else {
        let place = file.at(block.first().map_or(0, |line| line.0));
        report.fail(
            &place,
            "the hero's block lacks one of its first four lines",
            "give a heading, a line of advice, a first and a last name, then the values",
        );
        return Hero::default();
    };
    let [heading, advice, first, last] = texts.clone().map(|(_, text)| text);
    let mut hero = Hero { line: texts[0].0, heading, advice, names: [first, last], ..Hero::default() };

    let are_bare = !values.iter().any(|(_, text)| text.contains(['=', ':']));
    if let Some((line, _)) = values.first().filter(|_| are_bare && values.len() != order.len()) {
        let cause = format!("the hero has {} bare values, and needs {}", values.len(), order.len());
        report.fail(
            &file.at(*line),
            cause,
            format!("write Name=value, or give them in this order: {}", order.join(" ")),
        );
        return hero;
    }
    let mut seen = Vec::new();
    for (index, (line, text)) in values.iter().enumerate() {
        let place = file.at(*line);
        let Some((name, value)) =
            (if are_bare { Some((order[index], &text[..])) } else { text.rsplit_once(['=', ':']) })
        else {
            report.fail(&place, "this value has no name, and others have", "write Name=value");
            continue;
        };
        let Some(index) = find(name) else {
            let mend = did_you_mean(name.trim(), known.iter().copied(), "declare it among the skills");
            report.fail(&place, format!("the name {} is unknown", excerpt(name.trim())), mend);
            continue;
        };
        let (name, skill) = (known[index], skills.iter().find(|skill| skill.name == known[index]));
        let is_in_range =
            |value: &i32| skill.and_then(Skill::most).is_none_or(|most| (0..=most).contains(value));
        let Some(value) = number(value).filter(is_in_range) else {
            let mend = match skill.map(|skill| skill.kind) {
                Some(SkillKind::Level) => "use 0, I, II or III",
                Some(SkillKind::Boolean) => "use ja or nein",
                _ => "use a whole number",
            };
            report.fail(&place, format!("{name} can't be {}", excerpt(value.trim())), mend);
            continue;
        };
        if seen.contains(&index) {
            report.fail(&place, format!("{name} is a duplicate"), "give each value once");
        }
        seen.push(index);
        let (cell, worth) = match hero::COINS.iter().find(|coin| coin.0 == name) {
            Some(&(_, worth)) => (hero::purse(), worth),
            None => (skill.map_or_else(|| hero::cell(name), Skill::cell), 1),
        };
        let total = hero.values.entry(cell).or_insert(0);
        *total = total.saturating_add(value.saturating_mul(worth));
    }
    hero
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

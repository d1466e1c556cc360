//! Checks of where a book's links lead.

use crate::book::graph::{edges, reached};
use crate::book::model::{Gamebook, Section, Way};
use crate::book::story::model::Action;
use crate::book::story::setting::Setting;
use crate::report::Report;
use std::collections::{BTreeMap, BTreeSet};

/// A section whose `#` is missing is a paragraph of the one before, so links to it are dead too.
pub fn dead_links(text: &Gamebook, report: &mut Report) {
    let sections = || text.sections.values().chain(&text.duplicates);
    let is_missing = |number: &i32| !text.sections.contains_key(number);
    let lone_numbers: BTreeMap<i32, usize> = sections()
        .flat_map(|section| section.lone_numbers.clone())
        .filter(|(number, _)| is_missing(number))
        .collect();
    let mut targets = BTreeSet::new();
    for (_, link) in sections().flat_map(Section::ways).filter(|(_, link)| is_missing(&link.target)) {
        targets.insert(link.target);
        if !lone_numbers.contains_key(&link.target) {
            report.fail(
                &link.place,
                format!("dead link: there is no section {}", link.target),
                "write that section, or lead elsewhere",
            );
        }
    }
    for (number, line) in lone_numbers {
        if targets.contains(&number) {
            report.fail(
                &text.file.at(line),
                format!("the # before section {number} is missing"),
                "put a line with only # before it, and leave only the number on this one",
            );
        } else if number <= text.highest_number {
            report.warn(
                &text.file.at(line),
                format!("{number} shows as text; if it starts a section, the # before it is missing"),
                "put a line with only # before it, or a full stop after it",
            );
        }
    }
}

/// Each section should be reachable, and lead to an ending.
pub fn reachability(setting: &Setting, text: &Gamebook, report: &mut Report) {
    let edges = edges(setting, text);
    let links = || edges.iter().filter_map(|edge| Some((edge.from?, edge.to)));
    let first = text.sections.keys().next().copied();
    let from_anywhere = edges.iter().filter(|edge| edge.from.is_none()).map(|edge| edge.to);
    let reachable = reached(from_anywhere.chain(first), links());

    // A dead link has been reported, and might have led to an ending.
    let has_dead_link =
        |section: &Section| section.ways().any(|(_, link)| !text.sections.contains_key(&link.target));
    let ends = text.sections.iter().filter(|(_, section)| section.is_ending() || has_dead_link(section));
    let can_end = reached(ends.map(|(&number, _)| number), links().map(|(from, to)| (to, from)));
    let story_leads_on = setting.world.maps.len() > 1
        || setting.story.actions().any(|action| matches!(action, Action::Ending(_) | Action::Move(_)));

    for (number, section) in &text.sections {
        if !reachable.contains(number) {
            report.warn(
                &text.file.at(section.line),
                format!("section {number} is unreachable"),
                "link to it, or remove it",
            );
        } else if !can_end.contains(number) && !story_leads_on {
            report.warn(
                &text.file.at(section.line),
                format!("no ending can be reached from section {number}"),
                "give it a way out of its loop",
            );
        }
    }
}

fn ways_from(book: &Gamebook, section: i32) -> Option<Vec<(Way, i32)>> {
    Some(book.sections.get(&section)?.ways().map(|(way, link)| (way, link.target)).collect())
}

/// A translation shares its original's saved games, so it needs the same sections and links.
pub fn same_as_original(original: &Gamebook, text: &Gamebook, report: &mut Report) {
    for number in original.sections.keys().chain(text.sections.keys()).collect::<BTreeSet<_>>() {
        if ways_from(original, *number) != ways_from(text, *number) {
            let line = text.sections.get(number).map_or(0, |section| section.line);
            let owner = if text.sections.contains_key(number) { text } else { original };
            let name = owner.section_name(*number);
            report.warn(
                &text.file.at(line),
                format!("section {name} is missing, or leads elsewhere, in the translation or the original"),
                "give both the same sections and links",
            );
        }
    }
}

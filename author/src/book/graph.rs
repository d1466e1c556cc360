//! The ways between a book's sections.

use super::model::{Gamebook, Way};
use super::story::model::Action;
use super::story::setting::Setting;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    /// `None` for the story and the buttons, which may lead on from anywhere.
    pub from: Option<i32>,
    pub to: i32,
    pub way: Way,
}

/// Each way to a section that exists.
pub fn edges(Setting { world, story }: &Setting, text: &Gamebook) -> BTreeSet<Edge> {
    let mut edges = BTreeSet::new();
    for (&from, section) in &text.sections {
        edges.extend(section.ways().map(|(way, link)| Edge { from: Some(from), to: link.target, way }));
    }
    let moves =
        story.actions().filter_map(Action::destination).filter_map(|place| world.first_section(place));
    let buttons = world.buttons.iter().filter_map(|button| Some(button.section.as_ref()?.0));
    edges.extend(moves.chain(buttons).map(|to| Edge { from: None, to, way: Way::Story }));
    edges.retain(|edge| text.sections.contains_key(&edge.to));
    edges
}

/// The sections that some steps lead to from some starts, those included.
pub fn reached(starts: impl Iterator<Item = i32>, steps: impl Iterator<Item = (i32, i32)>) -> BTreeSet<i32> {
    let mut next: BTreeMap<i32, Vec<i32>> = BTreeMap::new();
    for (from, to) in steps {
        next.entry(from).or_default().push(to);
    }
    let mut waiting: Vec<i32> = starts.collect();
    let mut seen = BTreeSet::new();
    while let Some(section) = waiting.pop() {
        seen.insert(section);
        waiting.extend(next.remove(&section).unwrap_or_default());
    }
    seen
}

//! The ways between a book's sections.

use super::model::{Gamebook, Offer, Way};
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
pub fn edges(setting: &Setting, text: &Gamebook) -> BTreeSet<Edge> {
    let mut edges = BTreeSet::new();
    let offers = || text.sections.values().flat_map(|section| &section.offers);
    let callers: Vec<i32> = offers()
        .filter_map(|offer| if let Offer::Call { back, .. } = offer { Some(back.target) } else { None })
        .collect();
    let conversations = &setting.world.roleplay.conversations;
    for (&from, section) in &text.sections {
        edges.extend(section.ways().map(|(way, link)| Edge { from: Some(from), to: link.target, way }));
        let mut targets = Vec::new();
        for (index, conversation) in conversations.iter().enumerate() {
            let is_named = |offer: &Offer| matches!(offer, Offer::Conversation(named, _) if *named == index);
            if conversation.entrance.sections.contains(from) || section.offers.iter().any(is_named) {
                let replies = conversation.lines.iter().flat_map(|line| &line.replies);
                targets.extend(replies.filter_map(|reply| setting.destination(reply.script)));
            }
        }
        for offer in &section.offers {
            let Offer::Map(way) = offer else { continue };
            targets.extend(
                setting.world.maps[way.map].things.iter().filter_map(|it| setting.destination(it.script)),
            );
        }
        if section.offers.iter().any(|offer| matches!(offer, Offer::Return(_))) {
            targets.extend(&callers);
        }
        edges.extend(targets.into_iter().map(|to| Edge { from: Some(from), to, way: Way::Conditional }));
    }
    edges.extend(setting.destinations().map(|to| Edge { from: None, to, way: Way::Story }));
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

//! The ways between a book's sections.

use super::model::{Gamebook, Offer, Section, Way};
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
    let mut edges = without_returns(setting, text);
    let backs = || text.calls().map(|call| call.back).filter(|back| text.sections.contains_key(back));
    for from in returning(text) {
        edges.extend(backs().map(|to| Edge { from: Some(from), to, way: Way::Conditional }));
    }
    edges
}

/// The sections with a `RETURN`.
fn returning(text: &Gamebook) -> impl Iterator<Item = i32> {
    let returns = |section: &Section| section.offers.iter().any(|offer| matches!(offer, Offer::Return(_)));
    text.sections.iter().filter(move |(_, section)| returns(section)).map(|(&number, _)| number)
}

fn without_returns(setting: &Setting, text: &Gamebook) -> BTreeSet<Edge> {
    let mut edges = BTreeSet::new();
    let conversations = &setting.world.roleplay.conversations;
    for (&from, section) in &text.sections {
        edges.extend(section.ways().map(|(way, link)| Edge { from: Some(from), to: link.target, way }));
        let mut targets = Vec::new();
        for (index, conversation) in conversations.iter().enumerate() {
            if conversation.entrance.sections.contains(from) || section.offers_conversation(index) {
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
        edges.extend(targets.into_iter().map(|to| Edge { from: Some(from), to, way: Way::Conditional }));
    }
    edges.extend(setting.destinations().map(|to| Edge { from: None, to, way: Way::Story }));
    edges.retain(|edge| text.sections.contains_key(&edge.to));
    edges
}

/// Each section to which a link leads out of a call, with the calls that are over there. A call is known by the
/// section that it returns to.
///
/// A call lasts while the player can come to a `RETURN` without passing that section, or the one that has called.
pub fn ends_of_calls(setting: &Setting, text: &Gamebook) -> BTreeMap<i32, Vec<i32>> {
    let backs: BTreeSet<i32> = text.calls().map(|call| call.back).collect();
    if backs.is_empty() {
        return BTreeMap::new();
    }
    let edges = without_returns(setting, text);
    let inner_calls: BTreeSet<(i32, i32)> = text.calls().map(|call| (call.from, call.to)).collect();
    let links = || edges.iter().filter_map(|edge| Some((edge.from?, edge.to)));
    let mut exits = BTreeSet::new();
    let mut insides = Vec::new();
    for back in backs {
        let calls = || text.calls().filter(|call| call.back == back);
        let (callers, starts): (BTreeSet<i32>, BTreeSet<i32>) =
            calls().map(|call| (call.from, call.to)).unzip();
        let is_outside =
            |section: &i32| (*section == back || callers.contains(section)) && !starts.contains(section);
        let within = || {
            links().filter(|link| !is_outside(&link.0) && !is_outside(&link.1) && !inner_calls.contains(link))
        };
        let mut inside =
            reached(returning(text).filter(|it| !is_outside(it)), within().map(|(from, to)| (to, from)));
        // The story may lead back from anywhere.
        if edges.iter().any(|edge| edge.from.is_none() && inside.contains(&edge.to)) {
            inside = text.sections.keys().copied().filter(|section| !is_outside(section)).collect();
        }
        inside.extend(&starts);
        let entered = &reached(starts.iter().copied(), within()) & &inside;
        exits.extend(
            links().filter(|(from, to)| entered.contains(from) && !inside.contains(to)).map(|(_, to)| to),
        );
        insides.push((back, inside));
    }
    // A section that has been called is entered with its own call on top, so no other can end there.
    let ended_in = |section: i32| {
        insides.iter().filter(|(_, inside)| !inside.contains(&section)).map(|&(back, _)| back).collect()
    };
    exits.into_iter().map(|section| (section, ended_in(section))).collect()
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

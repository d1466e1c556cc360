//! The lists of a world and a story, whose entries are known by their ids.

use super::ids::{HasId, has_id};
use super::{model, world};
use crate::json::{Node, Object};
use crate::text::excerpt;
use std::collections::BTreeSet;

/// The lists whose ids are plain words. Those of the others may be a mod's, as in "my_mod:wolf", or bear a
/// catalogue's name, as in "creatures/wolf".
const WITH_PLAIN_IDS: [&str; 15] = [
    "places",
    "tracks",
    "conditions",
    "rests",
    "chips",
    "buttons",
    "flags",
    "directions",
    "events",
    "cutscenes",
    "fights",
    "endings",
    "knowledge",
    "exposures",
    "heldGround",
];

has_id!(
    world::Location,
    world::Person,
    world::Creature,
    world::Item,
    world::Track,
    world::Condition,
    world::Rest,
    world::Chip,
    world::Button
);
has_id!(
    model::Flag,
    model::Event,
    model::Cutscene,
    model::Fight,
    model::Ending,
    model::Knowledge,
    model::Direction,
    model::Exposure,
    model::Ground
);

/// The entries of a list, each with an id that is well formed and its own.
pub fn entries<'a, T>(
    parent: &Object<'a>,
    key: &'static str,
    most: usize,
    mut read: impl FnMut(String, &Object<'a>) -> T,
) -> Vec<T> {
    let mut seen = BTreeSet::new();
    parent.each(key, most, |object| {
        let node = object.need("id");
        let id = node.string();
        let has_catalogue = !WITH_PLAIN_IDS.contains(&key);
        let longest = if has_catalogue { 80 } else { 40 };
        let is_allowed = |code: u8| {
            matches!(code, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-')
                || (has_catalogue && b"/:.".contains(&code))
        };
        match &id {
            Some(id) if !(1..=longest).contains(&id.len()) || !id.bytes().all(is_allowed) => {
                node.fail(
                    format!("{} can't be an id", excerpt(id)),
                    format!("use 1 to {longest} lower-case letters, digits, _ or -"),
                );
            }
            Some(id) if !seen.insert(id.clone()) => node
                .fail(format!("the id {} is a duplicate among the {key}", excerpt(id)), "give each its own"),
            _ => {}
        }
        read(id.unwrap_or_default(), object)
    })
}

/// The index of the entry whose id a value gives.
pub fn find<T: HasId>(node: &Node, what: &str, list: &[T]) -> Option<usize> {
    node.one_of(what, list.iter().map(HasId::id))
}

/// The ids of a list, before its entries are read. Whatever is wrong with them is said then.
pub fn ids(parent: &Object, key: &'static str) -> Vec<String> {
    let entries: Vec<serde_json::Value> = parent.get(key).and_then(|node| node.get()).unwrap_or_default();
    entries.iter().map(|entry| entry["id"].as_str().unwrap_or_default().into()).collect()
}

/// As [`find`], where the value may also give the entry's name.
pub fn find_by_name_or_id<T: HasId>(
    node: &Node,
    what: &str,
    list: &[T],
    name: fn(&T) -> &String,
) -> Option<usize> {
    let text = node.get::<String>();
    list.iter().position(|entry| text.as_ref() == Some(name(entry))).or_else(|| find(node, what, list))
}

/// An object such as `{ "rope": 2 }`, which may be left out: the index of each id, with its number.
pub fn counts<T: HasId>(parent: &Object, key: &'static str, what: &str, list: &[T]) -> Vec<(usize, i32)> {
    let fields = parent.get(key).map(|node| node.object().into_fields()).unwrap_or_default();
    let count = |(id, node): (String, Node)| {
        Some((node.look_up(&id, what, list.iter().map(HasId::id))?, node.integer(1..=10_000)))
    };
    fields.into_iter().filter_map(count).collect()
}

//! `screen.json`: the order of the play screen's parts, and which are hidden.

use crate::json::Object;
use crate::text::{did_you_mean, excerpt};
use std::collections::BTreeMap;

/// Its name in a book's folder.
pub const FILE: &str = "screen.json";
/// The lists of the play screen, as the file calls them.
pub const LISTS: [&str; 7] = ["pinned", "self", "things", "journal", "party", "chips", "buttons"];
// Their indices.
pub(super) const PINNED: usize = 0;
pub(super) const SELF: usize = 1;
pub(super) const THINGS: usize = 2;
pub(super) const JOURNAL: usize = 3;
pub(super) const PARTY: usize = 4;
pub(super) const CHIPS: usize = 5;
pub(super) const BUTTONS: usize = 6;

const ALWAYS_SHOWN: [&str; 3] = ["name", "portrait", "sheet"];
const KINDS: [&str; 22] = [
    "life",
    "conditions",
    "place",
    "time",
    "money",
    "experience",
    "level",
    "worn",
    "abilities",
    "perks",
    "pool:",
    "task:",
    "menu:",
    "track:",
    "clock:",
    "group:",
    "value:",
    "item:",
    "quest:",
    "companion:",
    "chip:",
    "button:",
];
const MAX_PARTS: usize = 2000;

/// How one list is arranged. It may name parts that the book doesn't have today.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Arrangement {
    /// The ids of parts, from the top.
    pub order: Vec<String>,
    /// The ids of the parts that don't show.
    pub hidden: Vec<String>,
}

/// The arrangement of each of [`LISTS`].
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Screen(pub [Arrangement; LISTS.len()]);

impl Arrangement {
    /// The order with every part in it. One that it lacks comes after the one that it usually follows.
    pub fn merged(&self, usual: &[&str]) -> Vec<String> {
        let mut order = self.order.clone();
        let mut next = 0;
        for &part in usual {
            match order.iter().position(|known| known == part) {
                Some(index) => next = index,
                None => order.insert(next, part.into()),
            }
            next += 1;
        }
        order
    }

    fn to_json(&self) -> serde_json::Value {
        let fields = [("order", &self.order), ("hidden", &self.hidden)];
        let filled = fields.into_iter().filter(|(_, ids)| !ids.is_empty());
        filled.map(|(key, ids)| (key, ids.clone())).collect()
    }

    /// Whether the part with that id doesn't show.
    pub fn hides(&self, part: &str) -> bool {
        self.hidden.iter().any(|hidden| hidden == part)
    }

    /// Hides a part, or shows it again.
    pub fn switch(&mut self, part: &str) {
        if self.hides(part) {
            self.hidden.retain(|hidden| hidden != part)
        } else {
            self.hidden.push(part.into())
        }
    }

    /// Puts a part in the place of another, which moves toward where the first was.
    pub fn move_part(&mut self, usual: &[&str], part: &str, onto: &str) {
        self.order = self.merged(usual);
        let index = |id: &str| self.order.iter().position(|known| known == id);
        if let Some((from, to)) = index(part).zip(index(onto)) {
            let moved = self.order.remove(from);
            self.order.insert(to, moved);
        }
    }
}

impl Screen {
    pub(super) fn read(root: &Object) -> Self {
        root.integer_or("screenVersion", 1..=1, 1);
        Self(LISTS.map(|list| {
            let Some(object) = root.get(list).map(|node| node.object()) else {
                return Arrangement::default();
            };
            Arrangement { order: ids(&object, "order"), hidden: ids(&object, "hidden") }
        }))
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let lists = LISTS.into_iter().zip(&self.0).filter(|(_, list)| **list != Arrangement::default());
        let mut root: BTreeMap<&str, serde_json::Value> =
            lists.map(|(name, list)| (name, list.to_json())).collect();
        root.insert("screenVersion", 1.into());
        format!("{:#}\n", serde_json::json!(root))
    }
}

fn ids(list: &Object, key: &'static str) -> Vec<String> {
    let mut ids = Vec::new();
    for (id, node) in list.list(key, MAX_PARTS).into_iter().filter_map(|node| Some((node.string()?, node))) {
        if ALWAYS_SHOWN.contains(&&*id) {
            node.fail(
                format!("{} always shows, in its usual place", excerpt(&id)),
                "remove it from the list",
            );
        } else if !ids.contains(&id) {
            if !KINDS.contains(&id.split_inclusive(':').next().unwrap_or_default()) {
                let advice = format!("a part is, or starts with, one of: {}", KINDS.join(" "));
                node.warn(format!("there is no part {}", excerpt(&id)), did_you_mean(&id, KINDS, &advice));
            }
            ids.push(id);
        }
    }
    ids
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_part_follows_its_usual_neighbour_and_an_absent_one_keeps_its_place() {
        let mut list = Arrangement { order: ["c", "gone", "a"].map(String::from).into(), hidden: Vec::new() };
        assert_eq!(list.merged(&["first", "a", "b", "c", "d"]), ["first", "c", "d", "gone", "a", "b"]);
        list.move_part(&["a", "b", "c"], "b", "a");
        assert_eq!(list.order, ["c", "gone", "b", "a"]);
    }
}

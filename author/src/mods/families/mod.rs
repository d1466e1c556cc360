//! The families of records.

pub mod adventures;
mod audio;
mod bindings;
mod dialogue;
mod edit;
mod enemy_variants;
pub mod images;
mod items;
mod locales;
mod lore;
mod maps;
mod npcs;
mod perks;
mod pois;
mod progress;
mod quest_plans;
mod questions;
mod recipes;
mod rules;
mod screens;
mod stories;
mod themes;
mod vendors;

use super::code::Code;
use super::family::Family;
use crate::report::Problem;
use crate::text::{did_you_mean, excerpt};

/// Each can name the records of those before it.
pub const ALL: [&Family; 21] = [
    &locales::FAMILY,
    &themes::FAMILY,
    &images::FAMILY,
    &questions::FAMILY,
    &adventures::FAMILY,
    &audio::FAMILY,
    &items::FAMILY,
    &enemy_variants::FAMILY,
    &stories::FAMILY,
    &npcs::FAMILY,
    &vendors::FAMILY,
    &dialogue::FAMILY,
    &quest_plans::FAMILY,
    &lore::FAMILY,
    &progress::FAMILY,
    &perks::FAMILY,
    &recipes::FAMILY,
    &maps::FAMILY,
    &pois::FAMILY,
    &bindings::FAMILY,
    &screens::FAMILY,
];

/// The format's other families, with their folders.
pub const UNSUPPORTED: [(&str, &str); 19] = [
    ("adaptive", "content/player/adaptive"),
    ("buildings", "content/world/buildings"),
    ("caravans", "content/logistics/caravans"),
    ("combat_balance", "content/combat/balance"),
    ("effects", "content/assets/effects"),
    ("enemy_archetypes", "content/threat/enemy_archetypes"),
    ("fonts", "content/assets/fonts"),
    ("goods", "content/economy/goods"),
    ("group_archetypes", "content/strategic/group_archetypes"),
    ("input_bindings", "content/input"),
    ("mercenary_templates", "content/character/mercenaries"),
    ("mr_lines", "content/medieval_realism/structured"),
    ("noble_houses", "content/politics/noble_houses"),
    ("quest_metadata", "content/narrative/quest_metadata"),
    ("quests", "content/narrative/quests"),
    ("relationships", "content/companion/relationships"),
    ("scenes", "content/narrative/scenes"),
    ("settings", "content/settings"),
    ("world_generation", "content/world/generation"),
];

pub fn named(name: &str) -> Option<&'static Family> {
    ALL.into_iter().find(|family| family.schema.name == name)
}

pub fn names() -> [&'static str; ALL.len()] {
    ALL.map(|family| family.schema.name)
}

/// A problem for each name that isn't that of a supported family.
pub fn check_names(content_types: &[String]) -> Vec<Problem> {
    let advice = format!("remove it; the families are: {}", names().join(", "));
    let problem = |name: &String| {
        if UNSUPPORTED.iter().any(|(other, _)| other == name) {
            Code::UnsupportedFamily.warning(format!("the family {} is not supported", excerpt(name)), &advice)
        } else {
            let fix = did_you_mean(name, names(), &advice);
            Code::UnsupportedFamily.error(format!("there is no family {}", excerpt(name)), fix)
        }
    };
    content_types.iter().filter(|name| named(name).is_none()).map(problem).collect()
}

//! Reads the role-playing parts of `world.json`.

mod conversations;
mod fields;
mod heroes;
mod progress;
pub mod things;

use super::model::{Ability, Pool, Trick};
use crate::book::story::attachments::Attachments;
use crate::book::story::lists::{counts, entries, find};
use crate::book::story::texts::Texts;
use crate::book::story::world::{MAX_SHEET_ENTRIES, World};
use crate::json::Object;
use fields::{MAX_ENTRIES, damage, effect};
use questling_core::rules::book::combat::MAX_FOES;

const MAX_POOLS: usize = 4;
const MAX_TRICKS: usize = 8;

/// Rests name them, so they are read first.
pub fn pools(root: &Object, texts: &Texts) -> Vec<Pool> {
    entries(root, "pools", MAX_POOLS, |id, pool| {
        let size = pool.need("max").integer(0..=1000);
        let start = pool.get("start").map(|node| node.integer(0..=size));
        Pool { id, name: texts.name(&pool.need("name")), size, start }
    })
}

/// The lists that name the world's items and persons.
pub fn all_but_pools(root: &Object, world: &mut World, files: &Attachments, texts: &Texts) {
    world.roleplay.has_tactics = root.is("tactics");
    world.roleplay.abilities = entries(root, "abilities", MAX_ENTRIES, |id, ability| Ability {
        id,
        name: texts.name(&ability.need("name")),
        summary: texts.optional(ability, "summary"),
        cost: counts(ability, "cost", "pool", &world.roleplay.pools),
        effect: effect(ability, texts),
    });
    world.roleplay.recipes = things::recipes(root, world, texts);
    world.roleplay.shops =
        entries(root, "shops", MAX_SHEET_ENTRIES, |id, shop| things::shop(id, shop, world, texts));
    world.roleplay.conversations = conversations::all(root, world, texts);
    heroes::read(root, world, files, texts);
    progress::read(root, &mut world.roleplay, texts);
}

/// `creatures` are the ids of all.
pub fn tricks(creature: &Object, creatures: &[String], texts: &Texts) -> Vec<Trick> {
    creature.each("tricks", MAX_TRICKS, |trick| {
        // The player must learn why the creature hasn't attacked.
        trick.need("tell");
        if trick.has("damage") && trick.has("heals") {
            trick.node.fail("a trick can't both hurt and heal", "make two tricks of it");
        }
        Trick {
            id: trick.get("id").map(|node| texts.keyword(&node)),
            name: trick.get("name").map(|node| texts.keyword(&node)),
            calls: trick.get("calls").and_then(|node| find(&node, "creature", creatures)),
            times: trick.integer_or("times", 1..=MAX_FOES as i32, MAX_FOES as i32),
            condition: texts.condition(trick),
            every: trick.integer_or("every", 1..=100, 1),
            chance: trick.integer_or("chance", 1..=100, 100),
            script: texts.script(trick),
            heals: texts.amount(trick, "heals"),
            damage: damage(trick, texts),
        }
    })
}

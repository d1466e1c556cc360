//! The fields that several of the lists have.

use crate::book::roleplay::model::{Damage, Effect};
use crate::book::story::lists::find;
use crate::book::story::sections::{Entrance, sections};
use crate::book::story::snippets::Purpose;
use crate::book::story::texts::Texts;
use crate::book::story::world::{MAX_SHEET_ENTRIES, World};
use crate::json::Object;

/// Of abilities, perks and quests.
pub const MAX_ENTRIES: usize = 64;

pub fn damage(object: &Object, texts: &Texts) -> Option<Damage> {
    let hits_all = object.is("all");
    texts.amount(object, "damage").map(|amount| Damage { amount, hits_all })
}

pub fn effect(object: &Object, texts: &Texts) -> Effect {
    const OCCASIONS: [&str; 3] = ["always", "fight", "outside"];
    let damage = damage(object, texts);
    let boosts = texts.amounts(object, "boosts", Purpose::Bonus);
    let usual = match (damage.is_some() || !boosts.is_empty(), object.has("section")) {
        (_, true) => "outside",
        (true, _) => "fight",
        _ => "always",
    };
    let stated = object.get("when");
    let when =
        stated.as_ref().and_then(|node| node.one_of("occasion", OCCASIONS)).map_or(usual, |it| OCCASIONS[it]);
    if let Some(node) = stated.filter(|_| when != "outside" && object.has("section")) {
        node.fail("an effect with a \"section\" can't be used in a fight", "set \"when\" to \"outside\"");
    }
    Effect {
        condition: texts.condition(object),
        in_fights: when != "outside",
        outside_fights: when != "fight",
        script: texts.chosen_script(object),
        heals: texts.amount(object, "heals"),
        damage,
        boosts,
    }
}

/// Without `sections` of its own, it is offered in those of its person.
pub fn entrance(object: &Object, world: &World, texts: &Texts) -> Entrance {
    let person = object.get("person").and_then(|node| find(&node, "person", &world.persons));
    let sections = match person {
        Some(person) if !object.has("sections") => world.persons[person].sections.clone(),
        _ => sections(object),
    };
    let label = object.get("label").map(|node| texts.name(&node));
    Entrance { origin: object.node.place(), label, person, sections, condition: texts.condition(object) }
}

/// The conditions against which the owner of an item or a perk rolls a saving throw twice.
pub fn guards_against(object: &Object, texts: &Texts) -> Vec<String> {
    object.list("against", MAX_SHEET_ENTRIES).iter().map(|node| texts.keyword(node).to_lowercase()).collect()
}

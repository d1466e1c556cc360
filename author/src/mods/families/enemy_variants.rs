//! Opponents.

use super::edit::{self, ADVENTURE, Editor, NAME, NAME_KEY, Thing, UNUSED, WORLD};
use super::images;
use crate::book::additions::FightPatch;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, Fields};
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use serde_json::json;

const VALUE: Type = Type::Integer(-100, 100);

const SCHEMA: Schema = Schema {
    name: "enemy_variants",
    folder: "content/combat/enemy_variants",
    about: "Creatures in an adventure's [world](world.md). One appears in a story's fight, or takes the place of the book's own opponent in some `sections`. A combat value that a record leaves out comes from the formula in the table, rounded. The five attributes, `strength` to `will`, default to 4, and `tier` to 1. A patch of a built-in enemy, such as `hounds`, changes only the values that it gives, directly or through an attribute. The others stay as in the book, and so does the life at which the opponent gives up, if that is below the new `life`. If an enemy is removed, its sections have the book's own opponent again.",
    fields: &[
        NAME.example(r#""Angry goose""#),
        NAME_KEY,
        ADVENTURE.example(r#""sealetter""#),
        field("sections", Type::List, "The sections in whose `KAMPF` it is the opponent").example("[43]"),
        field("portrait", Type::Image, "64 by 32"),
        field("tier", Type::Integer(0, 20), "Adds to `life` and `AT`"),
        field("strength", Type::Number, "Makes `bonus`").example("3"),
        field("agility", Type::Number, "Makes `PA`").example("5"),
        field("constitution", Type::Number, "Makes `life`").example("2"),
        field("aim", Type::Number, "Makes `AT`"),
        field("will", Type::Number, "Adds to `life`"),
        field("life", Type::Integer(1, 10_000), "Life points: 3 * `constitution` + `will` + 2 * `tier`"),
        field("AT", VALUE, "Attack: 5 + `aim` + `tier`"),
        field("PA", VALUE, "Parry: 1 + `agility`"),
        field("dice", VALUE, "Dice of damage: 1"),
        field("bonus", VALUE, "More damage: `strength` - 3"),
        field("RS", VALUE, "Armour: 1 with a `shield_id`, or else 0"),
        field("main_weapon_id", Type::Id, "Any value makes it armed in a story's fight"),
        field("shield_id", Type::Id, "Any value gives 1 armour"),
        field("offhand_weapon_id", Type::Id, UNUSED),
        field("archetype_id", Type::Id, UNUSED),
        field("variant_class", Type::Text, UNUSED),
        field("ai_behavior", Type::Text, UNUSED),
    ],
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    built_in: |content| {
        edit::entries_of(&content.books, "creatures", &[("display_name", "name"), ("sections", "sections")])
    },
    verify,
    exclusive_key: |entry| {
        let sections = entry.fields.list("sections");
        (!sections.is_empty()).then(|| json!([entry.fields.text(ADVENTURE.name), sections]).to_string())
    },
    apply: |entries, build| edit::each_book(entries, build, WORLD, write),
    ..Family::DEFAULT
};

fn verify(check: &mut Check) {
    edit::verify_texts(check);
    edit::verify_sections(check);
}

fn write(entry: &Entry, world: &mut Editor) {
    let fields = &entry.fields;
    let mut creature = world.thing("creatures", entry);
    if creature.takes(&[NAME.name, NAME_KEY.name]) {
        creature.set("name", world.name(entry));
    }
    if creature.takes(&["portrait"]) {
        creature.set("portrait", images::for_book(fields, "portrait", world.build));
    }
    if creature.takes(&["main_weapon_id"]) {
        creature.set("armed", !fields.text("main_weapon_id").is_empty());
    }
    if entry.is_removed {
        creature.set("sections", json!([]));
    } else if creature.takes(&["sections"]) {
        creature.set("sections", fields.list("sections"));
    }
    write_values(entry, &mut creature, world);
    world.put("creatures", entry, creature);
}

fn write_values(entry: &Entry, creature: &mut Thing, world: &mut Editor) {
    let values = combat_values(&entry.fields);
    let has_own_values = creature.is_the_books_own() && creature.fields.contains_key("life");
    // A creature of the book's that has no life fights with the values of its section.
    if entry.is_built_in() && !has_own_values && values.iter().all(|value| !value.is_given) {
        return;
    }
    // A story's fight has no section to take values from, so the world gets those that aren't given too.
    for value in values.iter().filter(|value| value.is_given || !has_own_values) {
        creature.set(value.name, value.number);
    }
    if creature.is_the_books_own() && !has_own_values {
        let [life, attack, parry, dice, bonus, armour] =
            values.map(|value| value.is_given.then_some(value.number));
        let patch = FightPatch { life, attack, parry, dice, bonus, armour };
        world.source().additions.fight_patches.insert(entry.id.clone(), patch);
    }
}

/// One of the numbers that a creature fights with.
#[derive(Clone, Copy)]
struct CombatValue {
    name: &'static str,
    number: i32,
    /// The entry has it, or one of the fields that it is made of.
    is_given: bool,
}

fn combat_values(fields: &Fields) -> [CombatValue; 6] {
    let [strength, agility, constitution, aim, will] =
        ["strength", "agility", "constitution", "aim", "will"].map(|name| fields.number(name).unwrap_or(4.0));
    let tier = fields.number("tier").unwrap_or(1.0);
    let life = 3.0 * constitution + will + 2.0 * tier;
    let armour = if fields.text("shield_id").is_empty() { 0.0 } else { 1.0 };
    let value = |name: &'static str, made_of: &[&str], derived: f64| CombatValue {
        name,
        number: fields.number(name).unwrap_or(derived.round()) as i32,
        is_given: fields.contains_key(name) || made_of.iter().any(|part| fields.contains_key(*part)),
    };
    [
        value("life", &["constitution", "will", "tier"], life.clamp(1.0, 10_000.0)),
        value("AT", &["aim", "tier"], (5.0 + aim + tier).min(100.0)),
        value("PA", &["agility"], (1.0 + agility).min(100.0)),
        value("dice", &[], 1.0),
        value("bonus", &["strength"], (strength - 3.0).min(100.0)),
        value("RS", &["shield_id"], armour),
    ]
}

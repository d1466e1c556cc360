//! Achievements, and levels of difficulty.

use super::edit::{self, ADVENTURE, Editor, SECTIONS, UNUSED, WORLD};
use super::locales;
use super::rules::{self, CONDITIONS};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::Access;
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use crate::text::excerpt;
use serde_json::{Value, json};

/// Each with its name in a world.
const MODIFIERS: [(&str, &str); 3] =
    [("enemy_strength_percent", "life"), ("enemy_attack", "attack"), ("check_modifier", "checks")];
const USUAL: &str = "book.usual_difficulty";

const SCHEMA: Schema = Schema {
    name: "progress",
    folder: "content/player/progress",
    about: "Achievements for an adventure's [album](roleplay.md#the-album), and [levels of difficulty](roleplay.md#heroes-and-difficulty). An adventure without levels of its own gets one that changes nothing, before the mod's. A `run_profile` has no effect. The album keeps what was earned with a mod that is gone.",
    fields: &[
        field(
            "kind",
            Type::Choice(&["achievement", "difficulty_profile", "run_profile"]),
            "What the record is",
        )
        .required()
        .example(r#""achievement""#),
        ADVENTURE.example(r#""sealetter""#),
        field("name", Type::Text, "Its name. Without it, the key or the id shows").example(r#""Well fed""#),
        field("name_key", Type::Id, "A key for it"),
        field("description", Type::Text, "Shows after the name"),
        field("description_key", Type::Id, "A key for it"),
        field("condition", Type::List, CONDITIONS).example(r#"[{ "when": "has_item", "item": "bread" }]"#),
        SECTIONS,
        field("hidden", Type::Boolean, "An achievement's name is a secret until it is earned"),
        field(
            "modifiers",
            Type::Object,
            "Of a difficulty: `enemy_strength_percent` of their life, `enemy_attack` to add, and a `check_modifier`, which is harder if positive. Others get a warning",
        ),
        field("icon", Type::Text, UNUSED),
        field("permadeath", Type::Boolean, UNUSED),
        field("difficulty", Type::Id, UNUSED),
        field("seed_stream", Type::Text, UNUSED),
    ],
    max_records: 64,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family { schema: SCHEMA, verify, apply, ..Family::DEFAULT };

fn verify(check: &mut Check) {
    edit::verify_texts(check);
    edit::verify_sections(check);
    rules::verify(check, "condition", "");
    if edit::kind(check.fields) == "achievement" && !check.fields.contains_key("sections") {
        edit::require(check, &["condition"]);
    }
    let known = MODIFIERS.map(|(name, _)| name);
    let given = check.fields.get("modifiers").and_then(Value::as_object).into_iter().flat_map(|it| it.keys());
    for name in given.filter(|name| !known.contains(&name.as_str())) {
        let cause = format!("the modifier {} has no effect", excerpt(name));
        check.add(Code::UnknownField.warning(cause, format!("use one of: {}", known.join(", "))));
    }
}

/// What both kinds have.
fn named(entry: &Entry, world: &mut Editor) -> Value {
    json!({ "id": entry.id, "name": world.text_or_id(entry, "name"), "summary": world.text(entry, "description") })
}

fn apply(entries: &[&Entry], build: &mut Build) {
    edit::each_book(&edit::of_kind(entries, "achievement"), build, WORLD, |entry, world| {
        let mut achievement = named(entry, world);
        achievement["if"] = rules::all(rules::conditions(&entry.fields, "condition")).into();
        for name in ["sections", "hidden"] {
            achievement[name] = entry.fields.get(name).cloned().into();
        }
        world.add("album", entry, achievement);
    });
    edit::each_book(&edit::of_kind(entries, "difficulty_profile"), build, WORLD, |entry, world| {
        if world.root.list("difficulties").is_empty() {
            locales::copy_to_book(USUAL, "", world.build, world.book);
            world.add("difficulties", entry, json!({ "id": "usual", "name": USUAL }));
        }
        let mut difficulty = named(entry, world);
        for (modifier, name) in MODIFIERS {
            difficulty[name] =
                entry.fields.get("modifiers").and_then(|all| all.get(modifier)).cloned().into();
        }
        world.add("difficulties", entry, difficulty);
    });
}

//! Making one item of others.

use super::edit::{self, ADVENTURE, Editor, NAME, NAME_KEY, UNUSED, WORLD};
use super::rules::{self, CONDITIONS};
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::Access;
use crate::mods::schema::{Field, Schema, Type, field};
use crate::mods::table::Entry;
use serde_json::json;

const SCHEMA: Schema = Schema {
    name: "recipes",
    folder: "content/economy/recipes",
    about: "[Recipes](roleplay.md#recipes). One shows under **Items** while the hero has all that it takes.",
    fields: &[
        Field { about: "The words of its choice. Without them: Make, and the item's name", ..NAME },
        NAME_KEY,
        ADVENTURE.example(r#""sealetter""#),
        field("inputs", Type::Object, "How many of each item it uses up")
            .required()
            .example(r#"{ "plank": 1, "rocket": 1 }"#),
        field("output_item_id", Type::Id, "What it makes").required().example(r#""rope""#),
        field("output_count", Type::Integer(1, 10_000), "How many (1)"),
        field("gold_cost", Type::Number, "In Heller"),
        field("time_cost_minutes", Type::Number, "Rounded to whole hours"),
        field("success_chance", Type::Number, "From 0.01 to 1. A failure uses the inputs up too"),
        field("conditions", Type::List, CONDITIONS),
        field("recipe_kind", Type::Text, UNUSED),
        field("requires_service", Type::Text, UNUSED),
        field("failure_policy", Type::Text, UNUSED),
        field("quality_policy", Type::Text, UNUSED),
        field("legality", Type::Text, UNUSED),
    ],
    max_records: 64,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    verify,
    apply: |entries, build| edit::each_book(entries, build, WORLD, write),
    ..Family::DEFAULT
};

fn verify(check: &mut Check) {
    edit::verify_texts(check);
    rules::verify(check, "conditions", "");
    if check.fields.number("success_chance").is_some_and(|chance| !(0.01..=1.0).contains(&chance)) {
        check.add(
            Code::BadValue.error("\"success_chance\" is not from 0.01 to 1", "give a share such as 0.9"),
        );
    }
}

fn write(entry: &Entry, world: &mut Editor) {
    let fields = &entry.fields;
    if entry.is_removed {
        return;
    }
    let recipe = json!({
        "id": entry.id,
        "name": world.text(entry, NAME.name),
        "needs": fields.get("inputs"),
        "makes": fields.get("output_item_id"),
        "count": fields.get("output_count"),
        "price": fields.number("gold_cost").map(edit::heller),
        "hours": fields.number("time_cost_minutes").map(|minutes| (minutes / 60.0).round()),
        "chance": fields.number("success_chance").map(|chance| (100.0 * chance).round()),
        "if": rules::all(rules::conditions(fields, "conditions")),
    });
    world.add("recipes", entry, recipe);
}

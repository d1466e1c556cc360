//! Entries of the codex.

use super::edit::{self, ADVENTURE, Editor, SECTIONS, UNUSED, WORLD};
use super::rules::{self, CONDITIONS};
use crate::mods::family::Family;
use crate::mods::fields::Access;
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use serde_json::json;

const SCHEMA: Schema = Schema {
    name: "lore",
    folder: "content/narrative/lore",
    about: "Entries of an adventure's [codex](roleplay.md#the-codex). One is learnt in its `sections`, once its `conditions` hold. Without either, it is learnt with any earlier entry that it `relates_to`, or else known from the start. A removed entry is no longer learnt.",
    fields: &[
        ADVENTURE.example(r#""sealetter""#),
        field("title", Type::Text, "Its name. Without it, the key or the id shows")
            .example(r#""The tide bell""#),
        field("title_key", Type::Id, "A key for it"),
        field("body", Type::Text, "Its text").example(r#""It has not rung for nine days.""#),
        field("body_key", Type::Id, "A key for it"),
        SECTIONS.example("[2]"),
        field("conditions", Type::List, CONDITIONS),
        field("relates_to", Type::List, "The ids of other entries"),
        field("category", Type::Text, UNUSED),
        field("era", Type::Text, UNUSED),
        field("citation_key", Type::Id, UNUSED),
    ],
    max_records: 128,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    verify: |check| {
        edit::verify_sections(check);
        rules::verify(check, "conditions", "");
    },
    apply: |entries, build| edit::each_book(entries, build, WORLD, write),
    ..Family::DEFAULT
};

fn write(entry: &Entry, world: &mut Editor) {
    let fields = &entry.fields;
    let mut is_learnt = rules::all(rules::conditions(fields, "conditions"));
    if entry.is_removed {
        is_learnt = Some("0".into());
    } else if is_learnt.is_none() && !fields.contains_key("sections") {
        // Of entries that relate to each other, the first is known from the start.
        let earlier = fields.texts("relates_to").filter(|id| world.find("codex", id).is_some());
        is_learnt = rules::any(earlier.map(|id| rules::name_of("codex", id)));
    }
    let (name, text) = (world.text_or_id(entry, "title"), world.text_or_id(entry, "body"));
    let sections = fields.get("sections");
    world.add(
        "codex",
        entry,
        json!({ "id": entry.id, "name": name, "text": text, "sections": sections, "if": is_learnt }),
    );
}

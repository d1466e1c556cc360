//! Persons.

use super::edit::{self, ADVENTURE, Editor, NAME, NAME_KEY, SECTIONS, UNUSED, WORLD};
use super::{images, rules};
use crate::mods::family::Family;
use crate::mods::fields::Access;
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use serde_json::{Value, json};

pub const SCHEMA: Schema = Schema {
    name: "npc_definitions",
    folder: "content/narrative/npcs",
    about: "Persons of an adventure's [world](world.md). One who keeps a shop or has a dialogue is offered where they are, and one with a `short_bio` or a `title` enters the codex on being met. Built-in persons keep their ids, such as `marta`. A removed person is nowhere.",
    fields: &[
        NAME.example(r#""Old Pim""#),
        NAME_KEY,
        ADVENTURE.example(r#""sealetter""#),
        field("settlement_id", Type::Id, "A place of the world. The person is in its first section")
            .example(r#""quay""#),
        SECTIONS,
        field("portrait", Type::Image, "64 by 32"),
        field("title", Type::Text, "Their trade. The codex has it if there is no `short_bio`"),
        field("short_bio", Type::Text, "For the codex")
            .example(r#""He mends nets, and knows who tore them.""#),
        field("short_bio_key", Type::Id, "A key for it"),
        field("vendor_inventory_id", Type::Id, "The shop that they keep"),
        field("is_vendor", Type::Boolean, "If false, they keep none"),
        field("price_multiplier", Type::Number, "For all prices in that shop"),
        field("offers_quest_ids", Type::Texts, "Quests of `quest_plans` that begin on meeting them"),
        field("voice_tone", Type::Text, UNUSED),
        field("faction", Type::Text, UNUSED),
        field("role", Type::Text, UNUSED),
        field("personality_tags", Type::Texts, UNUSED),
    ],
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    built_in: |content| {
        edit::entries_of(&content.books, "persons", &[("display_name", "name"), ("sections", "sections")])
    },
    verify: |check| {
        edit::verify_texts(check);
        edit::verify_sections(check);
    },
    apply: |entries, build| edit::each_book(entries, build, WORLD, write),
    ..Family::DEFAULT
};

/// The first that a place lists, or else that of the first place within it.
pub fn first_section(world: &Editor, place: &str) -> Option<Value> {
    let mut waiting = vec![world.find("places", place)?];
    // A faulty world may have places that lie within each other.
    for _ in world.root.list("places") {
        let place = waiting.pop()?;
        match &place["sections"][0] {
            Value::Null => {
                waiting.extend(world.root.list("places").iter().rev().filter(|it| it["in"] == place["id"]))
            }
            Value::String(range) if range.starts_with(|it: char| it.is_ascii_digit()) => {
                return range.split(['-', '–']).next().map(Value::from);
            }
            section => return Some(section.clone()),
        }
    }
    None
}

fn write(entry: &Entry, world: &mut Editor) {
    let fields = &entry.fields;
    let mut person = world.thing("persons", entry);
    if person.takes(&[NAME.name, NAME_KEY.name]) {
        person.set("name", world.name(entry));
    }
    if person.takes(&["portrait"]) {
        person.set("portrait", images::for_book(fields, "portrait", world.build));
    }
    if entry.is_removed {
        person.set("sections", json!([]));
    } else if person.takes(&["sections", "settlement_id"]) {
        let (mut sections, place) = (fields.list("sections").to_vec(), fields.text("settlement_id"));
        if !place.is_empty() && world.has("places", place, entry) {
            sections.extend(first_section(world, place));
        }
        person.set("sections", sections);
    }
    let name = person.fields.get("name").cloned();
    world.put("persons", entry, person);

    let about =
        [world.text(entry, "short_bio"), world.text(entry, "title")].into_iter().find(Value::is_string);
    if let Some(about) = about {
        let is_met = rules::name_of("met", &entry.id);
        world.add(
            "codex",
            entry,
            json!({ "id": format!("person/{}", entry.id), "name": name, "text": about, "if": is_met }),
        );
    }
}

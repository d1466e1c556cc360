//! Things that the party carries.

use super::edit::{self, ADVENTURE, Editor, NAME, NAME_KEY, UNUSED, WORLD};
use super::images;
use crate::mods::family::Family;
use crate::mods::fields::Access;
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;

const AS_IN_THE_WORLD: [&str; 5] = ["sellable", "use", "wear", "wield", "slot"];

const SCHEMA: Schema = Schema {
    name: "items",
    folder: "content/inventory/items",
    about: "Things in an adventure's [world](world.md), which show under **Things**. The party has one from the `start`, or a story gives it. Built-in items keep their ids from `world.json`, such as `rope`. A removed item is no longer given, and a saved game keeps those that it has.",
    fields: &[
        NAME.example(r#""Lucky penny""#),
        NAME_KEY.example(r#""MOD:lucky_penny""#),
        field("description", Type::Text, "Shows under the name"),
        field("description_key", Type::Id, "A key for it"),
        field("icon", Type::Image, "Shows beside the name, at 32 by 16"),
        ADVENTURE.example(r#""sealetter""#),
        field("start", Type::Integer(0, 10_000), "How many the party has at first").example("1"),
        field("max_stack", Type::Integer(1, 10_000), "The party is given no more than so many"),
        field("base_value", Type::Number, "Its price in Heller. A shop that buys pays a share of it"),
        field("sellable", Type::Boolean, "Whether shops buy it. They do unless this is false"),
        field("use", Type::Object, "As in [`world.json`](roleplay.md#items). Its `tell` can be a key"),
        field("wear", Type::Object, "As in `world.json`"),
        field("wield", Type::Object, "As in `world.json`"),
        field("slot", Type::Text, "As in `world.json`"),
        field("category", Type::Text, UNUSED),
        field("rarity", Type::Text, UNUSED),
        field("weight", Type::Number, UNUSED),
        field("tags", Type::Texts, UNUSED),
    ],
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    built_in: |content| {
        let names = [
            ("display_name", "name"),
            ("description", "summary"),
            ("start", "start"),
            ("base_value", "price"),
        ];
        let names: Vec<_> = names.into_iter().chain(AS_IN_THE_WORLD.map(|name| (name, name))).collect();
        edit::entries_of(&content.books, "items", &names)
    },
    verify: edit::verify_texts,
    apply: |entries, build| edit::each_book(entries, build, WORLD, write),
    ..Family::DEFAULT
};

fn write(entry: &Entry, world: &mut Editor) {
    let fields = &entry.fields;
    let mut item = world.thing("items", entry);
    if item.takes(&[NAME.name, NAME_KEY.name]) {
        item.set("name", world.name(entry));
    }
    if item.takes(&["description", "description_key"]) {
        item.set("summary", world.text(entry, "description"));
    }
    if item.takes(&["icon"]) {
        item.set("icon", images::for_book(fields, "icon", world.build));
    }
    if item.takes(&["start"]) {
        item.set("start", fields.number("start"));
    }
    if item.takes(&["max_stack"]) {
        item.set("max", fields.number("max_stack"));
    }
    if item.takes(&["base_value"]) {
        // A shop may deal in the item that this replaces.
        let old = world.find("items", &entry.id).and_then(|old| old["price"].as_f64());
        item.set("price", fields.number("base_value").or(old).map(edit::heller));
    }
    for name in AS_IN_THE_WORLD {
        if item.takes(&[name]) {
            item.set(name, world.copied(entry, name));
        }
    }
    if let (Some(start), Some(max)) = (item.fields.number("start"), fields.number("max_stack")) {
        item.set("start", start.min(max));
    }
    if entry.is_removed {
        item.set("start", 0);
        item.set("max", 0);
    }
    world.put("items", entry, item);
}

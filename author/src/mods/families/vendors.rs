//! Shops.

use super::edit::{self, ADVENTURE, Editor, NAME, NAME_KEY, SECTIONS, WORLD};
use super::npcs;
use crate::content::Content;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, Fields, without_nulls};
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use crate::text::excerpt;
use serde_json::{Value, json};

/// The fields of one of the `entries`, each with its name in a world's ware if it is passed on as it is.
const OF_AN_ENTRY: [(&str, &str); 8] = [
    ("item_id", "item"),
    ("daily_stock", "stock"),
    ("restock_days", "restock"),
    ("price", "price"),
    ("if", "if"),
    ("price_multiplier", ""),
    ("kind", ""),
    ("min_standing", ""),
];

const SCHEMA: Schema = Schema {
    name: "vendor_inventories",
    folder: "content/world/vendor_inventories",
    about: "[Shops](roleplay.md#shops). One is offered wherever its keeper is, or in its own `sections`. A price is the item's `base_value` times all multipliers. The built-in shop is `larder`. A removed shop is no longer offered.",
    fields: &[
        NAME.example(r#""A barrow""#),
        NAME_KEY,
        ADVENTURE.example(r#""sealetter""#),
        field("npc_id", Type::Id, "Its keeper. Without it, the person who names the shop is"),
        SECTIONS.example("[2]"),
        field("entries", Type::List, "Each has an `item_id`, and may have a `daily_stock`, the `restock_days` after which that is whole again (1), a `price_multiplier`, a `price` in place of the item's, and an `if`. `kind` and `min_standing` have no effect")
            .example(r#"[{ "item_id": "bread", "daily_stock": 2, "price_multiplier": 1.5 }]"#),
        field("global_price_multiplier", Type::Number, "For all its prices"),
        field("buyback_rate", Type::Number, "The share of an item's `base_value` that it pays, from 0 to 1 (0.5)").example("0.4"),
    ],
    max_records: 16,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    built_in,
    verify,
    apply: |entries, build| edit::each_book(entries, build, WORLD, write),
    ..Family::DEFAULT
};

fn built_in(content: &Content) -> Vec<(String, Fields)> {
    let names =
        [("display_name", "name"), ("npc_id", "person"), ("sections", "sections"), ("entries", "wares")];
    let mut shops = edit::entries_of(&content.books, "shops", &names);
    for (_, fields) in &mut shops {
        let as_entry = |ware: &Value| {
            let entry =
                OF_AN_ENTRY.iter().filter_map(|&(name, own)| Some((name.into(), ware.get(own)?.clone())));
            // Without this, a ware would get the usual day.
            Value::Object([("restock_days".into(), 0.into())].into_iter().chain(entry).collect())
        };
        let entries: Vec<Value> = fields.list("entries").iter().map(as_entry).collect();
        fields.insert("entries".into(), entries.into());
    }
    shops
}

fn verify(check: &mut Check) {
    edit::verify_texts(check);
    edit::verify_sections(check);
    if check.fields.number("buyback_rate").is_some_and(|rate| rate > 1.0) {
        check.add(Code::BadValue.error("\"buyback_rate\" is above 1", "give a share such as 0.4"));
    }
    let known = OF_AN_ENTRY.map(|(name, _)| name);
    for entry in check.fields.list("entries") {
        if !entry["item_id"].is_string() {
            check.add(Code::MissingField.error("one of the \"entries\" has no \"item_id\"", "add it"));
        }
        for name in entry
            .as_object()
            .into_iter()
            .flat_map(Fields::keys)
            .filter(|name| !known.contains(&name.as_str()))
        {
            let cause = format!("one of the \"entries\" has the unknown field {}", excerpt(name));
            check.add(Code::UnknownField.error(cause, format!("use one of: {}", known.join(", "))));
        }
    }
}

fn write(entry: &Entry, world: &mut Editor) {
    let fields = &entry.fields;
    let persons = &world.build.tables[npcs::SCHEMA.name].entries;
    let keeper = persons.iter().find(|person| match fields.text("npc_id") {
        "" => person.fields.text("vendor_inventory_id") == entry.id,
        id => person.id == id,
    });
    let keeper_id = keeper.map_or(fields.text("npc_id"), |keeper| &keeper.id);
    let is_closed =
        entry.is_removed || keeper.is_some_and(|it| it.fields.get("is_vendor") == Some(&false.into()));

    let mut shop = world.thing("shops", entry);
    if shop.takes(&[NAME.name, NAME_KEY.name]) {
        shop.set("name", world.name(entry));
    }
    if shop.takes(&["npc_id"]) && !keeper_id.is_empty() && world.has("persons", keeper_id, entry) {
        shop.set("person", keeper_id);
    }
    if shop.takes(&["sections"]) {
        shop.set("sections", fields.get("sections").cloned());
    }
    if shop.takes(&["buyback_rate"]) {
        shop.set("pays", fields.number("buyback_rate").map(|rate| (100.0 * rate).round()));
    }
    if shop.takes(&["entries", "global_price_multiplier"]) {
        let factors = [
            fields.number("global_price_multiplier"),
            keeper.and_then(|it| it.fields.number("price_multiplier")),
        ];
        let factor: f64 = factors.into_iter().flatten().product();
        let wares: Vec<Value> =
            fields.list("entries").iter().filter_map(|it| ware(it, factor, entry, world)).collect();
        shop.set("wares", wares);
    }
    if is_closed {
        shop.set("if", "0");
    }
    world.put("shops", entry, shop);
}

/// `None`, with a warning, if the item isn't there or has no price.
fn ware(given: &Value, factor: f64, entry: &Entry, world: &mut Editor) -> Option<Value> {
    let id = given["item_id"].as_str()?;
    world.has("items", id, entry).then_some(())?;
    let Some(price) = given["price"].as_f64().or(world.find("items", id)?["price"].as_f64()) else {
        let cause = format!("{} has no price, so it isn't for sale", excerpt(id));
        world.build.report(entry, Code::MissingField.warning(cause, "give it a \"base_value\""));
        return None;
    };
    let days = given.get("restock_days").cloned().unwrap_or(1.into());
    Some(Value::Object(without_nulls(json!({
        "item": id,
        "price": edit::heller(price * factor * given["price_multiplier"].as_f64().unwrap_or(1.0)),
        "stock": given["daily_stock"],
        "restock": (!given["daily_stock"].is_null() && days != 0).then_some(days),
        "if": given["if"],
    }))))
}

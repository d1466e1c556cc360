//! Maps to walk on.

use super::edit::{self, ADVENTURE, Editor, NAME, SECTIONS, UNUSED, WORLD};
use super::rules::{self, CONDITIONS};
use crate::book::source::is_part;
use crate::mods::family::Family;
use crate::mods::fields::Access;
use crate::mods::reader::Reader;
use crate::mods::references;
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use serde_json::{Value, json};

const STARTER: &[u8] = br#"{
  "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16,
  "tilesets": [{ "firstgid": 1, "source": "questling.tsj" }],
  "layers": [
    { "type": "tilelayer", "data": [5, 5, 5, 5] },
    { "type": "objectgroup", "objects": [
      { "type": "entrance", "x": 16, "y": 0 },
      { "name": "The quay", "gid": 28, "x": 0, "y": 16, "width": 16, "height": 16,
        "properties": [{ "name": "section", "value": 2 }] }
    ] }
  ]
}
"#;

const SCHEMA: Schema = Schema {
    name: "maps",
    folder: "content/world/maps",
    about: "[Maps](maps.md) of an adventure, drawn in Tiled. Their tile sets and pictures lie beside them. A map is offered in its `sections`, or else in the first of its region, and needs a thing that leads out. A removed map is offered nowhere.",
    fields: &[
        field("file", Type::File, "The `.tmj` or `.tmx`").example(r#""beach.tmj""#),
        NAME.example(r#""The beach""#),
        field("name_key", Type::Id, "A key of `locales`, for its name in each language"),
        ADVENTURE.example(r#""sealetter""#),
        field("region_id", Type::Id, "The place of the world that it shows"),
        SECTIONS.example("[2]"),
        field("conditions", Type::List, CONDITIONS),
        field("world_origin", Type::List, UNUSED),
    ],
    max_records: 32,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    starter_files: &[("beach.tmj", STARTER)],
    read_other_files: read_tile_sets,
    built_in: |content| {
        edit::entries_of(&content.books, "maps", &[("display_name", "name"), ("sections", "sections")])
    },
    verify: |check| {
        edit::verify_texts(check);
        edit::verify_sections(check);
        rules::verify(check, "conditions", "");
    },
    apply: |entries, build| edit::each_book(entries, build, WORLD, write),
    ..Family::DEFAULT
};

/// Whether a map may name such a file.
fn is_for_tiles(name: &str) -> bool {
    let name = name.to_lowercase();
    is_part(&name) && !name.ends_with(".tmj") && !name.ends_with(".tmx") && !name.ends_with(".json")
}

fn read_tile_sets(reader: &mut Reader) {
    for file in reader.unread_files().into_iter().filter(|file| is_for_tiles(file.name)) {
        reader.mark_read(file.path);
    }
}

/// Gives the book the map's file and its mod's tile sets. Returns what the book calls the map's.
fn attach(path: &str, world: &mut Editor) -> Option<String> {
    let (owner, _) = references::split(path, world.build.mods)?;
    for (inner, _, _) in owner.files.within(SCHEMA.folder).filter(|(_, name, _)| is_for_tiles(name)) {
        world.attach(&format!("{}/{inner}", owner.manifest.id));
    }
    world.attach(path)
}

fn write(entry: &Entry, world: &mut Editor) {
    let fields = &entry.fields;
    let mut map = world.thing("maps", entry);
    if map.takes(&["file"]) {
        map.set("file", attach(fields.text("file"), world));
    }
    if map.takes(&[NAME.name, "name_key"]) {
        let names = [world.text(entry, "name"), world.text(entry, NAME.name)];
        map.set("name", names.into_iter().find(Value::is_string));
    }
    let place = fields.text("region_id");
    if map.takes(&["region_id"]) && !place.is_empty() && world.has("places", place, entry) {
        map.set("place", place);
    }
    if map.takes(&["conditions"]) {
        map.set("if", rules::all(rules::conditions(fields, "conditions")));
    }
    if entry.is_removed {
        map.set("sections", json!([]));
    } else if map.takes(&["sections"]) {
        map.set("sections", fields.get("sections").cloned());
    }
    world.put("maps", entry, map);
}

//! Additions to an adventure's story.

use super::edit::{self, Editor, WORLD};
use super::locales;
use crate::book::source::{STORY, Source};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::Family;
use crate::mods::fields::{Access, Fields, texts_in};
use crate::mods::manifest::collision;
use crate::mods::names::mod_named_by;
use crate::mods::record::Record;
use crate::mods::schema::{Field, Schema, Type, field};
use crate::mods::table::Entry;
use crate::text::excerpt;
use serde_json::{Value, json};
use std::collections::HashMap;

const OF_THE_WORLD: [&str; 6] = ["places", "persons", "tracks", "conditions", "chips", "buttons"];
/// What a removed story loses. The rest stays, since saved games and other stories may name it.
const GONE_WHEN_REMOVED: [&str; 7] =
    ["directions", "knowledge", "exposures", "heldGround", "chips", "buttons", "intro"];

const fn of_story(name: &'static str) -> Field {
    field(name, Type::List, "As in `story.json`")
}

const fn of_world(name: &'static str) -> Field {
    field(name, Type::List, "As in `world.json`")
}

const SCHEMA: Schema = Schema {
    name: "stories",
    folder: "content/narrative/stories",
    about: "Lists that are added to those of an adventure's [story](story.md) and [world](world.md). Their entries share their ids with the adventure's, so start yours with the mod's id and `_`. Items, enemies and images go by their ids, and any text can be a key of `locales`. The game's own story is `sealetter`. The events of a removed story no longer happen.",
    fields: &[
        field("adventure", Type::Adventure, "Where it belongs").required().example(r#""sealetter""#),
        field("storyVersion", Type::Integer(1, 1), "As in `story.json`"),
        field("intro", Type::Object, "Takes the place of the adventure's"),
        field("note", Type::Text, "For the author"),
        of_story("flags"),
        of_story("events").example(r#"[{ "id": "MOD_gull", "when": { "on": "start" }, "do": [{ "tell": "A gull watches you from a post." }] }]"#),
        of_story("directions"),
        of_story("knowledge"),
        of_story("cutscenes"),
        of_story("fights"),
        of_story("endings"),
        of_story("exposures"),
        of_story("heldGround"),
        of_story("seasons"),
        of_world("places"),
        of_world("persons"),
        of_world("tracks"),
        of_world("conditions"),
        of_world("chips"),
        of_world("buttons"),
    ],
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    built_in: |content| content.books.iter().filter_map(of_book).collect(),
    apply,
    ..Family::DEFAULT
};

fn of_book(source: &Source) -> Option<(String, Fields)> {
    let mut fields = edit::read(source, STORY);
    fields.insert("adventure".into(), source.id.clone().into());
    source.files.0.contains_key(STORY).then(|| (source.id.clone(), fields))
}

fn apply(entries: &[&Entry], build: &mut Build) {
    for entry in entries {
        warn_of_unknown_ids(entry, build);
    }
    report_rival_intros(entries, build);
    edit::each_book(entries, build, WORLD, |entry, world| {
        for name in OF_THE_WORLD {
            add_field(entry, name, world);
        }
    });
    edit::each_book(entries, build, STORY, |entry, story| {
        // The built-in entry holds the whole file.
        if entry.is_built_in() {
            story.root.clear();
        }
        story.root.insert("storyVersion".into(), 1.into());
        for name in entry.fields.keys().filter(|name| !OF_THE_WORLD.contains(&name.as_str())) {
            add_field(entry, name, story);
        }
    });
}

/// An adventure has one intro, and the later mod's counts.
fn report_rival_intros(entries: &[&Entry], build: &mut Build) {
    let mut latest = HashMap::new();
    for &entry in entries.iter().rev().filter(|entry| !entry.is_removed && entry.fields.contains_key("intro"))
    {
        let rival = *latest.entry(entry.fields.text("adventure")).or_insert(entry);
        let (Some(loser), Some(winner)) = (entry.added_by, rival.added_by) else { continue };
        if let Some(problem) =
            collision(&build.mods[loser].manifest, &build.mods[winner].manifest, "the intro")
        {
            build.report(entry, problem.clone());
            build.report(rival, problem);
        }
    }
}

/// A story would take an unknown id for a name or a text.
fn warn_of_unknown_ids(entry: &Entry, build: &mut Build) {
    let lists = entry.fields.values().filter(|value| value.is_array());
    for id in lists.flat_map(texts_in).filter(|text| mod_named_by(text).is_some()) {
        if build.tables.values().all(|table| table.get(&id.to_lowercase()).is_none()) {
            let cause = format!("no item, enemy, image or key is called {}", excerpt(id));
            build.report(entry, Code::MissingReference.warning(cause, "add it, or fix the id"));
        }
    }
}

fn add_field(entry: &Entry, name: &str, file: &mut Editor) {
    let Some(value) = entry.fields.get(name) else { return };
    if entry.is_removed && GONE_WHEN_REMOVED.contains(&name) {
        return;
    }
    for text in texts_in(value) {
        locales::copy_to_book(text, "", file.build, file.book);
    }
    let records = file.build.records;
    if name == "intro" {
        file.root.insert(name.into(), value.clone());
        file.note_author(name, None, author_of(value, name, entry, records));
    }
    for element in entry.fields.list(name) {
        let author = author_of(element, name, entry, records);
        if !(entry.is_removed && name == "events") {
            file.append(name, element.clone(), author);
        } else if element["gm"] == true {
            // A book's own functions may name this event, so it stays, with nothing to do.
            let idle = json!({ "id": element["id"], "when": element["when"], "gm": true, "do": [] });
            file.append(name, idle, author);
        }
    }
}

/// The index of the record that has brought a value into a field of an entry, unless it is the book's own.
fn author_of(value: &Value, name: &str, entry: &Entry, records: &[Record]) -> Option<usize> {
    let holds_it =
        |given: &Value| given == value || given.as_array().is_some_and(|list| list.contains(value));
    let has_brought_it = |record: &Record| {
        record.fields.get(name).is_some_and(holds_it)
            || record.changes.iter().any(|change| change.path == name && holds_it(&change.value))
    };
    match entry.writers[..] {
        [only] if !entry.is_built_in() => Some(only),
        _ => entry.writers.iter().copied().rfind(|&writer| has_brought_it(&records[writer])),
    }
}

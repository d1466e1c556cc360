//! Tunes and sounds.

use super::edit::{self, ADVENTURE, Editor, UNUSED, WORLD};
use crate::book::story::attachments::clip_of;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, Fields};
use crate::mods::references;
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use serde_json::Value;

const STARTER: &[u8] = b"tone flute volume 40 cycle 32 cycles 40 from 100 20 to 80 5\n\
    part tune flute\n  c5 - e5 - g5 - e5 -\npart rest flute\n  . - - - - - - -\n\
    pattern first tune rest rest rest\nsong air speed 12 repeat first\n";

const SCHEMA: Schema = Schema {
    name: "audio",
    folder: "content/assets/audio",
    about: "[Tunes and clips](sound.md) of an adventure. A story's action `music`, `[[MUSIC;id]]` and `[[SOUND;id]]` name them by their ids. A removed one no longer plays in its places.",
    fields: &[
        field("file", Type::File, "A module or a `.score`, or for a clip a WAV file too")
            .required()
            .example(r#""air.score""#),
        field(
            "role",
            Type::Choice(&["music", "ambience", "sfx", "effect", "voice"]),
            "`music` is a tune, and so is `ambience` unless it is a WAV file. The others are clips",
        )
        .example(r#""music""#),
        ADVENTURE.example(r#""sealetter""#),
        field("places", Type::List, "The ids of the places whose tune it is").example(r#"["inn"]"#),
        field("fights", Type::Boolean, "If true, it is the tune of each fight that has none of its own"),
        field("codec", Type::Text, "Accepted. The file's own header counts"),
        field("duration_seconds", Type::Number, UNUSED),
        field("sha256", Type::Text, UNUSED),
    ],
    max_records: 32,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    starter_files: &[("air.score", STARTER)],
    verify,
    apply: |entries, build| edit::each_book(entries, build, WORLD, write),
    ..Family::DEFAULT
};

fn is_tune(fields: &Fields) -> bool {
    match &*fields.text("role").to_lowercase() {
        "music" => true,
        "" | "ambience" => !fields.text("file").to_lowercase().ends_with(".wav"),
        _ => false,
    }
}

fn verify(check: &mut Check) {
    let (path, is_tune) = (check.fields.text("file"), is_tune(check.fields));
    let if_no_tune = is_tune.then_some("make its role \"effect\"");
    match clip_of(&path.to_lowercase(), references::bytes(path, check.mods), if_no_tune) {
        Err(error) => check.add(Code::BadValue.error(error.cause, error.fix)),
        Ok(_) if !is_tune && ["places", "fights"].iter().any(|it| check.fields.contains_key(*it)) => {
            check.add(
                Code::BadValue.error("only a tune plays in places and fights", "make its role \"music\""),
            );
        }
        Ok(_) => {}
    }
}

fn write(entry: &Entry, world: &mut Editor) {
    let (fields, list) = (&entry.fields, if is_tune(&entry.fields) { "music" } else { "sounds" });
    let mut recording = world.thing(list, entry);
    recording.set("file", world.attach(fields.text("file")));
    world.put(list, entry, recording);
    if entry.is_removed {
        return;
    }
    for id in fields.texts("places") {
        if let Some(index) = world.require("places", id, entry) {
            world.root["places"][index]["music"] = entry.id.clone().into();
        }
    }
    if fields.get("fights") == Some(&Value::Bool(true)) {
        world.root.insert("fightMusic".into(), entry.id.clone().into());
    }
}

//! Which image shows for what.

use super::edit::{self, ADVENTURE, Editor, WORLD};
use super::images;
use crate::book::additions::Moment;
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, Fields};
use crate::mods::schema::{Conditions, Schema, Type, field};
use crate::mods::table::Entry;
use crate::report::Problem;
use crate::text::excerpt;
use serde_json::Value;

/// A kind of subject.
struct Kind {
    name: &'static str,
    slot: &'static str,
    /// The world's list of such subjects. The hero's fields stand at the top of the world.
    list: Option<&'static str>,
    /// The subject's field that names its picture.
    field: &'static str,
    /// The picture that it has without that field, if any.
    default: &'static str,
}

const SCREEN: Kind = Kind { name: "screen", slot: "picture", list: None, field: "", default: "" };
const KINDS_IN_A_WORLD: [Kind; 5] = [
    Kind { name: "hero", slot: "portrait", list: None, field: "portrait", default: "hero" },
    Kind { name: "person", slot: "portrait", list: Some("persons"), field: "portrait", default: "unknown" },
    Kind { name: "enemy", slot: "portrait", list: Some("creatures"), field: "portrait", default: "unknown" },
    Kind { name: "place", slot: "banner", list: Some("places"), field: "picture", default: "" },
    Kind { name: "item", slot: "icon", list: Some("items"), field: "icon", default: "" },
];

const SCHEMA: Schema = Schema {
    name: "presentation_bindings",
    folder: "content/presentation/bindings",
    about: "Shows an image for something of the game or of any mod. If a subject has several bindings, one whose `when` holds at the moment beats those without a `when`; otherwise the last wins. A banner is chosen before the story's events of that turn happen.

| `kind` | `slot` | `subject` | Pixels |
|---|---|---|---|
| `screen` | `picture` | `title`; `mascot` or `trophy`; or another of the game's [images](#images) of the host or a player | 640 by 128; 96 by 48; as that image |
| `hero` | `portrait` | `hero` | 64 by 32 |
| `person`, `enemy` | `portrait` | An id of the world | 64 by 32 |
| `place` | `banner` | An id of the world | 416 by 48 |
| `item` | `icon` | An id of the world | 32 by 16 |

These pixels are twice as tall as wide.",
    fields: &[
        field("kind", Type::Choice(&["screen", "hero", "person", "enemy", "place", "item"]), "What the subject is").required().example(r#""hero""#),
        field("subject", Type::Id, "What gets the image").required().example(r#""hero""#),
        field("slot", Type::Choice(&["picture", "portrait", "banner", "icon"]), "Must match `kind`, as in the table above").required().example(r#""portrait""#),
        field("cue", Type::Image, "The image").required().example(r#""IMAGE""#),
        ADVENTURE,
        field("alternative_key", Type::Id, "Not shown: a subject's name always stands beside its picture"),
    ],
    max_records: 1000,
    conditions: Conditions::DuringPlay,
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    verify,
    exclusive_key: |entry| {
        let parts = ["kind", "subject", "adventure"].map(|name| entry.fields.text(name).to_lowercase());
        is_unconditional(entry).then(|| parts.join("/"))
    },
    apply,
    ..Family::DEFAULT
};

fn is_unconditional(entry: &Entry) -> bool {
    entry.moment == Moment::default()
}

fn kind(fields: &Fields) -> &'static Kind {
    KINDS_IN_A_WORLD
        .iter()
        .find(|kind| kind.name.eq_ignore_ascii_case(fields.text("kind")))
        .unwrap_or(&SCREEN)
}

fn verify(check: &mut Check) {
    let Kind { name, slot, .. } = *kind(check.fields);
    if !slot.eq_ignore_ascii_case(check.fields.text("slot")) {
        let cause = format!("the kind {name} has no such slot");
        check.add(Code::BadValue.error(cause, format!("make the slot \"{slot}\"")));
    }
    let subject = check.fields.text("subject");
    if name == SCREEN.name && !is_screen_picture(&images::asset_id(subject)) {
        let cause = format!("the screens have no picture {}", excerpt(subject));
        check.add(
            Code::MissingReference
                .error(cause, "use title, mascot, trophy, or one of the host or the players"),
        );
    }
}

fn is_screen_picture(asset: &str) -> bool {
    asset.starts_with("pictures/") && questling_assets::PICTURES.iter().any(|&(known, _)| known == asset)
}

/// The fields of a binding's subject, if the world has it.
fn subject_in<'a>(world: &'a mut Fields, binding: &Fields) -> Option<&'a mut Fields> {
    let Some(list) = kind(binding).list else { return Some(world) };
    let things = world.get_mut(list)?.as_array_mut()?;
    things.iter_mut().find(|thing| thing["id"] == binding.text("subject"))?.as_object_mut()
}

fn apply(entries: &[&Entry], build: &mut Build) {
    if entries.is_empty() {
        return;
    }
    let mut worlds: Vec<(String, Fields)> =
        build.content.books.iter().map(|source| (source.id.clone(), edit::read(source, WORLD))).collect();
    let mut for_worlds = Vec::new();
    for &entry in entries.iter().filter(|entry| !entry.is_removed) {
        let result = if kind(&entry.fields).name == SCREEN.name {
            bind_on_screen(entry, build)
        } else {
            check_subject(&entry.fields, &mut worlds).map(|()| for_worlds.push(entry))
        };
        if let Err(problem) = result {
            build.report(entry, problem);
            build.reject(entry);
        }
    }
    edit::each_book(&for_worlds, build, WORLD, bind_in_world);
}

/// `worlds` has each adventure's id and world.
fn check_subject(binding: &Fields, worlds: &mut [(String, Fields)]) -> Result<(), Problem> {
    let adventure = binding.text(ADVENTURE.name);
    for (id, world) in worlds {
        if (adventure.is_empty() || adventure == id) && subject_in(world, binding).is_some() {
            return Ok(());
        }
    }
    let cause = format!("no adventure has the {} {}", kind(binding).name, excerpt(binding.text("subject")));
    Err(Code::MissingReference.error(cause, "give its id as its world has it"))
}

fn bind_on_screen(entry: &Entry, build: &mut Build) -> Result<(), Problem> {
    if !is_unconditional(entry) {
        let cause = "a screen has no season, day, hour or party";
        return Err(Code::BadCondition.error(cause, "remove that from its \"when\""));
    }
    let assets = &mut build.content.assets;
    let picture = images::get_or_placeholder(entry.fields.text("cue"), assets);
    assets.pictures.insert(images::asset_id(entry.fields.text("subject")), picture);
    Ok(())
}

/// The subject gets a name for its picture that stands for several: first the usual one, and then those of moments.
fn bind_in_world(entry: &Entry, world: &mut Editor) {
    let Some(subject) = subject_in(&mut world.root, &entry.fields) else { return };
    let Some(image) = images::for_book(&entry.fields, "cue", world.build) else { return };
    let kind = kind(&entry.fields);
    let alias = match kind.list {
        Some(_) => format!("look of {} {}", kind.name, entry.fields.text("subject")),
        None => format!("look of {}", kind.name),
    };
    let old = subject.insert(kind.field.into(), alias.clone().into());
    let usual = old.as_ref().and_then(Value::as_str).unwrap_or(kind.default).to_lowercase();
    let pictures = world.source().additions.looks.entry(alias).or_insert(vec![(Moment::default(), usual)]);
    if is_unconditional(entry) {
        pictures[0].1 = image;
    } else {
        pictures.push((entry.moment.clone(), image));
    }
}

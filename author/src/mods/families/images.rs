//! Pictures.

use crate::assets::Assets;
use crate::image::{self, Image};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, Fields};
use crate::mods::opened::Mod;
use crate::mods::references;
use crate::mods::schema::{Conditions, Schema, Type, field};
use crate::mods::table::Entry;
use crate::pack::picture::Indexed;
use crate::report::Unusable;

const SCHEMA: Schema = Schema {
    name: "images",
    folder: "content/assets/images",
    about: "[Pictures](pictures.md), listed in `images.json`. Each pixel gets the nearest of the eight colours that show, and the picture is stretched to the size at which it shows. A binding, an item, an enemy or a story shows it. The game's own are `title`, `mascot`, `trophy`, `host_asking`, `host_waiting`, `host_cheering`, `host_dismayed`, `player_fox`, `player_owl`, `player_frog`, `player_cat`, `player_bear`, `player_robot`, `portrait_a` to `portrait_f`, `portrait_hero` and `portrait_unknown`.",
    fields: &[
        field("file", Type::File, "The picture").required().example(r#""face.bmp""#),
        field(
            "format",
            Type::Choice(&["png", "jpeg", "bmp", "ilbm", "iff", "lbm"]),
            "What the file's header must say. The last three are the same",
        )
        .example(r#""bmp""#),
    ],
    conditions: Conditions::None,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    starter_files: &[("face.bmp", questling_assets::MASCOT)],
    built_in: |content| {
        let id = |asset: &String| asset.replace("pictures/", "").replace("portraits/", "portrait_");
        content.assets.pictures.keys().map(|asset| (id(asset), Fields::new())).collect()
    },
    verify,
    apply,
    ..Family::DEFAULT
};

/// An image's id among the assets.
pub fn asset_id(id: &str) -> String {
    if id.contains(':') {
        format!("portraits/{id}")
    } else if let Some(name) = id.strip_prefix("portrait_") {
        format!("portraits/{name}")
    } else {
        format!("pictures/{id}")
    }
}

fn placeholder() -> Indexed {
    Indexed::stripes([64, 32])
}

pub fn get_or_placeholder(id: &str, assets: &Assets) -> Indexed {
    assets.pictures.get(&asset_id(id)).cloned().unwrap_or_else(placeholder)
}

/// Makes the image that a field names available to books, and returns what they call it.
pub fn for_book(fields: &Fields, field: &str, build: &mut Build) -> Option<String> {
    let id = fields.get(field)?.as_str()?;
    let (assets, name) = (&mut build.content.assets, format!("image {id}"));
    assets.pictures.insert(format!("portraits/{name}"), get_or_placeholder(id, assets));
    Some(name)
}

fn decode(path: &str, mods: &[Mod]) -> Result<Image, Unusable> {
    match references::split(path, mods) {
        Some((owner, inner)) => owner.gallery.get(inner, owner.bytes(inner)),
        None => Err(Unusable::new("there is no file", "name one")),
    }
}

fn verify(check: &mut Check) {
    let path = check.fields.text("file");
    let stated = check.fields.text("format").to_lowercase();
    let stated = if ["iff", "lbm"].contains(&&*stated) { "ilbm" } else { &stated };
    if let Some(actual) = image::format(references::bytes(path, check.mods))
        && !stated.is_empty()
        && actual != stated
    {
        let cause = format!("its file is {actual}, not {stated}");
        check.add(Code::BadImage.error(cause, format!("make the format \"{actual}\"")));
    } else if let Err(error) = decode(path, check.mods) {
        check.add(Code::BadImage.error(error.cause, error.fix));
    }
}

fn apply(entries: &[&Entry], build: &mut Build) {
    let assets = &mut build.content.assets;
    for entry in entries {
        let picture = match decode(entry.fields.text("file"), build.mods) {
            Ok(image) if !entry.is_removed => Indexed::reduced(image, &assets.theme),
            _ => placeholder(),
        };
        assets.pictures.insert(asset_id(&entry.id), picture);
    }
}

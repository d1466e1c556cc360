//! Pictures.

use crate::image::{self, Image};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family, Shape, field};
use crate::mods::record::{Access, Fields};
use crate::mods::table::Entry;
use crate::mods::{Mod, references};
use crate::pack::picture::Indexed;
use questling_core::pack::picture::TITLE;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

pub const MAX_PIXELS: usize = 64_000_000;

/// A mod's pictures, each decoded once and no larger than it can show, and how many pixels that has taken.
#[derive(Default)]
pub struct Gallery {
    images: RefCell<HashMap<String, Result<Image, image::Error>>>,
    pixels: Cell<usize>,
}

pub const FAMILY: Family = Family {
    name: "images",
    folder: "content/assets/images",
    about: "[Pictures](pictures.md), listed in `images.json`. Each pixel gets the nearest of the eight colours that show, and the picture is stretched to its place. A binding, an item, an enemy or a story shows it. The game's own are `title`, `mascot`, `trophy`, `portrait_a` to `portrait_f`, `portrait_hero` and `portrait_unknown`.",
    fields: &[
        field("file", Shape::File, "The picture").required().like(r#""face.bmp""#),
        field(
            "format",
            Shape::Choice(&["png", "bmp", "ilbm", "iff", "lbm"]),
            "What the file's header must say. The last three are the same",
        )
        .like(r#""bmp""#),
    ],
    starter: &[("face.bmp", questling_assets::MASCOT)],
    base: |content| {
        content
            .assets
            .pictures
            .keys()
            .map(|key| (key.replace("pictures/", "").replace("portraits/", "portrait_"), Fields::new()))
            .collect()
    },
    verify,
    apply,
    ..Family::PLAIN
};

/// An image's id among the assets.
pub fn asset(id: &str) -> String {
    match id.strip_prefix("portrait_").filter(|_| !id.contains(':')) {
        Some(letter) => format!("portraits/{letter}"),
        None if id.contains(':') => format!("portraits/{id}"),
        None => format!("pictures/{id}"),
    }
}

/// What a book calls an image. One that is missing gets a placeholder.
pub fn in_book(id: &str, build: &mut Build) -> String {
    let (pictures, name) = (&mut build.content.assets.pictures, format!("image {id}"));
    let picture = pictures.get(&asset(id)).cloned().unwrap_or_else(|| Indexed::stripes([64, 32]));
    pictures.insert(format!("portraits/{name}"), picture);
    name
}

fn decoded(path: &str, mods: &[Mod]) -> Result<Image, image::Error> {
    let missing = || image::Error::new("there is no file", "name one");
    let Gallery { images, pixels } = &references::split(path, mods).ok_or_else(missing)?.0.gallery;
    let decode = || {
        if pixels.get() >= MAX_PIXELS {
            let cause = format!("the mod's pictures are past the limit of {MAX_PIXELS} pixels in all");
            return Err(image::Error::new(cause, "make some smaller, or leave some out"));
        }
        let image = image::decode(references::bytes(path, mods))?;
        pixels.set(pixels.get() + image.pixels.len());
        Ok(image.shrunk_to([TITLE.width, TITLE.height]))
    };
    images.borrow_mut().entry(path.to_lowercase()).or_insert_with(decode).clone()
}

fn verify(check: &mut Check) {
    let (bytes, named) = (
        references::bytes(check.fields.text("file"), check.mods),
        check.fields.text("format").to_lowercase(),
    );
    let named = if ["iff", "lbm"].contains(&&*named) { "ilbm" } else { &named };
    if let Some(actual) = image::format(bytes).filter(|actual| !named.is_empty() && *actual != named) {
        check.add(
            Code::BadImage
                .error(format!("its file is {actual}, not {named}"), format!("make the format \"{actual}\"")),
        );
    } else if let Err(error) = decoded(check.fields.text("file"), check.mods) {
        check.add(Code::BadImage.error(error.cause, error.mend));
    }
}

fn apply(entries: &[&Entry], build: &mut Build) {
    let assets = &mut build.content.assets;
    for entry in entries {
        let image = decoded(entry.fields.text("file"), build.mods).ok().filter(|_| !entry.is_retired);
        let reduce = |image| Indexed::reduced(image, &assets.theme);
        let picture = image.map_or_else(|| Indexed::stripes([64, 32]), reduce);
        assets.pictures.insert(asset(&entry.id), picture);
    }
}

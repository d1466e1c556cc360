//! Tours that are written out step by step, as [`crate::rig::script`] reads them, and their drawers.

use super::stories::{List, Story};
use super::{books, drawer_with_only, nights, ordinary, pack, roleplay};
use crate::process::root;
use anyhow::Result;
use questling::file_system::FileSystem;
use questling_author::content::Content;
use questling_author::disk::{self, Program};
use questling_author::files::Files;
use questling_author::find;
use questling_core::bytes::checksum;
use questling_core::store::slots;

/// A tour, and what it starts from.
pub struct Tour {
    /// That of its file, without `.txt`.
    pub name: &'static str,
    /// The file's text.
    pub steps: &'static str,
    /// The game's files.
    pub drawer: Files,
}

macro_rules! tour {
    ($name:literal, $drawer:expr) => {
        Tour { name: $name, steps: include_str!(concat!($name, ".txt")), drawer: $drawer }
    };
}

/// All of them.
pub fn all(program: Program) -> Result<Vec<Tour>> {
    Ok(vec![
        tour!("lobby", drawer_with_only(program, &ordinary(60))?),
        tour!("topics", with_many_topics(program)?),
        tour!("night", nights::every_kind(program)?),
        tour!("pads", nights::every_kind(program)?),
        tour!("hosting", nights::every_kind(program)?),
        tour!("guesses", with_numbers(program)?),
        tour!("cards", with_example_mod(program)?),
        tour!("pages", Story::with(List::Buttons).drawer(program)?),
        tour!("album", roleplay::drawer(program, None)?),
        tour!("notices", with_troubles(program)?),
    ])
}

fn with_many_topics(program: Program) -> Result<Files> {
    let mut drawer = drawer_with_only(program, &ordinary(60))?;
    for title in ["Field", "Matter"] {
        drawer.add(format!("{title}.pack"), pack(title, &ordinary(50).replace("Topic", title))?);
    }
    Ok(drawer)
}

fn with_numbers(program: Program) -> Result<Files> {
    let answers = ["1.5", "-1.5", "1.65", "-1.85", "1.5", "2.95", "1.05", "-2.5"];
    let rows: String = answers
        .iter()
        .enumerate()
        .map(|(place, answer)| format!("Number {place}?,{answer},number\n"))
        .collect();
    let mut drawer = drawer_with_only(program, &ordinary(5))?;
    drawer.add("Numbers.pack", pack("Numbers", &format!("question,correct,kind\n{rows}"))?);
    Ok(drawer)
}

fn with_example_mod(program: Program) -> Result<Files> {
    let mut mods = find::mods::named(&FileSystem, &[root().join("examples/mods/midwinter")]);
    disk::drawer(program, mods.compose(Content::built_in()?.for_standard_floppy()).files()?)
}

fn with_troubles(program: Program) -> Result<Files> {
    let mut drawer = books::gallery(program)?;
    drawer.add("twin.pack", drawer.0["sample.pack"].clone());
    drawer.add(slots::FILES[0], later_slot(10));
    drawer.add(slots::FILES[1], later_slot(2 * slots::SLOT_SIZE));
    Ok(drawer)
}

/// A slot with so many bytes of records, which only version 2 of the format can read.
fn later_slot(length: usize) -> Vec<u8> {
    let (version, generation) = (2u16.to_be_bytes(), 1u32.to_be_bytes());
    let checked = [&version[..], &generation, &(length as u32).to_be_bytes(), &vec![0; length]].concat();
    [&slots::MAGIC[..], &version, &checksum(&checked).to_be_bytes(), &checked].concat()
}

//! The two slots of saved data: new ones for a drawer, and those of an old floppy.

use super::read::{self, Directory};
use super::salvage;
use crate::files::Files;
use anyhow::{Result, bail};
use questling_core::bytes::assign;
use questling_core::pack::MAX_CHUNK;
use questling_core::store::Store;
use questling_core::store::records::Kind;
use questling_core::store::slots::{self, Lock};

/// On a floppy each slot has its full size from the start.
fn add_slot(drawer: &mut Files, name: &str, mut bytes: Vec<u8>) {
    bytes.resize(bytes.len().max(slots::SLOT_SIZE), 0);
    drawer.add(name, bytes);
}

pub(super) fn add_empty_slots(drawer: &mut Files) {
    let mut header = vec![0; slots::HEADER];
    slots::seal(&mut header, 0);
    for name in slots::FILES {
        add_slot(drawer, name, header.clone());
    }
}

/// Makes a new drawer start in that language, and in German with the German keys.
pub fn preset_language(drawer: &mut Files, tag: &str) {
    let mut store = Box::new(Store::EMPTY);
    assign(&mut store.settings.language, tag.as_bytes());
    store.settings.german_keys = tag == "de";
    store.commit(&mut [0; MAX_CHUNK]);
    if let Some(slot) = encode(&mut store) {
        add_slot(drawer, slots::FILES[0], slot);
    }
}

/// Carries the names, scores and saves of an old floppy over into a drawer.
///
/// Returns a warning for each kind of damage that may have cost something.
pub fn keep(drawer: &mut Files, old_image: &[u8]) -> Result<Vec<String>> {
    let directory = read::directory(old_image).unwrap_or_default();
    let found = [0, 1].map(|slot| find(old_image, &directory, slot));
    let mut warnings = Vec::new();
    if !directory.is_complete {
        warnings.push("its directory is damaged, so its files were put together from their blocks".into());
    }
    let kept = match &found {
        [Found::Readable(first), Found::Readable(second)] => [first, second],
        [Found::Readable(only), _] | [_, Found::Readable(only)] => [only, only],
        [Found::Absent, Found::Absent] => {
            bail!("it is no Questling floppy, or has no files in {}", slots::FOLDER)
        }
        _ if directory.is_complete => bail!("its files in {} are damaged", slots::FOLDER),
        _ => bail!(
            "it is no Questling floppy, or its directory and its files in {} are damaged",
            slots::FOLDER
        ),
    };
    for (slot, name) in slots::FILES.into_iter().enumerate() {
        add_slot(drawer, name, kept[slot].clone());
        if matches!(found[slot], Found::Damaged) {
            warnings.push(format!("{name} is damaged. The other slot is kept, which may lack the last game"));
        }
    }
    Ok(warnings)
}

/// What has become of one slot of a floppy.
enum Found {
    Absent,
    Damaged,
    /// By this Questling or a later one.
    Readable(Vec<u8>),
}

fn find(image: &[u8], directory: &Directory, slot: usize) -> Found {
    let is_it = |path: &str| path.eq_ignore_ascii_case(slots::FILES[slot]);
    let candidates = match directory.files.iter().find(|file| is_it(&file.path)) {
        Some(file) => vec![file.bytes.clone()],
        None if directory.is_complete && !directory.damaged.iter().any(|(path, _)| is_it(path)) => {
            return Found::Absent;
        }
        None => salvage::slot_candidates(image.as_chunks().0, slot),
    };
    candidates.into_iter().find(|bytes| !is_damaged(bytes)).map_or(Found::Damaged, Found::Readable)
}

pub(super) fn is_damaged(slot: &[u8]) -> bool {
    slot.is_empty() || decode(slot).slots.lock == Lock::Damaged
}

/// Whether a slot holds anything but settings, or is one that we can't read.
pub(super) fn has_been_played(slot: &[u8]) -> bool {
    let mut store = decode(slot);
    // The game stores the lists of names and scores even while they are empty.
    let has_entries = !store.names.list.is_empty() || store.tables.iter().any(|table| !table.0.is_empty());
    for kind in [Kind::Settings, Kind::Names, Kind::Scores] {
        while store.records.remove(kind, None) {}
    }
    has_entries
        || store.slots.lock != Lock::None
        || encode(&mut store).is_none_or(|rest| rest.len() > slots::HEADER)
}

fn decode(slot: &[u8]) -> Box<Store> {
    let mut store = Box::new(Store::EMPTY);
    let mut files = Files::default();
    files.add(slots::FILES[0], slot);
    store.load(&mut files);
    store
}

fn encode(store: &mut Store) -> Option<Vec<u8>> {
    let mut files = Files::default();
    store.slots.save(&mut files, &mut store.records).ok()?;
    files.0.into_values().next()
}

//! The packs in a PC's folders, and a name for each that the core can take.

use questling_author::files::Files;
use questling_author::pack::contents;
use questling_author::text::{fold, tidy, unfold};
use questling_core::catalog::folder::{MAX_FILE_NAME, is_passed_over};
use questling_core::pack::{EXTENSION, MAGIC, assets};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Of a longer name, the end is used. That leaves room for a number and the extension.
const MAX_NAME: usize = MAX_FILE_NAME - 16;

/// The files that are named like a pack or start like one, in the order of their names.
pub fn packs_in(folder: &Path) -> Vec<PathBuf> {
    let starts_like_one = |path: &Path| {
        let mut start = [0; MAGIC.len()];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == MAGIC
    };
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut packs: Vec<_> = paths
        .filter(|path| path.is_file() && (stem(&shown_name(path)).is_some() || starts_like_one(path)))
        .collect();
    packs.sort();
    packs
}

/// Gives each pack its own name, with a number if the plain one is taken. Only a copy of the pack
/// that has the name, and the game's own words and pictures, are left out: they add nothing to play.
pub fn name_all(paths: &[PathBuf], built_in: &Files) -> BTreeMap<String, PathBuf> {
    let mut named = BTreeMap::<String, PathBuf>::new();
    for path in paths {
        let plain = shown_name(path);
        let is_free = |name: &String| {
            !built_in.0.contains_key(name) && !named.contains_key(name) && !is_passed_over(&fold(name).bytes)
        };
        let adds_nothing = |bytes: Vec<u8>| {
            let earlier = named.get(&plain).and_then(|earlier| fs::read(earlier).ok());
            let is_copy = [built_in.0.get(&plain), earlier.as_ref()].contains(&Some(&bytes));
            is_copy || contents::lists(&bytes, assets::PALETTE)
        };
        if !is_free(&plain) && fs::read(path).is_ok_and(adds_nothing) {
            continue;
        }
        let numbered =
            (2..).map(|number| format!("{} ({number}){EXTENSION}", stem(&plain).unwrap_or(&plain)));
        if let Some(name) = [plain.clone()].into_iter().chain(numbered).find(is_free) {
            named.insert(name, path.clone());
        }
    }
    named
}

/// A file's name in Latin-1, with other scripts spelled out.
fn shown_name(path: &Path) -> String {
    let spell = |character: char| match character {
        ' '..='~' | '¡'..='ÿ' => character.to_string(),
        _ => deunicode::deunicode_char(character).unwrap_or("_").replace(['/', '\\', ':', '?'], "_"),
    };
    let name: String =
        tidy(&path.file_name().unwrap_or_default().to_string_lossy()).chars().map(spell).collect();
    let name = fold(&name).bytes;
    if name.is_empty() { "_".into() } else { unfold(&name[name.len().saturating_sub(MAX_NAME)..]) }
}

/// What stands before a pack's extension, if the name has that.
fn stem(name: &str) -> Option<&str> {
    let (stem, extension) = name.split_at_checked(name.len().checked_sub(EXTENSION.len())?)?;
    extension.eq_ignore_ascii_case(EXTENSION).then_some(stem)
}

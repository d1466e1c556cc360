//! Finds mods among the files of an author or a player, and reads them into memory.

use super::{Tree, folder_of};
use crate::mods::package::{self, Refusal};
use crate::mods::{Collection, Package};
use std::path::{Path, PathBuf};

/// The mods that an author names. Each path is a mod or a folder of mods.
pub fn named(tree: &dyn Tree, paths: &[impl AsRef<Path>]) -> Collection {
    let mut found = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if !is_mod(tree, path) {
            found.extend(all_in(tree, path));
        } else if is_manifest(path) {
            found.push(folder_of(path).into());
        } else {
            found.push(path.into());
        }
    }
    Collection::open(
        found.iter().map(|path| read(tree, path, path.to_string_lossy().trim_end_matches('/').into())),
    )
}

/// The mods in the player's folder. Their labels don't tell where that is.
pub fn in_folder(tree: &dyn Tree, folder: &Path) -> Collection {
    Collection::open(all_in(tree, folder).iter().map(|path| read(tree, path, file_name(path))))
}

/// The paths that are mods or folders of mods, and the others.
pub fn among(tree: &dyn Tree, paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<PathBuf>) {
    paths.iter().cloned().partition(|path| is_mod(tree, path) || is_folder_of_mods(tree, path))
}

/// Whether a path is meant as a mod: a ZIP file, a manifest, or a folder with one.
fn is_mod(tree: &dyn Tree, path: &Path) -> bool {
    is_archive(tree, path)
        || (is_manifest(path) && tree.is_file(path))
        || tree.entries(path, 1).into_iter().any(|entry| is_manifest(&entry))
}

/// Whether it is a folder with at least one mod in it.
fn is_folder_of_mods(tree: &dyn Tree, path: &Path) -> bool {
    let has_manifest = |archive: &Path| tree.open(archive).is_ok_and(package::zip_has_manifest);
    tree.entries(path, 1)
        .into_iter()
        .any(|entry| is_mod(tree, &entry) && (tree.is_folder(&entry) || has_manifest(&entry)))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_archive(tree: &dyn Tree, path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) && tree.is_file(path)
}

fn is_manifest(path: &Path) -> bool {
    package::is_manifest(&file_name(path))
}

/// The folders and archives in a folder, by name.
fn all_in(tree: &dyn Tree, folder: &Path) -> Vec<PathBuf> {
    let is_package = |path: &PathBuf| {
        let name = file_name(path);
        !name.starts_with('.')
            && !package::is_system_file(&name)
            && (tree.is_folder(path) || is_archive(tree, path))
    };
    tree.entries(folder, 1).into_iter().filter(is_package).collect()
}

fn read(tree: &dyn Tree, path: &Path, label: String) -> Package {
    if tree.is_folder(path) {
        return Package {
            label,
            name: file_name(&tree.named(path)),
            is_folder: true,
            files: tree.read_mod(path),
        };
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    let files = match tree.open(path) {
        Ok(file) => package::unzip(file),
        Err(error) => Err(Refusal::unreadable("", error)),
    };
    Package { label, name, is_folder: false, files }
}

//! Finds mods on the disk, and reads them into memory.

use crate::paths;
use questling_author::files::Files;
use questling_author::mods::package::{self, Intake, Refusal};
use questling_author::mods::{Collection, Package};
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

/// The mods that an author names. Each path is a mod or a folder of mods.
pub fn named(paths: &[impl AsRef<Path>]) -> Collection {
    let mut found = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if !is_mod(path) {
            found.extend(all_in(path));
        } else if is_manifest(path) {
            found.push(paths::folder_of(path).into());
        } else {
            found.push(path.into());
        }
    }
    Collection::open(found.iter().map(|path| read(path, path.to_string_lossy().trim_end_matches('/').into())))
}

/// The mods in the player's folder. Their labels don't tell where that is.
pub fn in_folder(folder: &Path) -> Collection {
    Collection::open(all_in(folder).iter().map(|path| read(path, file_name(path))))
}

/// Whether a path is meant as a mod: a ZIP file, a manifest, or a folder with one.
pub fn is_mod(path: &Path) -> bool {
    is_archive(path)
        || (is_manifest(path) && path.is_file())
        || entries(path).any(|entry| is_manifest(&entry))
}

/// Whether it is a folder with at least one mod in it.
pub fn is_folder_of_mods(path: &Path) -> bool {
    let has_manifest = |archive: &Path| {
        File::open(archive).is_ok_and(|file| package::zip_has_manifest(BufReader::new(file)))
    };
    entries(path).any(|entry| is_mod(&entry) && (entry.is_dir() || has_manifest(&entry)))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip")) && path.is_file()
}

fn is_manifest(path: &Path) -> bool {
    package::is_manifest(&file_name(path))
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The folders and archives in a folder, by name.
fn all_in(folder: &Path) -> Vec<PathBuf> {
    let is_package = |path: &PathBuf| {
        let name = file_name(path);
        !name.starts_with('.') && !package::is_system_file(&name) && (path.is_dir() || is_archive(path))
    };
    let mut found: Vec<PathBuf> = entries(folder).filter(is_package).collect();
    found.sort();
    found
}

fn read(path: &Path, label: String) -> Package {
    if path.is_dir() {
        return Package {
            label,
            name: file_name(&paths::named(path)),
            is_folder: true,
            files: read_folder(path),
        };
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    let files = match File::open(path) {
        Ok(file) => package::unzip(BufReader::new(file)),
        Err(error) => Err(Refusal::unreadable("", error)),
    };
    Package { label, name, is_folder: false, files }
}

fn read_folder(folder: &Path) -> Result<Files, Refusal> {
    let root = folder.canonicalize().map_err(|error| Refusal::unreadable("", error))?;
    let walk = walkdir::WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
    let mut intake = Intake::default();
    for entry in walk.filter_entry(|entry| !package::is_system_file(&entry.file_name().to_string_lossy())) {
        // The error's own text would tell where the player's folder is.
        let entry = entry.map_err(|error| Refusal::unreadable("", std::io::Error::from(error).kind()))?;
        let path = entry.path();
        let name = path.strip_prefix(&root).unwrap_or(path).to_string_lossy().replace('\\', "/");
        intake.check_path(&name)?;
        if entry.path_is_symlink() && !path.canonicalize().is_ok_and(|target| target.starts_with(&root)) {
            return Err(Refusal::leads_out(&name));
        }
        let unreadable = |error| Refusal::unreadable(&name, error);
        let metadata = path.metadata().map_err(unreadable)?;
        if metadata.is_file() {
            intake.add_file(&name, metadata.len(), File::open(path).map_err(unreadable)?)?;
        } else if !metadata.is_dir() {
            return Err(Refusal::unreadable(&name, "it is no ordinary file"));
        }
    }
    intake.finish()
}

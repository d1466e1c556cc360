//! Writes files without losing what people have in them.

use crate::file_system::FileSystem;
use anyhow::{Context, Result, ensure};
use questling_author::files::Files;
use questling_author::find::{Tree, folder_of};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::NamedTempFile;

/// How the name of a file starts until all of it is written.
const UNFINISHED: &str = ".tmp-questling-";
/// No write takes this long, so the program that began it has been killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

/// Fails if there is a file that isn't empty, and isn't of the kind that is to be written.
pub fn ensure_replaceable(path: &Path, kind: &str, is_one: impl Fn(&[u8]) -> bool) -> Result<()> {
    let is_free = !path.exists() || FileSystem.read(path).is_ok_and(|old| old.is_empty() || is_one(&old));
    ensure!(is_free, "{} exists and is no {kind}, so it stays as it is", path.display());
    Ok(())
}

/// Writes a file whole or not at all, and its folder if need be.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_beside(path, bytes)?.persist(path)?;
    Ok(())
}

/// The same, with a failure that names the file.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("can't write {}", path.display()))
}

/// Fills a folder that is new or empty.
pub fn save_new_folder(folder: &Path, files: &Files) -> Result<()> {
    let is_free = !folder.exists() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{} exists, so it stays as it is", folder.display());
    files.0.iter().try_for_each(|(name, bytes)| save(&folder.join(name), bytes))
}

/// Writes a table in UTF-8. Excel takes it for that only after a byte order mark.
pub fn save_table(path: &Path, csv: &[u8]) -> Result<()> {
    save(path, &["\u{FEFF}".as_bytes(), csv].concat())
}

/// For `a.adf`, the first of `a.old.adf`, `a.old2.adf` and so on that doesn't exist.
pub fn name_for_copy(path: &Path) -> PathBuf {
    let extension = path.extension().unwrap_or_default();
    let mut copy = path.with_extension("old").with_added_extension(extension);
    let mut number = 1;
    while copy.exists() {
        number += 1;
        copy = path.with_extension(format!("old{number}")).with_added_extension(extension);
    }
    copy
}

/// Writes what a file holds to a new one beside it, and returns that.
pub fn back_up(path: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    let copy = name_for_copy(path);
    write_beside(path, bytes)?.persist_noclobber(&copy)?;
    Ok(copy)
}

/// Deletes the files of a folder whose names start so, and that haven't changed for that long.
pub fn remove_leftovers(folder: &Path, prefix: &str, age: Duration) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let changed = || entry.metadata().and_then(|metadata| metadata.modified());
        if entry.file_name().to_string_lossy().starts_with(prefix)
            && changed().is_ok_and(|time| time.elapsed().unwrap_or_default() >= age)
        {
            // One that can't be deleted does no harm.
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Writes a temporary file in the folder of `path`, from where it can be renamed in one step.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
    fs::create_dir_all(folder)?;
    remove_leftovers(folder, UNFINISHED, ABANDONED_AFTER);
    // `create_new` gives the usual permissions, where `tempfile` would keep the file private.
    let mut file =
        tempfile::Builder::new().prefix(UNFINISHED).make_in(folder, |name| File::create_new(name))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

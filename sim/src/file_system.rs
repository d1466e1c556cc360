//! The PC's disk, as the place where an author's files are.

use anyhow::Context;
use questling_author::files::Files;
use questling_author::find::{Stream, Tree};
use questling_author::mods::package::{self, Intake, Refusal};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Paths mean what they mean to the operating system.
pub struct FileSystem;

impl Tree for FileSystem {
    fn is_folder(&self, path: &Path) -> bool {
        path.is_dir()
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    /// A link that leads nowhere is listed too, so that reading it can say why.
    fn entries(&self, folder: &Path, levels: usize) -> Vec<PathBuf> {
        let walk = WalkDir::new(folder).min_depth(1).max_depth(levels).follow_links(true).sort_by_file_name();
        let path_of = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
            Ok(entry) => Some(entry.into_path()),
            Err(error) => error.path().filter(|path| *path != folder && !path.is_dir()).map(PathBuf::from),
        };
        walk.into_iter().filter_map(path_of).collect()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream + '_>> {
        Ok(Box::new(BufReader::new(File::open(path)?)))
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.into())
    }

    fn read_mod(&self, folder: &Path) -> Result<Files, Refusal> {
        let root = folder.canonicalize().map_err(|error| Refusal::unreadable("", error))?;
        let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
        let mut intake = Intake::default();
        for entry in walk.filter_entry(|entry| !package::is_system_file(&entry.file_name().to_string_lossy()))
        {
            // The error's own text would tell where the player's folder is.
            let entry = entry.map_err(|error| Refusal::unreadable("", io::Error::from(error).kind()))?;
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
}

/// A file that a command names. A failure says which.
pub fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    FileSystem.read(path).with_context(|| format!("can't read {}", path.display()))
}

/// Whether both paths exist, and name the same thing.
pub fn are_the_same(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}

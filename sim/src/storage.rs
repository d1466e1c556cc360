//! The core's storage on a PC: the built-in packs, and folders for saved data and more packs.

use crate::pack_names;
use crate::writing::replace;
use questling_author::files::Files;
use questling_author::text::{fold, unfold};
use questling_core::platform::{Storage, StorageError};
use questling_core::store::slots;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

pub struct Folders {
    /// The built-in packs, and what is saved when there is nowhere to save it.
    pub memory: Files,
    /// Saved data and packs on the disk, by the core's names for them.
    files: BTreeMap<String, PathBuf>,
    /// Every pack that has been found on the disk.
    packs: Vec<PathBuf>,
    is_writable: bool,
}

impl Folders {
    /// Reads saved data and packs from `data`. Unless it is writable, saving lasts for this run only.
    pub fn new(memory: Files, data: Option<&Path>, is_writable: bool) -> Self {
        let mut this = Self { memory, files: BTreeMap::new(), packs: Vec::new(), is_writable };
        if let Some(data) = data {
            this.files.extend(slots::FILES.map(|name| (name.to_owned(), data.join(name))));
            this.add_packs(data);
        }
        this
    }

    /// Adds the packs of a folder.
    pub fn add_packs(&mut self, folder: &Path) {
        self.packs.extend(pack_names::packs_in(folder));
        self.name_packs();
    }

    fn name_packs(&mut self) {
        self.files.retain(|name, _| slots::FILES.contains(&name.as_str()));
        self.files.extend(pack_names::name_all(&self.packs, &self.memory));
    }

    /// Puts other built-in packs in place of the present ones.
    pub fn replace_packs(&mut self, packs: Files) {
        self.memory.0.retain(|name, _| name == crate::draft::PACK || slots::FILES.contains(&name.as_str()));
        self.memory.0.extend(packs.0);
        self.name_packs();
    }

    /// Makes a folder hold the same saved data, and these packs.
    pub fn copy_to(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder.join(slots::FOLDER))?;
        for (name, path) in &self.files {
            let copy = folder.join(name);
            if path.exists() {
                replace(&copy, &fs::read(path)?)?;
            } else if copy.exists() {
                fs::remove_file(copy)?;
            }
        }
        Ok(())
    }
}

impl Storage for Folders {
    fn read(&mut self, name: &[u8], offset: u32, buffer: &mut [u8]) -> Result<usize, StorageError> {
        match (self.memory.read(name, offset, buffer), self.files.get(&unfold(name))) {
            (Err(_), Some(path)) => read_at(path, offset, buffer).map_err(kind),
            (result, _) => result,
        }
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), StorageError> {
        match self.files.get(&unfold(name)).filter(|_| self.is_writable) {
            Some(path) => replace(path, bytes).map_err(kind),
            None => self.memory.write(name, bytes),
        }
    }

    fn list(&mut self, each: &mut dyn FnMut(&[u8])) {
        self.memory.list(each);
        self.files.keys().filter(|name| !name.contains('/')).for_each(|name| each(&fold(name).bytes));
    }
}

fn read_at(path: &Path, offset: u32, mut buffer: &mut [u8]) -> io::Result<usize> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset.into()))?;
    Ok(io::copy(&mut file.take(buffer.len() as u64), &mut buffer)? as usize)
}

fn kind(error: io::Error) -> StorageError {
    match error.kind() {
        ErrorKind::NotFound | ErrorKind::NotADirectory => StorageError::Missing,
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => StorageError::Protected,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => StorageError::Full,
        _ => StorageError::Other,
    }
}

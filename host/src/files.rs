//! A folder of files in memory, which the core can play from.

use questling_core::platform::{Storage, StorageError};
use std::collections::BTreeMap;

/// By path, with `/` after a folder's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

impl Files {
    /// Takes the place of any file of just that path.
    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    /// A file's path and bytes, whatever the path's capitals.
    pub fn find(&self, path: &str) -> Option<(&String, &Vec<u8>)> {
        let wanted = path.to_lowercase();
        self.0.iter().find(|(known, _)| known.to_lowercase() == wanted)
    }

    /// The files within a folder, whatever its capitals: each one's path, its path from there, and its bytes.
    pub fn within<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a str, &'a [u8])> {
        self.0.iter().filter_map(move |(path, bytes)| {
            let (start, rest) = path.split_at_checked(folder.len())?;
            let inner_path = rest.strip_prefix('/')?;
            (start.to_lowercase() == folder.to_lowercase()).then_some((&**path, inner_path, &**bytes))
        })
    }
}

fn from_latin1(name: &[u8]) -> String {
    name.iter().copied().map(char::from).collect()
}

impl Storage for Files {
    fn read(&mut self, name: &[u8], offset: u32, buffer: &mut [u8]) -> Result<usize, StorageError> {
        let file = self.0.get(&from_latin1(name)).ok_or(StorageError::Missing)?;
        let rest = file.get(offset as usize..).unwrap_or_default();
        let length = rest.len().min(buffer.len());
        buffer[..length].copy_from_slice(&rest[..length]);
        Ok(length)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), StorageError> {
        self.add(from_latin1(name), bytes);
        Ok(())
    }

    fn list(&mut self, each: &mut dyn FnMut(&[u8])) {
        for name in self.0.keys().filter(|path| !path.contains('/')) {
            each(&name.chars().map(|character| u8::try_from(character).unwrap_or(b'?')).collect::<Vec<u8>>());
        }
    }
}

//! The packs and other files that an old floppy's owner has put on it.

use super::ofs::Block;
use super::{ensure_packs_load, floppy_with, is_standard_file, pack_name, read, salvage};
use crate::content::Content;
use crate::files::Files;
use crate::pack::contents::{is_undamaged, titles};
use anyhow::{Result, ensure};
use questling_core::pack::{EXTENSION, MAGIC};
use std::collections::BTreeMap;

/// A file that is not part of the game.
pub struct OwnFile {
    /// Its path on the old floppy. A pack that has lost its name is called after its title.
    pub path: String,
    bytes: Vec<u8>,
}

/// The files of an old floppy that are not built in, and of which a new drawer has no version.
pub fn files(old_image: &[u8], drawer: &Files) -> Result<Vec<OwnFile>> {
    let mut files = all_files(old_image);
    files.retain(|file| !is_standard_file(&file.path) && !file.is_replaced_by(drawer));
    if !files.is_empty() {
        let built_in = Content::whole()?.files()?;
        files.retain(|file| !file.is_replaced_by(&built_in));
    }
    files.sort_by(|first, second| first.path.cmp(&second.path));
    Ok(files)
}

impl OwnFile {
    /// Whether the game takes it for a pack.
    pub fn is_pack(&self) -> bool {
        let is_in_the_root = !self.path.contains('/');
        is_in_the_root && (self.bytes.starts_with(&MAGIC) || self.path.to_lowercase().ends_with(EXTENSION))
    }

    /// Adds a pack to a drawer, unless the game or the floppy would have no room for it.
    pub fn add_to(&self, drawer: &mut Files, own_packs: &[String]) -> Result<()> {
        ensure!(self.is_pack(), "only packs beside the program are carried over");
        ensure!(is_undamaged(&self.bytes), "it is damaged or for another version");
        let stem = self.path.rsplit_once('.').map_or(self.path.as_str(), |(stem, _)| stem);
        let mut larger = drawer.clone();
        larger.add(pack_name(stem, drawer), self.bytes.clone());
        ensure_packs_load(&mut larger)?;
        ensure!(floppy_with(larger.clone(), own_packs).is_ok(), "the new floppy has no room for it");
        *drawer = larger;
        Ok(())
    }

    /// Whether those files hold all its questions and books, or else one of its name if we can't tell what it holds.
    fn is_replaced_by(&self, files: &Files) -> bool {
        let own = titles(&self.bytes);
        if own.is_empty() {
            return files.find(&self.path).is_some();
        }
        let others: BTreeMap<u32, String> = files.0.values().flat_map(|bytes| titles(bytes)).collect();
        own.keys().all(|id| others.contains_key(id))
    }
}

/// Each file that the directory names, and each pack that it has lost.
fn all_files(image: &[u8]) -> Vec<OwnFile> {
    let blocks: &[Block] = image.as_chunks().0;
    let directory = read::directory(image).unwrap_or_default();
    let mut remains = salvage::files_by_header(blocks);
    let mut files = Vec::new();
    for file in directory.files {
        remains.remove(&file.lists[0]);
        files.push(OwnFile { path: file.path, bytes: file.bytes });
    }
    for (path, header) in directory.damaged {
        files.push(OwnFile { path, bytes: remains.remove(&header).unwrap_or_default() });
    }
    // With a complete directory, what remains are files that were deleted.
    if !directory.is_complete {
        for (header, bytes) in remains {
            if let Some(title) = titles(&bytes).into_values().next() {
                let name = blocks.get(header).and_then(salvage::file_name);
                files.push(OwnFile {
                    path: name.unwrap_or_else(|| pack_name(&title, &Files::default())),
                    bytes,
                });
            }
        }
    }
    files
}

//! Turns the game's floppy images and files into the rig's disks, and back.

use amiga_rig::disk::{Disk, File};
use anyhow::Result;
use questling_author::disk::ofs::{BLOCK_BYTES, ROOT};
use questling_author::disk::read;
use questling_author::files::Files;

/// Its place in the root block.
const FORMATTING_DATE: usize = 484;

/// A disk with the game's files.
pub trait GameDisk {
    /// The floppy of an image.
    fn floppy(image: &[u8]) -> Result<Disk> {
        let mut disk = Disk::default();
        for read::File { path, bytes, lists, data } in read::files(image)? {
            disk.files.push(File { path, bytes, lists, data });
        }
        let longs = image[ROOT * BLOCK_BYTES + FORMATTING_DATE..].as_chunks().0;
        disk.date = [0, 1, 2].map(|part| u32::from_be_bytes(longs[part]));
        Ok(disk)
    }

    /// A hard disk with the files in a folder, whose name is empty or ends in `/`.
    fn hard(folder: &str, files: &Files) -> Disk {
        let mut disk = Disk::default();
        for (name, bytes) in &files.0 {
            disk.add(&format!("{folder}{name}"), bytes.clone());
        }
        disk
    }

    /// The files in a folder, as the host would play them.
    fn contents(&self, folder: &str) -> Files;
}

impl GameDisk for Disk {
    fn contents(&self, folder: &str) -> Files {
        let inside = |file: &File| Some((file.path.strip_prefix(folder)?.into(), file.bytes.clone()));
        Files(self.files.iter().filter_map(inside).collect())
    }
}

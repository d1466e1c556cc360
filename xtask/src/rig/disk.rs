//! A floppy or hard disk: its files, its faults, and how often the drive loads a track.
//!
//! The drive holds one track. The file system has five block buffers, which all blocks compete for,
//! and every seek starts at the file's header and follows its extension blocks.

use anyhow::Result;
use questling_author::disk::ofs::{BLOCK_BYTES, BLOCKS_PER_TRACK, PAYLOAD, ROOT, TABLE_ENTRIES};
use questling_author::disk::read::{self, File};
use questling_author::files::Files;
use std::collections::VecDeque;
use std::ops::Range;

const BUFFERS: usize = 5;
/// Its place in the root block.
const FORMATTING_DATE: usize = 484;

/// `IoErr` codes.
#[allow(missing_docs)]
pub mod error {
    pub const NO_MEMORY: u32 = 103;
    pub const IN_USE: u32 = 202;
    pub const EXISTS: u32 = 203;
    pub const NOT_FOUND: u32 = 205;
    pub const UNKNOWN_ACTION: u32 = 209;
    pub const NOT_VALIDATED: u32 = 213;
    pub const PROTECTED: u32 = 214;
    pub const NOT_MOUNTED: u32 = 218;
    pub const SEEK: u32 = 219;
    pub const FULL: u32 = 221;
    pub const NOT_DOS: u32 = 225;
    pub const NO_DISK: u32 = 226;
    pub const NO_MORE_ENTRIES: u32 = 232;
}

/// Its paths are from the root, with `/` after a folder's name.
#[derive(Clone, Default)]
pub struct Disk {
    /// On a hard disk, they list no blocks.
    pub files: Vec<File>,
    /// The days, minutes and ticks of its formatting. Disks of the same date are one volume to the system.
    pub date: [u32; 3],
    /// The error that every change gives.
    pub refusal: Option<u32>,
    /// Tracks that a power cut has destroyed.
    pub torn: Vec<usize>,
    /// How many tracks the drive has loaded.
    pub track_loads: u32,
    /// How many cylinders its head has moved over.
    pub steps: u32,
    pub(super) empty_folders: Vec<String>,
    track: Option<usize>,
    buffers: VecDeque<usize>,
}

impl Disk {
    /// The floppy of an image.
    pub fn floppy(image: &[u8]) -> Result<Self> {
        let files = read::files(image)?;
        let longs = image[ROOT * BLOCK_BYTES + FORMATTING_DATE..].as_chunks().0;
        Ok(Self { files, date: [0, 1, 2].map(|part| u32::from_be_bytes(longs[part])), ..Self::default() })
    }

    /// A hard disk with the files in a folder, whose name is empty or ends in `/`.
    pub fn hard(folder: &str, files: &Files) -> Self {
        let mut this = Self::default();
        for (name, bytes) in &files.0 {
            this.create(&format!("{folder}{name}")).bytes.clone_from(bytes);
        }
        this
    }

    /// The files in a folder, as the host would play them.
    pub fn contents(&self, folder: &str) -> Files {
        Files(
            self.files
                .iter()
                .filter_map(|file| Some((file.path.strip_prefix(folder)?.into(), file.bytes.clone())))
                .collect(),
        )
    }

    /// The file of that path, whatever its case.
    pub fn file(&mut self, path: &str) -> Option<&mut File> {
        self.files.iter_mut().find(|file| file.path.eq_ignore_ascii_case(path))
    }

    /// Deletes a file, if it is there.
    pub fn delete(&mut self, path: &str) {
        self.files.retain(|file| !file.path.eq_ignore_ascii_case(path));
    }

    pub(super) fn create(&mut self, path: &str) -> &mut File {
        self.delete(path);
        self.files.push_mut(File {
            path: path.into(),
            bytes: Vec::new(),
            lists: Vec::new(),
            data: Vec::new(),
        })
    }

    pub(super) fn has_folder(&self, folder: &str) -> bool {
        let paths = self.files.iter().map(|file| &file.path).chain(&self.empty_folders);
        paths.into_iter().any(|path| path.to_lowercase().starts_with(&folder.to_lowercase()))
    }

    /// The tracks that a file has blocks on.
    pub fn tracks(&mut self, path: &str) -> Vec<usize> {
        let blocks = self.file(path).into_iter().flat_map(|file| file.lists.iter().chain(&file.data));
        let mut tracks: Vec<usize> = blocks.map(|block| block / BLOCKS_PER_TRACK).collect();
        tracks.dedup();
        tracks
    }

    /// Reads blocks, up to one on a torn track.
    pub(super) fn load(&mut self, blocks: impl IntoIterator<Item = usize>) -> Result<(), u32> {
        for block in blocks {
            let track = block / BLOCKS_PER_TRACK;
            if self.torn.contains(&track) {
                return Err(error::NOT_DOS);
            }
            if !self.buffers.contains(&block) && self.track != Some(track) {
                self.steps += (self.track.replace(track).unwrap_or(0) / 2).abs_diff(track / 2) as u32;
                self.track_loads += 1;
            }
            self.buffers.retain(|&other| other != block);
            self.buffers.push_front(block);
            self.buffers.truncate(BUFFERS);
        }
        Ok(())
    }

    /// Finds a file's header from the root.
    pub(super) fn look_up(&mut self, path: &str) -> Result<(), u32> {
        let header = self.file(path).ok_or(error::NOT_FOUND)?.lists.first().copied();
        self.load(header.into_iter().flat_map(|header| [ROOT, header]))
    }

    /// Finds the block of an offset.
    pub(super) fn seek(&mut self, path: &str, offset: usize) -> Result<(), u32> {
        let file = self.file(path).filter(|file| offset <= file.bytes.len()).ok_or(error::SEEK)?;
        let lists: Vec<usize> =
            file.lists.iter().copied().take(1 + offset / PAYLOAD / TABLE_ENTRIES).collect();
        self.load(lists)
    }

    /// Reads on, through the next extension block where one begins.
    pub(super) fn read(&mut self, path: &str, wanted: Range<usize>) -> Result<Vec<u8>, u32> {
        let file = self.file(path).ok_or(error::NOT_FOUND)?;
        let range = wanted.start.min(file.bytes.len())..wanted.end.min(file.bytes.len());
        let (bytes, mut blocks) = (file.bytes[range.clone()].to_vec(), Vec::new());
        for index in range.start / PAYLOAD..range.end.div_ceil(PAYLOAD) {
            let begins_list = index % TABLE_ENTRIES == 0 && index * PAYLOAD >= range.start;
            blocks.extend(
                file.lists
                    .get(index / TABLE_ENTRIES)
                    .filter(|_| begins_list)
                    .into_iter()
                    .chain(file.data.get(index)),
            );
        }
        self.load(blocks).map(|()| bytes)
    }

    /// What the Kickstart reads from a cold start until it runs a program.
    pub(super) fn boot(&mut self, program: &str) -> Result<Vec<u8>, u32> {
        (self.track, self.track_loads, self.steps) = (None, 0, 0);
        self.buffers.clear();
        let mut whole = |path| self.look_up(path).and_then(|()| self.read(path, 0..usize::MAX));
        let _ = whole("S/startup-sequence");
        let bytes = whole(program);
        // The boot block.
        self.track_loads += 1;
        bytes
    }
}

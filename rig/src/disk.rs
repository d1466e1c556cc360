//! A floppy or hard disk: its files, its faults, and how often the drive loads a track.
//!
//! The drive holds one track. The file system has five block buffers, which all blocks compete for,
//! and every seek starts at the file's header and follows its extension blocks.

use std::collections::VecDeque;
use std::ops::Range;

const BUFFERS: usize = 5;
// The layout of a floppy in the original file system.
pub(crate) const BLOCKS_PER_TRACK: usize = 11;
pub(crate) const ROOT: usize = 880;
/// The bytes of a file that one data block holds.
pub(crate) const PAYLOAD: usize = 488;
/// The data blocks that a header or an extension block lists.
const TABLE_ENTRIES: usize = 72;

/// `IoErr` codes.
pub mod error {
    /// There is too little memory.
    pub const NO_MEMORY: u32 = 103;
    /// The file is open.
    pub const IN_USE: u32 = 202;
    /// The name is taken.
    pub const EXISTS: u32 = 203;
    /// There is no such file or folder.
    pub const NOT_FOUND: u32 = 205;
    /// The file system doesn't know the packet.
    pub const UNKNOWN_ACTION: u32 = 209;
    /// The disk has to be validated first.
    pub const NOT_VALIDATED: u32 = 213;
    /// The disk is write-protected.
    pub const PROTECTED: u32 = 214;
    /// The volume is in no drive.
    pub const NOT_MOUNTED: u32 = 218;
    /// The offset is outside the file.
    pub const SEEK: u32 = 219;
    /// The disk is full.
    pub const FULL: u32 = 221;
    /// The disk can't be read.
    pub const NOT_DOS: u32 = 225;
    /// The drive is empty.
    pub const NO_DISK: u32 = 226;
    /// The folder's list is at its end.
    pub const NO_MORE_ENTRIES: u32 = 232;
}

/// A file, and the blocks of a floppy that it lies in.
#[derive(Clone)]
pub struct File {
    /// From the root, with `/` after a folder's name.
    pub path: String,
    /// Its contents.
    pub bytes: Vec<u8>,
    /// The header, then the extension blocks.
    pub lists: Vec<usize>,
    /// The data blocks, in order.
    pub data: Vec<usize>,
}

/// A disk. The default is an empty hard disk.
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
    pub(crate) empty_folders: Vec<String>,
    track: Option<usize>,
    buffers: VecDeque<usize>,
}

impl Disk {
    /// Adds a file that lies in no blocks, as on a hard disk. It replaces any other of that path.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.delete(path);
        self.files.push(File { path: path.into(), bytes, lists: Vec::new(), data: Vec::new() });
    }

    /// The file of that path, whatever its case.
    pub fn file(&mut self, path: &str) -> Option<&mut File> {
        self.files.iter_mut().find(|file| file.path.eq_ignore_ascii_case(path))
    }

    /// Deletes a file, if it is there.
    pub fn delete(&mut self, path: &str) {
        self.files.retain(|file| !file.path.eq_ignore_ascii_case(path));
    }

    pub(crate) fn has_folder(&self, folder: &str) -> bool {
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
    pub(crate) fn load(&mut self, blocks: impl IntoIterator<Item = usize>) -> Result<(), u32> {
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
    pub(crate) fn look_up(&mut self, path: &str) -> Result<(), u32> {
        let header = self.file(path).ok_or(error::NOT_FOUND)?.lists.first().copied();
        self.load(header.into_iter().flat_map(|header| [ROOT, header]))
    }

    /// Finds the block of an offset.
    pub(crate) fn seek(&mut self, path: &str, offset: usize) -> Result<(), u32> {
        let file = self.file(path).filter(|file| offset <= file.bytes.len()).ok_or(error::SEEK)?;
        let lists: Vec<usize> =
            file.lists.iter().copied().take(1 + offset / PAYLOAD / TABLE_ENTRIES).collect();
        self.load(lists)
    }

    /// Reads on, through the next extension block where one begins.
    pub(crate) fn read(&mut self, path: &str, wanted: Range<usize>) -> Result<Vec<u8>, u32> {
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
    pub(crate) fn boot(&mut self, program: &str) -> Result<Vec<u8>, u32> {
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

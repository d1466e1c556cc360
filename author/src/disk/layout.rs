//! Chooses the blocks of a floppy's files, so that the drive has to load few tracks.
//!
//! The headers come first, in the order in which the root lists them. Loading a track takes far longer
//! than moving the head, so what is read together shares a track wherever it can.

use super::ofs::{self, BLOCKS, BLOCKS_PER_TRACK, BOOT_BLOCKS, PAYLOAD, ROOT, TABLE_ENTRIES};
use super::{CODE_FOLDER, PROGRAM, STARTUP_SEQUENCE};
use crate::files::Files;
use anyhow::{Result, ensure};
use questling_core::pack::{EXTENSION, assets};
use questling_core::store::slots;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A drive rewrites a whole track, so each file in `Saved` has some of its own, away from the root's. The
/// season's are seldom needed, and lie at the disk's end.
const SLOT_TRACKS: [Range<usize>; 4] = [66..70, 72..76, 154..157, 157..160];
/// The block that marks the free ones.
pub const BITMAP: usize = ROOT + 1;
/// Left free, for a file system that writes its changed bitmap to a new block.
pub const SPARE_BLOCKS: usize = 2;
/// A file of so few blocks fills a gap among the headers.
const TINY: usize = 2;

/// Where a file lies.
#[derive(Default)]
pub struct Blocks {
    /// The header, then the extension blocks.
    pub lists: Vec<usize>,
    pub data: Vec<usize>,
}

/// Where everything lies.
pub struct Layout<'a> {
    pub folders: BTreeMap<&'a str, usize>,
    pub files: BTreeMap<&'a str, Blocks>,
    /// Upwards from the root, then from the disk's start.
    pub free: Vec<usize>,
    /// Free blocks among the headers. A long file gets them last, since it would have to load a track for each few.
    gaps: Vec<usize>,
}

impl<'a> Layout<'a> {
    /// The files must have no [`excess_bytes`].
    pub fn of(files: &'a Files) -> Result<Self> {
        let free = free_blocks(files);
        let mut this = Self { folders: BTreeMap::new(), files: BTreeMap::new(), free, gaps: Vec::new() };
        this.place_headers(files);
        let mut paths: Vec<(&String, &Vec<u8>)> = files.0.iter().collect();
        paths.sort_by_key(|(path, bytes)| (Priority::of(path), bytes.len()));
        for (path, bytes) in paths {
            let mut blocks = this.files.remove(path.as_str()).unwrap_or_default();
            match slot_of(path) {
                Some(slot) => blocks = Blocks::from_run(slot_blocks(slot)),
                None => {
                    if path == assets::FILE {
                        this.begin_beside_header(&mut blocks, bytes);
                    }
                    this.complete(&mut blocks, bytes);
                }
            }
            ensure!(
                blocks.data.len() == data_count(bytes),
                "{path} is not of the size that this Questling saves"
            );
            this.files.insert(path, blocks);
        }
        this.release_gaps();
        Ok(this)
    }

    /// Places what the root lists, each with the blocks that are read right after its header.
    fn place_headers(&mut self, files: &'a Files) {
        let in_root = files.0.keys().map(String::as_str).filter(|path| !path.contains('/'));
        let mut names: Vec<&str> = in_root.chain(folder_names(files)).collect();
        names.sort_by_key(|name| ofs::hash(name));
        let mut track = ROOT / BLOCKS_PER_TRACK;
        for name in names {
            if let Some(bytes) = files.0.get(name) {
                // Each seek in a pack goes through its extension blocks, and the game's start reads its first bytes.
                let lists = if name.ends_with(EXTENSION) { list_count(bytes) } else { 1 };
                let has_opening = name.ends_with(EXTENSION) && name != assets::FILE && !bytes.is_empty();
                let mut run = self.take_within_a_track(lists + usize::from(has_opening), &mut track);
                self.files.insert(name, Blocks { data: run.split_off(lists), lists: run });
            } else {
                let has_startup = STARTUP_SEQUENCE.split('/').next() == Some(name)
                    && files.0.get(STARTUP_SEQUENCE).is_some_and(|bytes| data_count(bytes) == 1);
                let mut run = self.take_within_a_track(if has_startup { 3 } else { 1 }, &mut track);
                self.folders.insert(name, run.remove(0));
                if has_startup {
                    self.files.insert(STARTUP_SEQUENCE, Blocks::from_run(run));
                }
            }
        }
        let is_gap = |&&block: &&usize| block > ROOT && block / BLOCKS_PER_TRACK <= track;
        let count = self.free.iter().take_while(is_gap).count();
        self.gaps = self.free.drain(..count).collect();
    }

    fn release_gaps(&mut self) {
        self.free.splice(..0, self.gaps.drain(..));
    }

    /// Gives a file the gaps on its header's track, which cost a reader no time.
    fn begin_beside_header(&mut self, blocks: &mut Blocks, bytes: &[u8]) {
        let track = blocks.lists[0] / BLOCKS_PER_TRACK;
        let beside = self.gaps.extract_if(.., |block| *block / BLOCKS_PER_TRACK == track);
        blocks.data.extend(beside.take(data_count(bytes)));
    }

    /// Gives a file the blocks that it still lacks. Each extension block lies where a reader comes to it.
    fn complete(&mut self, blocks: &mut Blocks, bytes: &[u8]) {
        let lacking = list_count(bytes) + data_count(bytes) - blocks.lists.len() - blocks.data.len();
        let run = if data_count(bytes) <= TINY && lacking <= self.gaps.len() {
            self.gaps.drain(..lacking).collect()
        } else {
            self.take_near_the_root(lacking)
        };
        for block in run {
            let is_list_due = blocks.data.len() == blocks.lists.len() * TABLE_ENTRIES;
            if is_list_due { &mut blocks.lists } else { &mut blocks.data }.push(block);
        }
    }

    /// A run of blocks from `track` on, which then is the track of the last. Too long a run takes several.
    fn take_within_a_track(&mut self, count: usize, track: &mut usize) -> Vec<usize> {
        let first = self.free.iter().position(|block| block / BLOCKS_PER_TRACK >= *track).unwrap_or(0);
        let on_one_track = |run: &[usize]| run[0] / BLOCKS_PER_TRACK == run[count - 1] / BLOCKS_PER_TRACK;
        let start = first + self.free[first..].windows(count).position(on_one_track).unwrap_or(0);
        let start = start.min(self.free.len() - count);
        *track = self.free[start + count - 1] / BLOCKS_PER_TRACK;
        self.free.drain(start..start + count).collect()
    }

    /// A run of blocks on the side of the root where it lies nearer, or else what is left of both.
    fn take_near_the_root(&mut self, count: usize) -> Vec<usize> {
        if count == 0 {
            return Vec::new();
        }
        if count > self.free.len() {
            self.release_gaps();
        }
        let above = self.free.iter().take_while(|&&block| block > ROOT).count();
        let (upper, lower) = (0..count, self.free.len() - count..self.free.len());
        let distance = |place: usize| self.free.get(place).map_or(0, |block| block.abs_diff(ROOT));
        let is_lower_better =
            lower.start >= above && (count > above || distance(lower.end - 1) < distance(0));
        self.free.drain(if is_lower_better { lower } else { upper }).collect()
    }
}

impl Blocks {
    /// A header, and then the data.
    fn from_run(run: impl IntoIterator<Item = usize>) -> Self {
        let mut run = run.into_iter();
        Self { lists: run.next().into_iter().collect(), data: run.collect() }
    }
}

/// By how much the files are too large for a floppy.
pub fn excess_bytes(files: &Files) -> usize {
    let ordinary = files.0.iter().filter(|(path, _)| slot_of(path).is_none());
    let file_blocks: usize = ordinary.map(|(_, bytes)| list_count(bytes) + data_count(bytes)).sum();
    let needed = folder_names(files).len() + file_blocks + SPARE_BLOCKS;
    needed.saturating_sub(free_blocks(files).len()) * PAYLOAD
}

/// The header and the data blocks of a file in `Saved`, by its number. They are the same in every release.
pub fn slot_blocks(slot: usize) -> Range<usize> {
    SLOT_TRACKS[slot].start * BLOCKS_PER_TRACK..SLOT_TRACKS[slot].end * BLOCKS_PER_TRACK
}

fn slot_of(path: &str) -> Option<usize> {
    slots::ALL_FILES.iter().position(|&slot| slot == path)
}

fn free_blocks(files: &Files) -> Vec<usize> {
    let taken: Vec<Range<usize>> = files.0.keys().filter_map(|path| slot_of(path)).map(slot_blocks).collect();
    let is_in_a_slot = |block: &usize| taken.iter().any(|blocks| blocks.contains(block));
    (BITMAP + 1..BLOCKS).chain(BOOT_BLOCKS..ROOT).filter(|block| !is_in_a_slot(block)).collect()
}

fn folder_names(files: &Files) -> BTreeSet<&str> {
    files.0.keys().filter_map(|path| Some(path.split_once('/')?.0)).collect()
}

/// The order in which files get their data blocks. What is nearer the root is quicker to reach.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// The player waits for it at every start. It ends where the root's track begins, and so wastes no track.
    Program,
    /// It is read at every start too, and lies on the other side.
    GamePack,
    /// It is read piece by piece, with a visit to its header before each piece.
    Pack,
    /// It is read once.
    Part,
    Other,
}

impl Priority {
    fn of(path: &str) -> Self {
        match path {
            PROGRAM => Self::Program,
            assets::FILE => Self::GamePack,
            _ if path.ends_with(EXTENSION) => Self::Pack,
            _ if path.starts_with(CODE_FOLDER) => Self::Part,
            _ => Self::Other,
        }
    }
}

fn data_count(bytes: &[u8]) -> usize {
    bytes.len().div_ceil(PAYLOAD)
}

/// The header and the extension blocks.
fn list_count(bytes: &[u8]) -> usize {
    data_count(bytes).div_ceil(TABLE_ENTRIES).max(1)
}

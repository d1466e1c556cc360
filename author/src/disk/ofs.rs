//! The layout of a floppy in the Amiga's old file system.

use crate::text::unfold;

/// The size of a block.
pub const BLOCK_BYTES: usize = 512;
/// The blocks of an 880 KB floppy.
pub const BLOCKS: usize = 1760;
/// A drive reads and writes this many blocks at once.
pub const BLOCKS_PER_TRACK: usize = 11;
/// The file system's blocks follow these, which start the Amiga.
pub const BOOT_BLOCKS: usize = 2;
/// The block that holds the volume's name and its top folder.
pub const ROOT: usize = 880;
/// What a data block holds after its own header.
pub const PAYLOAD: usize = 488;
/// The entries of a hash table, and the data blocks that a header or extension block lists.
pub const TABLE_ENTRIES: usize = 72;
/// The length of the longest name.
const MAX_NAME: usize = 30;

/// Byte offsets in a block.
pub mod at {
    /// One of [`super::kind`].
    pub const TYPE: usize = 0;
    /// In a header or extension block, its own number.
    pub const OWN_NUMBER: usize = 4;
    /// In a data block, the number of its file's header.
    pub const FILE_HEADER: usize = 4;
    /// In a header or extension block, how many data blocks it lists.
    pub const COUNT: usize = 8;
    /// In a data block, its place in the file from 1.
    pub const SEQUENCE: usize = 8;
    /// In a data block, how many bytes of the file it holds.
    pub const DATA_SIZE: usize = 12;
    /// In the root block, the entries of its hash table.
    pub const TABLE_SIZE: usize = 12;
    /// The number of the file's next data block.
    pub const NEXT_DATA: usize = 16;
    /// What makes the block's [`super::sum`] 0.
    pub const CHECKSUM: usize = 20;
    /// In a folder's block, its hash table.
    pub const TABLE: usize = 24;
    /// In a data block, the file's bytes.
    pub const DATA: usize = 24;
    /// The list of data blocks runs downwards from here.
    pub const FIRST_DATA: usize = 308;
    /// In the root block, all ones unless a write was interrupted.
    pub const BITMAP_VALID: usize = 312;
    /// In the root block, the number of the block that marks the free ones.
    pub const BITMAP: usize = 316;
    /// In a file's header, its length in bytes.
    pub const FILE_SIZE: usize = 324;
    /// The [`super::Date`] of the last change.
    pub const DATE: usize = 420;
    /// A length byte, and the name.
    pub const NAME: usize = 432;
    /// In the root block, the date of the last change anywhere on the volume.
    pub const VOLUME_CHANGED: usize = 472;
    /// In the root block, the date that identifies the volume together with its name.
    pub const VOLUME_CREATED: usize = 484;
    /// The next header whose name has the same hash.
    pub const HASH_CHAIN: usize = 496;
    /// A header's folder, or an extension block's header.
    pub const PARENT: usize = 500;
    /// The block in which the list of data blocks goes on.
    pub const EXTENSION: usize = 504;
    /// What a header stands for: one of [`super::kind`].
    pub const SUBTYPE: usize = 508;
}

/// The types and subtypes of blocks.
pub mod kind {
    /// The type of the block that names a file, a folder or the volume.
    pub const HEADER: u32 = 2;
    /// The type of a block with a file's bytes.
    pub const DATA: u32 = 8;
    /// The type of an extension block.
    pub const LIST: u32 = 16;
    /// The subtype of the root block.
    pub const ROOT: u32 = 1;
    /// The subtype of a folder's header.
    pub const FOLDER: u32 = 2;
    /// The subtype of a file's header and extension blocks.
    pub const FILE: u32 = -3i32 as u32;
}

/// One block's bytes.
pub type Block = [u8; BLOCK_BYTES];

/// Days from 1978, minutes, and fiftieths of a second.
pub type Date = [u32; 3];

/// The big-endian 32-bit number at an offset.
pub fn long(block: &Block, offset: usize) -> u32 {
    u32::from_be_bytes([0, 1, 2, 3].map(|byte| block[offset + byte]))
}

/// The date at an offset.
pub fn date(block: &Block, offset: usize) -> Date {
    [0, 4, 8].map(|part| long(block, offset + part))
}

/// The name in a header or the root block.
pub fn name(block: &Block) -> String {
    let length = usize::from(block[at::NAME]).min(MAX_NAME);
    unfold(&block[at::NAME + 1..][..length])
}

/// The sum of a block's numbers, which is 0 unless it is damaged.
pub fn sum(block: &Block) -> u32 {
    (0..BLOCK_BYTES).step_by(4).fold(0, |sum, offset| sum.wrapping_add(long(block, offset)))
}

/// Whether a block is of that type and undamaged. The sum alone would pass a block of zeros.
pub fn is_sound(block: &Block, kind: u32) -> bool {
    long(block, at::TYPE) == kind && sum(block) == 0
}

/// The numbers of the data blocks that a header or extension block lists.
pub fn listed_blocks(block: &Block) -> impl Iterator<Item = usize> {
    let count = (long(block, at::COUNT) as usize).min(TABLE_ENTRIES);
    (0..count).map(|entry| long(block, at::FIRST_DATA - 4 * entry) as usize)
}

/// The file's bytes in a data block.
pub fn payload(block: &Block) -> Option<&[u8]> {
    block[at::DATA..].get(..long(block, at::DATA_SIZE) as usize)
}

/// The byte and the bit in the bitmap that are set if a block is free.
pub fn bitmap_place(block: usize) -> (usize, u8) {
    // After the checksum come big-endian numbers, each for 32 blocks from its lowest bit upwards.
    let (number, bit) = ((block - BOOT_BLOCKS) / 32, (block - BOOT_BLOCKS) % 32);
    (4 + 4 * number + 3 - bit / 8, 1 << (bit % 8))
}

/// A name's place in its folder's table.
pub fn hash(name: &str) -> usize {
    name.bytes().fold(name.len(), |hash, code| (hash * 13 + usize::from(code.to_ascii_uppercase())) & 0x7FF)
        % TABLE_ENTRIES
}

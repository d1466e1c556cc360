//! Counts the cycles that each instruction takes, in the code hunk and in parts that the program has loaded.

use crate::memory::Memory;
use m68k::AddressBus;
use std::ops::Range;

/// How the block of a part starts that `cargo amiga` has built.
const PART: u32 = u32::from_be_bytes(*b"PART");
/// Where its header says its place in the program's code, and the length of its own.
const PLACE: u32 = 8;
const LENGTH: u32 = 16;

/// Some code in memory, and its place in the program's code.
pub(crate) struct Region {
    addresses: Range<u32>,
    place: u32,
}

/// Finds the code that is in memory now, and makes room in the profile for it.
pub(crate) fn regions(hunk: Range<u32>, memory: &mut Memory, profile: &mut Vec<u64>) -> Vec<Region> {
    let mut regions = vec![Region { addresses: hunk, place: 0 }];
    for block in memory.blocks_starting_with(PART) {
        if block.len() > LENGTH as usize + 4 {
            let (place, length) =
                (memory.read_long(block.start + PLACE), memory.read_long(block.start + LENGTH));
            regions.push(Region {
                addresses: block.start..block.end.min(block.start.saturating_add(length)),
                place,
            });
        }
    }
    let words = regions.iter().map(|region| (region.place as usize + region.addresses.len()) / 2);
    profile.resize(words.fold(profile.len(), usize::max), 0);
    regions
}

pub(crate) fn count(regions: &[Region], address: u32, cycles: u32, profile: &mut [u64]) {
    if let Some(region) = regions.iter().find(|region| region.addresses.contains(&address)) {
        profile[(region.place + address - region.addresses.start) as usize / 2] += u64::from(cycles);
    }
}

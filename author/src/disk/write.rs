//! Writes a bootable floppy image.

use super::layout::{BITMAP, Blocks, Layout, excess_bytes};
use super::ofs::{
    self, BLOCK_BYTES, BLOCKS, BOOT_BLOCKS, Block, Date, PAYLOAD, ROOT, TABLE_ENTRIES, at, kind, long,
};
use crate::files::Files;
use anyhow::{Result, ensure};
use questling_core::bytes::id;

/// Every file has 1 January 2026, so that the same files give the same image.
pub const DATE: Date = [17_532, 0, 0];
const TICKS_PER_MINUTE: u32 = 50 * 60;
const MINUTES_PER_DAY: u32 = 24 * 60;

/// Makes the Kickstart go on booting with dos.library.
const BOOT_CODE: [u16; 14] = [
    0x43FA, 26, //     lea name(pc),a1
    0x4EAE, 0xFFA0, // jsr FindResident(a6)
    0x2040, //         movea.l d0,a0
    0x4A80, //         tst.l d0
    0x6604, //         bne.s found
    0x70FF, //         moveq #-1,d0
    0x4E75, //         rts
    0x2068, 22,     //     found: movea.l rt_Init(a0),a0
    0x7000, //         moveq #0,d0
    0x4E75, //         rts
    0,      //              padding before the name
];

struct Image {
    blocks: Vec<Block>,
    free: Vec<usize>,
}

/// Files may lie in the root, or one folder deep. Their names are ASCII.
pub fn image(volume: &str, files: &Files) -> Result<Vec<u8>> {
    let excess = excess_bytes(files);
    ensure!(
        excess == 0,
        "the content doesn't fit a floppy: it is {excess} bytes too large. Leave some out, or use --only"
    );
    let Layout { folders, files: placed, free, .. } = Layout::of(files)?;
    let mut image = Image { blocks: vec![[0; BLOCK_BYTES]; BLOCKS], free };
    image.write_root(volume, creation_date(files));
    let mut headers = Vec::from_iter(folders.iter().map(|(&name, &block)| (block, name, ROOT, kind::FOLDER)));
    for (path, Blocks { lists, data }) in placed {
        let (parent, name) =
            path.split_once('/').map_or((ROOT, path), |(folder, name)| (folders[folder], name));
        let bytes = &files.0[path];
        headers.push((lists[0], name, parent, kind::FILE));
        image.write_lists(&lists, &data, bytes.len());
        image.write_data(lists[0], &data, bytes);
    }
    // Each goes to the front of its chain, and so the drive's head never turns back within one.
    headers.sort();
    for (block, name, parent, subtype) in headers.into_iter().rev() {
        image.write_header(block, name, parent, subtype);
    }
    Ok(image.finish())
}

/// AmigaDOS takes two floppies of one name and creation date for the same, and would write to either.
/// So the date is a hash of the files, counted in ticks within the 995 days before [`DATE`].
fn creation_date(files: &Files) -> Date {
    let hashes = files.0.iter().flat_map(|(path, bytes)| [id(path.as_bytes()), id(bytes)]);
    let ticks = id(&hashes.flat_map(u32::to_be_bytes).collect::<Vec<u8>>());
    let minutes = ticks / TICKS_PER_MINUTE;
    [DATE[0] - 1 - minutes / MINUTES_PER_DAY, minutes % MINUTES_PER_DAY, ticks % TICKS_PER_MINUTE]
}

/// The block at that place in a list, or the 0 that ends a chain.
fn link(blocks: &[usize], index: usize) -> u32 {
    blocks.get(index).map_or(0, |&block| block as u32)
}

impl Image {
    fn set(&mut self, block: usize, fields: &[(usize, u32)]) {
        for &(offset, value) in fields {
            self.blocks[block][offset..offset + 4].copy_from_slice(&value.to_be_bytes());
        }
    }

    fn set_date(&mut self, block: usize, offset: usize, [days, minutes, ticks]: Date) {
        self.set(block, &[(offset, days), (offset + 4, minutes), (offset + 8, ticks)]);
    }

    fn write_name(&mut self, block: usize, name: &str, subtype: u32) {
        self.set(block, &[(at::TYPE, kind::HEADER), (at::SUBTYPE, subtype)]);
        self.set_date(block, at::DATE, DATE);
        self.blocks[block][at::NAME] = name.len() as u8;
        self.blocks[block][at::NAME + 1..][..name.len()].copy_from_slice(name.as_bytes());
    }

    fn write_root(&mut self, volume: &str, created: Date) {
        self.write_name(ROOT, volume, kind::ROOT);
        self.set(ROOT, &[(at::TABLE_SIZE, TABLE_ENTRIES as u32)]);
        self.set(ROOT, &[(at::BITMAP_VALID, u32::MAX), (at::BITMAP, BITMAP as u32)]);
        // AROS takes this date for that of the volume.
        self.set_date(ROOT, at::DATE, created);
        self.set_date(ROOT, at::VOLUME_CHANGED, DATE);
        self.set_date(ROOT, at::VOLUME_CREATED, created);
    }

    /// Names a file or folder, and enters it in its parent.
    fn write_header(&mut self, block: usize, name: &str, parent: usize, subtype: u32) {
        let entry = at::TABLE + 4 * ofs::hash(name);
        let chain = long(&self.blocks[parent], entry);
        self.write_name(block, name, subtype);
        self.set(
            block,
            &[(at::OWN_NUMBER, block as u32), (at::PARENT, parent as u32), (at::HASH_CHAIN, chain)],
        );
        self.set(parent, &[(entry, block as u32)]);
    }

    /// Lists a file's data blocks in its header and its extension blocks.
    fn write_lists(&mut self, lists: &[usize], data: &[usize], size: usize) {
        let header = lists[0];
        self.set(header, &[(at::FILE_SIZE, size as u32), (at::NEXT_DATA, link(data, 0))]);
        for &list in &lists[1..] {
            self.set(list, &[(at::TYPE, kind::LIST), (at::SUBTYPE, kind::FILE)]);
            self.set(list, &[(at::OWN_NUMBER, list as u32), (at::PARENT, header as u32)]);
        }
        for (index, (&list, listed)) in lists.iter().zip(data.chunks(TABLE_ENTRIES)).enumerate() {
            self.set(list, &[(at::COUNT, listed.len() as u32), (at::EXTENSION, link(lists, index + 1))]);
            for (entry, &block) in listed.iter().enumerate() {
                self.set(list, &[(at::FIRST_DATA - 4 * entry, block as u32)]);
            }
        }
    }

    fn write_data(&mut self, header: usize, data: &[usize], bytes: &[u8]) {
        for (index, (&block, payload)) in data.iter().zip(bytes.chunks(PAYLOAD)).enumerate() {
            self.set(block, &[(at::TYPE, kind::DATA), (at::FILE_HEADER, header as u32)]);
            self.set(block, &[(at::SEQUENCE, index as u32 + 1), (at::NEXT_DATA, link(data, index + 1))]);
            self.set(block, &[(at::DATA_SIZE, payload.len() as u32)]);
            self.blocks[block][at::DATA..][..payload.len()].copy_from_slice(payload);
        }
    }

    fn write_boot_block(&mut self) {
        let boot = [
            b"DOS\0\0\0\0\0",
            &(ROOT as u32).to_be_bytes()[..],
            BOOT_CODE.map(u16::to_be_bytes).as_flattened(),
            b"dos.library",
        ]
        .concat();
        self.blocks[0][..boot.len()].copy_from_slice(&boot);
        // Unlike the others, this sum feeds its carries back in.
        let sum = (0..BLOCK_BYTES).step_by(4).fold(0u32, |sum, offset| {
            let (sum, carry) = sum.overflowing_add(long(&self.blocks[0], offset));
            sum + u32::from(carry)
        });
        self.set(0, &[(4, !sum)]);
    }

    /// Adds the bitmap, the checksums and the boot block.
    fn finish(mut self) -> Vec<u8> {
        for (byte, bit) in self.free.iter().copied().map(ofs::bitmap_place) {
            self.blocks[BITMAP][byte] |= bit;
        }
        for block in BOOT_BLOCKS..BLOCKS {
            let place = if block == BITMAP { 0 } else { at::CHECKSUM };
            self.set(block, &[(place, ofs::sum(&self.blocks[block]).wrapping_neg())]);
        }
        self.write_boot_block();
        self.blocks.into_flattened()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_lists_its_files_in_the_order_of_their_blocks() {
        let mut files = Files::default();
        (0..100).for_each(|number| files.add(format!("File{number}"), "text"));
        let bytes = image("Test", &files).unwrap();
        let blocks: &[Block] = bytes.as_chunks().0;
        let mut listed = Vec::new();
        for entry in 0..TABLE_ENTRIES {
            let mut header = long(&blocks[ROOT], at::TABLE + 4 * entry);
            while header != 0 {
                listed.push(header);
                header = long(&blocks[header as usize], at::HASH_CHAIN);
            }
        }
        assert!(listed.len() == 100 && listed.is_sorted(), "{listed:?}");
    }
}

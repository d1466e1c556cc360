//! Makes an executable that unpacks itself.
//!
//! Its hunks have their true sizes in memory, so nothing is left over when it runs. In the file, the code
//! hunk has only a jump to one more hunk, `runtime/packed_start.s`. The packed code comes in the BSS hunk.

use super::{UNPACKER, compress};
use crate::assembly::assemble;
use crate::hunk::file::{Hunk, id, short_lists};
use anyhow::{Context, Result};
use object::{Object, ObjectSection};

const START: &str = include_str!("../../runtime/packed_start.s");
const JUMP: [u8; 2] = [0x4E, 0xF9];
/// The start clears the BSS hunk so many bytes at a time.
const CLEARING_STEP: u32 = 16;

/// The hunks of the packed executable, or `None` if its code can't be packed.
pub fn pack(hunks: &[Hunk]) -> Result<Option<Vec<Hunk>>> {
    let mut hunks = hunks.to_vec();
    if hunks.iter().all(|hunk| hunk.kind != id::BSS) {
        hunks.push(Hunk { kind: id::BSS, ..Hunk::default() });
    }
    let number_of = |kind| (0..).zip(&hunks).find(|(_, hunk)| hunk.kind == kind).map(|(number, _)| number);
    let (data, bss, start) = (number_of(id::DATA), hunks.len() as u32 - 1, hunks.len() as u32);
    let code = std::mem::take(&mut hunks[0]);
    let (Some(packed), Some(lists)) =
        (compress(&code.bytes), short_lists(&code.relocations, [Some(0), data, Some(bss)]))
    else {
        return Ok(None);
    };

    let mut bytes = packed.bytes;
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes.extend(lists);
    let bss_size = hunks[bss as usize].size.max(bytes.len() as u32).next_multiple_of(CLEARING_STEP);
    hunks[bss as usize] = Hunk { kind: id::DATA, size: bss_size, bytes, ..Hunk::default() };

    let numbers = [(0, 0), (0, code.bytes.len() as u32), (data.unwrap_or(0), 0), (bss, 0), (bss, bss_size)];
    let bytes = assembled_start()?;
    let mut last = Hunk { kind: id::CODE, size: bytes.len() as u32, bytes, ..Hunk::default() };
    for (place, (target, offset)) in (0..).step_by(4).zip(numbers) {
        last.set_address(place, target, offset);
    }
    hunks.push(last);

    hunks[0] = Hunk { kind: id::CODE, size: code.size.max(8), bytes: vec![0; 6], ..Hunk::default() };
    hunks[0].bytes[..2].copy_from_slice(&JUMP);
    hunks[0].set_address(2, start, 4 * numbers.len() as u32);
    Ok(Some(hunks))
}

fn assembled_start() -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let object = assemble(&[START, UNPACKER].concat(), folder.path(), ["start.s", "start.o"])?;
    let file = object::read::elf::ElfFile32::<object::BigEndian>::parse(&*object)?;
    Ok(file.section_by_name(".text").context("the start has no code")?.data()?.to_vec())
}

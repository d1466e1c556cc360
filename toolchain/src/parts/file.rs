//! A part's file, which `runtime/parts.s` readies in memory.
//!
//! It starts with seven 32-bit numbers: `PART`, the build's stamp, the part's place in
//! [`Executable::code`], the offsets of its entry and of its lists, the length of the file, and that
//! of the memory that it needs. Code and constants follow. Then three lists name the addresses that
//! are relative to the part, to the code hunk and to the BSS hunk. Each is a 16-bit count, and as
//! many halved offsets.

use super::{CONSTANTS, ENTRY};
use crate::hunk::Executable;
use anyhow::{Context, Result};
use std::ops::Range;

/// The length of the numbers at the start.
pub const HEADER: usize = 28;

/// A part of a linked program.
pub struct Part {
    /// What its file is to be called.
    pub file: String,
    /// The file.
    pub bytes: Vec<u8>,
    /// Where it starts in [`Executable::code`].
    pub start: u32,
    /// Where its instructions lie there.
    pub instructions: Range<u32>,
}

/// `code` has room for the header, and comes next in `program`, which has its symbols already.
/// `length` includes its zeroed statics.
pub fn encode(
    name: &str,
    code: &[u8],
    length: u32,
    lists: [&[u32]; 3],
    stamp: u32,
    program: &Executable,
) -> Result<Part> {
    let start = program.code.len() as u32;
    let symbol =
        |prefix: &str| {
            program.symbols.get(&format!("{prefix}{name}")).copied().with_context(|| {
                format!("{ENTRY}{name} is called by name, and so can't be a part of its own")
            })
        };
    let mut bytes = code.to_vec();
    for list in lists {
        for number in [list.len() as u32].into_iter().chain(list.iter().map(|offset| offset / 2)) {
            let number =
                u16::try_from(number).with_context(|| format!("the part {name} has over 128 KB of code"))?;
            bytes.extend(number.to_be_bytes());
        }
    }
    let file_length = bytes.len() as u32;
    let instructions = start + HEADER as u32..symbol(CONSTANTS)?;
    let header = [
        u32::from_be_bytes(*b"PART"),
        stamp,
        start,
        symbol(ENTRY)? - start,
        code.len() as u32,
        file_length,
        length.max(file_length),
    ];
    bytes[..HEADER].copy_from_slice(header.map(u32::to_be_bytes).as_flattened());
    Ok(Part { file: format!("{name}.code"), bytes, start, instructions })
}

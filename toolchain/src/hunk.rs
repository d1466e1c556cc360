//! Links an object file into an Amiga executable, with only the hunk types of Kickstart 1.3.

use crate::process::capture;
use anyhow::{Context, Result, bail, ensure};
use object::read::elf::{ElfFile32, ElfSection32};
use object::{BigEndian, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget, elf};
use std::collections::BTreeMap;
use std::process::Command;

/// Block types of the hunk format.
#[allow(missing_docs)]
pub mod id {
    pub const CODE: u32 = 0x3E9;
    pub const DATA: u32 = 0x3EA;
    pub const BSS: u32 = 0x3EB;
    pub const RELOC32: u32 = 0x3EC;
    pub const END: u32 = 0x3F2;
    pub const HEADER: u32 = 0x3F3;
}

/// Kickstart 1.x clears no more of a BSS hunk than this.
const LARGEST_BSS: u64 = 256 * 1024;
/// `LoadSeg` counts the offsets of a group in 16 bits.
const LARGEST_GROUP: usize = 0xFFFF;

const SCRIPT: &str = "SECTIONS {
    .text 0 : { KEEP(*(.text)) *(.text.*) }
    .data : { *(.data .data.*) }
    .bss : { *(.bss .bss.* COMMON) }
    /DISCARD/ : { *(.note.* .comment .eh_frame) }
}";

/// A linked program. It starts at the first byte of its code.
pub struct Executable {
    /// The file.
    pub bytes: Vec<u8>,
    /// The code hunk, before its addresses are relocated.
    pub code: Vec<u8>,
    /// Where each symbol lies in the code hunk.
    pub symbols: BTreeMap<String, u32>,
}

type Elf<'a> = ElfFile32<'a, BigEndian>;
type Section<'a> = ElfSection32<'a, 'a, BigEndian>;

/// Links a relocatable ELF object. Sections that nothing uses are dropped if `prune` is set.
pub fn link(object: &[u8], prune: bool) -> Result<Executable> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("in.o"), object)?;
    std::fs::write(folder.path().join("hunks.ld"), SCRIPT)?;
    capture(
        Command::new("m68k-linux-gnu-ld")
            .current_dir(&folder)
            .args(["--emit-relocs", "-z", "noexecstack", "-T", "hunks.ld", "in.o", "-o", "out.elf"])
            .args(prune.then_some("--gc-sections")),
    )?;
    let linked = std::fs::read(folder.path().join("out.elf"))?;
    let file = Elf::parse(&*linked)?;
    let text = file.section_by_name(".text").context("the program has no code")?;
    let symbols = file
        .symbols()
        .filter(|symbol| symbol.section_index() == Some(text.index()))
        .filter_map(|symbol| Some((symbol.name().ok()?.to_owned(), symbol.address() as u32)))
        .filter(|(name, _)| !name.is_empty())
        .collect();
    Ok(Executable { bytes: hunks(&file)?, code: text.data()?.into(), symbols })
}

fn hunks(file: &Elf) -> Result<Vec<u8>> {
    let sections: Vec<Section> = file
        .sections()
        .filter(|section| section.elf_section_header().sh_flags.get(BigEndian) & elf::SHF_ALLOC != 0)
        .filter(|section| section.size() > 0)
        .collect();
    let longs = |section: &Section| section.size().div_ceil(4) as u32;
    let count = sections.len() as u32;
    let mut out = vec![id::HEADER, 0, count, 0, count - 1];
    out.extend(sections.iter().map(longs));
    for section in &sections {
        let name = section.name()?;
        ensure!(section.align() <= 8, "{name} needs an alignment that LoadSeg doesn't give");
        let kind = match name {
            ".text" => id::CODE,
            ".data" => id::DATA,
            ".bss" => id::BSS,
            _ => bail!("section {name} has no place in a hunk file"),
        };
        out.extend([kind, longs(section)]);
        if kind == id::BSS {
            ensure!(section.size() <= LARGEST_BSS, "Kickstart 1.3 can't clear so large a BSS hunk");
        } else {
            let mut body = section.data()?.to_vec();
            body.resize(longs(section) as usize * 4, 0);
            let groups = relocate(file, &sections, section, &mut body)?;
            out.extend(body.as_chunks().0.iter().map(|&long| u32::from_be_bytes(long)));
            if !groups.is_empty() {
                out.push(id::RELOC32);
                for (target, offsets) in groups {
                    for group in offsets.chunks(LARGEST_GROUP) {
                        out.extend([group.len() as u32, target]);
                        out.extend(group);
                    }
                }
                out.push(0);
            }
        }
        out.push(id::END);
    }
    Ok(out.into_iter().flat_map(u32::to_be_bytes).collect())
}

/// Makes each address in `body` relative to its hunk, and lists the places by that hunk.
fn relocate(
    file: &Elf,
    sections: &[Section],
    section: &Section,
    body: &mut [u8],
) -> Result<BTreeMap<u32, Vec<u32>>> {
    let mut groups = BTreeMap::<u32, Vec<u32>>::new();
    for (address, relocation) in section.relocations() {
        let (RelocationTarget::Symbol(symbol), RelocationFlags::Elf { r_type }) =
            (relocation.target(), relocation.flags())
        else {
            bail!("a relocation at {address:#x} has no symbol");
        };
        let symbol = file.symbol_by_index(symbol)?;
        let name = symbol.name()?;
        let target = sections
            .iter()
            .position(|candidate| Some(candidate.index()) == symbol.section_index())
            .with_context(|| format!("{name} lies in no hunk"))?;
        let offset = (address - section.address()) as usize;
        match r_type {
            elf::R_68K_32 => {
                ensure!(offset.is_multiple_of(2), "the address of {name} is stored at an odd offset");
                let place: &mut [u8; 4] = (&mut body[offset..offset + 4]).try_into()?;
                let base = sections[target].address() as u32;
                *place = u32::from_be_bytes(*place).wrapping_sub(base).to_be_bytes();
                groups.entry(target as u32).or_default().push(offset as u32);
            }
            elf::R_68K_PC8 | elf::R_68K_PC16 | elf::R_68K_PC32
                if sections[target].index() == section.index() => {}
            _ => bail!("Kickstart 1.3 has no relocation for this use of {name} (ELF type {r_type})"),
        }
    }
    Ok(groups)
}

//! Links an object file into an Amiga executable.

pub(crate) mod file;

use crate::packing;
use crate::parts::{self, Part};
use crate::process::capture;
use anyhow::{Context, Result, bail, ensure};
use file::{Hunk, Relocations, id};
use object::read::elf::{ElfFile32, ElfSection32};
use object::{BigEndian, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget, elf};
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

/// Kickstart 1.x clears no more of a BSS hunk than this.
const LARGEST_BSS: u64 = 256 * 1024;

/// That of a block from `AllocMem`, and so of a hunk and of a part.
pub(crate) const ALIGNMENT: u64 = 8;

const SCRIPT: &str = "SECTIONS {
    .text 0 : { __code_hunk = .; KEEP(*(.text)) *(.text.*) }
    .data : { *(.data .data.*) }
    .bss : { __bss_hunk = .; *(.bss .bss.* COMMON) }
    PARTS
    /DISCARD/ : { *(.note.* .comment .eh_frame) }
}";

/// A linked program. It starts at the first byte of its code.
pub struct Executable {
    /// The file.
    pub bytes: Vec<u8>,
    /// The parts that it loads when it needs them.
    pub parts: Vec<Part>,
    /// The code hunk and then each part, before their addresses are relocated.
    pub code: Vec<u8>,
    /// Where each symbol lies in that code.
    pub symbols: BTreeMap<String, u32>,
    hunks: Vec<Hunk>,
}

impl Executable {
    /// Packs each of its files that gets shorter by that.
    pub fn pack(&mut self) -> Result<()> {
        let packed = packing::pack(&self.hunks)?.map(|hunks| file::encode(&hunks));
        if let Some(bytes) = packed.filter(|bytes| bytes.len() < self.bytes.len()) {
            self.bytes = bytes;
        }
        self.parts.iter_mut().for_each(Part::pack);
        Ok(())
    }

    /// The executable under that name, and the files of its parts.
    pub fn files<'a>(&'a self, name: &'a str) -> Vec<(&'a str, &'a [u8])> {
        let parts = self.parts.iter().map(|part| (part.file.as_str(), part.bytes.as_slice()));
        [(name, self.bytes.as_slice())].into_iter().chain(parts).collect()
    }

    /// Writes the executable to `path`, and its parts beside it.
    pub fn write(&self, path: &Path) -> Result<()> {
        let parts = self.parts.iter().map(|part| (path.with_file_name(&part.file), &part.bytes));
        for (path, bytes) in parts.chain([(path.to_owned(), &self.bytes)]) {
            std::fs::write(&path, bytes).with_context(|| format!("can't write {}", path.display()))?;
        }
        Ok(())
    }

    /// Learns the symbols of the section that comes next in the code.
    fn add_symbols(&mut self, file: &Elf, section: &Section) {
        let start = self.code.len() as u64;
        for symbol in file.symbols().filter(|symbol| symbol.section_index() == Some(section.index())) {
            if let Some(name) = symbol.name().ok().filter(|name| !name.is_empty() && *name != "__code_hunk") {
                self.symbols.insert(name.into(), (start + symbol.address() - section.address()) as u32);
            }
        }
    }
}

type Elf<'a> = ElfFile32<'a, BigEndian>;
type Section<'a> = ElfSection32<'a, 'a, BigEndian>;

/// Links a relocatable ELF object. Sections that nothing uses are dropped if `prune` is set.
pub fn link(object: &[u8], prune: bool) -> Result<Executable> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("in.o"), object)?;
    let names = part_names(&Elf::parse(object)?);
    std::fs::write(folder.path().join("hunks.ld"), script(&names))?;
    capture(
        Command::new("m68k-linux-gnu-ld")
            .current_dir(&folder)
            .args([
                "--emit-relocs",
                "-z",
                "noexecstack",
                "--no-warn-rwx-segments",
                "-T",
                "hunks.ld",
                "in.o",
                "-o",
                "out.elf",
            ])
            .args(prune.then_some("--gc-sections")),
    )?;
    let linked = std::fs::read(folder.path().join("out.elf"))?;
    let file = Elf::parse(&*linked)?;
    if let Some(section) = file.sections().find(|section| section.align() > ALIGNMENT) {
        let (name, bytes) = (section.name()?, section.align());
        bail!("section {name} is aligned to {bytes} bytes, and an Amiga gives only {ALIGNMENT}");
    }
    let text = file.section_by_name(".text").context("the program has no code")?;
    let hunks = hunks(&file)?;
    let bytes = file::encode(&hunks);
    let mut program =
        Executable { bytes, parts: Vec::new(), code: Vec::new(), symbols: BTreeMap::new(), hunks };
    program.add_symbols(&file, &text);
    program.code.extend(text.data()?);
    for name in &names {
        add_part(&file, name, &mut program)?;
    }
    Ok(program)
}

fn part_names(object: &Elf) -> Vec<String> {
    object
        .sections()
        .filter_map(|section| Some(section.name().ok()?.strip_prefix(parts::CODE)?.into()))
        .collect()
}

/// A part's zeroed statics follow its code.
fn script(part_names: &[String]) -> String {
    let sections =
        part_names.iter().flat_map(|name| [parts::CODE, parts::ZEROS].map(|kind| format!("{kind}{name}")));
    let lines = sections
        .map(|section| format!("{section} ALIGN({ALIGNMENT}) : {{ KEEP(*({section})) . = ALIGN(2); }}\n"));
    SCRIPT.replace("PARTS", &lines.collect::<String>())
}

fn add_part(file: &Elf, name: &str, program: &mut Executable) -> Result<()> {
    let section =
        |name: &str| file.section_by_name(name).with_context(|| format!("there is no section {name}"));
    let code = section(&format!("{}{name}", parts::CODE))?;
    let zeros = section(&format!("{}{name}", parts::ZEROS)).ok().filter(|zeros| zeros.size() > 0);
    let (text, bss) = (section(".text")?, section(".bss")?);
    let targets: Vec<&Section> = [&code, &text, &bss].into_iter().chain(&zeros).collect();
    let mut body = code.data()?.to_vec();
    let mut groups = relocate(file, &targets, &code, &mut body)?;
    let mut length = code.size();
    if let Some(zeros) = &zeros {
        // In memory, the zeros belong to the part.
        let distance = zeros.address() - code.address();
        for offset in groups.remove(&3).unwrap_or_default() {
            let place: &mut [u8; 4] = (&mut body[offset as usize..][..4]).try_into()?;
            *place = u32::from_be_bytes(*place).wrapping_add(distance as u32).to_be_bytes();
            groups.entry(0).or_default().push(offset);
        }
        length = distance + zeros.size();
    }
    let lists = file::short_lists(&groups, [0, 1, 2].map(Some))
        .with_context(|| format!("the part {name} has over 128 KB of code"))?;
    let stamp = file.symbol_by_name("__stamp").context("the parts have no stamp")?.address() as u32;
    program.code.resize(program.code.len().next_multiple_of(2), 0);
    program.add_symbols(file, &code);
    program.parts.push(parts::encode(name, &body, length as u32, &lists, stamp, program)?);
    program.code.extend(body);
    Ok(())
}

fn hunks(file: &Elf) -> Result<Vec<Hunk>> {
    let sections: Vec<Section> = file
        .sections()
        .filter(|section| section.elf_section_header().sh_flags.get(BigEndian) & elf::SHF_ALLOC != 0)
        .filter(|section| section.size() > 0)
        .filter(|section| {
            section.name().is_ok_and(|name| !name.starts_with(parts::CODE) && !name.starts_with(parts::ZEROS))
        })
        .collect();
    let mut hunks = Vec::new();
    for section in &sections {
        let name = section.name()?;
        let kind = match name {
            ".text" => id::CODE,
            ".data" => id::DATA,
            ".bss" => id::BSS,
            _ => bail!("section {name} has no place in a hunk file"),
        };
        let mut hunk = Hunk { kind, size: section.size() as u32, ..Hunk::default() };
        if kind == id::BSS {
            ensure!(section.size() <= LARGEST_BSS, "Kickstart 1.3 can't clear so large a BSS hunk");
        } else {
            hunk.bytes = section.data()?.to_vec();
            hunk.relocations =
                relocate(file, &sections.iter().collect::<Vec<_>>(), section, &mut hunk.bytes)?;
        }
        hunks.push(hunk);
    }
    Ok(hunks)
}

/// Makes each address in `body` relative to its hunk, and lists the places by that hunk.
fn relocate(file: &Elf, sections: &[&Section], section: &Section, body: &mut [u8]) -> Result<Relocations> {
    let mut groups = Relocations::new();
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
            .with_context(|| {
                format!("{name} lies where {} can't reach it", section.name().unwrap_or_default())
            })?;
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

//! Source for GNU `as`: reading its lines, and assembling it.

use crate::process::capture;
use anyhow::Result;
use std::path::Path;
use std::process::Command;

/// Whether a line says where the lines after it go.
pub fn names_section(line: &str) -> bool {
    [".text", ".data", ".section"].iter().any(|start| line.starts_with(start))
}

/// Whether a symbol's name may hold that character without quotes.
pub fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_.$".contains(character)
}

/// Everything in a text that may be a symbol's name.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_name(character))
}

/// Returns the ELF object. The source and the object stay in the folder, under those names.
pub fn assemble(source: &str, folder: &Path, [input, output]: [&str; 2]) -> Result<Vec<u8>> {
    std::fs::write(folder.join(input), source)?;
    let options = ["-m68000", "--fatal-warnings", "--noexecstack", input, "-o", output];
    capture(Command::new("m68k-linux-gnu-as").current_dir(folder).args(options))?;
    Ok(std::fs::read(folder.join(output))?)
}

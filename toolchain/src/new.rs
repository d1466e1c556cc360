//! `cargo amiga new`: a copy of `examples/hello` under a new name.

use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;

/// The longest name of a file on an Amiga.
const LONGEST_NAME: usize = 30;
/// Cargo has folders of these names beside a binary, and the disk that `run` makes has `S`.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "s"];

const MANIFEST: &str = r#"version = "0.1.0"
edition = "2024"

# Lets `cargo check` and editors check the program on the host.
[profile.dev]
panic = "abort"

# Keeps the package out of any workspace that this folder lies in.
[workspace]
"#;

/// Writes the package into a folder that is new or empty.
pub fn package(folder: &Path) -> Result<()> {
    let whole_path = std::path::absolute(folder)?;
    let name = whole_path.file_name().unwrap_or_default().to_string_lossy();
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || "-_".contains(character);
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(is_allowed)
            && name.len() <= LONGEST_NAME,
        "`{name}` can't name a program: start with a letter, and use at most {LONGEST_NAME} of A-Z, a-z, 0-9, - and _"
    );
    ensure!(!RESERVED.contains(&&*name.to_lowercase()), "`{name}` is reserved; choose another name");
    ensure!(
        !folder.exists() || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none()),
        "{} is already there, and is not an empty folder",
        folder.display()
    );
    let manifest = format!("[package]\nname = \"{name}\"\n{MANIFEST}");
    for (path, text) in [
        ("Cargo.toml", manifest.as_str()),
        (".gitignore", "/target\n"),
        ("src/main.rs", include_str!("../../examples/hello/src/main.rs")),
        ("asm/start.s", include_str!("../../examples/hello/asm/start.s")),
    ] {
        let file = folder.join(path);
        fs::create_dir_all(file.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&file, text))
            .with_context(|| format!("can't write {}", file.display()))?;
    }
    eprintln!("Made the package {name}. Try `cargo amiga run` in {}", folder.display());
    Ok(())
}

//! Builds the game's Amiga executable.

use crate::hunk::Executable;
use crate::process::root;
use amiga_toolchain::package::Package;
use anyhow::Result;
use questling_author::disk::PROGRAM;
use std::path::PathBuf;

/// The folder with the copy of the game that is committed, and embedded in `questling`.
pub fn committed() -> PathBuf {
    root().join("sim/amiga")
}

/// Builds the game.
pub fn build() -> Result<Executable> {
    Package::open(&root().join("amiga"))?.build(Some("questling-amiga"))
}

/// The game's files, by name.
pub fn files(game: &Executable) -> Vec<(&str, &[u8])> {
    game.files(PROGRAM)
}

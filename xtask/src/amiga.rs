//! Builds the game's Amiga executable.

use crate::hunk::Executable;
use crate::process::root;
use amiga_toolchain::package::Package;
use anyhow::Result;
use std::path::PathBuf;

/// The copy of the game that is committed, and embedded in `questling`.
pub fn committed() -> PathBuf {
    root().join("sim/amiga/Questling")
}

/// Builds the game.
pub fn build() -> Result<Executable> {
    Package::open(&root().join("amiga"))?.build(Some("questling-amiga"))
}

//! The checkout's folders, and other programs that run in it.

pub use amiga_toolchain::process::{capture, in_parallel, show, stdout};

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

/// The root of the checkout.
pub fn root() -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask).to_owned()
}

/// A folder of that name for build products, created if need be.
pub fn work_folder(name: &str) -> Result<PathBuf> {
    let folder = root().join("target").join(name);
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Cargo, at the root of the checkout.
pub fn cargo() -> Command {
    amiga_toolchain::process::cargo(&root())
}

/// A program in the background, which is ended when this is dropped.
pub struct Running(pub Child);

impl Running {
    /// Starts it.
    pub fn start(command: &mut Command) -> Result<Self> {
        command.spawn().map(Self).with_context(|| format!("can't run {command:?}"))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Writes those files that differ from what a folder has, so that Cargo rebuilds nothing for the others.
pub fn refresh<'a>(folder: &Path, files: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<()> {
    for (name, bytes) in files {
        if std::fs::read(folder.join(name))? != bytes {
            questling::writing::replace(&folder.join(name), bytes)?;
        }
    }
    Ok(())
}

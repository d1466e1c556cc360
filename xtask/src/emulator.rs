//! Boots a floppy in FS-UAE, on its built-in AROS ROM.

use crate::dist;
use crate::process::{show, work_folder};
use anyhow::{Context, Result};
use questling::writing::replace;
use questling_author::disk;
use std::path::Path;
use std::process::Command;

/// The command for a model such as `A500`. The image is written to, and FS-UAE's own files go beside it.
pub fn command(model: &str, image: &Path) -> Result<Command> {
    let mut command = amiga_toolchain::emulator::command(model, None, &image.with_extension("fs-uae"))?;
    command.arg(format!("--floppy_drive_0={}", image.display())).arg("--writable_floppy_images=1");
    Ok(command)
}

/// Builds the floppy and boots a copy, which keeps its names and scores from one build to the next.
pub fn play(extra_options: &[String]) -> Result<()> {
    let mut drawer = dist::build()?;
    let image = work_folder("emulate")?.join("Questling.adf");
    if let Ok(old) = std::fs::read(&image) {
        disk::keep(&mut drawer, &old)
            .with_context(|| format!("can't keep the scores of {}; move it away", image.display()))?;
    }
    replace(&image, &disk::floppy(drawer)?)?;
    println!("Booting {}. The middle mouse button frees the pointer.", image.display());
    show(command("A500", &image)?.arg("--floppy_drive_speed=0").args(extra_options))
}

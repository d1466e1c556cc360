//! The command line of FS-UAE.

use crate::setup;
use anyhow::Result;
use std::path::Path;
use std::process::Command;

/// FS-UAE as a `model` such as `A500`, as yet without a disk. Its own files go into `folder`.
/// Without a `kickstart` file it uses its built-in AROS ROM.
pub fn command(model: &str, kickstart: Option<&Path>, folder: &Path) -> Result<Command> {
    setup::emulator()?;
    let mut command = Command::new("fs-uae");
    command
        .arg(format!("--base_dir={}", folder.display()))
        .arg(format!("--amiga_model={model}"))
        .arg(format!("--kickstart_file={}", kickstart.unwrap_or(Path::new("internal")).display()))
        // Otherwise the cursor keys are a joystick.
        .arg("--joystick_port_1=none");
    if model == "A500" {
        // AROS needs more room than Kickstart 1.3.
        command.args(["--chip_memory=512", "--slow_memory=512"]);
    }
    Ok(command)
}

//! Cargo's command lines for the 68000.

use crate::process::{cargo, lock, stdout};
use crate::setup;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The `opt-level` at which programs are built.
pub const OPT_LEVEL: &str = "s";

const PROFILE: [&str; 4] = ["inherits='release'", "lto='fat'", "codegen-units=1", "panic='abort'"];

/// Cargo in `folder`, ready for `-Zbuild-std`.
pub fn cargo_with_library_source(folder: &Path) -> Result<Command> {
    let mut command = cargo(folder);
    command.env("RUSTC_BOOTSTRAP", "1").env("__CARGO_TESTS_ONLY_SRC_ROOT", setup::rust_source()?);
    Ok(command)
}

/// Where Cargo builds for the 68000, inside its `target` folder.
pub fn build_folder(target: &Path, opt_level: &str) -> PathBuf {
    target.join(format!("amiga/opt-level-{opt_level}"))
}

/// Cargo in `folder`, with everything set for the 68000.
pub fn cargo_for_68000(subcommand: &str, folder: &Path, target: &Path, opt_level: &str) -> Result<Command> {
    let mut command = cargo_with_library_source(folder)?;
    let build_folder = build_folder(target, opt_level);
    let _one_writer_at_a_time = lock(&build_folder)?;
    let spec = stdout(Command::new("rustc").env("RUSTC_BOOTSTRAP", "1").args([
        "-Zunstable-options",
        "--print=target-spec-json",
        "--target=m68k-unknown-none-elf",
    ]))?
    .replace("M68010", "M68000");
    let spec_file = build_folder.join("m68000.json");
    if std::fs::read_to_string(&spec_file).ok().as_ref() != Some(&spec) {
        std::fs::write(&spec_file, spec)?;
    }
    let flags = [
        // We want IR only, and rustc's own m68k backend can crash.
        "-Clinker=true",
        "-Clinker-plugin-lto",
        // A panic becomes a call of `abort`, which keeps messages and `core::fmt` out.
        "-Zunstable-options",
        "-Cpanic=immediate-abort",
        // LLVM has no costs for the 68000, and overrates what inlining gains. So it inlines only what is
        // called once, what is no longer than its call, and the small functions that ask for it.
        "-Cllvm-args=-inline-threshold=0",
        "-Cllvm-args=-inlinehint-threshold=100",
        // A large frame would stay on the stack through all else that its caller does.
        "-Cllvm-args=-inline-max-stacksize=48",
    ];
    command
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .args([subcommand, "--profile=amiga", "-Zbuild-std=core", "-Zjson-target-spec"])
        .args(PROFILE.map(|setting| format!("--config=profile.amiga.{setting}")))
        .arg(format!(
            "--config=profile.amiga.opt-level={}",
            opt_level.parse::<u8>().map_or(format!("'{opt_level}'"), |level| level.to_string())
        ))
        // It crashes rustc at `s` and `z`. Cargo's warning that this matches nothing is wrong.
        .arg("--config=profile.amiga.package.compiler_builtins.opt-level=2")
        .arg("--target")
        .arg(spec_file)
        .arg("--target-dir")
        .arg(build_folder);
    Ok(command)
}

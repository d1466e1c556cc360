//! `cargo xtask`. It runs the checks itself, and passes any other command on to the program that has it.

mod checks;

use amiga_toolchain::process::{cargo, exit_code_of};
use amiga_toolchain::setup;
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

const HELP: &str = "\
Builds and tests Questling for the Amiga. Each command installs what it needs.

Usage: cargo xtask <COMMAND>

Commands:
  test     Runs the linters and all tests: on the host, in the rig, in FS-UAE and in Chromium
  emulate  Builds the floppy and boots it in FS-UAE as an Amiga 500
  dist     Builds the drawer, the floppy, the archive and the HTML file in dist, and refreshes the committed programs
  web      Builds the site in dist/web: the game for browsers, the floppy, and the workshop
  bench    Prints the budget table, and fails if a budget is missed
  build    Builds any crate like examples/hello into an Amiga executable
  codegen  Compiles LLVM IR to a 68000 object file that includes the runtime routines
  fuzz     Compares random programs with the host, and keeps those that fail in target/fuzz

`cargo xtask <COMMAND> --help` lists a command's options.";

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode> {
    if let Some(again) = setup::restart()? {
        return exit_code_of(again);
    }
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let words: Vec<&str> = arguments.iter().map(|word| word.to_str().unwrap_or_default()).collect();
    match words[..] {
        [] => bail!("a command is missing\n\n{HELP}"),
        ["help" | "--help" | "-h"] | ["test", "--help" | "-h"] | ["help", "test"] => println!("{HELP}"),
        ["test"] => checks::run(root())?,
        ["test", ..] => bail!("`cargo xtask test` takes no arguments; `cargo test NAME` runs single tests"),
        _ => return pass_on("questling-xtask", &arguments),
    }
    Ok(ExitCode::SUCCESS)
}

fn root() -> &'static Path {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    own.ancestors().nth(2).unwrap_or(own)
}

/// Runs a package's program in the current folder, so that relative paths keep their meaning.
fn pass_on(package: &str, arguments: &[OsString]) -> Result<ExitCode> {
    let mut command = cargo(Path::new("."));
    command.args(["run", "--package", package, "--manifest-path"]).arg(root().join("Cargo.toml"));
    command.arg("--").args(arguments);
    exit_code_of(command)
}

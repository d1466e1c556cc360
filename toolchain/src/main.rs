//! `cargo amiga`: makes, builds and runs Rust programs for the Amiga.

mod new;
mod run;

use amiga_toolchain::package::Package;
use amiga_toolchain::process::exit_code_of;
use amiga_toolchain::setup;
use anyhow::{Result, ensure};
use clap::{Args, Parser, Subcommand};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Cargo passes the word `amiga` on as the first argument.
#[derive(Parser)]
#[command(bin_name = "cargo")]
enum Cargo {
    /// Makes, builds and runs Rust programs for the Amiga's 68000
    #[command(subcommand, version, display_name = "cargo-amiga")]
    Amiga(Command),
}

#[derive(Subcommand)]
enum Command {
    /// Makes a package whose program prints to the Amiga's shell
    New {
        /// The new folder, which also names the package
        folder: PathBuf,
    },
    /// Builds this folder's package into an Amiga executable
    Build {
        #[command(flatten)]
        binary: Binary,
        /// Where to write it, instead of target/amiga/bin
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Builds it, and runs it in the rig, which prints its output and ends with its return code
    Run {
        #[command(flatten)]
        binary: Binary,
        /// Run it in FS-UAE instead, from the hard disk of an Amiga 500
        #[arg(long)]
        emulator: bool,
        /// A Kickstart ROM for FS-UAE, instead of its built-in AROS
        #[arg(long, value_name = "FILE", requires = "emulator")]
        kickstart: Option<PathBuf>,
        /// The program's own arguments
        #[arg(last = true)]
        arguments: Vec<String>,
    },
}

#[derive(Args)]
struct Binary {
    /// Which binary, if the package has several
    #[arg(long = "bin", value_name = "NAME")]
    name: Option<String>,
}

fn main() -> ExitCode {
    let Cargo::Amiga(command) = Cargo::parse();
    execute(command).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn execute(command: Command) -> Result<ExitCode> {
    if !matches!(command, Command::New { .. })
        && let Some(again) = setup::restart()?
    {
        return exit_code_of(again);
    }
    match command {
        Command::New { folder } => new::package(&folder)?,
        Command::Build { binary, output } => _ = build(&binary, output)?,
        Command::Run { binary, emulator: false, arguments, .. } => {
            return run::in_rig(&build(&binary, None)?, &arguments);
        }
        Command::Run { binary, emulator: true, kickstart, arguments } => {
            if let Some(file) = &kickstart {
                ensure!(file.is_file(), "there is no ROM file {}", file.display());
            }
            run::in_emulator(&build(&binary, None)?, &arguments, kickstart.as_deref())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// A binary that has been built.
struct Program {
    package: Package,
    name: String,
    executable: amiga_toolchain::hunk::Executable,
}

fn build(binary: &Binary, output: Option<PathBuf>) -> Result<Program> {
    let package = Package::open(Path::new("."))?;
    let name = package.binary(binary.name.as_deref())?.to_owned();
    eprintln!("Building {name} for the 68000");
    let executable = package.build(Some(&name))?;
    let folder = package.target.join("amiga/bin");
    std::fs::create_dir_all(&folder)?;
    let file = output.unwrap_or_else(|| folder.join(&name));
    executable.write(&file)?;
    eprintln!("Wrote {} ({} bytes)", file.display(), executable.bytes.len());
    Ok(Program { package, name, executable })
}

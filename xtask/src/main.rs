//! The `cargo xtask` commands that need the game. `xtask/start` passes them on to this program.

use amiga_toolchain::package::Package;
use anyhow::{Context, Result, ensure};
use clap::{Args, Parser};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU32, Ordering};
use xtask::codegen::{self, Options};
use xtask::{bench, dist, emulator, fuzz, process, setup, web};

/// Builds and tests Questling for the Amiga. Each command installs what it needs.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Builds the floppy and boots it in FS-UAE as an Amiga 500
    Emulate {
        /// More options for FS-UAE, such as --kickstart_file=ROM
        #[arg(allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Builds the drawer, the floppy, the archive and the HTML file in dist, and refreshes the committed programs
    Dist,
    /// Builds the site in dist/web: the game for browsers, the floppy, and the workshop
    Web,
    /// Prints the budget table, and fails if a budget is missed
    Bench {
        /// Instead, list the functions that take the most cycles in play
        #[arg(long)]
        profile: bool,
        /// Instead, do that for the generated books whose rows hold this text
        #[arg(long, value_name = "TEXT", conflicts_with_all = ["profile", "kernels", "coverage"])]
        books: Option<String>,
        /// Instead, compare the pipeline's code with GCC's, kernel by kernel
        #[arg(long, conflicts_with = "profile")]
        kernels: bool,
        /// Instead, list the instructions that play and faults in the rig never run
        #[arg(long, conflicts_with_all = ["profile", "kernels"])]
        coverage: bool,
        /// Instead, time the floppy in FS-UAE at the real speed of an A500 and its drive
        #[arg(long, conflicts_with_all = ["profile", "kernels", "coverage"])]
        emulator: bool,
    },
    /// Builds any crate like examples/hello into an Amiga executable
    Build {
        /// The crate's folder
        folder: PathBuf,
        /// Where to write the executable
        #[arg(short, long)]
        output: PathBuf,
    },
    /// Compiles LLVM IR to a 68000 object file that includes the runtime routines
    Codegen(Codegen),
    /// Compares random programs with the host, and keeps those that fail in target/fuzz
    Fuzz {
        /// The first seed
        #[arg(long, default_value_t = 0)]
        from: u64,
        /// How many programs
        #[arg(long, default_value_t = 1000)]
        count: u64,
    },
}

#[derive(Args)]
struct Codegen {
    /// A file of LLVM IR
    input: PathBuf,
    /// Where to write the object file, or with --reduce the smaller IR file
    #[arg(short, long, required_unless_present_any = ["run", "fails_with"])]
    output: Option<PathBuf>,
    /// Compare T(0, 5) with the host, as a 68000 and as a 68020
    #[arg(long, conflicts_with = "output")]
    run: bool,
    /// Shrink a program for which --run fails
    #[arg(long, requires = "output")]
    reduce: bool,
    /// Leave every stage's output in this folder
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
    /// Leave the peepholes out
    #[arg(long)]
    no_peepholes: bool,
    /// The test that --reduce gives to llvm-reduce
    #[arg(long, hide = true)]
    fails_with: Option<String>,
}

fn main() -> ExitCode {
    run(Command::parse()).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Emulate { options } => emulator::play(&options),
        Command::Dist => dist::build().and_then(|_| dist::build_for_browsers()),
        Command::Web => web::site().map(|folder| println!("Wrote {}.", folder.display())),
        Command::Bench { profile: true, .. } => bench::profile(),
        Command::Bench { books: Some(filter), .. } => bench::profile_books(&filter),
        Command::Bench { kernels: true, .. } => bench::list_kernels(),
        Command::Bench { coverage: true, .. } => bench::coverage::list(),
        Command::Bench { emulator: true, .. } => bench::in_the_emulator(),
        Command::Bench { .. } => bench::run(),
        Command::Build { folder, output } => Package::open(&folder)?.build(None)?.write(&output),
        Command::Codegen(arguments) => compile(arguments),
        Command::Fuzz { from, count } => hunt(from, count),
    }
}

fn compile(arguments: Codegen) -> Result<()> {
    setup::backend()?;
    let Codegen { input, keep, no_peepholes, .. } = arguments;
    let module =
        std::fs::read_to_string(&input).with_context(|| format!("can't read {}", input.display()))?;
    let options = Options { keep, no_peepholes, ..Options::default() };
    match (arguments.fails_with, arguments.output) {
        (Some(symptom), _) => {
            let failure = fuzz::compare(&module, &options).err();
            ensure!(
                failure.is_some_and(|failure| fuzz::symptom(&failure) == symptom),
                "it doesn't fail that way"
            );
        }
        (None, Some(output)) if arguments.reduce => fuzz::reduce(&input, &output, &options)?,
        (None, Some(output)) => std::fs::write(output, codegen::compile(&module, &options)?)?,
        (None, None) => {
            println!("T(0, 5) is {} on the host, the 68000 and the 68020", fuzz::compare(&module, &options)?)
        }
    }
    Ok(())
}

fn hunt(from: u64, count: u64) -> Result<()> {
    setup::backend()?;
    let folder = process::work_folder("fuzz")?;
    let failures = AtomicU32::new(0);
    process::in_parallel(&(from..from + count).collect::<Vec<_>>(), |seed| {
        let module = fuzz::program::random(*seed);
        if let Err(error) = fuzz::compare(&module, &Options::default()) {
            let file = folder.join(format!("{seed}.ll"));
            eprintln!("{}: {error:#}", file.display());
            std::fs::write(file, module)?;
            failures.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    })?;
    let failures = failures.into_inner();
    ensure!(failures == 0, "{failures} of {count} programs failed");
    println!("{count} programs agree with the host");
    Ok(())
}

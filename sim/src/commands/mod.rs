//! The command line.

mod books;
mod disk;
mod mods;
mod night;
mod options;
mod play;
mod playtest;
mod publish;
mod replay;
mod shell;
mod sketch;
mod sources;
mod terminal;

use clap::{CommandFactory, Parser, Subcommand};
use options::Options;
use questling_author::text::printable;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

/// A party quiz and solo gamebooks for the Amiga 500. Without a command, it plays in a window.
#[derive(Parser)]
#[command(name = "questling", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Play these questions as the quiz; or open this book, and reload it whenever it is saved
    #[arg(value_name = "QUESTIONS_OR_BOOK")]
    source: Option<PathBuf>,
    /// Write what you do in the window as a replay script, with a copy of your data in FILE.data
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Play a script without a window, and print the screen after each step
    Replay {
        /// One step a line: seed N, lang CODE, key K, click X Y, move X Y, menu NAME, pad N BUTTON, tick N or frames N
        script: PathBuf,
        /// Also save each screen as a PNG file in this folder
        #[arg(long, value_name = "DIR")]
        shots: Option<PathBuf>,
    },
    /// Check question files, books, mods, folders of them, or packs
    Check {
        #[arg(required = true)]
        paths: Vec<PathBuf>,
    },
    /// Print any question file as Questling's CSV
    Import {
        /// CSV, TSV, xlsx, ods, JSON, OpenTriviaQA, Aiken, GIFT, Moodle XML, cards or a pack
        file: PathBuf,
        /// Write to this new file, in a form that Excel opens with its accents
        #[arg(long, value_name = "FILE.csv")]
        out: Option<PathBuf>,
    },
    /// Make one pack, to put beside the program on the Amiga or the PC
    Pack {
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// The pack to write, such as Club.pack. Its name is its title in the game
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Make a boot floppy for the Amiga
    Disk(disk::Arguments),
    /// Make one HTML file that plays in a browser, offline
    Publish(publish::Arguments),
    /// Write a quiz night's script, answer sheets and picture sheets, to print from a browser
    Print {
        /// A question file, a folder of them, or a pack
        quiz: PathBuf,
        #[arg(long, value_name = "FILE.html")]
        out: PathBuf,
    },
    /// Print the season's quiz nights as CSV: those of a floppy, or else of this PC
    Results {
        #[arg(value_name = "FLOPPY.adf")]
        floppy: Option<PathBuf>,
        /// Write to this file, in a form that Excel opens with its accents
        #[arg(long, value_name = "FILE.csv")]
        out: Option<PathBuf>,
    },
    /// Copy names, scores, saves and the season from a floppy to this PC, and keep a copy of what they replace
    Restore {
        #[arg(value_name = "FLOPPY.adf")]
        floppy: PathBuf,
    },
    /// Report on your mods, switch them, or start a new one
    #[command(subcommand)]
    Mods(mods::Command),
    /// Play a book in the terminal
    Play(terminal::Arguments),
    /// Play a book at random many times, and report what happens and what never does
    Playtest {
        book: PathBuf,
        #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
        runs: u32,
    },
    /// Draw a book's graph as SVG
    Map {
        book: PathBuf,
        /// Write DOT instead
        #[arg(long)]
        dot: bool,
        /// Write to this file, and not to standard output. A name that ends in .dot gives DOT
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// List the compiled code of a pack's books
    Dump { pack: PathBuf },
    /// Write the stock of tiles, and a map to start from, for Tiled
    Tiles {
        /// The folder to write them into, which must be new or empty
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Arrange a book's play screen
    Studio { book: PathBuf },
    /// Print the exact chances of a check on a skill
    #[command(allow_negative_numbers = true)]
    Odds {
        /// The three attributes
        a: i16,
        b: i16,
        c: i16,
        #[arg(long, value_name = "N")]
        skill: i16,
        /// Subtracted from each attribute, so a positive one is harder
        #[arg(long, value_name = "M", default_value_t = 0)]
        modifier: i16,
    },
}

/// Exits with 0 if all is well, 1 for faulty input, and 2 for wrong usage.
pub fn main() -> ExitCode {
    let Arguments { command, source, record, options } = Arguments::parse();
    let result = match command {
        None => play::run(&options, source.as_deref(), record.as_deref()),
        Some(_) if record.is_some() || source.is_some() => Arguments::command()
            .error(
                clap::error::ErrorKind::ArgumentConflict,
                "a file before the command, and --record, are for playing in the window",
            )
            .exit(),
        Some(Command::Replay { script, shots }) => replay::run(&options, &script, shots.as_deref()),
        Some(Command::Check { paths }) => sources::check(&options, &paths),
        Some(Command::Import { file, out }) => sources::import(&options, &file, out.as_deref()),
        Some(Command::Pack { paths, out }) => sources::pack(&options, &paths, &out),
        Some(Command::Disk(arguments)) => disk::run(&options, &arguments),
        Some(Command::Publish(arguments)) => publish::run(&options, &arguments),
        Some(Command::Print { quiz, out }) => night::print(&options, quiz, &out),
        Some(Command::Results { floppy, out }) => night::results(&options, floppy.as_deref(), out.as_deref()),
        Some(Command::Restore { floppy }) => night::restore(&options, &floppy),
        Some(Command::Mods(command)) => mods::run(&options, command),
        Some(Command::Play(arguments)) => terminal::run(&options, arguments),
        Some(Command::Playtest { book, runs }) => playtest::run(&options, &book, runs),
        Some(Command::Map { book, dot, out }) => books::map(&options, &book, dot, out.as_deref()),
        Some(Command::Dump { pack }) => books::dump(&pack),
        Some(Command::Tiles { out }) => books::tiles(&options, &out),
        Some(Command::Studio { book }) => play::studio(&options, &book),
        Some(Command::Odds { a, b, c, skill, modifier }) => books::odds([a, b, c], skill, modifier),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("questling: {}", printable(&options.maker().explain(&error)));
            ExitCode::FAILURE
        }
    }
}

/// Whoever reads our output, such as `head`, has seen enough.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

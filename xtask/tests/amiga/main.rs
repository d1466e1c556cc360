//! Tests that run 68000 code: in the rig, and in FS-UAE.

mod cache;
mod display;
mod earlier_releases;
mod emulator;
mod faults;
mod joystick;
mod mods;
mod modules;
mod nights;
mod packing;
mod parts;
mod pipeline;
mod play;
#[path = "../../../sim/tests/fixtures/played.rs"]
mod played;
mod quick_loop;
mod release;
mod roleplay;
mod runtime;
mod sound;
mod starting;
mod stored;
mod swapping;
mod twine;
mod window;

use amiga_rig::disk::Disk;
use questling::AMIGA_PROGRAM;
use std::sync::LazyLock;
use xtask::hunk::Executable;
use xtask::rig::GameDisk;

/// The keys from the title through a game of Classic, for a new player, up to the last answer.
const GAME: &str = "s1110Ada\n1\n1\n1\n1\n1\n1\n1\n1\n1\n1";

static BUILT: LazyLock<Executable> = LazyLock::new(|| xtask::amiga::build().unwrap());
static IMAGE: LazyLock<Vec<u8>> = LazyLock::new(|| xtask::dist::floppy(AMIGA_PROGRAM).unwrap());

fn floppy() -> Disk {
    Disk::floppy(&IMAGE).unwrap()
}

#[test]
fn the_committed_executable_is_built_from_these_sources() {
    assert!(xtask::amiga::files(&BUILT) == AMIGA_PROGRAM, "it is stale: run `cargo xtask dist`");
}

#[test]
fn every_figure_keeps_its_bound() {
    // All of them take six minutes, so the others are left to the benchmark.
    let books =
        ["2,000 sections", "with 256 events", "12 creatures", "256 places", "6 of everything", "2 against 3"];
    let mut rows = xtask::bench::budgets(AMIGA_PROGRAM, &books).unwrap();
    rows.extend(xtask::bench::code_quality().unwrap());
    rows.iter().for_each(|row| println!("{row}"));
    let missed: Vec<String> = rows.iter().filter(|row| !row.is_met()).map(ToString::to_string).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn nearly_all_instructions_run_and_agree_with_the_host() {
    let [row, _] = xtask::bench::coverage::measure(&BUILT).unwrap().rows();
    println!("{row}");
    assert!(row.is_met());
}

//! The ways to start the executable.

use crate::{GAME, floppy};
use amiga_rig::disk::Disk;
use amiga_rig::machine::{Halt, Machine, Setup};
use questling::AMIGA_PROGRAM;
use questling_core::platform::{Event, MenuItem};
use xtask::rig::twins::Twins;
use xtask::rig::{GameDisk, game_setup};

#[test]
fn it_finds_its_files_and_saves_beside_itself_from_the_shell_and_from_workbench() {
    let mut files = floppy().contents("");
    files.0.retain(|name, _| !name.starts_with("Saved/"));
    for arguments in [Some(String::new()), None] {
        let setup = Setup { program: "Games/Quiz/Questling".into(), arguments, ..game_setup() };
        let mut twins = Twins::boot(Disk::hard("Games/Quiz/", &files), setup.clone()).unwrap();
        twins.type_keys(&format!("{GAME}\n")).unwrap();
        twins.send(Event::Menu(MenuItem::Quit)).unwrap();
        assert_eq!(twins.amiga.halt, Halt::Exited(0));
        let mut again = Twins::boot(twins.amiga.disk().clone(), setup).unwrap();
        again.type_keys("h").unwrap();
        assert!(again.host.text().contains("1. Ada"));
    }
}

#[test]
fn wrong_arguments_are_explained() {
    let mut files = floppy().contents("");
    files.add("bad", "\njump 3\n");
    for (arguments, message) in [
        ("?", "Questling: Usage: Questling [REPLAY SCRIPT]\n"),
        ("REPLAY none", "Questling: The script can't be read.\n"),
        ("REPLAY bad", "Line 2: Questling: expected seed N"),
    ] {
        let setup = Setup { arguments: Some(arguments.into()), ..game_setup() };
        let amiga = Machine::boot(Disk::hard("", &files), setup).unwrap();
        assert_eq!(amiga.halt, Halt::Exited(10));
        assert!(amiga.output().starts_with(message.as_bytes()), "{}", amiga.output().escape_ascii());
    }
}

#[test]
fn it_has_a_version_string() {
    assert!(AMIGA_PROGRAM[0].1.escape_ascii().to_string().contains("$VER: Questling 0.2 ("));
}

#[test]
fn a_start_in_german_reads_hardly_more_tracks_than_one_in_english() {
    let mut english = Twins::boot(floppy(), game_setup()).unwrap();
    let tracks = english.amiga.counts().tracks_to_picture;
    english.type_keys("l").unwrap();
    english.quit().unwrap();
    let mut german = Twins::boot(english.amiga.disk().clone(), game_setup()).unwrap();
    german.see("Statistik").unwrap();
    assert!(german.amiga.counts().tracks_to_picture <= tracks + 3, "it passes over the English words, once");
}

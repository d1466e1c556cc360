//! Two programs on one folder of data, and what a killed one leaves there.

use crate::player::{files, questions};
use crate::shell::Shell;
use questling::mods::ModFolder;
use questling::simulator::Simulator;
use questling::storage::Folders;
use questling::window::Program;
use questling_core::platform::{Event, Key, MenuItem};
use std::fs::{self, File};
use std::time::{Duration, SystemTime};

/// The game as it runs in a window.
fn start(shell: &Shell) -> Simulator {
    let data = shell.0.path().join("data");
    let storage = Folders::new(files(&questions("Q", 0..50, &[1, 2, 3, 4, 5])), Some(&data), true);
    Simulator::start(storage, ModFolder::open(&data.join("mods"), true), "", 1, None, None).unwrap()
}

fn press(program: &mut Simulator, keys: &str) -> String {
    for key in keys.bytes() {
        program.handle(Event::Key(Key(key))).unwrap();
    }
    program.game.text()
}

fn names_in(shell: &Shell, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(shell.0.path().join(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

const IN_USE: &str = "Another Questling is using";

/// Returns the screen after the last question.
fn play_as(program: &mut Simulator, name: &str) -> String {
    let screen = press(program, &format!("s1110{name}\r{}", "1\r".repeat(10)));
    press(program, "\r");
    program.handle(Event::Menu(MenuItem::Title)).unwrap();
    screen
}

#[test]
fn the_second_program_says_that_it_cannot_save_and_overwrites_nothing() {
    let shell = Shell::with(&[]);
    let (mut first, mut second) = (start(&shell), start(&shell));
    assert!(!first.game.text().contains(IN_USE) && second.game.text().contains(IN_USE));
    press(&mut second, "\r");
    assert!(play_as(&mut second, "Bob").contains(IN_USE));
    assert!(play_as(&mut first, "Ada").contains("Final result"));

    // The lock is free, but this program knows nothing of Ada's game.
    drop(first);
    assert!(press(&mut second, "k").contains(IN_USE));
    assert!(press(&mut start(&shell), "").contains(IN_USE));
    drop(second);
    let scores = press(&mut start(&shell), "h");
    assert!(scores.contains("1. Ada") && !scores.contains("Bob"), "{scores}");
}

#[test]
fn the_second_program_saves_once_the_first_has_ended_without_saving() {
    let shell = Shell::with(&[]);
    let (first, mut second) = (start(&shell), start(&shell));
    drop(first);
    press(&mut second, "\r");
    assert!(play_as(&mut second, "Bob").contains("Final result"));
    drop(second);
    assert!(press(&mut start(&shell), "h").contains("1. Bob"));
}

#[test]
fn a_slot_that_is_copied_in_during_a_game_stays() {
    let shell = Shell::with(&[]);
    let (mut program, copied) = (start(&shell), include_bytes!("../fixtures/v1/Slot"));
    shell.write("data/Saved/Slot1", copied);
    assert!(play_as(&mut program, "Ada").contains(IN_USE));
    assert!(shell.read("data/Saved/Slot1") == copied);
}

#[test]
fn a_replay_beside_a_window_warns_that_it_has_not_saved() {
    let shell = Shell::with(&[("script", "key k\n")]);
    let window = start(&shell);
    let (screens, errors) = shell.run("replay script --data data", 0);
    assert!(screens.contains(IN_USE) && errors.contains("not saved: another program"), "{screens}{errors}");
    drop(window);
    assert_eq!(shell.run("replay script --data data", 0).1, "");
    assert_eq!(names_in(&shell, "data/Saved"), ["Slot1"]);
}

#[test]
fn a_switch_keeps_those_of_another_program() {
    let shell = Shell::with(&[]);
    for id in ["one", "two"] {
        shell.run(&format!("mods new {id} --mods mods --out mods/{id}"), 0);
    }
    shell.run("mods disable one two --mods mods", 0);
    let mut folder = ModFolder::open(&shell.0.path().join("mods"), true);
    shell.run("mods enable one --mods mods", 0);
    let two = folder.scan().mods.into_iter().find(|it| it.manifest.id == "two").unwrap().manifest;
    let switch_on = |switches: &mut questling_author::mods::switches::Switches| {
        switches.switch_on(&two);
        Ok(())
    };
    folder.change_switches(switch_on).unwrap();
    assert_eq!(folder.scan().mods.iter().filter(|it| it.is_on).count(), 2);
}

#[test]
fn the_temporary_files_of_a_killed_game_are_cleared_but_not_under_a_running_one() {
    let shell = Shell::with(&[]);
    let first = start(&shell);
    for name in [".tmpA1b2C3", ".tmp-questling-D4e5F6", "Notes"] {
        shell.write(&format!("data/Saved/{name}"), b"QLSV");
    }
    drop(start(&shell));
    assert_eq!(names_in(&shell, "data/Saved").len(), 3);
    drop(first);
    drop(start(&shell));
    assert_eq!(names_in(&shell, "data/Saved"), ["Notes"]);
}

#[test]
fn a_command_clears_only_the_old_temporary_files_of_our_own() {
    let shell = Shell::with(&[("club.csv", &questions("Q", 0..20, &[1]))]);
    fs::create_dir(shell.0.path().join("out")).unwrap();
    let hour = Duration::from_secs(3600);
    let (long_ago, not_yet) = (SystemTime::now() - hour, SystemTime::now() + hour);
    for (name, changed) in
        [("-questling-Killed", long_ago), ("-questling-Active", not_yet), ("Others", long_ago)]
    {
        File::create(shell.0.path().join(format!("out/.tmp{name}"))).unwrap().set_modified(changed).unwrap();
    }
    shell.run("pack club.csv --out out/Club.pack", 0);
    assert_eq!(names_in(&shell, "out"), [".tmp-questling-Active", ".tmpOthers", "Club.pack"]);
}

//! Damaged and full slots, and packs that are left out: the executable against the host.

use crate::BUILT;
use amiga_rig::disk::Disk;
use amiga_rig::machine::{Halt, Machine};
use questling::headless::Headless;
use questling_author::files::Files;
use questling_core::platform::{Event, Key};
use questling_core::store::slots::FILES;
use xtask::rig::twins::Twins;
use xtask::rig::{GameDisk, Player, game_setup};
use xtask::samples;

fn drawer() -> Files {
    samples::mixed_drawer(&xtask::amiga::files(&BUILT)).unwrap()
}

fn boot(files: &Files) -> Twins {
    Twins::boot(Disk::hard("", files), game_setup()).unwrap()
}

#[track_caller]
fn see(twins: &mut Twins, keys: &str, text: &str) {
    twins.type_keys(keys).unwrap();
    twins.see(text).unwrap();
}

#[test]
fn a_flipped_bit_in_any_field_of_a_header_is_damage() {
    let sound = drawer();
    for place in [0, 4, 5, 7, 11, 15, 16, 19] {
        let mut files = sound.clone();
        files.0.get_mut(FILES[1]).unwrap()[place] ^= 2;
        let mut twins = boot(&files);
        see(&mut twins, "", "One of the two files");
        twins.type_keys("\no").unwrap();
        see(&mut boot(&twins.amiga.disk().contents("")), "", "Sound: off");
    }
}

#[test]
fn a_full_store_keeps_the_book_open_and_its_games_can_be_deleted() {
    let mut files = drawer();
    samples::tours::fill_store(&mut files);
    let mut twins = boot(&files);
    see(&mut twins, "d111\x1bq", "Saved games take 100%");
    see(&mut twins, "\n\x1bqsm3\n3d2d1d", "Free: 25%");
    see(&mut twins, "\x1b\x1bs2\x1b\x1bqdsm", "(auto)");
    see(&mut twins, "1d1d\x1b", "Which adventure?");

    let mut twins = boot(&files);
    twins.type_keys("d111").unwrap();
    twins.send(Event::Close).unwrap();
    see(&mut twins, "", "Leave anyway");
    twins.send(Event::Close).unwrap();
    assert_eq!(twins.amiga.halt, Halt::Exited(0));
}

#[test]
fn every_faulty_pack_among_many_files_is_named() {
    let mut files = drawer();
    (0..200).for_each(|number| files.add(format!("{number:03} holiday photograph.iff"), "FORM"));
    let faulty = ["A.pack", "B.pack", "Yet another faulty one.pack"];
    faulty.iter().for_each(|&name| files.add(name, "x"));
    // So many names are read in several batches, and the order of the notices is then the file system's.
    let mut amiga = Machine::boot(Disk::hard("", &files), game_setup()).unwrap();
    let mut notices = Vec::new();
    for _ in faulty {
        notices.push(amiga.frame());
        amiga.send(Event::Key(Key::RETURN), false).unwrap();
    }
    let mut host = Headless::start(files, "").unwrap();
    for name in faulty {
        assert!(host.text().contains(name) && notices.contains(&host.screen.pixels), "{name}");
        host.with(|app, io| app.handle(Event::Key(Key::RETURN), io));
    }
    assert!(amiga.frame() == host.screen.pixels && host.text().contains("Statistics"));
}

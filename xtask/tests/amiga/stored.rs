//! Damaged and full slots, and packs that are left out: the executable against the host.

use crate::BUILT;
use amiga_rig::disk::Disk;
use amiga_rig::machine::Halt;
use questling_author::files::Files;
use questling_core::platform::Event;
use questling_core::store::Store;
use questling_core::store::records::Kind;
use questling_core::store::slots::FILES;
use xtask::rig::twins::Twins;
use xtask::rig::{GameDisk, game_setup};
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
    assert!(twins.host.text().contains(text), "{text:?} is not on the screen:\n{}", twins.host.text());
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
    let (mut files, mut store) = (drawer(), Box::new(Store::EMPTY));
    store.load(&mut files);
    store.commit(&mut [0; 1000]);
    for left in (1..=12).rev() {
        store.records.replace(Kind::Adventure, 100 * left as u32, &vec![1; store.records.free() / left - 8]);
    }
    store.slots.save(&mut files, &mut store.records).unwrap();
    let mut twins = boot(&files);
    see(&mut twins, "d111\x1bq", "Saved games take 100%");
    see(&mut twins, "\n\x1bqsm3\n3d2d1d", "Free: 26%");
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
    (0..200).for_each(|number| files.add(format!("Holiday photograph {number:03}.iff"), "FORM"));
    let faulty = ["A.pack", "B.pack", "Yet another faulty one.pack"];
    faulty.iter().for_each(|&name| files.add(name, "x"));
    let mut twins = boot(&files);
    for name in faulty {
        see(&mut twins, "", name);
        twins.type_keys("\n").unwrap();
    }
    see(&mut twins, "s", "Choose a game");
}

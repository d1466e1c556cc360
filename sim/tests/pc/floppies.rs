//! `questling disk`: what it writes, and what it does with floppies that are old, damaged or not ours.

use crate::played;
use crate::player::{GAME, Player, questions};
use crate::shell::Shell;
use questling_author::disk::ofs::{self, BLOCK_BYTES, BLOCKS, BLOCKS_PER_TRACK, Block, PAYLOAD, ROOT, at};
use questling_author::disk::{self, overwrite, read};
use questling_author::files::Files;
use questling_core::store::slots::FILES;

fn blocks(image: &mut [u8]) -> &mut [Block] {
    image.as_chunks_mut().0
}

fn file(image: &[u8], path: &str) -> read::File {
    read::files(image).unwrap().into_iter().find(|file| file.path == path).unwrap()
}

fn zero_track(image: &mut [u8], block: usize) {
    blocks(image)[block - block % BLOCKS_PER_TRACK..][..BLOCKS_PER_TRACK].fill([0; BLOCK_BYTES]);
}

/// Changes a block as a file system would, so that its checksum holds.
pub fn edit(image: &mut [u8], block: usize, offset: usize, bytes: &[u8]) {
    let block = &mut blocks(image)[block];
    block[offset..][..bytes.len()].copy_from_slice(bytes);
    let checksum = ofs::long(block, at::CHECKSUM).wrapping_sub(ofs::sum(block));
    block[at::CHECKSUM..][..4].copy_from_slice(&checksum.to_be_bytes());
}

/// A shell with `club.csv`, and a floppy of that alone as `a.adf`.
fn club() -> Shell {
    let shell = Shell::with(&[("club.csv", &questions("Q", 0..50, &[1, 2, 3, 4, 5]))]);
    shell.run("disk club.csv --only --out a.adf", 0);
    shell
}

/// The same after two games, of which the first slot has one and the second slot both.
fn played_club() -> Shell {
    let shell = club();
    let mut files = shell.floppy("a.adf");
    let mut player = Player::start(files.clone());
    player.evening();
    player.evening();
    let mut by_length = FILES.map(|name| player.0.storage.0[name].clone());
    by_length.sort_by_key(Vec::len);
    for (name, saved) in FILES.into_iter().zip(by_length) {
        files.0.get_mut(name).unwrap()[..saved.len()].copy_from_slice(&saved);
    }
    shell.write("a.adf", &disk::floppy(files).unwrap());
    shell
}

fn games_on(shell: &Shell, name: &str) -> usize {
    Player::start(shell.floppy(name)).keys("h").0.text().matches("Ada").count()
}

fn packs_on(shell: &Shell, name: &str) -> Vec<String> {
    shell.floppy(name).0.into_keys().filter(|name| name.ends_with(".pack") && name != "Game.pack").collect()
}

fn bare_drawer() -> Files {
    disk::drawer(&[("Questling", b"program")], GAME.clone()).unwrap()
}

#[test]
fn floppies_with_other_contents_are_other_volumes() {
    let created = |change: &dyn Fn(&mut Files)| {
        let mut drawer = bare_drawer();
        change(&mut drawer);
        let root = blocks(&mut disk::floppy(drawer).unwrap())[ROOT];
        assert_eq!(ofs::date(&root, at::DATE), ofs::date(&root, at::VOLUME_CREATED));
        ofs::date(&root, at::DATE)
    };
    let mut dates = vec![created(&|_| {}), created(&|drawer| disk::preset_language(drawer, "de"))];
    assert_eq!(dates[0], created(&|_| {}));
    for (name, bytes) in [("a", "b"), ("a", "c"), ("ab", ""), ("b", "a")] {
        dates.push(created(&|drawer| drawer.add(name, bytes)));
    }
    for (place, [days, minutes, ticks]) in dates.iter().copied().enumerate() {
        assert!((16_000..17_532).contains(&days) && minutes < 24 * 60 && ticks < 50 * 60);
        assert!(!dates[..place].contains(&dates[place]));
    }
}

#[test]
fn the_fullest_floppy_gives_up_its_music_and_then_its_manuals_and_keeps_two_blocks_free() {
    let with = |data_blocks: usize| {
        let mut drawer = bare_drawer();
        drawer.add("Filler", vec![1; data_blocks * PAYLOAD]);
        disk::floppy(drawer)
    };
    let has = |image: Vec<u8>| {
        let files = read::files(&image).unwrap();
        ["Manual.txt", "Game.music"].map(|name| files.iter().any(|file| file.path == name))
    };
    let most = (0..BLOCKS).collect::<Vec<_>>().partition_point(|&count| with(count).is_ok()) - 1;
    let mut image = with(most).unwrap();
    assert_eq!(read::free_bytes(&image), 0);
    let bitmap = blocks(&mut image)[ROOT + 1];
    assert_eq!(bitmap[4..].iter().map(|byte| byte.count_ones()).sum::<u32>(), 2);
    let lighter = [50, 120].map(|fewer| has(with(most - fewer).unwrap()));
    assert_eq!((has(image), lighter), ([false, false], [[true, false], [true, true]]));
}

#[test]
fn only_an_unplayed_floppy_of_ours_is_written_over() {
    let shell = club();
    let fresh = shell.read("a.adf");
    let changed = |change: &dyn Fn(&mut [u8])| {
        let mut image = fresh.clone();
        change(&mut image);
        image
    };
    let with_notes = {
        let mut files = shell.floppy("a.adf");
        files.add("Notes", "Mine.");
        disk::floppy(files).unwrap()
    };
    let [pack, slot, startup] = ["club.pack", FILES[1], "S/startup-sequence"].map(|path| file(&fresh, path));
    let cases = [
        (vec![0; fresh.len()], "no Questling floppy"),
        (changed(&|image| image[3] = 1), "no Questling floppy"),
        (changed(&|image| edit(image, ROOT, at::NAME, b"\x05Music")), "no Questling floppy"),
        (changed(&|image| edit(image, ROOT, at::TABLE, &[0; 288])), "no Questling floppy"),
        (changed(&|image| blocks(image)[ROOT][100] ^= 4), "or a damaged one"),
        (changed(&|image| zero_track(image, ROOT)), "or a damaged one"),
        (changed(&|image| blocks(image)[slot.lists[0]][9] ^= 1), "is damaged"),
        (changed(&|image| blocks(image)[slot.data[0]][30] ^= 1), "is damaged"),
        (changed(&|image| edit(image, slot.data[0], at::DATA, b"?")), "is damaged"),
        (changed(&|image| blocks(image)[pack.data[1]][30] ^= 1), "is damaged"),
        (changed(&|image| edit(image, pack.lists[0], at::DATE + 7, &[9])), "holds club.pack"),
        (changed(&|image| edit(image, startup.lists[0], at::DATE + 7, &[9])), "holds S/startup-sequence"),
        (with_notes, "holds Notes"),
        (played::image(), "holds names, scores or saves"),
    ];
    for (number, (image, message)) in cases.into_iter().enumerate() {
        shell.write("b.adf", &image);
        for keep in ["", "--keep a.adf"] {
            let (_, errors) = shell.run(&format!("disk club.csv --only {keep} --out b.adf"), 1);
            assert!(errors.contains(message) && shell.read("b.adf") == image, "case {number}: {errors}");
        }
    }
    shell.run("disk club.csv --only --lang de --out a.adf", 0);
    shell.run("disk club.csv --only --out a.adf", 0);
    assert!(shell.read("a.adf") == fresh);
}

#[test]
fn a_record_of_a_later_release_counts_as_play() {
    let mut drawer = bare_drawer();
    let slot = drawer.0.get_mut(FILES[0]).unwrap();
    slot[20..29].copy_from_slice(b"Z\x01\0\0\0\0\0\x01!");
    questling_core::store::slots::seal(&mut slot[..29], 1);
    assert_eq!(overwrite::objection(&disk::floppy(drawer).unwrap()), Some(overwrite::Objection::Played));
}

#[test]
fn a_floppy_without_its_root_track_gives_up_its_scores_and_packs() {
    let shell = Shell::with(&[]);
    let mut image = played::image();
    zero_track(&mut image, ROOT);
    shell.write("a.adf", &image);
    let (_, errors) = shell.run("disk --keep a.adf --out a.adf", 0);
    assert!(errors.contains("its directory is damaged") && !errors.contains("left out"), "{errors}");
    assert!(shell.read("a.old.adf") == image);
    let files = shell.floppy("a.adf");
    played::play_on(|| Player::start(files.clone()));
}

#[test]
fn no_damaged_track_or_bit_loses_a_game_without_a_warning() {
    let image = played_club().read("a.adf");
    let slots = FILES.map(|path| file(&image, path));
    let mut rng = fastrand::Rng::with_seed(5);
    let mut cases = Vec::new();
    for block in (0..BLOCKS).step_by(BLOCKS_PER_TRACK) {
        zero_track(cases.push_mut(image.clone()).as_mut_slice(), block);
    }
    let slot_starts = slots.iter().flat_map(|slot| slot.lists[0]..slot.lists[0] + 3);
    for block in (ROOT..ROOT + 4).chain([0]).chain(slot_starts).flat_map(|block| [block; 10]) {
        blocks(cases.push_mut(image.clone()).as_mut_slice())[block][rng.usize(..BLOCK_BYTES)] ^=
            1 << rng.u8(..8);
    }
    let (empty, mut fallbacks) = (bare_drawer(), 0);
    for damaged in cases {
        let mut drawer = empty.clone();
        let warnings = disk::keep(&mut drawer, &damaged).unwrap();
        let has_lost = warnings.iter().any(|warning| warning.contains("Slot2 is damaged"));
        let games = Player::start(drawer).keys("h").0.text().matches("Ada").count();
        assert_eq!(games, if has_lost { 1 } else { 2 }, "{warnings:?}");
        fallbacks += usize::from(has_lost);
    }
    assert!((2..20).contains(&fallbacks));
}

#[test]
fn a_damaged_newer_slot_is_warned_of_and_the_old_floppy_survives() {
    let shell = played_club();
    let mut image = shell.read("a.adf");
    let newer = file(&image, FILES[1]).data[0];
    blocks(&mut image)[newer][at::DATA + 30] ^= 0x10;
    shell.write("a.adf", &image);
    shell.write("a.old.adf", b"An earlier copy.");

    shell.run("disk club.csv --only --keep a.adf --out a.adf --strict", 1);
    assert!(shell.read("a.adf") == image);
    let (_, errors) = shell.run("disk club.csv --only --keep a.adf --out ./a.adf", 0);
    assert!(errors.contains("warning: Saved/Slot2 is damaged") && errors.contains("a.old2.adf"), "{errors}");
    assert!(shell.read("a.old2.adf") == image && shell.read("a.old.adf") == b"An earlier copy.");
    assert_eq!(games_on(&shell, "a.adf"), 1);
}

#[test]
fn two_damaged_slots_are_refused() {
    let shell = played_club();
    let mut image = shell.read("a.adf");
    for slot in FILES.map(|path| file(&image, path)) {
        edit(&mut image, slot.data[0], at::DATA + 30, b"??");
    }
    shell.write("a.adf", &image);
    assert!(shell.run("disk --keep a.adf --out a.adf", 1).1.contains("its files in Saved are damaged"));
    assert!(shell.read("a.adf") == image);
}

#[test]
fn the_owners_packs_are_carried_over_unless_a_new_version_is_named() {
    let shell = played_club();
    let old_pack = shell.floppy("a.adf").0["club.pack"].clone();
    let (_, errors) = shell.run("disk --only --keep a.adf --out a.adf --strict", 0);
    assert!(errors.contains("club.pack is carried over"), "{errors}");
    assert!(shell.floppy("a.adf").0["club.pack"] == old_pack && games_on(&shell, "a.adf") == 2);

    shell.write("club.csv", questions("New", 0..20, &[1]).as_bytes());
    let (_, errors) = shell.run("disk club.csv --keep a.adf --out a.adf --strict", 0);
    assert!(!errors.contains("carried over") && shell.floppy("a.adf").0["club.pack"] != old_pack);

    // The built-in packs are nobody's own.
    shell.run("disk --only --keep a.adf --out a.adf --strict", 0);
    assert_eq!(packs_on(&shell, "a.adf"), ["club.pack"]);
    assert!(!shell.0.path().join("a.old.adf").exists());
}

#[test]
fn another_pack_of_the_same_file_name_does_not_replace_the_owners() {
    let shell = club();
    shell.write("club?.csv", questions("Other", 0..20, &[1]).as_bytes());
    shell.run("disk club?.csv --keep a.adf --out b.adf", 0);
    assert!(shell.floppy("b.adf").0["club2.pack"] == shell.floppy("a.adf").0["club.pack"]);
}

#[test]
fn what_is_not_carried_over_is_named_and_survives() {
    let shell = played_club();
    let mut files = shell.floppy("a.adf");
    let mut rng = fastrand::Rng::with_seed(2);
    let rows: String = (0..1500)
        .map(|_| (1..250).map(|place| if place % 20 == 0 { ' ' } else { rng.alphanumeric() }).collect())
        .map(|text: String| text + ",a,b\n")
        .collect();
    files.add("Big.pack", crate::player::pack("Big", &format!("question,correct,wrong\n{rows}")));
    files.add("Notes", "Mine.");
    files.0.get_mut("club.pack").unwrap().pop();
    let image = disk::floppy(files).unwrap();
    shell.write("a.adf", &image);

    let (_, errors) = shell.run("disk --keep a.adf --out a.adf", 0);
    for warning in [
        "Big.pack is carried over",
        "To make room, the floppy leaves out sealetter.pack",
        "Notes is left out",
        "club.pack is left out: it is damaged",
    ] {
        assert!(errors.contains(warning), "{errors}");
    }
    assert!(shell.read("a.old.adf") == image && games_on(&shell, "a.adf") == 2);

    let (_, errors) = shell.run("disk club.csv --only --keep a.old.adf --out b.adf", 0);
    assert!(errors.contains("Big.pack is left out: --only"), "{errors}");
    assert_eq!(packs_on(&shell, "b.adf"), ["club.pack"]);
}

//! Whatever fails, there is a plain message, all is given back, and nothing stored is lost.

use crate::{BUILT, GAME, floppy};
use amiga_rig::disk::{Disk, error};
use amiga_rig::machine::{Halt, Machine, Mishap, Setup};
use questling_author::disk::ofs::{BLOCKS_PER_TRACK, ROOT};
use questling_author::files::Files;
use questling_core::platform::Event;
use questling_core::store::{Store, slots};
use xtask::rig::twins::{Twins, keys_of};
use xtask::rig::{GameDisk, Player, game_setup};

/// Plays on for as long as the program runs.
fn press(amiga: &mut Machine, keys: &str) {
    amiga.send_while_running(keys_of(keys)).unwrap();
}

/// A disk on which Ada has played once.
fn played(disk: Disk) -> Disk {
    let mut amiga = Machine::boot(disk, game_setup()).unwrap();
    press(&mut amiga, &format!("{GAME}\n\n\nq"));
    assert_eq!(amiga.halt, Halt::Exited(0));
    amiga.disk().clone()
}

fn unprepared() -> Disk {
    let mut files = floppy().contents("");
    files.0.retain(|name, _| !name.starts_with(slots::FOLDER));
    Disk::hard("", &files)
}

/// Ada plays again, and quits whatever the game says.
fn play_again(disk: &Disk, setup: Setup) -> Machine {
    let mut amiga = Machine::boot(disk.clone(), setup).unwrap();
    press(&mut amiga, &format!("{}\n", GAME.replace("Ada", "")));
    amiga.send_while_running([Event::Close; 3]).unwrap();
    amiga
}

/// The files that don't start on a torn track.
fn readable(disk: &mut Disk) -> Files {
    let mut files = disk.contents("");
    let torn = disk.torn.clone();
    files.0.retain(|name, _| !disk.tracks(name).first().is_some_and(|track| torn.contains(track)));
    files
}

/// How many games the high scores hold, of those slots that can be read.
fn games_on(disk: &mut Disk) -> usize {
    let mut store = Box::new(Store::EMPTY);
    store.load(&mut readable(disk));
    assert_eq!(store.slots.lock, slots::Lock::None);
    store.tables[0].0.len()
}

#[test]
fn every_allocation_fails_in_turn() {
    let disk = played(floppy());
    for arguments in [Some(String::new()), None] {
        let setup = Setup { arguments, ..game_setup() };
        let whole = play_again(&disk, setup.clone()).counts().allocations;
        assert!(whole > 15);
        for number in 0..whole {
            let mut amiga = play_again(&disk, Setup { failing_allocation: Some(number), ..setup.clone() });
            match amiga.halt {
                // Without dos.library there is no way to say anything.
                Halt::Exited(20) => assert_eq!(number, 0),
                Halt::Exited(10) => assert!(amiga.output().escape_ascii().to_string().contains("memory")),
                halt => assert_eq!(halt, Halt::Exited(0), "allocation {number}"),
            }
            assert!(games_on(amiga.disk()) >= 1, "allocation {number}");
        }
    }
}

#[test]
fn every_write_fails_in_turn_and_the_power_is_cut_at_every_write() {
    let cuts = [0, 5, 19, 20, 200, 487, 488, 900, usize::MAX].map(Mishap::PowerCut);
    for disk in [played(floppy()), played(unprepared())] {
        let writes = play_again(&disk, game_setup()).counts().writes;
        let mut torn_roots = 0;
        for number in 0..writes {
            for mishap in cuts.into_iter().chain([Mishap::Error(error::FULL)]) {
                let mut amiga =
                    play_again(&disk, Setup { failing_write: Some((number, mishap)), ..game_setup() });
                assert!(matches!(amiga.halt, Halt::Exited(0) | Halt::PowerCut));
                assert!(matches!(games_on(amiga.disk()), 1 | 2), "write {number}, {mishap:?}");
                if amiga.disk().torn == [ROOT / BLOCKS_PER_TRACK] {
                    // It doesn't boot until `questling disk --keep` has made a new one.
                    torn_roots += 1;
                    continue;
                }
                let mut after = play_again(amiga.disk(), game_setup());
                assert_eq!(after.halt, Halt::Exited(0));
                assert!(games_on(after.disk()) >= 1, "after write {number}, {mishap:?}");
            }
        }
        assert!(writes > 1 && torn_roots > 0);
    }
}

#[test]
fn a_power_cut_at_any_write_of_a_night_loses_no_earlier_night() {
    const NIGHT: &str = "s3\n1\n\x1be\n";
    let night_on = |disk: &Disk, failing_write| {
        let mut amiga = Machine::boot(disk.clone(), Setup { failing_write, ..game_setup() }).unwrap();
        press(&mut amiga, &format!("{NIGHT}q"));
        amiga
    };
    let quiz_floppy = &xtask::dist::quiz_floppy(questling::AMIGA_PROGRAM, "en").unwrap();
    for disk in [Disk::floppy(quiz_floppy).unwrap(), floppy()] {
        let disk = night_on(&disk, None).disk().clone();
        let cuts = (0..night_on(&disk, None).counts().writes)
            .flat_map(|number| [0, 19, 200, usize::MAX].map(|bytes| (number, Mishap::PowerCut(bytes))));
        for cut in cuts {
            let kept = questling_author::results::csv(readable(night_on(&disk, Some(cut)).disk())).unwrap();
            assert!(kept.escape_ascii().to_string().contains("\\n1,"), "{cut:?}");
        }
    }
}

#[test]
fn a_torn_track_leaves_the_old_scores_on_the_screen() {
    let disk = played(floppy());
    let mut before = Twins::boot(disk.clone(), game_setup()).unwrap();
    before.type_keys("h").unwrap();
    let mut cut =
        play_again(&disk, Setup { failing_write: Some((0, Mishap::PowerCut(100))), ..game_setup() });
    let mut amiga = Machine::boot(cut.disk().clone(), game_setup()).unwrap();
    press(&mut amiga, "\nh");
    assert!(!amiga.disk().torn.is_empty() && amiga.frame() == before.amiga.frame());
}

#[test]
fn a_disk_that_refuses_is_named_and_can_be_tried_again() {
    for (code, text) in [
        (error::PROTECTED, "write-protected"),
        (error::FULL, "is full"),
        (error::NOT_VALIDATED, "not validated"),
    ] {
        let mut twins = Twins::boot(floppy(), game_setup()).unwrap();
        twins.amiga.disk().refusal = Some(code);
        twins.type_keys(&format!("{GAME}\n")).unwrap();
        assert!(twins.host.text().contains(text), "{text}");
        twins.amiga.disk().refusal = None;
        twins.type_keys("t").unwrap();
        assert_eq!(games_on(twins.amiga.disk()), 1);
    }
}

#[test]
fn too_little_memory_and_a_bad_game_pack_stop_the_start() {
    let (mut missing, mut damaged) = (floppy(), floppy());
    missing.delete("Game.pack");
    damaged.file("Game.pack").unwrap().bytes[500] ^= 1;
    let tight = Machine::boot(floppy(), game_setup()).unwrap().counts().memory - 60_000;
    for (disk, free_memory, message) in [
        (floppy(), tight, "There is not enough free memory."),
        (missing, 365_000, "Game.pack is missing or damaged."),
        (damaged, 365_000, "Game.pack is damaged."),
    ] {
        let amiga = Machine::boot(disk, Setup { free_memory, arguments: None, ..game_setup() }).unwrap();
        assert_eq!((amiga.halt, amiga.output()), (Halt::Exited(10), message.as_bytes()));
    }
}

#[test]
fn a_damaged_question_pack_gives_the_notice_of_the_host() {
    let mut disk = floppy();
    disk.file("Questling English.pack").unwrap().bytes[9000..].fill(0x55);
    let mut twins = Twins::boot(disk, game_setup()).unwrap();
    twins.type_keys("s1110Ada\n").unwrap();
    assert!(twins.host.text().contains("Questling English.pack is damaged"));
}

#[test]
fn a_panic_gives_everything_back() {
    for arguments in [Some(String::new()), None] {
        let mut amiga = Machine::boot(played(floppy()), Setup { arguments, ..game_setup() }).unwrap();
        press(&mut amiga, "s1110\n1");
        assert_eq!(amiga.divert(BUILT.symbols["abort"]).unwrap(), Halt::Exited(20));
        assert!(amiga.output().escape_ascii().to_string().contains("An internal error stopped the game."));
        assert_eq!(games_on(amiga.disk()), 1);
    }
}

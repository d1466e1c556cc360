//! Music and effects, on channels from audio.device. The twins hold every write to the host's.

use crate::{BUILT, GAME, floppy};
use amiga_rig::disk::Disk;
use amiga_rig::machine::{Halt, Machine, Setup};
use amiga_rig::paula::Write;
use questling_author::music::Music;
use questling_core::pack::recording::MUSIC_FILE;
use questling_core::platform::{Event, Key, MenuItem};
use xtask::rig::twins::Twins;
use xtask::rig::{GameDisk, Player, game_setup};

fn without(name: &str) -> Disk {
    let mut disk = floppy();
    disk.delete(name);
    disk
}

fn starts(writes: &[Write]) -> usize {
    writes.iter().filter(|write| matches!(write, Write::Start(_))).count()
}

/// How often notes start in so many seconds.
fn listen(twins: &mut Twins, seconds: u16) -> usize {
    twins.send(Event::Frames(50 * seconds)).unwrap();
    starts(&twins.sound)
}

/// The periods of the effect that some keys play.
fn periods(twins: &mut Twins, keys: &str) -> Vec<u16> {
    twins.type_keys(keys).unwrap();
    listen(twins, 2);
    let periods_of = |side| {
        let period = |write: &Write| match *write {
            Write::Period(channel, period) if channel == side => Some(period),
            _ => None,
        };
        twins.sound.iter().filter_map(period).collect::<Vec<u16>>()
    };
    assert_eq!(periods_of(2), periods_of(3), "both sides play the same");
    periods_of(2)
}

#[test]
fn a_right_answer_rises_a_wrong_one_falls_and_the_channels_are_given_back() {
    let (mut twins, mut verdicts) = (Twins::boot(without(MUSIC_FILE), game_setup()).unwrap(), Vec::new());
    // With the music off, a fanfare ends the game.
    assert!(periods(&mut twins, "us1110Ada\n").is_empty() && !twins.amiga.has_channel());
    for _ in 0..10 {
        twins.type_keys("1").unwrap();
        assert!(twins.amiga.has_channel());
        let (notes, is_right) = (periods(&mut twins, ""), twins.host.text().contains("Right, Ada!"));
        assert_eq!(notes[1] < notes[0], is_right);
        assert!(!twins.amiga.has_channel());
        verdicts.push((is_right, periods(&mut twins, "\n").len()));
    }
    assert!(
        verdicts.contains(&(true, 0)) && verdicts.contains(&(false, 0)) && verdicts[9].1 > 3,
        "{verdicts:?}"
    );
}

#[test]
fn a_shared_question_is_silent_until_everyone_has_chosen() {
    let mut twins = Twins::boot(without(MUSIC_FILE), game_setup()).unwrap();
    assert!(periods(&mut twins, "s12110A\nB\n1").is_empty() && !periods(&mut twins, "1").is_empty());
}

#[test]
fn it_is_silent_if_a_channel_is_taken_or_the_switch_was_left_off() {
    let mut taken = Twins::boot(floppy(), Setup { has_busy_channels: true, ..game_setup() }).unwrap();
    assert!(listen(&mut taken, 1) == 0 && periods(&mut taken, GAME).is_empty());
    let mut first = Twins::boot(without(MUSIC_FILE), game_setup()).unwrap();
    first.type_keys("oq").unwrap();
    let mut second = Twins::boot(first.amiga.disk().clone(), game_setup()).unwrap();
    assert!(second.host.text().contains("Sound: off") && periods(&mut second, GAME).is_empty());
}

#[test]
fn the_title_tune_goes_on_under_an_overlay_and_a_book_is_silent() {
    let counts = [true, false].map(|is_pal| {
        let setup = Setup { is_pal, ..game_setup() };
        let [mut plain, mut covered] = [(); 2].map(|()| Twins::boot(floppy(), setup.clone()).unwrap());
        assert_eq!(listen(&mut plain, 3), listen(&mut covered, 3));
        covered.send(Event::Menu(MenuItem::About)).unwrap();
        let count = listen(&mut plain, 10);
        listen(&mut covered, 10);
        assert!(plain.sound == covered.sound);
        plain.type_keys("d").unwrap();
        assert!(listen(&mut plain, 1) == 0 && !plain.amiga.has_channel());
        plain.send(Event::Menu(MenuItem::Title)).unwrap();
        assert!(listen(&mut plain, 1) > 3);
        count
    });
    assert!(counts[0] > 50 && counts[0].abs_diff(counts[1]) <= 1, "{counts:?}");
}

#[test]
fn the_music_keeps_time_while_the_floppy_loads() {
    let mut busy = Machine::boot(floppy(), Setup { frames_per_track: 10, ..game_setup() }).unwrap();
    let before = busy.counts().frames;
    busy.send(Event::Key(Key(b'l')), false).unwrap();
    let frames = (busy.counts().frames - before) as u16;
    let mut idle = Machine::boot(floppy(), game_setup()).unwrap();
    idle.send(Event::Frames(frames), false).unwrap();
    assert!(frames >= 30 && busy.take_sound() == idle.take_sound());
}

#[test]
fn the_music_is_read_after_the_title_is_drawn_and_takes_only_its_own_memory() {
    let [with, silent] =
        [floppy(), without(MUSIC_FILE)].map(|it| Machine::boot(it, game_setup()).unwrap().counts());
    let [later, later_if_silent] = [with, silent].map(|counts| counts.tracks - counts.tracks_to_picture);
    assert!(later >= later_if_silent + 4, "{later} tracks, and {later_if_silent}");
    assert!((with.memory - silent.memory).abs_diff(Music::built_in().unwrap().module.len() as u32) <= 100);
}

#[test]
fn missing_or_damaged_files_mean_silence() {
    let mut disks = vec![without(MUSIC_FILE), without("Code/Sound.code")];
    for place in [0, 10, 22, 30, 5000, 17_000] {
        disks.push(floppy());
        disks.last_mut().unwrap().file(MUSIC_FILE).unwrap().bytes[place] ^= 1;
    }
    for disk in disks {
        let mut amiga = Machine::boot(disk, game_setup()).unwrap();
        amiga.send(Event::Frames(50), false).unwrap();
        assert!(amiga.take_sound().is_empty() && !amiga.has_channel());
        assert_eq!(amiga.send(Event::Close, false).unwrap(), Halt::Exited(0));
    }
}

#[test]
fn the_music_gives_its_memory_to_a_book_that_needs_it() {
    let mut silent = Twins::boot(without(MUSIC_FILE), game_setup()).unwrap();
    let free_memory = silent.type_keys("d111").unwrap().memory + 500;
    let mut tight = Twins::boot(floppy(), Setup { free_memory, ..game_setup() }).unwrap();
    assert!(listen(&mut tight, 1) > 0);
    tight.compares_sound = false;
    tight.type_keys("d111").unwrap();
    assert!(tight.amiga.frame() == silent.amiga.frame());
}

#[test]
fn every_effect_of_a_module_gives_the_writes_of_the_host() {
    assert!(xtask::bench::each_effect(&floppy().contents(""), &game_setup()).unwrap() > 200);
}

#[test]
fn a_panic_in_the_middle_of_a_note_gives_everything_back() {
    let mut amiga = Machine::boot(floppy(), game_setup()).unwrap();
    amiga.send(Event::Frames(30), false).unwrap();
    assert!(amiga.has_channel());
    assert_eq!(amiga.divert(BUILT.symbols["abort"]).unwrap(), Halt::Exited(20));
}

//! Pictures on every kind of screen, and what the player sees of the disk's work.

use crate::floppy;
use amiga_rig::machine::{Bitmap, Setup};
use questling_core::platform::{Event, Key};
use xtask::rig::twins::Twins;
use xtask::rig::{Player, game_setup};

#[test]
fn pictures_go_straight_into_plain_planes_and_through_the_system_otherwise() {
    for (version, bitmap, is_pal) in [
        (34, Bitmap::Planes, true),
        (34, Bitmap::Planes, false),
        (39, Bitmap::Planes, false),
        (39, Bitmap::Interleaved, true),
        (40, Bitmap::Foreign, true),
    ] {
        let mut twins = Twins::boot(floppy(), Setup { version, bitmap, is_pal, ..game_setup() }).unwrap();
        twins.type_keys("d111\r1\r1").unwrap();
        assert_eq!(twins.amiga.counts().slow_blits > 0, bitmap == Bitmap::Foreign, "{bitmap:?}");
    }
}

#[test]
fn nothing_is_drawn_over_what_covers_the_window() {
    let mut twins = Twins::boot(floppy(), game_setup()).unwrap();
    twins.amiga.cover_window(true);
    let covered = twins.type_keys("s\x1b").unwrap().slow_blits;
    twins.amiga.cover_window(false);
    assert!(covered > 0 && twins.type_keys("s\x1b").unwrap().slow_blits == covered);
}

#[test]
fn keys_are_dropped_only_if_they_were_typed_behind_the_busy_pointer() {
    let mut twins = Twins::boot(floppy(), game_setup()).unwrap();
    let before = twins.type_keys("s").unwrap().busy_pointers;
    twins.amiga.post(Event::Key(Key(b'1')), false).unwrap();
    twins.host.with(|app, io| app.handle(Event::Key(Key(b'1')), io));
    assert_eq!(twins.type_keys("110Ada").unwrap().busy_pointers, before);

    // Return reads the first question, so the 1 after it comes too early to answer that.
    twins.amiga.post(Event::Key(Key::RETURN), false).unwrap();
    twins.amiga.send(Event::Key(Key(b'1')), false).unwrap();
    twins.host.with(|app, io| app.handle(Event::Key(Key::RETURN), io));
    assert!(twins.amiga.frame() == twins.host.screen.pixels && twins.host.text().contains("your answer?"));
    assert_eq!(twins.amiga.counts().busy_pointers, before + 1);
}

#[test]
fn the_next_question_is_read_while_the_note_shows() {
    let mut twins = Twins::boot(floppy(), game_setup()).unwrap();
    let busy_pointers = twins.type_keys("s1110Ada\n").unwrap().busy_pointers;
    for _ in 0..9 {
        assert!(twins.type_keys("1").unwrap().reads > 0);
        let next = twins.type_keys("\n").unwrap();
        assert_eq!((next.reads, next.busy_pointers), (0, busy_pointers));
    }
}

//! What players have stored: in every released format, damaged, or from a later release.

use crate::played;
use crate::player::{EVERYTHING, GAME, Player, files};
use crate::shell::Shell;
use questling::headless::Headless;
use questling_author::files::Files;
use questling_core::bytes::checksum;
use questling_core::platform::Event;
use questling_core::store::slots::{FILES, HEADER, SLOT_SIZE};

const LETTER_PACK: &str = "sealetter.pack";

fn played_twice() -> Player {
    let mut player = Player::with(50);
    player.evening();
    player.evening();
    player
}

#[test]
fn a_pack_and_a_slot_of_version_1_open_whole() {
    let mut files = files("");
    files.add("Club.pack", include_bytes!("../fixtures/v1/Club.pack"));
    files.add(FILES[0], include_bytes!("../fixtures/v1/Slot"));
    let mut player = Player::start(files);
    player.sees("Sprache: Deutsch").sees("Tasten: deutsch").keys("b").sees("1. Jörg").sees("3 von 10");
    player
        .keys("p")
        .sees("300 in 10 Fragen")
        .keys("\nt")
        .sees("Spiele: 2   Siege: 0   Richtige Antworten: 6 von 23");
    player
        .keys("\ns")
        .sees("Zeitlimit: 10 Sekunden")
        .sees("Themen: 12 Fragen")
        .keys("\x1bf")
        .sees("Frage 3 von 14")
        .sees("Owls");
}

impl played::Machine for Player {
    fn send(&mut self, event: Event) {
        Player::send(self, event);
    }

    fn game(&mut self) -> &mut Headless<Files> {
        &mut self.0
    }
}

#[test]
fn the_packs_and_saved_games_of_release_0_1_play_on() {
    let mut files = GAME.clone();
    files.0.extend(played::packs_and_slots().0);
    assert!(files.0["Ford.pack"] == include_bytes!("../fixtures/v1/Ford.pack"));
    played::play_on(|| Player::start(files.clone()));
}

#[test]
fn the_saved_games_of_release_0_1_play_on_in_books_that_are_compiled_again() {
    let shell = Shell::with(&[]);
    let sources = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/sources/ford");
    for name in ["book.txt", "world.json", "story.json", "pictures/river.png"] {
        shell.write(&format!("ford/{name}"), &std::fs::read(format!("{sources}/{name}")).unwrap());
    }
    shell.run("pack ford --out Ford.pack --strict", 0);
    let mut files = played::packs_and_slots();
    files.0.extend(EVERYTHING.0.clone());
    files.add("Ford.pack", shell.read("Ford.pack"));
    played::play_on(|| Player::start(files.clone()));
}

/// Someone who has set out in the built-in book as release 0.1.0 compiled it.
fn reader_of_release_0_1() -> Player {
    let mut files = GAME.clone();
    files.add(LETTER_PACK, played::packs_and_slots().0[LETTER_PACK].clone());
    let mut player = Player::start(files);
    player.keys("d111");
    player
}

/// Keys, found by chance, that bring that reader to a text.
fn keys_to(text: &str) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let (mut player, mut keys) = (reader_of_release_0_1(), String::new());
        while keys.len() < 1000 && !player.shows("High scores") {
            let key = ["1", "1", "2", "3", "4", "m"][random.usize(..6)];
            keys += key;
            if player.keys(key).shows(text) {
                return keys;
            }
        }
    }
    panic!("no game comes to {text:?}");
}

#[test]
fn a_cutscene_of_the_built_in_book_that_release_0_1_has_saved_on_any_page_plays_again() {
    let dusk = ["As you climb the dike", "You there! Post!", "never been allowed out"];
    let ridge = ["I knew every yard", "Nobody has ever been here", "Sprat Street"];
    // Sprat speaks in both, so one game that comes to the ridge with her has seen all pages.
    let keys = keys_to(ridge[2]);
    for (pages, section) in [(dusk, "From the top of the dike"), (ridge, "The ridge goes down")] {
        for saved_page in pages {
            let (mut player, mut keys) = (reader_of_release_0_1(), keys.chars());
            while !player.shows(saved_page) {
                player.keys(&keys.next().unwrap().to_string());
            }
            player.restart(|files| files.add(LETTER_PACK, EVERYTHING.0[LETTER_PACK].clone())).keys("d11");
            for page in pages {
                player.sees(page).click("Continue");
            }
            player.sees(section).restart(|_| {}).keys("d11").sees(section);
        }
    }
}

#[test]
fn a_floppy_of_release_0_1_plays_on_after_it_is_renewed() {
    let shell = Shell::with(&[]);
    shell.write("old.adf", &played::image());
    shell.write("Ford.pack", include_bytes!("../fixtures/v1/Ford.pack"));
    shell.write("Club.pack", include_bytes!("../fixtures/v1/Club.pack"));
    shell.run("disk Ford.pack Club.pack --keep old.adf --out new.adf --strict", 0);
    let files = shell.floppy("new.adf");
    played::play_on(|| Player::start(files.clone()));
}

#[test]
fn a_damaged_slot_gives_way_to_its_twin_and_is_used_again() {
    let mut player = played_twice();
    player.restart(|files| files.0.get_mut(FILES[1]).unwrap()[40] ^= 1);
    player.sees("goes on from the other").keys("\n").evening();
    assert_eq!(player.restart(|_| {}).keys("h").0.text().matches("Ada").count(), 2);
}

#[test]
fn any_flipped_bit_of_a_header_is_damage_and_saving_goes_on() {
    let mut sound = played_twice().0.storage;
    // As on a floppy, so that a wrong length can be read.
    FILES.iter().for_each(|&name| sound.0.get_mut(name).unwrap().resize(SLOT_SIZE, 0));
    for (name, games) in FILES.into_iter().zip([2, 1]) {
        for bit in 0..8 * HEADER {
            let mut files = sound.clone();
            files.0.get_mut(name).unwrap()[bit / 8] ^= 1 << (bit % 8);
            let mut player = Player::start(files);
            player.sees("One of the two files").keys("\no").restart(|_| {}).sees("Sound: off");
            assert_eq!(player.keys("h").0.text().matches("Ada").count(), games, "{name}, bit {bit}");
        }
    }
}

#[test]
fn a_slot_that_is_cut_short_or_overwritten_is_told_of_and_a_missing_one_is_not() {
    let changes: [fn(&mut Vec<u8>); 3] =
        [|slot| slot.clear(), |slot| slot.truncate(7), |slot| slot[4..].fill(0xFF)];
    for change in changes {
        played_twice()
            .restart(|files| change(files.0.get_mut(FILES[1]).unwrap()))
            .sees("One of the two files");
    }
    played_twice().restart(|files| _ = files.0.remove(FILES[0])).sees("High scores");
}

/// Makes the second slot one that only version 2 may read, with so many bytes of records.
fn upgrade(files: &mut Files, length: u32) {
    let checked = [&[0, 2, 0, 0, 0, 9][..], &length.to_be_bytes(), &vec![7; length as usize]].concat();
    files.add(FILES[1], [&b"QLSV\0\x02"[..], &checksum(&checked).to_be_bytes(), &checked].concat());
}

#[test]
fn damaged_or_newer_data_is_never_overwritten_and_the_game_goes_on() {
    let damage: fn(&mut Files) =
        |files| FILES.iter().for_each(|&name| files.0.get_mut(name).unwrap().truncate(30));
    for (change, message) in [
        (damage, "are damaged"),
        (|files| upgrade(files, 300), "from a newer"),
        (|files| upgrade(files, 50_000), "from a newer"),
    ] {
        let mut player = played_twice();
        let before = player.restart(change).0.storage.clone();
        player.sees(message).keys("\n").evening();
        assert!(player.restart(|_| {}).0.storage == before);
    }
}

#[test]
fn an_album_and_games_on_a_map_and_a_battlefield_of_the_second_release_open_whole() {
    let at_the_cover = || {
        let mut files = GAME.clone();
        files.add("Fen.pack", include_bytes!("../fixtures/v2/Fen.pack"));
        files.add(FILES[0], include_bytes!("../fixtures/v2/Fen.slot"));
        let mut player = Player::start(files);
        player.keys("d1");
        player
    };
    at_the_cover().click("Look at the album").sees("Achievements: 1 of 1").sees("At the hut");
    at_the_cover().click("Go on").sees("Round 1").sees("199").sees("26").click("Fight it out");
    at_the_cover()
        .click("Load a saved")
        .keys("1")
        .sees("A door")
        .sees("3 S 8 H")
        .keys("g")
        .sees("Smoked eel");
}

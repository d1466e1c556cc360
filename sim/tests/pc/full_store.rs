//! Saving that fails, and making room by deleting saved games.

use crate::player::{ESC, Player, files, questions};
use crate::tales::{self, game_with, source};
use questling::headless::Headless;
use questling_author::files::Files;
use questling_core::platform::{Event, Key, MenuItem, Storage, StorageError};
use questling_core::shell::Flow;
use questling_core::store::Store;
use questling_core::store::records::Kind;
use questling_core::store::slots::FILES;

const WALK: &str = "1\nA gate.\nOn. [2]\n#\n2\nA yard.\nOn. [3]\n#\n3\nA hall.\nBack. [1]\n#\n";

fn game() -> Files {
    game_with(tales::pack(&source(WALK, &[])))
}

fn stored(files: &mut Files) -> Box<Store> {
    let mut store = Box::new(Store::EMPTY);
    store.load(files);
    store
}

/// Fills all room with eleven games of absent books, in the sections from 101 on, as 0.1.0 saved them.
fn filled(mut files: Files) -> Files {
    let mut store = stored(&mut files);
    store.commit(&mut [0; 1000]);
    for number in 1..=11u32 {
        let mut game = [(100 + number).to_be_bytes(), 7u32.to_be_bytes()].concat();
        game.resize(store.records.free() / (12 - number as usize) - 8, 0);
        store.records.replace(Kind::Adventure, 1000 * number, &game);
    }
    assert_eq!(store.records.free(), 0);
    store.slots.save(&FILES, &mut files, &mut store.records).unwrap();
    files
}

fn in_the_yard(files: Files) -> Player {
    let mut player = Player::start(files);
    player.keys("d1111").sees("A yard.");
    player
}

#[test]
fn a_game_that_finds_no_room_stays_open_until_another_is_deleted() {
    let mut player = in_the_yard(filled(game()));
    player.keys(ESC).click("Save and quit").sees("Saved games take 100%").keys("\n").sees("A yard.");
    player.keys(&format!("1{ESC}qs")).sees("Free: 0%").sees("A book that isn't installed");
    player.keys("2").sees("Section 102, turn 7").keys("d").sees("Section 103");
    player.misses("Section 102");
    player.keys(ESC).sees("A hall.").keys(&format!("{ESC}q")).sees("High scores");
    Player::start(player.0.storage).keys("d11").sees("A hall.");
}

#[test]
fn a_slot_that_finds_no_room_stays_empty_and_says_why() {
    let mut player = in_the_yard(filled(game()));
    player.keys(&format!("{ESC}s1")).sees("is full").keys(&format!("s1d{ESC}")).sees("1  Empty");
    player.keys("1").sees("1  Section 2, turn 2");
}

#[test]
fn every_way_out_is_held_up_once_and_taken_when_asked_for_again() {
    let ways = [
        (Event::Menu(MenuItem::Title), Flow::Continue),
        (Event::Menu(MenuItem::Quit), Flow::Quit),
        (Event::Close, Flow::Quit),
    ];
    for (way, end) in ways {
        for again in [way, Event::Key(Key(b'l'))] {
            let mut player = in_the_yard(filled(game()));
            player.send(way).sees("Leave anyway").keys(ESC).sees("A yard.").send(way);
            assert_eq!(player.0.with(|app, io| app.handle(again, io)), end);
            assert_eq!(player.0.app.book_in_play(), None);
            assert!(end == Flow::Quit || player.shows("High scores"));
        }
    }
}

/// Files that can't be written while the flag is set.
struct Protected(Files, bool);

impl Storage for Protected {
    fn read(&mut self, name: &[u8], offset: u32, buffer: &mut [u8]) -> Result<usize, StorageError> {
        self.0.read(name, offset, buffer)
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), StorageError> {
        if self.1 { Err(StorageError::Protected) } else { self.0.write(name, bytes) }
    }

    fn list(&mut self, each: &mut dyn FnMut(&[u8])) {
        self.0.list(each);
    }
}

#[test]
fn a_game_that_the_disk_refuses_stays_open_and_can_be_tried_again() {
    let mut host = Headless::start(Protected(game(), true), "").unwrap();
    let press = |host: &mut Headless<Protected>, keys: &str| {
        keys.bytes().for_each(|key| _ = host.with(|app, io| app.handle(Event::Key(Key(key)), io)));
        host.text()
    };
    assert!(press(&mut host, "d1111\x1bq").contains("write-protected"));
    assert!(press(&mut host, "\r").contains("A yard."));
    assert!(press(&mut host, "\x1bqt").contains("write-protected"));
    host.storage.1 = false;
    assert!(press(&mut host, "t").contains("High scores"));
    Player::start(host.storage.0).keys("d11").sees("A yard.");
}

#[test]
fn a_game_stays_open_when_nothing_may_be_saved() {
    let mut files = game();
    files.add(FILES[0], "rubbish");
    let mut player = Player::start(files);
    player.keys(&format!("\nd1111{ESC}q")).sees("nothing is saved").keys("\n").sees("A yard.");
    player.keys(&format!("{ESC}ql")).sees("High scores");
}

#[test]
fn a_quiz_night_that_finds_no_room_stays_open() {
    let mut player = Player::start(files(&questions("Q", 0..20, &[1])));
    player.evening();
    let mut player = Player::start(filled(player.0.storage));
    player.keys("s3\n1\n").sees("is full").keys("\n").sees("Question 1 of 20");
    player.keys(&format!("{ESC}s")).sees("is full").keys(&format!("s1d{ESC}")).sees("Paused").keys("s");
    player.restart(|_| {}).sees("Resume the quiz night");
}

#[test]
fn the_games_of_an_absent_book_show_its_title_which_goes_with_the_last() {
    let mut player = in_the_yard(game());
    player.keys(&format!("{ESC}s3{ESC}1")).restart(|files| _ = files.0.remove("Tale.pack"));
    player.keys("d").sees("There are no adventures").click("Saved games");
    player.sees("1  Tale").sees("Section 2, turn 2 (3)").sees("2  Tale").sees("Section 3, turn 3 (auto)");
    player.keys("1\n").sees("2  Tale").keys("1d").sees("1  Tale").keys("1d").sees("There are no saved games");
    let records = &stored(&mut player.keys(ESC).0.storage).records;
    assert!(!records.has_any(Kind::Adventure) && !records.has_any(Kind::BookTitle));
}

#[test]
fn the_list_turns_its_pages_and_fits_in_both_languages() {
    for (keys, full) in [("d", "is full"), ("lu", "ist voll")] {
        let mut player = Player::start(game());
        player.keys(keys).send(Event::Menu(MenuItem::Title));
        let mut player = Player::start(filled(player.0.storage));
        player.keys(keys.trim_start_matches('l')).keys("s").sees("(1/2)").keys("m").sees("111").keys("2");
        player.keys(&format!("{ESC}m")).sees("101").keys(&format!("{ESC}111{ESC}"));
        player.send(Event::Menu(MenuItem::Title)).sees(full);
        assert!(player.0.app.has_distinct_hotkeys());
        assert_eq!(player.0.app.take_clipped(), None);
    }
}

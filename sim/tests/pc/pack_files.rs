//! Every pack in a folder plays or is named.

use crate::player::{GAME, Player, files, pack, questions};
use crate::tales;
use questling::headless::Headless;
use questling::storage::Folders;
use questling_author::book::source::Source;
use questling_author::files::Files;
use questling_core::platform::{Event, Key, Storage};

fn quiz(title: &str) -> Vec<u8> {
    pack(title, &questions(title, 0..10, &[1]))
}

/// Goes through the notices, and returns them.
fn notices(player: &mut Player) -> Vec<String> {
    let mut all = Vec::new();
    while player.shows("Please note") {
        all.push(player.0.text());
        player.keys("\n");
    }
    all
}

fn folder_with(packs: &[(&str, Vec<u8>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    packs.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

fn screen_after(storage: impl Storage, keys: &str) -> String {
    let mut game = Headless::start(storage, "").unwrap();
    keys.bytes().for_each(|key| _ = game.with(|app, io| app.handle(Event::Key(Key(key)), io)));
    game.text()
}

#[test]
fn packs_play_whatever_their_files_are_called() {
    let long = "x".repeat(150);
    let names = [
        "Game.pack",
        "Questling",
        "notes.txt",
        "Реки.pack",
        "Горы.pack",
        "山.pack",
        "珊.pack",
        "⅓.pack",
        &format!("a{long}.pack"),
        &format!("b{long}.pack"),
    ];
    let titles = (0..names.len()).map(|number| format!("Title {number}"));
    let packs: Vec<_> = names.into_iter().zip(titles.clone().map(|title| quiz(&title))).collect();
    let folder = folder_with(&packs);
    let topics = screen_after(Folders::new(GAME.clone(), Some(folder.path()), false), "st");
    assert!(titles.clone().all(|title| topics.contains(&title)), "{topics}");
}

#[test]
fn names_that_differ_in_case_alone_both_play() {
    let mut files = files(&questions("Q", 0..10, &[1]));
    files.add("club.pack", quiz("Lower"));
    files.add("CLUB.PACK", quiz("Upper"));
    Player::start(files).keys("st").sees("Pack: Club").sees("Pack: Lower").sees("Pack: Upper");
}

#[test]
fn a_pack_plays_beside_one_of_its_name_from_another_folder_or_a_mod() {
    let [data, beside] = ["Data", "Beside"].map(|title| folder_with(&[("Pub.pack", quiz(title))]));
    let mut storage = Folders::new(GAME.clone(), Some(data.path()), false);
    storage.add_packs(beside.path());
    let mut modded = GAME.clone();
    modded.add("Pub.pack", quiz("Mod"));
    storage.replace_packs(modded);
    let topics = screen_after(storage, "st");
    assert!(["Pack: Data", "Pack: Beside", "Pack: Mod"].iter().all(|row| topics.contains(row)), "{topics}");
}

#[test]
fn a_copy_of_the_drawer_in_the_data_folder_brings_no_notice() {
    let built_in = files(&questions("Q", 0..10, &[1]));
    let mut other_release = built_in.0["Game.pack"].clone();
    other_release.push(0);
    let folder = folder_with(&[
        ("Game.pack", other_release),
        ("Club.pack", built_in.0["Club.pack"].clone()),
        ("Pub.pack", quiz("Pub")),
    ]);
    let mut storage = Folders::new(built_in, Some(folder.path()), false);
    storage.add_packs(folder.path());
    assert!(screen_after(storage, "s").contains("Topics: 20 questions"));
}

#[test]
fn a_faulty_pack_is_named_in_letters_that_the_game_has() {
    for (name, shown) in [("Реки.pack", "Reki.pack is damaged"), ("Game.pack", "Game (2).pack is damaged")]
    {
        let folder = folder_with(&[(name, b"rubbish".into())]);
        assert!(screen_after(Folders::new(GAME.clone(), Some(folder.path()), false), "").contains(shown));
    }
}

#[test]
fn every_pack_that_is_left_out_is_named_once_with_its_cause() {
    let mut files = GAME.clone();
    (0..22).for_each(|number| files.add(format!("P{number:02}.pack"), quiz(&format!("T{number}"))));
    files.add("A.pack", "rubbish");
    files.add("P03 again.pack", b"QLPK\0\x09");
    files.add("P04b.pack", quiz("T4"));
    files.add("P05 tale.pack", tales::pack(&tales::source("1\nOver.\n#\n", &[])));
    let mut player = Player::start(files);
    let expected = [
        "A.pack is damaged",
        "P03 again.pack is for another version",
        "P04b.pack is left out, because",
        "P20.pack is left out: there is room",
        "P21.pack is left out: there is room",
    ];
    let told = notices(&mut player);
    assert!(
        told.len() == expected.len() && told.iter().zip(expected).all(|(a, b)| a.contains(b)),
        "{told:#?}"
    );
    assert_eq!(player.keys("d").0.text().matches("Tale").count(), 1);
    player.keys("\x1bs").sees("Topics: 200 questions");
}

#[test]
fn every_book_beyond_the_shelf_is_named() {
    let mut files = GAME.clone();
    for number in 9..24 {
        let book = Source { id: format!("tale{number}"), ..tales::source("1\nOver.\n#\n", &[]) };
        files.add(format!("{number:02}.pack"), tales::pack(&book));
    }
    let told = notices(&mut Player::start(files));
    assert!(told.len() == 2 && told[0].contains("22.pack") && told[1].contains("23.pack"), "{told:#?}");
}

#[test]
fn the_last_book_of_a_full_shelf_opens() {
    let mut files = GAME.clone();
    for number in 1..=13 {
        let book =
            Source { id: format!("tale{number}"), ..tales::source(&format!("1\nTale {number}.\n#\n"), &[]) };
        files.add(format!("{number:02}.pack"), tales::pack(&book));
    }
    let mut player = Player::start(files);
    assert!(player.keys("d").0.app.has_distinct_hotkeys());
    player.keys("d11").sees("Tale 13.");
}

#[test]
fn packs_are_found_among_a_thousand_other_files() {
    let mut files = GAME.clone();
    (0..1000).for_each(|number| files.add(format!("Holiday photograph {number}.iff"), "FORM"));
    files.add("Walks in the hills and the dales.pack", quiz("Walks"));
    ["A broken one.pack", "Yet another that is broken.pack"].iter().for_each(|&name| files.add(name, "x"));
    let mut player = Player::start(files);
    assert_eq!(notices(&mut player).len(), 2);
    player.keys("s").sees("Topics: 10 questions");
}

#[test]
fn all_packs_that_prove_damaged_at_the_start_of_a_game_are_named() {
    let mut player = Player::with(20);
    let damaged = ["One.pack", "Two.pack"];
    player.restart(|files| damaged.iter().for_each(|&name| files.add(name, quiz(name))));
    let Files(on_disk) = &mut player.0.storage;
    damaged.iter().for_each(|&name| on_disk.get_mut(name).unwrap().clear());
    let told = notices(player.keys("s"));
    assert!(told.len() == 2 && told.iter().zip(damaged).all(|(a, b)| a.contains(b)), "{told:#?}");
}

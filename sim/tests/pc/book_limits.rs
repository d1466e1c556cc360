//! Books at their stated limits, and messages that name the true cause beyond them.

use crate::player::{GAME, Player};
use crate::shell::Shell;
use crate::tales::{self, HEAD};
use questling_author::book::additions::Moment;
use questling_author::book::source::Source;

fn check(sections: &str, status: i32) -> String {
    Shell::with(&[("tale.txt", &format!("{HEAD}{sections}"))]).run("check tale.txt", status).0
}

#[test]
fn a_section_of_8000_characters_shows_whole_however_many_paragraphs_it_has() {
    for paragraphs in [1, 80, 1000] {
        let text = format!("{}\n", "é".repeat(8000 / paragraphs)).repeat(paragraphs);
        let shell = Shell::with(&[("tale.txt", &format!("{HEAD}1\n{text}#\n"))]);
        assert_eq!(shell.run("play tale.txt", 0).0.matches('é').count(), 8000);
        assert!(check(&format!("1\nx{text}#\n"), 1).contains("limit of 8000 characters"));
    }
    let said = check(&format!("1\n{}#\n", "abcd\n".repeat(2000)), 1);
    assert!(said.contains("limit of 9000 characters and line ends"), "{said}");
}

#[test]
fn the_limit_of_an_expression_counts_characters() {
    let sum = |characters: usize| format!("1\n[[GELD; 1–{} ]]\n#\n", "0".repeat(characters - 2));
    check(&sum(1000), 0);
    assert!(check(&sum(1001), 1).contains("limit of 1000 characters"));
}

#[test]
fn an_introduction_that_no_page_holds_gets_a_warning() {
    let book = HEAD.replace("The cover.", &"A long way round. ".repeat(700)) + "1\n#\n";
    assert!(Shell::with(&[("tale.txt", &book)]).run("check tale.txt", 0).0.contains("only about 11000 show"));
}

#[test]
fn two_books_from_files_of_one_name_are_told_to_have_one_id() {
    let book = |title| format!("{}1\n#\n", HEAD.replace("Tale", title));
    let shell = Shell::with(&[("north/saga.txt", &book("Frost")), ("south/Saga.txt", &book("Sand"))]);
    for command in ["pack north/saga.txt south/Saga.txt --out x.pack", "disk north south --only --out x.adf"]
    {
        let errors = shell.run(command, 1).1;
        assert!(errors.contains("the same id") && errors.contains("name of its file or folder"), "{errors}");
    }
    let mut files = GAME.clone();
    for folder in ["north", "south"] {
        shell.run(&format!("pack {folder} --out {folder}.pack"), 0);
        files.add(format!("{folder}.pack"), shell.read(&format!("{folder}.pack")));
    }
    Player::start(files).sees("A book in south").sees("same name");
}

#[test]
fn a_picture_follows_the_last_of_a_thousand_moments_that_holds() {
    let world = r#"{"start": {"day": 700}, "portrait": "face", "places": [{"id": "all", "name": "All", "sections": [1], "picture": "view"}]}"#;
    let screen_with = |face: Vec<(Moment, String)>, view: Vec<(Moment, String)>| {
        let mut source: Source = tales::source("1\nHere.\n#\n", &[("world.json", world)]);
        source.additions.looks.extend([("face".into(), face), ("view".into(), view)]);
        tales::reader(&source).0.screen
    };
    let always = |name: &str| vec![(Moment::default(), name.to_owned())];
    let by_day = |usual: &str, days: std::ops::Range<i32>| {
        let from = |day: i32| {
            (Moment(vec![("day", vec![day..=day + 9])]), if day == 700 { "c" } else { "b" }.into())
        };
        [always(usual), days.map(from).collect()].concat()
    };
    let expected = screen_with(always("c"), always("c"));
    assert!(screen_with(by_day("a", 1..1001), by_day("", 1..1001)) == expected);
    assert!(screen_with(by_day("a", 1..62), by_day("a", 1..62)) == screen_with(always("a"), always("a")));
    assert!(screen_with(always("c"), by_day("", 1..62)) != expected);
}

#[test]
fn a_placeholder_in_a_list_keeps_room_for_the_longest_name() {
    let world = r#"{"items": [{"id": "cup", "name": "Cup", "start": 1, "summary": "Won by {vorname} at {LeP} years"}]}"#;
    let mut player = tales::reader(&tales::source("1\nHere.\n#\n", &[("world.json", world)]));
    player.keys("g").sees("Won by Kim").sees("at 20 years");
}

#[test]
fn turning_through_a_long_list_leaves_its_numbers_and_the_frame_intact() {
    let items: Vec<String> =
        (0..256).map(|n| format!(r#"{{"id": "i{n}", "name": "Thing {n}", "start": 2}}"#)).collect();
    let world = format!(r#"{{"items": [{}]}}"#, items.join(","));
    let mut player =
        tales::reader(&tales::source("1\nHere.\nOn. [2]\n#\n2\nThere.\n#\n", &[("world.json", &world)]));
    let first_page = player.keys("g").sees("Thing 0").0.text();
    for _ in 0..3 {
        while !player.keys("n").shows("Page 1: ") {
            player.sees("Life      20/20");
        }
        assert_eq!(player.0.text(), first_page);
    }
}

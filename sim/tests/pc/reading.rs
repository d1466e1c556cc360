//! Books on the screen: pages, dice, fights, undo and saved games.

use crate::player::{ESC, Player};
use crate::tales::{game_with, pack, reader, source};
use questling_core::platform::{Event, MenuItem, colour};
use questling_core::store::slots::FILES;

const CLIMB: &str = "1\nA wall.\n[[WERT;X;=7]]\nOn. [2]\n#\n2\n[[WERT;Y;=W1000]]\nAt {X} you roll {Y}.\n\
    [[PROBE;Climbing;0;MU;KL;IN;3;3]]\n#\n3\n[[AP;5;for the climb;1]]\nThe top.\n#\n";

fn line_with(player: &mut Player, text: &str) -> String {
    player.sees(text).0.text().lines().find(|line| line.contains(text)).unwrap().into()
}

#[test]
fn a_check_shows_its_chance_then_its_dice_and_the_ending_its_rewards() {
    let mut player = reader(&source(CLIMB, &[]));
    player.keys("1").sees("Check: Climbing 5 (MU 12, KL 12, IN 12)").sees("Roll the dice (chance: 53%)");
    player.keys("1").sees("Courage (MU): ").sees("Intuition (IN): ").sees(" against 12");
    player.keys("1").sees("The top.").keys("1").sees("Experience: 5").sees("100%").sees("5 AP for the climb");
    player.click("The end").sees("Statistics");
}

#[test]
fn neither_undo_nor_loading_rolls_again() {
    let mut player = reader(&source(CLIMB, &[]));
    let rolled = line_with(player.keys("1"), "you roll");
    player.keys(&format!("{ESC}s1{ESC}"));
    let dice = player.keys("1").0.text();
    assert_eq!(player.keys("u1").0.text(), dice);
    assert_eq!(line_with(player.keys("uu").sees("A wall.").keys("1"), "you roll"), rolled);
    player.restart(|_| {}).keys("d1").click("Load a saved game").click("Section 2, turn 2");
    assert_eq!(player.keys("1").0.text(), dice);
}

#[test]
fn leaving_saves_and_the_game_goes_on_after_the_author_has_changed_the_book() {
    let mut player = reader(&source(CLIMB, &[]));
    player.keys("1").send(Event::Menu(MenuItem::Title));
    let changed = format!("0\nA new start. [1]\n#\n{}", CLIMB.replace("At {X} you", "Now, at {X}, you"));
    player.restart(|files| files.add("Tale.pack", pack(&source(&changed, &[]))));
    player.keys("d11").sees("Now, at 7, you roll").sees("Roll the dice");
}

#[test]
fn a_save_in_a_section_that_is_gone_says_so_and_stays() {
    let mut player = reader(&source(CLIMB, &[]));
    player.keys("1").restart(|files| files.add("Tale.pack", pack(&source("1\nAll is new.\n#\n", &[]))));
    player.keys("d11").sees("saved in section 2, which the book no longer");
    player
        .restart(|files| files.add("Tale.pack", pack(&source(CLIMB, &[]))))
        .keys("d11")
        .sees("At 7 you roll");
}

#[test]
fn a_changed_hero_sets_out_under_the_new_name() {
    let mut player = Player::start(game_with(pack(&source("1\n{vorname} has {MU} and {LeP}.\n#\n", &[]))));
    player.keys("d112").click("First name").keys("Jo\n").click("Courage").keys("++").click("Life").keys("-");
    player.keys(&format!("{ESC}1")).sees("Jo has 14 and 19.").keys("h").sees("Jo Stone").sees("19/19");
}

#[test]
fn a_long_page_turns_and_its_choices_stay_together() {
    let text = format!(
        "1\n{}\n{}\nLeft. [2]\nRight. [2]\nBack. [2]\n#\n2\nDone.\n#\n",
        "x".repeat(120),
        "word ".repeat(120)
    );
    let mut player = reader(&source(&text, &[]));
    player.sees(&"x".repeat(50)).sees("More (1/2)").misses("Left.");
    player.keys("\n").sees("1  Left.").sees("3  Back.");
    for away_and_back in ["h\n", "\x1b\x1b", "\x1bs1\x1b"] {
        player.keys(away_and_back).sees("More (2/2)");
    }
    player.keys("3").sees("Done.");
}

#[test]
fn a_fight_goes_round_by_round_or_is_played_out() {
    let fight = "1\n[[KAMPF;AB;8;3;1;0;40;40;0;0;0;ja;ja;3;3;2;They flee.;2;You fall.]]\n#\n2\nAfter.\n#\n";
    let mut player = reader(&source(fight, &[]));
    player.keys("1").sees("Opponent").sees("Yield").keys("\n").sees("Round 1").sees("Kim attacks: ");
    player.click("Fight it out");
    assert!(player.shows("Victory!") || player.shows("Defeat."));
    player.keys("u").sees("Round 1").click("Yield").sees("You fall.").keys("\n").sees("After.");
}

#[test]
fn with_a_clock_a_fight_that_plays_itself_out_shows_each_round_until_a_key_stops_it() {
    let fight = "1\n[[KAMPF;A;2;3;1;0;60;60;0;0;0;ja;ja;3;3;2;They flee.;2;You fall.]]\n#\n2\nAfter.\n#\n";
    let (mut at_once, mut player) = (reader(&source(fight, &[])), reader(&source(fight, &[])));
    player.0.app.animate();
    player.keys("1").click("Fight it out");
    let mut rounds = vec![line_with(&mut player, "Round ")];
    while player.0.app.wants_ticks() {
        rounds.push(line_with(player.send(Event::Tick(1)), "Round "));
    }
    rounds.dedup();
    assert!(rounds.len() > 5);
    assert!(
        (1..).zip(&rounds).all(|(number, line)| line.trim().ends_with(&format!("Round {number}"))),
        "{rounds:?}"
    );
    assert_eq!(player.0.text(), at_once.keys("1").click("Fight it out").0.text());

    player.keys("u").sees("60 ").click("Fight it out").keys("x").sees("Round 1");
    assert!(!player.0.app.wants_ticks());
}

const WORLD: &str = r#"{"places": [{"id": "inn", "name": "Inn", "sections": [2]}],
    "persons": [{"id": "ada", "name": "Ada", "companion": {"life": 9}}], "items": [{"id": "key", "name": "Iron key"}]}"#;
const STORY: &str = r#"{"storyVersion": 1,
    "flags": [{"id": "doom", "kind": "number", "initial": 0, "clock": {"title": "Doom", "segments": 4}}],
    "events": [{"id": "in", "when": {"on": "arrive", "place": "inn"},
        "do": [{"tell": "The door slams."}, {"add": "doom", "amount": 3}, {"recruit": "ada"}, {"give": {"item": "key"}}]}]}"#;
const INN: &str = "1\nThe street.\nIn. [2]\n#\n2\nThe inn.\nStay. [2]\nEnd. [3]\n#\n3\nOver.\n#\n";

#[test]
fn undo_takes_back_all_that_the_story_did_in_a_turn() {
    let mut player = reader(&source(INN, &[("world.json", WORLD), ("story.json", STORY)]));
    let before = player.0.text();
    player.keys("1").sees("The door slams.").sees("3/4").keys("g").sees("Iron key").keys("p").sees("9/9");
    player.keys("u").sees("You travel alone.").keys("g").sees("Nothing yet.");
    assert_eq!(player.keys("s").0.text(), before);
    player.keys("1").sees("The door slams.");
}

#[test]
fn a_story_that_is_edited_in_mid_game_keeps_what_has_happened() {
    let mut player = reader(&source(INN, &[("world.json", WORLD), ("story.json", STORY)]));
    let edited = STORY.replace("slams", "creaks").replace(r#""initial": 0"#, r#""initial": 1"#).replace(
        r#""events": ["#,
        r#""events": [{"id": "new", "when": {"on": "turn", "turn": 2}, "do": [{"tell": "A new thing."}]},"#,
    );
    player.keys("1").restart(|files| {
        files.add("Tale.pack", pack(&source(INN, &[("world.json", WORLD), ("story.json", &edited)])))
    });
    player.keys("d11").sees("A new thing.").sees("3/4");
    player.misses("The door");
    player.keys("1").sees("3/4");
    assert!(!player.shows("The door") && !player.shows("A new thing."));
}

#[test]
fn a_book_and_a_saved_game_of_version_1_open_whole() {
    let mut files = game_with(include_bytes!("../fixtures/v1/Tale.pack").into());
    files.add(FILES[0], include_bytes!("../fixtures/v1/Adventure"));
    for pack in
        [files.0["Tale.pack"].clone(), pack(&source(INN, &[("world.json", WORLD), ("story.json", STORY)]))]
    {
        files.add("Tale.pack", pack);
        let mut player = Player::start(files.clone());
        player
            .keys("d11")
            .sees("The inn.")
            .sees("Jo")
            .sees("3/4")
            .keys("g")
            .sees("Iron key")
            .keys("p")
            .sees("Ada");
        player.keys(&format!("{ESC}l1")).sees("The street.").sees("0/4");
    }
}

#[test]
fn earlier_pages_are_read_again_and_the_game_stays_where_it_is() {
    let mut player =
        reader(&source("1\nFirst. \nOn. [2]\n#\n2\nSecond.\nOn. [3]\n#\n3\nThird.\nOn. [1]\n#\n", &[]));
    let present = player.keys("11").0.text();
    player.keys(&format!("{ESC}r")).sees("Second.").click("The page before").sees("First.");
    assert_eq!(player.click("Back to the present").0.text(), present);
    player.keys("u").sees("Second.");
}

#[test]
fn the_line_under_a_hotkey_keeps_clear_of_its_tail() {
    let mut player = reader(&source(CLIMB, &[]));
    let (x, y) = player.keys(ESC).0.screen.find(b"quit").unwrap();
    let pen = |down: u16| player.0.screen.pixels.pens[usize::from(y + down) * 640 + usize::from(x)];
    assert_eq!([pen(8), pen(9)], [colour::BLUE, colour::WHITE]);
}

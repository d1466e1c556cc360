//! Saved games that wait for something which the book has lost since.

use crate::player::Player;
use crate::tales::{pack, reader, source};
use questling_author::book::source::Source;

const WORLD: &str = r#"{"places": [{"id": "pit", "name": "Pit", "sections": [3]}],
    "creatures": [{"id": "ox", "name": "Ox", "life": 400, "AT": 1}]}"#;
const FIGHT: &str = r#"{"fight": "duel"}"#;

/// Something happens in the first turn, and the fight in the second.
fn tale(first_section: &str, action: &str) -> Source {
    let story = format!(
        r#"{{"storyVersion": 1, "fights": [{{"id": "duel", "creatures": [{{"creature": "ox"}}]}}],
        "endings": [{{"id": "doom", "title": "Doom"}}],
        "events": [{{"id": "one", "when": {{"on": "start"}}, "do": [{action}]}},
            {{"id": "two", "when": {{"on": "turn", "turn": 2}}, "do": [{FIGHT}]}}]}}"#
    );
    let text = format!("1\nThe field.\n{first_section}\n#\n2\nThe lane.\nOn. [3]\n#\n3\nThe pit.\n#\n");
    source(&text, &[("world.json", WORLD), ("story.json", &story)])
}

fn renamed(mut tale: Source) -> Source {
    for file in ["world.json", "story.json"] {
        let text = String::from_utf8(tale.files.0[file].clone()).unwrap();
        tale.files.add(file, text.replace("duel", "brawl").replace("doom", "fate").replace("pit", "hole"));
    }
    tale
}

fn without_story(mut tale: Source) -> Source {
    tale.files.0.retain(|name, _| name == "book.txt");
    tale
}

fn go_on_with<'p>(player: &'p mut Player, tale: &Source) -> &'p mut Player {
    player.restart(|files| files.add("Tale.pack", pack(tale))).keys("d11")
}

#[test]
fn the_section_goes_on_at_any_stage_of_a_fight_that_is_gone() {
    for (ways, next) in [("Walk. [2]", "Walk."), ("[[PROBE;MU;0;2;2]]", "Roll the dice")] {
        for (keys, stage) in [("", "Fight!"), ("1", "Yield"), ("111", "Round 2"), ("113", "Defeat")] {
            for change in [renamed, without_story] {
                let mut player = reader(&tale(ways, FIGHT));
                player.keys(keys).sees(stage);
                go_on_with(&mut player, &change(tale(ways, FIGHT))).sees("The field.").sees(next);
            }
        }
    }
}

#[test]
fn a_fight_that_is_gone_does_not_hold_up_later_ones() {
    let mut player = reader(&tale("Walk. [2]", FIGHT));
    go_on_with(player.keys("11"), &renamed(tale("Walk. [2]", FIGHT)))
        .keys("1")
        .sees("The lane.")
        .sees("Fight!");
}

#[test]
fn a_fight_that_is_still_there_goes_on_in_its_round() {
    let mut player = reader(&tale("Walk. [2]", FIGHT));
    go_on_with(player.keys("111"), &tale("Run. [2]", FIGHT)).sees("Round 2").sees("Ox");
}

#[test]
fn a_fight_that_returns_with_its_story_starts_from_its_beginning() {
    let whole = tale("[[PROBE;MU;0;2;2]]", FIGHT);
    let mut player = reader(&whole);
    go_on_with(&mut player, &without_story(whole.clone())).keys("1").sees(" against 12");
    go_on_with(&mut player, &whole).sees("The field.").sees("Fight!");
}

#[test]
fn the_section_goes_on_without_a_move_or_an_ending_that_is_gone() {
    for action in [r#"{"move": "pit"}"#, r#"{"ending": "doom"}"#] {
        for change in [renamed, without_story] {
            let mut player = reader(&tale("Walk. [2]", action));
            player.misses("Walk.");
            go_on_with(&mut player, &change(tale("Walk. [2]", action))).click("Walk.").sees("The lane.");
        }
    }
}

#[test]
fn the_section_goes_on_without_a_check_or_a_fight_of_its_own_that_is_gone() {
    for challenge in ["[[PROBE;MU;0;2;2]]", "[[KAMPF;A;8;3;1;0;40;40;0;0;0;ja;ja;3;3;2;;2;]]"] {
        let mut player = reader(&without_story(tale(challenge, FIGHT)));
        go_on_with(player.keys("1"), &without_story(tale("Walk. [2]", FIGHT)))
            .sees("The field.")
            .sees("Walk.");
    }
}

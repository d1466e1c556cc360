//! A book's buttons and chips: reaching them, and what pressing one does to the page.

use crate::player::{ESC, Player};
use crate::tales::{self, pack, reader, source};
use questling_author::book::source::Source;
use serde_json::{Value, json};

const WORLD: &str = r#"{"persons": [{"id": "ada", "name": "Ada"}], "buttons": [
    {"id": "beg", "label": "Beg", "do": "[[GELD;5]]"},
    {"id": "spend", "label": "Spend", "do": "[[GELD;-5]]"},
    {"id": "call", "label": "Call", "do": "[[TREFFEN;ada]][[TAT;call]]"},
    {"id": "hum", "label": "Hum", "tell": "You hum."}]}"#;

fn tale(first_section: &str) -> Source {
    source(&format!("1\n{first_section}\nLeave. [2]\n#\n2\nOut.\n#\n"), &[("world.json", WORLD)])
}

#[test]
fn texts_and_links_follow_a_button_and_its_undo() {
    let mut player = reader(&tale(
        "[[GELD;5]][[TEXT1;H < 5;Broke.]]\nPurse: {H}. {TEXT1}\n[[LINK;H >= 10;2;Buy a goat.;H;2;Buy a bun.]]",
    ));
    player.sees("Purse: 5.").sees("Buy a bun.");
    player.click("Beg").sees("Purse: 10.").sees("Buy a goat.").misses("Buy a bun.");
    player.click("Spend").click("Spend").sees("Purse: 0. Broke.").misses("Buy a");
    player.keys("u").sees("Purse: 5.").misses("Broke.").sees("Buy a bun.");
    player.click("Beg").restart(|_| {}).keys("d11").sees("Purse: 10.").click("Spend").sees("Buy a bun.");
}

#[test]
fn what_a_button_leaves_alone_stays_as_the_section_saw_it() {
    let mut player = reader(&tale(
        "[[TEXT1;X == 0;First visit.]][[TEXT2;X == 0 && H;New and rich.]][[WERT1;X;+3]][[TEXT3;X == 3 && H;Known.]]\n\
         {TEXT1} {TEXT2} {TEXT3} Gained {WERT1}, have {X}.",
    ));
    player.click("Hum").sees("First visit. Gained 3, have 3.");
    player.click("Beg").sees("First visit. New and rich. Known. Gained 3, have");
}

#[test]
fn a_text_follows_the_story_s_answer_to_a_button() {
    let mut tale = tale("[[TEXT1;met_ada;She waves.]][[TEXT2;open;The gate is open.]]\n{TEXT1} {TEXT2}");
    tale.files.add(
        "story.json",
        r#"{"storyVersion": 1, "flags": [{"id": "open", "kind": "bool", "initial": false}],
        "cutscenes": [{"id": "c", "kind": "pages", "pages": [{"text": "A creak."}]}],
        "events": [{"id": "e", "when": {"on": "deed", "deed": "call"}, "do": [{"cutscene": "c"}, {"set": "open", "value": true}]}]}"#,
    );
    reader(&tale)
        .misses("waves")
        .click("Call")
        .sees("A creak.")
        .keys("1")
        .sees("She waves. The gate is open.");
}

#[test]
fn each_die_of_a_condition_is_rolled_once_and_only_when_it_is_needed() {
    let book =
        tales::read(&tale("[[TEXT1;W6 + H > 8;High.]][[TEXT2;H && W6 == 6;Lucky.]]\nNow: {TEXT1} {TEXT2}"));
    let mut session = tales::session(&book, "en");
    session.loaded_dice = vec![4, 6, 1, 1];
    session.begin(1).unwrap();
    let (beg, spend) = (1, 2);
    for (button, text) in [(beg, "Now: High. Lucky."), (spend, "Now:"), (beg, "Now: High. Lucky.")] {
        session.choose(&session.choices()[button]).unwrap();
        assert_eq!(session.text(&session.items()[0]), text);
        assert_eq!(session.loaded_dice, [1, 1]);
    }
}

#[test]
fn links_follow_buttons_that_the_book_has_got_since_the_game_was_saved() {
    let section = "[[WERT;X;=1]]\n[[LINK;X && H;2;Pay.]]";
    let mut plain = tale(section);
    plain.files.add("world.json", "{}");
    let mut player = reader(&plain);
    player.restart(|files| files.add("Tale.pack", pack(&tale(section)))).keys("d11");
    player.misses("Pay.").click("Beg").sees("Pay.");
}

/// With so many buttons and chips, whose labels are that long and end in their number.
fn crowded(count: usize, length: usize) -> (Player, Vec<String>) {
    let label =
        |word: &str, number: usize| format!("{}{word}{number:02}", "ab ".repeat(30).split_at(length - 5).0);
    let button = |n| json!({"id": format!("b{n}"), "label": label("Use", n), "tell": format!("Used {n}.")});
    let chip = |n| json!({"id": format!("c{n}"), "text": label("Tag", n)});
    let world = json!({"buttons": (0..count).map(button).collect::<Value>(), "chips": (0..count).map(chip).collect::<Value>()});
    let book =
        source("1\nA room.\nOn. [2]\n#\n2\n[[PROBE;MU;0;1;1]]\n#\n", &[("world.json", &world.to_string())]);
    (reader(&book), (0..count).map(|number| label("Use", number)).collect())
}

/// Turns to the screen of the list of all chips and buttons that has a text, unless it shows already.
fn find<'p>(player: &'p mut Player, text: &str) -> &'p mut Player {
    if !player.shows(text) {
        player.keys("a");
    }
    for _ in 0..9 {
        if !player.shows(text) {
            player.keys("m");
        }
    }
    player.sees(text)
}

#[test]
fn six_buttons_of_some_length_show_whole_beside_the_text() {
    let (mut player, labels) = crowded(6, 14);
    labels.iter().for_each(|label| _ = player.sees(label));
    player.misses("All...").sees("A room.").click("Use05").sees("Used 5.");
}

#[test]
fn any_number_of_buttons_and_chips_of_any_length_can_be_read_and_pressed() {
    for (count, length) in [(1, 80), (5, 30), (12, 10), (13, 10), (16, 5), (16, 80)] {
        let (mut player, _) = crowded(count, length);
        for number in 0..count {
            find(&mut player, &format!("Use{number:02}")).click(&format!("Use{number:02}"));
            assert!(
                player.shows(&format!("Used {number}."))
                    || player.keys("m").shows(&format!("Used {number}."))
            );
            find(&mut player, &format!("Tag{number:02}")).keys(ESC);
            if !player.shows("Undo") {
                player.keys(ESC);
            }
        }
    }
}

#[test]
fn the_list_of_all_buttons_presses_none_before_a_check() {
    let (mut player, _) = crowded(16, 5);
    player.keys("1").sees("Roll the dice");
    find(&mut player, "Use15").click("Use15").misses("Used 15.");
}

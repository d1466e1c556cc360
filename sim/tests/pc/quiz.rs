//! Classic and Party.

use crate::player::{ESC, Player};
use questling_core::platform::{Event, MenuItem};

#[test]
fn an_answer_shows_its_verdict_and_note() {
    let mut player = Player::with(50);
    let text = player.keys("s1110Ada\n").click("Nay").0.text();
    assert_eq!(
        text,
        " Question 1 of 10                                                 Birds  ★★★
                               Q2 of Birds at 3?
                                           ✗●    Nay
   ✓◆    Aye
  ✗ Sorry, Ada. Answer ◆ is right.
  A note.
  Ada                ✗● 0
  Pause (Esc)                                                   ►   Continue
"
    );
}

#[test]
fn a_shared_question_hides_the_answer_until_everyone_has_chosen() {
    let screen_after = |first: &str| {
        let mut player = Player::with(50);
        player.keys("s12110Ada\nBob\n").click(first);
        player
    };
    assert!(screen_after("Aye").0.screen == screen_after("Nay").0.screen);
    screen_after("Nay").click("Aye").sees("✓◆ 1").sees("✗● 0").sees("A note.");
}

#[test]
fn the_high_scores_go_by_percentage_and_mark_the_new_entry() {
    let mut player = Player::with(50);
    player.keys("s1120Ada\n").click("Nay").keys("\n").answer(19);
    player.sees("19 of 20   95%").restart(|_| {}).keys("s1110nBob\n").answer(10);
    let text = player.keys("\n").0.text();
    let rows: Vec<String> =
        text.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows[1..3], ["1. Bob 10 of 10 100% ★ new", "2. Ada 19 of 20 95%"]);
    player.keys("p").sees("Nobody has finished a game yet.");
}

#[test]
fn escape_leads_back_from_every_step() {
    let mut player = Player::with(100);
    player.keys("s12215Ada\n");
    for heading in [
        "Who is player 1?",
        "How many questions",
        "The same questions",
        "How many players",
        "Choose a game",
        "Start",
    ] {
        player.keys(ESC).sees(heading);
    }
    player.keys("s1110\n").keys(ESC).sees("Paused").keys("c").sees("Start");
}

#[test]
fn the_timer_runs_out_but_not_in_a_pause() {
    let mut player = Player::with(50);
    player.keys("si1110Ada\n").send(Event::Tick(41)).sees("Time: 6");
    player.keys(ESC).send(Event::Tick(600)).misses("Aye");
    player.keys("p").sees("Time: 6").send(Event::Tick(59)).sees("Too late, Ada.");
    assert!(!player.0.app.wants_ticks());
}

#[test]
fn a_party_has_a_joker_a_wager_and_its_own_table() {
    let mut player = Player::with(50);
    player.keys("s2110Ada\nj");
    assert_eq!(["Aye", "Nay", "Nix", "Non"].iter().filter(|answer| player.shows(answer)).count(), 2);
    player.answer(10);
    // Twice the five difficulties, each with the whole bonus for speed.
    player.sees("Your wager, Ada?").sees("4000 points").keys("3").sees("Final question").answer(1);
    player.sees("6000 points").keys("\n").sees("High scores: Party").sees("600 each");
    player.keys("c").sees("Nobody has finished");
}

#[test]
fn a_name_can_be_clicked_changed_and_deleted() {
    let mut player = Player::with(50);
    player.keys("s1110").click("Z").click("ö").click("Erase").click("OK").answer(10);
    player.restart(|_| {}).keys("s1110a\noe\n").sees("Zoe").send(Event::Menu(MenuItem::Title));
    player
        .keys("h")
        .sees("1. Zoe")
        .keys("\nt")
        .sees("Statistics: Zoe")
        .sees("Games: 1   Wins: 0   Right answers: 10 of 10");
    player.sees("★★★★★  █████████████████████████ 2/2").sees("Birds");
    player
        .keys("\ns1110d\n")
        .sees("Delete Zoe?")
        .keys("d")
        .restart(|_| {})
        .keys("t")
        .sees("Nobody has played yet.");
}

#[test]
fn the_language_is_remembered_and_an_own_pack_shows_in_both() {
    Player::with(50).keys("l").restart(|_| {}).keys("s").sees("Wähle ein Spiel").sees("Themen: 50 Fragen");
}

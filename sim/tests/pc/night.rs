//! A quiz night, as its host runs it.

use crate::player::{ESC, EVERYTHING, GAME, Player, files, pack, questions};
use questling_author::files::Files;
use questling_author::results;
use questling_core::platform::Button::{Down, Fire, Left, Right, Up};
use questling_core::platform::{Event, MenuItem, Pad};
use questling_core::store::slots::SEASON_FILES;

/// Two rounds with every kind of question, and a tie-break.
pub const CLUB: &str = "round,kind,points,question,correct,wrong1,wrong2,wrong3,note
Birds,choice,,Which bird hoots?,Owl,Wren,Swift,Rook,Mostly at night.
Birds,open,2,Which bird steals rings?,The magpie,,,,
Sums,number,1.5,How many legs has a crab?,10,,,,
Sums,order,,Smallest first.,Ant,Bee,Cat,Dog,
Tie-break,number,,How many days has a year?,365,,,,
";

/// From the title card through both questions and their answers, to the totals.
const ON_PAPER: &str = "1\n\n\n\n\n\n\n";

impl Player {
    /// From the title to the first title card.
    fn open_night(&mut self, teams: &[&str]) -> &mut Self {
        let count = teams.len().to_string();
        if teams.len() < 10 {
            self.keys("s3\n").keys(&count)
        } else {
            self.keys("s3\n").click(&count)
        };
        for name in teams {
            if self.shows("Who is team") {
                self.keys("n");
            }
            self.keys(&format!("{name}\n"));
        }
        self
    }

    /// From a title card, past the table.
    fn paper_round(&mut self, totals: &[&str]) -> &mut Self {
        self.keys(ON_PAPER).sees("Scores of round");
        totals.iter().for_each(|total| _ = self.keys(&format!("{total}\n")));
        self.keys("\n").sees("After round").keys("r\n")
    }

    /// From the title to the podium.
    pub fn whole_night(&mut self, winner: &str) -> &mut Self {
        self.open_night(&[winner, "Cats"]).paper_round(&["3", "1,5"]).paper_round(&["2", "2"]).sees("wins!")
    }

    /// The screen's lines, each with single spaces.
    fn rows(&mut self) -> Vec<String> {
        self.0.text().lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    }

    fn standings(&mut self) -> Vec<String> {
        let rows = self.keys(ESC).keys("a").rows();
        self.keys("\n\n");
        rows[1..rows.len() - 1].to_vec()
    }

    /// Starts again from what is on the disk, without quitting.
    fn cut_power(&mut self) -> &mut Self {
        *self = Self::start(self.0.storage.clone());
        self
    }
}

fn club() -> Player {
    Player::start(files(CLUB))
}

fn kept(files: &Files) -> String {
    String::from_utf8(results::csv(files.clone()).unwrap()).unwrap()
}

#[test]
fn a_round_on_paper_asks_collects_answers_and_reveals_its_table_from_the_bottom() {
    let mut player = club();
    player.open_night(&["Owls", "Cats", "Bats"]).sees("Round 1 of 2").sees("Birds").sees("Points: 3");
    player.keys("1").sees("Which bird hoots?").misses("Mostly");
    player.keys("\n").sees("steals rings").sees("2 points").misses("magpie");
    player.keys("\n").sees("Hand in your sheets").keys("\n");
    player.sees("Which bird hoots?").misses("Mostly");
    player.keys("\n").sees("Mostly at night.").keys("\n\n").sees("The magpie").keys("\n");
    player.sees("out of 3, as in 0.5").keys("1.5\n3\n\n\n").sees("After round 1");
    assert!(!player.shows("Bats") && player.keys("\n").shows("Bats") && !player.shows("Owls"));
    assert_eq!(player.keys("\n\n").rows()[1..4], ["1. Cats 3", "2. Owls 1½", "3. Bats 0"]);
}

#[test]
fn twenty_four_teams_with_the_longest_names_all_show() {
    let names: Vec<String> = (1..=24).map(|number| format!("The Longest Team Name {number:02}")).collect();
    let totals: Vec<String> = (1..=24).map(|number| format!("{number}.5")).collect();
    let mut player = club();
    player.open_night(&names.iter().map(String::as_str).collect::<Vec<_>>());
    player.paper_round(&totals.iter().map(String::as_str).collect::<Vec<_>>());
    let standings = player.cut_power().keys("rr\n").standings();
    assert_eq!(standings[0], "1. The Longest Team Name 24 24½ 13. The Longest Team Name 12 12½");
    assert_eq!(standings.len(), 12);
    player.keys(ESC).keys("s").keys("t").sees("Nobody has played yet.");
}

#[test]
fn live_the_host_takes_answers_down_judges_open_ones_and_corrects_a_slip() {
    let mut player = club();
    player.open_night(&["Owls", "Cats"]).keys("2").click("Wren").keys("u").click("Owl").click("Rook");
    player.misses("Mostly");
    player.keys("\n").sees("This one goes to Owls.").keys("\n\n").sees("The magpie");
    player.keys("\n").sees("Who gets the points?").sees("☐ Owls").keys("1\n").sees("After round 1");
    player.keys("b").sees("The magpie").keys("c12\n");
    assert_eq!(player.standings(), ["1. Cats 2", "2. Owls 1"]);
    player.keys("\nr\n2").keys("8\n13\n\n").sees("This one goes to Owls.").keys("\np").sees("After round 2");
    assert_eq!(player.standings(), ["1. Owls 2½", "2. Cats 2"]);
}

#[test]
fn teams_answer_by_pads_unseen_and_a_lost_pad_joins_again() {
    let mut player = club();
    player.open_night(&["Owls", "Cats"]).keys("3").pad(1, &[Fire]).pad(2, &[Fire]).sees("Which bird hoots?");
    player.send(Event::PadLost(Pad(1))).sees("presses something").pad(3, &[Fire]);
    let place = player.0.screen.find(b"Owl").unwrap();
    let [right, wrong] = match place {
        (_, ..94) => [Up, Down],
        (_, 122..) => [Down, Up],
        (..320, _) => [Left, Right],
        _ => [Right, Left],
    };
    player.pad(3, &[right]).sees("Answers so far: 1 of 2").pad(1, &[wrong]).sees("2 of 2");
    player.keys("\n").sees("This one goes to Cats.");
}

#[test]
fn the_joystick_that_chooses_pads_stays_the_hosts_and_no_other_works_the_buttons() {
    let mut player = club();
    player.open_night(&["Owls", "Cats"]).pad(1, &[Down, Down, Fire]).sees("☐ The host's joystick");
    player.pad(1, &[Down, Fire]).sees("✓ Amiga: a joystick").pad(2, &[Fire]).pad(7, &[Up]);
    player.pad(2, &[Up, Fire, Fire]).pad(3, &[Fire]).sees("1 of 2").pad(1, &[Fire]).sees("Mostly at night.");
    player.pad(2, &[Fire]).sees("Mostly at night.").pad(1, &[Fire]).sees("steals rings");

    let mut player = club();
    player.open_night(&["Owls"]).pad(1, &[Down, Down]).keys("\n");
    player.misses("The host's joystick");
    player.pad(1, &[Fire, Up, Fire, Fire]).sees("1 of 1");
}

#[test]
fn a_host_who_plays_answers_first_and_has_the_joystick_again_after_resuming() {
    let mut player = club();
    player.open_night(&["Owls", "Cats"]).pad(1, &[Down, Down, Fire, Fire]).sees("✓ The host's joystick");
    player.pad(2, &[Fire]).pad(1, &[Fire]).sees("0 of 2").pad(1, &[Up, Fire, Fire]).sees("1 of 2");
    player.pad(2, &[Up]).pad(1, &[Fire]).sees("Mostly at night.").pad(1, &[Fire, Left, Left, Left, Fire]);
    player.sees("Paused").keys("s").keys("r").sees("Round 1 of 2");
    player.pad(1, &[Fire, Fire]).pad(2, &[Fire]).sees("steals rings").pad(1, &[Fire]).sees("The magpie");
}

#[test]
fn every_decimal_of_a_guess_counts_and_shows() {
    let judged = |guesses: &str| {
        let mut player = Player::start(files("round,question,correct\nSums,Legs?,10\n"));
        player.open_night(&["Owls with a longest name", "Cats"]).keys("2").keys(guesses).keys("\n");
        player
    };
    judged("10.9\n9.9\n").sees("goes to Cats.");
    judged("10.25\n9.75\n").sees("goes to 2 of 2 teams.");
    judged("0.125\n30\n").sees("0.125").sees("goes to Owls");
    judged("10.00000002\n9.999999990\n")
        .sees("goes to Cats.")
        .keys("c")
        .sees("10.00000002")
        .sees("9.999999990");
}

#[test]
fn a_team_joins_late_is_renamed_or_deleted_and_each_correction_outlasts_a_power_cut() {
    let mut player = club();
    player.open_night(&["Owls", "Cats"]).paper_round(&["3", "1"]).keys(ESC).keys("tnBats\n");
    player.click("Owls").keys("!\n").keys("d").click("Cats").keys("d").keys(ESC);
    player.keys("ce\n2+\n\n");
    assert_eq!(player.cut_power().keys("r").sees("Round 2 of 2").standings(), ["1. Owls! 3", "2. Bats 2½"]);
}

#[test]
fn the_nearest_number_breaks_a_tie_or_the_place_is_shared() {
    let tied = || {
        let mut player = club();
        player
            .open_night(&["Owls", "Cats"])
            .paper_round(&["2", "1"])
            .paper_round(&["1", "2"])
            .sees("A tie for place 1");
        player
    };
    let mut player = tied();
    player.keys("\n").sees("How many days").keys("300\n400\n\n\n").sees("Cats wins!");
    assert!(kept(&player.0.storage).ends_with("1,Club,1,Cats,3,1,2\n1,Club,2,Owls,3,2,1\n"));
    assert!(kept(&tied().keys("s").0.storage).ends_with("1,Club,1,Owls,3,2,1\n1,Club,1,Cats,3,1,2\n"));
}

#[test]
fn a_guess_may_have_a_thousands_mark_and_a_tie_break_can_be_taken_back() {
    let mut player = Player::start(files(&CLUB.replace("365", "10080")));
    player
        .open_night(&["Owls", "Cats", "Bats"])
        .keys(ESC)
        .keys("e\n10,080\n9000\n1\n\n")
        .sees("goes to Owls.");
    player.keys("buu10.080\n1\n\n").sees("goes to 2 of 3 teams.").keys("\n").sees("A tie for place 1");
    player.misses("Bats");
    player.keys("s").sees("Season").keys("br").keys(ESC).keys("e").sees("A tie for place 1").sees("Bats");
}

#[test]
fn the_guesses_show_under_the_answer_and_those_of_many_teams_on_a_screen_of_their_own() {
    let numbers =
        || Player::start(files("round,question,correct\nSums,Legs?,10\nSums,Arms?,2\nTie-break,Days?,365\n"));
    let mut player = numbers();
    player.open_night(&["Owls", "Cats", "Bats"]).keys("28\n13.5\n\n").misses("13.5");
    let rows = player.keys("\n").sees("✓ 1").rows();
    assert_eq!(rows[2..5], ["10", "Owls 8 Cats 13.5", "Bats -"]);
    player.keys("\n").sees("Arms?").misses("13.5");

    let mut player = numbers();
    player.open_night(&["Owls", "Cats"]).keys(ESC).keys("e\n300\n400\n\n");
    assert_eq!(player.rows()[2..4], ["365", "Owls 300 Cats 400"]);
    player.keys("b").misses("300");

    let mut player = numbers();
    player.open_night(&["A", "B", "C", "D", "E", "F", "G"]).keys("21\n2\n3\n4\n5\n6\n7\n\ng");
    assert_eq!(player.rows()[..8], ["The guesses for 10", "A 1", "B 2", "C 3", "D 4", "E 5", "F 6", "G 7"]);
    player.keys("\n").sees("This one goes to G.");
}

#[test]
fn a_question_shows_the_whole_names_of_four_teams_and_the_decimal_mark_of_its_language() {
    let mut player = Player::start(files("round,question,correct\nSums,Legs?,10\n"));
    player.keys("l").open_night(&["A", "B", "C", "A name of 24 characters!"]).keys("2");
    assert!(player.sees("A name of 24 characters!").rows().contains(&"1 2 3 4 5 6 7 8 9 0 , -".into()));
}

#[test]
fn the_table_of_a_few_teams_fills_the_screen() {
    let mut player = club();
    player.open_night(&["A", "B", "C", "D", "E"]).keys(ESC).keys("a");
    let [first, last] = [b"A", b"E"].map(|name| player.0.screen.find(name).unwrap().1);
    assert_eq!(last - first, 4 * 25);
}

#[test]
fn a_night_without_rounds_goes_in_file_order_and_resumes_in_an_edited_pack() {
    let mut player = Player::with(12);
    player.keys("s3\n2Owls\nCats\n");
    for number in 0..3 {
        player.sees(&format!("Q{number} of")).click("Nay").keys("u").click("Aye").keys("0\n\n");
    }
    let edited = questions("New", 0..2, &[1]) + &questions("Q", 0..12, &[1, 2, 3, 4, 5]);
    player.keys(ESC).keys("s").restart(|files| files.add("Club.pack", pack("Club", &edited)));
    player.keys("s3").sees("takes the place of the saved one").keys(ESC).keys(ESC);
    player.keys("r").sees("Question 6 of 14").sees("Q3 of").keys(ESC).keys("e").sees("Owls wins!");
    player.keys("\n").misses("Resume");
}

#[test]
fn the_season_keeps_twelve_nights_and_asks_before_it_drops_the_oldest() {
    let mut player = club();
    for night in 0..12 {
        player.whole_night(if night == 0 { "Bats" } else { "Owls" }).keys("\n");
    }
    player.whole_night("Owls").keys("\n").sees("The season is full").keys("s");
    assert!(kept(&player.0.storage).contains("Bats"));
    player.restart(|_| {}).keys("r\no").keys("s");
    assert_eq!(player.rows()[2..4], ["1. Owls 12 12 60", "2. Cats 12 0 42"]);
    let kept = kept(&player.0.storage);
    assert!(
        kept.lines().count() == 25 && kept.contains("\n13,Club,1,Owls,5,3,2\n") && !kept.contains("Bats")
    );
}

#[test]
fn a_torn_file_of_the_season_loses_no_earlier_night_and_two_damaged_ones_are_left_alone() {
    let mut player = club();
    let before = player.whole_night("Owls").keys("\n").0.storage.clone();
    let mut after = player.whole_night("Bats").0.storage.clone();
    let torn = SEASON_FILES.into_iter().find(|file| before.0.get(*file) != after.0.get(*file)).unwrap();
    after.0.get_mut(torn).unwrap()[40..].fill(0);
    assert_eq!(kept(&after), kept(&before));

    SEASON_FILES.iter().for_each(|file| after.0.get_mut(*file).unwrap()[20] ^= 1);
    let mut player = Player::start(after.clone());
    player
        .open_night(&["Owls"])
        .keys(ESC)
        .keys("e")
        .sees("Season1 and Season2")
        .send(Event::Menu(MenuItem::Quit));
    assert!(SEASON_FILES.iter().all(|file| player.0.storage.0[*file] == after.0[*file]));
}

#[test]
fn our_nights_are_offered_to_a_host_and_to_no_other_game() {
    let mut player = Player::start(EVERYTHING.clone());
    player.keys("s3").click("Quiz night 3").sees("Questions: 48, rounds: 6").keys(ESC).keys(ESC);
    player.keys("t").sees("Amiga Owners").misses("Quiz night");
}

#[test]
fn a_pack_with_rounds_a_night_and_a_season_of_the_second_release_open_whole() {
    let (mut files, folder) = (GAME.clone(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v2"));
    for name in ["Night.pack", "Saved/Slot1", "Saved/Slot2", "Saved/Season1"] {
        files.add(name, std::fs::read(format!("{folder}/{name}")).unwrap());
    }
    assert!(kept(&files).ends_with("1,Night,1,Owls,5,3,2\n1,Night,2,Cats,3.5,1.5,2\n"));
    let mut player = Player::start(files);
    player.keys("r").sees("How many legs has a crab?").sees("1½ points");
    assert_eq!(player.standings(), ["1. Cats 2½", "2. Owls 1"]);
}

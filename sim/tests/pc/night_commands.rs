//! What a host does before and after a night: `print`, `results`, `restore` and `disk --keep`.

use crate::night::CLUB;
use crate::player::{Player, files, questions};
use crate::shell::Shell;
use questling_author::files::Files;
use questling_core::store::slots::ALL_FILES;

/// A shell whose folder `pc` holds a night that a team of that name has won.
fn after_a_night(winner: &str) -> (Shell, Files) {
    let (shell, mut player) = (Shell::with(&[("club.csv", CLUB)]), Player::start(files(CLUB)));
    player.whole_night(winner).keys("\n");
    for (name, bytes) in player.0.storage.0.iter().filter(|(name, _)| ALL_FILES.contains(&name.as_str())) {
        shell.write(&format!("pc/{name}"), bytes);
    }
    (shell, player.0.storage)
}

#[test]
fn the_script_has_the_answers_in_the_order_of_the_screen_and_the_sheets_give_nothing_away() {
    let shell = Shell::with(&[("club.csv", &CLUB.replace("hoots", "<b>hoots</b>"))]);
    shell.run("print club.csv --out club.html", 0);
    shell.run("pack club.csv --out Club.pack", 0);
    let page = String::from_utf8(shell.read("club.html")).unwrap();
    let mut game = files(CLUB);
    game.add("Club.pack", shell.read("Club.pack"));
    let mut player = Player::start(game);
    player.keys("s3\n1\n1");
    let mut answers = ["Owl", "Wren", "Swift", "Rook"];
    answers.sort_by_key(|answer| player.0.screen.find(answer.as_bytes()).map(|(x, y)| (y, x)).unwrap());
    let printed: String =
        (1..).zip(answers).map(|(number, it)| format!("<span>{number}) {it}</span> ")).collect();
    assert!(page.contains(&printed), "{printed}\n{page}");
    assert!(page.contains("&lt;b&gt;hoots") && !page.contains("<b>hoots"));
    let sheets = &page[page.find("<section class=\"answers").unwrap()..];
    assert!(
        sheets.matches("<section").count() == 2 && !sheets.contains("magpie") && !sheets.contains("hoots")
    );
    assert!(shell.run("print club.csv --out club.csv", 1).1.contains("stays as it is"));
}

#[test]
fn results_are_safe_in_a_spreadsheet() {
    let (shell, _) = after_a_night("=1+1");
    let expected =
        "night,title,place,team,total,round 1,round 2\n1,Club,1,'=1+1,5,3,2\n1,Club,2,Cats,3.5,1.5,2\n";
    assert_eq!(shell.run("results --data pc", 0).0, expected);
    assert_eq!(shell.run("results --data none", 0).0, "night,title,place,team,total\n");
}

#[test]
fn a_table_in_a_file_has_a_byte_order_mark_and_replaces_only_earlier_results() {
    let (shell, _) = after_a_night("Käuze");
    for (command, status_again) in [("results --data pc", 0), ("import club.csv", 1)] {
        let (printed, file) = (shell.run(command, 0).0, format!("{status_again}.csv"));
        shell.run(&format!("{command} --out {file}"), 0);
        assert_eq!(shell.read(&file), [b"\xEF\xBB\xBF", printed.as_bytes()].concat());
        shell.run(&format!("{command} --out {file}"), status_again);
        assert!(shell.run(&format!("{command} --out club.csv"), 1).1.contains("stays as it is"));
    }
}

#[test]
fn print_numbers_each_round_once_and_names_the_numbers_that_have_no_kind() {
    let table = "round,kind,question,correct\nRound 1 - Dates,,When?,1066\nRound Two,number,How far?,42\n\
        3. Runde Diner,open,Which?,7\nRoundabouts,,Where?,Swindon\nTie-break,,How many?,12\n";
    let shell = Shell::with(&[("a.csv", table)]);
    let said = shell.run("print a.csv --strict --out a.html", 0).1;
    assert!(said.ends_with("write \"open\" in a column \"kind\".\n  a.csv:2: \"When?\"\n"), "{said}");
    let page = String::from_utf8(shell.read("a.html")).unwrap();
    for heading in ["Round 1: Dates", "Round 2", "Round 3: Diner", "Round 4: Roundabouts"] {
        assert!(page.contains(&format!("<h2>{heading}</h2>")), "{heading}");
    }
}

#[test]
fn what_is_saved_goes_to_a_floppy_and_back_and_what_it_replaces_is_kept() {
    let (shell, _) = after_a_night("Owls");
    let season = shell.run("results --data pc", 0).0;
    shell.run("disk club.csv --only --keep pc --out Club.adf", 0);
    assert_eq!(shell.run("results Club.adf", 0).0, season);

    let (other, before) = after_a_night("Bats");
    other.write("Club.adf", &shell.read("Club.adf"));
    let said = other.run("restore Club.adf --data pc", 0).0;
    assert_eq!(other.run("results --data pc", 0).0, season);
    let copy =
        said.lines().next().unwrap().trim_start_matches("What was there stays as ").trim_end_matches('.');
    assert_eq!(other.read(&format!("{copy}/Season1")), before.0["Saved/Season1"]);
    assert!(other.run("restore club.csv --data pc", 1).1.contains("can't read club.csv"));
}

#[test]
fn a_pack_for_its_night_only_stays_out_of_the_other_games() {
    let shell = Shell::with(&[("finale.csv", &questions("Secret", 0..30, &[1, 2, 3, 4, 5]))]);
    shell.run("pack finale.csv --night-only --out Finale.pack", 0);
    let mut player = Player::with(20);
    player.restart(|files| files.add("Finale.pack", shell.read("Finale.pack")));
    assert!((0..4).flat_map(|_| player.evening()).all(|question| question.starts_with('Q')));
    player.keys("s3").click("Finale").keys("1\n").sees("Secret0");
}

#[test]
fn a_german_host_gets_german_messages() {
    let shell = Shell::with(&[("abend.csv", "Frage;Lösung;Punkte;Runde\nWer?;Ada;viele;1\n;Bob;1;1\n")]);
    let (out, errors) = shell.run("check abend.csv --lang de", 1);
    let said = out + &errors;
    assert!(
        said.contains("die Punkte \"viele\" sind nicht brauchbar") && said.contains("die Frage ist leer"),
        "{said}"
    );
    assert!(
        said.contains("1 Frage (nach Schwierigkeit") && said.contains("1 ausgelassen, 1 Warnung."),
        "{said}"
    );
}

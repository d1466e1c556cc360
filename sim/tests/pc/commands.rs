//! The `questling` program.

use crate::player::questions;
use crate::shell::Shell;
use questling_author::disk;

fn club() -> Shell {
    Shell::with(&[("club.csv", &questions("Q", 0..20, &[1, 2, 3, 4, 5]))])
}

#[test]
fn without_a_display_it_says_so_and_wrong_usage_has_its_own_status() {
    assert!(club().run("", 1).1.contains("there is no display"));
    assert!(club().run("check club.csv --lang fr", 2).1.contains("en, de"));
}

#[test]
fn a_replay_prints_each_screen_saves_shots_and_names_a_bad_line() {
    let shell = Shell::with(&[("good", "seed 4\n\nkey s\nmenu quit\n"), ("bad", "key s\nhop\n")]);
    let (text, _) = shell.run("replay good --shots shots", 0);
    let screens: Vec<&str> = text.split("--- line ").skip(1).collect();
    assert!(
        screens[1].starts_with('3')
            && screens[1].contains("Choose a game")
            && screens[2].contains("High scores")
    );
    assert!(shell.read("shots/0003.png").starts_with(b"\x89PNG"));
    assert!(shell.run("replay bad", 1).1.contains("bad:2: \"hop\""));
}

#[test]
fn a_replay_that_changes_the_language_in_a_book_saves_it_and_shows_the_title() {
    let title = |script: &str| {
        let shell = Shell::with(&[("script", script), ("again", "key d\nkey 1\n")]);
        let screens = shell.run("replay script --data data", 0).0;
        let last: Vec<String> =
            screens.rsplit("--- line").next().unwrap().lines().skip(1).map(Into::into).collect();
        (last, shell.run("replay again --data data", 0).0.contains("Load a saved game"))
    };
    let (fresh, has_save) = title("lang de\n");
    assert!(!has_save);
    assert_eq!(title("key d\nkey 1\nkey 1\nkey 1\nlang de\n"), (fresh, true));
}

#[test]
fn a_pack_in_the_data_folder_shows_up_and_reads_back() {
    let shell = club();
    shell.write("script", b"key s\nkey 3\n");
    shell.run("pack club.csv --out data/Club.pack", 0);
    assert!(shell.run("replay script --data data", 0).0.contains("Club"));
    assert!(
        shell.run("import data/Club.pack", 0).0.contains(",Fish,5,Q19 of Fish at 5?,Aye,Nay,Nix,Non,A note.")
    );
}

#[test]
fn no_command_writes_over_a_file_of_another_kind() {
    let shell = club();
    let before = shell.read("club.csv");
    for command in ["pack club.csv --out club.csv", "disk --out club.csv", "--record club.csv"] {
        assert!(shell.run(command, 1).1.contains("stays as it is"), "{command}");
    }
    assert_eq!(shell.read("club.csv"), before);
}

#[test]
fn a_book_may_have_24_languages() {
    let book = "Tale\n#\n#\n#\nCover.\n#\nHero\nAdvice.\nKim\nStone\nMU=12\n#\nClosing\nAll.\n#\n99\n#\n1\nThe end.\n";
    let shell = Shell::with(&[("tale/book.txt", book)]);
    ('a'..='w').for_each(|letter| shell.write(&format!("tale/book.x{letter}.txt"), book.as_bytes()));
    shell.run("check tale", 0);
    shell.write("tale/book.zz.txt", book.as_bytes());
    assert!(shell.run("check tale", 1).0.contains("the limit of 24 languages"));
}

#[test]
fn a_faulty_row_fails_a_check_and_is_skipped_by_an_import() {
    let shell = Shell::with(&[("q.csv", "question,correct,wrong\nOne?,a,b\nTwo?,a,a\n")]);
    let (report, _) = shell.run("check q.csv", 1);
    assert!(report.contains("q.csv:3: error") && report.contains("too few questions for a game"));
    let (csv, errors) = shell.run("import q.csv", 0);
    assert!(csv.lines().count() == 2 && errors.contains("1 skipped"));
    shell.run("import q.csv --strict", 1);
}

#[test]
fn a_floppy_keeps_scores_only_when_told_and_never_loses_them_silently() {
    let shell = club();
    shell.run("disk club.csv --only --out a.adf", 0);
    let mut files = shell.floppy("a.adf");
    assert_eq!(
        files.0.keys().filter(|name| name.ends_with(".pack")).collect::<Vec<_>>(),
        ["Game.pack", "club.pack"]
    );
    let mut player = crate::player::Player::start(files.clone());
    player.evening();
    for (name, bytes) in &mut files.0 {
        let saved = &player.0.storage.0[name];
        bytes[..saved.len()].copy_from_slice(saved);
    }
    shell.write("a.adf", &disk::floppy(files).unwrap());
    assert!(shell.run("disk --out a.adf", 1).1.contains("--keep a.adf"));
    shell.run("disk --keep a.adf --out a.adf", 0);
    crate::player::Player::start(shell.floppy("a.adf")).keys("h").sees("1. Ada");
    assert!(shell.run("disk --keep club.csv --out b.adf", 1).1.contains("no Questling floppy"));
}

#[test]
fn content_that_does_not_fit_says_by_how_much() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut noise =
        || (0..5).map(|_| (0..50).map(|_| rng.alphanumeric()).collect::<String>() + " ").collect::<String>();
    let rows: String = (0..4000).map(|_| noise() + ",a,b\n").collect();
    let shell = Shell::with(&[("big.csv", &format!("question,correct,wrong\n{rows}"))]);
    assert!(shell.run("disk big.csv --only --out a.adf", 1).1.contains("bytes too large"));
    assert!(!shell.0.path().join("a.adf").exists());
}

#[test]
fn a_command_that_goes_on_calls_a_skipped_row_no_error_and_ends_with_the_count() {
    let shell = Shell::with(&[("q.csv", "question,correct,wrong\nOne?,a,b\nTwo?,a,a\nThree?,,a\n")]);
    for command in ["pack q.csv --out q.pack", "disk q.csv --only --out q.adf"] {
        let (out, errors) = shell.run(command, 0);
        assert!(errors.contains("q.csv:3: warning: skipped: ") && !errors.contains("error"), "{errors}");
        assert!(out.ends_with("\n2 questions skipped.\n"), "{out}");
    }
    assert!(shell.run("pack q.csv --out q.pack --strict", 1).1.contains("q.csv:3: error: skipped: "));
}

#[test]
fn the_encoding_can_be_named() {
    let shell = Shell::with(&[("new.csv", "question,correct,wrong\nWho?,Čapek,Hašek\n")]);
    shell.write("old.csv", b"question,correct,wrong\nWho?,\xC8apek,Ha\x9Aek\n");
    shell.write("mixed.csv", &[&shell.read("new.csv")[..], b"Where?,K\xF6ln,Bonn\n"].concat());
    assert!(shell.run("import old.csv --encoding windows-1250", 0).0.contains("Čapek,Hašek"));
    assert!(shell.run("import new.csv --encoding cp1250", 1).1.contains("the file is UTF-8"));
    let (csv, errors) = shell.run("import mixed.csv --encoding utf-8", 0);
    assert!(csv.contains("Čapek") && errors.contains("mixed.csv:3: warning: skipped"), "{errors}");
    assert!(shell.run("import old.csv --encoding klingon", 2).1.contains("windows-1250"));
}

#[test]
fn a_question_file_is_opened_as_a_quiz_and_not_as_a_book() {
    assert!(club().run("play club.csv", 1).1.contains("`questling club.csv` plays them"));
    let (_, errors) = club().run("club.csv", 1);
    assert!(
        errors.contains(" questions (by difficulty") && errors.contains("there is no display"),
        "{errors}"
    );
}

#[test]
fn a_message_marks_the_column() {
    let shell = Shell::with(&[("q.csv", "question,A,B,correct\nOne?,x,y,A\nTwo?,x,y,E\n")]);
    let marked = "q.csv:3: error: skipped: the key \"E\" names none of the answers\n    \
        3 | Two?,x,y,E\n      |          ^\n    fix: ";
    let (report, _) = shell.run("check q.csv", 1);
    assert!(report.contains(marked), "{report}");
}

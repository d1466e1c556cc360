//! What a host brings to a quiz night: rounds, points, and the files of other quiz programs.

use crate::made::png;
use crate::{load, reads};
use questling_author::questions::rounds::Programme;
use questling_author::questions::{Kind, Question, export};
use rust_xlsxwriter::{Image, Workbook};

fn rounds(questions: &[Question]) -> Vec<(String, Vec<usize>)> {
    Programme::of(questions).rounds.into_iter().map(|round| (round.title, round.questions)).collect()
}

fn kinds(name: &str, text: &str) -> Vec<Kind> {
    load(name, text).0.iter().map(|question| question.kind).collect()
}

#[test]
fn rounds_gather_their_questions_and_numbered_ones_are_sorted() {
    let (questions, report) =
        load("a.csv", "Runde;Frage;Lösung;Punkte\nTiere;A?;x;1,5\nSport;B?;x;\ntiere;C?;x;½");
    assert_eq!(
        (rounds(&questions), report),
        (vec![("Tiere".into(), vec![0, 2]), ("Sport".into(), vec![1])], "".into())
    );
    assert_eq!(questions.iter().map(Question::half_points).collect::<Vec<_>>(), [3, 2, 1]);
    let again = load("a.csv", export::csv(&questions).unwrap()).0;
    assert_eq!((rounds(&again), again[0].points), (rounds(&questions), Some(3)));

    let questions = load("a.csv", "round,question,answer\n10,A?,x\n2,B?,x").0;
    assert_eq!(rounds(&questions).into_iter().map(|(_, places)| places).collect::<Vec<_>>(), [[1], [0]]);
}

#[test]
fn unusable_points_and_a_thirteenth_round_lose_no_question() {
    reads("a.csv", "question,answer,points\nA?,x,lots", &["A? *x"], "the points \"lots\" can't be used");
    let rows: String = (1..=13).map(|round| format!("{round},Q{round}?,x\n")).collect();
    let (questions, report) = load("a.csv", format!("round,question,answer\n{rows}"));
    assert!(rounds(&questions)[11].1 == [11, 12] && report.contains("room for 12 rounds"), "{report}");
}

#[test]
fn a_workbooks_sheets_are_rounds_and_a_picture_goes_to_the_question_in_its_row() {
    let (mut book, picture) =
        (Workbook::new(), Image::new_from_buffer(&png(8, 8, |_, _| [255, 0, 0])).unwrap());
    for name in ["Flags", "Rivers"] {
        let sheet = book.add_worksheet().set_name(name).unwrap();
        let rows = [["Question", "Answer"], [&format!("{name} 1?"), "x"], [&format!("{name} 2?"), "y"]]
            .map(|row| row.map(String::from));
        sheet.write_row_matrix(0, 0, rows).unwrap();
    }
    book.worksheet_from_index(0).unwrap().insert_image(2, 2, &picture).unwrap();
    book.worksheet_from_index(1).unwrap().embed_image(1, 2, &picture).unwrap();
    let (questions, report) = load("night.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(rounds(&questions), [("Flags".into(), vec![0, 1]), ("Rivers".into(), vec![2, 3])]);
    let pictures: Vec<bool> = questions.iter().map(|question| question.picture.is_some()).collect();
    assert_eq!((pictures, report), (vec![false, true, true, false], String::new()));
}

#[test]
fn moodles_xml_gives_every_kind_and_names_what_it_cannot() {
    let question = |kind: &str, text: &str, answers: &[(u8, &str)]| {
        let answer =
            |(share, text): &(u8, &str)| format!("<answer fraction=\"{share}\"><text>{text}</text></answer>");
        let answers: String = answers.iter().map(answer).collect();
        format!(
            "<question type=\"{kind}\"><questiontext format=\"html\"><text>{text}</text></questiontext>{answers}</question>\n"
        )
    };
    let file = [
        "<?xml version=\"1.0\"?>\n<quiz>\n",
        "<question type=\"category\"><category><text>$course$/top/Moons</text></category></question>\n",
        &question("multichoice", "<![CDATA[<p>Whose is <b>Io</b>?</p>]]>", &[(0, "Mars"), (100, "Jupiter")]),
        &question("truefalse", "Io &amp;amp; Titan orbit Mars.", &[(0, "true"), (100, "false")]),
        &question("numerical", "How many has Mars?", &[(100, "2")]),
        &question("shortanswer", "Name ours.", &[(100, "Moon")]),
        &question("essay", "Discuss.", &[]),
        "</quiz>",
    ]
    .concat();
    let meant = [
        "Whose is Io? *Jupiter|Mars",
        "Io & Titan orbit Mars. *False|True",
        "How many has Mars? *2",
        "Name ours. *Moon",
    ];
    reads("quiz.xml", &file, &meant, "quiz.xml:8: warning: skipped: the game can't play");
    assert_eq!(kinds("quiz.xml", &file), [Kind::Choice, Kind::Choice, Kind::Number, Kind::Open]);
    assert_eq!(load("quiz.xml", &file).0[0].category, "Moons");
    reads("quiz.xml", &file[..200], &[], "the XML is faulty");
}

#[test]
fn cards_with_two_sides_are_open_questions() {
    let meant = ["Peru *Lima", "8 x 8 *64"];
    let files = [
        "Peru\tLima\n8 x 8\t64\n",
        "Term,Definition\r\nPeru,Lima\r\n8 x 8,64\r\n",
        "#separator:Semicolon\n#html:true\n#deck column:1\n#tags column:4\nA::B;<b>Peru</b>;Lima;tag\nA::B;8 x 8;64;\n",
    ];
    for file in files {
        reads("cards.txt", file, &meant, "");
        assert_eq!(kinds("cards.txt", file), [Kind::Open; 2]);
    }
    reads(
        "cards.txt",
        "#separator:tab\n{{c1::Lima::a city}} is in Peru\t\nChile\t",
        &["_____ is in Peru *Lima"],
        "the card has no back",
    );
}

#[test]
fn gift_has_numbers_and_short_answers() {
    let file = "When? {#1969:2}\n\nHow many? {#4..6}\n\nWho? {=Ada =Lovelace}\n";
    reads("a.gift", file, &["When? *1969", "How many? *5", "Who? *Ada"], "");
    assert_eq!(kinds("a.gift", file), [Kind::Number, Kind::Number, Kind::Open]);
}

#[test]
fn the_sheets_of_blooket_and_quizizz_read_with_their_typed_answers() {
    let blooket = "\"Blooket\nImport Template\",,,,,,,\n\
        Question #,Question Text,Answer 1,Answer 2,\"Answer 3\n(Optional)\",\"Answer 4\n(Optional)\",\
        \"Time Limit (sec)\n(Max: 300 seconds)\",\"Correct Answer(s)\n(Only include Answer #)\"\n\
        1,Which moon?,Mars,Io,,,20,2\n2,,,,,,,\n";
    reads("blooket.csv", blooket, &["Which moon? *Io|Mars"], "");
    let quizizz = "Question Text,Question Type,Option 1,Option 2,Option 3,Option 4,Option 5,Correct Answer,\
        Time in seconds,Image Link,Answer explanation\n\
        Which moon?,Multiple Choice,Mars,Io,,,,2,20,,It has volcanoes.\n\
        Name ours.,Fill-in-the-Blank,Moon,,,,,,20,,\n\
        Do you like it?,Poll,Yes,No,,,,,20,,\n";
    reads("quizizz.csv", quizizz, &["Which moon? *Io|Mars", "Name ours. *Moon"], "as a poll or an essay");
}

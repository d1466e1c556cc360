//! Numbers, orders, pictures and sounds, from a table into a pack and back.

use crate::made::{png, wav};
use crate::{load, reads};
use questling_author::assets::Assets;
use questling_author::files::Files;
use questling_author::find::sources::sources_in;
use questling_author::pack::{bank, unpack};
use questling_author::questions::{Kind, Question, export};
use questling_author::report::{Place, Report};

fn kinds(questions: &[Question]) -> Vec<(Kind, String)> {
    questions.iter().map(|question| (question.kind, question.answers.join("|"))).collect()
}

#[test]
fn a_row_without_wrong_answers_is_a_number_or_open() {
    let (questions, report) = load(
        "a.csv",
        "question,correct\nWhen?,1969\nHow high?,\"8,849\"\nWho?,Ada\nHow far?,42 km\nTrue?,Yes",
    );
    let expected = [
        (Kind::Number, "1969"),
        (Kind::Number, "8849"),
        (Kind::Open, "Ada"),
        (Kind::Open, "42 km"),
        (Kind::Choice, "Yes|No"),
    ];
    assert_eq!(
        (kinds(&questions), report),
        (expected.map(|(kind, text)| (kind, text.into())).into(), String::new())
    );
    reads(
        "a.csv",
        "Frage;Lösung\nWie hoch?;8.849\nWie viel?;2,5",
        &["Wie hoch? *8849", "Wie viel? *2.5"],
        "",
    );
    reads("a.csv", "question,correct\nHow high?,8.849", &["How high? *8.849"], "three decimals");
}

#[test]
fn a_lone_row_without_wrong_answers_gets_a_warning_unless_it_names_its_kind() {
    let table = |kind: &str| format!("question,correct,wrong1,kind\nA?,a,b,\nB?,7,,{kind}");
    reads("a.csv", table(""), &["A? *a|b", "B? *7"], "a.csv:3");
    reads("a.csv", table("Number"), &["A? *a|b", "B? *7"], "");
}

#[test]
fn an_unusable_kind_is_a_warning_and_the_question_stays() {
    for (kind, remark) in [("trivia", "is unknown"), ("number", "is no number")] {
        reads("a.csv", format!("question,correct,wrong1,kind\nA?,a,b,{kind}"), &["A? *a|b"], remark);
    }
    reads("a.csv", "question,correct,kind\nA?,1234567890,number", &["A? *1234567890"], "up to 9 digits");
}

#[test]
fn import_prints_a_new_column_only_if_it_is_used_and_reads_back_the_same() {
    let exported = |csv: &str| String::from_utf8(export::csv(&load("a.csv", csv).0).unwrap()).unwrap();
    assert!(
        exported("question,correct,wrong1,kind,picture\nA?,a,b,choice,")
            .starts_with("id,category,difficulty,question,correct,wrong1,wrong2,wrong3,note\n")
    );
    let once =
        exported("Frage;Lösung;Falsch1;Falsch2;Art;Ton\nA?;-3,5 m;;;Zahl;\nB?;c;a;b;Reihenfolge;b.wav");
    assert!(
        once.ends_with("note,kind,sound\n,,,A?,'-3.5 m,,,,,number,\n,,,B?,c,a,b,,,order,b.wav\n"),
        "{once}"
    );
    assert_eq!(exported(&once), once);
}

#[test]
fn every_kind_comes_back_from_a_pack_in_its_order_with_its_picture_and_sound() {
    let mut files = Files::default();
    files.add(
        "club/a.csv",
        "question,correct,wrong1,wrong2,kind,picture,sound\nA?,7,,,number,Art\\FLAG.png,\nB?,a,b,,,,\nC?,z,x,y,order,,\n\
         D?,a,b,,,art/flag.png,\nD?,b,a,,,,beep.wav\nE?,Ada,,,open,,\nF?,a,b,,,gone.png,../beep.wav\nG?,a,b,,,beep.wav,",
    );
    files.add("club/art/flag.png", png(30, 20, |x, _| [255, 8 * x as u8, 0]));
    files.add("club/beep.wav", wav());
    let mut report = Report::default();
    let found = sources_in(&files, &["club".into()], None, &mut report)
        .check(&Assets::built_in().unwrap(), &mut report);
    let told = report.to_string();
    assert_eq!(report.0.len(), 3, "{told}");
    assert!(
        ["no such file", "isn't in the folder", "no PNG, JPEG, BMP or IFF"]
            .iter()
            .all(|cause| told.contains(cause)),
        "{told}"
    );

    let back = unpack::questions(&Place::new("a.pack"), &bank::build("Club", "", &found.questions)).unwrap();
    assert_eq!(kinds(&back), kinds(&found.questions));
    let media = |question: &Question| {
        (question.picture.clone().map(|it| it.content), question.sound.clone().map(|it| it.content))
    };
    assert!(back.iter().map(media).eq(found.questions.iter().map(media)));
    assert_eq!(back.iter().filter(|question| !question.is_plain()).count(), 5);
}

#[test]
fn the_key_of_an_order_names_every_answer() {
    let table = |key: &str| format!("Kind,Question,A,B,C,D,Answer\nOrder,Sort!,Cat,Ant,Dog,Bee,\"{key}\"");
    for key in ["B, D, A, C", "bdac", "B > D > A > C", "2-4-1-3", "2413", "1 3 0 2", "Ant, Bee, Cat, Dog"] {
        let (questions, report) = load("a.csv", table(key));
        assert_eq!(
            (kinds(&questions), &*report),
            (vec![(Kind::Order, "Ant|Bee|Cat|Dog".into())], ""),
            "{key}"
        );
    }
    for key in ["B", "Ant", "B, D, A", "B, B, A, C", "B, D, A, E"] {
        reads("a.csv", table(key), &[], "doesn't name each answer of the order once");
    }
    reads(
        "a.csv",
        "Kind,Question,A,B,C,Answer\nOrder,Sort!,3,1,2,\"1,2,3\"",
        &[],
        "may list places or answers",
    );
    reads("a.csv", "Question,A,B,C,Answer\nSort!,x,y,z,\"B, C, A\"", &[], "write \"order\" in a column");
    let json =
        r#"[{"type": "order", "question": "Sort!", "options": ["Cat", "Ant", "Bee"], "answer": [1, 2, 0]}]"#;
    assert_eq!(kinds(&load("a.json", json).0), [(Kind::Order, "Ant|Bee|Cat".into())]);
}

#[test]
fn a_column_type_gives_the_kind_where_that_fits_the_answers() {
    let table = "Type,Question,A,B,Answer\nOrder,Sort!,Bee,Ant,\"B, A\"\nNumber,How high?,,,\"1,345 m\"\n\
        Open,When?,,,1066\nmultiple,Who?,Ada,Bob,A\nboolean,True?,,,True\nnumber,How many?,7,9,B\norder,First?,x,y,B";
    let expected = [
        (Kind::Order, "Ant|Bee"),
        (Kind::Number, "1345 m"),
        (Kind::Open, "1066"),
        (Kind::Choice, "Ada|Bob"),
        (Kind::Choice, "True|False"),
        (Kind::Choice, "7|9"),
        (Kind::Choice, "x|y"),
    ];
    let (questions, report) = load("a.csv", table);
    assert_eq!((kinds(&questions), &*report), (expected.map(|(kind, text)| (kind, text.into())).into(), ""));
}

#[test]
fn a_picture_or_a_sound_needs_no_words() {
    reads(
        "a.csv",
        "Round,Picture,Answer\nFlags,ie.png,Ireland\nFlags,be.png,Belgium",
        &[" *Ireland", " *Belgium"],
        "",
    );
    reads(
        "a.csv",
        "Sound,Question,Answer\na.wav,,Owl\n,,Wren",
        &[" *Owl"],
        "a.csv:3: error: skipped: the question is empty",
    );
    reads("a.json", r#"[{"picture": "ie.png", "answer": "Ireland"}]"#, &[" *Ireland"], "");
}

#[test]
fn a_row_with_only_a_numbered_round_begins_that_round() {
    let table =
        "Question,Answer\nRound 1: Rivers,\nParis?,Seine\nRunde 2\nDrums?,Ringo\nTie-break,\nDays?,365";
    let (questions, report) = load("a.csv", table);
    let rounds: Vec<&str> = questions.iter().map(|question| &*question.round).collect();
    assert_eq!((rounds, &*report), (vec!["Round 1: Rivers", "Runde 2", "Tie-break"], ""));
    reads("a.csv", "Question,Answer\nRivers,", &[], "if the row names a round");
    reads("a.csv", "Question,Answer\nRound 1 was won by whom?,", &[], "the right answer is missing");
}

#[test]
fn an_order_follows_the_headings_and_not_the_columns() {
    let (questions, _) = load("a.csv", "wrong2,wrong1,correct,question,kind\n300,20,1,Smallest first,order");
    assert_eq!(kinds(&questions), [(Kind::Order, "1|20|300".into())]);
}

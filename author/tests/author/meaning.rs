//! A question means on the screen what it means in its file.

use crate::{load, reads};
use questling_author::pack::bank;

#[test]
fn superscripts_and_subscripts_are_kept() {
    let gift =
        "[html]<p>Is 5<sup>2</sup> the 1<sup>st</sup>?</p>{=10<SUP>-6</SUP> ~2<sup>n+1</sup> ~x<sub>n</sub>}";
    reads("q.gift", gift, &["Is 5² the 1st? *10^-6|2^(n+1)|x_n"], "");
    reads("q.gift", "Water? {=H<sub>2</sub>O ~HO}", &["Water? *H₂O|HO"], "and shows 2");
    reads("q.csv", "question,correct,wrong\nMore?,10¹⁴,10³", &["More? *10^14|10³"], "and shows ^14");
    reads("q.csv", "question,correct,wrong\nWhat is <b>?,a,b", &["What is <b>? *a|b"], "");
}

#[test]
fn a_cell_that_begins_with_a_quotation_keeps_its_marks() {
    let table = "question;correct;wrong\n\"Help!\" or \"Girl\"?;\"Girl\" first;\"Help\" \n";
    reads("q.csv", table, &["\"Help!\" or \"Girl\"? *\"Girl\" first|Help"], "");
}

#[test]
fn markup_that_plain_text_cannot_hold_is_named() {
    reads("q.gift", "[html]Is <s>this</s> it?{T}", &["Is this it? *True|False"], "struck-out text");
    reads("q.gift", "[html]Is <u>it</u> underlined?{T}", &["Is it underlined? *True|False"], "emphasis");
    reads("q.gift", "[html]Is it <b>not</b>?{T}", &["Is it not? *True|False"], "");
    reads("q.gift", "[html]Which?{=a <img src\\=\"a.png\"> ~b}", &[], "a picture");
}

#[test]
fn an_emoji_or_an_unknown_difficulty_costs_only_a_warning() {
    let table = |row| format!("question,correct,wrong,difficulty\n{row}");
    reads("q.csv", table("Who 👨‍👩‍👧 won? 🇩🇪,We ❤️,#1 ©,"), &["Who won? #1 ©|*We"], "leaves it out");
    reads("q.csv", table("Q?,a,b,n/a"), &["Q? *a|b"], "warning: the difficulty \"n/a\" is unknown");
    reads("q.csv", table("Q?,🐈,🐕,"), &[], "only emoji");
}

#[test]
fn an_answer_names_the_others_that_it_refers_to() {
    let aiken = |answer| format!("Q?\nA. Oak\nB. Elm\nC. {answer}\nD. Ivy\nANSWER: C");
    for (written, shown) in [
        ("Both A and B", "Both Oak and Elm"),
        ("(a) or (d)", "Oak or Ivy"),
        ("A, B & D", "Oak, Elm & Ivy"),
        ("Weder 1 noch 2", "Weder Oak noch Elm"),
        ("All except B", "All except Elm"),
        ("Alle außer A und D", "Alle außer Oak und Ivy"),
        ("Both of the above", "Both Oak and Elm"),
    ] {
        reads("q.txt", aiken(written), &[&format!("Q? *{shown}|Elm|Ivy|Oak")], "refers to others");
    }
    let meant = ["Q? *Oak and Elm|Elm|Oak"];
    reads("q.csv", "question,A,B,C,correct\nQ?,Oak,Elm,A and B,C", &meant, "refers to others");
    reads("q.gift", "Q? {~Oak ~Elm =A and B}", &meant, "refers to others");
    let unordered = "question,correct,wrong1,wrong2\nQ?,A and B,Oak,Elm";
    reads("q.csv", unordered, &["Q? *A and B|Elm|Oak"], "seems to refer to others");
}

#[test]
fn long_answers_are_named_by_their_start_if_that_tells_them_apart() {
    let long = "is a tree that grows for many hundreds of years";
    let (questions, _) = load("q.gift", format!("Q? {{~Oak {long} ~Yew {long} =A and B}}"));
    assert_eq!(
        questions[0].answers[2],
        "Oak is a tree that grows for ... and Yew is a tree that grows for ..."
    );
    reads("q.gift", format!("Q? {{~It {long}: oak ~It {long}: yew =A and B}}"), &[], "too long to name");
}

#[test]
fn letters_and_numbers_that_mean_themselves_stay() {
    for answers in [
        "0|A|A and B|B",
        "1 and 2|3 and 4|5 and 6|7",
        "1 or 2|Many|None|Seven",
        "1/2|All|None|Some",
        "All except 1|Few|None|Two",
    ] {
        let gift = format!("Q? {{={}}}", answers.replace('|', " ~"));
        reads("q.gift", gift, &[&format!("Q? *{answers}")], "");
    }
}

#[test]
fn answers_that_sum_up_are_stored_last() {
    let (questions, _) = load("q.gift", "Q? {~None of the above =All of them ~Oak ~Elm}");
    let (stored, _) = load("q.pack", bank::build("Quiz", "", &questions));
    assert_eq!(stored[0].answers[2..], ["All of them", "None of the above"]);
    assert_eq!(stored[0].right, 2);
}

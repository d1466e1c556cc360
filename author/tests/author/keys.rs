//! Keys that name the right answer by its place or by its text.

use crate::reads;

const HEADINGS: &str = "question,A,B,C,correct\n";
const LEGS: &str = "Legs of a hen?,2,4,6,2\n";

#[test]
fn a_key_that_may_be_a_place_or_an_answer_is_not_guessed() {
    let unclear = "q.csv:2: error: skipped: the key \"2\" may be a place or an answer";
    reads("q.csv", format!("{HEADINGS}{LEGS}"), &[], unclear);
    reads("q.csv", format!("{HEADINGS}{LEGS}Q?,x,y,z,B\n"), &["Q? *y|x|z"], unclear);
    reads("q.csv", format!("{HEADINGS}Vitamin in lemons?,C,D,A,C\n"), &[], "may be a place or an answer");
    reads("q.json", r#"[{"question":"Q?","options":["2","4","6"],"answer":2}]"#, &[], "may be a place");
}

#[test]
fn the_other_rows_or_the_heading_tell_what_a_key_means() {
    reads("q.csv", format!("{HEADINGS}{LEGS}Q?,x,y,z,y\n"), &["Legs of a hen? *2|4|6", "Q? *y|x|z"], "");
    reads("q.csv", format!("{HEADINGS}Legs?,2,4,6,2\nQ?,x,y,z,3.0\n"), &["Legs? *4|2|6", "Q? *z|x|y"], "");
    reads("q.csv", "question,A,B,C,Correct answer(s)\nLegs?,2,4,6,2\n", &["Legs? *4|2|6"], "");
    reads("q.csv", format!("{HEADINGS}Vitamin?,C,D,A,Option A\n"), &["Vitamin? *C|A|D"], "");
    reads("q.csv", format!("{HEADINGS}Q?,x,y,z,B) y\n"), &["Q? *y|x|z"], "");
}

#[test]
fn keys_count_from_0_only_where_the_file_shows_it() {
    reads("q.csv", "question,choice0,choice1,answer\nQ?,x,y,1\n", &["Q? *y|x"], "");
    reads("q.csv", "question,choice0,choice1,answer\nQ?,x,y,1\nR?,x,y,2\n", &[], "count from 0, but");
    reads("q.csv", "question,A,B,correct index\nQ?,x,y,1\nR?,x,y,0\n", &["Q? *y|x", "R? *x|y"], "");
    reads("q.csv", "question,A,B,correct index\nQ?,x,y,1\n", &[], "from 0 or from 1");
    let json = |name: &str, keys: [u8; 2]| {
        let entry = |text, key| format!(r#"{{"question":"{text}","options":["x","y","z"],"{name}":{key}}}"#);
        format!("[{},{}]", entry("Q?", keys[0]), entry("R?", keys[1]))
    };
    reads("q.json", json("answer", [1, 0]), &["Q? *y|x|z", "R? *x|y|z"], "");
    reads("q.json", json("answer", [1, 3]), &["Q? *x|y|z", "R? *z|x|y"], "");
    reads("q.json", json("answer", [1, 2]), &[], "from 0 or from 1");
    reads("q.json", json("answer", [0, 3]), &[], "counted from 0");
    reads("q.json", json("answerIndex", [1, 2]), &["Q? *y|x|z", "R? *z|x|y"], "counted from 0");
}

#[test]
fn an_answer_beside_the_options_is_one_more_but_a_slip_is_not() {
    let rows = "Q?,x,y,z,w\nR?,x,y,z,v\nS?,1,3,4,2\nT?,x,y,z,u\n";
    let meant = ["Q? *w|x|y|z", "R? *v|x|y|z", "S? *2|1|3|4", "T? *u|x|y|z"];
    reads("q.csv", format!("{HEADINGS}{rows}"), &meant, "taken as the wrong ones");
    reads("q.csv", format!("{HEADINGS}Q?,x,y,z,y\nR?,x,y,z,yy\n"), &["Q? *y|x|z"], "names none");
}

#[test]
fn a_mistyped_number_among_keys_that_are_answers_is_no_place() {
    let rows = "Q?,x,y,z,y\nR?,x,y,z,z\nS?,10,20,30,2\n";
    reads("q.csv", format!("{HEADINGS}{rows}"), &["Q? *y|x|z", "R? *z|x|y"], "q.csv:4: error: skipped");
}

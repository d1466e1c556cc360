//! The tables and the JSON that quiz programs write.

use crate::{load, reads};

const MEANT: [&str; 1] = ["Red planet? *Mars|Io|Venus"];

#[test]
fn tables_under_other_programs_headings() {
    for table in [
        "Question #,Question Text,Answer 1,Answer 2,\"Answer 3\n(Optional)\",Correct Answer(s)\n1,Red planet?,Io,Mars,Venus,2",
        "Question Text,Question Type,Option 1,Option 2,Option 3,Correct Answer,Time in seconds\n\
            Text of the question (required),Type,Text,Text,Text,1-5,30\nRed planet?,Multiple Choice,Io,Mars,Venus,2,30",
        "Frage;Option0;Option1;Option2;Richtige_Option\nRed planet?;Io;Mars;Venus;1",
        "prompt,opt_a,opt_b,opt_c,answer_key\nRed planet?,Io,Mars,Venus,(b)",
        "question,choices/0,choices/1,choices/2,answer\nRed planet?,Io,Mars,Venus,Mars",
        "question,Answer 1 (correct),Answer 2,Answer 3\nRed planet?,Mars,Io,Venus",
        "question,options,answer\nRed planet?,Io|Mars|Venus,Mars",
        "question,options,answer\nRed planet?,\"A) Io\nB) Mars\nC) Venus\",B",
        "question,correct_answer,incorrect_answers\nRed planet?,Mars,\"['Io', 'Venus']\"",
    ] {
        reads("q.csv", table, &MEANT, "");
    }
    reads("q.csv", "title,question,correct,wrong\nT,Q?,a,b", &["Q? *a|b"], "\"title\" is not used");
    reads("q.csv", "question,correct,wrong answers\nQ?,a,\"Paris, Texas\"", &["Q? *a|Paris, Texas"], "");
}

#[test]
fn json_of_other_shapes() {
    for fields in [
        r#""question":"Red planet?","choices":["Io","Mars","Venus"],"answer":"Mars""#,
        r#""question":{"text":"Red planet?"},"correctAnswer":"Mars","incorrectAnswers":["Io","Venus"]"#,
        r#""question":{"stem":"Red planet?","choices":[{"text":"Io","label":"A"},{"text":"Mars","label":"B"},
            {"text":"Venus","label":"C"}]},"answerKey":"B""#,
        r#""title":"Red planet?","answers":[{"text":"Io"},{"text":"Mars","isCorrect":true},{"text":"Venus"}]"#,
        r#""question":"Red planet?","options":{"a":"Io","b":"Mars","c":"Venus"},"answer":"b""#,
        r#""question":"Red planet?","answers":{"Io":false,"Mars":true,"Venus":false}"#,
        r#""question":"Red planet?","A":"Io","B":"Mars","C":"Venus","answer":"B""#,
        r#""q":"Red planet?","a":"Mars","options":["Io","Mars","Venus"]"#,
        r#""q":"Red planet?","options":["A. Io","B. Mars","C. Venus"],"correct":["B"]"#,
        r#""text":"Red planet?","options":[{"id":7,"text":"Io"},{"id":9,"text":"Mars"},{"id":4,"text":"Venus"}],"correctOptionId":9"#,
        r#""question":"Red planet?","answers":{"answer_a":"Io","answer_b":"Mars","answer_c":"Venus","answer_d":null},
            "correct_answer":null,"correct_answers":{"answer_a_correct":"false","answer_b_correct":"true"}"#,
    ] {
        for (before, after) in [("[", "]"), ("", ""), (r#"{"title":"Sky","data":{"questions":["#, "]}}")] {
            reads("q.json", format!("{before}{{{fields}}}{after}"), &MEANT, "");
        }
    }
    reads("q", r#"{"question":"Is Mars red?","answer":true}"#, &["Is Mars red? *True|False"], "");
}

#[test]
fn groups_in_json_are_categories() {
    let entry = |text| format!(r#"{{"question":"{text}","answer":true}}"#);
    let (a, b) = (entry("A?"), entry("B?"));
    for json in [
        format!(r#"{{"quiz":{{"Sky":{{"q1":{a}}},"Sea":{{"q1":{b}}}}}}}"#),
        format!(r#"[{{"name":"Sky","questions":[{a}]}},{{"category":"Sea","items":[{b}]}}]"#),
    ] {
        let (questions, _) = load("q.json", json);
        assert_eq!(questions.iter().map(|it| it.category()).collect::<Vec<_>>(), ["Sky", "Sea"]);
    }
}

#[test]
fn json_of_an_unknown_shape_gets_one_message_and_a_faulty_entry_its_own() {
    let (_, report) = load("q.json", r#"[{"question":"A?","oui":"x"},{"question":"B?","oui":"y"}]"#);
    assert!(report.lines().count() == 2 && report.contains("\"oui\""), "{report}");
    let json = "[{\"question\":\"A?\",\"answer\":false},\n{\"what\":1}]";
    reads("q.json", json, &["A? *False|True"], "q.json:2: error: skipped: this entry is no question");
}

#[test]
fn open_trivia_dbs_encodings() {
    for [question, right, wrong] in [
        ["Is C++ gr&uuml;n?", "No way", "1+1"],
        ["Is+C%2B%2B+gr%C3%BCn%3F", "No+way", "1%2B1"],
        ["Is%20C%2B%2B%20gr%C3%BCn%3F", "No%20way", "1%2B1"],
        ["SXMgQysrIGdyw7xuPw==", "Tm8gd2F5", "MSsx"],
    ] {
        let json = format!(
            r#"[{{"question":"{question}","correct_answer":"{right}","incorrect_answers":["{wrong}"]}}]"#
        );
        reads("q.json", json, &["Is C++ grün? *No way|1+1"], "");
    }
    reads("q.json", r#"[{"question":"V2h5Pw==","correct":"U28=","wrong":["RWg="]}]"#, &["Why? *So|Eh"], "");
    reads("q.json", r#"[{"question":"1+1","correct":2,"wrong":["1+2"]}]"#, &["1+1 *2|1+2"], "");
}

#[test]
fn gift_may_write_both_signs_before_the_right_answer() {
    reads("q.gift", "Red planet? {~Io ~=Mars ~Venus}", &MEANT, "");
}

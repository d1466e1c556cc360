//! Source files, as authors bring them.

mod bank;
mod exports;
mod faults;
mod formats;
mod keys;
mod kinds;
mod made;
mod meaning;
mod messages;
mod mods;
mod nights;
mod pictures;
mod question_pictures;
mod reference;
mod sheets;
mod structure;

use questling_author::questions::{Question, check, read};
use questling_author::report::Report;

/// The playable questions of a file, and what is said about it.
fn load(name: &str, bytes: impl AsRef<[u8]>) -> (Vec<Question>, String) {
    let mut report = Report::default();
    let questions = check::pack(read::file(name, bytes.as_ref(), &mut report), &mut report);
    (questions, report.to_string())
}

/// Each question as its text, then its answers with a star before the right one.
fn brief(questions: &[Question]) -> Vec<String> {
    let line = |question: &Question| {
        let mut answers = question.answers.clone();
        answers[question.right].insert(0, '*');
        answers.sort();
        format!("{} {}", question.text, answers.join("|"))
    };
    questions.iter().map(line).collect()
}

/// Checks the questions of a file, and that the report has the remark. Without one, it must be empty.
#[track_caller]
fn reads(name: &str, bytes: impl AsRef<[u8]>, meant: &[&str], remark: &str) {
    let (questions, report) = load(name, bytes);
    assert_eq!(brief(&questions), meant, "{report}");
    assert!(report.contains(remark) && report.is_empty() == remark.is_empty(), "{report}");
}

//! Finds lines of UTF-8 in a file that has been read in another encoding, which garbles them.

use crate::questions::Question;
use crate::report::{Place, Report, Severity::Faulty};
use crate::text::Encoding;

/// So many lines that aren't UTF-8 are named.
const MOST_NAMED: usize = 20;

/// If the file has such lines, names those that aren't UTF-8, and keeps only the questions in plain ASCII.
pub fn without_garbled(
    mut questions: Vec<Question>,
    file: &Place,
    bytes: &[u8],
    used: &'static Encoding,
    report: &mut Report,
) -> Vec<Question> {
    if !used.is_single_byte() || !lines(bytes).any(|(_, line)| is_surely_utf8(line)) {
        return questions;
    }
    let stray = lines(bytes).filter(|(_, line)| str::from_utf8(line).is_err()).map(|(number, _)| number);
    let stray: Vec<usize> = stray.take(MOST_NAMED).collect();
    for &line in &stray {
        report.warn(
            &file.at(line),
            format!("this line is not UTF-8, as others are, so the whole file is read as {}", used.name()),
            "type its accents and signs again, or give --encoding utf-8 to skip only such lines",
        );
    }
    let problem = match stray.first() {
        Some(line) => Faulty.because(
            format!(
                "its accents or signs may be garbled, since line {line} is in another encoding than others"
            ),
            format!("fix line {line}, or give --encoding utf-8"),
        ),
        None => Faulty.because(
            format!("its accents or signs are garbled, since the file is UTF-8 and not {}", used.name()),
            "leave --encoding out for this file",
        ),
    };
    questions.retain_mut(|question| {
        let is_ascii = question.category.is_ascii() && question.texts_mut().all(|text| text.is_ascii());
        if !is_ascii {
            report.add(&question.place, problem.clone());
        }
        is_ascii
    });
    questions
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let line_end = if bytes.contains(&b'\n') { b'\n' } else { b'\r' };
    (1..).zip(bytes.split(move |&code| code == line_end))
}

/// Two bytes of a code page, as in `ß…`, can be valid UTF-8 by chance, but hardly a Latin letter.
fn is_surely_utf8(line: &[u8]) -> bool {
    let is_telling = |character: char| matches!(character, '\u{A0}'..='ſ' | '\u{2000}'..);
    !line.is_ascii() && str::from_utf8(line).is_ok_and(|line| line.contains(is_telling))
}

//! OpenTriviaQA's text: `#Q` and the question, `^` and the right answer, then `A`, `B`, ...

use super::numbered_lines;
use crate::questions::Question;
use crate::report::{Place, Problem, Report, Severity::Faulty};
use crate::text::{excerpt, tidy};

fn question_text(line: &str) -> Option<&str> {
    line.strip_prefix("#Q")
        .or(line.strip_prefix("#q"))
        .filter(|rest| !rest.starts_with(char::is_alphanumeric))
}

pub fn is_one(text: &str) -> bool {
    numbered_lines(text).any(|(_, line)| question_text(line).is_some())
}

pub fn read(place: &Place, text: &str, report: &mut Report) -> Vec<Question> {
    let lines: Vec<(usize, &str)> =
        numbered_lines(text).skip_while(|(_, line)| question_text(line).is_none()).collect();
    lines
        .chunk_by(|_, (_, next)| question_text(next).is_none())
        .filter_map(|block| report.accept(&place.at(block[0].0), question(place.at(block[0].0), block)))
        .collect()
}

fn question(place: Place, block: &[(usize, &str)]) -> Result<Question, Problem> {
    let lines: Vec<&str> = block.iter().map(|&(_, line)| question_text(line).unwrap_or(line)).collect();
    let key_line = lines.iter().position(|line| line.starts_with('^'));
    let key_line = key_line
        .ok_or_else(|| Faulty.because("no line gives the right answer", "add one that starts with ^"))?;
    let mut key = lines[key_line][1..].to_owned();
    let mut answers = Vec::<String>::new();
    for line in &lines[key_line + 1..] {
        let letter = char::from(b'A' + answers.len().min(25) as u8);
        match line
            .strip_prefix([letter, letter.to_ascii_lowercase()])
            .filter(|rest| rest.starts_with(char::is_whitespace))
        {
            Some(answer) => answers.push(answer.into()),
            None => *answers.last_mut().unwrap_or(&mut key) += &format!(" {line}"),
        }
    }
    let key = tidy(&key);
    let find = |same: fn(&str, &str) -> bool| answers.iter().position(|answer| same(&tidy(answer), &key));
    let right = find(|a, b| a == b).or(find(str::eq_ignore_ascii_case)).ok_or_else(|| {
        Faulty.because(
            format!("the right answer {} is not among the answers", excerpt(&key)),
            "spell it the same in both places",
        )
    })?;
    Ok(Question { place, text: lines[..key_line].join(" "), answers, right, ..Question::default() })
}

//! Decides how each question is answered: by its column `kind`, or else by the answers that it has.

use crate::questions::number::Number;
use crate::questions::{Kind, Question, kind_name};
use crate::report::{Place, Report};
use crate::text::{excerpt, tidy};
use questling_core::rules::quiz::show::number::MAX_DIGITS;

pub(super) fn of_name(text: &str) -> Option<Kind> {
    match tidy(text).to_lowercase().as_str() {
        "choice" | "multiple choice" | "auswahl" => Some(Kind::Choice),
        "number" | "zahl" | "schätzfrage" => Some(Kind::Number),
        "order" | "reihenfolge" => Some(Kind::Order),
        "open" | "offen" => Some(Kind::Open),
        _ => None,
    }
}

/// The kind that a cell names. An unknown one counts as none, with a warning.
pub fn named(text: &str, place: &Place, report: &mut Report) -> Option<Kind> {
    let kind = of_name(text);
    if kind.is_none() && !tidy(text).is_empty() {
        let cause = format!("the kind {} is unknown, so the answers decide", excerpt(text));
        report.warn(place, cause, "use choice, number, order, open, or nothing");
    }
    kind
}

/// A type of question that Quizizz or Blooket has beside choices.
#[derive(Clone, Copy)]
pub enum ForeignType {
    /// The players type an answer.
    Typed,
    /// No answer is right.
    Unjudged,
}

impl ForeignType {
    pub fn named(text: &str) -> Option<Self> {
        match super::headings::bare_name(text).as_str() {
            "typing" | "fillintheblank" | "fillintheblanks" => Some(Self::Typed),
            "openended" | "poll" | "draw" => Some(Self::Unjudged),
            _ => None,
        }
    }
}

/// Gives a question the kind that its row names, if that can be, and puts its answers as that kind needs them.
pub fn assign(question: &mut Question, named: Option<Kind>, is_german: bool, report: &mut Report) {
    let (right, is_alone) = (tidy(&question.answers[question.right]), question.answers.len() == 1);
    let number = Number::read(&right, is_german).filter(|number| number.digits() <= MAX_DIGITS);
    let by_answers = match &number {
        _ if !is_alone => Kind::Choice,
        Some(number) if number.unit.is_empty() => Kind::Number,
        _ => Kind::Open,
    };
    let obstacle = match named {
        Some(Kind::Number) if number.is_none() => {
            Some(format!("the answer {} is no number of up to {MAX_DIGITS} digits", excerpt(&right)))
        }
        Some(Kind::Order) if is_alone => Some("there is only one answer to put in order".into()),
        _ => None,
    };
    question.kind = named.filter(|_| obstacle.is_none()).unwrap_or(by_answers);
    question.is_number_by_default = named.is_none() && question.kind == Kind::Number;
    if let Some(obstacle) = obstacle {
        let cause = format!("{obstacle}, so the question's kind is {}", kind_name(by_answers));
        report.warn(&question.place, cause, "change the answers, or the kind");
    }
    question.answers = match (question.kind, number) {
        (Kind::Choice, _) => return,
        (Kind::Order, _) => question.answers_with_the_right_one_first(),
        (Kind::Number, Some(number)) => {
            if number.is_doubtful {
                let cause = format!("the answer {} is read as a number with three decimals", excerpt(&right));
                report.warn(&question.place, cause, "if it means thousands, write only its digits");
            }
            vec![number.plain + &number.unit]
        }
        _ => vec![right],
    };
    question.right = 0;
}

/// Makes a question one for the nearest number. Its format always writes a point before any decimals.
pub fn assign_number(question: &mut Question, report: &mut Report) {
    let mut own = Report::default();
    assign(question, Some(Kind::Number), false, &mut own);
    // What is left is the warning that three decimals might be thousands.
    if question.kind != Kind::Number {
        report.0.extend(own.0);
    }
}

/// A few rows without wrong answers among many choices have probably lost them. `unnamed` are those that name no kind.
pub fn warn_of_lone_rows(unnamed: &[&Question], report: &mut Report) {
    let (choices, others): (Vec<&Question>, Vec<&Question>) =
        unnamed.iter().partition(|it| it.kind == Kind::Choice);
    if choices.is_empty() || (others.len() > 1 && 10 * others.len() > choices.len()) {
        return;
    }
    for question in others {
        report.warn(
            &question.place,
            format!("there is no wrong answer, so the question's kind is {}", kind_name(question.kind)),
            "give one to three wrong answers, or name its kind in a column \"kind\"",
        );
    }
}

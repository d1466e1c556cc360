//! Works out which answer a key means: `B`, `2`, or the answer itself. Where one row doesn't tell,
//! the rest of its file may.

use super::headings::{KeyKind, Label};
use super::{kinds, sequence};
use crate::questions::{Kind, Question, references};
use crate::report::{Place, Problem, Report, Severity::*};
use crate::text::excerpt;
use questling_core::pack::question::MAX_ANSWERS;

/// An answer or a key.
#[derive(Clone, Default)]
pub struct Value {
    pub text: String,
    /// What a spreadsheet holds, where it shows the text.
    pub number: Option<f64>,
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self { text, number: None }
    }
}

/// A question whose right answer is yet to be found.
#[derive(Default)]
pub struct Unsolved {
    /// Its answers are those that the file calls wrong.
    pub question: Question,
    /// The answers that the key picks from, by their places. One that is left blank has no text.
    pub choices: Vec<Value>,
    pub key: Value,
    pub key_kind: KeyKind,
    /// The number of the first choice, if the choices have headings.
    pub first_number: Option<usize>,
    /// The kind that the row names.
    pub kind: Option<Kind>,
    /// Its numbers are written as in German.
    pub is_german: bool,
}

impl Unsolved {
    /// Takes the kind from a cell under `type`, unless the row names one. Other programs mean all sorts of things
    /// by that heading, so it counts only if it is a kind that fits the answers.
    pub fn with_type(mut self, cell: &str) -> Self {
        let has_choices = self.filled_choices().next().is_some();
        let fits = |kind: &Kind| match kind {
            Kind::Choice => false,
            Kind::Order => !has_choices || !self.orders().is_empty(),
            Kind::Number | Kind::Open => !has_choices && self.question.answers.is_empty(),
        };
        self.kind = self.kind.or(kinds::of_name(cell).filter(fits));
        self
    }

    /// The orders of all choices that the key may mean.
    fn orders(&self) -> Vec<Vec<usize>> {
        let choices: Vec<_> = self.filled_choices().map(|(place, choice)| (place, &*choice.text)).collect();
        sequence::readings(&self.key.text, &choices)
    }

    /// Whether the key has to put the choices in order.
    fn needs_sequence(&self) -> bool {
        self.kind == Some(Kind::Order)
            && self.filled_choices().next().is_some()
            && !(self.has_key_of_its_own() && self.orders().is_empty())
    }

    fn put_in_order(self) -> Result<Question, Problem> {
        let (key, fix) =
            (excerpt(&self.key.text), "give all their letters in the right order, such as B, D, A, C");
        match &self.orders()[..] {
            [order] => {
                let mut texts: Vec<String> = self.choices.into_iter().map(|choice| choice.text).collect();
                remove_letters(&mut texts);
                let answers = order.iter().map(|&place| texts[place].clone()).collect();
                Ok(Question { answers, right: 0, ..self.question })
            }
            [] => {
                Err(Faulty.because(format!("the key {key} doesn't name each answer of the order once"), fix))
            }
            _ => Err(Faulty.because(format!("the key {key} may list places or answers"), fix)),
        }
    }

    fn filled_choices(&self) -> impl Iterator<Item = (usize, &Value)> {
        self.choices.iter().enumerate().filter(|(_, choice)| !choice.text.is_empty())
    }

    /// The key as a letter or number. `2.0` is one, and `-2` or `2%` is none.
    fn label(&self) -> Option<Label> {
        let key = &self.key.text;
        let whole = key.split_once(['.', ',']).filter(|(_, rest)| rest.bytes().all(|code| code == b'0'));
        let key = whole.filter(|(_, zeros)| zeros.len() < 3).map_or(key.as_str(), |(whole, _)| whole);
        Label::of(key).filter(|_| !key.contains(['+', '-', '$', '%']))
    }

    /// The choice that has the key as its text, also after its own letter, as in `B) Paris`.
    fn choice_by_text(&self) -> Option<usize> {
        let Value { text: key, number } = &self.key;
        let find = |is_it: &dyn Fn(usize, &Value) -> bool| {
            self.filled_choices().find(|(index, choice)| is_it(*index, choice)).map(|(index, _)| index)
        };
        find(&|_, choice| choice.text == *key)
            .or_else(|| find(&|_, choice| choice.text.to_lowercase() == key.to_lowercase()))
            .or_else(|| find(&|_, choice| number.is_some() && choice.number == *number))
            .or_else(|| find(&|index, choice| after_letter(key, index) == Some(&choice.text)))
            .or_else(|| find(&|index, choice| after_letter(&choice.text, index) == Some(key)))
    }

    /// The choices that the key may name as a place. There are two if numbers may start at 0 or 1.
    fn choices_by_place(&self, first_number: Option<usize>) -> Vec<usize> {
        let Some(label) = self.label() else { return Vec::new() };
        let starts = [0, 1].into_iter().filter(|&start| first_number.is_none_or(|first| first == start));
        let mut places: Vec<usize> = starts.filter_map(|start| label.index(start)).collect();
        places.dedup();
        places.retain(|&place| self.filled_choices().any(|(index, _)| index == place));
        places
    }

    fn names_several(&self) -> bool {
        let parts = self.key.text.split([',', ';', ' ', '.', '+', '/', '|', '&']);
        let words: Vec<&str> = parts.filter(|part| !["", "and", "und"].contains(part)).collect();
        words.len() > 1 && words.iter().all(|word| Label::of(word).is_some())
    }

    /// Whether the key is neither one of the choices nor looks like a place.
    fn has_key_of_its_own(&self) -> bool {
        self.key_kind == KeyKind::Any
            && self.filled_choices().count() < MAX_ANSWERS
            && self.choice_by_text().is_none()
            && self.label().is_none()
            && !self.names_several()
    }
}

/// What follows the letter in `B) Paris` or `b. Paris`, if that is the letter of this place.
fn after_letter(text: &str, index: usize) -> Option<&str> {
    let letter = char::from(b'a' + u8::try_from(index).ok().filter(|&index| index < 26)?);
    let rest = text.trim_start_matches('(').strip_prefix([letter, letter.to_ascii_uppercase()])?;
    rest.strip_prefix([')', '.', ':']).map(str::trim_start).filter(|rest| !rest.is_empty())
}

/// How a file writes its keys, as far as its clear rows show.
#[derive(Default)]
struct Habits {
    first_number: Option<usize>,
    uses_letters: bool,
    uses_numbers: bool,
    uses_texts: bool,
    mostly_uses_texts: bool,
    /// The choices are the wrong answers, and the key is one more.
    key_is_extra: bool,
}

impl Habits {
    fn of(file: &Place, rows: &[&Unsolved], report: &mut Report) -> Result<Self, Problem> {
        let own_keys = rows.iter().filter(|row| row.has_key_of_its_own()).count();
        if own_keys > 2 * (rows.len() - own_keys) {
            report.warn(
                file,
                "the right answers are not among the options, so the options are taken as the wrong ones",
                "head them wrong1, wrong2 and wrong3 if that is meant",
            );
            return Ok(Self { key_is_extra: true, ..Self::default() });
        }
        let mut this = Self { first_number: first_number(file, rows, report)?, ..Self::default() };
        let mut texts = 0;
        for row in rows {
            let is_place = !row.choices_by_place(this.first_number).is_empty();
            let is_text = row.choice_by_text().is_some();
            if is_place && (!is_text || row.key_kind != KeyKind::Any) {
                this.uses_letters |= matches!(row.label(), Some(Label::Letter(_)));
                this.uses_numbers |= matches!(row.label(), Some(Label::Number(_)));
            }
            texts += usize::from(is_text && !is_place);
        }
        this.uses_texts = texts > 0;
        this.mostly_uses_texts = 2 * texts > rows.len();
        Ok(this)
    }

    fn right_choice(&self, row: &Unsolved) -> Result<usize, Problem> {
        let key = excerpt(&row.key.text);
        let uses_such_places =
            if matches!(row.label(), Some(Label::Letter(_))) { self.uses_letters } else { self.uses_numbers };
        let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit());
        let may_be_mistyped_answer = self.mostly_uses_texts
            && is_number(&row.key.text)
            && row.filled_choices().all(|(_, choice)| is_number(&choice.text));
        match (&row.choices_by_place(self.first_number)[..], row.choice_by_text()) {
            ([], Some(by_text)) => Ok(by_text),
            (&[by_place], None) if !may_be_mistyped_answer => Ok(by_place),
            (&[by_place], Some(by_text)) if by_place == by_text => Ok(by_text),
            (&[by_place], Some(_)) if uses_such_places && !self.uses_texts => Ok(by_place),
            (_, Some(by_text)) if self.uses_texts && !uses_such_places => Ok(by_text),
            ([_, ..], _) => Err(Faulty.because(
                format!("the key {key} may be a place or an answer, and the file doesn't tell which"),
                "give the right answer's place as a letter, such as B or \"Option B\"",
            )),
            _ if !row.orders().is_empty() => Err(LeftOut.because(
                "more than one answer is right",
                "keep one right answer, or write \"order\" in a column \"kind\" if the key is an order",
            )),
            _ if row.names_several() => Err(several_are_right()),
            _ => Err(Faulty.because(
                format!("the key {key} names none of the answers"),
                "give the right answer's letter or number",
            )),
        }
    }

    fn solve(&self, row: Unsolved, report: &mut Report) -> Result<Question, Problem> {
        if row.key.text.is_empty() {
            return Err(Faulty.because("the right answer is missing", "fill it in"));
        }
        let lists_the_rest = self.key_is_extra || row.filled_choices().next().is_none();
        if row.needs_sequence() || (row.kind == Some(Kind::Order) && !lists_the_rest) {
            return row.put_in_order();
        }
        let mut choices: Vec<String> = row.filled_choices().map(|(_, choice)| choice.text.clone()).collect();
        if lists_the_rest {
            let mut answers = [vec![row.key.text], choices, row.question.answers].concat();
            if let [only] = &answers[..]
                && row.kind.is_none_or(|kind| kind == Kind::Choice)
            {
                answers.extend(opposite(only).map(String::from));
            }
            return Ok(Question { answers, right: 0, ..row.question });
        }
        let place = self.right_choice(&row)?;
        let right = row.filled_choices().take_while(|(index, _)| *index < place).count();
        let has_gap = row.filled_choices().any(|(index, _)| index >= choices.len());
        remove_letters(&mut choices);
        let mut question = Question { answers: choices, right, ..row.question };
        if !has_gap {
            references::spell_out(&mut question, report)?;
        }
        Ok(question)
    }
}

pub fn several_are_right() -> Problem {
    LeftOut.because("more than one answer is right", "keep one right answer")
}

/// Whether the file counts its answers from 0 or from 1. It is refused if that matters and can't be told.
fn first_number(file: &Place, rows: &[&Unsolved], report: &mut Report) -> Result<Option<usize>, Problem> {
    let Some(sample) = rows.first() else { return Ok(None) };
    let is_place = |row: &Unsolved| row.key_kind != KeyKind::Any || row.choice_by_text().is_none();
    let numbered: Vec<(&Unsolved, usize)> = rows
        .iter()
        .filter_map(|&row| match row.label()? {
            Label::Number(number) if number <= row.choices.len() && is_place(row) => Some((row, number)),
            _ => None,
        })
        .collect();
    let zero = numbered.iter().find(|(_, number)| *number == 0);
    let past_the_end = numbered.iter().find(|(row, number)| *number == row.choices.len());
    let is_index = sample.key_kind == KeyKind::Index;
    // An index says nothing about the headings: "option1" may well be index 0.
    let by_headings = sample.first_number.filter(|&first| !is_index || first == 0);
    let fix = "give the keys as letters, or as the answers themselves";
    match (by_headings, zero, past_the_end) {
        (Some(1), Some((row, _)), _) | (None, Some((row, _)), Some(_)) => Err(Fatal.because(
            format!(
                "the key in line {} is 0, so the others may be counted from 0 too",
                row.question.place.line
            ),
            "count the answers from 1, or use letters; to count from 0, head the keys \"correct index\"",
        )),
        (Some(0), _, Some((row, number))) => Err(Fatal.because(
            format!("the headings count from 0, but the key in line {} is {number}", row.question.place.line),
            fix,
        )),
        (Some(first), ..) => Ok(Some(first)),
        (None, Some(_), None) => Ok(Some(0)),
        (None, None, Some(_)) => Ok(Some(1)),
        // A few numbers among other keys are faults of their own rows.
        _ if 2 * numbered.len() < rows.len() => Ok(None),
        _ if is_index && sample.first_number.is_none() => {
            report.warn(file, "no key shows where the indices start, so they are counted from 0", fix);
            Ok(Some(0))
        }
        _ => {
            Err(Fatal
                .because("the keys may be counted from 0 or from 1, and the file doesn't tell which", fix))
        }
    }
}

/// The screen numbers the answers itself. Two such as "A. Lincoln" and "B. Franklin" may be names.
fn remove_letters(answers: &mut Vec<String>) {
    let bare =
        answers.iter().enumerate().map(|(index, answer)| after_letter(answer, index).map(String::from));
    let may_be_initials = answers.len() < 3 && answers[0].get(1..2) == Some(".");
    if let Some(bare) = bare.collect::<Option<Vec<String>>>().filter(|_| !may_be_initials) {
        *answers = bare;
    }
}

/// A true-or-false question needn't spell out its wrong answer.
fn opposite(answer: &str) -> Option<&'static str> {
    let pairs = [["True", "False"], ["Wahr", "Falsch"], ["Richtig", "Falsch"], ["Yes", "No"], ["Ja", "Nein"]];
    pairs
        .into_iter()
        .find_map(|pair| Some(pair[1 - pair.iter().position(|word| word.eq_ignore_ascii_case(answer))?]))
}

/// The questions of one table or file.
pub fn solve(file: &Place, rows: Vec<Unsolved>, report: &mut Report) -> Result<Vec<Question>, Problem> {
    let has_key = |row: &&Unsolved| {
        !row.key.text.is_empty() && row.filled_choices().next().is_some() && !row.needs_sequence()
    };
    let habits = Habits::of(file, &rows.iter().filter(has_key).collect::<Vec<_>>(), report)?;
    let mut solved = Vec::new();
    for row in rows {
        let (place, kind, is_german) = (row.question.place.clone(), row.kind, row.is_german);
        let question = habits.solve(row, report);
        if let Some(mut question) = report.accept(&place, question) {
            kinds::assign(&mut question, kind, is_german, report);
            solved.push((question, kind));
        }
    }
    let unnamed: Vec<&Question> =
        solved.iter().filter(|(_, kind)| kind.is_none()).map(|(it, _)| it).collect();
    kinds::warn_of_lone_rows(&unnamed, report);
    Ok(solved.into_iter().map(|(question, _)| question).collect())
}

//! What is known while one section, button or paragraph is read.

use super::expression::{self, Names};
use super::fields::section_number;
use super::scope::Scope;
use super::slips::{self, Context};
use crate::book::code::{Cell, Code, Kind, Value};
use crate::book::model::{Link, Section, Step};
use crate::report::{Place, Problem, Report, Severity::Fatal};
use crate::text::excerpt;

/// What a function has left for a placeholder of its name.
pub enum Outcome {
    Number(Value),
    Damage(Value),
    Text { condition: Value, line: usize, text: String },
}

/// Reads one section, button or paragraph.
pub struct Reader<'a> {
    pub(super) scope: &'a Scope<'a>,
    pub(super) file: &'a Place,
    pub(super) report: &'a mut Report,
    /// The section's, or 0.
    pub(super) number: i32,
    /// As far as it has been read.
    pub(super) section: Section,
    /// By the function's name in capitals.
    pub(super) outcomes: Vec<(String, Outcome)>,
    /// The names of the `TEXT`s that a placeholder shows.
    pub(super) shown_texts: Vec<String>,
    /// The one that is being read.
    pub(super) line: usize,
    /// The function, link, placeholder or condition that is being read, as it is written.
    pub(super) piece: String,
    /// Placeholders show the value of the moment, and not a note of it.
    pub(super) is_live: bool,
    /// How many there are so far.
    pub(super) notes: usize,
    pub(super) characters: usize,
    pub(super) paragraphs: usize,
    /// Tells a script's notes from those of the section under it. Saved games hold it.
    note_prefix: String,
}

impl Names for Reader<'_> {
    fn name_at<'t>(&self, text: &'t str) -> &'t str {
        self.scope.name_at(text)
    }

    fn value(&self, name: &str) -> Result<Value, Problem> {
        match self.outcomes.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, Outcome::Damage(value))) => Ok(value.clone()),
            _ => self.scope.value(name, &self.place(self.line)),
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(scope: &'a Scope<'a>, file: &'a Place, number: i32, report: &'a mut Report) -> Self {
        Self {
            scope,
            file,
            report,
            number,
            section: Section::default(),
            outcomes: Vec::new(),
            shown_texts: Vec::new(),
            line: 0,
            piece: String::new(),
            is_live: false,
            notes: 0,
            characters: 0,
            paragraphs: 0,
            note_prefix: "note".into(),
        }
    }

    /// For a script of the world, whose notes have another name.
    pub fn with_notes(self, note_prefix: String) -> Self {
        Self { note_prefix, ..self }
    }

    /// Where the piece that is being read stands.
    pub(super) fn place(&self, line: usize) -> Place {
        self.file.at(line).within(&self.piece)
    }

    /// The value, or else the problem is reported at that line.
    pub(super) fn accept<T>(&mut self, line: usize, result: Result<T, Problem>) -> Option<T> {
        self.report.accept(&self.place(line), result)
    }

    pub(super) fn warn_of_slips(&mut self, line: usize, text: &str, context: Context) {
        if let Some(problem) = slips::find(text.trim(), context) {
            self.report.add(&self.file.at(line).within(text.trim()), problem);
        }
    }

    pub(super) fn expression(&self, text: &str) -> Result<Value, Problem> {
        expression::parse(text, self)
    }

    /// An expression that is worked out anew whenever the screen is drawn.
    pub fn live_condition(&mut self, line: usize, text: &str) -> Value {
        self.line = line;
        self.piece = text.into();
        let parsed = match self.expression(text) {
            Ok(value) if value.has_dice() => {
                Err(Fatal.because("dice can't be rolled here", "roll them in a section, into a variable"))
            }
            parsed => parsed,
        };
        self.accept(line, parsed).unwrap_or(Value::TRUE)
    }

    /// An expression of the world that is worked out once for a choice.
    pub fn amount(&mut self, line: usize, text: &str) -> Value {
        self.line = line;
        self.piece = text.into();
        self.accept(line, self.expression(text)).unwrap_or(0.into())
    }

    /// A note is a cell that keeps a result for as long as the section's page shows.
    pub(super) fn new_note(&mut self) -> Cell {
        self.notes += 1;
        Kind::Passing.cell(format!("{}/{}", self.note_prefix, self.notes))
    }

    /// A value as it is at this point of the section.
    pub(super) fn noted(&mut self, value: Value) -> Value {
        if self.is_live || matches!(value, Value::Number(_)) {
            return value;
        }
        let note = self.new_note();
        let mut step = Code::default();
        step.set(&note, value);
        self.section.steps.push(Step::Note(step));
        note.get()
    }

    /// A link whose text is read later, when all of its section's functions are known.
    pub(super) fn unread_link(&self, target: &str, text: &str, condition: Value) -> Result<Link, Problem> {
        let target = section_number(target).ok_or_else(|| {
            Fatal.because(
                format!("{} is no section number", excerpt(target.trim())),
                "check the order of the fields",
            )
        })?;
        Ok(Link {
            place: self.place(self.line),
            target,
            written: text.trim().into(),
            text: Vec::new(),
            condition,
        })
    }
}

//! What some nodes of a passage become.
//!
//! A page must be drawn again after undoing or loading, without doing anything twice. So entering a passage
//! works out each condition and each value that shows into a cell of its own, a note, and the page reads only those.

use crate::book::code::{Cell, Code, Statement, Value};
use crate::book::model::{Piece, Prose, Step};

#[derive(Default)]
pub struct Output {
    /// What happens, and what takes the notes.
    pub steps: Vec<Step>,
    /// Takes the notes alone, for a game that was saved before the passage changed.
    pub recall: Code,
    /// Takes anew those that read what a button, a shop or the like has changed.
    pub refresh: Code,
    pub prose: Prose,
}

/// Whether anything that a value reads has changed in this step.
fn has_changed(value: &Value) -> Value {
    Value::Any(value.cells().into_iter().map(Value::Changed).collect())
}

/// What some steps set.
fn effects(steps: &[Step]) -> Code {
    let mut out = Code::default();
    for step in steps {
        match step {
            Step::Effect(effect) => out.add(effect),
            Step::If(condition, steps) => out.add_if(condition.clone(), &effects(steps)),
            _ => continue,
        };
    }
    out
}

impl Output {
    pub fn effect(&mut self, effect: Code) {
        self.steps.push(Step::Effect(effect));
    }

    pub fn set(&mut self, cell: &Cell, value: i32) {
        self.effect(Code(vec![Statement::Set(cell.clone(), value.into())]));
    }

    pub fn note(&mut self, cell: &Cell, value: impl Into<Value>) {
        let value = value.into();
        let taking = Code(vec![Statement::Set(cell.clone(), value.clone())]);
        if !value.has_dice() && !value.cells().is_empty() {
            self.refresh.add_if(has_changed(&value), &taking);
        }
        self.recall.add(&taking);
        self.effect(taking);
    }

    /// Adds what is only done and shown if a note holds.
    pub fn when(&mut self, condition: Value, inner: Self) {
        if !inner.steps.is_empty() {
            self.steps.push(Step::If(condition.clone(), inner.steps));
        }
        self.recall.add_if(condition.clone(), &inner.recall);
        if !inner.recall.0.is_empty() {
            self.refresh.when(condition.clone(), |out| {
                out.add_either(has_changed(&condition), &inner.recall, &inner.refresh);
            });
        }
        self.show_if(condition, inner.prose);
    }

    /// Sets what some nodes set, for as long as a condition holds.
    pub fn repeat(&mut self, condition: Value, inner: &Self) {
        self.effect(Code(vec![Statement::While(condition, effects(&inner.steps))]));
    }

    pub fn show_if(&mut self, condition: Value, prose: Prose) {
        if !prose.is_empty() {
            self.prose.push(Piece::If(condition, prose));
        }
    }

    /// Any run of spaces is one, and none starts a line.
    pub fn text(&mut self, new: &str) {
        if !matches!(self.prose.last(), Some(Piece::Text(_))) {
            self.prose.push(Piece::Text(String::new()));
        }
        let Some(Piece::Text(text)) = self.prose.last_mut() else { return };
        for character in new.chars() {
            match character {
                '\n' if text.ends_with('\n') => {}
                '\n' => *text = format!("{}\n", text.trim_end()),
                _ if !character.is_whitespace() => text.push(character),
                _ if !text.ends_with(char::is_whitespace) => text.push(' '),
                _ => {}
            }
        }
    }
}

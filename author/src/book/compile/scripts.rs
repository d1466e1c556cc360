//! The world's own expressions and scripts.

use super::compiler::Compiler;
use super::conditional::go_to;
use super::scenes::narrate;
use crate::book::code::{Code, Value};
use crate::book::roleplay::cells;
use crate::book::story::snippets::{Formula, Script};

impl Compiler<'_> {
    pub(super) fn formula(&self, formula: Formula) -> Value {
        self.edition.formulas[formula.0].clone()
    }

    /// An `if` that is left out holds.
    pub(super) fn holds(&self, condition: Option<Formula>) -> Value {
        condition.map_or(Value::TRUE, |formula| self.formula(formula))
    }

    /// Its functions and its text.
    pub(super) fn run_here(&self, out: &mut Code, script: Script) {
        let does = &self.edition.scripts[script.0];
        for step in &does.steps {
            self.effect(out, step, 0, does);
        }
        if !does.prose.is_empty() {
            narrate(out, self.prose(&does.prose));
        }
    }

    /// The same, and then it leaves any view for its section.
    pub(super) fn run(&self, out: &mut Code, script: Script) {
        self.run_here(out, script);
        if let Some(section) = self.book.setting.destination(script) {
            out.set(&cells::view(), 0).add(&go_to(section));
        }
    }

    /// The same, with some words of ours in place of a text that it lacks.
    pub(super) fn run_or_tell(&self, out: &mut Code, script: Script, words: Code) {
        if self.edition.scripts[script.0].prose.is_empty() {
            narrate(out, words);
        }
        self.run(out, script);
    }
}

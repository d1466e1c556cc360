//! Text with placeholders.

use super::reader::{Outcome, Reader};
use super::slips::Context;
use crate::book::code::{Kind, Value};
use crate::book::model::{HeroName, Piece, Prose, split_at_placeholder};
use crate::report::{Problem, Severity::Fatal};

/// Of a section, with all its texts and links.
pub const MAX_CHARACTERS: usize = 8000;

impl Reader<'_> {
    /// Text outside any section.
    pub fn live_prose(&mut self, line: usize, text: &str) -> Prose {
        self.is_live = true;
        self.prose(line, text)
    }

    /// A paragraph of the introduction or the closing text.
    pub(super) fn head_paragraph(&mut self, line: usize, text: &str) -> Prose {
        self.warn_of_slips(line, text, Context::Head);
        self.live_prose(line, text)
    }

    pub(super) fn prose(&mut self, line: usize, text: &str) -> Prose {
        self.prose_after(self.outcomes.len(), line, text)
    }

    /// Text that can show the outcomes of so many functions. A `TEXT` can only show those before it.
    fn prose_after(&mut self, functions: usize, line: usize, mut text: &str) -> Prose {
        let mut prose = Vec::new();
        // Texts that show each other several times would grow without end.
        while let Some((before, name, after)) = split_at_placeholder(text)
            && self.characters <= MAX_CHARACTERS
        {
            self.characters += before.chars().count() + 1;
            prose.push(Piece::Text(before.into()));
            self.piece = format!("{{{name}}}");
            let pieces = self.placeholder(functions, line, name.trim());
            prose.extend(self.accept(line, pieces).unwrap_or_default());
            text = after;
        }
        self.characters += text.trim_end_matches('\n').chars().count();
        prose.push(Piece::Text(text.into()));
        prose
    }

    fn placeholder(&mut self, functions: usize, line: usize, name: &str) -> Result<Prose, Problem> {
        let capitals = name.to_uppercase();
        let outcomes = self.outcomes_named(functions, &capitals);
        if !outcomes.is_empty() {
            return Ok(outcomes);
        }
        self.line = line;
        Ok(vec![match capitals.as_str() {
            "VORNAME" => Piece::Name(HeroName::First),
            "NACHNAME" => Piece::Name(HeroName::Last),
            _ => self.named_value(name)?,
        }])
    }

    /// Several `TEXT`s of one name all show. Of other functions, the last does.
    fn outcomes_named(&mut self, functions: usize, name: &str) -> Prose {
        let mut pieces = Vec::new();
        for index in 0..functions {
            match &self.outcomes[index] {
                (own, _) if own != name => {}
                (_, Outcome::Number(value)) => pieces = vec![Piece::Number(value.clone())],
                (_, Outcome::Damage(value)) => pieces = vec![Piece::Damage(value.clone())],
                (_, Outcome::Text { condition, line, text }) => {
                    let (condition, line, text) = (condition.clone(), *line, text.clone());
                    self.shown_texts.push(name.into());
                    pieces.push(Piece::If(condition, self.prose_after(index, line, &text)));
                }
            }
        }
        pieces
    }

    fn named_value(&mut self, name: &str) -> Result<Piece, Problem> {
        let starts_with = |function: &str| name.to_uppercase().starts_with(function);
        // A variable may be called `damage`.
        let is_roll = |value: &Value| matches!(value, Value::Cell(cell) if cell.kind == Kind::Result);
        match self.scope.value(name, &self.place(self.line)) {
            Ok(value) if starts_with("WAFFENSCHADEN") || (starts_with("DAMAGE") && is_roll(&value)) => {
                Ok(Piece::Damage(self.noted(value)))
            }
            Ok(value) => Ok(Piece::Number(self.noted(value))),
            Err(_) if ["TEXT", "WERT", "VALUE", "WAFFENSCHADEN", "DAMAGE"].into_iter().any(starts_with) => {
                Err(Fatal.because(
                    format!("the placeholder {{{name}}} has no function"),
                    format!("put [[{name};...]] into this section"),
                ))
            }
            Err(_) if self.expression(name).is_ok() => Err(Fatal.because(
                format!("the placeholder {{{name}}} holds an expression, and can only hold a name"),
                format!("put it into a variable with [[WERT;name;={name}]], and show that"),
            )),
            Err(unknown) => Err(unknown),
        }
    }
}

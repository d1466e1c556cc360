//! Builds and inspects lists of statements, and splits long ones into routines.

use super::assemble::all_routines;
use super::tree::{Cell, Code, Routine, Statement, Target, Value};
use crate::text::fold;
use questling_core::rules::book::page::{BREAK, ItemKind, TAB};
use questling_core::text::icon;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

/// A longer routine is split, so that three can be in the core's buffer at once.
const LONGEST_ROUTINE: usize = 2400;
const LONGEST_TEXT: usize = 1500;

/// The code that `write` writes.
pub fn code(write: impl FnOnce(&mut Code)) -> Code {
    let mut code = Code::default();
    write(&mut code);
    code
}

/// Code that adds some text.
pub fn text(text: &str) -> Code {
    code(|code| _ = code.text(text))
}

/// Code that adds a number.
pub fn number(value: impl Into<Value>) -> Code {
    Code(vec![Statement::Number(value.into())])
}

impl Code {
    pub fn push(&mut self, statement: Statement) -> &mut Self {
        self.0.push(statement);
        self
    }

    pub fn add(&mut self, more: &Self) -> &mut Self {
        self.0.extend_from_slice(&more.0);
        self
    }

    pub fn set(&mut self, cell: &Cell, value: impl Into<Value>) -> &mut Self {
        self.push(Statement::Set(cell.clone(), value.into()))
    }

    pub fn increase(&mut self, cell: &Cell, amount: impl Into<Value>) -> &mut Self {
        self.set(cell, cell.get() + amount)
    }

    pub fn when(&mut self, condition: Value, then: impl FnOnce(&mut Self)) -> &mut Self {
        self.either(condition, then, |_| {})
    }

    pub fn either(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) -> &mut Self {
        match (condition, code(then), code(otherwise)) {
            (Value::Number(0), _, taken) | (Value::Number(_), taken, _) => self.add(&taken),
            (_, then, otherwise) if then.0.is_empty() && otherwise.0.is_empty() => self,
            (condition, then, otherwise) => {
                self.push(Statement::If(condition, then.shortened(), otherwise.shortened()))
            }
        }
    }

    /// Runs the code of the case that a cell holds, if any. The cases are in rising order.
    pub fn select(&mut self, cell: &Cell, cases: &[(i32, Self)]) -> &mut Self {
        match cases {
            [] => self,
            [(case, body)] => self.when(cell.get().is(*case), |then| _ = then.add(body)),
            _ => {
                let (low, high) = cases.split_at(cases.len() / 2);
                self.either(
                    cell.get().at_least(high[0].0),
                    |then| _ = then.select(cell, high),
                    |otherwise| _ = otherwise.select(cell, low),
                )
            }
        }
    }

    pub fn call(&mut self, routine: &Self) -> &mut Self {
        if routine.0.is_empty() { self } else { self.push(Statement::Call(routine.address())) }
    }

    /// A line feed ends a paragraph, and a tab and the icons of the font stay what they are.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let mut bytes = Vec::new();
        for piece in text.split_inclusive(|character| {
            character == '\n' || character == '\t' || icon::UNICODE.contains(&character)
        }) {
            let last = piece.chars().next_back().unwrap_or_default();
            let special = match last {
                '\n' => Some(BREAK),
                '\t' => Some(TAB),
                _ => icon::code(last),
            };
            bytes.extend(
                fold(&piece[..piece.len() - special.map_or(0, |_| last.len_utf8())])
                    .bytes
                    .into_iter()
                    .chain(special),
            );
        }
        self.0.extend(bytes.chunks(LONGEST_TEXT).map(|chunk| Statement::Text(chunk.into())));
        self
    }

    pub fn number(&mut self, value: impl Into<Value>) -> &mut Self {
        self.add(&number(value))
    }

    /// Ends an item that has no value.
    pub fn end(&mut self, kind: ItemKind) -> &mut Self {
        self.item(kind, 0)
    }

    pub fn item(&mut self, kind: ItemKind, value: impl Into<Value>) -> &mut Self {
        self.push(Statement::Item(kind, value.into()))
    }

    /// The address of this code as a routine.
    pub fn address(&self) -> Value {
        Value::Address(Target::Routine(self.routine()), 0)
    }

    pub fn routine(&self) -> Arc<Routine> {
        let mut code = self.clone();
        while code.size() > LONGEST_ROUTINE && code.0.len() > 1 {
            // The size of the part that is being filled, or 0 while it has only its first statement.
            let mut size = 0;
            let fits = |last: &Statement, next: &Statement| {
                if size == 0 {
                    size = last.size();
                }
                size += next.size();
                if size > LONGEST_ROUTINE {
                    size = 0;
                }
                size > 0
            };
            code = Self(
                code.0.chunk_by(fits).map(|part| Statement::Call(Self(part.into()).address())).collect(),
            );
        }
        let mut hasher = DefaultHasher::new();
        code.hash(&mut hasher);
        Arc::new(Routine { code, hash: hasher.finish() })
    }

    /// A long branch becomes a routine, so that any statement fits one.
    fn shortened(self) -> Self {
        if self.size() > LONGEST_ROUTINE / 2 { code(|code| _ = code.call(&self)) } else { self }
    }

    /// About its bytes, and seldom less.
    pub fn size(&self) -> usize {
        self.0.iter().map(Statement::size).sum()
    }

    /// The same with other values in its tests and assignments, wherever `replace` gives one.
    pub fn replaced(&self, replace: &mut dyn FnMut(&Value) -> Option<Value>) -> Self {
        let statement = |statement: &Statement| match statement {
            Statement::Set(cell, value) => Statement::Set(cell.clone(), value.replaced(replace)),
            Statement::If(condition, then, otherwise) => Statement::If(
                condition.replaced(replace),
                then.replaced(replace),
                otherwise.replaced(replace),
            ),
            other => other.clone(),
        };
        Self(self.0.iter().map(statement).collect())
    }

    /// Gives `visit` each of its values, and each part of those.
    pub(super) fn visit_values(&self, mut visit: impl FnMut(&Value)) {
        self.visit(&mut |statement| statement.values().iter().for_each(|value| value.visit(&mut visit)));
    }

    /// The cells that it changes, with the routines that it calls.
    pub fn written(&self) -> BTreeSet<Cell> {
        let mut cells = BTreeSet::new();
        self.visit(&mut |statement| match statement {
            Statement::Set(cell, _) => {
                cells.insert(cell.clone());
            }
            Statement::Call(Value::Address(Target::Routine(routine), _)) => {
                cells.extend(routine.code.written())
            }
            _ => {}
        });
        cells
    }

    /// The routines that it names, and those that they name in turn.
    pub fn named_routines(&self) -> Vec<Arc<Routine>> {
        all_routines(std::iter::once(&self.routine()))
    }

    /// Visits each statement, within branches too, but not within the routines that it calls.
    pub fn visit(&self, visit: &mut impl FnMut(&Statement)) {
        for statement in &self.0 {
            visit(statement);
            statement.blocks().iter().for_each(|block| block.visit(visit));
        }
    }
}

impl Statement {
    pub(super) fn blocks(&self) -> Vec<&Code> {
        match self {
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::While(_, body) => vec![body],
            _ => Vec::new(),
        }
    }

    pub fn values(&self) -> Vec<&Value> {
        match self {
            Self::SetBits(..) | Self::Text(_) | Self::Space | Self::Name(_) => Vec::new(),
            Self::Set(_, value) | Self::If(value, ..) | Self::While(value, _) => vec![value],
            Self::Call(value) | Self::Number(value) | Self::Item(_, value) | Self::Tell(value) => vec![value],
            Self::Collect(value) | Self::Include(value) | Self::Paint(value) => vec![value],
            Self::Bar(first, second, _) | Self::Offer(first, second) => vec![first, second],
            Self::Fighter(_, values) => values.iter().collect(),
        }
    }

    fn size(&self) -> usize {
        let size = match self {
            Self::Text(text) => 4 + text.len() * 5 / 4,
            Self::If(_, then, otherwise) => 6 + then.size() + otherwise.size(),
            Self::While(_, body) => 6 + body.size(),
            _ => 4,
        };
        size + self.values().into_iter().map(Value::size).sum::<usize>()
    }
}

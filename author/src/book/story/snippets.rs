//! The parts of a world and a story that are in the book's own language.
//!
//! They can only be read once the book's names are known. Until then each is a number in these lists.

use crate::book::code::{Kind, Value};
use crate::book::model::{MAX_NUMBER, passage_number};
use crate::json::Node;
use crate::report::Place;
use std::ops::RangeInclusive;

/// The numbers that a flag can be given.
pub const NUMBERS: RangeInclusive<i32> = -1_000_000_000..=1_000_000_000;

/// A part of a book's own language, and where it stands.
pub type Snippet = (String, Place);

/// An expression.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Formula(pub usize);

/// A `do` and a `tell`.
#[derive(Clone, Copy)]
pub struct Script(pub usize);

/// The name of a value that can be changed.
#[derive(Clone, Copy)]
pub struct Target(pub usize);

/// What is done to a target.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// A hero starts with a value of its own.
    Start,
    /// Something is added to it for a while.
    Bonus,
    /// A budget can raise it to that.
    RaiseTo(i32),
}

/// A number for each of some values.
pub type Amounts = Vec<(Target, i32)>;

pub struct FormulaSource {
    pub text: Snippet,
    /// It is worked out once for a choice, and not whenever the screen is drawn.
    pub may_roll: bool,
}

pub struct ScriptSource {
    pub functions: Option<Snippet>,
    pub tell: Option<Snippet>,
    /// Where it leads afterwards.
    pub section: Option<(i32, Place)>,
    pub is_button: bool,
}

#[derive(Default)]
pub struct Snippets {
    pub formulas: Vec<FormulaSource>,
    pub scripts: Vec<ScriptSource>,
    pub targets: Vec<(Snippet, Purpose)>,
}

impl Formula {
    const NAME: &str = "formula ";

    /// What stands for it within a story's condition, until the book has been read.
    pub fn stand_in(self) -> Value {
        Kind::Passing.cell(format!("{}{}", Self::NAME, self.0)).get()
    }

    /// The opposite of [`stand_in`](Self::stand_in).
    pub fn of(value: &Value) -> Option<Self> {
        let Value::Cell(cell) = value else { return None };
        cell.name.strip_prefix(Self::NAME)?.parse().ok().map(Self)
    }
}

/// A section's number, or a passage's name.
pub fn section(node: &Node) -> i32 {
    match node.get::<String>() {
        Some(text) => section_named(&text),
        None => node.integer(0..=MAX_NUMBER),
    }
}

pub fn section_named(text: &str) -> i32 {
    text.trim().parse().unwrap_or_else(|_| passage_number(text.trim()))
}

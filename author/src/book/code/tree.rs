//! The parts of a book's program: statements, the values that they compute, and the cells that keep them.

use questling_core::rules::book::combat::Side;
use questling_core::rules::book::instruction::Operator;
use questling_core::rules::book::page::ItemKind;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Where a cell lies, and what a saved game keeps of it.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// One of the core's slots.
    Fixed(u16),
    /// One of the marks in the first slot of them, which are not given out.
    FixedMark(u16),
    /// It starts as 0.
    Plain,
    /// A game starts with a value of its own.
    Preset,
    /// It gets a slot only if something reads it.
    Result,
    /// It means nothing once the book has dropped it.
    Passing,
    Mark,
    /// A mark that lasts for one turn.
    Fleeting,
}

/// Its name is its identity in saved games, so a name that has been released never changes.
#[derive(Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell {
    pub kind: Kind,
    pub name: Arc<str>,
}

impl Kind {
    pub fn cell(self, name: impl AsRef<str>) -> Cell {
        Cell { kind: self, name: name.as_ref().into() }
    }
}

impl Cell {
    pub fn fixed(slot: u16) -> Self {
        Kind::Fixed(slot).cell("")
    }

    pub fn get(&self) -> Value {
        Value::Cell(self.clone())
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.kind, Kind::FixedMark(_) | Kind::Mark | Kind::Fleeting)
    }
}

#[derive(Clone, Debug, Hash)]
pub enum Target {
    Section(i32),
    Routine(Arc<Routine>),
    /// By its name and size.
    Picture(String, [u16; 2]),
    /// Some chunks in a row.
    Data(Arc<Vec<Vec<u8>>>),
}

#[derive(Clone, Debug, Hash)]
pub enum Value {
    Number(i32),
    Cell(Cell),
    /// The number of a cell's slot.
    Slot(Cell),
    /// With a number added.
    Address(Target, i32),
    Apply(Operator, Box<[Value; 2]>),
    /// These two look no further than they must.
    All(Vec<Value>),
    Any(Vec<Value>),
    Not(Box<Value>),
    /// Whether the present step of the game has changed a cell.
    Changed(Cell),
    /// Whether the album has the entry of that id.
    Collected(i32),
    /// A value that is only worked out while the cell is 0, and then kept in it.
    Once(Cell, Box<Value>),
}

#[derive(Clone, Debug, Hash)]
pub enum Statement {
    Set(Cell, Value),
    SetBits(Cell, u16),
    If(Value, Code, Code),
    While(Value, Code),
    Call(Value),
    Text(Vec<u8>),
    /// Unless one stands there already.
    Space,
    Number(Value),
    /// The name in the slots from this one on.
    Name(u16),
    /// A part, a whole and a length.
    Bar(Value, Value, u16),
    Item(ItemKind, Value),
    Tell(Value),
    /// A rank and a routine.
    Offer(Value, Value),
    Fighter(Side, Vec<Value>),
    /// Puts the entry of that id into the album.
    Collect(Value),
    /// Adds the bytes of the chunk at that address to the text.
    Include(Value),
    /// A cell of the board times 256, plus its new kind.
    Paint(Value),
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Code(pub Vec<Statement>);

/// Routines with the same code are stored once.
#[derive(Debug)]
pub struct Routine {
    pub code: Code,
    pub hash: u64,
}

impl Hash for Routine {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

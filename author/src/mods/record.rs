//! One thing that a mod adds or changes, and what becomes of it.

use super::fields::Fields;
use super::patch::Change;
use super::schema::Schema;
use crate::book::additions::Moment;
use crate::report::{Place, Problem};

/// In the order in which a mod's own records are merged.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Operation {
    Add,
    Replace,
    Patch,
    Remove,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Outcome {
    Applied,
    /// The mod's report says why.
    Rejected,
    /// By the mod of that index.
    Replaced(usize),
    /// With what it is waiting for.
    Withheld(String),
}

#[derive(Clone)]
pub struct Record {
    /// The index of its mod.
    pub owner: usize,
    pub schema: &'static Schema,
    pub place: Place,
    pub id: String,
    pub operation: Operation,
    /// Empty for a patch or a removal.
    pub fields: Fields,
    /// Those of a patch.
    pub changes: Vec<Change>,
    /// The part of its `when` that changes during play.
    pub moment: Moment,
    /// Only a record that is still applied takes part in the merge.
    pub outcome: Outcome,
}

impl Record {
    pub fn new(owner: usize, schema: &'static Schema, place: Place) -> Self {
        Self {
            owner,
            schema,
            place,
            id: String::new(),
            operation: Operation::Add,
            fields: Fields::new(),
            changes: Vec::new(),
            moment: Moment::default(),
            outcome: Outcome::Applied,
        }
    }

    /// A problem with this record, at its place and with its id in front.
    pub fn note(&self, problem: Problem) -> Note {
        Note { owner: self.owner, place: self.place.clone(), problem: problem.about(&self.id) }
    }
}

/// A problem for the report of one mod.
pub struct Note {
    /// The index of that mod.
    pub owner: usize,
    pub place: Place,
    pub problem: Problem,
}

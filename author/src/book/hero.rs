//! The values that every hero has. Saved games hold the names of their cells, so those never change.

use super::code::{Cell, Kind, Value};

pub const ATTRIBUTES: [&str; 8] = ["MU", "KL", "IN", "CH", "FF", "GE", "KO", "KK"];
/// With the coins before them and the skills after them, in the order of a hero's bare values.
pub const OTHERS: [&str; 9] = ["LeP", "SK", "ZK", "RS", "BE", "AT", "PA", "wuerfelTP", "zusatzTP"];
/// Each with its worth in Heller.
pub const COINS: [(&str, i32); 3] = [("D", 100), ("S", 10), ("H", 1)];
pub const DERIVED: [&str; 3] = ["maxLE", "maxAU", "PABasiswert"];

/// Those of all the values above.
pub fn names() -> impl Iterator<Item = &'static str> {
    ATTRIBUTES.into_iter().chain(OTHERS).chain(DERIVED).chain(COINS.map(|(coin, _)| coin))
}

pub fn cell(name: &str) -> Cell {
    Kind::Preset.cell(format!("hero/{name}"))
}

pub fn value(name: &str) -> Value {
    cell(name).get()
}

/// In Heller.
pub fn purse() -> Cell {
    cell("purse")
}

pub fn experience() -> Cell {
    Kind::Plain.cell("hero/AP")
}

pub fn progress() -> Cell {
    Kind::Plain.cell("hero/punkte")
}

/// All the progress points that the book holds.
pub fn whole_progress() -> Cell {
    Kind::Passing.cell("gesamtpunkte")
}

/// What the check or the damage roll of a section leaves, by a name such as `QS12`.
pub fn result(name: &str) -> Cell {
    Kind::Result.cell(name)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SkillKind {
    Number,
    Level,
    Boolean,
}

#[derive(Clone)]
pub struct Skill {
    pub name: String,
    /// Its name in the original, if this is a translation.
    pub original: String,
    pub kind: SkillKind,
}

impl Skill {
    pub fn cell(&self) -> Cell {
        Kind::Preset.cell(format!("skill/{}", self.original))
    }

    /// What it can be at most, unless it is any number.
    pub fn most(&self) -> Option<i32> {
        match self.kind {
            SkillKind::Number => None,
            SkillKind::Level => Some(3),
            SkillKind::Boolean => Some(1),
        }
    }
}

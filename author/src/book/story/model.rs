//! What `story.json` says. A number that stands for an entry is its index in its list.

use super::snippets::Formula;
use super::world::{Creature, Item};
use crate::book::code::Value;
use crate::report::Place;
use questling_core::rules::book::combat::Outcome;
use std::ops::{Range, RangeInclusive};

#[derive(Default)]
pub struct Story {
    pub intro: Option<String>,
    pub flags: Vec<Flag>,
    pub directions: Vec<Direction>,
    pub events: Vec<Event>,
    pub cutscenes: Vec<Cutscene>,
    pub fights: Vec<Fight>,
    pub endings: Vec<Ending>,
    pub knowledge: Vec<Knowledge>,
    pub exposures: Vec<Exposure>,
    pub grounds: Vec<Ground>,
    pub seasons: Vec<Season>,
}

impl Story {
    /// Those of all events.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.events.iter().flat_map(|event| &event.actions).map(|(action, _)| action)
    }

    /// Gives each condition the expressions that it holds, now that the book has been read.
    pub fn fill_in(&mut self, formulas: &[Value]) {
        let mut conditions: Vec<&mut Value> = Vec::new();
        for event in &mut self.events {
            conditions.push(&mut event.condition);
            conditions.extend(event.actions.iter_mut().map(|(_, condition)| condition));
        }
        conditions.extend(self.directions.iter_mut().map(|it| &mut it.condition));
        conditions.extend(self.cutscenes.iter_mut().flat_map(|it| &mut it.pages).map(|it| &mut it.condition));
        conditions.extend(self.knowledge.iter_mut().map(|it| &mut it.condition));
        conditions.extend(self.exposures.iter_mut().map(|it| &mut it.condition));
        conditions.extend(self.grounds.iter_mut().map(|it| &mut it.condition));
        for condition in conditions {
            *condition = condition.replaced(&mut |part| Some(formulas[Formula::of(part)?.0].clone()));
        }
    }
}

pub struct Flag {
    pub id: String,
    pub is_boolean: bool,
    pub initial: i32,
    pub bounds: RangeInclusive<i32>,
    /// The book's functions may change it.
    pub is_for_book: bool,
    pub quest: Option<Quest>,
    pub clock: Option<Clock>,
}

pub struct Quest {
    pub title: String,
    pub text: Option<String>,
    pub goal: Option<i32>,
    pub is_hidden: bool,
}

pub struct Clock {
    pub title: String,
    pub segments: i32,
    pub full: Option<String>,
    pub is_hidden: bool,
}

pub struct Direction {
    pub id: String,
    pub text: String,
    pub condition: Value,
}

pub struct Event {
    pub id: String,
    pub origin: Place,
    pub trigger: Trigger,
    pub condition: Value,
    /// Each with its own condition.
    pub actions: Vec<(Action, Value)>,
    pub repeats: bool,
    pub priority: i32,
    /// The book's functions may make it happen.
    pub is_for_book: bool,
}

impl Event {
    pub fn has_fight(&self) -> bool {
        self.actions.iter().any(|(action, _)| matches!(action, Action::Fight(_)))
    }
}

pub enum Trigger {
    Start,
    Turn(i32),
    Day(i32),
    Arrive(usize),
    Leave(usize),
    Meet(usize),
    Deed(Deed),
    Fight {
        outcome: Outcome,
        fight: Option<usize>,
    },
    Flags,
    Book,
    Rest(Option<usize>),
    Travel {
        from: Option<usize>,
        to: Option<usize>,
    },
    Idle(i32),
    /// A map, and a column and a row of it.
    Step(usize, (usize, usize)),
    /// A prop's name, in lower case.
    Broke(String),
}

impl Trigger {
    pub fn is_break_of(&self, prop: &str) -> bool {
        matches!(self, Self::Broke(name) if name == prop)
    }
}

pub struct Deed {
    pub kind: String,
    pub place: Option<usize>,
}

pub enum Action {
    Set(usize, i32),
    Add(usize, i32),
    Tell(String),
    Cutscene(usize),
    Show(usize),
    Deed(Deed),
    Give {
        item: Box<Item>,
        count: i32,
        person: Option<usize>,
    },
    Fight(usize),
    Move(usize),
    Ending(usize),
    Recruit(usize),
    Dismiss(usize),
    Season(Season),
    Condition(usize, bool),
    Shift(Shift),
    /// `None` gives the places their music back.
    Music(Option<usize>),
}

impl Action {
    /// The place that it moves the party to, if it does.
    pub fn destination(&self) -> Option<usize> {
        if let Self::Move(place) = self { Some(*place) } else { None }
    }
}

/// Moves a track, but not above a height.
pub struct Shift {
    pub track: usize,
    pub by: i32,
    pub up_to: Option<i32>,
}

pub struct Season {
    pub place: Option<usize>,
    /// From 0, for spring. `None` lets go.
    pub season: Option<usize>,
    pub overrules: bool,
}

pub struct Cutscene {
    pub id: String,
    pub background: Option<String>,
    pub pages: Vec<Page>,
    pub beats: Vec<String>,
}

pub struct Page {
    pub speaker: Speaker,
    pub expression: Option<String>,
    pub text: String,
    pub condition: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Narrator,
    Hero,
    Person(usize),
}

pub struct Fight {
    pub id: String,
    pub name: String,
    /// For other sizes of party than a variant's.
    pub cast: Cast,
    pub variants: Vec<(RangeInclusive<i32>, Cast)>,
    pub music: Option<usize>,
    pub foes_begin: bool,
}

/// Against whom a fight is fought, and on which battlefield.
pub struct Cast {
    pub foes: Vec<Foe>,
    pub field: Option<usize>,
}

#[derive(Clone)]
pub struct Foe {
    pub creature: Creature,
    /// What it is from each of some levels of the party on.
    pub levels: Vec<(i32, Creature)>,
    /// Among several of its kind, from 1.
    pub number: Option<i32>,
    /// If it comes only when it is called.
    pub call: Option<Call>,
}

#[derive(Clone)]
pub struct Call {
    /// The foe that calls, and its trick.
    pub caller: usize,
    pub trick: usize,
    /// Those of the party.
    pub levels: Range<i32>,
}

pub struct Ending {
    pub id: String,
    pub title: String,
    pub cutscene: Option<usize>,
    pub epilogue: Option<String>,
    /// It fills the screen before the epilogue.
    pub picture: Option<String>,
}

pub struct Knowledge {
    pub id: String,
    pub person: Option<usize>,
    pub keys: Vec<String>,
    pub text: String,
    pub condition: Value,
}

pub struct Exposure {
    pub id: String,
    pub place: Option<usize>,
    pub label: Option<String>,
    pub hours: i32,
    pub shifts: Vec<Shift>,
    pub applies: Vec<usize>,
    pub save: Option<SavingThrow>,
    pub is_spared_by_shade: bool,
    pub condition: Value,
    pub tell: Option<String>,
}

/// An attribute check that spares a member.
pub struct SavingThrow {
    pub attribute: usize,
    pub modifier: i32,
    /// The conditions that it is against, in lower case.
    pub against: Vec<String>,
}

/// Held ground, where nobody dies.
pub struct Ground {
    pub id: String,
    pub place: Option<usize>,
    pub label: String,
    pub felled: Option<usize>,
    pub marks: Vec<Shift>,
    pub condition: Value,
    pub tell: Option<String>,
    pub release: Option<Release>,
}

pub struct Release {
    pub felled_die: bool,
    pub owing: Option<Owing>,
}

/// Each mark on the track costs a death save, with that bonus.
pub struct Owing {
    pub track: usize,
    pub bonus: Value,
}

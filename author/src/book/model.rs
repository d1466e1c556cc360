//! What a book's text file says.

use super::code::{Cell, Code, Value};
use super::hero::Skill;
use crate::report::Place;
use std::collections::BTreeMap;

pub struct Gamebook {
    pub file: Place,
    pub title: String,
    /// Its tag, if the book states it.
    pub language: Option<String>,
    /// What the book gives as its number of sections.
    pub highest_number: i32,
    pub skills: Vec<Skill>,
    /// Each with its line.
    pub variables: Vec<(String, usize)>,
    pub introduction: Vec<Prose>,
    pub hero: Hero,
    /// The heading first.
    pub closing: Vec<Prose>,
    pub sections: BTreeMap<i32, Section>,
    /// Those whose number was taken. They are checked too.
    pub duplicates: Vec<Section>,
}

#[derive(Default)]
pub struct Hero {
    pub line: usize,
    pub heading: String,
    pub advice: String,
    pub names: [String; 2],
    pub values: BTreeMap<Cell, i32>,
}

pub type Prose = Vec<Piece>;

#[derive(Clone)]
pub enum Piece {
    /// A line feed ends a paragraph.
    Text(String),
    Number(Value),
    /// A number with the words for damage after it.
    Damage(Value),
    /// The hero's first or last name.
    Name(u16),
    If(Value, Prose),
}

/// The text before the first placeholder, what stands between its braces, and the text after it.
pub fn split_at_placeholder(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('{')?;
    let (name, after) = rest.split_once('}')?;
    Some((before, name, after))
}

/// Some prose without its placeholders and conditions.
pub fn plain(prose: &[Piece]) -> String {
    let part = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::If(_, inner) => plain(inner),
        _ => String::new(),
    };
    prose.iter().map(part).collect()
}

#[derive(Default)]
pub struct Section {
    pub line: usize,
    /// A function couldn't be read, so its ways on may be missing.
    pub is_incomplete: bool,
    /// Each paragraph that is only a number, with its line. A `#` may be missing before it.
    pub lone_numbers: Vec<(i32, usize)>,
    /// What its functions do, in order.
    pub steps: Vec<Step>,
    pub prose: Prose,
    pub links: Vec<Link>,
    pub challenge: Option<Challenge>,
    /// Experience, its reason, and progress points.
    pub awards: Vec<(i32, Prose, i32)>,
    pub rewards: Vec<Prose>,
}

pub enum Step {
    /// Happens on entering, and never again.
    Effect(Code),
    /// Notes something for the page. It is done again for a game saved before the section changed.
    Note(Code),
    /// Counts the awards and rewards, on the first visit.
    Award,
    Story(StoryCall),
}

/// A function that needs a world or a story. The numbers are places in their lists.
pub enum StoryCall {
    Time(Value),
    Rest(usize),
    Deed(String),
    Meet(usize),
    Give(usize, Value),
    Flag(usize, Value),
    Event(usize),
}

#[derive(Clone)]
pub struct Link {
    pub line: usize,
    pub target: i32,
    pub text: Prose,
    pub condition: Value,
}

pub struct Challenge {
    pub kind: ChallengeKind,
    pub won: Link,
    pub lost: Link,
    pub refusal: Option<Link>,
}

/// An expression, and how its author wrote it.
pub type Named = (String, Value);

pub enum ChallengeKind {
    Attribute { modifier: Value, attribute: Named },
    Skill { modifier: Value, skill: Named, attributes: Vec<Named>, quality: Option<Cell> },
    Riddle { category: String, difficulty: Value },
    Fight(Box<Fight>),
}

pub struct Fight {
    pub portraits: String,
    /// Attack, parry, dice, bonus, life, most life, limit and armour.
    pub numbers: [Value; 8],
    pub flags: i32,
}

impl Section {
    /// Each way on, with what leads there.
    pub fn ways(&self) -> impl Iterator<Item = (Way, &Link)> {
        let outcomes = self.challenge.iter().flat_map(|challenge| {
            [(Way::Won, &challenge.won), (Way::Lost, &challenge.lost)]
                .into_iter()
                .chain(challenge.refusal.iter().map(|link| (Way::Choice, link)))
        });
        let way = |link: &Link| {
            if matches!(link.condition, Value::Number(1)) { Way::Choice } else { Way::Conditional }
        };
        outcomes.chain(self.links.iter().map(move |link| (way(link), link)))
    }

    pub fn is_ending(&self) -> bool {
        self.ways().next().is_none()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    Choice,
    Conditional,
    Won,
    Lost,
    /// The story or one of the book's buttons leads there.
    Story,
}

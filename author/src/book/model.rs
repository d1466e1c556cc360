//! What a book's text file says.

use super::code::{Cell, Code, Kind, Value};
use super::hero::Skill;
use crate::report::Place;
use crate::text::excerpt;
use questling_core::bytes::id;
use questling_core::rules::book::combat::FightFlags;
use questling_core::rules::book::state::{FIRST_UNNUMBERED, slot};
use std::collections::BTreeMap;

pub const MAX_SECTIONS: usize = 10_000;
/// The highest number that a section can have.
pub const MAX_NUMBER: i32 = 999_999;

/// How many hold something typed.
pub const TYPED_CELLS: usize = slot::NAME_LENGTH as usize;

/// The number of a passage's section follows from its name, so that saved games outlast changes to the story.
/// [`FIRST_UNNUMBERED`] itself is for what happens at the start.
pub fn passage_number(name: &str) -> i32 {
    const NUMBERS: u32 = 1_000_000_000;
    FIRST_UNNUMBERED + 1 + (id(name.as_bytes()) % NUMBERS) as i32
}

pub struct Gamebook {
    pub file: Place,
    pub title: String,
    /// Its tag, if the book states it.
    pub language: Option<String>,
    /// What the book gives as its number of sections.
    pub highest_number: i32,
    pub skills: Vec<Skill>,
    pub variables: Vec<Variable>,
    pub introduction: Vec<Prose>,
    pub hero: Hero,
    /// A Twine story needs none.
    pub has_hero: bool,
    /// The words and numbers that what the player types may be compared with.
    pub answers: Vec<String>,
    /// The heading first.
    pub closing: Vec<Prose>,
    pub sections: BTreeMap<i32, Section>,
    /// Those whose number was taken. They are checked too.
    pub duplicates: Vec<Section>,
}

impl Gamebook {
    pub fn is_from_twine(&self) -> bool {
        self.sections.values().next().is_some_and(|section| section.passage.is_some())
    }

    /// What messages call a section: its number, or its passage's name.
    pub fn section_name(&self, number: i32) -> String {
        let passage = self.sections.get(&number).and_then(|section| section.passage.as_ref());
        passage.map_or_else(|| number.to_string(), |passage| excerpt(&passage.name))
    }

    /// The fix for an id that nothing names: a function of our own format, or else a Twine story's macro.
    pub fn advice_to_call(&self, function: &str, macro_name: &str, id: &str) -> String {
        if self.is_from_twine() {
            format!("use the macro {macro_name} with the name \"{id}\"")
        } else {
            format!("write [[{function};{id}]]")
        }
    }

    /// The sections that a play can stay in. Others may only send it on.
    pub fn stopping_places(&self) -> impl Iterator<Item = i32> {
        let passes_on =
            |section: &Section| section.passage.as_ref().is_some_and(|passage| passage.may_pass_on);
        self.sections.iter().filter(move |(_, section)| !passes_on(section)).map(|(&number, _)| number)
    }

    pub fn calls(&self) -> impl Iterator<Item = Call> {
        self.sections.iter().flat_map(|(&from, section)| {
            section.offers.iter().filter_map(move |offer| match offer {
                Offer::Call { link, back } => Some(Call { from, to: link.target, back: back.target }),
                _ => None,
            })
        })
    }

    /// All the progress points that the book holds.
    pub fn whole_progress(&self) -> i32 {
        self.sections.values().flat_map(|section| &section.awards).map(|award| award.progress).sum()
    }
}

/// The sections of a `CALL`.
pub struct Call {
    pub from: i32,
    pub to: i32,
    pub back: i32,
}

pub struct Variable {
    pub name: String,
    /// Its name in the original, if this is a translation.
    pub original: String,
    pub line: usize,
}

impl Variable {
    pub fn cell(&self) -> Cell {
        Kind::Plain.cell(format!("variable/{}", self.original))
    }
}

#[derive(Clone, Copy)]
pub enum HeroName {
    First,
    Last,
}

impl HeroName {
    /// The first of the slots that hold the name if the player has changed it.
    pub fn slot(self) -> u16 {
        match self {
            Self::First => slot::NAMES,
            Self::Last => slot::NAMES + slot::NAME_LENGTH,
        }
    }
}

#[derive(Default)]
pub struct Hero {
    pub line: usize,
    pub heading: String,
    pub advice: String,
    pub first_name: String,
    pub last_name: String,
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
    Name(HeroName),
    /// What the player has typed.
    Typed([Cell; TYPED_CELLS]),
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
    /// They follow the links.
    pub offers: Vec<Offer>,
    pub picture: Option<Picture>,
    pub challenge: Option<Challenge>,
    pub awards: Vec<Award>,
    pub rewards: Vec<Prose>,
    /// If it is one of a Twine story. Its `links` then only say where it can lead.
    pub passage: Option<Passage>,
}

pub struct Picture {
    pub name: String,
    /// It takes the whole screen, before the text shows.
    pub is_full: bool,
    pub place: Place,
}

/// A choice that does more than a link. The numbers of shops and conversations are their indices.
pub enum Offer {
    Shop(usize, Value),
    Conversation(usize, Value),
    /// A link whose section can return to `back`.
    Call {
        link: Link,
        back: Link,
    },
    Return(Prose),
    /// The player types a word or a number.
    Ask {
        answers: Vec<String>,
        right: Link,
        wrong: Link,
    },
    /// The player types a number, which the cell gets.
    Number(Cell, Link),
    Map(WayOntoMap),
}

pub struct WayOntoMap {
    pub map: usize,
    /// The column and the row of an entrance. Without one, the party is where it has left the map.
    pub start: Option<(usize, usize)>,
    /// It may be empty.
    pub text: Prose,
    pub is_shown: Value,
}

impl Offer {
    /// Where it leads, as far as its own fields tell.
    fn ways(&self) -> Vec<(Way, &Link)> {
        match self {
            Self::Call { link, back } => vec![(link.way(), link), (Way::Conditional, back)],
            Self::Ask { right, wrong, .. } => vec![(Way::Won, right), (Way::Lost, wrong)],
            Self::Number(_, link) => vec![(Way::Choice, link)],
            Self::Shop(..) | Self::Conversation(..) | Self::Return(_) | Self::Map(_) => Vec::new(),
        }
    }
}

/// What a section has more if it is a passage. It is an ending whenever it shows no choice.
pub struct Passage {
    pub name: String,
    /// The number that stands for its name in a variable.
    pub id: i32,
    /// Entering it may lead to another at once.
    pub may_pass_on: bool,
    /// Lets its conditions and values follow what a button has changed.
    pub refresh: Code,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub text: Prose,
    pub condition: Value,
    pub action: Action,
}

pub enum Action {
    Go(i32),
    Do(Vec<Step>),
    /// The player types something first.
    Type(Vec<Step>),
}

/// Whether the section is being entered, and not merely drawn again.
pub fn is_entering() -> Value {
    Cell::fixed(slot::IS_ENTERING).get()
}

/// Whether a passage has sent the player on.
pub fn has_left() -> Cell {
    Kind::Passing.cell("twine/has left")
}

/// What an `AP` gives.
pub struct Award {
    pub experience: i32,
    pub reason: Prose,
    pub progress: i32,
}

#[derive(Clone)]
pub enum Step {
    /// Happens on entering, and never again.
    Effect(Code),
    /// Notes something for the page. It is done again for a game saved before the section changed.
    Note(Code),
    /// Counts the awards and rewards, on the first visit.
    Award,
    Story(StoryCall),
    If(Value, Vec<Step>),
    /// Goes to a section, once all steps are done.
    Leave(i32),
    /// The same for the passage with that [`id`](Passage::id), if there is one.
    LeaveByName(Value),
}

/// A function that needs a world or a story. The numbers are indices in their lists.
#[derive(Clone)]
pub enum StoryCall {
    Time(Value),
    Rest(usize),
    Deed(String),
    Meet(usize),
    Give(usize, Value),
    Flag(usize, Value),
    Event(usize),
    Music(Option<usize>),
    Sound(usize),
}

#[derive(Clone)]
pub struct Link {
    pub place: Place,
    pub target: i32,
    /// Its text as the author wrote it.
    pub written: String,
    pub text: Prose,
    pub condition: Value,
}

impl Link {
    fn way(&self) -> Way {
        if matches!(self.condition, Value::Number(1)) { Way::Choice } else { Way::Conditional }
    }
}

pub struct Challenge {
    pub kind: ChallengeKind,
    pub won: Link,
    pub lost: Link,
    pub refusal: Option<Link>,
}

/// An attribute or a skill in a check, which may be any expression.
pub struct Checked {
    pub written: String,
    pub value: Value,
}

pub enum ChallengeKind {
    Attribute { modifier: Value, attribute: Checked },
    Skill { modifier: Value, skill: Checked, attributes: Vec<Checked>, quality: Option<Cell> },
    Riddle { category: String, difficulty: Value },
    Fight(Box<Fight>),
}

pub struct Fight {
    /// A lower-case letter for each.
    pub portraits: String,
    pub opponent: Opponent,
    pub flags: FightFlags,
}

#[derive(Clone)]
pub struct Opponent {
    pub attack: Value,
    pub parry: Value,
    pub dice: Value,
    pub bonus: Value,
    pub life: Value,
    pub most_life: Value,
    /// With this many life points or fewer, it is beaten.
    pub limit: Value,
    pub armour: Value,
}

impl Opponent {
    /// From the fields 2 to 9 of a `KAMPF`.
    pub fn from_fields([attack, parry, dice, bonus, life, most_life, limit, armour]: [Value; 8]) -> Self {
        Self { attack, parry, dice, bonus, life, most_life, limit, armour }
    }

    pub fn into_fields(self) -> [Value; 8] {
        [self.attack, self.parry, self.dice, self.bonus, self.life, self.most_life, self.limit, self.armour]
    }
}

impl Section {
    /// The code of each [`Step::Note`].
    pub fn notes(&self) -> impl Iterator<Item = &Code> {
        self.steps.iter().filter_map(|step| match step {
            Step::Note(note) => Some(note),
            _ => None,
        })
    }

    /// Each of its steps: those within conditions too, and those of a passage's choices.
    pub fn all_steps(&self) -> Vec<&Step> {
        let mut waiting: Vec<&Step> = self.steps.iter().collect();
        for choice in self.passage.iter().flat_map(|passage| &passage.choices) {
            if let Action::Do(steps) | Action::Type(steps) = &choice.action {
                waiting.extend(steps);
            }
        }
        let mut all = Vec::new();
        while let Some(step) = waiting.pop() {
            if let Step::If(_, steps) = step {
                waiting.extend(steps);
            }
            all.push(step);
        }
        all
    }

    /// The index of each of the story's events that it can make happen.
    pub fn events(&self) -> impl Iterator<Item = usize> {
        self.all_steps().into_iter().filter_map(|step| match step {
            Step::Story(StoryCall::Event(index)) => Some(*index),
            _ => None,
        })
    }

    /// Each way on, with what leads there.
    pub fn ways(&self) -> impl Iterator<Item = (Way, &Link)> {
        let outcomes = self.challenge.iter().flat_map(|challenge| {
            [(Way::Won, &challenge.won), (Way::Lost, &challenge.lost)]
                .into_iter()
                .chain(challenge.refusal.iter().map(|link| (Way::Choice, link)))
        });
        let links = self.links.iter().map(|link| (link.way(), link));
        outcomes.chain(links).chain(self.offers.iter().flat_map(Offer::ways))
    }

    pub fn offers_shop(&self, index: usize) -> bool {
        self.offers.iter().any(|offer| matches!(offer, Offer::Shop(own, _) if *own == index))
    }

    pub fn offers_conversation(&self, index: usize) -> bool {
        self.offers.iter().any(|offer| matches!(offer, Offer::Conversation(own, _) if *own == index))
    }

    pub fn offers_map(&self, index: usize) -> bool {
        self.offers.iter().any(|offer| matches!(offer, Offer::Map(way) if way.map == index))
    }

    pub fn is_ending(&self) -> bool {
        self.ways().next().is_none() && self.offers.is_empty()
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

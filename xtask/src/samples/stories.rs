//! Generated stories whose lists are as long as the format allows.
//!
//! Each list is put to work: every exposure strikes in every turn, the ground that holds changes in
//! every turn, and the party is in the last place, meets the last persons and fights the last fight.

use super::{books, prose};
use anyhow::Result;
use questling_author::disk::Program;
use questling_author::files::Files;
use serde_json::{Value, json};

const SECTIONS: usize = 80;
/// The story ends the game in this turn.
const LAST_TURN: usize = 18;
/// So many events happen in each turn of the ordinary story.
const ORDINARY_EVENTS_A_TURN: usize = 4;
/// The most that the format allows.
const MAX_EVENTS_A_TURN: usize = 32;

macro_rules! lists {
    ($($list:ident $name:literal $ordinary:literal $limit:literal,)*) => {
        /// A list of `story.json` or `world.json`, or one within their entries.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum List { $(#[doc = $name] $list),* }

        /// Each list with its name, its length in the ordinary story, and its limit.
        pub const LISTS: &[(List, &str, usize, usize)] = &[$((List::$list, $name, $ordinary, $limit)),*];
    };
}

lists! {
    Flags "flags" 32 256,
    Events "events" 16 256,
    Tests "conditions in each if" 2 16,
    Actions "actions in each event" 2 32,
    Directions "directions" 8 64,
    Knowledge "entries of knowledge" 40 600,
    Keys "keys in each entry of knowledge" 1 16,
    Cutscenes "cutscenes" 2 64,
    Pages "pages in each cutscene" 4 64,
    Fights "fights" 2 32,
    Foes "creatures in each fight" 3 12,
    Variants "variants of each fight" 1 32,
    Endings "endings" 2 16,
    Exposures "exposures" 2 16,
    Grounds "held grounds" 2 16,
    Shifts "shifts and conditions in each exposure and held ground" 1 16,
    Seasons "seasons" 2 256,
    Places "places" 8 256,
    Persons "persons" 8 256,
    Companions "companions" 1 7,
    Creatures "creatures" 4 256,
    Items "items" 8 256,
    Tracks "tracks" 2 16,
    Conditions "conditions" 2 16,
    Rests "rests" 2 16,
    Chips "chips" 2 16,
    Buttons "buttons" 2 16,
}

/// An ordinary story, but for some lists.
#[derive(Clone)]
pub struct Story {
    /// These are as long as they may be.
    pub at_limit: Vec<List>,
    /// So many groups of events wait on the flags alone, and take turns. The others have other triggers.
    pub groups: usize,
}

fn words(seed: usize, length: usize) -> String {
    prose(&mut fastrand::Rng::with_seed(seed as u64), "A".into(), length)
}

impl Story {
    /// With that one list at its limit.
    pub fn with(list: List) -> Self {
        Self { at_limit: vec![list], groups: 2 }
    }

    /// With every list at its limit.
    pub fn with_all() -> Self {
        Self { at_limit: LISTS.iter().map(|&(list, ..)| list).collect(), groups: 2 }
    }

    /// The drawer with nothing but this story and its book.
    pub fn drawer(&self, program: Program) -> Result<Files> {
        let (world, story) = (self.world().to_string(), self.story().to_string());
        books::drawer(program, vec![("book.txt", self.book()), ("world.json", world), ("story.json", story)])
    }

    fn length(&self, list: List) -> usize {
        let (_, _, ordinary, limit) = LISTS[list as usize];
        // Each season is for a place of its own.
        let is_needed = list == List::Places && self.at_limit.contains(&List::Seasons);
        if self.at_limit.contains(&list) || is_needed { limit } else { ordinary }
    }

    fn each(&self, list: List, entry: impl FnMut(usize) -> Value) -> Value {
        (0..self.length(list)).map(entry).collect()
    }

    /// The id of an entry, counted round and round.
    fn id(&self, list: List, number: usize) -> String {
        format!("{list:?}{}", number % self.length(list)).to_lowercase()
    }

    /// The id of an entry, counted from the end.
    fn last(&self, list: List, back: usize) -> String {
        self.id(list, self.length(list) - 1 - back)
    }

    /// Any flag but the first, which says whose turn it is.
    fn counter(&self, number: usize) -> String {
        self.id(List::Flags, 1 + number % (self.length(List::Flags) - 1))
    }

    /// They hold in the turns of one phase. In half of the lists, the test of that comes last.
    fn conditions(&self, number: usize, phase: usize) -> Vec<Value> {
        let holds = |test| json!({"flag": self.counter(number + test), "is": ">=", "value": 0});
        let mut all: Vec<Value> = (1..self.length(List::Tests)).map(holds).collect();
        let is_in_phase = json!({"flag": "flags0", "is": "=", "value": phase % self.groups});
        all.insert(number % 2 * all.len(), is_in_phase);
        all
    }

    /// In each section an hour passes and the phase changes. In every fourth, the party rests.
    fn book(&self) -> String {
        let mut book = books::text(SECTIONS, 8, 500);
        for number in 1..SECTIONS {
            let time =
                if number % 4 == 0 { format!("RAST;{}", self.last(List::Rests, 0)) } else { "ZEIT;1".into() };
            let functions = format!("[[{time}]]\n[[FLAGGE;flags0;=(flags0 + 1) % {}]]", self.groups);
            book = book.replace(&format!("\n{number}\n[[WERT"), &format!("\n{number}\n{functions}\n[[WERT"));
        }
        book
    }

    fn world(&self) -> Value {
        use List::*;
        let place = |n: usize| match self.length(Places) - n {
            _ if n == 0 => json!({"id": "places0", "name": "Land"}),
            back @ 1..=4 => {
                let sections: Vec<usize> = (back..=SECTIONS).step_by(4).collect();
                json!({"id": self.id(Places, n), "name": format!("Place {n}"), "in": "places0", "sections": sections})
            }
            _ => json!({"id": self.id(Places, n), "name": format!("Place {n}"), "in": "places0"}),
        };
        let person = |n: usize| {
            let sections: Vec<usize> = (1 + n % 8..=SECTIONS).step_by(8).collect();
            let mut person =
                json!({"id": self.id(Persons, n), "name": format!("Person {n}"), "sections": sections});
            if n < self.length(Companions) {
                person["companion"] = json!({"life": 200, "inParty": true});
            }
            person
        };
        let all = |list| self.each(list, |n| self.id(list, n).into());
        json!({
            "places": self.each(Places, place),
            "persons": self.each(Persons, person),
            "creatures": self.each(Creatures, |n| json!({"id": self.id(Creatures, n), "name": format!("Wolf {n}"), "life": 9})),
            "items": self.each(Items, |n| json!({"id": self.id(Items, n), "name": format!("Item {n}"), "start": 1})),
            "tracks": self.each(Tracks, |n| json!({"id": self.id(Tracks, n), "name": format!("Track {n}"), "max": 99})),
            "conditions": self.each(Conditions, |n| json!({"id": self.id(Conditions, n), "name": format!("Condition {n}")})),
            "rests": self.each(Rests, |n| json!({
                "id": self.id(Rests, n), "hours": 1, "heals": 2, "ends": all(Conditions), "lowers": all(Tracks),
            })),
            "chips": self.each(Chips, |n| json!({"id": self.id(Chips, n), "text": format!("Chip {n}"), "if": "day > 0"})),
            "buttons": self.each(Buttons, |n| json!({
                "id": self.id(Buttons, n), "label": format!("Button {n}"), "if": "day > 0", "do": "[[WERT;VAR1X;+1]]", "tell": words(n, 60),
            })),
        })
    }

    /// The first three bring a fight, a cutscene and the ending. Each other one tells something and changes flags.
    fn event(&self, number: usize) -> Value {
        use List::*;
        let in_turn = |turn: usize| json!({"on": "turn", "turn": turn});
        let events_a_turn =
            if self.at_limit.contains(&Events) { MAX_EVENTS_A_TURN } else { ORDINARY_EVENTS_A_TURN };
        let repeats = (3..3 + events_a_turn * self.groups).contains(&number);
        let trigger = match number % 5 {
            _ if number < 3 => in_turn([5, 9, LAST_TURN][number]),
            _ if repeats => json!({"on": "flags"}),
            0 => json!({"on": "meet", "person": self.id(Persons, number)}),
            1 => json!({"on": "deed", "deed": format!("deed {number}")}),
            2 => json!({"on": "day", "day": 1 + number / 5}),
            3 => in_turn(number),
            _ => json!({"on": "fight", "outcome": "victory"}),
        };
        let action = |place: usize| match (place, number) {
            (0, 0) => json!({"fight": self.last(Fights, 0)}),
            (0, 1) => json!({"cutscene": self.last(Cutscenes, 0)}),
            (0, 2) => json!({"ending": self.last(Endings, 0)}),
            (0, _) => json!({"tell": words(number, 80)}),
            _ => json!({"add": self.counter(number + 7 + place), "amount": 1}),
        };
        let phase = number.saturating_sub(3) / events_a_turn;
        json!({
            "id": self.id(Events, number), "when": trigger, "repeat": repeats,
            "if": self.conditions(number, phase), "do": self.each(Actions, action),
        })
    }

    fn story(&self) -> Value {
        use List::*;
        let flag = |n: usize| match n {
            0 => json!({"id": "flags0", "kind": "number", "initial": 0, "gm": true}),
            1..3 => {
                json!({"id": self.id(Flags, n), "kind": "number", "initial": 0, "clock": {"title": "Clock", "segments": 12}})
            }
            _ => json!({
                "id": self.id(Flags, n), "kind": "number", "initial": 0, "min": 0, "max": 999,
                "quest": {"title": format!("Quest {n}"), "goal": 500},
            }),
        };
        let foes = json!([{"creature": self.last(Creatures, 0), "count": self.length(Foes)}]);
        let shifts =
            |n: usize| self.each(Shifts, |shift| json!({"track": self.id(Tracks, n + shift), "by": 1}));
        // An exposure's conditions all hold in every turn.
        let always = |n: usize| {
            self.each(Tests, |test| json!({"flag": self.counter(n + test), "is": ">=", "value": 0}))
        };
        json!({
            "storyVersion": 1,
            "flags": self.each(Flags, flag),
            "events": self.each(Events, |n| self.event(n)),
            "directions": self.each(Directions, |n| json!({
                "id": self.id(Directions, n), "text": words(n, 60), "if": self.conditions(n, n / 8),
            })),
            "knowledge": self.each(Knowledge, |n| json!({
                "id": self.id(Knowledge, n), "person": self.id(Persons, n), "text": words(n, 80), "if": self.conditions(n, n / 8),
                "keys": self.each(Keys, |key| if key == 0 { "river".into() } else { format!("key {n} {key}").into() }),
            })),
            "cutscenes": self.each(Cutscenes, |n| json!({
                "id": self.id(Cutscenes, n), "kind": "pages", "pages": self.each(Pages, |page| json!({"text": words(n + page, 40)})),
            })),
            "fights": self.each(Fights, |n| json!({
                "id": self.id(Fights, n), "creatures": foes,
                "variants": self.each(Variants, |size| json!({"party": 1 + size, "creatures": foes})),
            })),
            "endings": self.each(Endings, |n| json!({"id": self.id(Endings, n), "title": "End"})),
            "exposures": self.each(Exposures, |n| json!({
                "id": self.id(Exposures, n), "place": "places0", "hours": 1, "if": always(n), "tell": words(n, 60),
                "save": {"save": "KO", "difficulty": 18}, "tracks": shifts(n),
                "applies": self.each(Shifts, |shift| self.id(Conditions, n + shift).into()),
            })),
            "heldGround": self.each(Grounds, |n| json!({
                "id": self.id(Grounds, n), "place": "places0", "if": self.conditions(n, n),
                "marks": shifts(n), "release": {"felled": "down", "owing": {"bonus": 20}},
            })),
            "seasons": self.each(Seasons, |n| json!({"season": "winter", "place": self.id(Places, n)})),
        })
    }
}

//! What `world.json` says: the places, people and things that a story speaks of.

use super::ids::has_id;
use super::sections::Sections;
use super::snippets::{Formula, Script, Snippet};
use crate::book::maps::model::{Field, Map, Stature, section_of};
use crate::book::roleplay::model::{Gear, Roleplay, Trick, Uses};
use questling_core::platform::COLOURS;
use std::ops::RangeInclusive;

pub const SEASONS: [&str; 4] = ["spring", "summer", "autumn", "winter"];

#[derive(Default)]
pub struct World {
    /// The book has a `world.json`.
    pub is_given: bool,
    /// In hours from the first day's start.
    pub start: i32,
    pub first_season: i32,
    pub hero_portrait: Option<String>,
    pub places: Vec<Location>,
    pub persons: Vec<Person>,
    pub creatures: Vec<Creature>,
    pub items: Vec<Item>,
    pub tracks: Vec<Track>,
    pub conditions: Vec<Condition>,
    pub rests: Vec<Rest>,
    pub chips: Vec<Chip>,
    pub buttons: Vec<Button>,
    /// The picture that fills the screen before the book's cover.
    pub cover: Option<String>,
    /// The colour of each pen, where it isn't the game's.
    pub palette: Option<[Option<u16>; COLOURS]>,
    pub roleplay: Roleplay,
    pub maps: Vec<Map>,
    pub fields: Vec<Field>,
    /// Some have been left out, so that what names them would seem faulty too.
    pub has_faulty_maps: bool,
    pub hero_stature: Option<Stature>,
    pub tunes: Vec<Recording>,
    pub sounds: Vec<Recording>,
    /// The tunes for where no place has one, and for fights without their own.
    pub theme: Option<usize>,
    pub fight_music: Option<usize>,
}

/// A tune or a sound.
pub struct Recording {
    pub id: String,
    /// As a pack stores it.
    pub chunks: Vec<Vec<u8>>,
}

has_id!(Recording);

/// Of the lists whose entries show on the hero's sheet or the play screen.
pub const MAX_SHEET_ENTRIES: usize = 16;

pub struct Location {
    pub id: String,
    pub name: String,
    pub parent: Option<usize>,
    pub sections: Sections,
    pub picture: Option<String>,
    pub music: Option<usize>,
    /// Its own number first, then those of the places within it. They count from 1.
    pub numbers: RangeInclusive<i32>,
}

pub struct Person {
    pub id: String,
    pub name: String,
    pub portrait: Option<String>,
    pub sections: Sections,
    pub companion: Option<Companion>,
}

pub struct Companion {
    pub values: CombatValues,
    pub attributes: [i32; 8],
    pub fights: bool,
    pub starts_in_party: bool,
    pub stature: Stature,
}

/// What it takes to fight.
#[derive(Clone, Default)]
pub struct CombatValues {
    pub life: i32,
    pub attack: i32,
    pub parry: i32,
    /// The damage is so many d6, plus the bonus.
    pub dice: i32,
    pub bonus: i32,
    pub armour: i32,
}

#[derive(Clone)]
pub struct Creature {
    pub id: String,
    pub name: String,
    pub portrait: Option<String>,
    /// One that only lends its name and portrait to a book's fights has no life.
    pub values: CombatValues,
    pub is_armed: bool,
    /// In their fights it takes the place of the book's own opponent.
    pub sections: Sections,
    pub tricks: Vec<Trick>,
    pub stature: Stature,
    /// How many spells it shakes off in a fight.
    pub wards: i32,
}

#[derive(Clone, Default)]
pub struct Item {
    pub id: String,
    pub name: String,
    pub summary: Option<String>,
    pub icon: Option<String>,
    pub start: i32,
    /// No gift takes the count above it.
    pub most: Option<i32>,
    pub uses: Uses,
}

pub struct Track {
    pub id: String,
    pub name: String,
    pub most: i32,
}

pub struct Condition {
    pub id: String,
    pub name: String,
}

pub struct Rest {
    pub id: String,
    pub hours: i32,
    pub heals: i32,
    /// The conditions that it ends, and the tracks that it lowers by one.
    pub ends: Vec<usize>,
    pub lowers: Vec<usize>,
    /// The pools that it fills.
    pub refills: Vec<usize>,
}

pub struct Chip {
    pub id: String,
    pub text: Snippet,
    pub condition: Option<Formula>,
}

pub struct Button {
    pub id: String,
    pub label: String,
    pub condition: Option<Formula>,
    pub script: Script,
}

impl Location {
    pub fn number(&self) -> i32 {
        *self.numbers.start()
    }

    /// Whether the other is this place, or lies within it.
    pub fn contains(&self, other: &Self) -> bool {
        self.numbers.contains(&other.number())
    }
}

impl World {
    /// The innermost place that lists a section.
    pub fn place_of(&self, section: i32) -> Option<&Location> {
        self.places.iter().filter(|place| place.sections.contains(section)).max_by_key(|place| place.number())
    }

    /// The first that a place lists, or else that of the first place within it.
    pub fn first_listed_section(&self, place: usize) -> Option<i32> {
        let within = || {
            (0..self.places.len())
                .filter(|&inner| self.places[inner].parent == Some(place))
                .find_map(|inner| self.first_listed_section(inner))
        };
        self.places[place].sections.0.first().map(|(range, _)| *range.start()).or_else(within)
    }

    /// The same, or else the place's map.
    pub fn first_section(&self, place: usize) -> Option<i32> {
        let map = || self.maps.iter().find(|map| map.place == Some(place));
        self.first_listed_section(place).or_else(|| Some(section_of(&map()?.id)))
    }

    /// The items that can be worn, wielded or switched on.
    pub fn gear(&self) -> impl Iterator<Item = (&Item, &Gear)> {
        self.items.iter().filter_map(|item| Some((item, item.uses.gear.as_ref()?)))
    }

    pub fn companions(&self) -> impl Iterator<Item = (&Person, &Companion)> {
        self.persons.iter().filter_map(|person| Some((person, person.companion.as_ref()?)))
    }
}

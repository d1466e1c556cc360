//! What mods do to a book that its own files can't say.

use super::code::Value;
use super::model::Opponent;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// Those of all mods, for one book.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Additions {
    /// Its world and story are no longer those that were translated.
    pub is_edited: bool,
    /// It offers no new game, and only its saved games can be played.
    pub is_retired: bool,
    /// Its pack has only the edition for that language.
    pub only_language: Option<String>,
    /// What stands for a key in the world or the story, by language. The empty language serves for any other.
    pub texts: BTreeMap<String, BTreeMap<String, String>>,
    /// Names that stand for the last of several pictures whose moment it is.
    pub looks: BTreeMap<String, Vec<(Moment, String)>>,
    /// By the id of a creature that fights with its section's values, those that differ.
    pub fight_patches: BTreeMap<String, FightPatch>,
}

/// Values that take the place of some of a `KAMPF`'s.
#[derive(Clone, PartialEq, Eq)]
pub struct FightPatch {
    pub(crate) life: Option<i32>,
    pub(crate) attack: Option<i32>,
    pub(crate) parry: Option<i32>,
    pub(crate) dice: Option<i32>,
    pub(crate) bonus: Option<i32>,
    pub(crate) armour: Option<i32>,
}

impl FightPatch {
    pub(super) fn apply(&self, own: Opponent) -> Opponent {
        // An opponent mustn't be beaten before the first blow.
        let limit = match (own.limit, self.life) {
            (Value::Number(limit), Some(life)) if limit >= life => Value::from(0),
            (limit, _) => limit,
        };
        Opponent {
            attack: self.attack.map_or(own.attack, Value::from),
            parry: self.parry.map_or(own.parry, Value::from),
            dice: self.dice.map_or(own.dice, Value::from),
            bonus: self.bonus.map_or(own.bonus, Value::from),
            life: self.life.map_or(own.life, Value::from),
            most_life: self.life.map_or(own.most_life, Value::from),
            limit,
            armour: self.armour.map_or(own.armour, Value::from),
        }
    }
}

/// Tests that must all hold. Each is a name of the book's expressions, and the values that it may have.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Moment(pub Vec<(&'static str, Vec<RangeInclusive<i32>>)>);

impl Moment {
    /// Whether the tests of both can hold at once.
    pub fn can_coincide_with(&self, other: &Self) -> bool {
        let tests = || self.0.iter().chain(&other.0);
        tests().all(|(subject, _)| {
            let on_subject = || tests().filter(|(other, _)| other == subject).map(|(_, ranges)| ranges);
            let passes =
                |value: &i32| on_subject().all(|ranges| ranges.iter().any(|range| range.contains(value)));
            on_subject().flatten().map(RangeInclusive::start).any(passes)
        })
    }
}

impl Additions {
    /// Each key's text in a language, or else in that language without its region.
    pub fn texts_in<'a>(&'a self, language: &'a str) -> impl Iterator<Item = (String, String)> + 'a {
        self.texts.iter().filter_map(move |(key, texts)| {
            let text =
                crate::assets::languages_to_try(language, "").into_iter().find_map(|tag| texts.get(tag))?;
            Some((key.clone(), text.clone()))
        })
    }
}

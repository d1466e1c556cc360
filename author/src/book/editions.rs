//! A book that has been read, and its edition in each language.

use super::additions::Additions;
use super::code::Value;
use super::maps::model::section_of;
use super::model::{ChallengeKind, Gamebook, Prose, Section, plain};
use super::screen::Screen;
use super::story::setting::{Access, Setting};
use crate::pack::picture::Indexed;
use questling_core::platform::Palette;
use std::collections::BTreeMap;

/// A book's language is guessed from so many sections.
const SECTIONS_TO_GUESS_FROM: usize = 20;
const COMMON_GERMAN: &str = "der die das und du dich dir ist ein eine nicht zu";
const COMMON_ENGLISH: &str = "the and you your is a of to not";

/// A book without faults.
pub struct Book {
    /// The name of its file or folder, in lower case. Saved games belong to it.
    pub id: String,
    /// Its world and story.
    pub setting: Setting,
    /// How its play screen is arranged.
    pub screen: Screen,
    pub(super) additions: Additions,
    /// For a preview: all that is optional on the play screen shows.
    pub is_sample: bool,
    /// Its own, and the game's portraits.
    pub(super) pictures: BTreeMap<String, Indexed>,
    /// The files of its own, by the same names.
    pub(super) picture_files: BTreeMap<String, Vec<u8>>,
    /// Its own, or else the game's.
    pub(super) palette: Palette,
    /// The original first.
    pub editions: Vec<Edition>,
}

/// A book in one language.
pub struct Edition {
    /// The language in the name of its file. Empty for the original.
    pub tag: String,
    /// What its text file says.
    pub text: Gamebook,
    /// For the texts of the world and the story.
    pub(super) translations: BTreeMap<String, String>,
    /// The text of each of the world's chips.
    pub(super) chips: Vec<Prose>,
    /// These three have an entry for each of the setting's snippets.
    pub(super) formulas: Vec<Value>,
    pub(super) scripts: Vec<Section>,
    pub(super) targets: Vec<Access>,
    /// What the placeholders in the other texts of the world and the story show, and those in the
    /// hero's heading and advice. The key is what stands between the braces.
    pub(super) placeholders: BTreeMap<String, Prose>,
}

impl Book {
    /// The edition of `book.txt`.
    pub fn original(&self) -> &Edition {
        &self.editions[0]
    }

    /// The edition for a language, or else the original.
    pub fn edition(&self, language: &str) -> &Edition {
        &self.editions[self.edition_index(language)]
    }

    /// The id of the map that a section stands for, if it does.
    pub fn map_in(&self, section: i32) -> Option<&str> {
        self.setting.world.maps.iter().map(|map| map.id.as_str()).find(|id| section_of(id) == section)
    }

    /// What messages call a section.
    pub fn section_name(&self, section: i32) -> String {
        self.map_in(section)
            .map_or_else(|| self.original().text.section_name(section), |id| format!("map {id}"))
    }

    pub(super) fn edition_index(&self, language: &str) -> usize {
        self.editions.iter().position(|edition| edition.tag.eq_ignore_ascii_case(language)).unwrap_or(0)
    }
}

impl Edition {
    /// The tag of its language. If the original doesn't state one, its commonest words may tell.
    pub fn language(&self) -> Option<&str> {
        if self.tag.is_empty() {
            self.text.language.as_deref().or_else(|| self.guess_language())
        } else {
            Some(&self.tag)
        }
    }

    fn guess_language(&self) -> Option<&'static str> {
        let sections = self.text.sections.values().take(SECTIONS_TO_GUESS_FROM);
        let text: String = sections.map(|section| plain(&section.prose).to_lowercase()).collect();
        let count = |common: &str| {
            let words = text.split(|character: char| !character.is_alphabetic());
            words.filter(|word| common.split(' ').any(|known| known == *word)).count()
        };
        match count(COMMON_GERMAN).cmp(&count(COMMON_ENGLISH)) {
            std::cmp::Ordering::Greater => Some("de"),
            std::cmp::Ordering::Less => Some("en"),
            std::cmp::Ordering::Equal => None,
        }
    }

    /// A text of the world or the story, in this language.
    pub(super) fn translated<'t>(&'t self, text: &'t str) -> &'t str {
        self.translations.get(text).map_or(text, String::as_str)
    }

    /// Whether any section asks a quiz question.
    pub(crate) fn has_riddles(&self) -> bool {
        let mut challenges = self.text.sections.values().filter_map(|section| section.challenge.as_ref());
        challenges.any(|challenge| matches!(challenge.kind, ChallengeKind::Riddle { .. }))
    }
}

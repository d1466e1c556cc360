//! What has become of a mod and of its records.

use crate::assets::Assets;
use std::fmt;

/// Whether a mod loads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It plays, but for any rejected records.
    Loaded,
    /// It is switched off.
    Disabled,
    /// It is unreadable, unsafe or too faulty, or needs a newer Questling.
    Invalid,
    /// It plays, but it and another mod change the same thing without saying so.
    Conflicting,
    /// A mod that it depends on doesn't load.
    NeedsAnother,
    /// It has no manifest, or another package with its id loads instead.
    Ignored,
}

impl Status {
    pub(crate) fn word<'a>(self, assets: &'a Assets, language: &str) -> &'a str {
        let id = match self {
            Self::Loaded => "mods.loaded",
            Self::Disabled => "mods.disabled",
            Self::Invalid => "mods.invalid",
            Self::Conflicting => "mods.conflicting",
            Self::NeedsAnother => "mods.needs_another",
            Self::Ignored => "mods.ignored",
        };
        assets.word(id, language)
    }
}

/// A sentence that can be shown in any language, such as why a mod has its status.
#[derive(Clone)]
pub struct Reason {
    word: &'static str,
    arguments: Vec<String>,
}

impl Reason {
    /// `word` is what follows `mods.why.` in the id of one of the game's words. The arguments fill its placeholders.
    pub fn new(word: &'static str, arguments: impl Into<Vec<String>>) -> Self {
        Self { word, arguments: arguments.into() }
    }

    pub(crate) fn words(&self, assets: &Assets, language: &str) -> String {
        assets.phrase(&format!("mods.why.{}", self.word), language, &self.arguments)
    }
}

/// How many records have had each outcome.
#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// They are in the game.
    pub applied: usize,
    /// They have an error.
    pub rejected: usize,
    /// A later record has taken their place.
    pub replaced: usize,
    /// Their `when` doesn't hold, or they need a mod that isn't there.
    pub withheld: usize,
}

impl Counts {
    /// All of them.
    pub fn read(self) -> usize {
        self.applied + self.rejected + self.replaced + self.withheld
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { applied, rejected, replaced, withheld } = self;
        let read = self.read();
        write!(
            out,
            "{read} read, {applied} applied, {rejected} rejected, {replaced} replaced, {withheld} withheld"
        )
    }
}

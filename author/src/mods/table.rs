//! What a family holds, by id, once its records are merged.

use super::fields::Fields;
use crate::book::additions::Moment;
use crate::text::did_you_mean;
use std::cell::Cell;
use std::collections::{BTreeMap, HashMap};

/// Looking for a similar id is slow, so only the first few faults of a family get one, from so many ids.
const MAX_SUGGESTIONS: usize = 20;
const MAX_CANDIDATES: usize = 5000;

/// What stands under an id.
#[derive(Clone, Default)]
pub struct Entry {
    pub id: String,
    pub fields: Fields,
    pub moment: Moment,
    /// The index of the mod that has added it, unless it is the game's.
    pub added_by: Option<usize>,
    /// The indices of the records that have made it what it is, in the order in which they were merged.
    pub writers: Vec<usize>,
    pub is_removed: bool,
    /// A later entry has the same exclusive key, and counts in its place.
    pub is_shadowed: bool,
}

impl Entry {
    pub fn is_built_in(&self) -> bool {
        self.added_by.is_none()
    }
}

/// By the family's name.
pub type Tables = BTreeMap<&'static str, Table>;

#[derive(Clone, Default)]
pub struct Table {
    pub entries: Vec<Entry>,
    /// An id has several entries only if their moments never coincide.
    indices: HashMap<String, Vec<usize>>,
    suggestions_made: Cell<usize>,
}

impl Table {
    pub fn push(&mut self, entry: Entry) {
        self.indices.entry(entry.id.clone()).or_default().push(self.entries.len());
        self.entries.push(entry);
    }

    pub fn index_of(&self, id: &str, moment: &Moment) -> Option<usize> {
        let mut indices = self.indices.get(id)?.iter().copied();
        indices.find(|&index| self.entries[index].moment.can_coincide_with(moment))
    }

    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.index_of(id, &Moment::default()).map(|index| &self.entries[index])
    }

    /// A fix for an unknown id: a similar one, or else the advice.
    pub fn suggest(&self, id: &str, advice: &str) -> String {
        self.suggestions_made.update(|count| count + 1);
        if self.suggestions_made.get() > MAX_SUGGESTIONS {
            return advice.into();
        }
        did_you_mean(id, self.entries.iter().take(MAX_CANDIDATES).map(|entry| &*entry.id), advice)
    }
}

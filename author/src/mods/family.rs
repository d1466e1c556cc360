//! How a family of records is declared: its schema, and what it does at each step of loading.

use super::build::Build;
use super::fields::Fields;
use super::opened::Mod;
use super::reader::{File, Reader};
use super::schema::Schema;
use super::table::Entry;
use crate::content::Content;
use crate::report::{Place, Problem, Report};

pub struct Family {
    pub schema: Schema,
    /// What the starter has beside the record that it makes of the fields' examples.
    pub starter_files: &'static [(&'static str, &'static [u8])],
    /// Whether a JSON file in its folder is meant as records.
    pub holds_records: fn(&File) -> bool,
    /// Makes records of the folder's other files.
    pub read_other_files: fn(&mut Reader),
    /// The game's own entries, by id.
    pub built_in: fn(&Content) -> Vec<(String, Fields)>,
    /// Checks an entry beyond the types of its fields.
    pub verify: fn(&mut Check),
    /// Of several entries with the same key, only the one that was written last counts.
    pub exclusive_key: fn(&Entry) -> Option<String>,
    /// Changes the content. It gets the entries that a mod has written, in their order.
    pub apply: fn(&[&Entry], &mut Build),
}

impl Family {
    pub const DEFAULT: Self = Self {
        schema: Schema::DEFAULT,
        starter_files: &[],
        holds_records: |_| true,
        read_other_files: |_| {},
        built_in: |_| Vec::new(),
        verify: |_| {},
        exclusive_key: |_| None,
        apply: |_, _| {},
    };
}

/// An entry as a record would leave it. Anything worse than a warning in the report rejects the record.
pub struct Check<'a> {
    pub id: &'a str,
    pub fields: &'a Fields,
    pub place: &'a Place,
    pub mods: &'a [Mod],
    /// The content without mods.
    pub base: &'a Content,
    pub report: Report,
}

impl Check<'_> {
    pub fn add(&mut self, problem: Problem) {
        self.report.add(self.place, problem.about(self.id));
    }
}

//! The game's content while the families change it.

use super::authorship::Authorship;
use super::opened::Mod;
use super::record::{Note, Record};
use super::table::{Entry, Tables};
use crate::book::source::Source;
use crate::content::Content;
use crate::report::{Problem, Report};

pub struct Build<'a> {
    pub content: Content,
    pub mods: &'a [Mod],
    pub records: &'a [Record],
    pub tables: &'a Tables,
    /// Each book as its author has written it. Of two with one id, the later counts.
    pub unedited_books: Vec<Source>,
    pub authorship: Authorship,
    pub notes: Vec<Note>,
    /// The indices of the records whose entries have been left out.
    pub rejected: Vec<usize>,
}

impl<'a> Build<'a> {
    pub fn new(base: &Content, mods: &'a [Mod], records: &'a [Record], tables: &'a Tables) -> Self {
        Self {
            content: base.clone(),
            mods,
            records,
            tables,
            unedited_books: base.books.clone(),
            authorship: Authorship::default(),
            notes: Vec::new(),
            rejected: Vec::new(),
        }
    }

    pub fn last_writer(&self, entry: &Entry) -> Option<&'a Record> {
        entry.writers.last().map(|&writer| &self.records[writer])
    }

    /// Reports a problem to the mod that has last written the entry.
    pub fn report(&mut self, entry: &Entry, problem: Problem) {
        if let Some(record) = self.last_writer(entry) {
            self.notes.push(record.note(problem));
        }
    }

    /// Reports problems that have places of their own to the mod of that index.
    pub fn report_all(&mut self, owner: usize, report: Report) {
        self.notes.extend(report.0.into_iter().map(|(place, problem)| Note { owner, place, problem }));
    }

    pub fn reject(&mut self, entry: &Entry) {
        self.rejected.extend(&entry.writers);
    }
}

//! Collects one mod's records, and keeps track of the files that they come from.

use super::code::Code;
use super::fields::Fields;
use super::names::{MAX_RECORD_ID, is_name, namespace};
use super::opened::Mod;
use super::record::{Outcome, Record};
use super::references;
use super::schema::Schema;
use crate::book::source::is_part;
use crate::report::{Place, Problem, Report, Severity};
use std::collections::HashSet;

/// What a mod's files hold.
#[derive(Default)]
pub struct Found {
    pub records: Vec<Record>,
    pub report: Report,
    pub unread_files: usize,
    /// In lower case.
    read_paths: HashSet<String>,
}

impl Found {
    /// Whether a file could be content, and nothing has read it yet.
    pub fn is_unread(&self, path: &str) -> bool {
        // Office's lock files start with `~$`.
        const NO_CONTENT: [&str; 5] = [".", "~", "readme", "licence", "license"];
        let path = path.to_lowercase();
        let is_hidden = path.split('/').any(|name| NO_CONTENT.iter().any(|start| name.starts_with(start)));
        !is_hidden && !self.read_paths.contains(&path)
    }
}

/// A file in a family's folder.
pub struct File<'a> {
    /// From the top of the mod.
    pub path: &'a str,
    /// From the family's folder.
    pub name: &'a str,
    pub bytes: &'a [u8],
}

/// Reads one family of one mod.
pub struct Reader<'a> {
    pub mods: &'a [Mod],
    /// The index of that mod.
    pub owner: usize,
    pub schema: &'static Schema,
    pub found: &'a mut Found,
}

impl<'a> Reader<'a> {
    pub fn owner(&self) -> &'a Mod {
        &self.mods[self.owner]
    }

    pub fn unread_files(&self) -> Vec<File<'a>> {
        let files = self.owner().files.within(self.schema.folder).map(|(path, name, bytes)| File {
            path,
            name,
            bytes,
        });
        files.filter(|file| self.found.is_unread(file.path)).collect()
    }

    /// The path is a file, or the folder of a book.
    pub fn mark_read(&mut self, path: &str) {
        self.found.read_paths.insert(path.to_lowercase());
        for (inner_path, name, _) in self.owner().files.within(path) {
            if is_part(&name.to_lowercase()) {
                self.found.read_paths.insert(inner_path.to_lowercase());
            }
        }
    }

    pub fn new_record(&self, place: Place) -> Record {
        Record::new(self.owner, self.schema, place)
    }

    /// The record is rejected if reading it has failed.
    pub fn add(&mut self, mut record: Record, result: Result<(), Problem>) {
        if let Err(problem) = result {
            self.found.report.add(&record.place, problem.about(&record.id));
            record.outcome = Outcome::Rejected;
        }
        self.found.records.push(record);
    }

    /// Takes a file reader's problems. Each that is more than a warning counts as a rejected record.
    pub fn add_report(&mut self, code: Code, report: Report) {
        for (place, problem) in code.mark_all(report).0 {
            if problem.severity == Severity::Warning {
                self.found.report.add(&place, problem);
            } else {
                self.add(self.new_record(place), Err(problem));
            }
        }
    }

    /// Resolves what a record names of other mods, and marks the files that it names as read.
    pub fn resolve(&mut self, record: &mut Record, fallback: &Fields) -> Result<(), Problem> {
        if let Some(id) = namespace(&record.id)
            && references::is_absent(id, self.owner(), self.mods)
        {
            record.outcome = Outcome::Withheld(format!("it needs the mod {id}"));
        }
        for path in references::resolve(record, fallback, self.mods)? {
            self.mark_read(&path);
        }
        Ok(())
    }

    pub fn check_id(&self, id: &str) -> Result<(), Problem> {
        if id.len() <= MAX_RECORD_ID && id.splitn(2, ':').all(is_name) {
            return Ok(());
        }
        let fix = format!(
            "write it like \"{}:my_thing\", in up to {MAX_RECORD_ID} lower-case letters, digits and _",
            self.owner().manifest.id
        );
        Err(Code::BadId.error(if id.is_empty() { "a record has no id" } else { "this can't be an id" }, fix))
    }
}

//! Which record has written which part of a book's JSON files, so that a fault there leads straight to its record.

use crate::book::source::Source;
use crate::report::Place;
use std::collections::BTreeMap;

/// A top-level field of a JSON file, or one element of it if it is a list.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    pub field: String,
    pub index: Option<usize>,
}

/// The record that has written a line.
#[derive(Clone, Copy)]
pub struct Blame {
    pub record: usize,
    /// The line gives an id. What is wrong there may only be that another record has the same.
    pub is_for_id: bool,
}

#[derive(Default)]
pub struct Authorship {
    /// By the book's id and the file's name, the index of each part's record.
    parts: BTreeMap<(String, &'static str), BTreeMap<Part, usize>>,
    /// By the book's id.
    last_editors: BTreeMap<String, usize>,
}

impl Authorship {
    /// Notes an edit of a file. The file must be laid out as `serde_json` pretty-prints it.
    pub fn add(&mut self, book: &str, file: &'static str, parts: Vec<(Part, usize)>, last_record: usize) {
        self.parts.entry((book.into(), file)).or_default().extend(parts);
        self.last_editors.insert(book.into(), last_record);
    }

    /// The record that has last edited any file of a book.
    pub fn last_editor(&self, book: &str) -> Option<usize> {
        self.last_editors.get(book).copied()
    }

    pub fn of_book(&self, source: &Source) -> Lines {
        let mut files = Vec::new();
        // All places in a book of one file have that file's name, so they can't be told apart.
        for ((_, name), parts) in
            self.parts.iter().filter(|((id, _), _)| *id == source.id && source.is_folder)
        {
            let text = String::from_utf8_lossy(&source.files.0[*name]);
            files.push((source.place(name), blame_lines(&text, parts)));
        }
        Lines { files }
    }
}

/// For each edited file of a book, the record of each line. The book's own lines have none.
pub struct Lines {
    files: Vec<(Place, Vec<Option<Blame>>)>,
}

impl Lines {
    pub fn blame(&self, place: &Place) -> Option<Blame> {
        let (_, lines) = self.files.iter().find(|(file, _)| file.file == place.file)?;
        *lines.get(place.line.checked_sub(1)?)?
    }
}

/// Top-level fields are indented by two spaces, and their elements by four.
fn blame_lines(text: &str, parts: &BTreeMap<Part, usize>) -> Vec<Option<Blame>> {
    let mut part = Part { field: String::new(), index: None };
    let mut lines = Vec::new();
    for line in text.lines() {
        let content = line.trim_start_matches(' ');
        let indent = line.len() - content.len();
        let is_closing = content.starts_with(['}', ']']);
        if indent == 2 && !is_closing {
            part = Part { field: content.split('"').nth(1).unwrap_or_default().into(), index: None };
        } else if indent == 4 && !is_closing {
            part.index = Some(part.index.map_or(0, |index| index + 1));
        }
        let record = parts.get(&part).or_else(|| parts.get(&Part { index: None, ..part.clone() }));
        lines.push(record.map(|&record| Blame { record, is_for_id: content.starts_with("\"id\":") }));
    }
    lines
}

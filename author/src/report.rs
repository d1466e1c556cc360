//! What is wrong with an author's files: where, why, and how to fix it.

mod excerpt;
pub mod german;

use crate::text::{printable, shortened};
use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// How bad a problem is, from the mildest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It plays, but perhaps not as meant.
    Warning,
    /// A sound question that the game leaves out, such as an essay or a repeat.
    LeftOut,
    /// A faulty question, which is left out.
    Faulty,
    /// A whole file can't be used.
    Fatal,
}

/// Where something stands in an author's files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// A file, or a sheet in one.
    pub file: Arc<str>,
    /// The line or row, from 1. Line 0 is the whole file.
    pub line: usize,
    /// The bytes within the line. It is empty if the reader doesn't know them.
    columns: Range<usize>,
    /// For a reader that doesn't know the bytes: the piece of the line that holds the fault, or nothing.
    piece: Box<str>,
    /// The line to quote, if the file has it only in an encoded form.
    decoded: Option<Arc<str>>,
    /// The lines that [`Self::at`] counts, if they are not the file's own.
    inner_lines: Option<Arc<[InnerLine]>>,
}

/// A line of a text that a file holds in an encoded form, such as a passage in Twine's HTML.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct InnerLine {
    /// The line of the file that holds it. Several may share one.
    pub outer: usize,
    /// As its author wrote it.
    pub text: Arc<str>,
}

impl Place {
    /// A whole file.
    pub fn new(file: &str) -> Self {
        Self { file: file.into(), ..Self::default() }
    }

    /// A line of the same file.
    pub fn at(&self, line: usize) -> Self {
        let inner = self.inner_lines.as_ref().and_then(|all| all.get(line.min(all.len()).checked_sub(1)?));
        Self {
            file: self.file.clone(),
            line: inner.map_or(line, |inner| inner.outer),
            decoded: inner.map(|inner| inner.text.clone()),
            inner_lines: self.inner_lines.clone(),
            ..Self::default()
        }
    }

    /// The same file, in which [`Self::at`] counts these lines from 1, if there are any.
    pub(crate) fn with_inner_lines(&self, lines: Vec<InnerLine>) -> Self {
        Self { inner_lines: (!lines.is_empty()).then(|| lines.into()), ..self.clone() }
    }

    /// Narrowed to so many bytes from an offset in the line.
    pub fn marking(self, offset: usize, length: usize) -> Self {
        Self { columns: offset..offset + length, ..self }
    }

    /// Narrowed to a piece of the line's text, such as one function. The mark goes under what the
    /// cause names within that piece, or else under all of it.
    pub(crate) fn within(self, piece: &str) -> Self {
        Self { piece: piece.into(), ..self }
    }
}

/// One thing that is wrong.
#[derive(Clone, Debug)]
pub struct Problem {
    /// What becomes of the input.
    pub severity: Severity,
    /// What the manual lists it under. Only the problems of mods have one.
    pub code: &'static str,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub fix: String,
    /// The source line that it is about, drawn with a mark under the fault, or nothing.
    pub excerpt: String,
}

impl Problem {
    /// With the name of what it is about in front.
    pub fn about(self, name: &str) -> Self {
        if name.is_empty() {
            self
        } else {
            Self { cause: format!("{}: {}", shortened(name, 100), self.cause), ..self }
        }
    }
}

impl Severity {
    /// A problem of this severity.
    pub fn because(self, cause: impl Into<String>, fix: impl Into<String>) -> Problem {
        Problem { severity: self, code: "", cause: cause.into(), fix: fix.into(), excerpt: String::new() }
    }
}

/// Why a picture's or a sound's file can't be used. Whoever asked for the file knows how bad that is.
#[derive(Clone, Debug)]
pub struct Unusable {
    /// What is wrong with it.
    pub cause: String,
    /// What its author can do about that.
    pub fix: String,
}

impl Unusable {
    pub(crate) fn new(cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { cause: cause.into(), fix: fix.into() }
    }
}

impl fmt::Display for Unusable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.cause)
    }
}

impl std::error::Error for Unusable {}

/// The problems of some files. It prints each as `FILE:LINE: error: CAUSE`, with indented lines below.
#[derive(Clone, Default)]
pub struct Report(pub Vec<(Place, Problem)>);

impl Report {
    /// Adds a problem.
    pub fn add(&mut self, place: &Place, problem: Problem) {
        self.0.push((place.clone(), problem));
    }

    /// Adds a [`Severity::Warning`].
    pub fn warn(&mut self, place: &Place, cause: impl Into<String>, fix: impl Into<String>) {
        self.add(place, Severity::Warning.because(cause, fix));
    }

    /// Adds a [`Severity::Fatal`] problem.
    pub fn fail(&mut self, place: &Place, cause: impl Into<String>, fix: impl Into<String>) {
        self.add(place, Severity::Fatal.because(cause, fix));
    }

    /// The value, or else the problem goes into the report.
    pub fn accept<T>(&mut self, place: &Place, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.add(place, problem)).ok()
    }

    /// Gives each problem of a file its line of the file's text, with the fault marked.
    pub fn quote(&mut self, file: &Place, text: &str) {
        let mut by_line: BTreeMap<usize, Vec<&mut (Place, Problem)>> = BTreeMap::new();
        for entry in self.0.iter_mut().filter(|(place, _)| place.file == file.file) {
            by_line.entry(entry.0.line).or_default().push(entry);
        }
        let last = by_line.keys().next_back().copied().unwrap_or(0);
        for (number, line) in (1..=last).zip(text.lines()) {
            for (place, problem) in by_line.remove(&number).unwrap_or_default() {
                let line = place.decoded.as_deref().unwrap_or(line);
                let columns =
                    excerpt::find(line, &place.piece, &problem.cause).unwrap_or(place.columns.clone());
                problem.excerpt = excerpt::draw(number, line, &columns, &problem.cause);
            }
        }
    }

    /// Makes warnings of the faulty questions, for a command that goes on without them.
    pub fn tolerate_faulty_questions(&mut self) {
        for (_, problem) in self.0.iter_mut().filter(|(_, problem)| problem.severity == Severity::Faulty) {
            problem.severity = Severity::LeftOut;
        }
    }

    /// How many problems have that severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.0.iter().filter(|(_, problem)| problem.severity == severity).count()
    }

    /// How many questions are left out.
    pub fn skipped(&self) -> usize {
        self.count(Severity::LeftOut) + self.count(Severity::Faulty)
    }

    /// The highest severity, if there are problems.
    pub fn worst(&self) -> Option<Severity> {
        self.0.iter().map(|(_, problem)| problem.severity).max()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => write!(out, "{}", printable(&self.file)),
            line => write!(out, "{}:{line}", printable(&self.file)),
        }
    }
}

/// By file and line, with the fix below each cause. Scripts rely on the form of each first line.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut entries: Vec<&(Place, Problem)> = self.0.iter().collect();
        entries.sort_by_key(|(place, _)| (&place.file, place.line));
        // Each edition of a book finds the faults of the files that they share.
        let mut seen = HashSet::new();
        entries.retain(|(place, problem)| {
            problem.severity != Severity::Fatal || seen.insert((&place.file, place.line, &problem.cause))
        });
        for (place, Problem { severity, code, cause, fix, excerpt }) in entries {
            let label = if *severity < Severity::Faulty { "warning" } else { "error" };
            let code = if code.is_empty() { String::new() } else { format!("[{code}]") };
            let skipped =
                if matches!(severity, Severity::LeftOut | Severity::Faulty) { ": skipped" } else { "" };
            writeln!(out, "{place}: {label}{code}{skipped}: {}", printable(cause))?;
            for line in excerpt.lines() {
                writeln!(out, "    {}", printable(line))?;
            }
            writeln!(out, "    fix: {}", printable(fix))?;
        }
        Ok(())
    }
}

//! CSV and its relatives. The separator is the one under which the headings make sense.

use crate::questions::MAX_QUESTIONS;
use crate::questions::export::unguard;
use crate::report::{Problem, Severity::Fatal};
use csv::StringRecord;

/// So many rows may stand above the headings.
pub const MAX_TITLE_ROWS: usize = 50;
/// Cells further right are not looked at.
pub const MAX_COLUMNS: usize = 256;
/// The most rows of a table that hold anything.
pub const MAX_ROWS: usize = 4 * MAX_QUESTIONS;
/// The most cells in those rows, empty ones included.
pub const MAX_CELLS: usize = 10_000_000;

/// A row's line, and its cells.
pub type Row = (usize, Vec<String>);

/// Refuses a table that has grown too large. Readers ask while they read, before memory runs out.
pub fn check_size(rows: usize, cells: usize) -> Result<(), Problem> {
    if rows > MAX_ROWS {
        let cause = format!(
            "it has more than the limit of {MAX_ROWS} rows; a pack holds at most {MAX_QUESTIONS} questions"
        );
        return Err(Fatal.because(cause, "split it, and make several packs"));
    }
    if cells > MAX_CELLS {
        let cause = format!("it spans more than the limit of {MAX_CELLS} cells");
        return Err(Fatal.because(cause, "delete the cells that lie far from the table"));
    }
    Ok(())
}

/// `headings` tells how many headings some first rows have, if they have any.
pub fn separator(text: &str, headings: impl Fn(Vec<Row>) -> Option<usize>) -> Option<u8> {
    let width = |separator: u8| {
        let first_rows = records(text, separator).take(MAX_TITLE_ROWS).map(|record| record.into_row());
        Some((headings(first_rows.collect())?, separator))
    };
    b",;\t|".iter().filter_map(|&separator| width(separator)).max().map(|(_, separator)| separator)
}

/// The rows that hold anything, or the line at which the file is refused and why.
///
/// A line within a cell is taken for a swallowed row if it has `separators_of_a_row` separators.
pub fn rows(text: &str, separator: u8, separators_of_a_row: usize) -> Result<Vec<Row>, (usize, Problem)> {
    let mut rows = Vec::new();
    let mut cells = 0;
    for record in records(text, separator) {
        let line = record.line;
        if record.has_swallowed_rows(separators_of_a_row) {
            let cause =
                format!("a quotation mark in line {line} is not closed, and swallows the rows after it");
            let fix = "close it; inside quoted text, write a quotation mark twice";
            return Err((line, Fatal.because(cause, fix)));
        }
        cells += record.cells.len().min(MAX_COLUMNS);
        check_size(rows.len() + 1, cells).map_err(|problem| (0, problem))?;
        rows.push(record.into_row());
    }
    Ok(rows)
}

/// A row, which may span several lines.
struct Record<'a> {
    line: usize,
    source: &'a str,
    separator: char,
    cells: StringRecord,
}

impl Record<'_> {
    fn into_row(self) -> Row {
        let cells = self.cells.iter().take(MAX_COLUMNS).map(|cell| self.with_its_quotation(cell));
        (self.line, cells.map(|cell| unguard(cell.trim()).into()).collect())
    }

    /// A cell that only begins with a quotation, as in `"Help!" is by whom?`, keeps the marks that CSV drops.
    fn with_its_quotation<'s>(&'s self, cell: &'s str) -> &'s str {
        if !self.source.contains('"') || self.source.contains(cell) || self.is_quoted_whole(cell) {
            return cell;
        }
        let mut written = self.source.trim_matches(['\r', '\n']).split(self.separator);
        written.find(|text| text.starts_with('"') && text.replacen('"', "", 2) == cell).unwrap_or(cell)
    }

    /// Whether the row spans several lines by accident.
    fn has_swallowed_rows(&self, separators_of_a_row: usize) -> bool {
        let mut long_cells =
            self.cells.iter().take(MAX_COLUMNS).filter(|cell| cell.trim().contains('\n')).peekable();
        if long_cells.peek().is_none() {
            return false;
        }
        let separators = |line: &str| line.matches(self.separator).count();
        let mut lines = self.source.lines().filter(|line| !line.is_empty());
        let each_line_is_a_row = lines.all(|line| separators(line) + 1 >= self.cells.len().max(3));
        each_line_is_a_row
            || long_cells.any(|cell| {
                !self.is_quoted_whole(cell)
                    || cell.lines().skip(1).any(|line| separators(line) >= separators_of_a_row)
            })
    }

    /// A stray quotation mark is closed in the middle of some later cell, or never.
    fn is_quoted_whole(&self, cell: &str) -> bool {
        let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
        self.source.contains(&quoted(cell)) || self.source.contains(&quoted(cell.trim_end_matches(' ')))
    }
}

/// Those that hold anything.
fn records(text: &str, separator: u8) -> impl Iterator<Item = Record<'_>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    std::iter::from_fn(move || {
        let mut cells = StringRecord::new();
        // Text in memory, with rows of any length, has no errors to report.
        while reader.read_record(&mut cells).ok()? {
            if cells.as_slice().trim().is_empty() {
                continue;
            }
            // A record's position is where the one before it ended, in front of any empty lines.
            let start = cells.position()?;
            let source = text.get(start.byte() as usize..reader.position().byte() as usize)?;
            let empty_lines = source.bytes().take_while(|&code| code == b'\n').count();
            let line = start.line() as usize + empty_lines;
            return Some(Record { line, source, separator: separator.into(), cells });
        }
        None
    })
}

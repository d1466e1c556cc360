//! The line that ends a report on questions and books.

use crate::report::{Report, Severity};
use crate::sources::Found;

/// A count with its noun, such as "2 books".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn summary(Found { questions, books, book_count, book_packs }: &Found, report: &Report) -> String {
    let mut parts = Vec::new();
    if !questions.is_empty() || *book_count + book_packs.len() == 0 {
        let levels = [1, 2, 3, 4, 5]
            .map(|level| questions.iter().filter(|question| question.level() == level).count().to_string());
        parts.push(format!(
            "{} (by difficulty: {}), {} skipped",
            counted(questions.len(), "question"),
            levels.join("/"),
            report.skipped()
        ));
    }
    if !books.is_empty() {
        let sections = books.iter().map(|book| book.original().text.sections.len()).sum();
        parts.push(format!("{} with {}", counted(books.len(), "book"), counted(sections, "section")));
    }
    if !book_packs.is_empty() {
        parts.push(format!("{} with books", counted(book_packs.len(), "pack")));
    }
    if report.count(Severity::Fatal) > 0 {
        parts.push(counted(report.count(Severity::Fatal), "error"));
    }
    parts.push(counted(report.count(Severity::Warning), "warning"));
    parts.join(", ") + "."
}

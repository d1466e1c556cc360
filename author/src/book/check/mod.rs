//! What can only be judged of a whole book: its links, its names and its ways to an ending.

mod maps;
mod roleplay;
mod sections;
mod setting;
mod ways;

pub use setting::{names, pinned_rows};

use super::editions::{Book, Edition};
use super::parse::Uses;
use crate::report::Report;

/// Checks an edition that is about to join the book.
pub fn edition(book: &Book, edition: &Edition, uses: &Uses, report: &mut Report) {
    let text = &edition.text;
    ways::dead_links(text, report);
    sections::challenges(book, text, report);
    sections::results(text, uses, report);
    sections::cover_and_closing(book, edition, report);
    sections::variables(text, uses, report);
    // Whether a passage is an ending shows only in play.
    if text.sections.values().all(|section| !section.is_incomplete && section.passage.is_none()) {
        ways::reachability(&book.setting, text, report);
    }
    roleplay::all(book, text, report);
    setting::sections_exist(&book.setting, text, report);
    setting::places_are_nested(&book.setting.world, text, report);
    setting::events_are_called(&book.setting.story, edition, report);
    if let Some(original) = book.editions.first() {
        ways::same_as_original(&original.text, text, report);
    } else {
        maps::ways_out(&book.setting, text, report);
    }
}

//! The built-in questions of Questling, as CSV files.
//!
//! This crate serves the `questling` program and has no public interface of its own.

use include_dir::{Dir, include_dir};

/// One language's questions.
#[cfg_attr(doc, doc(hidden))]
pub struct Bank {
    /// Its tag, such as `en`.
    pub language: &'static str,
    /// It also names the pack's file, and what has been asked is stored under it.
    pub title: &'static str,
    /// A CSV file for each category. Its name is the same in every language.
    pub folder: Dir<'static>,
}

/// The questions of each language.
#[cfg_attr(doc, doc(hidden))]
pub static BANKS: [Bank; 2] = [
    Bank { language: "en", title: "Questling English", folder: include_dir!("$CARGO_MANIFEST_DIR/en") },
    Bank { language: "de", title: "Questling Deutsch", folder: include_dir!("$CARGO_MANIFEST_DIR/de") },
];

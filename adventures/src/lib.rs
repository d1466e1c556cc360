//! The built-in gamebooks of Questling, as source files.
//!
//! This crate serves the `questling` program and has no public interface of its own.

use include_dir::{Dir, include_dir};

/// A folder for each book.
#[cfg_attr(doc, doc(hidden))]
pub static BOOKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/books");

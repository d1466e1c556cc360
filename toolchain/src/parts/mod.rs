//! Parts of a program that it loads when it needs them.
//!
//! An exported function named `part_NAME` makes the file `NAME.code`. That holds the function, and
//! all code, constants and statics that nothing else uses.

mod file;
mod split;
mod stubs;

pub use file::Part;
pub(crate) use file::{HEADER, encode};
pub(crate) use split::{headers, split};

/// What a part's entry is named, before the part's name.
const ENTRY: &str = "part_";
/// What the section of a part's code and constants is named, likewise.
pub(crate) const CODE: &str = ".part.";
/// The section of its zeroed statics.
pub(crate) const ZEROS: &str = ".zeros.";
/// The label after its instructions.
const CONSTANTS: &str = "__constants_";

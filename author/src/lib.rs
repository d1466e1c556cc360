//! Turns Questling's source files into checked packs and floppy images.
//!
//! This crate serves the `questling` program and has no public interface of its own.

// The modules are hidden from rustdoc only, since `#[doc(hidden)]` would also switch off `missing_docs`.

#[cfg_attr(doc, doc(hidden))]
pub mod assets;
#[cfg_attr(doc, doc(hidden))]
pub mod book;
#[cfg_attr(doc, doc(hidden))]
pub mod builtin;
mod categories;
#[cfg_attr(doc, doc(hidden))]
pub mod clip;
#[cfg_attr(doc, doc(hidden))]
pub mod content;
mod delimited;
#[cfg_attr(doc, doc(hidden))]
pub mod disk;
#[cfg_attr(doc, doc(hidden))]
pub use questling_host::files;
#[cfg_attr(doc, doc(hidden))]
pub mod find;
mod fitting;
#[cfg_attr(doc, doc(hidden))]
pub mod image;
mod json;
#[cfg_attr(doc, doc(hidden))]
pub mod make;
#[cfg_attr(doc, doc(hidden))]
pub mod mod_screen;
#[cfg_attr(doc, doc(hidden))]
pub mod mods;
#[cfg_attr(doc, doc(hidden))]
pub mod music;
#[cfg_attr(doc, doc(hidden))]
pub mod pack;
#[cfg_attr(doc, doc(hidden))]
pub mod print;
#[cfg_attr(doc, doc(hidden))]
pub mod publish;
#[cfg_attr(doc, doc(hidden))]
pub mod questions;
#[cfg_attr(doc, doc(hidden))]
pub mod report;
#[cfg_attr(doc, doc(hidden))]
pub mod results;
#[cfg_attr(doc, doc(hidden))]
pub mod sources;
#[cfg_attr(doc, doc(hidden))]
pub mod text;
mod tiled;
mod xml;

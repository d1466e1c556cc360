//! Mods: folders of data that add to the game's content and change it.
//!
//! A [`Package`] of files is opened as a [`Mod`], and a [`Collection`] composes its mods with the game's content:
//!
//! 1. `read` turns the files of each mod that loads into records.
//! 2. `merge` merges the records into a table for each family.
//! 3. `trial` has each of the `families` apply its table to the content, and checks that the result plays.
//! 4. If it doesn't, `search` finds the records that break it, and leaves them out.

mod authorship;
mod build;
mod code;
mod collection;
mod compose;
mod dependencies;
mod families;
mod family;
mod fields;
mod gallery;
mod manifest;
mod merge;
mod names;
mod opened;
pub mod package;
mod patch;
mod read;
mod reader;
mod record;
pub mod reference;
mod references;
pub(crate) mod safety;
mod schema;
mod search;
pub mod sources;
pub mod starter;
mod summary;
pub mod switches;
mod table;
mod trial;
mod version;
mod when;

pub use collection::Collection;
pub use manifest::Manifest;
pub use opened::Mod;
pub use package::Package;

//! From an author's files to a report, a pack, a game or a floppy.
//!
//! The command line and the web page both go this way, and so make the same bytes.

mod floppy;
mod game;
mod maker;
mod packs;
mod summary;

pub use floppy::{Floppy, OldFloppy};
pub use game::Game;
pub use maker::Maker;
pub use packs::Built;
pub use summary::counted;

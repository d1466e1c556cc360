//! Questling on the PC: the simulator and the command line.
//!
//! The product is the `questling` program. This library serves its tests and the `xtask` commands, and has no public
//! interface of its own.

mod book_files;
#[cfg_attr(doc, doc(hidden))]
pub mod commands;
#[cfg_attr(doc, doc(hidden))]
pub mod draft;
#[cfg_attr(doc, doc(hidden))]
pub mod framebuffer;
#[cfg_attr(doc, doc(hidden))]
pub mod headless;
#[cfg_attr(doc, doc(hidden))]
pub mod mods;
mod pack_names;
#[cfg_attr(doc, doc(hidden))]
pub mod packages;
mod paths;
mod saved_folder;
#[cfg_attr(doc, doc(hidden))]
pub mod script;
mod search;
#[cfg_attr(doc, doc(hidden))]
pub mod simulator;
#[cfg_attr(doc, doc(hidden))]
pub mod storage;
#[cfg_attr(doc, doc(hidden))]
pub mod studio;
#[cfg_attr(doc, doc(hidden))]
pub mod window;
#[cfg_attr(doc, doc(hidden))]
pub mod writing;

/// The Amiga executable. `cargo xtask dist` builds it.
#[cfg_attr(doc, doc(hidden))]
pub const AMIGA_PROGRAM: questling_author::disk::Program = &[
    ("Questling", include_bytes!("../amiga/Questling")),
    ("Books.code", include_bytes!("../amiga/Books.code")),
    ("Mods.code", include_bytes!("../amiga/Mods.code")),
    ("Quiz.code", include_bytes!("../amiga/Quiz.code")),
    ("Replay.code", include_bytes!("../amiga/Replay.code")),
];

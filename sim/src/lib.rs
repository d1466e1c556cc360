//! Questling on the PC: the simulator and the command line.
//!
//! The product is the `questling` program. This library serves its tests and the `xtask` commands, and has no public
//! interface of its own.

mod book_files;
#[doc(hidden)]
pub mod commands;
#[doc(hidden)]
pub mod draft;
#[doc(hidden)]
pub mod framebuffer;
#[doc(hidden)]
pub mod headless;
#[cfg_attr(doc, doc(hidden))]
pub mod mods;
mod pack_names;
#[cfg_attr(doc, doc(hidden))]
pub mod packages;
mod paths;
mod saved_folder;
#[doc(hidden)]
pub mod script;
mod search;
#[doc(hidden)]
pub mod simulator;
#[doc(hidden)]
pub mod storage;
#[doc(hidden)]
pub mod studio;
#[doc(hidden)]
pub mod window;
#[doc(hidden)]
pub mod writing;

/// The Amiga executable. `cargo xtask dist` builds it.
#[doc(hidden)]
pub const AMIGA_PROGRAM: questling_author::disk::Program = &[
    ("Questling", include_bytes!("../amiga/Questling")),
    ("Books.code", include_bytes!("../amiga/Books.code")),
    ("Mods.code", include_bytes!("../amiga/Mods.code")),
    ("Quiz.code", include_bytes!("../amiga/Quiz.code")),
    ("Replay.code", include_bytes!("../amiga/Replay.code")),
];

//! Runs 68000 code on an emulated processor, against stand-ins for Kickstart 1.3.
//!
//! The rig is stricter than an Amiga: whatever might go wrong on one is an error here.
//! Start at [`machine::Machine`] for a whole program, or at [`bare::Bare`] for single functions.

pub mod bare;
pub mod coverage;
pub mod cpu;
pub mod disk;
pub mod drive;
mod hardware;
pub mod input;
pub mod keys;
mod loader;
pub mod machine;
pub mod memory;
mod os;
pub mod paula;
mod profile;
pub mod screen;
mod setup;

pub use m68k::{AddressBus, CpuType};

//! Runs 68000 code on an emulated processor, against stand-ins for Kickstart 1.3.
//!
//! The rig is stricter than an Amiga: whatever might go wrong on one is an error here.

pub mod bare;
pub mod coverage;
pub mod cpu;
pub mod disk;
pub mod drive;
mod keys;
mod loader;
pub mod machine;
mod memory;
pub mod monkey;
mod os;
pub mod twins;

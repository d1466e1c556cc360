//! Builds Rust programs for the Amiga's 68000. `docs/toolchain.md` describes the stages.
//!
//! Start at `package::Package`, which turns a Cargo package's binary into an executable.

#[cfg(feature = "pipeline")]
mod assembly;
#[cfg(feature = "pipeline")]
pub mod codegen;
pub mod emulator;
#[cfg(feature = "pipeline")]
pub mod hunk;
#[cfg(feature = "pipeline")]
pub mod package;
#[cfg(feature = "pipeline")]
mod packing;
#[cfg(feature = "pipeline")]
pub mod parts;
pub mod process;
pub mod rustc;
pub mod setup;

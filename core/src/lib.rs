//! The rules and screens of Questling, the same on the Amiga and on the PC.
//!
//! This crate serves the `questling` program and promises no interface to others. A platform
//! implements the traits of [`platform`], and runs a [`shell::App`].
//!
//! The modules are in layers, and each uses only those below it. `docs/core.md` is their map.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod activities;
#[doc(hidden)]
pub mod book;
#[doc(hidden)]
pub mod bytes;
#[doc(hidden)]
pub mod catalog;
#[doc(hidden)]
pub mod pack;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod quiz;
mod random;
#[doc(hidden)]
pub mod shell;
#[doc(hidden)]
pub mod store;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod ui;

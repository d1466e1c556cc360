//! Gamebooks: from their files in memory, by way of checks, to a program in a pack.
//!
//! A [`source::Source`] is read into a [`Book`], which [`write`](mod@write) compiles and packs.
//! [`session`] plays that pack without a screen, and [`playtest`] does so at random.

pub mod additions;
mod check;
mod code;
pub mod compile;
pub mod dump;
mod editions;
mod gallery;
mod graph;
mod hero;
pub mod map;
pub(crate) mod maps;
mod model;
mod parse;
pub mod playtest;
mod read;
pub(crate) mod roleplay;
#[cfg(test)]
mod saved_names;
pub mod screen;
pub mod session;
pub mod source;
pub(crate) mod story;
mod typing;
pub mod write;

pub use editions::{Book, Edition};

//! Gamebooks. A book's text, functions, story and play screen are compiled to [`code`] on the PC.
//!
//! The [`machine`] runs that code on a [`state`], and fills a [`page`], which a screen or a terminal
//! shows. Only dice checks, combat and the course of a turn are rules of the core.

pub mod adventure;
mod challenge;
pub mod check;
pub mod code;
mod combat;
pub mod edition;
pub mod lines;
mod machine;
pub mod page;
mod quick;
pub mod riddles;
pub mod save;
pub mod saved_games;
pub mod state;
mod talk;

//! The quiz: where questions come from, and the rules of play.

pub mod dealer;
pub mod deck;
pub mod folder;
pub mod game;
pub mod library;
pub mod night;
pub mod player;
pub mod question;

pub const DIFFICULTIES: usize = 5;

#[cfg(test)]
mod tests;

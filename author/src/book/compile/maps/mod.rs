//! Compiles maps, battlefields and music.

mod boards;
mod fields;
mod journeys;
mod music;
mod walks;

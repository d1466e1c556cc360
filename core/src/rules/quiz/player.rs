//! A player in a game.

use crate::pack::bank::DIFFICULTIES;
use crate::store::level::Level;
use crate::store::names::Name;

/// Someone who has nothing can still stake this much.
const LEAST_STAKE: u16 = 100;

/// What a player has answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Not asked this question, or not yet.
    None,
    /// A place from 0.
    Answer(u8),
    /// Too late.
    Nothing,
}

/// A player's one chance to strike out wrong answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joker {
    /// Still to be had.
    Unused,
    /// It applies to the present question.
    Playing,
    /// Gone.
    Spent,
}

/// One seat of a game.
#[derive(Clone, Copy)]
pub struct Player {
    /// As it was when the game began.
    pub name: Name,
    /// It counts in a party game only.
    pub level: Level,
    /// The points so far.
    pub score: u16,
    /// For the present question.
    pub choice: Choice,
    /// What the choice wins if it is right. For the final question, also what it loses if not.
    pub worth: u16,
    /// Only a party game has them.
    pub joker: Joker,
    /// The difficulties of the present block of five.
    pub(super) plan: [u8; DIFFICULTIES],
}

impl Player {
    /// An empty seat.
    pub const NONE: Self = Self {
        name: Name::NONE,
        level: Level::Normal,
        score: 0,
        choice: Choice::None,
        worth: 0,
        joker: Joker::Unused,
        plan: [0; DIFFICULTIES],
    };

    /// A stake of that many quarters of the score.
    pub fn stake(&self, quarters: u8) -> u16 {
        stake(self.score, quarters)
    }
}

/// So many quarters of a score, in a party game or a show.
pub(super) fn stake(score: u16, quarters: u8) -> u16 {
    (u32::from(score.max(LEAST_STAKE)) * u32::from(quarters) / 4) as u16
}

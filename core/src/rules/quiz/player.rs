//! A player or team in a game.

use crate::pack::bank::DIFFICULTIES;
use crate::store::names::Name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Not asked this question, or not yet.
    None,
    /// A place from 0.
    Answer(u8),
    /// Too late, or passed.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joker {
    Unused,
    Playing,
    Spent,
}

#[derive(Clone, Copy)]
pub struct Player {
    pub name: Name,
    pub score: u16,
    pub choice: Choice,
    /// What the choice wins if it is right. For the final question, also what it loses if not.
    pub worth: u16,
    pub joker: Joker,
    /// The difficulties of the present block of five.
    pub(super) plan: [u8; DIFFICULTIES],
}

impl Player {
    pub const NONE: Self = Self {
        name: Name::NONE,
        score: 0,
        choice: Choice::None,
        worth: 0,
        joker: Joker::Unused,
        plan: [0; DIFFICULTIES],
    };

    /// A stake of that many quarters of the score. Even someone with nothing has a little to bet.
    pub fn stake(&self, quarters: u8) -> u16 {
        (u32::from(self.score.max(100)) * u32::from(quarters) / 4) as u16
    }
}

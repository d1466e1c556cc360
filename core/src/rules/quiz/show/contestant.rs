//! One player of a show.

use super::entry::Entry;
use crate::platform::Pad;
use crate::rules::quiz::player::stake;
use crate::store::level::Level;
use crate::store::names::Name;

/// One player of a show.
#[derive(Clone)]
pub struct Contestant {
    /// A guest's has no id.
    pub name: Name,
    /// What they play with.
    pub pad: Pad,
    /// The number of their picture.
    pub portrait: u8,
    /// How strong they are.
    pub level: Level,
    /// The points so far.
    pub score: u16,
    /// The points at the last standings.
    pub earlier_score: u16,
    /// What they have pressed for the present question.
    pub entry: Entry,
    /// Whether that was right, once it has been judged.
    pub is_right: bool,
    /// What the present question has won or lost them.
    pub gain: i32,
    /// What they have put on the final question.
    pub stake: u16,
}

impl Contestant {
    /// Someone who has just joined.
    pub fn new(pad: Pad, portrait: u8, name: Name) -> Self {
        Self {
            name,
            pad,
            portrait,
            level: Level::Normal,
            score: 0,
            earlier_score: 0,
            entry: Entry::EMPTY,
            is_right: false,
            gain: 0,
            stake: 0,
        }
    }

    /// Readies them for the next question.
    pub fn forget_answer(&mut self) {
        self.entry.clear();
        (self.is_right, self.gain) = (false, 0);
    }

    /// Stakes so many quarters of the score.
    pub fn wager(&mut self, quarters: u8) {
        self.stake = stake(self.score, quarters);
    }

    pub(super) fn win(&mut self, points: u16) {
        self.score = self.score.saturating_add(points);
        self.gain = points.into();
    }

    /// A score never falls below 0.
    pub(super) fn lose(&mut self, points: u16) {
        let points = points.min(self.score);
        self.score -= points;
        self.gain = -i32::from(points);
    }
}

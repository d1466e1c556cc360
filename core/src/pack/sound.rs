//! The game's sound effects.
//!
//! The [`SOUNDS`] chunk is the samples, then the notes of each [`Sound`], each after a length byte.

use crate::bytes::{Reader, id};
use crate::platform::Tune;

/// The id of the chunk.
pub const SOUNDS: u32 = id(b"sounds");
/// The length of the chunk, at most.
pub const MAX_BYTES: usize = 480;

/// In their stored order. Silence isn't stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Sound {
    Silence,
    Right,
    Wrong,
    Dice,
    Hit,
    Fanfare,
}

impl Sound {
    /// Finds the sound in the chunk.
    pub(super) fn tune(self, chunk: &[u8]) -> Tune<'_> {
        let mut parts = Reader(chunk);
        let mut tune = Tune { samples: parts.text(), notes: &[] };
        for _ in 0..self as u8 {
            tune.notes = parts.text();
        }
        tune
    }
}

//! Sound, as notes that are played from a few short waves.

/// A sample lasts a note's period of these ticks a second, on a PAL Amiga.
pub const CLOCK: u32 = 3_546_895;
/// The most notes that a tune has.
pub const MAX_NOTES: usize = 8;

/// One wave, repeated at one pitch. The fields are in their stored order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// Where its wave starts among the samples. It is even.
    pub start: u8,
    /// How many samples the wave has. It is even.
    pub length: u8,
    /// Up to 64.
    pub volume: u8,
    /// How many ticks of the [`CLOCK`] each sample lasts.
    pub period: u16,
    /// How often the wave is played.
    pub cycles: u16,
}

/// What there is to play. It iterates over its notes.
pub struct Tune<'a> {
    /// Signed 8-bit samples.
    pub samples: &'a [u8],
    pub(crate) notes: &'a [u8],
}

impl Iterator for Tune<'_> {
    type Item = Note;

    fn next(&mut self) -> Option<Note> {
        let (&[start, length, volume, a, b, c, d], rest) = self.notes.split_first_chunk()?;
        self.notes = rest;
        Some(Note {
            start,
            length,
            volume,
            period: u16::from_be_bytes([a, b]),
            cycles: u16::from_be_bytes([c, d]),
        })
    }
}

/// A loudspeaker.
pub trait Audio {
    /// Starts a tune in place of the one that is playing, and returns at once.
    fn play(&mut self, tune: Tune);
}

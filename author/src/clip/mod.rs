//! A question's sound: a WAV file or a ProTracker module, made ready for the Amiga.

mod ending;
mod module;
mod wave;

use crate::pack::Builder;
use crate::report::Unusable;
use questling_core::pack::recording::Loading;
use questling_core::pack::{MAX_CHUNK, Pack};

/// A sound that the Amiga can play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// Of a wave, or 0 for a module.
    period: u16,
    /// Signed samples, or the module.
    bytes: Vec<u8>,
}

/// Formats that we can only name: where their mark is, the mark, and what to call such a file.
const OTHER_FORMATS: [(usize, &[u8], &str); 11] = [
    (0, b"ID3", "an MP3 file"),
    (0, b"\xFF\xFB", "an MP3 file"),
    (0, b"OggS", "an Ogg file"),
    (0, b"fLaC", "a FLAC file"),
    (4, b"ftyp", "an MP4 or M4A file"),
    (0, b"FORM", "an AIFF or IFF file"),
    (0, b"MThd", "a MIDI file"),
    (0, b"Extended Module", "a FastTracker module"),
    (0, b"IMPM", "an Impulse Tracker module"),
    (44, b"SCRM", "a Scream Tracker module"),
    (0, b"PP20", "packed with PowerPacker"),
];

impl Clip {
    /// Takes a file by its contents, whatever it is called. A module that would never end gets an end.
    pub fn read(bytes: &[u8]) -> Result<Self, Unusable> {
        let mut clip = Self::read_tune(bytes)?;
        if clip.is_module() {
            ending::add(&mut clip.bytes)?;
        }
        Ok(clip)
    }

    /// The same for what is played over and over, so that a module keeps its loops.
    pub fn read_tune(bytes: &[u8]) -> Result<Self, Unusable> {
        if bytes.starts_with(b"RIFF") {
            return wave::read(bytes);
        }
        module::read(bytes).unwrap_or_else(|| {
            let has = |place: usize, mark| bytes.get(place..).is_some_and(|rest| rest.starts_with(mark));
            let cause = match OTHER_FORMATS.iter().find(|(place, mark, _)| has(*place, mark)) {
                Some((.., name)) => format!("the sound is {name}, which the Amiga can't play"),
                None => "the sound is neither a WAV file nor a ProTracker module".into(),
            };
            Err(Unusable::new(cause, "save it as a WAV file, or as a ProTracker module with four channels"))
        })
    }

    /// Whether it is a ProTracker module, and no wave.
    pub fn is_module(&self) -> bool {
        self.period == 0
    }

    /// As a pack stores it.
    pub fn chunks(&self) -> Vec<Vec<u8>> {
        crate::pack::recording(self.period, &[], &self.bytes)
    }

    /// Reads back what [`Builder::clip`] has written, unless it is damaged.
    pub fn stored(pack: &mut Pack, offset: u32) -> Option<Self> {
        let mut loading = Loading::NONE;
        loading.begin(pack, offset)?;
        let mut bytes = vec![0; loading.length.into()];
        while !loading.is_done() {
            loading.read_piece(pack, &mut bytes, &mut [0; MAX_CHUNK])?;
        }
        Some(Self { period: loading.period, bytes })
    }
}

impl Builder {
    /// Adds a clip, and returns its offset.
    pub fn clip(&mut self, clip: &Clip) -> u32 {
        self.recording(clip.period, &[], &clip.bytes)
    }
}

#[cfg(test)]
mod tests;

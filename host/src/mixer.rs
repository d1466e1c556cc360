//! Turns the game's tunes into samples, as the Amiga's sound chip plays them.

use questling_core::platform::{Audio, CLOCK, Note, Tune};

/// Samples a second.
pub const RATE: u32 = 44_100;
const FULL_VOLUME: f32 = 64.0;

/// Keeps the latest sound until the platform takes it to a loudspeaker.
#[derive(Default)]
pub struct Mixer {
    started: Option<Vec<f32>>,
}

impl Mixer {
    /// The sound that has been started since the last call, from -1 to 1. It ends any before it.
    pub fn take(&mut self) -> Option<Vec<f32>> {
        self.started.take()
    }
}

impl Audio for Mixer {
    fn play(&mut self, tune: Tune) {
        let samples = tune.samples;
        self.started = Some(tune.flat_map(|note| render(note, samples)).collect());
    }
}

/// The chip holds each sample until the next, and so does this.
fn render(note: Note, samples: &[u8]) -> impl Iterator<Item = f32> {
    let wave =
        samples.get(note.start.into()..).and_then(|rest| rest.get(..note.length.into())).unwrap_or_default();
    let ticks = wave.len() as u64 * u64::from(note.cycles) * u64::from(note.period);
    (0..ticks * u64::from(RATE) / u64::from(CLOCK)).map(move |number| {
        let place = number * u64::from(CLOCK) / u64::from(RATE) / u64::from(note.period);
        let sample = wave[(place % wave.len() as u64) as usize] as i8;
        f32::from(sample) / 128.0 * f32::from(note.volume) / FULL_VOLUME
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_has_its_pitch_length_and_volume() {
        // 3,546,895 / (2 * 4,031) is 440 Hz.
        let note = Note { start: 2, length: 2, volume: 32, period: 4031, cycles: 440 };
        let sound: Vec<f32> = render(note, &[0, 0, 64, 192]).collect();
        assert_eq!(sound.len(), 44_104);
        assert_eq!(sound.windows(2).filter(|pair| pair == &[0.25, -0.25]).count(), 440);
    }

    #[test]
    fn a_note_without_a_wave_is_silent() {
        assert_eq!(
            render(Note { start: 2, length: 8, volume: 64, period: 200, cycles: 9 }, &[1; 4]).count(),
            0
        );
    }
}

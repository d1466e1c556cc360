//! Turns a WAV file into 8-bit samples of one channel, at the highest rate that fits.
//!
//! It uses only arithmetic that gives the same bits on every machine.

use super::Clip;
use crate::report::Unusable;
use hound::{SampleFormat, WavReader};
use questling_core::pack::recording::MAX_CLIP;
use questling_core::platform::CLOCK;

/// That leaves 5,000 samples a second, below which speech is hard to follow.
const MOST_SECONDS: u32 = 8;
/// 22,000 samples a second. An Amiga 500 filters out what more would add.
const SHORTEST_PERIOD: u32 = 161;
/// What files have, in samples a second.
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
const SAVE_AGAIN: &str = "open it in a sound editor such as Audacity, and export it as WAV with 16-bit PCM";

pub fn read(bytes: &[u8]) -> Result<Clip, Unusable> {
    let reader = WavReader::new(bytes).map_err(unreadable)?;
    let (rate, length) = (reader.spec().sample_rate, reader.duration());
    if !RATES.contains(&rate) {
        return Err(Unusable::new(format!("the WAV file claims {rate} samples a second"), SAVE_AGAIN));
    }
    let sound = mono(reader, MOST_SECONDS * rate).map_err(unreadable)?;
    if length > MOST_SECONDS * rate {
        let seconds = (10.0 * f64::from(length) / f64::from(rate)).ceil() / 10.0;
        return Err(Unusable::new(
            format!("the sound lasts {seconds:.1} seconds, and the Amiga has room for {MOST_SECONDS}"),
            format!("cut it to {MOST_SECONDS} seconds or less; the shorter it is, the better it sounds"),
        ));
    }
    let ticks = u64::from(length) * u64::from(CLOCK) / u64::from(rate);
    let period = (ticks.div_ceil(MAX_CLIP as u64) as u32).max(CLOCK / rate).max(SHORTEST_PERIOD);
    let count = (ticks / u64::from(period)) as usize & !1;
    let samples = resampled(&sound, f64::from(period) * f64::from(rate) / f64::from(CLOCK), count);
    let peak = samples.iter().fold(0.0, |peak: f64, sample| peak.max(sample.abs()));
    if peak == 0.0 {
        return Err(Unusable::new("the WAV file is silent", "record or export it again"));
    }
    let bytes = samples.iter().map(|sample| (127.0 * sample / peak).round() as i8 as u8).collect();
    Ok(Clip { period: period as u16, bytes })
}

fn unreadable(error: hound::Error) -> Unusable {
    let cause = match error {
        hound::Error::IoError(_) => "the WAV file is cut short",
        hound::Error::FormatError(_) => "the WAV file is damaged or of an unusual kind",
        _ => "the WAV file is compressed or of an unusual kind",
    };
    Unusable::new(cause, SAVE_AGAIN)
}

/// The sum of all channels, for at most so many samples.
fn mono(reader: WavReader<&[u8]>, most: u32) -> hound::Result<Vec<f64>> {
    let channels = usize::from(reader.spec().channels);
    let most = channels.saturating_mul(most as usize);
    let all: hound::Result<Vec<f64>> = match reader.spec().sample_format {
        SampleFormat::Int => reader.into_samples::<i32>().take(most).map(|it| it.map(f64::from)).collect(),
        SampleFormat::Float => reader.into_samples::<f32>().take(most).map(|it| it.map(f64::from)).collect(),
    };
    Ok(all?.chunks(channels).map(|frame| frame.iter().filter(|it| it.is_finite()).sum()).collect())
}

/// Takes a sample after every `step` old ones. A cubic filter keeps out the tones that are too high for that.
fn resampled(sound: &[f64], step: f64, count: usize) -> Vec<f64> {
    let width = step.max(1.0);
    let sample = |number: usize| {
        let middle = number as f64 * step;
        let near =
            (middle - 2.0 * width).ceil() as usize..sound.len().min((middle + 2.0 * width) as usize + 1);
        near.map(|place| sound[place] * catmull_rom((place as f64 - middle).abs() / width)).sum()
    };
    (0..count).map(sample).collect()
}

fn catmull_rom(x: f64) -> f64 {
    if x < 1.0 { (1.5 * x - 2.5) * x * x + 1.0 } else { ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0 }
}

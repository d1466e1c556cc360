//! Tests of reading clips.

use super::*;
use crate::files::Files;
use crate::music::module::{Cell, Sample, write};
use hound::{SampleFormat, WavSpec, WavWriter};
use questling_core::pack::recording::MAX_CLIP;
use questling_core::platform::{Area, Audio, CLOCK, Cue};
use questling_core::rules::music::module::{PATTERN_BYTES, command};
use questling_host::mixer::Mixer;

/// A tone of 440 Hz.
fn wav(seconds: f64, sample_rate: u32, channels: u16, bits: u16, sample_format: SampleFormat) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate, bits_per_sample: bits, sample_format };
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for number in 0..(seconds * f64::from(sample_rate)) as u32 * u32::from(channels) {
        let time = f64::from(number / u32::from(channels)) / f64::from(sample_rate);
        let height = 0.4 * (440.0 * std::f64::consts::TAU * time).sin();
        match sample_format {
            SampleFormat::Int => {
                writer.write_sample((height * f64::from(1u32 << (bits - 1))) as i32).unwrap()
            }
            SampleFormat::Float => writer.write_sample(height as f32).unwrap(),
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

fn module(sample_words: u16) -> Vec<u8> {
    let mut bytes = vec![0; 1084 + 1024 + 2 * usize::from(sample_words)];
    bytes[42..44].copy_from_slice(&sample_words.to_be_bytes());
    bytes[950] = 1;
    bytes[1080..1084].copy_from_slice(b"M.K.");
    bytes
}

#[test]
fn every_usual_wav_keeps_its_pitch_and_length_and_fits() {
    use SampleFormat::{Float, Int};
    let kinds = [
        (1.0, 8000, 1, 8, Int),
        (8.0, 44_100, 2, 16, Int),
        (0.5, 96_000, 6, 24, Int),
        (3.0, 22_050, 1, 32, Int),
        (2.0, 48_000, 2, 32, Float),
    ];
    for (seconds, rate, channels, bits, format) in kinds {
        let Clip { period, bytes } = Clip::read(&wav(seconds, rate, channels, bits, format)).unwrap();
        let played = bytes.len() as f64 * f64::from(period) / f64::from(CLOCK);
        let waves = bytes.windows(2).filter(|pair| pair[0] < 128 && pair[1] >= 128).count();
        assert!(bytes.len() <= MAX_CLIP && (played - seconds).abs() < 0.001, "{rate}");
        assert!((waves as f64 - 440.0 * seconds).abs() <= 1.0 && bytes.contains(&127), "{rate}");
    }
}

#[test]
fn what_cannot_be_played_is_named() {
    let with = |mut bytes: Vec<u8>, place: usize, new: &[u8]| {
        bytes[place..][..new.len()].copy_from_slice(new);
        bytes
    };
    let short = wav(0.1, 8000, 1, 16, SampleFormat::Int);
    for (bytes, cause) in [
        (wav(8.5, 8000, 1, 8, SampleFormat::Int), "lasts 8.5 seconds, and the Amiga has room for 8"),
        (wav(0.0, 8000, 1, 8, SampleFormat::Int), "silent"),
        (short[..500].to_vec(), "cut short"),
        (with(short, 20, &[2]), "compressed"),
        (module(20_000), "has 42108 bytes"),
        (module(0), "no samples"),
        (module(100)[..2200].to_vec(), "2200 of its 2308 bytes"),
        (with(module(100), 950, &[200]), "200 positions"),
        (with(module(100), 1080, b"8CHN"), "four channels"),
        (b"OggS and so on".to_vec(), "an Ogg file"),
        (Vec::new(), "neither"),
    ] {
        let error = Clip::read(&bytes).unwrap_err();
        assert!(error.cause.contains(cause), "{error:?}");
    }
}

#[test]
fn a_damaged_header_gives_a_message_or_a_clip_that_fits() {
    let mut random = fastrand::Rng::with_seed(1);
    for (file, header) in [(wav(0.05, 8000, 2, 24, SampleFormat::Int), 68), (module(100), 1084)] {
        for _ in 0..2000 {
            let mut damaged = file.clone();
            (0..2).for_each(|_| damaged[random.usize(..header)] = random.u8(..));
            assert!(Clip::read(&damaged).ok().is_none_or(|clip| (2..=MAX_CLIP).contains(&clip.bytes.len())));
        }
    }
}

#[test]
fn a_clip_comes_back_from_its_pack_unless_that_is_damaged() {
    for file in [wav(1.0, 8000, 1, 8, SampleFormat::Int), module(3000)] {
        let (clip, mut builder, mut files) = (Clip::read(&file).unwrap(), Builder::new(0), Files::default());
        let offset = builder.clip(&clip);
        let mut stored = |bytes: &[u8]| {
            files.add("", bytes);
            Clip::stored(&mut Pack { storage: &mut files, name: b"" }, offset)
        };
        let mut bytes = builder.finish();
        assert_eq!(stored(&bytes), Some(clip));
        let middle = (offset as usize + bytes.len()) / 2;
        bytes[middle] ^= 1;
        assert_eq!(stored(&bytes), None);
    }
}

/// A position, a row, a channel, and the effect there.
type Effect = (usize, usize, usize, (u8, u8));

/// A module with a row for each video frame. Positions that have the same effects share a pattern.
fn song(positions: usize, effects: &[Effect], sample_bytes: usize) -> Vec<u8> {
    let mut patterns = vec![[[Cell::default(); 4]; 64]; positions];
    for pattern in &mut patterns {
        pattern[0][3].effect = (command::SPEED, 1);
    }
    for &(position, row, channel, effect) in effects {
        patterns[position][row][channel].effect = effect;
    }
    write("", &[Sample { samples: vec![0; sample_bytes], ..Sample::default() }], &patterns)
}

/// How many rows the game plays of such a module as a clip, unless they are more than 5,000.
fn rows_played(module: &[u8]) -> Option<usize> {
    let mut mixer = Mixer::default();
    mixer.lend(Area::Clip, module.len() as u16).unwrap().copy_from_slice(module);
    mixer.start(Cue::Module);
    (0..5000).find(|_| {
        mixer.step();
        !mixer.sequencer.is_sounding()
    })
}

/// In both positions, so that they share a pattern.
const BREAKS_TO_ROW_5: [Effect; 2] = [(0, 9, 0, (command::BREAK, 5)), (1, 9, 0, (command::BREAK, 5))];

#[test]
fn an_endless_module_ends_after_its_last_new_row_unless_it_is_a_tune() {
    let once_more = (command::EXTENDED, 0x61);
    let cases: [(usize, &[Effect], usize); 4] = [
        (1, &[(0, 9, 0, (command::BREAK, 5))], 10),
        (2, &[(1, 9, 0, (command::JUMP, 1)), (1, 9, 1, (command::BREAK, 2))], 64 + 10),
        (1, &[(0, 3, 0, once_more), (0, 7, 0, once_more)], 4 + 8),
        (2, &BREAKS_TO_ROW_5, 10 + 5),
    ];
    for (positions, effects, rows) in cases {
        let module = song(positions, effects, 2);
        assert_eq!(rows_played(&module), None, "{effects:?}");
        assert_eq!(rows_played(&Clip::read(&module).unwrap().bytes), Some(rows), "{effects:?}");
        assert_eq!(Clip::read_tune(&module).unwrap().bytes, module);
    }
}

#[test]
fn an_endless_module_without_room_for_its_end_is_refused() {
    let error = Clip::read(&song(2, &BREAKS_TO_ROW_5, MAX_CLIP - 3 * PATTERN_BYTES)).unwrap_err();
    assert!(error.cause.contains("loops for ever"), "{error:?}");
}

#[test]
fn any_module_ends_as_a_clip_and_one_that_did_before_is_unchanged() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut endless = 0;
    for _ in 0..300 {
        let mut effect = || {
            let effect = match random.u8(..24) {
                0..2 => (command::JUMP, random.u8(..4)),
                2..12 => (command::BREAK, random.u8(..8)),
                12..23 => (command::EXTENDED, 0x60 | random.u8(..3)),
                _ => (command::SPEED, 0),
            };
            (random.usize(..3), random.usize(..8), random.usize(..3), effect)
        };
        let module = song(3, &[(); 20].map(|()| effect()), 2);
        let clip = Clip::read(&module).unwrap();
        assert!(rows_played(&clip.bytes).is_some());
        assert_eq!(clip.bytes == module, rows_played(&module).is_some());
        endless += usize::from(clip.bytes != module);
    }
    assert!((30..270).contains(&endless), "{endless}");
}

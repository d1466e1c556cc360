//! Questions with the picture and the sound that take longest to read.

use super::with_columns;
use anyhow::{Result, ensure};
use questling_author::content::Content;
use questling_author::disk::{self, Program};
use questling_author::files::Files;
use questling_author::pack::bank;
use questling_author::questions::{check, media, read};
use questling_author::report::Report;
use questling_core::pack::recording::MAX_CLIP;

fn noise(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    bytes
}

fn little_endian(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// A BMP file of 24 bits that fills a picture's place, and has no runs to pack.
pub(super) fn picture() -> Vec<u8> {
    let length = 3 * 320 * 192;
    let header = little_endian(&[54 + length, 0, 54, 40, 320, 192, 24 << 16 | 1, 0, length, 0, 0, 0, 0]);
    let pixels = noise(length as usize).into_iter().map(|byte| if byte < 128 { 0 } else { 255 });
    [b"BM".to_vec(), header, pixels.collect()].concat()
}

/// A WAV file of 8 bits that is as long as a clip may be.
pub(super) fn sound() -> Vec<u8> {
    let length = MAX_CLIP as u32;
    let format = little_endian(&[16, 1 << 16 | 1, 11_025, 11_025, 8 << 16 | 1]);
    let parts: [&[u8]; 7] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt ",
        &format,
        b"data",
        &length.to_le_bytes(),
        &noise(MAX_CLIP),
    ];
    parts.concat()
}

/// The drawer with eight questions of the longest texts, each with both.
pub fn drawer(program: Program) -> Result<Files> {
    drawer_with(program, &with_columns(&super::longest(8), "picture,sound", |_| "a.bmp,a.wav".into()))
}

/// A question file of the longest texts, each with the picture.
pub fn longest_with_pictures(count: usize) -> String {
    with_columns(&super::longest(count), "picture", |_| "a.bmp".into())
}

/// The drawer with some questions, which may name `a.bmp` and `a.wav`.
pub fn drawer_with(program: Program, csv: &str) -> Result<Files> {
    let mut report = Report::default();
    let mut questions = read::file("sample.csv", csv.as_bytes(), &mut report);
    media::load(&mut questions, &|name| Ok(if name == "a.bmp" { picture() } else { sound() }), &mut report);
    let questions = check::pack(questions, &mut report);
    ensure!(report.0.is_empty(), "{report}");
    let mut files = Content::bare()?.files()?;
    files.add("Sample.pack", bank::build("Sample", "", &questions));
    disk::drawer(program, files)
}

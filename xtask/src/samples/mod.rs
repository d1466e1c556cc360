//! Generated packs and disks, for tests and the benchmark.

pub mod books;
pub mod maps;
pub mod media;
pub mod modules;
pub mod nights;
pub mod roleplay;
pub mod stories;
pub mod tours;
pub mod winter_toll;
pub mod written;

use anyhow::{Result, ensure};
use questling_author::content::Content;
use questling_author::disk::{self, Program};
use questling_author::files::Files;
use questling_author::pack::bank;
use questling_author::questions::{check, read};
use questling_author::report::Report;
use questling_author::text::fold;
use questling_core::pack::question::{COLUMNS, MAX_ANSWER, MAX_NOTE, MAX_QUESTION, NOTE_LINES};
use questling_core::text::wrap::count_lines;

const WORDS: &str = "the of which river king was first in a who painted built island famous what for is called \
    ancient bird city does element from game has how instrument known language many mountain novel ocean \
    planet queen sea team used village wrote year Amiga Zürich café";

/// Random words, of just that length.
fn prose(rng: &mut fastrand::Rng, start: String, length: usize) -> String {
    let words: Vec<&str> = WORDS.split(' ').collect();
    let more = std::iter::repeat_with(|| format!(" {}", words[rng.usize(..words.len())]))
        .take(length / 2)
        .collect::<String>();
    (start + &more).chars().take(length - 1).chain(['.']).collect()
}

/// Words of a note's full length don't always break into its few lines.
fn fitting_note(rng: &mut fastrand::Rng, length: usize) -> String {
    loop {
        let note = prose(rng, "Note".into(), length);
        if count_lines(&fold(&note).bytes, COLUMNS) <= NOTE_LINES {
            return note;
        }
    }
}

fn csv(count: usize, [question, answer, note]: [usize; 3], answers: impl Fn(usize) -> usize) -> String {
    let mut rng = fastrand::Rng::with_seed(count as u64);
    let mut text = String::from("category,difficulty,question,note,correct,wrong1,wrong2,wrong3\n");
    for number in 0..count {
        let cells = [prose(&mut rng, format!("Q{number}"), question), fitting_note(&mut rng, note)];
        let choices = ["Yes", "Nay", "Nix", "Non"].map(|start| prose(&mut rng, start.into(), answer));
        text += &format!(
            "Topic {},{},{},{}\n",
            number / 5 % 10,
            number % 5 + 1,
            cells.join(","),
            choices[..answers(number)].join(",")
        );
    }
    text
}

/// A question file of the usual lengths, in ten categories.
pub fn ordinary(count: usize) -> String {
    csv(count, [75, 14, 80], |_| 4)
}

/// A question file in which every text is as long as it may be.
pub fn longest(count: usize) -> String {
    csv(count, [MAX_QUESTION, MAX_ANSWER, MAX_NOTE], |_| 4)
}

/// Adds some columns to a table. `cells` gives those of each row, by its number.
fn with_columns(csv: &str, headings: &str, cells: impl Fn(usize) -> String) -> String {
    let additions = std::iter::once(headings.into()).chain((0..).map(cells));
    csv.lines().zip(additions).map(|(row, addition)| format!("{row},{addition}\n")).collect()
}

/// Checks and packs a question file.
pub fn pack(title: &str, csv: &str) -> Result<Vec<u8>> {
    let mut report = Report::default();
    let questions = check::pack(read::file("sample.csv", csv.as_bytes(), &mut report), &mut report);
    ensure!(report.0.is_empty(), "{report}");
    Ok(bank::build(title, "", &questions))
}

/// The drawer with one pack in place of the built-in ones.
pub fn drawer_with_only(program: Program, csv: &str) -> Result<Files> {
    let mut files = Content::bare()?.files()?;
    files.add("Sample.pack", pack("Sample", csv)?);
    disk::drawer(program, files)
}

/// The drawer with two small packs beside the built-in ones: one of the longest texts, and one
/// with two and three answers too.
pub fn mixed_drawer(program: Program) -> Result<Files> {
    let mut files = Content::built_in()?.for_standard_floppy().files()?;
    files.add("Club.pack", pack("Club", &csv(12, [60, 12, 50], |number| 2 + number % 3))?);
    files.add("Long.pack", pack("Long", &longest(40))?);
    disk::drawer(program, files)
}

//! Finds the words of a language that don't fit their places, by wandering through the screens.

use crate::content::{Bank, Content};
use crate::pack::assets::word_id;
use crate::questions::Question;
use anyhow::{Result, anyhow};
use questling_core::activities::AllInMemory;
use questling_core::platform::{Canvas, Event, Font, HEIGHT, Io, Key, MenuItem, Rect, Tile, WIDTH};
use questling_core::shell::{App, fatal_message};
use std::collections::BTreeSet;

const STEPS: usize = 20_000;

struct NoCanvas;

impl Canvas for NoCanvas {
    fn tiles(&mut self, _: &Rect, _: &[&Tile]) {}

    fn fill(&mut self, _: &Rect, _: u8) {}

    fn text(&mut self, _: &Rect, _: Font, _: u8, _: &[u8]) {}

    fn image(&mut self, _: &Rect, _: &[u8]) {}

    fn unpacked_image(&mut self, _: &Rect, _: &[u8]) {}
}

/// The ids of those that it meets.
pub fn clipped_words(content: &Content, language: &str) -> Result<BTreeSet<String>> {
    let question = |number: u8| Question {
        text: number.to_string(),
        category: "A".into(),
        difficulty: Some(1 + number % 5),
        answers: ["a", "b", "c", "d"].map(String::from).into(),
        ..Question::default()
    };
    let banks = vec![Bank {
        title: "A".into(),
        language: String::new(),
        questions: (0..200).map(question).collect(),
    }];
    let mut alone =
        Content { banks, books: content.books.iter().take(1).cloned().collect(), ..Content::bare()? };
    (alone.assets.words, alone.assets.languages) = (content.assets.words.clone(), vec![language.into()]);
    let (mut app, mut files, mut rng) =
        (Box::new(App::new(AllInMemory::None)), alone.files()?, fastrand::Rng::with_seed(1));
    let canvas = &mut NoCanvas;
    let io = &mut Io::silent(canvas, &mut files);
    app.start(&[], io).map_err(|error| anyhow!(fatal_message(error)))?;
    let mut clipped = BTreeSet::new();
    for _ in 0..STEPS {
        app.handle(random_event(&mut rng), io);
        clipped.extend(app.take_clipped().map(word_id));
    }
    Ok(clipped)
}

/// Mostly clicks and keys that lead on, so that the walk gets deep into a game.
fn random_event(rng: &mut fastrand::Rng) -> Event {
    match rng.u8(..200) {
        0 => Event::Menu(MenuItem::Title),
        1..4 => Event::Key(Key::ESCAPE),
        4..90 => Event::Click(rng.u16(..WIDTH), rng.u16(..HEIGHT)),
        _ => Event::Key(Key(b"\r\r\r\t1120"[rng.usize(..8)])),
    }
}

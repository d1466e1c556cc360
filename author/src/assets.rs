//! The game's words, colours and pictures, by id.

use crate::pack::picture::Indexed;
use crate::text::fill_placeholders;
use anyhow::{Context, Result};
use questling_core::platform::Palette;
use std::collections::BTreeMap;

/// The language that every word has.
pub const FALLBACK: &str = "en";

/// The languages to try in turn: the wanted one, that one without its region, and a last resort.
pub fn languages_to_try<'a>(language: &'a str, last: &'a str) -> [&'a str; 3] {
    [language, language.split('-').next().unwrap_or_default(), last]
}

/// Whether the game has a word of that id without any mod.
pub fn is_built_in_word(id: &str) -> bool {
    questling_assets::WORDS.lines().any(|line| line.split(',').next() == Some(id))
}

/// The built-in words, colours and pictures, as mods may have changed them.
#[derive(Clone, PartialEq, Eq)]
pub struct Assets {
    /// The tags of the game's languages, the default first.
    pub languages: Vec<String>,
    /// By id and language. Those that start with `book.` are compiled into books.
    pub words: BTreeMap<String, BTreeMap<String, String>>,
    /// The colours that books' pictures are drawn for.
    pub palette: Palette,
    /// The colours that the screen shows in place of `palette`'s.
    pub theme: Palette,
    /// By id, such as `portraits/hero`.
    pub pictures: BTreeMap<String, Indexed>,
}

impl Assets {
    /// Those that come with the game.
    pub fn built_in() -> Result<Self> {
        let rows = csv::Reader::from_reader(questling_assets::PALETTE.as_bytes()).into_records();
        let colours: Vec<u16> =
            rows.map(|row| Ok(u16::from_str_radix(&row?[1], 16)?)).collect::<Result<_>>()?;
        let palette: Palette = colours.try_into().ok().context("the palette needs eight colours")?;

        let mut table = csv::Reader::from_reader(questling_assets::WORDS.as_bytes());
        let languages: Vec<String> = table.headers()?.iter().skip(1).map(String::from).collect();
        let mut words = BTreeMap::new();
        for row in table.records() {
            let row = row?;
            words.insert(
                row[0].into(),
                languages.iter().cloned().zip(row.iter().skip(1).map(String::from)).collect(),
            );
        }
        let pictures = questling_assets::PICTURES
            .iter()
            .map(|&(id, bmp)| Ok((id.into(), Indexed::read(bmp, &palette)?)));
        Ok(Self { languages, words, palette, theme: palette, pictures: pictures.collect::<Result<_>>()? })
    }

    /// A word in a language, or else without its region, or else in [`FALLBACK`].
    pub fn word(&self, id: &str, language: &str) -> &str {
        self.words
            .get(id)
            .and_then(|texts| languages_to_try(language, FALLBACK).into_iter().find_map(|tag| texts.get(tag)))
            .map_or("", String::as_str)
    }

    /// A word with its placeholders filled: `{1}` stands for the first argument, and so on.
    pub fn phrase(&self, id: &str, language: &str, arguments: &[impl ToString]) -> String {
        fill_placeholders(self.word(id, language), |index| arguments.get(index).map(ToString::to_string))
    }
}

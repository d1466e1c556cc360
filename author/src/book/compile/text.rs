//! The code that shows text: the book's prose, the texts of its world and story, and our own words.

use super::compiler::Compiler;
use super::conditional::either;
use crate::book::code::{Cell, Code, Statement, number, text};
use crate::book::model::{HeroName, Piece, Prose, split_at_placeholder};
use questling_core::rules::book::state::slot;

/// The code of some texts, with a separator between them.
pub fn joined(parts: impl IntoIterator<Item = Code>, separator: &str) -> Code {
    let mut out = Code::default();
    for (place, part) in parts.into_iter().enumerate() {
        out.text(if place == 0 { "" } else { separator }).add(&part);
    }
    out
}

impl Compiler<'_> {
    /// A word that the game's own screens use too.
    pub(super) fn game_word(&self, id: &str) -> &str {
        self.assets.word(id, self.language)
    }

    /// One of our own words.
    pub(super) fn word(&self, id: &str) -> &str {
        self.game_word(&format!("book.{}", id.to_lowercase()))
    }

    /// One of our own words, with the arguments for its `{1}`, `{2}` and so on.
    pub(super) fn phrase(&self, id: &str, arguments: &[Code]) -> Code {
        self.phrase_in(self.language, id, arguments)
    }

    fn phrase_in(&self, language: &str, id: &str, arguments: &[Code]) -> Code {
        let mut out = Code::default();
        let mut rest = self.assets.word(&format!("book.{id}"), language);
        while let Some((before, number, after)) = split_at_placeholder(rest) {
            out.text(before);
            match number.as_bytes() {
                &[digit @ b'1'..=b'9'] => {
                    if let Some(argument) = arguments.get(usize::from(digit - b'1')) {
                        out.add(argument);
                    }
                }
                // As in the game's other words, it is text.
                _ => {
                    out.text(&format!("{{{number}}}"));
                }
            }
            rest = after;
        }
        out.text(rest);
        out
    }

    /// A text of the world or the story, in this edition's language.
    pub(super) fn translated<'t>(&'t self, original: &'t str) -> &'t str {
        self.edition.translated(original)
    }

    /// The code that shows a text of the world or the story.
    pub(super) fn story_text(&self, original: &str) -> Code {
        self.filled(self.translated(original))
    }

    /// The code that shows a text with the present values of its placeholders.
    pub(super) fn filled(&self, text: &str) -> Code {
        let mut out = Code::default();
        let mut rest = text;
        while let Some((before, shown, after)) = self.next_placeholder(rest) {
            out.text(before).add(&self.prose(shown));
            rest = after;
        }
        out.text(rest);
        out
    }

    /// The text before the first placeholder that names something, what that shows, and the text after it.
    pub(super) fn next_placeholder<'t>(&self, text: &'t str) -> Option<(&'t str, &Prose, &'t str)> {
        text.match_indices('{').find_map(|(start, _)| {
            let (_, name, after) = split_at_placeholder(&text[start..])?;
            Some((&text[..start], self.edition.placeholders.get(name)?, after))
        })
    }

    pub(super) fn prose(&self, prose: &[Piece]) -> Code {
        let mut out = Code::default();
        for piece in prose {
            match piece {
                Piece::Text(text) if text.starts_with(' ') => {
                    out.push(Statement::Space).text(text.trim_start_matches(' '))
                }
                Piece::Text(text) => out.text(text),
                Piece::Number(value) => out.number(value.clone()),
                Piece::Name(name) => out.add(&self.hero_name(*name)),
                Piece::Typed(cells) => {
                    for (slot, cell) in (slot::TYPED..).zip(cells) {
                        out.set(&Cell::fixed(slot), cell.get());
                    }
                    out.push(Statement::Name(slot::TYPED))
                }
                Piece::If(condition, inner) => out.add_if(condition.clone(), &self.prose(inner)),
                Piece::Damage(value) => {
                    // The format's own words are German.
                    let language = self.edition.language().unwrap_or("de");
                    let words = |id| self.phrase_in(language, id, &[number(value.clone())]);
                    out.add_either(value.clone().is(1), &words("damage_one"), &words("damage_many"))
                }
            };
        }
        out
    }

    /// The name that the player has typed, or else the book's own.
    pub(super) fn hero_name(&self, name: HeroName) -> Code {
        let own = match name {
            HeroName::First => &self.text.hero.first_name,
            HeroName::Last => &self.text.hero.last_name,
        };
        let typed = Code(vec![Statement::Name(name.slot())]);
        either(Cell::fixed(name.slot()).get(), &typed, &text(own))
    }
}

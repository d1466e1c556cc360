//! One edition of a book, with its world, story and screen, to a program.

mod actions;
mod challenge;
mod events;
mod fingerprint;
mod hazards;
mod knowledge;
mod panel;
pub mod parts;
mod party;
mod pictures;
mod refresh;
mod rows;
mod scenes;
mod section;
mod sheet;
mod turn;

use super::code::assemble::Program;
use super::code::{Cell, Code, Statement, Value, code, number, text};
use super::model::{Gamebook, Piece, Prose, split_at_placeholder};
use super::story::cells;
use super::story::model::Story;
use super::story::world::World;
use super::{Book, Edition, hero};
use crate::assets::Assets;
use questling_core::book::code::Entry;
use questling_core::book::page::kind;
use questling_core::book::state::slot;
use std::cell::OnceCell;
use std::collections::BTreeSet;

pub struct Compiler<'a> {
    book: &'a Book,
    edition: &'a Edition,
    text: &'a Gamebook,
    world: &'a World,
    story: &'a Story,
    assets: &'a Assets,
    /// Of the words that we add to the book's own.
    language: &'a str,
    changed_by_buttons: OnceCell<BTreeSet<Cell>>,
}

/// The code that `write` writes, as the address of a routine.
fn routine(write: impl FnOnce(&mut Code)) -> Value {
    code(write).address()
}

/// Runs the code of the present section, if it has any. The cases are in rising order.
fn by_section(cases: &[(i32, Code)]) -> Code {
    // A short list is smaller than a tree, and this runs seldom.
    let section = Cell::fixed(slot::SECTION);
    code(|out| {
        for group in cases.chunks(64) {
            let list = code(|list| {
                group.iter().for_each(|case| _ = list.select(&section, std::slice::from_ref(case)))
            });
            out.when(
                section.get().at_least(group[0].0).and(section.get().at_most(group[group.len() - 1].0)),
                |within| _ = within.call(&list),
            );
        }
    })
}

impl<'a> Compiler<'a> {
    /// `language` is for a book whose own can't be told.
    pub fn new(book: &'a Book, edition: &'a Edition, assets: &'a Assets, language: &'a str) -> Self {
        let (world, story) = (&book.setting.world, &book.setting.story);
        Self {
            book,
            edition,
            text: &edition.text,
            world,
            story,
            assets,
            language: edition.language().unwrap_or(language),
            changed_by_buttons: OnceCell::new(),
        }
    }

    pub fn program(&self) -> Program {
        let (prologue, talk) = (self.prologue(), self.talk());
        let sections = self
            .text
            .sections
            .iter()
            .map(|(&number, section)| (number, self.section(number, section, &prologue, &talk)))
            .collect();
        let mut entries = vec![
            (Entry::Cover, self.cover()),
            (Entry::Prepare, self.prepare()),
            (Entry::Derive, self.derive()),
            (Entry::Hero, self.hero_page()),
            (Entry::Turn, self.turn()),
            (Entry::Tail, self.tail()),
            (Entry::Party, self.party()),
            (Entry::AfterFight, self.after_fight()),
            (Entry::Talk, talk.entry.clone()),
            (Entry::Resume, self.resume()),
            (Entry::Closing, self.closing()),
            (Entry::Locate, self.locate()),
        ];
        entries.extend(self.panel());
        Program { entries, sections, common: vec![prologue] }
    }

    /// One of our own words, with its placeholders filled.
    fn phrase(&self, id: &str, arguments: &[Code]) -> Code {
        self.phrase_in(self.language, id, arguments)
    }

    fn phrase_in(&self, language: &str, id: &str, arguments: &[Code]) -> Code {
        let (mut out, mut rest) = (Code::default(), self.assets.word(&format!("book.{id}"), language));
        while let Some((before, place, after)) = split_at_placeholder(rest) {
            out.text(before).add(
                place
                    .parse::<usize>()
                    .ok()
                    .and_then(|place| arguments.get(place.checked_sub(1)?))
                    .unwrap_or(&Code::default()),
            );
            rest = after;
        }
        out.text(rest);
        out
    }

    fn word(&self, id: &str) -> &str {
        self.assets.word(&format!("book.{}", id.to_lowercase()), self.language)
    }

    /// A text of the world or the story, in this edition's language.
    fn local<'t>(&'t self, source: &'t str) -> &'t str {
        self.edition.translated(source)
    }

    /// The code that shows a text of the world or the story.
    fn story_text(&self, source: &str) -> Code {
        self.filled(self.local(source))
    }

    /// The code that shows a text with the present values of its placeholders.
    fn filled(&self, text: &str) -> Code {
        let (mut out, mut rest) = (Code::default(), text);
        while let Some((before, shown, after)) = self.next_placeholder(rest) {
            out.text(before).add(&self.prose(shown));
            rest = after;
        }
        out.text(rest);
        out
    }

    /// The text before the first placeholder that names something, what that shows, and the text after it.
    fn next_placeholder<'t>(&self, text: &'t str) -> Option<(&'t str, &Prose, &'t str)> {
        text.match_indices('{').find_map(|(start, _)| {
            let (_, name, after) = split_at_placeholder(&text[start..])?;
            Some((&text[..start], self.edition.placeholders.get(name)?, after))
        })
    }

    fn prose(&self, prose: &[Piece]) -> Code {
        let mut out = Code::default();
        for piece in prose {
            match piece {
                Piece::Text(text) if text.starts_with(' ') => {
                    out.push(Statement::Space).text(text.trim_start_matches(' '))
                }
                Piece::Text(text) => out.text(text),
                Piece::Number(value) => out.number(value.clone()),
                Piece::Name(slot) => out.add(&self.hero_name(*slot)),
                Piece::If(condition, inner) => {
                    out.when(condition.clone(), |then| _ = then.add(&self.prose(inner)))
                }
                Piece::Damage(value) => {
                    // The format's own words are German.
                    let words = |id| {
                        self.phrase_in(self.edition.language().unwrap_or("de"), id, &[number(value.clone())])
                    };
                    out.either(
                        value.clone().is(1),
                        |one| _ = one.add(&words("damage_one")),
                        |many| _ = many.add(&words("damage_many")),
                    )
                }
            };
        }
        out
    }

    /// The name in those slots, or the book's own if the player has left it.
    fn hero_name(&self, first_slot: u16) -> Code {
        let own = &self.text.hero.names[usize::from(first_slot != slot::NAMES)];
        code(|out| {
            _ = out.either(
                Cell::fixed(first_slot).get(),
                |changed| _ = changed.push(Statement::Name(first_slot)),
                |kept| _ = kept.text(own),
            )
        })
    }

    fn paragraphs(&self, out: &mut Code, paragraphs: &[Prose]) {
        paragraphs.iter().for_each(|paragraph| _ = out.add(&self.prose(paragraph)).text("\n"));
        out.end(kind::PROSE);
    }

    fn cover(&self) -> Code {
        code(|out| {
            out.text(&self.text.title).end(kind::HEADING);
            self.paragraphs(out, &self.text.introduction);
            if let Some(intro) = &self.story.intro {
                out.add(&self.story_text(intro)).end(kind::NARRATION);
            }
        })
    }

    fn hero_page(&self) -> Code {
        code(|out| {
            _ = out
                .add(&self.filled(&self.text.hero.heading))
                .end(kind::HEADING)
                .add(&self.filled(&self.text.hero.advice))
                .end(kind::PROSE)
        })
    }

    fn whole_progress(&self) -> i32 {
        self.text.sections.values().flat_map(|section| &section.awards).map(|award| award.2).sum()
    }

    fn percentage(&self) -> Value {
        if self.whole_progress() > 0 {
            (hero::progress().get() * 100 / self.whole_progress()).min(100)
        } else {
            100.into()
        }
    }

    fn prepare(&self) -> Code {
        code(|out| {
            self.text.hero.values.iter().for_each(|(cell, &value)| _ = out.set(cell, value));
            out.set(&hero::whole_progress(), self.whole_progress());
            self.prepare_story(out);
        })
    }

    fn derive(&self) -> Code {
        let given = |name| self.text.hero.values.get(&hero::cell(name)).copied();
        code(|out| {
            out.set(&hero::cell("maxLE"), hero::value("LeP").max(given("maxLE").unwrap_or(0)));
            out.set(&hero::cell("PABasiswert"), given("PABasiswert").map_or(hero::value("PA"), Value::from));
        })
    }

    fn resume(&self) -> Code {
        code(|out| {
            out.set(&hero::whole_progress(), self.whole_progress());
            self.drop_what_is_gone(out);
            out.set(&cells::place(), 0).set(&cells::former_place(), 0);
            for place in &self.world.places {
                let number = *place.numbers.start();
                out.when(cells::place_id().get().is(cells::stable(&place.id)), |here| {
                    _ = here.set(&cells::place(), number).set(&cells::former_place(), number)
                });
            }
            out.call(&self.count_party()).call(&self.find_season());
        })
    }

    fn locate(&self) -> Code {
        let go = |number: i32| code(|out| _ = out.set(&Cell::fixed(slot::ADDRESS), Value::section(number)));
        let start =
            self.text.sections.keys().take(1).filter(|&&first| first > 0).map(|&first| (0, go(first)));
        let cases: Vec<(i32, Code)> =
            start.chain(self.text.sections.keys().map(|&number| (number, go(number)))).collect();
        by_section(&cases)
    }

    fn closing(&self) -> Code {
        code(|out| {
            self.epilogue(out);
            if let Some((heading, rest)) = self.text.closing.split_first() {
                out.add(&self.prose(heading)).end(kind::HEADING);
                self.paragraphs(out, rest);
            }
            out.add(&self.phrase("experience", &[number(hero::experience().get())])).end(kind::GOOD);
            if self.whole_progress() > 0 {
                out.add(&self.phrase("progress", &[number(self.percentage())])).end(kind::GOOD);
            }
            for (&visited, section) in &self.text.sections {
                out.when(section::award(visited).get(), |won| {
                    for (points, reason, _) in section
                        .awards
                        .iter()
                        .filter(|(points, reason, _)| *points != 0 || !super::model::plain(reason).is_empty())
                    {
                        won.add(&self.phrase("award", &[text(&points.to_string()), self.prose(reason)]))
                            .end(kind::LINE);
                    }
                });
            }
            for (&visited, section) in &self.text.sections {
                out.when(section::award(visited).get(), |won| {
                    section
                        .rewards
                        .iter()
                        .for_each(|reward| _ = won.add(&self.prose(reward)).end(kind::NARRATION))
                });
            }
        })
    }
}

//! Who is present in a section, and what they have to say.

use super::{Compiler, routine};
use crate::book::code::{Cell, Code, Statement, Value, code};
use crate::book::model::{Piece, Section};
use crate::book::story::cells;
use crate::book::story::model::Knowledge;
use crate::book::story::world::Person;
use questling_core::book::adventure::{COMPANIONS, MAX_SAID};
use questling_core::book::page::kind;
use questling_core::book::state::slot;

/// The first rank of what the section's words bring up.
const BY_KEY: i32 = 0x100;

pub struct Talk {
    /// For each person: the address of a routine that offers what they know, if they know anything.
    of_persons: Vec<Option<Value>>,
    /// For each entry: its keys in lower case, and the code that offers it when one occurs.
    by_key: Vec<(Vec<String>, Code)>,
    pub entry: Code,
}

/// Whether some words stand in a text as whole words.
fn occurs(words: &str, text: &str) -> bool {
    text.match_indices(words).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    })
}

/// When some prose shows a text that passes a test, if it ever does.
fn shows(prose: &[Piece], test: &dyn Fn(&str) -> bool) -> Option<Value> {
    let always: String =
        prose.iter().map(|piece| if let Piece::Text(text) = piece { text } else { " " }).collect();
    if test(&always) {
        return Some(Value::TRUE);
    }
    let within = |piece: &Piece| {
        let Piece::If(condition, inner) = piece else { return None };
        Some(condition.clone().and(shows(inner, test)?))
    };
    Some(prose.iter().filter_map(within).collect()).filter(|any: &Vec<Value>| !any.is_empty()).map(Value::Any)
}

impl Compiler<'_> {
    /// Those whose list has the section, or who have no list and are named in its text; and when.
    pub(super) fn present_in(&self, number: i32, section: &Section) -> Vec<(usize, Value)> {
        let original =
            self.book.editions[0].text.sections.get(&number).map_or(&[][..], |section| &section.prose);
        let when = |person: &Person| {
            if !person.sections.0.is_empty() {
                return person.sections.contains(number).then_some(Value::TRUE);
            }
            // A translation may have declined the name.
            let always = shows(original, &|text| occurs(&person.name, text))
                .filter(|it| matches!(it, Value::Number(_)));
            always.or_else(|| shows(&section.prose, &|text| occurs(self.local(&person.name), text)))
        };
        self.world
            .persons
            .iter()
            .enumerate()
            .filter_map(|(place, person)| Some((place, when(person)?)))
            .collect()
    }

    /// Each person's entries get rising ranks, so that the people take turns.
    pub(super) fn talk(&self) -> Talk {
        let (rank, said) = (cells::scratch("rank"), cells::scratch("said"));
        let offer = |entry: &Knowledge, speaker: Option<usize>, condition: Value| {
            let name = speaker
                .map(|person| format!("{}: ", self.local(&self.world.persons[person].name)))
                .unwrap_or_default();
            let words = routine(|out| {
                _ = out
                    .add(&self.filled(&name))
                    .add(&self.story_text(&entry.text))
                    .end(if speaker.is_some() { kind::PROSE } else { kind::NARRATION })
            });
            code(|out| {
                out.when(
                    Value::all([said.get().at_most(MAX_SAID as i32 - 1), condition, entry.condition.clone()]),
                    |holds| {
                        holds.push(Statement::Offer(rank.get() + said.get(), words)).increase(&said, 1);
                    },
                );
            })
        };
        let of_person = |person: usize| {
            let offers = code(|out| {
                self.story
                    .knowledge
                    .iter()
                    .filter(|entry| entry.person == Some(person))
                    .for_each(|entry| _ = out.add(&offer(entry, Some(person), Value::TRUE)));
            });
            (!offers.0.is_empty()).then(|| routine(|out| _ = out.set(&said, 0).add(&offers)))
        };
        let of_persons: Vec<Option<Value>> = (0..self.world.persons.len()).map(of_person).collect();
        let by_key = self.story.knowledge.iter().map(|entry| {
            let is_away = entry.person.map(|person| !cells::is_in_party(&self.world.persons[person].id));
            (
                entry.keys.iter().map(|key| self.local(key).to_lowercase()).collect(),
                offer(entry, None, Value::all(is_away)),
            )
        });
        let entry = code(|out| {
            out.push(Statement::Call(Cell::fixed(slot::TALK).get())).set(&rank, i32::from(COMPANIONS));
            for (person, offers) in
                self.world.persons.iter().zip(&of_persons).filter(|(person, _)| person.companion.is_some())
            {
                let merely_travels = cells::is_in_party(&person.id).and(!cells::has_spoken(&person.id).get());
                out.when(merely_travels, |along| along.0.extend(offers.clone().map(Statement::Call)))
                    .set(&cells::has_spoken(&person.id), 0);
            }
        });
        Talk { by_key: by_key.collect(), of_persons, entry }
    }

    pub(super) fn offer_talk(
        &self,
        out: &mut Code,
        talk: &Talk,
        section: &Section,
        present: &[(usize, Value)],
    ) {
        let (rank, mut offers, mut by_key) = (cells::scratch("rank"), Code::default(), Code::default());
        for (place, is_there) in present {
            let (person, Some(known)) = (&self.world.persons[*place], &talk.of_persons[*place]) else {
                continue;
            };
            offers.when(is_there.clone(), |there| {
                there.set(&rank, 0).push(Statement::Call(known.clone()));
                if person.companion.is_some() {
                    there.set(&cells::has_spoken(&person.id), 1);
                }
            });
        }
        for (entry, (keys, offer)) in
            self.story.knowledge.iter().zip(&talk.by_key).filter(|(_, (keys, _))| !keys.is_empty())
        {
            let is_away = present
                .iter()
                .filter(|(person, _)| entry.person == Some(*person))
                .map(|(_, is_there)| !is_there.clone());
            if let Some(is_named) =
                shows(&section.prose, &|text| keys.iter().any(|key| occurs(key, &text.to_lowercase())))
            {
                by_key.when(Value::all(is_away.chain([is_named])), |named| _ = named.add(offer));
            }
        }
        if !by_key.0.is_empty() {
            offers.set(&rank, BY_KEY).set(&cells::scratch("said"), 0).add(&by_key);
        }
        if !offers.0.is_empty() {
            out.set(&Cell::fixed(slot::TALK), offers.address());
        }
    }

    /// Companions who know anything can be asked in any section.
    pub(super) fn offer_companions_talk(&self, out: &mut Code) {
        let talk = Cell::fixed(slot::TALK);
        let knows = |place: usize| self.story.knowledge.iter().any(|entry| entry.person == Some(place));
        for (_, person) in self
            .world
            .persons
            .iter()
            .enumerate()
            .filter(|(place, person)| person.companion.is_some() && knows(*place))
        {
            out.when(cells::is_in_party(&person.id).and(!talk.get()), |along| {
                _ = along.set(&talk, Code::default().address())
            });
        }
    }
}

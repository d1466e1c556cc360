//! Who is present in a section, and what they have to say.

use super::compiler::Compiler;
use super::conditional::setting;
use crate::book::code::{Cell, Code, Statement, Value};
use crate::book::model::{Piece, Section};
use crate::book::story::cells;
use crate::book::story::model::Knowledge;
use crate::book::story::world::Person;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;
use questling_core::rules::book::talk::{COMPANIONS, MAX_SAID};

/// The first rank of what the section's words bring up.
const BY_KEY: i32 = 0x100;
/// Once a speaker has offered all that can be said, one test skips so many entries.
const OFFERS_A_GROUP: usize = 16;

/// The code for Talk that all sections share.
pub struct Talk {
    /// For each person: the address of a routine that offers what they know, if they know anything.
    of_persons: Vec<Option<Value>>,
    /// For each entry: its keys in lower case, and the code that offers it when one occurs.
    by_key: Vec<(Vec<String>, Code)>,
    /// What the core calls.
    pub entry: Code,
}

/// Someone who may be present in a section.
pub struct Presence {
    pub person: usize,
    pub condition: Value,
}

impl Presence {
    pub fn is_certain(&self) -> bool {
        matches!(self.condition, Value::Number(_))
    }
}

/// The core shows the offers of the lowest ranks. An offer's rank is this cell plus [`offered`].
fn first_rank() -> Cell {
    cells::scratch("rank")
}

/// How many entries the present speaker has offered.
fn offered() -> Cell {
    cells::scratch("said")
}

fn has_room() -> Value {
    offered().get().at_most(MAX_SAID as i32 - 1)
}

/// The code of one offer after the other. All but the first group is only read if there is still room.
fn in_groups(offers: &[Code]) -> Code {
    let mut out = Code::default();
    for (number, offers) in offers.chunks(OFFERS_A_GROUP).enumerate() {
        let mut group = Code::default();
        for offer in offers {
            group.add(offer);
        }
        if number == 0 {
            out.add(&group)
        } else {
            out.call_if(has_room(), &group)
        };
    }
    out
}

/// Whether some words stand in a text as whole words.
fn occurs(words: &str, text: &str) -> bool {
    text.match_indices(words).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + words.len()..].starts_with(char::is_alphanumeric)
    })
}

/// The condition under which some prose shows a text that passes a test, if it ever does.
fn when_shown(prose: &[Piece], test: &dyn Fn(&str) -> bool) -> Option<Value> {
    let always: String =
        prose.iter().map(|piece| if let Piece::Text(text) = piece { text } else { " " }).collect();
    if test(&always) {
        return Some(Value::TRUE);
    }
    let mut cases = Vec::new();
    for piece in prose {
        if let Piece::If(condition, inner) = piece
            && let Some(inner) = when_shown(inner, test)
        {
            cases.push(condition.clone().and(inner));
        }
    }
    (!cases.is_empty()).then_some(Value::Any(cases))
}

impl Compiler<'_> {
    /// Those whose list has the section, or who have no list and are named in its text.
    pub(super) fn present_in(&self, number: i32, section: &Section) -> Vec<Presence> {
        let persons = self.world.persons.iter().enumerate();
        persons
            .filter_map(|(index, person)| {
                Some(Presence { person: index, condition: self.when_present(person, number, section)? })
            })
            .collect()
    }

    fn when_present(&self, person: &Person, number: i32, section: &Section) -> Option<Value> {
        if !person.sections.0.is_empty() {
            return person.sections.contains(number).then_some(Value::TRUE);
        }
        // A translation may have declined the name.
        if let Some(original) = self.book.original().text.sections.get(&number)
            && let Some(Value::Number(_)) = when_shown(&original.prose, &|text| occurs(&person.name, text))
        {
            return Some(Value::TRUE);
        }
        when_shown(&section.prose, &|text| occurs(self.translated(&person.name), text))
    }

    pub(super) fn talk(&self) -> Talk {
        let of_persons: Vec<Option<Value>> =
            (0..self.world.persons.len()).map(|person| self.offers_of(person)).collect();
        let mut by_key = Vec::new();
        for entry in &self.story.knowledge {
            let keys = entry.keys.iter().map(|key| self.translated(key).to_lowercase()).collect();
            let is_away = entry.person.map(|person| !cells::is_in_party(&self.world.persons[person].id));
            by_key.push((keys, self.offer(entry, None, Value::all(is_away))));
        }

        // The section's own offers, and then those of the companions who merely travel along.
        let mut entry = Code::default();
        entry.push(Statement::Call(Cell::fixed(slot::TALK).get())).set(&first_rank(), i32::from(COMPANIONS));
        for (person, offers) in self.world.persons.iter().zip(&of_persons) {
            if person.companion.is_none() {
                continue;
            }
            let has_spoken = cells::has_spoken(&person.id);
            if let Some(offers) = offers {
                entry.when(cells::is_in_party(&person.id).and(!has_spoken.get()), |out| {
                    out.push(Statement::Call(offers.clone()));
                });
            }
            entry.set(&has_spoken, 0);
        }
        Talk { of_persons, by_key, entry }
    }

    /// Each person's entries get rising ranks, so that the people take turns.
    fn offers_of(&self, person: usize) -> Option<Value> {
        let speaker = &self.world.persons[person];
        let entries = self.story.knowledge.iter().filter(|entry| entry.person == Some(person));
        let offers: Vec<Code> = entries.map(|entry| self.offer(entry, Some(speaker), Value::TRUE)).collect();
        (!offers.is_empty()).then(|| setting(&offered(), 0).add(&in_groups(&offers)).address())
    }

    fn offer(&self, entry: &Knowledge, speaker: Option<&Person>, condition: Value) -> Code {
        let mut words = Code::default();
        if let Some(speaker) = speaker {
            words.add(&self.filled(&format!("{}: ", self.translated(&speaker.name))));
        }
        words.add(&self.story_text(&entry.text));
        words.end(if speaker.is_some() { ItemKind::Prose } else { ItemKind::Narration });

        let mut out = Code::default();
        out.when(Value::all([condition, entry.condition.clone(), has_room()]), |out| {
            out.push(Statement::Offer(first_rank().get() + offered().get(), words.address()));
            out.increase(&offered(), 1);
        });
        out
    }

    /// Gives a section the routine that offers what can be said in it.
    pub(super) fn offer_talk(&self, out: &mut Code, talk: &Talk, section: &Section, present: &[Presence]) {
        let mut offers = Code::default();
        for presence in present {
            let person = &self.world.persons[presence.person];
            let Some(known) = &talk.of_persons[presence.person] else { continue };
            offers.when(presence.condition.clone(), |out| {
                out.set(&first_rank(), 0).push(Statement::Call(known.clone()));
                if person.companion.is_some() {
                    out.set(&cells::has_spoken(&person.id), 1);
                }
            });
        }
        let by_key = self.offers_by_key(talk, section, present);
        if !by_key.0.is_empty() {
            offers.set(&first_rank(), BY_KEY).set(&offered(), 0).add(&by_key);
        }
        if !offers.0.is_empty() {
            out.set(&Cell::fixed(slot::TALK), offers.address());
        }
    }

    /// An entry whose person is present is offered as theirs, and not by its key.
    fn offers_by_key(&self, talk: &Talk, section: &Section, present: &[Presence]) -> Code {
        let mut offers = Vec::new();
        for (entry, (keys, offer)) in self.story.knowledge.iter().zip(&talk.by_key) {
            if keys.is_empty() {
                continue;
            }
            let has_key = |text: &str| keys.iter().any(|key| occurs(key, &text.to_lowercase()));
            let Some(is_named) = when_shown(&section.prose, &has_key) else { continue };
            let speaker = present.iter().find(|presence| entry.person == Some(presence.person));
            let is_away = speaker.map_or(Value::TRUE, |speaker| !speaker.condition.clone());
            let mut out = Code::default();
            out.add_if(is_away.and(is_named), offer);
            if !out.0.is_empty() {
                offers.push(out);
            }
        }
        in_groups(&offers)
    }

    /// Companions who know anything can be asked in any section.
    pub(super) fn offer_companions_talk(&self, out: &mut Code) {
        let talk = Cell::fixed(slot::TALK);
        for (index, person) in self.world.persons.iter().enumerate() {
            if person.companion.is_some()
                && self.story.knowledge.iter().any(|entry| entry.person == Some(index))
            {
                out.set_if(cells::is_in_party(&person.id).and(!talk.get()), &talk, Code::default().address());
            }
        }
    }
}

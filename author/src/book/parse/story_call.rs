//! The functions that need a world or a story.

use super::fields::wrong_fields;
use super::reader::Reader;
use crate::book::code::Value;
use crate::book::maps::model::Map;
use crate::book::model::{Offer, Prose, StoryCall, WayOntoMap};
use crate::book::story::cells;
use crate::book::story::ids::find;
use crate::book::story::model::Story;
use crate::book::story::world::Recording;
use crate::report::{Problem, Severity::Fatal};
use crate::text::{did_you_mean, excerpt};

fn not_for_the_book(what: &str, id: &str) -> Problem {
    Fatal.because(
        format!("the {what} {} can't be used by the book", excerpt(id.trim())),
        "give it \"gm\": true in story.json",
    )
}

pub fn event(story: &Story, id: &str) -> Result<StoryCall, Problem> {
    let index = find(&story.events, "event", id)?;
    if story.events[index].is_for_book {
        Ok(StoryCall::Event(index))
    } else {
        Err(not_for_the_book("event", id))
    }
}

/// Without an id, the places get their music back.
pub fn tune(tunes: &[Recording], id: &str) -> Result<StoryCall, Problem> {
    let tune = if id.trim().is_empty() { None } else { Some(find(tunes, "tune", id)?) };
    Ok(StoryCall::Music(tune))
}

/// The way onto a map, at the entrance of that name unless it is empty.
pub fn way_onto(
    maps: &[Map],
    id: &str,
    entrance: &str,
    text: Prose,
    is_shown: Value,
) -> Result<Offer, Problem> {
    let map = find(maps, "map", id)?;
    let name = entrance.trim().to_lowercase();
    let starts = &maps[map].starts;
    let start = match starts.get(&name) {
        _ if name.is_empty() => None,
        Some(&start) => Some(start),
        None if name == "entrance" => Some(maps[map].start),
        None => {
            let fix = did_you_mean(
                &name,
                starts.keys().map(String::as_str),
                "add an object of the class entrance with that name",
            );
            return Err(
                Fatal.because(format!("the map {} has no entrance {}", maps[map].id, excerpt(&name)), fix)
            );
        }
    };
    Ok(Offer::Map(WayOntoMap { map, start, text, is_shown }))
}

impl Reader<'_> {
    pub(super) fn story_call(&self, function: &str, fields: &[&str]) -> Result<StoryCall, Problem> {
        let (world, story) = (&self.scope.setting.world, &self.scope.setting.story);
        Ok(match (function, fields) {
            ("ZEIT", [hours]) => StoryCall::Time(self.expression(hours)?),
            ("RAST", [rest]) => StoryCall::Rest(find(&world.rests, "rest", rest)?),
            ("TAT", [deed]) if !deed.trim().is_empty() => StoryCall::Deed(deed.trim().to_lowercase()),
            ("TREFFEN", [person]) => StoryCall::Meet(find(&world.persons, "person", person)?),
            ("GEGENSTAND", [item]) => StoryCall::Give(find(&world.items, "item", item)?, 1.into()),
            ("GEGENSTAND", [item, change]) => {
                StoryCall::Give(find(&world.items, "item", item)?, self.expression(change)?)
            }
            ("FLAGGE", [id, change]) => {
                let index = find(&story.flags, "flag", id)?;
                let flag = &story.flags[index];
                if !flag.is_for_book {
                    return Err(not_for_the_book("flag", id));
                }
                let value = match change.trim().strip_prefix('=') {
                    Some(value) => self.expression(value)?,
                    None => cells::flag(&flag.id).get() + self.expression(change)?,
                };
                StoryCall::Flag(index, value)
            }
            ("EREIGNIS", [id]) => event(story, id)?,
            ("MUSIK", [] | [_]) => tune(&world.tunes, &fields.concat())?,
            ("KLANG", [sound]) => StoryCall::Sound(find(&world.sounds, "sound", sound)?),
            _ => return Err(wrong_fields(function, fields.len())),
        })
    }
}

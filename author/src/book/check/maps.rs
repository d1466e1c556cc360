//! Checks that the party can leave each map, wherever it comes in.
//!
//! Every condition counts as one that may hold, so a trap that is reported is one in every game.

use crate::book::maps::model::{Leads, Square, Thing, section_of};
use crate::book::model::{Gamebook, Offer};
use crate::book::story::model::{Action, Event, Trigger};
use crate::book::story::setting::Setting;
use crate::book::story::snippets::Script;
use crate::report::Report;
use std::collections::BTreeSet;

/// A map's index, and a cell of it.
type Position = (usize, Square);

/// Warns of each entrance in use from which the party can never get back to the book.
pub fn ways_out(setting: &Setting, text: &Gamebook, report: &mut Report) {
    if has_way_out_everywhere(setting) {
        return;
    }
    for (index, (x, y)) in entrances_in_use(setting, text) {
        if !can_leave(setting, (index, (x, y))) {
            let map = &setting.world.maps[index];
            report.warn(
                &map.file,
                format!("there is no way out of the map {} from its entrance in the cell {x}, {y}", map.id),
                "add an object with a \"section\" that the party can walk up to, or clear a way to one",
            );
        }
    }
}

/// Whether a button, an item or the like leads to a section.
fn has_way_out_everywhere(setting: &Setting) -> bool {
    let world = &setting.world;
    let of_things = world.maps.iter().flat_map(|map| &map.things).map(|thing| thing.script);
    let of_replies = (0..world.roleplay.conversations.len()).flat_map(|index| reply_scripts(setting, index));
    let local: BTreeSet<usize> = of_things.chain(of_replies).map(|script| script.0).collect();
    let mut others = (0..setting.snippets.scripts.len()).filter(|index| !local.contains(index));
    others.any(|index| setting.destination(Script(index)).is_some())
}

fn reply_scripts(setting: &Setting, conversation: usize) -> impl Iterator<Item = Script> {
    let lines = &setting.world.roleplay.conversations[conversation].lines;
    lines.iter().flat_map(|line| &line.replies).map(|reply| reply.script)
}

/// Where the book's choices, the doors, the journeys and the story's moves put the party.
fn entrances_in_use(setting: &Setting, text: &Gamebook) -> BTreeSet<Position> {
    let world = &setting.world;
    let things = || world.maps.iter().flat_map(|map| &map.things);
    let mut entrances: BTreeSet<Position> =
        things().filter_map(|thing| behind_door(setting, thing)).collect();
    for offer in text.sections.values().flat_map(|section| &section.offers) {
        if let Offer::Map(way) = offer {
            entrances.insert((way.map, way.start.unwrap_or(world.maps[way.map].start)));
        }
    }
    let journeys = things().filter(|thing| setting.destination(thing.script).is_none());
    let moves = setting.story.actions().filter_map(Action::destination);
    let places = journeys.filter_map(Thing::destination).chain(moves);
    let sections: BTreeSet<i32> = places.filter_map(|place| world.first_section(place)).collect();
    for (index, map) in world.maps.iter().enumerate() {
        if sections.contains(&section_of(&map.id)) {
            entrances.insert((index, map.start));
        }
    }
    entrances
}

fn behind_door(setting: &Setting, thing: &Thing) -> Option<Position> {
    let Leads::Map(index, entrance) = &thing.leads else { return None };
    Some((*index, setting.world.maps[*index].entrance_named(entrance)))
}

/// Follows the doors to other maps too.
fn can_leave(setting: &Setting, start: Position) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some((index, square)) = waiting.pop() {
        if !seen.insert((index, square)) {
            continue;
        }
        let map = &setting.world.maps[index];
        // On a travel map, the party may start on one of the places.
        if map.things.iter().any(|thing| thing.destination().is_some()) {
            return true;
        }
        let cells = map.plan.reached_from([square]);
        if setting.story.events.iter().any(|event| may_lead_away(event, index, &cells)) {
            return true;
        }
        for thing in map.things.iter().filter(|thing| map.is_in_reach(thing, &cells)) {
            if leads_to_section(setting, thing) {
                return true;
            }
            waiting.extend(behind_door(setting, thing));
        }
    }
    false
}

/// Whether an event may move the party or end the game, while the party keeps to some cells of a map.
fn may_lead_away(event: &Event, map: usize, cells: &[Square]) -> bool {
    let may_happen = match event.trigger {
        Trigger::Start => false,
        Trigger::Step(index, square) => index == map && cells.contains(&square),
        _ => true,
    };
    let leads_away = |(action, _): &(Action, _)| matches!(action, Action::Move(_) | Action::Ending(_));
    // The book can call an event whatever its trigger is.
    (may_happen || event.is_for_book) && event.actions.iter().any(leads_away)
}

fn leads_to_section(setting: &Setting, thing: &Thing) -> bool {
    let has_section = |script| setting.destination(script).is_some();
    match thing.leads {
        Leads::Conversation(index) => reply_scripts(setting, index).any(has_section),
        _ => has_section(thing.script),
    }
}

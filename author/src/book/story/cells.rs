//! Where a game keeps its world and story. A member of the party is [`HERO`] or a person's id.

use crate::book::code::{Cell, Kind, Value};
use questling_core::bytes::id;

/// No id can be this.
pub const HERO: &str = "*";

/// A companion's standing.
pub const AWAY: i32 = 0;
pub const IN_PARTY: i32 = 1;
pub const DEAD: i32 = 2;

/// Each line defines a function that gives a cell. Saved games know the cell by the text after the `=`
/// and the function's arguments, with a `/` between them, so that text never changes.
macro_rules! cells {
    ($($(#[$doc:meta])* $kind:ident $function:ident($($part:ident),*) = $stored_name:literal;)*) => {$(
        $(#[$doc])*
        pub fn $function($($part: &str),*) -> Cell {
            Kind::$kind.cell([$stored_name, $($part),*].join("/"))
        }
    )*};
}

pub(in crate::book) use cells;

cells! {
    /// In hours from the first day's start.
    Preset time() = "story/time";
    /// From 0, for spring.
    Passing season() = "story/season";
    /// A season from 1, and 4 more if it overrules those within. The whole world's has no id.
    Preset held_season(place) = "story/held_season";
    /// The place's number, and the [`id_number`] of its id.
    Passing place() = "story/place";
    Plain place_id() = "story/place_id";
    /// Where the party was in the turn before.
    Passing former_place() = "story/former_place";
    Preset item(id) = "story/item";
    Mark met(person) = "story/met";
    Fleeting present(person) = "story/present";
    /// As one of those present, while what they say is gathered.
    Fleeting has_spoken(person) = "story/has_spoken";
    Preset standing(person) = "story/standing";
    Preset life(person) = "story/life";
    /// Of those who fight.
    Passing party_size() = "story/party_size";
    Plain track(member, id) = "story/track";
    Mark condition(member, id) = "story/condition";
    /// The place may be empty, for any.
    Mark deed(kind, place) = "story/deed";
    Fleeting new_deed(kind, place) = "story/new_deed";
    /// The id may be empty, for any.
    Fleeting rest(id) = "story/rest";

    Preset flag(id) = "story/flag";
    Mark shown(flag) = "story/shown";
    Mark clock_is_full(flag) = "story/clock_is_full";
    Mark happened(event) = "story/happened";
    Fleeting happened_now(event) = "story/happened_now";
    /// It has been due while another fight was.
    Fleeting is_waiting(event) = "story/is_waiting";
    /// Its trigger has held ever since it happened.
    Mark latched(event) = "story/latched";
    Fleeting turn_has_begun() = "story/turn_has_begun";
    Fleeting has_chosen_interlude() = "story/has_chosen_interlude";
    Passing events_now() = "story/events_now";
    Plain last_busy_turn() = "story/last_busy_turn";
    /// These hold the [`id_number`] of an id, or 0.
    Plain ending() = "story/ending";
    Plain fight() = "story/fight";
    Passing fought() = "story/fought";
    Plain destination() = "story/destination";
    Plain held_ground() = "story/held_ground";
    Mark ground_has_held(id) = "story/ground_has_held";
    /// Which of a fight's variants has been chosen.
    Plain variant() = "story/variant";
    Plain foe(number) = "story/foe";
    /// The hour at which it last struck, plus one.
    Plain exposed_since(id) = "story/exposed_since";
    /// A number that only matters for a moment, or for the page that tells of it.
    Passing scratch(name) = "story/scratch";
}

pub fn is_in_party(person: &str) -> Value {
    standing(person).get().is(IN_PARTY)
}

/// A number for an id that is never 0, and stays when the lists change.
pub fn id_number(name: &str) -> i32 {
    (id(name.as_bytes()) >> 1).max(1) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is as release 0.1.0 had it.
    #[test]
    fn a_story_keeps_its_values_under_the_names_that_old_saves_hold() {
        let names = [
            (time(), "time"),
            (season(), "season"),
            (held_season("a"), "held_season/a"),
            (place_id(), "place_id"),
            (item("a"), "item/a"),
            (met("a"), "met/a"),
            (present("a"), "present/a"),
            (standing("a"), "standing/a"),
            (life("a"), "life/a"),
            (track(HERO, "a"), "track/*/a"),
            (condition("a", "b"), "condition/a/b"),
            (deed("a", ""), "deed/a/"),
            (new_deed("a", "b"), "new_deed/a/b"),
            (rest("a"), "rest/a"),
            (flag("a"), "flag/a"),
            (shown("a"), "shown/a"),
            (clock_is_full("a"), "clock_is_full/a"),
            (happened("a"), "happened/a"),
            (happened_now("a"), "happened_now/a"),
            (is_waiting("a"), "is_waiting/a"),
            (latched("a"), "latched/a"),
            (last_busy_turn(), "last_busy_turn"),
            (ending(), "ending"),
            (fight(), "fight"),
            (destination(), "destination"),
            (held_ground(), "held_ground"),
            (ground_has_held("a"), "ground_has_held/a"),
            (variant(), "variant"),
            (foe("0"), "foe/0"),
            (exposed_since("a"), "exposed_since/a"),
        ];
        for (cell, name) in names {
            assert_eq!(*cell.name, format!("story/{name}"));
        }
        assert_eq!(id_number("quay"), 709_726_642);
    }
}

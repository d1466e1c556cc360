//! Where a game keeps what it has of the role-playing parts of a world.

use crate::book::code::{Cell, Kind, Value};
use crate::book::story::cells::cells;

/// A quest's state. It is 0 before the quest begins.
pub const OPEN: i32 = 1;
pub const DONE: i32 = 2;
pub const FAILED: i32 = 3;

cells! {
    /// The id of the view that is open, or 0.
    Plain view() = "roleplay/view";
    /// How many entries of its list lie before those that show.
    Plain first_shown() = "roleplay/first_shown";
    Mark worn(item) = "roleplay/worn";
    /// By an item's or ability's key. It lasts until the end of a fight.
    Mark boosted(key) = "roleplay/boosted";
    /// What bonuses have added to the cell of that name.
    Plain bonus(cell) = "roleplay/bonus";
    Preset pool(id) = "roleplay/pool";
    Preset pool_size(id) = "roleplay/pool_size";
    /// How many a shop has fewer than its whole stock.
    Plain sold(shop, item) = "roleplay/sold";
    /// The hour at which the first of those was sold.
    Plain sold_since(shop, item) = "roleplay/sold_since";
    Mark said(conversation, line, text) = "roleplay/said";
    /// These two hold the number of an id.
    Plain hero() = "roleplay/hero";
    Plain difficulty() = "roleplay/difficulty";
    /// Of the budget for building a hero.
    Plain points_spent() = "roleplay/points_spent";
    /// From the latest fight.
    Plain has_fled() = "roleplay/has_fled";
    Mark perk(id) = "roleplay/perk";
    Plain experience_spent() = "roleplay/experience_spent";
    /// The levels above the first.
    Plain levels_gained() = "roleplay/levels_gained";
    Plain quest(id) = "roleplay/quest";
    Mark step(quest, id) = "roleplay/step";
    Mark codex(id) = "roleplay/codex";
    Mark has_codex() = "roleplay/has_codex";
    Mark earned(id) = "roleplay/earned";
    /// The sections to return to, the latest at place 0. Each is one too high, since 0 means none.
    Plain caller(place) = "roleplay/caller";
}

/// From 1.
pub fn level() -> Value {
    levels_gained().get() + 1
}

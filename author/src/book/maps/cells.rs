//! Where a game keeps what it has of maps, battlefields and music.

use crate::book::code::{Cell, Kind};
use crate::book::story::cells::cells;

cells! {
    /// The party's cell. Its number depends on the map's width, so with another width it starts at the entrance.
    Plain position(map, width) = "maps/position";
    /// A place that a travel map shows once the party has been there.
    Mark visited(place) = "maps/visited";
    /// The column and the row from which a journey starts.
    Plain start_x() = "maps/start_x";
    Plain start_y() = "maps/start_y";
    /// The number of the name of the thing that the party has last come to.
    Passing touched() = "maps/touched";
    Fleeting stepped(map, x, y) = "maps/stepped";
    /// Tells which battlefield the fighters have been placed on, or 0 before that.
    Plain placed() = "maps/placed";
    /// A fighter's cell.
    Plain footing(who) = "maps/footing";
    Plain prop(number) = "maps/prop";
    Mark broken(name) = "maps/broken";
    Fleeting newly_broken(name) = "maps/newly_broken";
    /// How many more spells a foe can shake off.
    Plain wards(foe) = "maps/wards";
    /// The number of the id of the tune that the story has asked for, or 0.
    Plain music() = "maps/music";
}

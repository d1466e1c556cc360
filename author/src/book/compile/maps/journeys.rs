//! Travel maps: the places that have been discovered, and the time that it takes to go there.

use super::boards::spot;
use super::walks::position_on;
use crate::book::code::{Code, Value, number};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::go_to;
use crate::book::maps::cells::{start_x, start_y, visited};
use crate::book::maps::model::{Leads, Map, Square, Thing};
use crate::book::model::StoryCall;
use crate::book::story::cells;
use std::collections::BTreeSet;

impl Compiler<'_> {
    /// The party knows each place in which it is.
    pub(in crate::book::compile) fn discover_places(&self, out: &mut Code) {
        let things = self.world.maps.iter().flat_map(|map| &map.things);
        for place in things.filter_map(Thing::destination).collect::<BTreeSet<usize>>() {
            out.set_if(self.is_at(&cells::place(), Some(place)), &visited(&self.world.places[place].id), 1);
        }
    }

    /// On a travel map, the party starts in the innermost place that it is in, or else at the entrance.
    pub(super) fn set_out(&self, map: &Map) -> Code {
        let mut stops: Vec<(usize, Square)> =
            map.things.iter().filter_map(|thing| Some((thing.destination()?, thing.squares[0]))).collect();
        stops.sort_by_key(|&(place, _)| self.world.places[place].number());
        let entrance = (!stops.is_empty()).then_some((None, map.start));
        let mut out = Code::default();
        for (place, (x, y)) in
            entrance.into_iter().chain(stops.into_iter().map(|(place, at)| (Some(place), at)))
        {
            out.when(self.is_at(&cells::place(), place), |out| {
                out.set(&position_on(map), spot(&map.plan, (x, y)))
                    .set(&start_x(), x as i32)
                    .set(&start_y(), y as i32);
            });
        }
        out
    }

    fn hours_to(&self, map: &Map, thing: &Thing) -> Value {
        let (x, y) = thing.squares[0];
        let apart =
            |start: Value, end: usize| (start.clone() - end as i32).max(Value::from(end as i32) - start);
        let cells = apart(start_x().get(), x) + apart(start_y().get(), y);
        match thing.leads {
            Leads::Journey(_, Some(hours)) => cells.min(1) * hours,
            _ => (cells * map.minutes + 59) / 60,
        }
    }

    /// A thing's name, with the hours if it is a place to travel to.
    pub(super) fn journey_label(&self, map: &Map, thing: &Thing) -> Code {
        let name = self.story_text(&thing.name);
        if thing.destination().is_none() {
            return name;
        }
        self.phrase("journey", &[name, number(self.hours_to(map, thing))])
    }

    /// A place without a section is entered by its map.
    pub(super) fn journey(&self, map: &Map, thing: &Thing, place: usize) -> Code {
        let mut out = Code::default();
        self.story_call(&mut out, &StoryCall::Time(self.hours_to(map, thing)));
        if let (None, Some(section)) =
            (self.book.setting.destination(thing.script), self.world.first_section(place))
        {
            out.add(&go_to(section));
        }
        out
    }
}

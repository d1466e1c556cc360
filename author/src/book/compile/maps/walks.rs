//! Maps to walk on. Each is a section of its own, without a text.

use super::boards::{self, Board, spot};
use crate::book::code::{Cell, Code, Value, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::{by_section, calling, either, go_to, setting};
use crate::book::compile::section::come_to_place;
use crate::book::maps::cells::{position, stepped, touched};
use crate::book::maps::model::{Leads, Map, Square, Thing, section_of};
use crate::book::model::is_entering;
use crate::book::roleplay::cells::hero;
use crate::book::story::cells::{self, id_number};
use crate::book::story::model::{Event, Trigger};
use questling_core::rules::book::code::Challenge;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;
use std::collections::BTreeMap;

pub fn position_on(map: &Map) -> Cell {
    position(&map.id, &map.plan.width.to_string())
}

impl Compiler<'_> {
    pub(in crate::book::compile) fn map_section(&self, map: &Map, prologue: &Code) -> Code {
        let mut out = setting(&Cell::fixed(slot::SECTION), section_of(&map.id));
        out.call_if(is_entering(), &self.set_out(map));
        if let Some(place) = map.place.map(|place| &self.world.places[place]) {
            come_to_place(&mut out, place);
        }
        out.call(prologue).set(&Cell::fixed(slot::CHALLENGE), Challenge::Walk);
        out
    }

    /// The words of the choice that leads onto a map.
    pub(in crate::book::compile) fn map_label(&self, map: &Map) -> Code {
        let name = map.name.as_ref().or(map.place.map(|place| &self.world.places[place].name));
        match (&map.entrance.label, name) {
            (Some(label), _) => self.story_text(label),
            (None, Some(name)) if map.things.iter().all(|thing| thing.destination().is_none()) => {
                self.phrase("walk", &[self.story_text(name)])
            }
            (None, _) => text(self.word("travel")),
        }
    }

    /// Goes onto a map: at a cell, or else where the party has left it.
    pub(in crate::book::compile) fn enter_map(&self, map: &Map, start: Option<Square>) -> Code {
        let mut out = go_to(section_of(&map.id));
        if let Some(square) = start {
            out.set(&position_on(map), spot(&map.plan, square));
        }
        out
    }

    fn for_present_map(&self, write: impl Fn(&Map) -> Code) -> Code {
        let mut cases: Vec<(i32, Code)> =
            self.world.maps.iter().map(|map| (section_of(&map.id), calling(&write(map)))).collect();
        cases.sort_by_key(|(section, _)| *section);
        by_section(&cases)
    }

    /// The events that wait on each cell of a map.
    fn awaited_cells(&self, map: &Map) -> BTreeMap<Square, Vec<&Event>> {
        let mut cells: BTreeMap<Square, Vec<&Event>> = BTreeMap::new();
        for event in &self.story.events {
            if let Trigger::Step(index, square) = event.trigger
                && self.world.maps[index].id == map.id
            {
                cells.entry(square).or_default().push(event);
            }
        }
        cells
    }

    fn is_there(&self, thing: &Thing) -> Value {
        Value::all(thing.conditions.iter().map(|&shown| self.is_shown(shown)))
    }

    pub(in crate::book::compile) fn map_page(&self) -> Code {
        self.for_present_map(|map| {
            let mut board = Board::new(&map.plan);
            let mut paint = board.repaint(self, true);
            for (square, events) in self.awaited_cells(map) {
                let may_happen = |event: &&Event| {
                    let is_unspent =
                        if event.repeats { Value::TRUE } else { !cells::happened(&event.id).get() };
                    is_unspent.and(event.condition.clone())
                };
                paint.add_if(Value::Any(events.iter().map(may_happen).collect()), &board.arm(self, square));
            }
            let mut out = boards::tiles(&map.plan, &format!("map {}", map.id));
            out.add(&self.hero_figure())
                .add(&board.item(map.start, Value::Slot(position_on(map))))
                .call(&paint);
            for thing in &map.things {
                let mut goal = self.journey_label(map, thing);
                out.add_if(
                    self.is_there(thing),
                    goal.item(ItemKind::Walk, spot(&map.plan, self.side_of(map, thing))),
                );
            }
            out
        })
    }

    /// The first of a thing's cells that the party can walk up to.
    fn side_of(&self, map: &Map, thing: &Thing) -> Square {
        let is_open = |square: &&Square| map.plan.neighbours(**square).any(|near| map.plan.is_free(near));
        *thing.squares.iter().find(is_open).unwrap_or(&thing.squares[0])
    }

    fn hero_figure(&self) -> Code {
        let mut out = boards::figures(self.world.hero_stature.iter().map(|it| &it.figure));
        for own in &self.world.roleplay.heroes {
            let figure = boards::figures([&own.stature.figure]);
            out = either(hero().get().is(id_number(&own.id)), &figure, &out);
        }
        out
    }

    /// Of two things in one cell, the upper one answers.
    pub(in crate::book::compile) fn touch(&self) -> Code {
        self.for_present_map(|map| {
            let mut out = Code::default();
            let here = cells::scratch("cell");
            out.set(&here, Cell::fixed(slot::TOUCHED).get());
            for thing in map.things.iter().rev() {
                let is_touched = thing.squares.iter().map(|&square| here.get().is(spot(&map.plan, square)));
                let mut answer = setting(&here, 0);
                answer.add(&self.come_to(map, thing));
                out.call_if(Value::Any(is_touched.collect()).and(self.is_there(thing)), &answer);
            }
            for (square, events) in self.awaited_cells(map) {
                let mark = stepped(&map.id, &square.0.to_string(), &square.1.to_string());
                let mut step = setting(&mark, 1);
                // Each crossing is a turn of its own for the events that wait on it.
                for event in events {
                    step.set(&cells::happened_now(&event.id), 0);
                }
                step.set(&cells::events_now(), 0).call(&self.turn()).set(&mark, 0);
                out.call_if(here.get().is(spot(&map.plan, square)), &step);
            }
            out
        })
    }

    fn come_to(&self, map: &Map, thing: &Thing) -> Code {
        let mut out = setting(&touched(), id_number(&thing.key(map)));
        let play = &self.world.roleplay;
        if let Some(person) = thing.person {
            self.meet(&mut out, person);
        }
        self.run(&mut out, thing.script);
        match &thing.leads {
            Leads::Nowhere => &mut out,
            Leads::Shop(index) => out.add_if(
                self.holds(play.shops[*index].entrance.condition),
                &self.enter_shop(&play.shops[*index]),
            ),
            Leads::Conversation(index) => {
                let conversation = &play.conversations[*index];
                out.add_if(
                    self.holds(conversation.entrance.condition),
                    &self.go_to_line(conversation, Some(0)),
                )
            }
            Leads::Map(index, entrance) => {
                let other = &self.world.maps[*index];
                out.add(&self.enter_map(other, Some(other.entrance_named(entrance))))
            }
            Leads::Journey(place, _) => out.add(&self.journey(map, thing, *place)),
        };
        out
    }
}

//! When one of a story's events is due, and what happens then.

use super::actions::MAX_EVENTS_A_TURN;
use super::compiler::Compiler;
use crate::book::code::{Cell, Code, Value, code};
use crate::book::maps::cells::{broken, newly_broken, stepped};
use crate::book::story::cells;
use crate::book::story::model::{Action, Event, Trigger};
use questling_core::rules::book::state::slot;

/// Whether the party's place has changed in this turn.
pub fn has_travelled() -> Cell {
    cells::scratch("has travelled")
}

/// How many turns in a row have had no event, journey or fight.
pub fn idle_turns() -> Cell {
    cells::scratch("idle turns")
}

/// Whether more events may happen in this turn.
pub fn turn_has_room() -> Value {
    cells::events_now().get().at_most(MAX_EVENTS_A_TURN - 1)
}

/// Whether nothing holds an event up. One with a fight waits until an earlier fight is over.
pub fn need_not_wait(event: &Event) -> Value {
    let no_other_fight = if event.has_fight() { Value::all([!cells::fight().get()]) } else { Value::TRUE };
    no_other_fight.and(turn_has_room())
}

/// Whether an event can still happen, for all that has happened so far.
pub fn is_available(event: &Event) -> Value {
    let is_spent = if event.repeats { cells::happened_now(&event.id) } else { cells::happened(&event.id) };
    Value::all([!is_spent.get(), need_not_wait(event)])
}

/// For an event that happens again each time that something holds after a break.
pub struct Latch {
    /// That something.
    pub holds: Value,
    /// What else the event asks.
    pub condition: Value,
}

impl Compiler<'_> {
    pub(super) fn trigger(&self, event: &Event) -> Value {
        let turn = Cell::fixed(slot::TURN).get();
        let (here, before) = (cells::place(), cells::former_place());
        match &event.trigger {
            Trigger::Start => turn.is(1),
            Trigger::Turn(first) => turn.at_least(*first),
            Trigger::Day(day) => cells::time().get().at_least(24 * (day - 1)),
            Trigger::Arrive(place) => self.is_at(&here, Some(*place)),
            Trigger::Leave(place) => self.is_at(&before, Some(*place)).and(!self.is_at(&here, Some(*place))),
            Trigger::Meet(person) if event.repeats => cells::present(&self.world.persons[*person].id).get(),
            Trigger::Meet(person) => cells::met(&self.world.persons[*person].id).get(),
            Trigger::Deed(deed) if event.repeats => {
                cells::new_deed(&deed.kind, self.place_id(deed.place)).get()
            }
            Trigger::Deed(deed) => cells::deed(&deed.kind, self.place_id(deed.place)).get(),
            Trigger::Fight { outcome, fight } => {
                let mut tests = vec![Cell::fixed(slot::OUTCOME).get().is(i32::from(*outcome))];
                if let Some(fight) = *fight {
                    tests.push(cells::fought().get().is(cells::id_number(&self.story.fights[fight].id)));
                }
                Value::all(tests)
            }
            Trigger::Flags => Value::TRUE,
            Trigger::Book => 0.into(),
            Trigger::Rest(rest) => cells::rest(rest.map_or("", |rest| &self.world.rests[rest].id)).get(),
            Trigger::Travel { from, to } => {
                Value::all([has_travelled().get(), self.is_at(&before, *from), self.is_at(&here, *to)])
            }
            Trigger::Idle(turns) => idle_turns().get().at_least(*turns),
            Trigger::Step(map, (x, y)) => {
                stepped(&self.world.maps[*map].id, &x.to_string(), &y.to_string()).get()
            }
            Trigger::Broke(prop) if event.repeats => newly_broken(prop).get(),
            Trigger::Broke(prop) => broken(prop).get(),
        }
    }

    pub(super) fn latch(&self, event: &Event) -> Option<Latch> {
        match event.trigger {
            Trigger::Arrive(_) if event.repeats => {
                Some(Latch { holds: self.trigger(event), condition: event.condition.clone() })
            }
            Trigger::Flags if event.repeats => {
                Some(Latch { holds: event.condition.clone(), condition: Value::TRUE })
            }
            _ => None,
        }
    }

    /// Records that an event has happened, and does its actions up to any ending.
    pub(super) fn event_body(&self, event: &Event) -> Code {
        let mut out = Code::default();
        out.set(&cells::happened(&event.id), 1).increase(&cells::events_now(), 1);
        if event.repeats {
            out.set(&cells::happened_now(&event.id), 1);
        }
        if self.latch(event).is_some() {
            out.set(&cells::latched(&event.id), 1);
        }
        let mut goes_on = Value::TRUE;
        for (action, condition) in &event.actions {
            out.when(goes_on.clone().and(condition.clone()), |out| self.action(out, action));
            if let Action::Ending(_) = action {
                goes_on = !cells::ending().get();
            }
        }
        out
    }

    /// What `EREIGNIS` does.
    pub(super) fn event_from_book(&self, event: &Event) -> Code {
        code(|out| {
            out.add_if(event.condition.clone().and(is_available(event)), &self.event_body(event));
        })
    }
}

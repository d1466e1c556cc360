//! Which of a story's events happen in a turn.

use super::Compiler;
use super::actions::MAX_EVENTS_A_TURN;
use crate::book::code::{Cell, Code, Kind, Statement, Target, Value, code};
use crate::book::story::cells;
use crate::book::story::model::{Action, Event, Trigger};
use questling_core::book::state::slot;
use std::collections::BTreeSet;

/// Events are looked at again in groups.
const GROUPS: usize = 16;
const SMALLEST_GROUP: usize = 8;
/// An event that does more than its share of these bytes may stay on the disk until it happens.
const INLINE_ROOM: usize = 4000;

fn turn() -> Value {
    Cell::fixed(slot::TURN).get()
}

fn turn_has_room() -> Value {
    cells::events_now().get().at_most(MAX_EVENTS_A_TURN - 1)
}

fn has_fight(event: &Event) -> bool {
    event.actions.iter().any(|(action, _)| matches!(action, Action::Fight(_)))
}

/// An event with a fight waits until an earlier one has been fought.
fn is_its_time(event: &Event) -> Value {
    Value::all(has_fight(event).then(|| !cells::fight().get())).and(turn_has_room())
}

/// Of these, one happens in a turn at most.
fn is_interlude(event: &Event) -> bool {
    matches!(event.trigger, Trigger::Rest(_) | Trigger::Travel { .. } | Trigger::Idle(_))
}

/// The cells that some code changes, with the routines that it calls.
pub(super) fn written(code: &Code) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    code.visit(&mut |statement| match statement {
        Statement::Set(cell, _) => _ = cells.insert(cell.clone()),
        Statement::Call(Value::Address(Target::Routine(routine), _)) => cells.extend(written(&routine.code)),
        _ => {}
    });
    cells
}

impl Compiler<'_> {
    pub(super) fn has_travelled(&self) -> Value {
        cells::former_place().get().and(!cells::former_place().get().is(cells::place().get()))
    }

    fn trigger(&self, event: &Event) -> Value {
        let (here, before) = (cells::place(), cells::former_place());
        match &event.trigger {
            Trigger::Start => turn().is(1),
            Trigger::Turn(first) => turn().at_least(*first),
            Trigger::Day(day) => cells::time().get().at_least(24 * (day - 1)),
            Trigger::Arrive(place) => self.is_at(&here, Some(*place)),
            Trigger::Leave(place) => self.is_at(&before, Some(*place)).and(!self.is_at(&here, Some(*place))),
            Trigger::Meet(person) => {
                (if event.repeats { cells::present } else { cells::met })(&self.world.persons[*person].id)
                    .get()
            }
            Trigger::Deed(deed) => (if event.repeats { cells::new_deed } else { cells::deed })(
                &deed.kind,
                self.place_id(deed.place),
            )
            .get(),
            Trigger::Fight { outcome, fight } => {
                let is_that =
                    fight.map(|fight| cells::fought().get().is(cells::stable(&self.story.fights[fight].id)));
                Value::all([Cell::fixed(slot::OUTCOME).get().is(*outcome)].into_iter().chain(is_that))
            }
            Trigger::Flags => Value::TRUE,
            Trigger::Book => 0.into(),
            Trigger::Rest(rest) => cells::rest(rest.map_or("", |rest| &self.world.rests[rest].id)).get(),
            Trigger::Travel { from, to } => Value::all([
                cells::scratch("has travelled").get(),
                self.is_at(&before, *from),
                self.is_at(&here, *to),
            ]),
            Trigger::Idle(turns) => cells::scratch("idle turns").get().at_least(*turns),
        }
    }

    /// For an event that returns when something holds again after a break: that something, and
    /// what else it asks.
    fn latch(&self, event: &Event) -> Option<(Value, Value)> {
        match event.trigger {
            Trigger::Arrive(_) if event.repeats => Some((self.trigger(event), event.condition.clone())),
            Trigger::Flags if event.repeats => Some((event.condition.clone(), Value::TRUE)),
            _ => None,
        }
    }

    fn may_happen(&self, event: &Event) -> Value {
        event.condition.clone().and(self.has_room(event))
    }

    /// Neither the event nor the turn is used up.
    fn has_room(&self, event: &Event) -> Value {
        let is_spent = if event.repeats { cells::happened_now } else { cells::happened }(&event.id);
        Value::all([!is_spent.get(), is_its_time(event)])
    }

    fn happen(&self, event: &Event) -> Code {
        code(|out| {
            out.set(&cells::happened(&event.id), 1).increase(&cells::events_now(), 1);
            if event.repeats {
                out.set(&cells::happened_now(&event.id), 1);
            }
            if self.latch(event).is_some() {
                out.set(&cells::latched(&event.id), 1);
            }
            let mut may_have_ended = false;
            for (action, condition) in &event.actions {
                let goes_on = may_have_ended.then(|| !cells::ending().get());
                out.when(Value::all(goes_on.into_iter().chain([condition.clone()])), |holds| {
                    self.action(holds, action)
                });
                may_have_ended |= matches!(action, Action::Ending(_));
            }
        })
    }

    /// What the book's function for an event does.
    pub(super) fn opened_event(&self, event: &Event) -> Code {
        code(|out| _ = out.when(self.may_happen(event), |holds| *holds = self.happen(event)))
    }

    /// Goes through the events in their order. One that changes what another asks has that one's
    /// group looked at again, so a chain of events runs within a turn however it is listed.
    pub(super) fn events(&self, out: &mut Code) {
        let events = &self.story.events;
        let chosen = cells::scratch("interlude");
        let mut interludes: Vec<(i32, &Event)> =
            (1..).zip(events).filter(|(_, event)| is_interlude(event)).collect();
        interludes.sort_by_key(|(_, event)| -event.priority);
        out.set(&chosen, 0).when(!cells::has_chosen_interlude().get(), |choose| {
            for (number, event) in interludes {
                let is_due = Value::all([self.trigger(event), !chosen.get(), self.may_happen(event)]);
                choose
                    .when(is_due, |due| _ = due.set(&chosen, number).set(&cells::has_chosen_interlude(), 1));
            }
        });

        let bodies: Vec<Code> = events.iter().map(|event| self.happen(event)).collect();
        let asked: Vec<Vec<Cell>> =
            events.iter().map(|event| self.trigger(event).and(event.condition.clone()).cells()).collect();
        let changed: Vec<BTreeSet<Cell>> = bodies.iter().map(written).collect();
        let concerns = |own: usize, other: usize| asked[other].iter().any(|cell| changed[own].contains(cell));
        let dependents =
            |own| (0..events.len()).filter(|&other| other != own && concerns(own, other)).collect();
        let dependents: Vec<Vec<usize>> = (0..events.len()).map(dependents).collect();
        let goes_round = dependents
            .iter()
            .enumerate()
            .any(|(own, others)| others.first().is_some_and(|&first| first < own));

        // A bit for each group says that it is to be looked at.
        let (pending, size) = (Cell::fixed(slot::MARKS), events.len().div_ceil(GROUPS).max(SMALLEST_GROUP));
        let step = |place: usize| {
            let (event, mut body, mut out) = (&events[place], bodies[place].clone(), Code::default());
            let is_still_to_come = |other: usize| other > place && other / size == place / size;
            let others = dependents[place].iter().filter(|&&other| !is_still_to_come(other));
            if let (true, bits @ 1..) = (goes_round, others.fold(0, |bits, other| bits | 1 << (other / size)))
            {
                body.push(Statement::SetBits(pending.clone(), bits));
            }
            let latched = cells::latched(&event.id);
            let release = |broken: &mut Code| _ = broken.set(&latched, 0);
            let latch = self.latch(event);
            if let Some((holds, _)) = latch.as_ref().filter(|_| concerns(place, place)) {
                body.when(!holds.clone(), release);
            }
            if event.repeats {
                body = code(|out| _ = out.when(!cells::happened_now(&event.id).get(), |first| *first = body));
            }
            let happen = |due: &mut Code| {
                _ = if body.size() * events.len() > INLINE_ROOM { due.call(&body) } else { due.add(&body) }
            };
            let has_room = if event.repeats { is_its_time(event) } else { self.has_room(event) };
            match latch {
                Some((holds, also)) => {
                    let is_due = Value::all([!latched.get(), also, has_room]);
                    out.either(holds, |still| _ = still.when(is_due, happen), release);
                }
                None if matches!(event.trigger, Trigger::Book) => {}
                None => {
                    let trigger = if is_interlude(event) {
                        chosen.get().is(place as i32 + 1)
                    } else {
                        self.trigger(event)
                    };
                    let mut is_due = Value::all([trigger, event.condition.clone()]);
                    // Some triggers no longer hold when the earlier fight is over.
                    let waiting = cells::is_waiting(&event.id);
                    if has_fight(event) {
                        out.when(cells::fight().get().and(is_due.clone()), |held| _ = held.set(&waiting, 1));
                        is_due = is_due.or(waiting
                            .get()
                            .and(!cells::happened_now(&event.id).get())
                            .and(event.condition.clone()));
                    }
                    out.when(is_due.and(has_room), happen);
                }
            }
            out
        };
        let steps: Vec<Code> = (0..events.len()).map(step).collect();
        let groups =
            steps.chunks(size).map(|group| code(|out| group.iter().for_each(|step| _ = out.add(step))));
        if !goes_round {
            return groups.for_each(|group| _ = out.call(&group));
        }
        let (mut pass, count) = (Code::default(), groups.len());
        for (group, mark) in groups.zip((0..).map(|number| Kind::FixedMark(number).cell(""))) {
            pass.when(mark.get(), |due| _ = due.set(&mark, 0).call(&group));
        }
        let is_needed = pending.get().and(turn_has_room());
        out.set(&pending, (1 << count) - 1).push(Statement::While(is_needed, pass));
    }
}

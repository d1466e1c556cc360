//! Goes through a story's events in a turn.
//!
//! They are looked at in their order, in groups. An event that changes what an earlier one asks has
//! that one's group looked at again, so a chain of events runs within a turn however it is listed.

use super::compiler::Compiler;
use super::conditional::{calling, setting};
use super::demands::{Demands, EventTest, contradict, demands, run_group};
use super::events::{is_available, need_not_wait, turn_has_room};
use crate::book::code::{Cell, Code, Kind, Statement, Value, code};
use crate::book::story::cells;
use crate::book::story::model::{Event, Trigger};
use questling_core::rules::book::state::slot;

const MAX_GROUPS: usize = 16;
const SMALLEST_GROUP: usize = 8;
/// An event that does more than its share of these bytes may stay on the disk until it happens.
const INLINE_ROOM: usize = 4000;

/// Has a bit for each group that is still to be looked at.
fn pending_groups() -> Cell {
    Cell::fixed(slot::MARKS)
}

/// The number, from 1, of the interlude that happens in this turn, or 0.
fn chosen_interlude() -> Cell {
    cells::scratch("interlude")
}

/// Of these, one happens in a turn at most.
fn is_interlude(event: &Event) -> bool {
    matches!(event.trigger, Trigger::Rest(_) | Trigger::Travel { .. } | Trigger::Idle(_))
}

/// Which events can make which others due.
struct Dependencies {
    /// For each event, the indices of those that ask for something that it changes, unless they ask for
    /// another value of a cell than it does. It may be among them.
    affected: Vec<Vec<usize>>,
    /// For each event, what its condition demands and still holds after it has happened.
    lasting_demands: Vec<Demands>,
    /// Some event affects one that is listed before it.
    needs_several_passes: bool,
    group_size: usize,
}

impl Dependencies {
    /// A bit for each group that must be looked at again after an event.
    fn groups_to_repeat(&self, index: usize) -> u16 {
        let group = |event: usize| event / self.group_size;
        let mut bits = 0;
        for &other in &self.affected[index] {
            let is_still_to_come = other > index && group(other) == group(index);
            if self.needs_several_passes && other != index && !is_still_to_come {
                bits |= 1 << group(other);
            }
        }
        bits
    }
}

impl Compiler<'_> {
    pub(super) fn run_events(&self, out: &mut Code) {
        self.choose_interlude(out);
        let bodies: Vec<Code> = self.story.events.iter().map(|event| self.event_body(event)).collect();
        let dependencies = self.dependencies(&bodies);
        let mut tests = Vec::new();
        for (index, body) in bodies.into_iter().enumerate() {
            let happening = self.happening(index, body, &dependencies);
            tests.push(self.event_test(index, &happening, &dependencies));
        }
        let groups: Vec<Code> = tests.chunks(dependencies.group_size).map(run_group).collect();

        if !dependencies.needs_several_passes {
            for group in &groups {
                out.add(group);
            }
            return;
        }
        let mut pass = Code::default();
        for (bit, group) in (0..).zip(&groups) {
            let is_pending = Kind::FixedMark(bit).cell("");
            pass.when(is_pending.get(), |out| {
                out.set(&is_pending, 0).add(group);
            });
        }
        out.set(&pending_groups(), (1 << groups.len()) - 1);
        out.push(Statement::While(pending_groups().get().and(turn_has_room()), pass));
    }

    /// Of those that are due, the one with the highest priority, and then the first.
    fn choose_interlude(&self, out: &mut Code) {
        let mut interludes: Vec<(i32, &Event)> =
            (1..).zip(&self.story.events).filter(|(_, event)| is_interlude(event)).collect();
        interludes.sort_by_key(|(_, event)| -event.priority);
        let chosen = chosen_interlude();
        out.set(&chosen, 0).when(!cells::has_chosen_interlude().get(), |out| {
            for (number, event) in interludes {
                let may_happen = event.condition.clone().and(is_available(event));
                out.when(Value::all([self.trigger(event), !chosen.get(), may_happen]), |out| {
                    out.set(&chosen, number).set(&cells::has_chosen_interlude(), 1);
                });
            }
        });
    }

    fn dependencies(&self, bodies: &[Code]) -> Dependencies {
        let events = &self.story.events;
        let triggers: Vec<Vec<Cell>> = events.iter().map(|event| self.trigger(event).cells()).collect();
        let conditions: Vec<Vec<Cell>> = events.iter().map(|event| event.condition.cells()).collect();
        // Each look at a condition rolls its dice, so none may be left out then.
        let has_dice = events.iter().any(|event| event.condition.has_dice());
        let all_demands: Vec<Demands> = events
            .iter()
            .map(|event| if has_dice { Demands::new() } else { demands(&event.condition) })
            .collect();
        let (mut affected, mut lasting_demands) = (Vec::new(), Vec::new());
        for (body, own) in bodies.iter().zip(&all_demands) {
            let changed = body.written();
            let mut lasting = own.clone();
            lasting.retain(|cell, _| !changed.contains(cell));
            let is_changed = |cells: &[Cell]| cells.iter().any(|cell| changed.contains(cell));
            let is_affected = |&other: &usize| {
                is_changed(&triggers[other])
                    || (is_changed(&conditions[other]) && !contradict(&lasting, &all_demands[other]))
            };
            affected.push((0..events.len()).filter(is_affected).collect::<Vec<usize>>());
            lasting_demands.push(lasting);
        }
        let needs_several_passes =
            affected.iter().enumerate().any(|(index, others)| others.iter().any(|&other| other < index));
        let group_size = events.len().div_ceil(MAX_GROUPS).max(SMALLEST_GROUP);
        Dependencies { affected, lasting_demands, needs_several_passes, group_size }
    }

    /// An event's body, with what its happening means for the rest of the turn.
    fn happening(&self, index: usize, mut body: Code, dependencies: &Dependencies) -> Code {
        let event = &self.story.events[index];
        let groups = dependencies.groups_to_repeat(index);
        if groups != 0 {
            body.push(Statement::SetBits(pending_groups(), groups));
        }
        // The event itself may end what has set it off.
        if let Some(latch) = self.latch(event).filter(|_| dependencies.affected[index].contains(&index)) {
            body.set_if(!latch.holds, &cells::latched(&event.id), 0);
        }
        if event.repeats {
            body = code(|out| {
                out.add_if(!cells::happened_now(&event.id).get(), &body);
            });
        }
        if body.size() * self.story.events.len() > INLINE_ROOM { calling(&body) } else { body }
    }

    fn event_test(&self, index: usize, happening: &Code, dependencies: &Dependencies) -> EventTest {
        let event = &self.story.events[index];
        let mut test = EventTest::default();
        self.happen_if_due(&mut test.code, index, happening);
        if matches!(event.trigger, Trigger::Flags) && !event.has_fight() {
            test.demands.clone_from(&dependencies.lasting_demands[index]);
            if event.repeats {
                test.otherwise.set(&cells::latched(&event.id), 0);
            }
        }
        test
    }

    fn happen_if_due(&self, out: &mut Code, index: usize, happening: &Code) {
        let event = &self.story.events[index];
        // Whether a repeating event has happened in this turn is tested in `happening`.
        let is_available = if event.repeats { need_not_wait(event) } else { is_available(event) };
        if let Some(latch) = self.latch(event) {
            let latched = cells::latched(&event.id);
            let mut while_it_holds = Code::default();
            while_it_holds.add_if(Value::all([!latched.get(), latch.condition, is_available]), happening);
            out.add_either(latch.holds, &while_it_holds, &setting(&latched, 0));
            return;
        }
        let trigger = match event.trigger {
            Trigger::Book => return,
            _ if is_interlude(event) => chosen_interlude().get().is(index as i32 + 1),
            _ => self.trigger(event),
        };
        let mut is_due = trigger.and(event.condition.clone());
        if event.has_fight() {
            // Some triggers no longer hold when the earlier fight is over.
            let is_waiting = cells::is_waiting(&event.id);
            out.set_if(cells::fight().get().and(is_due.clone()), &is_waiting, 1);
            let has_waited = is_waiting.get().and(!cells::happened_now(&event.id).get());
            is_due = is_due.or(has_waited.and(event.condition.clone()));
        }
        out.add_if(is_due.and(is_available), happening);
    }
}

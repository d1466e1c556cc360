//! Short ways to write code that runs only under a condition.

use crate::book::code::{Cell, Code, Value, code};
use questling_core::rules::book::state::slot;
use std::ops::RangeInclusive;

/// So many sections share one test of their range.
const SECTIONS_A_GROUP: usize = 64;

impl Code {
    pub(in crate::book) fn set_if(
        &mut self,
        condition: Value,
        cell: &Cell,
        value: impl Into<Value>,
    ) -> &mut Self {
        self.when(condition, |out| {
            out.set(cell, value);
        })
    }

    pub(in crate::book) fn add_if(&mut self, condition: Value, then: &Self) -> &mut Self {
        self.add_either(condition, then, &Self::default())
    }

    pub(in crate::book) fn add_either(
        &mut self,
        condition: Value,
        then: &Self,
        otherwise: &Self,
    ) -> &mut Self {
        self.either(condition, |out| out.clone_from(then), |out| out.clone_from(otherwise))
    }

    pub(super) fn call_if(&mut self, condition: Value, routine: &Self) -> &mut Self {
        self.when(condition, |out| {
            out.call(routine);
        })
    }
}

pub fn is_in_range(cell: &Cell, range: &RangeInclusive<i32>) -> Value {
    let (first, last) = (*range.start(), *range.end());
    if first == last {
        cell.get().is(first)
    } else {
        cell.get().at_least(first).and(cell.get().at_most(last))
    }
}

/// Code that runs other code if a condition holds.
pub fn only_if(condition: Value, then: &Code) -> Code {
    either(condition, then, &Code::default())
}

/// The same, with code for when it doesn't.
pub fn either(condition: Value, then: &Code, otherwise: &Code) -> Code {
    code(|out| {
        out.add_either(condition, then, otherwise);
    })
}

/// Code that gives a cell a value.
pub fn setting(cell: &Cell, value: impl Into<Value>) -> Code {
    code(|out| {
        out.set(cell, value);
    })
}

/// Code that sends the player to a section.
pub fn go_to(section: i32) -> Code {
    setting(&Cell::fixed(slot::ADDRESS), Value::section(section))
}

/// Code that calls a routine.
pub fn calling(routine: &Code) -> Code {
    code(|out| {
        out.call(routine);
    })
}

/// Runs the code of the present section, if it has any. The cases are in rising order.
pub fn by_section(cases: &[(i32, Code)]) -> Code {
    // A short list is smaller than a tree, and this runs seldom.
    let section = Cell::fixed(slot::SECTION);
    let mut out = Code::default();
    for group in cases.chunks(SECTIONS_A_GROUP) {
        let mut list = Code::default();
        for (number, case) in group {
            list.add_if(section.get().is(*number), case);
        }
        let (first, last) = (group[0].0, group[group.len() - 1].0);
        out.call_if(section.get().at_least(first).and(section.get().at_most(last)), &list);
    }
    out
}

/// Runs the code of the range that a cell's value lies in. Each range goes from its number up to the next one's.
pub fn by_range(cell: &Cell, ranges: &[(i32, Code)]) -> Code {
    if let [(_, only)] = ranges {
        return only.clone();
    }
    let (low, high) = ranges.split_at(ranges.len() / 2);
    either(cell.get().at_least(high[0].0), &by_range(cell, high), &by_range(cell, low))
}

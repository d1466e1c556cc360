//! Saves tests where a story's events ask for one value of a flag, as those of one chapter or stage do.

use super::conditional::{calling, either};
use crate::book::code::{Cell, Code, Value};
use questling_core::rules::book::instruction::Operator;
use std::collections::BTreeMap;

/// A shared test pays from so many events on.
const SHORTEST_RUN: usize = 3;

/// The values that some cells must have.
pub type Demands = BTreeMap<Cell, i32>;

/// The code that tests whether one event is due, and then makes it happen.
#[derive(Default)]
pub struct EventTest {
    pub code: Code,
    /// It changes none of these cells.
    pub demands: Demands,
    /// All that it does unless the demands are met.
    pub otherwise: Code,
}

fn as_demand(test: &Value) -> Option<(&Cell, i32)> {
    match (test, test.parts()) {
        (Value::Apply(Operator::Equal, _), [Value::Cell(cell), Value::Number(number)]) => {
            Some((cell, *number))
        }
        _ => None,
    }
}

/// Those that a condition can't hold without.
pub fn demands(condition: &Value) -> Demands {
    match condition {
        Value::All(parts) => parts.iter().flat_map(demands).collect(),
        test => as_demand(test).map(|(cell, number)| (cell.clone(), number)).into_iter().collect(),
    }
}

/// Whether both can't be met at once.
pub fn contradict(some: &Demands, others: &Demands) -> bool {
    some.iter().any(|(cell, number)| others.get(cell).is_some_and(|other| other != number))
}

/// Code that runs some events' tests, in a routine. That is not called while all their demands are unmet.
pub fn run_group(tests: &[EventTest]) -> Code {
    let (mut routine, mut otherwise, mut conditions) = (Code::default(), Code::default(), Vec::new());
    let mut is_always_called = false;
    let mut rest = tests;
    while let Some(first) = rest.first() {
        let Some((length, cell, number)) = longest_run(rest) else {
            routine.add(&first.code);
            is_always_called = true;
            rest = &rest[1..];
            continue;
        };
        let (mut if_met, mut if_unmet) = (Code::default(), Code::default());
        let mut take_as_met = |test: &Value| (as_demand(test) == Some((cell, number))).then_some(Value::TRUE);
        for test in &rest[..length] {
            if_met.add(&test.code.replaced(&mut take_as_met));
            if_unmet.add(&test.otherwise);
        }
        routine.add_either(cell.get().is(number), &if_met, &if_unmet);
        conditions.push(cell.get().is(number));
        otherwise.add(&if_unmet);
        rest = &rest[length..];
    }
    if is_always_called {
        calling(&routine)
    } else {
        either(Value::Any(conditions), &calling(&routine), &otherwise)
    }
}

/// How many of the first tests share a demand, and its cell and value, if they are enough to test it only once.
fn longest_run(tests: &[EventTest]) -> Option<(usize, &Cell, i32)> {
    let runs = tests.first()?.demands.iter().map(|(cell, number)| {
        (tests.iter().take_while(|test| test.demands.get(cell) == Some(number)).count(), cell, *number)
    });
    runs.max().filter(|(length, ..)| *length >= SHORTEST_RUN)
}

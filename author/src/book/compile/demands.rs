//! Saves tests where a story's events ask for one value of a flag, as those of one chapter or stage do.

use crate::book::code::{Cell, Code, Value};
use questling_core::rules::book::instruction::Operator;
use std::collections::BTreeMap;

/// A shared test pays from so many events on.
const SHORTEST_RUN: usize = 3;

/// The values that some cells must have.
pub type Demands = BTreeMap<Cell, i32>;

/// The code that looks whether one event is due.
#[derive(Default)]
pub struct Look {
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

/// Joins some looks. A run of them that share a demand tests it only once.
pub fn with_shared_tests(mut looks: &[Look]) -> Code {
    let mut out = Code::default();
    while let Some(first) = looks.first() {
        let runs = first.demands.iter().map(|(cell, number)| {
            (looks.iter().take_while(|look| look.demands.get(cell) == Some(number)).count(), cell, *number)
        });
        let Some((length @ SHORTEST_RUN.., cell, number)) = runs.max() else {
            out.add(&first.code);
            looks = &looks[1..];
            continue;
        };
        let (mut then, mut otherwise) = (Code::default(), Code::default());
        for look in &looks[..length] {
            then.add(
                &look.code.replaced(&mut |it| (as_demand(it) == Some((cell, number))).then_some(Value::TRUE)),
            );
            otherwise.add(&look.otherwise);
        }
        out.add_either(cell.get().is(number), &then, &otherwise);
        looks = &looks[length..];
    }
    out
}

//! Writes a story's arrays, objects, loops and widgets with plain variables and conditions.
//!
//! Each member of an array or an object becomes a variable of its own, such as `$hero.name` or `$bag.0`. Loops are
//! written out round by round, and widgets where they are called. What members a variable has may follow from any
//! passage, so the story is simplified again until nothing new is learnt.

mod assignments;
mod expressions;
mod loops;
mod members;
mod simplifier;

use super::kinds::MAX_VARIABLES;
use super::story::Passages;
use super::tree::{Dialect, Node, Part, Shorthand, walk};
use crate::report::{Place, Report};
use crate::text::excerpt;
use assignments::MAX_ITEMS;
use simplifier::{Knowledge, MAX_GROWTH, Simplifier};
use std::collections::{BTreeMap, BTreeSet};

const MAX_PASSES: usize = 12;

/// `None` if they are past a limit.
pub fn passages<'a>(
    file: &Place,
    all: &Passages<'a>,
    dialect: Dialect,
    report: &mut Report,
) -> Option<Passages<'a>> {
    let widgets = widgets(all);
    let mut known = Knowledge::default();
    for _ in 0..MAX_PASSES {
        let mut pass = Simplifier::new(dialect, &widgets, &known);
        let simple =
            all.iter().map(|(name, (passage, nodes))| (*name, (*passage, pass.passage(nodes)))).collect();
        let Simplifier { learnt, growing, growth, .. } = pass;
        if growth > MAX_GROWTH || learnt.keys.values().map(BTreeSet::len).sum::<usize>() > MAX_VARIABLES {
            break;
        }
        if learnt == known {
            for (name, line) in growing {
                let cause = format!("the array {} holds up to {MAX_ITEMS} items here", excerpt(&name));
                report.warn(
                    &file.at(line),
                    cause,
                    "see that the story adds no more, since they are passed over",
                );
            }
            return Some(simple);
        }
        known = learnt;
    }
    let cause =
        "the story's arrays, objects, loops and widgets are past the limit of what can be written out";
    report.fail(
        file,
        cause,
        format!("let none hold or call itself, and give them at most {MAX_VARIABLES} members in all"),
    );
    None
}

fn widgets<'a>(passages: &'a Passages) -> BTreeMap<&'a str, (&'a str, &'a [Node])> {
    let mut widgets = BTreeMap::new();
    for (passage, (_, nodes)) in passages {
        walk(nodes, &mut |part| {
            if let Part::Shorthand(Shorthand::Widget(name, body)) = part {
                widgets.insert(name.as_str(), (*passage, &body[..]));
            }
        });
    }
    widgets
}

//! Orders operands so that a value which a loop carries can stay in its register.
//!
//! The backend's result always takes the first operand's register.

use super::graph::{Edits, Graph};
use super::model::Function;

/// How many operations may lie between a `phi` and the value that it goes on with.
const DEPTH: u32 = 6;

pub fn order(function: &mut Function) {
    let (graph, mut edits) = (Graph::of(&function.body), Edits::default());
    for phi in &function.body {
        for (value, _) in phi.incoming() {
            leads_to(phi.result.as_deref().unwrap_or_default(), value, DEPTH, &graph, &mut edits);
        }
    }
    edits.apply(function);
}

/// Whether `value` is made from `carried`. If so, the operands on the way come first.
fn leads_to(carried: &str, value: &str, depth: u32, graph: &Graph, edits: &mut Edits) -> bool {
    let Some(line) = graph.line(value).filter(|_| depth > 0 && value != carried) else {
        return value == carried;
    };
    let instruction = &graph.body[line];
    let mut follow = |value| leads_to(carried, value, depth - 1, graph, edits);
    let Some((kind, first, second)) = instruction.binary() else {
        // Every way is followed, since each may have operands to swap.
        return instruction.incoming().into_iter().filter(|&(value, _)| follow(value)).count() > 0;
    };
    if follow(first) {
        return true;
    }
    let is_swapped = matches!(instruction.opcode(), "add" | "and" | "or" | "xor") && follow(second);
    if is_swapped {
        let (start, _) = instruction.text.split_once(&format!(" {kind} ")).unwrap_or_default();
        edits.replace(line, format!("{start} {kind} {second}, {first}"));
    }
    is_swapped
}

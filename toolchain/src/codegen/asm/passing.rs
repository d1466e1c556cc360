//! Which parts of d0, d1, a0 and a1 each call and return passes on.
//!
//! The backend widens every argument and result to 32 bits, though the other side seldom reads them all.

use super::effects::Set;
use super::liveness::live_after;
use super::model::{Instruction, Op, Operand};
use crate::codegen::mir::Interfaces;
use std::collections::{HashMap, HashSet};

/// Tells each call and return of a function which registers the backend has it pass.
pub fn list_registers(code: &mut [Instruction], function: &str, interfaces: &Interfaces) {
    for instruction in code {
        let mask = match instruction.parts() {
            (Op::Call, _, [Operand::Absolute(callee)]) if callee == "abort" => {
                *instruction = Instruction::long(Op::Abort, []);
                continue;
            }
            (Op::Return, ..) => interfaces.results.get(function),
            (Op::Call, _, [Operand::Absolute(callee)]) => interfaces.arguments.get(callee),
            (Op::Call, ..) => interfaces.arguments.get(""),
            _ => continue,
        };
        instruction
            .operands
            .push(Operand::Parts(mask.map_or(Set::VOLATILE, |&mask| Operand::List(mask).registers())));
    }
}

/// Drops the parts that the other side doesn't need. All callers of a `private` function are here.
pub fn narrow(functions: &mut [(&str, Vec<Instruction>)], private: &HashSet<&str>) {
    let (mut arguments, mut results) = (HashMap::new(), HashMap::<String, Set>::new());
    for (name, code) in &*functions {
        let live = live_after(code);
        arguments.insert(*name, live[0]);
        for (instruction, live) in code.iter().zip(live) {
            if let (Op::Call, _, [Operand::Absolute(callee), _]) = instruction.parts() {
                *results.entry(callee.clone()).or_default() |= live;
            }
        }
    }
    for (name, code) in functions {
        for instruction in code {
            let (needed, parts) = match (instruction.op, &mut instruction.operands[..]) {
                (Op::Call, [Operand::Absolute(callee), Operand::Parts(parts)]) => {
                    (arguments.get(callee.as_str()), parts)
                }
                (Op::Return | Op::Leave, [Operand::Parts(parts)]) if private.contains(name) => {
                    (results.get(*name), parts)
                }
                _ => continue,
            };
            *parts = needed.map_or(*parts, |&needed| *parts & needed);
        }
    }
}

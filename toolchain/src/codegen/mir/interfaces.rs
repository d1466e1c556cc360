//! How each function takes its arguments, passes them on, and gives its results.

use super::model::{Instruction, Line, register};
use std::collections::{HashMap, HashSet};

/// Masks by function name, in which bit n stands for register n.
#[derive(Default)]
pub struct Interfaces {
    /// The names of all functions, in their order.
    pub functions: Vec<String>,
    /// What any call of it passes. All calls through a pointer go by the empty name.
    pub arguments: HashMap<String, u16>,
    pub results: HashMap<String, u16>,
    /// The most bytes of arguments that it puts on the stack for a call.
    pub outgoing: HashMap<String, i32>,
    /// Those that take the address of an argument on the stack.
    pub with_argument_addresses: HashSet<String>,
}

impl Interfaces {
    pub fn learn(&mut self, function: &str, body: &[Line]) {
        self.functions.push(function.into());
        for instruction in body.iter().filter_map(Line::instruction) {
            if takes_argument_address(instruction) {
                self.with_argument_addresses.insert(function.into());
            } else if instruction.opcode == "ADJCALLSTACKDOWN" {
                let most = self.outgoing.entry(function.into()).or_default();
                *most = instruction.operands[0].parse().unwrap_or(i32::MAX).max(*most);
            } else if instruction.opcode == "RET" {
                *self.results.entry(function.into()).or_default() |= mask(instruction);
            } else if instruction.opcode.starts_with("CALL") {
                let target =
                    instruction.operands[0].split(' ').find_map(|word| word.strip_prefix(['@', '&']));
                *self.arguments.entry(target.unwrap_or_default().into()).or_default() |= mask(instruction);
            }
        }
    }
}

/// As an address of its own, or as the base for an index.
fn takes_argument_address(instruction: &Instruction) -> bool {
    let mut from_argument =
        instruction.operands.iter().skip_while(|operand| !operand.starts_with("%fixed-stack"));
    from_argument.next().is_some()
        && (instruction.opcode.starts_with("LEA")
            || (instruction.opcode.contains('f')
                && from_argument.any(|next| register(next).is_some_and(|name| name.starts_with('%')))))
}

fn mask(instruction: &Instruction) -> u16 {
    let read = instruction.operands.iter().filter(|operand| !operand.starts_with("implicit-def"));
    read.filter_map(|operand| register(operand)).fold(0, |mask, name| match name.as_bytes() {
        [b'$', .., b'd', digit @ b'0'..=b'7'] => mask | 1 << (digit - b'0'),
        [b'$', .., b'a', digit @ b'0'..=b'7'] => mask | 1 << (digit - b'0' + 8),
        _ => mask,
    })
}

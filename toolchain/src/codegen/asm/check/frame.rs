//! Shows that a finished function gives its caller's stack and registers back, on every path.

use crate::codegen::asm::effects::{Effects, Set};
use crate::codegen::asm::flow::successors;
use crate::codegen::asm::model::{Instruction, Op, Operand, Register, Size};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeSet;

/// Positions count from the return address, which is at 0. Arguments lie above it.
#[derive(Clone, Default, PartialEq, Eq)]
struct Stack {
    /// The position of the stack pointer.
    top: i32,
    /// The caller's registers that are on the stack, from position -4 downwards.
    saved: Vec<Register>,
    /// The parts of registers that may not hold the caller's value.
    changed: Set,
}

/// `arguments` are the positions of the bytes that the function used before its frame was rebuilt.
pub fn frame(code: &[Instruction], arguments: &BTreeSet<i32>) -> Result<()> {
    let successors = successors(code);
    let mut before = vec![None; code.len()];
    before[0] = Some(Stack::default());
    let mut waiting = vec![0];
    while let Some(at) = waiting.pop() {
        let Some(mut stack): Option<Stack> = before[at].clone() else { continue };
        let place = || format!("the optimiser's frame is wrong at `{}`", code[at].text());
        stack.step(&code[at], arguments).with_context(place)?;
        for next in successors[at].into_iter().flatten() {
            let other = before[next].clone().unwrap_or_else(|| stack.clone());
            let is_alike = (other.top, &other.saved) == (stack.top, &stack.saved);
            ensure!(is_alike, "{}: paths meet with different stacks", place());
            let merged = Some(Stack { changed: other.changed | stack.changed, ..other });
            if before[next] != merged {
                before[next] = merged;
                waiting.push(next);
            }
        }
    }
    Ok(())
}

/// The registers that an operand lists, d0 first.
fn members(operand: &Operand) -> Vec<Register> {
    operand.registers().members().collect()
}

impl Stack {
    /// The position below the saved registers.
    fn end_of_locals(&self) -> i32 {
        -4 * self.saved.len() as i32
    }

    fn step(&mut self, instruction: &Instruction, arguments: &BTreeSet<i32>) -> Result<()> {
        use Operand::{Based, Direct, List, Number, PostIncrement, PreDecrement};
        const SP: Register = Register::STACK;
        match instruction.parts() {
            (Op::Move | Op::Movem, Size::Long, [source @ (Direct(_) | List(_)), PreDecrement(SP)]) => {
                let is_saving = self.top == self.end_of_locals() && !self.changed.meets(source.registers());
                ensure!(is_saving, "it saves a register too late");
                self.saved.extend(members(source).iter().rev());
                self.top = self.end_of_locals();
            }
            (Op::Move | Op::Movem, Size::Long, [PostIncrement(SP), target]) => {
                for register in members(target) {
                    let is_restoring = self.top == self.end_of_locals() && self.saved.pop() == Some(register);
                    ensure!(is_restoring, "{register} isn't saved there");
                    self.top += 4;
                    self.changed = self.changed - Set::whole(register);
                }
            }
            (Op::Add | Op::Addq, _, [Number(bytes), Direct(SP)])
            | (Op::Lea, _, [Based(bytes, SP), Direct(SP)]) => self.top += bytes,
            (Op::Sub | Op::Subq, _, [Number(bytes), Direct(SP)]) => self.top -= bytes,
            (Op::Return | Op::TailCall, ..) => {
                ensure!(self.top == 0, "the stack pointer is {} bytes off", self.top);
                let is_lost =
                    |register: &Register| register.is_kept() && self.changed.meets(Set::whole(*register));
                if let Some(register) = Register::all().find(is_lost) {
                    bail!("the caller's {register} is lost");
                }
            }
            (op, size, operands) => {
                self.changed |= Effects::of(instruction).writes;
                ensure!(!self.changed.meets(Set::whole(SP)), "it moves the stack by an unknown amount");
                for operand in operands.iter().filter(|_| op != Op::Lea) {
                    if let Based(offset, SP) = *operand {
                        let list = operands.iter().find(|it| matches!(it, List(_)));
                        for place in 0..list.map_or(1, |list| members(list).len() as i32) {
                            self.access(self.top + offset + place * size.bytes(), op, size, arguments)?;
                        }
                    }
                }
            }
        }
        ensure!(self.top <= self.end_of_locals(), "it gives up the saved registers' place");
        Ok(())
    }

    fn access(&self, position: i32, op: Op, size: Size, arguments: &BTreeSet<i32>) -> Result<()> {
        let size = match op {
            Op::Btst | Op::Scc(_) => Size::Byte,
            _ => size,
        };
        let is_ours =
            |byte: i32| (self.top..self.end_of_locals()).contains(&byte) || arguments.contains(&byte);
        ensure!(
            (position..position + size.bytes()).all(is_ours),
            "it reaches neither a local nor an argument"
        );
        Ok(())
    }
}

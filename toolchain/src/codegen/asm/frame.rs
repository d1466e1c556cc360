//! Takes a function's frame off, so that its registers can be given out anew, and makes a new one.

use super::check;
use super::effects::{Effects, Set};
use super::flow::depths;
use super::model::{Instruction, Op, Operand, Register, Size};
use Operand::{Based, Direct, Number};
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

const STACK: Operand = Direct(Register::STACK);
/// These do the same to a data register as to memory.
const PLAIN: [Op; 7] = [Op::Copy, Op::Add, Op::Sub, Op::And, Op::Or, Op::Eor, Op::Cmp];

/// The backend's frame, in bytes. The saved registers lie above the locals.
pub struct Frame {
    locals: i32,
    whole: i32,
    /// The part of the locals that holds the arguments of calls.
    outgoing: i32,
}

fn kept_and_written(code: &[Instruction]) -> Vec<Register> {
    let written = code.iter().fold(Set::NONE, |set, instruction| set | Effects::of(instruction).writes);
    written.members().filter(|register| register.is_kept()).collect()
}

/// The body without its prologue, and with [`Op::Leave`] for each epilogue. Gives `None` unless the
/// frame has the usual form, and the stack pointer stays in its place between the two.
pub fn strip(code: &[Instruction], outgoing: i32) -> Option<(Vec<Instruction>, Frame)> {
    let saved = kept_and_written(code);
    let (whole, start) = match code.get(1)?.parts() {
        (Op::Sub, Size::Long, &[Number(bytes), STACK]) => (bytes, 2),
        _ => (0, 1),
    };
    let locals = whole - 4 * saved.len() as i32;
    let is_save = |store: &Instruction| {
        matches!(store.parts(), (Op::Copy, Size::Long, [Direct(register), Based(offset, Register::STACK)])
            if saved.contains(register) && (locals..whole).contains(offset))
    };
    let stores = code.get(start..start + saved.len()).filter(|stores| stores.iter().all(is_save))?;
    let loads: Vec<Instruction> = stores
        .iter()
        .map(|store| Instruction::long(Op::Copy, [&store.operands[1], &store.operands[0]]))
        .collect();

    let mut body = vec![code[0].clone()];
    for instruction in &code[start + saved.len()..] {
        if instruction.op != Op::Return {
            body.push(instruction.clone());
            continue;
        }
        if whole > 0 && body.pop()? != Instruction::long(Op::Add, [&Number(whole), &STACK]) {
            return None;
        }
        let epilogue = body.split_off(body.len().checked_sub(loads.len())?);
        if !loads.iter().all(|load| epilogue.contains(load)) {
            return None;
        }
        body.push(Instruction { op: Op::Leave, ..instruction.clone() });
    }
    let is_unusual = |instruction: &Instruction| {
        let reaches_saved = |operand: &Operand| match operand {
            Based(offset, Register::STACK) => (locals..=whole).contains(offset),
            _ => false,
        };
        Effects::of(instruction).writes.meets(STACK.registers() | Set::whole(Register::SCRATCH))
            || (instruction.op != Op::Lea && instruction.operands.iter().any(reaches_saved))
    };
    (locals >= outgoing && !body.iter().any(is_unusual)).then_some((body, Frame { locals, whole, outgoing }))
}

/// An instruction's operands that are the stack pointer or rest on it.
fn on_stack(instruction: &Instruction) -> impl Iterator<Item = &Operand> {
    instruction.operands.iter().filter(|operand| operand.registers().meets(STACK.registers()))
}

/// One use of some bytes on the stack.
struct Access {
    offset: i32,
    size: Size,
    op: Op,
    /// Higher within loops.
    weight: u32,
}

impl Access {
    /// Whether `other` could go on as it is, if our bytes were a register.
    fn allows_register(&self, other: &Self) -> bool {
        other.offset + other.size.bytes() <= self.offset
            || self.offset + self.size.bytes() <= other.offset
            || ((other.offset, other.size) == (self.offset, self.size) && PLAIN.contains(&other.op))
    }
}

/// All uses of the stack, unless one takes an address there.
fn accesses(body: &[Instruction]) -> Option<Vec<Access>> {
    let mut all = Vec::new();
    for (instruction, depth) in body.iter().zip(depths(body)) {
        for operand in on_stack(instruction) {
            match (instruction.parts(), operand) {
                ((op, size, _), &Based(offset, _)) if op != Op::Lea => {
                    all.push(Access { offset, size, op, weight: 1 + 3 * depth })
                }
                _ => return None,
            }
        }
    }
    Some(all)
}

/// A local that could be a register.
#[derive(Default)]
struct Slot {
    weight: u32,
    needs_data_register: bool,
}

impl Frame {
    /// The bytes of stack arguments that a body uses, counted from the return address.
    pub fn arguments(&self, body: &[Instruction]) -> BTreeSet<i32> {
        let mut bytes = BTreeSet::new();
        for instruction in body.iter().filter(|instruction| instruction.op != Op::Lea) {
            for operand in on_stack(instruction) {
                if let Based(offset, _) = *operand
                    && offset > self.whole
                {
                    bytes.extend((offset - self.whole..).take(instruction.size.bytes() as usize));
                }
            }
        }
        bytes
    }

    /// Moves locals into the registers that nothing uses, the busiest first. If any local's address
    /// is taken, it may lead to all of them, and they stay.
    pub fn promote(&self, old: &[Instruction]) -> Result<Vec<Instruction>> {
        let mut body = old.to_vec();
        let Some(accesses) = accesses(old) else { return Ok(body) };
        let mut slots = BTreeMap::<i32, Slot>::new();
        for access in accesses.iter().filter(|access| (self.outgoing..self.locals).contains(&access.offset)) {
            if accesses.iter().all(|other| access.allows_register(other)) {
                let slot = slots.entry(access.offset).or_default();
                slot.weight += access.weight;
                slot.needs_data_register |= access.op != Op::Copy || access.size == Size::Byte;
            }
        }
        let named = body
            .iter()
            .flat_map(|instruction| &instruction.operands)
            .fold(Set::NONE, |set, operand| set | operand.registers());
        let mut free: Vec<Register> =
            Register::all().filter(|&it| it.is_kept() && !named.meets(Set::whole(it))).collect();
        let mut slots: Vec<_> = slots.into_iter().collect();
        slots.sort_by_key(|(_, slot)| std::cmp::Reverse(slot.weight));
        for (offset, slot) in slots {
            let Some(place) = free.iter().rposition(|it| it.is_data() || !slot.needs_data_register) else {
                continue;
            };
            let register = free.remove(place);
            for operand in body.iter_mut().flat_map(|instruction| &mut instruction.operands) {
                if *operand == Based(offset, Register::STACK) {
                    *operand = Direct(register);
                }
            }
        }
        check::locals(old, &body, self.outgoing..self.locals)?;
        Ok(body)
    }

    /// The bytes of locals that a body still uses. An address may lead to any of them.
    fn used(&self, body: &[Instruction]) -> i32 {
        let reach = |instruction: &Instruction, operand: &Operand| match *operand {
            Based(offset, Register::STACK) if instruction.op != Op::Lea => {
                if offset > self.whole {
                    0
                } else {
                    offset + instruction.size.bytes()
                }
            }
            _ if operand.registers().meets(STACK.registers()) => self.locals,
            _ => 0,
        };
        let reaches = body
            .iter()
            .flat_map(|instruction| instruction.operands.iter().map(|operand| reach(instruction, operand)));
        reaches.fold(self.outgoing, i32::max).saturating_add(1).min(self.locals + 1) & !1
    }

    /// Gives the body a frame that saves the registers which it changes now.
    pub fn restore(&self, body: Vec<Instruction>) -> Vec<Instruction> {
        let (saved, locals) = (kept_and_written(&body), self.used(&body));
        let growth = locals + 4 * saved.len() as i32 - self.whole;
        let epilogue = epilogue(&saved, locals);
        let leaves: Vec<usize> = (0..body.len()).filter(|&at| body[at].op == Op::Leave).collect();
        // Otherwise all ways out jump to the last.
        let has_own_epilogues = epilogue.is_empty() || leaves.len() == 1;
        let exit = Operand::Absolute(format!(".L{}.exit", body[0].operands[0]));

        let mut out = vec![body[0].clone()];
        out.extend(prologue(&saved, locals));
        for (at, mut instruction) in body.into_iter().enumerate().skip(1) {
            for operand in instruction.operands.iter_mut().filter(|_| instruction.op != Op::Lea) {
                if let Based(offset, Register::STACK) = operand
                    && *offset > self.whole
                {
                    *offset += growth;
                }
            }
            if instruction.op != Op::Leave {
                out.push(instruction);
            } else if has_own_epilogues || leaves.last() == Some(&at) {
                // With no locals, a last call has no arguments on the stack, and can return for us.
                let is_direct =
                    |it: &Instruction| matches!(it.parts(), (Op::Call, _, [Operand::Absolute(_), ..]));
                let end = match out.pop_if(|last| has_own_epilogues && locals == 0 && is_direct(last)) {
                    Some(call) => Instruction { op: Op::TailCall, ..call },
                    None => Instruction { op: Op::Return, ..instruction },
                };
                if !has_own_epilogues {
                    out.push(Instruction::long(Op::Label, [&exit]));
                }
                out.extend(epilogue.iter().cloned().chain([end]));
            } else {
                out.push(Instruction::long(Op::Jump, [&exit]));
            }
        }
        out
    }
}

fn list(registers: &[Register]) -> Operand {
    Operand::List(registers.iter().fold(0, |mask, register| mask | 1 << register.0))
}

fn prologue(saved: &[Register], locals: i32) -> Vec<Instruction> {
    let top = Operand::PreDecrement(Register::STACK);
    let mut code = match saved {
        [] => Vec::new(),
        [one] => vec![Instruction::long(Op::Copy, [&Direct(*one), &top])],
        _ => vec![Instruction::long(Op::Movem, [&list(saved), &top])],
    };
    code.extend((locals > 0).then(|| Instruction::long(Op::Sub, [&Number(locals), &STACK])));
    code
}

fn epilogue(saved: &[Register], locals: i32) -> Vec<Instruction> {
    let top = Operand::PostIncrement(Register::STACK);
    let mut code =
        Vec::from_iter((locals > 0).then(|| Instruction::long(Op::Add, [&Number(locals), &STACK])));
    // Two moves take as many bytes as `movem`, and less time.
    if saved.len() <= 2 {
        code.extend(saved.iter().map(|&register| Instruction::long(Op::Copy, [&top, &Direct(register)])));
    } else {
        code.push(Instruction::long(Op::Movem, [&top, &list(saved)]));
    }
    code
}

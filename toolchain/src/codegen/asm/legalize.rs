//! Replaces instructions that the backend writes wrongly, whatever surrounds them.

use super::model::{Instruction, Op, Operand, Register, Size};
use crate::codegen::mir::{Run, Transfer};
use anyhow::{Context, Result, ensure};
use std::collections::VecDeque;

pub fn legalize(code: Vec<Instruction>, spills: &mut VecDeque<Run>) -> Result<Vec<Instruction>> {
    let mut out: Vec<Instruction> = Vec::new();
    let mut code = code.into_iter();
    while let Some(mut instruction) = code.next() {
        match instruction.parts() {
            // The backend joins spills whose registers are out of order, which swaps values, and two
            // of one register, which loses one. This puts back the copies that it started from.
            (Op::Movem, ..) => {
                let run = spills.pop_front().context("a `movem` is no spill or reload")?;
                let is_whole = (1..run.movems).all(|_| code.next().is_some_and(|next| next.op == Op::Movem));
                ensure!(is_whole, "the spills don't match those that the backend announced");
                out.extend(run.transfers.iter().map(copy));
                continue;
            }
            // `move.w #40000,a0` is meant as a long, and the processor would extend its sign.
            (Op::Copy, _, [Operand::Number(_), target]) if target.is_address() => {
                instruction.size = Size::Long
            }
            // `moveq` and `not.b` together load 128 to 255, and may stand where flags are live.
            (Op::Not, Size::Byte, [target]) => {
                if let Some(Instruction { op: Op::Copy, operands, .. }) = out.last_mut()
                    && let [Operand::Number(value), loaded] = &mut operands[..]
                    && loaded == target
                    && target.is_data()
                {
                    *value ^= 0xFF;
                    continue;
                }
            }
            (Op::And | Op::Ext, _, [.., target]) if target.is_address() => {
                let data = Operand::Direct(Register::D0);
                let exchange = Instruction::long(Op::Exg, [target, &data]);
                ensure!(
                    instruction.operands.len() == 1 || instruction.operands[0].is_constant(),
                    "can't repair `{instruction}`"
                );
                instruction.operands.pop();
                instruction.operands.push(data);
                out.extend([exchange.clone(), instruction, exchange]);
                continue;
            }
            _ => {}
        }
        out.push(instruction);
    }
    let reached: Vec<_> = out.into_iter().map(reach).collect::<Result<_>>()?;
    Ok(reached.concat())
}

/// An offset of more than 16 bits, as in a large stack frame, goes through the scratch register.
fn reach(mut instruction: Instruction) -> Result<Vec<Instruction>> {
    let (scratch, mut out) = (Operand::Direct(Register::SCRATCH), Vec::new());
    for operand in &mut instruction.operands {
        if let Operand::Based(offset, base) = *operand
            && i16::try_from(offset).is_err()
        {
            ensure!(out.is_empty(), "both operands of an instruction lie over 32 KB away");
            out.push(Instruction::long(Op::Copy, [&Operand::Direct(base), &scratch]));
            out.push(Instruction::long(Op::Add, [&Operand::Number(offset), &scratch]));
            *operand = Operand::Based(0, Register::SCRATCH);
        }
    }
    out.push(instruction);
    Ok(out)
}

fn copy(transfer: &Transfer) -> Instruction {
    let register = Operand::Direct(Register(transfer.register));
    let slot = Operand::Based(transfer.offset, Register(transfer.base));
    let size = if transfer.is_long { Size::Long } else { Size::Word };
    Instruction::new(Op::Copy, size, if transfer.is_store { [&register, &slot] } else { [&slot, &register] })
}

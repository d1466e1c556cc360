//! Shows that each local which has moved from the stack into a register has moved there entirely.

use crate::codegen::asm::effects::Set;
use crate::codegen::asm::model::{Instruction, Op, Operand, Register};
use anyhow::{Result, bail, ensure};
use std::collections::BTreeMap;
use std::ops::Range;

/// `new` is `old` with registers in place of some stack operands, which must lie within `locals`.
pub fn locals(old: &[Instruction], new: &[Instruction], locals: Range<i32>) -> Result<()> {
    ensure!(old.len() == new.len(), "moving locals into registers changes the number of instructions");
    let mut moved = BTreeMap::<Register, Range<i32>>::new();
    // The stack bytes that are still used, and the registers that were used already.
    let (mut staying, mut taken) = (Vec::new(), Set::NONE);
    for (was, is) in old.iter().zip(new) {
        let wrong = || format!("the optimiser wrongly turns `{}` into `{}`", was.text(), is.text());
        ensure!((was.op, was.size, was.operands.len()) == (is.op, is.size, is.operands.len()), wrong());
        for (operand, new_operand) in was.operands.iter().zip(&is.operands) {
            taken |= operand.registers();
            let bytes = match *operand {
                Operand::Based(offset, Register::STACK) if was.op != Op::Lea => {
                    Some(offset..offset + was.size.bytes())
                }
                // An address may lead anywhere.
                _ if operand.registers().meets(Set::whole(Register::STACK)) => Some(i32::MIN..i32::MAX),
                _ => None,
            };
            match (bytes, new_operand) {
                (bytes, _) if operand == new_operand => staying.extend(bytes),
                (Some(bytes), &Operand::Direct(register)) if locals.contains(&bytes.start) => {
                    ensure!(register.is_kept() && (register.is_data() || was.op == Op::Copy), wrong());
                    ensure!(*moved.entry(register).or_insert(bytes.clone()) == bytes, wrong());
                }
                _ => bail!(wrong()),
            }
        }
    }
    for (&register, bytes) in &moved {
        ensure!(
            !taken.meets(Set::whole(register)),
            "the optimiser puts a local into {register}, which is in use"
        );
        let elsewhere = moved.iter().filter(|(other, _)| **other != register).map(|(_, bytes)| bytes);
        ensure!(
            staying.iter().chain(elsewhere).all(|other| other.end <= bytes.start || bytes.end <= other.start),
            "the optimiser moves the local at {} into {register}, but not every use of it",
            bytes.start
        );
    }
    Ok(())
}

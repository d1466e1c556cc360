//! Reads the spills and reloads as they were before the backend joined them into `movem`s.

use super::model::{Instruction, Line};
use anyhow::{Context, Result, bail, ensure};

/// One register's spill or reload. Registers 0 to 7 are d0 to d7, and 8 to 15 are a0 to a7.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub register: u8,
    pub base: u8,
    pub offset: i32,
    pub is_store: bool,
    /// Otherwise a word, which is how bytes are spilled too.
    pub is_long: bool,
}

/// Neighbouring transfers, and how many `movem`s the backend has made of them.
pub struct Run {
    pub transfers: Vec<Transfer>,
    pub movems: usize,
}

/// Pairs up a function's runs from before and after the joining.
pub fn runs(separate: &[Line], joined: &[Line]) -> Result<Vec<Run>> {
    let (separate, joined) = (neighbours(separate), neighbours(joined));
    ensure!(separate.len() == joined.len(), "joining spills has changed more than the spills");
    let pair = |(before, after): (Vec<&Instruction>, Vec<&Instruction>)| {
        let transfers = before.into_iter().map(transfers).collect::<Result<Vec<_>>>()?.concat();
        Ok(Run { transfers, movems: after.len() })
    };
    separate.into_iter().zip(joined).map(pair).collect()
}

fn neighbours(body: &[Line]) -> Vec<Vec<&Instruction>> {
    body.split(|line| !line.instruction().is_some_and(|instruction| instruction.opcode.starts_with("MOVM")))
        .filter(|run| !run.is_empty())
        .map(|run| run.iter().filter_map(Line::instruction).collect())
        .collect()
}

/// Only a prologue or an epilogue names several registers.
fn transfers(instruction: &Instruction) -> Result<Vec<Transfer>> {
    let unknown = || format!("unknown kind of spill: {instruction}");
    let (is_store, mask, offset, base) =
        match (&instruction.opcode["MOVM".len()..], &instruction.operands[..]) {
            ("16pm" | "32pm", [offset, base, mask, ..]) => (true, mask, offset, base),
            ("16mp" | "32mp", [mask, offset, base, ..]) => (false, mask, offset, base),
            _ => bail!(unknown()),
        };
    let mask: u16 = mask.parse().with_context(unknown)?;
    let base = ["$a6", "$sp"].iter().position(|name| name == base).with_context(unknown)? as u8 + 14;
    let is_long = instruction.opcode.contains("32");
    let offsets = (offset.parse()?..).step_by(if is_long { 4 } else { 2 });
    let registers = (0..16).filter(|register| mask >> register & 1 == 1);
    Ok(registers
        .zip(offsets)
        .map(|(register, offset)| Transfer { register, base, offset, is_store, is_long })
        .collect())
}

//! Fixes loads that are wider than what they are meant to read.
//!
//! Where the upper bits of a result don't matter and the address is aligned, the backend reads a
//! byte with a word instruction, or a word with a long one. On a big-endian processor the value
//! then lands in the wrong half.

use super::model::{Instruction, Line, mode_operands};
use anyhow::{Context, Result, ensure};

pub fn repair(body: Vec<Line>) -> Result<Vec<Line>> {
    let mut out = Vec::new();
    for line in body {
        match line.instruction().and_then(|instruction| Some((instruction, mismatch(instruction)?))) {
            Some((instruction, (wide, narrow))) => {
                let temporary = format!("%load{}", out.len());
                let repaired = load_first(instruction.clone(), wide, narrow, &temporary);
                out.extend(
                    repaired
                        .with_context(|| format!("`{instruction}` reads the wrong bytes"))?
                        .map(Line::Instruction),
                );
            }
            None => out.push(line),
        }
    }
    Ok(out)
}

/// The bits that an instruction reads and those that it is meant to, if they differ.
fn mismatch(instruction: &Instruction) -> Option<(u32, u32)> {
    let (_, width, _) = instruction.opcode_parts();
    let (_, access) = instruction.memory.as_ref()?.split_once("load (s")?;
    let meant = access.split(')').next()?.parse::<u32>().ok()?.max(8);
    width.filter(|&width| width != meant).map(|width| (width, meant))
}

/// A load of the right width, its extension, and the old instruction with that as its source.
fn load_first(mut user: Instruction, wide: u32, narrow: u32, temporary: &str) -> Result<[Instruction; 3]> {
    let (stem, _, modes) = user.opcode_parts();
    let mode =
        modes.chars().last().filter(|mode| "jpfbq".contains(*mode)).context("its source is not in memory")?;
    ensure!(narrow < wide, "it reads too few");
    let is_plain_load = stem == "MOV" && !user.results.is_empty();
    let end = user.operands.iter().take_while(|operand| !operand.starts_with("implicit")).count();
    let start = end.checked_sub(mode_operands(mode).unwrap_or(1)).context("it lacks operands")?;
    let (loaded, extended) = (format!("{temporary}_narrow"), format!("{temporary}_wide"));
    let dead_flags = "implicit-def dead $ccr";

    let mut load =
        Instruction::new(&format!("{loaded}:dr{narrow}"), &format!("MOV{narrow}d{mode}"), &[dead_flags]);
    load.operands.splice(..0, user.operands.splice(start..end, [extended.clone()]));
    let extend = Instruction::new(
        &format!("{extended}:dr{wide}"),
        &format!("MOVZXd{wide}d{narrow}"),
        &[&loaded, dead_flags],
    );
    user.memory = None;
    user.opcode.pop();
    user.opcode.push('d');
    if is_plain_load {
        user = Instruction::new(&user.results[0], "COPY", &[&extended]);
    }
    Ok([load, extend, user])
}

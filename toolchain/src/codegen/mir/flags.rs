//! Proves what the assembly stage assumes: that no move is meant to set the flags that something
//! reads, and that only moves stand between the flags' producer and their reader.

use super::model::{Instruction, Line, register};
use anyhow::{Result, bail};

#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Straight after selection, when nothing stands between a producer and its reader.
    Selected,
    /// After register allocation, which puts moves there.
    Allocated,
}

pub fn check(body: &[Line], stage: Stage) -> Result<()> {
    let expecting_flags = blocks_that_expect_flags(body);
    let mut spoiler: Option<&Instruction> = None;
    let mut leads_to_reader = false;
    let end = Line::Other("bb.end:".into());
    for line in body.iter().chain([&end]) {
        match line {
            Line::Other(text) if block(text).is_some() => {
                if let (Some(spoiler), true) = (spoiler.take(), std::mem::take(&mut leads_to_reader)) {
                    bail!("a later block reads the flags of `{spoiler}`");
                }
            }
            Line::Other(text) if text.trim().starts_with("successors:") => {
                let successors = text.split('%').filter_map(block);
                leads_to_reader = successors.into_iter().any(|name| expecting_flags.contains(&name));
            }
            Line::Other(_) => {}
            Line::Instruction(instruction) => {
                let (writes, reads): (Vec<&String>, Vec<&String>) = (instruction.operands.iter())
                    .filter(|operand| register(operand) == Some("$ccr") && !operand.contains("undef"))
                    .partition(|operand| operand.starts_with("implicit-def"));
                if let (Some(spoiler), false) = (spoiler, reads.is_empty()) {
                    bail!("`{instruction}` reads the flags of `{spoiler}`");
                }
                if instruction.results.iter().any(|result| register(result) == Some("$ccr")) {
                    spoiler = None;
                } else if instruction.opcode.starts_with("CALL") {
                    spoiler = Some(instruction);
                } else if let Some(write) = writes.first()
                    && !(stage == Stage::Allocated && is_harmless(instruction))
                {
                    spoiler = (write.contains("dead") || !is_producer(instruction)).then_some(instruction);
                }
            }
        }
    }
    Ok(())
}

/// The number in `bb.12.name:` or `bb.12(0x8000)`.
fn block(text: &str) -> Option<&str> {
    text.trim().strip_prefix("bb.")?.split(['.', ':', '(', ' ', ',', ';']).next()
}

fn blocks_that_expect_flags(body: &[Line]) -> Vec<&str> {
    let mut current = "";
    let mut found = Vec::new();
    for line in body {
        if let Line::Other(text) = line {
            current = block(text).unwrap_or(current);
            if text.trim().starts_with("liveins:") && text.contains("$ccr") {
                found.push(current);
            }
        }
    }
    found
}

/// Whether the real instruction sets flags. Arithmetic on an address register doesn't.
fn is_producer(instruction: &Instruction) -> bool {
    match instruction.opcode_parts() {
        ("CMP" | "BTST", ..) => true,
        ("ADD" | "ADDX" | "SUB" | "SUBX" | "NEG" | "NEGX" | "AND" | "OR" | "XOR", _, modes) => {
            !modes.starts_with(['a', 'r'])
        }
        _ => false,
    }
}

/// Whether the assembly stage keeps the flags across it: a plain move, or address arithmetic.
fn is_harmless(instruction: &Instruction) -> bool {
    match instruction.opcode_parts() {
        ("MOV" | "MOVI" | "MOVQ" | "MOVX" | "MOVM", ..) => true,
        ("ADD" | "SUB", _, modes) => modes.starts_with('a'),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(between: &str, stage: Stage) -> bool {
        let text =
            format!("bb.0:\nCMP32di 0, $d0, implicit-def $ccr\n{between}\nBeq8 %bb.1, implicit killed $ccr");
        check(&text.lines().map(Line::parse).collect::<Vec<_>>(), stage).is_ok()
    }

    #[test]
    fn only_a_move_may_part_a_compare_from_its_branch() {
        assert!(verdict("$d1 = COPY $d2", Stage::Selected));
        assert!(verdict("$d1 = MOVI32ri 7, implicit-def dead $ccr", Stage::Allocated));
        assert!(!verdict("$d1 = MOVZXd32d8 $bd1, implicit-def dead $ccr", Stage::Allocated));
        assert!(!verdict("$d1 = AND32di $d1, 3, implicit-def dead $ccr", Stage::Allocated));
    }

    #[test]
    fn a_move_or_an_address_sum_is_refused_as_a_producer() {
        assert!(!verdict("%1:dr32 = MOV32rj %0, implicit-def $ccr", Stage::Selected));
        assert!(!verdict("%1:ar32 = ADD32ai %0, 4, implicit-def $ccr", Stage::Selected));
    }
}

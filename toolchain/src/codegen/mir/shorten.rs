//! Selects better instructions where the backend's are right but long, and cost a register.

use super::model::{Instruction, Line, mode_operands, register};
use std::collections::{HashMap, HashSet};

const DEAD_FLAGS: &str = "implicit-def dead $ccr";

pub fn shorten(mut body: Vec<Line>) -> Vec<Line> {
    // These rewrites lengthen the lives of registers. The backend works the marks out again.
    for operand in instructions(&mut body).flat_map(|instruction| &mut instruction.operands) {
        *operand = operand.replace("killed %", "%");
    }
    displacements(&mut body);
    comparisons(&mut body);
    address_sums(body)
}

fn instructions(body: &mut [Line]) -> impl Iterator<Item = &mut Instruction> {
    body.iter_mut().filter_map(|line| match line {
        Line::Instruction(instruction) => Some(instruction),
        Line::Other(_) => None,
    })
}

/// The one virtual register that an instruction sets, and its class.
fn result(instruction: &Instruction) -> Option<(&str, &str)> {
    let [result] = &instruction.results[..] else { return None };
    result.split_once(':').filter(|(name, _)| name.starts_with('%'))
}

/// The backend takes any offset above 127 for an index, and loads it into a register.
fn displacements(body: &mut [Line]) {
    let constant = |instruction: &Instruction| {
        let is_load = matches!(instruction.opcode.as_str(), "MOVI32ri" | "MOV32ri");
        Some((result(instruction).filter(|_| is_load)?.0.to_owned(), instruction.operands[0].parse().ok()?))
    };
    let constants: HashMap<String, i16> =
        instructions(body).filter_map(|instruction| constant(instruction)).collect();
    for instruction in instructions(body) {
        displace(instruction, &constants);
    }
}

fn displace(instruction: &mut Instruction, constants: &HashMap<String, i16>) -> Option<()> {
    let (stem, _, modes) = instruction.opcode_parts();
    // How many operands stand before those of the modes, and which letters name none.
    let modes = match stem {
        "MOV" | "LEA" => &modes[usize::from(stem == "MOV") * instruction.results.len()..],
        "MOVZX" | "MOVSX" => &instruction.opcode["MOVZXd32".len()..],
        "ADD" | "SUB" | "AND" | "OR" | "XOR" => modes,
        _ => return None,
    };
    let place = modes.find('f')?;
    let first: usize = modes[..place].chars().map(mode_operands).sum::<Option<usize>>()?;
    let [offset, _base, index, ..] = instruction.operands.get(first..)? else { return None };
    let sum = offset.parse::<i16>().ok()?.checked_add(*constants.get(index)?)?;
    let letter = instruction.opcode.len() - modes.len() + place;
    instruction.opcode.replace_range(letter..=letter, "p");
    instruction.operands[first] = sum.to_string();
    instruction.operands.remove(first + 2);
    displace(instruction, constants)
}

/// A subtraction whose result nobody reads is a comparison, unless something may read its X flag.
fn comparisons(body: &mut [Line]) {
    if instructions(body).any(|instruction| matches!(instruction.opcode_parts().0, "ADDX" | "SUBX" | "NEGX"))
    {
        return;
    }
    let operands = instructions(body).flat_map(|instruction| &instruction.operands);
    let read: HashSet<String> =
        operands.filter_map(|operand| Some(register(operand)?.split('.').next()?.into())).collect();
    for instruction in instructions(body) {
        let is_unread = result(instruction).is_some_and(|(name, _)| !read.contains(name));
        if let (true, ("SUB", Some(width), modes @ ("di" | "dd"))) = (is_unread, instruction.opcode_parts()) {
            let mut operands = instruction.operands.clone();
            operands.swap(0, 1);
            let modes = if modes == "dd" && width > 8 { "dr" } else { modes };
            *instruction = Instruction::without_result(&format!("CMP{width}{modes}"), operands);
        }
    }
}

/// The backend moves an address into a data register to add to it.
fn address_sums(body: Vec<Line>) -> Vec<Line> {
    // For a virtual register, one of the address class that has the same value.
    let mut twins: HashMap<String, String> = HashMap::new();
    let mut out = Vec::new();
    for line in body {
        let Some((instruction, (name, class))) = line.instruction().and_then(|it| Some((it, result(it)?)))
        else {
            out.push(line);
            continue;
        };
        let operands: Vec<&str> = instruction.operands.iter().map(String::as_str).collect();
        let base = operands.first().and_then(|&first| twins.get(first)).cloned();
        let sum = format!("%sum{}", out.len());
        let twin = match (instruction.opcode.as_str(), base, &operands[..]) {
            ("COPY", Some(base), _) => base,
            ("ADD32di", Some(base), [_, offset, DEAD_FLAGS]) if offset.parse::<i16>().is_ok() => {
                out.push(Line::Instruction(Instruction::new(
                    &format!("{sum}:ar32"),
                    "LEA32p",
                    &[offset, &base],
                )));
                sum
            }
            _ => {
                twins.extend((class == "ar32").then(|| (name.into(), name.into())));
                out.push(line);
                continue;
            }
        };
        out.push(Line::Instruction(Instruction::new(&instruction.results[0], "COPY", &[&twin])));
        twins.insert(name.into(), twin);
    }
    out
}

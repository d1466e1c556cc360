//! Undoes the laundering of stack addresses, now that selection can no longer misuse them.

use super::model::{Instruction, Line, mode_operands, register};
use std::collections::HashMap;

/// Virtual registers that hold a place in a stack object: the object, and the offset within it.
type Places = HashMap<String, (String, i32)>;

/// Addresses stack objects directly wherever the offset is constant.
pub fn fold(mut body: Vec<Line>) -> Vec<Line> {
    let mut places = Places::new();
    // Blocks need not stand in the order in which they run.
    loop {
        let known = places.len();
        let found: Vec<_> = body.iter().filter_map(|line| place(line.instruction()?, &places)).collect();
        places.extend(
            found.into_iter().map(|(result, place)| (register(&result).unwrap_or_default().into(), place)),
        );
        if places.len() == known {
            break;
        }
    }
    for line in &mut body {
        let Line::Instruction(instruction) = line else { continue };
        if let Some((result, (object, offset))) = place(instruction, &places) {
            let result = if result.contains(':') { result } else { format!("{result}:ar32") };
            if result.ends_with(":ar32") {
                *instruction = Instruction::new(&result, "LEA32p", &[&offset.to_string(), &object]);
            }
        } else {
            address_directly(instruction, &places);
        }
        for operand in &mut instruction.operands {
            if register(operand).is_some_and(|name| places.contains_key(name)) {
                *operand = operand.replace("killed ", "");
            }
        }
    }
    body
}

/// The virtual register that this instruction sets to a known place, and that place.
fn place(instruction: &Instruction, places: &Places) -> Option<(String, (String, i32))> {
    let known = |operand: &str| places.get(register(operand)?).cloned();
    let moved = |operand: &str, by: &str| {
        let (object, offset) = known(operand)?;
        Some((object, offset.checked_add(by.parse().ok()?)?))
    };
    let operands: Vec<&str> = instruction.operands.iter().map(String::as_str).collect();
    let (result, place) = match (instruction.opcode.as_str(), &operands[..]) {
        ("INLINEASM", ["&\"\"", "0 /* attdialect */", _, result, _, input])
            if input.ends_with("(tied-def 3)") =>
        {
            (result.strip_prefix("def ")?, known(input)?)
        }
        ("LEA32p", [offset, object]) if object.starts_with("%stack.") => {
            (instruction.results[0].as_str(), (object.to_string(), offset.parse().ok()?))
        }
        ("LEA32p", [by, source]) => (instruction.results[0].as_str(), moved(source, by)?),
        ("COPY", [source]) => (instruction.results[0].as_str(), known(source)?),
        ("ADD32ai" | "ADD32di", [source, by, "implicit-def dead $ccr"]) => {
            (instruction.results[0].as_str(), moved(source, by)?)
        }
        _ => return None,
    };
    result.starts_with('%').then(|| (result.to_owned(), place))
}

/// Rewrites a move's `(register)` and `(offset,register)` operands.
fn address_directly(instruction: &mut Instruction, places: &Places) -> Option<()> {
    let opcode = &instruction.opcode;
    let first_mode = if opcode.starts_with("MOVZXd") || opcode.starts_with("MOVSXd") {
        "MOVZXd32".len()
    } else {
        let stem = ["MOV8", "MOV16", "MOV32"].into_iter().find(|stem| opcode.starts_with(stem))?;
        (opcode.len() == stem.len() + 2).then_some(stem.len() + instruction.results.len())?
    };
    let mut renamed = opcode[..first_mode].to_owned();
    let (mut old, mut new) = (instruction.operands.iter().cloned(), Vec::new());
    for mode in opcode[first_mode..].chars() {
        let count = if mode.is_ascii_digit() { 0 } else { mode_operands(mode)? };
        let group: Vec<String> = old.by_ref().take(count).collect();
        let base = group.last().and_then(|operand| places.get(register(operand)?));
        let displacement =
            if mode == 'p' { group[0].parse::<i32>().ok() } else { (mode == 'j').then_some(0) };
        if let (Some((object, offset)), Some(displacement)) = (base, displacement) {
            renamed.push('p');
            new.extend([(offset + displacement).to_string(), object.clone()]);
        } else {
            renamed.push(mode);
            new.extend(group);
        }
    }
    new.extend(old);
    (instruction.opcode, instruction.operands) = (renamed, new);
    Some(())
}

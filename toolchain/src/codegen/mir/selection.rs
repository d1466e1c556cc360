//! Replaces instructions that were selected wrongly, and drops what doesn't parse back.

use super::model::{Instruction, Line, register};

pub fn repair(body: Vec<Line>) -> Vec<Line> {
    let mut out = Vec::new();
    for line in body {
        let Line::Instruction(mut instruction) = line else {
            out.push(line);
            continue;
        };
        strip_metadata(&mut instruction);
        let temporary = format!("%repair{}", out.len());
        if instruction.opcode == "BTST32di" && register(&instruction.operands[1]).is_some() {
            // The form for a constant bit number was given a register, of any class.
            let copy = Instruction::new(&format!("{temporary}:dr32"), "COPY", &[&instruction.operands[1]]);
            out.push(Line::Instruction(copy));
            instruction.opcode = "BTST32dd".into();
            instruction.operands[1] = temporary;
        } else if let Some(bits) = instruction.opcode.strip_prefix("SETCS_C") {
            // It would become `subx`, which reads X, and the `cmp` before it doesn't set X.
            let set = |result: &str| Instruction::new(result, "SETd8cs", &["implicit $ccr"]);
            let result = &instruction.results[0];
            instruction = match bits.trim_end_matches('d') {
                "8" => set(result),
                bits => {
                    out.push(Line::Instruction(set(&format!("{temporary}:dr8"))));
                    Instruction::new(
                        result,
                        &format!("MOVSXd{bits}d8"),
                        &[&temporary, "implicit-def dead $ccr"],
                    )
                }
            };
        }
        out.push(Line::Instruction(instruction));
    }
    out
}

/// Metadata made during selection is printed as its address: `<0x55d0>` or `!range <0x55d0>`.
fn strip_metadata(instruction: &mut Instruction) {
    instruction.operands.retain(|operand| !operand.starts_with("<0x"));
    if let Some(memory) = &mut instruction.memory {
        while let Some(at) = memory.find(" <0x")
            && let (Some(start), Some(length)) = (memory[..at].rfind(", !"), memory[at..].find('>'))
        {
            memory.replace_range(start..=at + length, "");
        }
    }
}

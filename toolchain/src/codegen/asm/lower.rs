//! Turns copies and flag reads into real instructions that keep the flags wherever they are live.

use super::check::{self, Surroundings};
use super::effects::Set;
use super::liveness::live_after;
use super::model::{Instruction, Op, Operand, Register, Size};
use anyhow::Result;

const SCRATCH: Operand = Operand::Direct(Register::SCRATCH);

pub fn lower(code: &[Instruction]) -> Result<Vec<Instruction>> {
    let (mut out, code) = (Vec::new(), &branch_first(code)?);
    for (instruction, live) in code.iter().zip(live_after(code)) {
        let lowered = match instruction.parts() {
            (Op::Copy, size, [source, target]) if live.meets(Set::NZVC) && !target.is_address() => {
                copy_keeping_flags(size, source, target, live)
            }
            (Op::Copy, size, [source, target]) => {
                out.push(Instruction::new(Op::Move, size, [source, target]));
                continue;
            }
            // `move sr` would trap from the 68010 on.
            (Op::ReadFlags, _, [target]) => {
                around_flags(Instruction::new(Op::Move, Size::Word, [&SCRATCH, target]))
            }
            _ => {
                out.push(instruction.clone());
                continue;
            }
        };
        let around = Surroundings { live, ..Surroundings::default() };
        check::rewrite(std::slice::from_ref(instruction), &lowered, &around)?;
        out.extend(lowered);
    }
    Ok(out)
}

/// Copies that could keep the flags for a branch only in the slow way are done after it, on both its ways.
fn branch_first(code: &[Instruction]) -> Result<Vec<Instruction>> {
    let (live, mut out, mut at) = (live_after(code), Vec::new(), 0);
    while at < code.len() {
        let end = at + code[at..].iter().take_while(|it| it.op == Op::Copy).count();
        if let (Op::Copy, size, [source, target]) = code[at].parts()
            && let Some(Op::Branch(condition)) = code.get(end).map(|branch| branch.op)
            && !target.is_address()
            && !live[end].meets(Set::NZVC)
            && copy_keeping_flags(size, source, target, live[at])[0].op == Op::CallFlagHelper
        {
            let skip = Operand::Absolute(format!(".L{}.skip{at}", code[0].label().unwrap_or_default()));
            let [branch, label] =
                [Op::Branch(condition.opposite()), Op::Label].map(|op| Instruction::long(op, [&skip]));
            let (copies, jump) = (&code[at..end], Instruction { op: Op::Jump, ..code[end].clone() });
            let new = [&[branch], copies, &[jump, label], copies].concat();
            check::rewrite(
                &code[at..=end],
                &new,
                &Surroundings { live: live[end], ..Surroundings::default() },
            )?;
            out.extend(new);
            at = end;
        } else {
            out.push(code[at].clone());
        }
        at += 1;
    }
    Ok(out)
}

fn copy_keeping_flags(size: Size, source: &Operand, target: &Operand, live: Set) -> Vec<Instruction> {
    let list = |register: &Register| Operand::List(1 << register.0);
    match (source, target) {
        (Operand::Direct(register), Operand::Based(..) | Operand::Indexed(..)) if size != Size::Byte => {
            vec![Instruction::new(Op::Movem, size, [&list(register), target])]
        }
        (Operand::Based(..) | Operand::Indexed(..), Operand::Direct(register)) if size == Size::Long => {
            vec![Instruction::long(Op::Movem, [source, &list(register)])]
        }
        // This way replaces the whole register, so the rest of it must be dead.
        (_, &Operand::Direct(register))
            if !(live.meets(Set::whole(register) - Set::part(register, size))
                || size == Size::Byte && source.is_memory()) =>
        {
            let load = Instruction::new(Op::Move, size.max(Size::Word), [source, &SCRATCH]);
            vec![load, Instruction::long(Op::Exg, [&SCRATCH, target])]
        }
        _ => around_flags(Instruction::new(Op::Move, size, [source, target])),
    }
}

/// The slow way, which is always right: the flags wait in the scratch register.
fn around_flags(instruction: Instruction) -> Vec<Instruction> {
    let call = |name: &str| Instruction::long(Op::CallFlagHelper, [&Operand::Absolute(name.into())]);
    vec![call("__read_flags"), instruction, call("__write_flags")]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codegen::asm::parse;

    /// How a copy between a compare and its use comes out, if `after` follows.
    fn lowered(copy: &str, after: &str) -> String {
        let code =
            parse::function(&["cmpi.l #1, %d0", copy, "seq %d0", after, "moveq #0, %d1", "rts"]).unwrap();
        let code = lower(&code).unwrap();
        let lines: Vec<String> = code[1..code.len() - 4].iter().map(Instruction::text).collect();
        lines.join("; ")
    }

    #[test]
    fn a_byte_copy_spares_upper_bits_that_matter() {
        assert_eq!(lowered("move.b %d2, %d1", "move.b %d1, (%a0)"), "move.w %d2,%a5; exg %a5,%d1");
        assert_eq!(
            lowered("move.b %d2, %d1", "move.l %d1, (%a0)"),
            "jbsr __read_flags; move.b %d2,%d1; jbsr __write_flags"
        );
    }

    #[test]
    fn loads_and_stores_keep_the_flags() {
        assert_eq!(lowered("move.l (4,%a0), %d1", "move.l %d1, (%a0)"), "movem.l (4,%a0),%d1");
        assert_eq!(lowered("move.w %d1, (%a0)", "move.l %d1, (%a0)"), "movem.w %d1,(%a0)");
        assert_eq!(
            lowered("move.b (%a1), (%a0)", "move.l %d1, (%a0)"),
            "jbsr __read_flags; move.b (%a1),(%a0); jbsr __write_flags"
        );
    }
}

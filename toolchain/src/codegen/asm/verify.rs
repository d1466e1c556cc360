//! Refuses a function whose flags, stack or branches can't be shown to be right.

use super::effects::{Effects, Set};
use super::liveness::live_after_with;
use super::model::{Instruction, Op, Operand, Register};
use anyhow::{Result, ensure};

pub fn verify(code: &[Instruction]) -> Result<()> {
    // Saved flags need not all be meaningful, so saving them doesn't count as reading them.
    let live = live_after_with(code, |instruction| {
        let mut effects = Effects::of(instruction);
        if instruction.op == Op::ReadFlags {
            effects.reads = effects.reads - Set::FLAGS;
        }
        effects
    });
    ensure!(live.first().is_none_or(|live| !live.meets(Set::FLAGS)), "flags are read that nothing sets");
    for (at, (instruction, &live)) in code.iter().zip(&live).enumerate() {
        let written = Effects::of(instruction).writes;
        let text = || instruction.text();
        if written.meets(Set::FLAGS) && live.meets(Set::FLAGS) {
            // The backend has no `roxr`. It is always asked for together with the shift before it.
            let is_carried = code.get(at + 1).is_some_and(|next| next.op == Op::Roxr);
            ensure!(
                may_produce(instruction.op) || is_carried,
                "`{}` destroys flags that are needed later",
                text()
            );
            ensure!(
                !(live - written).meets(Set::FLAGS) || extends_a_sum(instruction.op),
                "`{}` doesn't set all the flags that are read after it",
                text()
            );
        }
        if written.meets(Set::whole(Register::STACK)) {
            ensure!(adjusts_stack(instruction), "`{}` moves the stack by an unknown amount", text());
        }
        if let (Op::Jump | Op::Branch(_), target) = (instruction.op, instruction.label()) {
            let is_local = code.iter().any(|other| other.op == Op::Label && other.label() == target);
            ensure!(is_local, "`{}` leaves the function", text());
        }
    }
    Ok(())
}

/// Refuses lowered code that needs the scratch register for the flags and for an address at once.
pub fn scratch(code: &[Instruction]) -> Result<()> {
    let is_far = |operand: &Operand| matches!(operand, Operand::Based(_, Register::SCRATCH));
    let clashes =
        |pair: &[Instruction]| pair[0].op == Op::CallFlagHelper && pair[1].operands.iter().any(is_far);
    ensure!(!code.windows(2).any(clashes), "flags are live at an access that lies over 32 KB away");
    Ok(())
}

fn may_produce(op: Op) -> bool {
    use Op::*;
    extends_a_sum(op) || matches!(op, Add | Sub | Neg | Cmp | Btst | And | Or | Eor | WriteFlags)
}

/// These carry Z on from the instruction before.
fn extends_a_sum(op: Op) -> bool {
    matches!(op, Op::Addx | Op::Subx | Op::Negx)
}

fn adjusts_stack(instruction: &Instruction) -> bool {
    match instruction.parts() {
        (Op::Add | Op::Sub, _, [Operand::Number(_), _]) | (Op::Link | Op::Unlk | Op::Pea, ..) => true,
        // From the frame pointer, or a push or pop.
        (Op::Lea, ..) => true,
        (Op::Copy, _, [source, target]) => !source.is_data() || target.is_memory(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codegen::asm::parse;

    fn complaint(source: &str) -> String {
        let lines: Vec<&str> = source.split("; ").collect();
        parse::function(&lines)
            .and_then(|code| verify(&code))
            .map_or_else(|error| format!("{error:#}"), |()| String::new())
    }

    #[test]
    fn flags_may_cross_moves_and_labels() {
        assert_eq!(complaint("f:; cmpi.l #1, %d0; move.l %d1, %d0; a:; bne a; rts"), "");
    }

    #[test]
    fn what_cannot_be_proved_is_refused() {
        for (source, reason) in [
            ("f:; cmpi.l #1, %d0; subx.l %d0, %d0; rts", "flags are read that nothing sets"),
            ("f:; add.l %d1, %d1; cmpi.l #1, %d0; subx.l %d0, %d0; rts", "doesn't set all the flags"),
            ("f:; cmpi.l #1, %d0; jsr g; seq %d0; rts", "destroys flags"),
            ("f:; cmpi.l #1, %d0; lsl.l #1, %d1; seq %d0; rts", "destroys flags"),
            ("f:; move.l %d0, %sp; rts", "unknown amount"),
            ("f:; bra g", "leaves the function"),
            ("f:; muls.l %d1, %d0; rts", "68020"),
            ("f:; move.w %d0, %sr; rts", "not a register"),
            ("f:; move.l %d0, %a5; rts", "reserved"),
            ("f:; jmp (%a0)", "unknown instruction"),
        ] {
            assert!(complaint(source).contains(reason), "{source}: {}", complaint(source));
        }
    }
}

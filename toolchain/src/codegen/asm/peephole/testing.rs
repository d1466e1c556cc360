//! Rules that find out what a branch needs to know with less work.

use super::{REACH, Rewrite};
use crate::codegen::asm::effects::{Effects, Set};
use crate::codegen::asm::model::{Condition, Instruction, Op, Operand, Size};
use Operand::Number;

/// The same branch, on `condition` where it was on "not equal", and on the opposite where it was on "equal".
fn branch_if_set(branch: &Instruction, condition: Condition) -> Option<Instruction> {
    let condition = match branch.op {
        Op::Branch(Condition::NOT_EQUAL) => condition,
        Op::Branch(Condition::EQUAL) => condition.opposite(),
        _ => return None,
    };
    Some(Instruction { op: Op::Branch(condition), ..branch.clone() })
}

/// A truth value that has just been made needn't be tested: the flags still say it.
pub fn fresh_truth(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Scc(condition), _, [truth]) = code[0].parts() else { return None };
    let test = code.get(1)?;
    let is_masked = *test == Instruction::new(Op::And, Size::Byte, [&Number(1), truth])
        && !live[1].meets(truth.registers());
    if !is_masked && *test != Instruction::new(Op::Cmp, Size::Byte, [&Number(0), truth]) {
        return None;
    }
    let end = 2 + code[2..].iter().take_while(|copy| copy.op == Op::Copy).count();
    let branch = branch_if_set(code.get(end)?, condition)?;
    (!live[end].meets(Set::NZVC)).then(|| (end + 1, [&code[..1], &code[2..end], &[branch]].concat()))
}

/// Flags that have just been saved needn't be restored.
pub fn saved_flags(code: &[Instruction], _: &[Set]) -> Rewrite {
    let (Op::ReadFlags, _, [holder]) = code[0].parts() else { return None };
    let is_apart = |it: &&Instruction| it.op == Op::Copy && !Effects::of(it).writes.meets(holder.registers());
    let end = 1 + code[1..].iter().take_while(is_apart).count();
    let (Op::WriteFlags, _, [same]) = code.get(end)?.parts() else { return None };
    (same == holder && holder.is_data()).then(|| (end + 1, code[..end].to_vec()))
}

/// A comparison with zero is `tst`. For an address register, a move to a spare data register does it.
pub fn with_zero(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Cmp, size, [Number(0), target]) = code[0].parts() else { return None };
    if !target.is_address() {
        return Some((1, vec![Instruction::new(Op::Tst, size, [target])]));
    }
    let spare = live[0].spare_data()?;
    Some((1, vec![Instruction::long(Op::Move, [target, &spare])]))
}

/// No `tst` is needed where an instruction before it has set those flags.
pub fn tested_already(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (op, size, operands) = code[0].parts();
    let (unlike_tst, tested) = match (op, operands) {
        (_, [.., target]) if target.is_address() => return None,
        (Op::Move, _) => (Set::NONE, operands),
        (Op::And | Op::Or | Op::Eor | Op::Not | Op::Ext, _) => (Set::NONE, &operands[operands.len() - 1..]),
        (Op::Add | Op::Sub | Op::Neg | Op::Lsl | Op::Lsr | Op::Asr, _) => {
            (Set::V | Set::C, &operands[operands.len() - 1..])
        }
        _ => return None,
    };
    let is_silent = |other: &&Instruction| {
        let effects = Effects::of(other);
        let data = tested.iter().filter(|it| it.is_data()).fold(Set::FLAGS, |all, it| all | it.registers());
        !effects.steers && !effects.writes.meets(data)
    };
    let end = 1 + code[1..].iter().take(REACH).take_while(is_silent).count();
    let (Op::Tst, used, [target]) = code.get(end)?.parts() else { return None };
    let fits = used == size && target.is_data() && tested.contains(target) && !live[end].meets(unlike_tst);
    fits.then(|| (end + 1, code[..end].to_vec()))
}

/// The lowest bit of a spent register is shifted out, and the highest bit of any is its sign.
pub fn outer_bit(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (bit, target, is_spent) = match code[0].parts() {
        (Op::Btst, _, [Number(bit), target]) => (*bit, target, !live[0].meets(target.registers() | Set::X)),
        (Op::And, size, [Number(mask), target])
            if target.is_data() && !live[0].meets(target.registers() | Set::X) =>
        {
            let mask = Some(*mask as u32 & size.mask()).filter(|mask| mask.is_power_of_two())?;
            (mask.ilog2() as i32, target, true)
        }
        _ => return None,
    };
    let (test, condition) = match (bit, target.is_data()) {
        (0, true) if is_spent => {
            (Instruction::new(Op::Lsr, Size::Byte, [&Number(1), target]), Condition::CARRY)
        }
        (7, _) => (Instruction::new(Op::Tst, Size::Byte, [target]), Condition::MINUS),
        (15, true) => (Instruction::new(Op::Tst, Size::Word, [target]), Condition::MINUS),
        (31, true) => (Instruction::long(Op::Tst, [target]), Condition::MINUS),
        _ => return None,
    };
    let branch = branch_if_set(code.get(1)?, condition)?;
    (!live[1].meets(Set::NZVC)).then(|| (2, vec![test, branch]))
}

/// A word that is counted down to -1 makes `dbra`. Moves in between go first.
pub fn count_down(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Add, Size::Word, [Number(-1), counter]) = code[0].parts() else { return None };
    let is_apart = |other: &&Instruction| {
        let effects = Effects::of(other);
        !effects.steers
            && !(effects.reads | effects.writes).meets(counter.registers())
            && !effects.reads.meets(Set::FLAGS)
    };
    let end = 1 + code[1..].iter().take(REACH).take_while(is_apart).count();
    let (Op::Branch(Condition::NOT_EQUAL), _, [label]) = code.get(end + 1)?.parts() else { return None };
    let fits = counter.is_data()
        && code[end] == Instruction::new(Op::Cmp, Size::Word, [&Number(-1), counter])
        && !live[end + 1].meets(Set::FLAGS);
    fits.then(|| (end + 2, [&code[1..end], &[Instruction::long(Op::Dbra, [counter, label])]].concat()))
}

//! Rules for comparisons, masks, sums and shifts.

use super::Rewrite;
use super::copies::narrowed;
use crate::codegen::asm::effects::{Effects, Set};
use crate::codegen::asm::model::{Instruction, Op, Operand, Register, Size};
use Operand::{Based, Direct, Number};

/// The backend compares by subtracting from a copy.
pub fn compare(code: &[Instruction], live: &[Set]) -> Rewrite {
    let written = Effects::of(&code[0]).writes - Set::FLAGS;
    match code[0].parts() {
        (Op::Sub, size, [source, target]) if target.is_data() && !live[0].meets(written | Set::X) => {
            Some((1, vec![Instruction::new(Op::Cmp, size, [source, target])]))
        }
        (Op::Neg, size, [target]) if target.is_data() && !live[0].meets(written | (Set::FLAGS - Set::Z)) => {
            Some((1, vec![Instruction::new(Op::Cmp, size, [&Number(0), target])]))
        }
        (Op::Copy, size, [value, temporary]) if temporary.is_data() => {
            let (Op::Cmp, used, [source, target]) = code.get(1)?.parts() else { return None };
            let value = narrowed(value, size, used)?;
            let is_legal = value.is_data()
                || (value.is_address() && used == Size::Long)
                || (matches!(value, Based(..) | Operand::Indexed(..)) && source.is_constant());
            let fits = is_legal && target == temporary && !written.meets(live[1] | source.registers());
            fits.then(|| (2, vec![Instruction::new(Op::Cmp, used, [source, &value])]))
        }
        _ => None,
    }
}

/// An unsigned byte or word needn't be extended to be compared with a constant.
pub fn narrow_compare(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::And, size, [Number(mask @ (0xFF | 0xFFFF)), target]) = code[0].parts() else { return None };
    let (Op::Cmp, used, [Number(value), same]) = code.get(1)?.parts() else { return None };
    let narrow = if *mask == 0xFF { Size::Byte } else { Size::Word };
    let fits = (used, same) == (size, target)
        && target.is_data()
        && (0..=*mask).contains(value)
        && !live[1].meets(Effects::of(&code[0]).writes - Set::Z - Set::C);
    fits.then(|| (2, vec![Instruction::new(Op::Cmp, narrow, [&Number(narrow.wrap(*value)), target])]))
}

/// Two masks in a row become one, and a mask that clears only dead bits goes.
pub fn masks(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::And, size, [Number(mask), target @ Direct(register)]) = code[0].parts() else { return None };
    if let Some((Op::And, wide, [Number(second), same])) = code.get(1).map(Instruction::parts)
        && same == target
        && wide >= size
    {
        let both = (mask | !size.mask() as i32) & second;
        return Some((2, vec![Instruction::new(Op::And, wide, [&Number(both), target])]));
    }
    let kept = match mask {
        _ if mask & 0xFFFF == 0xFFFF => Size::Word,
        _ if mask & 0xFF == 0xFF => Size::Byte,
        _ => return None,
    };
    let changed = Set::part(*register, size) - Set::part(*register, kept);
    (!live[0].meets(changed | Set::NZVC)).then(|| (1, Vec::new()))
}

/// Clearing a register before a narrow load is shorter than masking it afterwards.
pub fn zero_extension(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Copy, size, [source, target]) = code[0].parts() else { return None };
    let (Op::And, wide, [Number(mask @ (0xFF | 0xFFFF)), same]) = code.get(1)?.parts() else { return None };
    let narrow = if *mask == 0xFF { Size::Byte } else { Size::Word };
    let load = Instruction::new(Op::Copy, narrow, [&narrowed(source, size, narrow)?, target]);
    let fits = wide > narrow
        && wide >= size
        && same == target
        && target.is_data()
        && !source.registers().meets(target.registers())
        && !live[1].meets(Set::NZVC);
    fits.then(|| (2, vec![Instruction::new(Op::Copy, wide, [&Number(0), target]), load]))
}

/// An address register plus a constant is one `lea`.
pub fn address_sum(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (offset, base, sum) = match code[0].parts() {
        (Op::Copy, Size::Long, [Direct(base), sum @ Direct(_)]) if !base.is_data() => (0, *base, sum),
        (Op::Lea, _, [Based(offset, base), sum]) => (*offset, *base, sum),
        _ => return None,
    };
    if let (0, (Op::Add, Size::Long, [Direct(index), same])) = (offset, code.get(1)?.parts())
        && let Some((Op::Add, Size::Long, [Number(more @ -128..128), again])) =
            code.get(2).map(Instruction::parts)
        && [same, again] == [sum; 2]
        && sum.is_address()
        && ![sum, &Direct(Register::STACK)].contains(&&Direct(*index))
    {
        return Some((3, vec![Instruction::long(Op::Lea, [&Operand::Indexed(*more, base, *index), sum])]));
    }
    let (Op::Add, Size::Long, [Number(more), same]) = code.get(1)?.parts() else { return None };
    let place = Based(i16::try_from(offset.checked_add(*more)?).ok()?.into(), base);
    match code.get(2).map(Instruction::parts) {
        _ if same != sum => None,
        _ if sum.is_address() => Some((2, vec![Instruction::long(Op::Lea, [&place, sum])])),
        Some((Op::Copy, Size::Long, [from, to]))
            if from == sum && to.is_address() && !live[2].meets(sum.registers() | Set::FLAGS) =>
        {
            Some((3, vec![Instruction::long(Op::Lea, [&place, to])]))
        }
        _ => None,
    }
}

/// A shift by one is a sum.
pub fn doubling(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Lsl, size, [Number(1), target]) = code[0].parts() else { return None };
    (!live[0].meets(Set::FLAGS)).then(|| (1, vec![Instruction::new(Op::Add, size, [target, target])]))
}

/// For equality the order is free, and so what is in memory needn't be loaded.
pub fn equality(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Copy, size, [value, temporary @ Direct(_)]) = code[0].parts() else { return None };
    let (Op::Cmp, used, [other @ Direct(_), same]) = code.get(1)?.parts() else { return None };
    let fits = (used, same) == (size, temporary)
        && value.is_memory()
        && other != temporary
        && (size == Size::Long || (other.is_data() && temporary.is_data()))
        && !value.changes_its_register()
        && !live[1].meets(Effects::of(&code[0]).writes | (Set::NZVC - Set::Z));
    fits.then(|| (2, vec![Instruction::new(Op::Cmp, size, [value, other])]))
}

/// A word needn't be extended to be compared with a small constant.
pub fn signed_compare(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Ext, Size::Long, [target @ Direct(register)]) = code[0].parts() else { return None };
    let (Op::Cmp, Size::Long, [value @ Number(-0x8000..0x8000), same]) = code.get(1)?.parts() else {
        return None;
    };
    let (Op::Branch(condition) | Op::Scc(condition)) = code.get(2)?.op else { return None };
    // N and V may each come out otherwise, but not whether they differ.
    let fits = same == target
        && ![Set::N, Set::V].contains(&condition.flags())
        && !live[2].meets(Set::NZVC)
        && live[1].size_of(*register) < Size::Long;
    fits.then(|| (3, vec![Instruction::new(Op::Cmp, Size::Word, [value, target]), code[2].clone()]))
}

/// The backend tests a truth value by masking it, negating it, and comparing that with zero.
pub fn truth(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (op, size, [.., target]) = code[0].parts() else { return None };
    match op {
        _ if !target.is_data() || *code.get(1)? != Instruction::new(Op::Cmp, size, [&Number(0), target]) => {
            None
        }
        Op::And => Some((2, vec![code[0].clone()])),
        Op::Neg if !live[1].meets(Effects::of(&code[0]).writes - Set::Z) => Some((2, vec![code[1].clone()])),
        _ => None,
    }
}

/// Two constants that are added in a row become one.
pub fn sums(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Add, Size::Long, [Number(first), target @ Direct(_)]) = code[0].parts() else { return None };
    if *first == 0 && !live[0].meets(Set::FLAGS) {
        return Some((1, Vec::new()));
    }
    let (Op::Add, Size::Long, [Number(second), same]) = code.get(1)?.parts() else { return None };
    let sum = Instruction::long(Op::Add, [&Number(first.wrapping_add(*second)), target]);
    (same == target && !live[1].meets(Set::FLAGS)).then(|| (2, vec![sum]))
}

/// Work on a register whose high word is dead takes less time as a word.
pub fn narrow(code: &[Instruction], live: &[Set]) -> Rewrite {
    use Op::*;
    let (Add | Sub | And | Or | Eor | Not | Neg | Lsl, Size::Long, [sources @ .., Direct(target)]) =
        code[0].parts()
    else {
        return None;
    };
    let fits = target.is_data()
        && sources.iter().all(|source| source.is_data() || (code[0].op == Lsl && source.is_constant()))
        && live[0].size_of(*target) < Size::Long
        && !live[0].meets(Set::FLAGS);
    fits.then(|| (1, vec![Instruction { size: Size::Word, ..code[0].clone() }]))
}

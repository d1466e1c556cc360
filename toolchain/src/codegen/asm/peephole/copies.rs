//! Rules that remove or move copies.

use super::Rewrite;
use crate::codegen::asm::effects::{Effects, Set};
use crate::codegen::asm::model::{Instruction, Op, Operand, Register, Size};

/// An instruction whose results nothing needs. A load may be volatile, unless it is from the stack.
pub fn dead(code: &[Instruction], live: &[Set]) -> Rewrite {
    let effects = Effects::of(&code[0]);
    let is_reload = matches!(code[0].parts(), (Op::Copy, _, [Operand::Based(_, Register::STACK), _]));
    // A register that is copied to itself can change only in its upper word.
    let is_idle = code[0].is_idle_copy()
        || matches!(code[0].parts(), (Op::Copy, _, [from @ Operand::Direct(register), to])
            if from == to && live[0].size_of(*register) < Size::Long);
    // An extension leaves what it extends as it was.
    let changed = match code[0].parts() {
        (Op::Ext, Size::Long, &[Operand::Direct(register)]) => {
            effects.writes - Set::part(register, Size::Word)
        }
        (Op::Ext, _, &[Operand::Direct(register)]) => effects.writes - Set::part(register, Size::Byte),
        _ => effects.writes,
    };
    let is_needed = effects.steers
        || effects.stores
        || (effects.loads && !is_reload)
        || changed.meets(live[0] | Set::whole(Register::STACK));
    (is_idle || !is_needed).then(|| (1, Vec::new()))
}

/// `copy x,t` and `op t,y` become `op x,y`.
pub fn forward(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Copy, size, [source, temporary @ Operand::Direct(_)]) = code[0].parts() else {
        return None;
    };
    let (op, used, [first, target]) = code.get(1)?.parts() else { return None };
    let is_plain = !source.changes_its_register();
    if first != temporary || !is_plain || (live[1] | target.registers()).meets(Effects::of(&code[0]).writes) {
        return None;
    }
    let source = narrowed(source, size, used)?;
    let is_legal = match op {
        Op::Copy => true,
        Op::Add | Op::Sub | Op::Cmp => !target.is_memory() && !source.is_constant(),
        Op::Mulu | Op::Muls | Op::Divu | Op::Divs => !source.is_address(),
        Op::And | Op::Or => target.is_data() && !source.is_address() && !source.is_constant(),
        _ => false,
    };
    is_legal.then(|| (2, vec![Instruction::new(op, used, [&source, target])]))
}

/// `copy x,t`, `op s,t` and `copy t,y` become `copy x,y` and `op s,y`.
pub fn rename(code: &[Instruction], live: &[Set]) -> Rewrite {
    use Op::*;
    let (Copy, Size::Long, [value, temporary @ Operand::Direct(_)]) = code[0].parts() else { return None };
    let (op, size, [sources @ .., target]) = code.get(1)?.parts() else { return None };
    let (Copy, Size::Long, [from, result @ Operand::Direct(register)]) = code.get(2)?.parts() else {
        return None;
    };
    let is_legal = match op {
        Add | Sub if result.is_address() => size == Size::Long && !live[1].meets(Set::FLAGS),
        Add | Sub | And | Or | Eor | Not | Neg | Ext | Swap | Lsl | Lsr | Asr => {
            temporary.is_data() && result.is_data()
        }
        _ => false,
    };
    let both = temporary.registers() | result.registers();
    let fits = is_legal
        && [target, from] == [temporary; 2]
        && *register != Register::STACK
        && !live[2].meets(temporary.registers())
        && sources.iter().all(|source| !source.registers().meets(both));
    let operands = sources.iter().chain([result]).cloned().collect();
    fits.then(|| (3, vec![Instruction::long(Copy, [value, result]), Instruction { op, size, operands }]))
}

/// The operand that gives the low `used` part of what `source` gives at `size`.
pub fn narrowed(source: &Operand, size: Size, used: Size) -> Option<Operand> {
    match *source {
        _ if used == size => Some(source.clone()),
        _ if used > size => None,
        Operand::Direct(register) if register.is_data() || used == Size::Word => Some(source.clone()),
        Operand::Number(value) => Some(Operand::Number(used.wrap(value))),
        Operand::Based(offset, Register::STACK) => {
            Some(Operand::Based(offset + size.bytes() - used.bytes(), Register::STACK))
        }
        _ => None,
    }
}

/// A value that was just put into a register or a stack slot needn't be fetched back.
pub fn reload(code: &[Instruction], _: &[Set]) -> Rewrite {
    let (Op::Copy, Size::Long, [source @ Operand::Direct(_), place]) = code[0].parts() else { return None };
    let (Op::Copy, Size::Long, [again, target]) = code.get(1)?.parts() else { return None };
    match place {
        _ if again != place => None,
        Operand::Direct(_) if target == source => Some((2, vec![code[0].clone()])),
        Operand::Based(_, Register::STACK) => {
            Some((2, vec![code[0].clone(), Instruction::long(Op::Copy, [source, target])]))
        }
        _ => None,
    }
}

/// A copy between a compare and its branch is costly, so it goes before the compare if it can.
pub fn hoist(code: &[Instruction], live: &[Set]) -> Rewrite {
    let producer = Effects::of(&code[0]);
    let fits = code.get(1)?.op == Op::Copy
        && live[1].meets(Set::NZVC)
        && !(live[1] - producer.writes).meets(Set::NZVC)
        && !producer.reads.meets(Set::FLAGS)
        && producer.commutes_with(&Effects::of(&code[1]));
    fits.then(|| (2, vec![code[1].clone(), code[0].clone()]))
}

/// What can't be done to an address register is done in a free data register, and not by exchange.
pub fn by_spare(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Exg, _, [address, data]) = code[0].parts() else { return None };
    let (op @ (Op::And | Op::Ext), size, [sources @ .., target]) = code.get(1)?.parts() else { return None };
    if *code.get(2)? != code[0] || target != data || !sources.iter().all(Operand::is_constant) {
        return None;
    }
    let spare = live[2].spare_data()?;
    let work = Instruction { op, size, operands: [sources, std::slice::from_ref(&spare)].concat() };
    Some((
        3,
        vec![
            Instruction::long(Op::Copy, [address, &spare]),
            work,
            Instruction::long(Op::Copy, [&spare, address]),
        ],
    ))
}

/// Where the order of the operands is free, the result goes into the one that is spent.
pub fn commute(code: &[Instruction], live: &[Set]) -> Rewrite {
    let is_free = |op, size, target: &Operand, source: &Operand, live: Set| match op {
        Op::Add if target.is_address() => size > Size::Byte && !live.meets(Set::FLAGS),
        Op::Add => !live.meets(Set::FLAGS) && (size > Size::Byte || !source.is_address()),
        _ => matches!(op, Op::And | Op::Or | Op::Eor) && target.is_data() && source.is_data(),
    };
    let (
        (first, size, [one @ Operand::Direct(_), sum @ Operand::Direct(_)]),
        (second, used, [other @ Operand::Direct(_), target]),
    ) = (code[0].parts(), code.get(1)?.parts())
    else {
        return None;
    };
    let is_stack = |operand: &Operand| *operand == Operand::Direct(Register::STACK);
    if size != used || one == sum || [one, sum, other].into_iter().any(is_stack) {
        None
    } else if first == Op::Copy && target == sum && ![one, sum].contains(&other) {
        // `copy x,t` and `op y,t` become `op x,y` and `copy y,t`.
        let fits = !live[1].meets(other.registers())
            && live[1].meets(one.registers())
            && is_free(second, size, other, one, live[1]);
        fits.then(|| {
            (
                2,
                vec![
                    Instruction::new(second, size, [one, other]),
                    Instruction::new(Op::Copy, size, [other, sum]),
                ],
            )
        })
    } else {
        // `op y,t` and `copy t,y` become `op t,y`.
        let fits = (second, other, target) == (Op::Copy, sum, one)
            && !live[1].meets(sum.registers())
            && is_free(first, size, one, sum, live[1]);
        fits.then(|| (2, vec![Instruction::new(first, size, [sum, one])]))
    }
}

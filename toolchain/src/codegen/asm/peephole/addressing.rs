//! Rules that let an addressing mode do the sums.

use super::{REACH, Rewrite};
use crate::codegen::asm::effects::{Effects, Set};
use crate::codegen::asm::model::{Instruction, Op, Operand, Register, Size};
use Operand::{Absolute, Based, Direct, Indexed, Number};

/// A copy and a sum leave the choice of registers open, which `lea` doesn't.
pub fn split(code: &[Instruction], _: &[Set]) -> Rewrite {
    let (Op::Lea, _, [Based(offset, base), target]) = code[0].parts() else { return None };
    let parts = vec![
        Instruction::long(Op::Copy, [&Direct(*base), target]),
        Instruction::long(Op::Add, [&Number(*offset), target]),
    ];
    (*base != Register::STACK).then_some((1, parts))
}

/// A pointer's successor is worked out after the pointer's last use, so that they can share a register.
pub fn step_late(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Copy, Size::Long, [old @ Direct(_), new @ Direct(_)]) = code[0].parts() else { return None };
    let (Op::Add | Op::Sub, _, [Number(_), same]) = code.get(1)?.parts() else { return None };
    // Either of the two may be the one that is stepped.
    let (new, old) = if same == new { (new, old) } else { (old, new) };
    if same != new || live[1].meets(Set::FLAGS) || !live[1].meets(old.registers()) {
        return None;
    }
    let is_apart = |instruction: &&Instruction| {
        let effects = Effects::of(instruction);
        !effects.steers
            && !(effects.reads | effects.writes).meets(new.registers())
            && !effects.writes.meets(old.registers())
    };
    let reach = code[2..].iter().take(REACH).take_while(is_apart).count();
    let last = (2..2 + reach).find(|&at| !live[at].meets(old.registers() | Set::FLAGS))?;
    let staying = usize::from(code[0].operands[1] == *old);
    Some((last + 1, [&code[..staying], &code[2..=last], &code[staying..2]].concat()))
}

/// The place of the one operand that names a register, if it is that operand's base and no more.
fn sole_base(instruction: &Instruction, register: Register) -> Option<usize> {
    let mut naming =
        instruction.operands.iter().enumerate().filter(|(_, it)| it.registers().meets(Set::whole(register)));
    let (place, operand) = naming.next().filter(|_| instruction.op != Op::Call)?;
    let is_base =
        matches!(*operand, Based(..)) || matches!(*operand, Indexed(_, _, index) if index != register);
    (is_base && naming.next().is_none()).then_some(place)
}

/// An address that is worked out for one access goes into that access.
pub fn fold(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (op, Size::Long, [source, Direct(pointer)]) = code[0].parts() else { return None };
    let mut access = code.get(1)?.clone();
    let result =
        access.operands.pop_if(|last| *last == Direct(*pointer) && matches!(code[1].op, Op::Copy | Op::Lea));
    let place = sole_base(&access, *pointer).filter(|_| *pointer != Register::STACK && !pointer.is_data())?;
    let is_spent = result.is_some() || !live[1].meets(Set::whole(*pointer));
    let is_shared = access.operands.iter().any(Operand::changes_its_register);
    let moved = |by: i32, base: Register| match access.operands[place] {
        Based(offset, _) => Some(Based(i16::try_from(offset.checked_add(by)?).ok()?.into(), base)),
        Indexed(offset, _, index) => {
            Some(Indexed(i8::try_from(offset.checked_add(by)?).ok()?.into(), base, index))
        }
        _ => None,
    };
    access.operands[place] = match (op, source, &access.operands[place]) {
        _ if !is_spent || is_shared => return None,
        (Op::Add, Number(by), _) => moved(*by, *pointer)?,
        (Op::Lea, Based(by, base), _) => moved(*by, *base)?,
        (Op::Copy, Direct(base), _) if !base.is_data() => moved(0, *base)?,
        (Op::Add, Direct(index), &Based(offset @ -128..128, _)) if *index != Register::STACK => {
            Indexed(offset, *pointer, *index)
        }
        (Op::Lea, &Indexed(by, base, index), Based(offset, _)) => {
            Indexed(i8::try_from(offset + by).ok()?.into(), base, index)
        }
        (Op::Copy, Operand::Address(symbol), Based(offset, _)) if !symbol.starts_with(".L") => {
            Absolute(format!("{symbol}{offset:+}"))
        }
        _ => return None,
    };
    access.operands.extend(result);
    Some((2, vec![access]))
}

/// The backend loads a large displacement into a register, and uses that as a base or an index.
pub fn constant_part(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Copy, Size::Long, &[Number(constant), Direct(holder)]) = code[0].parts() else { return None };
    let mut access = code.get(1).filter(|access| access.op != Op::Call)?.clone();
    let place = access.operands.iter().position(|operand| operand.registers().meets(Set::whole(holder)))?;
    let Indexed(offset, base, index) = access.operands[place] else { return None };
    let offset = i16::try_from(constant.checked_add(offset)?).ok()?.into();
    let other = if base == holder { index } else { base };
    access.operands[place] = Based(offset, other);
    if other == Register::STACK || Effects::of(&access).reads.meets(Set::whole(holder)) {
        return None;
    }
    if !other.is_data() {
        return Some((2, vec![code[0].clone(), access]));
    }
    access.operands[place] = Based(offset, holder);
    let is_spent = !(live[1] - Effects::of(&access).writes).meets(Set::whole(holder));
    is_spent.then(|| (2, vec![Instruction::long(Op::Copy, [&Direct(other), &Direct(holder)]), access]))
}

/// The linker can add a constant to a symbol's address.
pub fn symbol_sum(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Copy | Op::Lea, Size::Long, [Operand::Address(symbol) | Absolute(symbol), target]) =
        code[0].parts()
    else {
        return None;
    };
    let (Op::Add, Size::Long, [Number(more), same]) = code.get(1)?.parts() else { return None };
    let is_address = code[0].op == Op::Lea || code[0].operands[0].is_constant();
    let fits = is_address
        && same == target
        && !target.is_memory()
        && !symbol.starts_with(".L")
        && !live[1].meets(Set::FLAGS);
    fits.then(|| {
        (2, vec![Instruction::long(Op::Copy, [&Operand::Address(format!("{symbol}{more:+}")), target])])
    })
}

fn accesses(instruction: &Instruction) -> bool {
    use Op::*;
    matches!(instruction.op, Copy | Add | Sub | And | Or | Eor | Cmp | Mulu | Muls | Divu | Divs)
}

/// An access moves its pointer on, if a later sum or the end of the pointer's life can make up for that.
pub fn post_increment(code: &[Instruction], live: &[Set]) -> Rewrite {
    (0..code[0].operands.len()).find_map(|place| post_increment_at(place, code, live))
}

/// For the operand at that place.
fn post_increment_at(place: usize, code: &[Instruction], live: &[Set]) -> Rewrite {
    let step = code[0].size.bytes();
    let Based(0, pointer) = code[0].operands[place] else { return None };
    let may_step = accesses(&code[0])
        && pointer != Register::STACK
        && !(code[0].op == Op::Copy && live[0].meets(Set::NZVC));
    sole_base(&code[0], pointer).filter(|_| may_step)?;
    let (mut out, mut pays) = (vec![code[0].clone()], false);
    out[0].operands[place] = Operand::PostIncrement(pointer);
    for (mut later, live) in code[1..].iter().cloned().zip(&live[1..]).take(4 * REACH) {
        let effects = Effects::of(&later);
        if let (Op::Add, Size::Long, &[Number(by), Direct(same)]) = later.parts()
            && same == pointer
        {
            let count = out.len() + 1;
            out.extend(
                (by != step)
                    .then(|| Instruction::long(Op::Add, [&Number(by.wrapping_sub(step)), &Direct(pointer)])),
            );
            return (by == step || (pays && by > step)).then_some((count, out));
        }
        if effects.steers || effects.writes.meets(Set::whole(pointer)) {
            return None;
        }
        if effects.reads.meets(Set::whole(pointer)) {
            let place = sole_base(&later, pointer)?;
            let Based(offset, _) = &mut later.operands[place] else { return None };
            *offset = Some(*offset - step).filter(|&rest| rest >= 0)?;
            pays |= *offset == 0;
        }
        out.push(later);
        if !live.meets(Set::whole(pointer)) {
            return pays.then_some((out.len(), out));
        }
    }
    None
}

/// A step before an access: a step back is part of the access, and a step past it comes afterwards.
pub fn step_first(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Add, Size::Long, &[Number(by), Direct(pointer)]) = code[0].parts() else { return None };
    let mut access = code
        .get(1)
        .filter(|access| accesses(access) && pointer != Register::STACK && !pointer.is_data())?
        .clone();
    let place = sole_base(&access, pointer)?;
    match access.operands[place] {
        Based(0, _) if by == -access.size.bytes() && !(access.op == Op::Copy && live[1].meets(Set::NZVC)) => {
            access.operands[place] = Operand::PreDecrement(pointer);
            Some((2, vec![access]))
        }
        Based(offset, _) if offset < 0 && offset == by.wrapping_neg() => {
            access.operands[place] = Based(0, pointer);
            Some((2, vec![access, code[0].clone()]))
        }
        _ => None,
    }
}

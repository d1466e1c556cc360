//! Rules that pick a shorter instruction with the same effect.

use super::Rewrite;
use crate::codegen::asm::effects::{Effects, Set};
use crate::codegen::asm::model::{Instruction, Op, Operand, Register, Size};
use Operand::{Direct, Number};

fn one(instruction: Instruction) -> Rewrite {
    Some((1, vec![instruction]))
}

/// `moveq`, `clr` and `lea` for constants.
pub fn constant(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Move, size, [source, target]) = code[0].parts() else { return None };
    let value = match source {
        Number(value) => size.wrap(*value),
        Operand::Address(symbol) if target.is_address() && size == Size::Long => {
            return one(Instruction::long(Op::Lea, [&Operand::Absolute(symbol.clone()), target]));
        }
        _ => return None,
    };
    let moveq = |value: i32| Instruction::long(Op::Moveq, [&Number(value), target]);
    let may_fill_register = !live[0].meets(target.registers() - Effects::of(&code[0]).writes);
    match value {
        0 if target.is_address() => one(Instruction::long(Op::Sub, [target, target])),
        -0x8000..0x8000 if target.is_address() && size == Size::Long => {
            one(Instruction::new(Op::Move, Size::Word, [source, target]))
        }
        -128..128 if target.is_data() && may_fill_register => one(moveq(value)),
        128..256 if target.is_data() && size == Size::Long && !live[0].meets(Set::NZVC) => {
            Some((1, vec![moveq(value ^ 0xFF), Instruction::new(Op::Not, Size::Byte, [target])]))
        }
        0 => one(Instruction::new(Op::Clr, size, [target])),
        _ => None,
    }
}

/// `addq`, `subq` and `lea` for small sums.
pub fn quick(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (op @ (Op::Add | Op::Sub), size, [Number(value), target]) = code[0].parts() else { return None };
    let value = size.wrap(*value);
    let (same, opposite) = if op == Op::Add { (Op::Addq, Op::Subq) } else { (Op::Subq, Op::Addq) };
    match (value, target) {
        (1..=8, _) => one(Instruction::new(same, size, [&Number(value), target])),
        (-8..0, _) if target.is_address() || !live[0].meets(Set::C | Set::X) => {
            one(Instruction::new(opposite, size, [&Number(-value), target]))
        }
        (-0x7FFF..0x8000, &Direct(register)) if !register.is_data() => {
            let offset = if op == Op::Add { value } else { -value };
            one(Instruction::long(Op::Lea, [&Operand::Based(offset, register), target]))
        }
        _ => None,
    }
}

/// A constant takes a word instead of a long where the high word makes no difference.
pub fn narrow(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (op, Size::Long, [Number(value), target @ Direct(register)]) = code[0].parts() else { return None };
    let high_word = Set::whole(*register) - Set::part(*register, Size::Word);
    let fits = match op {
        Op::Cmp => target.is_address() && Size::Word.wrap(*value) == *value,
        _ if target.is_address() || live[0].meets(Set::FLAGS) => false,
        Op::And if value >> 16 == -1 => true,
        Op::Or | Op::Eor if value >> 16 == 0 => true,
        Op::And | Op::Or | Op::Eor | Op::Add | Op::Sub | Op::Move => !live[0].meets(high_word),
        _ => false,
    };
    fits.then(|| (1, vec![Instruction::new(op, Size::Word, [&Number(Size::Word.wrap(*value)), target])]))
}

/// A mask of one bit on a dead copy is `btst`.
pub fn bit_test(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Move, size, [source, temporary]) = code[0].parts() else { return None };
    let (Op::And, used, [Number(mask), same]) = code.get(1)?.parts() else { return None };
    let bit = mask.trailing_zeros() as i32;
    let fits = (source.is_data()
        || (size == Size::Byte && matches!(source, Operand::Based(..) | Operand::Indexed(..))))
        && same == temporary
        && temporary.is_data()
        && used <= size
        && mask.count_ones() == 1
        && bit < 8 * used.bytes()
        && !live[1].meets(Effects::of(&code[0]).writes - Set::Z);
    fits.then(|| (2, vec![Instruction::new(Op::Btst, used, [&Number(bit), source])]))
}

/// An address plus a constant reaches a data register sooner through the scratch register.
pub fn address_as_data(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::Move, Size::Long, [Direct(base), sum]) = code[0].parts() else { return None };
    let (Op::Add, Size::Long, [Number(offset @ 9..0x8000), same]) = code.get(1)?.parts() else { return None };
    let scratch = Direct(Register::SCRATCH);
    let fits =
        !base.is_data() && sum.is_data() && same == sum && !live[1].meets(Set::FLAGS | scratch.registers());
    let address = Instruction::long(Op::Lea, [&Operand::Based(*offset, *base), &scratch]);
    fits.then(|| (2, vec![address, Instruction::long(Op::Move, [&scratch, sum])]))
}

/// A small constant in a long instruction goes through a dead data register.
pub fn through_spare(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (op, Size::Long, [value @ Number(-128..128), target]) = code[0].parts() else { return None };
    let is_legal = match op {
        Op::Move => target.is_memory(),
        Op::Add | Op::Sub | Op::And | Op::Or | Op::Eor | Op::Cmp => target.is_data(),
        _ => false,
    };
    let spare = (live[0] | target.registers()).spare_data()?;
    is_legal.then(|| {
        (1, vec![Instruction::long(Op::Moveq, [value, &spare]), Instruction::long(op, [&spare, target])])
    })
}

/// A mask of one bit whose result is dead is `btst`.
pub fn spent_mask(code: &[Instruction], live: &[Set]) -> Rewrite {
    let (Op::And, Size::Long, [Number(mask), target]) = code[0].parts() else { return None };
    let fits =
        target.is_data() && mask.count_ones() == 1 && !live[0].meets(Effects::of(&code[0]).writes - Set::Z);
    fits.then(|| (1, vec![Instruction::long(Op::Btst, [&Number(mask.trailing_zeros() as i32), target])]))
}

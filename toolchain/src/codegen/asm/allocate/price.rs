//! What an instruction costs with other registers, if it can have them at all.

use crate::codegen::asm::effects::Set;
use crate::codegen::asm::model::{Instruction, Op, Operand, Size};
use Operand::{Based, Direct, Indexed, Number, PostIncrement, PreDecrement};

/// About the bytes that `new` takes beyond the least. `live` is what is live after `old`, from
/// which it differs in the kinds of its registers alone.
pub fn price(old: &Instruction, new: &Instruction, live: Set) -> Option<u32> {
    let has_data_base = |operand: &Operand| match operand {
        Based(_, base) | Indexed(_, base, _) | PostIncrement(base) | PreDecrement(base) => base.is_data(),
        _ => false,
    };
    if new.operands.iter().any(has_data_base) {
        return None;
    }
    let is_changed = |place: usize| old.operands[place].is_address() != new.operands[place].is_address();
    // A word goes into all of an address register, and into half of a data register.
    let fills_alike = |target: &Operand| match *target {
        Direct(register) => {
            old.size == Size::Long || (old.size == Size::Word && live.size_of(register) < Size::Long)
        }
        _ => false,
    };
    let (op, size, operands) = new.parts();
    let is_legal = match (op, operands) {
        (Op::Copy, _) => {
            (!is_changed(0) || size > Size::Byte) && (!is_changed(1) || fills_alike(&old.operands[1]))
        }
        (Op::Add | Op::Sub | Op::Cmp, [_, target]) => {
            // Only with a data register do a sum and a difference set the flags.
            let may_change = if op == Op::Cmp {
                size == Size::Long
            } else {
                fills_alike(&old.operands[1]) && !live.meets(Set::FLAGS)
            };
            (!is_changed(0) || (size > Size::Byte && !target.is_memory())) && (!is_changed(1) || may_change)
        }
        _ => !(0..operands.len()).any(is_changed),
    };
    is_legal.then_some(match (op, operands) {
        (Op::Copy, [_, target]) if !target.is_address() && live.meets(Set::NZVC) => 2,
        (Op::Cmp, [Number(0), target]) | (Op::Copy, [Number(-128..=-1 | 1..128), target])
            if target.is_address() =>
        {
            2
        }
        (Op::Add | Op::Sub, [Number(9..0x8000 | -0x8000..-8), target])
        | (Op::Cmp, [Number(128..0x8000), target])
            if target.is_data() && size == Size::Long =>
        {
            1
        }
        _ => 0,
    })
}

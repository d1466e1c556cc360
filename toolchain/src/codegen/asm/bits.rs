//! Which bits of each register are known before each instruction.

use super::effects::{Effects, Set};
use super::flow::successors;
use super::model::{Condition, Instruction, Op, Operand, Register, Size};

/// The bits that may be 1, and those that are sure to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits {
    pub possible: u32,
    sure: u32,
}

impl Bits {
    const UNKNOWN: Self = Self::up_to(u32::MAX);

    const fn exactly(value: u32) -> Self {
        Self { possible: value, sure: value }
    }

    /// Any number from 0 to at least that one.
    const fn up_to(most: u32) -> Self {
        Self { possible: if most == 0 { 0 } else { u32::MAX >> most.leading_zeros() }, sure: 0 }
    }

    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        Self { possible: change(self.possible), sure: change(self.sure) }
    }

    /// `value` with the known bits put right.
    pub fn force(self, value: u32) -> u32 {
        value & self.possible | self.sure
    }

    /// As an operation of that size sees it.
    pub fn value(self, size: Size) -> Option<i32> {
        ((self.possible ^ self.sure) & size.mask() == 0).then_some(size.wrap(self.sure as i32))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Known([Bits; 16]);

impl Known {
    pub fn of(&self, operand: &Operand) -> Bits {
        match *operand {
            Operand::Direct(register) => self.0[usize::from(register.0)],
            Operand::Number(value) => Bits::exactly(value as u32),
            _ => Bits::UNKNOWN,
        }
    }

    fn after(mut self, instruction: &Instruction) -> Self {
        let result = self.result(instruction);
        let written = Effects::of(instruction).writes;
        for (register, bits) in
            Register::all().zip(&mut self.0).filter(|(register, _)| written.meets(Set::whole(*register)))
        {
            let new = result
                .filter(|_| instruction.operands.last() == Some(&Operand::Direct(register)))
                .unwrap_or(Bits::UNKNOWN);
            let mask = written.size_of(register).mask();
            *bits = Bits {
                possible: new.possible & mask | bits.possible & !mask,
                sure: new.sure & mask | bits.sure & !mask,
            };
        }
        self
    }

    /// Where a branch has found a register equal to a constant, the register is known.
    fn on_edge(mut self, up_to_branch: &[Instruction], is_taken: bool) -> Self {
        if let [.., test, branch] = up_to_branch
            && let (Op::Cmp, size, &[Operand::Number(value), Operand::Direct(register)]) = test.parts()
            && branch.op == Op::Branch(if is_taken { Condition::EQUAL } else { Condition::NOT_EQUAL })
            && (register.is_data() || size == Size::Long)
        {
            let bits = &mut self.0[usize::from(register.0)];
            *bits = bits.map(|old| old & !size.mask() | value as u32 & size.mask());
        }
        self
    }

    /// What goes into the last operand, as far as the instruction's size reaches.
    fn result(&self, instruction: &Instruction) -> Option<Bits> {
        let (op, size, operands) = instruction.parts();
        if operands.last()?.is_address() && size != Size::Long {
            return None;
        }
        let [source, old] = [operands.first()?, operands.last()?]
            .map(|operand| self.of(operand).map(|bits| bits & size.mask()));
        let count = if let [Operand::Number(count @ 1..=8), _] = operands { Some(*count) } else { None };
        Some(match op {
            Op::Copy => source,
            Op::Clr => Bits::exactly(0),
            Op::And => Bits { possible: source.possible & old.possible, sure: source.sure & old.sure },
            Op::Or => Bits { possible: source.possible | old.possible, sure: source.sure | old.sure },
            Op::Eor => Bits { possible: source.possible | old.possible, sure: 0 },
            Op::Add => Bits::up_to(source.possible.checked_add(old.possible)?),
            Op::Lsl => count.map(|count| old.map(|bits| bits << count))?,
            Op::Lsr => count.map_or(Bits::up_to(old.possible), |count| old.map(|bits| bits >> count)),
            Op::Mulu => Bits::up_to(source.possible * old.possible),
            Op::Swap => old.map(|bits| bits.rotate_left(16)),
            _ => return None,
        })
    }
}

pub fn known_before(code: &[Instruction]) -> Vec<Known> {
    let (successors, nothing) = (successors(code), Known([Bits::UNKNOWN; 16]));
    let mut before = vec![None; code.len()];
    before[0] = Some(nothing);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (at, instruction) in code.iter().enumerate() {
            let Some(after) = before[at].map(|known: Known| known.after(instruction)) else { continue };
            for (is_taken, next) in [false, true].into_iter().zip(successors[at]) {
                let Some(next) = next else { continue };
                let after = after.on_edge(&code[..=at], is_taken);
                let mut either = before[next].unwrap_or(after);
                for (bits, other) in either.0.iter_mut().zip(after.0) {
                    *bits = Bits { possible: bits.possible | other.possible, sure: bits.sure & other.sure };
                }
                changed |= before[next].replace(either) != Some(either);
            }
        }
    }
    before.into_iter().map(|known| known.unwrap_or(nothing)).collect()
}

//! Shows that after register allocation every instruction still gets the values that it got before.
//!
//! It follows both versions through the function, and records which parts of the old registers each
//! new register holds. Where paths meet, only what holds on all of them is kept.

use crate::codegen::asm::effects::{Effects, Set};
use crate::codegen::asm::flow::successors;
use crate::codegen::asm::liveness::{live_after, needed};
use crate::codegen::asm::model::{Instruction, Op, Operand, Register, Size};
use anyhow::{Context, Result, ensure};

/// For each new register, the parts of old registers that are equal to the same part of it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Holdings([Set; 16]);

/// One register in an operand, in both versions.
struct Use {
    old: Register,
    new: Register,
    is_read: bool,
    is_written: bool,
    /// By `(a0)+` or `-(a0)`.
    is_stepped: bool,
}

/// `new` is `old` with other registers. Its idle copies count as removed.
pub fn allocation(old: &[Instruction], new: &[Instruction]) -> Result<()> {
    ensure!(old.len() == new.len(), "the allocator changes the number of instructions");
    let (live, successors) = (live_after(old), successors(old));
    let mut before = vec![None; old.len()];
    before[0] = Some(Holdings::on_entry());
    let mut waiting = vec![0];
    while let Some(at) = waiting.pop() {
        let Some(holdings): Option<Holdings> = before[at] else { continue };
        let after = holdings.after(&old[at], &new[at], live[at]).with_context(|| {
            format!("the allocator wrongly turns `{}` into `{}`", old[at].text(), new[at].text())
        })?;
        for next in successors[at].into_iter().flatten() {
            let common = before[next].map_or(after, |other| after.common(other));
            if before[next].replace(common) != Some(common) {
                waiting.push(next);
            }
        }
    }
    Ok(())
}

/// The same parts of every register.
fn in_every_register(parts: Set, of: Register) -> Set {
    Register::all().fold(Set::NONE, |set, register| set | parts.moved(of, register))
}

impl Holdings {
    /// The registers that a function must keep start with no defined value, so any will do for them.
    fn on_entry() -> Self {
        let kept = Register::all().filter(|register| register.is_kept());
        let undefined = kept.fold(Set::NONE, |set, register| set | Set::whole(register));
        Self(std::array::from_fn(|number| Set::whole(Register(number as u8)) | undefined))
    }

    fn common(self, other: Self) -> Self {
        Self(std::array::from_fn(|number| self.0[number] & other.0[number]))
    }

    fn of(&mut self, new: Register) -> &mut Set {
        &mut self.0[usize::from(new.0)]
    }

    fn holds(&self, new: Register, parts: Set) -> bool {
        parts - self.0[usize::from(new.0)] == Set::NONE
    }

    fn forget_old(&mut self, written: Set) {
        self.0 = self.0.map(|held| held - written);
    }

    fn forget_new(&mut self, written: Set) {
        for register in written.members() {
            *self.of(register) = *self.of(register) - in_every_register(written, register);
        }
    }

    fn after(mut self, old: &Instruction, new: &Instruction, live: Set) -> Result<Self> {
        use Operand::Direct;
        ensure!(without_registers(old) == without_registers(new), "more than its registers has changed");
        if let ((Op::Copy, size, &[Direct(from), Direct(to)]), &[Direct(new_from), Direct(new_to)]) =
            (old.parts(), &new.operands[..])
        {
            return Ok(self.after_copy(size, [from, to], [new_from, new_to], new.is_idle_copy()));
        }
        let (effects, new_effects) = (Effects::of(old), Effects::of(new));
        let (needed, uses) = (needed(old, &effects, live), uses(old, new, &effects));
        for used in uses.iter().filter(|used| used.is_read) {
            let is_held = self.holds(used.new, needed & Set::whole(used.old));
            ensure!(is_held, "{} doesn't hold what {} held", used.new, used.old);
        }
        if let Some(&Operand::Parts(passed)) = old.operands.last() {
            for register in Register::all() {
                ensure!(
                    self.holds(register, passed & Set::whole(register)),
                    "{register} passes another value"
                );
            }
        }
        let clash = |one: &Use, other: &Use| {
            one.new == other.new
                && one.old != other.old
                && (one.is_stepped || one.is_written && other.is_written)
        };
        ensure!(
            !uses.iter().any(|one| uses.iter().any(|other| clash(one, other))),
            "two values share a register"
        );
        let live_flags = live & Set::FLAGS;
        ensure!(effects.writes & live_flags == new_effects.writes & live_flags, "it sets other flags");
        let widens =
            |it: &Instruction| it.op == Op::Cmp && it.size < Size::Long && it.operands[1].is_address();
        ensure!(widens(old) == widens(new), "it compares at another size");

        self.forget_old(effects.writes);
        self.forget_new(new_effects.writes);
        for used in uses.iter().filter(|used| used.is_written) {
            *self.of(used.new) |= effects.writes & live & new_effects.writes.moved(used.new, used.old);
        }
        if old.op == Op::Call {
            Register::all().for_each(|register| *self.of(register) |= effects.writes & Set::whole(register));
        }
        Ok(self)
    }

    /// Each version does its own copy, whether or not the two copy the same value.
    fn after_copy(
        mut self,
        size: Size,
        [from, to]: [Register; 2],
        [new_from, new_to]: [Register; 2],
        is_removed: bool,
    ) -> Self {
        let written = |target: Register| Set::part(target, if target.is_data() { size } else { Size::Long });
        let extend_alike = !to.is_data()
            && !new_to.is_data()
            && size == Size::Word
            && self.holds(new_from, Set::part(from, size));
        self.0 = self.0.map(|held| (held - written(to)) | (held & Set::part(from, size)).moved(from, to));
        if !is_removed {
            let copied = *self.of(new_from) & in_every_register(Set::part(to, size), to);
            self.forget_new(written(new_to));
            *self.of(new_to) |= copied;
        }
        if extend_alike {
            *self.of(new_to) |= Set::whole(to);
        }
        self
    }
}

fn without_registers(instruction: &Instruction) -> Instruction {
    let mut shape = instruction.clone();
    shape.operands.iter_mut().flat_map(Operand::registers_mut).for_each(|register| *register = Register::D0);
    shape
}

fn uses(old: &Instruction, new: &Instruction, effects: &Effects) -> Vec<Use> {
    let only_sets = matches!(old.op, Op::Copy | Op::Lea | Op::Clr | Op::Scc(_) | Op::ReadFlags);
    let mut uses = Vec::new();
    for (place, (operand, new_operand)) in old.operands.iter().zip(&new.operands).enumerate() {
        let is_target = matches!(operand, Operand::Direct(_))
            && (place + 1 == old.operands.len() || old.op == Op::Exg)
            && effects.writes.meets(operand.registers());
        let (is_read, is_stepped) = (!(is_target && only_sets), operand.changes_its_register());
        for (old, new) in operand.clone().registers_mut().into_iter().zip(new_operand.clone().registers_mut())
        {
            uses.push(Use { old: *old, new: *new, is_read, is_written: is_target || is_stepped, is_stepped });
        }
    }
    uses
}

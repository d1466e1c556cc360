//! Gives a function's registers out anew, to spare copies and saved registers.
//!
//! The backend decides early between data and address registers, and copies to and fro ever after.
//! This starts from its allocation, and makes any move that is legal and pays.

mod price;
mod webs;

use super::check;
use super::flow::depths;
use super::liveness::live_after;
use super::model::{Instruction, Op, Operand, Register, Size};
use anyhow::Result;
use std::collections::BTreeSet;
use webs::Webs;

/// In bytes, as all costs are. A saved register takes time more than room.
const COPY: u32 = 2;
const SAVED: i64 = 2;

/// Each web's register.
type Choice = Vec<Register>;

struct Allocator {
    webs: Webs,
    /// For each instruction, its price by which of the webs that it names have address registers.
    prices: Vec<Vec<Option<u32>>>,
    is_copy: Vec<bool>,
    /// Whether it copies the word of a register whose high word is still needed. An address register
    /// that is copied to itself in this way loses that.
    is_truncation: Vec<bool>,
    weights: Vec<i64>,
}

pub fn allocate(code: &[Instruction]) -> Result<Vec<Instruction>> {
    let live = live_after(code);
    let webs = Webs::of(code, &live);
    let prices = |(at, old): (usize, &Instruction)| {
        let of_kinds = |kinds: u8| {
            price::price(old, &renamed(old, |place| Register(8 * (kinds >> place & 1))), live[at])
        };
        (0..1 << webs.named[at].len()).map(of_kinds).collect()
    };
    let allocator = Allocator {
        prices: code.iter().enumerate().map(prices).collect(),
        is_copy: code
            .iter()
            .map(|it| matches!(it.parts(), (Op::Copy, _, [Operand::Direct(_), Operand::Direct(_)])))
            .collect(),
        is_truncation: (code.iter().zip(&live))
            .map(|(it, live)| {
                matches!(it.parts(), (Op::Copy, Size::Word, [Operand::Direct(from), to])
                    if Operand::Direct(*from) != *to && live.size_of(*from) == Size::Long)
            })
            .collect(),
        weights: depths(code).into_iter().map(|depth| 1 + 3 * i64::from(depth.min(3))).collect(),
        webs,
    };
    let mut choice: Choice = allocator.webs.all.iter().map(|web| web.register).collect();
    while allocator.improve(&mut choice) {}
    let mut out: Vec<Instruction> = (code.iter().zip(&allocator.webs.named))
        .map(|(instruction, named)| renamed(instruction, |place| choice[named[place]]))
        .collect();
    check::allocation(code, &out)?;
    out.retain(|instruction| !instruction.is_idle_copy());
    Ok(out)
}

fn renamed(instruction: &Instruction, register_at: impl Fn(usize) -> Register) -> Instruction {
    let mut new = instruction.clone();
    let registers = new.operands.iter_mut().flat_map(Operand::registers_mut);
    registers.enumerate().for_each(|(place, register)| *register = register_at(place));
    new
}

/// Those that need no saving come first.
fn registers() -> impl Iterator<Item = Register> {
    [0, 1, 8, 9, 2, 3, 4, 5, 6, 7, 10, 11, 12, 14].into_iter().map(Register)
}

impl Allocator {
    /// Tries to do away with each copy and each saved register once. Returns whether anything changed.
    fn improve(&self, choice: &mut Choice) -> bool {
        let before = choice.clone();
        let mut copies: Vec<usize> = (0..self.is_copy.len()).filter(|&at| self.is_copy[at]).collect();
        copies.sort_by_key(|&at| -self.weights[at]);
        for (one, other) in copies.into_iter().map(|at| (self.webs.named[at][0], self.webs.named[at][1])) {
            if choice[one] == choice[other] || self.webs.all[one].rivals.contains(&other) {
                continue;
            }
            let both = [self.cluster(one, choice), self.cluster(other, choice)].concat();
            let groups = [both, vec![one, other]];
            let tries = groups.iter().flat_map(|group| registers().map(move |register| (group, register)));
            let tried: Vec<Choice> =
                tries.filter_map(|(group, register)| self.forced(group, register, choice)).collect();
            self.take_best(tried, choice);
        }
        for register in registers().filter(|register| register.is_kept()) {
            let mut tried = choice.clone();
            if (0..choice.len()).all(|web| tried[web] != register || self.evict(web, &mut tried)) {
                self.take_best(vec![tried], choice);
            }
        }
        *choice != before
    }

    fn take_best(&self, tried: Vec<Choice>, choice: &mut Choice) {
        let gains = tried.into_iter().filter_map(|new| Some((self.gain(choice, &new)?, new)));
        if let Some((_, best)) = gains.filter(|&(gain, _)| gain > 0).min_by_key(|&(gain, _)| -gain) {
            *choice = best;
        }
    }

    /// A web, and those that copies join to it in the same register.
    fn cluster(&self, web: usize, choice: &Choice) -> Vec<usize> {
        let (mut found, mut next) = (vec![web], 0);
        while let Some(&member) = found.get(next) {
            for &at in self.webs.all[member].instructions.iter().filter(|&&at| self.is_copy[at]) {
                for &other in &self.webs.named[at] {
                    if choice[other] == choice[web] && !found.contains(&other) {
                        found.push(other);
                    }
                }
            }
            next += 1;
        }
        found
    }

    /// Puts some webs into a register, and their rivals there into others.
    fn forced(&self, group: &[usize], register: Register, choice: &Choice) -> Option<Choice> {
        if group.iter().any(|&web| self.webs.all[web].is_pinned && choice[web] != register) {
            return None;
        }
        let mut new = choice.clone();
        group.iter().for_each(|&web| new[web] = register);
        for &rival in group.iter().flat_map(|&web| &self.webs.all[web].rivals) {
            if new[rival] == register && (group.contains(&rival) || !self.evict(rival, &mut new)) {
                return None;
            }
        }
        Some(new)
    }

    /// Moves a web to the best other register that is free, with its cluster if it can.
    fn evict(&self, web: usize, choice: &mut Choice) -> bool {
        let old = choice[web];
        for group in [self.cluster(web, choice), vec![web]] {
            let members = || group.iter().map(|&member| &self.webs.all[member]);
            if members()
                .any(|member| member.is_pinned || group.iter().any(|other| member.rivals.contains(other)))
            {
                continue;
            }
            let taken = members()
                .flat_map(|member| &member.rivals)
                .fold(1 << old.0, |mask, &rival| mask | 1 << choice[rival].0);
            let used = used(choice);
            let free = registers().filter(|register| taken >> register.0 & 1u16 == 0);
            let costs = free.filter_map(|register| {
                group.iter().for_each(|&member| choice[member] = register);
                let saving = if register.is_kept() && used >> register.0 & 1 == 0 { SAVED } else { 0 };
                Some((self.cost(&group, choice)? + saving, register))
            });
            let best = costs.min_by_key(|&(cost, _)| cost).map(|(_, register)| register);
            group.iter().for_each(|&member| choice[member] = best.unwrap_or(old));
            if best.is_some() {
                return true;
            }
        }
        false
    }

    /// Of the instructions that name some webs, unless one is illegal.
    fn cost(&self, group: &[usize], choice: &Choice) -> Option<i64> {
        let instructions: BTreeSet<usize> =
            group.iter().flat_map(|&web| &self.webs.all[web].instructions).copied().collect();
        let cost = |at: usize| {
            let named = &self.webs.named[at];
            if self.is_copy[at] && choice[named[0]] == choice[named[1]] {
                return (choice[named[0]].is_data() || !self.is_truncation[at]).then_some(0);
            }
            let kinds =
                named.iter().rev().fold(0, |kinds, &web| kinds << 1 | usize::from(!choice[web].is_data()));
            Some(
                self.weights[at]
                    * i64::from(self.prices[at][kinds]? + if self.is_copy[at] { COPY } else { 0 }),
            )
        };
        instructions.into_iter().map(cost).sum()
    }

    fn gain(&self, old: &Choice, new: &Choice) -> Option<i64> {
        let changed: Vec<usize> = (0..old.len()).filter(|&web| old[web] != new[web]).collect();
        let saved = |mask: u16| registers().filter(|it| it.is_kept() && mask >> it.0 & 1 == 1).count() as i64;
        Some(
            self.cost(&changed, old)? - self.cost(&changed, new)?
                + SAVED * (saved(used(old)) - saved(used(new))),
        )
    }
}

fn used(choice: &Choice) -> u16 {
    choice.iter().fold(0, |mask, register| mask | 1 << register.0)
}

#[cfg(test)]
mod tests {
    use super::allocate;
    use crate::codegen::asm::model::{Op, Size};
    use crate::codegen::asm::parse;

    #[test]
    fn a_long_shares_no_address_register_with_its_own_low_word() {
        let source = "f:; move.l (%a1), %d4; move.w %d4, %a6; move.l %d4, (%a1); clr.b (%a6); rts";
        // It fails unless its result passes the check of allocations.
        allocate(&crate::codegen::asm::check::tests::code(source)).unwrap();
    }

    #[test]
    fn a_word_is_still_extended_when_it_shares_its_address_register() {
        let lines = ["f:", "move.w (%a1), %a2", "add.w %d0, %a2", "move.w %a2, %a3", "clr.b (%a3)", "rts"];
        let code = allocate(&parse::function(&lines).unwrap()).unwrap();
        let before_use = &code[code.len() - 3];
        assert!(before_use.op == Op::Copy && before_use.size == Size::Word, "{before_use}");
    }
}

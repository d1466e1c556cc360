//! A function's values: each is a web of the places where one register is set and read.

use crate::codegen::asm::effects::{Effects, Set};
use crate::codegen::asm::flow::successors;
use crate::codegen::asm::model::{Instruction, Op, Operand, Register};
use std::collections::{BTreeMap, BTreeSet};

pub struct Web {
    pub register: Register,
    /// A call, a return or the function's caller decides its register.
    pub is_pinned: bool,
    /// The webs that can't share its register.
    pub rivals: BTreeSet<usize>,
    pub instructions: Vec<usize>,
}

pub struct Webs {
    pub all: Vec<Web>,
    /// For each instruction, the web of each register that its operands name.
    pub named: Vec<Vec<usize>>,
}

/// A register before or after an instruction.
fn node(at: usize, is_after: bool, register: Register) -> usize {
    (2 * at + usize::from(is_after)) * 16 + usize::from(register.0)
}

/// Nodes that are joined, each by its parent.
struct Forest(Vec<usize>);

impl Forest {
    /// Joins the nodes between which a value stays in its register.
    fn of(code: &[Instruction], live: &[Set], effects: &[Effects]) -> Self {
        let mut forest = Self((0..32 * code.len()).collect());
        for (at, next) in successors(code).into_iter().enumerate() {
            let updated = named(&code[at]).into_iter().filter_map(|(register, is_set)| {
                let is_written = effects[at].writes.meets(Set::whole(register)) && code[at].op != Op::Call;
                (!is_set && is_written && is_updated(&code[at], register)).then_some(register)
            });
            for register in (live[at] - effects[at].writes).members().chain(updated) {
                forest.join(node(at, false, register), node(at, true, register));
            }
            for next in next.into_iter().flatten() {
                // Only a branch has anything live that a successor doesn't need, and a label writes nothing.
                let needed = if code[next].op == Op::Label {
                    live[next]
                } else {
                    (live[next] - effects[next].writes) | effects[next].reads
                };
                for register in (live[at] & needed).members() {
                    forest.join(node(at, true, register), node(next, false, register));
                }
            }
        }
        forest
    }

    fn root(&mut self, mut node: usize) -> usize {
        while self.0[node] != node {
            self.0[node] = self.0[self.0[node]];
            node = self.0[node];
        }
        node
    }

    fn join(&mut self, one: usize, other: usize) {
        let root = self.root(one);
        self.0[root] = self.root(other);
    }
}

/// The registers that an instruction names, and whether it sets each without reading it.
fn named(instruction: &Instruction) -> Vec<(Register, bool)> {
    let sets = matches!(instruction.op, Op::Copy | Op::Lea | Op::Clr | Op::Scc(_) | Op::ReadFlags);
    let mut operands = instruction.operands.clone();
    let last = operands.len().wrapping_sub(1);
    let of = |(place, operand): (usize, &mut Operand)| {
        let is_set = sets && place == last && matches!(operand, Operand::Direct(_));
        operand.registers_mut().into_iter().map(|register| (*register, is_set)).collect::<Vec<_>>()
    };
    operands.iter_mut().enumerate().flat_map(of).collect()
}

impl Webs {
    pub fn of(code: &[Instruction], live: &[Set]) -> Self {
        let effects: Vec<Effects> = code.iter().map(Effects::of).collect();
        let mut forest = Forest::of(code, live, &effects);
        let (mut all, mut numbers) = (Vec::<Web>::new(), BTreeMap::new());
        let mut web = |all: &mut Vec<Web>, at, is_after, register: Register| {
            *numbers.entry(forest.root(node(at, is_after, register))).or_insert_with(|| {
                let is_pinned = register == Register::STACK || register == Register::SCRATCH;
                all.push(Web { register, is_pinned, rivals: BTreeSet::new(), instructions: Vec::new() });
                all.len() - 1
            })
        };
        let mut named_webs = Vec::new();
        for (at, instruction) in code.iter().enumerate() {
            let names: Vec<usize> = named(instruction)
                .into_iter()
                .map(|(register, is_set)| web(&mut all, at, is_set, register))
                .collect();
            names.iter().for_each(|&name| all[name].instructions.push(at));
            let written = if at == 0 { live[0] } else { effects[at].writes };
            let [set, living] = [written, live[at] | written]
                .map(|set| set.members().map(|it| web(&mut all, at, true, it)).collect::<Vec<_>>());
            // A copy and its original may share a register for as long as neither changes.
            let original = match (instruction.parts(), &names[..]) {
                ((Op::Copy, _, [Operand::Direct(_), target @ Operand::Direct(_)]), &[source, _])
                    if !(live[at] - written).meets(target.registers()) =>
                {
                    Some(source)
                }
                _ => None,
            };
            for (&one, &other) in set.iter().flat_map(|one| living.iter().map(move |other| (one, other))) {
                if one != other && Some(other) != original {
                    all[one].rivals.insert(other);
                    all[other].rivals.insert(one);
                }
            }
            if at == 0 || instruction.op == Op::Call {
                set.iter().for_each(|&one| all[one].is_pinned |= !all[one].register.is_kept());
            }
            if let Some(&Operand::Parts(passed)) = instruction.operands.last() {
                for register in passed.members() {
                    let one = web(&mut all, at, false, register);
                    all[one].is_pinned = true;
                }
            }
            named_webs.push(names);
        }
        Self { all, named: named_webs }
    }
}

/// Whether the instruction writes the register by way of an operand that also reads it.
fn is_updated(instruction: &Instruction, register: Register) -> bool {
    let sets = matches!(instruction.op, Op::Copy | Op::Lea);
    !sets
        || instruction
            .operands
            .iter()
            .any(|operand| operand.changes_its_register() && operand.registers().meets(Set::whole(register)))
}

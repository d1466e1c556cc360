//! The least and the most that a number can be.

use super::graph::Graph;
use super::model::{Instruction, value, width};

/// How far a value is followed back.
const DEPTH: u32 = 5;

/// Both ends belong to it. The number counts as signed, and has at most 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range(pub i64, pub i64);

impl Range {
    pub const UNSIGNED_WORD: Self = Self(0, 0xFFFF);
    pub const SIGNED_WORD: Self = Self::any(16);

    const fn any(bits: u32) -> Self {
        Self(-(1 << (bits - 1)), (1 << (bits - 1)) - 1)
    }

    pub fn is_within(self, other: Self) -> bool {
        other.0 <= self.0 && self.1 <= other.1
    }

    fn either(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }

    /// Of an operation that has its extremes at the operands' own.
    fn combined(self, other: Self, operation: fn(i64, i64) -> i64) -> Self {
        let corners = [self.0, self.1].map(|one| [other.0, other.1].map(|other| operation(one, other)));
        corners.as_flattened().iter().fold(Self(i64::MAX, i64::MIN), |all, &it| all.either(Self(it, it)))
    }

    /// The same bits, read as unsigned.
    fn unsigned(self, bits: u32) -> Self {
        if self.0 >= 0 { self } else { Self(0, (1 << bits) - 1) }
    }
}

/// What is known in one block of a function.
pub struct Ranges<'a> {
    pub graph: &'a Graph<'a>,
    pub block: usize,
}

impl Ranges<'_> {
    /// Of a value of 32 bits.
    pub fn of(&self, value: &str) -> Range {
        self.within(value, 32, DEPTH)
    }

    fn within(&self, value: &str, bits: u32, depth: u32) -> Range {
        if let Ok(number) = value.parse() {
            return Range(number, number);
        }
        let (any, Some(depth)) = (Range::any(bits), depth.checked_sub(1)) else { return Range::any(bits) };
        let own = self.graph.definition(value).and_then(|it| self.result(it, bits, depth));
        let own = own.filter(|own| own.is_within(any)).unwrap_or(any);
        let tests =
            self.graph.dominators(self.block).filter_map(|block| self.tested(value, block, bits, depth));
        tests.fold(own, |range, Range(least, most)| {
            // Only code that never runs has tests that contradict each other.
            Some(Range(range.0.max(least), range.1.min(most))).filter(|it| it.0 <= it.1).unwrap_or(range)
        })
    }

    /// What the only branch into a block has found out about a value.
    fn tested(&self, value: &str, block: usize, bits: u32, depth: u32) -> Option<Range> {
        let [from] = self.graph.blocks[block].predecessors[..] else { return None };
        let branch = &self.graph.body[self.graph.end(from)];
        let ("br", [condition, if_true, _]) = (branch.opcode(), &branch.names()[..]) else { return None };
        let test = self.graph.definition(condition).filter(|it| it.opcode() == "icmp")?;
        let (_, _, limit) = test.binary().filter(|&(_, tested, _)| tested == value)?;
        let Range(least, most) = self.within(limit, bits, depth);
        let [below, up_to] =
            if if_true[1..] == *self.graph.blocks[block].label { ["ult", "ule"] } else { ["uge", "ugt"] };
        (least >= 0 && (test.says(below) || test.says(up_to)))
            .then(|| Range(0, most - i64::from(test.says(below))))
    }

    /// It may not fit the bits, and then the result has wrapped.
    fn result(&self, instruction: &Instruction, bits: u32, depth: u32) -> Option<Range> {
        let of = |value: &str| self.within(value, bits, depth);
        if let Some((from, source, _)) = instruction.cast() {
            let from = width(from).filter(|&from| from <= 32)?;
            let range = self.within(source, from, depth);
            return Some(if instruction.opcode() == "zext" { range.unsigned(from) } else { range });
        }
        if let Some((.., [yes, no])) = instruction.select() {
            return Some(of(yes).either(of(no)));
        }
        if let Some(call) = instruction.call() {
            let [one, other] = &call.arguments[..] else { return None };
            let of_argument = |argument: &str| of(value(argument));
            let most = |argument: &str| of_argument(argument).unsigned(bits).1;
            return match call.name.rsplit_once('.')?.0 {
                "@llvm.smin" => Some(of_argument(one).combined(of_argument(other), i64::min)),
                "@llvm.smax" => Some(of_argument(one).combined(of_argument(other), i64::max)),
                "@llvm.umin" => Some(Range(0, most(one).min(most(other)))),
                _ => None,
            };
        }
        if instruction.opcode() == "phi" {
            return self.counter(instruction);
        }
        let (_, one, other) = instruction.binary()?;
        let (one, other) = (of(one), of(other));
        let is_count = other.is_within(Range(0, i64::from(bits) - 1));
        Some(match instruction.opcode() {
            "add" => one.combined(other, |one, other| one + other),
            "sub" => one.combined(other, |one, other| one - other),
            "mul" => one.combined(other, |one, other| one * other),
            "and" => Range(0, one.unsigned(bits).1.min(other.unsigned(bits).1)),
            "shl" if is_count => one.combined(other, |one, count| one << count),
            "ashr" if is_count => one.combined(other, |one, count| one >> count),
            "lshr" if is_count => one.unsigned(bits).combined(other, |one, count| one >> count),
            "udiv" => Range(0, one.unsigned(bits).1 / other.0.max(1)),
            "urem" => Range(0, other.unsigned(bits).1),
            "srem" if other.0 > 0 => Range(if one.0 < 0 { -other.1 } else { 0 }, other.1),
            _ => return None,
        })
    }

    /// A `phi` that counts up by one from a constant, in a loop that ends when it reaches another.
    fn counter(&self, phi: &Instruction) -> Option<Range> {
        let (graph, name) = (self.graph, phi.result.as_deref()?);
        let cycle = graph.loop_at(graph.block_at(graph.line(name)?))?;
        let from = |block| graph.incoming(phi, block);
        let (start, next) = (from(cycle.before)?.parse().ok()?, from(cycle.latch)?);
        let (step, branch) = (graph.definition(next)?, &graph.body[graph.end(cycle.latch)]);
        let ("br", [condition, _, if_false]) = (branch.opcode(), &branch.names()[..]) else { return None };
        let test = graph.definition(condition)?;
        let ((_, stepped, by), (_, tested, limit)) = (step.binary()?, test.binary()?);
        let limit: i64 = limit.parse().ok()?;
        let counts = (step.opcode(), stepped, by, tested) == ("add", name, "1", next)
            && test.says("eq")
            && if_false[1..] == *graph.blocks[cycle.header].label;
        (counts && start < limit).then_some(Range(start, limit - 1))
    }
}

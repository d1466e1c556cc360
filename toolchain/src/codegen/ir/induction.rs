//! Finds the values that change by the same amount with each turn of a loop.

use super::graph::{Graph, Loop};
use super::layout::Layout;
use super::polynomial::Polynomial;
use std::collections::BTreeMap;

/// How far a value is followed back, and how many terms are worth working out before a loop.
const DEPTH: u32 = 12;
const TERMS: usize = 4;

/// `base + start + step * turn`, where none of the three changes within the loop.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Series {
    /// Only an address has one.
    pub base: Option<String>,
    pub start: Polynomial,
    pub step: Polynomial,
}

impl Series {
    fn fixed(start: Polynomial) -> Self {
        Self { start, ..Self::default() }
    }

    pub fn is_fixed(&self) -> bool {
        self.step.number() == Some(0)
    }

    pub fn plus(self, other: &Self) -> Self {
        Self { base: self.base, start: self.start.plus(&other.start), step: self.step.plus(&other.step) }
    }

    pub fn scaled(&self, factor: i32) -> Self {
        self.times(&Polynomial::constant(factor))
    }

    fn times(&self, factor: &Polynomial) -> Self {
        Self { base: None, start: self.start.times(factor), step: self.step.times(factor) }
    }
}

pub struct Induction<'a> {
    pub graph: &'a Graph<'a>,
    pub cycle: &'a Loop,
    layout: &'a Layout<'a>,
    /// The header's `phi`s of 32 bits that count.
    pub counters: BTreeMap<&'a str, Series>,
}

impl<'a> Induction<'a> {
    pub fn of(graph: &'a Graph<'a>, cycle: &'a Loop, layout: &'a Layout<'a>) -> Self {
        let mut this = Self { graph, cycle, layout, counters: BTreeMap::new() };
        let header = graph.blocks[cycle.header].lines.clone();
        this.counters = header.filter_map(|at| this.counter(at)).collect();
        this
    }

    fn counter(&self, line: usize) -> Option<(&'a str, Series)> {
        let phi = &self.graph.body[line];
        let from = |block| self.graph.incoming(phi, block);
        let (name, next) = (phi.result.as_deref()?, self.graph.definition(from(self.cycle.latch)?)?);
        let step = match (next.opcode(), next.binary()?) {
            ("add", ("i32", own, step) | ("i32", step, own)) if own == name && !self.changes(step) => step,
            _ => return None,
        };
        Some((
            name,
            Series {
                base: None,
                start: Polynomial::of(from(self.cycle.before)?),
                step: Polynomial::of(step),
            },
        ))
    }

    pub fn holds(&self, line: usize) -> bool {
        self.cycle.blocks.contains(&self.graph.block_at(line))
    }

    fn changes(&self, value: &str) -> bool {
        self.graph.line(value).is_some_and(|line| self.holds(line))
    }

    /// The series of a line in the loop, whose result is an address or has 32 bits.
    pub fn at(&self, line: usize) -> Option<Series> {
        let instruction = &self.graph.body[line];
        let name = instruction.result.as_deref().filter(|_| self.holds(line))?;
        if instruction.opcode() == "getelementptr" {
            self.address(name, DEPTH)
        } else {
            self.number(name, DEPTH)
        }
    }

    /// The series of any value of 32 bits.
    pub fn of_number(&self, value: &str) -> Option<Series> {
        self.number(value, DEPTH)
    }

    fn number(&self, value: &str, depth: u32) -> Option<Series> {
        if !self.changes(value) {
            return Some(Series::fixed(Polynomial::of(value)));
        }
        if let Some(series) = self.counters.get(value) {
            return Some(series.clone());
        }
        let instruction = self.graph.definition(value)?;
        let ("i32", one, other) = instruction.binary()? else { return None };
        let (one, other) = (self.number(one, depth.checked_sub(1)?)?, self.number(other, depth - 1)?);
        let constant = other.start.number().filter(|_| other.is_fixed());
        let series = match (instruction.opcode(), constant) {
            ("add", _) => one.plus(&other),
            ("or", _) if instruction.says("disjoint") => one.plus(&other),
            ("sub", _) => one.plus(&other.scaled(-1)),
            ("xor", Some(-1)) => other.plus(&one.scaled(-1)),
            ("shl", Some(count @ 0..32)) => one.scaled(1 << count),
            ("mul", _) if other.is_fixed() => one.times(&other.start),
            ("mul", _) if one.is_fixed() => other.times(&one.start),
            _ => return None,
        };
        (series.start.terms().max(series.step.terms()) <= TERMS).then_some(series)
    }

    fn address(&self, value: &str, depth: u32) -> Option<Series> {
        let address = self.graph.definition(value).and_then(|it| self.layout.address(it));
        // Constant offsets are followed out of the loop too, so that neighbours can share a pointer.
        let Some(address) = address.filter(|it| self.changes(value) || it.indices.is_empty()) else {
            return (!self.changes(value)).then(|| Series { base: Some(value.into()), ..Series::default() });
        };
        let mut series = self.address(address.base, depth.checked_sub(1)?)?;
        for (index, size) in address.indices {
            series = series.plus(&self.number(index, depth)?.scaled(size));
        }
        Some(series.plus(&Series::fixed(Polynomial::constant(address.offset))))
    }
}

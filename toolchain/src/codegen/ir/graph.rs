//! A function's blocks and loops, and where each value is set and used.

use super::model::{Function, Instruction};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

pub struct Block<'a> {
    /// Without its `%`.
    pub label: &'a str,
    /// Its part of the function's body, from the label on.
    pub lines: Range<usize>,
    pub predecessors: Vec<usize>,
    /// The last other block that every path to it goes through.
    pub dominator: Option<usize>,
}

/// A loop with one way in and one way back.
pub struct Loop {
    /// The block that leads into it.
    pub before: usize,
    pub header: usize,
    /// The block that leads back to the header.
    pub latch: usize,
    pub blocks: BTreeSet<usize>,
}

pub struct Graph<'a> {
    pub body: &'a [Instruction],
    pub blocks: Vec<Block<'a>>,
    lines: HashMap<&'a str, usize>,
    users: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Graph<'a> {
    pub fn of(body: &'a [Instruction]) -> Self {
        let mut this = Self { body, blocks: Vec::new(), lines: HashMap::new(), users: HashMap::new() };
        for (at, instruction) in body.iter().enumerate() {
            if let Some(label) = instruction.text.strip_suffix(':') {
                this.blocks.push(Block { label, lines: at..at, predecessors: Vec::new(), dominator: None });
            }
            this.blocks.last_mut().into_iter().for_each(|block| block.lines.end = at + 1);
            this.lines.extend(instruction.result.as_deref().map(|name| (name, at)));
            instruction.names().into_iter().for_each(|name| this.users.entry(name).or_default().push(at));
        }
        let mut successors = vec![Vec::new(); this.blocks.len()];
        for block in 0..this.blocks.len() {
            let name = format!("%{}", this.blocks[block].label);
            let jumps =
                this.users(&name).iter().filter(|&&at| body[at].text.contains(&format!("label {name}")));
            let predecessors: Vec<usize> = jumps.map(|&at| this.block_at(at)).collect();
            predecessors.iter().for_each(|&from| successors[from].push(block));
            this.blocks[block].predecessors = predecessors;
        }
        this.find_dominators(&successors);
        this
    }

    /// As Cooper, Harvey and Kennedy do it.
    fn find_dominators(&mut self, successors: &[Vec<usize>]) {
        let (mut order, mut seen, mut path) = (Vec::new(), HashSet::from([0]), vec![0]);
        while let Some(&block) = path.last() {
            match successors[block].iter().find(|&&next| seen.insert(next)) {
                Some(&next) => path.push(next),
                None => order.extend(path.pop()),
            }
        }
        let rank: HashMap<usize, usize> =
            order.iter().enumerate().map(|(rank, &block)| (block, rank)).collect();
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for &block in order.iter().rev().skip(1) {
                let common = |mut one: usize, mut other: usize| {
                    while one != other {
                        let later = if rank[&one] < rank[&other] { &mut one } else { &mut other };
                        *later = self.blocks[*later].dominator.unwrap_or(0);
                    }
                    one
                };
                let predecessors = self.blocks[block].predecessors.iter().copied();
                let found =
                    predecessors.filter(|&it| it == 0 || self.blocks[it].dominator.is_some()).reduce(common);
                changed |= std::mem::replace(&mut self.blocks[block].dominator, found) != found;
            }
        }
    }

    pub fn block_at(&self, line: usize) -> usize {
        self.blocks.partition_point(|block| block.lines.end <= line)
    }

    /// The line that sets a value.
    pub fn line(&self, name: &str) -> Option<usize> {
        self.lines.get(name).copied()
    }

    pub fn definition(&self, name: &str) -> Option<&'a Instruction> {
        self.line(name).map(|at| &self.body[at])
    }

    /// The lines that use a value, each as often as it does.
    pub fn users(&self, name: &str) -> &[usize] {
        self.users.get(name).map_or(&[], Vec::as_slice)
    }

    /// The value that a `phi` takes when it is reached from that block.
    pub fn incoming<'b>(&self, phi: &'b Instruction, block: usize) -> Option<&'b str> {
        let (value, _) = phi.incoming().into_iter().find(|&(_, label)| label == self.blocks[block].label)?;
        Some(value)
    }

    /// The line at which a block's closing instruction starts.
    pub fn end(&self, block: usize) -> usize {
        let lines = self.blocks[block].lines.clone();
        lines.clone().find(|&at| self.body[at].opcode() == "switch").unwrap_or(lines.end - 1)
    }

    /// A block, and those that every path to it goes through.
    pub fn dominators(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(block), |&block| self.blocks[block].dominator)
    }

    pub fn loop_at(&self, header: usize) -> Option<Loop> {
        let [one, other] = self.blocks[header].predecessors[..] else { return None };
        let leads_back = |block| self.dominators(block).any(|it| it == header);
        let (before, latch) = match (leads_back(one), leads_back(other)) {
            (false, true) => (one, other),
            (true, false) => (other, one),
            _ => return None,
        };
        let (mut blocks, mut waiting) = (BTreeSet::from([header]), vec![latch]);
        while let Some(block) = waiting.pop() {
            if leads_back(block) && blocks.insert(block) {
                waiting.extend(&self.blocks[block].predecessors);
            }
        }
        Some(Loop { before, header, latch, blocks })
    }
}

/// Changes to a function's body, by the numbers that its lines had before any of them.
#[derive(Default)]
pub struct Edits {
    inserted: HashMap<usize, Vec<Instruction>>,
    replaced: HashMap<usize, String>,
}

impl Edits {
    /// Before that line, and after what has been inserted there so far.
    pub fn insert(&mut self, line: usize, instruction: Instruction) {
        self.inserted.entry(line).or_default().push(instruction);
    }

    /// Before that line, and before what has been inserted there so far.
    pub fn prepend(&mut self, line: usize, instruction: Instruction) {
        self.inserted.entry(line).or_default().insert(0, instruction);
    }

    /// The line keeps its result's name.
    pub fn replace(&mut self, line: usize, text: String) {
        self.replaced.insert(line, text);
    }

    /// Also drops what they leave unused.
    pub fn apply(mut self, function: &mut Function) {
        if self.inserted.is_empty() && self.replaced.is_empty() {
            return;
        }
        for (at, mut instruction) in std::mem::take(&mut function.body).into_iter().enumerate() {
            function.body.extend(self.inserted.remove(&at).unwrap_or_default());
            instruction.text = self.replaced.remove(&at).unwrap_or(instruction.text);
            function.body.push(instruction);
        }
        drop_unused(&mut function.body);
    }
}

fn drop_unused(body: &mut Vec<Instruction>) {
    let graph = Graph::of(body);
    let may_go = |it: &Instruction| it.is_pure() || matches!(it.opcode(), "phi" | "select");
    let mut waiting: Vec<usize> = (0..body.len()).filter(|&at| !may_go(&body[at])).collect();
    let mut is_used = vec![false; body.len()];
    while let Some(at) = waiting.pop() {
        if !std::mem::replace(&mut is_used[at], true) {
            waiting.extend(body[at].names().into_iter().filter_map(|name| graph.line(name)));
        }
    }
    let mut is_used = is_used.into_iter();
    body.retain(|_| is_used.next() == Some(true));
}

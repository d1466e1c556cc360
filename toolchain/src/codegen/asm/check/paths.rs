//! Shows that two versions of a function run the same instructions, however their jumps are arranged.

use crate::codegen::asm::flow::successors;
use crate::codegen::asm::model::{Instruction, Op};
use anyhow::{Result, bail};
use std::collections::HashSet;

/// Where a path leads, past labels and jumps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stop {
    At(usize),
    /// Past the last instruction, after a call that never returns.
    End,
    EndlessLoop,
}

struct Paths<'a> {
    code: &'a [Instruction],
    successors: Vec<[Option<usize>; 2]>,
}

impl Paths<'_> {
    fn follow(&self, mut next: Option<usize>) -> Stop {
        for _ in 0..=self.code.len() {
            let Some(at) = next else { return Stop::End };
            next = match self.code[at].op {
                Op::Label => self.successors[at][0],
                Op::Jump => self.successors[at][1],
                _ => return Stop::At(at),
            };
        }
        Stop::EndlessLoop
    }

    fn describe(&self, stop: Stop) -> String {
        match stop {
            Stop::At(at) => format!("`{}`", self.code[at].text()),
            Stop::End => "the end".into(),
            Stop::EndlessLoop => "an endless loop".into(),
        }
    }
}

/// Walks both versions in step, along every path.
pub fn same_paths(old: &[Instruction], new: &[Instruction]) -> Result<()> {
    let [old, new] = [old, new].map(|code| Paths { code, successors: successors(code) });
    let mut waiting = vec![(old.follow(Some(0)), new.follow(Some(0)))];
    let mut seen = HashSet::new();
    while let Some(pair) = waiting.pop() {
        match pair {
            _ if !seen.insert(pair) => {}
            (Stop::End, Stop::End) | (Stop::EndlessLoop, Stop::EndlessLoop) => {}
            (Stop::At(was), Stop::At(is)) if is_alike(&old.code[was], &new.code[is]) => {
                let both = old.successors[was].into_iter().zip(new.successors[is]);
                waiting.extend(both.map(|(was, is)| (old.follow(was), new.follow(is))));
            }
            (was, is) => {
                bail!("the optimiser leads a path to {} instead of {}", new.describe(is), old.describe(was))
            }
        }
    }
    Ok(())
}

/// A branch's label may have any name.
fn is_alike(old: &Instruction, new: &Instruction) -> bool {
    if matches!(old.op, Op::Branch(_)) { old.op == new.op } else { old == new }
}

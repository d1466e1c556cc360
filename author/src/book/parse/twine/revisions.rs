//! The macros of one section that replace the text of a hook or an element, or add to it.

use super::output::Output;
use super::story::Story;
use super::tree::{Part, Revision, walk};
use crate::book::code::{Cell, Code, Kind};
use crate::book::model::Choice;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Revisions<'a> {
    pub all: Vec<&'a Revision>,
    pub names: BTreeSet<&'a str>,
    /// By their indices.
    pub written: BTreeMap<usize, Written>,
    pub depth: usize,
}

#[derive(Default)]
pub struct Written {
    pub out: Output,
    pub choices: Vec<Choice>,
    pub may_leave: bool,
    /// What it counts towards the passage's limit each time that it shows.
    pub parts: usize,
}

pub fn is_made(index: usize) -> Cell {
    Kind::Passing.cell(format!("twine/revision {index}"))
}

/// Whether the text is gone that a name had at first. The index is that of its first revision.
pub fn is_replaced(index: usize) -> Cell {
    Kind::Passing.cell(format!("twine/replaced {index}"))
}

impl<'a> Revisions<'a> {
    /// Those of some passages, and of all that they include.
    pub fn of(story: &'a Story, passages: &[&'a str]) -> Self {
        let mut this = Self::default();
        let mut waiting = passages.to_vec();
        let mut seen = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            let Some((_, nodes)) = story.passages.get(name).filter(|_| seen.insert(name)) else { continue };
            walk(nodes, &mut |part| match part {
                Part::Revise(revision) => this.all.push(revision),
                Part::Named(name, _) => _ = this.names.insert(name),
                Part::Include(name) => waiting.push(name),
                _ => {}
            });
        }
        this
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// As the passage is entered, none has been made.
    pub fn reset(&self, out: &mut Code) {
        for index in 0..self.all.len() {
            out.set(&is_made(index), 0).set(&is_replaced(index), 0);
        }
    }

    pub fn indices(&self, name: &str) -> Vec<usize> {
        (0..self.all.len()).filter(|&index| self.all[index].name == name).collect()
    }
}

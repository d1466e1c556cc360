//! A whole story, once its passages have been read.

use super::file::Passage;
use super::kinds::Survey;
use super::tree::{Dialect, Node};
use crate::book::parse::scope::Scope;
use crate::report::Place;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// By their names.
pub type Passages<'a> = BTreeMap<&'a str, (&'a Passage, Vec<Node>)>;

/// What all passages of a story share.
pub struct Story<'a> {
    pub file: &'a Place,
    pub dialect: Dialect,
    pub passages: &'a Passages<'a>,
    /// Each passage's section.
    pub numbers: BTreeMap<&'a str, i32>,
    pub survey: &'a Survey,
    pub scope: &'a Scope<'a>,
    pub has_hero: bool,
    /// The names of the hero's values and of the world's, which the story reads with a `$`.
    pub outside_names: BTreeSet<String>,
    /// Those that have been made, with their lines.
    pub remarks: RefCell<BTreeSet<(usize, String)>>,
}

impl Story<'_> {
    /// What a variable is called outside the story, if it is the hero's or the world's.
    pub fn outside_name<'n>(&self, variable: &'n str) -> Option<&'n str> {
        variable.strip_prefix('$').filter(|name| self.outside_names.contains(*name))
    }
}

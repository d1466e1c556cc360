//! What reading any part of a story needs.

use super::lists::find;
use super::model::Story;
use super::texts::Texts;
use super::world::World;
use crate::json::Object;
use std::cell::RefCell;
use std::collections::BTreeSet;

/// A story that is being read. Each list is read after those that it refers to.
pub struct StoryReader<'a> {
    pub world: &'a World,
    pub texts: &'a Texts,
    pub story: Story,
    /// Those that events wait on so far, each after its map.
    pub awaited_cells: RefCell<BTreeSet<(usize, (usize, usize))>>,
}

impl StoryReader<'_> {
    /// The index of the place that a field names, if the field is there.
    pub fn place(&self, object: &Object, key: &'static str) -> Option<usize> {
        find(&object.get(key)?, "place", &self.world.places)
    }
}

//! What reading any part of a story needs.

use super::lists::find;
use super::model::Story;
use super::texts::Texts;
use super::world::World;
use crate::json::Object;

/// Why some fields of the format are refused.
pub const OTHER_RULES: &str = "rules that Questling doesn't have";

/// A story that is being read. Each list is read after those that it refers to.
pub struct StoryReader<'a> {
    pub world: &'a World,
    pub texts: &'a Texts,
    pub story: Story,
}

impl StoryReader<'_> {
    /// The index of the place that a field names, if the field is there.
    pub fn place(&self, object: &Object, key: &'static str) -> Option<usize> {
        find(&object.get(key)?, "place", &self.world.places)
    }
}

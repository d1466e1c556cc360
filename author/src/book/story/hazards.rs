//! Reads a story's exposures and held ground.

use super::cells;
use super::lists::find;
use super::model::{Exposure, Ground, Owing, Release, SavingThrow, Shift};
use super::reader::StoryReader;
use crate::book::code::Value;
use crate::book::hero::ATTRIBUTES;
use crate::json::{Node, Object};

/// Of exposures, of held grounds, and of the entries in each of their lists.
pub const MAX_HAZARDS: usize = 16;
/// The difficulty of a saving throw that is neither harder nor easier.
const PLAIN_DIFFICULTY: i32 = 10;

impl StoryReader<'_> {
    fn shifts(&self, object: &Object, key: &'static str) -> Vec<Shift> {
        object.each(key, MAX_HAZARDS, |shift| self.shift(shift)).into_iter().flatten().collect()
    }

    pub(super) fn exposure(&self, id: String, exposure: &Object) -> Exposure {
        exposure.need("place");
        let save = exposure.get("save").map(|node| node.object()).and_then(|save| {
            let against = save
                .get("against")
                .map(|node| node.object().list("conditions", MAX_HAZARDS))
                .unwrap_or_default();
            let against = against.iter().map(|node| self.texts.keyword(node).to_lowercase()).collect();
            let modifier = save.need("difficulty").integer(-100..=100) - PLAIN_DIFFICULTY;
            Some(SavingThrow {
                attribute: save.need("save").one_of("attribute", ATTRIBUTES)?,
                modifier,
                against,
            })
        });
        Exposure {
            id,
            place: self.place(exposure, "place"),
            label: exposure.get("label").map(|node| self.texts.name(&node)),
            hours: exposure.need("hours").integer(1..=100_000),
            shifts: self.shifts(exposure, "tracks"),
            applies: exposure
                .list("applies", MAX_HAZARDS)
                .iter()
                .filter_map(|node| find(node, "condition", &self.world.conditions))
                .collect(),
            save,
            is_spared_by_shade: exposure.is("sparedByShade"),
            condition: self.conditions(exposure),
            tell: self.texts.optional(exposure, "tell"),
        }
    }

    pub(super) fn ground(&self, id: String, ground: &Object) -> Ground {
        let marks = self.shifts(ground, "marks");
        let release = ground.get("release").map(|node| node.object()).map(|release| Release {
            felled_die: release
                .get("felled")
                .is_none_or(|node| node.one_of("fate", ["die", "down"]) != Some(1)),
            owing: release.get("owing").and_then(|node| self.owing(&node.object(), &marks)),
        });
        Ground {
            label: ground.get("label").map_or(id.clone(), |node| self.texts.name(&node)),
            id,
            place: self.place(ground, "place"),
            felled: ground.get("condition").and_then(|node| find(&node, "condition", &self.world.conditions)),
            marks,
            condition: self.conditions(ground),
            tell: self.texts.optional(ground, "tell"),
            release,
        }
    }

    fn owing(&self, owing: &Object, marks: &[Shift]) -> Option<Owing> {
        let bonus = owing.get("bonus").map_or(0.into(), |node| self.bonus(&node));
        let track = match marks.first() {
            Some(mark) if !owing.has("track") => mark.track,
            _ => find(&owing.need("track"), "track", &self.world.tracks)?,
        };
        Some(Owing { track, bonus })
    }

    /// A number, or an object that names a flag.
    fn bonus(&self, node: &Node) -> Value {
        if !node.is_object() {
            return node.integer(-100..=100).into();
        }
        let Some(index) = find(&node.object().need("flag"), "flag", &self.story.flags) else {
            return 0.into();
        };
        let flag = &self.story.flags[index];
        if flag.is_boolean {
            node.fail("a bonus needs a flag that is a number", "name another");
        }
        cells::flag(&flag.id).get()
    }
}

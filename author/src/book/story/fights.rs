//! Reads a story's fights.

use super::lists::{find, find_by_name_or_id};
use super::model::{Call, Cast, Fight, Foe};
use super::reader::StoryReader;
use super::world::Creature;
use crate::json::{Node, Object};
use questling_core::rules::book::combat::MAX_FOES;
use std::ops::RangeInclusive;

const MAX_VARIANTS: usize = 32;
const MAX_LEVELS: usize = 8;
pub const WARDS: RangeInclusive<i32> = 0..=100;
/// The sizes of party that a story can name.
pub const PARTY_SIZES: RangeInclusive<i32> = 1..=32;

impl StoryReader<'_> {
    pub(super) fn fight(&self, id: String, fight: &Object) -> Fight {
        let cast = self.cast(fight, None);
        let mut taken: Vec<RangeInclusive<i32>> = Vec::new();
        let variants = fight.each("variants", MAX_VARIANTS, |variant| {
            let node = variant.need("party");
            let sizes = party_sizes(&node);
            let overlaps =
                |other: &RangeInclusive<i32>| other.start() <= sizes.end() && sizes.start() <= other.end();
            if sizes.is_empty() || taken.iter().any(overlaps) {
                node.fail(
                    "this variant's range of party sizes is empty, or overlaps another",
                    "give each size at most one variant",
                );
            }
            taken.push(sizes.clone());
            (sizes, self.cast(variant, cast.field))
        });
        let name = fight.get("name").map(|node| self.texts.name(&node)).unwrap_or_default();
        let music = fight.get("music").and_then(|node| find(&node, "tune", &self.world.tunes));
        Fight { id, name, cast, variants, music, foes_begin: fight.is("foesBegin") }
    }

    /// That of a fight, or of one of its variants.
    fn cast(&self, object: &Object, usual_field: Option<usize>) -> Cast {
        self.texts.remark(object);
        let field = object.get("battlefield").and_then(|node| find(&node, "battlefield", &self.world.fields));
        let list = object.need("creatures");
        let mut cast = Cast { foes: Vec::new(), field: field.or(usual_field) };
        let mut total = 0;
        for entry in list.list(MAX_FOES).iter().map(Node::object) {
            let count = entry.integer_or("count", 1..=MAX_FOES as i32, 1);
            total += count as usize;
            let Some(foe) = self.foe(&entry) else { continue };
            cast.foes.extend(
                (1..=count).map(|number| Foe { number: (count > 1).then_some(number), ..foe.clone() }),
            );
        }
        if !(1..=MAX_FOES).contains(&total) {
            list.fail(format!("the fight has {total} creatures"), format!("give it 1 to {MAX_FOES}"));
        }
        self.add_those_called(&mut cast.foes);
        if let Some(field) = cast.field.map(|field| &self.world.fields[field]) {
            let members = 1 + self.world.companions().filter(|(_, companion)| companion.fights).count();
            if field.starts(members, cast.foes.len()).map(|side| side.len()) != [members, cast.foes.len()] {
                list.fail(
                    format!("the battlefield {} has no room for all who may fight", field.id),
                    "give it more free cells",
                );
            }
        }
        cast
    }

    /// The world's creature, with what a fight changes of it.
    fn foe(&self, entry: &Object) -> Option<Foe> {
        let node = entry.need("creature");
        let (name, adjust) = (entry.get("name").map(|node| self.texts.name(&node)), entry.get("adjust"));
        let mut creature = self.creature(&node)?.clone();
        creature.name = name.unwrap_or(creature.name);
        let mut levels = Vec::new();
        if let Some(adjust) = adjust.map(|node| node.object()) {
            self.adjust(&mut creature, &adjust);
            let mut latest = creature.clone();
            let mut least = 1;
            levels = adjust.each("levels", MAX_LEVELS, |level| {
                let from = level.need("from").integer(least..=1000);
                self.adjust(&mut latest, level);
                least = from + 1;
                (from, latest.clone())
            });
        }
        if self.world.roleplay.levels.is_empty() {
            levels.clear();
        }
        if creature.values.life == 0 {
            node.fail(format!("the creature {} has no life", creature.id), "give it \"life\" in the world");
        }
        Some(Foe { creature, levels, number: None, call: None })
    }

    fn creature(&self, node: &Node) -> Option<&Creature> {
        let creatures = &self.world.creatures;
        Some(&creatures[find_by_name_or_id(node, "creature", creatures, |it| &it.name)?])
    }

    fn adjust(&self, creature: &mut Creature, adjust: &Object) {
        creature.values.life = adjust.integer_or("maxHp", 1..=10_000, creature.values.life);
        creature.wards = adjust.integer_or("legendaryResistance", WARDS, creature.wards);
        for call in adjust.list("calls", MAX_FOES).iter().map(Node::object) {
            let (action, called) = (call.need("action"), call.need("creature"));
            let called = find_by_name_or_id(&called, "creature", &self.world.creatures, |it| &it.name);
            let mut calling: Vec<_> =
                creature.tricks.iter_mut().filter(|trick| trick.calls.is_some()).collect();
            let wanted = action.get::<String>();
            let by_name = calling.iter().position(|trick| trick.name.is_some() && trick.name == wanted);
            let ids = || calling.iter().map(|trick| trick.id.as_deref().unwrap_or_default());
            if let Some(trick) = by_name.or_else(|| action.one_of("trick that calls", ids())) {
                calling[trick].calls = called.or(calling[trick].calls);
            }
        }
    }

    /// Adds those whom the foes' tricks can call, each foe's first before anyone's second, up to the limit.
    fn add_those_called(&self, foes: &mut Vec<Foe>) {
        let mut called = Vec::new();
        for (caller, foe) in foes.iter().enumerate() {
            for (trick, own) in foe.creature.tricks.iter().enumerate().filter(|(_, own)| own.calls.is_some())
            {
                let mut stages: Vec<(i32, Option<usize>)> = vec![(i32::MIN, own.calls)];
                stages
                    .extend(foe.levels.iter().map(|(from, creature)| (*from, creature.tricks[trick].calls)));
                stages.dedup_by_key(|(_, creature)| *creature);
                for (stage, &(from, creature)) in stages.iter().enumerate() {
                    let levels = from..stages.get(stage + 1).map_or(i32::MAX, |next| next.0);
                    let call = Call { caller, trick, levels };
                    called.extend((0..own.times).filter_map(|time| Some((time, creature?, call.clone()))));
                }
            }
        }
        called.sort_by_key(|(time, ..)| *time);
        for (_, creature, call) in called.into_iter().take(MAX_FOES.saturating_sub(foes.len())) {
            let creature = self.world.creatures[creature].clone();
            foes.push(Foe { creature, levels: Vec::new(), number: None, call: Some(call) });
        }
    }
}

/// One size, or an object with `min` and `max`.
fn party_sizes(node: &Node) -> RangeInclusive<i32> {
    if !node.is_object() {
        let size = node.integer(PARTY_SIZES);
        return size..=size;
    }
    let range = node.object();
    range.integer_or("min", PARTY_SIZES, *PARTY_SIZES.start())
        ..=range.integer_or("max", PARTY_SIZES, *PARTY_SIZES.end())
}

//! Reads what an object on a map does: a door, a person, a sign, or a place on a travel map.

use super::model::{Leads, Shown, Thing};
use super::plan::number;
use crate::book::story::ids::{HasId, find};
use crate::book::story::snippets::section_named;
use crate::book::story::texts::Texts;
use crate::book::story::world::World;
use crate::report::Problem;
use crate::text::{did_you_mean, excerpt};
use crate::tiled::{Fault, Object, fault};

/// An object with any of these properties is a thing.
const ACTIVE: [&str; 8] = ["section", "shop", "talk", "map", "place", "person", "do", "tell"];
const PASSIVE: [&str; 7] = ["if", "entrance", "hours", "wall", "blocks", "season", "note"];

/// All that an object on a map can have.
pub fn properties() -> impl Iterator<Item = &'static str> {
    ACTIVE.into_iter().chain(PASSIVE)
}

pub struct ThingReader<'a> {
    pub world: &'a World,
    pub texts: &'a Texts,
    /// The ids of all maps.
    pub maps: &'a [String],
}

/// The index of the entry that a property names, if the object has that.
fn named<T: HasId>(object: &Object, key: &str, what: &str, list: &[T]) -> Result<Option<usize>, Fault> {
    let about = |problem: Problem| Box::new((object.place.clone(), problem.about(&excerpt(&object.name))));
    object.properties.get(key).map(|id| find(list, what, id).map_err(about)).transpose()
}

impl ThingReader<'_> {
    /// `None` if it only decorates.
    pub fn thing(&self, object: &Object, mut conditions: Vec<Shown>) -> Result<Option<Thing>, Fault> {
        let (world, properties) = (self.world, &object.properties);
        self.warn_of_unknown_properties(object);
        if ACTIVE.iter().all(|key| properties.get(key).is_none()) {
            return Ok(None);
        }
        let person = named(object, "person", "person", &world.persons)?;
        let mut section = properties.get("section").map(section_named);
        let mut leads = self.leads(object)?;
        if let (Leads::Nowhere, None, Some(person)) = (&leads, section, person) {
            leads = self.offered_by(person);
        }
        let mut usual_name = person.map(|person| &world.persons[person].name);
        match leads {
            Leads::Journey(place, _) => {
                let own = properties.get("if").and_then(|_| conditions.pop());
                let own = own.and_then(|it| if let Shown::If(formula) = it { Some(formula) } else { None });
                conditions.push(Shown::Discovered(place, own));
                section = section.or(world.first_listed_section(place));
                usual_name = Some(&world.places[place].name);
            }
            Leads::Shop(shop) => usual_name = usual_name.or(Some(&world.roleplay.shops[shop].name)),
            _ => {}
        }
        let name = match (&*object.name, usual_name) {
            ("", Some(name)) => name.clone(),
            ("", None) => {
                let (x, y) = object.cells[0];
                return Err(fault(
                    &object.place,
                    format!("the object in the cell {x}, {y} has no name"),
                    "give it the one that players are to see",
                ));
            }
            (name, _) => self.texts.name_at(name, &object.place),
        };
        let script =
            self.texts.script_at(properties.get("do"), properties.get("tell"), section, &object.place);
        Ok(Some(Thing { name, squares: object.cells.clone(), conditions, person, script, leads }))
    }

    fn warn_of_unknown_properties(&self, object: &Object) {
        for key in object.properties.0.keys().filter(|key| properties().all(|known| known != *key)) {
            let cause = format!("the property {} of {} has no effect", excerpt(key), excerpt(&object.name));
            let fix = did_you_mean(key, properties(), "remove it");
            self.texts.report.borrow_mut().warn(&object.place, cause, fix);
        }
    }

    fn leads(&self, object: &Object) -> Result<Leads, Fault> {
        let play = &self.world.roleplay;
        let hours = number(object, "hours", 10_000)?;
        let entrance = object.properties.get("entrance").unwrap_or_default().to_lowercase();
        let ways = [
            named(object, "shop", "shop", &play.shops)?.map(Leads::Shop),
            named(object, "talk", "conversation", &play.conversations)?.map(Leads::Conversation),
            named(object, "map", "map", self.maps)?.map(|map| Leads::Map(map, entrance)),
            named(object, "place", "place", &self.world.places)?.map(|place| Leads::Journey(place, hours)),
        ];
        let mut ways = ways.into_iter().flatten();
        match (ways.next(), ways.next(), object.properties.get("section")) {
            (None, ..) => Ok(Leads::Nowhere),
            (Some(only), None, None) | (Some(only @ Leads::Journey(..)), None, _) => Ok(only),
            _ => Err(fault(
                &object.place,
                format!("{} can only lead one way", excerpt(&object.name)),
                "keep one of section, shop, talk, map and place",
            )),
        }
    }

    /// Their first conversation, or else their first shop.
    fn offered_by(&self, person: usize) -> Leads {
        let play = &self.world.roleplay;
        let talk = play.conversations.iter().position(|it| it.entrance.person == Some(person));
        let shop = play.shops.iter().position(|it| it.entrance.person == Some(person));
        talk.map(Leads::Conversation).or(shop.map(Leads::Shop)).unwrap_or(Leads::Nowhere)
    }
}

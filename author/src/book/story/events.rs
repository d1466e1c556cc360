//! A story's events and their triggers.

use super::lists::find;
use super::model::{Action, Cutscene, Event, Speaker, Trigger};
use super::reader::StoryReader;
use crate::book::code::Value;
use crate::json::Object;
use questling_core::rules::book::combat::Outcome;

const MAX_ACTIONS: usize = 32;
const MAX_AWAITED_CELLS: usize = 32;
const TRIGGERS: [&str; 15] = [
    "start", "turn", "day", "arrive", "leave", "meet", "deed", "fight", "flags", "gm", "rest", "travel",
    "idle", "step", "broke",
];
const OUTCOMES: [(&str, Outcome); 3] =
    [("victory", Outcome::Victory), ("defeat", Outcome::Defeat), ("flee", Outcome::Flight)];

impl StoryReader<'_> {
    pub(super) fn event(&self, id: String, object: &Object) -> Event {
        self.texts.remark(object);
        let when = object.need("when").object();
        let is_for_book = object.is("gm");
        let trigger = self.trigger(&when, &id);
        if matches!(trigger, Some(Trigger::Book)) && !is_for_book {
            when.node.fail(
                format!("the event {id} is \"on\": \"gm\", but the book may not start it"),
                "give the event \"gm\": true",
            );
        }
        object.need("do");
        let actions =
            object.each("do", MAX_ACTIONS, |action| self.action(action).zip(Some(self.conditions(action))));
        let event = Event {
            id,
            origin: object.node.place(),
            repeats: object.is("repeat")
                && !matches!(trigger, Some(Trigger::Start | Trigger::Turn(_) | Trigger::Day(_))),
            trigger: trigger.unwrap_or(Trigger::Book),
            condition: self.conditions(object),
            actions: actions.into_iter().flatten().collect(),
            priority: object.integer_or("priority", -100..=100, 0),
            is_for_book,
        };
        if event.repeats && event.actions.iter().any(|(action, _)| self.sets_off(action, &event.trigger)) {
            object.node.fail(
                format!("the event {} would trigger itself in every turn", event.id),
                "remove its \"repeat\", or what sets it off",
            );
        }
        let mut fights = event.actions.iter().filter(|(action, _)| matches!(action, Action::Fight(_)));
        if fights.next().is_some() && fights.any(|(_, condition)| matches!(condition, Value::Number(1))) {
            object.node.warn(
                format!("of the fights of the event {}, only the last is fought", event.id),
                "give each fight an event of its own",
            );
        }
        event
    }

    fn trigger(&self, when: &Object, id: &str) -> Option<Trigger> {
        let (world, on) = (self.world, when.need("on"));
        let kind = on.one_of("trigger", TRIGGERS).map_or("", |kind| TRIGGERS[kind]);
        let count = |key| when.need(key).integer(1..=1_000_000);
        Some(match kind {
            "start" => Trigger::Start,
            "turn" => Trigger::Turn(count("turn")),
            "day" => Trigger::Day(count("day")),
            "idle" => Trigger::Idle(count("turns")),
            "arrive" => Trigger::Arrive(find(&when.need("place"), "place", &world.places)?),
            "leave" => Trigger::Leave(find(&when.need("place"), "place", &world.places)?),
            "meet" => Trigger::Meet(find(&when.need("person"), "person", &world.persons)?),
            "deed" => Trigger::Deed(self.deed(when)),
            "flags" => Trigger::Flags,
            "gm" => Trigger::Book,
            "rest" => Trigger::Rest(when.get("rest").and_then(|node| find(&node, "rest", &world.rests))),
            "travel" => Trigger::Travel { from: self.place(when, "from"), to: self.place(when, "to") },
            "fight" => {
                let fight = when.get("fight").and_then(|node| find(&node, "fight", &self.story.fights));
                let index = when.need("outcome").one_of("outcome", OUTCOMES.map(|(name, _)| name))?;
                Trigger::Fight { outcome: OUTCOMES[index].1, fight }
            }
            "step" => self.step(when, id)?,
            "broke" => {
                let node = when.need("prop");
                let props = world.fields.iter().flat_map(|field| &field.props);
                let names: Vec<String> = props.map(|prop| prop.name.to_lowercase()).collect();
                let index = node.look_up(
                    &node.string()?.trim().to_lowercase(),
                    "prop",
                    names.iter().map(String::as_str),
                )?;
                Trigger::Broke(names[index].clone())
            }
            _ => {
                // One message is enough for this trigger.
                for key in ["place", "x", "y", "prop"] {
                    when.get(key);
                }
                return None;
            }
        })
    }

    fn step(&self, when: &Object, event: &str) -> Option<Trigger> {
        let [x, y] = ["x", "y"].map(|key| when.need(key).integer(0..=1_000_000) as usize);
        let node = when.need("place");
        let place = find(&node, "place", &self.world.places)?;
        let Some(index) = self.world.maps.iter().position(|map| map.place == Some(place)) else {
            let cause = format!(
                "the event {event} waits for a step in {}, which has no map",
                self.world.places[place].id
            );
            node.fail(cause, "give the place a map in world.json");
            return None;
        };
        let awaited =
            self.awaited_cells.borrow().iter().filter(|&&(map, cell)| map == index && cell != (x, y)).count();
        self.awaited_cells.borrow_mut().insert((index, (x, y)));
        if awaited >= MAX_AWAITED_CELLS {
            when.node.fail(
                format!("events wait on more than the limit of {MAX_AWAITED_CELLS} cells of one map"),
                "use fewer",
            );
        } else if !self.world.maps[index].reachable().contains(&(x, y)) {
            let cause = format!(
                "the event {event} waits on the cell {x}, {y}, which can't be reached from the entrance of the map {}",
                self.world.maps[index].id
            );
            when.node
                .fail(cause, "name a cell that the party can walk to; they count from 0 at the top left");
            return None;
        }
        Some(Trigger::Step(index, (x, y)))
    }

    /// Whether an action makes that trigger due again.
    fn sets_off(&self, action: &Action, trigger: &Trigger) -> bool {
        let names = |scene: &Cutscene, person: usize| {
            let mut texts = scene.pages.iter().map(|page| &page.text).chain(&scene.beats);
            scene.pages.iter().any(|page| page.speaker == Speaker::Person(person))
                || texts.any(|text| text.contains(&self.world.persons[person].name))
        };
        let is_within =
            |(outer, inner): (usize, usize)| self.world.places[outer].contains(&self.world.places[inner]);
        match (action, trigger) {
            (Action::Cutscene(scene), Trigger::Meet(person)) => names(&self.story.cutscenes[*scene], *person),
            (Action::Deed(done), Trigger::Deed(awaited)) => {
                done.kind == awaited.kind && awaited.place.zip(done.place).is_none_or(is_within)
            }
            _ => false,
        }
    }
}

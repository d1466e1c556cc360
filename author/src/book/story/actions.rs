//! What a story's events do.

use super::lists::{find, find_by_name_or_id};
use super::model::{Action, Deed, Season, Shift};
use super::reader::StoryReader;
use super::snippets::NUMBERS;
use super::world::{Item, SEASONS};
use crate::json::{Node, Object};
use crate::text::excerpt;

const KINDS: [&str; 15] = [
    "set", "add", "tell", "cutscene", "show", "world", "give", "fight", "move", "ending", "recruit",
    "dismiss", "season", "sheet", "music",
];

impl StoryReader<'_> {
    pub(super) fn action(&self, object: &Object) -> Option<Action> {
        let given: Vec<(&str, Node)> =
            KINDS.into_iter().filter_map(|kind| Some((kind, object.get(kind)?))).collect();
        let [(kind, node)] = &given[..] else {
            object.node.fail(
                format!("an action does one thing, and this does {}", given.len()),
                format!("give it one of: {}", KINDS[..KINDS.len() - 1].join(", ")),
            );
            return None;
        };
        let (world, story) = (self.world, &self.story);
        Some(match *kind {
            "set" => {
                let flag = find(node, "flag", &story.flags);
                let value = self.flag_value(flag, &object.need("value"));
                Action::Set(flag?, value)
            }
            "add" => {
                let amount = object.need("amount").integer(NUMBERS);
                let flag = find(node, "flag", &story.flags)?;
                if story.flags[flag].is_boolean {
                    node.fail(
                        format!("nothing can be added to {}, which is true or false", story.flags[flag].id),
                        "use \"set\"",
                    );
                }
                Action::Add(flag, amount)
            }
            "show" => {
                let flag = find(node, "flag", &story.flags)?;
                if story.flags[flag].quest.is_none() && story.flags[flag].clock.is_none() {
                    node.fail(
                        format!("the flag {} has no quest or clock to show", story.flags[flag].id),
                        "give it one",
                    );
                }
                Action::Show(flag)
            }
            "move" => {
                let place = find(node, "place", &world.places)?;
                if world.first_section(place).is_none() {
                    node.fail(
                        format!("no section lies in the place {}", world.places[place].id),
                        "list one in world.json",
                    );
                }
                Action::Move(place)
            }
            "tell" => Action::Tell(self.texts.text(node)),
            "cutscene" => Action::Cutscene(find(node, "cutscene", &story.cutscenes)?),
            "fight" => Action::Fight(find(node, "fight", &story.fights)?),
            "ending" => Action::Ending(find(node, "ending", &story.endings)?),
            "recruit" => Action::Recruit(self.companion(node)?),
            "dismiss" => Action::Dismiss(self.companion(node)?),
            "season" => Action::Season(self.season(&node.object(), "to")),
            "give" => self.gift(&node.object())?,
            "sheet" => self.sheet(&node.object())?,
            "world" => {
                let deed = node.object();
                for remark in ["group", "with", "who"].into_iter().filter_map(|key| deed.get(key)) {
                    self.texts.keyword(&remark);
                }
                Action::Deed(self.deed(&deed))
            }
            _ if node.is_null() => Action::Music(None),
            _ => Action::Music(Some(find(node, "tune", &world.tunes)?)),
        })
    }

    pub(super) fn deed(&self, object: &Object) -> Deed {
        Deed {
            kind: self.texts.keyword(&object.need("deed")).to_lowercase(),
            place: self.place(object, "place"),
        }
    }

    fn companion(&self, node: &Node) -> Option<usize> {
        let person = find_by_name_or_id(node, "person", &self.world.persons, |person| &person.name)?;
        if self.world.persons[person].companion.is_none() {
            node.fail(
                format!("{} is no companion", excerpt(&self.world.persons[person].id)),
                "give the person a \"companion\" in world.json",
            );
        }
        Some(person)
    }

    pub(super) fn season(&self, object: &Object, key: &'static str) -> Season {
        let node = object.need(key);
        let season = if node.is_null() && key == "to" { None } else { node.one_of("season", SEASONS) };
        Season { place: self.place(object, "place"), season, overrules: object.is("over") }
    }

    pub(super) fn shift(&self, object: &Object) -> Option<Shift> {
        let by = object.need("by").integer(-1000..=1000);
        let up_to = object.get("upTo").map(|node| node.integer(0..=1000));
        Some(Shift { track: find(&object.need("track"), "track", &self.world.tracks)?, by, up_to })
    }

    fn sheet(&self, object: &Object) -> Option<Action> {
        let Some(node) = object.get("condition") else { return self.shift(object).map(Action::Shift) };
        let is_on = object.get("state").is_none_or(|state| state.one_of("state", ["on", "off"]) != Some(1));
        Some(Action::Condition(find(&node, "condition", &self.world.conditions)?, is_on))
    }

    /// An item of the world by its id or name, or any other by its name.
    fn gift(&self, object: &Object) -> Option<Action> {
        let node = object.need("item");
        let summary = self.texts.optional(object, "summary");
        let count = object.integer_or("count", 1..=10_000, 1);
        let who = object.get("who");
        let person = who.filter(|who| who.get() != Some("player")).and_then(|who| self.companion(&who));
        let name = node.string()?;
        let item = match self.world.items.iter().find(|item| item.id == name || item.name == name) {
            Some(item) => item.clone(),
            None if name.contains('/') => self.world.items[find(&node, "item", &self.world.items)?].clone(),
            None => Item {
                id: format!("named {}", name.to_lowercase()),
                name: self.texts.name(&node),
                summary,
                ..Item::default()
            },
        };
        Some(Action::Give { item: Box::new(item), count, person })
    }
}

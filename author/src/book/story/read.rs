//! Reads `story.json`: its lists in their order, and its intro, flags, cutscenes and knowledge.

use super::hazards::MAX_HAZARDS;
use super::lists::{entries, find};
use super::model::*;
use super::reader::StoryReader;
use super::snippets::NUMBERS;
use super::texts::Texts;
use super::world::World;
use crate::json::Object;
use crate::text::excerpt;

const MAX_PAGES: usize = 64;
const MAX_INTRO: usize = 8000;
/// The characters in the beats of all events that the book can make happen.
const MAX_BOOK_BEATS: usize = 16_000;

pub fn read_story(root: &Object, world: &World, texts: &Texts) -> Story {
    root.need("storyVersion").integer(1..=1);
    texts.remark(root);
    let mut reader = StoryReader { world, texts, story: Story::default(), awaited_cells: Default::default() };
    reader.story.intro = root.get("intro").map(|node| reader.intro(&node.object()));
    reader.story.flags = entries(root, "flags", 256, |id, flag| reader.flag(id, flag));
    reader.story.directions = entries(root, "directions", 64, |id, entry| Direction {
        id,
        text: texts.text(&entry.need("text")),
        condition: reader.conditions(entry),
    });
    reader.story.cutscenes = entries(root, "cutscenes", 64, |id, scene| reader.cutscene(id, scene));
    reader.story.fights = entries(root, "fights", 32, |id, fight| reader.fight(id, fight));
    reader.story.endings = entries(root, "endings", 16, |id, ending| Ending {
        id,
        title: texts.name(&ending.need("title")),
        cutscene: ending.get("cutscene").and_then(|node| find(&node, "cutscene", &reader.story.cutscenes)),
        epilogue: texts.optional(ending, "epilogue"),
        picture: texts.optional_picture(ending, "picture"),
    });
    reader.story.knowledge = entries(root, "knowledge", 600, |id, entry| reader.knowledge(id, entry));
    reader.story.exposures =
        entries(root, "exposures", MAX_HAZARDS, |id, exposure| reader.exposure(id, exposure));
    reader.story.grounds = entries(root, "heldGround", MAX_HAZARDS, |id, ground| reader.ground(id, ground));
    reader.story.seasons = root.each("seasons", 256, |season| reader.season(season, "season"));
    reader.story.events = entries(root, "events", 256, |id, event| reader.event(id, event));

    if length_of_book_beats(&reader.story) > MAX_BOOK_BEATS {
        root.need("events").fail(
            format!("the beats of the gm events have more than the limit of {MAX_BOOK_BEATS} characters"),
            "shorten them",
        );
    }
    reader.story
}

fn length_of_book_beats(story: &Story) -> usize {
    let mut length = 0;
    for (action, _) in story.events.iter().filter(|event| event.is_for_book).flat_map(|event| &event.actions)
    {
        if let Action::Cutscene(scene) = action {
            length += story.cutscenes[*scene].beats.iter().map(|beat| beat.chars().count()).sum::<usize>();
        }
    }
    length
}

impl StoryReader<'_> {
    fn intro(&self, intro: &Object) -> String {
        // A player can never change it here.
        intro.is("locked");
        let (mode, node) = (intro.need("mode"), intro.need("text"));
        if mode.one_of("mode", ["defined", "guided"]) == Some(1) {
            mode.fail("the mode \"guided\" is not supported: it needs a live game master", "use \"defined\"");
        }
        let text = node.string().unwrap_or_default();
        if text.contains("{{") || !(1..=MAX_INTRO).contains(&text.chars().count()) {
            node.fail(
                "the intro is empty, too long, or holds {{",
                format!("give it 1 to {MAX_INTRO} characters, without {{{{"),
            );
        }
        self.texts.note_as_shown(&node, text.replace('\r', ""))
    }

    fn flag(&self, id: String, flag: &Object) -> Flag {
        self.texts.remark(flag);
        let is_boolean = flag.need("kind").one_of("kind of flag", ["bool", "number"]) == Some(0);
        for node in ["min", "max", "clock"].into_iter().filter_map(|key| flag.get(key)).filter(|_| is_boolean)
        {
            node.fail(
                format!("{} is for a number, and the flag {id} is true or false", node.name),
                "remove it, or make the kind \"number\"",
            );
        }
        let bounds = if is_boolean {
            0..=1
        } else {
            flag.integer_or("min", NUMBERS, i32::MIN)..=flag.integer_or("max", NUMBERS, i32::MAX)
        };
        let node = flag.need("initial");
        let initial = if is_boolean { node.boolean().into() } else { node.integer(NUMBERS) };
        if !bounds.contains(&initial) {
            node.fail(format!("the flag {id} starts outside its bounds"), "make min <= initial <= max");
        }
        let quest = flag.get("quest").map(|node| node.object()).map(|quest| Quest {
            title: self.texts.name(&quest.need("title")),
            text: self.texts.optional(&quest, "text"),
            goal: quest.get("goal").map(|goal| goal.integer(if is_boolean { 1..=1 } else { NUMBERS })),
            is_hidden: quest.is("hidden"),
        });
        let clock = flag.get("clock").map(|node| node.object()).map(|clock| Clock {
            title: self.texts.name(&clock.need("title")),
            segments: clock.need("segments").integer(2..=12),
            full: self.texts.optional(&clock, "full"),
            is_hidden: clock.is("hidden"),
        });
        Flag { id, is_boolean, initial, bounds, is_for_book: flag.is("gm"), quest, clock }
    }

    fn cutscene(&self, id: String, scene: &Object) -> Cutscene {
        const KINDS: [&str; 2] = ["pages", "beats"];
        let key = match scene.need("kind").one_of("kind of cutscene", KINDS) {
            Some(kind) => KINDS[kind],
            // The fault has been reported, and shouldn't cause others.
            None if scene.has("beats") => "beats",
            None => "pages",
        };
        let node = scene.need(key);
        let mut pages = Vec::new();
        let mut beats = Vec::new();
        for entry in node.list(MAX_PAGES) {
            if key == "pages" {
                pages.push(self.page(&entry.object()))
            } else {
                beats.push(self.texts.text(&entry))
            }
        }
        if pages.is_empty() && beats.is_empty() {
            node.fail(format!("the cutscene {id} has no {key}"), "add some");
        }
        let background = scene
            .get("background")
            .map(|node| self.texts.picture(&node))
            .filter(|name| self.texts.pictures.contains(name));
        Cutscene { id, background, pages, beats }
    }

    fn page(&self, page: &Object) -> Page {
        let speaker = match page.get("speaker") {
            Some(node) if node.get() == Some("player") => Speaker::Hero,
            node => node
                .and_then(|node| find(&node, "person", &self.world.persons))
                .map_or(Speaker::Narrator, Speaker::Person),
        };
        let expression = page.get("expression").map(|node| self.texts.name(&node));
        Page {
            speaker,
            expression,
            text: self.texts.text(&page.need("text")),
            condition: self.conditions(page),
        }
    }

    fn knowledge(&self, id: String, entry: &Object) -> Knowledge {
        let keys: Vec<String> = entry.list("keys", 16).iter().map(|key| self.texts.name(key)).collect();
        if keys.is_empty() && !entry.has("person") {
            entry.node.fail(
                format!("the knowledge {} can never show", excerpt(&id)),
                "give it a \"person\" or \"keys\"",
            );
        }
        let person = entry.get("person").and_then(|node| find(&node, "person", &self.world.persons));
        Knowledge {
            id,
            person,
            keys,
            text: self.texts.text(&entry.need("text")),
            condition: self.conditions(entry),
        }
    }
}

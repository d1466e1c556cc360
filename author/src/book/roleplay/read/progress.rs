//! Reads quests, the codex and the album.

use super::fields::MAX_ENTRIES;
use crate::book::roleplay::model::{AlbumEntry, CodexEntry, Occasion, Quest, QuestStep, Roleplay};
use crate::book::story::lists::entries;
use crate::book::story::sections::sections;
use crate::book::story::texts::Texts;
use crate::json::Object;
use questling_core::rules::book::album;

const MAX_STEPS: usize = 12;
const MAX_CODEX: usize = 128;

pub fn read(root: &Object, play: &mut Roleplay, texts: &Texts) {
    play.quests = entries(root, "quests", MAX_ENTRIES, |id, object| quest(id, object, texts));
    play.codex = entries(root, "codex", MAX_CODEX, |id, entry| CodexEntry {
        id,
        name: texts.name(&entry.need("name")),
        text: texts.text(&entry.need("text")),
        picture: texts.optional_picture(entry, "picture"),
        is_learnt: occasion(entry, texts),
    });
    play.album = entries(root, "album", album::MAX_ENTRIES, |id, entry| {
        let is_ending = entry.is("ending");
        AlbumEntry {
            id,
            name: texts.name(&entry.need("name")),
            summary: entry.get("summary").map(|node| texts.name(&node)),
            is_ending,
            is_hidden: entry.get("hidden").map_or(is_ending, |node| node.boolean()),
            is_earned: stated_occasion(entry, texts),
        }
    });
}

fn occasion(object: &Object, texts: &Texts) -> Occasion {
    Occasion { sections: sections(object), condition: texts.condition(object) }
}

/// For what it would be pointless to have from the start.
fn stated_occasion(object: &Object, texts: &Texts) -> Occasion {
    if !object.has("if") && !object.has("sections") {
        object.node.fail(
            format!("{} doesn't say when it is reached", object.node.name),
            "give it \"if\" or \"sections\"",
        );
    }
    occasion(object, texts)
}

fn quest(id: String, quest: &Object, texts: &Texts) -> Quest {
    let node = quest.need("steps");
    let steps = entries(quest, "steps", MAX_STEPS, |id, step| QuestStep {
        id,
        text: texts.text(&step.need("text")),
        is_done: stated_occasion(step, texts),
        script: texts.script(step),
    });
    if steps.is_empty() {
        node.fail("the quest has no steps", "add one");
    }
    Quest {
        id,
        name: texts.name(&quest.need("name")),
        summary: texts.optional(quest, "summary"),
        begins: occasion(quest, texts),
        fails: quest.get("failsIf").map(|node| texts.expression(&node)),
        steps,
        reward: texts.script(quest),
    }
}

//! Reads conversations.

use super::fields::entrance;
use crate::book::roleplay::model::{Conversation, Line, Reply};
use crate::book::story::lists::{entries, find, ids};
use crate::book::story::texts::Texts;
use crate::book::story::world::World;
use crate::json::{Node, Object};
use crate::text::excerpt;
use std::collections::BTreeSet;

const MAX_CONVERSATIONS: usize = 128;
const MAX_LINES: usize = 64;
const MAX_REPLIES: usize = 12;

pub fn all(root: &Object, world: &World, texts: &Texts) -> Vec<Conversation> {
    entries(root, "conversations", MAX_CONVERSATIONS, |id, object| {
        let entrance = entrance(object, world, texts);
        let known = ids(object, "lines");
        if entrance.label.is_none() && !object.has("person") {
            object.node.fail(
                "the choice that starts this conversation has no label",
                "give it a \"person\" or a \"label\"",
            );
        }
        let node = object.need("lines");
        let mut nodes = Vec::new();
        let lines = entries(object, "lines", MAX_LINES, |id, object| {
            nodes.push(object.node.clone());
            LineReader { world, texts, known: &known }.line(id, object, entrance.person)
        });
        if lines.is_empty() {
            node.fail("the conversation has no lines", "add one");
        }
        check_ways(&lines, &nodes);
        Conversation { id, entrance, lines }
    })
}

struct LineReader<'a> {
    world: &'a World,
    texts: &'a Texts,
    /// The ids of the conversation's lines.
    known: &'a [String],
}

impl LineReader<'_> {
    fn next(&self, object: &Object) -> Option<usize> {
        find(&object.get("next")?, "line", self.known)
    }

    fn line(&self, id: String, line: &Object, person: Option<usize>) -> Line {
        let speaker = match line.get("speaker") {
            None => person,
            Some(node) if node.is_null() => None,
            Some(node) => find(&node, "person", &self.world.persons),
        };
        Line {
            id,
            condition: self.texts.condition(line),
            speaker,
            text: self.texts.text(&line.need("text")),
            script: self.texts.script(line),
            replies: line.each("replies", MAX_REPLIES, |reply| self.reply(reply)),
            next: self.next(line),
        }
    }

    fn reply(&self, reply: &Object) -> Reply {
        let ways = ["next", "shop", "section"].into_iter().filter(|key| reply.has(key)).count();
        if ways > 1 {
            reply
                .node
                .fail("a reply can only lead one way", "keep one of \"next\", \"shop\" and \"section\"");
        }
        Reply {
            text: self.texts.text(&reply.need("text")),
            condition: self.texts.condition(reply),
            is_once: reply.is("once"),
            script: self.texts.chosen_script(reply),
            next: self.next(reply).filter(|_| ways == 1),
            shop: reply.get("shop").and_then(|node| find(&node, "shop", &self.world.roleplay.shops)),
        }
    }
}

/// Which replies a player has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Visit {
    First,
    /// Those that can be given once are used up.
    Later,
}

/// The lines that can follow one. `None` is the end of the conversation.
fn followers(lines: &[Line], index: usize, visit: Visit) -> Vec<Option<usize>> {
    let line = &lines[index];
    let replies = line.replies.iter().filter(|reply| visit == Visit::First || !reply.is_once);
    let mut all: Vec<Option<usize>> = replies.map(|reply| reply.next).collect();
    if line.replies.iter().all(|reply| reply.is_once || reply.condition.is_some()) {
        all.push(line.next);
    }
    if line.condition.is_some() {
        all.push(Some(index + 1).filter(|&next| next < lines.len()));
    }
    all
}

/// The lines that one leads to in any number of steps, with itself.
fn reached(lines: &[Line], start: usize, visit: Visit) -> BTreeSet<Option<usize>> {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![Some(start)];
    while let Some(next) = waiting.pop() {
        if seen.insert(next)
            && let Some(index) = next.filter(|&index| index < lines.len())
        {
            waiting.extend(followers(lines, index, visit));
        }
    }
    seen
}

/// Each line should be reachable, and must leave the player a way out.
fn check_ways(lines: &[Line], nodes: &[Node]) {
    let from_start = reached(lines, 0, Visit::First);
    for (index, (line, node)) in lines.iter().zip(nodes).enumerate() {
        let id = excerpt(&line.id);
        if !from_start.contains(&Some(index)) {
            node.warn(format!("the line {id} is unreachable"), "name it as a \"next\", or remove it");
        } else if !reached(lines, index, Visit::Later).contains(&None) {
            node.fail(
                format!("the conversation can't be left after the line {id}"),
                "add a reply without \"next\" and \"once\"",
            );
        }
    }
}

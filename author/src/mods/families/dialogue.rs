//! Conversations, each made of a graph, its nodes and their options.

use super::edit::{self, ADVENTURE, Editor, SECTIONS, UNUSED, WORLD};
use super::rules::{self, COMMANDS, CONDITIONS};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, without_nulls};
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use crate::text::excerpt;
use serde_json::{Value, json};

const GRAPH: &str = "dialogue_graph";
const NODE: &str = "dialogue_node";
const OPTION: &str = "dialogue_option";

const SCHEMA: Schema = Schema {
    name: "dialogue",
    folder: "content/narrative/dialogue",
    about: "[Conversations](roleplay.md#conversations). A graph names its first node, a node is a line of a graph, and an option is a reply to a node. A graph is offered wherever its speaker is, or in its own `sections`. If it leads to a node that is missing, or can't be left, none of it is offered.",
    fields: &[
        field("kind", Type::Choice(&[GRAPH, NODE, OPTION]), "What the record is")
            .required()
            .example(r#""dialogue_graph""#),
        ADVENTURE.example(r#""sealetter""#),
        field("entry", Type::Id, "A graph's first node").example(r#""MOD:greeting""#),
        field("speaker", Type::Id, "A person. A node without one has its graph's").example(r#""noll""#),
        SECTIONS,
        field(
            "name",
            Type::Text,
            "The words of the choice that opens a graph. Without them: Talk to its speaker",
        ),
        field("name_key", Type::Id, "A key for them"),
        field("graph", Type::Id, "A node's graph"),
        field("voice", Type::Text, "With `narration`, nobody speaks the node"),
        field("line", Type::Text, "A node's text"),
        field("line_key", Type::Id, "A key for it"),
        field("node", Type::Id, "An option's node"),
        field("label", Type::Text, "An option's text"),
        field("label_key", Type::Id, "A key for it"),
        field("once", Type::Boolean, "The option can be chosen once in a game"),
        field(
            "goto",
            Type::Id,
            "The node that follows an option, or a node without options. Without it, the conversation ends",
        ),
        field("conditions", Type::List, CONDITIONS),
        field("commands", Type::List, COMMANDS),
        field("description_key", Type::Id, UNUSED),
    ],
    max_records: 2000,
    ..Schema::DEFAULT
};

const STARTER: &[u8] = br#"[
  { "kind": "dialogue_node", "id": "MOD:greeting", "graph": "MOD:example", "line": "Two Heller for my tide table?" },
  {
    "kind": "dialogue_option",
    "id": "MOD:pay",
    "node": "MOD:greeting",
    "label": "Here you are.",
    "conditions": [{ "when": "has_coin", "coin": 2 }],
    "commands": [{ "step": "pay_coin", "coin": 2 }]
  },
  { "kind": "dialogue_option", "id": "MOD:decline", "node": "MOD:greeting", "label": "Not today." }
]
"#;

pub const FAMILY: Family =
    Family { schema: SCHEMA, starter_files: &[("lines.json", STARTER)], verify, apply, ..Family::DEFAULT };

fn verify(check: &mut Check) {
    edit::verify_sections(check);
    rules::verify(check, "conditions", "commands");
    match &*edit::kind(check.fields) {
        GRAPH => edit::require(check, &["entry"]),
        NODE => edit::require(check, &["graph"]),
        _ => edit::require(check, &["node"]),
    }
}

fn apply(entries: &[&Entry], build: &mut Build) {
    let [graphs, nodes, options] = [GRAPH, NODE, OPTION].map(|kind| edit::of_kind(entries, kind));
    for (parts, wholes, field) in [(&nodes, &graphs, "graph"), (&options, &nodes, "node")] {
        for part in parts.iter().filter(|part| wholes.iter().all(|whole| whole.id != part.fields.text(field)))
        {
            let cause = format!("there is no {field} {}", excerpt(part.fields.text(field)));
            build.report(part, Code::MissingReference.warning(cause, "add it, or fix the id"));
        }
    }
    edit::each_book(&graphs, build, WORLD, |graph, world| {
        let mut own: Vec<&Entry> =
            nodes.iter().copied().filter(|node| node.fields.text("graph") == graph.id).collect();
        let Some(first) = own.iter().position(|node| node.id == graph.fields.text("entry")) else {
            let cause = format!("it has no node {}", excerpt(graph.fields.text("entry")));
            world.build.report(graph, Code::MissingReference.error(cause, "add it, or fix \"entry\""));
            return world.build.reject(graph);
        };
        own[..=first].rotate_right(1);
        let lines: Vec<Value> = own.into_iter().map(|node| line(node, &options, world)).collect();
        let conversation = json!({
            "id": graph.id,
            "person": graph.fields.get("speaker"),
            "label": world.text(graph, "name"),
            "sections": graph.fields.get("sections"),
            "if": rules::all(rules::conditions(&graph.fields, "conditions")),
            "lines": lines,
        });
        world.add("conversations", graph, conversation);
    });
}

/// What a line and a reply have in common.
fn with_rules(entry: &Entry, mut object: Value) -> Value {
    object["if"] = rules::all(rules::conditions(&entry.fields, "conditions")).into();
    object["do"] = rules::commands(&entry.fields, "commands").into();
    object["next"] = entry.fields.get("goto").cloned().into();
    Value::Object(without_nulls(object))
}

fn line(node: &Entry, options: &[&Entry], world: &mut Editor) -> Value {
    let mut replies = Vec::new();
    for option in options.iter().filter(|option| option.fields.text("node") == node.id) {
        let reply = json!({ "text": world.text_or_id(option, "label"), "once": option.fields.get("once") });
        replies.push(with_rules(option, reply));
    }
    let text = world.text_or_id(node, "line");
    let mut line = with_rules(
        node,
        json!({ "id": node.id, "speaker": node.fields.get("speaker"), "text": text, "replies": replies }),
    );
    if node.fields.text("voice").eq_ignore_ascii_case("narration") {
        line["speaker"] = Value::Null;
    }
    line
}

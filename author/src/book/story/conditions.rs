//! A story's `if` lists.

use super::cells;
use super::fights::PARTY_SIZES;
use super::lists::find;
use super::reader::StoryReader;
use super::snippets::NUMBERS;
use crate::book::code::Value;
use crate::json::{Node, Object};
use questling_core::rules::book::instruction::Operator;

const MAX_CONDITIONS: usize = 16;
const MAX_NESTING: usize = 2;
const COMPARISONS: [(&str, Operator); 6] = [
    ("=", Operator::Equal),
    ("!=", Operator::Unequal),
    (">", Operator::Greater),
    (">=", Operator::AtLeast),
    ("<", Operator::Less),
    ("<=", Operator::AtMost),
];

fn comparison(object: &Object) -> Operator {
    let index = object.need("is").one_of("comparison", COMPARISONS.map(|(sign, _)| sign));
    index.map_or(Operator::Equal, |index| COMPARISONS[index].1)
}

impl StoryReader<'_> {
    /// All that an entry's `if` asks.
    pub(super) fn conditions(&self, entry: &Object) -> Value {
        let nodes = match entry.get("if") {
            Some(node) if node.get::<String>().is_some() => vec![node],
            _ => entry.list("if", MAX_CONDITIONS),
        };
        Value::all(nodes.iter().map(|node| self.condition(node, 0)))
    }

    /// A value for a flag, which is `true` or `false` for one of that kind.
    pub(super) fn flag_value(&self, flag: Option<usize>, node: &Node) -> i32 {
        match flag.map(|flag| self.story.flags[flag].is_boolean) {
            Some(true) => node.boolean().into(),
            Some(false) => node.integer(NUMBERS),
            None => 0,
        }
    }

    fn condition(&self, node: &Node, nesting: usize) -> Value {
        if node.get::<String>().is_some() {
            return self.texts.expression(node).stand_in();
        }
        let object = &node.object();
        if let Some(node) = object.get("flag") {
            self.flag_condition(object, &node)
        } else if let Some(node) = object.get("party") {
            let person = find(&node, "person", &self.world.persons);
            let is_in =
                person.map_or(Value::TRUE, |person| cells::is_in_party(&self.world.persons[person].id));
            if object.need("is").one_of("standing", ["in", "out"]) == Some(1) { !is_in } else { is_in }
        } else if let Some(size) = object.get("partySize").map(|node| node.object()) {
            cells::party_size().get().apply(comparison(&size), size.need("value").integer(PARTY_SIZES))
        } else if let Some(node) = object.get("any") {
            self.any_condition(object, &node, nesting)
        } else {
            object.node.fail("this is no condition", "give it \"flag\", \"party\", \"partySize\" or \"any\"");
            Value::TRUE
        }
    }

    fn flag_condition(&self, object: &Object, node: &Node) -> Value {
        let index = find(node, "flag", &self.story.flags);
        let operator = comparison(object);
        let value = self.flag_value(index, &object.need("value"));
        let Some(flag) = index.map(|index| &self.story.flags[index]) else { return Value::TRUE };
        if flag.is_boolean && operator != Operator::Equal && operator != Operator::Unequal {
            node.fail(
                format!("the flag {} is true or false, and can't be more or less", flag.id),
                "compare it with = or !=",
            );
        }
        cells::flag(&flag.id).get().apply(operator, value)
    }

    fn any_condition(&self, object: &Object, node: &Node, nesting: usize) -> Value {
        if nesting == MAX_NESTING {
            node.fail(
                format!("\"any\" is nested deeper than the limit of {MAX_NESTING}"),
                "make one list of them",
            );
            return Value::TRUE;
        }
        let parts =
            object.list("any", 8).iter().map(|part| self.condition(part, nesting + 1)).collect::<Vec<_>>();
        if parts.len() < 2 {
            node.fail("\"any\" needs 2 to 8 conditions", "add one, or write the condition by itself");
        }
        Value::Any(parts)
    }
}

//! The format's conditions and commands, as a book's expressions and functions.

use crate::book::roleplay::cells::DONE;
use crate::book::story::setting::spelling_of;
use crate::mods::code::{Code, missing_field};
use crate::mods::family::Check;
use crate::mods::fields::{Access, Fields};
use crate::report::Problem;
use crate::text::{did_you_mean, excerpt};
use serde_json::Value;

pub const CONDITIONS: &str = "All must hold. Each is an [expression](books.md#expressions) as a text, or an object whose `when` is `has_coin` with `coin` in Heller, `has_item` with `item` and `count`, `days_survived` with `count`, or `quest_done` with `quest`";
pub const COMMANDS: &str = "Each is some [functions](books.md#functions) as a text, or an object whose `step` or `grant` is `pay_coin` or `receive_coin` with `coin`, `give_item` or `take_item` with `item` and `count`, or `change_relation`, which has no effect";

fn count(object: &Value, key: &str) -> Result<i64, Problem> {
    match &object[key] {
        Value::Null if key == "count" => Ok(1),
        Value::Null => Err(missing_field(key)),
        value => value.as_i64().filter(|number| (0..=1_000_000).contains(number)).ok_or_else(|| {
            Code::BadValue.error(
                format!("\"{key}\" can't be {}", excerpt(&value.to_string())),
                "make it a whole number from 0",
            )
        }),
    }
}

fn id<'v>(object: &'v Value, key: &str) -> Result<&'v str, Problem> {
    object[key].as_str().ok_or_else(|| missing_field(key))
}

fn unknown(what: &str, name: &str, known: &[&'static str]) -> Problem {
    let fix = did_you_mean(name, known.iter().copied(), &format!("use one of: {}", known.join(", ")));
    Code::BadValue.error(format!("there is no {what} {}", excerpt(name)), fix)
}

/// The name that an expression has for something of a kind.
pub fn name_of(kind: &str, id: &str) -> String {
    spelling_of(&format!("{kind}_{id}"))
}

pub fn is_done(quest: &str) -> String {
    format!("{} == {DONE}", name_of("quest", quest))
}

fn condition(object: &Value) -> Result<String, Problem> {
    const KNOWN: [&str; 4] = ["has_coin", "has_item", "days_survived", "quest_done"];
    if let Value::String(expression) = object {
        return Ok(expression.clone());
    }
    Ok(match id(object, "when")? {
        "has_coin" => format!("H >= {}", count(object, "coin")?),
        "has_item" => format!("{} >= {}", name_of("item", id(object, "item")?), count(object, "count")?),
        "days_survived" => format!("day > {}", count(object, "count")?),
        "quest_done" => is_done(id(object, "quest")?),
        other => return Err(unknown("condition", other, &KNOWN)),
    })
}

fn command(object: &Value) -> Result<String, Problem> {
    const KNOWN: [&str; 5] = ["pay_coin", "receive_coin", "give_item", "take_item", "change_relation"];
    if let Value::String(functions) = object {
        return Ok(functions.clone());
    }
    Ok(match id(object, "grant").or_else(|_| id(object, "step"))? {
        "pay_coin" => format!("[[MONEY;-{}]]", count(object, "coin")?),
        "receive_coin" => format!("[[MONEY;{}]]", count(object, "coin")?),
        "give_item" => format!("[[ITEM;{};{}]]", id(object, "item")?, count(object, "count")?),
        "take_item" => format!("[[ITEM;{};-{}]]", id(object, "item")?, count(object, "count")?),
        "change_relation" => String::new(),
        other => return Err(unknown("command", other, &KNOWN)),
    })
}

/// An expression that holds if all of some do, unless there are none.
pub fn all(expressions: impl IntoIterator<Item = String>) -> Option<String> {
    expressions.into_iter().map(|part| format!("({part})")).reduce(|left, right| format!("{left} && {right}"))
}

/// The same if any of some names holds.
pub fn any(names: impl Iterator<Item = String>) -> Option<String> {
    names.reduce(|left, right| format!("{left} || {right}"))
}

/// The expressions of a field that [`verify`] has passed.
pub fn conditions(fields: &Fields, name: &str) -> impl Iterator<Item = String> {
    fields.list(name).iter().flat_map(condition)
}

/// The functions of such a field, unless there are none.
pub fn commands(fields: &Fields, name: &str) -> Option<String> {
    Some(fields.list(name).iter().flat_map(command).collect::<String>())
        .filter(|functions| !functions.is_empty())
}

/// Rejects an entry with a condition or a command that the game doesn't have.
pub fn verify(check: &mut Check, conditions: &str, commands: &str) {
    let results = check
        .fields
        .list(conditions)
        .iter()
        .map(condition)
        .chain(check.fields.list(commands).iter().map(command));
    for problem in results.filter_map(Result::err).collect::<Vec<_>>() {
        check.add(problem);
    }
}

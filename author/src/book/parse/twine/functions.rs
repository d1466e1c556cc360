//! SugarCube's functions, and those of Harlowe's macros that give a value.

use super::expr::{Compound, Expr, Sign};
use super::remarks::unsupported;
use super::tree::Parsed;
use questling_core::rules::book::instruction::Operator::*;

/// `name` is in lower case. `written` is for the message if there is no such function.
pub fn call(name: &str, arguments: Vec<Expr>, written: &str) -> Parsed<Expr> {
    let number = Expr::Number;
    let value = match (name.trim_start_matches("math."), &arguments[..]) {
        ("random", []) => Some(Compound::Chance.of([])),
        ("abs", [_]) => Some(Compound::Absolute.of(arguments)),
        ("random", [most]) => Some(Expr::Random(Box::new([number(0), most.clone()]))),
        ("random", [least, most]) => Some(Expr::Random(Box::new([least.clone(), most.clone()]))),
        ("either", [_, ..]) => Some(Expr::Either(arguments)),
        ("cond", [condition, then, otherwise]) => {
            Some(Expr::Choose(Box::new([condition, then, otherwise].map(Expr::clone))))
        }
        ("min", _) => arguments.into_iter().reduce(|all, next| all.apply(Min, next)),
        ("max", _) => arguments.into_iter().reduce(|all, next| all.apply(Max, next)),
        ("clamp", [value, least, most]) => {
            Some(value.clone().apply(Max, least.clone()).apply(Min, most.clone()))
        }
        (way @ ("floor" | "trunc" | "round" | "ceil"), [value]) => Some(rounded(way, value)),
        ("str" | "string" | "text", _) => {
            Some(arguments.into_iter().fold(Expr::Text(String::new()), |all, next| all.apply(Add, next)))
        }
        ("lowercase" | "uppercase" | "trimmed", [value]) => Some(Expr::Tidied(Box::new(value.clone()))),
        ("visited", []) => Some(Expr::Visits(None)),
        ("visited", _) => fewest_visits(&arguments),
        ("hasvisited", _) => fewest_visits(&arguments).map(|visits| visits.apply(Greater, number(0))),
        ("turns", []) => Some(Expr::Turns),
        ("previous", []) => Some(Expr::Previous),
        ("passage", []) if written.ends_with("()") => Some(Expr::Present),
        ("tags", []) => Some(Compound::Tags.of([])),
        ("clone", [value]) => Some(value.clone()),
        ("a" | "array", _) => Some(Compound::Array.of(arguments)),
        ("ds" | "dataset", _) => Some(Compound::Set.of(arguments)),
        ("dm" | "datamap", _) if arguments.len().is_multiple_of(2) => Some(Compound::Object.of(arguments)),
        ("count", [_, _]) => Some(Compound::Count.of(arguments)),
        ("joined", [between, array]) => Some(Compound::Join.of([array.clone(), between.clone()])),
        ("range", [_, _]) => Some(Compound::Range.of(arguments)),
        _ => None,
    };
    value.ok_or_else(|| unsupported(written))
}

/// What JavaScript's `whole.name(arguments)` gives.
pub fn method(name: &str, whole: Expr, arguments: Vec<Expr>) -> Parsed<Expr> {
    Ok(match (name, &arguments[..]) {
        ("toLowerCase" | "toUpperCase" | "trim", []) if matches!(whole, Expr::Tidied(_)) => whole,
        ("toLowerCase" | "toUpperCase" | "trim", []) => Expr::Tidied(Box::new(whole)),
        ("includes" | "contains", [item]) => Compound::Includes.of([whole, item.clone()]),
        ("includesAny", _) => Compound::Includes.of([vec![whole], arguments].concat()),
        ("includesAll", _) => Compound::IncludesAll.of([vec![whole], arguments].concat()),
        ("count", [item]) => Compound::Count.of([whole, item.clone()]),
        ("join", []) => Compound::Join.of([whole, Expr::Text(",".into())]),
        ("join", [between]) => Compound::Join.of([whole, between.clone()]),
        ("first", []) => whole.member(Expr::Number(0)),
        ("last", []) => Compound::Last.of([whole]),
        ("random", []) => Expr::Either(vec![whole]),
        ("clamp", [least, most]) => whole.apply(Max, least.clone()).apply(Min, most.clone()),
        _ => return Err(unsupported(&format!(".{name}()"))),
    })
}

/// `None` unless all are the names of passages.
fn fewest_visits(passages: &[Expr]) -> Option<Expr> {
    let visits = |passage: &Expr| match passage {
        Expr::Text(name) => Some(Expr::Visits(Some(name.clone()))),
        _ => None,
    };
    passages.iter().map(visits).reduce(|fewest, next| Some(fewest?.apply(Min, next?)))?
}

/// Only a division and `Math.random()` have anything to round. A negative result is rounded towards 0.
fn rounded(way: &str, value: &Expr) -> Expr {
    if let Expr::Binary(Sign::Apply(Multiply), pair) = value
        && let [Expr::Compound(Compound::Chance, _), sides] = &**pair
        && way != "round"
    {
        let roll = Expr::Random(Box::new([Expr::Number(1), sides.clone()]));
        return roll.apply(Subtract, Expr::Number((way != "ceil").into()));
    }
    let Expr::Binary(Sign::Fraction, pair) = value else { return value.clone() };
    let [dividend, divisor] = (**pair).clone();
    let Expr::Number(whole) = divisor else {
        // To round these, the divisor would be worked out twice.
        return if matches!(way, "floor" | "trunc") {
            dividend.apply(Divide, divisor)
        } else {
            value.clone()
        };
    };
    let added = match way {
        "round" => whole / 2,
        "ceil" => whole - 1,
        _ => 0,
    };
    dividend.apply(Add, Expr::Number(added)).apply(Divide, divisor)
}

//! Expressions: whole numbers, names and dice, with the usual operators.

use super::scope::is_word;
use crate::book::code::Value;
use crate::report::{Problem, Severity::Fatal};
use crate::text::excerpt;
use questling_core::rules::book::dice::MAX_DICE;
use questling_core::rules::book::instruction::Operator;

const MAX_LENGTH: usize = 1000;
const MAX_NESTING: usize = 40;
const MAX_SIDES: i32 = 1000;

/// Weakest first. Of two signs that start alike, the longer stands first.
const LEVELS: [&[(&str, Operator)]; 4] = [
    &[
        ("===", Operator::Equal),
        ("!==", Operator::Unequal),
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
    ],
    &[("<=", Operator::AtMost), (">=", Operator::AtLeast), ("<", Operator::Less), (">", Operator::Greater)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

const FUNCTIONS: [(&str, Operator); 2] = [("min", Operator::Min), ("max", Operator::Max)];

/// Where an expression's names come from.
pub trait Names {
    /// The name that a text starts with.
    fn name_at<'t>(&self, text: &'t str) -> &'t str;

    fn value(&self, name: &str) -> Result<Value, Problem>;
}

pub fn parse(text: &str, names: &dyn Names) -> Result<Value, Problem> {
    if text.trim().chars().count() > MAX_LENGTH {
        return Err(Fatal.because(
            format!("the expression is longer than the limit of {MAX_LENGTH} characters"),
            "split it, with a variable",
        ));
    }
    let plain = text.replace(['–', '−'], "-");
    let mut parser = Parser { rest: &plain, names, nesting: 0 };
    let value = parser.any()?;
    match parser.rest.trim() {
        "" if value.depth() > MAX_NESTING + 2 => Err(too_deep()),
        "" => Ok(value),
        rest if rest.starts_with('=') => {
            Err(Fatal.because("a single = compares nothing", "write == for \"is equal to\""))
        }
        rest if rest.starts_with([',', '.']) => {
            Err(Fatal
                .because(format!("{} is no whole number", excerpt(text)), "use whole numbers; / divides"))
        }
        rest => Err(Fatal.because(
            format!("{} doesn't belong in the expression", excerpt(rest)),
            "put an operator before it, or remove it",
        )),
    }
}

fn too_deep() -> Problem {
    Fatal.because(
        format!("the expression is nested deeper than the limit of {MAX_NESTING}"),
        "split it, with a variable",
    )
}

struct Parser<'a> {
    rest: &'a str,
    names: &'a dyn Names,
    nesting: usize,
}

impl Parser<'_> {
    /// Takes a sign off the text, if that comes next.
    fn eat(&mut self, sign: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(sign) else { return false };
        self.rest = rest;
        true
    }

    /// One or more parts with a sign between them.
    fn joined(
        &mut self,
        sign: &str,
        part: fn(&mut Self) -> Result<Value, Problem>,
        join: fn(Vec<Value>) -> Value,
    ) -> Result<Value, Problem> {
        let mut parts = vec![part(self)?];
        while self.eat(sign) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn any(&mut self) -> Result<Value, Problem> {
        self.joined("||", Self::all, Value::Any)
    }

    fn all(&mut self) -> Result<Value, Problem> {
        self.joined("&&", |this| this.level(0), Value::All)
    }

    fn level(&mut self, level: usize) -> Result<Value, Problem> {
        let Some(signs) = LEVELS.get(level) else { return self.operand() };
        let mut value = self.level(level + 1)?;
        while let Some(&(_, operator)) = signs.iter().find(|(sign, _)| self.eat(sign)) {
            value = value.apply(operator, self.level(level + 1)?);
        }
        Ok(value)
    }

    fn operand(&mut self) -> Result<Value, Problem> {
        let Some(sign) = ["(", "-", "+", "!"].into_iter().find(|sign| self.eat(sign)) else {
            return self.word();
        };
        let inner = self.nested(if sign == "(" { Self::any } else { Self::operand })?;
        match (sign, inner) {
            ("(", inner) => self.close_bracket().map(|()| inner),
            ("-", Value::Number(number)) => Ok(number.saturating_neg().into()),
            ("-", inner) => Ok(Value::Number(0) - inner),
            ("!", inner) => Ok(!inner),
            (_, inner) => Ok(inner),
        }
    }

    /// What follows `min(` or `max(`.
    fn lowest_or_highest(&mut self, operator: Operator) -> Result<Value, Problem> {
        let mut value = self.nested(Self::any)?;
        while self.eat(",") {
            value = value.apply(operator, self.nested(Self::any)?);
        }
        self.close_bracket().map(|()| value)
    }

    /// Reads something one level deeper.
    fn nested(&mut self, read: fn(&mut Self) -> Result<Value, Problem>) -> Result<Value, Problem> {
        if self.nesting == MAX_NESTING {
            return Err(too_deep());
        }
        self.nesting += 1;
        let value = read(self);
        self.nesting -= 1;
        value
    }

    fn close_bracket(&mut self) -> Result<(), Problem> {
        if self.eat(")") { Ok(()) } else { Err(Fatal.because("a ( is not closed", "add a )")) }
    }

    fn word(&mut self) -> Result<Value, Problem> {
        let word = self.names.name_at(self.rest.trim_start());
        self.rest = &self.rest.trim_start()[word.len()..];
        if !word.starts_with(is_word) {
            return Err(Fatal.because("a number or a name is missing in the expression", "add it"));
        }
        if let Some(number) = whole_number(word) {
            return Ok(number.into());
        }
        if let Some(&(_, operator)) =
            FUNCTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word) && self.eat("("))
        {
            return self.lowest_or_highest(operator);
        }
        // A book may have a variable called `d6`, and none called `W6`.
        dice(word, ['W', 'w']).unwrap_or_else(|| {
            self.names
                .value(word)
                .or_else(|unknown| dice(word, ['D', 'd']).unwrap_or(Err(misread(word, unknown))))
        })
    }
}

fn whole_number(digits: &str) -> Option<i32> {
    let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(i32::MAX))
}

/// The roll that a word such as `2W6` stands for, if it has that form with one of those letters.
fn dice(word: &str, letters: [char; 2]) -> Option<Result<Value, Problem>> {
    let (count, sides) = word.split_once(letters)?;
    let count = if count.is_empty() { 1 } else { whole_number(count)? };
    let sides = whole_number(sides)?;
    Some(if count <= MAX_DICE && (1..=MAX_SIDES).contains(&sides) {
        Ok(Value::Number(count).dice(sides))
    } else {
        Err(Fatal.because(
            format!("{word} is past the limits for dice"),
            format!("roll up to {MAX_DICE} dice of 1 to {MAX_SIDES} sides"),
        ))
    })
}

/// A word that starts with a digit can't be declared, so it needs other advice than an unknown name.
fn misread(word: &str, unknown: Problem) -> Problem {
    if word.starts_with(|first: char| first.is_ascii_digit()) || word.eq_ignore_ascii_case("W") {
        Fatal.because(
            format!("{} is no number, name or roll of dice", excerpt(word)),
            "write dice with their sides, like 2d6 or 2W6, and a product with *",
        )
    } else {
        unknown
    }
}

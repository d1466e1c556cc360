//! How arrays, objects and their members are written.

use super::expr::{Compound, Expr};
use super::functions;
use super::parser::{Parser, variable_at};
use super::tree::{Dialect, Parsed};
use crate::book::parse::scope::is_word;

/// The variable that stands for SugarCube's `setup`.
pub const SETUP: &str = "$setup";
/// What a script writes before a variable's name, and the sign that the story has there.
const SCRIPT_PREFIXES: [(&str, char); 4] =
    [("State.variables.", '$'), ("variables().", '$'), ("State.temporary.", '_'), ("temporary().", '_')];

/// The word that a text starts with, which may be empty, and what follows it.
fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|it| !is_word(it)).unwrap_or(text.len()))
}

/// What a word means in Harlowe's `$a's word` and `word of $a`.
fn by_word(whole: Expr, word: &str) -> Expr {
    let place = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)?.parse().ok());
    match (word, place) {
        ("last", _) => Compound::Last.of([whole]),
        ("random", _) => Expr::Either(vec![whole]),
        (_, Some(place)) => whole.member(Expr::Number(place)),
        _ => whole.member(Expr::Text(word.into())),
    }
}

impl<'a> Parser<'a> {
    pub(super) fn take_word(&mut self) -> &'a str {
        let word;
        (word, self.rest) = split_word(self.rest.trim_start());
        word
    }

    /// A variable as SugarCube's scripts write it.
    pub(super) fn script_variable(&mut self) -> Option<String> {
        if self.rest.starts_with("setup.") && self.eat("setup") {
            return Some(SETUP.into());
        }
        let sign = self.eat_one(&SCRIPT_PREFIXES)?;
        Some(format!("{sign}{}", self.take_word()))
    }

    /// `[1, 2]` or `{a: 1, "b": 2}`.
    pub(super) fn collection(&mut self) -> Parsed<Expr> {
        if self.eat("[") {
            let items = self.list()?;
            return self.expect("]").map(|()| Compound::Array.of(items));
        }
        self.expect("{")?;
        let mut pairs = Vec::new();
        while !self.eat("}") {
            self.rest = self.rest.trim_start();
            let key =
                if self.rest.starts_with(['"', '\'']) { self.string()? } else { self.take_word().into() };
            self.expect(":")?;
            pairs.extend([Expr::Text(key), self.expression()?]);
            self.eat(",");
        }
        Ok(Compound::Object.of(pairs))
    }

    /// Harlowe's `name of $hero`, if that comes next.
    pub(super) fn member_of(&mut self) -> Parsed<Option<Expr>> {
        let (word, rest) = split_word(self.rest.trim_start());
        let is_word = self.dialect == Dialect::Harlowe && !word.is_empty() && variable_at(word).is_none();
        let Some(rest) = rest.strip_prefix(" of ").filter(|_| is_word) else { return Ok(None) };
        self.rest = rest;
        Ok(Some(by_word(self.operand()?, word)))
    }

    /// A value with all the members and methods that follow it.
    pub(super) fn members(&mut self, whole: Expr) -> Parsed<Expr> {
        let starts: &[&str] = if self.dialect == Dialect::Harlowe { &["'s "] } else { &[".", "["] };
        let Some(start) = starts.iter().find(|start| self.rest.starts_with(**start)) else {
            return Ok(whole);
        };
        self.rest = &self.rest[start.len()..];
        self.nested(|this| {
            let member = match *start {
                "." => this.after_dot(whole)?,
                "[" => {
                    let key = this.expression()?;
                    this.expect("]").map(|()| whole.member(key))?
                }
                _ if this.rest.starts_with(['$', '_', '(', '"', '\'']) => whole.member(this.first_value()?),
                _ => by_word(whole, this.take_word()),
            };
            this.members(member)
        })
    }

    fn after_dot(&mut self, whole: Expr) -> Parsed<Expr> {
        let word = self.take_word();
        let Some(rest) = self.rest.strip_prefix('(') else {
            return Ok(whole.member(Expr::Text(word.into())));
        };
        self.rest = rest;
        let arguments = self.list()?;
        self.expect(")")?;
        functions::method(word, whole, arguments)
    }
}

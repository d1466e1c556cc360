//! What `set` and `run` can do.

use super::expr::{Compound, Expr};
use super::parser::{PRODUCTS, Parser, SUMS, end_at, whole};
use super::remarks::unsupported;
use super::tree::{Parsed, Part};
use crate::text::{excerpt, pattern, tidy};
use questling_core::rules::book::instruction::Operator::{Add, Subtract};
use regex_lite::Regex;
use std::sync::LazyLock;

/// How the statements start that work SugarCube's own menus and settings.
const MENUS: [&str; 8] =
    ["Engine.restart", "Engine.backward", "Config.", "Save.", "Setting.", "UI.", "UIBar.", "console."];

static CHANGE_OF_ARRAY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([^\s(;,=]+)\.(push|pushUnique|delete|deleteAll)\("));

impl Parser<'_> {
    /// Such as `$a to 1, $b.c += 2; $d.push("e")`.
    pub fn statements(&mut self) -> Parsed<Vec<Part>> {
        let mut all = Vec::new();
        while !self.is_done() {
            self.rest = self.rest.trim_start();
            if MENUS.iter().any(|start| self.rest.starts_with(start)) {
                let end = [";", "\n"].iter().filter_map(|sign| end_at(sign, self.rest)).min();
                let written;
                (written, self.rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
                all.push(Part::menu(&excerpt(&tidy(written))));
            } else if self.eat("Engine.play(") {
                all.push(Part::Goto(self.expression()?));
                self.expect(")")?;
            } else if let Some(found) = CHANGE_OF_ARRAY.captures(self.rest) {
                all.push(self.change_of_array(found[1].len(), &found[2])?);
            } else {
                let (place, value) = self.assignment()?;
                all.push(Part::assign(place, value));
            }
            _ = self.eat(",") || self.eat(";");
        }
        Ok(all)
    }

    /// What is set, and its new value.
    pub fn assignment(&mut self) -> Parsed<(Expr, Expr)> {
        let written = self.rest;
        let place = self.operand()?;
        self.it = Some(place.clone());
        let value = if let Some(step) = self.eat_one(&[("++", Add), ("--", Subtract)]) {
            place.clone().apply(step, Expr::Number(1))
        } else if self.eat("to") || self.eat("=") {
            self.expression()?
        } else if let Some(sign) = self.eat_one(&SUMS).or_else(|| self.eat_one(&PRODUCTS)) {
            self.expect("=")?;
            place.clone().join(sign, self.expression()?)
        } else {
            return Err(unsupported(&excerpt(&tidy(written))));
        };
        Ok((place, value))
    }

    /// SugarCube's methods become what Harlowe writes: an array is added or subtracted.
    fn change_of_array(&mut self, length: usize, method: &str) -> Parsed<Part> {
        let (array, rest) = self.rest.split_at(length);
        let array = whole(array, self.dialect, Parser::operand)?;
        self.rest = &rest[".(".len() + method.len()..];
        let items = self.list()?;
        self.expect(")")?;
        let (sign, items) = match method {
            "push" => (Add, Compound::Array.of(items)),
            "pushUnique" => (Add, Compound::Set.of(items)),
            _ => (Subtract, Compound::Array.of(items)),
        };
        Ok(Part::assign(array.clone(), array.apply(sign, items)))
    }
}

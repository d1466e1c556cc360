//! Looks into arrays and objects.
//!
//! Once simplified, such a value is a variable with members, a [`Compound`] that lists them, or a pick among these.

use super::simplifier::Simplifier;
use crate::book::parse::twine::expr::{Compound, Expr};
use crate::book::parse::twine::remarks::unsupported;
use crate::book::parse::twine::tree::{Dialect, Parsed};
use questling_core::rules::book::instruction::Operator;
use std::collections::BTreeSet;

/// The key that makes an object an array.
pub const LENGTH: &str = "length";
/// In a variable's name a dot parts the keys, so this stands for one within a key.
const DOT: &str = "·";

/// `None` if it is only known in play.
pub fn key_of(value: &Expr) -> Option<String> {
    match value {
        Expr::Text(text) => Some(text.replace('.', DOT)),
        Expr::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub fn value_of(key: &str) -> Expr {
    key.parse().map_or_else(|_| Expr::Text(key.replace(DOT, ".")), Expr::Number)
}

/// An array or an object counts as true.
pub fn without_members(value: Expr) -> Expr {
    match value {
        Expr::Compound(..) => Expr::Truth(true),
        Expr::Pick(key, cases) => {
            Expr::Pick(key, cases.into_iter().map(|[case, value]| [case, without_members(value)]).collect())
        }
        plain => plain,
    }
}

impl Simplifier<'_> {
    /// The index of an array's first item.
    pub(super) fn first_index(&self) -> i32 {
        (self.dialect == Dialect::Harlowe).into()
    }

    /// All that it can have, or `None` if it is neither an array nor an object.
    pub(super) fn keys(&self, whole: &Expr) -> Option<BTreeSet<String>> {
        match whole {
            Expr::Variable(name) => self.known.keys.get(name).cloned(),
            Expr::Compound(Compound::Object, pairs) => {
                Some(pairs.iter().step_by(2).filter_map(key_of).collect())
            }
            Expr::Compound(_, items) => {
                let indices = (self.first_index()..).take(items.len()).map(|index| index.to_string());
                Some(indices.chain([LENGTH.into()]).collect())
            }
            Expr::Pick(_, cases) => {
                cases.iter().filter_map(|[_, value]| self.keys(value)).reduce(|all, more| &all | &more)
            }
            _ => None,
        }
    }

    pub(super) fn is_array(&self, whole: &Expr) -> bool {
        self.keys(whole).is_some_and(|keys| keys.contains(LENGTH))
    }

    pub(super) fn member(&self, whole: &Expr, key: &str) -> Expr {
        let found = match whole {
            Expr::Variable(name) => return Expr::Variable(format!("{name}.{key}")),
            Expr::Pick(picked, cases) => {
                let cases = cases.iter().map(|[case, value]| [case.clone(), self.member(value, key)]);
                return Expr::Pick(picked.clone(), cases.collect());
            }
            Expr::Compound(Compound::Object, pairs) => {
                pairs.chunks(2).rfind(|pair| key_of(&pair[0]).as_deref() == Some(key)).map(|pair| &pair[1])
            }
            Expr::Compound(_, items) if key == LENGTH => return Expr::Number(items.len() as i32),
            Expr::Compound(_, items) => key
                .parse::<usize>()
                .ok()
                .and_then(|index| items.get(index.checked_sub(self.first_index() as usize)?)),
            _ => None,
        };
        found.cloned().unwrap_or(Expr::Nothing)
    }

    /// A member whose key may only be known in play.
    pub(super) fn member_by(&mut self, whole: &Expr, key: Expr) -> Parsed<Expr> {
        let keys = self.keys(whole);
        match (key_of(&key), keys) {
            (Some(key), keys)
                if keys.is_some() || matches!(whole, Expr::Variable(_) | Expr::Pick(..) | Expr::Nothing) =>
            {
                Ok(self.member(whole, &key))
            }
            (None, Some(keys)) => {
                let key = self.once(key)?;
                let cases = keys
                    .iter()
                    .filter(|key| *key != LENGTH)
                    .map(|key| [value_of(key), self.member(whole, key)]);
                Ok(Expr::Pick(Box::new(key), cases.collect()))
            }
            _ => Err(unsupported("a part of something that is neither an array nor an object")),
        }
    }

    /// Each item that an array can have, after whether it has.
    pub(super) fn items(&mut self, array: &Expr) -> Parsed<Vec<(Expr, Expr)>> {
        let keys = self.keys(array).filter(|keys| keys.contains(LENGTH));
        let keys = keys
            .ok_or_else(|| unsupported("looking into a text, or into an array that only a script makes"))?;
        self.grow(keys.len())?;
        let length = self.member(array, LENGTH);
        let first = self.first_index();
        let item = |place: i32| {
            let key = Some((place + first).to_string()).filter(|key| keys.contains(key))?;
            let is_there = match length {
                Expr::Number(_) => Expr::Truth(true),
                _ => length.clone().apply(Operator::Greater, Expr::Number(place)),
            };
            Some((is_there, self.member(array, &key)))
        };
        Ok((0..).map_while(item).collect())
    }
}

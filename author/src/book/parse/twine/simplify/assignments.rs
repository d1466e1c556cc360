//! Sets variables with all their members, and changes arrays.

use super::members::{LENGTH, without_members};
use super::simplifier::Simplifier;
use crate::book::parse::twine::expr::{Compound, Expr, Sign, size_of_text};
use crate::book::parse::twine::remarks::unsupported;
use crate::book::parse::twine::tree::{Parsed, Part};
use crate::report::Severity::Warning;
use questling_core::rules::book::instruction::Operator::{Add, Max, Min, Subtract};

/// An array that grows has room for so many, unless it starts with more.
pub const MAX_ITEMS: usize = 16;

/// The variable that says whether another is defined.
pub fn definition(name: &str) -> String {
    format!("{name}?")
}

fn length_of(array: &str) -> String {
    format!("{array}.{LENGTH}")
}

impl Simplifier<'_> {
    pub(super) fn assign(&mut self, place: &Expr, value: &Expr) -> Parsed<()> {
        let place = self.expression(place)?;
        let Expr::Binary(sign @ Sign::Apply(Add | Subtract), pair) = value else {
            let value = self.expression(value)?;
            return self.put(&place, value);
        };
        let (left, right) = (self.expression(&pair[0])?, self.expression(&pair[1])?);
        if !self.is_array(&left) {
            let value = self.binary(left, *sign, right)?;
            return self.put(&place, value);
        }
        let Expr::Variable(array) = &place else {
            return Err(unsupported("changing an array that is chosen in play"));
        };
        let is_set = matches!(right, Expr::Compound(Compound::Set, _)) || self.known.sets.contains(array);
        let right = self.kept(right)?;
        self.put(&place, left)?;
        for (is_there, item) in self.items(&right)? {
            let body = self.written(|this| match sign {
                Sign::Apply(Add) if is_set => {
                    let is_new = this.includes(&place, &item)?.negated();
                    this.when(is_new, |this| this.append(array, &item));
                    Ok(())
                }
                Sign::Apply(Add) => this.append(array, &item),
                _ => this.remove(array, &item),
            });
            self.push(Part::When(is_there, body));
        }
        Ok(())
    }

    fn when(&mut self, condition: Expr, write: impl FnOnce(&mut Self) -> Parsed<()>) {
        let body = self.written(write);
        self.push(Part::When(condition, body));
    }

    /// Both have been simplified.
    fn put(&mut self, place: &Expr, value: Expr) -> Parsed<()> {
        match place {
            Expr::Variable(name) => {
                let has_members = self.keys(&value).is_some();
                if has_members && matches!(&value, Expr::Variable(other) if other == name) {
                    return Ok(());
                }
                let reads_itself =
                    value.has(|it| matches!(it, Expr::Variable(other) if other.starts_with(name)));
                let value = if has_members && reads_itself { self.kept(value)? } else { value };
                self.store(name, value)?;
                self.lengthen_for(name);
            }
            Expr::Pick(key, cases) => {
                if cases.is_empty() || cases.iter().any(|[case, _]| matches!(case, Expr::Text(_))) {
                    let cause = "a key that is chosen in play must be one that the story sets elsewhere";
                    self.push(Part::Remark(
                        Warning.because(cause, "give the object all its keys at the start"),
                    ));
                }
                let value = self.kept(value)?;
                for [case, place] in cases {
                    self.when(key.as_ref().clone().equals(case.clone()), |this| {
                        this.put(place, value.clone())
                    });
                }
            }
            _ => return Err(unsupported("setting anything but a variable or a member of one")),
        }
        Ok(())
    }

    /// Setting an item beyond an array's end makes it longer.
    fn lengthen_for(&mut self, name: &str) {
        if let Some((array, index)) = name.rsplit_once('.')
            && let Ok(index) = index.parse::<u16>()
            && self.is_array(&Expr::Variable(array.into()))
        {
            let length = Expr::Number(i32::from(index) + 1 - self.first_index());
            self.push(Part::Set(length_of(array), Expr::Variable(length_of(array)).apply(Max, length)));
        }
    }

    /// Notes that a variable is being set.
    pub(super) fn define(&mut self, name: &str, is_defined: bool) {
        let mut member = name;
        while let Some((whole, key)) = member.rsplit_once('.') {
            self.learnt.keys.entry(whole.into()).or_default().insert(key.into());
            member = whole;
        }
        if self.known.asked.contains(name) {
            self.push(Part::Set(definition(name), Expr::Truth(is_defined)));
        }
    }

    /// The members that the value lacks become nothing.
    fn store(&mut self, name: &str, value: Expr) -> Parsed<()> {
        let keys = self.keys(&value);
        let own_keys = self.known.keys.get(name).cloned().unwrap_or_default();
        if keys.is_some() {
            self.learnt.keys.entry(name.into()).or_default();
        }
        if matches!(value, Expr::Compound(Compound::Set, _)) {
            self.learnt.sets.insert(name.into());
        }
        let keys = keys.unwrap_or_default();
        for key in &keys | &own_keys {
            let member = if keys.contains(&key) { self.member(&value, &key) } else { Expr::Nothing };
            self.store(&format!("{name}.{key}"), member)?;
        }
        self.grow(size_of_text(name) + value.size())?;
        let is_defined = !matches!(value, Expr::Nothing);
        self.push(Part::Set(name.into(), without_members(value)));
        self.define(name, is_defined);
        Ok(())
    }

    /// A value as it is now, whatever is set later.
    pub(super) fn kept(&mut self, value: Expr) -> Parsed<Expr> {
        match value {
            _ if value.is_constant() => Ok(value),
            Expr::Compound(compound, values) => values
                .into_iter()
                .map(|value| self.kept(value))
                .collect::<Parsed<Vec<_>>>()
                .map(|values| compound.of(values)),
            // The copy's members are listed, since its own name may not be known until the next pass.
            _ if let Some(keys) = self.keys(&value) => {
                self.grow(keys.len())?;
                let pairs = keys.iter().flat_map(|key| [Expr::Text(key.clone()), self.member(&value, key)]);
                self.kept(Compound::Object.of(Vec::from_iter(pairs)))
            }
            _ => {
                let name = self.temporary();
                self.store(&name, value).map(|()| Expr::Variable(name))
            }
        }
    }

    /// A plain value that can be read many times, though it is worked out once.
    pub(super) fn once(&mut self, value: Expr) -> Parsed<Expr> {
        if matches!(value, Expr::Variable(_)) { Ok(value) } else { self.kept(value) }
    }

    fn temporary(&mut self) -> String {
        self.temporaries += 1;
        format!("_value {} in line {}", self.temporaries, self.line)
    }

    fn item_name(&self, array: &str, place: usize) -> String {
        format!("{array}.{}", place as i32 + self.first_index())
    }

    fn append(&mut self, array: &str, item: &Expr) -> Parsed<()> {
        self.growing.entry(array.into()).or_insert(self.line);
        let length = Expr::Variable(length_of(array));
        let room = self.items(&Expr::Variable(array.into()))?.len().max(MAX_ITEMS);
        for place in 0..room {
            let name = self.item_name(array, place);
            self.when(length.clone().equals(Expr::Number(place as i32)), |this| {
                this.store(&name, item.clone())
            });
        }
        self.store(
            &length_of(array),
            length.apply(Add, Expr::Number(1)).apply(Min, Expr::Number(room as i32)),
        )
    }

    /// While the array has the value, the items after the first such move up.
    fn remove(&mut self, array: &str, value: &Expr) -> Parsed<()> {
        let whole = Expr::Variable(array.into());
        let flag = self.temporary();
        let matches = self.matches(&whole, value)?;
        let items = self.items(&whole)?;
        let is_found = Expr::Variable(flag.clone());
        let body = self.written(|this| {
            this.store(&flag, Expr::Truth(false))?;
            for (place, is_match) in matches.iter().enumerate() {
                this.store(&flag, is_found.clone().join(Sign::Or, is_match.clone()))?;
                let next = items.get(place + 1).map_or(Expr::Nothing, |(_, item)| item.clone());
                let name = this.item_name(array, place);
                this.when(is_found.clone(), |this| this.store(&name, next));
            }
            this.store(&length_of(array), Expr::Variable(length_of(array)).apply(Subtract, Expr::Number(1)))
        });
        self.push(Part::While(Expr::any(matches), body));
        Ok(())
    }
}

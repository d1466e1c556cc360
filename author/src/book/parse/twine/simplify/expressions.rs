//! Simplifies expressions.

use super::assignments::definition;
use super::members::{LENGTH, key_of, without_members};
use super::simplifier::Simplifier;
use crate::book::parse::twine::expr::{Compound, Expr, Sign};
use crate::book::parse::twine::remarks::unsupported;
use crate::book::parse::twine::tree::Parsed;
use questling_core::rules::book::instruction::Operator::{self, *};

/// The most numbers in a `(range:)`.
const MAX_RANGE: i32 = 100;
/// The longest text that is put together while the story is read.
const MAX_JOINED: usize = 10_000;

/// The result, if both sides are constants that give one.
fn folded(left: &Expr, operator: Operator, right: &Expr) -> Option<Expr> {
    match (left, operator, right) {
        (&Expr::Number(left), _, &Expr::Number(right)) => match operator {
            Add => left.checked_add(right).map(Expr::Number),
            Subtract => left.checked_sub(right).map(Expr::Number),
            Multiply => left.checked_mul(right).map(Expr::Number),
            _ => Some(Expr::Truth(operator.comparison()?.holds(left, right))),
        },
        (Expr::Text(left), Add, Expr::Text(right)) if left.len() + right.len() <= MAX_JOINED => {
            Some(Expr::Text(format!("{left}{right}")))
        }
        (Expr::Text(text), Add, Expr::Number(number)) => Some(Expr::Text(format!("{text}{number}"))),
        _ => None,
    }
}

/// The same as [`Expr::apply`], but constants are worked out.
pub fn applied(left: Expr, operator: Operator, right: Expr) -> Expr {
    folded(&left, operator, &right).unwrap_or_else(|| left.apply(operator, right))
}

impl Simplifier<'_> {
    /// One of which only the value itself counts, and no members.
    pub(super) fn plain(&mut self, expression: &Expr) -> Parsed<Expr> {
        self.expression(expression).map(without_members)
    }

    fn all(&mut self, expressions: &[Expr]) -> Parsed<Vec<Expr>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    /// Anything that must be set before it is written out first.
    pub(super) fn expression(&mut self, expression: &Expr) -> Parsed<Expr> {
        let simple = match expression {
            Expr::Variable(name) => self.bound.get(name).unwrap_or(expression).clone(),
            Expr::Not(inner) => self.plain(inner)?.negated(),
            Expr::Tidied(inner) => Expr::Tidied(Box::new(self.plain(inner)?)),
            Expr::Random(pair) => Expr::Random(Box::new([self.plain(&pair[0])?, self.plain(&pair[1])?])),
            Expr::Binary(sign, pair) => {
                let (left, right) = (self.expression(&pair[0])?, self.expression(&pair[1])?);
                return self.binary(left, *sign, right);
            }
            Expr::Either(parts) => {
                let parts = self.all(parts)?;
                self.either(parts)?
            }
            Expr::Choose(parts) => {
                let condition = self.plain(&parts[0])?;
                let branches = self.all(&parts[1..])?;
                let [then, otherwise] = [&branches[0], &branches[1]].map(Expr::clone);
                if branches.iter().all(|branch| self.keys(branch).is_none()) {
                    return Ok(Expr::Choose(Box::new([condition, then, otherwise])));
                }
                let fails = Box::new(self.once(condition.negated())?);
                Expr::Pick(fails, vec![[Expr::Truth(false), then], [Expr::Truth(true), otherwise]])
            }
            Expr::Pick(key, cases) => {
                let case = |[case, value]: &[Expr; 2]| Ok([self.plain(case)?, self.plain(value)?]);
                let cases = cases.iter().map(case).collect::<Parsed<_>>()?;
                Expr::Pick(Box::new(self.plain(key)?), cases)
            }
            Expr::Compound(Compound::Includes, values)
                if let [Expr::Compound(Compound::Tags, _), tag] = &values[..]
                    && let Expr::Text(tag) = self.plain(tag)? =>
            {
                Expr::HasTag(tag)
            }
            Expr::Compound(compound, values) => {
                let values = self.all(values)?;
                self.compound(*compound, values)?
            }
            _ => expression.clone(),
        };
        // These can be far larger than what the story has written.
        if self.depth > 0 || matches!(simple, Expr::Pick(..) | Expr::Compound(..)) {
            self.grow(simple.size())?;
        }
        Ok(simple)
    }

    pub(super) fn binary(&mut self, left: Expr, sign: Sign, right: Expr) -> Parsed<Expr> {
        let collections = [&left, &right].into_iter().filter(|side| self.keys(side).is_some()).count();
        Ok(match (left, sign, right) {
            (value, Sign::Apply(Equal), Expr::Nothing) => self.is_defined(value)?.negated(),
            (value, Sign::Apply(Unequal), Expr::Nothing) => self.is_defined(value)?,
            (left, Sign::And | Sign::Or, right) => without_members(left).join(sign, without_members(right)),
            (left, Sign::Apply(Equal | Unequal), right) if collections == 1 => {
                without_members(left).join(sign, without_members(right))
            }
            _ if collections > 0 => {
                return Err(unsupported("comparing whole arrays or objects, or calculating with them"));
            }
            (left, Sign::Apply(operator), right) => applied(left, operator, right),
            (left, Sign::Fraction, right) => left.join(sign, right),
        })
    }

    /// Of one array, it is any item.
    fn either(&mut self, parts: Vec<Expr>) -> Parsed<Expr> {
        let array = match &parts[..] {
            [array] if self.is_array(array) => array.clone(),
            _ if parts.iter().any(|part| self.is_array(part)) => {
                return Err(unsupported("either() of several arrays"));
            }
            _ if parts.iter().any(|part| self.keys(part).is_some()) => Compound::Array.of(parts),
            _ => return Ok(Expr::Either(parts)),
        };
        let index = Expr::Random(Box::new([Expr::Number(self.first_index()), self.last_index(&array)]));
        self.member_by(&array, index)
    }

    fn last_index(&self, array: &Expr) -> Expr {
        applied(self.member(array, LENGTH), Add, Expr::Number(self.first_index() - 1))
    }

    fn compound(&mut self, compound: Compound, values: Vec<Expr>) -> Parsed<Expr> {
        Ok(match (compound, &values[..]) {
            (Compound::Array | Compound::Set, _) => compound.of(values),
            (Compound::Object, pairs) if pairs.iter().step_by(2).all(|key| key_of(key).is_some()) => {
                compound.of(values)
            }
            (Compound::Range, &[Expr::Number(first), Expr::Number(last)])
                if first.abs_diff(last) < MAX_RANGE as u32 =>
            {
                Compound::Array.of(Vec::from_iter((first.min(last)..=first.max(last)).map(Expr::Number)))
            }
            (Compound::Member, [whole, key]) => self.member_by(whole, without_members(key.clone()))?,
            (Compound::Last, [array]) => self.member_by(array, self.last_index(array))?,
            (Compound::Includes | Compound::IncludesAll, [array, wanted @ ..]) => {
                let tests =
                    wanted.iter().map(|value| self.includes(array, value)).collect::<Parsed<Vec<_>>>()?;
                match compound {
                    Compound::Includes => Expr::any(tests),
                    _ => Expr::any(tests.into_iter().map(Expr::negated)).negated(),
                }
            }
            (Compound::Count, [array, value]) => self
                .matches(array, value)?
                .into_iter()
                .fold(Expr::Number(0), |sum, next| sum.apply(Add, next)),
            (Compound::IsDefined, [value]) => self.is_defined(value.clone())?,
            (Compound::OrElse, [value, other]) => {
                let [value, other] = [value, other].map(|it| without_members(it.clone()));
                Expr::Choose(Box::new([self.is_defined(value.clone())?, value, other]))
            }
            (Compound::Absolute, [value]) => {
                let value = self.once(without_members(value.clone()))?;
                value.clone().apply(Max, Expr::Number(0).apply(Subtract, value))
            }
            (Compound::Range, _) => {
                return Err(unsupported(&format!(
                    "a range that isn't written out, or has over {MAX_RANGE} numbers"
                )));
            }
            (Compound::Join, _) => return Err(unsupported("joining an array anywhere but in shown text")),
            (Compound::Tags, _) => {
                return Err(unsupported("asking a passage's tags for more than whether one is there"));
            }
            (Compound::Chance, _) => return Err(unsupported("fractions, such as that of Math.random()")),
            _ => return Err(unsupported("a key that is only known in play")),
        })
    }

    pub(super) fn includes(&mut self, array: &Expr, value: &Expr) -> Parsed<Expr> {
        self.matches(array, value).map(Expr::any)
    }

    /// For each item, whether it is there and has a value.
    pub(super) fn matches(&mut self, array: &Expr, value: &Expr) -> Parsed<Vec<Expr>> {
        if self.keys(value).is_some() {
            return Err(unsupported("looking for a whole array or object in an array"));
        }
        // Beyond its length an array holds nothing, which equals no text but the empty one.
        let is_text = matches!(value, Expr::Text(text) if !text.is_empty());
        let value = self.once(value.clone())?;
        let test = |(is_there, item): (Expr, Expr)| {
            let is_equal = without_members(item).equals(value.clone());
            if is_text { is_equal } else { is_there.join(Sign::And, is_equal) }
        };
        Ok(self.items(array)?.into_iter().map(test).collect())
    }

    fn is_defined(&mut self, value: Expr) -> Parsed<Expr> {
        Ok(match value {
            Expr::Variable(name) => {
                let flag = definition(&name);
                self.learnt.asked.insert(name);
                Expr::Variable(flag)
            }
            Expr::Pick(key, cases) => {
                let case = |[case, value]: [Expr; 2]| Ok([case, self.is_defined(value)?]);
                Expr::Pick(key, cases.into_iter().map(case).collect::<Parsed<_>>()?)
            }
            value => Expr::Truth(!matches!(value, Expr::Nothing)),
        })
    }
}

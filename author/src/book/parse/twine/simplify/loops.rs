//! Writes a loop's body out once for each round that it can have.

use super::expressions::applied;
use super::members::{LENGTH, value_of};
use super::simplifier::Simplifier;
use crate::book::parse::twine::expr::{Expr, Sign};
use crate::book::parse::twine::remarks::unsupported;
use crate::book::parse::twine::tree::{Node, Parsed, Part, Rounds, has_part};

const MAX_ROUNDS: usize = 100;

impl Simplifier<'_> {
    pub(super) fn rounds(&mut self, rounds: &Rounds, body: &[Node]) -> Parsed<()> {
        match rounds {
            Rounds::Counted { variable, first, condition, next } => {
                self.count(variable, first, condition, next, body)
            }
            Rounds::Each { key, variable, whole } => self.each(key.as_deref(), variable, whole, body),
        }
    }

    fn count(
        &mut self,
        counter: &str,
        first: &Expr,
        condition: &Expr,
        next: &Expr,
        body: &[Node],
    ) -> Parsed<()> {
        let mut value = self.plain(first)?;
        for _ in 0..=MAX_ROUNDS {
            let outer = self.bound.clone();
            self.bound.insert(counter.into(), value.clone());
            let (holds, following) = (self.plain(condition), self.plain(next));
            self.bound = outer;
            let holds = holds?;
            match self.at_longest(&holds) {
                Expr::Truth(false) => return Ok(()),
                Expr::Truth(true) if value.is_constant() => {}
                _ => break,
            }
            let round = self.copy(body, vec![(counter, value)])?;
            self.push(Part::If(holds, round));
            value = following?;
        }
        Err(unsupported(&format!(
            "a loop that doesn't count from a number to an array's length or another number, in up to {MAX_ROUNDS} rounds"
        )))
    }

    /// What a comparison gives if each array in it is as long as it can be.
    fn at_longest(&mut self, value: &Expr) -> Expr {
        match value {
            Expr::Binary(Sign::Apply(operator), pair) => {
                applied(self.at_longest(&pair[0]), *operator, self.at_longest(&pair[1]))
            }
            Expr::Variable(name)
                if let Some((array, LENGTH)) = name.rsplit_once('.')
                    && let Ok(items) = self.items(&Expr::Variable(array.into())) =>
            {
                Expr::Number(items.len() as i32)
            }
            _ => value.clone(),
        }
    }

    fn each(&mut self, key_name: Option<&str>, name: &str, whole: &Expr, body: &[Node]) -> Parsed<()> {
        let whole = self.expression(whole)?;
        let members: Vec<(Expr, (Expr, Expr))> = match self.keys(&whole) {
            Some(keys) if !keys.contains(LENGTH) => keys
                .iter()
                .map(|key| (value_of(key), (Expr::Truth(true), self.member(&whole, key))))
                .collect(),
            _ => (0..).map(Expr::Number).zip(self.items(&whole)?).collect(),
        };
        // By the time that a link is chosen, another may have changed the array.
        let has_links = has_part(body, |part| matches!(part, Part::Link(_)));
        for (key, (is_there, member)) in members {
            let member = if has_links && self.keys(&member).is_none() { self.kept(member)? } else { member };
            let round = self
                .copy(body, key_name.map(|name| (name, key)).into_iter().chain([(name, member)]).collect())?;
            self.push(Part::If(is_there, round));
        }
        Ok(())
    }
}

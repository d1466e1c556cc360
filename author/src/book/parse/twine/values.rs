//! Works out a story's expressions, sets its variables, and shows values.

use super::cells::{latest_passages, turns, typed_cells, variable_cell, visits};
use super::expr::{Expr, Sign};
use super::kinds::{TYPED, number_of};
use super::members::SETUP;
use super::output::Output;
use super::remarks::unsupported;
use super::writer::Writer;
use crate::book::code::{Code, Value};
use crate::book::hero;
use crate::book::model::Piece;
use crate::book::story::setting::Access;
use crate::report::Severity::Warning;
use crate::text::{did_you_mean, excerpt};
use questling_core::rules::book::instruction::Operator;

/// The variable whose value an expression is.
fn source_of(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Variable(name) => Some(name),
        Expr::Tidied(inner) => source_of(inner),
        _ => None,
    }
}

impl Writer<'_> {
    /// The steps that must come first go to `out`.
    pub(super) fn value(&mut self, expression: &Expr, out: &mut Output) -> Value {
        match expression {
            Expr::Nothing => 0.into(),
            Expr::Number(number) => Value::Number(*number),
            Expr::Truth(truth) => Value::Number((*truth).into()),
            Expr::Text(text) => number_of(text).into(),
            Expr::Variable(name) => self.variable(name),
            Expr::Not(inner) => !self.value(inner, out),
            Expr::Binary(sign, pair) => self.binary(*sign, pair, out),
            Expr::Random(pair) => {
                let [least, most] = pair.each_ref().map(|end| self.noted(end, out));
                let sides = (most.clone().max(least.clone()) - least.clone().min(most.clone()) + 1)
                    .min(i32::from(u16::MAX));
                Value::Number(1).apply(Operator::Roll, sides) - 1 + least.min(most)
            }
            Expr::Either(parts) => {
                let roll = self.roll(parts.len(), out);
                self.one_of((1..).zip(parts).map(|(number, part)| (roll.clone().is(number), part)), out)
            }
            Expr::Choose(parts) => {
                let condition = self.noted(&parts[0], out);
                self.one_of([(condition.clone(), &parts[1]), (!condition, &parts[2])].into_iter(), out)
            }
            Expr::Pick(key, cases) => {
                let cases = self.cases(key, cases, out);
                self.one_of([(Value::TRUE, &Expr::Nothing)].into_iter().chain(cases), out)
            }
            Expr::Present => number_of(self.name).into(),
            Expr::HasTag(tag) => {
                i32::from(self.story.passages.get(self.name).is_some_and(|(passage, _)| passage.has_tag(tag)))
                    .into()
            }
            Expr::Compound(..) => unreachable!("the story has been simplified"),
            Expr::Visits(None) => {
                self.counts_visits = true;
                visits(self.name).get()
            }
            Expr::Visits(Some(name)) => visits(name).get(),
            Expr::EarlierVisits(name) => visits(name).get() - i32::from(name == self.name),
            Expr::Turns => turns().get(),
            Expr::Previous => latest_passages()[0].get(),
            Expr::Tidied(inner) => {
                if !self.story.survey.kinds(inner).is_typed {
                    self.remark(unsupported("changing the capitals of a text that the player hasn't typed"));
                }
                self.value(inner, out)
            }
        }
    }

    fn variable(&mut self, name: &str) -> Value {
        if let Some(value) =
            self.story.outside_name(name).and_then(|name| self.story.scope.value(name, &self.place()).ok())
        {
            return value;
        }
        let known = &self.story.survey.variables;
        if !known.contains_key(name) && (name.ends_with(".length") || name.starts_with(SETUP)) {
            let name = excerpt(&name.replace(SETUP, "setup"));
            self.remark(unsupported(&format!("{name}, which is the length of a text or is set by a script")));
        } else if !known.contains_key(name) {
            let fix = did_you_mean(name, known.keys().map(String::as_str), "set it before it is used");
            self.remark(Warning.because(format!("nothing sets {}, so it is 0", excerpt(name)), fix));
        }
        variable_cell(name).get()
    }

    fn binary(&mut self, sign: Sign, pair: &[Expr; 2], out: &mut Output) -> Value {
        let kinds = pair.each_ref().map(|side| self.story.survey.kinds(side));
        let is_equality = matches!(sign, Sign::Apply(Operator::Equal | Operator::Unequal));
        if is_equality && kinds.iter().all(|side| side.is_typed) {
            self.remark(unsupported("comparing two texts that the player has typed"));
        } else if !is_equality
            && ![Sign::And, Sign::Or].contains(&sign)
            && kinds.iter().any(|side| side.is_only_text())
        {
            self.remark(unsupported("calculating with strings, or joining them anywhere but in shown text"));
        }
        let [left, right] = pair.each_ref().map(|side| self.value(side, out));
        match sign {
            Sign::And => Value::All(vec![left, right]),
            Sign::Or => left.or(right),
            Sign::Apply(operator) => left.apply(operator, right),
            Sign::Fraction => {
                self.remark(
                    Warning.because("a division drops its remainder here, and not in Twine", "round it down"),
                );
                left / right
            }
        }
    }

    /// A value as it is at this point of the passage.
    pub(super) fn noted(&mut self, expression: &Expr, out: &mut Output) -> Value {
        let value = self.value(expression, out);
        if matches!(value, Value::Number(_)) {
            return value;
        }
        let note = self.new_note();
        out.note(&note, value);
        note.get()
    }

    fn roll(&mut self, sides: usize, out: &mut Output) -> Value {
        let note = self.new_note();
        out.note(&note, Value::Number(1).dice(sides as i32));
        note.get()
    }

    /// The values of a pick, each after whether it is picked.
    fn cases<'e>(&mut self, key: &Expr, cases: &'e [[Expr; 2]], out: &mut Output) -> Vec<(Value, &'e Expr)> {
        let key = self.noted(key, out);
        self.parts += cases.len();
        cases.iter().map(|[case, value]| (key.clone().is(self.value(case, out)), value)).collect()
    }

    /// The value of the last expression whose condition holds.
    fn one_of<'e>(&mut self, cases: impl Iterator<Item = (Value, &'e Expr)>, out: &mut Output) -> Value {
        let result = self.new_note();
        for (condition, expression) in cases {
            let mut inner = Output::default();
            let value = self.value(expression, &mut inner);
            inner.note(&result, value);
            out.when(condition, inner);
        }
        result.get()
    }

    pub(super) fn assign(&mut self, name: &str, expression: &Expr, out: &mut Output) {
        let value = self.value(expression, out);
        let (cell, value) = match self.story.outside_name(name).map(|name| self.story.scope.access(name)) {
            None => (variable_cell(name), value),
            Some(Ok(Access::Cell(cell, Some(most)))) => (cell, value.min(most).max(0)),
            Some(Ok(Access::Cell(cell, None))) => (cell, value),
            // The smaller coins stay in the purse.
            Some(Ok(Access::Coin(worth))) => {
                (hero::purse(), (value * worth + hero::purse().get() % worth).max(0))
            }
            Some(Ok(Access::Never | Access::Flag)) => return,
            Some(Err(problem)) => return self.remark(problem),
        };
        let mut effect = Code::default();
        effect.set(&cell, value);
        if self.story.survey.kinds(expression).is_typed {
            let Some(source) = source_of(expression) else {
                return self.remark(unsupported("choosing among typed texts"));
            };
            for (own, other) in typed_cells(name).iter().zip(typed_cells(source)) {
                effect.set(own, other.get());
            }
        }
        out.effect(effect);
    }

    pub(super) fn print(&mut self, expression: &Expr, out: &mut Output) {
        if let Some(sides) = self.story.survey.joined(expression) {
            return sides.iter().for_each(|side| self.print(side, out));
        }
        let cases: Vec<(Value, &Expr)> = match expression {
            Expr::Text(text) => return self.print_text(text, out),
            Expr::Present => return self.print_text(self.name, out),
            Expr::Nothing => return,
            Expr::Pick(key, cases) => self.cases(key, cases, out),
            // An underscore in prose needn't start a variable.
            Expr::Variable(name)
                if name.starts_with('_') && !self.story.survey.variables.contains_key(name) =>
            {
                return out.text(name);
            }
            Expr::Either(parts) => {
                let roll = self.roll(parts.len(), out);
                (1..).zip(parts).map(|(number, part)| (roll.clone().is(number), part)).collect()
            }
            Expr::Choose(parts) => {
                let condition = self.noted(&parts[0], out);
                vec![(condition.clone(), &parts[1]), (!condition, &parts[2])]
            }
            _ => {
                let value = self.noted(expression, out);
                return self.show(expression, value, out);
            }
        };
        for (condition, part) in cases {
            let mut inner = Output::default();
            self.print(part, &mut inner);
            out.when(condition, inner);
        }
    }

    fn print_text(&mut self, text: &str, out: &mut Output) {
        if ["[[", "<<", "</", ":)"].iter().any(|mark| text.contains(mark)) {
            self.remark(unsupported(&format!("markup in a text that is chosen in play: {}", excerpt(text))));
        }
        self.write(text, out);
    }

    /// Shows the value that an expression has, as whatever that can be.
    pub(super) fn show(&mut self, expression: &Expr, value: Value, out: &mut Output) {
        let kinds = self.story.survey.kinds(expression);
        let truths =
            [("false", 0), ("true", 1)].into_iter().filter(|_| kinds.has_truths && !kinds.has_numbers);
        let characters = self.characters;
        for (text, number) in kinds.texts.iter().map(|text| (text.as_str(), number_of(text))).chain(truths) {
            // Only one of them shows.
            let mut inner = Output::default();
            let longest = std::mem::replace(&mut self.characters, characters);
            self.print_text(text, &mut inner);
            out.show_if(value.clone().is(number), inner.prose);
            self.characters = self.characters.max(longest);
            self.parts += 1;
        }
        if let Some(name) = source_of(expression).filter(|_| kinds.is_typed) {
            out.show_if(value.clone().is(TYPED), vec![Piece::Typed(typed_cells(name))]);
        }
        if kinds.texts.is_empty() && !kinds.is_typed && (kinds.has_numbers || !kinds.has_truths) {
            out.prose.push(Piece::Number(value));
        } else if kinds.has_numbers {
            out.show_if(value.clone().at_most(TYPED - 1), vec![Piece::Number(value)]);
        }
    }
}

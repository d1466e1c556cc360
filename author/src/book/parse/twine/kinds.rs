//! Finds out what each variable can hold.
//!
//! The book machine has only whole numbers. A text is kept as a number that follows from its characters, so
//! to show a variable, the compiler must know every text that it can get.

use super::expr::{Expr, Sign};
use super::tree::{Node, Part, walk};
use questling_core::bytes::id;
use questling_core::rules::book::instruction::Operator;
use std::collections::{BTreeMap, BTreeSet};

pub const MAX_VARIABLES: usize = 512;

/// Stands for what the player has typed, unless that is a text which the story names. All texts lie above it.
pub const TYPED: i32 = 0x3FFF_FFFF;

/// The number that stands for a text. Saved games hold it. That of an empty one is 0, so that it counts as false.
pub fn number_of(text: &str) -> i32 {
    if text.is_empty() { 0 } else { TYPED + 1 + (id(text.as_bytes()) & TYPED as u32) as i32 }
}

/// What a value can be.
#[derive(Clone, Default, PartialEq)]
pub struct Kinds {
    pub has_numbers: bool,
    pub has_truths: bool,
    pub texts: BTreeSet<String>,
    pub is_typed: bool,
    is_typed_number: bool,
}

impl Kinds {
    pub fn is_only_text(&self) -> bool {
        !self.has_numbers && !self.has_truths && (self.is_typed || !self.texts.is_empty())
    }

    /// It changes whenever more becomes known.
    fn extent(&self) -> ([bool; 4], usize) {
        ([self.has_numbers, self.has_truths, self.is_typed, self.is_typed_number], self.texts.len())
    }

    fn with(mut self, other: Self) -> Self {
        self.has_numbers |= other.has_numbers;
        self.has_truths |= other.has_truths;
        self.is_typed |= other.is_typed;
        self.is_typed_number |= other.is_typed_number;
        self.texts.extend(other.texts);
        self
    }
}

/// What a story does with its values, in all its passages.
#[derive(Default)]
pub struct Survey {
    /// Those that anything sets, with their `$` or `_`.
    pub variables: BTreeMap<String, Kinds>,
    /// The texts that something typed is compared with.
    pub answers: BTreeSet<String>,
    /// The numbers that a typed one is compared with, and those next to them.
    pub numbers: BTreeSet<i32>,
    /// The passages whose visits are asked for by name.
    pub counted: BTreeSet<String>,
    /// The names of all passages.
    passages: BTreeSet<String>,
}

impl Survey {
    pub fn of<'a>(passages: impl Iterator<Item = (&'a str, &'a [Node])>) -> Self {
        let mut this = Self::default();
        let mut parts = Vec::new();
        for (name, nodes) in passages {
            this.passages.insert(name.into());
            walk(nodes, &mut |part| parts.push(part));
        }
        this.follow_assignments(&parts);
        for expression in parts.iter().flat_map(|part| part.expressions()) {
            expression.visit(&mut |expression| this.note(expression));
        }

        for kinds in this.variables.values_mut().filter(|kinds| kinds.is_typed) {
            kinds.texts.extend(this.answers.clone());
        }
        this
    }

    /// One variable may be given another's value, so this goes on until nothing is new.
    fn follow_assignments(&mut self, parts: &[&Part]) {
        let mut has_news = true;
        while has_news {
            has_news = false;
            for part in parts {
                let (name, new) = match part {
                    Part::Set(name, value) => (name, self.kinds(value)),
                    Part::Input(input) => {
                        let typed = Kinds {
                            has_numbers: input.is_number,
                            is_typed_number: input.is_number,
                            is_typed: !input.is_number,
                            ..Kinds::default()
                        };
                        (&input.variable, self.kinds(&input.default).with(typed))
                    }
                    _ => continue,
                };
                let known = self.variables.entry(name.clone()).or_default();
                let before = known.extent();
                *known = std::mem::take(known).with(new);
                has_news |= before != known.extent();
            }
        }
    }

    fn note(&mut self, expression: &Expr) {
        match expression {
            Expr::Visits(Some(name)) | Expr::EarlierVisits(name) => _ = self.counted.insert(name.clone()),
            Expr::Binary(Sign::Apply(operator), pair) if operator.comparison().is_some() => {
                for (one, other) in [(&pair[0], &pair[1]), (&pair[1], &pair[0])] {
                    if let Expr::Number(number) = other {
                        let is_typed = one.has(|part| {
                            matches!(part, Expr::Variable(_)) && self.kinds(part).is_typed_number
                        });
                        if is_typed {
                            self.numbers.extend([-1, 0, 1].map(|step| number.saturating_add(step)));
                        }
                    } else if self.kinds(one).is_typed {
                        self.answers.extend(self.kinds(other).texts);
                    }
                }
            }
            _ => {}
        }
    }

    pub fn kinds(&self, expression: &Expr) -> Kinds {
        let of_all =
            |parts: &[Expr]| parts.iter().fold(Kinds::default(), |all, part| all.with(self.kinds(part)));
        let truth = Kinds { has_truths: true, ..Kinds::default() };
        match expression {
            Expr::Text(text) => Kinds { texts: [text.clone()].into(), ..Kinds::default() },
            Expr::Nothing => Kinds::default(),
            Expr::Pick(_, cases) => {
                cases.iter().fold(Kinds::default(), |all, [_, value]| all.with(self.kinds(value)))
            }
            Expr::Previous | Expr::Present => Kinds { texts: self.passages.clone(), ..Kinds::default() },
            Expr::Variable(name) => self.variables.get(name).cloned().unwrap_or_default(),
            Expr::Tidied(inner) => self.kinds(inner),
            Expr::Either(parts) => of_all(parts),
            Expr::Choose(parts) => of_all(&parts[1..]),
            Expr::Truth(_) | Expr::HasTag(_) | Expr::Not(_) | Expr::Binary(Sign::And | Sign::Or, _) => truth,
            Expr::Binary(Sign::Apply(operator), _) if operator.comparison().is_some() => truth,
            _ => Kinds { has_numbers: true, ..Kinds::default() },
        }
    }

    /// The two sides of a `+` that joins texts.
    pub fn joined<'e>(&self, expression: &'e Expr) -> Option<&'e [Expr; 2]> {
        let Expr::Binary(Sign::Apply(Operator::Add), pair) = expression else { return None };
        pair.iter().any(|side| self.joined(side).is_some() || self.kinds(side).is_only_text()).then_some(pair)
    }
}

//! An expression of a story, whichever story format it is written in.

use questling_core::rules::book::instruction::Operator;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    And,
    Or,
    Apply(Operator),
    /// A division whose result the story doesn't round.
    Fraction,
}

/// What only [`simplify`](super::simplify) can work out. Each names the values that it takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compound {
    /// Its items.
    Array,
    /// The same, but an array to which it is added gets only those that it lacks.
    Set,
    /// Keys and values, in turn.
    Object,
    /// An array or an object, and a key.
    Member,
    /// Its first and its last number.
    Range,
    /// An array, and the values of which it must have any.
    Includes,
    /// An array, and the values that it must have.
    IncludesAll,
    /// An array, and a value.
    Count,
    /// An array, and what stands between its items.
    Join,
    /// An array.
    Last,
    /// A variable.
    IsDefined,
    /// A value, and the one that stands in if that isn't defined.
    OrElse,
    /// A number.
    Absolute,
    /// None. It is the array of the present passage's tags.
    Tags,
    /// None. It is `Math.random()`.
    Chance,
}

impl Compound {
    pub fn of(self, values: impl Into<Vec<Expr>>) -> Expr {
        Expr::Compound(self, values.into())
    }
}

#[derive(Clone)]
pub enum Expr {
    /// `undefined` or `null`, which counts as 0.
    Nothing,
    Number(i32),
    Truth(bool),
    Text(String),
    /// With its `$` or `_`.
    Variable(String),
    Not(Box<Expr>),
    Binary(Sign, Box<[Expr; 2]>),
    /// From the first to the second.
    Random(Box<[Expr; 2]>),
    Either(Vec<Expr>),
    /// The second if the first holds, and else the third.
    Choose(Box<[Expr; 3]>),
    /// The second of the pair whose first equals a key, or else nothing.
    Pick(Box<Expr>, Vec<[Expr; 2]>),
    /// To a passage, or else to the present one. The present visit counts.
    Visits(Option<String>),
    /// The same without the present visit.
    EarlierVisits(String),
    Turns,
    /// The name of the passage before this one.
    Previous,
    /// The name of the passage that the player is in.
    Present,
    /// Whether that one has a tag.
    HasTag(String),
    /// Typed text with its capitals changed or its spaces trimmed, which comparing it ignores anyway.
    Tidied(Box<Expr>),
    Compound(Compound, Vec<Expr>),
}

impl Expr {
    pub fn join(self, sign: Sign, other: Self) -> Self {
        Self::Binary(sign, Box::new([self, other]))
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        self.join(Sign::Apply(operator), other)
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn equals(self, other: Self) -> Self {
        self.apply(Operator::Equal, other)
    }

    /// Whether any of some conditions holds.
    pub fn any(conditions: impl IntoIterator<Item = Self>) -> Self {
        conditions.into_iter().reduce(|any, next| any.join(Sign::Or, next)).unwrap_or(Self::Truth(false))
    }

    pub fn member(self, key: Self) -> Self {
        Compound::Member.of([self, key])
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Nothing | Self::Number(_) | Self::Truth(_) | Self::Text(_))
    }

    pub fn visit(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        let parts: &[Self] = match self {
            Self::Not(part) | Self::Tidied(part) => std::slice::from_ref(part),
            Self::Binary(_, pair) | Self::Random(pair) => &pair[..],
            Self::Either(parts) | Self::Compound(_, parts) => parts,
            Self::Choose(parts) => &parts[..],
            Self::Pick(key, cases) => {
                key.visit(visit);
                cases.as_flattened()
            }
            _ => &[],
        };
        parts.iter().for_each(|part| part.visit(visit));
    }

    /// About how much memory it takes, in values.
    pub fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |part| {
            size += match part {
                Self::Text(text) | Self::Variable(text) => size_of_text(text),
                _ => 1,
            }
        });
        size
    }

    /// Whether it, or anything within it, passes a test.
    pub fn has(&self, test: impl Fn(&Self) -> bool) -> bool {
        let mut is_found = false;
        self.visit(&mut |part| is_found |= test(part));
        is_found
    }
}

pub fn size_of_text(text: &str) -> usize {
    1 + text.len() / 64
}

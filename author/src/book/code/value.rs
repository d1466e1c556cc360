//! Builds and inspects the values that a program computes.

use super::tree::{Cell, Target, Value};
use questling_core::rules::book::code::Challenge;
use questling_core::rules::book::instruction::Operator;

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Number(number)
    }
}

impl From<Challenge> for Value {
    fn from(challenge: Challenge) -> Self {
        Self::Number(challenge.into())
    }
}

impl Value {
    pub const TRUE: Self = Self::Number(1);

    pub fn section(number: i32) -> Self {
        Self::Address(Target::Section(number), 0)
    }

    pub fn picture(name: &str, size: [u16; 2]) -> Self {
        Self::Address(Target::Picture(name.into(), size), 0)
    }

    pub fn data(chunks: Vec<Vec<u8>>) -> Self {
        Self::Address(Target::Data(chunks.into()), 0)
    }

    pub fn all(values: impl IntoIterator<Item = Self>) -> Self {
        let values: Vec<Self> =
            values.into_iter().filter(|value| !matches!(value, Self::Number(1))).collect();
        if values.is_empty() { Self::TRUE } else { Self::All(values) }
    }

    pub fn apply(self, operator: Operator, other: impl Into<Self>) -> Self {
        Self::Apply(operator, Box::new([self, other.into()]))
    }

    pub fn is(self, other: impl Into<Self>) -> Self {
        self.apply(Operator::Equal, other)
    }

    pub fn at_least(self, other: impl Into<Self>) -> Self {
        self.apply(Operator::AtLeast, other)
    }

    pub fn at_most(self, other: impl Into<Self>) -> Self {
        self.apply(Operator::AtMost, other)
    }

    pub fn min(self, other: impl Into<Self>) -> Self {
        self.apply(Operator::Min, other)
    }

    pub fn max(self, other: impl Into<Self>) -> Self {
        self.apply(Operator::Max, other)
    }

    pub fn dice(self, sides: i32) -> Self {
        self.apply(Operator::Roll, sides)
    }

    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    pub fn or(self, other: Self) -> Self {
        Self::Any(vec![self, other])
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Apply(_, pair) => &pair[..],
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Not(part) | Self::Once(_, part) => std::slice::from_ref(part),
            _ => &[],
        }
    }

    pub fn visit(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        self.parts().iter().for_each(|part| part.visit(visit));
    }

    /// The same with other parts, wherever `replace` gives one.
    pub fn replaced(&self, replace: &mut dyn FnMut(&Self) -> Option<Self>) -> Self {
        if let Some(other) = replace(self) {
            return other;
        }
        let mut copy = self.clone();
        let parts = match &mut copy {
            Self::Apply(_, pair) => &mut pair[..],
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Not(part) | Self::Once(_, part) => std::slice::from_mut(&mut **part),
            _ => &mut [],
        };
        parts.iter_mut().for_each(|part| *part = part.replaced(replace));
        copy
    }

    /// The cells that it reads.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.visit(&mut |part| {
            cells.extend(if let Self::Cell(cell) = part { Some(cell.clone()) } else { None })
        });
        cells
    }

    pub fn has_dice(&self) -> bool {
        matches!(self, Self::Apply(Operator::Roll, _)) || self.parts().iter().any(Self::has_dice)
    }

    /// About the bytes of its code.
    pub(super) fn size(&self) -> usize {
        let own = match self {
            Self::All(parts) | Self::Any(parts) => 2 * parts.len(),
            Self::Once(..) => 14,
            Self::Collected(_) => 8,
            _ => 4,
        };
        own + self.parts().iter().map(Self::size).sum::<usize>()
    }

    /// How much of the stack it needs.
    pub fn depth(&self) -> usize {
        match self {
            Self::Apply(_, pair) => pair[0].depth().max(1 + pair[1].depth()),
            _ => self.parts().iter().map(Self::depth).max().unwrap_or(1),
        }
    }
}

macro_rules! arithmetic {
    ($($name:ident $method:ident $operator:ident),*) => {$(
        impl<T: Into<Value>> std::ops::$name<T> for Value {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.apply(Operator::$operator, other)
            }
        }
    )*};
}
arithmetic!(Add add Add, Sub sub Subtract, Mul mul Multiply, Div div Divide, Rem rem Remainder);

impl std::ops::Not for Value {
    type Output = Self;

    fn not(self) -> Self {
        if let Self::Number(number) = self {
            Self::Number((number == 0).into())
        } else {
            Self::Not(Box::new(self))
        }
    }
}

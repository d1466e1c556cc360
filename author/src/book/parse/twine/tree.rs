//! What a passage says, whichever story format it is written in.

use crate::report::Problem;
use crate::report::Severity::{Fatal, Warning};
use questling_core::rules::book::instruction::Operator;

/// The macros that Questling adds.
pub const OWN_MACROS: [&str; 13] = [
    "check", "fight", "question", "item", "shop", "talk", "picture", "map", "event", "time", "rest", "music",
    "sound",
];

pub type Parsed<T> = Result<T, Problem>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Harlowe,
    SugarCube,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    And,
    Or,
    Apply(Operator),
    /// A division whose result the story doesn't round.
    Fraction,
}

#[derive(Clone)]
pub enum Expr {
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
    /// To a passage, or else to the present one. The present visit counts.
    Visits(Option<String>),
    /// The same without the present visit.
    EarlierVisits(String),
    Turns,
    /// The name of the passage before this one.
    Previous,
    /// Typed text with its capitals changed or its spaces trimmed, which comparing it ignores anyway.
    Tidied(Box<Expr>),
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

    pub fn visit(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        let parts: &[Self] = match self {
            Self::Not(part) | Self::Tidied(part) => std::slice::from_ref(part),
            Self::Binary(_, pair) | Self::Random(pair) => &pair[..],
            Self::Either(parts) => parts,
            Self::Choose(parts) => &parts[..],
            _ => &[],
        };
        parts.iter().for_each(|part| part.visit(visit));
    }
}

#[derive(Clone)]
pub struct Node {
    pub line: usize,
    pub part: Part,
}

#[derive(Clone)]
pub enum Part {
    Text(String),
    /// The end of a line in the source.
    Newline,
    /// The end of a line that stays when the others are collapsed.
    Break,
    Print(Expr),
    Set(String, Expr),
    If(Expr, Vec<Node>),
    /// Shows if no branch has since the last [`If`](Self::If) among the same nodes, and its condition holds.
    Else(Expr, Vec<Node>),
    Link(Link),
    Input(Input),
    Goto(Expr),
    Include(String),
    /// Defines a macro of the story's own.
    Widget(String, Vec<Node>),
    /// Any other macro: a widget, or one of ours. The arguments are missing if they can't be read.
    Call(String, Option<Vec<Expr>>),
    Group(Vec<Node>),
    /// It does what it does, and shows nothing.
    Silent(Vec<Node>),
    /// The ends of its lines are spaces.
    Collapsed(Vec<Node>),
    /// What the author is to be told, if the story gets here.
    Remark(Problem),
}

/// What becomes of a link's body once it is chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    /// It doesn't show, and the link stays.
    Silent,
    /// It shows in place of the link.
    Replace,
    /// It shows after the link's words.
    Append,
    /// It shows before them.
    Prepend,
    /// It shows after them, and the link stays.
    Repeat,
}

#[derive(Clone)]
pub struct Link {
    pub label: Vec<Node>,
    pub target: Option<Expr>,
    pub body: Vec<Node>,
    pub manner: Manner,
}

/// A word or a number that the player types.
#[derive(Clone)]
pub struct Input {
    pub variable: String,
    pub default: Expr,
    pub is_number: bool,
    /// The passage that follows.
    pub target: Option<Expr>,
    /// What waits for it, if it is a prompt and not a box.
    pub waiting: Option<Vec<Node>>,
}

impl Part {
    fn children(&self) -> [&[Node]; 2] {
        match self {
            Self::If(_, body) | Self::Else(_, body) | Self::Widget(_, body) => [body, &[]],
            Self::Group(body) | Self::Silent(body) | Self::Collapsed(body) => [body, &[]],
            Self::Link(link) => [&link.label, &link.body],
            Self::Input(input) => [input.waiting.as_deref().unwrap_or_default(), &[]],
            _ => [&[], &[]],
        }
    }

    /// Its own, without those of the nodes within it.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Print(it) | Self::Set(_, it) | Self::If(it, _) | Self::Else(it, _) | Self::Goto(it) => {
                vec![it]
            }
            Self::Link(link) => link.target.iter().collect(),
            Self::Input(input) => input.target.iter().chain([&input.default]).collect(),
            Self::Call(_, arguments) => arguments.iter().flatten().collect(),
            _ => Vec::new(),
        }
    }
}

/// Visits some nodes and all within them.
pub fn walk<'a>(nodes: &'a [Node], visit: &mut impl FnMut(&'a Part)) {
    for node in nodes {
        visit(&node.part);
        node.part.children().into_iter().for_each(|children| walk(children, visit));
    }
}

/// For something without which the story would go wrong.
pub fn unsupported(what: &str) -> Problem {
    Fatal.because(
        format!("Questling can't play {what}"),
        "write it with what the manual's page on Twine lists",
    )
}

/// For something that only adorns a story.
pub fn left_out(what: &str) -> Problem {
    Warning.because(format!("{what} is left out"), "remove it, if the story is only for Questling")
}

pub fn without_waiting(what: &str) -> Problem {
    Warning.because(
        format!("{what} is a timer, and what it holds happens at once"),
        "use a link to make the player wait",
    )
}

pub fn not_closed(what: &str) -> Problem {
    Fatal.because(format!("{what} is not closed"), "close it")
}

//! What a passage says, whichever story format it is written in.

use super::expr::Expr;
use crate::report::Problem;
use crate::text::tidy;

pub type Parsed<T> = Result<T, Problem>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Harlowe,
    SugarCube,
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
    /// An `If` that notes nothing, so that what it shows follows its condition while the passage shows.
    When(Expr, Vec<Node>),
    /// Its nodes only set variables.
    While(Expr, Vec<Node>),
    Link(Link),
    Input(Input),
    Goto(Expr),
    Include(String),
    /// The nodes of a widget, and the name of the passage that defines it.
    Within(String, Vec<Node>),
    /// A hook or an element, by the name under which a revision can change it.
    Named(String, Vec<Node>),
    Revise(Revision),
    /// Any other macro: a widget, or one of ours. The arguments are missing if they can't be read.
    Call(String, Option<Vec<Expr>>),
    Group(Vec<Node>),
    /// It does what it does, and shows nothing.
    Silent(Vec<Node>),
    /// The ends of its lines are spaces.
    Collapsed(Vec<Node>),
    /// What the author is to be told, if the story gets here.
    Remark(Problem),
    Shorthand(Shorthand),
}

/// What [`simplify`](super::simplify) turns into other parts.
#[derive(Clone)]
pub enum Shorthand {
    /// Sets a variable, or a member of one.
    Assign(Expr, Expr),
    /// Defines a macro of the story's own.
    Widget(String, Vec<Node>),
    Loop(Rounds, Vec<Node>),
    /// A named hook that shows once it is told to.
    Hidden(String, Vec<Node>),
    /// Tells it to.
    Show(String),
    /// The words of a named hook.
    WordsOf(String),
    /// Saving, undoing, starting again and the like, as the story has written it.
    Menu(String),
}

#[derive(Clone)]
pub enum Rounds {
    /// As in `<<for _i = 0; _i < 3; _i++>>`.
    Counted { variable: String, first: Expr, condition: Expr, next: Expr },
    /// One for each member of an array or an object.
    Each { key: Option<String>, variable: String, whole: Expr },
}

/// New nodes for a [`Part::Named`].
#[derive(Clone)]
pub struct Revision {
    /// Tells it from the story's others, once that is simplified.
    pub id: usize,
    /// A name that starts with [`WORDS`] stands for the words after that, wherever the passage has them.
    pub name: String,
    pub manner: Manner,
    pub body: Vec<Node>,
}

pub const WORDS: char = '"';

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
    /// It shows in place of the link, whose words stand elsewhere in the passage.
    Elsewhere,
}

impl Manner {
    /// By the end of a macro's name.
    pub fn of_revision(name: &str) -> Self {
        match name {
            _ if name.ends_with("append") => Self::Append,
            _ if name.ends_with("prepend") => Self::Prepend,
            _ => Self::Replace,
        }
    }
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
    /// What its choice asks, or nothing.
    pub label: String,
}

impl Part {
    pub fn assign(place: Expr, value: Expr) -> Self {
        Self::Shorthand(Shorthand::Assign(place, value))
    }

    pub fn revise(name: &str, manner: Manner, body: Vec<Node>) -> Self {
        Self::Revise(Revision { id: 0, name: name.into(), manner, body })
    }

    pub fn menu(written: &str) -> Self {
        Self::Shorthand(Shorthand::Menu(written.into()))
    }

    /// Whether it neither shows nor does anything, apart from the nodes within it.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Text(text) => text.trim().is_empty(),
            part => matches!(part, Self::Newline | Self::Group(_)),
        }
    }

    fn children(&self) -> [&[Node]; 2] {
        use Shorthand::{Hidden, Loop, Widget};
        match self {
            Self::If(_, body) | Self::Else(_, body) | Self::When(_, body) | Self::While(_, body) => {
                [body, &[]]
            }
            Self::Group(body) | Self::Silent(body) | Self::Collapsed(body) => [body, &[]],
            Self::Within(_, body) | Self::Named(_, body) | Self::Revise(Revision { body, .. }) => [body, &[]],
            Self::Shorthand(Widget(_, body) | Loop(_, body) | Hidden(_, body)) => [body, &[]],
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
            Self::When(it, _) | Self::While(it, _) => vec![it],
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

/// Whether any part of some nodes, or of those within them, passes a test.
pub fn has_part(nodes: &[Node], test: impl Fn(&Part) -> bool) -> bool {
    let mut is_found = false;
    walk(nodes, &mut |part| is_found |= test(part));
    is_found
}

/// The text of some nodes, as one line.
pub fn words_of(nodes: &[Node]) -> String {
    let mut words = String::new();
    walk(nodes, &mut |part| words += if let Part::Text(text) = part { text } else { " " });
    tidy(&words)
}

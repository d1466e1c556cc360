//! Goes through a passage's text, and reads the markup that both story formats share.

use super::expr::Expr;
use super::parser::{Parser, variable_at, whole};
use super::remarks::not_closed;
use super::tree::{Dialect, Input, Link, Manner, Node, Parsed, Part};
use crate::report::Severity::Fatal;
use crate::text::pattern;
use regex_lite::Regex;
use std::sync::LazyLock;

/// How deeply hooks and macros may stand in each other.
const MAX_DEPTH: usize = 40;

/// The marks of headings, rules, lists, quotations and alignment, in the order of [`Dialect`].
static LINE_STARTS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        r"^[ \t]*(#{1,6}|(\*+|(0\.)+) |(-{3,}|==+>|<==+>?|=+><=+|=*\|+=+|=+\|+)[ \t]*$)",
        r"^(!{1,6}|[*#]+|>+|-{4,}[ \t]*$)",
    ]
    .map(pattern)
});

pub struct Scanner<'a> {
    pub rest: &'a str,
    /// The whole passage.
    source: &'a str,
    pub line: usize,
    pub dialect: Dialect,
    depth: usize,
    is_line_start: bool,
    /// The marks of emphasis that wait for their second.
    open_marks: Vec<&'static str>,
}

/// The nodes of a passage whose text starts in that line.
pub fn read(text: &str, line: usize, dialect: Dialect) -> Vec<Node> {
    Scanner::new(text, line, dialect).nodes(&|_| false)
}

/// The same for a text that stands within a line.
pub fn read_within_line(text: &str, line: usize, dialect: Dialect) -> Vec<Node> {
    Scanner { is_line_start: false, ..Scanner::new(text, line, dialect) }.nodes(&|_| false)
}

/// The label and the target in a link's brackets.
pub fn split_link(link: &str) -> (&str, &str) {
    let backwards = || link.split_once("<-").map(|(target, label)| (label, target));
    let (label, target) =
        link.rsplit_once("->").or_else(backwards).or_else(|| link.rsplit_once('|')).unwrap_or((link, link));
    (label.trim(), target.trim())
}

/// A part, or else the remark on why there is none.
pub fn or_remark(part: Parsed<Part>) -> Part {
    part.unwrap_or_else(Part::Remark)
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str, line: usize, dialect: Dialect) -> Self {
        Self {
            rest: text,
            source: text,
            line,
            dialect,
            depth: 0,
            is_line_start: true,
            open_marks: Vec::new(),
        }
    }

    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.matches('\n').count();
        taken
    }

    pub fn eat(&mut self, start: &str) -> bool {
        let is_there = self.rest.starts_with(start);
        if is_there {
            self.take(start.len());
        }
        is_there
    }

    /// Takes all up to an end, and that too. If there is none, nothing more can be read.
    pub fn take_until(&mut self, end: &str, what: &str) -> Parsed<&'a str> {
        let taken = self.take(self.rest.find(end).unwrap_or(self.rest.len()));
        if self.eat(end) { Ok(taken) } else { Err(not_closed(what)) }
    }

    pub fn node(&self, part: Part) -> Node {
        Node { line: self.line, part }
    }

    /// The nodes of what `set` or `run` holds.
    pub fn statements(&self, text: &str) -> Parsed<Vec<Node>> {
        Ok(whole(text, self.dialect, Parser::statements)?.into_iter().map(|part| self.node(part)).collect())
    }

    /// Whether a macro of the passage may mean a hook or an element of that name.
    pub fn is_mentioned(&self, name: &str) -> bool {
        let signs: &[&str] = if self.dialect == Dialect::Harlowe { &["?"] } else { &["\"#", "'#"] };
        signs.iter().any(|sign| self.source.contains(&format!("{sign}{name}")))
    }

    /// Reads up to where the rest of the text passes a test.
    pub fn nodes(&mut self, is_end: &dyn Fn(&str) -> bool) -> Vec<Node> {
        if self.depth == MAX_DEPTH {
            self.rest = "";
            let cause = format!("hooks and macros are nested deeper than the limit of {MAX_DEPTH}");
            return vec![
                self.node(Part::Remark(Fatal.because(cause, "move some into a passage of their own"))),
            ];
        }
        self.depth += 1;
        let mut nodes: Vec<Node> = Vec::new();
        while !self.rest.is_empty() && !is_end(self.rest) {
            let line = self.line;
            match (self.part(), nodes.last_mut()) {
                (Part::Text(more), Some(Node { part: Part::Text(text), .. })) => *text += &more,
                // All that follows a prompt waits for it.
                (Part::Input(mut input), _) if input.waiting.is_some() => {
                    let question = input.waiting.take();
                    let rest = self.nodes(is_end);
                    nodes.extend(question.into_iter().flatten());
                    nodes.push(Node { line, part: Part::Input(Input { waiting: Some(rest), ..input }) });
                }
                (part, _) => nodes.push(Node { line, part }),
            }
        }
        self.depth -= 1;
        nodes
    }

    /// What an expression shows. A text that is written out may hold markup.
    pub fn shown(&self, value: Expr) -> Vec<Node> {
        let Expr::Text(text) = value else { return vec![self.node(Part::Print(value))] };
        Scanner { rest: &text, is_line_start: false, open_marks: Vec::new(), ..*self }.nodes(&|_| false)
    }

    pub fn link(&self, label: Expr, target: Option<Expr>, body: Vec<Node>, manner: Manner) -> Part {
        Part::Link(Link { label: self.shown(label), target, body, manner })
    }

    fn part(&mut self) -> Part {
        if std::mem::take(&mut self.is_line_start) {
            let line = self.rest.lines().next().unwrap_or_default();
            if let Some(mark) = LINE_STARTS[self.dialect as usize].find(line) {
                let is_list = mark.as_str().contains(['*', '.'])
                    || (self.dialect == Dialect::SugarCube && line.starts_with('#'));
                self.take(mark.end());
                return Part::Text(if is_list { "- " } else { "" }.into());
            }
        }
        let own = match self.dialect {
            Dialect::Harlowe => self.harlowe(),
            Dialect::SugarCube => self.sugarcube(),
        };
        own.or_else(|| self.html()).or_else(|| self.emphasis()).unwrap_or_else(|| self.plain())
    }

    fn plain(&mut self) -> Part {
        let after_backslash = self.rest.strip_prefix('\\').map(|rest| rest.trim_start_matches([' ', '\t']));
        if let Some(rest) = after_backslash.and_then(|rest| rest.strip_prefix('\n')) {
            self.take(self.rest.len() - rest.len());
            return Part::Text(String::new());
        }
        if self.eat("\n\\") {
            return Part::Text(String::new());
        }
        if self.eat("\n") {
            self.is_line_start = true;
            return Part::Newline;
        }
        if let Some(name) = variable_at(self.rest) {
            return Part::Print(Expr::Variable(self.take(name.len()).into()));
        }
        // An underscore within a word starts no variable, and the slashes of an address no emphasis.
        let word = self.rest.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(self.rest.len());
        let length = match word {
            0 => self.rest.chars().next().map_or(0, char::len_utf8),
            _ if self.rest[word..].starts_with("://") => word + 3,
            _ => self.rest[..word].trim_end_matches('_').len().max(1),
        };
        Part::Text(self.take(length).into())
    }

    /// The game has one kind of type, so the marks are dropped.
    fn emphasis(&mut self) -> Option<Part> {
        let marks: &[&'static str] = match self.dialect {
            Dialect::Harlowe => &["''", "//", "~~", "^^", "**", "*"],
            Dialect::SugarCube => &["''", "//", "~~", "^^", "__", "=="],
        };
        let mark = *marks.iter().find(|mark| self.rest.starts_with(**mark))?;
        let after = &self.rest[mark.len()..];
        if self.open_marks.contains(&mark) {
            self.open_marks.retain(|open| *open != mark);
        } else if after.contains(mark) && !(mark == "*" && after.starts_with(char::is_whitespace)) {
            self.open_marks.push(mark);
        } else {
            return None;
        }
        self.take(mark.len());
        Some(Part::Text(String::new()))
    }
}

//! One pass over a story's nodes.

use crate::book::parse::twine::expr::{Compound, Expr, Sign, size_of_text};
use crate::book::parse::twine::markup;
use crate::book::parse::twine::remarks::unsupported;
use crate::book::parse::twine::tree::{
    Dialect, Input, Link, Manner, Node, Parsed, Part, Revision, Shorthand, WORDS, has_part, walk, words_of,
};
use crate::report::Severity::{Fatal, Warning};
use crate::text::excerpt;
use questling_core::rules::book::instruction::Operator;
use std::collections::{BTreeMap, BTreeSet};

/// How deeply widgets, loops and hidden hooks may stand in each other.
const MAX_DEPTH: usize = 8;
/// The same for all bodies, once those are written out.
const MAX_NESTING: usize = 100;
/// The nodes and values that a whole story may gain.
pub const MAX_GROWTH: usize = 1_000_000;

/// What one pass learns for the next.
#[derive(Default, PartialEq)]
pub struct Knowledge {
    /// The keys of each variable that can be an array or an object.
    pub keys: BTreeMap<String, BTreeSet<String>>,
    /// The variables that are datasets, which hold no value twice.
    pub sets: BTreeSet<String>,
    /// The variables of which the story asks whether they are defined.
    pub asked: BTreeSet<String>,
}

pub struct Simplifier<'a> {
    pub dialect: Dialect,
    /// Each with the name of its passage.
    widgets: &'a BTreeMap<&'a str, (&'a str, &'a [Node])>,
    pub known: &'a Knowledge,
    pub learnt: Knowledge,
    /// The arrays that grow, each with the first line in which it does.
    pub growing: BTreeMap<String, usize>,
    pub growth: usize,
    revisions: usize,
    pub depth: usize,
    nesting: usize,
    pub line: usize,
    /// The named hooks of the passage.
    hooks: BTreeMap<&'a str, &'a [Node]>,
    /// The names of its revisions that stand for words.
    revised_words: Vec<&'a str>,
    /// How many temporary variables it has been given.
    pub temporaries: usize,
    /// What the counters of loops and a widget's arguments stand for.
    pub bound: BTreeMap<String, Expr>,
    /// The nodes so far of the innermost body.
    out: Vec<Node>,
}

fn is_menu(part: &Part) -> bool {
    matches!(part, Part::Shorthand(Shorthand::Menu(_)))
}

impl<'a> Simplifier<'a> {
    pub fn new(
        dialect: Dialect,
        widgets: &'a BTreeMap<&'a str, (&'a str, &'a [Node])>,
        known: &'a Knowledge,
    ) -> Self {
        Self {
            dialect,
            widgets,
            known,
            learnt: Knowledge::default(),
            growing: BTreeMap::new(),
            growth: 0,
            revisions: 0,
            depth: 0,
            nesting: 0,
            line: 0,
            hooks: BTreeMap::new(),
            revised_words: Vec::new(),
            temporaries: 0,
            bound: BTreeMap::new(),
            out: Vec::new(),
        }
    }

    pub fn passage(&mut self, nodes: &'a [Node]) -> Vec<Node> {
        (self.hooks, self.revised_words, self.temporaries) = Default::default();
        walk(nodes, &mut |part| match part {
            Part::Named(name, body) | Part::Shorthand(Shorthand::Hidden(name, body)) => {
                _ = self.hooks.insert(name, body)
            }
            Part::Revise(Revision { name, .. }) if name.starts_with(WORDS) => self.revised_words.push(name),
            _ => {}
        });
        self.body(nodes)
    }

    pub fn push(&mut self, part: Part) {
        self.out.push(Node { line: self.line, part });
    }

    pub fn grow(&mut self, by: usize) -> Parsed<()> {
        self.growth += by;
        if self.growth > MAX_GROWTH { Err(unsupported("so much")) } else { Ok(()) }
    }

    /// The nodes that something writes. They end with the reason if it fails.
    pub fn written(&mut self, write: impl FnOnce(&mut Self) -> Parsed<()>) -> Vec<Node> {
        let outer = std::mem::take(&mut self.out);
        let line = self.line;
        if let Err(problem) = write(self) {
            self.push(Part::Remark(problem));
        }
        self.line = line;
        std::mem::replace(&mut self.out, outer)
    }

    fn body(&mut self, nodes: &[Node]) -> Vec<Node> {
        self.written(|this| {
            this.grow(if this.depth > 0 { nodes.len() } else { 0 })?;
            if this.nesting == MAX_NESTING {
                let cause = format!("macros are nested deeper than the limit of {MAX_NESTING}");
                return Err(Fatal.because(cause, "move some into a passage of their own"));
            }
            this.nesting += 1;
            for node in nodes {
                this.line = node.line;
                if let Err(problem) = this.part(&node.part) {
                    this.push(Part::Remark(problem));
                }
            }
            this.nesting -= 1;
            Ok(())
        })
    }

    /// A body that is written out once more, in which some variables stand for other things.
    pub fn copy(&mut self, nodes: &[Node], meanings: Vec<(&str, Expr)>) -> Parsed<Vec<Node>> {
        if self.depth == MAX_DEPTH {
            let cause =
                format!("widgets, loops and hooks stand in each other deeper than the limit of {MAX_DEPTH}");
            return Err(Fatal.because(cause, "make sure that none holds itself"));
        }
        self.grow(1)?;
        let outer = self.bound.clone();
        self.bound.extend(meanings.into_iter().map(|(name, meaning)| (name.into(), meaning)));
        self.depth += 1;
        let copy = self.body(nodes);
        self.depth -= 1;
        self.bound = outer;
        Ok(copy)
    }

    /// One that can't be played is false, so that its `else` still has its `if`.
    fn condition(&mut self, condition: &Expr) -> Expr {
        self.plain(condition).unwrap_or_else(|problem| {
            self.push(Part::Remark(problem));
            Expr::Truth(false)
        })
    }

    fn part(&mut self, part: &Part) -> Parsed<()> {
        let simple = match part {
            Part::Text(text) => return self.text(text),
            Part::Print(value) => return self.print(value),
            Part::Shorthand(shorthand) => return self.shorthand(shorthand),
            Part::If(condition, body) => Part::If(self.condition(condition), self.body(body)),
            Part::Else(condition, body) => Part::Else(self.condition(condition), self.body(body)),
            Part::When(condition, body) => Part::When(self.condition(condition), self.body(body)),
            Part::Goto(target) => Part::Goto(self.plain(target)?),
            Part::Link(link) => self.link(link)?,
            Part::Input(input) => self.input(input)?,
            Part::Named(name, body) => Part::Named(name.clone(), self.body(body)),
            Part::Revise(Revision { name, manner, body, .. }) => {
                let words = std::mem::take(&mut self.revised_words);
                let body = self.body(body);
                self.revised_words = words;
                self.revision(name, *manner, body)
            }
            Part::Call(name, Some(arguments)) => self.call(name, arguments)?,
            Part::Group(body) => Part::Group(self.body(body)),
            Part::Silent(body) => Part::Silent(self.body(body)),
            Part::Collapsed(body) => Part::Collapsed(self.body(body)),
            _ => part.clone(),
        };
        self.push(simple);
        Ok(())
    }

    fn shorthand(&mut self, shorthand: &Shorthand) -> Parsed<()> {
        let hook = |name: &str| {
            let missing = || Fatal.because(format!("it has no hook {}", excerpt(name)), "name one so");
            self.hooks.get(name).copied().ok_or_else(missing)
        };
        let simple = match shorthand {
            Shorthand::Assign(place, value) => return self.assign(place, value),
            Shorthand::Widget(..) => return Ok(()),
            Shorthand::Loop(rounds, body) => Part::Group(self.written(|this| this.rounds(rounds, body))),
            Shorthand::Hidden(name, _) => Part::Named(name.clone(), Vec::new()),
            Shorthand::Show(name) => {
                let body = self.copy(hook(name)?, Vec::new())?;
                self.revision(name, Manner::Replace, body)
            }
            Shorthand::WordsOf(name) => Part::Text(words_of(hook(name)?)),
            Shorthand::Menu(written) => Part::Remark(Warning.because(
                format!("{written} is left out"),
                "the game has its own menu to save, undo and start again",
            )),
        };
        self.push(simple);
        Ok(())
    }

    fn revision(&mut self, name: &str, manner: Manner, body: Vec<Node>) -> Part {
        self.revisions += 1;
        Part::Revise(Revision { id: self.revisions, name: name.into(), manner, body })
    }

    /// The words that a revision changes get its name.
    fn text(&mut self, text: &str) -> Parsed<()> {
        self.grow(if self.depth > 0 { size_of_text(text) } else { 0 })?;
        let mut rest = text;
        let first = |names: &[&'a str], text: &str| {
            names.iter().filter_map(|name| Some((text.find(&name[1..])?, *name))).min()
        };
        while let Some((place, name)) = first(&self.revised_words, rest) {
            self.grow(self.revised_words.len())?;
            self.push(Part::Text(rest[..place].into()));
            self.push(Part::Named(
                name.into(),
                vec![Node { line: self.line, part: Part::Text(name[1..].into()) }],
            ));
            rest = &rest[place + name[1..].len()..];
        }
        self.push(Part::Text(rest.into()));
        Ok(())
    }

    fn print(&mut self, value: &Expr) -> Parsed<()> {
        let is_list = |part: &Expr| matches!(part, Expr::Compound(Compound::Join, _));
        match value {
            Expr::Binary(Sign::Apply(Operator::Add), pair) if value.has(is_list) => {
                return pair.iter().try_for_each(|side| self.print(side));
            }
            Expr::Compound(Compound::Join, values) => {
                let array = self.expression(&values[0])?;
                let between = self.plain(&values[1])?;
                return self.print_items(&array, &between);
            }
            // In "Hello, $name.Welcome", a space is missing.
            Expr::Compound(Compound::Member, values)
                if let [whole @ Expr::Variable(_), Expr::Text(word)] = &values[..]
                    && word.starts_with(char::is_uppercase)
                    && self.expression(whole).is_ok_and(|whole| self.keys(&whole).is_none()) =>
            {
                self.print(whole)?;
                return self.text(&format!(".{word}"));
            }
            _ => {}
        }
        match self.expression(value)? {
            // A widget's argument may hold markup.
            Expr::Text(text) if value.has(|part| matches!(part, Expr::Variable(_))) => {
                let nodes =
                    self.copy(&markup::read_within_line(&text, self.line, self.dialect), Vec::new())?;
                self.out.extend(nodes);
            }
            array if self.is_array(&array) => self.print_items(&array, &Expr::Text(", ".into()))?,
            object if self.keys(&object).is_some() => return Err(unsupported("showing a whole object")),
            plain => self.push(Part::Print(plain)),
        }
        Ok(())
    }

    fn print_items(&mut self, array: &Expr, between: &Expr) -> Parsed<()> {
        for (index, (is_there, item)) in self.items(array)?.into_iter().enumerate() {
            if self.keys(&item).is_some() {
                return Err(unsupported("showing an array of arrays or objects"));
            }
            let shown = (index > 0).then(|| between.clone()).into_iter().chain([item]);
            self.push(Part::If(
                is_there,
                shown.map(|it| Node { line: self.line, part: Part::Print(it) }).collect(),
            ));
        }
        Ok(())
    }

    /// One that only works the story format's menu is left out, so that a passage with no other is an ending.
    fn link(&mut self, link: &Link) -> Parsed<Part> {
        let does_more =
            link.target.is_some() || has_part(&link.body, |part| !is_menu(part) && !part.is_blank());
        if has_part(&link.body, is_menu) && !does_more {
            return Ok(Part::Silent(self.body(&link.body)));
        }
        let target = link.target.as_ref().map(|target| self.plain(target)).transpose()?;
        let words = std::mem::take(&mut self.revised_words);
        let label = self.body(&link.label);
        self.revised_words = words;
        Ok(Part::Link(Link { label, target, body: self.body(&link.body), manner: link.manner }))
    }

    fn input(&mut self, input: &Input) -> Parsed<Part> {
        self.define(&input.variable, true);
        Ok(Part::Input(Input {
            variable: input.variable.clone(),
            default: self.plain(&input.default)?,
            is_number: input.is_number,
            label: input.label.clone(),
            target: input.target.as_ref().map(|target| self.plain(target)).transpose()?,
            waiting: input.waiting.as_ref().map(|nodes| self.body(nodes)),
        }))
    }

    /// A widget of the story's wins over a macro of ours.
    fn call(&mut self, name: &str, arguments: &[Expr]) -> Parsed<Part> {
        let Some(&(passage, body)) = self.widgets.get(name) else {
            let arguments = arguments.iter().map(|argument| self.plain(argument)).collect::<Parsed<_>>();
            return Ok(Part::Call(name.into(), arguments.ok()));
        };
        let mut values = Vec::new();
        for argument in arguments {
            // As in JavaScript, a widget can change an object that it is given.
            let value = self.expression(argument)?;
            values.push(if self.keys(&value).is_some() { value } else { self.kept(value)? });
        }
        let values = Compound::Array.of(values);
        Ok(Part::Within(passage.into(), self.copy(body, vec![("_args", values.clone()), ("$args", values)])?))
    }
}

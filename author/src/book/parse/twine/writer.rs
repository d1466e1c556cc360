//! Turns one passage into a section.

use super::cells::{latest_passages, turns, visits};
use super::expr::Expr;
use super::kinds::number_of;
use super::output::Output;
use super::own_macros::is_own_macro;
use super::remarks::unsupported;
use super::revisions::Revisions;
use super::story::Story;
use super::tree::{Dialect, Node, Part};
use crate::book::code::{Cell, Code, Kind, Value};
use crate::book::model::{Choice, Passage, Section, Step, has_left, is_entering};
use crate::report::{Place, Problem, Report, Severity::Fatal};
use crate::text::{did_you_mean, excerpt, lost_character};
use std::collections::BTreeSet;

/// In one passage, with all that it includes and all its branches.
const MAX_CHARACTERS: usize = 9000;
pub const MAX_PARTS: usize = 20_000;
const MAX_NOTES: usize = 300;
const MAX_CHOICES: usize = 50;
const MAX_REVISIONS: usize = 100;
/// How deeply passages and widgets may include each other.
const MAX_INCLUDES: usize = 8;

/// What holds for some nodes, because of those around them.
#[derive(Clone)]
pub struct Around {
    /// Whether they show, by the passage's notes.
    pub is_shown: Value,
    /// Their line has words, so a link's label is part of a sentence.
    pub has_words: bool,
    pub is_collapsed: bool,
    /// They are the body of a link that shows nothing of it, and only count once that is chosen.
    pub is_in_link: bool,
}

impl Around {
    /// For nodes that stand by themselves.
    pub fn new(is_shown: Value) -> Self {
        Self { is_shown, has_words: false, is_collapsed: false, is_in_link: false }
    }

    /// Whether they are outside all conditions and links.
    pub fn is_certain(&self) -> bool {
        matches!(self.is_shown, Value::Number(1)) && !self.is_in_link
    }

    pub fn only_if(&self, condition: Value) -> Self {
        Self { is_shown: self.is_shown.clone().and(condition), ..self.clone() }
    }
}

pub struct Writer<'a> {
    pub(super) story: &'a Story<'a>,
    report: &'a mut Report,
    /// Of the passage that the player is in.
    pub(super) name: &'a str,
    /// The passages and widgets that are being read, the innermost last.
    reading: Vec<&'a str>,
    line: usize,
    pub(super) section: Section,
    pub(super) choices: Vec<Choice>,
    /// The passages that it includes.
    included: BTreeSet<&'a str>,
    pub(super) revisions: Revisions<'a>,
    pub(super) counts_visits: bool,
    /// Something before may have sent the player elsewhere.
    pub(super) may_have_left: bool,
    notes: usize,
    pub(super) parts: usize,
    pub(super) characters: usize,
}

impl<'a> Writer<'a> {
    pub fn new(story: &'a Story<'a>, name: &'a str, line: usize, report: &'a mut Report) -> Self {
        Self {
            story,
            report,
            name,
            reading: Vec::new(),
            line,
            section: Section { line, ..Section::default() },
            choices: Vec::new(),
            included: BTreeSet::new(),
            revisions: Revisions::default(),
            counts_visits: false,
            may_have_left: false,
            notes: 0,
            parts: 0,
            characters: 0,
        }
    }

    /// The section that plays some passages in a row, and then goes to another if one is named. Also returns
    /// the names of all that it has read.
    pub fn section(mut self, passages: &[&'a str], next: Option<&str>) -> (Section, BTreeSet<&'a str>) {
        let mut out = Output::default();
        let around = Around::new(Value::TRUE);
        self.revisions = Revisions::of(self.story, passages);
        // Each revision looks at all others, so too many must not even be tried.
        if self.revisions.count() <= MAX_REVISIONS {
            for name in passages {
                self.include(name, &around, &mut out);
                out.text("\n");
            }
        }
        if let Some(next) = next {
            self.part(&Part::Goto(Expr::Text(next.into())), &around, &mut None, &mut out);
        }
        self.check_limits();
        let mut recall = Code::default();
        recall.add_if(!is_entering(), &out.recall);
        self.section.steps = vec![Step::Effect(self.arrival(next.is_none()))];
        self.section.steps.extend(out.steps.into_iter().chain([Step::Note(recall)]));
        self.section.prose = out.prose;
        self.section.passage = Some(Passage {
            name: self.name.into(),
            id: number_of(self.name),
            may_pass_on: self.may_have_left,
            choices: self.choices,
            refresh: out.refresh,
        });
        (self.section, self.included)
    }

    /// What the story keeps track of as a passage is entered.
    fn arrival(&self, is_a_turn: bool) -> Code {
        let mut out = Code::default();
        let [previous, present] = latest_passages();
        out.set(&has_left(), 0);
        self.revisions.reset(&mut out);
        if is_a_turn {
            out.increase(&turns(), 1);
            out.set_if(!present.get().is(number_of(self.name)), &previous, present.get());
            out.set(&present, number_of(self.name));
        }
        if self.counts_visits || self.story.survey.counted.contains(self.name) {
            out.increase(&visits(self.name), 1);
        }
        out
    }

    fn check_limits(&mut self) {
        self.line = self.section.line;
        for (count, most, what) in [
            (self.characters, MAX_CHARACTERS, "characters"),
            (self.parts, MAX_PARTS, "macros, lines and texts"),
            (self.notes, MAX_NOTES, "conditions and values that show"),
            (self.revisions.count(), MAX_REVISIONS, "macros that change a hook"),
            (self.choices.len(), MAX_CHOICES, "links"),
        ] {
            if count > most {
                self.remark(
                    Fatal.because(format!("it has more than the limit of {most} {what}"), "split it"),
                );
            }
        }
    }

    pub(super) fn place(&self) -> Place {
        self.story.file.at(self.line)
    }

    /// Tells the author, once however often the line is included.
    pub(super) fn remark(&mut self, problem: Problem) {
        let problem =
            problem.about(&format!("in the passage {}", excerpt(self.reading.last().unwrap_or(&self.name))));
        if self.story.remarks.borrow_mut().insert((self.line, problem.cause.clone())) {
            self.report.add(&self.place(), problem);
        }
    }

    pub(super) fn new_note(&mut self) -> Cell {
        self.notes += 1;
        Kind::Passing.cell(format!("note/{}", self.notes))
    }

    pub(super) fn write(&mut self, text: &str, out: &mut Output) {
        if let Some(problem) = lost_character(text) {
            self.remark(problem);
        }
        self.characters += text.trim().chars().count();
        out.text(text);
    }

    pub(super) fn nodes(&mut self, nodes: &[Node], around: &Around, out: &mut Output) {
        let ends_line = |node: &Node| {
            matches!(node.part, Part::Break) || (matches!(node.part, Part::Newline) && !around.is_collapsed)
        };
        let is_one_line = !nodes.iter().any(ends_line);
        // Whether a branch has shown since the last `If`.
        let mut has_branched = None;
        for line in nodes.split_inclusive(ends_line) {
            let is_words = |node: &Node| match &node.part {
                Part::Text(text) => text.contains(char::is_alphabetic),
                part => matches!(part, Part::Print(_)),
            };
            let around = Around {
                has_words: (around.has_words && is_one_line) || line.iter().any(is_words),
                ..around.clone()
            };
            // Links that have a line to themselves show only among the choices, and so don't need their bullets.
            let is_only_links =
                !around.has_words && line.iter().any(|node| matches!(node.part, Part::Link(_)));
            for node in line.iter().filter(|node| !(is_only_links && matches!(node.part, Part::Text(_)))) {
                self.line = node.line;
                self.parts += 1;
                if self.parts > MAX_PARTS {
                    return;
                }
                self.part(&node.part, &around, &mut has_branched, out);
            }
        }
    }

    fn part(&mut self, part: &Part, around: &Around, has_branched: &mut Option<Value>, out: &mut Output) {
        match part {
            Part::Text(text) => self.write(text, out),
            Part::Newline if around.is_collapsed => out.text(" "),
            Part::Newline | Part::Break => out.text("\n"),
            Part::Print(value) => self.print(value, out),
            Part::Set(name, value) => self.unless_left(out, |this, out| this.assign(name, value, out)),
            Part::Goto(target) => {
                self.unless_left(out, |this, out| this.go(target, around, out));
                self.may_have_left = true;
            }
            Part::If(condition, body) => {
                let is_shown = self.noted(condition, out);
                self.branch(is_shown.clone(), body, around, out);
                *has_branched = Some(is_shown);
            }
            Part::Else(condition, body) => match has_branched.take() {
                Some(earlier) => {
                    *has_branched = Some(self.other_branch(earlier, condition, body, around, out))
                }
                None => self.remark(
                    Fatal.because("an else has no if before it", "put it after one, within the same hook"),
                ),
            },
            Part::When(condition, body) => {
                let holds = self.value(condition, out);
                self.branch(holds, body, around, out);
            }
            Part::While(condition, body) => self.unless_left(out, |this, out| {
                let holds = this.value(condition, out);
                let mut inner = Output::default();
                this.nodes(body, around, &mut inner);
                out.repeat(holds, &inner);
            }),
            Part::Named(name, body) => self.named(name, body, around, out),
            Part::Revise(revision) => self.revise(revision, out),
            Part::Link(link) => self.link(link, around, out),
            Part::Input(input) => self.input(input, around, out),
            Part::Include(name) => self.include(name, around, out),
            Part::Call(name, arguments) => self.call(name, arguments.as_deref(), around, out),
            Part::Within(passage, body) => {
                let own =
                    self.story.passages.get_key_value(passage.as_str()).map_or(self.name, |(name, _)| name);
                self.read_within(own, body, around, out);
            }
            Part::Shorthand(_) => unreachable!("the story has been simplified"),
            Part::Group(body) => self.nodes(body, around, out),
            Part::Collapsed(body) => self.nodes(body, &Around { is_collapsed: true, ..around.clone() }, out),
            Part::Silent(body) => self.silently(body, around, out),
            Part::Remark(problem) => self.remark(problem.clone()),
        }
    }

    /// In Harlowe, nothing happens after a `(go-to:)`. In SugarCube the passage goes on to its end.
    pub(super) fn unless_left(&mut self, out: &mut Output, write: impl FnOnce(&mut Self, &mut Output)) {
        if !self.may_have_left || self.story.dialect == Dialect::SugarCube {
            return write(self, out);
        }
        let mut inner = Output::default();
        write(self, &mut inner);
        out.when(!has_left().get(), inner);
    }

    fn branch(&mut self, is_shown: Value, body: &[Node], around: &Around, out: &mut Output) {
        let mut inner = Output::default();
        self.nodes(body, &around.only_if(is_shown.clone()), &mut inner);
        out.when(is_shown, inner);
    }

    /// Returns whether it or an `earlier` one shows.
    fn other_branch(
        &mut self,
        earlier: Value,
        condition: &Expr,
        body: &[Node],
        around: &Around,
        out: &mut Output,
    ) -> Value {
        if matches!(condition, Expr::Truth(true)) {
            self.branch(!earlier, body, around, out);
            return Value::TRUE;
        }
        let (is_shown, has_branched) = (self.new_note(), self.new_note());
        let condition = self.value(condition, out);
        out.note(&is_shown, Value::All(vec![!earlier.clone(), condition]));
        out.note(&has_branched, earlier.or(is_shown.get()));
        self.branch(is_shown.get(), body, around, out);
        has_branched.get()
    }

    pub(super) fn silently(&mut self, body: &[Node], around: &Around, out: &mut Output) {
        let prose = std::mem::take(&mut out.prose);
        let choices = self.choices.len();
        let characters = self.characters;
        self.nodes(body, around, out);
        self.choices.truncate(choices);
        out.prose = prose;
        self.characters = characters;
    }

    fn include(&mut self, name: &str, around: &Around, out: &mut Output) {
        let Some((name, (_, nodes))) = self.story.passages.get_key_value(name) else {
            let fix = did_you_mean(name, self.story.passages.keys().copied(), "write that passage");
            return self.remark(Fatal.because(format!("there is no passage {}", excerpt(name)), fix));
        };
        self.read_within(name, nodes, around, out);
    }

    fn read_within(&mut self, name: &'a str, nodes: &[Node], around: &Around, out: &mut Output) {
        if self.reading.len() == MAX_INCLUDES {
            let cause = format!("passages include each other deeper than the limit of {MAX_INCLUDES}");
            return self.remark(Fatal.because(cause, "make sure that none includes itself"));
        }
        self.included.insert(name);
        self.reading.push(name);
        self.nodes(nodes, around, out);
        self.reading.pop();
    }

    fn call(&mut self, name: &str, arguments: Option<&[Expr]>, around: &Around, out: &mut Output) {
        let result = match arguments.filter(|_| is_own_macro(name)) {
            Some(arguments) => {
                self.own_macro(name, arguments, around, out).map_err(|problem| problem.about(name))
            }
            None => Err(unsupported(&format!("<<{name}>>"))),
        };
        result.unwrap_or_else(|problem| self.remark(problem));
    }
}

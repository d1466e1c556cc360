//! A passage's links and inputs, which become the choices below its text.

use super::cells::{typed_cells, variable_cell};
use super::expr::Expr;
use super::kinds::{TYPED, number_of};
use super::output::Output;
use super::remarks::unsupported;
use super::tree::{Input, Link, Manner, Node};
use super::writer::{Around, Writer};
use crate::book::code::{Cell, Code, Value};
use crate::book::model::{self, Action, Choice, Step};
use crate::book::typing::{has_typed, is_typed, spellings, take_number, typed};
use crate::report::Severity::Warning;
use crate::text::{did_you_mean, excerpt};

impl Writer<'_> {
    /// Notes a way for the map and the checks, and returns the section that it leads to.
    fn way_to(&mut self, name: &str, condition: Value) -> Option<i32> {
        let Some(&target) = self.story.numbers.get(name) else {
            let fix = did_you_mean(
                name,
                self.story.passages.keys().copied(),
                "write that passage, or lead elsewhere",
            );
            self.remark(Warning.because(format!("dead link: there is no passage {}", excerpt(name)), fix));
            return None;
        };
        self.section.links.push(model::Link {
            place: self.place(),
            target,
            written: name.into(),
            text: Vec::new(),
            condition,
        });
        Some(target)
    }

    pub(super) fn go(&mut self, target: &Expr, around: &Around, out: &mut Output) {
        if let Expr::Present = target {
            return self.go(&Expr::Text(self.name.into()), around, out);
        }
        if let Expr::Text(name) = target {
            if let Some(section) = self.way_to(name, around.is_shown.clone()) {
                out.steps.push(Step::Leave(section));
            }
            return;
        }
        let names = self.story.survey.kinds(target).texts;
        if names.is_empty() {
            return self.remark(unsupported("a passage's name that is put together or typed in play"));
        }
        let value = self.value(target, out);
        if !matches!(target, Expr::Previous) {
            for name in names.iter().filter(|name| self.story.numbers.contains_key(name.as_str())) {
                self.way_to(name, value.clone().is(number_of(name)));
            }
        }
        out.steps.push(Step::LeaveByName(value));
    }

    /// What some nodes do and show once a choice has been made.
    fn later(&mut self, write: impl FnOnce(&mut Self, &mut Output)) -> Output {
        let mut out = Output::default();
        let may_have_left = std::mem::take(&mut self.may_have_left);
        write(self, &mut out);
        self.may_have_left = may_have_left;
        out
    }

    /// Lets some nodes show once a choice has set a note. Returns what that choice does.
    fn reveal(&mut self, is_revealed: &Cell, body: &[Node], around: &Around, out: &mut Output) -> Vec<Step> {
        out.set(is_revealed, 0);
        let mut inner = self.later(|this, inner| {
            inner.set(is_revealed, 1);
            this.nodes(body, &around.only_if(is_revealed.get()), inner);
        });
        let steps = std::mem::take(&mut inner.steps);
        out.when(is_revealed.get(), inner);
        steps
    }

    pub(super) fn link(&mut self, link: &Link, around: &Around, out: &mut Output) {
        let before = std::mem::take(&mut out.prose);
        self.nodes(&link.label, &Around { is_collapsed: true, ..around.clone() }, out);
        let text = std::mem::replace(&mut out.prose, before);
        let label =
            if around.has_words && link.manner != Manner::Elsewhere { text.clone() } else { Vec::new() };
        // Any links in its body come after it.
        let place = self.choices.len();
        let mut condition = around.is_shown.clone();
        let action = match (&link.target, link.manner) {
            (Some(Expr::Text(name)), _)
                if link.body.is_empty() || !self.story.numbers.contains_key(name.as_str()) =>
            {
                out.prose.extend(label);
                let Some(section) = self.way_to(name, condition.clone()) else { return };
                Action::Go(section)
            }
            (target, Manner::Silent) => {
                out.prose.extend(label);
                let does = self.later(|this, does| {
                    this.silently(&link.body, &Around { is_in_link: true, ..around.clone() }, does);
                    target.iter().for_each(|target| this.go(target, around, does));
                });
                Action::Do(does.steps)
            }
            (_, manner) => {
                let is_revealed = self.new_note();
                if manner != Manner::Prepend {
                    out.show_if(!is_revealed.get(), label.clone());
                }
                if manner == Manner::Append || (manner == Manner::Repeat && around.has_words) {
                    out.show_if(is_revealed.get(), text.clone());
                }
                if manner != Manner::Repeat {
                    condition = condition.and(!is_revealed.get());
                }
                let steps = self.reveal(&is_revealed, &link.body, around, out);
                if manner == Manner::Prepend {
                    out.show_if(is_revealed.get().or(Value::Number(around.has_words.into())), text.clone());
                }
                Action::Do(steps)
            }
        };
        self.choices.insert(place, Choice { text, condition, action });
    }

    pub(super) fn input(&mut self, input: &Input, around: &Around, out: &mut Output) {
        let (name, place) = (&input.variable, self.choices.len());
        self.assign(name, &input.default, out);
        let mut steps = vec![Step::Effect(self.take_typed(input))];
        let mut text = Output::default();
        let mut condition = around.is_shown.clone();
        self.label_input(input, &mut text);
        if let Some(waiting) = &input.waiting {
            let is_answered = self.new_note();
            steps.extend(self.reveal(&is_answered, waiting, around, out));
            condition = condition.and(!is_answered.get());
        }
        if let Some(target) = &input.target {
            steps.extend(self.later(|this, does| this.go(target, around, does)).steps);
        }
        self.choices.insert(place, Choice { text: text.prose, condition, action: Action::Type(steps) });
    }

    /// The text of its choice: the question, if it has one, and what stays if nothing is typed.
    fn label_input(&mut self, input: &Input, out: &mut Output) {
        let name = &input.variable;
        if input.label.is_empty() {
            return self.show(&Expr::Variable(name.clone()), variable_cell(name).get(), out);
        }
        out.text(&input.label);
        if !matches!(&input.default, Expr::Text(text) if text.is_empty()) {
            out.text(" (");
            self.show(&Expr::Variable(name.clone()), variable_cell(name).get(), out);
            out.text(")");
        }
    }

    /// Puts what has been typed into a variable, unless that is nothing.
    fn take_typed(&self, input: &Input) -> Code {
        let cell = variable_cell(&input.variable);
        let mut taking = Code::default();
        if input.is_number {
            taking = take_number(&cell);
        } else {
            for (own, slot) in typed_cells(&input.variable).iter().zip(typed()) {
                taking.set(own, slot);
            }
            taking.set(&cell, TYPED);
            let answers = || self.story.survey.answers.iter();
            let similar = answers()
                .flat_map(|answer| spellings(answer).into_iter().map(move |spelling| (spelling, answer)));
            // The very same spelling comes last, and so wins.
            for (spelling, answer) in similar.chain(answers().map(|answer| (answer.clone(), answer))) {
                taking.set_if(is_typed(&spelling), &cell, number_of(answer));
            }
        }
        let mut out = Code::default();
        out.add_if(has_typed(), &taking);
        out
    }
}

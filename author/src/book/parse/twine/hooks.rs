//! Writes named hooks and elements, and their revisions.
//!
//! A revision does what it does where the macro stands, and shows where the name does. Either may come first, so
//! its body is written when one of them needs it.

use super::output::Output;
use super::remarks::{left_out, unsupported};
use super::revisions::{Written, is_made, is_replaced};
use super::tree::{Manner, Node, Revision, WORDS};
use super::writer::{Around, MAX_PARTS, Writer};
use crate::book::code::{Code, Value};
use crate::text::excerpt;

/// How deeply revisions may show in each other.
const MAX_DEPTH: usize = 8;

impl Writer<'_> {
    fn written_revision(&mut self, index: usize) -> &mut Written {
        if self.revisions.depth == MAX_DEPTH {
            self.remark(unsupported(&format!(
                "hooks that change each other past the limit of {MAX_DEPTH} deep"
            )));
        } else if !self.revisions.written.contains_key(&index) {
            // It is entered before it is written, since its body may hold its own name.
            self.revisions.written.insert(index, Written::default());
            self.revisions.depth += 1;
            let written = self.write_revision(index);
            self.revisions.depth -= 1;
            self.revisions.written.insert(index, written);
        }
        self.revisions.written.entry(index).or_default()
    }

    fn write_revision(&mut self, index: usize) -> Written {
        let mut out = Output::default();
        let choices = self.choices.len();
        let parts = self.parts;
        let may_have_left = std::mem::take(&mut self.may_have_left);
        let around = Around::new(is_made(index).get());
        let revision = self.revisions.all[index];
        self.nodes(&revision.body, &around, &mut out);
        let may_leave = std::mem::replace(&mut self.may_have_left, may_have_left);
        Written { out, choices: self.choices.split_off(choices), may_leave, parts: self.parts - parts }
    }

    pub(super) fn revise(&mut self, revision: &Revision, out: &mut Output) {
        let Some(own) = self.revisions.all.iter().position(|it| it.id == revision.id) else { return };
        if !self.revisions.names.contains(&*revision.name) {
            let name = excerpt(revision.name.trim_start_matches(WORDS));
            self.remark(left_out(&format!("the new text for {name}, which this passage doesn't have,")));
        }
        let indices = self.revisions.indices(&revision.name);
        let mut effect = Code::default();
        if revision.manner == Manner::Replace {
            effect.set(&is_replaced(indices[0]), 1);
            for &other in &indices {
                effect.set(&is_made(other), 0);
            }
        }
        effect.set(&is_made(own), 1);
        out.effect(effect);
        let written = self.written_revision(own);
        out.steps.extend(written.out.steps.iter().cloned());
        let may_leave = written.may_leave;
        self.may_have_left |= may_leave;
    }

    pub(super) fn named(&mut self, name: &str, body: &[Node], around: &Around, out: &mut Output) {
        let indices = self.revisions.indices(name);
        let (before, after): (Vec<usize>, Vec<usize>) =
            indices.iter().partition(|&&index| self.revisions.all[index].manner == Manner::Prepend);
        before.into_iter().rev().for_each(|index| self.show_revision(index, around, out));
        // What its own nodes do happens even if a revision has come first.
        let is_kept = indices.first().map_or(Value::TRUE, |&first| !is_replaced(first).get());
        let earlier = std::mem::take(&mut out.prose);
        self.nodes(body, &around.only_if(is_kept.clone()), out);
        let own = std::mem::replace(&mut out.prose, earlier);
        out.show_if(is_kept, own);
        after.into_iter().for_each(|index| self.show_revision(index, around, out));
    }

    fn show_revision(&mut self, index: usize, around: &Around, out: &mut Output) {
        let parts = self.written_revision(index).parts;
        self.parts += 1 + parts;
        if self.parts > MAX_PARTS {
            return;
        }
        let written = self.written_revision(index);
        let Output { recall, refresh, prose, .. } = &mut written.out;
        let (recall, refresh) = (std::mem::take(recall), std::mem::take(refresh));
        out.when(is_made(index).get(), Output { steps: Vec::new(), recall, refresh, prose: prose.clone() });
        for mut choice in std::mem::take(&mut written.choices) {
            choice.condition = choice.condition.and(around.is_shown.clone());
            self.choices.push(choice);
        }
    }
}

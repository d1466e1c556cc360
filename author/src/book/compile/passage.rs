//! What a Twine story's passages do that other sections don't.

use super::compiler::Compiler;
use super::conditional::{go_to, setting};
use crate::book::code::{Cell, Code, Kind, Statement, Value, text};
use crate::book::model::{Action, Choice, Passage, Section, Step, has_left, is_entering};
use questling_core::rules::book::code::Challenge;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;

/// Code that sends the player to a section.
pub fn leave_for(section: i32) -> Code {
    let mut out = go_to(section);
    out.set(&has_left(), 1);
    out
}

/// Whether one of the story's fights has ended in this turn.
pub fn has_fought() -> Cell {
    Kind::Fleeting.cell("twine/has fought")
}

impl Compiler<'_> {
    /// The text of a passage that begins a fight leads up to that, and doesn't show again afterwards.
    pub(super) fn shows_text(&self, section: &Section) -> Value {
        let begins_fight = section.events().any(|event| self.story.events[event].has_fight());
        if section.passage.is_some() && begins_fight { !has_fought().get() } else { Value::TRUE }
    }

    pub(super) fn leave_by_name(&self, out: &mut Code, id: &Value) {
        let wanted = Kind::Passing.cell("twine/wanted");
        let finder = self.find_passage.get_or_init(|| {
            let case = |(&number, section): (&i32, &Section)| {
                Some((section.passage.as_ref()?.id, leave_for(number)))
            };
            let mut cases: Vec<(i32, Code)> = self.text.sections.iter().filter_map(case).collect();
            cases.sort_by_key(|(id, _)| *id);
            Code::default().select(&wanted, &cases).address()
        });
        out.set(&wanted, id.clone()).push(Statement::Call(finder.clone()));
    }

    /// Adds a passage's choices, and says whether it is an ending or passes the player on.
    pub(super) fn choices(&self, out: &mut Code, number: i32, section: &Section, passage: &Passage) {
        let challenge = Cell::fixed(slot::CHALLENGE);
        // The core puts links after all other choices, so among those they must be choices themselves.
        let are_all_links = passage.choices.iter().all(|choice| matches!(choice.action, Action::Go(_)));
        if section.challenge.is_none() {
            out.set(&challenge, Challenge::Ending);
        }
        for choice in &passage.choices {
            let routine = |steps: &[Step]| {
                let mut routine = setting(&has_left(), 0);
                steps.iter().for_each(|step| self.effect(&mut routine, step, number, section));
                routine.address()
            };
            let (kind, value) = match &choice.action {
                Action::Go(target) if are_all_links => (ItemKind::Link, Value::section(*target)),
                Action::Go(target) => (ItemKind::Go, Value::section(*target)),
                Action::Do(steps) => (ItemKind::Do, routine(steps)),
                Action::Type(steps) => (ItemKind::Type, routine(steps)),
            };
            out.when(choice.condition.clone(), |out| {
                out.add(&self.label(choice)).item(kind, value);
                if section.challenge.is_none() {
                    out.set(&challenge, Challenge::None);
                }
            });
        }
        if passage.may_pass_on {
            out.set_if(is_entering().and(has_left().get()), &challenge, Challenge::Move);
        }
    }

    fn label(&self, choice: &Choice) -> Code {
        match choice.action {
            Action::Type(_) => self.phrase("type", &[self.prose(&choice.text)]),
            Action::Do(_) if choice.text.is_empty() => text(self.word("return")),
            _ if choice.text.is_empty() => text(self.game_word("continue")),
            _ => self.prose(&choice.text),
        }
    }
}

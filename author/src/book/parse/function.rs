//! The functions that change values, and that choose texts and links.

use super::fields::{function_named, looks_like_condition, looks_like_words, section_number, wrong_fields};
use super::reader::{Outcome, Reader};
use super::slips::Context;
use crate::book::code::{Code, Value};
use crate::book::hero;
use crate::book::model::{Award, Prose, Step};
use crate::book::story::setting::Access;
use crate::report::{Problem, Severity::Fatal};
use crate::text::excerpt;

fn points(text: &str) -> Result<i32, Problem> {
    let text = text.trim();
    let points = text.parse::<i16>();
    points
        .map(i32::from)
        .map_err(|_| Fatal.because(format!("{} is no number of points", excerpt(text)), "use a whole number"))
}

/// How many of a `LINK`'s fields after a section are that link's text, which may have a `;`.
/// The next link starts where a field is followed by a section's number and a text.
fn text_length(fields: &[&str]) -> usize {
    let starts_a_link =
        |&index: &usize| fields.len() > index + 2 && section_number(fields[index + 1]).is_some();
    (1..fields.len()).find(starts_a_link).unwrap_or(fields.len())
}

impl Reader<'_> {
    /// Reads what stands between `[[` and `]]`.
    pub(super) fn function(&mut self, line: usize, call: &str) -> Result<(), Problem> {
        self.line = line;
        let mut fields: Vec<&str> = call.split(';').collect();
        let name = fields.remove(0).trim().to_uppercase();
        let function = function_named(&name)?;
        let result = match (function, &fields[..]) {
            ("PROBE" | "KAMPF" | "FRAGE", _) => return self.challenge(function, &fields),
            ("LADEN" | "REDEN" | "BILD" | "AUFRUF" | "ZURUECK" | "WORT" | "ZAHL" | "KARTE", _) => {
                return self.offer(function, &fields);
            }
            ("WERT", [target, change]) => self.change(&name, target.trim(), change.trim()),
            ("GELD", [change]) => self.change(&name, "H", change.trim()),
            ("WAFFENSCHADEN", [] | [_]) => self.damage(&name, fields.concat().trim()),
            ("TEXT", [_, ..]) => self.text(&name, &fields),
            ("LINK", [_, _, _, ..]) => self.links(&fields),
            ("AP", [experience, rest @ ..]) if !rest.is_empty() => self.award(experience, rest),
            ("BELOHNUNG", [_, ..]) => {
                let text = self.closing_prose(&fields);
                self.section.rewards.push(text);
                self.section.steps.push(Step::Award);
                Ok(())
            }
            _ => self.story_call(function, &fields).map(|call| self.section.steps.push(Step::Story(call))),
        };
        if result.is_err() {
            // One fault is enough: its placeholder is not another.
            self.outcomes.push((name, Outcome::Number(0.into())));
        } else if self.section.challenge.is_some() {
            self.report.warn(
                &self.place(line),
                "this function runs before the check, question or fight above it",
                "move it up, or into the next section",
            );
        }
        result
    }

    /// `WERT` and `GELD`.
    fn change(&mut self, name: &str, target: &str, change: &str) -> Result<(), Problem> {
        let is_absolute = change.starts_with('=');
        let amount = self.expression(change.strip_prefix('=').unwrap_or(change))?;
        let (cell, worth, most) = match self.scope.access(target)? {
            Access::Coin(worth) => (hero::purse(), worth, Some(i32::MAX.into())),
            Access::Cell(cell, most) => (cell, 1, most),
            Access::Never | Access::Flag => return Ok(()),
        };
        let note = self.new_note();
        let scaled = if worth == 1 { note.get() } else { note.get() * worth };
        let mut new = if is_absolute { scaled } else { cell.get() + scaled };
        if let Some(most) = most {
            new = new.min(most).max(0);
        }

        let mut effect = Code::default();
        effect.set(&note, amount).set(&cell, new);
        if cell == hero::cell("maxLE") {
            effect.set(&hero::cell("LeP"), hero::value("LeP").min(cell.get()).max(0));
        }
        // The placeholder shows the new value, or else the size of the change.
        let shown = if is_absolute {
            effect.set(&note, if worth == 1 { cell.get() } else { cell.get() / worth });
            note.get()
        } else {
            note.get().max(Value::Number(0) - note.get())
        };
        self.section.steps.push(Step::Effect(effect));
        self.outcomes.push((name.into(), Outcome::Number(shown)));
        Ok(())
    }

    /// `WAFFENSCHADEN`.
    fn damage(&mut self, name: &str, change: &str) -> Result<(), Problem> {
        let change = if change.is_empty() { 0.into() } else { self.expression(change)? };
        let damage = (hero::value("wuerfelTP").dice(6) + hero::value("zusatzTP") + change).max(0);
        let note = self.new_note();
        let for_other_sections = hero::result(&format!("{name}_{}", self.number));
        let mut effect = Code::default();
        effect.set(&note, damage).set(&for_other_sections, note.get());
        self.section.steps.push(Step::Effect(effect));
        self.outcomes.push((name.into(), Outcome::Damage(note.get())));
        Ok(())
    }

    /// `TEXT`. Its first field is a condition, or the start of a text that has a `;`.
    fn text(&mut self, name: &str, fields: &[&str]) -> Result<(), Problem> {
        let (condition, text) = match fields {
            [first, rest @ ..] if !rest.is_empty() && first.trim().is_empty() => (Value::TRUE, rest),
            [first, rest @ ..] if !rest.is_empty() => match self.expression(first) {
                Ok(condition) => (self.noted(condition), rest),
                Err(mut fault) if looks_like_condition(first) || !looks_like_words(first) => {
                    fault.fix += "; or if the text starts here, put an empty condition before it";
                    return Err(fault);
                }
                Err(_) => (Value::TRUE, fields),
            },
            _ => (Value::TRUE, fields),
        };
        let text = text.join(";").trim().to_owned();
        self.warn_of_slips(self.line, &text, Context::Function);
        self.outcomes.push((name.into(), Outcome::Text { condition, line: self.line, text }));
        Ok(())
    }

    /// `LINK`. A note gets the number of the first link whose condition holds, and only that one shows.
    fn links(&mut self, all: &[&str]) -> Result<(), Problem> {
        let chosen = self.new_note();
        let mut choice = Code::default();
        choice.set(&chosen, 0);
        let mut fields = all;
        for number in 1.. {
            let [condition, target, rest @ ..] = fields else { break };
            let (text, later) = rest.split_at(text_length(rest));
            if text.iter().skip(1).any(|field| looks_like_condition(field) || section_number(field).is_some())
            {
                return Err(wrong_fields("LINK", all.len()));
            }
            let condition =
                if condition.trim().is_empty() { Ok(Value::TRUE) } else { self.expression(condition) };
            let condition = self.accept(self.line, condition).unwrap_or(Value::TRUE);
            choice.when((!chosen.get()).and(condition), |out| {
                out.set(&chosen, number);
            });
            let text = text.join(";");
            self.warn_of_slips(self.line, &text, Context::Link);
            let link = self.unread_link(target, &text, chosen.get().is(number))?;
            self.section.links.push(link);
            fields = later;
        }
        self.section.steps.push(Step::Note(choice));
        Ok(())
    }

    /// `AP`. Its last field is the progress, or the end of a reason that has a `;`.
    fn award(&mut self, experience: &str, rest: &[&str]) -> Result<(), Problem> {
        let (reason, progress) = match rest {
            [reason @ .., progress] if !reason.is_empty() && !looks_like_words(progress) => {
                (reason, if progress.trim().is_empty() { 0 } else { points(progress)? })
            }
            _ => (rest, 0),
        };
        let award = Award { experience: points(experience)?, reason: self.closing_prose(reason), progress };
        self.section.awards.push(award);
        self.section.steps.push(Step::Award);
        Ok(())
    }

    /// Text that shows at the end of the book, when this section's notes are gone.
    fn closing_prose(&mut self, fields: &[&str]) -> Prose {
        Reader::new(self.scope, self.file, self.number, self.report)
            .live_prose(self.line, fields.join(";").trim())
    }
}

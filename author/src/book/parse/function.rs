//! The functions that change values, and that choose texts and links.

use super::scope::{self, Access};
use super::section::{Outcome, Reader, number};
use super::slips::Context;
use crate::book::code::{Code, Value, code};
use crate::book::hero;
use crate::book::model::{Prose, Step, StoryCall};
use crate::book::story::{Named, cells};
use crate::report::{Problem, Severity::Fatal};
use crate::text::{did_you_mean, excerpt};

/// Each with its fields. The first four take a name of the author's after their own.
const FUNCTIONS: [(&str, &str); 17] = [
    ("WERT", "name;change"),
    ("TEXT", "condition;text"),
    ("LINK", "condition;section;text"),
    ("WAFFENSCHADEN", "change"),
    ("GELD", "Heller"),
    ("AP", "points;reason;progress"),
    ("BELOHNUNG", "text"),
    (
        "PROBE",
        "attribute;modifier;passed;failed]] or [[PROBE;skill;modifier;attribute;attribute;attribute;passed;failed",
    ),
    (
        "KAMPF",
        "pictures;AT;PA;dice;bonus;life;most life;limit;RS;who begins;may yield;armed;Finte;Wuchtschlag;won;text;lost;text",
    ),
    ("FRAGE", "category;difficulty;right;wrong"),
    ("ZEIT", "hours"),
    ("RAST", "rest"),
    ("TAT", "deed"),
    ("TREFFEN", "person"),
    ("GEGENSTAND", "item;change"),
    ("FLAGGE", "flag;change"),
    ("EREIGNIS", "event"),
];

pub(super) fn wrong_fields(function: &str, count: usize) -> Problem {
    let fields = FUNCTIONS.iter().find(|(name, _)| *name == function).map_or("", |(_, fields)| fields);
    Fatal.because(
        format!("{function} has the wrong number of fields: {count}"),
        format!("write [[{function};{fields}]]"),
    )
}

/// Whether a field can only be meant as a condition, and not as words.
fn looks_like_condition(field: &str) -> bool {
    field.contains(['<', '>', '=', '|']) || field.contains("&&")
}

/// Whether a field has punctuation, or two words with no operator between them.
fn looks_like_words(field: &str) -> bool {
    let parts: Vec<&str> = field.split_whitespace().collect();
    field.contains([',', '.', ':', '?', '"', '\'', '{'])
        || parts
            .windows(2)
            .any(|pair| pair[0].ends_with(scope::is_word) && pair[1].starts_with(scope::is_word))
}

/// Whether a field is one word, written as a name would be and not as the start of a sentence.
pub(super) fn looks_like_name(field: &str) -> bool {
    !field.is_empty() && field.chars().all(scope::is_word)
}

fn find<T: Named>(list: &[T], what: &str, id: &str) -> Result<usize, Problem> {
    let id = id.trim();
    list.iter()
        .position(|entry| entry.id().replace('-', "_").eq_ignore_ascii_case(&id.replace('-', "_")))
        .ok_or_else(|| {
            Fatal.because(
                format!("there is no {what} {}", excerpt(id)),
                did_you_mean(id, list.iter().map(Named::id), "define it in world.json or story.json"),
            )
        })
}

impl Reader<'_> {
    /// Reads what stands between `[[` and `]]`.
    pub(super) fn function(&mut self, line: usize, call: &str) -> Result<(), Problem> {
        self.line = line;
        let mut fields: Vec<&str> = call.split(';').collect();
        let name = fields.remove(0).trim().to_uppercase();
        let is_named = |&(place, (known, _)): &(usize, &(&str, &str))| {
            name == *known || (place < 4 && name.starts_with(known))
        };
        let Some((_, &(function, _))) = FUNCTIONS.iter().enumerate().find(is_named) else {
            let known = FUNCTIONS.map(|(name, _)| name);
            let mend = did_you_mean(&name, known, &format!("use one of: {}", known.join(", ")));
            return Err(Fatal.because(format!("the function {} is unknown", excerpt(&name)), mend));
        };
        let result = match (function, &fields[..]) {
            ("PROBE" | "KAMPF" | "FRAGE", _) => return self.challenge(line, function, &fields),
            ("WERT", [target, change]) => self.change(&name, target.trim(), change.trim()),
            ("GELD", [change]) => self.change(&name, "H", change.trim()),
            ("WAFFENSCHADEN", [] | [_]) => self.damage(&name, fields.concat().trim()),
            ("TEXT", [_, ..]) => self.text(&name, line, &fields),
            ("LINK", [_, _, _, ..]) => self.links(line, &fields),
            ("AP", [points, rest @ ..]) if !rest.is_empty() => self.award(line, points, rest),
            ("BELOHNUNG", [_, ..]) => {
                let text = self.lasting_prose(line, &fields.join(";"));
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
                &self.file.at(line),
                "this function runs before the check, question or fight above it",
                "move it up, or into the next section",
            );
        }
        result
    }

    fn effect(&mut self, write: impl FnOnce(&mut Code)) {
        self.section.steps.push(Step::Effect(code(write)));
    }

    fn change(&mut self, name: &str, target: &str, change: &str) -> Result<(), Problem> {
        let (is_absolute, access) = (change.starts_with('='), self.scope.access(target));
        let (amount, access, note) =
            (self.expression(change.strip_prefix('=').unwrap_or(change))?, access?, self.new_note());
        let (cell, worth, most) = match access {
            Access::Coin(worth) => (hero::purse(), worth, Some(i32::MAX.into())),
            Access::Cell(cell, most) => (cell, 1, most),
            Access::Never | Access::Flag => return Ok(()),
        };
        let scaled = if worth == 1 { note.get() } else { note.get() * worth };
        let new = if is_absolute { scaled } else { cell.get() + scaled };
        self.effect(|code| {
            code.set(&note, amount).set(&cell, most.map_or(new.clone(), |most| new.min(most).max(0)));
            if cell == hero::cell("maxLE") {
                code.set(&hero::cell("LeP"), hero::value("LeP").min(cell.get()).max(0));
            }
            if is_absolute {
                code.set(&note, if worth == 1 { cell.get() } else { cell.get() / worth });
            }
        });
        let shown = if is_absolute { note.get() } else { note.get().max(Value::Number(0) - note.get()) };
        self.outcomes.push((name.into(), Outcome::Number(shown)));
        Ok(())
    }

    fn damage(&mut self, name: &str, change: &str) -> Result<(), Problem> {
        let change = if change.is_empty() { 0.into() } else { self.expression(change)? };
        let (note, kept) = (self.new_note(), scope::result(&format!("{name}_{}", self.number)));
        let damage = (hero::value("wuerfelTP").dice(6) + hero::value("zusatzTP") + change).max(0);
        self.effect(|code| _ = code.set(&note, damage).set(&kept, note.get()));
        self.outcomes.push((name.into(), Outcome::Damage(note.get())));
        Ok(())
    }

    fn text(&mut self, name: &str, line: usize, fields: &[&str]) -> Result<(), Problem> {
        let (condition, text) = match fields {
            [first, rest @ ..] if !rest.is_empty() && first.trim().is_empty() => (Value::TRUE, rest),
            [first, rest @ ..] if !rest.is_empty() => match self.expression(first) {
                Ok(condition) => (self.noted(condition), rest),
                Err(mut fault) if looks_like_condition(first) || !looks_like_words(first) => {
                    fault.mend += "; or if the text starts here, put an empty condition before it";
                    return Err(fault);
                }
                Err(_) => (Value::TRUE, fields),
            },
            _ => (Value::TRUE, fields),
        };
        let text = text.join(";");
        self.warn_of_slips(line, &text, Context::Function);
        self.outcomes.push((name.into(), Outcome::Text(condition, line, text.trim().into())));
        Ok(())
    }

    /// The first link whose condition holds shows.
    fn links(&mut self, line: usize, all: &[&str]) -> Result<(), Problem> {
        let (note, mut fields, mut choice) = (self.new_note(), all, Code::default());
        choice.set(&note, 0);
        for place in 1.. {
            let [condition, target, rest @ ..] = fields else { break };
            let length = (1..rest.len())
                .find(|&at| rest.len() > at + 2 && number(rest[at + 1]).is_some())
                .unwrap_or(rest.len());
            if rest[1..length].iter().any(|field| looks_like_condition(field) || number(field).is_some()) {
                return Err(wrong_fields("LINK", all.len()));
            }
            let condition =
                if condition.trim().is_empty() { Ok(Value::TRUE) } else { self.expression(condition) };
            let condition = self.report.accept(&self.file.at(line), condition).unwrap_or(Value::TRUE);
            choice.when((!note.get()).and(condition), |then| _ = then.set(&note, place));
            let text = rest[..length].join(";");
            self.warn_of_slips(line, &text, Context::Link);
            let link = self.link(line, target, &text, note.get().is(place))?;
            self.section.links.push(link);
            fields = &rest[length..];
        }
        self.section.steps.push(Step::Note(choice));
        Ok(())
    }

    fn award(&mut self, line: usize, points: &str, rest: &[&str]) -> Result<(), Problem> {
        let whole = |text: &str| {
            text.trim().parse::<i16>().map(i32::from).map_err(|_| {
                Fatal
                    .because(format!("{} is no number of points", excerpt(text.trim())), "use a whole number")
            })
        };
        let (reason, progress) = match rest {
            [reason @ .., progress] if !reason.is_empty() && !looks_like_words(progress) => {
                (reason, if progress.trim().is_empty() { 0 } else { whole(progress)? })
            }
            _ => (rest, 0),
        };
        let award = (whole(points)?, self.lasting_prose(line, &reason.join(";")), progress);
        self.section.awards.push(award);
        self.section.steps.push(Step::Award);
        Ok(())
    }

    /// Text that shows at the end of the book, when this section's notes are gone.
    fn lasting_prose(&mut self, line: usize, text: &str) -> Prose {
        Reader::new(self.scope, self.file, self.number, self.report).live_prose(line, text.trim())
    }

    fn story_call(&self, function: &str, fields: &[&str]) -> Result<StoryCall, Problem> {
        let (world, story) = (&self.scope.setting.world, &self.scope.setting.story);
        let for_the_book = |is_open: bool, what: &str, id: &str| {
            is_open.then_some(()).ok_or_else(|| {
                Fatal.because(
                    format!("the {what} {} is the story's own", excerpt(id.trim())),
                    "give it \"gm\": true in story.json",
                )
            })
        };
        Ok(match (function, fields) {
            ("ZEIT", [hours]) => StoryCall::Time(self.expression(hours)?),
            ("RAST", [rest]) => StoryCall::Rest(find(&world.rests, "rest", rest)?),
            ("TAT", [deed]) if !deed.trim().is_empty() => StoryCall::Deed(deed.trim().to_lowercase()),
            ("TREFFEN", [person]) => StoryCall::Meet(find(&world.persons, "person", person)?),
            ("GEGENSTAND", [item]) => StoryCall::Give(find(&world.items, "item", item)?, 1.into()),
            ("GEGENSTAND", [item, change]) => {
                StoryCall::Give(find(&world.items, "item", item)?, self.expression(change)?)
            }
            ("FLAGGE", [id, change]) => {
                let place = find(&story.flags, "flag", id)?;
                for_the_book(story.flags[place].is_open, "flag", id)?;
                StoryCall::Flag(
                    place,
                    match change.trim().strip_prefix('=') {
                        Some(value) => self.expression(value)?,
                        None => cells::flag(&story.flags[place].id).get() + self.expression(change)?,
                    },
                )
            }
            ("EREIGNIS", [id]) => {
                let place = find(&story.events, "event", id)?;
                for_the_book(story.events[place].is_open, "event", id)?;
                StoryCall::Event(place)
            }
            _ => return Err(wrong_fields(function, fields.len())),
        })
    }
}

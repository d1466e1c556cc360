//! A section's text: its paragraphs, links and placeholders, with functions between them.

use super::expression::{self, Names};
use super::scope::Scope;
use super::slips::{self, Context};
use super::{Line, MAX_NUMBER};
use crate::book::code::{Cell, Kind, Value, code};
use crate::book::model::{Link, Piece, Prose, Section, Step, split_at_placeholder};
use crate::report::{Place, Problem, Report, Severity::Fatal};
use crate::text::excerpt;
use questling_core::book::state::slot;

/// With all its texts and links.
pub const MAX_CHARACTERS: usize = 8000;
/// A page also holds the end of each paragraph.
const MAX_WITH_LINE_ENDS: usize = 9000;
pub const MAX_FUNCTIONS: usize = 300;
pub const MAX_LINKS: usize = 50;

/// A section's number.
pub fn number(text: &str) -> Option<i32> {
    text.trim().parse().ok().filter(|number| (0..=MAX_NUMBER).contains(number))
}

/// What a function has left for a placeholder of its name.
pub(super) enum Outcome {
    Number(Value),
    Damage(Value),
    /// A condition, and the line and text that it stands for.
    Text(Value, usize, String),
}

pub struct Reader<'a> {
    pub(super) scope: &'a Scope<'a>,
    pub(super) file: &'a Place,
    pub(super) report: &'a mut Report,
    pub(super) number: i32,
    pub(super) section: Section,
    /// By the function's name in capitals.
    pub(super) outcomes: Vec<(String, Outcome)>,
    /// The texts of links, which are read when all functions are known.
    pub(super) link_texts: Vec<String>,
    /// The one that is being read.
    pub(super) line: usize,
    notes: usize,
    /// Tells a button's notes from those of the section under it.
    owner: String,
    /// Placeholders show the value of the moment, and not a note of it.
    is_live: bool,
    used_texts: Vec<String>,
    characters: usize,
    paragraphs: usize,
}

impl Names for Reader<'_> {
    fn name_at<'t>(&self, text: &'t str) -> &'t str {
        self.scope.name_at(text)
    }

    fn value(&self, name: &str) -> Result<Value, Problem> {
        match self.outcomes.iter().rfind(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, Outcome::Damage(value))) => Ok(value.clone()),
            _ => self.scope.value(name, &self.file.at(self.line)),
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(scope: &'a Scope<'a>, file: &'a Place, number: i32, report: &'a mut Report) -> Self {
        let (section, outcomes, link_texts, used_texts) = Default::default();
        Self {
            scope,
            file,
            report,
            number,
            section,
            outcomes,
            link_texts,
            used_texts,
            line: 0,
            notes: 0,
            owner: "note".into(),
            is_live: false,
            characters: 0,
            paragraphs: 0,
        }
    }

    /// For what one of the book's buttons does.
    pub fn of_button(self) -> Self {
        Self { owner: "button".into(), ..self }
    }

    pub(super) fn expression(&self, text: &str) -> Result<Value, Problem> {
        expression::parse(text, self)
    }

    /// An expression that is worked out anew whenever the screen is drawn.
    pub fn live_condition(&mut self, line: usize, text: &str) -> Value {
        self.line = line;
        let no_dice =
            || Fatal.because("dice can't be rolled here", "roll them in a section, into a variable");
        let parsed =
            self.expression(text).and_then(|value| if value.has_dice() { Err(no_dice()) } else { Ok(value) });
        self.report.accept(&self.file.at(line), parsed).unwrap_or(Value::TRUE)
    }

    /// Text outside any section.
    pub fn live_prose(&mut self, line: usize, text: &str) -> Prose {
        self.is_live = true;
        self.prose(line, text, 0)
    }

    /// A paragraph of the introduction or the closing text.
    pub(super) fn head_paragraph(&mut self, line: usize, text: &str) -> Prose {
        self.warn_of_slips(line, text, Context::Head);
        self.live_prose(line, text)
    }

    pub(super) fn warn_of_slips(&mut self, line: usize, text: &str, context: Context) {
        if let Some(problem) = slips::find(text.trim(), context) {
            self.report.add(&self.file.at(line), problem);
        }
    }

    pub(super) fn new_note(&mut self) -> Cell {
        self.notes += 1;
        Kind::Passing.cell(format!("{}/{}", self.owner, self.notes))
    }

    /// A value as it is at this point of the section.
    pub(super) fn noted(&mut self, value: Value) -> Value {
        if self.is_live || matches!(value, Value::Number(_)) {
            return value;
        }
        let note = self.new_note();
        self.section.steps.push(Step::Note(code(|code| _ = code.set(&note, value))));
        note.get()
    }

    /// A link whose text is still to be read. Until then, its prose holds the number of that text.
    pub(super) fn link(
        &mut self,
        line: usize,
        target: &str,
        text: &str,
        condition: Value,
    ) -> Result<Link, Problem> {
        let target = number(target).ok_or_else(|| {
            Fatal.because(
                format!("{} is no section number", excerpt(target.trim())),
                "check the order of the fields",
            )
        })?;
        self.link_texts.push(text.trim().into());
        Ok(Link {
            line,
            target,
            text: vec![Piece::Number((self.link_texts.len() as i32 - 1).into())],
            condition,
        })
    }

    pub fn section(mut self, first_line: usize, body: &[Line]) -> Section {
        self.section.line = first_line;
        let lines = self.take_functions(body);
        let mut links = Vec::new();
        for (line, text) in
            lines.iter().map(|(line, text)| (*line, text.trim())).filter(|(_, text)| !text.is_empty())
        {
            let link = text
                .strip_suffix(']')
                .and_then(|text| text.rsplit_once('['))
                .filter(|(_, target)| target.trim().parse::<i64>().is_ok());
            if let Some((text, target)) = link {
                self.warn_of_slips(line, text, Context::Link);
                let link = self.link(line, target, text, Value::TRUE);
                links.extend(self.report.accept(&self.file.at(line), link));
                continue;
            }
            self.warn_of_slips(line, text, Context::Line);
            if let Some(number) = number(text.trim_start_matches('#')) {
                self.section.lone_numbers.push((number, line));
            }
            self.paragraphs += 1;
            let prose = self.prose(line, &format!("{text}\n"), 0);
            self.section.prose.extend(prose);
        }
        let mut section = std::mem::take(&mut self.section);
        section.links.splice(..0, links);
        let outcomes = section
            .challenge
            .iter_mut()
            .flat_map(|it| [&mut it.won, &mut it.lost].into_iter().chain(&mut it.refusal));
        for link in outcomes.chain(&mut section.links) {
            if let [Piece::Number(Value::Number(place))] = link.text[..] {
                link.text = self.prose(link.line, &self.link_texts[place as usize].clone(), 0);
            }
        }
        section.steps.append(&mut self.section.steps);
        self.check_limits(&section);
        section
    }

    fn check_limits(&mut self, section: &Section) {
        let place = self.file.at(section.line);
        for (count, most, what) in [
            (self.characters, MAX_CHARACTERS, "characters"),
            (
                self.characters.min(MAX_CHARACTERS) + self.paragraphs,
                MAX_WITH_LINE_ENDS,
                "characters and line ends",
            ),
            (section.links.len(), MAX_LINKS, "links"),
            (self.notes, MAX_FUNCTIONS, "placeholders, conditions and changes of values"),
        ] {
            if count > most {
                self.report.fail(
                    &place,
                    format!("the section has more than the limit of {most} {what}"),
                    "split it",
                );
            }
        }
        for (name, outcome) in &self.outcomes {
            if let (Outcome::Text(_, line, _), false) = (outcome, self.used_texts.contains(name)) {
                self.report.warn(
                    &self.file.at(*line),
                    format!("no placeholder shows {name}"),
                    format!("write {{{name}}} where its text belongs"),
                );
            }
        }
    }

    /// Reads the functions, and returns the lines without them. A function may go over several lines.
    fn take_functions(&mut self, body: &[Line]) -> Vec<Line> {
        let (mut lines, mut waiting, mut count) = (Vec::new(), body.iter().peekable(), 0);
        while let Some((line, text)) = waiting.next() {
            let (mut kept, mut rest) = (String::new(), text.clone());
            while let Some(start) = rest.find("[[") {
                kept += &rest[..start];
                let mut inside = rest.split_off(start + 2);
                let mut is_open = !inside.contains("]]");
                while let Some((_, more)) = waiting.next_if(|(_, more)| is_open && !more.contains("[[")) {
                    inside += &format!(" {more}");
                    is_open = !more.contains("]]");
                }
                count += 1;
                if count > MAX_FUNCTIONS {
                    self.report.fail(
                        &self.file.at(*line),
                        format!("the section has more than the limit of {MAX_FUNCTIONS} functions"),
                        "split it",
                    );
                    return lines;
                }
                let (call, after) = inside.split_once("]]").unwrap_or(("", ""));
                let result = if is_open || call.contains("[[") {
                    Err(Fatal.because(
                        "the function is not closed",
                        "end it with ]]; functions can't stand inside each other",
                    ))
                } else {
                    self.function(*line, call)
                };
                self.section.is_incomplete |= self.report.accept(&self.file.at(*line), result).is_none();
                rest = after.into();
            }
            lines.push((*line, kept + &rest));
        }
        lines
    }

    /// Text with its placeholders. Within a `TEXT`, only those that stand before it can be shown.
    pub(super) fn prose(&mut self, line: usize, mut text: &str, hidden: usize) -> Prose {
        let mut prose = Vec::new();
        while let Some((before, name, after)) = split_at_placeholder(text) {
            if self.characters > MAX_CHARACTERS {
                break;
            }
            self.characters += before.chars().count() + 1;
            prose.push(Piece::Text(before.into()));
            self.line = line;
            let pieces = self.placeholder(name.trim(), hidden);
            prose.extend(self.report.accept(&self.file.at(line), pieces).unwrap_or_default());
            text = after;
        }
        self.characters += text.trim_end_matches('\n').chars().count();
        prose.push(Piece::Text(text.into()));
        prose
    }

    fn placeholder(&mut self, name: &str, hidden: usize) -> Result<Prose, Problem> {
        let (upper, count) = (name.to_uppercase(), self.outcomes.len());
        let mut pieces = Vec::new();
        for index in 0..count - hidden {
            match &self.outcomes[index] {
                (own, _) if *own != upper => {}
                (_, Outcome::Number(value)) => pieces = vec![Piece::Number(value.clone())],
                (_, Outcome::Damage(value)) => pieces = vec![Piece::Damage(value.clone())],
                (_, Outcome::Text(condition, line, text)) => {
                    let (condition, line, text) = (condition.clone(), *line, text.clone());
                    self.used_texts.push(upper.clone());
                    pieces.push(Piece::If(condition, self.prose(line, &text, count - index)));
                }
            }
        }
        let function =
            ["TEXT", "WERT", "WAFFENSCHADEN"].into_iter().find(|function| upper.starts_with(function));
        Ok(match (upper.as_str(), function) {
            _ if !pieces.is_empty() => pieces,
            ("VORNAME", _) => vec![Piece::Name(slot::NAMES)],
            ("NACHNAME", _) => vec![Piece::Name(slot::NAMES + slot::NAME_LENGTH)],
            _ => match self.scope.value(name, &self.file.at(self.line)) {
                Ok(value) if function == Some("WAFFENSCHADEN") => vec![Piece::Damage(self.noted(value))],
                Ok(value) => vec![Piece::Number(self.noted(value))],
                Err(_) if function.is_some() => {
                    return Err(Fatal.because(
                        format!("the placeholder {{{name}}} has no function"),
                        format!("put [[{name};...]] into this section"),
                    ));
                }
                Err(_) if self.expression(name).is_ok() => {
                    return Err(Fatal.because(
                        format!("the placeholder {{{name}}} holds an expression, and can only hold a name"),
                        format!("put it into a variable with [[WERT;name;={name}]], and show that"),
                    ));
                }
                Err(unknown) => return Err(unknown),
            },
        })
    }
}

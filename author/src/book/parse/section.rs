//! A section's lines: its functions, its links and its paragraphs.

use super::blocks::Line;
use super::fields::section_number;
use super::prose::MAX_CHARACTERS;
use super::reader::{Outcome, Reader};
use super::slips::Context;
use crate::book::code::Value;
use crate::book::model::Section;
use crate::report::Severity::Fatal;

/// A page also holds the end of each paragraph.
const MAX_WITH_LINE_ENDS: usize = 9000;
const MAX_FUNCTIONS: usize = 300;
const MAX_NOTES: usize = 300;
const MAX_LINKS: usize = 50;

/// The text and the number of a line that ends in a number in brackets.
fn as_link(line: &str) -> Option<(&str, &str)> {
    let (text, target) = line.strip_suffix(']')?.rsplit_once('[')?;
    target.trim().parse::<i64>().is_ok().then_some((text, target))
}

impl Reader<'_> {
    /// `body` is the lines after the section's number.
    pub fn section(mut self, first_line: usize, body: &[Line]) -> Section {
        self.section.line = first_line;
        let mut plain_links = Vec::new();
        for (line, text) in self.take_functions(body) {
            if let Some((text, target)) = as_link(text.trim()) {
                self.warn_of_slips(line, text, Context::Link);
                self.line = line;
                self.piece = format!("[{target}]");
                plain_links.extend(self.accept(line, self.unread_link(target, text, Value::TRUE)));
            } else if !text.trim().is_empty() {
                self.paragraph(line, text.trim());
            }
        }
        self.section.links.splice(..0, plain_links);
        self.read_link_texts();
        self.check_limits();
        self.warn_of_unshown_texts();
        self.section
    }

    fn paragraph(&mut self, line: usize, text: &str) {
        self.warn_of_slips(line, text, Context::Line);
        if let Some(number) = section_number(text.trim_start_matches('#')) {
            self.section.lone_numbers.push((number, line));
        }
        self.paragraphs += 1;
        let prose = self.prose(line, &format!("{text}\n"));
        self.section.prose.extend(prose);
    }

    fn read_link_texts(&mut self) {
        let mut challenge = self.section.challenge.take();
        let mut links = std::mem::take(&mut self.section.links);
        let outcomes = challenge
            .iter_mut()
            .flat_map(|it| [&mut it.won, &mut it.lost].into_iter().chain(&mut it.refusal));
        for link in outcomes.chain(&mut links) {
            link.text = self.prose(link.place.line, &link.written);
        }
        self.section.challenge = challenge;
        self.section.links = links;
    }

    fn check_limits(&mut self) {
        let with_line_ends = self.characters.min(MAX_CHARACTERS) + self.paragraphs;
        for (count, most, what) in [
            (self.characters, MAX_CHARACTERS, "characters"),
            (with_line_ends, MAX_WITH_LINE_ENDS, "characters and line ends"),
            (self.section.links.len() + self.section.offers.len(), MAX_LINKS, "links"),
            (self.notes, MAX_NOTES, "placeholders, conditions and changes of values"),
        ] {
            if count > most {
                let cause = format!("the section has more than the limit of {most} {what}");
                self.report.fail(&self.file.at(self.section.line), cause, "split it");
            }
        }
    }

    fn warn_of_unshown_texts(&mut self) {
        for (name, outcome) in &self.outcomes {
            if let Outcome::Text { line, .. } = outcome
                && !self.shown_texts.contains(name)
            {
                let fix = format!("write {{{name}}} where its text belongs");
                self.report.warn(&self.file.at(*line), format!("no placeholder shows {name}"), fix);
            }
        }
    }

    /// Reads the functions, and returns the lines without them. A function may go over several lines.
    fn take_functions(&mut self, body: &[Line]) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut waiting = body.iter().peekable();
        let mut count = 0;
        while let Some((line, text)) = waiting.next() {
            let mut kept = String::new();
            let mut rest = text.clone();
            while let Some(start) = rest.find("[[") {
                count += 1;
                if count > MAX_FUNCTIONS {
                    let cause = format!("the section has more than the limit of {MAX_FUNCTIONS} functions");
                    self.report.fail(&self.file.at(*line), cause, "split it");
                    return lines;
                }
                kept += &rest[..start];
                let mut inside = rest.split_off(start + 2);
                let mut is_open = !inside.contains("]]");
                while let Some((_, more)) = waiting.next_if(|(_, more)| is_open && !more.contains("[[")) {
                    inside += &format!(" {more}");
                    is_open = !more.contains("]]");
                }
                let (call, after) = inside.split_once("]]").unwrap_or(("", ""));
                let result = if is_open || call.contains("[[") {
                    self.piece = format!("[[{}", inside.split(';').next().unwrap_or_default());
                    Err(Fatal.because(
                        "the function is not closed",
                        "end it with ]]; functions can't stand inside each other",
                    ))
                } else {
                    self.piece = format!("[[{call}]]");
                    self.function(*line, call)
                };
                if self.accept(*line, result).is_none() {
                    self.section.is_incomplete = true;
                }
                rest = after.into();
            }
            lines.push((*line, kept + &rest));
        }
        lines
    }
}

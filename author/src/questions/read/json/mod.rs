//! Questions in JSON, from Open Trivia DB and from quiz programs. Every object with a question
//! and answers counts, wherever in the file it stands.

mod entry;
mod escaping;
mod value;

use super::headings::bare_name;
use super::keys::{self, Unsolved};
use crate::delimited::check_size;
use crate::questions::Question;
use crate::report::{Place, Problem, Report, Severity::*};
use crate::text::{excerpt, shortened};
use entry::Entry;
use serde_json::value::RawValue;
use value::Value;

/// Questions that lie in more lists and objects than this are not looked for.
const MAX_DEPTH: usize = 8;
/// Names of a list that say nothing about its questions.
const PLAIN_NAMES: [&str; 7] = ["questions", "results", "data", "items", "quiz", "fragen", "list"];

pub fn is_one(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
        && (text.contains("\"correct_answer\"") || top_values(text).all(|value| value.is_ok()))
}

/// A file may hold several, as when responses were joined or each line is a question.
fn top_values(text: &str) -> impl Iterator<Item = serde_json::Result<&RawValue>> {
    serde_json::Deserializer::from_str(text).into_iter()
}

pub fn read(file: &Place, text: &str, report: &mut Report) -> Result<Vec<Question>, Problem> {
    let mut search = Search { file, text, line: 1, line_start: 0, counted: 0, found: Vec::new() };
    for value in top_values(text) {
        match value {
            Ok(value) => search.visit(Value(value), &Group::default(), 0)?,
            Err(error) => {
                report.fail(
                    &file.at(error.line()).marking(error.column().saturating_sub(1), 1),
                    format!("it is no JSON: {error}"),
                    "look for a missing or extra comma, bracket or quotation mark",
                );
                return Ok(Vec::new());
            }
        }
    }
    let found = search.found;
    if !found.iter().any(|it| Entry::of(it.value).is_some_and(|entry| entry.is_complete())) {
        return Err(no_questions(found.first().map(|it| it.value)));
    }
    let has_several_groups = found.iter().any(|it| it.group.name != found[0].group.name);
    let mut unsolved: Vec<Unsolved> = Vec::new();
    for Found { place, value, group } in found {
        let entry = Entry::of(value).ok_or_else(|| {
            Faulty.because("this entry is no question", "give it a question and answers, or remove it")
        });
        let result = entry.and_then(|entry| entry.read(&place, report));
        let Some(mut row) = report.accept(&place, result) else { continue };
        if row.question.category.is_empty() && (group.is_category || has_several_groups) {
            row.question.category = group.name;
        }
        unsolved.push(row);
    }
    keys::solve(file, unsolved, report)
}

/// One message for the file, and not one for each of its entries.
fn no_questions(first: Option<Value>) -> Problem {
    let names: Vec<String> =
        first.map(Value::fields).unwrap_or_default().iter().take(10).map(|(name, _)| excerpt(name)).collect();
    let mut cause = "no object in it has a question and says which answer is right".to_owned();
    if !names.is_empty() {
        cause += &format!("; the first has the fields {}", names.join(", "));
    }
    Fatal.because(cause, "give each the fields question, correct_answer and incorrect_answers; or question, options and answer")
}

/// What the objects around a question call it.
#[derive(Clone, Default)]
struct Group {
    name: String,
    /// The name is from a field such as `category`. Any other counts only if it sets questions apart.
    is_category: bool,
}

impl Group {
    fn named(name: &str, is_category: bool) -> Self {
        Self { name: shortened(name, 200), is_category }
    }
}

/// A question, or something else in a list of questions.
struct Found<'a> {
    place: Place,
    value: Value<'a>,
    group: Group,
}

struct Search<'a> {
    file: &'a Place,
    text: &'a str,
    /// The line at the offset `counted`, and where it starts.
    line: usize,
    line_start: usize,
    counted: usize,
    found: Vec<Found<'a>>,
}

impl<'a> Search<'a> {
    fn visit(&mut self, value: Value<'a>, group: &Group, depth: usize) -> Result<(), Problem> {
        if Entry::of(value).is_some() {
            return self.add(value, group);
        }
        if depth == MAX_DEPTH {
            return Ok(());
        }
        let items = value.items();
        check_size(items.len(), 0)?;
        let is_list_of_questions = items.iter().any(|&item| Entry::of(item).is_some());
        for item in items {
            let before = self.found.len();
            self.visit(item, group, depth + 1)?;
            if is_list_of_questions && self.found.len() == before {
                self.add(item, group)?;
            }
        }
        let fields = value.fields();
        let named = |names: &[&str]| {
            fields
                .iter()
                .filter(|(name, _)| names.contains(&&*bare_name(name)))
                .find_map(|(_, value)| value.scalar())
        };
        let own = named(&["category", "kategorie", "topic", "thema"])
            .map(|name| Group::named(&name, true))
            .or_else(|| named(&["name", "title", "titel"]).map(|name| Group::named(&name, false)));
        let group = own.as_ref().unwrap_or(group);
        for (name, field) in &fields {
            let names_a_group = !PLAIN_NAMES.contains(&&*bare_name(name)) && Entry::of(*field).is_none();
            let is_topic = names_a_group && !group.is_category && (own.is_none() || depth == 0);
            let inner = if is_topic { Group::named(name, false) } else { group.clone() };
            self.visit(*field, &inner, depth + 1)?;
        }
        Ok(())
    }

    /// Values must come in the order of the file.
    fn add(&mut self, value: Value<'a>, group: &Group) -> Result<(), Problem> {
        check_size(self.found.len() + 1, 0)?;
        let source = value.0.get();
        let offset = source.as_ptr().addr() - self.text.as_ptr().addr();
        for (at, _) in self.text[self.counted..offset].match_indices('\n') {
            self.line += 1;
            self.line_start = self.counted + at + 1;
        }
        self.counted = offset;
        let place = self.file.at(self.line).marking(offset - self.line_start, source.len());
        self.found.push(Found { place, value, group: group.clone() });
        Ok(())
    }
}

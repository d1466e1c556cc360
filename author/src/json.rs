//! Reads JSON so that every fault in a file is reported, each with its line.
//!
//! A faulty or missing value reads as empty or zero, and reading goes on.

use crate::report::{Place, Report};
use crate::text::{composed, decode, did_you_mean, excerpt};
use serde_json::value::RawValue;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub const MAX_BYTES: usize = 4 << 20;

struct Document {
    file: Place,
    text: String,
    line_starts: Vec<usize>,
    report: RefCell<Report>,
}

/// Gives a file's value to `read`, unless the file is no JSON.
pub fn read<T>(file: &Place, bytes: &[u8], report: &mut Report, read: impl FnOnce(Node) -> T) -> Option<T> {
    if bytes.len() > MAX_BYTES {
        report.fail(file, format!("it is larger than the limit of {} MB", MAX_BYTES >> 20), "shorten it");
        return None;
    }
    let text = decode(bytes);
    let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
    let document = Document { file: file.clone(), text, line_starts, report: RefCell::default() };
    let result = match serde_json::from_str::<&RawValue>(&document.text) {
        Ok(raw) => Some(read(Node { document: &document, raw: Some(raw.get()), name: "the file".into() })),
        Err(error) => {
            let fix = "look for a missing or extra comma, bracket or quotation mark";
            document.report.borrow_mut().fail(
                &file.at(error.line()).marking(error.column().saturating_sub(1), 1),
                format!("it is no JSON: {error}"),
                fix,
            );
            None
        }
    };
    let mut found = document.report.into_inner();
    found.quote(file, &document.text);
    report.0.extend(found.0);
    result
}

/// A value.
#[derive(Clone)]
pub struct Node<'a> {
    document: &'a Document,
    /// `None` if it is missing, which has been reported.
    raw: Option<&'a str>,
    /// For messages.
    pub name: String,
}

impl<'a> Node<'a> {
    pub fn place(&self) -> Place {
        let offset = self.raw.map_or(0, |raw| raw.as_ptr().addr() - self.document.text.as_ptr().addr());
        let line = self.document.line_starts.partition_point(|&start| start <= offset);
        let column = offset - self.document.line_starts[line - 1];
        self.document.file.at(line).marking(column, self.raw.map_or(0, str::len))
    }

    pub fn fail(&self, cause: impl Into<String>, fix: impl Into<String>) {
        if self.raw.is_some() {
            self.document.report.borrow_mut().fail(&self.place(), cause, fix);
        }
    }

    pub fn warn(&self, cause: impl Into<String>, fix: impl Into<String>) {
        self.document.report.borrow_mut().warn(&self.place(), cause, fix);
    }

    /// The value, if it is of that type.
    pub fn get<T: serde::Deserialize<'a>>(&self) -> Option<T> {
        serde_json::from_str(self.raw?).ok()
    }

    fn expect<T: serde::Deserialize<'a>>(&self, what: &str) -> Option<T> {
        let value = self.get();
        if value.is_none() {
            let words: Vec<&str> =
                self.raw.unwrap_or_default().trim_matches('"').split_whitespace().collect();
            self.fail(
                format!("{} is {}, not {what}", self.name, excerpt(&words.join(" "))),
                format!("make it {what}"),
            );
        }
        value
    }

    pub fn is_null(&self) -> bool {
        self.raw == Some("null")
    }

    pub fn is_list(&self) -> bool {
        self.raw.is_some_and(|raw| raw.starts_with('['))
    }

    pub fn is_object(&self) -> bool {
        self.raw.is_some_and(|raw| raw.starts_with('{'))
    }

    pub fn string(&self) -> Option<String> {
        self.expect::<String>("a text in quotation marks").as_deref().map(composed)
    }

    pub fn boolean(&self) -> bool {
        self.expect("true or false").unwrap_or(false)
    }

    pub fn integer(&self, range: RangeInclusive<i32>) -> i32 {
        let Some(number) = self.expect::<f64>("a number") else {
            return 0.clamp(*range.start(), *range.end());
        };
        let nearest = (number as i32).clamp(*range.start(), *range.end());
        if f64::from(nearest) != number {
            self.fail(
                format!("{} can't be {number}", self.name),
                match range.into_inner() {
                    (only, last) if only == last => format!("use {only}"),
                    (first, last) => format!("use a whole number from {first} to {last}"),
                },
            );
        }
        nearest
    }

    /// The index of the text among some known ones.
    pub fn one_of<'k>(&self, what: &str, known: impl IntoIterator<Item = &'k str>) -> Option<usize> {
        self.look_up(&self.string()?, what, known)
    }

    /// The same for a text that stands beside the value, such as its field's name.
    pub fn look_up<'k>(
        &self,
        text: &str,
        what: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Option<usize> {
        let known: Vec<&str> = known.into_iter().collect();
        let index = known.iter().position(|name| name.eq_ignore_ascii_case(text));
        if index.is_none() {
            let advice = match known.len() {
                1..=14 => format!("use one of: {}", known.join(", ")),
                _ => "define it first".into(),
            };
            self.fail(format!("there is no {what} {}", excerpt(text)), did_you_mean(text, known, &advice));
        }
        index
    }

    /// As many of a list's values as it may have.
    pub fn list(&self, most: usize) -> Vec<Node<'a>> {
        let values: Vec<&RawValue> = self.expect("a list in [ ]").unwrap_or_default();
        if values.len() > most {
            self.fail(
                format!("{} has {} entries, and the limit is {most}", self.name, values.len()),
                "remove some",
            );
        }
        let name = format!("an entry of {}", self.name);
        values
            .into_iter()
            .take(most)
            .map(|raw| Node { raw: Some(raw.get()), name: name.clone(), ..*self })
            .collect()
    }

    pub fn object(&self) -> Object<'a> {
        let pairs = self.expect::<Pairs>("an object in { }");
        let mut fields = BTreeMap::new();
        let node = Node { raw: self.raw.filter(|_| pairs.is_some()), ..self.clone() };
        for (key, raw) in pairs.into_iter().flat_map(|pairs| pairs.0) {
            if fields.insert(composed(&key), raw).is_some() {
                Node { raw: Some(raw.get()), ..self.clone() }
                    .fail(format!("the field {} stands twice", excerpt(&key)), "merge the two into one");
            }
        }
        Object { node, fields, asked: RefCell::default(), is_tolerant: false }
    }
}

/// An object's fields as they stand. A map would lose one that stands twice.
pub struct Pairs<'a>(pub Vec<(String, &'a RawValue)>);

impl<'a> serde::Deserialize<'a> for Pairs<'a> {
    fn deserialize<D: serde::Deserializer<'a>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Pairs(Vec::new()))
    }
}

impl<'a> serde::de::Visitor<'a> for Pairs<'a> {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<M: serde::de::MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(pair) = map.next_entry()? {
            self.0.push(pair);
        }
        Ok(self)
    }
}

/// When it is dropped, each field that nobody has asked for is reported.
pub struct Object<'a> {
    pub node: Node<'a>,
    fields: BTreeMap<String, &'a RawValue>,
    asked: RefCell<Vec<&'static str>>,
    is_tolerant: bool,
}

impl<'a> Object<'a> {
    fn field(&self, key: &str) -> Node<'a> {
        Node {
            document: self.node.document,
            raw: self.fields.get(key).map(|raw| raw.get()),
            name: excerpt(key),
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.fields.contains_key(key)
    }

    pub fn get(&self, key: &'static str) -> Option<Node<'a>> {
        self.asked.borrow_mut().push(key);
        self.has(key).then(|| self.field(key))
    }

    pub fn need(&self, key: &'static str) -> Node<'a> {
        self.get(key).unwrap_or_else(|| {
            self.node.fail(format!("{} lacks \"{key}\"", self.node.name), "add it");
            self.field(key)
        })
    }

    pub fn is(&self, key: &'static str) -> bool {
        self.get(key).is_some_and(|node| node.boolean())
    }

    pub fn integer_or(&self, key: &'static str, range: RangeInclusive<i32>, default: i32) -> i32 {
        self.get(key).map_or(default, |node| node.integer(range))
    }

    /// A list that may be left out.
    pub fn list(&self, key: &'static str, most: usize) -> Vec<Node<'a>> {
        self.get(key).map(|node| node.list(most)).unwrap_or_default()
    }

    /// A list of objects that may be left out, each read into a value.
    pub fn each<T>(&self, key: &'static str, most: usize, mut read: impl FnMut(&Object<'a>) -> T) -> Vec<T> {
        self.list(key, most).iter().map(|node| read(&node.object())).collect()
    }

    /// Has unknown fields give warnings, and not errors.
    pub fn tolerant(mut self) -> Self {
        self.is_tolerant = true;
        self
    }

    /// Takes all fields, whatever their names.
    pub fn into_fields(mut self) -> Vec<(String, Node<'a>)> {
        let fields = self.fields.keys().map(|key| (key.clone(), self.field(key))).collect();
        self.fields.clear();
        fields
    }
}

impl Drop for Object<'_> {
    fn drop(&mut self) {
        let asked = self.asked.borrow();
        for key in self.fields.keys().filter(|key| !asked.contains(&key.as_str())) {
            let fix = did_you_mean(key, asked.iter().copied(), "remove it");
            let (node, cause) = (self.field(key), format!("the field {} is unknown here", excerpt(key)));
            if self.is_tolerant { node.warn(cause, fix) } else { node.fail(cause, fix) }
        }
    }
}

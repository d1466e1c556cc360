//! JSON objects, which is how records and a book's files are held.

use serde_json::{Map, Value};

pub type Fields = Map<String, Value>;

/// Reads fields whose types have been checked. A missing one reads as empty.
pub trait Access {
    fn text(&self, name: &str) -> &str;

    fn list(&self, name: &str) -> &[Value];

    /// Those entries of a list that are texts.
    fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        self.list(name).iter().filter_map(Value::as_str)
    }

    fn number(&self, name: &str) -> Option<f64>;
}

impl Access for Fields {
    fn text(&self, name: &str) -> &str {
        self.get(name).and_then(Value::as_str).unwrap_or_default()
    }

    fn list(&self, name: &str) -> &[Value] {
        self.get(name).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    fn number(&self, name: &str) -> Option<f64> {
        self.get(name).and_then(Value::as_f64)
    }
}

/// The fields of an object that aren't null.
pub fn without_nulls(object: Value) -> Fields {
    let Value::Object(mut fields) = object else { return Fields::new() };
    fields.retain(|_, value| !value.is_null());
    fields
}

/// Every text within a value.
pub fn texts_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(values) => values.iter().flat_map(texts_in).collect(),
        Value::Object(fields) => fields.values().flat_map(texts_in).collect(),
        _ => Vec::new(),
    }
}

/// How many lists and objects lie within each other.
pub fn depth(value: &Value) -> usize {
    match value {
        Value::Array(values) => 1 + values.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

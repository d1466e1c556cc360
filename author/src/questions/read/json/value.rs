//! A JSON value that knows its place in the file, and is taken apart on demand.

use crate::json::Pairs;
use crate::questions::read::headings::bare_name;
use serde_json::value::RawValue;

/// What programs call the text in an object for a question or an answer.
const TEXT_NAMES: [&str; 12] = [
    "text",
    "answer",
    "answertext",
    "option",
    "optiontext",
    "choice",
    "content",
    "antwort",
    "title",
    "value",
    "label",
    "name",
];

#[derive(Clone, Copy)]
pub struct Value<'a>(pub &'a RawValue);

impl<'a> Value<'a> {
    pub fn is_list(self) -> bool {
        self.0.get().starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.get().starts_with('{')
    }

    /// Those of a list. Any other value has none.
    pub fn items(self) -> Vec<Self> {
        let items: Option<Vec<&RawValue>> =
            self.is_list().then(|| serde_json::from_str(self.0.get()).ok()).flatten();
        items.unwrap_or_default().into_iter().map(Self).collect()
    }

    /// Those of an object that aren't null, in the order of the file. Any other value has none.
    pub fn fields(self) -> Vec<(String, Self)> {
        let pairs: Option<Pairs> =
            self.is_object().then(|| serde_json::from_str(self.0.get()).ok()).flatten();
        let pairs = pairs.map(|pairs| pairs.0).unwrap_or_default();
        pairs
            .into_iter()
            .filter(|(_, value)| value.get() != "null")
            .map(|(name, value)| (name, Self(value)))
            .collect()
    }

    /// The field with the first of these names that the object has.
    pub fn field(self, names: &[&str]) -> Option<Self> {
        let fields: Vec<(String, Self)> =
            self.fields().iter().map(|(name, value)| (bare_name(name), *value)).collect();
        names
            .iter()
            .find_map(|wanted| fields.iter().find(|(name, _)| name == wanted))
            .map(|(_, value)| *value)
    }

    /// A string, a number or a truth value as text. People write `1985` as readily as `"1985"`.
    pub fn scalar(self) -> Option<String> {
        match self.0.get() {
            _ if self.is_list() || self.is_object() => None,
            "null" => None,
            "true" => Some("True".into()),
            "false" => Some("False".into()),
            source => Some(serde_json::from_str(source).unwrap_or_else(|_| source.into())),
        }
    }

    /// A scalar, or the text in an object such as `{"text": "Paris"}`.
    pub fn text(self) -> Option<String> {
        self.scalar().or_else(|| self.field(&TEXT_NAMES)?.scalar())
    }

    /// `true` or `false`, also in quotes.
    pub fn truth(self) -> Option<bool> {
        self.scalar()?.to_lowercase().parse().ok()
    }
}

//! What the records of a family look like. The checks, the starter mod and the manual are all made from this.

use super::code::{Code, missing_field};
use super::fields::Fields;
use super::names::language_tag;
use crate::report::Problem;
use crate::text::{did_you_mean, excerpt};
use serde_json::Value;

pub struct Schema {
    /// As in `content_types`.
    pub name: &'static str,
    pub folder: &'static str,
    /// For the manual, in Markdown.
    pub about: &'static str,
    /// Empty for a family whose records are the rows of a table, with any columns.
    pub fields: &'static [Field],
    /// In one mod.
    pub max_records: usize,
    pub conditions: Conditions,
}

/// What a record's `when` may depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conditions {
    None,
    /// What is known on loading.
    OnLoading,
    /// That, and what changes during play.
    DuringPlay,
}

impl Schema {
    pub const DEFAULT: Self = Self {
        name: "",
        folder: "",
        about: "",
        fields: &[],
        max_records: 256,
        conditions: Conditions::OnLoading,
    };

    pub fn has_rows(&self) -> bool {
        self.fields.is_empty()
    }

    pub fn field(&self, name: &str) -> Result<&Field, Problem> {
        self.fields.iter().find(|field| field.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.fields.iter().map(|field| field.name).collect();
            let advice = format!("use one of: {}", names.join(", "));
            let cause = format!("{} have no field {}", self.name, excerpt(name));
            Code::UnknownField.error(cause, did_you_mean(name, names, &advice))
        })
    }

    /// A problem for each field that is unknown, of the wrong type, or missing.
    pub fn check(&self, fields: &Fields) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.has_rows() {
            return problems;
        }
        for (name, value) in fields {
            match self.field(name) {
                Ok(field) if field.kind.accepts(value) => {}
                Ok(field) => problems.push(Code::BadValue.error(
                    format!("\"{name}\" can't be {}", excerpt(value.to_string().trim_matches('"'))),
                    format!("make it {}", field.kind.describe()),
                )),
                Err(problem) => problems.push(problem),
            }
        }
        for field in self.fields.iter().filter(|field| field.is_required && !fields.contains_key(field.name))
        {
            problems.push(missing_field(field.name));
        }
        problems
    }
}

pub struct Field {
    pub name: &'static str,
    pub kind: Type,
    pub is_required: bool,
    pub about: &'static str,
    /// The starter's value as JSON, with `MOD` for the mod's id. Empty if the starter leaves it out.
    pub example: &'static str,
}

pub const fn field(name: &'static str, kind: Type, about: &'static str) -> Field {
    Field { name, kind, is_required: false, about, example: "" }
}

impl Field {
    pub const fn example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }
}

#[derive(Clone, Copy)]
pub enum Type {
    Text,
    /// A text that may name something of another mod.
    Id,
    Adventure,
    Image,
    File,
    Files,
    Language,
    Choice(&'static [&'static str]),
    Boolean,
    /// With its least and its greatest value.
    Integer(i64, i64),
    Number,
    Texts,
    /// Any text within it may name something of another mod.
    List,
    Object,
}

impl Type {
    fn accepts(self, value: &Value) -> bool {
        match self {
            Self::Text | Self::Id | Self::Adventure | Self::Image | Self::File => value.is_string(),
            Self::Language => value.as_str().and_then(language_tag).is_some(),
            Self::Choice(known) => {
                value.as_str().is_some_and(|text| known.contains(&text.to_lowercase().as_str()))
            }
            Self::Boolean => value.is_boolean(),
            Self::Integer(least, most) => value
                .as_f64()
                .is_some_and(|number| number.fract() == 0.0 && (least..=most).contains(&(number as i64))),
            Self::Number => value.as_f64().is_some_and(|number| (0.0..=1e9).contains(&number)),
            Self::Files | Self::Texts => {
                value.as_array().is_some_and(|list| list.iter().all(Value::is_string))
            }
            Self::List => value.is_array(),
            Self::Object => value.is_object(),
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::Text => "a text",
            Self::Id => "an id or key",
            Self::Adventure => "an adventure's id",
            Self::Image => "an image's id",
            Self::File => "a path from the family's folder",
            Self::Files => "a list of paths from the family's folder",
            Self::Language => "a language such as en",
            Self::Choice(known) => return format!("one of: {}", known.join(", ")),
            Self::Boolean => "true or false",
            Self::Integer(least, most) => return format!("a whole number from {least} to {most}"),
            Self::Number => "a number from 0",
            Self::Texts => "a list of texts",
            Self::List => "a list",
            Self::Object => "an object",
        }
        .into()
    }
}

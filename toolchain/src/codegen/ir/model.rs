//! Functions, instructions and calls of textual IR, parsed as deeply as the repairs need.

use crate::codegen::text::{split, split_once};
use anyhow::{Context, Result};
use std::fmt;

/// A function's definition.
pub struct Function {
    pub signature: Call,
    /// Starts with the label of the entry block.
    pub body: Vec<Instruction>,
}

/// One line of a function's body. A label is an instruction without a result.
#[derive(Clone)]
pub struct Instruction {
    pub result: Option<String>,
    pub text: String,
}

/// A call or a definition's first line: `PREFIX NAME(ARGUMENTS) SUFFIX`.
pub struct Call {
    /// Ends with the result's type.
    pub prefix: Vec<String>,
    pub name: String,
    pub arguments: Vec<String>,
    suffix: String,
}

impl Function {
    pub fn parse<'a>(first: &str, body: impl Iterator<Item = &'a str>) -> Result<Self> {
        let signature = Call::parse(first).with_context(|| format!("can't read `{first}`"))?;
        let body = body
            .map(|line| split_once(line, ";").map_or(line, |(code, _)| code).trim())
            .filter(|line| !line.is_empty())
            .map(|line| match split_once(line, " = ") {
                Some((result, text)) => Instruction::new(result, text),
                None => Instruction { result: None, text: line.into() },
            })
            .collect();
        Ok(Self { signature, body })
    }
}

impl Instruction {
    pub fn new(result: &str, text: impl Into<String>) -> Self {
        Self { result: Some(result.into()), text: text.into() }
    }

    pub fn opcode(&self) -> &str {
        let mut words = self.text.split(' ');
        words.find(|word| !matches!(*word, "tail" | "notail" | "musttail")).unwrap_or_default()
    }

    /// What stands between the commas. The first includes the opcode.
    pub fn operands(&self) -> Vec<&str> {
        split(&self.text, ',')
    }

    pub fn call(&self) -> Option<Call> {
        (self.opcode() == "call").then(|| Call::parse(&self.text))?
    }
}

impl Call {
    fn parse(text: &str) -> Option<Self> {
        let words = split(text, ' ');
        let at =
            words.iter().position(|word| word.starts_with(['@', '%']) && split_once(word, "(").is_some())?;
        let (name, rest) = split_once(words[at], "(")?;
        let comma = if rest.ends_with(',') { "," } else { "" };
        let arguments = rest.trim_end_matches(',').strip_suffix(')')?;
        Some(Self {
            prefix: words[..at].iter().map(|&word| word.into()).collect(),
            name: name.into(),
            arguments: split(arguments, ',').into_iter().map(String::from).collect(),
            suffix: format!("{comma} {}", words[at + 1..].join(" ")),
        })
    }

    pub fn result_type(&self) -> &str {
        // A variadic call has its parameter types after the result's.
        self.prefix.iter().rfind(|word| !word.starts_with('(')).map_or("void", String::as_str)
    }
}

/// The value of an operand such as `ptr align 2 %p`.
pub fn value(operand: &str) -> &str {
    split(operand, ' ').pop().unwrap_or_default()
}

/// The type that stands right before an operand's value, as in `add nuw i32 %a`.
pub fn type_of(operand: &str) -> &str {
    split(operand, ' ').into_iter().nth_back(1).unwrap_or_default()
}

/// The bits of an integer type.
pub fn width(name: &str) -> Option<u32> {
    name.strip_prefix('i')?.parse().ok()
}

/// The length and element type of an array type.
pub fn array(name: &str) -> Option<(u32, &str)> {
    let (length, element) = name.strip_prefix('[')?.strip_suffix(']')?.split_once(" x ")?;
    Some((length.parse().ok()?, element))
}

/// A new value's name, made from an existing one.
pub fn derived(name: &str, suffix: &str) -> String {
    format!("%\"{}#{suffix}\"", name[1..].trim_matches('"'))
}

impl fmt::Display for Function {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", self.signature)?;
        self.body.iter().try_for_each(|instruction| writeln!(out, "{instruction}"))?;
        write!(out, "}}")
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.result {
            Some(result) => write!(out, "  {result} = {}", self.text),
            None => write!(out, "  {}", self.text),
        }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}({}){}", self.prefix.join(" "), self.name, self.arguments.join(", "), self.suffix)
    }
}

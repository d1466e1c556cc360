//! Functions, instructions and calls of textual IR, parsed as deeply as the repairs need.

use crate::codegen::text::{split, split_once};
use anyhow::{Context, Result};
use std::fmt;

const BINARY: [&str; 13] =
    ["add", "sub", "mul", "and", "or", "xor", "shl", "lshr", "ashr", "udiv", "urem", "sdiv", "srem"];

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
#[derive(Clone)]
pub struct Call {
    /// Ends with the result's type.
    pub prefix: Vec<String>,
    pub name: String,
    pub arguments: Vec<String>,
    pub suffix: String,
}

impl Function {
    pub fn parse<'a>(first: &str, body: impl Iterator<Item = &'a str>) -> Result<Self> {
        let signature = Call::parse(first).with_context(|| format!("can't read `{first}`"))?;
        let body = body
            .map(|line| split_once(line, ";").map_or(line, |(code, _)| code).trim())
            .filter(|line| !line.is_empty())
            .map(|line| match split_once(line, " = ") {
                Some((result, text)) => Instruction::new(result, text),
                None => Instruction::without_result(line),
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

    pub fn without_result(text: impl Into<String>) -> Self {
        Self { result: None, text: text.into() }
    }

    /// Whether a word such as `nuw` or `eq` stands before the first operand.
    pub fn says(&self, word: &str) -> bool {
        self.text.split(' ').take_while(|it| !is_scalar(it)).any(|it| it == word)
    }

    /// The type and both values of an operation or a comparison on numbers or pointers.
    pub fn binary(&self) -> Option<(&str, &str, &str)> {
        if !BINARY.contains(&self.opcode()) && self.opcode() != "icmp" {
            return None;
        }
        let [first, second, ..] = self.operands()[..] else { return None };
        typed(first).map(|(kind, first)| (kind, first, second))
    }

    /// The type and the value that a `zext`, `sext` or `trunc` starts from, and the type of its result.
    pub fn cast(&self) -> Option<(&str, &str, &str)> {
        if !matches!(self.opcode(), "zext" | "sext" | "trunc") {
            return None;
        }
        let (source, to) = self.operands()[0].rsplit_once(" to ")?;
        typed(source).map(|(from, value)| (from, value, to))
    }

    /// A `select`'s condition, its type, and its values for true and for false.
    pub fn select(&self) -> Option<(&str, &str, [&str; 2])> {
        let ("select", [condition, yes, no, ..]) = (self.opcode(), &self.operands()[..]) else { return None };
        let (kind, yes) = typed(yes)?;
        Some((typed(condition)?.1, kind, [yes, typed(no)?.1]))
    }

    /// A `phi`'s values, each with the label of the block that it comes from.
    pub fn incoming(&self) -> Vec<(&str, &str)> {
        let pairs = self.operands().into_iter().filter(|_| self.opcode() == "phi");
        pairs
            .filter_map(|pair| value(pair).strip_prefix("[ ")?.strip_suffix(" ]")?.rsplit_once(", %"))
            .collect()
    }

    /// Whether it only works out its result, and can't fail.
    pub fn is_pure(&self) -> bool {
        let opcode = self.opcode();
        (BINARY.contains(&opcode) && !opcode.ends_with("div") && !opcode.ends_with("rem"))
            || matches!(opcode, "zext" | "sext" | "trunc" | "getelementptr" | "icmp")
    }

    /// The local names in it: of values, of labels and of types.
    pub fn names(&self) -> Vec<&str> {
        let (mut rest, mut names) = (self.text.as_str(), Vec::new());
        while let Some(start) = rest.find(['%', '"']) {
            rest = &rest[start..];
            let is_plain = |it: char| it.is_alphanumeric() || "_.$-".contains(it);
            let end = match rest.trim_start_matches('%').strip_prefix('"') {
                Some(quoted) => quoted.find('"').map(|end| rest.len() - quoted.len() + end + 1),
                None => rest[1..].find(|it| !is_plain(it)).map(|end| end + 1),
            };
            let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
            names.extend(word.starts_with('%').then_some(word));
            rest = after;
        }
        names
    }
}

impl Call {
    pub fn parse(text: &str) -> Option<Self> {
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

fn is_scalar(name: &str) -> bool {
    name == "ptr" || width(name).is_some()
}

/// The type and the value in `add nuw i32 %a`, if that is a number or a pointer. The value may be an expression.
pub fn typed(operand: &str) -> Option<(&str, &str)> {
    let (word, rest) = split_once(operand, " ")?;
    match word {
        _ if is_scalar(word) => Some((word, rest)),
        _ if word.chars().all(char::is_lowercase) => typed(rest),
        _ => None,
    }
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

//! The lines of a machine function, as in a MIR file or one of `llc`'s dumps.

use crate::codegen::text::{split, split_once};
use std::fmt;

#[derive(Clone)]
pub enum Line {
    Instruction(Instruction),
    /// A block's label, its lists of successors and live registers, a comment or nothing.
    Other(String),
}

/// `RESULTS = MARKS OPCODE OPERANDS :: MEMORY`
#[derive(Clone, Default)]
pub struct Instruction {
    pub results: Vec<String>,
    marks: Vec<String>,
    pub opcode: String,
    pub operands: Vec<String>,
    pub memory: Option<String>,
}

impl Line {
    pub fn parse(line: &str) -> Self {
        let text = line.trim();
        if text.is_empty()
            || ["bb.", "successors:", "liveins:", ";"].iter().any(|start| text.starts_with(start))
        {
            return Self::Other(line.into());
        }
        let owned = |pieces: Vec<&str>| pieces.into_iter().map(String::from).collect();
        let (text, memory) =
            text.rsplit_once(" :: ").map_or((text, None), |(text, memory)| (text, Some(memory)));
        let (results, text) = split_once(text, " = ").unwrap_or(("", text));
        let marks: Vec<&str> =
            text.split(' ').take_while(|word| word.starts_with(char::is_lowercase)).collect();
        let text = &text[marks.iter().map(|mark| mark.len() + 1).sum::<usize>().min(text.len())..];
        let (opcode, operands) = text.split_once(' ').unwrap_or((text, ""));
        Self::Instruction(Instruction {
            results: owned(split(results, ',')),
            marks: owned(marks),
            opcode: opcode.into(),
            operands: owned(split(operands, ',')),
            memory: memory.map(String::from),
        })
    }

    pub fn instruction(&self) -> Option<&Instruction> {
        match self {
            Self::Instruction(instruction) => Some(instruction),
            Self::Other(_) => None,
        }
    }
}

impl Instruction {
    pub fn new(result: &str, opcode: &str, operands: &[&str]) -> Self {
        Self {
            results: vec![result.into()],
            opcode: opcode.into(),
            operands: operands.iter().map(|&operand| operand.into()).collect(),
            ..Self::default()
        }
    }

    pub fn without_result(opcode: &str, operands: Vec<String>) -> Self {
        Self { opcode: opcode.into(), operands, ..Self::default() }
    }

    /// `ADD32di` is `ADD`, 32 bits wide, with the operand modes `di`.
    pub fn opcode_parts(&self) -> (&str, Option<u32>, &str) {
        let rest = self.opcode.trim_start_matches(|c: char| c.is_ascii_uppercase());
        let modes = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        (&self.opcode[..self.opcode.len() - rest.len()], rest[..rest.len() - modes.len()].parse().ok(), modes)
    }
}

/// How many operands a mode takes: `j` is `(register)`, `p` adds an offset, and `f` an index too.
pub fn mode_operands(mode: char) -> Option<usize> {
    match mode {
        'j' | 'd' | 'r' | 'a' | 'i' | 'b' | 'q' => Some(1),
        'p' => Some(2),
        'f' => Some(3),
        _ => None,
    }
}

/// The register that an operand such as `killed %3:dr32` names.
pub fn register(operand: &str) -> Option<&str> {
    let word = operand.split(' ').find(|word| word.starts_with(['%', '$']))?;
    word.split([':', '(']).next()
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Instruction(instruction) => write!(out, "    {instruction}"),
            Self::Other(text) => write!(out, "{text}"),
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.results.is_empty() {
            write!(out, "{} = ", self.results.join(", "))?;
        }
        self.marks.iter().try_for_each(|mark| write!(out, "{mark} "))?;
        write!(out, "{} {}", self.opcode, self.operands.join(", "))?;
        self.memory.iter().try_for_each(|memory| write!(out, " :: {memory}"))
    }
}

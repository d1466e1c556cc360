//! Writes instructions for GNU `as`, which picks the shortest form of `jra`, `jCC` and `jbsr`.

use super::model::{Condition, Instruction, MNEMONICS, Op, Operand, Register};
use std::fmt::{Display, Formatter, Result};

impl Display for Register {
    fn fmt(&self, out: &mut Formatter) -> Result {
        write!(out, "%{}{}", if self.is_data() { 'd' } else { 'a' }, self.0 % 8)
    }
}

impl Display for Operand {
    fn fmt(&self, out: &mut Formatter) -> Result {
        match self {
            Self::Direct(register) => write!(out, "{register}"),
            Self::Number(value) => write!(out, "#{value}"),
            Self::Address(symbol) => write!(out, "#{symbol}"),
            Self::Absolute(symbol) => write!(out, "{symbol}"),
            Self::Based(0, base) => write!(out, "({base})"),
            Self::Based(offset, base) => write!(out, "({offset},{base})"),
            Self::Indexed(offset, base, index) => write!(out, "({offset},{base},{index}.l)"),
            Self::PostIncrement(base) => write!(out, "({base})+"),
            Self::PreDecrement(base) => write!(out, "-({base})"),
            Self::Parts(_) => Ok(()),
            Self::List(mask) => {
                let members = (0..16).filter(|number| mask >> number & 1 == 1);
                write!(
                    out,
                    "{}",
                    members.map(|number| Register(number).to_string()).collect::<Vec<_>>().join("/")
                )
            }
        }
    }
}

impl Instruction {
    /// As a message or a test shows it, without tabs.
    pub fn text(&self) -> String {
        self.to_string().trim().replace('\t', " ")
    }
}

impl Display for Instruction {
    fn fmt(&self, out: &mut Formatter) -> Result {
        let operands = self.operands.iter().map(Operand::to_string).collect::<Vec<_>>().join(",");
        let suffix = [".b", ".w", ".l"][self.size as usize];
        match self.op {
            Op::Label => write!(out, "{operands}:"),
            Op::WriteFlags => write!(out, "\tmove.w\t{operands},%ccr"),
            Op::Scc(condition) => write!(out, "\ts{}\t{operands}", Condition::NAMES[condition.0]),
            Op::Branch(condition) => write!(out, "\tj{}\t{operands}", Condition::NAMES[condition.0]),
            Op::Return => write!(out, "\trts"),
            Op::Abort => write!(out, "\tjra\tabort"),
            Op::Jump | Op::TailCall => write!(out, "\tjra\t{}", self.operands[0]),
            // The `bsr` peephole: a call is as short as the distance allows.
            Op::Call | Op::CallFlagHelper => write!(out, "\tjbsr\t{}", self.operands[0]),
            op => match MNEMONICS.iter().find(|entry| entry.0 == op) {
                Some(&(_, name, sized)) => {
                    write!(out, "\t{name}{}\t{operands}", if sized { suffix } else { "" })
                }
                // Seen in error messages only: the assembler would refuse it.
                None => write!(out, "\t{op:?}{suffix}\t{operands}"),
            },
        }
    }
}

//! The 68000 instructions that the pipeline knows.

use super::effects::Set;

/// 0 to 7 are d0 to d7, 8 to 15 are a0 to a7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register(pub u8);

impl Register {
    pub const D0: Self = Self(0);
    /// Kept from the backend, for the repairs.
    pub const SCRATCH: Self = Self(13);
    pub const STACK: Self = Self(15);

    pub fn is_data(self) -> bool {
        self.0 < 8
    }

    /// Whether a function must leave it as it was.
    pub fn is_kept(self) -> bool {
        matches!(self.0, 2..=7 | 10..=12 | 14)
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..16).map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Byte,
    Word,
    Long,
}

impl Size {
    /// The signed number that an operation of this size makes of `value`.
    pub fn wrap(self, value: i32) -> i32 {
        match self {
            Self::Byte => i32::from(value as i8),
            Self::Word => i32::from(value as i16),
            Self::Long => value,
        }
    }

    /// The bits that it covers.
    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - 8 * self.bytes())
    }

    pub fn bytes(self) -> i32 {
        1 << self as i32
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    Direct(Register),
    Number(i32),
    /// A symbol's address as a value.
    Address(String),
    /// What lies at a symbol or a fixed address. For a label or a jump, the place itself.
    Absolute(String),
    /// `(offset,base)`
    Based(i32, Register),
    /// `(offset,base,index.l)`
    Indexed(i32, Register, Register),
    PostIncrement(Register),
    PreDecrement(Register),
    /// Bit n stands for register n.
    List(u16),
    /// What a call or a return passes on, or what a call destroys. It is not printed.
    Parts(Set),
}

impl Operand {
    pub fn is_data(&self) -> bool {
        matches!(self, Self::Direct(register) if register.is_data())
    }

    pub fn is_address(&self) -> bool {
        matches!(self, Self::Direct(register) if !register.is_data())
    }

    /// The registers that it names, the base first.
    pub fn registers_mut(&mut self) -> Vec<&mut Register> {
        match self {
            Self::Direct(one) | Self::Based(_, one) | Self::PostIncrement(one) | Self::PreDecrement(one) => {
                vec![one]
            }
            Self::Indexed(_, base, index) => vec![base, index],
            _ => Vec::new(),
        }
    }

    pub fn changes_its_register(&self) -> bool {
        matches!(self, Self::PostIncrement(_) | Self::PreDecrement(_))
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Address(_))
    }

    pub fn is_memory(&self) -> bool {
        !self.is_constant() && !matches!(self, Self::Direct(_) | Self::List(_) | Self::Parts(_))
    }
}

/// A condition, by its index in [`Condition::NAMES`]. Opposites are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition(pub usize);

impl Condition {
    pub const NAMES: [&str; 14] =
        ["hi", "ls", "cc", "cs", "ne", "eq", "vc", "vs", "pl", "mi", "ge", "lt", "gt", "le"];

    pub const CARRY: Self = Self(3);
    pub const NOT_EQUAL: Self = Self(4);
    pub const EQUAL: Self = Self(5);
    pub const MINUS: Self = Self(9);

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// An operation. The variants for address registers and constants (`adda`, `cmpi`) go by their
/// plain names; the assembler tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Label,
    /// A move that leaves the flags alone. It is no real instruction.
    Copy,
    /// The flags into the low word of a data register. It is no real instruction.
    ReadFlags,
    WriteFlags,
    Move,
    Moveq,
    Movem,
    Lea,
    Pea,
    Exg,
    Link,
    Unlk,
    Add,
    Addq,
    Addx,
    Sub,
    Subq,
    Subx,
    Neg,
    Negx,
    Cmp,
    Tst,
    Btst,
    And,
    Or,
    Eor,
    Not,
    Clr,
    Ext,
    Swap,
    Lsl,
    Lsr,
    Asr,
    Rol,
    Ror,
    Roxr,
    Mulu,
    Muls,
    Divu,
    Divs,
    Scc(Condition),
    Branch(Condition),
    /// Counts a word down, and branches unless that makes it -1.
    Dbra,
    Jump,
    Call,
    /// A call of `__read_flags` or `__write_flags`, which change only the flags and a5.
    CallFlagHelper,
    /// A jump to another function, which returns to our caller.
    TailCall,
    Return,
    /// Returns from a function whose frame is still to be made. It is no real instruction.
    Leave,
    /// A jump to `abort`, which never returns.
    Abort,
}

/// The operations that are written as a name and operands, and whether they take a size.
pub const MNEMONICS: [(Op, &str, bool); 39] = [
    (Op::Move, "move", true),
    (Op::Moveq, "moveq", false),
    (Op::Movem, "movem", true),
    (Op::Lea, "lea", false),
    (Op::Pea, "pea", false),
    (Op::Exg, "exg", false),
    (Op::Link, "link", false),
    (Op::Unlk, "unlk", false),
    (Op::Add, "add", true),
    (Op::Addq, "addq", true),
    (Op::Addx, "addx", true),
    (Op::Sub, "sub", true),
    (Op::Subq, "subq", true),
    (Op::Subx, "subx", true),
    (Op::Neg, "neg", true),
    (Op::Negx, "negx", true),
    (Op::Cmp, "cmp", true),
    (Op::Tst, "tst", true),
    (Op::Btst, "btst", false),
    (Op::And, "and", true),
    (Op::Or, "or", true),
    (Op::Eor, "eor", true),
    (Op::Not, "not", true),
    (Op::Clr, "clr", true),
    (Op::Ext, "ext", true),
    (Op::Swap, "swap", false),
    (Op::Lsl, "lsl", true),
    (Op::Lsr, "lsr", true),
    (Op::Asr, "asr", true),
    (Op::Rol, "rol", true),
    (Op::Ror, "ror", true),
    (Op::Roxr, "roxr", true),
    (Op::Dbra, "dbra", false),
    (Op::Mulu, "mulu", false),
    (Op::Muls, "muls", false),
    (Op::Divu, "divu", false),
    (Op::Divs, "divs", false),
    (Op::Call, "jsr", false),
    (Op::Return, "rts", false),
];

/// One instruction or label. What has no size counts as long, but a product or a quotient has that
/// of its source, a word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    pub size: Size,
    /// The source comes first.
    pub operands: Vec<Operand>,
}

impl Instruction {
    pub fn new<const N: usize>(op: Op, size: Size, operands: [&Operand; N]) -> Self {
        Self { op, size, operands: operands.into_iter().cloned().collect() }
    }

    pub fn long<const N: usize>(op: Op, operands: [&Operand; N]) -> Self {
        Self::new(op, Size::Long, operands)
    }

    /// The instruction as a tuple, for matching.
    pub fn parts(&self) -> (Op, Size, &[Operand]) {
        (self.op, self.size, &self.operands)
    }

    /// Whether it copies a register to itself, and so does nothing. A word that is copied to an
    /// address register is extended, so that copy does something.
    pub fn is_idle_copy(&self) -> bool {
        matches!(self.parts(), (Op::Copy, size, [from @ Operand::Direct(_), to])
            if from == to && (size == Size::Long || to.is_data()))
    }

    /// Whether the next instruction never follows it.
    pub fn ends_flow(&self) -> bool {
        matches!(self.op, Op::Jump | Op::Return | Op::Leave | Op::TailCall | Op::Abort)
    }

    /// The name of a label, or of the label that a branch leads to.
    pub fn label(&self) -> Option<&str> {
        match self.parts() {
            (Op::Label | Op::Jump | Op::Branch(_) | Op::Dbra, _, [.., Operand::Absolute(name)]) => Some(name),
            _ => None,
        }
    }
}

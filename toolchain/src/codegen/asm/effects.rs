//! What each instruction reads and writes.

use super::model::{Condition, Instruction, Op, Operand, Register, Size};
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of flags and register parts. A register has three parts: its low byte, the byte above,
/// and its high word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set(u64);

impl Set {
    pub const NONE: Self = Self(0);
    pub const C: Self = Self(1 << 48);
    pub const V: Self = Self(1 << 49);
    pub const Z: Self = Self(1 << 50);
    pub const N: Self = Self(1 << 51);
    pub const X: Self = Self(1 << 52);
    /// The flags that a move sets: all but X.
    pub const NZVC: Self = Self(0b1111 << 48);
    pub const FLAGS: Self = Self(0b11111 << 48);
    /// d0, d1, a0 and a1, which hold arguments and results, and which a call destroys.
    pub const VOLATILE: Self = Self(0o77 | 0o77 << 24);
    /// What a function leaves as it was: the others, but for the scratch register.
    const KEPT: Self = Self(((1 << 48) - 1) & !Self::VOLATILE.0 & !(0o7 << (3 * Register::SCRATCH.0)));

    /// The parts of a register that an operation of that size covers.
    pub fn part(register: Register, size: Size) -> Self {
        Self([0b001, 0b011, 0b111][size as usize] << (3 * register.0))
    }

    pub fn whole(register: Register) -> Self {
        Self::part(register, Size::Long)
    }

    /// The parts of `to` that correspond to our parts of `from`.
    pub fn moved(self, from: Register, to: Register) -> Self {
        Self((self.0 >> (3 * from.0) & 0b111) << (3 * to.0))
    }

    /// The parts of a register that hold any of these bits.
    pub fn holding(register: Register, bits: u32) -> Self {
        let parts = u64::from(bits & 0xFF != 0)
            | u64::from(bits & 0xFF00 != 0) << 1
            | u64::from(bits >> 16 != 0) << 2;
        Self(parts << (3 * register.0))
    }

    /// The bits of a register that our parts of it hold.
    pub fn bits_of(self, register: Register) -> u32 {
        let parts = [0xFF, 0xFF00, 0xFFFF_0000];
        parts.into_iter().filter(|&bits| self.meets(Self::holding(register, bits))).sum()
    }

    /// The smallest size that covers our parts of a register.
    pub fn size_of(self, register: Register) -> Size {
        let is_enough = |&size: &Size| !self.meets(Self::whole(register) - Self::part(register, size));
        [Size::Byte, Size::Word].into_iter().find(is_enough).unwrap_or(Size::Long)
    }

    /// The first data register of which we have no part.
    pub fn spare_data(self) -> Option<Operand> {
        (0..8).map(Register).find(|&register| !self.meets(Self::whole(register))).map(Operand::Direct)
    }

    /// The registers of which we have any part, d0 first.
    pub fn members(self) -> impl Iterator<Item = Register> + Clone {
        Register::all().filter(move |&register| self.meets(Self::whole(register)))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Set {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Set {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Set {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Set {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Condition {
    pub fn flags(self) -> Set {
        let signed = Set::N | Set::V;
        [Set::C | Set::Z, Set::C, Set::Z, Set::V, Set::N, signed, signed | Set::Z][self.0 / 2]
    }
}

impl Operand {
    /// Every register that it names, whole.
    pub fn registers(&self) -> Set {
        match *self {
            Self::Direct(base)
            | Self::Based(_, base)
            | Self::PostIncrement(base)
            | Self::PreDecrement(base) => Set::whole(base),
            Self::Indexed(_, base, index) => Set::whole(base) | Set::whole(index),
            Self::List(mask) => (0..16)
                .filter(|number| mask >> number & 1 == 1)
                .fold(Set::NONE, |set, number| set | Set::whole(Register(number))),
            Self::Parts(parts) => parts,
            Self::Number(_) | Self::Address(_) | Self::Absolute(_) => Set::NONE,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub reads: Set,
    pub writes: Set,
    pub loads: bool,
    pub stores: bool,
    /// It is a label, or may go on somewhere else.
    pub steers: bool,
}

impl Effects {
    pub fn of(instruction: &Instruction) -> Self {
        use Op::*;
        let (op, size, operands) = instruction.parts();
        let stack = Set::whole(Register::STACK);
        let mut this = Self::default();
        match (op, operands) {
            (Label | Jump | Abort, _) => this.steers = true,
            (Leave, _) => (this.steers, this.reads) = (true, passed(operands) | stack),
            (Branch(condition), _) => (this.steers, this.reads) = (true, condition.flags()),
            (Return | TailCall, _) => (this.steers, this.reads) = (true, Set::KEPT | passed(operands)),
            (Call, [target, ..]) => {
                (this.steers, this.loads, this.stores) = (true, true, true);
                this.reads = target.registers() | passed(operands) | stack;
                this.writes = destroyed(operands) | Set::FLAGS;
            }
            (CallFlagHelper, _) => {
                (this.steers, this.reads) = (true, Set::FLAGS | Set::whole(Register::SCRATCH))
            }
            (Copy | Move | Moveq | Movem, [source, target]) => {
                this.read(source, size);
                this.write(target, size);
            }
            (Lea, [source, target]) => {
                this.reads = source.registers();
                this.write(target, Size::Long);
            }
            (Clr, [target]) => this.write(target, size),
            (Scc(condition), [target]) => {
                this.reads = condition.flags();
                this.write(target, Size::Byte);
            }
            (ReadFlags, [target]) => {
                this.reads = Set::FLAGS;
                this.write(target, Size::Word);
            }
            (Cmp | Tst | Btst | WriteFlags, _) => {
                let whole = operands.last().is_some_and(Operand::is_address);
                operands.iter().for_each(|operand| this.read(operand, if whole { Size::Long } else { size }));
            }
            (Mulu | Muls | Divu | Divs, [source, target]) => {
                this.read(source, Size::Word);
                this.read(target, if matches!(op, Mulu | Muls) { Size::Word } else { Size::Long });
                this.write(target, Size::Long);
            }
            (Dbra, [counter, _]) => {
                this.steers = true;
                this.read(counter, Size::Word);
                this.write(counter, Size::Word);
            }
            (Ext, [target]) => {
                this.read(target, if size == Size::Long { Size::Word } else { Size::Byte });
                this.write(target, size);
            }
            (Exg | Pea | Link | Unlk, _) => {
                this.reads = operands.iter().fold(stack, |set, operand| set | operand.registers());
                this.writes = if op == Exg { this.reads - stack } else { this.reads };
                (this.loads, this.stores) = (op == Unlk, op == Pea || op == Link);
                if op == Pea {
                    this.writes = stack;
                }
            }
            (_, [sources @ .., target]) => {
                sources.iter().for_each(|source| this.read(source, size));
                this.read(target, if target.is_address() { Size::Long } else { size });
                this.write(target, size);
            }
            (_, []) => this.steers = true,
        }
        if matches!(op, Addx | Subx | Negx | Roxr) {
            this.reads |= Set::X;
        }
        this.writes |= flags_written(instruction);
        this
    }

    fn address(&mut self, operand: &Operand) {
        self.reads |= operand.registers();
        if operand.changes_its_register() {
            self.writes |= operand.registers();
        }
    }

    fn read(&mut self, operand: &Operand, size: Size) {
        match *operand {
            Operand::Direct(register) => self.reads |= Set::part(register, size),
            _ => self.address(operand),
        }
        self.loads |= operand.is_memory();
    }

    fn write(&mut self, operand: &Operand, size: Size) {
        match *operand {
            Operand::Direct(register) if register.is_data() => self.writes |= Set::part(register, size),
            Operand::Direct(_) | Operand::List(_) => self.writes |= operand.registers(),
            _ => self.address(operand),
        }
        self.stores |= operand.is_memory();
    }

    /// Whether two neighbours may change places.
    pub fn commutes_with(&self, other: &Self) -> bool {
        let blocks = |a: &Self, b: &Self| {
            a.steers || a.writes.meets(b.reads | b.writes) || a.stores && (b.loads || b.stores)
        };
        !blocks(self, other) && !blocks(other, self)
    }
}

/// The registers that a call or a return passes on.
fn passed(operands: &[Operand]) -> Set {
    match operands.last() {
        Some(&Operand::Parts(parts)) => parts,
        _ => Set::VOLATILE,
    }
}

/// The registers that a call may change. If they are known, they stand before those that it passes on.
pub fn destroyed(operands: &[Operand]) -> Set {
    match operands {
        [_, Operand::Parts(parts), _] => *parts,
        _ => Set::VOLATILE,
    }
}

/// `addx`, `subx` and `negx` only ever clear Z, so they don't count as setting it.
fn flags_written(instruction: &Instruction) -> Set {
    use Op::*;
    let to_address = instruction.operands.last().is_some_and(Operand::is_address);
    match instruction.op {
        Move | Add | Addq | Sub | Subq if to_address => Set::NONE,
        Add | Addq | Sub | Subq | Neg | Lsl | Lsr | Asr | Roxr | WriteFlags => Set::FLAGS,
        Addx | Subx | Negx => Set::FLAGS - Set::Z,
        Move | Moveq | Cmp | Tst | And | Or | Eor | Not | Clr | Ext | Swap | Rol | Ror => Set::NZVC,
        Mulu | Muls | Divu | Divs => Set::NZVC,
        Btst => Set::Z,
        _ => Set::NONE,
    }
}

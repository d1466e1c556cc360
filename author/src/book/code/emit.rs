//! One routine's statements to the core's instructions.

use super::simplify::simplified;
use super::tree::{Cell, Code, Statement, Target, Value};
use crate::pack::compress::Dictionary;
use questling_core::rules::book::instruction::{Comparison, Instruction, Operator};
use questling_core::rules::book::quick::Quick;
use questling_core::rules::book::state::{Mark, Place};

/// An address that is still to be filled in.
#[derive(Clone)]
pub struct Reference {
    /// Of the instruction that pushes it.
    offset: usize,
    pub target: Target,
    addend: i32,
    /// The next instruction calls it.
    is_call: bool,
}

/// A routine's instructions.
#[derive(Default)]
pub struct Emitted {
    pub bytes: Vec<u8>,
    pub references: Vec<Reference>,
}

impl Emitted {
    pub fn of(code: &Code, dictionary: &Dictionary, place_of: &dyn Fn(&Cell) -> Place) -> Self {
        let mut emitter = Emitter { out: Self::default(), dictionary, place_of, is_far: false };
        let mut rest = &code.0[..];
        while let [statement, others @ ..] = rest {
            if let Some((mark, more)) = marks_cleared_first(rest, place_of) {
                emitter.add_quick(Quick::ClearMarks { mark, more });
                rest = &others[more.into()..];
                continue;
            }
            rest = others;
            let blocks: Vec<Self> =
                statement.blocks().into_iter().map(|block| Self::of(block, dictionary, place_of)).collect();
            let (length, references) = (emitter.out.bytes.len(), emitter.out.references.len());
            emitter.statement(statement, &blocks);
            if emitter.is_far {
                emitter.out.bytes.truncate(length);
                emitter.out.references.truncate(references);
                emitter.statement(statement, &blocks);
                emitter.is_far = false;
            }
        }
        emitter.out
    }

    /// The routines that it calls, by their hashes.
    pub fn calls(&self) -> impl Iterator<Item = u64> {
        self.references.iter().filter_map(|reference| match &reference.target {
            Target::Routine(called) if reference.is_call => Some(called.hash),
            _ => None,
        })
    }

    /// Its bytes with the addresses filled in, and with the lengths of the routines that it calls.
    pub fn linked(&self, address_of: impl Fn(&Target) -> u32, length_of: impl Fn(u64) -> u16) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        for Reference { offset, target, addend, is_call } in &self.references {
            let mut filled = Vec::new();
            Instruction::Large(address_of(target).wrapping_add_signed(*addend) as i32).encode(&mut filled);
            if let (Target::Routine(called), true) = (target, is_call) {
                Instruction::Call(length_of(called.hash)).encode(&mut filled);
            }
            bytes[*offset..][..filled.len()].copy_from_slice(&filled);
        }
        bytes
    }
}

struct Emitter<'a> {
    out: Emitted,
    dictionary: &'a Dictionary,
    place_of: &'a dyn Fn(&Cell) -> Place,
    /// The present statement is too long for distances of one byte.
    is_far: bool,
}

/// When a jump is taken.
#[derive(Clone, Copy)]
enum When {
    Always,
    /// The number that it pops is 0.
    Zero,
    Test(Test),
}

/// A condition that one quick instruction can test.
#[derive(Clone, Copy)]
struct Test {
    place: Place,
    /// For a mark, it is only asked whether the value 1 passes.
    comparison: Comparison,
    number: i32,
}

impl Test {
    fn opposite(self) -> Self {
        Self { comparison: self.comparison.opposite(), ..self }
    }
}

impl When {
    /// A test keeps only the low byte of its distance.
    fn encode(self, distance: u16) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self {
            Self::Always => Quick::Jump { distance }.encode(&mut bytes),
            Self::Zero => Instruction::JumpIfZero(distance).encode(&mut bytes),
            Self::Test(Test { place, comparison, number }) => {
                let distance = distance as u8;
                let quick = match place {
                    Place::Slot(slot) => Quick::JumpIf { slot, comparison, number, distance },
                    Place::Mark(mark) => {
                        Quick::JumpIfMark { mark, is_set: comparison.holds(1, number), distance }
                    }
                };
                quick.encode(&mut bytes);
            }
        }
        bytes
    }
}

/// A jump whose target is still to come.
#[derive(Clone, Copy)]
struct Jump {
    when: When,
    /// The offset after it.
    end: usize,
}

impl Emitter<'_> {
    fn add(&mut self, instruction: Instruction) {
        instruction.encode(&mut self.out.bytes);
    }

    fn add_quick(&mut self, instruction: Quick) {
        instruction.encode(&mut self.out.bytes);
    }

    fn slot(&self, cell: &Cell) -> u16 {
        match (self.place_of)(cell) {
            Place::Slot(slot) => slot,
            Place::Mark(_) => unreachable!("a mark is only tested, or set to a constant"),
        }
    }

    fn simplified(&self, value: &Value) -> Value {
        simplified(value, &|cell| self.slot(cell))
    }

    fn jump(&mut self, when: When) -> Vec<Jump> {
        self.out.bytes.extend(when.encode(0));
        vec![Jump { when, end: self.out.bytes.len() }]
    }

    /// Makes the next instruction the target of some jumps.
    fn land(&mut self, jumps: Vec<Jump>) {
        for Jump { when, end } in jumps {
            let distance = self.out.bytes.len() - end;
            self.is_far |= matches!(when, When::Test(_)) && distance > u8::MAX.into();
            let bytes = when.encode(distance as u16);
            self.out.bytes[end - bytes.len()..end].copy_from_slice(&bytes);
        }
    }

    fn append(&mut self, block: &Emitted) {
        for reference in &block.references {
            let offset = self.out.bytes.len() + reference.offset;
            self.out.references.push(Reference { offset, ..reference.clone() });
        }
        self.out.bytes.extend(&block.bytes);
    }

    /// `blocks` are the statement's own, already emitted.
    fn statement(&mut self, statement: &Statement, blocks: &[Emitted]) {
        match statement {
            Statement::If(condition, _, otherwise) => {
                let mut jumps = self.branch(&self.simplified(condition), false);
                self.append(&blocks[0]);
                if !otherwise.0.is_empty() {
                    let past = self.jump(When::Always);
                    self.land(jumps);
                    jumps = past;
                    self.append(&blocks[1]);
                }
                self.land(jumps);
            }
            Statement::While(condition, _) => {
                let start = self.out.bytes.len();
                let exits = self.branch(&self.simplified(condition), false);
                self.append(&blocks[0]);
                let end = self.out.bytes.len() + Instruction::SHORTEST;
                self.add(Instruction::JumpBack((end - start) as u16));
                self.land(exits);
            }
            Statement::Set(cell, value) => self.set(cell, &self.simplified(value)),
            Statement::SetBits(cell, bits) => {
                self.add_quick(Quick::SetBits { slot: self.slot(cell), bits: *bits })
            }
            Statement::Text(text) => self.add(Instruction::Text(&self.dictionary.compress(text))),
            Statement::Space => self.add(Instruction::Space),
            Statement::Name(slot) => self.add(Instruction::Name(*slot)),
            Statement::Item(kind, Value::Number(0)) => self.add(Instruction::End(*kind)),
            Statement::Call(address) => {
                self.value(address);
                if let (Value::Address(..), Some(reference)) = (address, self.out.references.last_mut()) {
                    reference.is_call = true;
                }
                self.add(Instruction::Call(0));
            }
            Statement::Number(_) => self.with_values(statement, Instruction::Number),
            Statement::Bar(.., length) => self.with_values(statement, Instruction::Bar(*length)),
            Statement::Item(kind, _) => self.with_values(statement, Instruction::Item(*kind)),
            Statement::Tell(_) => self.with_values(statement, Instruction::Tell),
            Statement::Collect(_) => self.with_values(statement, Instruction::Collect),
            Statement::Include(_) => self.with_values(statement, Instruction::Include),
            Statement::Paint(_) => self.with_values(statement, Instruction::Paint),
            Statement::Offer(..) => self.with_values(statement, Instruction::Offer),
            Statement::Fighter(side, _) => self.with_values(statement, Instruction::Fighter(*side)),
        }
    }

    /// Pushes a statement's values, for an instruction that pops them.
    fn with_values(&mut self, statement: &Statement, instruction: Instruction) {
        for value in statement.values() {
            self.value(&self.simplified(value));
        }
        self.add(instruction);
    }

    fn set(&mut self, cell: &Cell, value: &Value) {
        match ((self.place_of)(cell), value) {
            (Place::Mark(mark), Value::Number(0)) => {
                return self.add_quick(Quick::ClearMarks { mark, more: 0 });
            }
            (Place::Mark(mark), Value::Number(_)) => return self.add_quick(Quick::SetMark { mark }),
            _ => {}
        }
        let slot = self.slot(cell);
        if let Some(number) = small_number(value) {
            self.add_quick(Quick::Set { slot, number });
        } else if let Some(number) = increase(cell, value) {
            self.add_quick(Quick::Increase { slot, number });
        } else if let Some((free, holds, bound)) = bounded_increase(cell, value) {
            self.set(cell, free);
            let is_within = self.branch(&cell.get().apply(holds, i32::from(bound)), true);
            self.add_quick(Quick::Set { slot, number: bound });
            self.land(is_within);
        } else {
            self.value(value);
            self.add(Instruction::Store(slot));
        }
    }

    /// Pushes a value.
    fn value(&mut self, value: &Value) {
        match value {
            Value::Number(number) => {
                self.add(small_number(value).map_or(Instruction::Large(*number), Instruction::Small));
            }
            Value::Cell(cell) if !cell.is_mark() => self.add(Instruction::Load(self.slot(cell))),
            Value::Slot(cell) => self.add(Instruction::Small(self.slot(cell) as i16)),
            Value::Address(target, addend) => {
                let offset = self.out.bytes.len();
                self.out.references.push(Reference {
                    offset,
                    target: target.clone(),
                    addend: *addend,
                    is_call: false,
                });
                self.add(Instruction::Large(0));
            }
            Value::Apply(operator, pair) => {
                self.value(&pair[0]);
                if let Some(number) = small_number(&pair[1]).and_then(|number| i8::try_from(number).ok()) {
                    return self.add(Instruction::ApplyWith(*operator, number));
                }
                self.value(&pair[1]);
                self.add(Instruction::Apply(*operator));
            }
            Value::Changed(cell) => self.add(Instruction::Changed((self.place_of)(cell))),
            Value::Collected(id) => {
                self.add(Instruction::Large(*id));
                self.add(Instruction::Collected);
            }
            Value::Once(cell, part) => {
                let is_known = self.branch(&cell.get(), true);
                self.value(part);
                self.add(Instruction::Store(self.slot(cell)));
                self.land(is_known);
                self.value(&cell.get());
            }
            Value::Cell(_) | Value::All(_) | Value::Any(_) | Value::Not(_) => {
                let fails = self.branch(value, false);
                self.add(Instruction::Small(1));
                let past = self.jump(When::Always);
                self.land(fails);
                self.add(Instruction::Small(0));
                self.land(past);
            }
        }
    }

    /// Jumps if the condition is as `sense` says, and otherwise goes on.
    fn branch(&mut self, condition: &Value, sense: bool) -> Vec<Jump> {
        if let Some(test) = self.test(condition) {
            let test = if sense { test } else { test.opposite() };
            if !self.is_far {
                return self.jump(When::Test(test));
            }
            // The opposite test skips a jump of any length.
            let near = self.jump(When::Test(test.opposite()));
            let far = self.jump(When::Always);
            self.land(near);
            return far;
        }
        match condition {
            Value::Number(number) if (*number != 0) == sense => self.jump(When::Always),
            Value::Number(_) => Vec::new(),
            Value::Not(part) => self.branch(part, !sense),
            Value::All(parts) | Value::Any(parts) => {
                // One false part decides "all", and one true part "any".
                let decisive = matches!(condition, Value::Any(_));
                let Some((last, others)) = parts.split_last() else {
                    return self.branch(&i32::from(!decisive).into(), sense);
                };
                let decided: Vec<Jump> = others.iter().flat_map(|part| self.branch(part, decisive)).collect();
                let jumps = self.branch(last, sense);
                if decisive == sense {
                    return [decided, jumps].concat();
                }
                self.land(decided);
                jumps
            }
            _ => {
                self.value(&if sense { opposite(condition) } else { condition.clone() });
                self.jump(When::Zero)
            }
        }
    }

    /// A condition as one test of a mark, or as one comparison of a slot with a number.
    fn test(&self, condition: &Value) -> Option<Test> {
        let (cell, operator, number) = match (condition, condition.parts()) {
            (Value::Cell(cell), _) => (cell, Operator::Unequal, 0),
            (Value::Apply(operator, _), [Value::Cell(cell), Value::Number(number)]) if !cell.is_mark() => {
                (cell, *operator, *number)
            }
            _ => return None,
        };
        Some(Test { place: (self.place_of)(cell), comparison: operator.comparison()?, number })
    }
}

/// The mark that the first statement clears, and how many of the next ones clear the marks after it in its slot.
fn marks_cleared_first(statements: &[Statement], place_of: &dyn Fn(&Cell) -> Place) -> Option<(Mark, u8)> {
    let mut marks = statements.iter().map_while(|statement| match statement {
        Statement::Set(cell, Value::Number(0)) => match place_of(cell) {
            Place::Mark(mark) => Some(mark),
            Place::Slot(_) => None,
        },
        _ => None,
    });
    let first = marks.next()?;
    let following = first.number() + 1..(first.number() + 1).next_multiple_of(Mark::IN_A_SLOT);
    let more = marks.zip(following).take_while(|(mark, number)| mark.number() == *number).count();
    Some((first, more as u8))
}

/// A value that is 0 just where the condition holds.
fn opposite(condition: &Value) -> Value {
    if let Value::Apply(operator, pair) = condition
        && let Some(opposite) = operator.comparison().and_then(|it| it.opposite().operator())
    {
        return Value::Apply(opposite, pair.clone());
    }
    condition.clone().is(0)
}

fn small_number(value: &Value) -> Option<i16> {
    match value {
        Value::Number(number) => i16::try_from(*number).ok(),
        _ => None,
    }
}

/// The small number by which a value is higher than a cell, if it has that form.
fn increase(cell: &Cell, value: &Value) -> Option<i16> {
    match (value, value.parts()) {
        (Value::Apply(Operator::Add, _), [Value::Cell(same), amount]) if same == cell => small_number(amount),
        _ => None,
    }
}

/// For such an increase that is held within small bounds: the value without its last bound, how the
/// result must compare with that bound, and the bound.
fn bounded_increase<'v>(cell: &Cell, value: &'v Value) -> Option<(&'v Value, Operator, i16)> {
    let (holds, [free, bound]) = match value {
        Value::Apply(Operator::Min, pair) => (Operator::AtMost, &**pair),
        Value::Apply(Operator::Max, pair) => (Operator::AtLeast, &**pair),
        _ => return None,
    };
    let is_quick = increase(cell, free).is_some() || bounded_increase(cell, free).is_some();
    Some((free, holds, small_number(bound)?)).filter(|_| is_quick)
}

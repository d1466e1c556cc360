//! One routine's statements to the core's instructions.

use super::tree::{Cell, Code, Statement, Target, Value};
use crate::pack::Fields;
use crate::pack::compress::Dictionary;
use questling_core::book::code::operator::{ADD, EQUAL, GREATER, LESS};
use questling_core::book::code::{op, quick};
use questling_core::book::save::flag;
use std::ops::Range;

/// An address that is still to be filled in.
#[derive(Clone)]
pub struct Reference {
    pub offset: usize,
    pub target: Target,
    pub addend: i32,
    pub is_call: bool,
}

/// A routine's instructions.
pub struct Emitted {
    pub bytes: Vec<u8>,
    pub references: Vec<Reference>,
}

impl Emitted {
    /// The routines that it calls, by their hashes.
    pub fn calls(&self) -> impl Iterator<Item = u64> {
        self.references.iter().filter_map(|reference| match &reference.target {
            Target::Routine(called) if reference.is_call => Some(called.hash),
            _ => None,
        })
    }
}

pub struct Emitter<'a> {
    pub out: Fields,
    pub references: Vec<Reference>,
    dictionary: &'a Dictionary,
    /// The number of a cell's slot or mark.
    number_of: &'a dyn Fn(&Cell) -> u16,
    /// The present statement is too long for distances of one byte.
    is_far: bool,
}

/// A jump whose target is still to come: where its distance lies, and where it ends.
type Jumps = Vec<(Range<usize>, usize)>;

impl<'a> Emitter<'a> {
    pub fn of(code: &Code, dictionary: &'a Dictionary, number_of: &'a dyn Fn(&Cell) -> u16) -> Self {
        let mut this =
            Self { out: Fields::default(), references: Vec::new(), dictionary, number_of, is_far: false };
        for statement in &code.0 {
            let blocks: Vec<Self> =
                statement.blocks().into_iter().map(|block| Self::of(block, dictionary, number_of)).collect();
            let (length, references) = (this.out.0.len(), this.references.len());
            this.statement(statement, &blocks);
            if this.is_far {
                this.out.0.truncate(length);
                this.references.truncate(references);
                this.statement(statement, &blocks);
                this.is_far = false;
            }
        }
        this
    }

    fn op(&mut self, op: u8, operand: u16) {
        self.out.u8(op).u16(operand);
    }

    fn on_slot(&mut self, op: u8, cell: &Cell) -> &mut Fields {
        self.out.u16(u16::from(op) << 8 | (self.number_of)(cell))
    }

    fn on_mark(&mut self, op: u8, cell: &Cell) {
        let mark = (self.number_of)(cell);
        self.out.bytes(&[op, (mark / 32) as u8, (mark % 32) as u8, 0]);
    }

    /// For the instruction just written, which ends in a distance of 16 bits.
    fn long_jump(&self) -> Jumps {
        vec![(self.out.0.len() - 2..self.out.0.len(), self.out.0.len())]
    }

    fn jump(&mut self) -> Jumps {
        self.out.bytes(&[quick::JUMP, 0, 0, 0]);
        self.long_jump()
    }

    fn land(&mut self, jumps: Jumps) {
        for (field, end) in jumps {
            let distance = ((self.out.0.len() - end) as u16).to_be_bytes();
            self.is_far |= field.len() == 1 && distance[0] > 0;
            self.out.0[field.clone()].copy_from_slice(&distance[2 - field.len()..]);
        }
    }

    fn append(&mut self, block: &Self) {
        let moved = |reference: &Reference| Reference {
            offset: reference.offset + self.out.0.len(),
            ..reference.clone()
        };
        self.references.extend(block.references.iter().map(moved));
        self.out.bytes(&block.out.0);
    }

    fn statement(&mut self, statement: &Statement, blocks: &[Self]) {
        let (op, operand) = match statement {
            Statement::If(condition, _, otherwise) => {
                let mut jumps = self.branch(condition, false);
                self.append(&blocks[0]);
                if !otherwise.0.is_empty() {
                    let past = self.jump();
                    self.land(std::mem::replace(&mut jumps, past));
                    self.append(&blocks[1]);
                }
                return self.land(jumps);
            }
            Statement::While(condition, _) => {
                let (start, out) = (self.out.0.len(), self.branch(condition, false));
                self.append(&blocks[0]);
                self.op(op::JUMP_BACK, (self.out.0.len() + 3 - start) as u16);
                return self.land(out);
            }
            Statement::Text(text) => {
                let packed = self.dictionary.compress(text);
                self.out.u8(op::TEXT).u16(packed.len() as u16).bytes(&packed);
                return;
            }
            Statement::Set(cell, value) if cell.is_mark() => {
                let Value::Number(number) = value else { unreachable!("marks are set to constants") };
                return self.on_mark(if *number == 0 { quick::CLEAR_MARK } else { quick::SET_MARK }, cell);
            }
            Statement::Set(cell, value) => match assignment(cell, value) {
                Some((op, number)) => {
                    self.on_slot(op, cell).u16(number);
                    return;
                }
                None => (op::STORE, (self.number_of)(cell)),
            },
            Statement::SetBits(cell, bits) => {
                self.on_slot(quick::SET_BITS, cell).u16(*bits);
                return;
            }
            Statement::Space => (op::SPACE, 0),
            Statement::Item(kind, Value::Number(0)) => return self.op(op::END, (*kind).into()),
            Statement::Call(_) => (op::CALL, 0),
            Statement::Number(_) => (op::NUMBER, 0),
            Statement::Name(slot) => (op::NAME, *slot),
            Statement::Bar(.., length) => (op::BAR, *length),
            Statement::Item(kind, _) => (op::ITEM, (*kind).into()),
            Statement::Tell(_) => (op::TELL, 0),
            Statement::Offer(..) => (op::OFFER, 0),
            Statement::Fighter(side, _) => (op::FIGHTER, *side),
        };
        statement.values().into_iter().for_each(|value| self.value(value));
        if let (Statement::Call(Value::Address(..)), Some(reference)) =
            (statement, self.references.last_mut())
        {
            reference.is_call = true;
        }
        self.op(op, operand);
    }

    fn value(&mut self, value: &Value) {
        match value {
            Value::Number(number) if i16::try_from(*number).is_ok() => self.op(op::SMALL, *number as u16),
            Value::Number(number) => _ = self.out.u8(op::LARGE).u32(*number as u32),
            Value::Cell(cell) if !cell.is_mark() => self.op(op::LOAD, (self.number_of)(cell)),
            Value::Slot(cell) => self.op(op::SMALL, (self.number_of)(cell)),
            Value::Address(target, addend) => {
                self.references.push(Reference {
                    offset: self.out.0.len() + 1,
                    target: target.clone(),
                    addend: *addend,
                    is_call: false,
                });
                self.out.u8(op::LARGE).u32(0);
            }
            Value::Apply(operator, pair) => {
                pair.iter().for_each(|part| self.value(part));
                self.op(op::APPLY, *operator);
            }
            Value::Changed(cell) => {
                self.op(op::CHANGED, (self.number_of)(cell) | if cell.is_mark() { flag::MARK } else { 0 })
            }
            Value::Once(cell, part) => {
                let is_known = self.branch(&cell.get(), true);
                self.value(part);
                self.op(op::STORE, (self.number_of)(cell));
                self.land(is_known);
                self.value(&cell.get());
            }
            Value::Cell(_) | Value::All(_) | Value::Any(_) | Value::Not(_) => {
                let fails = self.branch(value, false);
                self.op(op::SMALL, 1);
                let past = self.jump();
                self.land(fails);
                self.op(op::SMALL, 0);
                self.land(past);
            }
        }
    }

    /// Jumps if the condition is as `sense` says, and otherwise goes on.
    fn branch(&mut self, condition: &Value, sense: bool) -> Jumps {
        if let Some((cell, cases, number)) = comparison(condition) {
            let opposite = cases ^ (LESS | EQUAL | GREATER);
            let op = quick::JUMP_IF | (if sense != self.is_far { cases } else { opposite }) as u8;
            let field = self.out.0.len() + 3;
            match i8::try_from(number) {
                _ if cell.is_mark() => self.on_mark(
                    if sense != self.is_far { quick::JUMP_IF_MARK } else { quick::JUMP_UNLESS_MARK },
                    cell,
                ),
                Ok(small) => _ = self.on_slot(op, cell).bytes(&[small as u8, 0]),
                Err(_) => _ = self.on_slot(op | quick::WIDE, cell).u16(0).u32(number as u32),
            }
            let near = vec![(field..field + 1, self.out.0.len())];
            if !self.is_far {
                return near;
            }
            // The opposite test has skipped a jump of any length.
            let far = self.jump();
            self.land(near);
            return far;
        }
        match condition {
            Value::Not(part) => self.branch(part, !sense),
            Value::All(parts) | Value::Any(parts) => {
                // One false part decides "all", and one true part "any".
                let decisive = matches!(condition, Value::Any(_));
                let Some((last, others)) = parts.split_last() else {
                    return self.branch(&i32::from(!decisive).into(), sense);
                };
                let decided: Jumps = others.iter().flat_map(|part| self.branch(part, decisive)).collect();
                let jumps = self.branch(last, sense);
                if decisive == sense {
                    return [decided, jumps].concat();
                }
                self.land(decided);
                jumps
            }
            _ => {
                self.value(&if sense { condition.clone().is(0) } else { condition.clone() });
                self.op(op::JUMP_IF_ZERO, 0);
                self.long_jump()
            }
        }
    }
}

fn short(value: &Value) -> Option<u16> {
    if let Value::Number(number) = value {
        i16::try_from(*number).ok().map(|number| number as u16)
    } else {
        None
    }
}

/// A condition as one test of a mark, or as one comparison of a slot with a number.
fn comparison(condition: &Value) -> Option<(&Cell, u16, i32)> {
    match (condition, condition.parts()) {
        (Value::Cell(cell), _) => Some((cell, LESS | GREATER, 0)),
        (Value::Apply(cases @ LESS.., _), [Value::Cell(cell), Value::Number(number)]) if !cell.is_mark() => {
            Some((cell, *cases, *number))
        }
        _ => None,
    }
}

/// The one instruction that gives a slot a value, and its number.
fn assignment(cell: &Cell, value: &Value) -> Option<(u8, u16)> {
    match value {
        Value::Apply(ADD, pair) if matches!(&pair[0], Value::Cell(same) if same == cell) => {
            Some((quick::INCREASE, short(&pair[1])?))
        }
        _ => Some((quick::SET, short(value)?)),
    }
}

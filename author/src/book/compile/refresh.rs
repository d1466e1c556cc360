//! Lets a section's texts and links follow what a button changes.
//!
//! A section decides its conditions and placeholders as it is entered, and keeps the results as
//! notes. After a button, each note that reads a changed value is worked out again. It gets the new
//! value of what has changed, the value that it saw of all else, and the dice that it rolled.

use super::compiler::Compiler;
use super::conditional::{by_section, calling};
use crate::book::code::{Cell, Code, Kind, Value, code};
use crate::book::model::{Section, Step};
use questling_core::bytes::id;
use questling_core::rules::book::instruction::Operator;
use std::collections::{BTreeMap, BTreeSet};

/// A section's notes, in a form that can be worked out again.
#[derive(Default)]
pub struct Notes {
    /// For each of the section's notes, the code that takes it.
    pub taking: Vec<Code>,
    /// Gives a game that was saved with another edition of the book what `refresh` needs.
    pub catch_up: Code,
    /// Runs after a button.
    pub refresh: Code,
}

/// The cells in which a section keeps what its notes have seen.
#[derive(Default)]
struct Memory {
    /// Each copy, with the cell that it is of.
    copies: Vec<(Cell, Cell)>,
    /// By the cell that they are of, the copies that no function has outdated so far.
    current: BTreeMap<Cell, Cell>,
    dice: Vec<Cell>,
}

impl Memory {
    /// The copy of a cell. The code that makes a new one goes to `out`.
    fn copy(&mut self, cell: &Cell, out: &mut Code) -> Cell {
        let copy = self.current.entry(cell.clone()).or_insert_with(|| {
            let copy = Kind::Passing.cell(format!("seen/{}", self.copies.len()));
            out.set(&copy, cell.get());
            self.copies.push((copy.clone(), cell.clone()));
            copy
        });
        copy.clone()
    }

    /// A roll that is made once. The code that forgets an earlier section's goes to `out`.
    fn roll(&mut self, roll: &Value, out: &mut Code) -> Value {
        let result = Kind::Passing.cell(format!("rolled/{}", self.dice.len()));
        out.set(&result, 0);
        self.dice.push(result.clone());
        Value::Once(result, Box::new(roll.clone()))
    }

    /// Tells apart two editions that keep other things in the same cells.
    fn layout(&self) -> i32 {
        let names: Vec<&str> = self.copies.iter().map(|(_, cell)| &*cell.name).collect();
        id(format!("{} {}", self.dice.len(), names.join("\n")).as_bytes()) as i32
    }
}

/// The cells that a note reads, other than its own.
fn inputs(note: &Code) -> BTreeSet<Cell> {
    let mut cells = BTreeSet::new();
    note.visit(&mut |statement| cells.extend(statement.values().into_iter().flat_map(Value::cells)));
    &cells - &note.written()
}

impl Compiler<'_> {
    /// All that pressing a button or choosing in a view may change, the story's answer included.
    fn changed_by_buttons(&self) -> &BTreeSet<Cell> {
        self.changed_by_buttons.get_or_init(|| {
            let mut pressed = Code::default();
            for button in &self.world.buttons {
                self.run_here(&mut pressed, button.script);
            }
            for routine in self.views().named_routines() {
                pressed.add(&routine.code);
            }
            if !self.world.buttons.is_empty() || !self.views().0.is_empty() {
                pressed.add(&self.turn());
            }
            pressed.written()
        })
    }

    pub(super) fn notes(&self, number: i32, section: &Section) -> Notes {
        let mut notes = Notes::default();
        if let Some(passage) = &section.passage {
            let has_buttons = !self.changed_by_buttons().is_empty();
            notes.refresh = if has_buttons { passage.refresh.clone() } else { Code::default() };
            notes.taking = section.notes().cloned().collect();
            return notes;
        }
        let mut memory = Memory::default();
        let mut again = Code::default();
        let may_change = |cell: &&Cell| self.changed_by_buttons().contains(cell);
        for step in &section.steps {
            let Step::Note(note) = step else {
                if !memory.current.is_empty() {
                    let changed = code(|effect| self.effect(effect, step, number, section)).written();
                    memory.current.retain(|cell, _| !changed.contains(cell));
                }
                continue;
            };
            let inputs = inputs(note);
            let changes: Vec<Value> = inputs.iter().filter(may_change).cloned().map(Value::Changed).collect();
            if changes.is_empty() {
                notes.taking.push(note.clone());
                continue;
            }
            let mut taking = Code::default();
            let repeatable = note.replaced(&mut |value| match value {
                // A note with one input is only worked out again when that has changed.
                Value::Cell(cell) if inputs.len() > 1 && inputs.contains(cell) => {
                    Some(memory.copy(cell, &mut taking).get())
                }
                Value::Apply(Operator::Roll, _) => Some(memory.roll(value, &mut taking)),
                _ => None,
            });
            taking.add(&repeatable);
            notes.taking.push(taking);
            again.add_if(Value::Any(changes), &repeatable);
        }
        for (copy, cell) in memory.copies.iter().filter(|(_, cell)| may_change(&cell)) {
            notes.refresh.set_if(Value::Changed(cell.clone()), copy, cell.get());
        }
        notes.refresh.add(&again);
        if let Some(last) = notes.taking.last_mut()
            && !(memory.copies.is_empty() && memory.dice.is_empty())
        {
            let layout = Kind::Passing.cell("seen/layout");
            last.set(&layout, memory.layout());
            notes.catch_up.when(!layout.get().is(memory.layout()), |other| {
                for (copy, cell) in &memory.copies {
                    other.set(copy, cell.get());
                }
                for result in &memory.dice {
                    other.set(result, 0);
                }
                other.set(&layout, memory.layout());
            });
        }
        notes
    }

    /// What follows a button that stays in the section. A text that has come to show may name someone.
    pub(super) fn refresh(&self) -> Code {
        let mut cases = Vec::new();
        for (&number, section) in &self.text.sections {
            let mut refresh = self.notes(number, section).refresh;
            if !refresh.0.is_empty() {
                for presence in self.present_in(number, section) {
                    if !presence.is_certain() {
                        refresh.when(presence.condition, |out| self.meet(out, presence.person));
                    }
                }
                cases.push((number, calling(&refresh)));
            }
        }
        by_section(&cases)
    }
}

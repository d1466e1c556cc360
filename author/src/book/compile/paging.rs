//! Lists that show a page at a time.
//!
//! For a later page, the core runs the list from its start and drops the earlier rows. To spare it
//! that, a long list is cut into groups. One that lies wholly before the page only counts its rows.

use super::conditional::calling;
use crate::book::code::{Cell, Code, Statement, Target, Value};
use questling_core::rules::book::state::slot;
use std::collections::BTreeSet;

/// A group ends once it can have so many rows.
const ROWS_A_GROUP: i32 = 6;
/// A group of more bytes than this is only read when it shows.
const LONGEST_INLINE: usize = 150;

/// How many rows some code makes.
#[derive(Default)]
struct RowCount {
    /// It makes so many in any case.
    certain: i32,
    /// Subtracts the others from the rows that are to be skipped.
    of_others: Code,
    most: i32,
}

fn to_skip() -> Cell {
    Cell::fixed(slot::TO_SKIP)
}

impl RowCount {
    /// Returns `None` if only running the code can tell, since it depends on the cells that the code itself sets.
    fn of(code: &Code, own_cells: &BTreeSet<Cell>) -> Option<Self> {
        let mut count = Self::default();
        for statement in &code.0 {
            match statement {
                Statement::Item(..) => count.add(&Self { certain: 1, most: 1, ..Self::default() }),
                Statement::Call(Value::Address(Target::Routine(called), _)) => {
                    count.add(&Self::of(&called.code, own_cells)?);
                }
                Statement::If(condition, then, otherwise) => {
                    let either =
                        Self::either(condition, Self::of(then, own_cells)?, Self::of(otherwise, own_cells)?);
                    let is_known = !condition.has_dice()
                        && condition.cells().iter().all(|cell| !own_cells.contains(cell));
                    if either.certain < either.most && !is_known {
                        return None;
                    }
                    count.add(&either);
                }
                Statement::Call(_) | Statement::While(..) => return None,
                _ => {}
            }
        }
        Some(count)
    }

    fn either(condition: &Value, mut then: Self, mut otherwise: Self) -> Self {
        let certain = then.certain.min(otherwise.certain);
        then.certain -= certain;
        otherwise.certain -= certain;
        let mut of_others = Code::default();
        of_others.add_either(condition.clone(), &then.subtraction(), &otherwise.subtraction());
        Self { certain, of_others, most: then.most.max(otherwise.most) }
    }

    fn add(&mut self, more: &Self) {
        self.certain += more.certain;
        self.of_others.add(&more.of_others);
        self.most += more.most;
    }

    /// Subtracts all from the rows that are to be skipped.
    fn subtraction(&self) -> Code {
        let mut out = self.of_others.clone();
        if self.certain > 0 {
            out.increase(&to_skip(), -self.certain);
        }
        out
    }
}

/// The code of a whole list, from that of its parts.
pub fn paged(parts: &[Code]) -> Code {
    let mut out = Code::default();
    let mut group = Code::default();
    let mut rows = RowCount::default();
    for (index, part) in parts.iter().enumerate() {
        group.add(part);
        let count = RowCount::of(part, &part.written());
        // No page follows the last group.
        let Some(count) = count.filter(|_| index + 1 < parts.len()) else {
            out.add(&std::mem::take(&mut group));
            rows = RowCount::default();
            continue;
        };
        rows.add(&count);
        if rows.most >= ROWS_A_GROUP {
            let shown = if group.size() > LONGEST_INLINE { calling(&group) } else { group };
            out.add_either(to_skip().get().at_least(rows.most), &rows.subtraction(), &shown);
            (group, rows) = Default::default();
        }
    }
    out
}

//! Gives each cell of a program a slot or a mark, and names those for saved games.

use super::tree::{Cell, Kind, Routine, Statement, Value};
use questling_core::bytes::id;
use questling_core::rules::book::save::{LASTING, TableRow};
use questling_core::rules::book::state::{FLEETING_MARKS, MAX_MARKS, MAX_SLOTS, Mark, Place, slot};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The slot or mark of each cell.
pub type Places = BTreeMap<Cell, Place>;

/// A result that nothing reads has no place of its own.
pub fn place_of(places: &Places, cell: &Cell) -> Place {
    match cell.kind {
        Kind::Fixed(slot) => Place::Slot(slot),
        Kind::FixedMark(number) => Place::Mark(Mark::new(number)),
        _ => places.get(cell).copied().unwrap_or(Place::Slot(slot::UNUSED)),
    }
}

pub fn place_cells(routines: &[Arc<Routine>]) -> Result<Places, String> {
    let (mut cells, mut cleared) = (BTreeSet::new(), Vec::new());
    for Routine { code, .. } in routines.iter().map(|routine| &**routine) {
        code.visit_values(|value| match value {
            Value::Cell(cell) => _ = cells.insert(cell.clone()),
            Value::Slot(cell) if cell.kind != Kind::Result => _ = cells.insert(cell.clone()),
            _ => {}
        });
        code.visit(&mut |statement| match statement {
            Statement::Set(cell, Value::Number(0)) if cell.is_mark() => cleared.push(cell.clone()),
            Statement::Set(cell, _) if cell.kind != Kind::Result => _ = cells.insert(cell.clone()),
            _ => {}
        });
    }
    let mut free = [slot::FIRST_FREE..MAX_SLOTS as u16, FLEETING_MARKS..MAX_MARKS, 32..FLEETING_MARKS];
    let limits = free.clone().map(|range| range.len());
    let mut places = Places::new();
    // Marks lie in the order in which they are cleared, so that one instruction can clear several.
    for cell in cleared.into_iter().chain(cells) {
        let (range, what) = match cell.kind {
            _ if places.contains_key(&cell) => continue,
            Kind::Fixed(_) | Kind::FixedMark(_) => continue,
            Kind::Mark => (1, "rewards, events and other things that happen once"),
            Kind::Fleeting => (2, "things that can happen in one turn"),
            _ => (0, "values"),
        };
        let number =
            free[range].next().ok_or_else(|| format!("it has more than {} {what} to keep", limits[range]))?;
        let place = if cell.is_mark() { Place::Mark(Mark::new(number)) } else { Place::Slot(number) };
        places.insert(cell, place);
    }
    Ok(places)
}

/// What saved games call each slot and mark.
pub fn id_table(places: &Places, stamp: u32) -> Result<Vec<u8>, String> {
    let mut table = BTreeMap::new();
    let mut add = |name: String, is_lasting: bool, place: Place, is_always_saved: bool| {
        let id = id(name.as_bytes()) << 1 | if is_lasting { LASTING } else { 0 };
        match table.insert(id, (name.clone(), TableRow { id, place, is_always_saved })) {
            Some((other, _)) => {
                Err(format!("by a rare chance, saved games can't tell {name} from {other}; rename one"))
            }
            None => Ok(()),
        }
    };
    for slot in 0..slot::ADDRESS {
        add(format!("core/{slot}"), false, Place::Slot(slot), false)?;
    }
    // These hold addresses, which are only for this build of the book.
    for slot in slot::TOLD..slot::IS_ENTERING {
        add(format!("core/{stamp}/{slot}"), false, Place::Slot(slot), false)?;
    }
    for (cell, &place) in places {
        let is_lasting = !matches!(cell.kind, Kind::Passing | Kind::Fleeting);
        add(cell.name.to_string(), is_lasting, place, cell.kind == Kind::Preset)?;
    }
    Ok(table.values().flat_map(|(_, row)| row.encode()).collect())
}

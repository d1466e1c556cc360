//! Gives a program its slots and addresses, and writes it into a pack.

use super::emit::{Emitted, Emitter, Reference};
use super::resident::Resident;
use super::tree::{Cell, Code, Kind, Routine, Statement, Target, Value};
use crate::pack::compress::Dictionary;
use crate::pack::picture::Indexed;
use crate::pack::{Builder, Fields};
use questling_core::book::code::{ENTRIES, Entry, RESIDENT, TABS};
use questling_core::book::save::flag;
use questling_core::book::state::{FLEETING_MARKS, MAX_MARKS, MAX_SLOTS, slot};
use questling_core::bytes::id;
use questling_core::pack::{CHUNK_HEADER, MAX_CHUNK};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// What runs for every page stays in memory, for as long as there is room. So does the start of each tab.
const BUSY: [Entry; 5] = [Entry::Turn, Entry::Tail, Entry::Frame, Entry::Pinned, Entry::Party];

/// One edition of a book.
pub struct Program {
    pub entries: Vec<(Entry, Code)>,
    pub sections: BTreeMap<i32, Code>,
    /// Routines that most sections call.
    pub common: Vec<Code>,
}

/// The pictures of a book, which its editions share.
pub struct Gallery<'a> {
    pub draw: &'a dyn Fn(&str, [u16; 2]) -> Indexed,
    pub offsets: HashMap<(String, [u16; 2]), u32>,
}

/// The number of each cell's slot or mark.
pub type Numbers = BTreeMap<Cell, u16>;

/// Returns the offset of the edition, or else which limit it has passed.
pub fn assemble(
    program: &Program,
    pack: &mut Builder,
    gallery: &mut Gallery,
) -> Result<(u32, Numbers), String> {
    let entries: Vec<(Entry, Arc<Routine>)> = program
        .entries
        .iter()
        .filter(|(_, code)| !code.0.is_empty())
        .map(|(entry, code)| (*entry, code.routine()))
        .collect();
    let sections: BTreeMap<i32, Arc<Routine>> =
        program.sections.iter().map(|(&number, code)| (number, code.routine())).collect();
    let routines = all_routines(entries.iter().map(|(_, routine)| routine).chain(sections.values()));
    let numbers = number_cells(&routines)?;
    let mut texts = Vec::new();
    for routine in &routines {
        routine.code.visit(&mut |statement| {
            texts.extend(if let Statement::Text(text) = statement { Some(text.clone()) } else { None })
        });
    }
    let dictionary = Dictionary::learn(&texts);
    let number_of = |cell: &Cell| {
        if let Kind::Fixed(slot) | Kind::FixedMark(slot) = cell.kind {
            slot
        } else {
            numbers.get(cell).copied().unwrap_or(slot::UNUSED)
        }
    };
    let emit = |routine: &Arc<Routine>| {
        let emitter = Emitter::of(&routine.code, &dictionary, &number_of);
        (routine.hash, Emitted { bytes: emitter.out.0, references: emitter.references })
    };
    let mut emitted: HashMap<u64, Emitted> = routines.iter().map(emit).collect();

    let hashes = |wanted: &[Entry]| -> Vec<u64> {
        entries.iter().filter(|(entry, _)| wanted.contains(entry)).map(|(_, routine)| routine.hash).collect()
    };
    let mut resident = Resident::default();
    resident.add_callees(
        program.common.iter().map(|code| code.routine().hash).chain(hashes(&BUSY)),
        &hashes(&TABS),
        &emitted,
    );
    resident.add_pictures(&hashes(&[Entry::Frame, Entry::Pinned, Entry::Party]), &emitted, gallery.draw);
    // What a page names lies anywhere on the disk, so the smallest take the room that is left.
    let is_page: HashSet<u64> = sections
        .values()
        .chain(entries.iter().map(|(_, routine)| routine))
        .map(|routine| routine.hash)
        .collect();
    let mut others: Vec<u64> =
        routines.iter().map(|routine| routine.hash).filter(|hash| !is_page.contains(hash)).collect();
    others.sort_by_key(|hash| emitted[hash].bytes.len());
    others.into_iter().for_each(|hash| resident.add(hash, &emitted));
    let (mut addresses, length) = (resident.routines.clone(), resident.block.0.len());
    if routines.iter().any(|routine| room(routine.hash, &emitted, &addresses) > MAX_CHUNK) {
        return Err("an event or a section does too much at once".into());
    }

    let head = pack.chunk(&[0; 14 + 4 * ENTRIES]);
    let halves =
        [length.min(MAX_CHUNK), length.saturating_sub(MAX_CHUNK)].map(|length| pack.chunk(&vec![0; length]));
    let stored_dictionary = pack.chunk(&dictionary.to_bytes());
    for routine in &routines {
        addresses.entry(routine.hash).or_insert_with(|| pack.chunk(&emitted[&routine.hash].bytes));
        for Reference { target, .. } in &emitted[&routine.hash].references {
            if let Target::Picture(name, size) = target
                && !resident.pictures.contains_key(&(name.clone(), *size))
            {
                gallery
                    .offsets
                    .entry((name.clone(), *size))
                    .or_insert_with(|| pack.picture(&(gallery.draw)(name, *size)));
            }
        }
    }
    let lengths: HashMap<u64, u16> =
        emitted.iter().map(|(&hash, routine)| (hash, routine.bytes.len() as u16)).collect();
    for (hash, Emitted { bytes, references }) in &mut emitted {
        for Reference { offset, target, addend, is_call } in references {
            if let (Target::Routine(called), true) = (&*target, *is_call) {
                // The call follows the address, and its operand follows its op.
                bytes[*offset + 5..][..2].copy_from_slice(&lengths[&called.hash].to_be_bytes());
            }
            let address = match target {
                Target::Section(number) => addresses[&sections[number].hash],
                Target::Routine(routine) => addresses[&routine.hash],
                Target::Picture(name, size) => {
                    let key = (name.clone(), *size);
                    resident.pictures.get(&key).copied().unwrap_or_else(|| gallery.offsets[&key])
                }
            };
            bytes[*offset..][..4].copy_from_slice(&address.wrapping_add_signed(*addend).to_be_bytes());
        }
        match addresses[hash].checked_sub(RESIDENT) {
            Some(place) => resident.block.0[place as usize + 2..][..bytes.len()].copy_from_slice(bytes),
            None => pack.replace(addresses[hash], bytes),
        }
    }
    let (first, second) = resident.block.0.split_at(length.min(MAX_CHUNK));
    pack.replace(halves[0], first);
    pack.replace(halves[1], second);

    // The core takes a stamp of 0 for "no pack".
    let (stamp, table) = (id(&pack.bytes[head as usize..]).max(1), pack.bytes.len() as u32);
    for chunk in id_table(&numbers, stamp)?.chunks(6 * 1000).chain([&[][..]]) {
        pack.chunk(chunk);
    }
    let slots = numbers.iter().filter(|(cell, _)| !cell.is_mark()).count() as u16 + slot::FIRST_FREE;
    let mut fields = Fields::default();
    fields.u32(stamp).u16(slots).u32(stored_dictionary).u32(table);
    for place in 0..ENTRIES {
        fields.u32(
            entries
                .iter()
                .find(|(entry, _)| *entry as usize == place)
                .map_or(0, |(_, routine)| addresses[&routine.hash]),
        );
    }
    pack.replace(head, &fields.0);
    Ok((head, numbers))
}

/// Each routine once, followed by those that it names, so that they lie near it on the disk.
fn all_routines<'a>(roots: impl DoubleEndedIterator<Item = &'a Arc<Routine>>) -> Vec<Arc<Routine>> {
    let (mut waiting, mut seen, mut all) =
        (roots.rev().cloned().collect::<Vec<_>>(), HashSet::new(), Vec::new());
    while let Some(routine) = waiting.pop() {
        if seen.insert(routine.hash) {
            let start = waiting.len();
            each_value(&routine.code, |value| {
                if let Value::Address(Target::Routine(named), _) = value {
                    waiting.push(named.clone());
                }
            });
            waiting[start..].reverse();
            all.push(routine);
        }
    }
    all
}

fn each_value(code: &Code, mut visit: impl FnMut(&Value)) {
    code.visit(&mut |statement| statement.values().iter().for_each(|value| value.visit(&mut visit)));
}

fn number_cells(routines: &[Arc<Routine>]) -> Result<Numbers, String> {
    let mut cells = BTreeSet::new();
    for Routine { code, .. } in routines.iter().map(|routine| &**routine) {
        each_value(code, |value| match value {
            Value::Cell(cell) => _ = cells.insert(cell.clone()),
            Value::Slot(cell) if cell.kind != Kind::Result => _ = cells.insert(cell.clone()),
            _ => {}
        });
        code.visit(&mut |statement| match statement {
            Statement::Set(cell, _) if cell.kind != Kind::Result => _ = cells.insert(cell.clone()),
            _ => {}
        });
    }
    let mut free = [slot::FIRST_FREE..MAX_SLOTS as u16, FLEETING_MARKS..MAX_MARKS, 32..FLEETING_MARKS];
    let limits = free.clone().map(|range| range.len());
    let number = |cell: Cell| {
        let (place, what) = match cell.kind {
            Kind::Mark => (1, "rewards, events and other things that happen once"),
            Kind::Fleeting => (2, "things that can happen in one turn"),
            _ => (0, "values"),
        };
        Ok((
            cell,
            free[place].next().ok_or_else(|| format!("it has more than {} {what} to keep", limits[place]))?,
        ))
    };
    cells
        .into_iter()
        .filter(|cell| !matches!(cell.kind, Kind::Fixed(_) | Kind::FixedMark(_)))
        .map(number)
        .collect()
}

/// How much of the core's buffer a routine and those that it calls take.
fn room(hash: u64, emitted: &HashMap<u64, Emitted>, resident: &HashMap<u64, u32>) -> usize {
    let own =
        if resident.contains_key(&hash) { 0 } else { CHUNK_HEADER as usize + emitted[&hash].bytes.len() };
    own + emitted[&hash].calls().map(|called| room(called, emitted, resident)).max().unwrap_or(0)
}

/// What saved games call each slot and mark.
fn id_table(numbers: &Numbers, stamp: u32) -> Result<Vec<u8>, String> {
    let core = (0..slot::ADDRESS).map(|slot| (format!("core/{slot}"), false, slot));
    let addresses = (slot::TOLD..slot::IS_ENTERING).map(|slot| (format!("core/{stamp}/{slot}"), false, slot));
    let named = numbers.iter().map(|(cell, &number)| {
        let flags = match cell.kind {
            Kind::Mark | Kind::Fleeting => flag::MARK,
            Kind::Preset => flag::ALWAYS,
            _ => 0,
        };
        (cell.name.to_string(), !matches!(cell.kind, Kind::Passing | Kind::Fleeting), number | flags)
    });
    let mut table = BTreeMap::new();
    for (name, is_lasting, place) in core.chain(addresses).chain(named) {
        let id = id(name.as_bytes()) << 1 | (u32::from(is_lasting) * flag::LASTING);
        if let Some((other, _)) = table.insert(id, (name.clone(), place)) {
            return Err(format!("by a rare chance, saved games can't tell {name} from {other}; rename one"));
        }
    }
    let mut out = Fields::default();
    table.iter().for_each(|(&id, &(_, place))| _ = out.u32(id).u16(place));
    Ok(out.0)
}

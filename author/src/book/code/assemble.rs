//! Gives a program its slots and addresses, and writes it into a pack.

use super::emit::{Emitted, Reference};
use super::resident::{Draw, Resident};
use super::tree::{Cell, Code, Kind, Routine, Statement, Target, Value};
use crate::pack::Builder;
use crate::pack::compress::Dictionary;
use questling_core::bytes::id;
use questling_core::pack::{CHUNK_HEADER, MAX_CHUNK};
use questling_core::rules::book::code::{Address, ENTRIES, Entry, Head, TABS};
use questling_core::rules::book::save::{LASTING, TableRow};
use questling_core::rules::book::state::{FLEETING_MARKS, MAX_MARKS, MAX_SLOTS, Mark, Place, slot};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// What runs for every page stays in memory, for as long as there is room. So does the start of each tab.
const BUSY: [Entry; 7] =
    [Entry::Turn, Entry::Tail, Entry::Frame, Entry::Pinned, Entry::Party, Entry::Music, Entry::Repaint];

/// One edition of a book.
pub struct Program {
    pub entries: Vec<(Entry, Code)>,
    pub sections: BTreeMap<i32, Code>,
    /// Routines that most sections call.
    pub common: Vec<Code>,
}

/// The pictures of a book, which its editions share.
pub struct Gallery<'a> {
    pub draw: Draw<'a>,
    pub offsets: HashMap<(String, [u16; 2]), u32>,
    /// Those of its boards, tunes and sounds.
    pub data: HashMap<Arc<Vec<Vec<u8>>>, u32>,
}

/// The slot or mark of each cell.
pub type Places = BTreeMap<Cell, Place>;

/// Returns the offset of the edition, or else which limit it has passed.
pub fn assemble(
    program: &Program,
    pack: &mut Builder,
    gallery: &mut Gallery,
) -> Result<(u32, Places), String> {
    let entries: Vec<(Entry, Arc<Routine>)> = program
        .entries
        .iter()
        .filter(|(_, code)| !code.0.is_empty())
        .map(|(entry, code)| (*entry, code.routine()))
        .collect();
    let sections: BTreeMap<i32, Arc<Routine>> =
        program.sections.iter().map(|(&number, code)| (number, code.routine())).collect();
    let routines = all_routines(entries.iter().map(|(_, routine)| routine).chain(sections.values()));
    let places = place_cells(&routines)?;
    let mut texts = Vec::new();
    for routine in &routines {
        routine.code.visit(&mut |statement| {
            texts.extend(if let Statement::Text(text) = statement { Some(text.clone()) } else { None })
        });
    }
    let dictionary = Dictionary::learn(&texts);
    let place_of = |cell: &Cell| match cell.kind {
        Kind::Fixed(slot) => Place::Slot(slot),
        Kind::FixedMark(number) => Place::Mark(Mark::new(number)),
        _ => places.get(cell).copied().unwrap_or(Place::Slot(slot::UNUSED)),
    };
    let emitted: HashMap<u64, Emitted> = routines
        .iter()
        .map(|routine| (routine.hash, Emitted::of(&routine.code, &dictionary, &place_of)))
        .collect();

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

    let head = pack.chunk(&Head::EMPTY.encode());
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
                    .or_insert_with(|| pack.chunks(&(gallery.draw)(name, *size)));
            } else if let Target::Data(chunks) = target {
                gallery.data.entry(chunks.clone()).or_insert_with(|| pack.chunks(chunks));
            }
        }
    }
    let address_of = |target: &Target| match target {
        Target::Section(number) => addresses[&sections[number].hash],
        Target::Routine(routine) => addresses[&routine.hash],
        Target::Data(chunks) => gallery.data[chunks],
        Target::Picture(name, size) => {
            let key = (name.clone(), *size);
            resident.pictures.get(&key).copied().unwrap_or_else(|| gallery.offsets[&key])
        }
    };
    for (hash, routine) in &emitted {
        let bytes = routine.linked(address_of, |called| emitted[&called].bytes.len() as u16);
        match Address::decode(addresses[hash]) {
            // It follows its length.
            Address::Resident(place) => {
                resident.block.0[place as usize + 2..][..bytes.len()].copy_from_slice(&bytes)
            }
            _ => pack.replace(addresses[hash], &bytes),
        }
    }
    let (first, second) = resident.block.0.split_at(length.min(MAX_CHUNK));
    pack.replace(halves[0], first);
    pack.replace(halves[1], second);

    // The core takes a stamp of 0 for "no pack".
    let (stamp, table) = (id(&pack.bytes[head as usize..]).max(1), pack.bytes.len() as u32);
    for chunk in id_table(&places, stamp)?.chunks(TableRow::LENGTH * 1000).chain([&[][..]]) {
        pack.chunk(chunk);
    }
    let slots = places.iter().filter(|(cell, _)| !cell.is_mark()).count() as u16 + slot::FIRST_FREE;
    let mut entry_addresses = [Address::None.encode(); ENTRIES];
    for (entry, routine) in &entries {
        entry_addresses[usize::from(*entry)] = addresses[&routine.hash];
    }
    pack.replace(
        head,
        &Head { stamp, slots, dictionary: stored_dictionary, table, entries: entry_addresses }.encode(),
    );
    Ok((head, places))
}

/// Each routine once, followed by those that it names, so that they lie near it on the disk.
pub(super) fn all_routines<'a>(
    roots: impl DoubleEndedIterator<Item = &'a Arc<Routine>>,
) -> Vec<Arc<Routine>> {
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

fn place_cells(routines: &[Arc<Routine>]) -> Result<Places, String> {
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
    let mut places = Places::new();
    for cell in cells {
        let (range, what) = match cell.kind {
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

/// How much of the core's buffer a routine and those that it calls take.
fn room(hash: u64, emitted: &HashMap<u64, Emitted>, resident: &HashMap<u64, u32>) -> usize {
    let own =
        if resident.contains_key(&hash) { 0 } else { CHUNK_HEADER as usize + emitted[&hash].bytes.len() };
    own + emitted[&hash].calls().map(|called| room(called, emitted, resident)).max().unwrap_or(0)
}

/// What saved games call each slot and mark.
fn id_table(places: &Places, stamp: u32) -> Result<Vec<u8>, String> {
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

//! Gives a program its addresses, and writes it into a pack.

use super::emit::{Emitted, Reference};
use super::places::{Places, id_table, place_cells, place_of};
use super::resident::{Draw, Resident};
use super::tree::{Code, Routine, Statement, Target, Value};
use crate::pack::Builder;
use crate::pack::compress::Dictionary;
use questling_core::bytes::id;
use questling_core::pack::{CHUNK_HEADER, MAX_CHUNK};
use questling_core::rules::book::code::{Address, ENTRIES, Entry, Head, TABS};
use questling_core::rules::book::save::TableRow;
use questling_core::rules::book::state::slot;
use std::collections::{BTreeMap, HashMap, HashSet};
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

impl Gallery<'_> {
    /// Writes the pictures and data that a routine is the first to name, so that they follow it on the disk.
    fn add_named(&mut self, routine: &Emitted, resident: &Resident, pack: &mut Builder) {
        for Reference { target, .. } in &routine.references {
            if let Target::Picture(name, size) = target
                && !resident.pictures.contains_key(&(name.clone(), *size))
            {
                self.offsets
                    .entry((name.clone(), *size))
                    .or_insert_with(|| pack.chunks(&(self.draw)(name, *size)));
            } else if let Target::Data(chunks) = target {
                self.data.entry(chunks.clone()).or_insert_with(|| pack.chunks(chunks));
            }
        }
    }
}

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
    let dictionary = Dictionary::learn(&texts_of(&routines));
    let emitted: HashMap<u64, Emitted> = routines
        .iter()
        .map(|routine| {
            (routine.hash, Emitted::of(&routine.code, &dictionary, &|cell| place_of(&places, cell)))
        })
        .collect();

    let mut resident = choose_resident(program, &entries, &sections, &routines, &emitted, gallery.draw);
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
        gallery.add_named(&emitted[&routine.hash], &resident, pack);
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

fn texts_of(routines: &[Arc<Routine>]) -> Vec<Vec<u8>> {
    let mut texts = Vec::new();
    for routine in routines {
        routine.code.visit(&mut |statement| {
            if let Statement::Text(text) = statement {
                texts.push(text.clone());
            }
        });
    }
    texts
}

fn choose_resident(
    program: &Program,
    entries: &[(Entry, Arc<Routine>)],
    sections: &BTreeMap<i32, Arc<Routine>>,
    routines: &[Arc<Routine>],
    emitted: &HashMap<u64, Emitted>,
    draw: Draw,
) -> Resident {
    let hashes = |wanted: &[Entry]| -> Vec<u64> {
        entries.iter().filter(|(entry, _)| wanted.contains(entry)).map(|(_, routine)| routine.hash).collect()
    };
    let mut resident = Resident::default();
    resident.add_callees(
        program.common.iter().map(|code| code.routine().hash).chain(hashes(&BUSY)),
        &hashes(&TABS),
        emitted,
    );
    resident.add_pictures(&hashes(&[Entry::Frame, Entry::Pinned, Entry::Party]), emitted, draw);
    // What a page names lies anywhere on the disk, so the smallest take the room that is left.
    let is_page: HashSet<u64> = sections
        .values()
        .chain(entries.iter().map(|(_, routine)| routine))
        .map(|routine| routine.hash)
        .collect();
    let mut others: Vec<u64> =
        routines.iter().map(|routine| routine.hash).filter(|hash| !is_page.contains(hash)).collect();
    others.sort_by_key(|hash| emitted[hash].bytes.len());
    others.into_iter().for_each(|hash| resident.add(hash, emitted));
    resident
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
            routine.code.visit_values(|value| {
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

/// How much of the core's buffer a routine and those that it calls take.
fn room(hash: u64, emitted: &HashMap<u64, Emitted>, resident: &HashMap<u64, u32>) -> usize {
    let own =
        if resident.contains_key(&hash) { 0 } else { CHUNK_HEADER as usize + emitted[&hash].bytes.len() };
    own + emitted[&hash].calls().map(|called| room(called, emitted, resident)).max().unwrap_or(0)
}

//! Chooses what stays in memory of a book, for as long as there is room.

use super::emit::Emitted;
use super::tree::Target;
use crate::pack::Fields;
use questling_core::rules::book::code::{Address, MAX_RESIDENT};
use std::collections::{HashMap, HashSet, VecDeque};

/// Makes the chunks of the picture with a name, at a size.
pub type Draw<'a> = &'a dyn Fn(&str, [u16; 2]) -> Vec<Vec<u8>>;

#[derive(Default)]
pub struct Resident {
    /// The routines in it still lack their addresses.
    pub block: Fields,
    pub routines: HashMap<u64, u32>,
    pub pictures: HashMap<(String, [u16; 2]), u32>,
}

impl Resident {
    /// Returns the address of the first part, if all have room.
    fn place(&mut self, parts: &[Vec<u8>]) -> Option<u32> {
        let start = self.block.0.len();
        (start + parts.iter().map(|part| 2 + part.len()).sum::<usize>() <= MAX_RESIDENT).then(|| {
            parts.iter().for_each(|part| _ = self.block.u16(part.len() as u16).bytes(part));
            Address::Resident(start as u32).encode()
        })
    }

    pub fn add(&mut self, hash: u64, emitted: &HashMap<u64, Emitted>) {
        if !self.routines.contains_key(&hash)
            && let Some(address) = self.place(std::slice::from_ref(&emitted[&hash].bytes))
        {
            self.routines.insert(hash, address);
        }
    }

    /// The routines that run for every page, and what they call, nearest first. Of a tab, mostly the start runs.
    pub fn add_callees(
        &mut self,
        busy: impl Iterator<Item = u64>,
        tabs: &[u64],
        emitted: &HashMap<u64, Emitted>,
    ) {
        let (mut waiting, mut seen): (VecDeque<u64>, _) =
            (busy.chain(tabs.iter().copied()).collect(), HashSet::new());
        while let Some(hash) = waiting.pop_front() {
            if let Some(routine) = emitted.get(&hash).filter(|_| seen.insert(hash)) {
                self.add(hash, emitted);
                waiting.extend(routine.calls().take(if tabs.contains(&hash) { 1 } else { usize::MAX }));
            }
        }
    }

    /// The pictures that some routines show, with those that they call.
    pub fn add_pictures(&mut self, routines: &[u64], emitted: &HashMap<u64, Emitted>, draw: Draw) {
        for routine in routines.iter().map(|hash| &emitted[hash]) {
            for reference in &routine.references {
                if let Target::Picture(name, size) = &reference.target
                    && !self.pictures.contains_key(&(name.clone(), *size))
                    && let Some(address) = self.place(&draw(name, *size))
                {
                    self.pictures.insert((name.clone(), *size), address);
                }
            }
            self.add_pictures(&routine.calls().collect::<Vec<_>>(), emitted, draw);
        }
    }
}

//! Reads books to their end in the rig, and notes what each page costs.

use super::games::Dearest;
use crate::rig::game_setup;
use crate::rig::monkey::Goal;
use crate::rig::twins::Twins;
use amiga_rig::disk::Disk;
use amiga_rig::machine::Setup;
use anyhow::{Result, ensure};
use questling_core::platform::{Event, Key};

/// The highest of each figure, unless it says otherwise.
#[derive(Default)]
pub struct Costs {
    pub memory: u32,
    pub stack: u32,
    pub page: Dearest,
    pub drawing_calls: u32,
    /// In all, and how many pages have read anything.
    tracks: u32,
    steps: u32,
    pages_read: u32,
}

impl Costs {
    /// Of so many games of the first book, in English and German by turns. A fight goes round by round.
    pub fn of_games(disk: &Disk, games: u32) -> Result<Self> {
        let mut costs = Self::default();
        for micros in 0..games {
            let mut twins = Twins::boot(disk.clone(), Setup { micros, ..game_setup() })?;
            twins.type_keys(["d111", "lu111"][micros as usize % 2])?;
            costs.read(&mut twins, &mut fastrand::Rng::with_seed(micros.into()))?;
        }
        Ok(costs)
    }

    pub fn mean_tracks(&self) -> f64 {
        f64::from(self.tracks) / f64::from(self.pages_read)
    }

    pub fn mean_steps(&self) -> f64 {
        f64::from(self.steps) / f64::from(self.pages_read)
    }

    fn read(&mut self, twins: &mut Twins, rng: &mut fastrand::Rng) -> Result<()> {
        for step in 0.. {
            ensure!(step < 20_000, "the book doesn't end:\n{}", twins.host.text());
            if Goal::Book.is_reached(twins) {
                break;
            }
            let keys: &[u8] =
                if twins.shows([b"Fight it out", b"Ausk\xE4mpfen"]) { b"1" } else { b"\r\r1234" };
            twins.amiga.profile.fill(0);
            let cost = twins.send(Event::Key(Key(keys[rng.usize(..keys.len())])))?;
            self.page.note(cost.cycles, twins);
            (self.memory, self.stack) = (self.memory.max(cost.memory), self.stack.max(cost.stack));
            self.drawing_calls = self.drawing_calls.max(cost.drawing_calls);
            (self.tracks, self.pages_read) =
                (self.tracks + cost.tracks, self.pages_read + u32::from(cost.reads > 0));
            self.steps += cost.steps;
            while twins.amiga.is_ticking() {
                twins.send(Event::Tick(1))?;
            }
        }
        Ok(())
    }
}

//! Plays whole games in the rig, and notes what each step costs.

use crate::rig::game_setup;
use crate::rig::monkey::Goal;
use crate::rig::twins::Twins;
use amiga_rig::disk::Disk;
use amiga_rig::machine::Setup;
use anyhow::{Result, ensure};
use questling_core::platform::Event;

/// The keys from the title to the first question: Classic alone, and with six players on the same
/// and on different questions; Party in both ways, once with a timer.
const GAMES: [(&str, usize); 5] = [("s1130", 1), ("s16130", 6), ("s16230", 6), ("s26130", 6), ("s24215", 4)];
/// Switches the timer on, in either language.
const TIMER: &str = "iz";

/// The highest of each figure, unless it says otherwise.
#[derive(Default)]
pub struct Costs {
    pub memory: u32,
    pub stack: u32,
    pub feedback: Slowest,
    pub next_question: Slowest,
    /// The cycles after a screen is finished, which go into the next one.
    pub ahead: u32,
    pub drawing_calls: u32,
    pub waiting: u32,
    pub boot_tracks: u32,
    pub boot_steps: u32,
    pub first_tracks: u32,
    later_steps: u32,
    /// In all, from the title on.
    pub reads: u32,
    later_tracks: Vec<u32>,
}

/// The step of a kind that took the most cycles.
#[derive(Default)]
pub struct Slowest {
    pub cycles: u32,
    /// Its cycles at each word of the code.
    pub profile: Vec<u64>,
    /// What it left on the screen.
    pub screen: String,
}

impl Slowest {
    /// Takes the step that has just been made, if it is slower.
    pub fn note(&mut self, cycles: u64, twins: &mut Twins) {
        if cycles > self.cycles.into() {
            *self = Self {
                cycles: cycles as u32,
                profile: twins.amiga.profile.clone(),
                screen: twins.host.text(),
            };
        }
    }
}

impl Costs {
    pub fn of_every_kind_of_game(disk: &Disk) -> Result<Self> {
        let mut costs = Self::default();
        for (micros, (language, (keys, players))) in
            (1..).zip(["", "l"].into_iter().flat_map(|language| GAMES.map(|game| (language, game))))
        {
            let mut twins = Twins::boot(disk.clone(), Setup { micros, ..game_setup() })?;
            costs.boot_tracks = costs.boot_tracks.max(twins.amiga.counts().tracks_to_picture);
            costs.boot_steps = costs.boot_steps.max(twins.amiga.counts().steps_to_picture);
            twins.type_keys(language)?;
            let keys = if players == 4 { keys.replace('s', &format!("s{TIMER}")) } else { keys.into() };
            costs.play(&mut twins, &keys, players)?;
        }
        Ok(costs)
    }

    pub fn mean_later_tracks(&self) -> f64 {
        f64::from(self.later_tracks.iter().sum::<u32>()) / self.later_tracks.len() as f64
    }

    pub fn mean_later_steps(&self) -> f64 {
        f64::from(self.later_steps) / self.later_tracks.len() as f64
    }

    fn play(&mut self, twins: &mut Twins, keys: &str, players: usize) -> Result<()> {
        let at_title = twins.amiga.counts();
        twins.type_keys(keys)?;
        (0..players).try_for_each(|seat| twins.type_keys(&format!("Longest name {seat:02}\n")).map(drop))?;
        self.first_tracks = self.first_tracks.max(twins.amiga.counts().tracks - at_title.tracks);
        if !twins.amiga.is_ticking() {
            // The game wakes once more, when it has the sound channels to give back.
            twins.send(Event::Tick(10))?;
            (0..60).try_for_each(|_| {
                twins.send(Event::Tick(10)).map(|cost| self.waiting += cost.cycles as u32)
            })?;
        }
        for turn in 0.. {
            ensure!(turn < 1000, "the game doesn't end:\n{}", twins.host.text());
            let (is_revealed, is_wager) =
                (twins.shows([b"Continue", b"Weiter"]), twins.shows([b"Your wager", b"Dein Einsatz"]));
            twins.amiga.profile.fill(0);
            let cost =
                twins.type_keys(if is_revealed { "\n" } else { ["1", "2", "3", "4", "2"][turn % 5] })?;
            (self.memory, self.stack) = (self.memory.max(cost.memory), self.stack.max(cost.stack));
            self.drawing_calls = self.drawing_calls.max(cost.drawing_calls);
            if Goal::Quiz.is_reached(twins) {
                break;
            }
            let highest = if is_revealed || is_wager { &mut self.next_question } else { &mut self.feedback };
            highest.note(cost.cycles_to_picture, twins);
            self.ahead = self.ahead.max((cost.cycles - cost.cycles_to_picture) as u32);
            self.later_steps += cost.steps;
            self.later_tracks.extend((cost.reads > 0).then_some(cost.tracks));
        }
        self.reads += twins.amiga.counts().reads - at_title.reads;
        Ok(())
    }
}

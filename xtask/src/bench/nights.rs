//! Plays quiz nights in the rig, and notes what each step costs.

use super::games::Slowest;
use super::{Row, books};
use crate::process::in_parallel;
use crate::rig::nights::{self, Plan, Step};
use crate::rig::twins::Twins;
use crate::rig::{GameDisk, game_setup};
use crate::{dist, samples};
use amiga_rig::disk::Disk;
use anyhow::Result;
use questling_author::disk::Program;

/// The highest of each figure.
#[derive(Default)]
pub struct Costs {
    /// With the music and any clip.
    pub memory: u32,
    /// What those take of it.
    pub sound_memory: u32,
    pub drawing_calls: u32,
    pub feedback: Slowest,
    pub question: Slowest,
    pub other: Slowest,
}

impl Costs {
    fn of_nights(disk: &Disk, pack: &str) -> Result<Self> {
        let mut costs = Self::default();
        for (teams, ways) in [(24, "1"), (24, "2"), (5, "32")] {
            let mut twins = Twins::boot(disk.clone(), game_setup())?;
            nights::play(&mut twins, &Plan { pack, teams, ways }, |twins, step, cost| {
                costs.memory = costs.memory.max(cost.memory);
                costs.sound_memory = costs.sound_memory.max(twins.lent_memory());
                costs.drawing_calls = costs.drawing_calls.max(cost.drawing_calls);
                let slowest = match step {
                    Step::Feedback => &mut costs.feedback,
                    Step::Question => &mut costs.question,
                    Step::Other => &mut costs.other,
                };
                slowest.note(cost.cycles_to_picture, twins);
                twins.amiga.profile.fill(0);
            })?;
        }
        Ok(costs)
    }

    /// In every way: two of our own nights from their floppy, of which one has pictures; the longest texts
    /// without and with pictures; and one with the longest clip.
    pub fn of_every_kind_of_night(program: Program) -> Result<Vec<Self>> {
        let own = Disk::floppy(&dist::quiz_floppy(program, "en")?)?;
        let nights = [
            (own.clone(), "Quiz night 1"),
            (own, "Quiz night 2"),
            (Disk::hard("", &samples::nights::longest(program)?), "Sample"),
            (Disk::hard("", &samples::nights::longest_with_pictures(program)?), "Sample"),
            (Disk::hard("", &samples::nights::every_kind(program)?), "Sample"),
        ];
        in_parallel(&nights, |(disk, pack)| Self::of_nights(disk, pack))
    }
}

/// From what [`Costs::of_every_kind_of_night`] has measured.
pub fn rows(all: &[Costs]) -> [Row; 7] {
    let most = |nights: &[Costs], figure: fn(&Costs) -> &Slowest| {
        nights.iter().map(|costs| figure(costs).cycles).max().unwrap_or(0)
    };
    let (own, longest, with_clip) = (&all[..2], &all[2..4], &all[4]);
    [
        Row::at_most(
            "An answer or a score at a night to its feedback, most cycles",
            most(own, |costs| &costs.feedback),
            140_000,
        ),
        Row::at_most("  with every text at its longest", most(longest, |costs| &costs.feedback), 140_000),
        Row::at_most(
            "Next question of a night, or showing its answer, most cycles",
            most(own, |costs| &costs.question),
            420_000,
        ),
        Row::at_most("  with every text at its longest", longest[0].question.cycles, 420_000),
        Row::at_most("  and a picture", longest[1].question.cycles, 420_000),
        Row::plain("  with a picture and the longest sound", with_clip.question.cycles),
        Row::at_most(
            "Any other step of a night, most cycles",
            most(all, |costs| &costs.other),
            books::BUDGET,
        ),
    ]
}

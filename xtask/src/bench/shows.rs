//! Plays shows in the rig, and notes what each step costs.

use super::games::Slowest;
use super::{Row, books};
use crate::process::in_parallel;
use crate::rig::shows::{self, Step};
use crate::rig::{GameDisk, game_setup};
use crate::samples::{self, media};
use amiga_rig::disk::Disk;
use amiga_rig::machine::Setup;
use anyhow::Result;
use questling_author::disk::Program;

/// The highest of each figure.
#[derive(Default)]
pub struct Costs {
    pub memory: u32,
    pub drawing_calls: u32,
    pub press: Slowest,
    /// One in words alone.
    pub question: Slowest,
    /// One with a picture or a sound.
    pub special_question: Slowest,
    pub other: Slowest,
}

impl Costs {
    /// With `has_media`, the disk's questions have pictures and sounds, and each counts as special.
    fn of_show(disk: &Disk, micros: u32, has_media: bool) -> Result<Self> {
        let mut costs = Self::default();
        shows::play(disk, &Setup { micros, ..game_setup() }, |twins, step, cost| {
            costs.memory = costs.memory.max(cost.memory);
            costs.drawing_calls = costs.drawing_calls.max(cost.drawing_calls);
            let has_picture = twins.host.screen.pixels.pens[0] == questling_core::platform::colour::WHITE;
            let slowest = match step {
                Step::Press => &mut costs.press,
                Step::Question if has_media || has_picture || twins.shows([b"Listen!", b"H\xF6rt zu!"]) => {
                    &mut costs.special_question
                }
                Step::Question => &mut costs.question,
                Step::Other => &mut costs.other,
            };
            slowest.note(cost.cycles_to_picture, twins);
            twins.amiga.profile.fill(0);
        })?;
        Ok(costs)
    }

    /// With our own questions in each language, and with the longest texts: alone, with the largest picture, and
    /// with the largest sound too.
    pub fn of_every_kind_of_show(floppy: &Disk, program: Program) -> Result<Vec<Self>> {
        let longest = Disk::hard("", &samples::drawer_with_only(program, &samples::longest(200))?);
        let pictures = Disk::hard("", &media::drawer_with(program, &media::longest_with_pictures(20))?);
        let both = Disk::hard("", &media::drawer(program)?);
        let shows = [
            (floppy, 0, false),
            (floppy, 1, false),
            (&longest, 2, false),
            (&pictures, 4, true),
            (&both, 3, true),
        ];
        in_parallel(&shows, |&(disk, micros, has_media)| Self::of_show(disk, micros, has_media))
    }
}

/// From what [`Costs::of_every_kind_of_show`] has measured.
pub fn rows(all: &[Costs]) -> [Row; 7] {
    let own_questions = all[..2].iter().map(|costs| costs.question.cycles).max().unwrap_or(0);
    let own_specials = all[..2].iter().map(|costs| costs.special_question.cycles).max().unwrap_or(0);
    let most =
        |figure: fn(&Costs) -> &Slowest| all.iter().map(|costs| figure(costs).cycles).max().unwrap_or(0);
    [
        Row::at_most("A press in a show to its feedback, most cycles", most(|costs| &costs.press), 140_000),
        Row::at_most("Next question of a show, most cycles", own_questions, 420_000),
        Row::at_most("  with every text at its longest", most(|costs| &costs.question), 420_000),
        Row::at_most("  with one of our own pictures or tunes", own_specials, 420_000),
        Row::unmet(
            "  with the longest texts and a picture",
            all[3].special_question.cycles,
            420_000,
            470_000,
        ),
        Row::plain("  and the longest sound", all[4].special_question.cycles),
        Row::at_most("Any other step of a show, most cycles", most(|costs| &costs.other), books::BUDGET),
    ]
}

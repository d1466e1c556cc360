//! Quiz nights as 68000 code.

use amiga_rig::disk::Disk;
use amiga_rig::machine::{Bitmap, Setup};
use anyhow::Result;
use questling::AMIGA_PROGRAM;
use questling_author::results;
use xtask::rig::nights::{self, Plan, Step};
use xtask::rig::twins::Twins;
use xtask::rig::{GameDisk, game_setup};

#[test]
fn a_club_of_eight_teams_plays_six_rounds_from_the_quiz_floppy() -> Result<()> {
    let floppy = Disk::floppy(&xtask::dist::quiz_floppy(AMIGA_PROGRAM, "en")?)?;
    let mut twins = Twins::boot(floppy, game_setup())?;
    nights::play(&mut twins, &Plan { pack: "Quiz night 1", teams: 8, ways: "112" }, |_, _, _| {})?;
    let kept = results::csv(twins.amiga.disk().contents(""))?;
    assert!(kept == results::csv(twins.host.storage.clone())?);
    assert_eq!(String::from_utf8(kept)?.matches("\n1,Quiz night 1,").count(), 8);
    Ok(())
}

#[test]
fn no_picture_is_read_while_the_teams_wait_on_any_kind_of_screen() -> Result<()> {
    let drawer = Disk::hard("", &xtask::samples::nights::longest_with_pictures(AMIGA_PROGRAM)?);
    for (version, bitmap) in [(34, Bitmap::Planes), (40, Bitmap::Foreign)] {
        let mut twins = Twins::boot(drawer.clone(), Setup { version, bitmap, ..game_setup() })?;
        let (mut busy_pointers, mut questions) = (0, 0);
        nights::play(&mut twins, &Plan { pack: "Sample", teams: 2, ways: "12" }, |_, step, cost| {
            let has_waited = std::mem::replace(&mut busy_pointers, cost.busy_pointers) != cost.busy_pointers;
            assert!(step != Step::Question || !has_waited, "{bitmap:?}");
            questions += usize::from(step == Step::Question);
        })?;
        assert!(questions >= 12, "there were {questions} steps between questions");
    }
    Ok(())
}

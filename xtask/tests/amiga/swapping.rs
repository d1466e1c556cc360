//! The disk is taken out or swapped at any moment. The game goes on once it is back, and no other is written to.

use crate::floppy;
use amiga_rig::disk::{Disk, error};
use amiga_rig::drive::Handler;
use amiga_rig::machine::{Halt, Machine, Setup};
use anyhow::{Context, Result, ensure};
use questling::framebuffer::Framebuffer;
use questling_author::files::Files;
use questling_core::platform::{Event, Key, MenuItem};
use xtask::process::in_parallel;
use xtask::rig::twins::{Twins, keys_of};
use xtask::rig::{GameDisk, Player, game_setup};

const HANDLERS: [Handler; 2] = [Handler::Kickstart, Handler::Aros];

fn press(amiga: &mut Machine, keys: &str) {
    keys_of(keys).for_each(|event| _ = amiga.send(event, false).unwrap());
}

/// Somebody's letters, another Questling floppy, and a copy of ours on which someone has played.
fn other_disks() -> [Disk; 3] {
    let mut letters = Files::default();
    letters.add("Letter", "Dear Ada");
    let (mut foreign, mut another) = (Disk::hard("", &letters), floppy());
    (foreign.date, another.date) = ([1, 2, 3], [4, 5, 6]);
    let mut copy = Machine::boot(floppy(), game_setup()).unwrap();
    press(&mut copy, "k");
    [foreign, another, copy.disk().clone()]
}

/// What the screen shows when the disk isn't there to save a setting on, or a book that is left.
fn not_saved() -> [Framebuffer; 2] {
    [("", Event::Key(Key(b'o'))), ("d111", Event::Menu(MenuItem::Title))].map(|(keys, event)| {
        let mut twins = Twins::boot(floppy(), game_setup()).unwrap();
        twins.type_keys(keys).unwrap();
        twins.amiga.disk().refusal = Some(error::NOT_MOUNTED);
        twins.send(event).unwrap();
        assert!(twins.host.text().contains("not in its drive"));
        twins.amiga.frame()
    })
}

/// Saves a setting, answers two questions, and reads and saves a book. Puts the disk back whenever
/// the game asks for it. Returns each screen, and how many calls had needed the disk by then.
fn play(setup: Setup, not_saved: &[Framebuffer]) -> Result<(Machine, Vec<(Framebuffer, u32)>)> {
    let title = Event::Menu(MenuItem::Title);
    let mut events = keys_of("os1110Ada\n1\n1").chain([title]).chain(keys_of("d111\r1")).chain([title]);
    let (mut amiga, mut screens) = (Machine::boot(floppy(), setup)?, Vec::new());
    loop {
        if amiga.halt == Halt::Asking {
            ensure!(amiga.answer(true)? == Halt::Asking, "it goes on without its disk");
            amiga.drive().put_back();
            amiga.answer(true)?;
        }
        if not_saved.contains(&amiga.frame()) {
            amiga.drive().put_back();
            press(&mut amiga, "t");
        }
        screens.push((amiga.frame(), amiga.counts().disk_calls));
        let Some(event) = events.next() else { return Ok((amiga, screens)) };
        amiga.send(event, false)?;
    }
}

#[test]
fn the_disk_is_ejected_or_swapped_at_every_read_and_write() -> Result<()> {
    let (others, not_saved) = (other_disks(), not_saved());
    for handler in HANDLERS {
        let setup = Setup { handler, ..game_setup() };
        let (mut undisturbed, expected) = play(setup.clone(), &not_saved)?;
        let (saved, calls) = (undisturbed.disk().contents(""), undisturbed.counts().disk_calls);
        let first_save = expected[0].1..expected[1].1;
        ensure!(calls > 100 && first_save.len() > 3, "{calls} calls, {first_save:?}");
        // Each call of a save meets each of the other disks and none; the rest take them in turn.
        // The copy has the same packs, so only a save can tell it from ours.
        let cases: Vec<(u32, usize)> = (1..calls)
            .flat_map(|call| (0..4).map(move |other| (call, other)))
            .filter(|&(call, other)| first_save.contains(&call) || other == [0, 1, 3][call as usize % 3])
            .collect();
        in_parallel(&cases, |&(call, other)| {
            let other = others.get(other);
            let case = format!("{handler:?}, call {call}, disk {:?}", other.map(|disk| disk.date));
            let setup = Setup { swap: Some((call, other.cloned())), ..setup.clone() };
            let (mut amiga, screens) = play(setup, &not_saved).context(case.clone())?;
            let differing = screens.iter().zip(&expected).position(|(a, b)| a.0 != b.0);
            ensure!(
                differing.is_none(),
                "{case}: screen {differing:?} differs. The first save is {first_save:?}"
            );
            ensure!(amiga.disk().contents("").0 == saved.0, "{case}: something else is saved");
            let is_untouched =
                other.is_none_or(|disk| disk.contents("").0 == amiga.drive().other.contents("").0);
            ensure!(is_untouched, "{case}: the other disk has changed");
            Ok(())
        })?;
    }
    Ok(())
}

#[test]
fn a_disk_that_is_swapped_on_the_title_is_not_written_to_however_the_game_was_started() {
    let not_saved = not_saved();
    for (handler, version) in [(Handler::Kickstart, 34), (Handler::Kickstart, 37), (Handler::Aros, 40)] {
        for (other, arguments) in
            other_disks().into_iter().flat_map(|disk| [(disk.clone(), None), (disk, Some(String::new()))])
        {
            let mut amiga =
                Machine::boot(floppy(), Setup { handler, version, arguments, ..game_setup() }).unwrap();
            amiga.drive().insert(other.clone());
            press(&mut amiga, "o");
            assert!(amiga.frame() == not_saved[0]);
            assert!(amiga.drive().other.contents("").0 == other.contents("").0);
        }
    }
}

#[test]
fn the_request_for_the_disk_is_in_the_players_language_and_lets_them_quit() {
    let mut amiga = Machine::boot(floppy(), game_setup()).unwrap();
    press(&mut amiga, "lu111");
    let saved = amiga.disk().contents("");
    amiga.drive().eject();
    amiga.send_while_running(keys_of("\r1\r1\r1")).unwrap();
    assert_eq!(amiga.output(), b"Bitte lege die Spieldiskette wieder ein.");
    amiga.drive().put_back();
    assert_eq!(amiga.answer(false).unwrap(), Halt::Exited(0));
    assert!(amiga.disk().contents("").0 == saved.0);
}

#[test]
fn saving_waits_only_for_a_handler_that_cannot_flush() {
    for (handler, delays) in [(Handler::Kickstart, 0), (Handler::Aros, 150)] {
        let mut amiga = Machine::boot(floppy(), Setup { handler, ..game_setup() }).unwrap();
        press(&mut amiga, "o");
        amiga.drive().eject();
        assert_eq!(amiga.counts().delays, delays);
        assert!(amiga.disk().contents("").0 != floppy().contents("").0, "the save has reached the disk");
    }
}

//! Takes the executable through the failures that only an Amiga can have. The rig alone judges these runs.

use super::beside_host::{GAME, fresh_drawer};
use crate::hunk::Executable;
use crate::process::in_parallel;
use crate::rig::Player;
use crate::rig::twins::keys_of;
use amiga_rig::disk::{Disk, error};
use amiga_rig::input::Input;
use amiga_rig::keys::RawKey;
use amiga_rig::machine::{Halt, Machine, Mishap, Setup};
use anyhow::{Result, ensure};
use questling_core::platform::Event;

const FIRST_QUESTION: &str = "s1110Ada\n1";

pub fn run(program: &Executable, floppy: &Disk, setup: &Setup) -> Result<()> {
    for arguments in [Some(String::new()), None] {
        let setup = Setup { arguments, ..setup.clone() };
        let numbers: Vec<u32> =
            (0..play(floppy, setup.clone(), FIRST_QUESTION)?.counts().allocations).collect();
        in_parallel(&numbers, |&number| {
            play(floppy, Setup { failing_allocation: Some(number), ..setup.clone() }, FIRST_QUESTION)
                .map(drop)
        })?;
        Machine::boot(floppy.clone(), setup)?.divert(program.symbols["abort"])?;
    }
    for number in 0..5 {
        let (disk, setup) = fresh_drawer(floppy, setup);
        play(&disk, Setup { failing_write: Some((number, Mishap::Error(error::FULL))), ..setup }, GAME)?;
    }
    for arguments in ["replay none", "?"] {
        Machine::boot(floppy.clone(), Setup { arguments: Some(arguments.into()), ..setup.clone() })?;
    }
    let mut amiga = Machine::boot(floppy.clone(), setup.clone())?;
    for (code, qualifier) in (0..0x60).flat_map(|code| [0, 4, 8, 0x200].map(|qualifier| (code, qualifier))) {
        if amiga.halt != Halt::Waiting {
            amiga = Machine::boot(amiga.disk().clone(), setup.clone())?;
        }
        amiga.input(Input::Key(RawKey { code, qualifier }))?;
    }
    Ok(())
}

fn play(disk: &Disk, setup: Setup, keys: &str) -> Result<Machine> {
    let mut amiga = Machine::boot(disk.clone(), setup)?;
    amiga.send_while_running(keys_of(keys).chain([Event::Close; 3]))?;
    ensure!(amiga.halt != Halt::Waiting, "the program doesn't quit");
    Ok(amiga)
}

//! Counts the executable's instructions that run in the rig: beside the host, and in all.

use super::{Row, beside_host, without_host};
use crate::hunk::Executable;
use crate::rig::coverage::{Share, by_function};
use crate::rig::{GameDisk, game_setup};
use crate::{amiga, samples};
use amiga_rig::disk::Disk;
use anyhow::Result;
use questling_author::disk;
use std::collections::BTreeMap;

type Shares = BTreeMap<String, Share>;

/// Each function's instructions, by its name.
pub struct Measured {
    /// In runs that have given the host's screens, saves and messages.
    beside_host: Shares,
    /// Also in those with a failure that only an Amiga can have.
    all: Shares,
}

/// Fails if the Amiga and the host ever differ.
pub fn measure(program: &Executable) -> Result<Measured> {
    let setup = game_setup();
    let floppy = Disk::floppy(&disk::floppy(samples::mixed_drawer(&amiga::files(program))?)?)?;
    beside_host::run(&amiga::files(program), &floppy, &setup)?;
    let beside_host = by_function(&setup.coverage, program)?;
    without_host::run(program, &floppy, &setup)?;
    Ok(Measured { beside_host, all: by_function(&setup.coverage, program)? })
}

fn percent(shares: &Shares) -> f64 {
    let (all, missed) =
        shares.values().fold((0, 0), |(all, missed), share| (all + share.all, missed + share.missed.len()));
    100.0 * (all - missed) as f64 / all as f64
}

impl Measured {
    /// The shares of all instructions.
    pub fn rows(&self) -> [Row; 2] {
        [
            Row::at_least(
                "Instructions run in agreement with the host, percent",
                percent(&self.beside_host),
                95,
            ),
            Row::plain("  with those run by failures that the host can't have", percent(&self.all)),
        ]
    }

    /// The names of the functions of which nothing has run.
    pub fn never_run(&self) -> String {
        let unused = self.all.iter().filter(|(_, share)| share.missed.len() == share.all);
        let names: Vec<&str> = unused.map(|(name, _)| &**name).collect();
        if names.is_empty() { "none".into() } else { names.join(", ") }
    }
}

/// Prints the functions by how many of their instructions have not run beside the host.
pub fn list() -> Result<()> {
    let measured = measure(&amiga::build()?)?;
    let mut lacking: Vec<_> =
        measured.beside_host.iter().filter(|(_, share)| !share.missed.is_empty()).collect();
    lacking.sort_by_key(|(_, share)| std::cmp::Reverse(share.missed.len()));
    for (name, Share { all, missed }) in lacking {
        println!("{:4} of {all:4} from {:#06x} {name}", missed.len(), missed[0]);
    }
    measured.rows().iter().for_each(|row| println!("{row}"));
    Ok(())
}

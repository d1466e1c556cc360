//! `questling mods`.

use super::{Options, shell};
use crate::writing::save_new_folder;
use anyhow::{Result, bail, ensure};
use questling_author::assets::Assets;
use questling_author::content::Content;
use questling_author::mod_screen::Status;
use questling_author::mods::switches::Switches;
use questling_author::mods::{Collection, sources, starter};
use questling_author::text::printable;
use std::io::{Write, stdout};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print each mod's status and faults, to paste into a bug report
    Report,
    /// Switch mods on
    Enable {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Switch mods off. Saved games keep their items and other values from them
    Disable {
        #[arg(required = true)]
        ids: Vec<String>,
    },
    /// Write a mod to start from
    New {
        /// Lower-case letters, digits and _
        id: String,
        /// A kind of content to include, such as items or themes. The default is all
        #[arg(long, value_name = "NAME", value_delimiter = ',')]
        family: Vec<String>,
        /// The folder to put it into, if not that of your mods
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Write the game's words, its ids and the texts of its books, to translate or to mod them
    Sources {
        /// The folder to write them into, which must be new or empty
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

pub fn run(options: &Options, command: Command) -> Result<()> {
    match command {
        Command::Report => report(options),
        Command::Enable { ids } => switch(options, &ids, true),
        Command::Disable { ids } => switch(options, &ids, false),
        Command::Sources { out } => {
            save_new_folder(&out, &sources::files(&Content::built_in()?)?)?;
            options.announce(&format!("Wrote {}.", out.display()))
        }
        Command::New { id, family, out } => new(options, &id, &family, out),
    }
}

fn report(options: &Options) -> Result<()> {
    let mut mods = options.mods()?;
    mods.compose(Content::built_in()?);
    write!(stdout(), "{}", mods.collection.summary(&Assets::built_in()?))?;
    mods.switches?;
    ensure!(
        !options.strict || mods.collection.report().0.is_empty(),
        "--strict allows no errors or warnings"
    );
    Ok(())
}

fn switch(options: &Options, ids: &[String], is_on: bool) -> Result<()> {
    let mut mods = options.mods()?;
    let (found, folder, assets) = (mods.scan(), mods.path.display().to_string(), Assets::built_in()?);
    mods.change_switches(|switches| {
        for id in ids {
            // A switch can outlive its mod.
            if !is_on && switches.switch_off(id) {
                continue;
            }
            ensure!(found.mods.iter().any(|it| it.manifest.id == *id), "there is no mod {id} in {folder}");
            if is_on {
                switch_on(id, &found, switches, &assets)?;
            }
        }
        Ok(())
    })?;
    mods.compose(Content::built_in()?);
    for (index, it) in mods.collection.mods.iter().enumerate() {
        if ids.contains(&it.manifest.id) {
            write!(stdout(), "{}{}", mods.collection.describe(index, &assets), it.report)?;
        }
    }
    Ok(())
}

/// Switches on the first usable mod of that id, or else says what is wrong with each.
fn switch_on(id: &str, found: &Collection, switches: &mut Switches, assets: &Assets) -> Result<()> {
    let candidates = || found.mods.iter().enumerate().filter(|(_, it)| it.manifest.id == id);
    if let Some((_, usable)) =
        candidates().find(|(_, it)| matches!(it.status, Status::Loaded | Status::Disabled))
    {
        switches.switch_on(&usable.manifest);
        return Ok(());
    }
    for (index, it) in candidates() {
        eprint!("{}{}", found.describe(index, assets), it.report);
    }
    bail!("{id} can't be switched on")
}

fn new(options: &Options, id: &str, families: &[String], out: Option<PathBuf>) -> Result<()> {
    let files = starter::files(id, families)?;
    let when = if out.is_some() { "Once it is in your folder of mods, switch" } else { "Switch" };
    let folder = match out {
        Some(folder) => folder,
        None => options.mods()?.path,
    };
    let home = if folder.ends_with(id) { folder } else { folder.join(id) };
    save_new_folder(&home, &files)?;
    let place = match (&options.mods, &options.data) {
        (Some(mods), _) => format!(" --mods {}", shell::path(mods)),
        (None, Some(data)) => format!(" --data {}", shell::path(data)),
        (None, None) => String::new(),
    };
    Ok(writeln!(
        stdout(),
        "Wrote {}.\nCheck it with `questling check {}`.\n{when} it on with `questling mods enable {id}{place}`.",
        printable(&home.to_string_lossy()),
        shell::path(&home)
    )?)
}

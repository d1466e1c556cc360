//! The player's folder of mods, and the buttons of the Mods screen that only a PC has.

use crate::file_system::{FileSystem, are_the_same};
use crate::headless::Headless;
use crate::storage::Folders;
use crate::writing::{replace, save};
use anyhow::{Context, Result, anyhow};
use questling_author::assets::Assets;
use questling_author::content::Content;
use questling_author::find::{self, Tree};
use questling_author::mod_screen::{Reason, Request};
use questling_author::mods::Collection;
use questling_author::mods::switches::Switches;
use questling_core::shell::fatal_message;
use std::path::{Path, PathBuf};

/// Its name within a folder of data.
pub const FOLDER: &str = "mods";
/// Files in it, beside the mods.
const SWITCHES: &str = "switches.json";
const REPORT: &str = "report.txt";

/// The folder that holds the player's mods and their switches.
pub struct ModFolder {
    /// It needn't exist.
    pub path: PathBuf,
    /// Otherwise a switch lasts for this run only.
    is_writable: bool,
    /// If their file can't be used, none is on and the file stays as it is.
    pub switches: Result<Switches>,
    /// As they were last composed.
    pub collection: Collection,
}

impl ModFolder {
    /// Reads the switches, but not yet the mods.
    pub fn open(path: &Path, is_writable: bool) -> Self {
        Self {
            path: path.into(),
            is_writable,
            switches: read_switches(&path.join(SWITCHES)),
            collection: Collection::default(),
        }
    }

    /// Reads the folder afresh.
    pub fn scan(&self) -> Collection {
        let mut collection = find::mods::in_folder(&FileSystem, &self.path);
        collection.apply_switches(&self.usable_switches());
        collection
    }

    fn usable_switches(&self) -> Switches {
        self.switches.as_ref().cloned().unwrap_or_default()
    }

    /// Reads the folder afresh, and gives the content with the mods that are on.
    pub fn compose(&mut self, base: Content) -> Content {
        self.collection = self.scan();
        let mut content = self.collection.compose(base);
        content.mods.folder = Some(self.path.to_string_lossy().into());
        content.mods.remark = self.switches.is_err().then(|| not_written(SWITCHES));
        content
    }

    /// The game as the PC plays it: our content with the mods that are on, and the long adventure.
    pub fn whole_game(&mut self) -> Result<Content> {
        Ok(self.compose(Content::built_in()?).with_long_adventure())
    }

    /// Changes the switches, and stores them.
    pub fn change_switches(&mut self, change: impl FnOnce(&mut Switches) -> Result<()>) -> Result<()> {
        if self.is_writable {
            // Another program may have switched something meanwhile.
            self.switches = read_switches(&self.path.join(SWITCHES));
        }
        let mut switches = self.switches.as_ref().map_err(|error| anyhow!("{error:#}"))?.clone();
        change(&mut switches)?;
        self.write(SWITCHES, &switches.to_json())?;
        self.switches = Ok(switches);
        Ok(())
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        if !self.is_writable {
            return Ok(());
        }
        save(&self.path.join(name), text.as_bytes())
    }

    /// Makes a folder hold the same switches, and what was read of the mods.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        if are_the_same(folder, &self.path) {
            return Ok(());
        }
        if folder.join(SWITCHES).exists() {
            std::fs::remove_dir_all(folder)?;
        }
        replace(&folder.join(SWITCHES), self.usable_switches().to_json().as_bytes())?;
        for it in &self.collection.mods {
            let home = folder.join(&it.manifest.id);
            std::fs::create_dir_all(&home)?;
            it.files.0.iter().try_for_each(|(name, bytes)| replace(&home.join(name), bytes))?;
        }
        Ok(())
    }

    /// Does what the last event has asked for, if anything, and gives the game its new packs.
    pub fn handle_request(
        &mut self,
        game: &mut Headless<Folders>,
        adjust: impl Fn(&mut Content),
    ) -> Result<()> {
        let Some(request) = game.app.take_request().map(Request::from_target) else { return Ok(()) };
        let remark = match request {
            Request::Switch(index) => {
                let it = self.collection.mods.get(index).context("the game names a mod that there isn't")?;
                let (manifest, was_on) = (it.manifest.clone(), it.is_on);
                let flip = |switches: &mut Switches| {
                    if was_on {
                        switches.switch_off(&manifest.id);
                    } else {
                        switches.switch_on(&manifest);
                    }
                    Ok(())
                };
                self.change_switches(flip).err().map(|_| not_written(SWITCHES))
            }
            Request::Report(_) => {
                Some(match self.write(REPORT, &self.collection.summary(&Assets::built_in()?)) {
                    Ok(()) => Reason::new("reported", []),
                    Err(_) => not_written(REPORT),
                })
            }
        };
        let mut content = self.whole_game()?;
        content.mods.remark = remark;
        adjust(&mut content);
        game.storage.replace_packs(content.files()?);
        let card = content.mods.card_after(request);
        game.with(|app, io| app.reload(card, io)).map_err(|error| anyhow!(fatal_message(error)))
    }
}

fn read_switches(file: &Path) -> Result<Switches> {
    if !file.exists() {
        return Ok(Switches::default());
    }
    let read = || Switches::from_json(&FileSystem.read(file)?);
    read().with_context(|| {
        format!("{SWITCHES} in the mods folder can't be used, so all mods are off until you delete it")
    })
}

fn not_written(file: &str) -> Reason {
    Reason::new("not_written", [file.into()])
}

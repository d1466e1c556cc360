//! The player's folder of mods, and the buttons of the Mods screen that only a PC has.

use crate::headless::Headless;
use crate::storage::Folders;
use crate::writing::replace;
use anyhow::{Context, Result, anyhow};
use questling_author::content::Content;
use questling_author::mods::screen::Request;
use questling_author::mods::switches::{self, Switches};
use questling_author::mods::{Collection, Reason};
use questling_author::paths::are_the_same;
use questling_core::app::fatal_message;
use std::path::{Path, PathBuf};

/// Its name within a folder of data.
pub const FOLDER: &str = "mods";

pub struct ModFolder {
    pub path: PathBuf,
    /// Otherwise a switch lasts for this run only.
    is_writable: bool,
    /// If their file can't be used, none is on and the file stays as it is.
    pub switches: Result<Switches>,
    /// As they were last composed.
    pub collection: Collection,
}

impl ModFolder {
    pub fn open(path: &Path, is_writable: bool) -> Self {
        Self {
            path: path.into(),
            is_writable,
            switches: Switches::read(path),
            collection: Collection::default(),
        }
    }

    /// Reads the folder afresh.
    pub fn scan(&self) -> Collection {
        Collection::in_folder(&self.path, self.switches.as_ref().unwrap_or(&Switches::default()))
    }

    pub fn compose(&mut self, base: Content) -> Content {
        self.collection = self.scan();
        let mut content = self.collection.compose(base);
        content.mods.folder = Some(self.path.to_string_lossy().into());
        content.mods.remark = self.switches.is_err().then(|| not_written(switches::FILE));
        content
    }

    /// Changes the switches, and stores them.
    pub fn switch(&mut self, change: impl FnOnce(&mut Switches) -> Result<()>) -> Result<()> {
        if self.is_writable {
            // Another program may have switched something meanwhile.
            self.switches = Switches::read(&self.path);
        }
        let mut switches = self.switches.as_ref().map_err(|error| anyhow!("{error:#}"))?.clone();
        change(&mut switches)?;
        self.write(switches::FILE, &switches.to_json())?;
        self.switches = Ok(switches);
        Ok(())
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.path.join(name);
        if self.is_writable { replace(&path, text.as_bytes()) } else { Ok(()) }
            .with_context(|| format!("can't write {}", path.display()))
    }

    /// Makes a folder hold the same switches, and what was read of the mods.
    pub fn copy_to(&self, folder: &Path) -> Result<()> {
        if are_the_same(folder, &self.path) {
            return Ok(());
        }
        if folder.join(switches::FILE).exists() {
            std::fs::remove_dir_all(folder)?;
        }
        replace(
            &folder.join(switches::FILE),
            self.switches.as_ref().unwrap_or(&Switches::default()).to_json().as_bytes(),
        )?;
        for it in &self.collection.mods {
            let home = folder.join(&it.manifest.id);
            std::fs::create_dir_all(&home)?;
            it.files.0.iter().try_for_each(|(name, bytes)| replace(&home.join(name), bytes))?;
        }
        Ok(())
    }

    /// Does what the last event has asked for, if anything, and gives the game its new packs.
    pub fn serve(&mut self, game: &mut Headless<Folders>, adjust: impl Fn(&mut Content)) -> Result<()> {
        let Some(request) = game.app.take_request().map(Request::of) else { return Ok(()) };
        let base = Content::built_in()?;
        let remark = match request {
            Request::Switch(place) => {
                let it = self.collection.mods.get(place).context("the game names a mod that there isn't")?;
                let (manifest, was_on) = (it.manifest.clone(), it.is_on);
                let flip = |switches: &mut Switches| {
                    if was_on {
                        _ = switches.switch_off(&manifest.id)
                    } else {
                        switches.switch_on(&manifest)
                    }
                    Ok(())
                };
                self.switch(flip).err().map(|_| not_written(switches::FILE))
            }
            Request::Report(_) => {
                Some(match self.write(switches::REPORT, &self.collection.summary(&base.assets)) {
                    Ok(()) => Reason("reported", Vec::new()),
                    Err(_) => not_written(switches::REPORT),
                })
            }
        };
        let mut content = self.compose(base);
        content.mods.remark = remark;
        adjust(&mut content);
        game.storage.replace_packs(content.files()?);
        let card = if content.mods.has_card(request.card()) {
            request.card()
        } else {
            questling_core::pack::card::FIRST
        };
        game.with(|app, io| app.reload(card, io)).map_err(|error| anyhow!(fatal_message(error)))
    }
}

fn not_written(file: &str) -> Reason {
    Reason("not_written", vec![file.into()])
}

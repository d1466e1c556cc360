//! The files that have been dropped on the page.

use anyhow::{Result, ensure};
use questling_author::files::Files;
use questling_author::find::sources::without_media;
use questling_author::find::{Stream, Tree};
use questling_author::mods::package::Refusal;
use std::io;
use std::path::{Path, PathBuf};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker shows this as progress, and names the file if reading it ends in a panic.
    #[wasm_bindgen(js_name = onFileOpened)]
    fn on_file_opened(path: &str);
}

#[derive(Default)]
pub struct Dropped(Files);

/// The files and folders that were dropped themselves.
pub struct Kinds {
    /// Questions, books, packs and mods.
    pub sources: Vec<PathBuf>,
    floppies: Vec<PathBuf>,
}

impl Kinds {
    pub fn only_floppy(&self) -> Result<Option<&Path>> {
        ensure!(self.floppies.len() <= 1, "only one old floppy can be kept; remove the others");
        Ok(self.floppies.first().map(PathBuf::as_path))
    }
}

impl Dropped {
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.0.add(path, bytes);
    }

    pub fn kinds(&self) -> Kinds {
        let is_floppy = |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("adf"));
        let (floppies, sources) = self.entries(Path::new(""), 1).into_iter().partition(is_floppy);
        Kinds { sources: without_media(self, sources), floppies }
    }
}

impl Tree for Dropped {
    fn is_folder(&self, path: &Path) -> bool {
        self.0.is_folder(path)
    }

    fn is_file(&self, path: &Path) -> bool {
        self.0.is_file(path)
    }

    fn entries(&self, folder: &Path, levels: usize) -> Vec<PathBuf> {
        self.0.entries(folder, levels)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Stream + '_>> {
        on_file_opened(&path.to_string_lossy());
        self.0.open(path)
    }

    fn read_mod(&self, folder: &Path) -> Result<Files, Refusal> {
        on_file_opened(&folder.to_string_lossy());
        self.0.read_mod(folder)
    }
}

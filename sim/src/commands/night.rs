//! `questling print`, `results` and `restore`.

use super::{Options, sources};
use crate::file_system::FileSystem;
use crate::saved_folder::SavedFolder;
use crate::writing::{ensure_replaceable, save, save_table};
use anyhow::{Context, Result, ensure};
use questling_author::disk::saved::Saved;
use questling_author::find::Tree;
use questling_author::make::Built;
use questling_author::text::printable;
use questling_author::{print, results};
use questling_core::store::slots;
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn print(options: &Options, quiz: PathBuf, out: &Path) -> Result<()> {
    ensure_replaceable(out, "printed quiz", print::is_printed)?;
    let maker = options.maker();
    let title = maker.title(&quiz);
    let Built { bytes, skipped, .. } = maker.print(&[quiz], &title, &options.assets()?)?;
    save(out, &bytes)?;
    options.announce(&format!("Wrote {}. Open it in a browser, and print from there.", out.display()))?;
    sources::print_skipped(options, skipped)
}

/// That of a floppy image or a folder. What is damaged gets a warning.
fn read_saved(options: &Options, path: &Path) -> Result<Saved> {
    let read = || {
        if path.is_dir() {
            Saved::of_folder(&FileSystem, path)
        } else {
            Saved::of_floppy(&FileSystem.read(path)?)
        }
    };
    let saved = read().with_context(|| format!("can't read {}", path.display()))?;
    for warning in &saved.warnings {
        eprintln!(
            "{}: warning: {}",
            printable(&path.to_string_lossy()),
            options.maker().in_own_words(warning)
        );
    }
    ensure!(!options.strict || saved.warnings.is_empty(), "--strict allows no warnings");
    Ok(saved)
}

pub fn results(options: &Options, floppy: Option<&Path>, out: Option<&Path>) -> Result<()> {
    let files = match floppy {
        Some(floppy) => read_saved(options, floppy)?.files,
        None => SavedFolder::read(&options.data_folder()?),
    };
    let csv = results::csv(files)?;
    let Some(out) = out else { return Ok(std::io::stdout().write_all(&csv)?) };
    ensure_replaceable(out, "table of results", results::is_one)?;
    save_table(out, &csv)?;
    options.announce(&format!("Wrote {}.", out.display()))
}

pub fn restore(options: &Options, floppy: &Path) -> Result<()> {
    let (saved, data) = (read_saved(options, floppy)?, options.data_folder()?);
    let (mut folder, name) = (SavedFolder::open(&data), data.join(slots::FOLDER));
    ensure!(folder.may_save(), "another Questling is using {}; close it first", name.display());
    if let Some(copy) =
        folder.back_up().with_context(|| format!("can't make a copy of {}", name.display()))?
    {
        options.announce(&format!("What was there stays as {}.", copy.display()))?;
    }
    for (slot, path) in slots::ALL_FILES.into_iter().enumerate() {
        if let Some(bytes) = saved.files.0.get(path) {
            folder.write(slot, bytes).with_context(|| format!("can't write {}", name.display()))?;
        }
    }
    options.announce(&format!("Wrote {}.", name.display()))
}

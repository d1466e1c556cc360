//! `questling check`, `import` and `pack`.

use super::Options;
use crate::file_system::FileSystem;
use crate::writing::{ensure_replaceable, save, save_table};
use anyhow::{Result, ensure};
use questling_author::assets::Assets;
use questling_author::content::Bank;
use questling_author::find::books::is_book;
use questling_author::find::mods;
use questling_author::make::{Built, Maker, counted};
use questling_author::questions::{self, export};
use questling_author::report::Report;
use questling_core::pack::MAGIC;
use std::cell::RefCell;
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn check(options: &Options, paths: &[PathBuf]) -> Result<()> {
    let told = RefCell::new(String::new());
    let maker = Maker { tell: &|text| told.borrow_mut().push_str(text), ..options.maker() };
    let (mods, others) = mods::among(&FileSystem, paths);
    // Both are checked and reported before either fails the command.
    let of_mods = if mods.is_empty() { Ok(()) } else { maker.check_mods(&mods) };
    let of_others = if others.is_empty() { Ok(()) } else { maker.check(&others, &options.assets()?).1 };
    write!(std::io::stdout(), "{}", told.borrow())?;
    of_others.and(of_mods)
}

pub fn import(options: &Options, file: &Path, out: Option<&Path>) -> Result<()> {
    let (maker, mut report) = (options.maker(), Report::default());
    let found = maker.read(&[file.into()], &options.assets()?, &mut report);
    maker.accept(&found, &mut report)?;
    ensure!(
        !found.questions.is_empty(),
        "{} holds a book, and only questions can be imported",
        file.display()
    );
    let csv = export::csv(&found.questions)?;
    let Some(out) = out else { return Ok(std::io::stdout().write_all(&csv)?) };
    // A table of questions may have been edited since, so none is overwritten.
    ensure!(!out.exists(), "{} exists, so it stays as it is", out.display());
    save_table(out, &csv)?;
    options.announce(&format!("Wrote {}.", out.display()))
}

pub fn pack(options: &Options, paths: &[PathBuf], out: &Path) -> Result<()> {
    ensure_replaceable(out, "pack", |old| old.starts_with(&MAGIC))?;
    let maker = options.maker();
    let Built { bytes, skipped, .. } = maker.pack(paths, &maker.title(out), &options.assets()?)?;
    save(out, &bytes)?;
    options.announce(&format!("Wrote {}: {} bytes.", out.display(), bytes.len()))?;
    print_skipped(options, skipped)
}

/// The last line of a command that has gone on without some questions.
pub fn print_skipped(options: &Options, count: usize) -> Result<()> {
    if count > 0 {
        options.announce(&format!("{} skipped.", counted(count, "question")))?;
    }
    Ok(())
}

/// Reports on a file or folder of questions, and gives those that can be played.
pub fn quiz(options: &Options, path: &Path, assets: &Assets) -> Result<Bank> {
    let mut report = Report::default();
    let found = options.maker().read_for_play(&[path.into()], assets, &mut report);
    options.maker().accept(&found, &mut report)?;
    ensure!(
        found.book_packs.is_empty(),
        "{} is a pack with a book; put it into the data folder to play it",
        path.display()
    );
    ensure!(!found.questions.is_empty(), "{} holds books; name one of them", path.display());
    Ok(Bank { title: options.maker().title(path), language: String::new(), questions: found.questions })
}

/// For the commands that take only a book. A text file may be a book that is just begun.
pub fn ensure_no_questions(path: &Path) -> Result<()> {
    let is_text = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    ensure!(
        is_text || !path.is_file() || !questions::is_source(path) || is_book(&FileSystem, path),
        "{0} is no book; if it holds questions, `questling {0}` plays them",
        path.display()
    );
    Ok(())
}

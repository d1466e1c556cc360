//! `questling disk`.

use super::{Options, mods, sources};
use crate::AMIGA_PROGRAM;
use crate::paths::read_limited;
use crate::writing::{back_up, ensure_replaceable, replace};
use anyhow::{Context, Result, anyhow, bail, ensure};
use questling_author::content::Content;
use questling_author::disk::overwrite::{self, Objection};
use questling_author::disk::{self, ofs, own};
use questling_author::files::Files;
use questling_author::mods::Collection;
use questling_author::report::Severity;
use questling_author::text::printable;
use questling_core::pack::EXTENSION;
use questling_core::pack::assets;
use std::io::Write;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Your question files, books, folders, packs or mods. Each that is no mod becomes one pack
    paths: Vec<PathBuf>,
    /// The floppy image to write
    #[arg(long, value_name = "NEW.adf")]
    out: PathBuf,
    /// Leave the built-in questions and books out
    #[arg(long)]
    only: bool,
    /// Carry names, scores, saves and your own packs over from this floppy image
    #[arg(long, value_name = "OLD.adf")]
    keep: Option<PathBuf>,
}

/// The floppy of `--keep`.
struct OldFloppy<'a> {
    path: &'a Path,
    image: Vec<u8>,
}

pub fn run(options: &Options, Arguments { paths, out, only, keep }: &Arguments) -> Result<()> {
    let old = keep.as_deref().map(OldFloppy::read).transpose()?;
    let replaces_old =
        old.as_ref().is_some_and(|old| read_limited(out).is_ok_and(|image| image == old.image));
    if !replaces_old {
        ensure_nothing_is_lost(out)?;
    }

    let (named_mods, own_paths) = mods::among(paths);
    let content =
        with_mods(options, &named_mods, if *only { Content::bare()? } else { Content::built_in()? })?;
    let mut files = content.files()?;
    let mut skipped = 0;
    for path in &own_paths {
        let title = sources::title(path);
        let pack = sources::build(options, std::slice::from_ref(path), &title, &content.assets)?;
        skipped += pack.skipped;
        files.add(disk::pack_name(&title, &files), pack.bytes);
    }
    let mut drawer = disk::drawer(AMIGA_PROGRAM, files)?;
    if let Some(language) = &options.lang {
        disk::preset_language(&mut drawer, language);
    }
    let mut is_all_kept = true;
    if let Some(old) = &old {
        let takes_packs = !*only || paths.is_empty();
        is_all_kept = old.carry_over(&mut drawer, takes_packs)?;
        ensure!(is_all_kept || !options.strict, "--strict allows no warnings");
    }
    ensure!(
        drawer.0.keys().any(|name| name.ends_with(EXTENSION) && name != assets::FILE),
        "--only leaves nothing to play; name your questions, books or mods"
    );
    let image = disk::floppy(drawer)?;

    if let Some(old) = old.filter(|_| replaces_old && !is_all_kept) {
        let copy =
            back_up(out, &old.image).with_context(|| format!("can't make a copy of {}", out.display()))?;
        remark(&format!("The old floppy stays as {}.", copy.display()));
    }
    replace(out, &image).with_context(|| format!("can't write {}", out.display()))?;
    if !disk::read::files(&image)?.iter().any(|file| disk::is_manual(&file.path)) {
        remark("The manuals are left out, to make room.");
    }
    let (name, free) = (printable(&out.to_string_lossy()), disk::read::free_bytes(&image));
    writeln!(std::io::stdout(), "Wrote {name}: {free} bytes are free.")?;
    sources::print_skipped(skipped)
}

fn remark(text: &str) {
    eprintln!("{}", printable(text));
}

/// Only a floppy that we have made, and that is still as we made it, may be written over.
fn ensure_nothing_is_lost(out: &Path) -> Result<()> {
    ensure_replaceable(out, "floppy image", |old| old.len() == ofs::BLOCKS * ofs::BLOCK_BYTES)?;
    let Some(existing) = read_limited(out).ok().filter(|image| !image.is_empty()) else { return Ok(()) };
    let name = out.display();
    match overwrite::objection(&existing) {
        None => Ok(()),
        Some(Objection::Foreign) => bail!(
            "{name} is no Questling floppy, or a damaged one, so it stays as it is. Choose another name, \
             or add --keep {name} to recover the scores of a damaged one"
        ),
        Some(Objection::Damaged) => bail!(
            "{name} is damaged and may hold names, scores or saves, so it stays as it is. \
             Add --keep {name} to recover them, or delete it first"
        ),
        Some(Objection::Played) => {
            bail!(
                "{name} holds names, scores or saves. Add --keep {name} to carry them over, or delete it first"
            )
        }
        Some(Objection::Changed(file)) => bail!(
            "{name} holds {file}, which somebody has added or changed, so it stays as it is. \
             Add --keep {name}, or delete it first"
        ),
    }
}

impl<'a> OldFloppy<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        Ok(Self {
            path,
            image: read_limited(path).with_context(|| format!("can't read {}", path.display()))?,
        })
    }

    /// Puts its saved data and its owner's packs into a drawer. Returns false after a warning of anything that is lost.
    fn carry_over(&self, drawer: &mut Files, takes_packs: bool) -> Result<bool> {
        let name = self.path.display();
        let mut warnings =
            disk::keep(drawer, &self.image).with_context(|| format!("can't keep the scores of {name}"))?;
        for file in own::files(&self.image, drawer)? {
            let added = if file.is_pack() && !takes_packs {
                Err(anyhow!("--only takes just what you name"))
            } else {
                file.add_to(drawer)
            };
            match added {
                Ok(()) => remark(&format!("{} is carried over from {name}.", file.path)),
                Err(cause) => warnings.push(format!("{} is left out: {cause:#}", file.path)),
            }
        }
        for warning in &warnings {
            remark(&format!("{name}: warning: {warning}"));
        }
        Ok(warnings.is_empty())
    }
}

/// The player's own mods go on the floppy as they play on the PC. Those that are named must be without errors.
fn with_mods(options: &Options, named: &[PathBuf], base: Content) -> Result<Content> {
    let mut collection = Collection::default();
    if let Ok(folder) = options.mods() {
        collection = folder.scan();
        collection.mods.retain(|it| it.is_on);
        if let Err(error) = &folder.switches {
            eprintln!("warning: {}", printable(&format!("{error:#}")));
        }
    }
    let named = crate::packages::named(named);
    let labels: Vec<String> = named.mods.iter().map(|it| it.label.clone()).collect();
    collection.extend(named);
    let content = collection.compose(base);
    eprint!("{}", mods::verdict(&collection)?);
    for it in collection.mods.iter().filter(|it| options.strict || labels.contains(&it.label)) {
        options.ensure_acceptable(&it.report, Severity::Fatal)?;
    }
    options.ensure_language(&content.assets);
    Ok(content)
}

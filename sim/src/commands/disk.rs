//! `questling disk`.

use super::{Options, sources};
use crate::AMIGA_PROGRAM;
use crate::file_system::FileSystem;
use crate::writing::{back_up, ensure_replaceable, save};
use anyhow::{Context, Result, bail};
use questling_author::disk::overwrite::{self, Objection};
use questling_author::disk::{self, ofs};
use questling_author::find::Tree;
use questling_author::make::Floppy;
use questling_author::text::printable;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Your question files, books, folders, packs or mods. Each path but a mod becomes one pack
    paths: Vec<PathBuf>,
    /// The floppy image to write
    #[arg(long, value_name = "NEW.adf")]
    out: PathBuf,
    /// Leave the built-in questions and books out
    #[arg(long)]
    only: bool,
    /// Take all built-in questions and quiz nights of one language (--lang), in place of the adventure
    #[arg(long, conflicts_with = "only")]
    quiz: bool,
    /// Take The Winter Toll in one language (--lang), in place of the built-in questions and the other adventure
    #[arg(long, conflicts_with_all = ["only", "quiz"])]
    winter_toll: bool,
    /// Carry names, scores, saves and your own packs over from this floppy image; or all but packs from a folder
    #[arg(long, value_name = "OLD.adf|FOLDER")]
    keep: Option<PathBuf>,
}

pub fn run(
    options: &Options,
    Arguments { paths, out, only, quiz, winter_toll, keep }: &Arguments,
) -> Result<()> {
    let maker = options.maker();
    let old = keep.as_deref().map(|path| maker.old_floppy(path, !*only || paths.is_empty())).transpose()?;
    let replaces_old = old.as_ref().is_some_and(|old| {
        !old.image.is_empty() && FileSystem.read(out).is_ok_and(|image| image == old.image)
    });
    if !replaces_old {
        ensure_nothing_is_lost(out, keep.as_deref().is_some_and(Path::is_dir))?;
    }

    let content = options.content_with(paths, *only)?;
    let content = if *quiz {
        content.for_quiz_floppy(options.language_or_default())
    } else if *winter_toll {
        content.for_adventure_floppy(options.language_or_default())
    } else {
        content.for_standard_floppy()
    };
    let game = maker.game(paths, &content)?;
    let Floppy { image, is_all_kept } = maker.floppy(AMIGA_PROGRAM, &game, old.as_ref())?;

    if let Some(old) = old.filter(|_| replaces_old && !is_all_kept) {
        let copy =
            back_up(out, &old.image).with_context(|| format!("can't make a copy of {}", out.display()))?;
        eprintln!("The old floppy stays as {}.", printable(&copy.to_string_lossy()));
    }
    save(out, &image)?;
    options.announce(&format!(
        "Wrote {}: {} bytes are free.",
        out.display(),
        disk::read::free_bytes(&image)
    ))?;
    sources::print_skipped(options, game.skipped)
}

/// Only a floppy that we have made, and that is still as we made it, may be written over.
fn ensure_nothing_is_lost(out: &Path, keeps_a_folder: bool) -> Result<()> {
    ensure_replaceable(out, "floppy image", |old| old.len() == ofs::BLOCKS * ofs::BLOCK_BYTES)?;
    let Some(existing) = FileSystem.read(out).ok().filter(|image| !image.is_empty()) else { return Ok(()) };
    let name = out.display();
    match overwrite::objection(&existing) {
        None => Ok(()),
        Some(_) if keeps_a_folder => {
            bail!("{name} may hold other names, scores or saves, so it stays as it is. Choose another name")
        }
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

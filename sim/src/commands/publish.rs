//! `questling publish`.

use super::{Options, sources};
use crate::WEB_PLAYER;
use crate::writing::{ensure_replaceable, save};
use anyhow::Result;
use questling_author::publish;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Your question files, books, folders, packs or mods
    paths: Vec<PathBuf>,
    /// The file to write. Its name is the page's title, unless the game is just one book
    #[arg(long, value_name = "GAME.html")]
    out: PathBuf,
    /// Leave the built-in questions and books out
    #[arg(long)]
    only: bool,
}

pub fn run(options: &Options, Arguments { paths, out, only }: &Arguments) -> Result<()> {
    ensure_replaceable(out, "published game", publish::is_published)?;
    let mut content = options.content_with(paths, *only)?;
    if paths.is_empty() && !*only {
        content = content.with_long_adventure();
    }
    let game = options.maker().game(paths, &content)?;
    let html = publish::html(WEB_PLAYER, &game, &options.maker().title(out), options.lang.as_deref())?;
    save(out, html.as_bytes())?;
    options.announce(&format!("Wrote {}: {} bytes.", out.display(), html.len()))?;
    sources::print_skipped(options, game.skipped)
}

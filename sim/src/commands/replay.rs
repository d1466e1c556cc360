//! `questling replay`.

use super::Options;
use crate::file_system::{self, are_the_same};
use crate::headless::Headless;
use crate::mods::{self, ModFolder};
use crate::script::data_folder;
use crate::storage::Folders;
use anyhow::{Context, Result, ensure};
use questling_author::content::Content;
use questling_author::text::{decode, excerpt};
use questling_core::platform::Event;
use questling_core::shell::replay::script::{self, Step};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

pub fn run(options: &Options, path: &Path, shots: Option<&Path>) -> Result<()> {
    let text = decode(&file_system::read(path)?);
    let steps = parse_steps(path, &text)?;

    // A recording's copy of the data stays as it is, so that it plays the same every time.
    let recorded = data_folder(path);
    let data = options.data.as_deref().unwrap_or(&recorded);
    let is_writable = options.data.is_some() && !are_the_same(data, &recorded);
    let own_mods = data.join(mods::FOLDER);
    let mut mods =
        ModFolder::open(options.mods.as_ref().unwrap_or(&own_mods), is_writable || options.mods.is_some());
    // Only what the command line has said of the folder is printed. Without one, the game is that of the floppy.
    let show_folder = |content: &mut Content| {
        let name = options.mods.as_deref().map_or(mods::FOLDER.into(), Path::to_string_lossy);
        content.mods.folder = (options.mods.is_some() || own_mods.exists()).then(|| name.into());
    };
    let mut content = mods.whole_game()?;
    show_folder(&mut content);
    options.ensure_language(&content.assets);
    let mut game =
        Headless::start(Folders::new(content.files()?, Some(data), is_writable), options.language())?;
    if let Some(seed) = options.seed {
        game.app.seed(seed);
    }
    let mut out = std::io::stdout().lock();
    for (number, step) in steps {
        ensure!(game.perform(step), "{}:{number}: the game has no such language", path.display());
        mods.handle_request(&mut game, show_folder)?;
        out.write_all(game.screen.transcript(number).as_bytes())?;
        if let Some(folder) = shots {
            let file = folder.join(format!("{number:04}.png"));
            let created = fs::create_dir_all(folder).and_then(|()| File::create(&file));
            game.screen
                .pixels
                .write_png(created.with_context(|| format!("can't write {}", file.display()))?)?;
        }
    }
    game.perform(Step::Event(Event::Close));
    Ok(())
}

/// Each with the number of its line.
fn parse_steps<'t>(path: &Path, text: &'t str) -> Result<Vec<(u32, Step<'t>)>> {
    let mut steps = Vec::new();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !script::is_blank(line.as_bytes())) {
        let step = script::parse(line.as_bytes())
            .with_context(|| format!("{}:{number}: {}: {}", path.display(), excerpt(line), script::USAGE))?;
        steps.push((number, step));
    }
    Ok(steps)
}

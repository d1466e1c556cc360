//! The game's drawer and its boot floppy.

pub mod icon;
mod layout;
pub mod ofs;
pub mod overwrite;
pub mod own;
pub mod read;
mod room;
mod salvage;
pub mod saved;
mod write;

pub use saved::{keep, preset_language};

use crate::files::Files;
use crate::text::{fold, unfold};
use anyhow::{Context, Result, bail, ensure};
use questling_assets::MANUALS;
use questling_core::catalog::shelf::MAX_BOOKS;
use questling_core::catalog::{Catalog, Fault, Languages, MAX_CATEGORIES, MAX_PACKS};
use questling_core::pack::assets::{self, Assets};
use questling_core::pack::recording::MUSIC_FILE;
use questling_core::pack::{EXTENSION, MAX_CHUNK};
use questling_core::store::slots;

/// The name of the executable, of its drawer and of the floppy.
pub const PROGRAM: &str = "Questling";
/// Holds the program's parts. Each start lists the files beside the program, and fewer take fewer tracks.
const CODE_FOLDER: &str = "Code/";
const CODE_EXTENSION: &str = ".code";
const STARTUP_SEQUENCE: &str = "S/startup-sequence";
/// For the drawer that the manual has people make on a hard disk. Workbench would show a `.info` file.
const DRAWER_ICON: &str = "S/Drawer.icon";

/// The Amiga program's files, by name: the executable, and the parts that it loads.
pub type Program<'a> = &'a [(&'a str, &'a [u8])];

/// The packs, with the program, the manuals, their icons, and empty slots for what it saves.
pub fn drawer(program: Program, mut files: Files) -> Result<Files> {
    ensure_packs_load(&mut files)?;
    for &(name, bytes) in program {
        files.add(if name == PROGRAM { name.into() } else { format!("{CODE_FOLDER}{name}") }, bytes);
    }
    files.add(format!("{PROGRAM}.info"), icon::build(icon::Kind::Tool)?);
    for (name, text) in MANUALS {
        let lines = text.lines().flat_map(|line| fold(line).bytes.into_iter().chain([b'\n']));
        files.add(name, lines.collect::<Vec<u8>>());
        files.add(format!("{name}.info"), icon::build(icon::Kind::Manual)?);
    }
    saved::add_empty_slots(&mut files);
    Ok(files)
}

/// A floppy image that boots into the program of a drawer, with all its packs.
pub fn floppy(drawer: Files) -> Result<Vec<u8>> {
    Ok(floppy_with(drawer, &[])?.0)
}

/// The same, and the names of what it has no room for. That may be some of `own_packs`, from the last on.
pub fn floppy_with(mut drawer: Files, own_packs: &[String]) -> Result<(Vec<u8>, Vec<String>)> {
    drawer.add(STARTUP_SEQUENCE, format!("{PROGRAM}\n"));
    drawer.add(DRAWER_ICON, icon::build(icon::Kind::Drawer)?);
    drawer.add("Disk.info", icon::build(icon::Kind::Disk)?);
    let left_out = room::make(&mut drawer, own_packs);
    Ok((write::image(PROGRAM, &drawer)?, left_out))
}

/// Whether that is the path of one of the manuals.
pub fn is_manual(path: &str) -> bool {
    MANUALS.iter().any(|&(name, _)| name == path)
}

/// Whether we put a file of that path on every floppy, or Workbench 1.3 does, which keeps a list in `.info`.
fn is_standard_file(path: &str) -> bool {
    match path.strip_suffix(".info") {
        Some(shown) => ["", "Disk", PROGRAM].contains(&shown) || is_manual(shown),
        None => {
            [PROGRAM, assets::FILE, MUSIC_FILE, STARTUP_SEQUENCE, DRAWER_ICON].contains(&path)
                || (path.starts_with(CODE_FOLDER) && path.ends_with(CODE_EXTENSION))
                || slots::ALL_FILES.contains(&path)
                || is_manual(path)
        }
    }
}

/// A name for a pack's file that every Amiga accepts and that isn't taken.
pub fn pack_name(title: &str, files: &Files) -> String {
    let plain = deunicode::deunicode(&unfold(&fold(title).bytes));
    let stem: String =
        plain.chars().filter(|&c| c.is_ascii_alphanumeric() || " -_".contains(c)).take(22).collect();
    let stem = stem.trim();
    let mut names = (1..).map(|number| {
        if number == 1 && !stem.is_empty() {
            format!("{stem}{EXTENSION}")
        } else {
            format!("{stem}{number}{EXTENSION}")
        }
    });
    names.find(|name| files.find(name).is_none()).unwrap_or_default()
}

/// Fails if there is no pack but the game's own.
pub(crate) fn ensure_something_to_play(files: &Files) -> Result<()> {
    ensure!(
        files.0.keys().any(|name| name.ends_with(EXTENSION) && name != assets::FILE),
        "--only leaves nothing to play; name your questions, books or mods"
    );
    Ok(())
}

/// Fails if the game would leave one of the packs out.
pub(crate) fn ensure_packs_load(files: &mut Files) -> Result<()> {
    let mut catalog = Box::new(Catalog::EMPTY);
    let (mut assets, scratch) = (Box::new(Assets::EMPTY), &mut [0; MAX_CHUNK]);
    ensure!(assets.load(files, scratch).is_ok(), "the game's own pack is damaged");
    let mut spoken = Vec::new();
    while !spoken.iter().any(|tag| tag == assets.next_language()) {
        spoken.push(assets.next_language().to_vec());
        assets
            .load_language(&spoken[spoken.len() - 1], files, scratch)
            .context("the game's words are damaged")?;
        catalog.scan(files, Languages::of(&assets), scratch);
        let file = unfold(&catalog.report.file);
        match catalog.report.fault {
            Fault::None => {}
            Fault::Twin => bail!("{file} has the same title as another pack; rename its source"),
            Fault::TwinBook => bail!(
                "{file} holds a book with the same id as another. A book's id is the name of its file or \
                 folder, so rename one of those"
            ),
            Fault::TooManyBooks => {
                bail!("the game has room for {MAX_BOOKS} books, and not for those of {file}")
            }
            Fault::TooMany => bail!(
                "the game has room for {MAX_PACKS} packs with {MAX_CATEGORIES} categories in all, and not for {file}; \
                 the files of one folder make one pack"
            ),
            Fault::Damaged | Fault::BadCode | Fault::OtherVersion => {
                bail!("{file} is damaged or for another version")
            }
        }
    }
    Ok(())
}

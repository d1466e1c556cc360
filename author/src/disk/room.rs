//! Decides what a floppy has room for: the author's content first, then as much of ours as fits.

use super::{is_manual, layout, saved};
use crate::files::Files;
use crate::pack::contents;
use questling_core::catalog::shelf::BOOK;
use questling_core::pack::bank::BANK;
use questling_core::pack::night::{NIGHT, NIGHT_ONLY};
use questling_core::pack::recording::MUSIC_FILE;
use questling_core::store::slots::SEASON_FILES;

const NIGHT_CODE: &str = "Code/Night.code";
/// The parts of the program that play a pack, each with the chunk that such a pack lists.
const ACTIVITY_CODE: [(&str, u32); 3] =
    [("Code/Quiz.code", BANK), (NIGHT_CODE, BANK), ("Code/Books.code", BOOK)];

fn any_lists(files: &Files, id: u32) -> bool {
    files.0.values().any(|bytes| contents::lists(bytes, id))
}

/// Those of [`ACTIVITY_CODE`] that have something to play in some files.
fn code_for(files: &Files) -> Vec<&'static str> {
    ACTIVITY_CODE.into_iter().filter(|&(_, id)| any_lists(files, id)).map(|(code, _)| code).collect()
}

/// Whether some files hold a pack that is made for a quiz night.
fn has_rounds(files: &Files) -> bool {
    any_lists(files, NIGHT) || any_lists(files, NIGHT_ONLY)
}

/// Some files that a floppy can do without.
struct Extra {
    /// For the message that says so.
    name: String,
    files: Files,
}

/// Takes the files that pass a test out of a drawer.
fn take(drawer: &mut Files, name: &str, test: impl Fn(&str) -> bool) -> Extra {
    Extra { name: name.into(), files: Files(drawer.0.extract_if(.., |path, _| test(path)).collect()) }
}

/// Leaves out of a drawer what doesn't fit, and returns the names of that. `own_packs` are those of ours in it,
/// the most important first.
pub fn make(drawer: &mut Files, own_packs: &[String]) -> Vec<String> {
    let needed_by_all = code_for(drawer);
    let mut packs: Vec<Extra> =
        own_packs.iter().map(|pack| take(drawer, pack, |path| path == pack)).collect();
    let needed = code_for(drawer);
    let mut extras = Vec::new();
    for code in needed_by_all.iter().filter(|code| !needed.contains(code)) {
        extras.push(take(drawer, code, |path| path == *code));
    }
    for code in ["Code/Sound.code", "Code/Cache.code", "Code/Mods.code", "Code/Replay.code"] {
        extras.push(take(drawer, code, |path| path == code));
    }
    // A floppy with only our bank is seldom used for a night, and the game can make the files itself.
    let has_night = needed.contains(&NIGHT_CODE) || packs.iter().any(|pack| has_rounds(&pack.files));
    if has_night && !drawer.0.contains_key(SEASON_FILES[0]) {
        extras.push(Extra {
            name: "the room that is set aside for the season".into(),
            files: saved::empty_season(),
        });
    }
    extras.append(&mut packs);
    extras.push(take(drawer, "the manuals", |path| is_manual(path.trim_end_matches(".info"))));
    extras.push(take(drawer, "the music", |path| path == MUSIC_FILE));
    for (code, _) in ACTIVITY_CODE.into_iter().filter(|(code, _)| !needed_by_all.contains(code)) {
        extras.push(take(drawer, code, |path| path == code));
    }

    let mut left_out = Vec::new();
    for Extra { name, files } in extras.into_iter().filter(|extra| !extra.files.0.is_empty()) {
        let paths: Vec<String> = files.0.keys().cloned().collect();
        drawer.0.extend(files.0);
        if layout::excess_bytes(drawer) > 0 {
            drawer.0.retain(|path, _| !paths.contains(path));
            left_out.push(name);
        }
    }
    left_out
}

//! The files beside the program that may be packs.

use crate::bytes::{Reader, Writer};
use crate::pack::assets;
use crate::pack::recording::MUSIC_FILE;
use crate::platform::Storage;
use crate::text::{precedes, same};

/// The length of a file's name, at most.
pub const MAX_FILE_NAME: usize = 108;

/// A file's name, in Latin-1.
pub type FileName = heapless::Vec<u8, MAX_FILE_NAME>;

/// Whether the game never looks into a file of that name for questions or books.
pub fn is_passed_over(name: &[u8]) -> bool {
    same(name, assets::FILE.as_bytes())
        || same(name, MUSIC_FILE.as_bytes())
        || same(name, b"Questling")
        || ends_with(name, b".info")
        || ends_with(name, b".txt")
        || name.len() > MAX_FILE_NAME
}

pub(super) fn ends_with(name: &[u8], end: &[u8]) -> bool {
    same(&name[name.len().saturating_sub(end.len())..], end)
}

/// Gives each name to `visit`, until that returns false. The names are taken as many at a time as
/// fit `room`, and each such batch is in alphabetical order.
#[inline(always)]
pub(super) fn visit_files(
    storage: &mut dyn Storage,
    room: &mut [u8],
    mut visit: impl FnMut(&mut dyn Storage, &[u8]) -> bool,
) {
    let (mut listed, mut has_more) = (0, true);
    while has_more {
        let batch;
        (batch, has_more) = next_batch(storage, &mut listed, room);
        let mut name: &[u8] = &[];
        while let Some(next) = name_after(name, batch) {
            name = next;
            if !visit(storage, name) {
                return;
            }
        }
    }
}

/// The names after the first `listed` that fit `room`, and whether more follow.
fn next_batch<'a>(storage: &mut dyn Storage, listed: &mut usize, room: &'a mut [u8]) -> (&'a [u8], bool) {
    let (mut writer, mut seen, mut has_more) = (Writer(room), 0, false);
    storage.list(&mut |name| {
        if has_more || is_passed_over(name) {
            return;
        }
        seen += 1;
        if seen > *listed {
            has_more = name.len() >= writer.0.len();
            if !has_more {
                writer.text(name);
                *listed = seen;
            }
        }
    });
    let left = writer.0.len();
    (&room[..room.len() - left], has_more)
}

/// The first name in alphabetical order that follows `last`.
fn name_after<'a>(last: &[u8], batch: &'a [u8]) -> Option<&'a [u8]> {
    let (mut names, mut best) = (Reader(batch), None);
    while !names.is_empty() {
        let name = names.text();
        if sorts_before(last, name) && best.is_none_or(|best| sorts_before(name, best)) {
            best = Some(name);
        }
    }
    best
}

/// On a PC, two files' names may differ in case alone.
fn sorts_before(a: &[u8], b: &[u8]) -> bool {
    precedes(a, b) || (!precedes(b, a) && a.iter().lt(b))
}

//! What a pack's file holds, as far as its directory and its descriptions tell.

use crate::files::Files;
use crate::text::unfold;
use questling_core::bytes::Reader;
use questling_core::catalog::shelf::BOOK;
use questling_core::pack::bank::BANK;
use questling_core::pack::{self, MAX_CHUNK, Pack};
use std::collections::BTreeMap;

/// Whether a file is a pack whose directory lists a chunk of that id.
pub fn lists(bytes: &[u8], id: u32) -> bool {
    let start = &bytes[..bytes.len().min(MAX_CHUNK)];
    with_pack(start, |file| file.directory(&mut [0; MAX_CHUNK]).is_ok_and(|it| pack::find(it, id).is_some()))
}

fn with_pack<T>(bytes: &[u8], read: impl FnOnce(&mut Pack) -> T) -> T {
    let mut files = Files::default();
    files.add("", bytes);
    read(&mut Pack { storage: &mut files, name: b"" })
}

/// The titles of a pack's questions and books, by their ids. Any other file has none.
pub(crate) fn titles(bytes: &[u8]) -> BTreeMap<u32, String> {
    with_pack(bytes, |file| {
        let (mut titles, mut scratch) = (BTreeMap::new(), [0; MAX_CHUNK]);
        let directory = file.directory(&mut scratch).unwrap_or_default().to_vec();
        if let Some(chunk) = pack::find(&directory, BANK).and_then(|offset| file.chunk(offset, &mut scratch))
        {
            let mut chunk = Reader(chunk);
            let (_language, title, id) = (chunk.text(), chunk.text(), chunk.u32());
            titles.insert(id, unfold(title));
        }
        for offset in (0..).map_while(|number| pack::find(&directory, BOOK + number)) {
            if let Some(mut chunk) = file.chunk(offset, &mut scratch).map(Reader) {
                let (id, _is_retired, _language, title) =
                    (chunk.u32(), chunk.u8(), chunk.text(), chunk.text());
                titles.insert(id, unfold(title));
            }
        }
        titles
    })
}

/// Whether it is a pack of our version, all of whose chunks have their checksums.
pub(crate) fn is_undamaged(bytes: &[u8]) -> bool {
    with_pack(bytes, |file| {
        let (mut offset, mut scratch) = (pack::DIRECTORY_OFFSET, [0; MAX_CHUNK]);
        while (offset as usize) < bytes.len() {
            let Some(chunk) = file.chunk(offset, &mut scratch) else { return false };
            offset = pack::following(offset, chunk);
        }
        file.directory(&mut scratch).is_ok()
    })
}

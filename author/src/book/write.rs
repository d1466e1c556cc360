//! Puts books into a pack.

use super::code::Places;
use super::code::assemble::{Gallery, assemble};
use super::compile::Compiler;
use super::editions::Book;
use super::gallery;
use super::source::Source;
use crate::assets::Assets;
use crate::pack::bank::named_id;
use crate::pack::{Builder, Fields};
use crate::report::Report;
use crate::text::fold;
use questling_core::catalog::shelf::{BOOK, MAX_TITLE};

/// What packs and saved games know a book by.
pub fn id(book: &Book) -> u32 {
    named_id("book", &book.id)
}

/// Adds a book as the entry of that number, and returns the slots of each edition. `language` is
/// for our own words in a book whose language can't be told.
pub fn add(
    pack: &mut Builder,
    number: u32,
    book: &Book,
    assets: &Assets,
    language: &str,
    report: &mut Report,
) -> Option<Vec<Places>> {
    let editions = match &book.additions.only_language {
        Some(language) => std::slice::from_ref(book.edition(language)),
        None => &book.editions[..],
    };
    let listing = |offsets: &[u32]| {
        let mut out = Fields::default();
        out.u32(id(book)).u8(book.additions.is_retired.into());
        for (edition, &offset) in editions.iter().zip(offsets) {
            let title = fold(&edition.text.title).bytes;
            out.text(edition.tag.as_bytes()).text(&title[..title.len().min(MAX_TITLE)]).u32(offset);
        }
        out.0
    };
    let listed_at = pack.listed(BOOK + number, &listing(&vec![0; editions.len()]));
    let mut gallery = Gallery {
        draw: &|name, size| gallery::chunks(book, name, size),
        offsets: Default::default(),
        data: Default::default(),
    };
    let (mut offsets, mut slots) = (Vec::new(), Vec::new());
    for edition in editions {
        let program = Compiler::new(book, edition, assets, language).program();
        match assemble(&program, pack, &mut gallery) {
            Ok((offset, places)) => {
                offsets.push(offset);
                slots.push(places);
            }
            Err(cause) => {
                report.fail(&edition.text.file, format!("the book is past a limit: {cause}"), "simplify it");
                return None;
            }
        }
    }
    pack.replace(listed_at, &listing(&offsets));
    Some(slots)
}

/// A pack of one book, and the slots of each edition.
pub fn pack(
    book: &Book,
    assets: &Assets,
    language: &str,
    report: &mut Report,
) -> Option<(Vec<u8>, Vec<Places>)> {
    let mut pack = Builder::new(1);
    let slots = add(&mut pack, 0, book, assets, language, report)?;
    Some((pack.finish(), slots))
}

/// Reads a book, and packs it if it is sound.
pub fn read_and_pack(
    source: &Source,
    assets: &Assets,
    language: &str,
    report: &mut Report,
) -> Option<(Book, Vec<u8>)> {
    let book = Book::read(source, assets, report)?;
    let (bytes, _) = pack(&book, assets, language, report)?;
    Some((book, bytes))
}

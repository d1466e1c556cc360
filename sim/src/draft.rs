//! A book that its author is working on.

use crate::book_files;
use anyhow::{Context, Result};
use questling_author::assets::Assets;
use questling_author::book::source::Source;
use questling_author::book::{Book, write};
use questling_author::content::Content;
use questling_author::report::Report;
use std::path::{Path, PathBuf};

/// Packs are looked at in the order of their names, and of two books with one id the first counts.
pub const PACK: &str = " Draft.pack";

pub struct Draft {
    /// Its file or folder.
    pub path: PathBuf,
    /// As it last was without faults.
    pub book: Book,
    pub pack: Vec<u8>,
    /// As it is now.
    pub source: Source,
    pub is_faulty: bool,
    pub assets: Assets,
    pub language: String,
}

impl Draft {
    /// What is wrong with it goes to standard error.
    pub fn open(path: &Path, assets: &Assets, language: &str) -> Result<Self> {
        let mut report = Report::default();
        let built = book_files::read(path, &mut report)
            .and_then(|source| Some((write::read_and_pack(&source, assets, language, &mut report)?, source)));
        eprint!("{report}");
        let ((book, pack), source) = built.context("the input is faulty")?;
        Ok(Self {
            path: book_files::home(path),
            book,
            pack,
            source,
            is_faulty: false,
            assets: assets.clone(),
            language: language.into(),
        })
    }

    /// Reads the files again, and returns whether there is a new pack. A file may be missing for a
    /// moment while an editor saves it.
    pub fn refresh(&mut self) -> bool {
        let Some(source) =
            book_files::read(&self.path, &mut Report::default()).filter(|source| *source != self.source)
        else {
            return false;
        };
        let mut report = Report::default();
        let built = write::read_and_pack(&source, &self.assets, &self.language, &mut report);
        eprintln!(
            "{report}{}",
            if built.is_some() { "Reloaded the book." } else { "The game keeps the book as it was." }
        );
        (self.source, self.is_faulty) = (source, built.is_none());
        built.map(|new| (self.book, self.pack) = new).is_some()
    }

    /// Leaves the content's own book of that name out.
    pub fn take_place_in(&self, content: &mut Content) {
        content.books.retain(|own| own.id != self.book.id);
    }

    pub fn id(&self) -> u32 {
        write::id(&self.book)
    }
}

//! A book that its author is working on.

use crate::file_system::FileSystem;
use anyhow::{Result, bail};
use questling_author::assets::Assets;
use questling_author::book::source::Source;
use questling_author::book::{Book, write};
use questling_author::content::Content;
use questling_author::find::books;
use questling_author::report::Report;
use std::path::{Path, PathBuf};

/// The name of a draft's pack. It sorts first, and of two books with one id the first counts.
pub const PACK: &str = " Draft.pack";

/// A book on the disk that is read again whenever its files change.
pub struct Draft {
    /// Its file or folder.
    pub path: PathBuf,
    /// The book as it last was without faults.
    pub book: Book,
    /// That book, compiled.
    pub pack: Vec<u8>,
    /// Its files as they are now.
    pub source: Source,
    /// Whether `source` has faults, so that `book` is an older state.
    pub is_faulty: bool,
    /// The words and pictures that it is compiled with.
    pub assets: Assets,
    /// For the game's words in it, if its own language can't be told.
    pub language: String,
}

impl Draft {
    /// What is wrong with it goes to standard error.
    pub fn open(path: &Path, assets: &Assets, language: &str) -> Result<Self> {
        let mut report = Report::default();
        let source = books::read(&FileSystem, path, &mut report);
        let built =
            source.as_ref().and_then(|source| write::read_and_pack(source, assets, language, &mut report));
        eprint!("{report}");
        let (Some(source), Some((book, pack))) = (source, built) else { bail!("the input is faulty") };
        Ok(Self {
            path: books::book_path(&FileSystem, path),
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
        let Some(source) = books::read(&FileSystem, &self.path, &mut Report::default())
            .filter(|source| *source != self.source)
        else {
            return false;
        };
        let mut report = Report::default();
        let built = write::read_and_pack(&source, &self.assets, &self.language, &mut report);
        eprint!("{report}");
        self.source = source;
        self.is_faulty = built.is_none();
        let Some((book, pack)) = built else {
            eprintln!("The game keeps the book as it was.");
            return false;
        };
        self.book = book;
        self.pack = pack;
        eprintln!("Reloaded the book.");
        true
    }

    /// Leaves the content's own book of that name out.
    pub fn remove_same_book_from(&self, content: &mut Content) {
        content.books.retain(|own| own.id != self.book.id);
    }

    /// What packs and saved games know the book by.
    pub fn id(&self) -> u32 {
        write::id(&self.book)
    }
}

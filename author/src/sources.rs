//! Finds the questions and books in the files and folders that an author names.

use crate::assets::Assets;
use crate::book::source::{self, Source};
use crate::book::{self, Book};
use crate::pack::{Builder, bank, unpack};
use crate::questions::{self, EXTENSIONS, Question};
use crate::report::{Place, Report};
use crate::text::Encoding;
use questling_core::book::shelf::MAX_BOOKS;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The largest source file.
pub const MAX_FILE_BYTES: u64 = 32 * 1024 * 1024;

/// What can be played of some sources.
#[derive(Default)]
pub struct Found {
    /// The questions that have passed the checks.
    pub questions: Vec<Question>,
    /// The books without faults.
    pub books: Vec<Book>,
    /// How many books there are, faulty ones included.
    pub book_count: usize,
    /// Packs with books. They are compiled, and can only be passed on whole.
    pub sealed: Vec<(Place, Vec<u8>)>,
}

/// Whether a path that an author names is a book, and not questions or a folder of several things.
pub fn is_book(path: &Path) -> bool {
    if path.is_dir() {
        return source::is_book_folder(path);
    }
    source::home(path) != path || read_limited(path).is_ok_and(|bytes| source::is_book_file(path, &bytes))
}

/// A walk through files and folders, and what it has met so far.
struct Search<'a> {
    encoding: Option<&'static Encoding>,
    report: &'a mut Report,
    questions: Vec<Question>,
    /// The text of each question file, for messages to quote.
    texts: Vec<(Place, String)>,
    /// The file or folder of each book.
    books: Vec<PathBuf>,
    sealed: Vec<(Place, Vec<u8>)>,
}

impl Search<'_> {
    fn walk(&mut self, path: &Path) {
        let mut entries = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let mut has_sources = false;
        while let Some(entry) = entries.next() {
            match &entry {
                Ok(entry) if entry.path().is_dir() && source::is_book_folder(entry.path()) => {
                    entries.skip_current_dir();
                    self.books.push(entry.path().to_owned());
                }
                Ok(entry) if entry.path().is_dir() => continue,
                Ok(entry) if entry.depth() > 0 && !questions::is_source(entry.path()) => continue,
                Ok(entry) => self.read_file(entry.path()),
                // Reading it fails too, and says why.
                Err(error) => self.read_file(error.path().unwrap_or(path)),
            }
            has_sources = true;
        }
        if !has_sources {
            self.report.fail(
                &Place::new(&path.to_string_lossy()),
                "the folder holds no questions or books",
                format!("their names must end in one of: {}", EXTENSIONS.join(", ")),
            );
        }
    }

    fn read_file(&mut self, file: &Path) {
        let place = Place::new(&file.to_string_lossy());
        let bytes = match read_limited(file) {
            Ok(bytes) => bytes,
            Err(error) => {
                return self.report.fail(&place, format!("can't be read: {error}"), "check the path");
            }
        };
        if self.report.accept(&place, unpack::books(&bytes)) != Some(0) {
            self.sealed.push((place, bytes));
        } else if source::home(file) != file || source::is_book_file(file, &bytes) {
            self.books.push(source::home(file));
        } else {
            let contents = questions::read::file_in(self.encoding, &place.file, &bytes, self.report);
            self.questions.extend(contents.questions);
            self.texts.push((place, contents.text));
        }
    }
}

impl Found {
    /// Reads and checks them. `encoding` is that of the question files, if the author has named it.
    pub fn in_paths(
        paths: &[impl AsRef<Path>],
        encoding: Option<&'static Encoding>,
        assets: &Assets,
        report: &mut Report,
    ) -> Self {
        let mut search = Search {
            encoding,
            report,
            questions: Vec::new(),
            texts: Vec::new(),
            books: Vec::new(),
            sealed: Vec::new(),
        };
        paths.iter().for_each(|path| search.walk(path.as_ref()));
        let Search { questions, texts, books: mut homes, sealed, .. } = search;

        let questions = questions::check::pack(questions, report);
        texts.iter().for_each(|(file, text)| report.quote(file, text));
        homes.dedup();
        let books = homes
            .iter()
            .filter_map(|home| Book::read(&Source::read(home, report)?, assets, report))
            .collect();
        Self { questions, books, book_count: homes.len(), sealed }
    }

    /// One pack of it all. `language` is for our words in a book whose own can't be told.
    pub fn pack(&self, title: &str, assets: &Assets, language: &str, report: &mut Report) -> Option<Vec<u8>> {
        if let Some((place, bytes)) = self.sealed.first() {
            if self.sealed.len() == 1 && self.questions.is_empty() && self.books.is_empty() {
                return Some(bytes.clone());
            }
            report.fail(place, "a pack with a book can't become part of another", "name its sources instead");
            return None;
        }
        for (place, book) in self.books.iter().enumerate() {
            let file = &book.editions[0].text.file;
            if place >= MAX_BOOKS {
                report.fail(file, format!("a pack holds up to {MAX_BOOKS} books"), "leave it out");
                return None;
            }
            if let Some(other) = self.books[..place].iter().find(|other| other.id == book.id) {
                let other = &other.editions[0].text.file;
                report.fail(
                    file,
                    format!("this book has the same id as {other}: \"{}\"", book.id),
                    "a book's id is the name of its file or folder, so rename one of those",
                );
                return None;
            }
        }
        let mut pack = Builder::new(usize::from(!self.questions.is_empty()) + self.books.len());
        if !self.questions.is_empty() {
            bank::add(&mut pack, title, "", &self.questions);
        }
        for (number, book) in (0..).zip(&self.books) {
            book::write::add(&mut pack, number, book, assets, language, report)?;
        }
        Some(pack.finish())
    }
}

/// A file's bytes, unless there are more than [`MAX_FILE_BYTES`].
pub fn read_limited(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(std::io::Error::other(format!(
            "it is larger than the limit of {} MB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

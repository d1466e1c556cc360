//! Finds the questions and books in the files and folders that an author names.

use crate::book_files;
use crate::paths::read_or_report;
use questling_author::questions::{self, EXTENSIONS};
use questling_author::report::{Place, Report};
use questling_author::sources::Sources;
use questling_author::text::Encoding;
use std::path::{Path, PathBuf};

/// Reads them into memory. `encoding` is that of the question files, if the author has named it.
pub fn sources_in(paths: &[PathBuf], encoding: Option<&'static Encoding>, report: &mut Report) -> Sources {
    let mut search = Search { report, sources: Sources::new(encoding), books: Vec::new() };
    for path in paths {
        search.walk(path);
    }
    let Search { mut sources, mut books, .. } = search;
    // A book's text and its translations all stand for their folder.
    books.dedup();
    for book in books {
        sources.add_book(book_files::read(&book, report));
    }
    sources
}

/// A walk through files and folders, and what it has met so far.
struct Search<'a> {
    report: &'a mut Report,
    sources: Sources,
    /// The file or folder of each book.
    books: Vec<PathBuf>,
}

impl Search<'_> {
    fn walk(&mut self, path: &Path) {
        let mut entries = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let mut has_sources = false;
        while let Some(entry) = entries.next() {
            match &entry {
                Ok(entry) if entry.path().is_dir() && book_files::is_book_folder(entry.path()) => {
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
        let Some(bytes) = read_or_report(file, self.report) else { return };
        if book_files::is_book_file(file, &bytes) {
            self.books.push(book_files::book_path(file));
        } else {
            self.sources.add_file(&file.to_string_lossy(), bytes, self.report);
        }
    }
}

//! Finds the questions and books in the files and folders that an author names.

use super::{Tree, books};
use crate::book::source::is_story_file;
use crate::image;
use crate::mods::package::is_system_file;
use crate::questions::{self, EXTENSIONS};
use crate::report::{Place, Report};
use crate::sources::Sources;
use crate::text::Encoding;
use std::path::{Path, PathBuf};

/// Reads them into memory. `encoding` is that of the question files, if the author has named it.
pub fn sources_in(
    tree: &dyn Tree,
    paths: &[PathBuf],
    encoding: Option<&'static Encoding>,
    report: &mut Report,
) -> Sources {
    let mut search = Search { tree, report, sources: Sources::new(encoding), books: Vec::new() };
    for path in paths {
        search.walk(path);
    }
    let Search { mut sources, mut books, .. } = search;
    // A book's text and its translations all stand for their folder.
    books.dedup();
    for book in books {
        sources.add_book(books::read(tree, &book, report));
    }
    sources
}

/// What is left of all that a folder holds without its pictures and sounds, and its folders of nothing
/// else: the sources beside them name those. If that leaves nothing they all stay, to be reported.
pub fn without_media(tree: &dyn Tree, paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let is_media = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        image::is_named_as_one(&name)
            || name.ends_with(".wav")
            || name.ends_with(".mod")
            || is_system_file(&name)
    };
    let may_be_source = |path: &&PathBuf| {
        let mut all = tree.entries(path, usize::MAX).into_iter().chain([path.into()]);
        all.any(|entry| !tree.is_folder(&entry) && !is_media(&entry))
    };
    let sources: Vec<PathBuf> = paths.iter().filter(may_be_source).cloned().collect();
    if sources.is_empty() { paths } else { sources }
}

/// A walk through files and folders, and what it has met so far.
struct Search<'a> {
    tree: &'a dyn Tree,
    report: &'a mut Report,
    sources: Sources,
    /// The file or folder of each book.
    books: Vec<PathBuf>,
}

impl Search<'_> {
    fn walk(&mut self, path: &Path) {
        let tree = self.tree;
        if !tree.is_folder(path) {
            return self.read_file(path);
        }
        if books::is_book_folder(tree, path) {
            return self.books.push(path.into());
        }
        let (mut has_sources, mut book_folder) = (false, None::<PathBuf>);
        for entry in tree.entries(path, usize::MAX) {
            if book_folder.as_ref().is_some_and(|book| entry.starts_with(book)) {
                continue;
            }
            if tree.is_folder(&entry) {
                if books::is_book_folder(tree, &entry) {
                    self.books.push(entry.clone());
                    (has_sources, book_folder) = (true, Some(entry));
                }
            } else if questions::is_source(&entry)
                || is_story_file(&entry, || tree.read(&entry).unwrap_or_default())
                || questions::is_moodle_source(&entry, || tree.read(&entry).unwrap_or_default())
            {
                self.read_file(&entry);
                has_sources = true;
            }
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
        let Some(bytes) = self.tree.read_or_report(file, self.report) else { return };
        if books::is_book_file(self.tree, file, &bytes) {
            self.books.push(books::book_path(self.tree, file));
        } else {
            let beside =
                |name: &str| self.tree.read(&self.tree.in_any_case(file.parent().unwrap_or(file), name));
            self.sources.add_file(&file.to_string_lossy(), bytes, &beside, self.report);
        }
    }
}

#[test]
fn pictures_and_sounds_beside_a_source_are_no_sources() {
    let left = |names: &[&str]| {
        let mut files = crate::files::Files::default();
        names.iter().for_each(|name| files.add(*name, ""));
        without_media(&files, files.entries(Path::new(""), 1))
    };
    let media = ["Flag.PNG", "pictures/.DS_Store", "pictures/old/owl.jpg", "tune.mod", "whistle.wav"];
    let sources = ["club.csv", "tale/book.txt", "tale/pictures/inn.png"];
    assert_eq!(left(&[&media[..], &sources].concat()), ["club.csv", "tale"].map(PathBuf::from));
    assert_eq!(left(&media[..1]), [PathBuf::from("Flag.PNG")]);
}

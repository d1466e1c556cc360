//! Finds a book's files among those of its author, and reads them into memory.

use super::{Tree, folder_of};
use crate::book::source::{
    PICTURES, Source, TEXT, TEXTS, is_book_text, is_part, is_story_file, may_show, translation_language,
};
use crate::report::{Place, Report};
use crate::text::tidy;
use questling_core::pack::MAGIC;
use std::path::{Path, PathBuf};

/// A file with one of these is no book, whatever it holds.
const OTHER_EXTENSIONS: [&str; 8] = ["csv", "tsv", "json", "gift", "xlsx", "xls", "ods", "pack"];

/// Whether a path that an author names is a book, and not questions or a folder of several things.
pub fn is_book(tree: &dyn Tree, path: &Path) -> bool {
    if tree.is_folder(path) {
        return is_book_folder(tree, path);
    }
    book_path(tree, path) != path || tree.read(path).is_ok_and(|bytes| is_book_file(tree, path, &bytes))
}

/// Whether a file is meant as a book's text, and not as questions or a pack.
pub fn is_book_file(tree: &dyn Tree, path: &Path, bytes: &[u8]) -> bool {
    if bytes.starts_with(&MAGIC) {
        return false;
    }
    let extension = path.extension().unwrap_or_default();
    let may_be_book = !OTHER_EXTENSIONS.iter().any(|other| extension.eq_ignore_ascii_case(other));
    book_path(tree, path) != path
        || (may_be_book && is_book_text(bytes))
        || is_story_file(path, || bytes.into())
}

/// Whether a file is `book.txt`, or a Twine story called `book`, in whatever capitals.
fn is_text_of_folder(tree: &dyn Tree, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name == TEXT || (TEXTS.contains(&&*name) && is_story_file(path, || tree.read(path).unwrap_or_default()))
}

/// Whether a folder holds one book.
pub fn is_book_folder(tree: &dyn Tree, path: &Path) -> bool {
    tree.entries(path, 1).iter().any(|entry| is_text_of_folder(tree, entry))
}

/// The file or folder of the book that a path names. A folder's text, or a translation of it,
/// stands for the folder.
pub fn book_path(tree: &dyn Tree, path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let folder = folder_of(path);
    let is_translation = translation_language(&name).is_some() && is_book_folder(tree, folder);
    if is_text_of_folder(tree, path) || is_translation { folder.into() } else { path.into() }
}

/// The files of the book that a path names. `None` if they can't be read or are no book, which is reported.
pub fn read(tree: &dyn Tree, path: &Path, report: &mut Report) -> Option<Source> {
    let path = book_path(tree, path);
    let is_folder = tree.is_folder(&path);
    let whole_path = tree.resolve(&path);
    let name = if is_folder { whole_path.file_name() } else { path.file_stem() };
    let id = tidy(&name.unwrap_or_default().to_string_lossy()).to_lowercase();
    let wanted = if is_folder { parts_in(tree, &path) } else { vec![(TEXT.to_owned(), path.clone())] };

    let mut source = Source { id, label: path.to_string_lossy().into(), is_folder, ..Source::default() };
    for (name, file) in wanted {
        source.files.add(name, tree.read_or_report(&file, report)?);
    }
    let Some(text) = source.text_name().map(|name| &source.files.0[name]) else {
        report.fail(
            &Place::new(&source.label),
            format!("the folder has no {TEXT}"),
            "name a book's file or folder, or the id of an adventure in a mod that is on",
        );
        return None;
    };
    if text.starts_with(&MAGIC) {
        report.fail(
            &source.place(TEXT),
            "it is a pack, which only the game plays",
            "name the book's text file or folder",
        );
        return None;
    }
    if !is_folder && is_story_file(&path, || text.clone()) {
        for (name, file) in pictures_beside(tree, &path, text) {
            source.files.add(name, tree.read_or_report(&file, report)?);
        }
    }
    Some(source)
}

/// The name within the book and the path of each picture that a lone Twine story may show.
/// The folder may be shared with other stories, or be one of photos, so the rest is left alone.
fn pictures_beside(tree: &dyn Tree, story: &Path, text: &[u8]) -> Vec<(String, PathBuf)> {
    let folder = tree.in_any_case(story.parent().unwrap_or(story), PICTURES.trim_end_matches('/'));
    let is_shown = may_show(text);
    let picture = |file: PathBuf| {
        let name = file.file_name()?.to_string_lossy().to_lowercase();
        let is_picture = crate::image::is_named_as_one(&name) && is_part(&name) && tree.is_file(&file);
        (is_picture && is_shown(&name)).then(|| (format!("{PICTURES}{name}"), file))
    };
    tree.entries(&folder, 1).into_iter().filter_map(picture).collect()
}

/// Each file in a folder that belongs to its book: its name within the book, and its path.
fn parts_in(tree: &dyn Tree, folder: &Path) -> Vec<(String, PathBuf)> {
    let mut parts = Vec::new();
    for entry in tree.entries(folder, 2) {
        let within = entry.strip_prefix(folder).unwrap_or(&entry);
        let name = within.to_string_lossy().replace('\\', "/").to_lowercase();
        if tree.is_file(&entry) && is_part(&name) {
            parts.push((name, entry));
        }
    }
    parts
}

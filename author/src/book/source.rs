//! A book's files in memory: one text file, or a folder with `book.txt`.

use super::additions::Additions;
use crate::files::Files;
use crate::report::Place;
use crate::text::decode;

/// The name of the original's text.
pub const TEXT: &str = "book.txt";
pub(super) const WORLD: &str = "world.json";
pub(super) const STORY: &str = "story.json";
/// What the name of each picture starts with.
pub const PICTURES: &str = "pictures/";

/// All that a book is read from.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Source {
    /// The name of its file or folder, in lower case.
    pub id: String,
    /// What messages call its file or folder.
    pub label: String,
    /// Whether the label is a folder's.
    pub is_folder: bool,
    /// By their names in lower case. A book of one file has it as [`TEXT`].
    pub files: Files,
    /// What mods add to the files.
    pub additions: Additions,
}

/// What stands between the dots in a name such as `book.de.txt`.
pub fn language_of<'n>(name: &'n str, start: &str, end: &str) -> Option<&'n str> {
    name.strip_prefix(start)?.strip_prefix('.')?.strip_suffix(end)?.strip_suffix('.')
}

/// Whether a text file is meant as a book, and not as questions.
pub fn is_book_text(bytes: &[u8]) -> bool {
    decode(bytes).lines().any(|line| line.trim() == "#")
}

impl Source {
    /// One of its files, for messages.
    pub fn place(&self, name: &str) -> Place {
        if self.is_folder {
            Place::new(&format!("{}/{name}", self.label.trim_end_matches('/')))
        } else {
            Place::new(&self.label)
        }
    }
}

/// Whether a file in a book's folder belongs to it, by its name in lower case.
pub fn is_part(name: &str) -> bool {
    [TEXT, WORLD, STORY, super::screen::FILE].contains(&name)
        || language_of(name, "book", "txt").or(language_of(name, "story", "json")).is_some()
        || name
            .strip_prefix(PICTURES)
            .is_some_and(|picture| !picture.starts_with('.') && crate::image::is_named_as_one(picture))
}

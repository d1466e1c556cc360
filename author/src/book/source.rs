//! A book's files in memory: one text file, a Twine story with the pictures beside it, or a folder.

use super::additions::Additions;
use super::parse::twine;
use crate::files::Files;
use crate::report::Place;
use crate::text::decode;
use std::path::Path;

/// The name of the original's text.
pub const TEXT: &str = "book.txt";
/// What a book's folder may call that text. The first that is there counts.
pub const TEXTS: [&str; 4] = [TEXT, "book.twee", "book.tw", "book.html"];
pub(crate) const WORLD: &str = "world.json";
pub(crate) const STORY: &str = "story.json";
/// What the name of each picture starts with.
pub const PICTURES: &str = "pictures/";

/// How the names of the files end that a world can name: Tiled's, and those of tunes and sounds.
const ATTACHED: [&str; 7] = [".tmj", ".tmx", ".tsj", ".tsx", ".mod", ".score", ".wav"];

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

/// The language of a book's translation, by the name of its file.
pub fn translation_language(name: &str) -> Option<&str> {
    TEXTS.into_iter().find_map(|text| language_of(name, "book", text.strip_prefix("book.")?))
}

/// Whether a text file is meant as a book, and not as questions.
pub fn is_book_text(bytes: &[u8]) -> bool {
    decode(bytes).lines().any(|line| line.trim() == "#")
}

/// Whether a file is meant as a Twine story. A web page is one only if Twine has written it.
pub fn is_story_file(path: &Path, read: impl FnOnce() -> Vec<u8>) -> bool {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "twee" | "tw" => true,
        "html" | "htm" => twine::is_html(&String::from_utf8_lossy(&read())),
        _ => false,
    }
}

/// A test of whether a Twine story may show a picture, by its file's name in lower case.
pub fn may_show(story: &[u8]) -> impl Fn(&str) -> bool + use<> {
    let passages = twine::passages_with_pictures(&decode(story));
    move |file| file.rsplit_once('.').is_some_and(|(name, _)| passages.contains(name))
}

impl Source {
    /// The name of the original's text, unless it is missing.
    pub fn text_name(&self) -> Option<&'static str> {
        TEXTS.into_iter().find(|name| self.files.0.contains_key(*name))
    }

    /// What the book calls each of its pictures, and the name of its file. Of two with one name, the last counts.
    pub fn pictures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files
            .0
            .keys()
            .filter_map(|file| Some((file.strip_prefix(PICTURES)?.rsplit_once('.')?.0, &**file)))
    }

    /// One of its files, for messages.
    pub fn place(&self, name: &str) -> Place {
        if self.is_folder {
            Place::new(&format!("{}/{name}", self.label.trim_end_matches('/')))
        } else if name.starts_with(PICTURES) {
            Place::new(&Path::new(&self.label).with_file_name(name).to_string_lossy())
        } else {
            Place::new(&self.label)
        }
    }
}

/// Whether a file in a book's folder belongs to it, by its name in lower case.
pub fn is_part(name: &str) -> bool {
    let is_visible = !name.split('/').any(|part| part.starts_with('.'));
    TEXTS.contains(&name)
        || [WORLD, STORY, super::screen::FILE].contains(&name)
        || translation_language(name).or(language_of(name, "story", "json")).is_some()
        || (is_visible
            && (crate::image::is_named_as_one(name) || ATTACHED.iter().any(|end| name.ends_with(end))))
}

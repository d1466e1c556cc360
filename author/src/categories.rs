//! The categories of the built-in questions, which a book's riddles can ask for.

use crate::pack::bank::named_id;
use questling_questions::{BANKS, Bank};
use std::sync::LazyLock;

/// Each category's names, in the order of the languages. A file of one name holds the same category in all.
pub fn categories() -> &'static [[String; 2]] {
    static NAMES: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
        let name = |bank: &Bank, path| {
            let first = csv::Reader::from_reader(bank.folder.get_file(path)?.contents())
                .into_records()
                .next()?
                .ok()?;
            first.get(1).map(String::from)
        };
        BANKS[0]
            .folder
            .files()
            .map(|file| BANKS.each_ref().map(|bank| name(bank, file.path()).unwrap_or_default()))
            .collect()
    });
    &NAMES
}

fn category(name: &str) -> Option<&'static [String; 2]> {
    categories().iter().find(|names| names.iter().any(|known| known.to_lowercase() == name.to_lowercase()))
}

pub fn has_category(name: &str) -> bool {
    category(name).is_some()
}

/// The ids of a category, in both languages if it is one of ours.
pub fn category_ids(name: &str) -> [u32; 2] {
    category(name)
        .map_or([name; 2], |names| names.each_ref().map(String::as_str))
        .map(|name| named_id("category", name))
}

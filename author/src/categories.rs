//! The categories of the built-in questions, which a book's riddles can ask for.

use crate::pack::bank::named_id;
use questling_questions::{BANKS, Bank};
use std::path::Path;
use std::sync::LazyLock;

const CATEGORY_COLUMN: usize = 1;

/// Each category's names, in the order of the languages. A file of one name holds the same category in all.
pub fn categories() -> &'static [[String; 2]] {
    static NAMES: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
        let names = |file: &Path| BANKS.each_ref().map(|bank| category_in(bank, file).unwrap_or_default());
        BANKS[0].folder.files().map(|file| names(file.path())).collect()
    });
    &NAMES
}

/// The category of the first question in one of a bank's files.
fn category_in(bank: &Bank, file: &Path) -> Option<String> {
    let table = csv::Reader::from_reader(bank.folder.get_file(file)?.contents());
    let first_row = table.into_records().next()?.ok()?;
    first_row.get(CATEGORY_COLUMN).map(String::from)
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

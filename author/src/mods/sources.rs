//! What a translator or a modder needs of the game: its words, its ids, and the texts of its books.

use super::families::ALL;
use super::fields::{Access, Fields};
use crate::book::source::PICTURES;
use crate::content::Content;
use crate::files::Files;
use anyhow::Result;

/// The families whose ids are in other files, or too many to list.
const NOT_LISTED: [&str; 2] = ["locales", "questions"];

/// `words.csv`, `ids.csv`, and a folder for each book.
pub fn files(content: &Content) -> Result<Files> {
    let mut files = Files::default();
    files.add("words.csv", words(content)?);
    files.add("ids.csv", ids(content)?);
    for book in &content.books {
        for (name, bytes) in book.files.0.iter().filter(|(name, _)| !name.starts_with(PICTURES)) {
            files.add(format!("{}/{name}", book.id), bytes.clone());
        }
    }
    Ok(files)
}

/// As a mod's `content/locale` takes them.
fn words(Content { assets, .. }: &Content) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["key"].into_iter().chain(assets.languages.iter().map(String::as_str)))?;
    for (key, texts) in &assets.words {
        let texts = assets.languages.iter().map(|language| texts.get(language).map_or("", String::as_str));
        csv.write_record([key.as_str()].into_iter().chain(texts))?;
    }
    Ok(csv.into_inner()?)
}

/// The entries that a record can patch, and then all that each book's world and story have.
fn ids(content: &Content) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["list", "id", "adventure", "name"])?;
    for family in ALL.iter().filter(|family| !NOT_LISTED.contains(&family.schema.name)) {
        for (id, fields) in (family.built_in)(content) {
            csv.write_record([
                family.schema.name,
                &id,
                fields.text("adventure"),
                fields.text("display_name"),
            ])?;
        }
    }
    for book in &content.books {
        for file in ["world.json", "story.json"] {
            let root: Fields =
                book.files.0.get(file).and_then(|it| serde_json::from_slice(it).ok()).unwrap_or_default();
            for list in root.keys() {
                for entry in root
                    .list(list)
                    .iter()
                    .filter_map(|entry| entry.as_object())
                    .filter(|it| it.contains_key("id"))
                {
                    let name = [entry.text("name"), entry.text("title"), entry.text("label")].concat();
                    csv.write_record([&format!("{file}: {list}"), entry.text("id"), &book.id, &name])?;
                }
            }
        }
    }
    Ok(csv.into_inner()?)
}

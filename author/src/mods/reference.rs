//! The manual's page of families, limits and codes, from their declarations.

use super::code::MEANINGS;
use super::families::{ALL, UNSUPPORTED};
use super::family::Family;
use super::schema::{Field, Schema};
use super::search::MAX_BREAKING_RECORDS;
use super::trial::MAX_LANGUAGES;
use super::{gallery, package, read, starter};
use questling_core::catalog::shelf::MAX_BOOKS;
use questling_core::catalog::{MAX_CATEGORIES, MAX_PACKS};

fn section(Family { schema, starter_files, .. }: &Family) -> String {
    let Schema { name, folder, about, fields, max_records, .. } = schema;
    let row = |Field { name, kind, is_required, about, .. }: &Field| {
        let bold = if *is_required { "**" } else { "" };
        format!("| {bold}`{name}`{bold} | {} | {about} |\n", kind.describe())
    };
    let mut text = format!("## {name}\n\nIn `{folder}`, up to {max_records} records. {about}\n\n");
    if !schema.has_rows() {
        let rows: String = fields.iter().map(row).collect();
        let example = starter::records(schema, "my_mod", "my_mod:example");
        text += &format!("| Field | Is | Means |\n|---|---|---|\n{rows}\n```json\n{example}```\n\n");
    }
    for (_, bytes) in starter_files.iter().filter(|(name, _)| name.ends_with(".json")) {
        text += &format!("```json\n{}```\n\n", String::from_utf8_lossy(bytes).replace("MOD", "my_mod"));
    }
    text
}

/// The text of `docs/mod-reference.md`.
pub fn page() -> String {
    let limits = [
        ("Mods", package::MAX_MODS.to_string()),
        ("Files and folders in a mod", package::MAX_FILES.to_string()),
        ("Depth of nested folders", package::MAX_DEPTH.to_string()),
        ("A mod, packed or not", format!("{} MB", package::MAX_BYTES >> 20)),
        (
            "A file, and a JSON file",
            format!("{} MB, {} MB", package::MAX_FILE_BYTES >> 20, crate::json::MAX_BYTES >> 20),
        ),
        ("A picture", format!("{0} by {0} pixels", crate::image::MAX_SIDE)),
        ("All of a mod's pictures", format!("{} million pixels", gallery::MAX_PIXELS / 1_000_000)),
        ("Depth of nested lists and objects in a record", read::MAX_NESTING.to_string()),
        ("A mod's records that break a book or a limit", MAX_BREAKING_RECORDS.to_string()),
        (
            "Languages, and the size of one's texts",
            format!("{MAX_LANGUAGES}, {} bytes", questling_core::text::words::MAX_BYTES),
        ),
        ("Adventures in the game", MAX_BOOKS.to_string()),
        ("Packs and categories of questions in a language", format!("{MAX_PACKS}, {MAX_CATEGORIES}")),
    ];
    format!(
        "# Mods: families, limits and codes\n\n\
         <!-- Made from author/src/mods. To renew it: QUESTLING_WRITE=1 cargo test the_reference -->\n\n\
         [Mods](mods.md) explains `mod.json` and records. Every record has an `id`, and fields in **bold** are required.\n\n\
         {}## Not supported\n\nThese families of the format are named in a warning, and their files are counted as not read: {}.\n\n\
         ## Limits\n\n| Of | At most |\n|---|---|\n{}\n## Codes\n\n| Code | Means |\n|---|---|\n{}",
        ALL.map(section).concat(),
        UNSUPPORTED.map(|(name, _)| format!("`{name}`")).join(", "),
        limits.map(|(what, most)| format!("| {what} | {most} |\n")).concat(),
        MEANINGS.iter().map(|(code, meaning)| format!("| `{code}` | {meaning} |\n")).collect::<String>(),
    )
}

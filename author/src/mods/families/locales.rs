//! Words, in a column for each language.

use crate::assets::{FALLBACK, is_built_in_word};
use crate::book::story::MAX_TEXT;
use crate::content::Content;
use crate::delimited::{self, Row};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::Fields;
use crate::mods::names::{language_tag, namespace};
use crate::mods::patch::{Change, Verb};
use crate::mods::reader::Reader;
use crate::mods::record::{Operation, Record};
use crate::mods::schema::Schema;
use crate::mods::table::Entry;
use crate::pack::assets::encode;
use crate::report::{Place, Problem};
use crate::text::{USE_LATIN_1, decode, excerpt, fold, tidy};
use questling_core::text::icon;
use std::collections::BTreeMap;

const MAX_LANGUAGE_NAME: usize = 20;

const SCHEMA: Schema = Schema {
    name: "locales",
    folder: "content/locale",
    about: "CSV files with a column `key` and a column for each language, such as `en` or `pt-BR`. A row is a record. A column `note` or `comment`, or one that starts with `_`, is for translators.

- The mod's own keys start with its id and `:`, `.` or `_`. Items, enemies and stories name them. A key's text shows in the player's language, or else in the mod's `language`. If it has neither, the record's plain text shows, such as its `display_name`, or else the key itself.
- The game's keys are the ids in the `words.csv` that `questling mods sources` writes, which can be copied into the mod as it is. `{1}` is a placeholder, and `&` stands before a hotkey. Keep a text about as short as the German one: what doesn't fit is cut off, and `check` plays at random and warns of each cut that it sees. The texts `book.*` show only in a book that is written in, or translated into, that language.
- A column that the game lacks adds that language, and needs no `overrides`. `language_name` gives its name. Words that it lacks show in English, and it has the English questions beside its own, unless `question_language` names another language.
- To change a text in a language that the game already has, list its key in `overrides`.",
    max_records: 5000,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    starter_files: &[("words.csv", b"key,en,de\nMOD:lucky_penny,Lucky penny,Gl\xC3\xBCckspfennig\n")],
    holds_records: |_| false,
    read_other_files: read_tables,
    built_in,
    verify,
    apply,
    ..Family::DEFAULT
};

fn built_in(content: &Content) -> Vec<(String, Fields)> {
    let fields = |texts: &BTreeMap<String, String>| {
        texts.iter().map(|(language, text)| (language.clone(), text.trim().into())).collect()
    };
    content.assets.words.iter().map(|(key, texts)| (key.clone(), fields(texts))).collect()
}

/// Each language of an entry, and its text.
fn texts(fields: &Fields) -> impl Iterator<Item = (&String, &str)> {
    fields.iter().filter_map(|(language, text)| Some((language, text.as_str()?)))
}

/// The column of the keys, if this is the row of headings.
fn key_column((_, cells): &Row) -> Option<usize> {
    let is_key =
        |cell: &String| ["key", "keys", "id", "schlüssel"].contains(&tidy(cell).to_lowercase().as_str());
    let has_language = cells.iter().any(|cell| !is_key(cell) && language_tag(cell).is_some());
    cells.iter().position(is_key).filter(|_| has_language)
}

fn read_tables(reader: &mut Reader) {
    for file in reader.unread_files() {
        if [".csv", ".tsv"].iter().any(|extension| file.name.to_lowercase().ends_with(extension)) {
            reader.mark_read(file.path);
            let place = reader.owner().place(file.path);
            if let Err(problem) = read_table(reader, &place, &decode(file.bytes)) {
                reader.add(reader.new_record(place), Err(Code::BadFile.mark(problem)));
            }
        }
    }
}

fn read_table(reader: &mut Reader, file: &Place, text: &str) -> Result<(), Problem> {
    let no_headings = || {
        Code::BadFile
            .error("no row has the heading \"key\" and a language", "start with a row such as key,en,de")
    };
    let width =
        |first: Vec<Row>| first.iter().find(|row| key_column(row).is_some()).map(|(_, cells)| cells.len());
    let rows = delimited::rows(text, delimited::separator(text, width).ok_or_else(no_headings)?, 2)
        .map_err(|(_, problem)| problem)?;
    let (top, keys) = rows
        .iter()
        .enumerate()
        .find_map(|(top, row)| Some((top, key_column(row)?)))
        .ok_or_else(no_headings)?;
    let headings = &rows[top].1;
    for (line, cells) in &rows[top + 1..] {
        if cells == headings || cells.iter().all(String::is_empty) {
            continue;
        }
        let mut record = reader.new_record(file.at(*line));
        record.id = cells.get(keys).map_or(String::new(), |key| tidy(key).to_lowercase());
        let mut texts = Vec::new();
        for (column, cell) in cells.iter().enumerate() {
            let heading = headings.get(column).map_or("", String::as_str);
            if column != keys && !cell.is_empty() && !is_for_remarks(heading) {
                texts.push((heading, cell.as_str()));
            }
        }
        let result = read_row(reader, &mut record, &texts);
        reader.add(record, result);
    }
    Ok(())
}

fn is_for_remarks(heading: &str) -> bool {
    const NAMES: [&str; 8] =
        ["note", "comment", "remark", "context", "notiz", "kommentar", "bemerkung", "kontext"];
    let heading = tidy(heading).to_lowercase();
    heading.starts_with('_') || NAMES.iter().any(|name| heading.starts_with(name))
}

/// Each cell comes with its heading.
fn read_row(reader: &mut Reader, record: &mut Record, cells: &[(&str, &str)]) -> Result<(), Problem> {
    reader.check_id(&record.id.replace('.', "_"))?;
    for (heading, cell) in cells {
        let Some(language) = language_tag(heading) else {
            let fix = "head each column with a language such as en, and put a text that has commas in quotation marks";
            return Err(
                Code::UnknownField.error(format!("the column {} is no language", excerpt(heading)), fix)
            );
        };
        // Several spaces in a row stay.
        let text = cell.split(' ').map(tidy).collect::<Vec<_>>().join(" ");
        if let Some(lost) = fold(&text).lost.into_iter().find(|character| !icon::UNICODE.contains(character))
        {
            let cause = format!("the text in {language} is left out, since the Amiga can't show {lost}");
            let warning = Code::BadText.warning(cause, USE_LATIN_1).about(&record.id);
            reader.found.report.add(&record.place, warning);
        } else if record.fields.insert(language, text.into()).is_some() {
            let cause = format!("the column {} stands twice", excerpt(heading));
            return Err(Code::BadFile.error(cause, "merge the two into one"));
        }
    }
    // A row for another's key patches the languages that it has.
    if !is_own_key(&record.id, reader) {
        let texts = std::mem::take(&mut record.fields);
        record.operation = Operation::Patch;
        record.changes =
            texts.into_iter().map(|(path, value)| Change { verb: Verb::Set, path, value }).collect();
    }
    reader.resolve(record, &Fields::new())
}

/// A key such as `farm_extra_hay` belongs to the mod with the longest id that it starts with.
fn is_own_key(key: &str, reader: &Reader) -> bool {
    let is_prefix = |id: &&str| key.strip_prefix(id).is_some_and(|rest| rest.starts_with('_'));
    let mod_ids = reader.mods.iter().map(|it| it.manifest.id.as_str());
    let owner = namespace(key).or(mod_ids.filter(is_prefix).max_by_key(|id| id.len()));
    owner == Some(&reader.owner().manifest.id) && !is_built_in_word(key)
}

fn verify(check: &mut Check) {
    let english = check.base.assets.words.get(check.id).and_then(|texts| texts.get(FALLBACK));
    let max_length = if check.id == "language_name" { MAX_LANGUAGE_NAME } else { MAX_TEXT };
    for (language, text) in texts(check.fields) {
        if let Err(cause) = check_text(text, max_length, english) {
            let cause = format!("the text in {language} can't be used: {cause}");
            check.add(Code::BadText.error(cause, "model it on the English word in assets/words.csv"));
        }
    }
}

/// `english` is the game's own word, if the text stands for one.
fn check_text(text: &str, max_length: usize, english: Option<&String>) -> Result<(), String> {
    if text.chars().count() > max_length {
        return Err(format!("it is longer than {max_length} characters"));
    }
    let Some(english) = english else { return Ok(()) };
    // The core fills in only four, and its English words have no more. Those filled in on the PC may.
    for placeholder in (1..=9).map(|number| format!("{{{number}}}")) {
        if text.matches(&placeholder).count() > english.matches(&placeholder).count() {
            return Err(format!("it has {placeholder} more often than the English word"));
        }
    }
    encode(text).map(drop).map_err(|error| error.to_string())
}

fn apply(entries: &[&Entry], build: &mut Build) {
    let assets = &mut build.content.assets;
    let mut new_languages = Vec::new();
    for entry in entries.iter().filter(|entry| entry.is_built_in()) {
        let word = assets.words.entry(entry.id.clone()).or_default();
        for (language, text) in texts(&entry.fields) {
            if word.get(language).is_none_or(|old| old.trim() != text) {
                word.insert(
                    language.clone(),
                    with_spaces_of(word.get(FALLBACK).map_or("", String::as_str), text),
                );
            }
            if !assets.languages.contains(language) {
                assets.languages.push(language.clone());
                new_languages.push((language, entry));
            }
        }
    }
    for (language, entry) in new_languages {
        let names = build.content.assets.words.entry("language_name".into()).or_default();
        if !names.contains_key(language) {
            names.insert(language.clone(), language.clone());
            let cause = format!("the language {language} has no name");
            build.report(entry, Code::MissingText.warning(cause, "add a row with the key language_name"));
        }
    }
}

/// A spreadsheet drops the space that some words start or end with.
fn with_spaces_of(english: &str, text: &str) -> String {
    let before = if english.starts_with(' ') { " " } else { "" };
    let after = if english.ends_with(' ') { " " } else { "" };
    format!("{before}{text}{after}")
}

/// Gives the book of that index the texts of a key, and returns whether there are any. A language that the key
/// lacks gets the text in its mod's language, or else `plain`, or else the key.
pub fn copy_to_book(key: &str, plain: &str, build: &mut Build, book: usize) -> bool {
    let is_for_books = |entry: &&Entry| !entry.is_built_in() || entry.id.starts_with("book.");
    let Some(entry) = build.tables[SCHEMA.name].get(&key.to_lowercase()).filter(is_for_books) else {
        return false;
    };
    let mut texts: BTreeMap<String, String> =
        texts(&entry.fields).map(|(language, text)| (language.clone(), text.into())).collect();
    let own_language = entry.added_by.map_or(FALLBACK, |owner| &build.mods[owner].manifest.language);
    let last_resort = if plain.is_empty() { key } else { plain };
    texts.insert(String::new(), texts.get(own_language).map_or(last_resort, String::as_str).into());
    build.content.books[book].additions.texts.insert(key.into(), texts);
    true
}

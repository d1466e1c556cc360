//! Words, in a column for each language.

use crate::assets::FALLBACK;
use crate::book::story::MAX_TEXT;
use crate::delimited::{self, Row};
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::manifest::language_tag;
use crate::mods::patch::{Change, Verb};
use crate::mods::read::Reader;
use crate::mods::record::{Fields, Operation, Record, namespace};
use crate::mods::table::Entry;
use crate::pack::look::encode;
use crate::report::{Place, Problem, Report};
use crate::text::{USE_LATIN_1, decode, excerpt, fold, tidy};
use questling_core::text::icon;

const MAX_LANGUAGE_NAME: usize = 20;

pub const FAMILY: Family = Family {
    name: "locales",
    folder: "content/locale",
    about: "CSV files with a column `key` and a column for each language, such as `en` or `pt-BR`. A row is a record. A column `note` or `comment`, or one that starts with `_`, is for translators.

- The mod's own keys start with its id and `:`, `.` or `_`. Items, enemies and stories name them. A key shows in the player's language, or else in the mod's `language`, or else as the record's plain text, or else as itself.
- The game's keys are the ids in `assets/words.csv`, which can be copied into the mod as it is. `{1}` is a placeholder, and `&` stands before a hotkey. Keep a word about as short as the German one: what doesn't fit is cut off, and `check` warns of those that it meets in random play. The words `book.*` show only in a book that has that language.
- A column that the game lacks adds that language, and needs no `overrides`. `language_name` gives its name. Words that it lacks show in English, and it has the English questions beside its own, unless `question_language` names another language.
- A row that changes a word in a language that it has needs its key in `overrides`.",
    starter: &[("words.csv", b"key,en,de\nMOD:lucky_penny,Lucky penny,Gl\xC3\xBCckspfennig\n")],
    most: 5000,
    read,
    base: |content| {
        let fields = |texts: &std::collections::BTreeMap<String, String>| texts.iter().map(|(tag, text)| (tag.clone(), text.trim().into())).collect();
        content.assets.words.iter().map(|(key, texts)| (key.clone(), fields(texts))).collect()
    },
    verify,
    apply,
    ..Family::PLAIN
};

fn key_column((_, cells): &Row) -> Option<usize> {
    let is_key =
        |cell: &String| ["key", "keys", "id", "schlüssel"].contains(&tidy(cell).to_lowercase().as_str());
    cells
        .iter()
        .position(is_key)
        .filter(|_| cells.iter().any(|cell| !is_key(cell) && language_tag(cell).is_some()))
}

fn read(reader: &mut Reader) {
    for (path, name, bytes) in reader.unread() {
        if [".csv", ".tsv"].iter().any(|extension| name.to_lowercase().ends_with(extension)) {
            reader.use_up(path);
            let file = reader.owner().place(path);
            if let Err(problem) = table(reader, &file, &decode(bytes)) {
                reader.keep(reader.record(file), Err(Code::BadFile.mark(problem)));
            }
        }
    }
}

fn table(reader: &mut Reader, file: &Place, text: &str) -> Result<(), Problem> {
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
    for (line, cells) in rows[top + 1..]
        .iter()
        .filter(|(_, cells)| cells != headings && cells.iter().any(|cell| !cell.is_empty()))
    {
        let (mut record, mut warnings) = (reader.record(file.at(*line)), Report::default());
        record.id = cells.get(keys).map_or(String::new(), |key| tidy(key).to_lowercase());
        let filled = cells.iter().enumerate().filter(|(column, cell)| *column != keys && !cell.is_empty());
        let named = filled
            .map(|(column, cell)| (headings.get(column).map_or("", String::as_str), cell))
            .filter(|(heading, _)| !is_for_remarks(heading));
        let result = row(reader, &mut record, named, &mut warnings);
        reader.pass_on(Code::BadText, warnings);
        reader.keep(record, result);
    }
    Ok(())
}

fn is_for_remarks(heading: &str) -> bool {
    const NAMES: [&str; 8] =
        ["note", "comment", "remark", "context", "notiz", "kommentar", "bemerkung", "kontext"];
    let heading = tidy(heading).to_lowercase();
    heading.starts_with('_') || NAMES.iter().any(|name| heading.starts_with(name))
}

fn row<'a>(
    reader: &mut Reader,
    record: &mut Record,
    cells: impl Iterator<Item = (&'a str, &'a String)>,
    warnings: &mut Report,
) -> Result<(), Problem> {
    let own = &reader.owner().manifest.id;
    reader.check_id(&record.id.replace('.', "_"))?;
    for (heading, cell) in cells {
        let unknown = || {
            let mend = "head each column with a language such as en, and put a text that has commas in quotation marks";
            Code::UnknownField.error(format!("the column {} is no language", excerpt(heading)), mend)
        };
        let (tag, text) = (
            language_tag(heading).ok_or_else(unknown)?,
            cell.split(' ').map(tidy).collect::<Vec<_>>().join(" "),
        );
        if let Some(lost) = fold(&text).lost.into_iter().find(|character| !icon::UNICODE.contains(character))
        {
            let cause =
                format!("{}: the text in {tag} is left out, since the Amiga can't show {lost}", record.id);
            warnings.warn(&record.place, cause, USE_LATIN_1);
        } else if record.fields.insert(tag, text.into()).is_some() {
            return Err(Code::BadFile
                .error(format!("the column {} stands twice", excerpt(heading)), "make one of the two"));
        }
    }
    let is_prefix = |id: &&String| record.id.strip_prefix(*id).is_some_and(|rest| rest.starts_with('_'));
    let longest_prefix =
        reader.mods.iter().map(|it| &it.manifest.id).filter(is_prefix).max_by_key(|id| id.len());
    let is_own = namespace(&record.id).or(longest_prefix.map(String::as_str)) == Some(own);
    if !is_own || crate::assets::is_built_in_word(&record.id) {
        let change = |(path, value)| Change { verb: Verb::Set, path, value };
        (record.operation, record.changes) =
            (Operation::Patch, std::mem::take(&mut record.fields).into_iter().map(change).collect());
    }
    reader.resolve(record, &Fields::new())
}

fn verify(check: &mut Check) {
    let english = check.base.assets.words.get(check.id).and_then(|texts| texts.get(FALLBACK));
    for (tag, text) in check.fields.iter().filter_map(|(tag, text)| Some((tag, text.as_str()?))) {
        let most = if check.id == "language_name" { MAX_LANGUAGE_NAME } else { MAX_TEXT };
        let placeholders = (1..=9).map(|number| format!("{{{number}}}"));
        let is_extra = |it: &String| {
            english.is_some_and(|english| text.matches(it).count() > english.matches(it).count())
        };
        let cause = if text.chars().count() > most {
            format!("it is longer than {most} characters")
        } else if let Some(extra) = placeholders.into_iter().find(is_extra) {
            format!("it has {extra} more often than the English word")
        } else if let Some(error) = english.and_then(|_| encode(text).err()) {
            error.to_string()
        } else {
            continue;
        };
        check.add(Code::BadText.error(
            format!("the text in {tag} can't be used: {cause}"),
            "model it on the English word in assets/words.csv",
        ));
    }
}

fn apply(entries: &[&Entry], build: &mut Build) {
    let assets = &mut build.content.assets;
    let mut added = Vec::new();
    for entry in entries.iter().filter(|entry| entry.origin.is_none()) {
        let texts = assets.words.entry(entry.id.clone()).or_default();
        for (tag, text) in entry.fields.iter().filter_map(|(tag, text)| Some((tag, text.as_str()?))) {
            // A spreadsheet drops the space that some words start or end with.
            let english = texts.get(FALLBACK).cloned().unwrap_or_default();
            let [before, after] =
                [english.starts_with(' '), english.ends_with(' ')].map(|has| if has { " " } else { "" });
            if texts.get(tag).is_none_or(|old| old.trim() != text) {
                texts.insert(tag.clone(), format!("{before}{text}{after}"));
            }
            if !assets.languages.contains(tag) {
                assets.languages.push(tag.clone());
                added.push((tag, entry));
            }
        }
    }
    for (tag, entry) in added {
        let names = build.content.assets.words.entry("language_name".into()).or_default();
        if !names.contains_key(tag) {
            names.insert(tag.clone(), tag.clone());
            build.note(
                entry,
                Code::MissingText.warning(
                    format!("the language {tag} has no name"),
                    "add a row with the key language_name",
                ),
            );
        }
    }
}

/// Gives a book the texts of a key, and returns whether there are any.
pub fn lend(key: &str, plain: &str, build: &mut Build, book: usize) -> bool {
    let is_for_books = |entry: &&Entry| entry.origin.is_some() || entry.id.starts_with("book.");
    let Some(entry) = build.table(FAMILY.name).get(&key.to_lowercase()).filter(is_for_books) else {
        return false;
    };
    let mut texts: std::collections::BTreeMap<String, String> =
        entry.fields.iter().filter_map(|(tag, text)| Some((tag.clone(), text.as_str()?.into()))).collect();
    let written_in = entry.origin.map_or(FALLBACK, |origin| &build.mods[origin].manifest.language);
    let otherwise = texts.get(written_in).map_or(if plain.is_empty() { key } else { plain }, String::as_str);
    texts.insert(String::new(), otherwise.into());
    build.content.books[book].additions.texts.insert(key.into(), texts);
    true
}

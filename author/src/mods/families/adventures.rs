//! Whole books.

use crate::assets::FALLBACK;
use crate::book::source::{self, Source, TEXT, TEXTS};
use crate::book::write;
use crate::content::Content;
use crate::mods::build::Build;
use crate::mods::code::Code;
use crate::mods::family::{Check, Family};
use crate::mods::fields::{Access, Fields};
use crate::mods::names::to_name;
use crate::mods::opened::Mod;
use crate::mods::reader::{File, Reader};
use crate::mods::references;
use crate::mods::schema::{Schema, Type, field};
use crate::mods::table::Entry;
use crate::report::Report;
use std::collections::BTreeSet;
use std::path::Path;

const STARTER: &[u8] = b"The Locked Shed\n#\n#\n#\nA very short adventure.\n#\nYour gardener\nBring gloves.\nRobin\nMoss\nKK=13\nLeP=20\n#\n\
    All done\nThe garden can wait.\n#\n3\n#\n1\nThe door of the shed is stuck. You pull.\n[[PROBE;KK;0;2;3]]\n#\n\
    2\nIt flies open.\n#\n3\nThe handle comes off.\n#\n";

const SCHEMA: Schema = Schema {
    name: "adventures",
    folder: "content/adventures",
    about: "[Gamebooks](books.md). A book's file or folder that lies here needs no record: `shed.txt` in `my_mod` gets the id `my_mod:shed`. Of the built-in adventures, mods can change only `sealetter`. A removed adventure offers no new game, and stays in the list for as long as it has a saved one.",
    fields: &[
        field("book", Type::File, "The book's file or folder").example(r#""shed.txt""#),
        field(
            "files",
            Type::Files,
            "They join the book's own, or take their place: translations such as `book.fr.txt`, `story.fr.json`, or pictures",
        ),
    ],
    max_records: 24,
    ..Schema::DEFAULT
};

pub const FAMILY: Family = Family {
    schema: SCHEMA,
    starter_files: &[("shed.txt", STARTER)],
    holds_records: |file| !file.name.contains('/') && !source::is_part(&file.name.to_lowercase()),
    read_other_files: read_books,
    built_in: |content| content.books.iter().map(|source| (source.id.clone(), Fields::new())).collect(),
    verify,
    apply,
    ..Family::DEFAULT
};

/// Makes a record for each book that none names.
fn read_books(reader: &mut Reader) {
    let mut ids = BTreeSet::new();
    let mut texts: Vec<File> = reader.unread_files().into_iter().filter(is_text).collect();
    texts.sort_by_key(is_web_page);
    for file in texts {
        let (book, stem) = match (file.name.split_once('/'), file.name.rsplit_once('.')) {
            (Some((folder, inner)), _) if TEXTS.contains(&&*inner.to_lowercase()) => (folder, folder),
            (None, Some((stem, _))) => (file.name, stem),
            _ => continue,
        };
        let mut record = reader.new_record(reader.owner().place(file.path));
        record.id = format!("{}:{}", reader.owner().manifest.id, to_name(stem));
        // A story's source often has the page that Twine made of it beside it.
        if !ids.insert(record.id.clone()) && is_web_page(&file) {
            continue;
        }
        record.fields.insert("book".into(), book.into());
        let result = reader.check_id(&record.id).and_then(|()| reader.resolve(&mut record, &Fields::new()));
        reader.add(record, result);
    }
}

fn is_text(file: &File) -> bool {
    file.name.to_lowercase().ends_with(".txt")
        || source::is_story_file(Path::new(file.name), || file.bytes.into())
}

fn is_web_page(file: &File) -> bool {
    [".html", ".htm"].iter().any(|end| file.name.to_lowercase().ends_with(end))
}

/// The files of an entry's book, unless they lack its text.
fn source_of(id: &str, fields: &Fields, mods: &[Mod], content: &Content) -> Option<Source> {
    let mut source = match references::split(fields.text("book"), mods) {
        Some((owner, path)) => source_in_mod(id, owner, path),
        None => content.books.iter().find(|source| source.id == id)?.clone(),
    };
    for path in fields.texts("files") {
        source.files.add(name_in_book(path), references::bytes(path, mods));
    }
    source.text_name().is_some().then_some(source)
}

fn source_in_mod(id: &str, owner: &Mod, path: &str) -> Source {
    let mut source = Source { id: id.into(), label: (*owner.place(path).file).into(), ..Source::default() };
    match owner.files.find(path) {
        Some((_, bytes)) => source.files.add(TEXT, &bytes[..]),
        None => source.is_folder = true,
    }
    for (_, name, bytes) in owner.files.within(path) {
        let name = name.to_lowercase();
        if source::is_part(&name) {
            source.files.add(name, bytes);
        }
    }
    source
}

fn name_in_book(path: &str) -> String {
    let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
    if crate::image::is_named_as_one(&name) { format!("{}{name}", source::PICTURES) } else { name }
}

fn verify(check: &mut Check) {
    for name in check.fields.texts("files").map(name_in_book).filter(|name| !source::is_part(name)) {
        check.add(Code::BadValue.error(format!("{name} is no part of a book"), "name it like book.fr.txt"));
    }
    let Some(source) = source_of(check.id, check.fields, check.mods, check.base) else {
        let fix = format!("give \"book\" a text file, or a folder with {TEXT}");
        return check.add(Code::MissingField.error("it names no book", fix));
    };
    let mut report = Report::default();
    write::read_and_pack(&source, &check.base.assets, FALLBACK, &mut report);
    check.report.0.extend(Code::BadBook.mark_all(report).0);
}

fn apply(entries: &[&Entry], build: &mut Build) {
    for entry in entries {
        let Some(mut new) = source_of(&entry.id, &entry.fields, build.mods, &build.content) else { continue };
        new.additions.is_retired = entry.is_removed;
        build.unedited_books.push(new.clone());
        match build.content.books.iter_mut().find(|old| old.id == new.id) {
            Some(old) => *old = new,
            None => build.content.books.push(new),
        }
    }
}

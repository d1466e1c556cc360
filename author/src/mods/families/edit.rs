//! How the families change the JSON files of a book.

use super::locales;
use crate::book::source::Source;
use crate::book::story::{MAX_NAME, MAX_TEXT, forbidden};
use crate::mods::authorship::Part;
use crate::mods::build::Build;
use crate::mods::code::{Code, missing_field};
use crate::mods::family::Check;
use crate::mods::fields::{Access, Fields, texts_in, without_nulls};
use crate::mods::record::Operation;
use crate::mods::references;
use crate::mods::schema::{Field, Type, field};
use crate::mods::table::Entry;
use crate::text::{decode, excerpt};
use serde_json::Value;

pub(crate) use crate::book::source::WORLD;

pub const UNUSED: &str = "Accepted, and has no effect";
pub const ADVENTURE: Field =
    field("adventure", Type::Adventure, "Where it belongs. Without it: every adventure that has a world");
pub const NAME: Field = field("display_name", Type::Text, "Its name. Without it, the key or the id shows");
pub const NAME_KEY: Field =
    field("display_name_key", Type::Id, "A key of `locales`, for its name in each language");

pub const SECTIONS: Field = field("sections", Type::List, "The sections in which it is, as in `world.json`");

/// A sum of money as a world takes it.
pub fn heller(amount: f64) -> i32 {
    amount.round().clamp(0.0, 1_000_000.0) as i32
}

/// One of a book's JSON files. It is empty if the book has none.
pub fn read(source: &Source, file: &str) -> Fields {
    source.files.0.get(file).and_then(|bytes| serde_json::from_str(&decode(bytes)).ok()).unwrap_or_default()
}

/// The things in a list of each book's world, as entries. `names` has each field's name in an entry and in the world.
pub fn entries_of(books: &[Source], list: &str, names: &[(&str, &str)]) -> Vec<(String, Fields)> {
    let mut entries = Vec::new();
    for source in books {
        for thing in read(source, WORLD).list(list) {
            let Some(id) = thing["id"].as_str() else { continue };
            let mut fields = Fields::from_iter([(ADVENTURE.name.into(), source.id.clone().into())]);
            for &(name, name_in_world) in names {
                if let Some(value) = thing.get(name_in_world) {
                    fields.insert(name.into(), value.clone());
                }
            }
            entries.push((id.into(), fields));
        }
    }
    entries
}

/// Has each entry change a file of each book that it belongs to.
pub fn each_book(
    entries: &[&Entry],
    build: &mut Build,
    file: &'static str,
    change: impl Fn(&Entry, &mut Editor),
) {
    for book in 0..build.content.books.len() {
        let source = &build.content.books[book];
        let belongs = |entry: &&Entry| match entry.fields.text(ADVENTURE.name) {
            "" => source.files.0.contains_key(WORLD),
            id => id == source.id,
        };
        let own: Vec<&Entry> = entries.iter().copied().filter(belongs).collect();
        let Some(&last_record) = own.iter().flat_map(|entry| &entry.writers).max() else { continue };
        let old = read(source, file);
        let mut editor = Editor { build, book, root: old.clone(), written: Vec::new() };
        for entry in own {
            change(entry, &mut editor);
        }
        let Editor { root, written, .. } = editor;
        if root != old {
            let source = &mut build.content.books[book];
            source.files.add(file, format!("{:#}", Value::Object(root)));
            source.additions.is_edited = true;
            build.authorship.add(&source.id, file, written, last_record);
        }
    }
}

/// One file of one book, while entries change it.
pub struct Editor<'e, 'a> {
    pub build: &'e mut Build<'a>,
    /// Its index among the books.
    pub book: usize,
    pub root: Fields,
    /// Each with the index of its record.
    written: Vec<(Part, usize)>,
}

impl Editor<'_, '_> {
    pub fn source(&mut self) -> &mut Source {
        &mut self.build.content.books[self.book]
    }

    /// Gives the book a mod's file, by its resolved path. Returns what the book calls it.
    pub fn attach(&mut self, path: &str) -> Option<String> {
        let (owner, inner) = references::split(path, self.build.mods)?;
        let name = format!("mod {}/{}", owner.manifest.id, inner.rsplit('/').next()?.to_lowercase());
        self.source().files.add(&name, owner.bytes(inner));
        self.source().additions.is_edited = true;
        Some(name)
    }

    /// Notes the record that has written a top-level field, or one element of it.
    pub fn note_author(&mut self, field: &str, index: Option<usize>, record: Option<usize>) {
        self.written.extend(record.map(|record| (Part { field: field.into(), index }, record)));
    }

    /// Adds to a top-level list, for the record of that index.
    pub fn append(&mut self, list: &str, value: Value, record: Option<usize>) {
        let index = self.root.list(list).len();
        match self.root.get_mut(list) {
            Some(Value::Array(values)) => values.push(value),
            _ => {
                self.root.insert(list.into(), vec![value].into());
            }
        }
        self.note_author(list, Some(index), record);
    }

    /// Puts a thing into a list of the world, in place of the one with its id.
    pub fn put(&mut self, list: &str, entry: &Entry, thing: Thing) {
        let (value, record) = (Value::Object(thing.fields), entry.writers.last().copied());
        match self.root.list(list).iter().position(|other| other["id"] == entry.id) {
            Some(index) => {
                self.root[list][index] = value;
                self.note_author(list, Some(index), record);
            }
            None => self.append(list, value, record),
        }
    }

    /// Adds an object to a list of the world, without its fields that are null.
    pub fn add(&mut self, list: &str, entry: &Entry, object: Value) {
        self.append(list, Value::Object(without_nulls(object)), entry.writers.last().copied());
    }

    /// The thing of that id in a list of the world.
    pub fn find(&self, list: &str, id: &str) -> Option<&Value> {
        self.root.list(list).get(self.position(list, id)?)
    }

    /// Its index there. Capitals don't count.
    pub fn position(&self, list: &str, id: &str) -> Option<usize> {
        let has_id = |thing: &Value| thing["id"].as_str().is_some_and(|own| own.eq_ignore_ascii_case(id));
        self.root.list(list).iter().position(has_id)
    }

    /// The same for an id that a field names. If the world lacks it, the mod is warned.
    pub fn require(&mut self, list: &str, id: &str, entry: &Entry) -> Option<usize> {
        let index = self.position(list, id);
        if index.is_none() {
            let book = self.source().id.clone();
            let cause = format!("the adventure {book} has no {} among its {list}", excerpt(id));
            self.build.report(entry, Code::MissingReference.warning(cause, "add it, or fix the id"));
        }
        index
    }

    /// Whether the world has the thing that a field names. If not, the mod is warned.
    pub fn has(&mut self, list: &str, id: &str, entry: &Entry) -> bool {
        self.require(list, id, entry).is_some()
    }

    /// A field as it is, or null. The book gets the texts of any key in it.
    pub fn copied(&mut self, entry: &Entry, name: &str) -> Value {
        let value = entry.fields.get(name).cloned().unwrap_or_default();
        for text in texts_in(&value) {
            locales::copy_to_book(text, "", self.build, self.book);
        }
        value
    }

    /// What an entry starts from in a list of the world: the book's own thing if it has only been patched or
    /// removed, and else nothing but its id.
    pub fn thing(&self, list: &str, entry: &Entry) -> Thing {
        let writers = || entry.writers.iter().map(|&writer| &self.build.records[writer]);
        let is_written_anew =
            writers().any(|record| matches!(record.operation, Operation::Add | Operation::Replace));
        match self.root.list(list).iter().find(|thing| thing["id"] == entry.id) {
            Some(Value::Object(own)) if !is_written_anew => {
                let changes = writers().flat_map(|record| &record.changes);
                Thing {
                    fields: own.clone(),
                    patched: Some(changes.map(|change| change.field().into()).collect()),
                }
            }
            _ => Thing { fields: Fields::from_iter([("id".into(), entry.id.clone().into())]), patched: None },
        }
    }

    /// The text of a field, or else the key that stands for it in each language. Null if it has neither.
    pub fn text(&mut self, entry: &Entry, name: &str) -> Value {
        let (plain, key) = (entry.fields.text(name), entry.fields.text(&format!("{name}_key")));
        if locales::copy_to_book(key, plain, self.build, self.book) {
            return key.into();
        }
        if plain.is_empty() && !key.is_empty() {
            let cause = format!("the key {} has no text, and shows itself", excerpt(key));
            self.build.report(entry, Code::MissingText.warning(cause, "add it to a file in content/locale"));
        }
        [plain, key].into_iter().find(|text| !text.trim().is_empty()).into()
    }

    pub fn name(&mut self, entry: &Entry) -> Value {
        self.text_or_id(entry, NAME.name)
    }

    /// For a text that must be there.
    pub fn text_or_id(&mut self, entry: &Entry, name: &str) -> Value {
        match self.text(entry, name) {
            Value::Null => entry.id.clone().into(),
            name => name,
        }
    }
}

/// An item or a creature of a world, while an entry writes it.
pub struct Thing {
    pub fields: Fields,
    /// If it is the book's own, the entry's fields that have been patched.
    patched: Option<Vec<String>>,
}

impl Thing {
    pub fn is_the_books_own(&self) -> bool {
        self.patched.is_some()
    }

    /// Whether any of these fields of the entry is to be written. The others leave the thing as it is.
    pub fn takes(&self, names: &[&str]) -> bool {
        match &self.patched {
            Some(patched) => patched.iter().any(|name| names.contains(&name.as_str())),
            None => true,
        }
    }

    /// Null removes the field.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        match value.into() {
            Value::Null => self.fields.remove(name),
            value => self.fields.insert(name.into(), value),
        };
    }
}

/// Rejects a name or description that a world can't hold.
pub fn verify_texts(check: &mut Check) {
    let limits = [
        (NAME.name, MAX_NAME),
        (NAME_KEY.name, MAX_NAME),
        ("description", MAX_TEXT),
        ("description_key", MAX_TEXT),
    ];
    for (name, limit) in limits {
        let text = check.fields.text(name);
        if let Some(what) = forbidden(text) {
            check.add(
                Code::BadText.error(format!("\"{name}\" holds {what}, which is forbidden"), "remove it"),
            );
        } else if text.chars().count() > limit {
            check.add(
                Code::BadText.error(format!("\"{name}\" is longer than {limit} characters"), "shorten it"),
            );
        }
    }
}

/// Sections mean something only in one adventure.
pub fn verify_sections(check: &mut Check) {
    if !check.fields.list(SECTIONS.name).is_empty() && !check.fields.contains_key(ADVENTURE.name) {
        let cause = "it has \"sections\", but no \"adventure\"";
        check.add(Code::MissingField.error(cause, "name the adventure that they are in"));
    }
}

/// Rejects an entry that lacks one of some fields.
pub fn require(check: &mut Check, names: &[&str]) {
    for name in names.iter().filter(|name| !check.fields.contains_key(**name)) {
        check.add(missing_field(name));
    }
}

/// An entry's `kind`, in lower case.
pub fn kind(fields: &Fields) -> String {
    fields.text("kind").to_lowercase()
}

/// Those of some entries that are of a kind, and haven't been removed.
pub fn of_kind<'e>(entries: &[&'e Entry], wanted: &str) -> Vec<&'e Entry> {
    entries.iter().copied().filter(|entry| !entry.is_removed && kind(&entry.fields) == wanted).collect()
}

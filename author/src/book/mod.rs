//! Gamebooks: from their files, by way of checks, to a program in a pack.

pub mod additions;
mod check;
pub mod code;
pub mod compile;
mod edition;
mod hero;
pub mod map;
pub mod model;
pub mod parse;
pub mod playtest;
pub mod screen;
pub mod session;
pub mod source;
pub mod story;
pub mod write;

pub use edition::Edition;

use crate::assets::Assets;
use crate::json;
use crate::pack::picture::Indexed;
use crate::report::{Report, Severity};
use crate::text::{decode, excerpt};
use additions::Additions;
use questling_core::pack::look::MAX_TAG;
use screen::Screen;
use source::{PICTURES, Source, TEXT, language_of};
use std::collections::BTreeMap;
use story::{Notes, Setting};

const MAX_EDITIONS: usize = 24;

/// A book without faults.
pub struct Book {
    pub id: String,
    pub setting: Setting,
    pub screen: Screen,
    pub additions: Additions,
    /// For a preview: all that is optional on the play screen shows.
    pub is_sample: bool,
    /// Its own, and the game's portraits.
    pub pictures: BTreeMap<String, Indexed>,
    /// The original first.
    pub editions: Vec<Edition>,
}

impl Book {
    /// Reports every fault, and gives the book if there is none.
    pub fn read(source: &Source, assets: &Assets, report: &mut Report) -> Option<Self> {
        let faults = report.count(Severity::Fatal);
        let pictures = pictures(source, assets, report);
        let notes = Notes {
            pictures: pictures.keys().chain(source.additions.looks.keys()).cloned().collect(),
            ..Notes::default()
        };
        let world = source.json("world.json", report, |root| story::world::read(root, &notes))?;
        let story = source.json("story.json", report, |root| story::read_story(root, &world, &notes))?;
        let screen = source.json(screen::FILE, report, Screen::read).unwrap_or_default();
        let mut book = Self {
            id: source.id.clone(),
            setting: Setting { world, story },
            screen,
            additions: source.additions.clone(),
            is_sample: false,
            pictures,
            editions: Vec::new(),
        };

        let translations =
            source.files.0.keys().filter_map(|name| Some((name.as_str(), language_of(name, "book", "txt")?)));
        for (name, tag) in [(TEXT, "")].into_iter().chain(translations) {
            let (file, text) = (source.place(name), decode(&source.files.0[name]));
            if tag.len() > MAX_TAG || !tag.bytes().all(|code| code.is_ascii_alphabetic() || code == b'-') {
                report.warn(
                    &file,
                    format!("{} is no language, so the file is not used", excerpt(tag)),
                    "name a translation like book.de.txt",
                );
                continue;
            }
            if book.editions.len() == MAX_EDITIONS {
                report.fail(
                    &file,
                    format!("the book has more than the limit of {MAX_EDITIONS} languages"),
                    "leave some out",
                );
                break;
            }
            let original = book.editions.first().map(|edition| &edition.text);
            let edition = parse::book(&file, &text, &book.setting, original, report)
                .map(|(text, scope)| edition::read(source, tag, text, &scope, &notes, report));
            edition.iter().for_each(|edition| check::edition(&book, edition, report));
            report.quote(&file, &text);
            book.editions.push(edition?);
        }
        check::names(&book.setting, &source.place("story.json"), report);
        let is_sound = report.count(Severity::Fatal) == faults;
        if is_sound {
            check::room(&book, assets, &source.place("world.json"), report);
        }
        is_sound.then_some(book)
    }

    /// The edition for a language, or else the original.
    pub fn edition(&self, language: &str) -> &Edition {
        self.editions
            .iter()
            .find(|edition| edition.tag.eq_ignore_ascii_case(language))
            .unwrap_or(&self.editions[0])
    }
}

impl Source {
    /// `None` if the file is no JSON. Whatever names its contents would then seem faulty too.
    fn json<T: Default>(
        &self,
        name: &str,
        report: &mut Report,
        read: impl FnOnce(&json::Object) -> T,
    ) -> Option<T> {
        let Some(bytes) = self.files.0.get(name) else { return Some(T::default()) };
        json::read(&self.place(name), bytes, report, |root| read(&root.object()))
    }
}

fn pictures(source: &Source, assets: &Assets, report: &mut Report) -> BTreeMap<String, Indexed> {
    let portraits = assets
        .pictures
        .iter()
        .filter_map(|(id, picture)| Some((id.strip_prefix("portraits/")?.into(), picture.clone())));
    let mut pictures: BTreeMap<String, Indexed> = portraits.collect();
    for (file, bytes) in &source.files.0 {
        let Some((name, _)) = file.strip_prefix(PICTURES).and_then(|name| name.rsplit_once('.')) else {
            continue;
        };
        match Indexed::read(bytes, &assets.palette) {
            Ok(picture) => _ = pictures.insert(name.into(), picture),
            Err(error) => report.fail(&source.place(file), error.cause, error.mend),
        }
    }
    pictures
}

//! A book in one of its languages.

use super::code::Value;
use super::model::{Gamebook, Prose, Section, plain, split_at_placeholder};
use super::parse::scope::Scope;
use super::parse::section::Reader;
use super::source::Source;
use super::story::Notes;
use super::story::world::Snippet;
use super::{code, parse, story};
use crate::json;
use crate::report::{Place, Report};
use crate::text::excerpt;
use std::collections::{BTreeMap, BTreeSet};

/// The book in one language.
pub struct Edition {
    /// Empty for the original.
    pub tag: String,
    pub text: Gamebook,
    /// For the texts of the world and the story.
    pub(super) translations: BTreeMap<String, String>,
    /// The text of each of the world's chips and what each of its buttons does, with their conditions.
    pub(super) chips: Vec<(Prose, Value)>,
    pub(super) buttons: Vec<(Section, Value)>,
    /// What the placeholders in the other texts of the world and the story show, and those in the
    /// hero's heading and advice. The key is what stands between the braces.
    pub(super) placeholders: BTreeMap<String, Prose>,
    /// Every cell that its expressions read.
    pub(super) read: BTreeSet<code::Cell>,
    /// Where each name such as `QS12` is used.
    pub(super) results: Vec<(code::Cell, Place)>,
}

impl Edition {
    /// A text of the world or the story, in this language.
    pub(super) fn translated<'t>(&'t self, text: &'t str) -> &'t str {
        self.translations.get(text).map_or(text, String::as_str)
    }

    /// The tag of its language. If the original doesn't state one, its commonest words may tell.
    pub fn language(&self) -> Option<&str> {
        const COMMON: [(&str, &str); 2] = [
            ("de", "der die das und du dich dir ist ein eine nicht zu"),
            ("en", "the and you your is a of to not"),
        ];
        if !self.tag.is_empty() {
            return Some(&self.tag);
        }
        if let Some(stated) = &self.text.language {
            return Some(stated);
        }
        let text: String = self
            .text
            .sections
            .values()
            .take(20)
            .map(|section| plain(&section.prose).to_lowercase())
            .collect();
        let [german, english] = COMMON.map(|(_, common)| {
            text.split(|it: char| !it.is_alphabetic())
                .filter(|word| common.split(' ').any(|it| it == *word))
                .count()
        });
        (german != english).then_some(COMMON[usize::from(english > german)].0)
    }
}

pub(super) fn read(
    source: &Source,
    tag: &str,
    text: Gamebook,
    scope: &Scope,
    notes: &Notes,
    report: &mut Report,
) -> Edition {
    let mut unheard = Report::default();
    let complaints = if source.additions.is_edited { &mut unheard } else { &mut *report };
    let translations =
        if tag.is_empty() { BTreeMap::new() } else { translations(source, tag, notes, complaints) };
    let local = |text: &String| translations.get(text).unwrap_or(text).clone();
    let condition = |snippet: &Option<Snippet>, report: &mut Report| {
        snippet.as_ref().map_or(Value::TRUE, |(text, place)| {
            Reader::new(scope, place, 0, report).live_condition(place.line, text)
        })
    };
    let (world, mut chips, mut buttons) = (&scope.setting.world, Vec::new(), Vec::new());
    for chip in &world.chips {
        let (text, place) = &chip.text;
        chips.push((
            Reader::new(scope, place, 0, report).live_prose(place.line, &local(text)),
            condition(&chip.condition, report),
        ));
    }
    for button in &world.buttons {
        let tell = button.tell.iter().map(|(text, place)| (place.line, local(text)));
        let lines: Vec<parse::Line> =
            button.functions.iter().map(|(text, place)| (place.line, text.clone())).chain(tell).collect();
        let (file, line) = (source.place("world.json"), lines.first().map_or(0, |line| line.0));
        let does = Reader::new(scope, &file, 0, report).of_button().section(line, &lines);
        if !does.is_ending() || !does.awards.is_empty() || !does.rewards.is_empty() {
            report.fail(
                &file.at(line),
                "a button can't have links, checks, questions, fights or rewards",
                "send it to a \"section\" that has them",
            );
        }
        buttons.push((does, condition(&button.condition, report)));
    }
    let mut edition = Edition {
        tag: tag.into(),
        text,
        translations,
        chips,
        buttons,
        placeholders: BTreeMap::new(),
        read: BTreeSet::new(),
        results: Vec::new(),
    };
    let language = edition.language().unwrap_or_default().to_owned();
    edition.translations.extend(source.additions.texts_in(&language));
    edition.placeholders = placeholders(&edition, scope, notes, report);
    edition.read = scope.read.take();
    edition.results = scope.results.take();
    if let Some(stated) = edition.text.language.as_ref().filter(|stated| !tag.is_empty() && *stated != tag) {
        report.warn(
            &edition.text.file,
            format!("the file states the language {stated}, and its name says {tag}, which counts"),
            "make them agree",
        );
    }
    edition
}

/// Braces around anything but a name are text here, so they only get a warning.
fn placeholders(
    edition: &Edition,
    scope: &Scope,
    notes: &Notes,
    report: &mut Report,
) -> BTreeMap<String, Prose> {
    let (world, hero) = (&scope.setting.world, &edition.text.hero);
    // Chips and buttons are in the book's own language, and have been read.
    let snippets: Vec<&Snippet> = world
        .chips
        .iter()
        .map(|chip| &chip.text)
        .chain(world.buttons.iter().flat_map(|button| &button.tell))
        .collect();
    let shown = notes.texts.borrow();
    let of_setting = shown
        .iter()
        .filter(|text| !snippets.contains(text))
        .map(|(text, place)| (edition.translated(text), place.clone()));
    let of_hero = [&hero.heading, &hero.advice].map(|text| (text.as_str(), edition.text.file.at(hero.line)));
    let in_language =
        if edition.tag.is_empty() { String::new() } else { format!(" in the language {}", edition.tag) };

    let mut found = BTreeMap::new();
    for (mut text, place) in of_setting.chain(of_hero) {
        while let Some((_, name, after)) = split_at_placeholder(text) {
            let (whole, mut faults) = (format!("{{{name}}}"), Report::default());
            let prose = Reader::new(scope, &place, 0, &mut faults).live_prose(place.line, &whole);
            match faults.0.pop() {
                None => {
                    found.insert(name.to_owned(), prose);
                }
                Some((_, fault)) => report.warn(
                    &place,
                    format!("{} shows as it stands{in_language}: {}", excerpt(&whole), fault.cause),
                    fault.mend,
                ),
            }
            text = after;
        }
    }
    found
}

/// `story.LANG.json` gives each text of the world and the story its translation.
fn translations(source: &Source, tag: &str, notes: &Notes, report: &mut Report) -> BTreeMap<String, String> {
    let (name, texts) = (format!("story.{tag}.json"), notes.texts.borrow());
    let known: BTreeSet<&String> = texts.iter().map(|(text, _)| text).collect();
    let entry = |(original, node): (String, json::Node)| {
        let text = node.string().unwrap_or_default();
        if !known.contains(&original) {
            node.warn(
                format!("the world and the story have no text {}", excerpt(&original)),
                "spell it as they do, or remove it",
            );
        } else if let (None, Some(what)) = (story::forbidden(&original), story::forbidden(&text)) {
            node.fail(format!("the translation holds {what}, which is forbidden"), "remove it");
        } else if text.chars().count() > story::MAX_TEXT.max(original.len() * 5 / 4) {
            node.fail(
                format!("the translation is longer than the limit of {} characters", story::MAX_TEXT),
                "shorten it",
            );
        }
        (original, text)
    };
    let read =
        |root: json::Node| root.object().into_fields().into_iter().map(entry).collect::<BTreeMap<_, _>>();
    let Some(found) =
        source.files.0.get(&name).and_then(|bytes| json::read(&source.place(&name), bytes, report, read))
    else {
        if !texts.is_empty() {
            report.warn(
                &source.place(&format!("book.{tag}.txt")),
                "the texts of the world and the story are not translated",
                format!("add {name}"),
            );
        }
        return BTreeMap::new();
    };
    let mut said = BTreeSet::new();
    for (text, place) in texts.iter().filter(|(text, _)| !found.contains_key(text) && said.insert(text)) {
        report.warn(place, format!("{} has no translation", excerpt(text)), format!("add it to {name}"));
    }
    found
}

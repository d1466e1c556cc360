//! Completes an edition with the parts of the world and the story that are in the book's own language.

use super::translation;
use crate::book::code::Value;
use crate::book::editions::Edition;
use crate::book::model::{Gamebook, Offer, Prose, Section, WayOntoMap, split_at_placeholder};
use crate::book::parse::{Line, Reader, Scope};
use crate::book::source::{Source, WORLD};
use crate::book::story::setting::Access;
use crate::book::story::snippets::{FormulaSource, ScriptSource, Snippet, Snippets};
use crate::book::story::texts::Texts;
use crate::book::story::world::World;
use crate::report::{Place, Report};
use crate::text::excerpt;
use std::collections::BTreeMap;

pub fn read(
    source: &Source,
    tag: &str,
    mut text: Gamebook,
    scope: &Scope,
    texts: &Texts,
    report: &mut Report,
) -> Edition {
    if let Some(stated) = text.language.as_ref().filter(|stated| !tag.is_empty() && *stated != tag) {
        report.warn(
            &text.file,
            format!("the file states the language {stated}, but its name says {tag}, which is used"),
            "make them agree",
        );
    }
    let translations = if tag.is_empty() {
        BTreeMap::new()
    } else if source.additions.is_edited {
        // The translator can't know what mods have added or removed.
        translation::read(source, tag, &text.file, texts, &mut Report::default())
    } else {
        translation::read(source, tag, &text.file, texts, report)
    };
    offer_maps(&mut text, &scope.setting.world);
    let mut edition = Edition {
        tag: tag.into(),
        text,
        translations,
        chips: Vec::new(),
        formulas: Vec::new(),
        scripts: Vec::new(),
        targets: Vec::new(),
        placeholders: BTreeMap::new(),
    };
    for chip in &scope.setting.world.chips {
        let (text, place) = &chip.text;
        let prose = Reader::new(scope, place, 0, report).live_prose(place.line, edition.translated(text));
        edition.chips.push(prose);
    }
    let language = edition.language().unwrap_or_default().to_owned();
    edition.translations.extend(source.additions.texts_in(&language));
    read_snippets(&mut edition, &source.place(WORLD), scope, report);
    edition.placeholders = placeholders(&edition, scope, texts, report);
    edition
}

/// A section that the world gives a map is no ending, so the choice joins its own.
fn offer_maps(text: &mut Gamebook, world: &World) {
    for (index, map) in world.maps.iter().enumerate() {
        for (&number, section) in &mut text.sections {
            if map.entrance.sections.contains(number) && !section.offers_map(index) {
                section.offers.push(Offer::Map(WayOntoMap {
                    map: index,
                    start: None,
                    text: Vec::new(),
                    is_shown: Value::TRUE,
                }));
            }
        }
    }
}

fn read_snippets(edition: &mut Edition, file: &Place, scope: &Scope, report: &mut Report) {
    let Snippets { formulas, scripts, targets } = &scope.setting.snippets;
    for FormulaSource { text: (text, place), may_roll } in formulas {
        let mut reader = Reader::new(scope, place, 0, report);
        let value =
            if *may_roll { reader.amount(place.line, text) } else { reader.live_condition(place.line, text) };
        edition.formulas.push(value);
    }
    for (index, script) in scripts.iter().enumerate() {
        let does = script_as_section(index, script, edition, file, scope, report);
        edition.scripts.push(does);
    }
    for ((name, place), purpose) in targets {
        edition.targets.push(report.accept(place, scope.target(name, *purpose)).unwrap_or(Access::Never));
    }
}

/// A script's functions and its text are read like a section's.
fn script_as_section(
    index: usize,
    script: &ScriptSource,
    edition: &Edition,
    file: &Place,
    scope: &Scope,
    report: &mut Report,
) -> Section {
    let mut lines: Vec<Line> = Vec::new();
    if let Some((functions, place)) = &script.functions {
        lines.push((place.line, functions.clone()));
    }
    let tell = script.tell.as_ref().map(|(text, place)| (place.line, edition.translated(text).to_owned()));
    // Several scripts may run before their texts show, so those that show values need notes of their own.
    let shows_values = !script.is_button && tell.as_ref().is_some_and(|(_, text)| text.contains('{'));
    let notes = if shows_values { format!("script/{index}") } else { "button".into() };
    lines.extend(tell);
    let line = lines.first().map_or(0, |(line, _)| *line);
    let file =
        &script.functions.as_ref().or(script.tell.as_ref()).map_or(file.clone(), |(_, place)| place.at(0));
    let does = Reader::new(scope, file, 0, report).with_notes(notes).section(line, &lines);
    if !does.is_ending() || !does.awards.is_empty() || !does.rewards.is_empty() || does.picture.is_some() {
        let what = if script.is_button { "a button" } else { "\"do\"" };
        report.fail(
            &file.at(line),
            format!("{what} can't have links, checks, questions, fights or rewards"),
            "send it to a \"section\" that has them",
        );
    }
    does
}

/// Braces around anything but a name are text here, so they only get a warning.
fn placeholders(
    edition: &Edition,
    scope: &Scope,
    texts: &Texts,
    report: &mut Report,
) -> BTreeMap<String, Prose> {
    let (world, hero) = (&scope.setting.world, &edition.text.hero);
    let of_chips = world.chips.iter().map(|chip| &chip.text);
    let already_read: Vec<&Snippet> =
        of_chips.chain(scope.setting.snippets.scripts.iter().flat_map(|script| &script.tell)).collect();
    let shown = texts.shown.borrow();
    let of_setting = shown
        .iter()
        .filter(|text| !already_read.contains(text))
        .map(|(text, place)| (edition.translated(text), place.clone()));
    let of_hero = [&hero.heading, &hero.advice].map(|text| (text.as_str(), edition.text.file.at(hero.line)));
    let in_language =
        if edition.tag.is_empty() { String::new() } else { format!(" in the language {}", edition.tag) };

    let mut found = BTreeMap::new();
    for (mut text, place) in of_setting.chain(of_hero) {
        while let Some((_, name, after)) = split_at_placeholder(text) {
            let whole = format!("{{{name}}}");
            let mut faults = Report::default();
            let prose = Reader::new(scope, &place, 0, &mut faults).live_prose(place.line, &whole);
            if let Some((_, fault)) = faults.0.pop() {
                let cause = format!("{} shows as it stands{in_language}: {}", excerpt(&whole), fault.cause);
                report.warn(&place.clone().within(&whole), cause, fault.fix);
            } else {
                found.insert(name.to_owned(), prose);
            }
            text = after;
        }
    }
    found
}

//! Checks of a book's world and story against its text.

use crate::assets::{Assets, FALLBACK};
use crate::book::compile::Compiler;
use crate::book::editions::{Book, Edition};
use crate::book::model::{Gamebook, Section};
use crate::book::roleplay;
use crate::book::story::model::{Story, Trigger};
use crate::book::story::setting::Setting;
use crate::book::story::world::World;
use crate::report::{Place, Report};
use questling_core::rules::book::page::MAX_PINNED;
use questling_core::rules::book::state::FIRST_UNNUMBERED;
use std::collections::BTreeSet;

/// The sections that the world names, and both ends of each range, must be the book's.
pub fn sections_exist(Setting { world, snippets, .. }: &Setting, text: &Gamebook, report: &mut Report) {
    let mut require = |section: i32, place: &Place| {
        if !text.sections.contains_key(&section) {
            let what = if section < FIRST_UNNUMBERED {
                format!("section {section}")
            } else {
                "passage of that name that can be reached".into()
            };
            report.fail(place, format!("{} has no {what}", text.file), "name one that it has");
        }
    };
    let of_places = world.places.iter().map(|place| &place.sections);
    let of_persons = world.persons.iter().map(|person| &person.sections);
    let of_creatures = world.creatures.iter().map(|creature| &creature.sections);
    for (range, place) in of_places
        .chain(of_persons)
        .chain(of_creatures)
        .chain(world.roleplay.sections())
        .chain(world.maps.iter().map(|map| &map.entrance.sections))
        .flat_map(|list| &list.0)
    {
        require(*range.start(), place);
        if range.end() != range.start() {
            require(*range.end(), place);
        }
    }
    for (section, place) in snippets.scripts.iter().flat_map(|script| &script.section) {
        require(*section, place);
    }
}

/// Two places can only list one section if one lies within the other.
pub fn places_are_nested(world: &World, text: &Gamebook, report: &mut Report) {
    for &number in text.sections.keys() {
        let Some(innermost) = world.place_of(number) else { continue };
        for other in
            world.places.iter().filter(|other| other.sections.contains(number) && !other.contains(innermost))
        {
            report.fail(
                &other.sections.0[0].1,
                format!(
                    "section {} lies in both {} and {}",
                    text.section_name(number),
                    other.id,
                    innermost.id
                ),
                "list it in one of them",
            );
        }
    }
}

/// An event that only the book can make happen needs an `EREIGNIS`, in a section or a script.
pub fn events_are_called(story: &Story, edition: &Edition, report: &mut Report) {
    let text = &edition.text;
    let called: BTreeSet<usize> =
        text.sections.values().chain(&edition.scripts).flat_map(Section::events).collect();
    for (index, event) in story.events.iter().enumerate() {
        if matches!(event.trigger, Trigger::Book) && event.is_for_book && !called.contains(&index) {
            report.warn(
                &event.origin,
                format!("no section of {} makes the event {} happen", text.file, event.id),
                text.advice_to_call("EREIGNIS", "event", &event.id),
            );
        }
    }
}

/// An expression can read only one of two things of the same name.
pub fn names(setting: &Setting, file: &Place, report: &mut Report) {
    for names in [setting.names(), roleplay::names::all(setting)] {
        let mut seen = BTreeSet::new();
        for name in names.into_iter().filter(|name| !seen.insert(name.spelling.clone())) {
            let cause = format!("in the book's expressions, {} stands for two things", name.spelling);
            report.warn(file, cause, "give one of them another id");
        }
    }
}

pub fn pinned_rows(book: &Book, assets: &Assets, file: &Place, report: &mut Report) {
    let rows = Compiler::new(book, book.original(), assets, FALLBACK).pinned_rows();
    if rows > MAX_PINNED {
        report.warn(
            file,
            format!("the list \"pinned\" takes {rows} rows on the play screen, and only {MAX_PINNED} show"),
            "hide some in screen.json",
        );
    }
}

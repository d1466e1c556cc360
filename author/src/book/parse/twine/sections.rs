//! Which of a story's passages become sections, and what plays with each.

use super::own::HERO_PASSAGE;
use super::remarks::left_out;
use super::story::Story;
use super::writer::Writer;
use crate::book::model::{Section, passage_number};
use crate::report::Report;
use crate::text::excerpt;
use questling_core::rules::book::state::FIRST_UNNUMBERED;
use std::collections::{BTreeMap, BTreeSet};

/// The passages that make the cover, in their order.
pub const COVER: [&str; 2] = ["StorySubtitle", "StoryAuthor"];
/// SugarCube's passages for the bar beside the story.
const SIDEBAR: [&str; 6] =
    ["StoryCaption", "StoryMenu", "StoryBanner", "StoryInterface", "StoryDisplayTitle", "StoryShare"];

/// The names and the tags of the passages that play at one moment.
type Moment = (&'static [&'static str], &'static [&'static str]);
const AT_START: Moment = (&["StoryInit"], &["startup", "init"]);
const BEFORE_EACH: Moment = (&["PassageReady", "PassageHeader"], &["header"]);
const AFTER_EACH: Moment = (&["PassageFooter", "PassageDone"], &["footer"]);

/// By a rare chance, two names have one number. Then the later gets the next.
pub fn section_numbers<'a>(names: impl Iterator<Item = &'a str>) -> BTreeMap<&'a str, i32> {
    let mut taken = BTreeSet::new();
    let number = |name: &'a str| {
        let mut number = passage_number(name);
        while !taken.insert(number) {
            number += 1;
        }
        (name, number)
    };
    names.map(number).collect()
}

impl<'a> Story<'a> {
    fn playing_at(&self, (names, tags): Moment) -> Vec<&'a str> {
        let named = names.iter().filter_map(|name| self.passages.get_key_value(name));
        let tagged =
            self.passages.iter().filter(|(_, (passage, _))| tags.iter().any(|tag| passage.has_tag(tag)));
        named.chain(tagged).map(|(name, _)| *name).collect()
    }

    /// One for the start, and one for each passage that it or the world leads to.
    pub fn sections(&'a self, start: &'a str, report: &mut Report) -> BTreeMap<i32, Section> {
        let names: BTreeMap<i32, &str> = self.numbers.iter().map(|(name, number)| (*number, *name)).collect();
        let (before, after) = (self.playing_at(BEFORE_EACH), self.playing_at(AFTER_EACH));
        let mut sections = BTreeMap::new();
        let mut read = BTreeSet::new();
        let mut waiting: Vec<i32> =
            self.scope.setting.destinations().filter(|it| names.contains_key(it)).collect();
        waiting.push(FIRST_UNNUMBERED);
        while let Some(number) = waiting.pop() {
            if sections.contains_key(&number) {
                continue;
            }
            let (section, included) = match names.get(&number) {
                Some(&name) => {
                    let writer = Writer::new(self, name, self.passages[name].0.line, report);
                    writer.section(&[&before[..], &[name], &after].concat(), None)
                }
                None => {
                    Writer::new(self, "StoryInit", 1, report).section(&self.playing_at(AT_START), Some(start))
                }
            };
            read.extend(included.into_iter().map(String::from));
            waiting.extend(section.ways().map(|(_, link)| link.target));
            sections.insert(number, section);
        }
        self.warn_of_unread(&read, report);
        sections
    }

    fn warn_of_unread(&self, read: &BTreeSet<String>, report: &mut Report) {
        for (name, (passage, _)) in self.passages.iter().filter(|(name, _)| !read.contains(**name)) {
            let place = self.file.at(passage.line);
            if SIDEBAR.contains(name) {
                report.add(&place, left_out(&format!("the passage {name}")));
            } else if !COVER.contains(name) && *name != HERO_PASSAGE && !passage.has_tag("widget") {
                report.warn(
                    &place,
                    format!("the passage {} is unreachable", excerpt(name)),
                    "link to it, or remove it",
                );
            }
        }
    }
}

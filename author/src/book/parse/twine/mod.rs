//! Reads a Twine story as a book: Twee 3 or Twine 2's HTML, in Harlowe or SugarCube.
//!
//! [`file`](mod@file) cuts the file up, and [`markup`] reads each passage into the nodes of [`tree`],
//! which both story formats share. Once [`simplify`] has written out arrays, loops and widgets, [`writer`] makes
//! a section of each that the player can reach.

mod cells;
mod choices;
mod expr;
mod file;
mod forms;
mod functions;
mod harlowe;
mod hooks;
mod html;
mod kinds;
mod markup;
mod members;
mod output;
mod own;
mod own_macros;
mod parser;
mod remarks;
mod revisions;
mod sections;
mod simplify;
mod statements;
mod story;
mod sugarcube;
mod tree;
mod values;
mod writer;

pub use file::is_html;

use super::scope::Scope;
use crate::book::hero::{self, Skill};
use crate::book::model::{Gamebook, MAX_SECTIONS, Piece, Variable};
use crate::book::roleplay::names as roleplay_names;
use crate::book::story::setting::{Access, Name, Setting};
use crate::report::{Place, Report};
use crate::text::{did_you_mean, excerpt, lost_character, tidy};
use file::{Passage, StoryFile};
use kinds::{MAX_VARIABLES, Survey};
use sections::{COVER, section_numbers};
use std::cell::RefCell;
use std::collections::BTreeSet;
use story::{Passages, Story};
use tree::{Dialect, Node, Part, words_of};

/// The bytes of one passage's source.
const MAX_PASSAGE: usize = 100_000;

/// Whether a book's text is a story. One in our own format has lines with only `#`, and no passages.
pub fn is_story(text: &str) -> bool {
    let headers = text.lines().filter(|line| line.starts_with("::")).count();
    let is_own = text.lines().any(|line| line.trim() == "#");
    is_html(text) || (headers > 0 && !is_own) || (headers > 1 && text.trim_start().starts_with("::"))
}

/// The passages of a story that may call for a picture, in lower case.
pub fn passages_with_pictures(text: &str) -> String {
    let story = StoryFile::read(&Place::default(), text, &mut Report::default());
    let texts = story.passages.iter().map(|passage| passage.text.to_lowercase());
    texts.filter(|text| text.contains("picture")).collect()
}

/// The book, and the names that the expressions of its world know.
pub fn book<'a>(
    file: &Place,
    text: &str,
    setting: &'a Setting,
    report: &mut Report,
) -> Option<(Gamebook, Scope<'a>)> {
    let source = StoryFile::read(file, text, report);
    let file = &source.place;
    let dialect = source.dialect(report)?;
    let passages = read_passages(file, &source.passages, dialect, report)?;
    let passages = simplify::passages(file, &passages, dialect, report)?;
    let start = start_of(file, &source, &passages, report)?;
    let survey = Survey::of(passages.iter().map(|(name, (_, nodes))| (*name, &nodes[..])));
    if survey.variables.len() > MAX_VARIABLES {
        report.fail(
            file,
            format!("the story has more than the limit of {MAX_VARIABLES} variables"),
            "use fewer",
        );
        return None;
    }

    let hero = passages.get(own::HERO_PASSAGE).map(|(passage, _)| own::hero(file, passage, report));
    let has_hero = hero.is_some();
    let (hero, skills) = hero.unwrap_or_default();
    let mut outside_names = names_of_world(setting, &survey);
    if has_hero {
        outside_names.extend(names_of_hero(&skills));
    }
    let scope = Scope::new(setting, &skills, &own_variables(&survey, &outside_names));

    let story = Story {
        file,
        dialect,
        passages: &passages,
        numbers: section_numbers(passages.keys().copied()),
        survey: &survey,
        scope: &scope,
        has_hero,
        outside_names,
        remarks: RefCell::default(),
    };
    let title = tidy(if source.title.trim().is_empty() { name_of(file) } else { &source.title });
    let cover = COVER.iter().filter_map(|name| passages.get(name));
    let cover: Vec<(usize, String)> = cover.map(|(passage, nodes)| (passage.line, words_of(nodes))).collect();
    for (line, text) in [(0, title.clone())].iter().chain(&cover) {
        if let Some(problem) = lost_character(text) {
            report.add(&file.at(*line), problem);
        }
    }
    let book = Gamebook {
        file: file.clone(),
        language: None,
        highest_number: i32::MAX,
        introduction: cover.into_iter().map(|(_, text)| vec![Piece::Text(text)]).collect(),
        closing: vec![vec![Piece::Text(title.clone())]],
        sections: story.sections(start, report),
        answers: survey.answers.iter().cloned().chain(survey.numbers.iter().map(i32::to_string)).collect(),
        title,
        skills,
        variables: Vec::new(),
        hero,
        has_hero,
        duplicates: Vec::new(),
    };
    drop(story);
    Some((book, scope))
}

/// A name that the story sets is its own, unless that is how the world's is changed.
fn names_of_world(setting: &Setting, survey: &Survey) -> BTreeSet<String> {
    let is_set = |name: &Name| survey.variables.contains_key(&format!("${}", name.spelling));
    let all = setting.names().into_iter().chain(roleplay_names::all(setting));
    all.filter(|name| matches!(name.access, Access::Cell(..)) || !is_set(name))
        .map(|name| name.spelling)
        .collect()
}

fn names_of_hero(skills: &[Skill]) -> impl Iterator<Item = String> {
    hero::names().chain(["AP"]).map(String::from).chain(skills.iter().map(|skill| skill.name.clone()))
}

/// Those of the story, for the expressions of its world.
fn own_variables(survey: &Survey, outside_names: &BTreeSet<String>) -> Vec<Variable> {
    let names = survey.variables.keys().filter_map(|name| name.strip_prefix('$'));
    let own = names.filter(|name| !outside_names.contains(*name));
    own.map(|name| Variable { name: name.into(), original: name.into(), line: 0 }).collect()
}

/// What a story without a title is called: after its file, or after the folder of a `book.twee`.
fn name_of(file: &Place) -> &str {
    let mut names =
        file.file.rsplit(['/', '\\']).map(|name| name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    names.find(|name| !name.eq_ignore_ascii_case("book")).unwrap_or("book")
}

/// `None` if they are past a limit.
fn read_passages<'a>(
    file: &Place,
    all: &'a [Passage],
    dialect: Dialect,
    report: &mut Report,
) -> Option<Passages<'a>> {
    if all.len() > MAX_SECTIONS {
        report.fail(
            file,
            format!("the story has more than the limit of {MAX_SECTIONS} passages"),
            "split it",
        );
        return None;
    }
    let mut passages = Passages::new();
    for passage in all {
        let place = file.at(passage.line);
        let name = excerpt(&passage.name);
        if passage.text.len() > MAX_PASSAGE {
            report.fail(
                &place,
                format!("the passage {name} has more than the limit of {MAX_PASSAGE} bytes"),
                "split it",
            );
            return None;
        }
        let mut nodes = markup::read(passage.text.trim_end(), passage.line, dialect);
        if passage.has_tag("nobr") {
            nodes = vec![Node { line: passage.line, part: Part::Collapsed(nodes) }];
        }
        if let Some((first, _)) = passages.insert(&passage.name, (passage, nodes)) {
            report.warn(
                &place,
                format!("the passage {name} takes the place of the one in line {}", file.at(first.line).line),
                "rename one",
            );
        }
    }
    Some(passages)
}

/// The one that the story names, or else `Start`.
fn start_of<'a>(
    file: &Place,
    source: &StoryFile,
    passages: &Passages<'a>,
    report: &mut Report,
) -> Option<&'a str> {
    let wanted = if source.start.is_empty() { "Start" } else { source.start.trim() };
    let start = passages.get_key_value(wanted).map(|(name, _)| *name);
    if start.is_none() {
        let fix = did_you_mean(
            wanted,
            passages.keys().copied(),
            "call the first passage so, or name it as \"start\" in StoryData",
        );
        report.fail(
            file,
            format!("the story starts at the passage {}, and has none of that name", excerpt(wanted)),
            fix,
        );
    }
    start
}

//! The texts, names and pictures of a world and a story.

use super::snippets::Snippets;
use crate::json::{Node, Object};
use crate::report::{Place, Problem, Report};
use crate::text::{excerpt, lost_character, tidy};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// The length of a name or title, and of any other text.
pub const MAX_NAME: usize = 80;
pub const MAX_TEXT: usize = 2000;

/// Reads and checks them, and keeps a list of those that a player may see.
pub struct Texts {
    /// The names of the pictures that there are.
    pub pictures: BTreeSet<String>,
    /// Each text that a player may read, for translation.
    pub shown: RefCell<Vec<(String, Place)>>,
    pub snippets: RefCell<Snippets>,
    /// The faults of other files than the one that is being read.
    pub report: RefCell<Report>,
}

/// Why a story can't hold a text, if it can't.
pub fn forbidden(text: &str) -> Option<&'static str> {
    let rules = [
        (text.contains(['\n', '\r']), "a line break"),
        (text.contains(['[', ']']), "a square bracket"),
        (text.contains("{{"), "{{"),
    ];
    rules.into_iter().find_map(|(is_broken, what)| is_broken.then_some(what))
}

impl Texts {
    pub fn new(pictures: BTreeSet<String>) -> Self {
        Self { pictures, shown: RefCell::default(), snippets: RefCell::default(), report: RefCell::default() }
    }

    /// A text that no player reads.
    fn checked(&self, node: &Node, most: usize) -> String {
        let Some(text) = node.string() else { return String::new() };
        if let Some(what) = forbidden(&text) {
            node.fail(format!("{} holds {what}, which is forbidden", node.name), "remove it");
        }
        if !(1..=most).contains(&text.trim().chars().count()) {
            node.fail(
                format!("{} has {} characters", node.name, text.trim().chars().count()),
                format!("give it 1 to {most}"),
            );
        }
        text.trim().into()
    }

    pub(in crate::book) fn note_as_shown(&self, node: &Node, text: String) -> String {
        if let Some(problem) = lost_character(&text) {
            node.warn(problem.cause, problem.fix);
        }
        self.shown.borrow_mut().push((text.clone(), node.place()));
        text
    }

    pub(in crate::book) fn text(&self, node: &Node) -> String {
        self.note_as_shown(node, self.checked(node, MAX_TEXT))
    }

    pub(in crate::book) fn name(&self, node: &Node) -> String {
        self.note_as_shown(node, self.checked(node, MAX_NAME))
    }

    /// A text from another file. It may have several lines there.
    pub(in crate::book) fn text_at(&self, text: &str, most: usize, place: &Place) -> String {
        let text = tidy(text);
        let mut report = self.report.borrow_mut();
        if let Some(what) = forbidden(&text) {
            report.fail(place, format!("{} holds {what}, which is forbidden", excerpt(&text)), "remove it");
        } else if text.chars().count() > most {
            report.fail(place, format!("{} has more than {most} characters", excerpt(&text)), "shorten it");
        } else if let Some(problem) = lost_character(&text) {
            report.add(place, problem);
        }
        self.shown.borrow_mut().push((text.clone(), place.clone()));
        text
    }

    pub(in crate::book) fn name_at(&self, text: &str, place: &Place) -> String {
        self.text_at(text, MAX_NAME, place)
    }

    /// Notes the fault of another file, if there is one.
    pub(in crate::book) fn accept<T>(&self, result: Result<T, Box<(Place, Problem)>>) -> Option<T> {
        result.map_err(|fault| self.report.borrow_mut().add(&fault.0, fault.1)).ok()
    }

    pub(in crate::book) fn optional(&self, object: &Object, key: &'static str) -> Option<String> {
        object.get(key).map(|node| self.text(&node))
    }

    /// The name of a deed, a group or a picture.
    pub(in crate::book) fn keyword(&self, node: &Node) -> String {
        let text = self.checked(node, 200);
        if text.contains('"') {
            node.fail(
                format!("{} holds a double quotation mark, which is forbidden", node.name),
                "remove it",
            );
        }
        text
    }

    pub(in crate::book) fn optional_picture(&self, object: &Object, key: &'static str) -> Option<String> {
        object.get(key).map(|node| self.picture(&node))
    }

    /// A remark for the author.
    pub(in crate::book) fn remark(&self, object: &Object) {
        if let Some(node) = object.get("note") {
            self.checked(&node, MAX_TEXT);
        }
    }

    pub(in crate::book) fn picture(&self, node: &Node) -> String {
        let name = self.keyword(node).to_lowercase();
        if name.contains(":generated:") {
            node.fail(
                "a generated picture is not supported: it needs a live game master",
                "name one in the folder pictures",
            );
        } else if !self.pictures.contains(&name) {
            node.warn(
                format!("there is no picture {}", excerpt(&name)),
                format!("put {name}.png into the folder pictures"),
            );
        }
        name
    }
}

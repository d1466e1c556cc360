//! The sections in which a part of a world is, or is offered.

use super::snippets::{self, Formula};
use crate::book::model::MAX_SECTIONS;
use crate::json::{Node, Object};
use crate::report::Place;
use crate::text::excerpt;
use std::ops::RangeInclusive;

/// Sections, and where their list stands. The ends of a range must be in the book.
#[derive(Clone, Default)]
pub struct Sections(pub Vec<(RangeInclusive<i32>, Place)>);

impl Sections {
    pub fn contains(&self, number: i32) -> bool {
        self.0.iter().any(|(range, _)| range.contains(&number))
    }
}

/// Where and how a shop, a conversation or a map is offered among a section's choices.
pub struct Entrance {
    pub origin: Place,
    pub label: Option<String>,
    pub person: Option<usize>,
    pub sections: Sections,
    pub condition: Option<Formula>,
}

pub fn sections(object: &Object) -> Sections {
    let nodes = object.list("sections", MAX_SECTIONS);
    Sections(nodes.iter().filter_map(|node| Some((section_range(node)?, node.place()))).collect())
}

/// A number, a range such as "12-20", or a passage's name.
fn section_range(node: &Node) -> Option<RangeInclusive<i32>> {
    let is_numeric = |text: &String| {
        text.trim_start_matches(|it: char| it.is_ascii_digit()).trim_start().starts_with(['-', '–'])
            || text.trim().chars().all(|it| it.is_ascii_digit())
    };
    let Some(text) = node.get::<String>().filter(is_numeric) else {
        let number = snippets::section(node);
        return Some(number..=number);
    };
    let (first, last) = text.split_once(['-', '–']).unwrap_or((&text, &text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Some(first..=last),
        _ => {
            node.fail(
                format!("{} names no sections", excerpt(&text)),
                "give a number, or a range such as \"12-20\"",
            );
            None
        }
    }
}

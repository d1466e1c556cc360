//! A page's running text and choices, broken into lines.

use super::page::{BREAK, Item, ItemKind, Page};
use crate::pack::question::MAX_QUESTION;
use crate::text::wrap::{take_line, take_until};

/// A choice's text leaves this much room for its number.
pub const INDENT: usize = 3;

/// So much text stays with the choices that follow it. A riddle's question always does.
const LEAD_IN: usize = MAX_QUESTION;

/// One line on the screen.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Empty between paragraphs.
    pub text: &'a [u8],
    /// Of its item.
    pub kind: ItemKind,
    /// The number of the choice that it belongs to, from 1, or else 0.
    pub choice: u8,
    /// It is its item's first.
    pub is_first: bool,
}

/// Goes through the lines of some items.
#[derive(Clone)]
pub struct Lines<'a> {
    page: &'a Page,
    items: &'a [Item],
    columns: usize,
    /// What is left of the item, and of its paragraph.
    rest: &'a [u8],
    paragraph: &'a [u8],
    line: Line<'a>,
    has_begun: bool,
    /// How many lines are left, or 0 if they haven't been counted.
    remaining: usize,
    /// No gaps stand between items.
    pub is_dense: bool,
}

impl Line<'_> {
    /// Stands for a choice without text.
    pub const NO_LABEL: &'static [u8] = b"...";
    /// The empty line between paragraphs.
    pub const GAP: Self = Self { text: &[], kind: ItemKind::Prose, choice: 0, is_first: false };
}

impl<'a> Lines<'a> {
    /// Of some of a page's items, with so many characters in a line at most.
    pub fn new(page: &'a Page, items: &'a [Item], columns: usize) -> Self {
        Self {
            page,
            items,
            columns,
            rest: &[],
            paragraph: &[],
            line: Line::GAP,
            has_begun: false,
            remaining: 0,
            is_dense: false,
        }
    }

    /// Whether the choices should begin a new screen, since they take more than the lines that are
    /// `left`. A little text before them goes along, if a `whole` screen has room for both.
    pub fn wants_new_screen(&mut self, left: usize, whole: usize) -> bool {
        if !self.paragraph.is_empty() || self.line.choice > 0 {
            return false;
        }
        let mut length = self.rest.len();
        for item in self.items {
            if length > LEAD_IN {
                break;
            } else if item.kind.is_choice() {
                if self.remaining == 0 {
                    self.remaining = self.clone().count();
                }
                // The gap that comes first is left out at the top of a screen.
                return self.remaining > left && (length == 0 || self.remaining <= whole + 1);
            } else if item.kind.is_text() {
                length += item.text_length();
            }
        }
        false
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        self.remaining = self.remaining.saturating_sub(1);
        while self.paragraph.is_empty() {
            let mut needs_gap = true;
            if self.rest.is_empty() {
                let item = self.items.split_off_first()?;
                let is_choice = item.kind.is_choice();
                if !is_choice && !item.kind.is_text() {
                    continue;
                }
                let goes_on = if is_choice {
                    self.line.choice > 0
                } else {
                    item.kind == ItemKind::Line && self.line.kind == ItemKind::Line
                };
                needs_gap = !goes_on && !self.is_dense;
                self.rest = self.page.text_of(item);
                if is_choice && self.rest.is_empty() {
                    self.rest = Line::NO_LABEL;
                }
                self.line = Line {
                    text: &[],
                    kind: item.kind,
                    choice: self.line.choice.saturating_add(is_choice.into()),
                    is_first: true,
                };
            }
            self.paragraph = take_until(&mut self.rest, BREAK);
            if !self.paragraph.is_empty() {
                if self.has_begun && needs_gap {
                    return Some(Line::GAP);
                }
                self.has_begun = true;
            }
        }
        let columns = self.columns - if self.line.choice > 0 { INDENT } else { 0 };
        let line = Line { text: take_line(&mut self.paragraph, columns), ..self.line };
        self.line.is_first = false;
        Some(line)
    }
}

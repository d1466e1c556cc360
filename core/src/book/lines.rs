//! A page's running text and choices, broken into lines.

use super::page::{BREAK, Item, Page, kind};
use crate::pack::question::MAX_QUESTION;
use crate::text::wrap::{take_line, take_until};

/// A choice's text leaves this much room for its number.
pub const INDENT: usize = 3;

/// So much text stays with the choices that follow it. A riddle's question always does.
const LEAD_IN: usize = MAX_QUESTION;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Empty between paragraphs.
    pub text: &'a [u8],
    pub kind: u8,
    /// The number of the choice that it belongs to, from 1, or else 0.
    pub choice: u8,
    /// It is its item's first.
    pub is_first: bool,
}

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
    /// No gaps stand between items.
    pub is_dense: bool,
}

impl Line<'_> {
    pub const GAP: Self = Self { text: &[], kind: kind::PROSE, choice: 0, is_first: false };
}

impl<'a> Lines<'a> {
    pub fn new(page: &'a Page, items: &'a [Item], columns: usize) -> Self {
        Self {
            page,
            items,
            columns,
            rest: &[],
            paragraph: &[],
            line: Line::GAP,
            has_begun: false,
            is_dense: false,
        }
    }

    /// Whether the choices should begin a new screen, since they take more than the lines that are
    /// `left`. A little text before them goes along, if a `whole` screen has room for both.
    #[inline(never)]
    pub fn wants_new_screen(&self, left: usize, whole: usize) -> bool {
        if !self.paragraph.is_empty() || self.line.choice > 0 {
            return false;
        }
        let mut length = self.rest.len();
        for item in self.items {
            if length > LEAD_IN {
                break;
            } else if kind::is_choice(item.kind) {
                // The gap that comes first is left out at the top of a screen.
                return self.clone().nth(left).is_some()
                    && (length == 0 || self.clone().nth(whole + 1).is_none());
            } else if kind::is_text(item.kind) {
                length += self.page.text_of(item).len();
            }
        }
        false
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline(never)]
    fn next(&mut self) -> Option<Line<'a>> {
        while self.paragraph.is_empty() {
            let mut needs_gap = true;
            if self.rest.is_empty() {
                let item = self.items.split_off_first()?;
                let is_choice = kind::is_choice(item.kind);
                if !is_choice && !kind::is_text(item.kind) {
                    continue;
                }
                let goes_on = if is_choice {
                    self.line.choice > 0
                } else {
                    item.kind == kind::LINE && self.line.kind == kind::LINE
                };
                needs_gap = !goes_on && !self.is_dense;
                self.rest = self.page.text_of(item);
                if is_choice && self.rest.is_empty() {
                    self.rest = b"...";
                }
                self.line = Line {
                    text: &[],
                    kind: item.kind,
                    choice: self.line.choice.saturating_add(is_choice.into()),
                    is_first: true,
                };
            }
            self.paragraph = take_until(&mut self.rest, BREAK);
            if !self.paragraph.is_empty() && core::mem::replace(&mut self.has_begun, true) && needs_gap {
                return Some(Line::GAP);
            }
        }
        let columns = self.columns - if self.line.choice > 0 { INDENT } else { 0 };
        let line = Line { text: take_line(&mut self.paragraph, columns), ..self.line };
        self.line.is_first = false;
        Some(line)
    }
}

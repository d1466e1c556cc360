//! Which lines of a page stand on which of its screens, and where.

use super::rows::{PITCH, count};
use super::{Reader, panel};
use crate::pack::picture;
use crate::rules::book::adventure::Layout;
use crate::rules::book::lines::{Line, Lines};
use crate::rules::book::page::{ItemKind, Page};
use heapless::Vec;

/// Of the text beside the panel.
pub const COLUMNS: u8 = 52;
pub const TOP: u8 = 14;
pub const BOTTOM: u8 = 184;
const BELOW_PICTURES: u8 = 4;
const MAX_LINES: usize = ((BOTTOM - TOP) / PITCH) as usize;

/// The lines of the screen that shows, from the top. Breaking text takes too long to do it for each drawing.
pub type Placed = Vec<PlacedLine, MAX_LINES>;

/// A [`Line`] that knows its text by its place on the page.
pub struct PlacedLine {
    start: u16,
    end: u16,
    kind: ItemKind,
    choice: u8,
    is_first: bool,
}

impl PlacedLine {
    fn new(line: &Line, page: &Page) -> Self {
        let Line { text, kind, choice, is_first } = *line;
        let start = page.offset_of(text) as u16;
        Self { start, end: start.wrapping_add(text.len() as u16), kind, choice, is_first }
    }

    pub fn on<'a>(&self, page: &'a Page) -> Line<'a> {
        let Self { start, end, kind, choice, is_first } = *self;
        let text = page.text_at(start..end).unwrap_or(if choice > 0 { Line::NO_LABEL } else { &[] });
        Line { text, kind, choice, is_first }
    }
}

/// The text has the panel's room too if there is no hero.
pub fn columns(reader: &Reader) -> u8 {
    if reader.book.has_hero() { COLUMNS } else { COLUMNS + panel::WIDTH }
}

/// Where the pictures begin, and where the text ends.
pub fn bounds(reader: &Reader) -> (u8, u8) {
    (TOP + reader.shown.chips.height, BOTTOM - reader.shown.buttons.height)
}

/// The height that the pictures take on the first screen.
fn picture_height(reader: &Reader) -> u8 {
    let has = |kind| count(reader.items(), kind) > 0;
    let [_, height] = if has(ItemKind::Illustration) {
        picture::ILLUSTRATION
    } else if has(ItemKind::Banner) {
        picture::BANNER
    } else if has(ItemKind::Portrait) || has(ItemKind::Die) {
        picture::PORTRAIT
    } else {
        return 0;
    };
    height as u8 + BELOW_PICTURES
}

/// Takes at most so many lines off `lines`, and adds them to `placed`. A gap at the top is left out.
/// `whole` is the room of a screen without pictures.
fn take_screen(lines: &mut Lines, room: usize, whole: usize, page: &Page, placed: &mut Placed) {
    // The choices stay together where they can.
    while placed.len() < room && (placed.is_empty() || !lines.wants_new_screen(room - placed.len(), whole)) {
        let Some(line) = lines.next() else { break };
        if !placed.is_empty() || !line.text.is_empty() {
            let _ = placed.push(PlacedLine::new(&line, page));
        }
    }
}

impl Reader {
    /// Shows one of the page's screens, and counts them all.
    pub(in super::super) fn turn_to(&mut self, wanted: u8) {
        self.shown.screen = wanted;
        if self.game.layout != Layout::Text {
            (self.shown.screens, self.shown.picture_height) = (1, 0);
            return;
        }
        let ((top, bottom), pictures) = (bounds(self), picture_height(self));
        self.shown.picture_height = if wanted == 0 { pictures } else { 0 };
        let (page, whole) = (&self.game.page, usize::from((bottom - top) / PITCH));
        let mut lines = Lines::new(page, page.part(self.own_items()), usize::from(columns(self)) - 2);
        let (mut room, mut screens) = (usize::from((bottom - top - pictures) / PITCH), 0);
        let mut others = Placed::new();
        self.shown.lines.clear();
        while screens < u8::MAX {
            others.clear();
            let placed = if screens == wanted { &mut self.shown.lines } else { &mut others };
            take_screen(&mut lines, room, whole, page, placed);
            if placed.is_empty() {
                break;
            }
            (room, screens) = (whole, screens + 1);
        }
        self.shown.screens = screens;
    }
}

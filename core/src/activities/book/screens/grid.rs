//! The chips above a page's text, and the book's buttons below it.
//!
//! Both stand in rows of equal cells, which are as wide as the longest label needs. If the rows
//! can't hold everything whole, their last cell opens a page that lists it all.

use super::Reader;
use super::layout::COLUMNS;
use super::page::{ALL, FIRST_BUTTON};
use super::rows::nth;
use crate::activities::book::pages::Content;
use crate::rules::book::page::ItemKind;
use crate::text::words::Word;
use crate::ui::{Area, NO_ACTION, Style, Ui};

const MAX_IN_A_ROW: u8 = 4;
/// The columns of a cell that its label can't use.
const MARGIN: u8 = 3;

/// How the chips or the buttons are laid out.
#[derive(Clone, Copy)]
pub struct Grid {
    cells: u8,
    in_a_row: u8,
    /// The last cell opens the list.
    has_more: bool,
    /// Of all rows, in pixels.
    pub height: u8,
}

/// What sets chips and buttons apart.
pub struct Shape {
    kind: ItemKind,
    max_rows: u8,
    /// From row to row, in pixels.
    pitch: u8,
}

pub const CHIPS: Shape = Shape { kind: ItemKind::Chip, max_rows: 2, pitch: 11 };
pub const BUTTONS: Shape = Shape { kind: ItemKind::Button, max_rows: 3, pitch: 14 };

impl Grid {
    pub const EMPTY: Self = Self { cells: 0, in_a_row: 0, has_more: false, height: 0 };

    pub fn of(reader: &Reader, shape: &Shape) -> Self {
        let (mut count, mut longest) = (0u8, 0);
        for item in reader.frame().iter().filter(|item| item.kind == shape.kind) {
            count += 1;
            longest = reader.game.page.text_of(item).len().max(longest);
        }
        if count == 0 || reader.shown.content == Content::All {
            return Self::EMPTY;
        }
        let is_too_long = longest > usize::from(COLUMNS - MARGIN);
        let fitting = if is_too_long { 1 } else { COLUMNS / (longest as u8 + MARGIN) };
        let in_a_row = fitting.min(MAX_IN_A_ROW).min(count);
        let room = in_a_row * shape.max_rows;
        let has_more = is_too_long || count > room;
        let cells = room.min(count + u8::from(has_more));
        Self { cells, in_a_row, has_more, height: shape.pitch * cells.div_ceil(in_a_row) }
    }

    /// Differs between grids whose cells lie in other places.
    pub fn key(self) -> u8 {
        self.cells << 3 | self.in_a_row
    }

    pub fn draw<'a>(self, reader: &'a Reader, ui: &mut Ui<'a>, shape: &Shape, top: u8) {
        let is_play = reader.shown.content == Content::Play;
        for place in 0..self.cells {
            let columns = COLUMNS / self.in_a_row;
            let area = Area::new(0, 0, columns - 1, shape.pitch - 2)
                .right(columns * (place % self.in_a_row))
                .down(top + shape.pitch * (place / self.in_a_row));
            let (word, action) = if self.has_more && place + 1 == self.cells {
                (Word::ShowAll, if is_play { ALL } else { NO_ACTION })
            } else {
                let Some(item) = nth(reader.frame(), shape.kind, place.into()) else { break };
                let text = reader.game.page.text_of(item);
                ui.text(&text[..text.len().min(usize::from(columns - MARGIN))]);
                let can_press = shape.kind == ItemKind::Button && is_play && reader.game.is_at_leisure();
                (Word::Verbatim, if can_press { FIRST_BUTTON + place } else { NO_ACTION })
            };
            let style = match (shape.kind, action) {
                (ItemKind::Chip, NO_ACTION) => Style::CHIP,
                (ItemKind::Chip, _) => Style::BAR.centred(),
                (_, NO_ACTION) => Style::QUIET.centred(),
                _ => Style::BUTTON,
            };
            ui.button(area, style, word, action);
        }
    }
}

//! A map in place of a page's text, with the name of what the party stands next to.

use super::board::{MAX_ROWS, Window};
use super::layout::{COLUMNS, TOP, bounds, columns};
use super::rows::PITCH;
use super::{Reader, grid, steering};
use crate::platform::TILE;
use crate::rules::book::page::ItemKind;
use crate::text::words::Word;
use crate::ui::{Area, Ui};

fn rows(reader: &Reader) -> u8 {
    ((bounds(reader).1 - TOP - PITCH - 2) / TILE[1] as u8).min(MAX_ROWS)
}

pub fn window(reader: &Reader) -> Window {
    Window::new(reader, (4 * u16::from(columns(reader) - COLUMNS), TOP.into()), rows(reader))
}

pub fn draw<'a>(reader: &'a Reader, ui: &mut Ui<'a>) {
    let (game, bottom) = (&reader.game, bounds(reader).1);
    reader.shown.buttons.draw(reader, ui, &grid::BUTTONS, bottom + 2);
    window(reader).draw(reader, ui);

    let (here, stride) = (game.position(), game.board().stride);
    let is_near = |spot: i32| [1, stride].contains(&here.abs_diff(spot as u16));
    let near = reader.items().iter().find(|item| item.kind == ItemKind::Walk && is_near(item.value));
    if let Some(item) = near {
        let name = game.page.text_of(item);
        ui.text(&name[..name.len().min(usize::from(COLUMNS) - 2)]);
    }
    let area = Area::new(0, 0, 0, PITCH).wider(columns(reader)).down(TOP + 2 + TILE[1] as u8 * rows(reader));
    steering::hint(reader, ui, area, if near.is_some() { Word::Verbatim } else { Word::HowToWalk });
}

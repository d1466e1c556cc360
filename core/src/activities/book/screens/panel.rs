//! The block beside a book's text: the hero, the pinned rows, and four tabs.

use super::Reader;
use super::layout::COLUMNS;
use super::page::{FIRST_TAB, HERO_NAME, TURN_TAB};
use super::rows::{PITCH, nth, row};
use crate::pack::picture;
use crate::rules::book::page::{Item, ItemKind};
use crate::text::words::Word;
use crate::ui::{Area, NO_ACTION, Style, Ui};

pub const WIDTH: u8 = 80 - COLUMNS;
/// For the pinned block and the tab together.
const ROWS: usize = 14;
const ROW: Area = Area::new(COLUMNS, 0, WIDTH, PITCH);
/// Each with its width.
const TABS: [(Word, u8); 4] =
    [(Word::SelfTab, 6), (Word::ThingsTab, 7), (Word::JournalTab, 8), (Word::PartyTab, 7)];

pub fn tab_rows(reader: &Reader) -> usize {
    ROWS - reader.shown.pinned.len()
}

pub fn draw<'a>(reader: &'a Reader, ui: &mut Ui<'a>) {
    let pinned = reader.game.page.part(reader.shown.pinned.clone());
    // Only clocks and the number of pinned rows move a widget.
    let key = pinned
        .iter()
        .chain(reader.list())
        .rev()
        .fold(0, |key, item| key << 1 | u32::from(item.kind == ItemKind::Clock));
    ui.region(Area::new(0, 0, 80, 184), key << 8 | pinned.len() as u32);
    let [high, low] = reader.shown.panel_serial.to_be_bytes();
    ui.group(u32::from_be_bytes([0, high, low, ui.focus()]), |ui| widgets(reader, ui, pinned));
}

fn widgets<'a>(reader: &'a Reader, ui: &mut Ui<'a>, pinned: &[Item]) {
    let (page, book) = (&reader.game.page, &reader.book);
    for line in 0..2 {
        let Some(item) = nth(reader.frame(), ItemKind::Hero, line.into()) else { continue };
        if line == 0 {
            ui.image(Area::of(picture::PORTRAIT).right(COLUMNS + 1), book, item.value as u32);
        }
        row(
            ui,
            page,
            item,
            Area::new(COLUMNS + 9, 6, WIDTH - 9, 10).down(10 * line),
            Style::BRIGHT,
            if line == 0 { HERO_NAME } else { NO_ACTION },
        );
    }
    let mut y = rows(reader, ui, pinned, pinned.len(), 34) + 1;
    let mut column = COLUMNS;
    for (tab, (word, width)) in (0..).zip(TABS) {
        let style = if tab == reader.shown.tab { Style::TAB_OPEN } else { Style::BAR };
        ui.button(Area::new(0, 0, 0, 11).wider(width).right(column).down(y), style, word, FIRST_TAB + tab);
        column += width;
    }
    y = rows(reader, ui, reader.list(), tab_rows(reader), y + 12);
    if reader.shown.has_more || reader.shown.tab_page > 0 {
        ui.number(u32::from(reader.shown.tab_page) + 1).button(
            ROW.down(y),
            Style::QUIET.flush_right(),
            Word::TurnTab,
            TURN_TAB,
        );
    } else {
        ui.gap(ROW.down(y));
    }
}

/// Fills so many rows from `y` on, and returns where they end.
fn rows<'a>(reader: &'a Reader, ui: &mut Ui<'a>, items: &[Item], count: usize, mut y: u8) -> u8 {
    let mut is_beside_clock = false;
    for place in 0..count {
        let item = items.get(place).unwrap_or(&Item::NONE);
        let has_clock = item.kind == ItemKind::Clock && place + 1 < count;
        if has_clock {
            ui.image(
                Area::of(picture::CLOCK).right(COLUMNS + 1).down(y + 1),
                &reader.book,
                item.value as u32,
            );
        }
        let area =
            if has_clock || is_beside_clock { Area::new(COLUMNS + 5, 0, WIDTH - 5, PITCH) } else { ROW };
        row(ui, &reader.game.page, item, area.down(y), Style::PLAIN, NO_ACTION);
        (is_beside_clock, y) = (has_clock, y + PITCH);
    }
    y
}

//! A fight: who takes part and how they fare, the dice and the blows, the last round's log, and what the hero can do.

use super::board::Window;
use super::rows::{PITCH, count, line, nth, row};
use super::{Reader, steering};
use crate::pack::picture;
use crate::platform::TILE;
use crate::platform::colour::{RED, WHITE};
use crate::rules::book::board::{COLUMNS, FIELD_ROWS};
use crate::rules::book::lines::{Line, Lines};
use crate::rules::book::page::ItemKind;
use crate::rules::book::state::slot;
use crate::text::words::Word;
use crate::ui::{Area, NO_ACTION, Style, Ui};

const MAX_PORTRAITS: u8 = 4;
const MAX_BARS: u8 = 6;
const MAX_CHOICES: u8 = 9;
const LOG_COLUMNS: u8 = 56;
/// The life that a round has taken.
const BLOW: Style = Style::new(RED, WHITE).centred();

/// Beside a battlefield, so many bars show.
const FIELD_BARS: u8 = 9;
const FIELD_COLUMNS: u8 = 4 * COLUMNS;

pub fn window(reader: &Reader) -> Window {
    Window::new(reader, (0, 0), FIELD_ROWS)
}

pub fn draw<'a>(reader: &'a Reader, ui: &mut Ui<'a>) {
    let round = reader.game.state.get(slot::ROUND) as u32;
    let word = if round > 0 { Word::Round } else { Word::Blank };
    ui.number(round).label(Area::FOOTER.right(64), Style::BRIGHT.centred(), word);
    if reader.game.has_board() {
        battlefield(reader, ui);
        log_and_choices(reader, ui, FIELD_COLUMNS, TILE[1] as u8 * FIELD_ROWS, 94);
    } else {
        let top = portraits_and_bars(reader, ui);
        log_and_choices(reader, ui, LOG_COLUMNS, top, top);
    }
}

fn battlefield<'a>(reader: &'a Reader, ui: &mut Ui<'a>) {
    let (page, side) = (&reader.game.page, Area::new(FIELD_COLUMNS, 0, 80 - FIELD_COLUMNS, PITCH));
    let tiles = page.last(ItemKind::Tiles).map_or(0, |item| item.value as u32);
    ui.region(Area::new(0, 0, 80, 184), 0xFE00_0000 | tiles);
    window(reader).draw(reader, ui);
    let mut place = 0;
    for (kind, style) in [(ItemKind::AllyLife, Style::GOOD), (ItemKind::FoeLife, Style::BAD)] {
        for item in reader.items().iter().filter(|item| item.kind == kind).take((FIELD_BARS - place).into()) {
            row(ui, page, item, side.down(PITCH * place), style, NO_ACTION);
            place += 1;
        }
    }
    (place..FIELD_BARS).for_each(|place| ui.gap(side.down(PITCH * place)));
    ui.number(reader.game.steps_left() as u32);
    steering::hint(reader, ui, side.down(PITCH * FIELD_BARS + 2), Word::StepsLeft);
}

/// Returns where they end.
fn portraits_and_bars<'a>(reader: &'a Reader, ui: &mut Ui<'a>) -> u8 {
    let (page, items) = (&reader.game.page, reader.items());
    let cast = page.part(reader.game.first_foe_item..reader.game.first);
    let bars = count(items, ItemKind::AllyLife).max(count(items, ItemKind::FoeLife)).min(MAX_BARS);
    let (allies, foes) = (count(cast, ItemKind::Ally), count(cast, ItemKind::Foe));
    let bars_by_side = count(items, ItemKind::FoeLife).min(MAX_BARS) << 4 | bars;
    ui.region(Area::new(0, 0, 80, 184), u32::from_be_bytes([u8::MAX, bars_by_side, allies, foes]));
    for side in 0..2 {
        let face = nth(items, ItemKind::Die, side.into()).map_or(0, |die| die.value as u8);
        ui.die(&reader.dice, 32 + 8 * side, 0, face);
    }
    for (portrait, life, style, is_foe) in [
        (ItemKind::Ally, ItemKind::AllyLife, Style::GOOD, false),
        (ItemKind::Foe, ItemKind::FoeLife, Style::BAD, true),
    ] {
        for place in 0..MAX_BARS {
            if let Some(item) = nth(cast, portrait, place.into()).filter(|_| place < MAX_PORTRAITS) {
                let column = if is_foe { 72 - 8 * place } else { 8 * place };
                ui.image(Area::of(picture::PORTRAIT).right(column), &reader.book, item.value as u32);
            }
            if let Some(item) = nth(items, life, place.into()) {
                let (left, down) = (40 * u8::from(is_foe), PITCH * place);
                row(ui, page, item, Area::new(0, 35, 34, PITCH).right(left).down(down), style, NO_ACTION);
                let beside = Area::new(34, 35, 6, PITCH).right(left).down(down);
                match item.value {
                    0 => ui.gap(beside),
                    lost => ui.number(lost.min(999) as u32).label(beside, BLOW, Word::Loss),
                }
            }
        }
    }
    40 + PITCH * bars
}

/// The log has so many columns, and the choices have the rest.
fn log_and_choices<'a>(reader: &'a Reader, ui: &mut Ui<'a>, columns: u8, top: u8, choices_top: u8) {
    let version = reader.shown.serial.into();
    let lines = || {
        let mut lines = Lines::new(&reader.game.page, reader.items(), usize::from(columns) - 2);
        lines.is_dense = true;
        lines
    };
    let (room, mut log) = ((184 - top) / PITCH, lines());
    // Of a long round, the end shows.
    for _ in room.into()..lines().take_while(|line| line.choice == 0).count() {
        log.next();
    }
    let mut next = log.next();
    for place in 0..room {
        let text = next.take_if(|line| line.choice == 0).inspect(|_| next = log.next());
        line(
            ui,
            &text.unwrap_or(Line::GAP),
            Area::new(0, 0, 0, PITCH).wider(columns).down(top + PITCH * place),
            version,
        );
    }
    for place in 0..MAX_CHOICES {
        line(
            ui,
            &next.unwrap_or(Line::GAP),
            Area::new(0, 0, 0, PITCH).right(columns).wider(79 - columns).down(choices_top + 10 * place),
            version,
        );
        next = log.next();
    }
}

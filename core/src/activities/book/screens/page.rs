//! A book's page: pictures, text and choices, with the panel beside them.

use super::layout::{BOTTOM, COLUMNS, TOP, bounds, columns};
use super::rows::{PITCH, line, nth};
use super::{Outcome, Reader, Screen, fight, grid, map, panel, steering};
use crate::activities::book::pages::Content;
use crate::activities::{Context, Next};
use crate::pack::picture;
use crate::rules::book::adventure::Layout;
use crate::rules::book::board::Spot;
use crate::rules::book::page::{Item, ItemKind};
use crate::rules::book::state::{FIRST_UNNUMBERED, slot};
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, NO_ACTION, Style, Ui};

/// The actions before these are the page's choices.
const MORE: Action = 100;
const UNDO: Action = 101;
const SHEET: Action = 102;
const TALK: Action = 103;
/// It opens the sheet too.
pub const HERO_NAME: Action = 104;
/// Lists all chips and buttons.
pub const ALL: Action = 105;
pub const FIRST_TAB: Action = 110;
pub const TURN_TAB: Action = FIRST_TAB + 4;
pub const FIRST_BUTTON: Action = 120;

fn choice(reader: &Reader, number: usize) -> Option<&Item> {
    reader.items().iter().filter(|item| item.kind.is_choice()).nth(number)
}

/// Return reads on, and takes a way on only if there is no other, or in a fight.
pub fn first_focus(reader: &Reader) -> Action {
    if steering::can_steer(reader) && !reader.screens.steering.uses_buttons {
        NO_ACTION
    } else if reader.shown.screen + 1 < reader.shown.screens {
        MORE
    } else if choice(reader, 1).is_none() || reader.game.layout == Layout::Fight {
        FIRST
    } else {
        NO_ACTION
    }
}

pub fn draw<'a>(reader: &'a Reader, ui: &mut Ui<'a>) {
    let is_play = reader.shown.content == Content::Play;
    let opens_menu = is_play && reader.game.has_begun() && way_back(reader).is_none();
    ui.footer(0, if opens_menu { Word::BookMenu } else { Word::Back }, BACK);
    ui.footer_if(1, Word::TakeBack, UNDO, is_play && reader.game.state.can_undo());
    ui.footer_if(2, Word::Sheet, SHEET, reader.book.has_hero());
    ui.footer_if(3, Word::Talk, TALK, is_play && reader.game.state.get(slot::TALK) != 0);
    if reader.game.layout == Layout::Fight {
        return fight::draw(reader, ui);
    }
    if reader.shown.screens > 1 {
        ui.number((reader.shown.screen + 1).into()).number(reader.shown.screens.into());
    }
    ui.footer_if(4, Word::More, MORE, reader.shown.screens > 1);
    if reader.book.has_hero() {
        panel::draw(reader, ui);
    }

    let whole = Area::new(0, 0, 0, BOTTOM).wider(columns(reader));
    if reader.game.layout == Layout::Map {
        let tiles = reader.game.page.last(ItemKind::Tiles).map_or(0, |item| item.value as u32);
        ui.region(whole, !(tiles << 8 | u32::from(reader.shown.buttons.key())));
        header(reader, ui);
        return map::draw(reader, ui);
    }
    let row = Area::new(0, 0, 0, PITCH).wider(columns(reader));
    let ((top, bottom), height) = (bounds(reader), reader.shown.picture_height);
    let (chips, buttons) = (reader.shown.chips.key(), reader.shown.buttons.key());
    // Pictures can lie over each other, so a page that has any is drawn afresh.
    let key =
        u32::from_be_bytes([height, chips, buttons, if height > 0 { reader.shown.serial as u8 } else { 0 }]);
    ui.region(whole, key);
    header(reader, ui);
    reader.shown.chips.draw(reader, ui, &grid::CHIPS, TOP);
    reader.shown.buttons.draw(reader, ui, &grid::BUTTONS, bottom + 2);
    if height > 0 {
        pictures(reader, ui, top);
    }
    let version = u32::from(reader.shown.serial) << 8 | u32::from(reader.shown.screen);
    // While the dice tumble, only the first line shows.
    let mut placed = reader.shown.lines.iter().take(if reader.clock.tumbles > 0 { 1 } else { usize::MAX });
    let mut y = top + height;
    while y + PITCH <= bottom {
        match placed.next() {
            Some(text) => line(ui, &text.on(&reader.game.page), row.down(y), version),
            None => ui.gap(row.down(y)),
        }
        y += PITCH;
    }
}

fn header<'a>(reader: &'a Reader, ui: &mut Ui<'a>) {
    let title = &reader.book.title;
    ui.quote(&title[..title.len().min(42)], reader.book.id).label(
        Area::new(0, 0, 44, 12),
        Style::BAR_BRIGHT,
        Word::Verbatim,
    );
    let section = reader.game.state.get(slot::SECTION);
    let is_present = reader.game.has_begun() && !matches!(reader.shown.content, Content::Past(_));
    let word = if is_present && section < FIRST_UNNUMBERED { Word::Verbatim } else { Word::Blank };
    ui.number(section as u32).label(
        Area::new(44, 0, 0, 12).wider(columns(reader) - 44),
        Style::BAR.flush_right(),
        word,
    );
}

fn pictures(reader: &Reader, ui: &mut Ui, top: u8) {
    let (mut y, mut column) = (top, 1);
    for item in reader.items() {
        match item.kind {
            ItemKind::Banner => {
                ui.image(Area::of(picture::BANNER).down(top), &reader.book, item.value as u32);
                y = top + 16;
            }
            ItemKind::Illustration => {
                let area = Area::of(picture::ILLUSTRATION).right((columns(reader) - COLUMNS) / 2);
                ui.image(area.down(top), &reader.book, item.value as u32);
            }
            ItemKind::Portrait => {
                ui.image(Area::of(picture::PORTRAIT).right(1).down(y), &reader.book, item.value as u32)
            }
            ItemKind::Die => {
                let face = if reader.clock.tumbles > 0 {
                    1 + (7 * reader.clock.tumbles + column) % 19
                } else {
                    (item.value as u8).clamp(1, 20)
                };
                ui.die(&reader.dice, column, top, face);
                column += 10;
            }
            _ => {}
        }
    }
}

pub fn act(reader: &mut Reader, action: Action, context: &mut Context) -> Outcome {
    let shown = &mut reader.shown;
    if shown.content == Content::Play {
        shown.screen_left = shown.screen;
    }
    let item = match action {
        BACK => return go_back(reader, context),
        MORE => {
            let next = if shown.screen + 1 < shown.screens { shown.screen + 1 } else { 0 };
            reader.turn_to(next);
            context.widgets.focus = first_focus(reader);
            return Ok(Next::Stay);
        }
        SHEET | HERO_NAME => return reader.show_sheet(Screen::Sheet, context),
        TALK => return reader.show(Content::Talk, context),
        ALL => return reader.show(Content::All, context),
        FIRST_TAB..=TURN_TAB => {
            let tab = if action == TURN_TAB { shown.tab } else { action - FIRST_TAB };
            shown.tab_page =
                if tab == shown.tab && shown.has_more { shown.tab_page.wrapping_add(1) } else { 0 };
            shown.tab = tab;
            return reader.fill_panel(context).map(|()| Next::Stay);
        }
        steering::FIRST_STEP..=steering::LAST_STEP => {
            return reader.head_for(steering::neighbour(reader, action), context);
        }
        steering::STEER => {
            (reader.screens.steering.uses_buttons, context.widgets.focus) = (false, NO_ACTION);
            return Ok(Next::Stay);
        }
        UNDO => Some(&Item::UNDO),
        FIRST_BUTTON.. => nth(reader.frame(), ItemKind::Button, (action - FIRST_BUTTON).into()),
        _ => choice(reader, (action - FIRST).into()),
    };
    match item {
        Some(&item) => reader.choose(item, context),
        None => Ok(Next::Stay),
    }
}

/// The cell of the board under a point.
pub fn spot_at(reader: &Reader, x: u16, y: u16) -> Option<Spot> {
    let window =
        if reader.game.layout == Layout::Fight { fight::window(reader) } else { map::window(reader) };
    window.spot_at(reader, x, y)
}

/// The choice that leaves a shop or a list.
pub fn way_back(reader: &Reader) -> Option<&Item> {
    nth(reader.items(), ItemKind::Close, 0)
}

fn go_back(reader: &mut Reader, context: &mut Context) -> Outcome {
    match reader.shown.content {
        Content::Cover => reader.go(Screen::Shelf, context),
        Content::Hero | Content::Album => reader.show(Content::Cover, context),
        Content::Play if let Some(&choice) = way_back(reader) => reader.choose(choice, context),
        Content::Play if !reader.game.has_begun() => reader.return_to_cover(context),
        Content::Play => reader.go(Screen::Menu, context),
        Content::Talk | Content::All | Content::Past(_) => reader.show(Content::Play, context),
    }
}

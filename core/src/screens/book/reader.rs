//! A book's page: pictures, text and choices, with the panel beside them.

use super::{PITCH, count, fight, grid, line, nth, panel};
use crate::app::reading::{Reading, View};
use crate::app::{App, State};
use crate::book::adventure::Layout;
use crate::book::lines::{Line, Lines};
use crate::book::page::{Item, kind};
use crate::book::state::slot;
use crate::pack::picture;
use crate::platform::Io;
use crate::screens::{FIRST, Screen, common};
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, NO_ACTION, Style, Ui};

/// The actions up to this one are the page's choices.
pub const LAST_CHOICE: Action = 99;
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

pub const COLUMNS: u8 = 52;
const TOP: u8 = 14;
const BOTTOM: u8 = 184;

/// Where the pictures begin, and where the text ends.
fn bounds(reading: &Reading) -> (u8, u8) {
    (TOP + reading.chips.height, BOTTOM - reading.buttons.height)
}

/// The height that the pictures take on the first screen.
#[inline(never)]
fn picture_height(reading: &Reading) -> u8 {
    let has = |kind| count(reading.items(), kind) > 0;
    if has(kind::BANNER) { 52 } else { 36 * u8::from(has(kind::PORTRAIT) || has(kind::DIE)) }
}

/// Takes the lines of one screen off `lines`, and gives each its y. A gap at the top is left out.
#[inline(never)]
fn take_screen<'a>(
    reading: &Reading,
    screen: u8,
    lines: &mut Lines<'a>,
    each: &mut dyn FnMut(&Line<'a>, u8),
) -> bool {
    let (top, bottom) = bounds(reading);
    let whole = usize::from((bottom - top) / PITCH);
    let top = top + if screen == 0 { picture_height(reading) } else { 0 };
    let (mut y, mut has_any, mut is_closed) = (top, false, false);
    while y + PITCH <= bottom {
        // The choices stay together where they can.
        is_closed = is_closed || (y > top && lines.wants_new_screen(((bottom - y) / PITCH).into(), whole));
        let line = if is_closed { &None } else { &lines.next() };
        (has_any, is_closed) = (has_any || line.is_some(), line.is_none());
        if y > top || line.as_ref().is_none_or(|line| !line.text.is_empty()) {
            each(line.as_ref().unwrap_or(&Line::GAP), y);
            y += PITCH;
        }
    }
    has_any
}

fn lines(reading: &Reading) -> Lines<'_> {
    Lines::new(&reading.game.page, reading.items(), usize::from(COLUMNS) - 2)
}

pub fn count_screens(reading: &Reading) -> u8 {
    if reading.game.layout == Layout::Fight {
        return 1;
    }
    let (mut lines, mut screens) = (lines(reading), 0);
    while screens < u8::MAX && take_screen(reading, screens, &mut lines, &mut |_, _| {}) {
        screens += 1;
    }
    screens
}

#[inline(never)]
fn choice(reading: &Reading, number: usize) -> Option<&Item> {
    reading.items().iter().filter(|item| kind::is_choice(item.kind)).nth(number)
}

/// Return reads on, and takes a way on only if there is no other, or in a fight.
pub fn first_focus(state: &State) -> Action {
    let reading = &state.reading;
    if state.page + 1 < reading.screens {
        MORE
    } else if choice(reading, 1).is_none() || reading.game.layout == Layout::Fight {
        FIRST
    } else {
        NO_ACTION
    }
}

#[inline(never)]
pub fn draw<'a>(state: &'a State, ui: &mut Ui<'a, '_>) {
    let reading = &state.reading;
    let is_play = reading.view == View::Play;
    common::footer(ui, 0, if reading.is_playing { Word::BookMenu } else { Word::Back }, BACK);
    common::footer_if(ui, 1, Word::TakeBack, UNDO, is_play && reading.game.state.can_undo());
    common::footer(ui, 2, Word::Sheet, SHEET);
    common::footer_if(ui, 3, Word::Talk, TALK, is_play && reading.game.state.get(slot::TALK) != 0);
    if reading.screens > 1 {
        ui.number((state.page + 1).into()).number(reading.screens.into());
    }
    common::footer_if(ui, 4, Word::More, MORE, reading.screens > 1);
    if reading.game.layout == Layout::Fight {
        return fight::draw(reading, ui);
    }
    panel::draw(reading, ui);

    let ((top, bottom), height) =
        (bounds(reading), if state.page == 0 { picture_height(reading) } else { 0 });
    let (chips, buttons) = (reading.chips.key(), reading.buttons.key());
    // Pictures can lie over each other, so a page that has any is drawn afresh.
    let key = u32::from_be_bytes([height, chips, buttons, if height > 0 { reading.serial as u8 } else { 0 }]);
    ui.region(Area::new(0, 0, COLUMNS, BOTTOM), key);
    header(reading, ui);
    reading.chips.draw(reading, ui, &grid::CHIPS, TOP);
    reading.buttons.draw(reading, ui, &grid::BUTTONS, bottom + 2);
    if height > 0 {
        pictures(reading, ui, top);
    }
    let mut lines = lines(reading);
    for screen in 0..=state.page {
        take_screen(reading, screen, &mut lines, &mut |text, y| {
            if screen == state.page {
                let text = if reading.tumbles > 0 && y > top + height { &Line::GAP } else { text };
                let version = u32::from(reading.serial) << 8 | u32::from(screen);
                line(ui, text, Area::new(0, 0, COLUMNS, PITCH).down(y), version);
            }
        });
    }
}

fn header<'a>(reading: &'a Reading, ui: &mut Ui<'a, '_>) {
    let title = &reading.book.title;
    ui.quote(&title[..title.len().min(42)], reading.book.id).label(
        Area::new(0, 0, 44, 12),
        Style::BAR_BRIGHT,
        Word::Verbatim,
    );
    let word = if reading.is_playing { Word::Verbatim } else { Word::Blank };
    ui.number(reading.game.state.get(slot::SECTION) as u32).label(
        Area::new(44, 0, COLUMNS - 44, 12),
        Style::BAR.flush_right(),
        word,
    );
}

fn pictures(reading: &Reading, ui: &mut Ui, top: u8) {
    let (mut y, mut column) = (top, 1);
    for item in reading.items() {
        match item.kind {
            kind::BANNER => {
                ui.image(Area::of(picture::BANNER).down(top), Some(&reading.book), item.value as u32);
                y = top + 16;
            }
            kind::PORTRAIT => {
                ui.image(Area::of(picture::PORTRAIT).right(1).down(y), Some(&reading.book), item.value as u32)
            }
            kind::DIE => {
                let face = if reading.tumbles > 0 {
                    1 + (7 * reading.tumbles + column) % 19
                } else {
                    (item.value as u8).clamp(1, 20)
                };
                ui.die(column, top, face);
                column += 10;
            }
            _ => {}
        }
    }
}

#[inline(never)]
pub fn act(app: &mut App, action: Action, io: &mut Io) {
    let reading = &mut app.state.reading;
    if reading.view == View::Play {
        reading.screen_left = app.state.page;
    }
    let item = match action {
        BACK => {
            return match reading.view {
                View::Cover => app.go(Screen::Shelf),
                View::Hero => app.show_view(View::Cover, io),
                View::Play => app.cover(Screen::BookMenu),
                View::Talk | View::All => app.show_view(View::Play, io),
            };
        }
        MORE => {
            app.state.page = if app.state.page + 1 < reading.screens { app.state.page + 1 } else { 0 };
            return app.refocus();
        }
        SHEET | HERO_NAME => return app.show_list(Screen::Sheet, io),
        TALK => return app.show_view(View::Talk, io),
        ALL => return app.show_view(View::All, io),
        FIRST_TAB..=TURN_TAB => {
            let tab = if action == TURN_TAB { reading.tab } else { action - FIRST_TAB };
            reading.tab_page =
                if tab == reading.tab && reading.has_more { reading.tab_page.wrapping_add(1) } else { 0 };
            reading.tab = tab;
            app.fill_panel(io);
            return;
        }
        UNDO => Some(&Item::UNDO),
        FIRST_BUTTON.. => nth(reading.frame(), kind::BUTTON, (action - FIRST_BUTTON).into()),
        _ => choice(reading, (action - FIRST).into()),
    };
    if let Some(&item) = item {
        app.choose_in_book(item, io);
    }
}

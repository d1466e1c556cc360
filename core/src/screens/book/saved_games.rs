//! The saved games of all books, to delete some. It is an overlay, since any screen may run out of room.

use crate::app::{App, State};
use crate::book::saved_games::{self, SavedGame};
use crate::screens::{FIRST, Screen, common};
use crate::store::records::{Kind, percent};
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, Style, Ui};

/// One for each digit. Their actions are their numbers.
const ROWS: u8 = 9;
/// So much of a title shows in a row.
const TITLE_COLUMNS: usize = 31;
const MORE: Action = 100;
const DELETE: Action = 101;
/// What the button does that other screens have for this one.
pub const OPEN: Action = 102;

/// Where the player is in the list. The screen beneath keeps its own page.
pub struct Place {
    page: u8,
    /// The row that is about to be deleted.
    row: u8,
}

impl Place {
    pub const START: Self = Self { page: 0, row: 0 };
}

/// The button that leads here, at a place in the bottom row, if there is a saved game.
#[inline(never)]
pub fn button(state: &State, ui: &mut Ui, place: u8) {
    common::footer_if(ui, place, Word::SavedGames, OPEN, state.store.records.has_any(Kind::Adventure));
}

#[inline(never)]
pub fn open(app: &mut App) {
    app.state.among_saves = Place::START;
    app.cover(Screen::SavedGames);
}

#[inline(never)]
fn pages(state: &State) -> u8 {
    saved_games::count(&state.store.records).div_ceil(ROWS.into()).min(u8::MAX.into()) as u8
}

#[inline(never)]
fn game_in(state: &State, row: u8) -> Option<SavedGame> {
    saved_games::nth(
        &state.store.records,
        u16::from(state.among_saves.page) * u16::from(ROWS) + u16::from(row),
    )
}

/// Shows where a game stands and the room that it takes, from that corner on. Returns its book's title.
#[inline(never)]
fn describe<'a>(state: &'a State, ui: &mut Ui<'a, '_>, game: SavedGame, corner: Area) -> &'a [u8] {
    let records = &state.store.records;
    let known = saved_games::identify(records, &state.dealer.library.shelf, game.key);
    match known {
        Some((_, 0)) => ui.word(Word::AutomaticSlot),
        Some((_, slot)) => ui.number(slot.into()),
        None => ui.character(b'?'),
    };
    let [section, turn] = crate::book::save::summary(records, game.key);
    ui.number(section).number(turn).label(corner.wider(37), Style::PLAIN, Word::SaveRow);
    ui.number(percent(game.size)).label(corner.right(37).wider(6), Style::QUIET.flush_right(), Word::Percent);
    known.map_or(ui.look.words.get(Word::UnknownBook), |(title, _)| title)
}

#[inline(never)]
pub fn draw<'a>(state: &'a State, ui: &mut Ui<'a, '_>) {
    common::heading(ui, Word::SavedGamesHeading);
    for row in 0..ROWS {
        let Some(game) = game_in(state, row) else { break };
        let start = Area::new(0, 26, 0, 14).down(16 * row);
        let title = describe(state, ui, game, start.right(37));
        ui.number((FIRST + row).into()).text(&title[..title.len().min(TITLE_COLUMNS)]);
        ui.button(start.wider(37), Style::ROW, Word::Numbered, FIRST + row);
    }
    let pages = pages(state);
    let word = if pages > 0 { Word::ChooseToDelete } else { Word::NoSavedGames };
    ui.number(percent(state.store.records.free())).label(
        Area::new(0, 173, 80, 9),
        Style::BRIGHT.centred(),
        word,
    );
    common::back(ui);
    common::more(ui, state.among_saves.page, pages, MORE);
}

#[inline(never)]
pub fn act(app: &mut App, action: Action) {
    match action {
        BACK => {
            // Names, scores and settings that found no room may find it this time.
            app.commit();
            app.uncover();
        }
        MORE => {
            app.state.among_saves.page += 1;
            show_list(app);
            app.widgets.focus = MORE;
        }
        _ => {
            app.state.among_saves.row = action - FIRST;
            app.cover(Screen::DeleteSave);
            app.widgets.focus = BACK;
        }
    }
}

/// After the last page comes the first.
#[inline(never)]
fn show_list(app: &mut App) {
    if app.state.among_saves.page >= pages(&app.state) {
        app.state.among_saves.page = 0;
    }
    app.cover(Screen::SavedGames);
}

#[inline(never)]
pub fn draw_delete<'a>(state: &'a State, ui: &mut Ui<'a, '_>) {
    common::heading(ui, Word::ReallyDeleteSave);
    if let Some(game) = game_in(state, state.among_saves.row) {
        let title = describe(state, ui, game, Area::new(18, 110, 0, 9));
        ui.text(title).label(Area::new(3, 76, 74, 26), Style::WELL.centred(), Word::Verbatim);
    }
    common::back(ui);
    common::footer(ui, 4, Word::DeleteName, DELETE);
}

pub fn act_on_delete(app: &mut App, action: Action) {
    if action == DELETE
        && let Some(game) = game_in(&app.state, app.state.among_saves.row)
    {
        saved_games::delete(&mut app.state.store.records, game.key);
    }
    show_list(app);
}

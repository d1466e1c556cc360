//! A book's menu, and its saved games.

use super::saved_games;
use crate::app::leaving::Exit;
use crate::app::{App, State};
use crate::book::save;
use crate::platform::Io;
use crate::screens::{FIRST, common};
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, NO_ACTION, Style, Ui};

const SAVE: Action = 2;
const LOAD: Action = 3;
const LEAVE: Action = 4;

#[inline(never)]
pub fn draw_menu(ui: &mut Ui) {
    common::heading(ui, Word::Paused);
    for (action, word) in (FIRST..).zip([Word::PlayOn, Word::SaveGame, Word::LoadGame, Word::LeaveBook]) {
        ui.button(Area::new(21, 26, 38, 18).down(26 * action), Style::BUTTON, word, action);
    }
}

pub fn act_on_menu(app: &mut App, action: Action, io: &mut Io) {
    match action {
        SAVE | LOAD => app.show_saves(action == SAVE),
        LEAVE => app.leave(Exit::Title, io),
        _ => app.uncover(),
    }
}

/// The automatic slot stands last.
fn slot_of(action: Action) -> u8 {
    action % save::SLOTS
}

#[inline(never)]
pub fn draw(state: &State, ui: &mut Ui) {
    let is_to_save = state.reading.is_to_save;
    common::heading(ui, if is_to_save { Word::WhereToSave } else { Word::WhatToLoad });
    for action in FIRST..=save::SLOTS - u8::from(is_to_save) {
        let [section, turn] =
            save::summary(&state.store.records, save::key(state.reading.book.id, slot_of(action)));
        let word = match (turn, slot_of(action)) {
            (0, _) => Word::SlotEmpty,
            (_, 0) => Word::SlotAutomatic,
            _ => Word::SlotUsed,
        };
        ui.number(action.into()).number(section).number(turn);
        ui.button(
            Area::new(14, 26, 52, 18).down(26 * action),
            Style::ROW,
            word,
            if is_to_save || turn > 0 { action } else { NO_ACTION },
        );
    }
    common::saving(state, ui, 172);
    common::back(ui);
    saved_games::button(state, ui, 4);
}

pub fn act(app: &mut App, action: Action, io: &mut Io) {
    if action == BACK {
        app.show_view(app.state.reading.view, io);
    } else if action == saved_games::OPEN {
        saved_games::open(app);
    } else if !app.state.reading.is_to_save {
        app.load_game(slot_of(action), io);
    } else if app.save_game(slot_of(action), io) {
        app.widgets.focus = BACK;
    }
}

//! A break, with the question hidden and the clock stopped.

use super::{FIRST, common, question};
use crate::app::leaving::Exit;
use crate::app::{App, State};
use crate::platform::Io;
use crate::quiz::game::Mode;
use crate::text::words::Word;
use crate::ui::{Action, Area, Style, Ui};

const PLAY_ON: Action = FIRST;
const LEAVE: Action = 2;
const END: Action = 3;

#[inline(never)]
pub fn draw<'a>(state: &'a State, ui: &mut Ui<'a, '_>) {
    let button = Area::new(21, 52, 38, 18);
    common::heading(ui, Word::Paused);
    ui.button(button, Style::BUTTON, Word::PlayOn, PLAY_ON);
    if state.game.rules.mode == Mode::Night {
        ui.button(button.down(26), Style::BUTTON, Word::SaveAndLeave, LEAVE);
        ui.button(button.down(52), Style::BUTTON, Word::EndNight, END);
    } else {
        ui.button(button.down(26), Style::BUTTON, Word::CancelGame, LEAVE);
    }
    question::standings(state, ui, 163);
}

pub fn act(app: &mut App, action: Action, io: &mut Io) {
    match action {
        LEAVE => app.leave(Exit::Title, io),
        END => app.end_night_early(),
        _ => app.uncover(),
    }
}

//! The menu of a game in progress.

use super::saves::{self, Purpose};
use super::{Outcome, Reader, Screen};
use crate::activities::book::pages::Content;
use crate::activities::{Context, Next};
use crate::text::words::Word;
use crate::ui::{Action, Area, FIRST, Style, Ui};

const SAVE: Action = 2;
const LOAD: Action = 3;
const LEAVE: Action = 4;
const READ_AGAIN: Action = 5;

pub fn draw(reader: &Reader, ui: &mut Ui) {
    ui.heading(Word::Paused);
    for (action, word) in (FIRST..).zip([Word::PlayOn, Word::SaveGame, Word::LoadGame, Word::LeaveBook]) {
        ui.button(Area::new(21, 26, 38, 18).down(26 * action), Style::BUTTON, word, action);
    }
    ui.footer_if(2, Word::ReadAgain, READ_AGAIN, reader.game.state.can_undo());
}

pub fn act(reader: &mut Reader, action: Action, context: &mut Context) -> Outcome {
    match action {
        SAVE => saves::open(reader, Purpose::Save, context),
        LOAD => saves::open(reader, Purpose::Load, context),
        READ_AGAIN => reader.show(Content::Past(1), context),
        LEAVE => Ok(Next::SaveAndLeave),
        _ => reader.go(Screen::Page, context),
    }
}

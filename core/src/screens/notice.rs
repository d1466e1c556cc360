//! A message about something that went wrong.

use super::book::saved_games;
use super::{Screen, common};
use crate::app::leaving::Exit;
use crate::app::{App, State};
use crate::platform::Io;
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, Style, Ui};

const TRY_AGAIN: Action = 2;
const LEAVE_ANYWAY: Action = 3;

/// Its arguments are the library's faulty file, and two numbers.
pub struct Notice {
    pub word: Word,
    pub numbers: [u32; 2],
    /// Where the player was going when the game couldn't be saved.
    pub exit: Exit,
}

impl Notice {
    pub const NONE: Self = Self { word: Word::MenuGame, numbers: [0; 2], exit: Exit::None };
}

#[inline(never)]
pub fn draw<'a>(state: &'a State, ui: &mut Ui<'a, '_>) {
    let Notice { word, numbers, exit } = state.notice;
    common::heading(ui, Word::Attention);
    ui.text(&state.dealer.library.faulty_file).number(numbers[0]).number(numbers[1]);
    ui.label(Area::new(8, 66, 64, 60), Style::WELL.centred(), word);
    if matches!(word, Word::SavesFull | Word::NoBooks) {
        saved_games::button(state, ui, 1);
    }
    if exit != Exit::None {
        common::footer(ui, 2, Word::LeaveAnyway, LEAVE_ANYWAY);
    }
    if matches!(
        word,
        Word::DiskProtected | Word::DiskFull | Word::DiskNotValidated | Word::DiskError | Word::DiskAbsent
    ) {
        common::footer(ui, 3, Word::TryAgain, TRY_AGAIN);
    }
    common::proceed(ui);
}

pub fn act(app: &mut App, action: Action, io: &mut Io) {
    let exit = app.state.notice.exit;
    if action == LEAVE_ANYWAY {
        return app.leave(exit, io);
    }
    app.uncover();
    match action {
        saved_games::OPEN => saved_games::open(app),
        TRY_AGAIN if exit != Exit::None => app.leave(exit, io),
        TRY_AGAIN => app.state.store.records.changed = true,
        BACK if app.state.screen == Screen::Leaving => app.go(Screen::Title),
        _ => {}
    }
}

//! A message about something that went wrong.

use super::leaving::Exit;
use super::screens::{Base, Overlay};
use super::{App, Shell, saved_games};
use crate::activities::{Loader, Message, View};
use crate::platform::Io;
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, Style, Ui};

const TRY_AGAIN: Action = 2;
const LEAVE_ANYWAY: Action = 3;
const ALL_SAVES: Action = 4;

impl Shell {
    /// Shows a notice, with two numbers for its text.
    pub(super) fn tell(&mut self, word: Word, first: u32, second: u32) {
        self.message = Message { word, numbers: [first, second] };
        self.show_message();
    }

    pub(super) fn show_message(&mut self) {
        self.exit = Exit::None;
        self.cover(Overlay::Notice);
    }
}

pub fn draw<'a>(&Message { word, numbers }: &Message, exit: Exit, view: &View<'a>, ui: &mut Ui<'a>) {
    ui.heading(Word::Attention);
    ui.text(&view.catalog.report.file).number(numbers[0]).number(numbers[1]);
    ui.label(Area::new(8, 66, 64, 60), Style::WELL.centred(), word);
    if matches!(word, Word::SavesFull | Word::NoBooks) {
        ui.saved_games_button(1, &view.store.records, ALL_SAVES);
    }
    if exit != Exit::None {
        ui.footer(2, Word::LeaveAnyway, LEAVE_ANYWAY);
    }
    if matches!(
        word,
        Word::DiskProtected | Word::DiskFull | Word::DiskNotValidated | Word::DiskError | Word::DiskAbsent
    ) {
        ui.footer(3, Word::TryAgain, TRY_AGAIN);
    }
    ui.continue_button();
}

pub fn act(app: &mut App<impl Loader>, action: Action, io: &mut Io) {
    let exit = app.shell.exit;
    match action {
        LEAVE_ANYWAY => app.leave(exit, io),
        ALL_SAVES => saved_games::open(&mut app.shell),
        TRY_AGAIN if exit != Exit::None => {
            app.shell.cover(Overlay::None);
            app.leave(exit, io);
        }
        BACK if app.shell.base == Base::Leaving => app.shell.go(Base::Title),
        _ => {
            app.shell.store.records.changed |= action == TRY_AGAIN;
            app.uncover(io);
        }
    }
}

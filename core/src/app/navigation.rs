//! Going from screen to screen.

use super::App;
use super::leaving::Exit;
use crate::screens::notice::Notice;
use crate::screens::{FIRST, Screen, book::reader, question};
use crate::text::words::Word;
use crate::ui::{BACK, NO_ACTION};

impl App {
    #[inline(never)]
    pub(crate) fn go(&mut self, screen: Screen) {
        (self.state.page, self.state.typed_digit) = (0, 0);
        self.show(screen);
    }

    #[inline(never)]
    fn show(&mut self, screen: Screen) {
        self.state.screen = screen;
        self.widgets.clear();
        self.refocus();
    }

    /// An open question has no focus, so that one Return too many answers nothing.
    #[inline(never)]
    pub(crate) fn refocus(&mut self) {
        self.widgets.focus = match self.state.screen {
            Screen::Question if self.state.game.revealed => question::CONTINUE,
            Screen::Question | Screen::Wager => NO_ACTION,
            Screen::Reader => reader::first_focus(&self.state),
            Screen::Sheet => BACK,
            _ => FIRST,
        };
    }

    /// Shows an overlay.
    #[inline(never)]
    pub(crate) fn cover(&mut self, overlay: Screen) {
        if !self.state.screen.is_overlay() {
            self.state.beneath = self.state.screen;
        }
        self.show(overlay);
    }

    #[inline(never)]
    pub(crate) fn uncover(&mut self) {
        self.show(self.state.beneath);
    }

    /// Shows a notice, with two numbers for its text.
    #[inline(never)]
    pub(crate) fn tell(&mut self, word: Word, first: u32, second: u32) {
        self.state.notice = Notice { word, numbers: [first, second], exit: Exit::None };
        self.cover(Screen::Notice);
    }

    #[inline(never)]
    pub(crate) fn turn_page(&mut self, pages: u8) {
        self.state.page = if self.state.page + 1 < pages { self.state.page + 1 } else { 0 };
        self.widgets.clear();
    }

    #[inline(never)]
    pub(crate) fn return_to_title(&mut self) {
        self.leave_game();
        self.state.store.tables.iter_mut().for_each(|table| table.forget_news());
        self.go(Screen::Title);
    }

    /// Tries once more to save what couldn't be, unless that is just what has failed.
    #[inline(never)]
    pub(crate) fn quit(&mut self) {
        let has_just_failed = self.state.screen == Screen::Notice
            && (self.state.beneath == Screen::Leaving || self.state.notice.exit == Exit::Quit);
        self.state.store.records.changed |= self.state.is_unsaved && !has_just_failed;
        self.return_to_title();
        self.go(Screen::Leaving);
    }
}

//! The quiz: setting a game up, playing it, and its scores and statistics.

mod play;
mod screens;
mod show;

use super::question_picture::QuestionPicture;
use super::{Activity, Context, Entrance, Needs, Next, View};
use crate::pack::question::{COLUMNS, Question};
use crate::pack::sound::Song;
use crate::platform::{Button, Key, Pad};
use crate::rules::quiz::dealer::Dealer;
use crate::rules::quiz::game::{Game, Mode};
use crate::rules::quiz::player::Choice;
use crate::text::wrap::take_line;
use crate::ui::{Action, Ui};
use screens::{Screen, Screens};
use show::{Cast, Live};

/// The quiz's state.
///
/// The 68000 reaches the first 32 KB of a structure most cheaply, so the small parts come first.
#[repr(C)]
pub struct Quiz {
    screen: Screen,
    screens: Screens,
    is_playing: bool,
    /// What can be done for the next screen has been tried.
    has_worked_ahead: bool,
    /// A revealed question has yet to go into the statistics.
    is_uncounted: bool,
    /// Counts the questions asked.
    serial: u32,
    game: Game,
    live: Live,
    dealer: Dealer,
    cast: Cast,
    /// That of the show's question until its answer is revealed, and then that of the next.
    picture: QuestionPicture,
}

impl Quiz {
    /// All zeros, so that it takes no room in the Amiga's files.
    pub const EMPTY: Self = Self {
        screen: Screen::Mode,
        screens: Screens::EMPTY,
        is_playing: false,
        has_worked_ahead: false,
        is_uncounted: false,
        serial: 0,
        game: Game::EMPTY,
        live: Live::EMPTY,
        dealer: Dealer::EMPTY,
        cast: Cast::EMPTY,
        picture: QuestionPicture::EMPTY,
    };

    fn is_show(&self) -> bool {
        self.game.rules.mode == Mode::Show
    }

    /// Shows a screen from scratch.
    fn go(&mut self, screen: Screen, context: &mut Context) -> Next {
        self.screen = screen;
        context.widgets.open(screens::first_focus(self));
        Next::Stay
    }

    /// For tests: the screen that shows.
    pub(crate) fn screen_name(&self) -> &dyn core::fmt::Debug {
        &self.screen
    }
}

/// Tells the canvas of the lines of a question or a note in small type, so that it can have them ready.
fn expect_lines(mut text: &[u8], context: &mut Context) {
    while !text.is_empty() {
        context.canvas.expect_text(context.assets.font(false), take_line(&mut text, COLUMNS));
    }
}

impl Activity for Quiz {
    fn open(&mut self, entrance: Entrance, context: &mut Context) -> Next {
        (self.screens, self.game) = (Screens::EMPTY, Game::EMPTY);
        if entrance == Entrance::Scores {
            return screens::scores::open(self, Mode::Classic, context);
        }
        self.dealer.topics.load(&mut context.packs);
        match entrance {
            Entrance::Statistics => self.go(Screen::Statistics, context),
            _ => self.go(Screen::Mode, context),
        }
    }

    fn draw<'a>(&'a self, view: &View<'a>, ui: &mut Ui<'a>) {
        screens::draw(self, view, ui);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Next {
        screens::act(self, action, context)
    }

    fn press(&mut self, key: Key, context: &mut Context) -> Action {
        screens::press(self, key, context.widgets)
    }

    fn resume(&mut self, context: &mut Context) -> Next {
        self.go(self.screen, context)
    }

    fn needs(&self) -> Needs {
        if self.is_show() {
            return show::needs(self);
        }
        let is_asking = self.screen == Screen::Question && !self.game.revealed;
        Needs {
            ticks: is_asking && self.game.is_clock_running(),
            single_clicks: self.screen == Screen::Wager || is_asking,
            saving: self.screen == Screen::Result,
            typing: self.screen == Screen::Spelling,
            spare_time: !self.has_worked_ahead && matches!(self.screen, Screen::Question | Screen::Wager),
            song: match self.screen {
                Screen::Question | Screen::Wager => Song::Thinking,
                Screen::Pause => Song::Silence,
                Screen::Result => Song::Finale,
                _ => Song::Title,
            },
            ..Needs::default()
        }
    }

    fn tick(&mut self, ticks: u16, context: &mut Context) -> Next {
        if self.game.pass_time(ticks) { self.choose(Choice::Nothing, context) } else { Next::Stay }
    }

    fn pass_frames(&mut self, frames: u16, context: &mut Context) -> Next {
        show::pass_frames(self, frames, context)
    }

    fn press_pad(&mut self, pad: Pad, button: Button, context: &mut Context) -> Next {
        show::press_pad(self, pad, button, context)
    }

    fn lose_pad(&mut self, pad: Pad, context: &mut Context) -> Next {
        show::lose_pad(self, pad, context)
    }

    fn own_colours(&self) -> Option<&[u16]> {
        (self.screen == Screen::Show && self.live.shows_picture()).then_some(&self.picture.colours)
    }

    fn work_ahead(&mut self, context: &mut Context) {
        if core::mem::replace(&mut self.has_worked_ahead, true) {
            self.picture.read_on(&mut context.packs);
        } else if self.is_show() {
            self.read_ahead_in_show(context);
            expect_lines(self.dealer.ahead().map_or(&[], Question::text), context);
        } else if self.screen == Screen::Wager || self.game.revealed {
            self.count_answers(context);
            self.read_next_question(context);
        } else {
            expect_lines(self.dealer.question.note(), context);
        }
    }

    /// Keeps what an unfinished game has to leave: its answers, and the place in the packs.
    fn close(&mut self, context: &mut Context) {
        if core::mem::take(&mut self.is_playing) {
            self.count_answers(context);
            self.dealer.end(&mut context.store.records, &mut context.packs);
        }
        context.store.tables.iter_mut().for_each(|table| table.forget_news());
    }
}

//! The quiz's screens: what each shows, and what its buttons do.

mod mode;
mod names;
mod pause;
pub mod question;
mod result;
pub mod scores;
mod setup;
pub mod spelling;
mod statistics;
mod topics;
mod wager;

use super::{Quiz, show};
use crate::activities::{Context, Next, View};
use crate::platform::Key;
use crate::ui::{Action, BACK, FIRST, NO_ACTION, Ui, Widgets};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Mode,
    Topics,
    Players,
    Sharing,
    Rounds,
    Names,
    Spelling,
    Delete,
    Question,
    Wager,
    Pause,
    Result,
    Scores,
    Statistics,
    ShowSetup,
    Lobby,
    Show,
    ShowPause,
}

/// What the screens remember. Each part is private to its screen.
pub struct Screens {
    pub question: question::State,
    topics: topics::State,
    setup: setup::State,
    names: names::State,
    spelling: spelling::State,
    scores: scores::State,
    statistics: statistics::State,
}

impl Screens {
    pub const EMPTY: Self = Self {
        question: question::State::EMPTY,
        topics: topics::State::EMPTY,
        setup: setup::State::EMPTY,
        names: names::State::EMPTY,
        spelling: spelling::State::EMPTY,
        scores: scores::State::EMPTY,
        statistics: statistics::State::EMPTY,
    };
}

pub fn draw<'a>(quiz: &'a Quiz, view: &View<'a>, ui: &mut Ui<'a>) {
    match quiz.screen {
        Screen::Question => question::draw(quiz, ui),
        Screen::Mode => mode::draw(quiz, view, ui),
        Screen::Topics => topics::draw(quiz, view, ui),
        Screen::Players => setup::draw_players(ui),
        Screen::Sharing => setup::draw_sharing(ui),
        Screen::Rounds => setup::draw_rounds(ui),
        Screen::Names => names::draw(quiz, view, ui),
        Screen::Spelling => spelling::draw(quiz, view, ui),
        Screen::Delete => names::draw_delete(quiz, ui),
        Screen::Wager => wager::draw(quiz, ui),
        Screen::Pause => pause::draw(quiz, ui),
        Screen::Result => result::draw(quiz, view, ui),
        Screen::Scores => scores::draw(quiz, view, ui),
        Screen::Statistics => statistics::draw(quiz, view, ui),
        Screen::ShowSetup => show::setup::draw(quiz, ui),
        Screen::Lobby => show::lobby::draw(quiz, view, ui),
        Screen::Show => show::draw(quiz, view, ui),
        Screen::ShowPause => show::pause::draw(quiz, ui),
    }
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    match quiz.screen {
        Screen::Question => question::act(quiz, action, context),
        Screen::Mode => mode::act(quiz, action, context),
        Screen::Topics => topics::act(quiz, action, context),
        Screen::Players | Screen::Sharing | Screen::Rounds => setup::act(quiz, action, context),
        Screen::Names => names::act(quiz, action, context),
        Screen::Spelling => spelling::act(quiz, action, context),
        Screen::Delete => names::act_on_delete(quiz, action, context),
        Screen::Wager => wager::act(quiz, action, context),
        Screen::Pause => pause::act(quiz, action, context),
        Screen::Result => result::act(quiz, context),
        Screen::Scores => scores::act(quiz, action, context),
        Screen::Statistics => statistics::act(quiz, action, context),
        Screen::ShowSetup => show::setup::act(quiz, action, context),
        Screen::Lobby => show::lobby::act(quiz, action, context),
        Screen::Show => show::act(quiz, action, context),
        Screen::ShowPause => show::pause::act(quiz, action, context),
    }
}

/// Lets a screen that takes typing have a key, and returns what that key stands for.
pub fn press(quiz: &mut Quiz, key: Key, widgets: &mut Widgets) -> Action {
    match quiz.screen {
        Screen::Spelling => spelling::press(quiz, key, widgets),
        Screen::Rounds if key.0.is_ascii_digit() => setup::type_digit(quiz, key.0 - b'0', widgets),
        Screen::Show => show::press(quiz, key, widgets),
        _ => widgets.press(key),
    }
}

/// The button that has the focus when the present screen opens. One Return too many answers and deletes nothing.
pub fn first_focus(quiz: &Quiz) -> Action {
    match quiz.screen {
        Screen::Question if quiz.game.revealed => question::CONTINUE,
        Screen::Question | Screen::Wager => NO_ACTION,
        Screen::Delete => BACK,
        _ => FIRST,
    }
}

/// Turns a list's page. After the last comes the first.
fn turn_page(page: &mut u8, pages: u8, widgets: &mut Widgets) {
    *page = if *page + 1 < pages { *page + 1 } else { 0 };
    widgets.clear();
}

/// `part` of `whole`, scaled to `scale` and rounded.
fn share(part: u16, whole: u16, scale: u16) -> u32 {
    (u32::from(part) * u32::from(scale) + u32::from(whole / 2)) / u32::from(whole.max(1))
}

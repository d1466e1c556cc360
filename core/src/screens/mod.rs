//! Every screen: what it shows, and what its buttons do.

mod about;
pub mod book;
pub mod cards;
mod common;
mod mode;
pub mod names;
pub mod notice;
mod pause;
pub mod question;
mod result;
pub mod scores;
mod setup;
pub mod spelling;
mod statistics;
mod title;
mod topics;
mod wager;

use crate::app::{App, State};
use crate::platform::{Io, Key};
pub use crate::ui::FIRST;
use crate::ui::{Action, NO_ACTION, Ui};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Title,
    Mode,
    Topics,
    Pack,
    Players,
    Sharing,
    Rounds,
    Names,
    Spelling,
    Delete,
    Question,
    Wager,
    Result,
    Scores,
    Statistics,
    Shelf,
    Reader,
    Sheet,
    Hero,
    Saves,
    Card,
    /// Shows only while the last things are saved.
    Leaving,
    About,
    Pause,
    BookMenu,
    SavedGames,
    DeleteSave,
    Notice,
}

impl Screen {
    /// Whether it covers another screen, and returns to it.
    pub fn is_overlay(self) -> bool {
        matches!(
            self,
            Self::About | Self::Pause | Self::BookMenu | Self::SavedGames | Self::DeleteSave | Self::Notice
        )
    }
}

pub fn draw<'a>(state: &'a State, ui: &mut Ui<'a, '_>) {
    match state.screen {
        Screen::Title => title::draw(state, ui),
        Screen::Mode => mode::draw(state, ui),
        Screen::Topics => topics::draw(state, ui),
        Screen::Pack => setup::draw_packs(state, ui),
        Screen::Players => setup::draw_players(state, ui),
        Screen::Sharing => setup::draw_sharing(ui),
        Screen::Rounds => setup::draw_rounds(ui),
        Screen::Names => names::draw(state, ui),
        Screen::Spelling => spelling::draw(state, ui),
        Screen::Delete => names::draw_delete(state, ui),
        Screen::Question => question::draw(state, ui),
        Screen::Wager => wager::draw(state, ui),
        Screen::Result => result::draw(state, ui),
        Screen::Scores => scores::draw(state, ui),
        Screen::Statistics => statistics::draw(state, ui),
        Screen::Shelf => book::shelf::draw(state, ui),
        Screen::Reader => book::reader::draw(state, ui),
        Screen::Sheet | Screen::Hero => book::sheet::draw(state, ui),
        Screen::Saves => book::saves::draw(state, ui),
        Screen::BookMenu => book::saves::draw_menu(ui),
        Screen::SavedGames => book::saved_games::draw(state, ui),
        Screen::DeleteSave => book::saved_games::draw_delete(state, ui),
        Screen::Card => cards::draw(state, ui),
        Screen::Leaving => common::saving(state, ui, 96),
        Screen::About => about::draw(ui),
        Screen::Pause => pause::draw(state, ui),
        Screen::Notice => notice::draw(state, ui),
    }
}

/// Lets a screen that takes typing have a key, and returns what that key stands for.
pub fn press(app: &mut App, key: Key) -> Action {
    let screen = app.state.screen;
    match screen {
        Screen::Spelling if spelling::type_key(app, key) => NO_ACTION,
        Screen::Rounds if key.0.is_ascii_digit() => setup::type_digit(app, key.0 - b'0'),
        Screen::Hero => book::sheet::press(app, key),
        _ => app.widgets.press(key),
    }
}

pub fn act(app: &mut App, action: Action, io: &mut Io) {
    match app.state.screen {
        Screen::Title => title::act(app, action, io),
        Screen::Mode => mode::act(app, action),
        Screen::Topics => topics::act(app, action),
        Screen::Pack | Screen::Players | Screen::Sharing | Screen::Rounds => setup::act(app, action),
        Screen::Names => names::act(app, action, io),
        Screen::Spelling => spelling::act(app, action, io),
        Screen::Delete => names::act_on_delete(app, action),
        Screen::Question => question::act(app, action, io),
        Screen::Wager => wager::act(app, action, io),
        Screen::Result => result::act(app),
        Screen::Scores => scores::act(app, action),
        Screen::Statistics => statistics::act(app, action),
        Screen::Shelf => book::shelf::act(app, action, io),
        Screen::Reader => book::reader::act(app, action, io),
        Screen::Sheet | Screen::Hero => book::sheet::act(app, action, io),
        Screen::Saves => book::saves::act(app, action, io),
        Screen::BookMenu => book::saves::act_on_menu(app, action, io),
        Screen::SavedGames => book::saved_games::act(app, action),
        Screen::DeleteSave => book::saved_games::act_on_delete(app, action),
        Screen::Card => cards::act(app, action, io),
        Screen::Leaving => {}
        Screen::About => app.uncover(),
        Screen::Pause => pause::act(app, action, io),
        Screen::Notice => notice::act(app, action, io),
    }
}

//! A book's screens: what each shows, and what its buttons do.

mod board;
mod fight;
pub mod grid;
pub mod layout;
mod map;
mod menu;
pub mod naming;
pub mod page;
pub mod panel;
pub mod rows;
pub mod saves;
pub mod sheet;
mod shelf;
pub mod steering;

use super::{Outcome, Reader};
use crate::activities::{Context, View};
use crate::platform::Key;
use crate::ui::{Action, BACK, FIRST, Ui, Widgets};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Shelf,
    Page,
    Sheet,
    Hero,
    Naming,
    Menu,
    Saves,
}

/// What the screens remember. Each part is private to its screen.
pub struct Screens {
    board: board::State,
    pub steering: steering::State,
    naming: naming::State,
    saves: saves::State,
}

impl Screens {
    #[allow(clippy::declare_interior_mutable_const, reason = "it only gives a reader its first state")]
    pub const EMPTY: Self = Self {
        board: board::State::EMPTY,
        steering: steering::State::EMPTY,
        naming: naming::State::EMPTY,
        saves: saves::State::EMPTY,
    };
}

pub fn draw<'a>(reader: &'a Reader, view: &View<'a>, ui: &mut Ui<'a>) {
    match reader.screen {
        Screen::Shelf => shelf::draw(view, ui),
        Screen::Page => page::draw(reader, ui),
        Screen::Sheet | Screen::Hero => sheet::draw(reader, ui),
        Screen::Naming => naming::draw(reader, view, ui),
        Screen::Menu => menu::draw(reader, ui),
        Screen::Saves => saves::draw(reader, view, ui),
    }
}

pub fn act(reader: &mut Reader, action: Action, context: &mut Context) -> Outcome {
    match reader.screen {
        Screen::Shelf => shelf::act(reader, action, context),
        Screen::Page => page::act(reader, action, context),
        Screen::Sheet | Screen::Hero => sheet::act(reader, action, context),
        Screen::Naming => naming::act(reader, action, context),
        Screen::Menu => menu::act(reader, action, context),
        Screen::Saves => saves::act(reader, action, context),
    }
}

/// Lets a screen that takes typing have a key, and returns what that key stands for.
pub fn press(reader: &mut Reader, key: Key, widgets: &mut Widgets) -> Action {
    match reader.screen {
        Screen::Hero => sheet::press(reader, key, widgets),
        Screen::Naming => naming::press(reader, key, widgets),
        Screen::Page if steering::can_steer(reader) => steering::press(reader, key, widgets),
        _ => widgets.press(key),
    }
}

pub fn first_focus(reader: &Reader) -> Action {
    match reader.screen {
        Screen::Page => page::first_focus(reader),
        Screen::Sheet => BACK,
        _ => FIRST,
    }
}

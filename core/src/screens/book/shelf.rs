//! The choice of book.

use super::saved_games;
use crate::app::{App, State};
use crate::platform::Io;
use crate::screens::{FIRST, Screen, common};
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, Style, Ui};

#[inline(never)]
pub fn draw<'a>(state: &'a State, ui: &mut Ui<'a, '_>) {
    common::heading(ui, Word::WhichBook);
    for (number, listing) in (FIRST..).zip(&state.dealer.library.shelf.0) {
        ui.character(b"123456789abc"[usize::from(number - FIRST)]).text(&listing.title);
        ui.button(Area::new(2, 14, 76, 12).down(13 * number), Style::ROW, Word::Numbered, number);
    }
    common::back(ui);
    saved_games::button(state, ui, 4);
}

pub fn act(app: &mut App, action: Action, io: &mut Io) {
    match action {
        BACK => app.go(Screen::Title),
        saved_games::OPEN => saved_games::open(app),
        _ => app.take_book((action - FIRST).into(), io),
    }
}

//! The choice of book.

use super::{Outcome, Reader};
use crate::activities::book::media::Media;
use crate::activities::{Context, Next, View};
use crate::catalog::shelf::MAX_BOOKS;
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, Style, Ui};

/// The actions before this are the books.
const ALL_SAVES: Action = 100;
const HOTKEYS: &[u8; MAX_BOOKS] = b"123456789abcd";

pub fn draw<'a>(view: &View<'a>, ui: &mut Ui<'a>) {
    ui.heading(Word::WhichBook);
    for (number, listing) in (FIRST..).zip(&view.catalog.shelf.0) {
        ui.character(HOTKEYS[usize::from(number - FIRST)]).text(&listing.title);
        ui.button(Area::new(2, 14, 76, 11).down(12 * number), Style::ROW, Word::Numbered, number);
    }
    ui.back_button();
    ui.saved_games_button(4, &view.store.records, ALL_SAVES);
}

pub fn act(reader: &mut Reader, action: Action, context: &mut Context) -> Outcome {
    match action {
        BACK => Ok(Next::Title),
        ALL_SAVES => Ok(Next::SavedGames),
        _ => {
            reader.media = Media::NONE;
            let next = reader.take_book((action - FIRST).into(), context)?;
            reader.start_media(context);
            Ok(next)
        }
    }
}

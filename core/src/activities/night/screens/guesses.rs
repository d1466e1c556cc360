//! What the teams have guessed for a number: under its answer if they are few, and else on a screen of their own.

use super::{Host, list_corner, question, stage};
use crate::pack::question::Kind;
use crate::platform::colour::{BLACK, GREEN};
use crate::rules::night::answers::Seats;
use crate::rules::quiz::show::number;
use crate::text::words::Word;
use crate::ui::{Area, Style, Ui};

/// So many fit under the answer, in two columns.
const FEW: usize = 6;

/// Where the guesses for the present question show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Nowhere,
    UnderAnswer,
    OwnScreen,
}

impl Place {
    /// Guesses aren't kept, so a question that the host has gone back to has none.
    pub fn of(host: &Host) -> Self {
        let has_guesses = host.reader.question.kind == Kind::Number
            && question::is_revealed(host)
            && host.answers.entries.iter().any(|entry| !entry.given.is_empty());
        if !has_guesses {
            Self::Nowhere
        } else if !host.screens.question.has_picture && host.answers.asked.count() <= FEW {
            Self::UnderAnswer
        } else {
            Self::OwnScreen
        }
    }
}

pub fn draw<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    ui.decimal(number::leading(host.reader.question.answer(0))).heading(Word::GuessesHeading);
    rows(host, 11, list_corner, ui);
    ui.back_button();
    ui.continue_button();
}

pub fn draw_under_answer<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    rows(host, 9, |row| Area::new(1 + 40 * (row as u8 % 2), 94 + 9 * (row as u8 / 2), 0, 0), ui);
}

/// The winners stand out.
fn rows<'a>(host: &'a Host, height: u8, corner: fn(usize) -> Area, ui: &mut Ui<'a>) {
    let winners = stage::winners(host).unwrap_or(Seats::NONE);
    for (row, seat) in host.answers.asked.iter().enumerate() {
        let style = if winners.has(seat) { Style::new(GREEN, BLACK) } else { Style::BAR };
        ui.quote(host.night.sheet.teams[seat].name.text(), seat as u32);
        ui.label(Area::new(0, 0, 25, height).at(corner(row)), style, Word::Verbatim);
        let guess = &host.answers.entries[seat].given;
        ui.decimal(if guess.is_empty() { b"-" } else { guess });
        ui.label(Area::new(25, 0, 13, height).at(corner(row)), style.flush_right(), Word::Spread);
    }
}

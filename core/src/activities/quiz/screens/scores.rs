//! The high scores.

use super::{Quiz, Screen, share};
use crate::activities::{Context, Next, View};
use crate::rules::quiz::game::Mode;
use crate::text::words::Word;
use crate::ui::{Action, Area, Style, Ui};

const CLASSIC: Action = 2;
const PARTY: Action = 3;
const SHOW: Action = 4;

pub struct State {
    /// Whose table shows.
    table: Mode,
}

impl State {
    pub const EMPTY: Self = Self { table: Mode::Classic };
}

pub fn open(quiz: &mut Quiz, table: Mode, context: &mut Context) -> Next {
    quiz.screens.scores.table = table;
    quiz.go(Screen::Scores, context)
}

pub fn draw<'a>(quiz: &'a Quiz, view: &View<'a>, ui: &mut Ui<'a>) {
    let mode = quiz.screens.scores.table;
    let table = &view.store.tables[mode.table()];
    let name = match mode {
        Mode::Party => Word::Party,
        Mode::Show => Word::Show,
        _ => Word::Classic,
    };
    ui.word(name).heading(Word::ScoresOf);
    if table.0.is_empty() {
        ui.label(Area::new(0, 96, 80, 9), Style::QUIET.centred(), Word::NoScores);
    }
    let (detail, rate, scale) = if mode == Mode::Classic {
        (Word::OutOf, Word::Percent, 100)
    } else {
        (Word::PointsIn, Word::PerQuestion, 1)
    };
    for (place, entry) in (1..).zip(&table.0) {
        let (y, style) = (15 * place, if entry.is_new { Style::BAR_BRIGHT } else { Style::BAR });
        let indent = u8::from(place < 10);
        ui.repeated(b' ', indent).number(place.into()).text(entry.name.text());
        ui.label(Area::new(8, 14, 24, 13).down(y), style, Word::ScoreRow);
        ui.number(entry.score.into()).number(entry.questions.into());
        ui.label(Area::new(32, 14, 26, 13).down(y), style.flush_right(), detail);
        ui.number(share(entry.score, entry.questions, scale));
        ui.label(Area::new(58, 14, 13, 13).down(y), style.flush_right(), rate);
        if entry.is_new {
            ui.label(Area::new(71, 14, 9, 13).down(y), Style::BRIGHT, Word::NewEntry);
        }
    }
    ui.footer_switch(0, Word::ShowClassic, CLASSIC, mode == Mode::Classic);
    ui.footer_switch(1, Word::ShowParty, PARTY, mode == Mode::Party);
    ui.footer_switch(2, Word::ShowShow, SHOW, mode == Mode::Show);
    ui.continue_button();
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    match action {
        CLASSIC => open(quiz, Mode::Classic, context),
        PARTY => open(quiz, Mode::Party, context),
        SHOW => open(quiz, Mode::Show, context),
        _ => Next::Title,
    }
}

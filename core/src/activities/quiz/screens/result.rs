//! The final result.

use super::{Quiz, scores, share};
use crate::activities::{Context, Next, View};
use crate::pack::picture;
use crate::rules::quiz::game::Mode;
use crate::text::words::Word;
use crate::ui::{Area, Style, Ui};

pub fn draw<'a>(quiz: &'a Quiz, view: &View<'a>, ui: &mut Ui<'a>) {
    let game = &quiz.game;
    ui.heading(Word::Result);
    ui.picture(2, 68, &picture::TROPHY);
    let mut y = 0;
    for ahead in 0..game.players().len() {
        for player in game.players().iter().filter(|player| game.ahead_of(player.score) == ahead) {
            if y == 0 {
                let word = match (game.rules.players, game.leaders()) {
                    (1, _) if player.score == 0 => Word::BetterLuck,
                    (1, _) => Word::WellPlayed,
                    (_, 1) => Word::Winner,
                    _ => Word::Draw,
                };
                ui.text(player.name.text()).label(
                    Area::new(0, 34, 80, 18),
                    Style::BRIGHT.centred().with(Style::LARGE),
                    word,
                );
            }
            let style = if ahead == 0 { Style::BAR_BRIGHT } else { Style::BAR };
            ui.number(ahead as u32 + 1).text(player.name.text()).label(
                Area::new(18, 68, 26, 13).down(y),
                style,
                Word::Place,
            );
            let word = if game.rules.mode == Mode::Party { Word::Worth } else { Word::ResultRow };
            ui.number(player.score.into()).number(game.round.into()).number(share(
                player.score,
                game.round,
                100,
            ));
            ui.label(Area::new(44, 68, 26, 13).down(y), style.flush_right(), word);
            y += 16;
        }
    }
    ui.saving_note(view.is_saving, 172);
    ui.continue_button();
}

pub fn act(quiz: &mut Quiz, context: &mut Context) -> Next {
    if context.store.tables.iter().any(|table| table.has_news()) {
        scores::open(quiz, quiz.game.rules.mode, context)
    } else {
        Next::Title
    }
}

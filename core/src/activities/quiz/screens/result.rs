//! The final result.

use super::{Quiz, scores, share};
use crate::activities::{Context, Next, View};
use crate::pack::picture::{self, OwnPictures, Pose};
use crate::rules::quiz::game::{Game, MAX_PLAYERS, Mode};
use crate::text::words::Word;
use crate::ui::{Area, Style, Ui, podium};
use heapless::Vec;

/// A player's place.
#[derive(Clone, Copy)]
struct Standing {
    seat: usize,
    /// How many have more points.
    ahead: usize,
}

/// The best first. Those who are level keep the order of their seats.
fn ranking(game: &Game) -> Vec<Standing, MAX_PLAYERS> {
    let mut ranking = Vec::new();
    for ahead in 0..game.players().len() {
        for (seat, player) in game.players().iter().enumerate() {
            if game.ahead_of(player.score) == ahead {
                let _ = ranking.push(Standing { seat, ahead });
            }
        }
    }
    ranking
}

pub fn draw<'a>(quiz: &'a Quiz, view: &View<'a>, ui: &mut Ui<'a>) {
    let (game, ranking) = (&quiz.game, ranking(&quiz.game));
    ui.heading(Word::Result);
    let verdict = match (game.rules.players, game.leaders()) {
        (1, _) if game.best_score() == 0 => Word::BetterLuck,
        (1, _) => Word::WellPlayed,
        (_, 1) => Word::Winner,
        _ => Word::Draw,
    };
    ui.text(game.seats[ranking[0].seat].name.text());
    ui.label(Area::new(29, 28, 51, 34), Style::BRIGHT.centred().with(Style::LARGE), verdict);
    for (place, &standing) in (0..).zip(&ranking) {
        row(game, standing, 16 * place, ui);
    }
    if ranking.len() == 1 {
        let pose = if game.best_score() > 0 { Pose::Cheering } else { Pose::Dismayed };
        ui.picture(2, 68, &picture::HOST[pose as usize]);
        ui.picture(16, 68, &picture::TROPHY);
    } else {
        pillars(&ranking, ui);
    }
    ui.saving_note(view.is_saving, 172);
    ui.continue_button();
}

fn row<'a>(game: &'a Game, Standing { seat, ahead }: Standing, y: u8, ui: &mut Ui<'a>) {
    let (player, style) = (&game.seats[seat], if ahead == 0 { Style::BAR_BRIGHT } else { Style::BAR });
    ui.number(ahead as u32 + 1).text(player.name.text());
    ui.label(Area::new(30, 68, 24, 13).down(y), style, Word::Place);
    let word = if game.rules.mode == Mode::Party { Word::Worth } else { Word::ResultRow };
    ui.number(player.score.into()).number(game.round.into()).number(share(player.score, game.round, 100));
    ui.label(Area::new(54, 68, 25, 13).down(y), style.flush_right(), word);
}

fn pillars(ranking: &[Standing], ui: &mut Ui) {
    for (place, number) in (0..).zip(podium::from_the_left(ranking.len().min(3))) {
        let Standing { seat, ahead } = ranking[number];
        let portrait = ui.assets.offset(picture::PLAYERS[seat].id).unwrap_or(u32::MAX);
        ui.pillar(Area::new(2, 30, 8, 136).right(9 * place), &OwnPictures, podium::pillar(ahead, portrait));
    }
}

pub fn act(quiz: &mut Quiz, context: &mut Context) -> Next {
    if context.store.tables.iter().any(|table| table.has_news()) {
        scores::open(quiz, quiz.game.rules.mode, context)
    } else {
        Next::Title
    }
}

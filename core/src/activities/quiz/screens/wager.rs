//! Each player's stake on the final question of a party.

use super::{Quiz, Screen, question};
use crate::activities::{Context, Next};
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, Style, Ui};

pub fn draw<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let player = quiz.game.player();
    ui.text(player.name.text()).heading(Word::YourWager);
    ui.label(Area::new(8, 30, 64, 28), Style::QUIET.centred(), Word::WagerRules);
    for quarters in 0..=4 {
        ui.number((FIRST + quarters).into()).number(player.stake(quarters).into());
        ui.button(Area::new(28, 66, 24, 15).down(18 * quarters), Style::ROW, Word::Stake, FIRST + quarters);
    }
    question::standings(quiz, ui, 163);
    ui.footer(0, Word::Pause, BACK);
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    if action == BACK {
        return quiz.go(Screen::Pause, context);
    }
    quiz.game.wager(action - FIRST);
    quiz.play_on(context)
}

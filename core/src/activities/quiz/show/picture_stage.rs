//! The screen of a question with a picture. All but the picture keeps to the first three pens.

use super::{Quiz, players, stage};
use crate::platform::colour::WHITE;
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::answers::{BLACK_ON_WHITE, WHITE_ON_BLACK};
use crate::ui::{Area, Style, Ui};

pub const QUESTION: Area = Area::new(40, 12, 40, 96);
const BOXES_TOP: u8 = 115;

pub fn draw<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let live = &quiz.live;
    stage::header(quiz, BLACK_ON_WHITE, ui);
    quiz.picture.draw(ui);
    ui.quote(quiz.dealer.question.text(), quiz.serial);
    ui.label(QUESTION, WHITE_ON_BLACK.centred().sized(live.text_size), Word::Verbatim);
    let left = if live.phase.waits_for_players() { live.length - live.time } else { 0 };
    ui.bar(Area::new(1, 110, 78, 3), left, live.length, WHITE);
    ui.group(live.scene.into(), |ui| stage::boxes(quiz, BOXES_TOP, ui));
    for (seat, contestant) in (0..).zip(&live.show.contestants) {
        let row = Area::new(if seat < 3 { 0 } else { 60 }, BOXES_TOP, 20, 9).down(9 * (seat % 3));
        ui.character(players::progress(quiz, contestant));
        match players::dots(quiz, contestant) {
            0 => ui.text(contestant.name.text()).label(row, Style::PLAIN, Word::Marked),
            dots => {
                ui.text(players::short_name(contestant, 17 - dots)).repeated(icon::DISC, dots);
                ui.label(row, Style::PLAIN, Word::NameAndLevel);
            }
        }
    }
    stage::hint(quiz, stage::RIGHT_CORNER.down(BOXES_TOP + stage::LAST_ROW), Style::PLAIN, ui);
    stage::pause_button(quiz, BOXES_TOP, Style::PLAIN, ui);
}

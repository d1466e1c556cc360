//! A break in a show, with the question hidden and the clock stopped.

use super::super::screens::Screen;
use super::Quiz;
use crate::activities::{Context, Next};
use crate::platform::{Button, Pad};
use crate::rules::quiz::show::FRAMES;
use crate::text::words::Word;
use crate::ui::{Action, Area, FIRST, Style, Ui};

const LEAVE: Action = 2;

/// A joystick has no button to spare, so it pauses by firing twice within a second. This takes each press
/// that has changed no answer.
pub fn watch_press(quiz: &mut Quiz, pad: Pad, button: Button, context: &mut Context) -> Next {
    let live = &mut quiz.live;
    if button != Button::Fire {
        return Next::Stay;
    }
    if live.pausing.take().is_some_and(|(first, until)| first == pad && live.time <= until) {
        // The others' answers mustn't work the buttons of the pause.
        live.ignore_pads(FRAMES, context);
        return open(quiz, None, context);
    }
    live.pausing = Some((pad, live.time + FRAMES));
    Next::Stay
}

/// `lost` is the seat whose pad has dropped out, if that is the reason.
pub fn open(quiz: &mut Quiz, lost: Option<u8>, context: &mut Context) -> Next {
    quiz.live.lost = lost;
    quiz.go(Screen::ShowPause, context)
}

pub fn draw<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let button = Area::new(21, 52, 38, 18);
    ui.heading(Word::Paused);
    ui.button(button, Style::BUTTON, Word::PlayOn, FIRST);
    ui.button(button.down(26), Style::BUTTON, Word::CancelGame, LEAVE);
    if let Some(seat) = quiz.live.lost {
        ui.text(quiz.live.show.contestants[usize::from(seat)].name.text());
        ui.label(Area::new(2, 120, 76, 40), Style::BAD.centred().with(Style::WIDE), Word::PadLost);
    }
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    if action == LEAVE {
        return Next::Title;
    }
    quiz.live.deaf = 0;
    if quiz.dealer.question.sound != 0 && quiz.live.phase.is_open() {
        context.play_clip();
    }
    quiz.go(Screen::Show, context)
}

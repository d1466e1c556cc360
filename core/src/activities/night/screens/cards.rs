//! A round's title card, and the call to hand the sheets in.

use super::{Host, course_buttons};
use crate::activities::{Context, Next};
use crate::pack::picture::{HOST, Pose};
use crate::rules::night::{Stage, Way};
use crate::rules::quiz::game::MAX_PLAYERS;
use crate::text::words::Word;
use crate::ui::{Action, Area, FIRST, Size, Style, Ui};

/// Each with its name and what it means. Their actions count from 1.
const WAYS: [(Way, Word, Word); 3] = [
    (Way::Paper, Word::OnPaper, Word::PaperRules),
    (Way::Live, Word::Live, Word::LiveRules),
    (Way::Pads, Word::ByPads, Word::PadsRules),
];
const BY_PADS: Action = 3;
const TITLE: Area = Area::new(14, 28, 64, 50);

fn heading(host: &Host, pose: Pose, ui: &mut Ui) {
    ui.number(u32::from(host.night.round) + 1).number(host.night.order.rounds.len() as u32);
    ui.heading(Word::RoundNumber);
    ui.picture(1, 30, &HOST[pose as usize]);
}

pub fn draw_round<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    let (night, round) = (&host.night, host.night.present_round());
    heading(host, Pose::Asking, ui);
    let title = if round.title.is_empty() { &night.sheet.title } else { &round.title };
    ui.quote(title, 0).label(TITLE, Style::PRESSED.sized(Size::fitting(title, TITLE)), Word::Verbatim);
    ui.number(round.questions.len() as u32).half_points(round.points);
    ui.label(Area::new(14, 82, 64, 9), Style::PLAIN.centred().with(Style::WIDE), Word::RoundSize);
    let offered = if night.sheet.teams.len() <= MAX_PLAYERS { WAYS.len() } else { WAYS.len() - 1 };
    for (action, &(_, name, rules)) in (FIRST..).zip(&WAYS[..offered]) {
        let y = 76 + 24 * action;
        ui.number(action.into()).word(name);
        ui.button(Area::new(1, y, 32, 22), Style::ROW.with(Style::LARGE), Word::Numbered, action);
        ui.label(Area::new(34, y, 45, 22), Style::QUIET, rules);
    }
    course_buttons(ui);
}

/// Goes back to the card of a round that is played by pads.
pub fn offer_pads(host: &mut Host, context: &mut Context) -> Next {
    host.night.stage = Stage::Card;
    let next = host.present(context);
    context.widgets.focus = BY_PADS;
    next
}

pub fn choose_way(host: &mut Host, action: Action, context: &mut Context) -> Next {
    let (way, ..) = WAYS[usize::from(action - FIRST)];
    if way != Way::Pads {
        host.screens.joining.forget_pads();
    }
    host.night.begin_round(way);
    host.present(context)
}

pub fn draw_collecting(host: &Host, ui: &mut Ui) {
    heading(host, Pose::Waiting, ui);
    ui.label(TITLE, Style::PRESSED.with(Style::LARGE), Word::HandIn);
    course_buttons(ui);
    ui.footer(4, Word::ToAnswers, FIRST);
}

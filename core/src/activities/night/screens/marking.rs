//! The host says which teams get the points of a question that was played live.

use super::{CONTINUE, Host, Screen, list_corner};
use crate::activities::{Context, Next};
use crate::pack::question::Kind;
use crate::platform::colour::{BLACK, GREEN};
use crate::rules::night::answers::Seats;
use crate::store::scoresheet::MAX_TEAM_NAME;
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, Style, Ui};

/// The actions before it are the teams.
const ALL: Action = 100;
/// So many characters fit beside the longest name.
const SHORT_GUESS: usize = 7;

pub struct State {
    winners: Seats,
}

impl State {
    pub const EMPTY: Self = Self { winners: Seats::NONE };
}

pub fn open(host: &mut Host, context: &mut Context) -> Next {
    host.screens.marking.winners = host.night.winners().unwrap_or(Seats::NONE);
    host.go(Screen::Marking, context)
}

pub fn draw<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    ui.heading(Word::WhoWasRight);
    for (seat, team) in host.night.sheet.teams.iter().enumerate() {
        let (mark, style) = if host.screens.marking.winners.has(seat) {
            (icon::TICK, Style::new(GREEN, BLACK))
        } else {
            (icon::BOX, Style::BAR)
        };
        let (corner, action) = (list_corner(seat), FIRST + seat as u8);
        let word = if seat < 9 { Word::TeamToMark } else { Word::TeamToClick };
        let (name, given) = (team.name.text(), &host.answers.entries[seat].given);
        // A long guess takes its room from the name.
        let extra = given.len().saturating_sub(SHORT_GUESS);
        let columns = 30 - extra as u8;
        ui.number(action.into()).character(mark).quote(&name[..name.len().min(MAX_TEAM_NAME - extra)], 0);
        ui.button(Area::new(0, 0, columns, 11).at(corner), style, word, action);
        match (host.reader.question.kind, given.first()) {
            (Kind::Choice, Some(place)) => ui.character(b'1' + place).word(Word::Blank).word(Word::Blank),
            (Kind::Number, _) => ui.decimal(given),
            _ => ui.decimal(&[]),
        };
        let area = Area::new(columns, 0, 39 - columns, 11).at(corner);
        ui.unmarked_button(area, style.flush_right(), Word::Spread, action);
    }
    ui.back_button();
    ui.footer(2, Word::AllTopics, ALL);
    ui.footer(4, Word::Done, CONTINUE);
}

pub fn act(host: &mut Host, action: Action, context: &mut Context) -> Next {
    let (winners, all) = (&mut host.screens.marking.winners, Seats::first(host.night.sheet.teams.len()));
    match action {
        BACK => return host.go(Screen::Question, context),
        CONTINUE => {
            let is_correction = host.night.winners().is_some();
            host.night.award(*winners, host.reader.points);
            if !is_correction {
                return host.advance(context);
            }
            host.correct(context);
            return host.go(Screen::Question, context);
        }
        ALL => *winners = if *winners == all { Seats::NONE } else { all },
        _ => *winners = winners.toggled(usize::from(action - FIRST)),
    }
    Next::Stay
}

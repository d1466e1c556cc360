//! The teams of a night that has begun: adding, renaming and deleting one.

use super::{Host, LIST_ROW, Screen, list_corner, naming};
use crate::activities::{Context, Next};
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, Style, Ui};

/// The actions before these are the teams.
const NEW: Action = 100;
const RENAME: Action = 101;
const DELETE: Action = 102;

pub struct State {
    /// A click on a team deletes it. Otherwise it renames it.
    is_deleting: bool,
    to_delete: usize,
}

impl State {
    pub const EMPTY: Self = Self { is_deleting: false, to_delete: 0 };
}

pub fn open(host: &mut Host, context: &mut Context) -> Next {
    host.screens.teams = State::EMPTY;
    host.go(Screen::Teams, context)
}

pub fn draw<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    let (teams, is_deleting) = (&host.night.sheet.teams, host.screens.teams.is_deleting);
    ui.heading(if is_deleting { Word::DeleteWhich } else { Word::ChangeWhich });
    for (seat, team) in teams.iter().enumerate() {
        ui.quote(team.name.text(), 0).button(
            LIST_ROW.at(list_corner(seat)),
            Style::BAR,
            Word::Verbatim,
            FIRST + seat as u8,
        );
    }
    ui.back_button();
    ui.footer_if(1, Word::NewName, NEW, !teams.is_full());
    ui.footer_switch(3, Word::ChangeName, RENAME, !is_deleting);
    if teams.len() > 1 {
        ui.footer_switch(4, Word::DeleteName, DELETE, is_deleting);
    }
}

pub fn act(host: &mut Host, action: Action, context: &mut Context) -> Next {
    let state = &mut host.screens.teams;
    match action {
        BACK => host.go(Screen::Menu, context),
        NEW => {
            host.screens.menu.have_teams_changed = true;
            naming::add_team(host, context)
        }
        RENAME | DELETE => {
            state.is_deleting = action == DELETE;
            Next::Stay
        }
        _ if state.is_deleting => {
            state.to_delete = usize::from(action - FIRST);
            host.go(Screen::DeleteTeam, context)
        }
        _ => naming::rename(host, usize::from(action - FIRST), context),
    }
}

pub fn draw_delete<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    ui.quote(host.night.sheet.teams[host.screens.teams.to_delete].name.text(), 0).heading(Word::ReallyDelete);
    ui.label(Area::new(8, 76, 64, 40), Style::WELL.centred(), Word::DeleteTeamWarning);
    ui.back_button();
    ui.footer(4, Word::DeleteName, DELETE);
}

pub fn act_on_delete(host: &mut Host, action: Action, context: &mut Context) -> Next {
    if action == DELETE {
        host.night.remove_team(host.screens.teams.to_delete);
        host.screens.joining.forget_pads();
        host.screens.menu.have_teams_changed = true;
        host.correct(context);
    }
    open(host, context)
}

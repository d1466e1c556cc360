//! The screens of a quiz night: what each shows, and what its buttons do.

pub mod cards;
mod ending;
mod guesses;
pub mod joining;
mod marking;
mod menu;
mod naming;
pub mod question;
pub mod scores;
mod season;
mod setup;
mod stage;
pub mod table;
mod teams;

use super::Host;
use crate::activities::{Context, Next, View};
use crate::platform::Key;
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, Ui, Widgets};

/// These mean the same on every screen of the night's course. Each screen's own actions are below them.
const CONTINUE: Action = 200;
const PREVIOUS: Action = 201;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    Packs,
    TeamCount,
    KnownTeams,
    Spelling,
    Card,
    Joining,
    Question,
    Marking,
    Guesses,
    Collecting,
    /// A round's scores, as the course comes to them.
    Totals,
    /// The standings, as the course comes to them.
    Table,
    Tie,
    Podium,
    DropOldest,
    Menu,
    /// Any round's scores, from the menu.
    Scores,
    /// The standings, from the menu.
    Standings,
    Teams,
    DeleteTeam,
    Season,
    EarlierNight,
    DeleteNight,
}

/// What the screens remember. Each part is private to its screen.
pub struct Screens {
    pub question: question::State,
    pub joining: joining::State,
    menu: menu::State,
    marking: marking::State,
    naming: naming::State,
    scores: scores::State,
    season: season::State,
    table: table::State,
    teams: teams::State,
}

impl Screens {
    pub const EMPTY: Self = Self {
        question: question::State::EMPTY,
        joining: joining::State::EMPTY,
        menu: menu::State::EMPTY,
        marking: marking::State::EMPTY,
        naming: naming::State::EMPTY,
        scores: scores::State::EMPTY,
        season: season::State::EMPTY,
        table: table::State::EMPTY,
        teams: teams::State::EMPTY,
    };
}

pub fn draw<'a>(host: &'a Host, view: &View<'a>, ui: &mut Ui<'a>) {
    match host.screen {
        Screen::Question => return stage::draw(host, view, ui),
        Screen::Packs => return setup::draw_packs(view, ui),
        Screen::TeamCount => return setup::draw_count(host, ui),
        Screen::KnownTeams => return naming::draw_known(host, ui),
        Screen::Spelling => return naming::draw_spelling(host, view, ui),
        Screen::Card => cards::draw_round(host, ui),
        Screen::Joining => joining::draw(host, ui),
        Screen::Marking => marking::draw(host, ui),
        Screen::Guesses => return guesses::draw(host, ui),
        Screen::Collecting => cards::draw_collecting(host, ui),
        Screen::Totals | Screen::Scores => return scores::draw(host, ui),
        Screen::Table | Screen::Standings => table::draw(host, ui),
        Screen::Tie => ending::draw_tie(host, ui),
        Screen::Podium => ending::draw_podium(host, ui),
        Screen::DropOldest => ending::draw_drop(host, ui),
        Screen::Menu => menu::draw(host, ui),
        Screen::Teams => teams::draw(host, ui),
        Screen::DeleteTeam => teams::draw_delete(host, ui),
        Screen::Season => season::draw(host, ui),
        Screen::EarlierNight => season::draw_night(host, ui),
        Screen::DeleteNight => season::draw_delete(host, ui),
    }
    ui.saving_note(view.is_saving, 176);
}

pub fn act(host: &mut Host, action: Action, context: &mut Context) -> Next {
    host.is_time_to_save = false;
    let is_in_course = matches!(
        host.screen,
        Screen::Card
            | Screen::Question
            | Screen::Collecting
            | Screen::Totals
            | Screen::Table
            | Screen::Tie
            | Screen::Podium
    );
    match host.screen {
        _ if is_in_course && action == BACK => menu::open(host, context),
        Screen::Question => question::act(host, action, context),
        _ if is_in_course && action == PREVIOUS => host.go_back(context),
        Screen::Packs => setup::choose_pack(host, action, context),
        Screen::TeamCount => setup::choose_count(host, action, context),
        Screen::KnownTeams => naming::choose_known(host, action, context),
        Screen::Spelling => naming::act_on_spelling(host, action, context),
        Screen::Card => cards::choose_way(host, action, context),
        Screen::Joining => joining::act(host, action, context),
        Screen::Marking => marking::act(host, action, context),
        Screen::Guesses => host.go(Screen::Question, context),
        Screen::Collecting => host.advance(context),
        Screen::Totals | Screen::Scores => scores::act(host, action, context),
        Screen::Table | Screen::Standings => table::act(host, action, context),
        Screen::Tie => ending::act_on_tie(host, action, context),
        Screen::Podium => ending::act_on_podium(host, action, context),
        Screen::DropOldest => ending::act_on_drop(host, action, context),
        Screen::Menu => menu::act(host, action, context),
        Screen::Teams => teams::act(host, action, context),
        Screen::DeleteTeam => teams::act_on_delete(host, action, context),
        Screen::Season | Screen::EarlierNight | Screen::DeleteNight => season::act(host, action, context),
    }
}

/// Lets a screen that takes typing have a key, and returns what that key stands for.
pub fn press(host: &mut Host, key: Key, widgets: &mut Widgets) -> Action {
    match host.screen {
        Screen::Spelling => naming::press(host, key, widgets),
        Screen::Question => question::press(host, key, widgets),
        Screen::Totals | Screen::Scores => scores::press(host, key, widgets),
        _ => widgets.press(key),
    }
}

/// The button that has the focus when the present screen opens. One Return too many deletes nothing.
pub fn first_focus(host: &Host) -> Action {
    match host.screen {
        Screen::Question => question::first_focus(host),
        Screen::Joining => joining::first_focus(host),
        Screen::Marking => CONTINUE,
        Screen::EarlierNight => season::EARLIER,
        Screen::DeleteTeam | Screen::DeleteNight => BACK,
        _ => FIRST,
    }
}

/// The buttons for the menu and for a step back.
fn course_buttons(ui: &mut Ui) {
    ui.footer(0, Word::BookMenu, BACK);
    ui.footer(1, Word::StepBack, PREVIOUS);
}

/// The place of one of up to 24 teams in a list of two columns, without a size.
fn list_corner(number: usize) -> Area {
    let (column, row) = if number < 12 { (0, number) } else { (41, number - 12) };
    Area::new(column, 24 + 12 * row as u8, 0, 0)
}

/// A whole row of such a list.
const LIST_ROW: Area = Area::new(0, 0, 39, 11);

//! Giving each team a pad.

use super::{Host, Screen, cards};
use crate::activities::{Context, Next};
use crate::pack::sound::Sound;
use crate::platform::{Pad, PadSources};
use crate::rules::quiz::game::MAX_PLAYERS;
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, Style, Ui};
use heapless::Vec;

const HOST_PLAYS: Action = FIRST;
const MOUSE_PORT: Action = 2;
const PARALLEL_PORT: Action = 3;

pub struct State {
    /// By seat.
    pads: Vec<Pad, MAX_PLAYERS>,
    /// The joystick that works the host's buttons.
    pub hosts_stick: Option<Pad>,
    pub ports: PadSources,
}

impl State {
    pub const EMPTY: Self = Self {
        pads: Vec::new(),
        hosts_stick: None,
        ports: PadSources { keys: false, mouse_port: false, parallel_port: false },
    };

    pub fn has_any(&self) -> bool {
        !self.pads.is_empty()
    }

    pub fn seat_of(&self, pad: Pad) -> Option<usize> {
        self.pads.iter().position(|&own| own == pad)
    }

    pub fn forget_pads(&mut self) {
        self.pads.clear();
    }
}

/// The first of the screen's buttons.
pub fn first_focus(host: &Host) -> Action {
    if host.screens.joining.hosts_stick.is_some() { HOST_PLAYS } else { MOUSE_PORT }
}

pub fn is_complete(host: &Host) -> bool {
    host.screens.joining.pads.len() >= host.night.sheet.teams.len()
}

pub fn draw<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    let state = &host.screens.joining;
    ui.heading(Word::JoinHeading);
    for (seat, team) in (0..).zip(&host.night.sheet.teams) {
        let (mark, style) = match usize::from(seat).cmp(&state.pads.len()) {
            core::cmp::Ordering::Less => (icon::TICK, Style::GOOD),
            core::cmp::Ordering::Equal => (icon::RIGHT, Style::BRIGHT),
            core::cmp::Ordering::Greater => (b' ', Style::QUIET),
        };
        ui.character(mark).quote(team.name.text(), 0);
        ui.label(Area::new(10, 26, 60, 11).down(12 * seat), style.with(Style::WIDE), Word::Marked);
    }
    ui.label(Area::new(2, 98, 76, 20), Style::PLAIN.centred(), Word::JoinInTurn);
    if let Some(stick) = state.hosts_stick {
        ui.character(if state.seat_of(stick).is_some() { icon::TICK } else { icon::BOX });
        ui.button(Area::new(10, 120, 60, 14), Style::ROW, Word::HostPlays, HOST_PLAYS);
    }
    ui.port_switches(state.ports, [MOUSE_PORT, PARALLEL_PORT]);
    ui.back_button();
}

pub fn act(host: &mut Host, action: Action, context: &mut Context) -> Next {
    let state = &mut host.screens.joining;
    match (action, state.hosts_stick) {
        (BACK, _) => {
            state.forget_pads();
            return cards::offer_pads(host, context);
        }
        (HOST_PLAYS, Some(stick)) => match state.seat_of(stick) {
            Some(seat) => state.pads.truncate(seat),
            None => return join(host, stick, context),
        },
        (MOUSE_PORT, _) => state.ports.mouse_port ^= true,
        _ => state.ports.parallel_port ^= true,
    }
    Next::Stay
}

/// Gives a pad to the marked team, unless another has it.
pub fn join(host: &mut Host, pad: Pad, context: &mut Context) -> Next {
    let state = &mut host.screens.joining;
    if state.seat_of(pad).is_none() && state.pads.push(pad).is_ok() {
        context.play(Sound::Blip);
    }
    if is_complete(host) { host.show_question(context) } else { Next::Stay }
}

/// The team of that pad, and those after it, join again.
pub fn lose_pad(host: &mut Host, pad: Pad, context: &mut Context) -> Next {
    let Some(seat) = host.screens.joining.seat_of(pad) else { return Next::Stay };
    host.screens.joining.pads.truncate(seat);
    if host.screen == Screen::Question && host.uses_pads() {
        host.go(Screen::Joining, context)
    } else {
        Next::Stay
    }
}

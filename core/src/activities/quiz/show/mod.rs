//! The show: joining it, its course, and its screens.

mod cast;
mod course;
mod dealing;
pub mod lobby;
pub mod pause;
mod phase;
mod picture_stage;
mod pillars;
mod players;
pub mod setup;
mod stage;

pub use cast::Cast;

use super::Quiz;
use super::screens::{Screen, scores};
use crate::activities::{Context, Needs, Next, View};
use crate::pack::question::MAX_ANSWERS;
use crate::pack::sound::Song;
use crate::platform::{Button, Key, Pad, PadSources};
use crate::rules::quiz::game::Mode;
use crate::rules::quiz::show::Show;
use crate::ui::{Action, BACK, Size, Ui, Widgets};
use heapless::Vec;
use phase::Phase;

/// Someone can play by clicking the answers.
const MOUSE: Pad = Pad(Pad::COUNT);

/// The actions from 1 to 4 are the mouse's directions.
const HURRY: Action = 5;

/// A show, from its lobby to its podium.
pub struct Live {
    show: Show,
    /// Its length, in tens of minutes.
    cycles: u8,
    ports: PadSources,
    /// Someone plays with a pad that has a fire button.
    has_sticks: bool,
    phase: Phase,
    /// The frames since the phase began, and those that it lasts.
    time: u16,
    length: u16,
    /// Counts the changes of the stage, other than those of the clock, the host, and a player's own marks.
    scene: u16,
    /// Counts those among them that may change how all the players look.
    players_scene: u16,
    /// For so many frames the pads are ignored, since a press that comes now was meant for the screen before.
    deaf: u16,
    /// The seat of whoever has buzzed, or picks the topic.
    at_turn: usize,
    /// The topics to pick from, as places in the catalog.
    offer: Vec<u8, MAX_ANSWERS>,
    /// Of the question or the note, and of what stands in the four boxes.
    text_size: Size,
    box_size: Size,
    has_picture: bool,
    lobby: lobby::State,
    /// The seat whose pad has dropped out, while the show is paused for that.
    lost: Option<u8>,
    /// The pad whose fire would pause the show, and the frame of the phase until which it would.
    pausing: Option<(Pad, u16)>,
}

impl Live {
    /// All zeros.
    pub const EMPTY: Self = Self {
        show: Show::EMPTY,
        cycles: 0,
        ports: PadSources { keys: false, mouse_port: false, parallel_port: false },
        has_sticks: false,
        phase: Phase::Intro,
        time: 0,
        length: 0,
        scene: 0,
        players_scene: 0,
        deaf: 0,
        at_turn: 0,
        offer: Vec::new(),
        text_size: Size::Large,
        box_size: Size::Large,
        has_picture: false,
        lobby: lobby::State::EMPTY,
        lost: None,
        pausing: None,
    };

    /// A picture takes the screen's colours, so it goes before the players' portraits return.
    pub fn shows_picture(&self) -> bool {
        self.has_picture && self.phase.is_before_reveal()
    }

    /// Whether the podium is complete, and waits for a choice.
    fn is_at_end(&self) -> bool {
        self.phase == Phase::Podium && self.time >= self.length
    }

    /// Ignores the pads for a moment. A replay has no time in which they could be pressed by mistake.
    fn ignore_pads(&mut self, frames: u16, context: &Context) {
        self.deaf = if context.is_animated { frames } else { 0 };
    }
}

pub fn needs(quiz: &Quiz) -> Needs {
    let live = &quiz.live;
    let ports = live.ports;
    let playing =
        Needs { tells_pads_apart: true, pads: PadSources { keys: true, ..ports }, ..Needs::default() };
    let menu = Needs { song: Song::Title, pads: ports, ..Needs::default() };
    match quiz.screen {
        Screen::Lobby => Needs { frames: live.deaf > 0, song: Song::Title, ..playing },
        Screen::Show if live.is_at_end() && live.deaf == 0 => {
            Needs { song: Song::Finale, saving: true, ..menu }
        }
        Screen::Show => Needs {
            frames: true,
            song: if quiz.dealer.question.sound != 0 && live.phase.is_open() {
                Song::Silence
            } else {
                live.phase.song()
            },
            spare_time: (!quiz.has_worked_ahead || quiz.picture.is_reading())
                && quiz.is_last_before_question(),
            ..playing
        },
        Screen::ShowPause => {
            Needs { frames: live.deaf > 0, tells_pads_apart: live.deaf > 0, song: Song::Silence, ..menu }
        }
        Screen::Spelling => Needs { typing: true, ..menu },
        Screen::Scores => menu,
        // The mouse must work where the ports are chosen.
        _ => Needs { song: Song::Title, ..Needs::default() },
    }
}

pub fn draw<'a>(quiz: &'a Quiz, view: &View<'a>, ui: &mut Ui<'a>) {
    match quiz.live.phase {
        Phase::Standings => pillars::draw_standings(quiz, ui),
        Phase::Podium => pillars::draw_podium(quiz, view, ui),
        _ if quiz.live.shows_picture() => picture_stage::draw(quiz, ui),
        _ => stage::draw(quiz, ui),
    }
}

/// Any key hurries what runs by itself.
pub fn press(quiz: &Quiz, key: Key, widgets: &mut Widgets) -> Action {
    match key {
        _ if quiz.live.is_at_end() => widgets.press(key),
        Key::ESCAPE => BACK,
        _ => HURRY,
    }
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    let live = &quiz.live;
    match action {
        pillars::REMATCH if live.is_at_end() => quiz.start_show(context),
        pillars::SCORES if live.is_at_end() => scores::open(quiz, Mode::Show, context),
        BACK if live.is_at_end() => Next::Title,
        BACK if live.phase != Phase::Podium => pause::open(quiz, None, context),
        _ if !live.phase.waits_for_players() => quiz.end_phase(context),
        1..HURRY => quiz.take_press(MOUSE, Button::ALL[usize::from(action - 1)], context),
        _ => Next::Stay,
    }
}

pub fn press_pad(quiz: &mut Quiz, pad: Pad, button: Button, context: &mut Context) -> Next {
    match quiz.screen {
        Screen::Lobby => lobby::press_pad(quiz, pad, button, context),
        _ if quiz.live.deaf > 0 => Next::Stay,
        _ => quiz.take_press(pad, button, context),
    }
}

pub fn pass_frames(quiz: &mut Quiz, frames: u16, context: &mut Context) -> Next {
    let live = &mut quiz.live;
    live.deaf = live.deaf.saturating_sub(frames);
    if quiz.screen != Screen::Show || live.is_at_end() {
        return Next::Stay;
    }
    live.time = live.time.saturating_add(frames);
    if live.time < live.length {
        return Next::Stay;
    }
    quiz.run_out_of_time(context)
}

pub fn lose_pad(quiz: &mut Quiz, pad: Pad, context: &mut Context) -> Next {
    match (quiz.screen, quiz.live.show.seat_of(pad)) {
        (Screen::Lobby, _) => lobby::lose_pad(quiz, pad),
        (Screen::Show, Some(seat)) if quiz.live.phase != Phase::Podium => {
            pause::open(quiz, Some(seat as u8), context)
        }
        _ => Next::Stay,
    }
}

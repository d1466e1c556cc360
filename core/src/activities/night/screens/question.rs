//! A question of the night, or a tie-break: what its keys, buttons and pads do.

use super::guesses;
use super::stage::{self, Layout};
use super::{CONTINUE, Host, PREVIOUS, Screen, marking};
use crate::activities::{Context, Next};
use crate::pack::question::Kind;
use crate::pack::sound::Sound;
use crate::platform::{Button, Key, Pad};
use crate::rules::night::answers::Seats;
use crate::rules::night::{Stage, Way};
use crate::rules::quiz::game::TICKS_PER_SECOND;
use crate::rules::quiz::show::entry::Entry;
use crate::ui::{Action, NO_ACTION, Size, Widgets};

/// Ends the turn of a team: with no choice, or with the guess that has been typed. The actions from 1 to 4 are
/// the answers.
pub const END_TURN: Action = 5;
pub const TAKE_BACK: Action = 6;
pub const SKIP: Action = 7;
pub const MARK: Action = 8;
pub const PLAY_CLIP: Action = 9;
pub const GUESSES: Action = 10;
/// A guess is typed with the actions from this one on, one for each of the [`CHARACTERS`].
pub const TYPING: Action = 20;
pub const CHARACTERS: &[u8; 12] = b"1234567890.-";

pub struct State {
    /// Counts the questions that have been shown.
    pub serial: u32,
    pub layout: Layout,
    pub text_size: Size,
    pub answer_size: Size,
    pub guesses: guesses::Place,
    pub has_picture: bool,
    pub has_clip: bool,
    /// A tie-break has no stage of its own for this.
    is_tie_decided: bool,
    ticks: u16,
}

impl State {
    pub const EMPTY: Self = Self {
        serial: 0,
        layout: Layout::Grid,
        text_size: Size::Large,
        answer_size: Size::Large,
        guesses: guesses::Place::Nowhere,
        has_picture: false,
        has_clip: false,
        is_tie_decided: false,
        ticks: 0,
    };

    pub fn pass_time(&mut self, ticks: u16) {
        self.ticks = self.ticks.saturating_add(ticks);
    }
}

/// Readies the question that has been read, for some teams to answer.
pub fn prepare(host: &mut Host, asked: Seats, context: &mut Context) {
    let (state, reader) = (&mut host.screens.question, &host.reader);
    host.answers.open(asked);
    (state.serial, state.ticks, state.is_tie_decided) = (state.serial.wrapping_add(1), 0, false);
    if state.has_picture || reader.question.picture != 0 {
        context.widgets.clear();
    }
    state.has_picture = host.pictures.load(reader.bank, reader.question.picture, &mut context.packs);
    if state.has_clip {
        context.drop_clip();
    }
    state.has_clip = reader.question.sound != 0
        && context.can_play_clips()
        && context.load_clip(reader.bank, reader.question.sound);
}

/// Shows it, and clears the screen only if its parts lie elsewhere now.
pub fn show(host: &mut Host, context: &mut Context) -> Next {
    if host.screens.question.has_clip && host.night.stage != Stage::Recalling && !is_revealed(host) {
        context.play_clip();
    }
    let before = host.screens.question.layout;
    stage::lay_out(host);
    if host.screen != Screen::Question || host.screens.question.layout != before {
        return host.go(Screen::Question, context);
    }
    context.widgets.focus = first_focus(host);
    Next::Stay
}

pub fn is_tie_break(host: &Host) -> bool {
    host.night.stage == Stage::End
}

pub fn is_revealed(host: &Host) -> bool {
    host.night.stage == Stage::Answer || (is_tie_break(host) && host.screens.question.is_tie_decided)
}

/// Whether the teams' answers go into the game.
pub fn is_live(host: &Host) -> bool {
    host.night.way() != Way::Paper || is_tie_break(host)
}

/// Whether the host takes the teams' answers down. Words and orders are judged afterwards.
pub fn is_taken_down(host: &Host) -> bool {
    is_live(host) && !host.uses_pads() && matches!(host.reader.question.kind, Kind::Choice | Kind::Number)
}

/// The team whose answer the host is to take down now.
pub fn at_turn(host: &Host) -> Option<usize> {
    if is_taken_down(host) && !is_revealed(host) { host.answers.at_turn() } else { None }
}

/// The ticks that are left for answering, and how many there were. Without a timer, both are 0.
pub fn countdown(host: &Host) -> (u16, u16) {
    let whole =
        if host.night.stage == Stage::Asking { TICKS_PER_SECOND * u16::from(host.night.seconds) } else { 0 };
    (whole.saturating_sub(host.screens.question.ticks), whole)
}

pub fn is_clock_running(host: &Host) -> bool {
    countdown(host).0 > 0
}

/// While a choice is awaited there is no focus, so that one Return too many does nothing.
pub fn first_focus(host: &Host) -> Action {
    match at_turn(host) {
        Some(_) if host.reader.question.kind == Kind::Choice => NO_ACTION,
        Some(_) => END_TURN,
        None => CONTINUE,
    }
}

pub fn press(host: &mut Host, key: Key, widgets: &mut Widgets) -> Action {
    let Some(seat) = at_turn(host).filter(|_| host.reader.question.kind == Kind::Number) else {
        return widgets.press(key);
    };
    let character = if key.0 == b',' { b'.' } else { key.0 };
    match CHARACTERS.iter().position(|&own| own == character) {
        Some(place) => {
            widgets.focus = END_TURN;
            TYPING + place as u8
        }
        None if key == Key::BACKSPACE => {
            host.answers.entries[seat].given.pop();
            NO_ACTION
        }
        None => widgets.press(key),
    }
}

/// Whether the pad is that of a team which may still answer.
pub fn awaits(host: &Host, pad: Pad) -> bool {
    let (left, whole) = countdown(host);
    let is_open = host.uses_pads() && host.reader.question.kind != Kind::Open && (left > 0 || whole == 0);
    is_open && host.screens.joining.seat_of(pad).is_some_and(|seat| !host.answers.entries[seat].is_done())
}

/// Takes the press of a pad that it [`awaits`].
pub fn press_pad(host: &mut Host, pad: Pad, button: Button, context: &mut Context) -> Next {
    let Some(seat) = host.screens.joining.seat_of(pad) else { return Next::Stay };
    let (question, entries) = (&host.reader.question, &mut host.answers.entries);
    if entries[seat].press(button, question.kind, question.answers, 0) {
        context.play(Sound::Blip);
    }
    // A host who plays mustn't show the answer to the others by one press too many.
    let is_hosts = host.screens.joining.hosts_stick == Some(pad);
    if !entries[..host.night.sheet.teams.len()].iter().all(Entry::is_done) {
        if is_hosts && entries[seat].is_done() {
            context.widgets.focus = NO_ACTION;
        }
    } else if context.widgets.focus == NO_ACTION {
        context.widgets.focus = CONTINUE;
    }
    Next::Stay
}

pub fn act(host: &mut Host, action: Action, context: &mut Context) -> Next {
    match action {
        CONTINUE if is_revealed(host) && is_tie_break(host) => return host.present(context),
        CONTINUE if is_revealed(host) && is_live(host) && host.night.winners().is_none() => {
            return marking::open(host, context);
        }
        CONTINUE if is_revealed(host) || host.night.stage == Stage::Asking && !is_live(host) => {
            return host.advance(context);
        }
        CONTINUE => return reveal(host, context),
        PREVIOUS if is_revealed(host) && is_tie_break(host) => {
            host.answers.restore_tie(&host.reader.question, &mut host.night.sheet);
            host.screens.question.is_tie_decided = false;
            stage::lay_out(host);
        }
        PREVIOUS | SKIP if is_tie_break(host) => return host.present(context),
        PREVIOUS => return host.go_back(context),
        SKIP => {
            host.night.skip();
            return host.present(context);
        }
        MARK => return marking::open(host, context),
        GUESSES => return host.go(Screen::Guesses, context),
        PLAY_CLIP => context.play_clip(),
        TAKE_BACK
            if host.answers.at_turn().is_some_and(|seat| !host.answers.entries[seat].given.is_empty()) =>
        {
            host.answers.take_down(None);
            host.answers.take_back();
        }
        TAKE_BACK => host.answers.take_back(),
        END_TURN => {
            host.answers.drop_thousands_mark(&host.reader.question);
            host.answers.take_down(None);
        }
        TYPING.. => {
            if let Some(seat) = at_turn(host) {
                host.answers.entries[seat].add_character(CHARACTERS[usize::from(action - TYPING)]);
            }
            return Next::Stay;
        }
        _ => host.answers.take_down(Some(action - 1)),
    }
    context.widgets.focus = first_focus(host);
    Next::Stay
}

/// Shows the answer, and scores what the game can judge.
fn reveal(host: &mut Host, context: &mut Context) -> Next {
    let (question, answers) = (&host.reader.question, &host.answers);
    let is_judged = is_taken_down(host) || (host.uses_pads() && question.kind != Kind::Open);
    let winners = if is_judged { answers.winners(question) } else { Seats::NONE };
    context.play(if is_judged && winners == Seats::NONE { Sound::Wrong } else { Sound::Right });
    if is_tie_break(host) {
        answers.break_tie(question, &mut host.night.sheet);
        host.screens.question.is_tie_decided = true;
    } else {
        if is_judged {
            host.night.award(winners, host.reader.points);
        }
        host.night.advance();
    }
    show(host, context)
}

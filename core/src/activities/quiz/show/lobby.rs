//! Joining a show, and choosing a name, a level and a portrait.

use super::super::screens::{Screen, spelling};
use super::{MOUSE, Quiz};
use crate::activities::{Context, Next, View};
use crate::pack::picture::{self, Pose};
use crate::pack::sound::Sound;
use crate::platform::colour::{BLACK, GOLD};
use crate::platform::{Button, Pad};
use crate::rules::quiz::game::MAX_PLAYERS;
use crate::rules::quiz::show::{Contestant, FRAMES};
use crate::store::level::Level;
use crate::store::names::{MAX_NAMES, Name};
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, Style, Ui};

const START: Action = FIRST;
const MOUSE_JOINS: Action = 2;
/// These four are for the marked seat.
const NEXT_NAME: Action = 3;
const SPELL: Action = 4;
const LEVEL: Action = 5;
const REMOVE: Action = 6;

/// Someone without a stored name is called after their portrait.
const GUESTS: [Word; picture::PLAYERS.len()] =
    [Word::Fox, Word::Owl, Word::Frog, Word::Cat, Word::Bear, Word::Robot];
const KEY_GROUPS: [&[u8]; 3] = [b"W A S D", b"T F G H", b"I J K L"];

/// Left and right go round a list: the guest, each stored name, and then these two, which fire chooses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Offer {
    None,
    NewName,
    Leaving,
}

pub struct State {
    offers: [Offer; MAX_PLAYERS],
    /// What each seat plays at while it has no stored name.
    guest_levels: [Level; MAX_PLAYERS],
    /// The seat of whoever has pressed last. A name that is being spelled is for it.
    marked: u8,
    is_port_taken: bool,
}

impl State {
    pub const EMPTY: Self = Self {
        offers: [Offer::None; MAX_PLAYERS],
        guest_levels: [Level::Normal; MAX_PLAYERS],
        marked: 0,
        is_port_taken: false,
    };
}

pub fn open(quiz: &mut Quiz, context: &mut Context) -> Next {
    quiz.cast.load(context);
    quiz.live.show.contestants.clear();
    (quiz.live.lobby, quiz.live.deaf) = (State::EMPTY, 0);
    quiz.go(Screen::Lobby, context)
}

pub fn draw<'a>(quiz: &'a Quiz, view: &View<'a>, ui: &mut Ui<'a>) {
    let (live, contestants) = (&quiz.live, &quiz.live.show.contestants);
    ui.heading(Word::JoinHeading);
    ui.image(Area::new(1, 112, 12, 48), &quiz.cast, quiz.cast.host(Pose::Asking));
    ui.label(Area::new(13, 112, 66, 36), Style::PLAIN.with(Style::WIDE), Word::JoinHow);
    let can_turn_names = !view.store.names.list.is_empty() || contestants.iter().any(has_fire);
    ui.word(if can_turn_names { Word::JoinNames } else { Word::Blank });
    ui.label(Area::new(13, 148, 66, 9), Style::BRIGHT, Word::JoinChoices);
    let (style, word) = if live.lobby.is_port_taken {
        (Style::BAD, Word::PortTaken)
    } else {
        (Style::QUIET, Word::JoinButtons)
    };
    ui.label(Area::new(13, 157, 66, 9), style, word);
    ui.button(Area::new(1, 166, 19, 14), Style::BUTTON, Word::MouseJoins, MOUSE_JOINS);
    ui.button(Area::new(21, 166, 17, 14), Style::BUTTON, Word::NextName, NEXT_NAME);
    ui.button(Area::new(38, 166, 15, 14), Style::BUTTON, Word::SpellName, SPELL);
    ui.button(Area::new(53, 166, 12, 14), Style::BUTTON, Word::NextLevel, LEVEL);
    ui.button(Area::new(65, 166, 14, 14), Style::BUTTON, Word::RemovePlayer, REMOVE);
    ui.back_button();
    ui.footer(4, Word::StartShow, START);
    ui.region(Area::new(0, 26, 80, 84), contestants.len() as u32);
    for seat in 0..MAX_PLAYERS {
        let corner = Area::new(1, 28, 0, 0).right(13 * seat as u8);
        match contestants.get(seat) {
            Some(_) => card(quiz, seat, corner, ui),
            None => ui.label(Area::new(1, 0, 10, 32).at(corner), Style::WELL.centred(), Word::FreeSeat),
        }
    }
}

fn card<'a>(quiz: &'a Quiz, seat: usize, corner: Area, ui: &mut Ui<'a>) {
    let (contestant, lobby) = (&quiz.live.show.contestants[seat], &quiz.live.lobby);
    let is_marked = seat == lobby.marked.into();
    ui.character(if is_marked { icon::RIGHT } else { b' ' });
    ui.label(Area::new(0, 12, 2, 9).at(corner), Style::BRIGHT, Word::Verbatim);
    ui.image(
        Area::of(picture::PORTRAIT).right(2).at(corner),
        &quiz.cast,
        quiz.cast.portrait(contestant.portrait),
    );
    let (style, word) = match lobby.offers[seat] {
        Offer::None if is_marked => (Style::new(GOLD, BLACK).with(Style::BEVEL), Word::Verbatim),
        Offer::None => (Style::ROW, Word::Verbatim),
        Offer::NewName => (Style::PRESSED, Word::FireForName),
        Offer::Leaving => (Style::PRESSED, Word::FireToLeave),
    };
    ui.text(contestant.name.text()).label(
        Area::new(0, 34, 12, 22).at(corner),
        style.with(Style::CENTRED | Style::WHOLE),
        word,
    );
    let line = Area::new(0, 59, 12, 9).at(corner);
    ui.label(line, Style::BRIGHT.centred(), spelling::level_name(contestant.level));
    let Pad(number) = contestant.pad;
    let word = match KEY_GROUPS.get(usize::from(number.wrapping_sub(Pad::STICKS))) {
        Some(keys) => {
            ui.text(keys);
            Word::Verbatim
        }
        None if number < Pad::STICKS => {
            ui.number(u32::from(number) + 1);
            Word::Stick
        }
        None if contestant.pad == MOUSE => Word::Mouse,
        None => Word::CursorKeys,
    };
    ui.label(line.down(11), Style::QUIET.centred(), word);
}

pub fn act(quiz: &mut Quiz, action: Action, context: &mut Context) -> Next {
    let marked = (!quiz.live.show.contestants.is_empty()).then_some(quiz.live.lobby.marked.into());
    match (action, marked) {
        (BACK, _) => return quiz.go(Screen::ShowSetup, context),
        (MOUSE_JOINS, _) if quiz.live.show.seat_of(MOUSE).is_none() => join(quiz, MOUSE, context),
        (START, Some(_)) => return quiz.start_show(context),
        (NEXT_NAME, Some(seat)) => turn_name(quiz, seat, Button::Right, context),
        (SPELL, Some(seat)) => return spell(quiz, seat, context),
        (LEVEL, Some(seat)) => next_level(quiz, seat, context),
        (REMOVE, Some(seat)) => remove(quiz, seat),
        _ => {}
    }
    context.widgets.focus = START;
    Next::Stay
}

pub fn press_pad(quiz: &mut Quiz, pad: Pad, button: Button, context: &mut Context) -> Next {
    let Some(seat) = quiz.live.show.seat_of(pad) else {
        join(quiz, pad, context);
        return Next::Stay;
    };
    quiz.live.lobby.marked = seat as u8;
    match (button, quiz.live.lobby.offers[seat]) {
        (Button::Left | Button::Right, _) => turn_name(quiz, seat, button, context),
        (Button::Up, _) => next_level(quiz, seat, context),
        (Button::Down, _) => next_portrait(quiz, seat, context),
        (Button::Fire, Offer::NewName) => return spell(quiz, seat, context),
        // That is a joystick's way back.
        (Button::Fire, Offer::Leaving) if quiz.live.show.contestants.len() == 1 => {
            return quiz.go(Screen::ShowSetup, context);
        }
        (Button::Fire, Offer::Leaving) => remove(quiz, seat),
        (Button::Fire, Offer::None) if seat == 0 && quiz.live.deaf == 0 => return quiz.start_show(context),
        (Button::Fire, Offer::None) => {}
    }
    Next::Stay
}

pub fn lose_pad(quiz: &mut Quiz, pad: Pad) -> Next {
    match quiz.live.show.seat_of(pad) {
        Some(seat) => remove(quiz, seat),
        None => {
            quiz.live.lobby.is_port_taken |=
                quiz.live.ports.parallel_port && Pad::PARALLEL_PORT.contains(&pad)
        }
    }
    Next::Stay
}

/// The first portrait that nobody has, from that one on and going round.
fn free_portrait(quiz: &Quiz, from: u8) -> Option<u8> {
    let is_free = |&portrait: &u8| quiz.live.show.contestants.iter().all(|other| other.portrait != portrait);
    (from..GUESTS.len() as u8).chain(0..from).find(is_free)
}

pub fn has_fire(contestant: &Contestant) -> bool {
    contestant.pad.0 < Pad::STICKS
}

fn guest(portrait: u8, context: &Context) -> Name {
    Name::unstored(context.assets.words.get(GUESTS[usize::from(portrait)]))
}

fn join(quiz: &mut Quiz, pad: Pad, context: &mut Context) {
    let Some(portrait) = free_portrait(quiz, 0) else { return };
    let seat = quiz.live.show.contestants.len();
    (quiz.live.lobby.marked, quiz.live.lobby.guest_levels[seat]) = (seat as u8, Level::Normal);
    let _ = quiz.live.show.contestants.push(Contestant::new(pad, portrait, guest(portrait, context)));
    // Someone who joins by pressing fire twice doesn't mean to start.
    quiz.live.ignore_pads(FRAMES, context);
    context.play(Sound::Blip);
}

fn remove(quiz: &mut Quiz, seat: usize) {
    quiz.live.show.contestants.remove(seat);
    let lobby = &mut quiz.live.lobby;
    lobby.offers = [Offer::None; MAX_PLAYERS];
    for later in seat + 1..MAX_PLAYERS {
        lobby.guest_levels[later - 1] = lobby.guest_levels[later];
    }
    lobby.marked = quiz.live.show.contestants.len().saturating_sub(1) as u8;
}

fn next_level(quiz: &mut Quiz, seat: usize, context: &mut Context) {
    let contestant = &mut quiz.live.show.contestants[seat];
    contestant.level = contestant.level.next();
    if contestant.name.id != 0 {
        contestant.level.keep(&mut context.store.records, contestant.name.id);
    } else {
        quiz.live.lobby.guest_levels[seat] = contestant.level;
    }
}

fn next_portrait(quiz: &mut Quiz, seat: usize, context: &Context) {
    let Some(portrait) = free_portrait(quiz, quiz.live.show.contestants[seat].portrait) else { return };
    let contestant = &mut quiz.live.show.contestants[seat];
    contestant.portrait = portrait;
    if contestant.name.id == 0 {
        contestant.name = guest(portrait, context);
    }
}

fn turn_name(quiz: &mut Quiz, seat: usize, direction: Button, context: &Context) {
    let (contestants, names) = (&mut quiz.live.show.contestants, &context.store.names.list);
    let (offer, own) = (&mut quiz.live.lobby.offers[seat], &contestants[seat]);
    // Without a fire button, the offers would be of no use.
    let count = 1 + names.len() + if has_fire(own) { 2 } else { 0 };
    let mut place = match *offer {
        Offer::None => names.iter().position(|name| name.id == own.name.id).map_or(0, |place| place + 1),
        _ => names.len() + *offer as usize,
    };
    let stored = loop {
        place = (if direction == Button::Right { place + 1 } else { place + count - 1 }) % count;
        let stored = names.get(place.wrapping_sub(1));
        if stored.is_none_or(|name| contestants.iter().all(|other| other.name.id != name.id)) {
            break stored;
        }
    };
    *offer = [Offer::None, Offer::NewName, Offer::Leaving][place.saturating_sub(names.len())];
    let own = &mut contestants[seat];
    own.name = stored.copied().unwrap_or_else(|| guest(own.portrait, context));
    own.level = match stored {
        Some(name) => Level::of(&context.store.records, name.id),
        None => quiz.live.lobby.guest_levels[seat],
    };
}

fn spell(quiz: &mut Quiz, seat: usize, context: &mut Context) -> Next {
    if context.store.names.list.is_full() {
        return context.tell(Word::NamesFull, MAX_NAMES as u32, 0);
    }
    quiz.live.lobby.offers[seat] = Offer::None;
    spelling::open_new(quiz, quiz.live.show.contestants[seat].level, context)
}

/// The seat whose name is being spelled, from 1.
pub fn naming_seat_number(quiz: &Quiz) -> u32 {
    u32::from(quiz.live.lobby.marked) + 1
}

/// Whether someone else has the stored name with that id.
pub fn is_another_players(quiz: &Quiz, id: u16) -> bool {
    let seat = quiz.live.show.contestants.iter().position(|contestant| contestant.name.id == id);
    seat.is_some_and(|seat| seat != quiz.live.lobby.marked.into())
}

/// Gives the name that has been spelled to its seat.
pub fn take_name(quiz: &mut Quiz, name: Name, context: &mut Context) -> Next {
    let contestant = &mut quiz.live.show.contestants[usize::from(quiz.live.lobby.marked)];
    (contestant.name, contestant.level) = (name, Level::of(&context.store.records, name.id));
    quiz.live.ignore_pads(FRAMES, context);
    quiz.go(Screen::Lobby, context)
}

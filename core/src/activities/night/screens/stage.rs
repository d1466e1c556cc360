//! How a question of the night looks, before and after its answer shows.

use super::guesses::{self, Place};
use super::question::{self, CHARACTERS, END_TURN, GUESSES, MARK, PLAY_CLIP, SKIP, TAKE_BACK, TYPING};
use super::{CONTINUE, Host, PREVIOUS};
use crate::activities::View;
use crate::pack::question::{Kind, MAX_ANSWERS};
use crate::platform::colour::{BLACK, GREEN, RED, WHITE};
use crate::rules::night::Stage;
use crate::rules::night::answers::Seats;
use crate::rules::quiz::game::MAX_PLAYERS;
use crate::rules::quiz::show::entry::{direction_of, place_at};
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::answers::{self, ARROWS, BLACK_ON_WHITE, KEYPAD, SHAPES, WHITE_ON_BLACK};
use crate::ui::{Action, Area, BACK, NO_ACTION, Size, Style, Ui};

/// Where the parts of the screen lie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// The answers stand in two rows.
    Grid,
    /// They lie as a pad points.
    Cross,
    /// A picture stands beside the question, and all else keeps to the first three pens.
    Picture,
}

struct Places {
    question: Area,
    time_bar: Area,
    /// All boxes together.
    middle: Area,
    corners: [Area; MAX_ANSWERS],
    /// From a box's corner.
    badge: Area,
    text: Area,
    prompt: Area,
}

const fn corner(column: u8, y: u8) -> Area {
    Area::new(column, y, 0, 0)
}

static PLACES: [Places; 3] = [
    Places {
        question: answers::QUESTION,
        time_bar: answers::TIME_BAR,
        middle: Area::new(1, 66, 78, 55),
        corners: [corner(1, 66), corner(41, 66), corner(1, 94), corner(41, 94)],
        badge: answers::BADGE,
        text: answers::TEXT,
        prompt: Area::new(1, 123, 63, 10),
    },
    Places {
        question: answers::QUESTION,
        time_bar: answers::TIME_BAR,
        middle: Area::new(1, 66, 78, 83),
        corners: [corner(21, 66), corner(1, 94), corner(41, 94), corner(21, 122)],
        badge: answers::BADGE,
        text: answers::TEXT,
        prompt: Area::new(1, 151, 63, 10),
    },
    Places {
        question: Area::new(40, 12, 40, 94),
        time_bar: Area::new(41, 106, 38, 2),
        middle: Area::new(1, 110, 78, 37),
        corners: [corner(1, 110), corner(41, 110), corner(1, 129), corner(41, 129)],
        badge: Area::new(0, 0, 6, 18),
        text: Area::new(6, 0, 33, 18),
        prompt: Area::new(1, 148, 63, 10),
    },
];

/// The answer to a number, while the guesses stand under it.
const ABOVE_GUESSES: Area = Area::new(1, 66, 78, 27);

fn places(host: &Host) -> &'static Places {
    &PLACES[host.screens.question.layout as usize]
}

/// Chooses the layout and the sizes of type.
pub fn lay_out(host: &mut Host) {
    let has_cross = host.uses_pads() && host.reader.question.kind != Kind::Open;
    host.screens.question.guesses = Place::of(host);
    let (state, question) = (&mut host.screens.question, &host.reader.question);
    state.layout = match (state.has_picture, has_cross) {
        (true, _) => Layout::Picture,
        (false, true) => Layout::Cross,
        (false, false) => Layout::Grid,
    };
    let places = &PLACES[state.layout as usize];
    let room = match state.guesses {
        _ if question.kind.has_options() => places.text,
        Place::UnderAnswer => ABOVE_GUESSES,
        _ => places.middle,
    };
    state.text_size = Size::fitting(question.text(), places.question);
    state.answer_size = (0..question.answers)
        .fold(Size::Large, |size, place| size.max(Size::fitting(question.answer(place), room)));
}

/// One style, or another beside a picture.
fn either(host: &Host, usual: Style, beside_picture: Style) -> Style {
    if host.screens.question.layout == Layout::Picture { beside_picture } else { usual }
}

pub fn draw<'a>(host: &'a Host, view: &View<'a>, ui: &mut Ui<'a>) {
    let (state, question, places) = (&host.screens.question, &host.reader.question, places(host));
    header(host, ui);
    let style = either(host, Style::WELL, WHITE_ON_BLACK).centred().sized(state.text_size);
    ui.quote(question.text(), state.serial).label(places.question, style, Word::Verbatim);
    let (left, whole) = question::countdown(host);
    let colour = if state.layout == Layout::Picture { WHITE } else { answers::bar_colour(left, whole) };
    ui.bar(places.time_bar, left, whole, colour);
    prompt(host, view, ui);
    let note = if question::is_revealed(host) { Word::Verbatim } else { Word::Blank };
    match state.layout {
        Layout::Grid => {
            ui.quote(question.note(), state.serial).label(Area::new(1, 134, 77, 27), Style::QUIET, note)
        }
        Layout::Cross => {}
        Layout::Picture => {
            host.pictures.present().draw(ui);
            ui.quote(question.note(), state.serial).label(Area::new(1, 158, 77, 27), Style::PLAIN, note);
        }
    }
    if state.layout != Layout::Picture && host.night.sheet.teams.len() <= MAX_PLAYERS {
        teams(host, ui);
    }
    buttons(host, ui);

    let is_asked = question::at_turn(host).is_some();
    let is_typing = question.kind == Kind::Number && is_asked;
    let has_boxes = question.kind.has_options() || (question.kind == Kind::Number && host.uses_pads());
    let lists_guesses = state.guesses == Place::UnderAnswer;
    ui.region(places.middle, u32::from(is_typing) + 2 * u32::from(has_boxes) + 4 * u32::from(lists_guesses));
    if has_boxes {
        (0..MAX_ANSWERS as u8).for_each(|number| answer_box(host, number, is_asked, ui));
    } else if is_typing {
        guess(host, ui);
    } else {
        let style = either(host, Style::new(GREEN, BLACK).with(Style::BEVEL), BLACK_ON_WHITE);
        match question.kind {
            _ if !question::is_revealed(host) => return ui.gap(places.middle),
            Kind::Number => ui.decimal(question.answer(0)),
            _ => ui.quote(question.answer(0), state.serial).word(Word::Blank).word(Word::Blank),
        };
        let area = if lists_guesses { ABOVE_GUESSES } else { places.middle };
        ui.label(area, style.centred().sized(state.answer_size), Word::Spread);
        if lists_guesses {
            guesses::draw_under_answer(host, ui);
        }
    }
}

fn header<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    let (night, round, style) =
        (&host.night, host.night.present_round(), either(host, Style::BAR, BLACK_ON_WHITE));
    let word = if question::is_tie_break(host) { Word::TieBreak } else { Word::QuestionOf };
    ui.number(u32::from(night.question.wrapping_sub(round.questions.start)) + 1)
        .number(round.questions.len() as u32);
    ui.label(Area::new(0, 0, 25, 12), style, word);
    let title =
        if round.title.is_empty() || word == Word::TieBreak { &night.sheet.title } else { &round.title };
    ui.quote(title, host.screens.question.serial).label(Area::new(25, 0, 41, 12), style, Word::Verbatim);
    let word = match host.reader.points {
        _ if word == Word::TieBreak => Word::Blank,
        1 | 2 => Word::OnePoint,
        _ => Word::Points,
    };
    ui.half_points(host.reader.points.into()).label(Area::new(66, 0, 14, 12), style.flush_right(), word);
}

/// The line that says what is to be done, or what has come of it, and the button for the sound.
fn prompt<'a>(host: &'a Host, view: &View<'a>, ui: &mut Ui<'a>) {
    let (question, teams, area) = (&host.reader.question, &host.night.sheet.teams, places(host).prompt);
    let word = if view.is_saving {
        Word::Saving
    } else if let Some(seat) = question::at_turn(host) {
        ui.quote(teams[seat].name.text(), seat as u32);
        Word::TeamAnswer
    } else if question::is_revealed(host) {
        outcome(host, ui)
    } else if host.uses_pads() && question.kind != Kind::Open {
        let done = host.answers.entries.iter().filter(|entry| entry.is_done()).count();
        ui.number(done as u32).number(teams.len() as u32);
        Word::HaveAnswered
    } else {
        match question.kind {
            _ if host.night.stage == Stage::Recalling => Word::WhatWasIt,
            _ if question::is_taken_down(host) => Word::AllHaveAnswered,
            Kind::Order => Word::GiveOrder,
            Kind::Number => Word::NearestWins,
            _ => Word::Blank,
        }
    };
    ui.label(area, either(host, Style::BRIGHT, Style::PLAIN), word);
    let clip = Area::new(64, area.rect().y as u8, 16, 10);
    match question.sound {
        0 => ui.gap(clip),
        _ if host.screens.question.has_clip => {
            ui.button(clip, BLACK_ON_WHITE.centred(), Word::PlayClip, PLAY_CLIP)
        }
        _ => ui.label(clip, Style::PLAIN, Word::NoClip),
    }
}

/// Who has won the question that shows, as far as that is known.
pub fn winners(host: &Host) -> Option<Seats> {
    match question::is_revealed(host) {
        false => None,
        true if question::is_tie_break(host) => Some(host.answers.winners(&host.reader.question)),
        true => host.night.winners(),
    }
}

/// Gives the arguments for the prompt of a revealed answer, and returns its word.
fn outcome<'a>(host: &'a Host, ui: &mut Ui<'a>) -> Word {
    let (question, teams) = (&host.reader.question, &host.night.sheet.teams);
    let Some(winners) = winners(host) else {
        if question.kind != Kind::Order {
            return Word::Blank;
        }
        for rank in 0..MAX_ANSWERS as u8 {
            ui.character(place_of_rank(host, rank).map_or(b' ', |place| b'1' + place));
        }
        return Word::RightOrder;
    };
    match (winners.iter().next(), winners.count()) {
        (None, _) => Word::HintNobody,
        (Some(seat), 1) => {
            ui.quote(teams[seat].name.text(), seat as u32);
            Word::GoesTo
        }
        (_, count) => {
            ui.number(count as u32).number(host.answers.asked.count() as u32);
            Word::GoesToSome
        }
    }
}

fn place_of_rank(host: &Host, rank: u8) -> Option<u8> {
    (0..host.reader.question.answers).find(|&place| host.reader.question.rank(place) == rank)
}

/// One of the four boxes. A revealed order stands sorted, and each answer keeps its badge.
fn answer_box<'a>(host: &'a Host, number: u8, is_a_button: bool, ui: &mut Ui<'a>) {
    let (state, question, places) = (&host.screens.question, &host.reader.question, places(host));
    let corner = places.corners[usize::from(number)];
    let (text, badge, is_revealed) =
        (places.text.at(corner), places.badge.at(corner), question::is_revealed(host));
    let place = match question.kind {
        Kind::Number => Some(number),
        Kind::Order if is_revealed => place_of_rank(host, number),
        _ if is_revealed => Some(number).filter(|&place| place == question.right),
        _ if state.layout == Layout::Cross => place_at(number, question.answers),
        _ => Some(number).filter(|&place| place < question.answers),
    };
    let Some(place) = place else {
        ui.gap(text);
        return ui.gap(badge);
    };
    let action = if is_a_button { 1 + place } else { NO_ACTION };
    let style = if is_revealed {
        either(host, answers::judged_style(true, state.answer_size), BLACK_ON_WHITE.sized(state.answer_size))
    } else {
        either(host, answers::text_style(place, state.answer_size), WHITE_ON_BLACK.sized(state.answer_size))
    };
    let direction = if question.kind == Kind::Number {
        let style = either(host, answers::text_style(place, Size::Large), WHITE_ON_BLACK.sized(Size::Large));
        ui.label(text, style, KEYPAD[usize::from(place)]);
        place
    } else {
        ui.quote(question.answer(place), state.serial << 2 | u32::from(place)).button(
            text,
            style,
            Word::Verbatim,
            action,
        );
        direction_of(place, question.answers)
    };
    ui.character(if host.uses_pads() { ARROWS[usize::from(direction)] } else { b'1' + place });
    let (style, word) =
        (answers::badge_style(place), if action == NO_ACTION { Word::Joined } else { Word::Badge });
    let style = either(host, style, BLACK_ON_WHITE.with(Style::LARGE));
    ui.character(SHAPES[usize::from(place)]).unmarked_button(badge, style, word, action);
}

/// The guess that the host is typing, above its characters for the mouse.
fn guess<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    let (top, seat) = (places(host).middle.rect().y as u8, question::at_turn(host).unwrap_or(0));
    ui.decimal(&host.answers.entries[seat].given).character(icon::BLOCK);
    ui.label(Area::new(24, top, 32, 20), WHITE_ON_BLACK.with(Style::LARGE), Word::JoinedFour);
    for (place, &character) in (0..).zip(CHARACTERS) {
        let area = Area::new(10, top + 23, 4, 14).right(5 * place);
        let word = if character == b'.' { Word::DecimalMark } else { Word::Verbatim };
        ui.character(character).button(area, either(host, Style::BAR, BLACK_ON_WHITE), word, TYPING + place);
    }
}

/// Up to six teams, each with its total, and whether it has answered or was right.
fn teams<'a>(host: &'a Host, ui: &mut Ui<'a>) {
    static TWO_ABREAST: [Area; 4] = [corner(1, 163), corner(41, 163), corner(1, 174), corner(41, 174)];
    static THREE_ABREAST: [Area; MAX_PLAYERS] =
        [corner(1, 163), corner(28, 163), corner(54, 163), corner(1, 174), corner(28, 174), corner(54, 174)];
    let (teams, winners, at_turn) = (&host.night.sheet.teams, winners(host), question::at_turn(host));
    // Only two abreast leave room for whole names.
    let (corners, columns): (&[Area], u8) =
        if teams.len() <= TWO_ABREAST.len() { (&TWO_ABREAST, 30) } else { (&THREE_ABREAST, 17) };
    for (seat, (team, &corner)) in teams.iter().zip(corners).enumerate() {
        let name = team.name.text();
        let shown = || &name[..name.len().min(usize::from(columns - 2))];
        ui.caption(Area::new(0, 0, columns, 10).at(corner), Style::BAR, shown);
        let (mark, style) = match winners {
            Some(winners) if winners.has(seat) => (icon::TICK, Style::new(GREEN, BLACK)),
            Some(_) if host.answers.asked.has(seat) => (icon::CROSS, Style::new(RED, BLACK)),
            _ if at_turn == Some(seat) => (icon::LEFT, Style::BAR_BRIGHT),
            _ if host.answers.entries[seat].is_done() => (b'!', Style::BAR),
            _ => (b' ', Style::BAR),
        };
        ui.character(mark).half_points(team.total());
        ui.label(Area::new(columns, 0, 8, 10).at(corner), style.flush_right(), Word::MarkAndScore);
    }
}

fn buttons(host: &Host, ui: &mut Ui) {
    let (is_revealed, at_turn) = (question::is_revealed(host), question::at_turn(host));
    let is_scored = question::is_live(host) && !question::is_tie_break(host);
    let mut button = |column: u8, columns: u8, word: Word, action: Action| {
        let area = Area::new(column, 186, columns, 14);
        if word == Word::Blank {
            ui.gap(area)
        } else {
            ui.button(area, either(host, Style::BUTTON, BLACK_ON_WHITE.centred()), word, action)
        }
    };
    button(0, 14, Word::BookMenu, BACK);
    button(14, 14, Word::StepBack, PREVIOUS);
    if is_revealed {
        let has_list = host.screens.question.guesses == Place::OwnScreen;
        button(28, 16, if has_list { Word::GuessesButton } else { Word::Blank }, GUESSES);
        button(44, 16, if is_scored { Word::MarkButton } else { Word::Blank }, MARK);
    } else {
        button(28, 16, Word::Skip, SKIP);
        let has_begun = question::is_taken_down(host)
            && (host.answers.latest().is_some() || host.reader.question.kind == Kind::Number);
        button(44, 16, if has_begun { Word::TakeBack } else { Word::Blank }, TAKE_BACK);
    }
    match at_turn {
        Some(_) if host.reader.question.kind == Kind::Number => button(60, 20, Word::Done, END_TURN),
        Some(_) => button(60, 20, Word::NoAnswer, END_TURN),
        None if is_revealed || (host.night.stage == Stage::Asking && !question::is_live(host)) => {
            button(60, 20, Word::Continue, CONTINUE);
        }
        None => button(60, 20, Word::ShowAnswer, CONTINUE),
    }
}

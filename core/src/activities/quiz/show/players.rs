//! The host and the players at the bottom of the stage: who has answered, what, and what that has won.

use super::phase::Phase;
use super::{HURRY, Quiz};
use crate::pack::picture::{PORTRAIT, Pose};
use crate::pack::question::{Kind, MAX_ANSWERS};
use crate::platform::colour::{BLACK, GREEN, NIGHT};
use crate::rules::quiz::show::Contestant;
use crate::rules::quiz::show::entry::direction_of;
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::answers::{COLOURS, SHAPES};
use crate::ui::{Area, Size, Style, Ui};

const TOP: u8 = 150;
/// The columns that the players share, beside the host.
const FIRST_COLUMN: u8 = 12;
const COLUMNS: u8 = 66;
/// So many fit under the narrowest name.
const MAX_DOTS: u8 = 9;

/// The first column of each of so many players, and how many each has.
pub fn place(number: usize, players: usize) -> (u8, u8) {
    let width = [17, 17, 17, 17, 16, 13, 11][players];
    (FIRST_COLUMN + (COLUMNS - width * players as u8) / 2 + width * number as u8, width)
}

/// As much of a name as fits a label of that width.
pub fn short_name(contestant: &Contestant, columns: u8) -> &[u8] {
    let name = contestant.name.text();
    &name[..name.len().min(usize::from(columns - 2))]
}

pub fn draw<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let (live, contestants) = (&quiz.live, &quiz.live.show.contestants);
    let pose = match live.phase {
        Phase::Chosen => Pose::Waiting,
        // He turns a moment after the last press, since drawing him would hold up the answer to it.
        Phase::Suspense if live.time > 0 => Pose::Waiting,
        Phase::Verdict if contestants.iter().any(|contestant| contestant.is_right) => Pose::Cheering,
        Phase::Verdict | Phase::Missed => Pose::Dismayed,
        _ => Pose::Asking,
    };
    ui.image(Area::new(0, TOP + 2, 12, 48), &quiz.cast, quiz.cast.host(pose));
    for (seat, contestant) in contestants.iter().enumerate() {
        let is_at_turn = seat == live.at_turn && matches!(live.phase, Phase::Picking | Phase::Alone);
        let [high, low] = live.players_scene.to_be_bytes();
        let presses = (contestant.entry.given.len() as u8) << 1 | u8::from(is_at_turn);
        let key = u32::from_be_bytes([high, low, presses, progress(quiz, contestant)]);
        ui.group(key, |ui| player(quiz, seat, is_at_turn, ui));
    }
}

fn player<'a>(quiz: &'a Quiz, seat: usize, is_at_turn: bool, ui: &mut Ui<'a>) {
    let contestants = &quiz.live.show.contestants;
    let (contestant, (column, width)) = (&contestants[seat], place(seat, contestants.len()));
    let corner = Area::new(column + (width - 11) / 2 - u8::from(width > 11), TOP, 0, 0);
    ui.image(Area::of(PORTRAIT).right(3).at(corner), &quiz.cast, quiz.cast.portrait(contestant.portrait));
    marks(quiz, seat, Area::new(0, 0, 3, 16).at(corner), ui);
    let line = Area::new(column + 1, TOP + 32, width, 9);
    ui.quote(short_name(contestant, width), 0);
    ui.label(line, if is_at_turn { Style::CHIP } else { Style::PLAIN.centred() }, Word::Verbatim);
    points(quiz, contestant, line.down(9), ui);
}

/// How far someone has got with an answer, without anything of what it is.
pub fn progress(quiz: &Quiz, contestant: &Contestant) -> u8 {
    let entry = &contestant.entry;
    match (entry.is_done(), quiz.dealer.question.kind) {
        (true, _) => b'!',
        _ if entry.row.is_some() => icon::RING,
        _ if entry.given.is_empty() => b' ',
        (_, Kind::Order) => b'0' + entry.given.len() as u8,
        _ => b'+',
    }
}

/// One for each character of a number that is still secret.
#[inline(always)]
pub fn dots(quiz: &Quiz, contestant: &Contestant) -> u8 {
    let is_secret = quiz.dealer.question.kind == Kind::Number
        && matches!(quiz.live.phase, Phase::Asking | Phase::Suspense);
    if is_secret { (contestant.entry.given.len() as u8).min(MAX_DOTS) } else { 0 }
}

/// Left of the portrait stand the choice, and below that whether it is right.
fn marks(quiz: &Quiz, seat: usize, area: Area, ui: &mut Ui) {
    let (live, question) = (&quiz.live, &quiz.dealer.question);
    let contestant = &live.show.contestants[seat];
    let is_shown = live.phase >= Phase::Chosen || (live.phase >= Phase::Asking && quiz.is_for_buzzer());
    let (mark, style) = match contestant.entry.given.first() {
        Some(&place) if is_shown && question.kind == Kind::Choice => {
            let direction = usize::from(direction_of(place, question.answers));
            (SHAPES[direction], Style::new(NIGHT, COLOURS[direction]))
        }
        _ if is_shown => (b' ', Style::PLAIN),
        _ => (progress(quiz, contestant), Style::PLAIN),
    };
    ui.character(mark).label(area, style.with(Style::LARGE), Word::Verbatim);
    let is_judged = if quiz.is_for_buzzer() {
        is_shown && contestant.entry.is_done() && (seat != live.at_turn || live.phase != Phase::Suspense)
    } else {
        live.phase >= Phase::Verdict
    };
    let (mark, style) = match is_judged {
        false => (b' ', Style::PLAIN),
        true if contestant.is_right => (icon::TICK, Style::GOOD),
        true => (icon::CROSS, Style::BAD),
    };
    ui.character(mark).label(area.down(16), style.with(Style::LARGE), Word::Verbatim);
}

/// The score, or in its place what has just been won or lost, the order that was given, or a number's dots.
fn points(quiz: &Quiz, contestant: &Contestant, area: Area, ui: &mut Ui) {
    let (phase, question) = (quiz.live.phase, &quiz.dealer.question);
    if let dots @ 1.. = dots(quiz, contestant) {
        return ui.repeated(icon::DISC, dots).label(area, Style::PLAIN.centred(), Word::Verbatim);
    }
    let shows_gain = matches!(phase, Phase::Verdict | Phase::Missed);
    let (style, word) = if phase == Phase::Chosen && question.kind == Kind::Order {
        for rank in 0..MAX_ANSWERS {
            let place = contestant.entry.given.get(rank);
            ui.character(
                place.map_or(b' ', |&place| SHAPES[usize::from(direction_of(place, question.answers))]),
            );
        }
        (Style::PLAIN, Word::JoinedFour)
    } else if shows_gain && contestant.gain != 0 {
        ui.number(contestant.gain.unsigned_abs());
        if contestant.gain > 0 { (Style::GOOD, Word::Gain) } else { (Style::BAD, Word::Loss) }
    } else {
        ui.number(contestant.score.into());
        (Style::BRIGHT, Word::Verbatim)
    };
    let size = if shows_gain && contestant.gain.unsigned_abs() > 9999 { Size::Small } else { Size::Wide };
    ui.label(area, style.centred().sized(size), word);
}

/// In place of the boxes: everyone's guess, and then the number above them.
pub fn draw_guesses<'a>(quiz: &'a Quiz, top: u8, ui: &mut Ui<'a>) {
    let (live, answer) = (&quiz.live, quiz.dealer.question.answer(0));
    let is_revealed = live.phase >= Phase::Verdict;
    let (style, word) =
        if is_revealed { (Style::new(GREEN, BLACK), Word::Spread) } else { (Style::BAR, Word::HintSuspense) };
    let area = Area::new(1, top, 78, 27);
    ui.decimal(answer);
    ui.unmarked_button(
        area,
        style.with(Style::BEVEL | Style::CENTRED).sized(Size::fitting(answer, area)),
        word,
        HURRY,
    );
    for (seat, contestant) in (0..).zip(&live.show.contestants) {
        let corner = Area::new(1 + 40 * (seat % 2), top + 29 + 18 * (seat / 2), 0, 0);
        let style = if is_revealed && contestant.is_right { Style::GOOD } else { Style::PLAIN };
        ui.quote(short_name(contestant, 15), 0).label(
            Area::new(0, 0, 15, 16).at(corner),
            style,
            Word::Verbatim,
        );
        ui.decimal(&contestant.entry.given);
        ui.label(Area::new(15, 0, 24, 16).at(corner), style.with(Style::LARGE), Word::Spread);
    }
}

//! The show's usual screen: a question above four boxes that lie as a joystick points, and the players below.

use super::phase::Phase;
use super::{HURRY, Quiz, players};
use crate::pack::question::{Kind, MAX_ANSWERS};
use crate::rules::quiz::show::entry::place_at;
use crate::rules::quiz::show::{Contestant, FRAMES, Round};
use crate::text::icon;
use crate::text::words::Word;
use crate::ui::answers::{self, ARROWS, BLACK_ON_WHITE, KEYPAD, SHAPES, WHITE_ON_BLACK};
use crate::ui::{Area, BACK, Size, Style, Ui};

const TOP: u8 = 66;
const MIDDLE: Area = Area::new(0, TOP, 80, 3 * answers::PITCH);
/// The corners that the boxes leave free.
pub const LEFT_CORNER: Area = Area::new(0, 0, 20, 27);
pub const RIGHT_CORNER: Area = LEFT_CORNER.right(60);
pub const LAST_ROW: u8 = 2 * answers::PITCH;

/// In the order of the directions.
const BOXES: [Area; MAX_ANSWERS] = [
    Area::new(21, 0, 0, 0),
    Area::new(1, answers::PITCH, 0, 0),
    Area::new(41, answers::PITCH, 0, 0),
    Area::new(21, LAST_ROW, 0, 0),
];
const STAKES: [Word; MAX_ANSWERS] = [Word::StakeAll, Word::StakeQuarter, Word::StakeHalf, Word::StakeNothing];

/// A round's name, and its rules.
fn words_of(round: Round) -> (Word, Word) {
    match round {
        Round::Speed => (Word::SpeedRound, Word::SpeedRules),
        Round::Buzzer => (Word::BuzzerRound, Word::BuzzerRules),
        Round::Pick => (Word::PickRound, Word::PickRules),
        Round::Number => (Word::NumberRound, Word::NumberRules),
        Round::Final => (Word::FinalRound, Word::FinalRules),
    }
}

/// Whether anyone has chosen the answer at that place.
pub fn is_chosen(contestants: &[Contestant], place: u8) -> bool {
    contestants.iter().any(|contestant| contestant.entry.given.first() == Some(&place))
}

pub fn draw<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let live = &quiz.live;
    ui.group(live.scene.into(), |ui| {
        header(quiz, Style::BAR, ui);
        subject(quiz, ui);
    });
    let left = if live.phase.waits_for_players() { live.length - live.time } else { 0 };
    ui.bar(answers::TIME_BAR, left, live.length, answers::bar_colour(left, live.length));
    players::draw(quiz, ui);

    let shows_guesses = live.phase >= Phase::Chosen && quiz.dealer.question.kind == Kind::Number;
    ui.region(MIDDLE, u32::from(live.phase == Phase::Intro) + 2 * u32::from(shows_guesses));
    if live.phase == Phase::Intro {
        let (_, rules) = words_of(live.show.programme.round());
        return ui.unmarked_button(
            Area::new(2, TOP, 76, 80),
            Style::PLAIN.centred().with(Style::LARGE),
            rules,
            HURRY,
        );
    } else if shows_guesses {
        return players::draw_guesses(quiz, TOP, ui);
    }
    ui.group(live.scene.into(), |ui| boxes(quiz, TOP, ui));
    ui.group(u32::from(live.scene) << 8 | live.phase as u32, |ui| {
        hint(quiz, LEFT_CORNER.down(TOP), Style::BRIGHT, ui)
    });
    let word = if left > 0 { Word::Verbatim } else { Word::Blank };
    ui.number(left.div_ceil(FRAMES).into()).label(
        RIGHT_CORNER.down(TOP),
        Style::QUIET.centred().with(Style::LARGE),
        word,
    );
    pause_button(quiz, TOP, Style::QUIET, ui);
}

/// The round, and the question's topic.
pub fn header<'a>(quiz: &'a Quiz, style: Style, ui: &mut Ui<'a>) {
    let (live, programme) = (&quiz.live, &quiz.live.show.programme);
    let (left, right) = (Area::new(0, 0, 32, 12), Area::new(32, 0, 48, 12));
    if live.phase == Phase::Intro {
        ui.number(u32::from(programme.round_number) + 1).number(programme.rounds().into());
        ui.label(left, style, Word::RoundNumber);
    } else {
        ui.word(words_of(programme.round()).0).number(u32::from(programme.question_number) + 1);
        ui.number(programme.questions().into()).label(left, style, Word::RoundPlace);
    }
    if live.phase >= Phase::Asking {
        ui.quote(&quiz.dealer.topic().name, quiz.serial).label(right, style.flush_right(), Word::Verbatim);
    } else {
        ui.label(right, style, Word::Blank);
    }
}

/// What stands in the question's place.
fn subject<'a>(quiz: &'a Quiz, ui: &mut Ui<'a>) {
    let (live, question) = (&quiz.live, &quiz.dealer.question);
    let (word, size) = match live.phase {
        Phase::Intro => (words_of(live.show.programme.round()).0, Size::Large),
        Phase::Picking => {
            ui.text(live.show.contestants[live.at_turn].name.text());
            (Word::PickTopic, Size::Large)
        }
        Phase::Wagering => {
            ui.text(&quiz.dealer.topic().name);
            (Word::StakeOn, Size::Large)
        }
        Phase::Note => {
            ui.quote(question.note(), !quiz.serial);
            (Word::Verbatim, live.text_size)
        }
        _ => {
            ui.quote(question.text(), quiz.serial);
            (Word::Verbatim, live.text_size)
        }
    };
    let style = if (Phase::Asking..Phase::Note).contains(&live.phase) { Style::WELL } else { Style::PRESSED };
    ui.unmarked_button(answers::QUESTION, style.centred().sized(size), word, HURRY);
}

/// The four boxes, from a height on.
pub fn boxes<'a>(quiz: &'a Quiz, top: u8, ui: &mut Ui<'a>) {
    for (direction, corner) in (0..).zip(BOXES) {
        let (text, badge) = (answers::TEXT.at(corner).down(top), answers::BADGE.at(corner).down(top));
        let Some((word, size, mark)) = fill_box(quiz, direction, ui) else {
            ui.gap(text);
            ui.gap(badge);
            continue;
        };
        let (text_style, badge_style) = match mark {
            _ if quiz.live.shows_picture() => (WHITE_ON_BLACK.sized(size), BLACK_ON_WHITE.with(Style::LARGE)),
            Some(icon::CROSS) => (answers::judged_style(false, size), answers::BADGE_WRONG),
            Some(icon::TICK) => (answers::judged_style(true, size), answers::BADGE_RIGHT),
            Some(_) => (answers::text_style(direction, size), answers::BADGE_RIGHT),
            None => (answers::text_style(direction, size), answers::badge_style(direction)),
        };
        ui.unmarked_button(text, text_style, word, 1 + direction);
        ui.character(mark.unwrap_or(ARROWS[usize::from(direction)]))
            .character(SHAPES[usize::from(direction)]);
        ui.unmarked_button(badge, badge_style, Word::Joined, 1 + direction);
    }
}

/// Gives the arguments for the box in a direction, unless it is empty. Returns its word, the size of its
/// type, and any mark that takes the place of its arrow.
fn fill_box<'a>(quiz: &'a Quiz, direction: u8, ui: &mut Ui<'a>) -> Option<(Word, Size, Option<u8>)> {
    let (live, question) = (&quiz.live, &quiz.dealer.question);
    match live.phase {
        Phase::Picking => {
            let place = place_at(direction, live.offer.len() as u8)?;
            ui.quote(&quiz.dealer.topics.get(live.offer[usize::from(place)]).name, quiz.serial);
            return Some((Word::Verbatim, live.box_size, None));
        }
        Phase::Wagering => return Some((STAKES[usize::from(direction)], Size::Large, None)),
        _ if question.kind == Kind::Number => {
            return Some((KEYPAD[usize::from(direction)], Size::Large, None));
        }
        _ => {}
    }
    let (place, contestants) = (place_at(direction, question.answers)?, &live.show.contestants);
    let is_missed_by = |(seat, contestant): (usize, &Contestant)| {
        let is_judged = seat != live.at_turn || !matches!(live.phase, Phase::Alone | Phase::Suspense);
        is_judged && contestant.entry.given.first() == Some(&place)
    };
    let mark = match question.kind {
        _ if live.phase < Phase::Verdict => {
            (quiz.is_for_buzzer() && contestants.iter().enumerate().any(is_missed_by)).then_some(icon::CROSS)
        }
        Kind::Order => Some(b'1' + question.rank(place)),
        _ if place == question.right => Some(icon::TICK),
        _ => Some(is_chosen(contestants, place).then_some(icon::CROSS)?),
    };
    ui.quote(question.answer(place), quiz.serial);
    Some((Word::Verbatim, live.box_size, mark))
}

/// What the players are to do, or what the host says.
pub fn hint<'a>(quiz: &'a Quiz, area: Area, style: Style, ui: &mut Ui<'a>) {
    let (live, question, contestants) = (&quiz.live, &quiz.dealer.question, &quiz.live.show.contestants);
    let word = match (live.phase, question.kind) {
        (Phase::Asking, Kind::Number) => Word::HintNumber,
        (Phase::Asking, Kind::Order) => Word::HintOrder,
        (Phase::Asking, _) if question.sound != 0 => Word::HintListen,
        (Phase::Asking, _) => Word::HintAnswer,
        (Phase::Buzzing, _) => Word::HintBuzz,
        (Phase::Suspense | Phase::Chosen, _) => Word::HintSuspense,
        (Phase::Verdict | Phase::Note, _) => match contestants.iter().filter(|it| it.is_right).count() {
            0 => Word::HintNobody,
            right if right > 1 && right == contestants.len() => Word::HintAll,
            _ => Word::HintSome,
        },
        _ => Word::Blank,
    };
    let text = if live.phase == Phase::Alone {
        contestants[live.at_turn].name.text()
    } else {
        ui.assets.words.get(word)
    };
    ui.text(text).label(area, style.centred().sized(Size::fitting(text, area)), Word::Verbatim);
}

pub fn pause_button(quiz: &Quiz, top: u8, style: Style, ui: &mut Ui) {
    let word = if quiz.live.has_sticks { Word::PauseByFire } else { Word::Pause };
    ui.unmarked_button(LEFT_CORNER.down(top + LAST_ROW), style.centred(), word, BACK);
}

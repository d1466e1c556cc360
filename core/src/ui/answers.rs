//! How a question and its answers look in every game: large type, and a colour and a shape for each answer.

use super::{Area, Size, Style};
use crate::pack::question::{MAX_ANSWERS, Question};
use crate::platform::colour::{BLACK, GOLD, GREEN, RED, SKY, WHITE};
use crate::text::icon;
use crate::text::words::Word;

pub const QUESTION: Area = Area::new(1, 12, 78, 50);
pub const TIME_BAR: Area = Area::new(1, 62, 78, 3);
/// An answer is a badge with its text beside it. Both start from the answer's corner. Neither has a bevel, whose
/// calls of the system the players would wait for at each question.
pub const BADGE: Area = Area::new(0, 0, 6, 27);
pub const TEXT: Area = Area::new(6, 0, 32, 27);
/// From one row of answers to the next.
pub const PITCH: u8 = 28;

pub const COLOURS: [u8; MAX_ANSWERS] = [GOLD, SKY, RED, GREEN];
pub const SHAPES: [u8; MAX_ANSWERS] = [icon::STAR, icon::DISC, icon::DIAMOND, icon::SQUARE];
/// In the order of a pad's directions.
pub const ARROWS: [u8; MAX_ANSWERS] = [icon::UP, icon::LEFT, icon::RIGHT, icon::DOWN];
/// What the four boxes hold while pads enter a number.
pub const KEYPAD: [Word; MAX_ANSWERS] =
    [Word::KeypadLow, Word::KeypadMiddle, Word::KeypadHigh, Word::KeypadEnd];

/// Beside a picture, which has all other pens.
pub const WHITE_ON_BLACK: Style = Style::new(BLACK, WHITE);
pub const BLACK_ON_WHITE: Style = Style::new(WHITE, BLACK);

pub const BADGE_RIGHT: Style = Style::new(WHITE, BLACK).with(Style::LARGE);
pub const BADGE_WRONG: Style = Style::new(BLACK, RED).with(Style::LARGE);

pub fn text_style(number: u8, size: Size) -> Style {
    Style::new(COLOURS[usize::from(number)], BLACK).sized(size)
}

/// After the reveal, only the right answer keeps a colour, and that is always the same one.
pub fn judged_style(is_right: bool, size: Size) -> Style {
    if is_right { Style::new(GREEN, BLACK) } else { Style::new(BLACK, WHITE) }.sized(size)
}

pub fn badge_style(number: u8) -> Style {
    Style::new(BLACK, COLOURS[usize::from(number)]).with(Style::LARGE)
}

/// All answers have one size, so that none stands out.
pub fn common_size(question: &Question) -> Size {
    (0..question.answers)
        .fold(Size::Large, |size, place| size.max(Size::fitting(question.answer(place), TEXT)))
}

/// The colour of a bar of time, which warns in its last quarter.
pub fn bar_colour(left: u16, whole: u16) -> u8 {
    if left > whole / 4 { GREEN } else { RED }
}

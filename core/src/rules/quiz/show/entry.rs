//! What one player enters with four directions: a choice, an order, or a number.

use super::number::{self, Amount, MAX_DIGITS, MAX_TEXT};
use crate::pack::question::{Kind, Question};
use crate::platform::Button;
use heapless::Vec;

/// A number takes two presses for each character: the first picks a row here, and the second a column.
/// The fourth row clears the number or ends it.
const KEYPAD: [[u8; 4]; 3] = [*b"213.", *b"546-", *b"8790"];

/// The direction, as the number of its [`Button`], in which the answer at a place lies. Two lie left and right.
pub fn direction_of(place: u8, answers: u8) -> u8 {
    place + u8::from(answers == 2)
}

/// The place of the answer that lies in a direction, if one does.
pub fn place_at(direction: u8, answers: u8) -> Option<u8> {
    (0..answers).find(|&place| direction_of(place, answers) == direction)
}

/// An answer that is being entered.
#[derive(Clone)]
pub struct Entry {
    /// The places that have been chosen, or the characters of a number.
    pub given: Vec<u8, MAX_TEXT>,
    /// The row of the keypad, between the two presses of a character.
    pub row: Option<u8>,
    /// The frame in which it was finished.
    pub time: Option<u16>,
}

impl Entry {
    /// Before the first press.
    pub const EMPTY: Self = Self { given: Vec::new(), row: None, time: None };

    /// Takes back all presses.
    pub fn clear(&mut self) {
        self.given.clear();
        (self.row, self.time) = (None, None);
    }

    /// Whether it can no longer change.
    pub fn is_done(&self) -> bool {
        self.time.is_some()
    }

    /// Whether it is the right choice, or the right order.
    pub fn is_right(&self, question: &Question) -> bool {
        self.is_done()
            && match question.kind {
                Kind::Order => (0..).zip(&self.given).all(|(rank, &place)| question.rank(place) == rank),
                _ => self.given.first() == Some(&question.right),
            }
    }

    /// How far a guess is off. What has been typed counts, finished or not.
    #[inline(always)]
    pub fn distance(&self, answer: &[u8]) -> Option<Amount> {
        if self.has_digit() { Some(Amount::between(&self.given, answer)) } else { None }
    }

    fn has_digit(&self) -> bool {
        self.given.iter().any(u8::is_ascii_digit)
    }

    /// Takes a press at a time, for a question with so many answers. Returns whether it has changed anything.
    pub fn press(&mut self, button: Button, kind: Kind, answers: u8, time: u16) -> bool {
        let has_nothing_to_end = button == Button::Fire && self.row.is_none() && !self.has_digit();
        if self.is_done() || has_nothing_to_end {
            return false;
        }
        let is_done = match (kind, place_at(button as u8, answers).filter(|_| button != Button::Fire)) {
            (Kind::Number, _) => self.type_number(button),
            (Kind::Order, Some(place)) => self.add_to_order(place, answers),
            (_, Some(place)) => self.given.push(place).is_ok(),
            (_, None) => return false,
        };
        self.time = is_done.then_some(time);
        true
    }

    /// Pressing an answer again starts the order afresh with it. The last one needs no press.
    fn add_to_order(&mut self, place: u8, answers: u8) -> bool {
        if self.given.contains(&place) {
            self.given.clear();
        }
        let _ = self.given.push(place);
        if self.given.len() + 1 < answers.into() {
            return false;
        }
        let last = (0..answers).find(|other| !self.given.contains(other));
        self.given.extend(last);
        true
    }

    fn type_number(&mut self, button: Button) -> bool {
        let has_digit = self.has_digit();
        match (self.row.take(), button) {
            (_, Button::Fire) => return has_digit,
            (None, _) => self.row = Some(button as u8),
            (Some(row), _) => match KEYPAD.get(usize::from(row)) {
                Some(keys) => self.add_character(keys[button as usize]),
                None if button == Button::Up => self.given.clear(),
                None => return has_digit && button == Button::Down,
            },
        }
        false
    }

    /// Adds a digit, a minus or a point to a number, if it can stand there.
    pub fn add_character(&mut self, character: u8) {
        let fits = match character {
            b'-' => self.given.is_empty(),
            b'.' => !self.given.contains(&b'.'),
            _ => number::decimals(&self.given) < MAX_DIGITS,
        };
        if fits {
            let _ = self.given.push(character);
        }
    }
}

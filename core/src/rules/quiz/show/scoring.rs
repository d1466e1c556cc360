//! Who is right, and what that wins.

use super::number::{self, Amount};
use super::{Contestant, FRAMES, Round, Show};
use crate::pack::question::{Kind, Question};
use crate::store::level::Level;

/// For a right answer, and at most as much again for its speed.
const RIGHT: u16 = 100;
/// For the first of several to be right.
const FIRST: u16 = 50;
const BUZZER_HIT: u16 = 200;
const BUZZER_MISS: u16 = 100;
/// For the nearest guess, for the next among three or more, and on top for the very number.
const NEAREST: u16 = 200;
const NEXT_NEAREST: u16 = 100;
const EXACT: u16 = 100;

impl Contestant {
    /// Judges the answer of the one who has buzzed. A miss costs a child nothing.
    pub fn judge_alone(&mut self, question: &Question) {
        self.is_right = self.entry.is_right(question);
        if self.is_right {
            self.win(self.level.points(BUZZER_HIT));
        } else if self.level != Level::Child {
            self.lose(BUZZER_MISS);
        }
    }

    /// The show's one copy of what is inlined.
    #[inline(never)]
    fn distance(&self, answer: &[u8]) -> Option<Amount> {
        self.entry.distance(answer)
    }
}

impl Show {
    /// The frames that all have for a question.
    pub fn time_for(question: &Question) -> u16 {
        FRAMES
            * match question.kind {
                Kind::Number => 45,
                Kind::Order => 30,
                _ => 20,
            }
    }

    /// Judges a question that all have had. `picker` is the seat of whoever has picked its topic.
    pub fn judge_all(&mut self, question: &Question, picker: Option<usize>) {
        let mut wins = [0; super::MAX_PLAYERS];
        for (win, contestant) in wins.iter_mut().zip(&self.contestants) {
            *win = if question.kind == Kind::Number {
                self.points_for_guess(contestant, number::leading(question.answer(0)))
            } else {
                self.points_for_choice(contestant, question)
            };
        }
        let is_final = self.programme.round() == Round::Final;
        for (seat, (contestant, win)) in self.contestants.iter_mut().zip(wins).enumerate() {
            contestant.is_right = win > 0;
            if !is_final {
                contestant.win(contestant.level.points(if picker == Some(seat) { 2 * win } else { win }));
            } else if contestant.is_right {
                contestant.win(contestant.stake);
            } else {
                contestant.lose(contestant.stake);
            }
        }
    }

    fn points_for_choice(&self, contestant: &Contestant, question: &Question) -> u16 {
        let Some(time) = contestant.entry.time.filter(|_| contestant.entry.is_right(question)) else {
            return 0;
        };
        let is_earlier = |other: &Contestant| other.entry.is_right(question) && other.entry.time < Some(time);
        let is_first = self.contestants.len() > 1 && !self.contestants.iter().any(is_earlier);
        // A child reads more slowly.
        let used = if contestant.level == Level::Child { time / 2 } else { time };
        let limit = Self::time_for(question);
        let for_speed = u32::from(RIGHT) * u32::from(limit.saturating_sub(used)) / u32::from(limit);
        RIGHT + for_speed as u16 + if is_first { FIRST } else { 0 }
    }

    fn points_for_guess(&self, contestant: &Contestant, answer: &[u8]) -> u16 {
        let Some(distance) = contestant.distance(answer) else { return 0 };
        let distances = self.contestants.iter().filter_map(|other| other.distance(answer));
        match (distances.filter(|&other| other < distance).count(), self.contestants.len()) {
            _ if distance == Amount::ZERO => NEAREST + EXACT,
            (_, 1) if distance > Amount::of(answer).tenth() => 0,
            (0, _) => NEAREST,
            (1, 3..) => NEXT_NEAREST,
            _ => 0,
        }
    }
}

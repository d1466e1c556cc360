//! What the teams say to one question, and who is right.

use crate::pack::question::{Kind, Question};
use crate::rules::quiz::show::entry::Entry;
use crate::rules::quiz::show::number::{self, Amount};
use crate::store::scoresheet::{MAX_TEAMS, Scoresheet};

/// Some of the teams: a bit for each seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seats(pub u32);

const _: () = assert!(MAX_TEAMS < u32::BITS as usize, "each team needs a bit");

impl Seats {
    /// No team.
    pub const NONE: Self = Self(0);

    /// The first so many.
    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    /// Whether that seat is among them.
    pub fn has(self, seat: usize) -> bool {
        self.0 >> seat & 1 != 0
    }

    /// With that seat if they lack it, and otherwise without it.
    pub fn toggled(self, seat: usize) -> Self {
        Self(self.0 ^ 1 << seat)
    }

    /// In the order of the seats.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = usize> {
        (0..MAX_TEAMS).filter(move |&seat| self.has(seat))
    }

    /// How many they are.
    pub fn count(self) -> usize {
        self.iter().count()
    }

    /// The same teams, after the one at that seat has left and those behind it have moved up.
    pub fn closed_up(self, seat: usize) -> Self {
        Self(self.0 & Self::first(seat).0 | self.0 >> (seat + 1) << seat)
    }
}

/// The answers to the present question.
pub struct Answers {
    /// Who answers: all teams, or those of a tie.
    pub asked: Seats,
    /// The seat of the team at turn. Every widget asks for it, and finding it among 24 takes long.
    turn: usize,
    /// By seat.
    pub entries: [Entry; MAX_TEAMS],
}

impl Answers {
    /// All zeros.
    pub const EMPTY: Self = Self { asked: Seats::NONE, turn: 0, entries: [Entry::EMPTY; MAX_TEAMS] };

    /// Starts afresh, with some teams.
    pub fn open(&mut self, asked: Seats) {
        self.asked = asked;
        self.entries.iter_mut().for_each(Entry::clear);
        self.find_turn(0);
    }

    /// The team whose answer the host takes down next.
    pub fn at_turn(&self) -> Option<usize> {
        Some(self.turn).filter(|&seat| seat < MAX_TEAMS)
    }

    /// Gives the turn to the first team that is asked, from a seat on.
    fn find_turn(&mut self, first: usize) {
        self.turn = (first..MAX_TEAMS).find(|&seat| self.asked.has(seat)).unwrap_or(MAX_TEAMS);
    }

    /// Ends the answer of the team at turn, with a choice or with what has been typed.
    pub fn take_down(&mut self, choice: Option<u8>) {
        if let Some(seat) = self.at_turn() {
            self.entries[seat].given.extend(choice);
            self.entries[seat].time = Some(0);
            self.find_turn(seat + 1);
        }
    }

    /// Where the answer is a whole number, `10.080` or `10,080` means thousands, though `0.125` doesn't. Drops that
    /// mark from the guess of the team at turn.
    pub fn drop_thousands_mark(&mut self, question: &Question) {
        let Some(seat) = self.at_turn() else { return };
        let guess = &mut self.entries[seat].given;
        if let Some(mark) = guess.iter().position(|&character| character == b'.')
            && matches!(guess.len() - mark, 4 | 7)
            && guess[..mark].iter().any(|character| matches!(character, b'1'..=b'9'))
            && !number::leading(question.answer(0)).contains(&b'.')
        {
            guess.remove(mark);
        }
    }

    /// The team whose answer was taken down last.
    pub fn latest(&self) -> Option<usize> {
        self.asked.iter().rfind(|&seat| self.entries[seat].is_done())
    }

    /// Forgets that answer, and anything that has been typed for the next team.
    pub fn take_back(&mut self) {
        for seat in self.at_turn().into_iter().chain(self.latest()) {
            self.entries[seat].clear();
            self.turn = seat;
        }
    }

    /// Further off than any guess, for a team that has made none.
    fn distance(&self, seat: usize, question: &Question) -> Amount {
        self.entries[seat].distance(number::leading(question.answer(0))).unwrap_or(Amount::ENDLESS)
    }

    /// Those who are right, or nearest.
    pub fn winners(&self, question: &Question) -> Seats {
        let (mut winners, mut least) = (Seats::NONE, Amount::ENDLESS);
        for seat in self.asked.iter() {
            let distance = match question.kind {
                Kind::Number => self.distance(seat, question),
                _ if self.entries[seat].is_right(question) => Amount::ZERO,
                _ => Amount::ENDLESS,
            };
            if distance < least {
                (winners, least) = (Seats::NONE, distance);
            }
            if distance == least {
                winners = winners.toggled(seat);
            }
        }
        if least == Amount::ENDLESS { Seats::NONE } else { winners }
    }

    /// Puts each team ahead of those whose guess is further off.
    pub fn break_tie(&self, question: &Question, sheet: &mut Scoresheet) {
        for seat in self.asked.iter() {
            sheet.teams[seat].edge = sheet.teams[seat].edge.saturating_add(self.beaten_by(seat, question));
        }
    }

    /// Takes back what [`break_tie`](Self::break_tie) has done.
    pub fn restore_tie(&self, question: &Question, sheet: &mut Scoresheet) {
        for seat in self.asked.iter() {
            sheet.teams[seat].edge = sheet.teams[seat].edge.saturating_sub(self.beaten_by(seat, question));
        }
    }

    /// How many teams were further off than one.
    fn beaten_by(&self, seat: usize, question: &Question) -> u8 {
        let own = self.distance(seat, question);
        self.asked.iter().filter(|&other| self.distance(other, question) > own).count() as u8
    }
}

//! A quiz night: where it has got to, and how the host moves it on and back.

pub mod answers;
pub(crate) mod reader;
pub(crate) mod record;
mod running_order;
#[cfg(test)]
mod tests;

pub use running_order::{Round, RunningOrder};

use crate::pack::night::MAX_ROUNDS;
use crate::store::scoresheet::{Ranking, Scoresheet};
use answers::Seats;
use heapless::Vec;

/// The outcomes of so many questions are remembered, for a host who goes back.
const MAX_OUTCOMES: usize = 128;
/// Ties are broken for so many places.
const PODIUM: u8 = 3;

/// How a round is run. They are in their stored order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The host takes each team's answer down.
    Live,
    /// The teams write their answers, and the host enters their totals.
    Paper,
    /// The teams answer with pads.
    Pads,
}

impl Way {
    const ALL: [Self; 3] = [Self::Live, Self::Paper, Self::Pads];
}

/// What the audience sees. They are in their stored order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// A round's title.
    Card,
    /// A question.
    Asking,
    /// The sheets are handed in.
    Collecting,
    /// A question once more, before its answer.
    Recalling,
    /// A question with its answer.
    Answer,
    /// The host enters what each sheet has scored.
    Totals,
    /// The standings after a round.
    Table,
    /// All rounds are over. Ties are broken, and then comes the podium.
    End,
}

impl Stage {
    const ALL: [Self; 8] = [
        Self::Card,
        Self::Asking,
        Self::Collecting,
        Self::Recalling,
        Self::Answer,
        Self::Totals,
        Self::Table,
        Self::End,
    ];

    /// Whether a question shows.
    pub fn has_question(self) -> bool {
        matches!(self, Self::Asking | Self::Recalling | Self::Answer)
    }
}

/// What has become of a question that was scored live, or skipped.
#[derive(Clone, Copy)]
struct Outcome {
    number: u16,
    /// `None` if it was skipped.
    winners: Option<Seats>,
}

/// A night in progress.
#[repr(C)]
pub struct Night {
    /// What shows.
    pub stage: Stage,
    /// From 0.
    pub round: u8,
    /// The question's number in the running order.
    pub question: u16,
    /// The time for an answer; 0 is no limit.
    pub seconds: u8,
    /// Teams that are tied within so many places from the top share their place.
    pub settled_places: u8,
    /// How many of the pack's spare questions have been asked.
    pub spares_used: u16,
    /// Its number in the season, or 0 before it is kept there.
    pub number: u32,
    ways: [Way; MAX_ROUNDS],
    /// The pack's rounds.
    pub order: RunningOrder,
    /// The teams and their scores.
    pub sheet: Scoresheet,
    /// The oldest first.
    outcomes: Vec<Outcome, MAX_OUTCOMES>,
}

impl Night {
    /// All zeros.
    pub const EMPTY: Self = Self {
        stage: Stage::Card,
        round: 0,
        question: 0,
        seconds: 0,
        settled_places: 0,
        spares_used: 0,
        number: 0,
        ways: [Way::Live; MAX_ROUNDS],
        order: RunningOrder::EMPTY,
        sheet: Scoresheet::EMPTY,
        outcomes: Vec::new(),
    };

    /// Starts afresh, at the first card and without a team.
    pub fn reset(&mut self) {
        (self.stage, self.round, self.question, self.number) = (Stage::Card, 0, 0, 0);
        (self.settled_places, self.spares_used, self.ways) = (0, 0, [Way::Live; MAX_ROUNDS]);
        self.sheet.rounds = self.order.rounds.len() as u8;
        self.sheet.teams.clear();
        self.outcomes.clear();
    }

    /// The one that is being played.
    pub fn present_round(&self) -> &Round {
        &self.order.rounds[usize::from(self.round)]
    }

    /// How the present round is run.
    pub fn way(&self) -> Way {
        self.ways[usize::from(self.round)]
    }

    /// Leaves a round's card. If the host has come back to that, the round goes on where it was.
    pub fn begin_round(&mut self, way: Way) {
        self.ways[usize::from(self.round)] = way;
        self.ask(self.question);
    }

    /// Goes one step on.
    pub fn advance(&mut self) {
        let (first, next) = (self.present_round().questions.start, self.question + 1);
        match (self.stage, self.way()) {
            (Stage::Card, way) => self.begin_round(way),
            (Stage::Asking, Way::Paper) => {
                self.outcomes.retain(|it| it.number != next - 1 || it.winners.is_some());
                self.ask(next);
            }
            (Stage::Asking | Stage::Recalling, _) => self.stage = Stage::Answer,
            (Stage::Collecting, _) => self.recall_from(first),
            (Stage::Answer, Way::Paper) => self.recall_from(next),
            (Stage::Answer, _) => self.ask(next),
            (Stage::Totals, _) => self.stage = Stage::Table,
            (Stage::Table, _) if usize::from(self.round) + 1 < self.order.rounds.len() => {
                self.round += 1;
                (self.stage, self.question) = (Stage::Card, self.present_round().questions.start);
            }
            (Stage::Table | Stage::End, _) => self.stage = Stage::End,
        }
    }

    /// The number of the question that is likely to be put on the screen next. It may be past the last.
    pub fn next_question(&self) -> u16 {
        match self.stage {
            Stage::Card => self.question,
            Stage::Collecting => self.present_round().questions.start,
            _ => self.question + 1,
        }
    }

    /// Goes on without the present question. On paper, its answer is left out too.
    pub fn skip(&mut self) {
        if self.winners().is_none() {
            self.note(None);
        }
        match (self.stage, self.way()) {
            (Stage::Recalling | Stage::Answer, Way::Paper) => self.recall_from(self.question + 1),
            _ => self.ask(self.question + 1),
        }
    }

    /// Goes one step back. No score changes.
    pub fn go_back(&mut self) {
        let (first, end) = (self.present_round().questions.start, self.present_round().questions.end);
        match (self.stage, self.way()) {
            (Stage::Card, _) if self.round == 0 => {}
            (Stage::Card, _) => (self.round, self.stage) = (self.round - 1, Stage::Table),
            (Stage::Answer, Way::Paper) => self.stage = Stage::Recalling,
            (Stage::Asking | Stage::Answer, _) if self.question == first => self.stage = Stage::Card,
            (Stage::Asking | Stage::Answer, _) => self.ask(self.question - 1),
            (Stage::Recalling, _) => self.recall_before(self.question),
            (Stage::Totals, _) => self.recall_before(end),
            (Stage::Table, Way::Paper) => self.stage = Stage::Totals,
            (Stage::Collecting | Stage::Table, _) => self.ask(end - 1),
            (Stage::End, _) => {
                (self.stage, self.settled_places) = (Stage::Table, 0);
                self.sheet.teams.iter_mut().for_each(|team| team.edge = 0);
            }
        }
    }

    /// Goes to a question of the round, or to what follows the last. One that was scored live shows its answer.
    fn ask(&mut self, number: u16) {
        let is_on_paper = self.way() == Way::Paper;
        if number >= self.present_round().questions.end {
            self.stage = if is_on_paper { Stage::Collecting } else { Stage::Table };
            return;
        }
        self.question = number;
        self.stage = if is_on_paper || self.winners().is_none() { Stage::Asking } else { Stage::Answer };
    }

    /// Goes to the next question that the sheets answer.
    fn recall_from(&mut self, start: u16) {
        match (start..self.present_round().questions.end).find(|&number| self.outcome(number).is_none()) {
            Some(number) => (self.stage, self.question) = (Stage::Recalling, number),
            None => self.stage = Stage::Totals,
        }
    }

    fn recall_before(&mut self, end: u16) {
        match (self.present_round().questions.start..end).rfind(|&number| self.outcome(number).is_none()) {
            Some(number) => (self.stage, self.question) = (Stage::Answer, number),
            None => self.stage = Stage::Collecting,
        }
    }

    fn outcome(&self, number: u16) -> Option<&Outcome> {
        self.outcomes.iter().rfind(|outcome| outcome.number == number)
    }

    /// Who has won the present question, if it has been scored live.
    pub fn winners(&self) -> Option<Seats> {
        self.outcome(self.question)?.winners
    }

    fn note(&mut self, winners: Option<Seats>) {
        let number = self.question;
        self.outcomes.retain(|outcome| outcome.number != number);
        if self.outcomes.is_full() {
            self.outcomes.remove(0);
        }
        let _ = self.outcomes.push(Outcome { number, winners });
    }

    /// Gives the present question's half points to some teams, in place of those that had them.
    pub fn award(&mut self, winners: Seats, points: u16) {
        let before = self.winners().unwrap_or(Seats::NONE);
        for seat in 0..self.sheet.teams.len() {
            let score = self.sheet.teams[seat].scores[usize::from(self.round)];
            match (before.has(seat), winners.has(seat)) {
                (false, true) => self.sheet.set_score(seat, self.round, score.saturating_add(points)),
                (true, false) => self.sheet.set_score(seat, self.round, score.saturating_sub(points)),
                _ => {}
            }
        }
        self.note(Some(winners));
    }

    /// Deletes a team with all its scores.
    pub fn remove_team(&mut self, seat: usize) {
        self.sheet.teams.remove(seat);
        for winners in self.outcomes.iter_mut().filter_map(|outcome| outcome.winners.as_mut()) {
            *winners = winners.closed_up(seat);
        }
    }

    /// The best tie on the podium that hasn't been settled: how many teams are ahead of it, and who is in it.
    pub fn tie(&self, ranking: &Ranking) -> Option<(u8, Seats)> {
        (self.settled_places..PODIUM).find_map(|ahead| {
            let level = ranking.iter().filter(|standing| standing.ahead == ahead);
            let seats = level.fold(Seats::NONE, |seats, standing| seats.toggled(standing.seat.into()));
            (seats.count() > 1).then_some((ahead, seats))
        })
    }
}

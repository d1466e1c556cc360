//! The rules: whose turn it is, how hard the question is, and what an answer is worth.

use super::player::{Choice, Joker, Player};
use crate::pack::bank::DIFFICULTIES;
use crate::random::Random;

/// In one game.
pub const MAX_PLAYERS: usize = 6;
/// The fewest questions for each player.
pub const MIN_ROUNDS: u16 = 10;
/// The most questions for each player.
pub const MAX_ROUNDS: u16 = 30;

/// A tick is the step of the clock.
pub const TICKS_PER_SECOND: u16 = 10;
const POINTS_PER_STAR: u16 = 100;
/// The bonus for speed falls by `BONUS_STEP` each second, and is gone after `BONUS_SECONDS`.
const BONUS_STEP: u16 = 5;
const BONUS_SECONDS: u16 = 20;
/// Those who answer a shared question later have been reading all along, so all get the same bonus.
const SHARED_BONUS: u16 = 50;
const FINAL_DIFFICULTY: u8 = 4;
const TIE_BREAK_DIFFICULTY: u8 = 4;
/// After this many, the win is shared.
const TIE_BREAKS: u8 = 5;

/// The kinds of game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A point for each right answer.
    Classic,
    /// Points for difficulty and speed, a joker, and a final wager.
    Party,
    /// Everyone plays at once. Its rules are those of [`super::show`].
    Show,
}

impl Mode {
    /// The number of its table of high scores.
    pub fn table(self) -> usize {
        match self {
            Self::Classic => 0,
            Self::Party => 1,
            Self::Show => 2,
        }
    }
}

/// What the players have chosen for one game.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The kind of game.
    pub mode: Mode,
    /// How many players there are.
    pub players: u8,
    /// Everyone gets the same question.
    pub shared: bool,
    /// How many questions each gets, without the final and the tie-breaks.
    pub rounds: u16,
    /// The time for an answer; 0 is no limit.
    pub seconds: u8,
}

impl Rules {
    /// Tie-breaks aside.
    pub fn questions_needed(&self) -> u32 {
        let each = self.rounds + u16::from(self.mode == Mode::Party);
        u32::from(if self.shared { each } else { each * u16::from(self.players) })
    }
}

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The ordinary questions.
    Rounds,
    /// The players say what they stake on the final.
    Wagers,
    /// The question that the wagers are on.
    Final,
    /// A further question for those who share the lead.
    TieBreak,
}

/// What the game needs now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    /// A question of that difficulty.
    Question(u8),
    /// The stake of the player whose turn it is.
    Wager,
    /// Nothing more: it is over.
    Result,
}

/// A game in progress.
#[derive(Clone, Copy)]
pub struct Game {
    /// They stay for the whole game.
    pub rules: Rules,
    /// The first [`Rules::players`] are in use.
    pub seats: [Player; MAX_PLAYERS],
    /// How far it has got.
    pub stage: Stage,
    /// From 0.
    pub round: u16,
    /// The right answer is on show.
    pub revealed: bool,
    /// The seats that play this round, in order; how many they are; and whose turn it is.
    order: [u8; MAX_PLAYERS],
    playing: u8,
    turn: u8,
    ticks: u16,
    tie_breaks: u8,
    /// The wrong answer that a joker leaves standing.
    decoy: u8,
}

impl Game {
    /// All zeros.
    pub const EMPTY: Self = Self {
        rules: Rules { mode: Mode::Classic, players: 0, shared: false, rounds: 0, seconds: 0 },
        seats: [Player::NONE; MAX_PLAYERS],
        stage: Stage::Rounds,
        round: 0,
        revealed: false,
        order: [0; MAX_PLAYERS],
        playing: 0,
        turn: 0,
        ticks: 0,
        tie_breaks: 0,
        decoy: 0,
    };

    /// By seat.
    pub fn players(&self) -> &[Player] {
        &self.seats[..self.rules.players.into()]
    }

    fn players_mut(&mut self) -> &mut [Player] {
        &mut self.seats[..self.rules.players.into()]
    }

    /// The seat whose turn it is.
    pub fn seat(&self) -> u8 {
        self.order[usize::from(self.turn)]
    }

    /// The player whose turn it is.
    pub fn player(&self) -> &Player {
        &self.seats[usize::from(self.seat())]
    }

    fn player_mut(&mut self) -> &mut Player {
        let seat = self.seat();
        &mut self.seats[usize::from(seat)]
    }

    /// The leader's score.
    pub fn best_score(&self) -> u16 {
        self.players().iter().fold(0, |best, player| best.max(player.score))
    }

    /// How many players are ahead of that score.
    pub fn ahead_of(&self, score: u16) -> usize {
        self.players().iter().filter(|player| player.score > score).count()
    }

    /// How many players have the best score.
    pub fn leaders(&self) -> usize {
        let best = self.best_score();
        self.players().iter().filter(|player| player.score == best).count()
    }

    fn is_shared(&self) -> bool {
        self.rules.shared || self.stage == Stage::TieBreak
    }

    /// Whether more than one player answers the present question.
    pub fn is_contest(&self) -> bool {
        self.is_shared() && self.playing > 1
    }

    /// Begins the round that `round` and `stage` name, or whatever follows if they are over.
    pub(crate) fn begin_round(&mut self, random: &mut Random) -> Due {
        let is_party = self.rules.mode == Mode::Party;
        match self.stage {
            Stage::Rounds if self.round < self.rules.rounds => self.plan_block(random),
            Stage::Rounds if is_party => self.stage = Stage::Wagers,
            Stage::Wagers => self.stage = Stage::Final,
            Stage::Final | Stage::TieBreak if self.leaders() > 1 && self.tie_breaks < TIE_BREAKS => {
                self.stage = Stage::TieBreak;
                self.tie_breaks += 1;
            }
            _ => return Due::Result,
        }
        let least = if self.stage == Stage::TieBreak { self.best_score() } else { 0 };
        (self.playing, self.turn) = (0, 0);
        for seat in 0..self.rules.players {
            if self.seats[usize::from(seat)].score >= least {
                self.order[usize::from(self.playing)] = seat;
                self.playing += 1;
            }
        }
        random.shuffle(&mut self.order[..self.playing.into()]);
        self.begin_turn()
    }

    /// Each block holds every difficulty once. A short last block holds the same ones for everyone.
    fn plan_block(&mut self, random: &mut Random) {
        if !self.round.is_multiple_of(DIFFICULTIES as u16) {
            return;
        }
        let mut plan = [1, 2, 3, 4, 5];
        random.shuffle(&mut plan);
        let (length, shared) =
            (usize::from(self.rules.rounds - self.round).min(DIFFICULTIES), self.rules.shared);
        for player in self.players_mut() {
            if !shared {
                random.shuffle(&mut plan[..length]);
            }
            player.plan = plan;
        }
    }

    fn begin_turn(&mut self) -> Due {
        (self.revealed, self.ticks) = (false, 0);
        self.players_mut().iter_mut().for_each(|player| player.choice = Choice::None);
        match self.stage {
            Stage::Rounds => {
                let planned = self.player().plan[usize::from(self.round % DIFFICULTIES as u16)];
                let is_own = self.rules.mode == Mode::Party && !self.is_contest();
                Due::Question(if is_own { self.player().level.difficulty(planned) } else { planned })
            }
            Stage::Wagers => Due::Wager,
            Stage::Final => Due::Question(FINAL_DIFFICULTY),
            Stage::TieBreak => Due::Question(TIE_BREAK_DIFFICULTY),
        }
    }

    /// Goes on after a revealed answer or a wager.
    pub(crate) fn advance(&mut self, random: &mut Random) -> Due {
        if self.turn + 1 < self.playing {
            self.turn += 1;
            return self.begin_turn();
        }
        self.round += u16::from(self.stage == Stage::Rounds);
        self.begin_round(random)
    }

    /// Stakes so many quarters of the present player's score on the final.
    pub fn wager(&mut self, quarters: u8) {
        let player = self.player_mut();
        player.worth = player.stake(quarters);
    }

    /// Takes the present player's choice. Nothing is scored until the last one has chosen.
    pub fn choose(&mut self, choice: Choice, difficulty: u8, right: u8) {
        let worth = self.worth(difficulty);
        let player = self.player_mut();
        (player.choice, player.worth) = (choice, worth);
        if player.joker == Joker::Playing {
            player.joker = Joker::Spent;
        }
        if self.is_shared() && self.turn + 1 < self.playing {
            (self.turn, self.ticks) = (self.turn + 1, 0);
            return;
        }
        self.revealed = true;
        let is_final = self.stage == Stage::Final;
        for player in self.players_mut() {
            if player.choice == Choice::Answer(right) {
                player.score = player.score.saturating_add(player.worth);
            } else if is_final && player.choice != Choice::None {
                player.worth = player.worth.min(player.score);
                player.score -= player.worth;
            }
        }
    }

    /// What a right answer would win now.
    pub fn worth(&self, difficulty: u8) -> u16 {
        match self.stage {
            Stage::Final => self.player().worth,
            Stage::Rounds if self.rules.mode == Mode::Party => {
                let bonus = if self.is_contest() {
                    SHARED_BONUS
                } else {
                    BONUS_STEP * self.bonus_ticks_left().div_ceil(TICKS_PER_SECOND)
                };
                self.player().level.points(POINTS_PER_STAR * u16::from(difficulty) + bonus)
            }
            _ => 1,
        }
    }

    /// Whether the present player may halve a question that has so many answers.
    pub fn may_play_joker(&self, answers: u8) -> bool {
        let is_party_round = self.rules.mode == Mode::Party && self.stage == Stage::Rounds;
        is_party_round && !self.revealed && answers > 2 && self.player().joker == Joker::Unused
    }

    /// With a shared question, the player moves behind all who have no joker in play, so that
    /// they don't see what it leaves.
    pub(crate) fn play_joker(&mut self, answers: u8, right: u8, random: &mut Random) {
        if self.players().iter().all(|player| player.joker != Joker::Playing) {
            let wrong = random.below(u32::from(answers - 1)) as u8;
            self.decoy = wrong + u8::from(wrong >= right);
        }
        let seat = self.seat();
        self.player_mut().joker = Joker::Playing;
        if self.is_shared() {
            for turn in usize::from(self.turn) + 1..usize::from(self.playing) {
                self.order.swap(turn - 1, turn);
            }
        }
        if self.seat() != seat {
            self.ticks = 0;
        }
    }

    /// Whether someone else has played the joker, and answers later.
    pub fn has_joker_waiting(&self) -> bool {
        self.player().joker != Joker::Playing
            && self.players().iter().any(|player| player.joker == Joker::Playing)
    }

    /// Whether a joker has taken that answer away.
    pub fn is_struck_out(&self, place: u8, right: u8) -> bool {
        !self.revealed && place != right && place != self.decoy && self.player().joker == Joker::Playing
    }

    fn seconds_used(&self) -> u16 {
        self.ticks / TICKS_PER_SECOND
    }

    /// `None` if there is no limit.
    pub fn seconds_left(&self) -> Option<u16> {
        (self.rules.seconds > 0).then(|| u16::from(self.rules.seconds).saturating_sub(self.seconds_used()))
    }

    fn bonus_ticks_left(&self) -> u16 {
        (BONUS_SECONDS * TICKS_PER_SECOND).saturating_sub(self.ticks)
    }

    /// The ticks that are left of the time limit or else of the bonus for speed, and how many there were.
    pub fn countdown(&self) -> Option<(u16, u16)> {
        if self.rules.seconds > 0 {
            let limit = TICKS_PER_SECOND * u16::from(self.rules.seconds);
            return Some((limit.saturating_sub(self.ticks), limit));
        }
        let has_bonus = self.rules.mode == Mode::Party && self.stage == Stage::Rounds && !self.is_contest();
        has_bonus.then(|| (self.bonus_ticks_left(), BONUS_SECONDS * TICKS_PER_SECOND))
    }

    /// Whether the passing of time would change anything.
    pub fn is_clock_running(&self) -> bool {
        !self.revealed && self.countdown().is_some_and(|(left, _)| left > 0)
    }

    /// Returns whether the player has run out of time.
    pub fn pass_time(&mut self, ticks: u16) -> bool {
        self.ticks = self.ticks.saturating_add(ticks);
        self.seconds_left() == Some(0)
    }
}

//! Runs a game: joins its rules to the dealer, the screens and what is stored.

use super::{App, State};
use crate::pack::sound::Sound;
use crate::platform::{Io, Storage};
use crate::quiz::game::{Mode, Next, Stage};
use crate::quiz::night;
use crate::quiz::player::Choice;
use crate::screens::{self, Screen};
use crate::store::scores::Entry;
use crate::store::statistics;
use crate::text::words::Word;

impl App {
    /// Starts, or goes on with, the game whose rules and names are set.
    #[inline(never)]
    pub(crate) fn start_game(&mut self, io: &mut Io) {
        let State { game, dealer, store, random, is_playing, .. } = &mut self.state;
        *is_playing = true;
        dealer.forget_ahead();
        if game.rules.mode != Mode::Night {
            dealer.library.choose(&store.settings);
            dealer.begin(io.storage, Some(&store.records), random, &mut self.scratch);
        }
        let next = game.begin_round(random);
        self.follow(next, io);
    }

    pub(crate) fn resume_night(&mut self, io: &mut Io) {
        let State { game, dealer, store, .. } = &mut self.state;
        match night::resume(game, dealer, &store.records, io.storage, &mut self.scratch) {
            Some(bank) => {
                self.state.night_bank = bank;
                self.start_game(io);
            }
            None => self.tell(Word::NightPackMissing, 0, 0),
        }
    }

    #[inline(never)]
    pub(crate) fn choose(&mut self, choice: Choice) {
        let State { game, dealer, sound, has_worked_ahead, .. } = &mut self.state;
        game.choose(choice, dealer.question.difficulty(), dealer.question.right);
        if game.revealed {
            *has_worked_ahead = false;
            let is_any_right =
                game.players().iter().any(|player| player.choice == Choice::Answer(dealer.question.right));
            *sound = if is_any_right { Sound::Right } else { Sound::Wrong };
        }
        self.refocus();
    }

    /// Goes on after a revealed answer or a wager.
    #[inline(never)]
    pub(crate) fn play_on(&mut self, io: &mut Io) {
        self.count_answers();
        let next = self.state.game.advance(&mut self.state.random);
        self.follow(next, io);
    }

    /// Whether [`Self::work_ahead`] has anything to do.
    pub fn wants_to_work_ahead(&self) -> bool {
        !self.state.has_worked_ahead && matches!(self.state.screen, Screen::Question | Screen::Wager)
    }

    /// Gets the next screen ready while the players read this one. A slow platform calls it when no
    /// event is waiting. The game goes the same way without it.
    #[inline(never)]
    pub fn work_ahead(&mut self, io: &mut Io) {
        self.state.has_worked_ahead = true;
        if self.state.screen == Screen::Wager || self.state.game.revealed {
            self.read_next_question(io.storage);
        } else {
            screens::question::expect_feedback(&self.state.dealer.question, self.look.font(false), io.canvas);
        }
    }

    fn read_next_question(&mut self, storage: &mut dyn Storage) {
        let (mut game, mut random) = (self.state.game, self.state.random);
        let State { dealer, night_bank, .. } = &mut self.state;
        match game.advance(&mut random) {
            Next::Question(_) if game.rules.mode == Mode::Night => {
                dealer.fetch_ahead(*night_bank, game.round, storage, &mut self.scratch);
            }
            Next::Question(difficulty) => {
                _ = dealer.draw_ahead(difficulty, storage, random, &mut self.scratch)
            }
            Next::Wager | Next::Result => {}
        }
    }

    #[inline(never)]
    fn follow(&mut self, mut next: Next, io: &mut Io) {
        self.state.has_worked_ahead = false;
        let State { game, dealer, random, night_bank, serial, .. } = &mut self.state;
        while let Next::Question(difficulty) = next {
            if game.rules.mode != Mode::Night {
                if dealer.draw(difficulty, io.storage, random, &mut self.scratch).is_some() {
                    break;
                }
                // The questions have run out. Only a damaged pack does that before a tie-break.
                return if game.stage == Stage::TieBreak { self.finish() } else { self.return_to_title() };
            }
            if dealer.fetch(*night_bank, game.round, io.storage, &mut self.scratch).is_some() {
                break;
            }
            game.round += 1;
            next = game.begin_round(random);
        }
        match next {
            Next::Question(_) => {
                dealer.question.shuffle(random);
                *serial = serial.wrapping_add(1);
                self.stay_on(Screen::Question);
            }
            Next::Wager => self.stay_on(Screen::Wager),
            Next::Result => self.finish(),
        }
    }

    /// Goes to a screen without clearing it, if it shows already.
    pub(super) fn stay_on(&mut self, screen: Screen) {
        if self.state.screen == screen { self.refocus() } else { self.go(screen) }
    }

    #[inline(never)]
    fn count_answers(&mut self) {
        let State { game, dealer, store, .. } = &mut self.state;
        let question = &dealer.question;
        for player in game.players().iter().filter(|player| game.revealed && player.choice != Choice::None) {
            let is_right = player.choice == Choice::Answer(question.right);
            statistics::count_answer(
                &mut store.records,
                player.name.id,
                question.difficulty(),
                dealer.category().id,
                is_right,
            );
        }
    }

    /// Keeps what an unfinished game has to leave: its answers, and the place in the packs.
    #[inline(never)]
    pub(super) fn leave_game(&mut self) {
        if !core::mem::take(&mut self.state.is_playing) {
            return;
        }
        self.count_answers();
        let State { game, dealer, store, night_bank, .. } = &mut self.state;
        if game.rules.mode == Mode::Night {
            night::save(game, dealer, *night_bank, &mut store.records, &mut self.scratch);
        } else {
            dealer.end(&mut store.records, &mut self.scratch);
        }
    }

    pub(crate) fn end_night_early(&mut self) {
        self.count_answers();
        self.state.game.round += u16::from(self.state.game.revealed);
        self.finish();
    }

    #[inline(never)]
    fn finish(&mut self) {
        let State { game, dealer, store, night_bank, is_playing, .. } = &mut self.state;
        *is_playing = false;
        if game.rules.mode == Mode::Night {
            night::forget(&mut store.records, dealer.library.banks[*night_bank].id);
        } else {
            dealer.end(&mut store.records, &mut self.scratch);
        }
        for player in game.players() {
            let has_won = game.rules.players > 1 && player.score == game.best_score();
            statistics::count_game(&mut store.records, player.name.id, has_won);
            if let Some(table) = store.tables.get_mut(game.rules.mode as usize) {
                table.enter(&Entry {
                    name: player.name,
                    score: player.score,
                    questions: game.rules.rounds,
                    is_new: true,
                });
            }
        }
        self.commit();
        self.state.sound = Sound::Fanfare;
        self.go(Screen::Result);
    }
}

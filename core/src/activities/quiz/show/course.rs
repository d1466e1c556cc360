//! The course of a show: which phase follows which, and what a press does in each.

use super::super::screens::Screen;
use super::phase::Phase;
use super::{Quiz, lobby, pause, picture_stage, pillars, stage};
use crate::activities::{Context, Next};
use crate::pack::question::{Kind, MAX_ANSWERS};
use crate::pack::sound::Sound;
use crate::platform::{Button, Pad};
use crate::rules::quiz::game::Mode;
use crate::rules::quiz::show::{Contestant, FRAMES, Round, Show};
use crate::store::level::Level;
use crate::store::scores::Entry;
use crate::store::statistics;
use crate::text::words::Word;
use crate::ui::{Size, answers};

/// With fewer questions there is no show.
const FEWEST_QUESTIONS: u32 = 5;
/// How long the pads are ignored after one has hurried the show or buzzed, or after the time has run out.
const SETTLING: u16 = 20;
/// What each direction stakes, in quarters of the score.
const STAKES: [u8; MAX_ANSWERS] = [4, 1, 2, 0];

impl Quiz {
    /// Starts a show, or a rematch, for those who have joined.
    pub(super) fn start_show(&mut self, context: &mut Context) -> Next {
        let available = self.plan_show(context);
        if available < FEWEST_QUESTIONS {
            self.dealer.end(&mut context.store.records, &mut context.packs);
            return context.tell(Word::TooThin, FEWEST_QUESTIONS, available);
        }
        self.is_playing = true;
        self.live.has_sticks = self.live.show.contestants.iter().any(lobby::has_fire);
        context.store.tables.iter_mut().for_each(|table| table.forget_news());
        for contestant in &mut self.live.show.contestants {
            (contestant.score, contestant.earlier_score) = (0, 0);
        }
        self.forget_answers();
        self.screen = Screen::Show;
        context.widgets.clear();
        self.enter(Phase::Intro, context)
    }

    fn forget_answers(&mut self) {
        self.live.show.contestants.iter_mut().for_each(Contestant::forget_answer);
    }

    /// In frames.
    fn length_of(&self, phase: Phase) -> u16 {
        let (live, question) = (&self.live, &self.dealer.question);
        match phase {
            Phase::Intro if live.show.programme.round() == Round::Number => 12 * FRAMES,
            Phase::Intro => 6 * FRAMES,
            Phase::Picking => 15 * FRAMES,
            Phase::Wagering => 20 * FRAMES,
            Phase::Asking | Phase::Buzzing => Show::time_for(question),
            Phase::Alone if live.show.contestants[live.at_turn].level == Level::Child => 8 * FRAMES,
            Phase::Alone => 5 * FRAMES,
            Phase::Missed | Phase::Suspense | Phase::Chosen => 3 * FRAMES / 2,
            Phase::Verdict if question.kind == Kind::Choice => 3 * FRAMES,
            Phase::Verdict => 6 * FRAMES,
            // People read some 15 characters a second.
            Phase::Note => FRAMES + 3 * question.note().len() as u16,
            Phase::Standings | Phase::Podium => pillars::LENGTH,
        }
    }

    fn enter(&mut self, phase: Phase, context: &mut Context) -> Next {
        let layout = |quiz: &Self| (quiz.live.shows_picture(), quiz.live.phase.max(Phase::Note));
        let (before, was_picking) = (layout(self), self.live.phase == Phase::Picking);
        self.has_worked_ahead = false;
        (self.live.phase, self.live.time, self.live.length) = (phase, 0, self.length_of(phase));
        let (live, question) = (&mut self.live, &self.dealer.question);
        live.pausing = None;
        // These follow a press at once, and leave the question as it is.
        if matches!(phase, Phase::Alone | Phase::Suspense) {
            return Next::Stay;
        }
        live.scene = live.scene.wrapping_add(1);
        // A picked topic's question couldn't be read ahead, so there is no time to go through all the players.
        if !was_picking {
            live.players_scene = live.scene;
        }
        live.text_size = match phase {
            Phase::Note => Size::fitting(question.note(), answers::QUESTION),
            _ if live.shows_picture() => Size::fitting(question.text(), picture_stage::QUESTION),
            _ => Size::fitting(question.text(), answers::QUESTION),
        };
        if layout(self) != before {
            context.widgets.open(pillars::REMATCH);
        }
        Next::Stay
    }

    /// Takes the press of a pad, or the click of whoever plays by mouse.
    pub(super) fn take_press(&mut self, pad: Pad, button: Button, context: &mut Context) -> Next {
        let (live, question) = (&mut self.live, &self.dealer.question);
        let Some(seat) = live.show.seat_of(pad) else { return Next::Stay };
        let (kind, options) = match live.phase {
            // Those who have buzzed too late may still be hammering on fire.
            Phase::Alone if seat != live.at_turn => return Next::Stay,
            Phase::Buzzing if !live.show.contestants[seat].entry.is_done() => {
                return self.buzz(seat, context);
            }
            Phase::Buzzing => return pause::watch_press(self, pad, button, context),
            Phase::Picking if seat != live.at_turn => return pause::watch_press(self, pad, button, context),
            Phase::Picking => (Kind::Choice, live.offer.len() as u8),
            Phase::Wagering => (Kind::Choice, STAKES.len() as u8),
            Phase::Asking
                if button == Button::Fire && question.sound != 0 && question.kind != Kind::Number =>
            {
                context.play_clip();
                return pause::watch_press(self, pad, button, context);
            }
            Phase::Asking | Phase::Alone => (question.kind, question.answers),
            _ => {
                live.ignore_pads(SETTLING, context);
                return self.end_phase(context);
            }
        };
        if !live.show.contestants[seat].entry.press(button, kind, options, live.time) {
            return pause::watch_press(self, pad, button, context);
        }
        live.pausing.take_if(|(first, _)| *first == pad);
        // Every press sounds the same, and so gives nothing away.
        context.play(Sound::Blip);
        let is_done = |contestant: &Contestant| contestant.entry.is_done();
        if matches!(live.phase, Phase::Picking | Phase::Alone) || live.show.contestants.iter().all(is_done) {
            live.ignore_pads(SETTLING, context);
            return self.end_phase(context);
        }
        Next::Stay
    }

    fn buzz(&mut self, seat: usize, context: &mut Context) -> Next {
        self.live.at_turn = seat;
        self.live.ignore_pads(SETTLING, context);
        context.play(Sound::Buzzer);
        self.enter(Phase::Alone, context)
    }

    pub(super) fn run_out_of_time(&mut self, context: &mut Context) -> Next {
        if self.live.phase.waits_for_players() {
            self.live.ignore_pads(SETTLING, context);
        }
        self.end_phase(context)
    }

    /// Goes on to whatever follows the present phase.
    pub(super) fn end_phase(&mut self, context: &mut Context) -> Next {
        let (is_for_buzzer, live) = (self.is_for_buzzer(), &mut self.live);
        match live.phase {
            Phase::Intro => self.begin_question(context),
            Phase::Picking => {
                let place = live.show.contestants[live.at_turn].entry.given.first().copied().unwrap_or(0);
                let topic = self.dealer.topics.get(live.offer[usize::from(place)]).id;
                self.deal_and_ask(Some(topic), context)
            }
            Phase::Wagering => {
                for contestant in &mut live.show.contestants {
                    let chosen = contestant.entry.given.first();
                    contestant.wager(chosen.map_or(0, |&direction| STAKES[usize::from(direction)]));
                }
                self.ask_in_show(context)
            }
            Phase::Asking => self.enter(Phase::Suspense, context),
            Phase::Buzzing => self.give_verdict(context),
            Phase::Alone => {
                live.show.contestants[live.at_turn].entry.time.get_or_insert(live.time);
                self.enter(Phase::Suspense, context)
            }
            Phase::Suspense if is_for_buzzer => self.judge_buzzer(context),
            Phase::Suspense => self.enter(Phase::Chosen, context),
            Phase::Missed => {
                live.show.contestants[live.at_turn].gain = 0;
                self.enter(Phase::Buzzing, context)
            }
            Phase::Chosen => {
                let picker = (!live.offer.is_empty()).then_some(live.at_turn);
                live.show.judge_all(&self.dealer.question, picker);
                self.give_verdict(context)
            }
            Phase::Verdict if !self.dealer.question.note().is_empty() => self.enter(Phase::Note, context),
            Phase::Verdict | Phase::Note => self.end_question(context),
            Phase::Standings => {
                live.show
                    .contestants
                    .iter_mut()
                    .for_each(|contestant| contestant.earlier_score = contestant.score);
                self.enter(Phase::Intro, context)
            }
            Phase::Podium => {
                (live.time, context.widgets.focus) = (live.length, pillars::REMATCH);
                Next::Stay
            }
        }
    }

    fn begin_question(&mut self, context: &mut Context) -> Next {
        self.forget_answers();
        let (round, live) = (self.live.show.programme.round(), &mut self.live);
        live.offer.clear();
        if round == Round::Pick {
            let offer = self.dealer.topics.offer(context.random);
            if offer.len() > 1 {
                let size_of = |&place: &u8| Size::fitting(&self.dealer.topics.get(place).name, answers::TEXT);
                live.box_size = offer.iter().map(size_of).max().unwrap_or(Size::Small);
                (live.offer, live.at_turn) = (offer, live.show.last_place());
                self.serial = self.serial.wrapping_add(1);
                return self.enter(Phase::Picking, context);
            }
        }
        self.deal_and_ask(None, context)
    }

    fn deal_and_ask(&mut self, topic: Option<u32>, context: &mut Context) -> Next {
        if !self.deal(topic, context) {
            return self.finish_show(context);
        }
        self.serial = self.serial.wrapping_add(1);
        if self.live.show.programme.round() == Round::Final {
            self.enter(Phase::Wagering, context)
        } else {
            self.ask_in_show(context)
        }
    }

    /// A buzzer's round may have to make do with other kinds, which everyone answers.
    pub(super) fn is_for_buzzer(&self) -> bool {
        self.live.show.programme.round() == Round::Buzzer && self.dealer.question.kind == Kind::Choice
    }

    fn ask_in_show(&mut self, context: &mut Context) -> Next {
        self.forget_answers();
        self.live.box_size = answers::common_size(&self.dealer.question);
        if self.dealer.question.sound != 0 {
            context.play_clip();
        }
        self.enter(if self.is_for_buzzer() { Phase::Buzzing } else { Phase::Asking }, context)
    }

    /// After a miss the others may buzz, while more than one answer is left.
    fn judge_buzzer(&mut self, context: &mut Context) -> Next {
        let (contestants, question) = (&mut self.live.show.contestants, &self.dealer.question);
        contestants[self.live.at_turn].judge_alone(question);
        let open_answers =
            (0..question.answers).filter(|&place| !stage::is_chosen(contestants, place)).count();
        let may_go_on = open_answers > 1 && contestants.iter().any(|contestant| !contestant.entry.is_done());
        if contestants[self.live.at_turn].is_right || !may_go_on {
            return self.give_verdict(context);
        }
        context.play(Sound::Wrong);
        self.enter(Phase::Missed, context)
    }

    fn give_verdict(&mut self, context: &mut Context) -> Next {
        let (contestants, question) = (&self.live.show.contestants, &self.dealer.question);
        for contestant in contestants.iter().filter(|it| it.name.id != 0 && it.entry.is_done()) {
            let (records, topic) = (&mut context.store.records, self.dealer.topic().id);
            statistics::count_answer(
                records,
                contestant.name.id,
                question.difficulty(),
                topic,
                contestant.is_right,
            );
        }
        if question.sound != 0 {
            context.drop_clip();
        }
        context.play(if contestants.iter().any(|contestant| contestant.is_right) {
            Sound::Right
        } else {
            Sound::Wrong
        });
        self.enter(Phase::Verdict, context)
    }

    fn end_question(&mut self, context: &mut Context) -> Next {
        let programme = &mut self.live.show.programme;
        if programme.advance() {
            self.begin_question(context)
        } else if programme.is_over() {
            self.finish_show(context)
        } else {
            self.forget_answers();
            self.enter(Phase::Standings, context)
        }
    }

    fn finish_show(&mut self, context: &mut Context) -> Next {
        self.is_playing = false;
        let (show, store) = (&self.live.show, &mut *context.store);
        self.dealer.end(&mut store.records, &mut context.packs);
        let questions = show.programme.asked.into();
        for &Contestant { name, score, .. } in show.contestants.iter().filter(|_| questions > 0) {
            if name.id != 0 {
                let has_won = show.contestants.len() > 1 && show.ahead_of(score) == 0;
                statistics::count_game(&mut store.records, name.id, has_won);
            }
            store.tables[Mode::Show.table()].enter(&Entry { name, score, questions, is_new: true });
        }
        context.commit();
        if context.store.settings.is_music_off {
            context.play(Sound::Fanfare);
        }
        self.enter(Phase::Podium, context)
    }
}

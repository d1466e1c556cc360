//! Gets a show its questions, with their pictures and sounds.

use super::Quiz;
use super::phase::Phase;
use crate::activities::Context;
use crate::pack::bank::Special;
use crate::rules::quiz::show::{Programme, Round};

/// Clips that find no memory are passed over, but not without end.
const MOST_TRIES: u8 = 4;

impl Quiz {
    /// Readies the decks, plans the rounds, and returns how many questions there are.
    pub(super) fn plan_show(&mut self, context: &mut Context) -> u32 {
        let (dealer, store) = (&mut self.dealer, &*context.store);
        dealer.forget_ahead();
        dealer.topics.choose(context.packs.catalog, &store.settings);
        dealer.begin(&store.records, context.random, &mut context.packs);
        dealer.begin_specials(&store.records, context.random, &mut context.packs);
        let specials: u32 = Special::ALL.into_iter().map(|special| self.playable(special, context)).sum();
        let available = self.dealer.topics.count_chosen(context.packs.catalog, &store.settings) + specials;
        let numbers = self.playable(Special::Numbers, context);
        self.live.show.programme = Programme::new(self.live.cycles, available, numbers);
        available
    }

    fn playable(&self, special: Special, context: &Context) -> u32 {
        if special == Special::Sounds && !context.can_play_clips() {
            0
        } else {
            self.dealer.fresh_specials(special)
        }
    }

    /// The special deck that the programme asks for, if that has a question.
    fn wanted_special(&self, context: &Context) -> Option<Special> {
        self.live.show.programme.special().filter(|&special| self.playable(special, context) > 0)
    }

    /// Draws the next question, from a topic if one has been picked. Returns false if none is left.
    pub(super) fn deal(&mut self, topic: Option<u32>, context: &mut Context) -> bool {
        let is_dealt = (0..MOST_TRIES)
            .any(|tries| self.draw_for_show(topic, tries == 0, context) && self.load_clip(context));
        if is_dealt {
            self.dealer.question.shuffle(context.random);
            let (bank, offset) = (self.dealer.bank(), self.dealer.question.picture);
            self.live.has_picture = self.picture.load(bank, offset, &mut context.packs);
        }
        is_dealt
    }

    /// What the programme asks for, or else a choice in words, or else any kind.
    fn draw_for_show(&mut self, topic: Option<u32>, is_first_try: bool, context: &mut Context) -> bool {
        let (wanted, difficulty) =
            (self.wanted_special(context).filter(|_| is_first_try), self.live.show.difficulty());
        let (dealer, random, packs) = (&mut self.dealer, &mut *context.random, &mut context.packs);
        wanted.is_some_and(|special| dealer.draw_special(special, random, packs).is_some())
            || topic.is_some_and(|id| dealer.draw_from(id, difficulty, random, packs).is_some())
            || dealer.draw(difficulty, random, packs).is_some()
            || Special::ALL.into_iter().any(|special| {
                self.playable(special, context) > 0
                    && self.dealer.draw_special(special, context.random, &mut context.packs).is_some()
            })
    }

    /// Returns false if the question has a clip that can't be played.
    fn load_clip(&mut self, context: &mut Context) -> bool {
        let offset = self.dealer.question.sound;
        offset == 0 || (context.can_play_clips() && context.load_clip(self.dealer.bank(), offset))
    }

    /// Whether the next phase may begin a question.
    pub(super) fn is_last_before_question(&self) -> bool {
        match self.live.phase {
            Phase::Intro | Phase::Note => true,
            Phase::Verdict => self.dealer.question.note().is_empty(),
            _ => false,
        }
    }

    /// Reads the round's first or next question, and begins its picture.
    pub(in crate::activities::quiz) fn read_ahead_in_show(&mut self, context: &mut Context) {
        let present = self.live.show.programme.clone();
        let is_same_round = self.live.phase == Phase::Intro || self.live.show.programme.advance();
        if is_same_round {
            self.draw_ahead_for_show(context);
            let (bank, offset) = self.dealer.picture_ahead();
            self.picture.begin(bank, offset);
        }
        self.live.show.programme = present;
    }

    /// Reads what [`Self::draw_for_show`] would, unless that depends on the topic that a player picks.
    fn draw_ahead_for_show(&mut self, context: &mut Context) {
        let mut special = self.wanted_special(context);
        if special.is_none() && !self.dealer.has_choices_left() {
            special = Special::ALL.into_iter().find(|&special| self.playable(special, context) > 0);
        }
        if let Some(special) = special {
            self.dealer.draw_special_ahead(special, *context.random, &mut context.packs);
        } else if self.live.show.programme.round() != Round::Pick {
            self.dealer.draw_ahead(self.live.show.difficulty(), *context.random, &mut context.packs);
        }
    }
}

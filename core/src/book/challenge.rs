//! The end of a page: its check, riddle or fight at the stage that it has reached, and the ways on.

use super::adventure::{Layout, Play};
use super::check;
use super::code::{Entry, challenge, fight_flag, outcome};
use super::page::{Item, TAB, kind};
use super::state::slot;
use crate::catalog::{Reading, Wish};
use crate::pack::sound::Sound;
use crate::text::words::Word;

/// A fight's stages are this, and then this plus its outcome.
pub(super) const FIGHTING: i32 = 1;
/// From this round on, any fight can be given up.
const LONG_FIGHT: i32 = 20;

impl Play<'_> {
    #[inline(never)]
    pub(super) fn show_challenge(&mut self) -> Option<()> {
        let (challenge, stage) = (self.game.challenge(), self.game.state.get(slot::STAGE));
        if stage > 0 && challenge != challenge::RIDDLE {
            self.game.first = self.game.base.items;
        }
        match (challenge, stage) {
            (challenge::ATTRIBUTE | challenge::SKILL, 0) => self.offer_check(),
            (challenge::ATTRIBUTE | challenge::SKILL, _) => self.show_dice(),
            (challenge::RIDDLE, _) => self.show_riddle(stage),
            (challenge::FIGHT, 0) => self.say(kind::STAGE, Word::ToTheFight, FIGHTING),
            (challenge::FIGHT, _) => self.show_fight(stage - FIGHTING),
            (challenge::ENDING, 0) => self.say(kind::STAGE, Word::Continue, 1),
            (challenge::ENDING, _) => {
                self.game.page.window(0, 150);
                self.call(Entry::Closing)?;
                self.game.page.cut(self.game.page.bookmark());
                self.game.is_over = true;
            }
            (challenge::MOVE, _) => self.way_on(true),
            _ if self.game.page.last(kind::LINK).is_none() => {
                self.say(kind::BAD, Word::NoWayOn, 0);
                self.say(kind::UNDO, Word::TakeStepBack, 0);
            }
            _ => {}
        }
        if stage == 0 && self.game.state.get(slot::DETOUR) == challenge::NONE {
            self.game.page.repeat_all(kind::REFUSAL, kind::GO);
            self.game.page.repeat_all(kind::LINK, kind::GO);
        }
        Some(())
    }

    /// The choice that follows a challenge. After the story's own fight, the section goes on.
    #[inline(never)]
    fn way_on(&mut self, has_won: bool) {
        let way =
            self.game.page.last(if has_won { kind::WON } else { kind::LOST }).copied().unwrap_or(Item::NONE);
        if !self.game.page.text_of(&way).is_empty() {
            self.game.page.repeat(&way, kind::NARRATION);
        }
        let is_detour = self.game.state.get(slot::DETOUR) == challenge::FIGHT;
        self.say(if is_detour { kind::DO } else { kind::GO }, Word::Continue, way.value);
    }

    #[inline(never)]
    fn argument(&self, number: u16) -> i16 {
        self.game.state.get(slot::ARGUMENTS + number).clamp(-10_000, 10_000) as i16
    }

    /// With the modifier taken off.
    #[inline(never)]
    fn attributes(&self) -> [i16; 3] {
        [1, 2, 3].map(|number| self.argument(number) - self.argument(0))
    }

    #[inline(never)]
    fn dice(&self) -> [i16; 3] {
        [0, 1, 2].map(|place| self.game.state.get(slot::DICE + place) as i16)
    }

    fn is_skill_check(&self) -> bool {
        self.game.challenge() == challenge::SKILL
    }

    /// What is checked, and after it each attribute.
    #[inline(never)]
    fn label(&self, number: usize) -> Item {
        self.game
            .page
            .items
            .iter()
            .filter(|item| item.kind == kind::LABEL)
            .nth(number)
            .copied()
            .unwrap_or(Item::NONE)
    }

    fn offer_check(&mut self) {
        let attributes = self.attributes();
        let rolls = if self.is_skill_check() {
            check::passing_rolls(attributes, self.argument(4))
        } else {
            400 * attributes[0].clamp(0, 20) as u16
        };
        // Only what is certain shows as 0 or 100.
        let percent = ((rolls + 40) / 80).clamp((rolls > 0).into(), 99 + u16::from(rolls == 8000));
        self.game.page.repeat(&self.label(0), kind::HEADING);
        self.add_word(Word::RollDice, &Item::NONE, &[percent.into()]);
        self.game.page.close(kind::ROLL, 0);
    }

    pub(super) fn roll_check(&mut self) {
        for place in 0..if self.is_skill_check() { 3 } else { 1 } {
            let die = self.roll(1, 20);
            self.game.state.set(slot::DICE + place, die);
        }
        if self.is_skill_check() {
            let points = check::points_left(self.dice(), self.attributes(), self.argument(4));
            for place in 0..3 {
                let result = if place == 0 { points } else { points.map(check::quality) };
                let state = &mut self.game.state;
                state.set(state.get(slot::RESULTS + place) as u16, result.unwrap_or(0).into());
            }
        }
        self.game.state.set(slot::STAGE, 1);
    }

    fn show_dice(&mut self) {
        let (dice, attributes, is_skill) = (self.dice(), self.attributes(), self.is_skill_check());
        self.game.page.repeat(&self.label(0), kind::HEADING);
        for place in 0..if is_skill { 3 } else { 1 } {
            let cost = check::cost(dice[place], attributes[place]);
            self.game.page.close(kind::DIE, dice[place].into());
            self.add_word(
                Word::DieAgainst,
                &self.label(1 + place),
                &[dice[place].into(), attributes[place].into()],
            );
            let verdict = match cost {
                0 => Word::Succeeds,
                _ if is_skill => Word::DieCosts,
                _ => Word::Fails,
            };
            self.add_word(verdict, &Item::NONE, &[cost.into()]);
            self.game.page.close(kind::LINE, 0);
        }
        let points = if is_skill {
            check::points_left(dice, attributes, self.argument(4))
        } else {
            (dice[0] <= attributes[0]).then_some(0)
        };
        match check::double(dice).filter(|_| is_skill) {
            Some(1) => self.say(kind::LINE, Word::DoubleOne, 0),
            Some(20) => self.say(kind::LINE, Word::DoubleTwenty, 0),
            _ => {}
        }
        match points {
            Some(points) if is_skill => {
                self.add_word(Word::PassedWith, &Item::NONE, &[points.into(), check::quality(points).into()]);
                self.game.page.close(kind::GOOD, 0);
            }
            Some(_) => self.say(kind::GOOD, Word::Passed, 0),
            None => self.say(kind::BAD, Word::Failed, 0),
        }
        self.way_on(points.is_some());
    }

    /// The stage is the answer's number. The question follows from the state, so it is the same
    /// after loading or undoing.
    fn show_riddle(&mut self, stage: i32) {
        let [seed, difficulty, first, second] =
            [0, 1, 2, 3].map(|number| self.game.state.get(slot::ARGUMENTS + number) as u32);
        let wish = Wish { seed, difficulty: difficulty.clamp(1, 5) as u8, categories: [first, second] };
        let mut reading = Reading {
            question: &mut self.game.riddle,
            dictionary: self.dictionary,
            storage: self.storage,
            scratch: self.scratch,
        };
        if self.riddles.pose(&wish, &mut reading).is_none() {
            self.say(kind::MOOD, Word::NoRiddle, 0);
            return self.way_on(true);
        }
        let game = &mut *self.game;
        let question = &game.riddle;
        if stage > 0 {
            game.first = game.base.items;
        }
        game.page.add(question.text());
        game.page.close(kind::HEADING, 0);
        if stage == 0 {
            for place in 0..question.answers {
                game.page.add(question.answer(place));
                game.page.close(kind::STAGE, 1 + i32::from(place));
            }
            return;
        }
        let is_right = stage == 1 + i32::from(question.right);
        game.sound = if is_right { Sound::Right } else { Sound::Wrong };
        game.page.add(self.words.get(if is_right { Word::RiddleRight } else { Word::RiddleWrong }));
        game.page.add(question.answer(question.right));
        game.page.close(if is_right { kind::GOOD } else { kind::BAD }, 0);
        game.page.add(question.note());
        game.page.close(kind::MOOD, 0);
        self.way_on(is_right);
    }

    fn show_fight(&mut self, outcome: i32) {
        let game = &mut *self.game;
        game.layout = Layout::Fight;
        let hero = *game.fighter(game.foes);
        // Those who still stand come first, since a screen has room for few.
        for stands in [true, false] {
            for who in 0..game.fighters.len() {
                if game.stands(who) == stands {
                    let (fighter, life) = (*game.fighter(who), game.life(who));
                    game.page.add_word(&[1, TAB, 2, b' '], &fighter.name, &[life]);
                    game.page.add_bar(life, fighter.max_life, 12);
                    game.page.close(if who < game.foes { kind::FOE_LIFE } else { kind::ALLY_LIFE }, 0);
                }
            }
        }
        if outcome != 0 {
            let has_won = outcome == outcome::VICTORY;
            self.game.sound = if has_won { Sound::Fanfare } else { Sound::Wrong };
            self.say(kind::HEADING, if has_won { Word::Victory } else { Word::Defeat }, 0);
            return self.way_on(has_won);
        }
        self.say(kind::ATTACK, Word::Attack, 0);
        for (flag, levels, word, sign) in [
            (fight_flag::HERO_FEINTS, hero.feint, Word::Feint, 1),
            (fight_flag::HERO_BLOWS, hero.blow, Word::Blow, -1),
        ] {
            for level in 1..=if self.game.allows(flag) { levels.min(3) } else { 0 } {
                self.add_word(word, &Item::NONE, &[]);
                self.game.page.add(&b" III"[..=level as usize]);
                self.game.page.close(kind::ATTACK, sign * level);
            }
        }
        self.say(kind::FIGHT_OUT, Word::FightOut, 0);
        if self.game.allows(fight_flag::MAY_YIELD) || self.game.state.get(slot::ROUND) >= LONG_FIGHT {
            self.say(kind::YIELD, Word::Yield, 0);
        }
    }

    /// Ends the fight with that outcome, unless it is 0.
    #[inline(never)]
    pub(super) fn end_fight(&mut self, outcome: i32) {
        if outcome != 0 {
            self.game.state.set(slot::STAGE, FIGHTING + outcome);
            self.game.state.set(slot::OUTCOME, outcome);
        }
    }
}

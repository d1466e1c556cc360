//! The end of a page: its check, riddle or fight at the stage that it has reached, and the ways on.

use super::adventure::{Layout, Play};
use super::code::{Challenge, Entry};
use super::combat::{FightFlags, Fighter, Outcome, Stats};
use super::page::{Item, ItemKind, TAB};
use super::round::Manoeuvre;
use super::state::slot;
use super::{Failure, Result, check};
use crate::catalog::{Reading, Wish};
use crate::pack::sound::Sound;
use crate::text::icon;
use crate::text::words::Word;

/// The stage of any challenge that the player hasn't begun.
const OFFERED: i32 = 0;
/// The stage of a check after the roll, and of an ending once the closing text shows.
const DONE: i32 = 1;
/// The stage of a fight between its rounds. When it has ended, its [`Outcome`] is added.
pub(super) const FIGHTING: i32 = 1;
/// From this round on, any fight can be given up.
pub const LONG_FIGHT: i32 = 20;
/// Of a feint and of a forceful blow.
pub const MAX_MANOEUVRE_LEVEL: i32 = 3;
const LIFE_BAR_LENGTH: u16 = 12;
/// Beside a battlefield, the names need more of the row.
const SHORT_BAR_LENGTH: u16 = 6;
/// The closing text may list many things, and must leave room for the panel.
const MAX_CLOSING_ITEMS: usize = 150;

impl Play<'_> {
    pub(super) fn show_challenge(&mut self) -> Result {
        let challenge = self.game.challenge().ok_or(Failure::BadCode)?;
        let stage = self.game.state.get(slot::STAGE);
        if stage > OFFERED && challenge != Challenge::Riddle {
            self.game.first = self.game.challenge_start.items;
        }
        match (challenge, stage) {
            (Challenge::Attribute | Challenge::Skill, OFFERED) => self.offer_check(),
            (Challenge::Attribute | Challenge::Skill, _) => self.show_dice(),
            (Challenge::Riddle, _) => self.show_riddle(stage),
            (Challenge::Fight, _) if !self.game.has_both_sides() => return Err(Failure::BadCode),
            (Challenge::Fight, OFFERED) => self.say(ItemKind::Stage, Word::ToTheFight, FIGHTING),
            (Challenge::Fight, _) => self.show_fight(Outcome::decode(stage.wrapping_sub(FIGHTING)))?,
            (Challenge::Ending, OFFERED) => self.say(ItemKind::Stage, Word::Continue, DONE),
            (Challenge::Ending, _) => {
                self.game.page.window(0, MAX_CLOSING_ITEMS);
                self.call(Entry::Closing)?;
                self.game.page.cut(self.game.page.bookmark());
                self.game.is_over = true;
            }
            (Challenge::Move, _) => self.way_on(true),
            (Challenge::View, _) => self.call(Entry::View)?,
            (Challenge::Walk, _) => self.show_map()?,
            (Challenge::None, _) => {
                let is_way_on = |item: &Item| item.kind.is_choice() || item.kind.as_choice().is_some();
                if !self.game.page.items.iter().rev().any(is_way_on) {
                    self.say(ItemKind::Bad, Word::NoWayOn, 0);
                    self.say(ItemKind::Undo, Word::TakeStepBack, 0);
                }
            }
        }
        if stage == OFFERED && self.game.detour().is_none() {
            self.game.page.repeat_all(ItemKind::Refusal, ItemKind::Go);
            self.game.page.offer_links();
        }
        Ok(())
    }

    /// The choice that follows a challenge. After the story's own fight, the section goes on.
    fn way_on(&mut self, has_won: bool) {
        let way = self
            .game
            .page
            .last(if has_won { ItemKind::Won } else { ItemKind::Lost })
            .copied()
            .unwrap_or(Item::NONE);
        if !self.game.page.text_of(&way).is_empty() {
            self.game.page.repeat(&way, ItemKind::Narration);
        }
        let is_detour = self.game.detour() == Some(Challenge::Fight);
        self.say(if is_detour { ItemKind::Do } else { ItemKind::Go }, Word::Continue, way.value);
    }

    /// The value of a slot, held to a size at which no sum of a check overflows.
    fn check_value(&self, slot: u16) -> i16 {
        self.game.state.get(slot).clamp(-10_000, 10_000) as i16
    }

    /// With the modifier taken off.
    fn attributes(&self) -> [i16; 3] {
        [0, 1, 2].map(|place| self.check_value(slot::ATTRIBUTES + place) - self.check_value(slot::MODIFIER))
    }

    fn dice(&self) -> [i16; 3] {
        [0, 1, 2].map(|place| self.game.state.get(slot::DICE + place) as i16)
    }

    fn is_skill_check(&self) -> bool {
        self.game.challenge() == Some(Challenge::Skill)
    }

    /// What is checked, and after it each attribute.
    fn label(&self, number: usize) -> Item {
        let mut labels = self.game.page.items.iter().filter(|item| item.kind == ItemKind::Label);
        labels.nth(number).copied().unwrap_or(Item::NONE)
    }

    fn offer_check(&mut self) {
        let attributes = self.attributes();
        // Of the 8,000 rolls that three d20 have.
        let rolls = if self.is_skill_check() {
            check::passing_rolls(attributes, self.check_value(slot::SKILL))
        } else {
            400 * attributes[0].clamp(0, 20) as u16
        };
        // Only what is certain shows as 0 or 100.
        let percent = match rolls {
            0 => 0,
            8000 => 100,
            _ => ((rolls + 40) / 80).clamp(1, 99),
        };
        self.game.page.repeat(&self.label(0), ItemKind::Heading);
        self.add_word(Word::RollDice, &Item::NONE, &[percent.into()]);
        self.game.page.close(ItemKind::Roll, 0);
    }

    pub(super) fn roll_check(&mut self) {
        self.game.sound = Sound::Dice;
        for place in 0..if self.is_skill_check() { 3 } else { 1 } {
            let die = self.roll(1, 20);
            self.game.state.set(slot::DICE + place, die);
        }
        if self.is_skill_check() {
            let points = check::points_left(self.dice(), self.attributes(), self.check_value(slot::SKILL));
            for place in 0..3 {
                let result = if place == 0 { points } else { points.map(check::quality) };
                let state = &mut self.game.state;
                state.set(state.get(slot::RESULTS + place) as u16, result.unwrap_or(0).into());
            }
        }
        self.game.state.set(slot::STAGE, DONE);
    }

    fn show_dice(&mut self) {
        let (dice, attributes, is_skill) = (self.dice(), self.attributes(), self.is_skill_check());
        self.game.page.repeat(&self.label(0), ItemKind::Heading);
        for place in 0..if is_skill { 3 } else { 1 } {
            let cost = check::cost(dice[place], attributes[place]);
            self.game.page.close(ItemKind::Die, dice[place].into());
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
            self.game.page.close(ItemKind::Line, 0);
        }
        let points = if is_skill {
            check::points_left(dice, attributes, self.check_value(slot::SKILL))
        } else {
            (dice[0] <= attributes[0]).then_some(0)
        };
        match check::double(dice).filter(|_| is_skill) {
            Some(1) => self.say(ItemKind::Line, Word::DoubleOne, 0),
            Some(20) => self.say(ItemKind::Line, Word::DoubleTwenty, 0),
            _ => {}
        }
        match points {
            Some(points) if is_skill => {
                self.add_word(Word::PassedWith, &Item::NONE, &[points.into(), check::quality(points).into()]);
                self.game.page.close(ItemKind::Good, 0);
            }
            Some(_) => self.say(ItemKind::Good, Word::Passed, 0),
            None => self.say(ItemKind::Bad, Word::Failed, 0),
        }
        self.way_on(points.is_some());
    }

    /// The stage is the answer's number. The question follows from the state, so it is the same
    /// after loading or undoing.
    fn show_riddle(&mut self, stage: i32) {
        let state = &self.game.state;
        let wish = Wish {
            seed: state.get(slot::RIDDLE_SEED) as u32,
            difficulty: (state.get(slot::RIDDLE_DIFFICULTY) as u32).clamp(1, 5) as u8,
            categories: [0, 1].map(|place| state.get(slot::RIDDLE_CATEGORIES + place) as u32),
        };
        let mut reading = Reading {
            question: &mut self.game.riddle,
            dictionary: self.dictionary,
            storage: self.storage,
            scratch: self.scratch,
        };
        if self.riddles.pose(&wish, &mut reading).is_none() {
            self.say(ItemKind::Mood, Word::NoRiddle, 0);
            return self.way_on(true);
        }
        let game = &mut *self.game;
        let question = &game.riddle;
        if stage > OFFERED {
            game.first = game.challenge_start.items;
        }
        game.page.add(question.text());
        game.page.close(ItemKind::Heading, 0);
        if stage == OFFERED {
            for place in 0..question.answers {
                game.page.add(question.answer(place));
                game.page.close(ItemKind::Stage, 1 + i32::from(place));
            }
            return;
        }
        let is_right = stage == 1 + i32::from(question.right);
        game.sound = if is_right { Sound::Right } else { Sound::Wrong };
        game.page.add(self.words.get(if is_right { Word::RiddleRight } else { Word::RiddleWrong }));
        game.page.add(question.answer(question.right));
        game.page.close(if is_right { ItemKind::Good } else { ItemKind::Bad }, 0);
        game.page.add(question.note());
        game.page.close(ItemKind::Mood, 0);
        self.way_on(is_right);
    }

    fn show_fight(&mut self, outcome: Option<Outcome>) -> Result {
        self.game.layout = Layout::Fight;
        for die in self.game.attack_dice {
            self.game.page.close(ItemKind::Die, die.into());
        }
        // Those who still stand come first, since a screen has room for few.
        for stands in [true, false] {
            for who in 0..self.game.fighters.len() {
                if self.game.stands(who) == stands && self.game.has_life_bar(who) {
                    self.show_life(who);
                }
            }
        }
        let Some(outcome) = outcome else { return self.offer_round() };
        let has_won = outcome == Outcome::Victory;
        self.game.sound = if has_won { Sound::Fanfare } else { Sound::Wrong };
        let heading = match outcome {
            Outcome::Victory => Word::Victory,
            Outcome::Flight if self.book.has(Entry::Tactics) => Word::Retreat,
            _ => Word::Defeat,
        };
        self.say(ItemKind::Heading, heading, 0);
        self.way_on(has_won);
        Ok(())
    }

    fn show_life(&mut self, who: usize) {
        /// The name, and flush right the number.
        const TEMPLATE: &[u8] = &[1, TAB, 2, b' '];
        let game = &mut *self.game;
        let Fighter { name, stats: Stats { most_life, .. }, lost, .. } = *game.fighter(who);
        let life = game.life(who);
        if game.foes > 1 && self.book.has(Entry::Tactics) && game.aimed_foe() == Some(who) {
            game.page.add(&[icon::RIGHT]);
        }
        game.page.add_word(TEMPLATE, &name, &[life]);
        game.page.add_bar(life, most_life, if game.has_board() { SHORT_BAR_LENGTH } else { LIFE_BAR_LENGTH });
        game.page.close(if game.is_foe(who) { ItemKind::FoeLife } else { ItemKind::AllyLife }, lost);
    }

    /// Adds the choices for the next round.
    fn offer_round(&mut self) -> Result {
        if self.book.has(Entry::Tactics) {
            self.game.state.set(slot::FOES_STANDING, self.game.foes_standing());
            return self.call(Entry::Tactics);
        }
        self.say(ItemKind::Attack, Word::Attack, Manoeuvre::PLAIN.encode());
        let hero = &self.game.fighter(self.game.hero()).stats;
        let (feints, blows) = (hero.feint, hero.blow);
        if self.game.has_rule(FightFlags::HERO_FEINTS) {
            self.offer_levels(Word::Feint, feints, Manoeuvre { feint: 1, blow: 0 });
        }
        if self.game.has_rule(FightFlags::HERO_BLOWS) {
            self.offer_levels(Word::Blow, blows, Manoeuvre { feint: 0, blow: 1 });
        }
        self.say(ItemKind::FightOut, Word::FightOut, 0);
        if self.game.has_rule(FightFlags::MAY_YIELD) || self.game.state.get(slot::ROUND) >= LONG_FIGHT {
            self.say(ItemKind::Yield, Word::Yield, 0);
        }
        Ok(())
    }

    /// Adds a choice for each level of a manoeuvre.
    fn offer_levels(&mut self, word: Word, levels: i32, first_level: Manoeuvre) {
        for level in 1..levels.min(MAX_MANOEUVRE_LEVEL) + 1 {
            self.add_word(word, &Item::NONE, &[]);
            self.game.page.add(&b" III"[..=level as usize]);
            self.game.page.close(ItemKind::Attack, level * first_level.encode());
        }
    }

    pub(super) fn end_fight(&mut self, outcome: Outcome) {
        self.game.state.set(slot::STAGE, FIGHTING + i32::from(outcome));
        self.game.state.set(slot::OUTCOME, outcome.into());
        self.game.state.set(slot::AIM, self.game.state.get(slot::AIM).max(0));
    }
}

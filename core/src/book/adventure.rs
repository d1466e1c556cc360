//! The course of a game: entering sections, making choices, and taking them back.

use super::challenge::FIGHTING;
use super::code::{Entry, challenge, outcome};
use super::combat::Fighter;
use super::edition::Book;
use super::machine::Stack;
use super::page::{Bookmark, Item, Page, kind};
use super::riddles::Riddles;
use super::save::Strays;
use super::state::{FLEETING_MARKS, MAX_SLOTS, State, slot};
use super::talk::Talk;
use crate::pack::question::Question;
use crate::pack::sound::Sound;
use crate::platform::Storage;
use crate::text::dictionary::Dictionary;
use crate::text::words::{Word, Words};
use heapless::Vec;

pub use super::combat::{MAX_FOES, MAX_PARTY};
pub use super::machine::MAX_DICE;
pub use super::talk::{COMPANIONS, MAX_SAID};

/// A told routine with this bit in its address has a screen of its own.
pub const SCENE: i32 = 1 << 30;
/// So many other told routines follow a section's text. Any before them get screens too.
const TOLD_BELOW: i32 = 4;
/// The most rounds that one choice plays.
pub const ROUNDS_AT_ONCE: u8 = 50;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Text,
    Fight,
}

/// A game, and the page that shows it.
#[repr(C)]
pub struct Game {
    pub layout: Layout,
    /// The closing text shows.
    pub is_over: bool,
    /// What goes with the page.
    pub sound: Sound,
    /// What a play-tester wants to hear of.
    pub has_divided_by_zero: bool,
    pub has_told_too_much: bool,
    /// A loaded die that was too high, and the sides that it stood for.
    pub misfit: [u16; 2],
    /// The first item that shows.
    pub first: usize,
    /// The pictures of the foes are among the items from this one on.
    pub first_foe_item: usize,
    /// Where the challenge's items begin.
    pub(super) base: Bookmark,
    pub(super) foes: usize,
    pub(super) stack: Stack,
    pub(super) talk: Talk,
    pub(super) fighters: Vec<Fighter, { MAX_FOES + MAX_PARTY }>,
    pub page: Page,
    pub state: State,
    pub(super) strays: Strays,
    pub(super) riddle: Question,
}

impl Game {
    pub const EMPTY: Self = Self {
        layout: Layout::Text,
        is_over: false,
        sound: Sound::Silence,
        has_divided_by_zero: false,
        has_told_too_much: false,
        misfit: [0; 2],
        first: 0,
        first_foe_item: 0,
        base: Bookmark::START,
        foes: 0,
        stack: Stack(Vec::new()),
        talk: Talk::EMPTY,
        fighters: Vec::new(),
        page: Page::EMPTY,
        state: State::EMPTY,
        strays: Vec::new(),
        riddle: Question::EMPTY,
    };

    #[inline(never)]
    pub fn challenge(&self) -> i32 {
        match self.state.get(slot::DETOUR) {
            challenge::NONE => self.state.get(slot::CHALLENGE),
            detour => detour,
        }
    }

    #[inline(never)]
    pub fn clear_page(&mut self) {
        self.page.cut(Bookmark::START);
        self.stack.0.clear();
        self.fighters.clear();
        (self.layout, self.is_over, self.first, self.foes) = (Layout::Text, false, 0, 0);
    }

    /// Whether nothing but a choice of links is waiting.
    pub fn is_at_leisure(&self) -> bool {
        self.challenge() == challenge::NONE && self.scene().is_none()
    }

    /// Whether a fight waits for the hero's next attack.
    #[inline(never)]
    pub fn is_fighting(&self) -> bool {
        self.challenge() == challenge::FIGHT && self.state.get(slot::STAGE) == FIGHTING
    }

    /// The routine that has the next screen to itself, if any.
    #[inline(never)]
    fn scene(&self) -> Option<i32> {
        let (shown, told) = (self.state.get(slot::SHOWN), self.state.get(slot::TOLD));
        let is_due = told.saturating_sub(shown) > TOLD_BELOW
            || (shown..told).any(|place| self.told(place) & SCENE != 0);
        is_due.then(|| self.told(shown) & !SCENE)
    }

    fn told(&self, place: i32) -> i32 {
        self.state.get(slot::QUEUE.wrapping_add(place as u16))
    }
}

/// A game with all that it needs for a step. A result of `None` means that the pack is damaged.
pub struct Play<'a> {
    pub game: &'a mut Game,
    pub book: &'a Book,
    pub storage: &'a mut dyn Storage,
    pub scratch: &'a mut [u8],
    pub words: &'a Words,
    /// That of the book, or of the latest riddle's pack.
    pub dictionary: &'a mut Dictionary,
    pub riddles: &'a mut dyn Riddles,
    /// These come before the random dice.
    pub loaded_dice: &'a [u16],
}

impl Play<'_> {
    /// Readies a game for the book's own hero.
    #[inline(never)]
    pub fn prepare(&mut self) -> Option<()> {
        self.game.clear_page();
        self.game.strays.clear();
        self.game.state.clear(0, MAX_SLOTS as u16);
        self.game.state.used = self.book.slots.into();
        self.call(Entry::Prepare)?;
        self.call(Entry::Derive)?;
        self.game.state.forget();
        Some(())
    }

    /// Makes the page what one routine shows.
    #[inline(never)]
    pub fn show_only(&mut self, entry: Entry) -> Option<()> {
        self.game.clear_page();
        self.call(entry)
    }

    /// Enters the first section.
    #[inline(never)]
    pub fn begin(&mut self, seed: u32) -> Option<()> {
        self.game.state.set(slot::RANDOM, seed as i32);
        self.call(Entry::Locate)?;
        self.enter(self.game.state.get(slot::ADDRESS))?;
        self.game.state.forget();
        Some(())
    }

    /// Makes one of the page's choices, or presses one of the book's buttons.
    #[inline(never)]
    pub fn choose(&mut self, choice: &Item) -> Option<()> {
        if choice.kind == kind::UNDO {
            self.game.state.undo();
            return self.show();
        }
        let result = self.act(choice.kind, choice.value);
        if result.is_some() {
            self.game.state.settle()
        } else {
            self.game.state.revert()
        }
        result
    }

    /// Plays a round with a plain attack, which undo takes back together with the choice before it.
    #[inline(never)]
    pub fn fight_on(&mut self) -> Option<()> {
        self.act(kind::ATTACK, 0)?;
        self.game.state.extend_step();
        Some(())
    }

    fn act(&mut self, kind: u8, value: i32) -> Option<()> {
        if matches!(kind, kind::GO | kind::DO) && self.game.layout == Layout::Fight {
            self.game.state.clear(slot::TOLD, 2);
            self.call(Entry::AfterFight)?;
        } else if matches!(kind, kind::GO | kind::BUTTON | kind::PRESS) {
            self.game.state.clear(slot::TOLD, 2);
        }
        match kind {
            kind::GO => return self.enter(value),
            kind::DO | kind::BUTTON | kind::PRESS => {
                // The routine may name a section to go to.
                let here = self.game.state.get(slot::ADDRESS);
                self.game.state.set(slot::ADDRESS, 0);
                self.run(value)?;
                match self.game.state.get(slot::ADDRESS) {
                    0 => self.game.state.set(slot::ADDRESS, here),
                    there => return self.enter(there),
                }
                return self.show();
            }
            kind::NEXT_SCENE => {
                self.game.state.count(slot::SHOWN);
                return self.show();
            }
            _ => self.game.page.cut(self.game.base),
        }
        match kind {
            kind::ROLL => {
                self.game.sound = Sound::Dice;
                self.roll_check();
            }
            kind::STAGE => self.game.state.set(slot::STAGE, value),
            kind::YIELD => self.end_fight(outcome::FLIGHT),
            _ => {
                for _ in 0..if kind == kind::FIGHT_OUT { ROUNDS_AT_ONCE } else { 1 } {
                    if self.game.outcome() == 0 {
                        self.game.page.cut(self.game.base);
                        self.game.sound = Sound::Dice;
                        self.fight_round(value);
                    }
                }
            }
        }
        if self.game.is_fighting() {
            self.end_fight(self.game.outcome());
        }
        self.show_challenge()
    }

    #[inline(never)]
    fn enter(&mut self, address: i32) -> Option<()> {
        let state = &mut self.game.state;
        if state.get(slot::DETOUR) != challenge::MOVE {
            state.count(slot::TURN);
            state.clear(slot::MARKS, FLEETING_MARKS / 32);
        }
        state.clear(slot::CHALLENGE, slot::OUTCOME - slot::CHALLENGE);
        state.set(slot::ADDRESS, address);
        state.set(slot::IS_ENTERING, 1);
        self.game.state.set(slot::TALK, 0);
        self.game.clear_page();
        self.run(address)?;
        self.game.state.set(slot::IS_ENTERING, 0);
        self.call(Entry::Turn)?;
        if self.game.scene().is_some() { self.show() } else { self.finish_page() }
    }

    /// Makes the page again from the state.
    #[inline(never)]
    pub fn show(&mut self) -> Option<()> {
        self.game.state.set(slot::TALK, 0);
        self.game.clear_page();
        if let Some(scene) = self.game.scene() {
            self.run(scene)?;
            self.say(kind::NEXT_SCENE, Word::Continue, 0);
            return Some(());
        }
        self.run(self.game.state.get(slot::ADDRESS))?;
        self.finish_page()
    }

    #[inline(never)]
    fn finish_page(&mut self) -> Option<()> {
        for place in self.game.state.get(slot::SHOWN)..self.game.state.get(slot::TOLD) {
            self.run(self.game.told(place))?;
        }
        self.call(Entry::Tail)?;
        if self.game.challenge() == challenge::FIGHT {
            self.call(Entry::Party)?;
            (0 < self.game.foes && self.game.foes < self.game.fighters.len()).then_some(())?;
        }
        self.game.base = self.game.page.bookmark();
        self.show_challenge()
    }

    /// Adds what those present have to say.
    #[inline(never)]
    pub fn add_talk(&mut self) -> Option<()> {
        self.game.talk.clear();
        self.call(Entry::Talk)?;
        (0..MAX_SAID).try_for_each(|place| self.run(self.game.talk.get(place).unwrap_or(0)))
    }

    #[inline(never)]
    pub(super) fn add_word(&mut self, word: Word, name: &Item, numbers: &[i32]) {
        self.game.page.add_word(self.words.get(word), name, numbers);
    }

    /// Adds one of the game's words, and ends the item.
    #[inline(never)]
    pub fn say(&mut self, kind: u8, word: Word, value: i32) {
        self.game.page.add(self.words.get(word));
        self.game.page.close(kind, value);
    }
}

//! The course of a game: entering sections, making choices, and taking them back.

use super::album::Album;
use super::board::{Route, Spot};
use super::challenge::FIGHTING;
use super::code::{Challenge, Entry, SCENE};
use super::combat::{FightFlags, Fighter, MAX_FIGHTERS, Outcome};
use super::dice::Loaded;
use super::edition::Book;
use super::page::{Bookmark, Item, ItemKind, Page};
use super::quick::QuickLoop;
use super::riddles::Riddles;
use super::round::{Manoeuvre, Stance};
use super::save::UnknownValues;
use super::stack::Stack;
use super::state::{FLEETING_MARKS, MAX_SLOTS, State, slot};
use super::talk::{MAX_SAID, Talk};
use super::{Failure, Result};
use crate::pack::question::Question;
use crate::pack::sound::Sound;
use crate::platform::Storage;
use crate::text::dictionary::Dictionary;
use crate::text::words::{Word, Words};
use heapless::Vec;

/// So many told routines follow a section's text. Any before them get screens of their own.
const TOLD_BELOW: i32 = 4;
/// So often in a row may a section send the player on at once. Then it shows as it is.
const MAX_MOVES: u8 = 50;
/// The most rounds that one choice plays.
pub const ROUNDS_AT_ONCE: u8 = 50;

/// How a page is to be shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Running text, and choices below it.
    Text,
    /// The fighters, and the log of a round.
    Fight,
    /// A map, whose choices are the goals on it.
    Map,
}

/// A game, and the page that shows it.
#[repr(C)]
pub struct Game {
    /// Of the page.
    pub layout: Layout,
    /// The closing text shows.
    pub is_over: bool,
    /// What goes with the page.
    pub sound: Sound,
    /// For a play-tester, who resets it.
    pub has_divided_by_zero: bool,
    /// The same, for a turn that told more than [`slot::MAX_TOLD`] routines.
    pub has_told_too_much: bool,
    /// The party has moved on a map since the last step of the game.
    pub(super) has_walked: bool,
    /// The item with the page's map or battlefield, and its cells from one row to the next.
    pub(super) board: Item,
    pub(super) stride: u16,
    /// The first item that shows.
    pub first: usize,
    /// The pictures of the foes are among the items from this one on.
    pub first_foe_item: usize,
    /// Where the challenge's items begin.
    pub(super) challenge_start: Bookmark,
    /// Where the party's begin, in a fight.
    pub(super) party_start: Bookmark,
    /// What the hero and the foes have last rolled for an attack in this round, or 0.
    pub(super) attack_dice: [u8; 2],
    /// How many of the fighters are foes.
    pub(super) foes: usize,
    pub(super) stack: Stack,
    pub(super) talk: Talk,
    pub(super) route: Route,
    pub(super) fighters: Vec<Fighter, MAX_FIGHTERS>,
    /// Of the book. A new game leaves it as it is.
    pub album: Album,
    /// What shows now. It can always be made again from the state.
    pub page: Page,
    /// What is saved and undone.
    pub state: State,
    pub(super) unknown_values: UnknownValues,
    pub(super) riddle: Question,
}

impl Game {
    /// No game.
    pub const EMPTY: Self = Self {
        layout: Layout::Text,
        is_over: false,
        sound: Sound::Silence,
        has_divided_by_zero: false,
        has_told_too_much: false,
        has_walked: false,
        board: Item::NONE,
        stride: 0,
        first: 0,
        first_foe_item: 0,
        challenge_start: Bookmark::START,
        party_start: Bookmark::START,
        attack_dice: [0; 2],
        foes: 0,
        stack: Stack::EMPTY,
        talk: Talk::EMPTY,
        route: Vec::new(),
        fighters: Vec::new(),
        album: Album::EMPTY,
        page: Page::EMPTY,
        state: State::EMPTY,
        unknown_values: Vec::new(),
        riddle: Question::EMPTY,
    };

    /// The challenge that the story puts before the section's own.
    pub fn detour(&self) -> Option<Challenge> {
        Challenge::decode(self.state.get(slot::DETOUR)).filter(|&detour| detour != Challenge::None)
    }

    /// The challenge that is due. Returns `None` if the book's code has named one that doesn't exist.
    pub(super) fn challenge(&self) -> Option<Challenge> {
        self.detour().or_else(|| Challenge::decode(self.state.get(slot::CHALLENGE)))
    }

    /// Empties the page, and forgets its fighters.
    pub fn clear_page(&mut self) {
        self.page.cut(Bookmark::START);
        self.fighters.clear();
        self.route.clear();
        self.show_as_text();
        (self.first, self.foes, self.attack_dice) = (0, 0, [0; 2]);
    }

    pub(super) fn show_as_text(&mut self) {
        (self.layout, self.is_over, self.board) = (Layout::Text, false, Item::NONE);
    }

    /// Whether the first section has been entered. Before that, there is nothing to save.
    pub fn has_begun(&self) -> bool {
        self.state.get(slot::TURN) > 0
    }

    /// Whether nothing but a choice of links or of a way on a map is waiting.
    pub fn is_at_leisure(&self) -> bool {
        matches!(self.challenge(), Some(Challenge::None | Challenge::Walk)) && self.scene().is_none()
    }

    /// Whether a fight waits for the hero's next attack.
    pub fn is_fighting(&self) -> bool {
        self.challenge() == Some(Challenge::Fight) && self.state.get(slot::STAGE) == FIGHTING
    }

    /// Whether the foes have yet to play a round of their own, before the hero can move on the battlefield.
    pub fn is_ambush_due(&self) -> bool {
        let is_first_round = self.has_board() && self.is_fighting() && self.state.get(slot::ROUND) == 0;
        is_first_round && self.has_both_sides() && self.has_rule(FightFlags::FOES_BEGIN)
    }

    /// The routine that has the next screen to itself, if any.
    fn scene(&self) -> Option<i32> {
        let shown = self.state.get(slot::SHOWN);
        let told = self.state.get(slot::TOLD);
        let is_due = told.saturating_sub(shown) > TOLD_BELOW
            || (shown..told).any(|place| self.told(place) & SCENE != 0);
        is_due.then(|| self.told(shown) & !SCENE)
    }

    /// The address at that place in the queue.
    pub(super) fn told(&self, place: i32) -> i32 {
        self.state.get(slot::QUEUE.wrapping_add(place as u16))
    }

    fn empty_queue(&mut self) {
        self.state.clear(slot::TOLD, slot::QUEUE - slot::TOLD);
    }
}

/// A game with all that it needs for a step.
pub struct Play<'a> {
    /// What the step changes.
    pub game: &'a mut Game,
    /// The game's book, which is open.
    pub book: &'a Book,
    /// Holds the book's pack.
    pub storage: &'a mut dyn Storage,
    /// Room for the routines that are read from it.
    pub scratch: &'a mut [u8],
    /// For what the rules themselves say.
    pub words: &'a Words,
    /// That of the book, or of the latest riddle's pack.
    pub dictionary: &'a mut Dictionary,
    /// Where the questions for riddles come from.
    pub riddles: &'a mut dyn Riddles,
    /// These come before the random dice.
    pub loaded_dice: Loaded<'a>,
    /// Runs the quick instructions.
    pub quick_loop: QuickLoop,
}

impl Play<'_> {
    /// Readies a game for the book's own hero.
    pub fn prepare(&mut self) -> Result {
        self.game.clear_page();
        self.game.has_walked = false;
        self.game.unknown_values.clear();
        self.game.state.clear(0, MAX_SLOTS as u16);
        self.game.state.used = self.book.head.slots.into();
        self.call(Entry::Prepare)?;
        self.call(Entry::Derive)?;
        self.game.state.clear_history();
        Ok(())
    }

    /// Makes the page what one routine shows.
    pub fn show_only(&mut self, entry: Entry) -> Result {
        self.game.clear_page();
        self.call(entry)
    }

    /// Enters the first section, unless the book has the player get ready first.
    pub fn begin(&mut self, seed: u32) -> Result {
        self.game.state.set(slot::RANDOM, seed as i32);
        self.call(Entry::SetUp)?;
        if self.game.detour() == Some(Challenge::View) {
            self.show()?;
        } else {
            self.call(Entry::Locate)?;
            self.enter(self.game.state.get(slot::ADDRESS))?;
        }
        self.game.state.clear_history();
        Ok(())
    }

    /// Makes one of the page's choices, or presses one of the book's buttons. If that fails, the
    /// state stays as it was.
    pub fn choose(&mut self, choice: &Item) -> Result {
        self.choose_up_to_ambush(choice)?;
        if self.game.is_ambush_due() { self.fight_on() } else { Ok(()) }
    }

    /// The same, but an ambush is left for [`fight_on`](Self::fight_on), or else for the next choice.
    pub fn choose_up_to_ambush(&mut self, choice: &Item) -> Result {
        if choice.kind == ItemKind::Undo {
            self.game.end_walk();
            self.game.state.undo();
            return self.show();
        }
        if choice.kind == ItemKind::Walk && self.game.layout == Layout::Map {
            return self.walk_to(choice.value as Spot);
        }
        self.game.has_walked = false;
        let result = self.act(choice);
        match result {
            Ok(()) => self.game.state.end_step(),
            Err(_) => self.game.state.revert(),
        }
        result
    }

    /// Plays a round with a plain attack, which undo takes back together with the choice before it.
    pub fn fight_on(&mut self) -> Result {
        self.act(&Item::PLAIN_ATTACK).inspect_err(|_| self.game.state.revert())?;
        self.game.state.extend_step();
        Ok(())
    }

    fn act(&mut self, choice: &Item) -> Result {
        use ItemKind::{Act, Button, Close, Do, Go, NextScene, Press, Type};
        let Item { kind, value, .. } = *choice;
        if matches!(kind, Act | Close) && self.game.is_fighting() {
            return self.advance_challenge(Act, value);
        }
        if matches!(kind, Go | Do) && self.game.layout == Layout::Fight {
            self.game.empty_queue();
            self.call(Entry::AfterFight)?;
        } else if matches!(kind, Go | Button | Press | Type | Act | Close) {
            self.game.empty_queue();
        }
        match kind {
            Go => self.enter(value),
            Do | Button | Press | Type | Act | Close => self.run_and_show(value, kind == Act),
            NextScene => {
                self.game.state.count_up(slot::SHOWN);
                self.show()
            }
            _ => self.advance_challenge(kind, value),
        }
    }

    /// Runs a routine, which may name a section to go to.
    fn run_and_show(&mut self, address: i32, is_answered: bool) -> Result {
        let here = self.game.state.get(slot::ADDRESS);
        self.game.state.set(slot::ADDRESS, 0);
        self.run(address)?;
        let there = self.game.state.get(slot::ADDRESS);
        if there != 0 {
            return self.enter(there);
        }
        self.game.state.set(slot::ADDRESS, here);
        if is_answered {
            self.call(Entry::Answer)?;
        }
        self.show()
    }

    /// Only the challenge's part of the page is made anew.
    fn advance_challenge(&mut self, choice: ItemKind, value: i32) -> Result {
        self.game.clear_log();
        let has_fighters = self.game.has_both_sides();
        match choice {
            ItemKind::Roll => self.roll_check(),
            ItemKind::Stage => {
                self.game.state.set(slot::STAGE, value);
                if self.is_on_field() {
                    self.show()?;
                    if !self.game.has_both_sides() || self.game.outcome().is_none() {
                        return Ok(());
                    }
                    self.game.clear_log();
                }
            }
            _ if !has_fighters => return Err(Failure::BadCode),
            _ if self.game.is_ambush_due() => self.fight_round(Stance::Surprised)?,
            ItemKind::Attack => self.fight_rounds(1, Manoeuvre::decode(value))?,
            ItemKind::FightOut => self.fight_rounds(ROUNDS_AT_ONCE, Manoeuvre::PLAIN)?,
            ItemKind::Yield => self.end_fight(Outcome::Flight),
            ItemKind::Aim => self.aim_at_next_foe(),
            ItemKind::Act => self.act_in_fight(value)?,
            ItemKind::Walk => match self.game.occupant(value as Spot) {
                Some(foe) if self.game.is_foe(foe) => {
                    self.game.aim_at(foe);
                    self.fight_rounds(1, Manoeuvre::PLAIN)?;
                }
                _ => self.move_hero(value as Spot),
            },
            _ => return Err(Failure::BadCode),
        }
        if self.game.is_fighting()
            && has_fighters
            && let Some(outcome) = self.game.outcome()
        {
            self.end_fight(outcome);
        }
        self.show_challenge()
    }

    /// Whether the story's fight has begun, in a book with battlefields. Its section's text then makes room.
    fn is_on_field(&self) -> bool {
        let has_begun = self.game.detour() == Some(Challenge::Fight) && self.game.state.get(slot::STAGE) > 0;
        has_begun && self.book.has(Entry::Field)
    }

    /// Plays so many rounds, or until one side is beaten. The page keeps the log of the last.
    fn fight_rounds(&mut self, rounds: u8, manoeuvre: Manoeuvre) -> Result {
        for _ in 0..rounds {
            if self.game.outcome().is_some() {
                break;
            }
            self.refresh_party()?;
            self.game.clear_log();
            self.game.sound = Sound::Dice;
            self.fight_round(Stance::Attacking(manoeuvre))?;
        }
        Ok(())
    }

    /// Enters the section at an address, and has the story answer.
    fn enter(&mut self, mut address: i32) -> Result {
        let is_new_turn = self.game.detour() != Some(Challenge::Move);
        let state = &mut self.game.state;
        if is_new_turn {
            state.count_up(slot::TURN);
            state.clear(slot::MARKS, FLEETING_MARKS / 32);
        }
        for moves in 0.. {
            let state = &mut self.game.state;
            state.clear(slot::CHALLENGE, slot::OUTCOME - slot::CHALLENGE);
            state.set(slot::ADDRESS, address);
            state.set(slot::IS_ENTERING, 1);
            state.set(slot::TALK, 0);
            self.game.clear_page();
            self.run(address)?;
            let state = &mut self.game.state;
            if state.get(slot::CHALLENGE) != Challenge::Move.into() {
                break;
            } else if moves == MAX_MOVES {
                state.set(slot::CHALLENGE, Challenge::None.into());
                state.set(slot::ADDRESS, address);
                break;
            }
            address = state.get(slot::ADDRESS);
        }
        self.game.state.set(slot::IS_ENTERING, 0);
        self.call(Entry::Turn)?;
        if self.game.scene().is_some() { self.show() } else { self.finish_page() }
    }

    /// Makes the page again from the state.
    pub fn show(&mut self) -> Result {
        self.game.state.set(slot::TALK, 0);
        self.game.clear_page();
        if let Some(scene) = self.game.scene() {
            self.run(scene)?;
            self.say(ItemKind::NextScene, Word::Continue, 0);
            return Ok(());
        }
        if self.game.detour() != Some(Challenge::View) && !self.is_on_field() {
            self.run(self.game.state.get(slot::ADDRESS))?;
        }
        self.finish_page()
    }

    /// Adds what follows the section's own text.
    fn finish_page(&mut self) -> Result {
        for place in self.game.state.get(slot::SHOWN)..self.game.state.get(slot::TOLD) {
            self.run(self.game.told(place))?;
        }
        self.call(Entry::Tail)?;
        if self.game.detour().is_some() {
            // What the story has in store comes before the section's own choices, as it does before its links.
            self.game.page.withdraw_choices();
        }
        if self.is_on_field() {
            self.call(Entry::Field)?;
        }
        self.game.party_start = self.game.page.bookmark();
        self.game.challenge_start = self.game.party_start;
        if self.game.challenge() == Some(Challenge::Fight) {
            self.add_party()?;
        }
        self.show_challenge()
    }

    /// Has the party join the foes. The challenge's items follow.
    pub(super) fn add_party(&mut self) -> Result {
        self.game.fighters.truncate(self.game.foes);
        self.call(Entry::Party)?;
        self.game.challenge_start = self.game.page.bookmark();
        if self.game.has_both_sides() { Ok(()) } else { Err(Failure::BadCode) }
    }

    /// Adds what those present have to say.
    pub fn add_talk(&mut self) -> Result {
        self.game.talk.clear();
        self.call(Entry::Talk)?;
        for place in 0..MAX_SAID {
            let Some(address) = self.game.talk.get(place) else { break };
            self.run(address)?;
        }
        Ok(())
    }

    pub(super) fn add_word(&mut self, word: Word, name: &Item, numbers: &[i32]) {
        self.game.page.add_word(self.words.get(word), name, numbers);
    }

    /// Adds one of the game's words, and ends the item.
    pub fn say(&mut self, kind: ItemKind, word: Word, value: i32) {
        self.game.page.add(self.words.get(word));
        self.game.page.close(kind, value);
    }
}

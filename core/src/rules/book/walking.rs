//! The party's walk on a map.
//!
//! Plain steps leave the page as it is. They belong to the step of the game that follows them.

use super::Result;
use super::adventure::{Game, Layout, Play};
use super::board::{Board, Spot, Traits, mark};
use super::code::Entry;
use super::page::{Item, ItemKind};
use super::state::slot;
use crate::text::words::Word;

impl Game {
    /// Whether the page has a map or a battlefield.
    pub fn has_board(&self) -> bool {
        self.board.kind == ItemKind::Board
    }

    /// That map or battlefield.
    pub fn board(&self) -> Board<'_> {
        Board::new(self.page.text_of(&self.board))
    }

    /// Where the party is on a map, or the hero on a battlefield.
    pub fn position(&self) -> Spot {
        let hero = self.fighters.get(self.hero()).map(|hero| hero.footing.slot);
        self.state.get(hero.unwrap_or(self.board.value as u16)) as Spot
    }

    /// Whether some of a planned way is left.
    pub fn is_walking(&self) -> bool {
        !self.route.is_empty()
    }

    /// Gives the rest of it up.
    pub fn stop_walking(&mut self) {
        self.route.clear();
    }

    /// Lets undo take back the steps that have been walked since the last choice.
    pub(super) fn end_walk(&mut self) {
        if core::mem::take(&mut self.has_walked) {
            self.state.end_step();
        }
    }
}

impl Play<'_> {
    /// What the story has to tell is read first.
    pub(super) fn show_map(&mut self) -> Result {
        if self.game.state.get(slot::TOLD) > self.game.state.get(slot::SHOWN) {
            self.say(ItemKind::Press, Word::Continue, 0);
            return Ok(());
        }
        self.call(Entry::Map)?;
        let game = &mut *self.game;
        game.layout = Layout::Map;
        let board = game.board();
        // Someone may have come to stand in the party's cell, and that is no wall.
        let traits = board.kind(game.position()).traits;
        if traits.contains(Traits::BLOCKS) && !traits.contains(Traits::ACTS) {
            game.state.set(game.board.value as u16, board.entrance.into());
        }
        Ok(())
    }

    /// Finds the way to a cell, or up against it.
    pub fn plan_walk(&mut self, goal: Spot) {
        let game = &mut *self.game;
        let start = game.position();
        let board = Board::new(game.page.text_of(&game.board));
        game.route.clear();
        // The party may stand on a place of a travel map.
        if [0, 1, board.stride].contains(&start.abs_diff(goal))
            && (goal != start || board.has(goal, Traits::BLOCKS))
        {
            let _ = game.route.push(goal);
            return;
        }
        let mut search = board.search(self.scratch);
        search.mark(goal, mark::GOAL);
        search.run(start, &mut game.route);
    }

    /// Takes the next step of that way. Returns whether it has led to another page.
    pub fn walk_on(&mut self) -> Result<bool> {
        let Some(spot) = self.game.route.pop() else { return Ok(false) };
        let traits = self.game.board().kind(spot).traits;
        if !traits.contains(Traits::BLOCKS) {
            self.game.state.set(self.game.board.value as u16, spot.into());
            self.game.has_walked = true;
        }
        if !traits.contains(Traits::ACTS) {
            return Ok(false);
        }
        self.game.route.clear();
        self.game.state.set(slot::TOUCHED, spot.into());
        let touch = self.book.head.entries[usize::from(Entry::Touch)];
        self.choose(&Item::bare(ItemKind::Act, touch as i32)).map(|()| true)
    }

    /// Walks to a cell, unless something happens on the way.
    pub(super) fn walk_to(&mut self, goal: Spot) -> Result {
        self.plan_walk(goal);
        while self.game.is_walking() {
            let is_last = self.game.route[..] == [goal];
            if self.walk_on()? || is_last {
                break;
            }
            if !self.game.is_walking() {
                self.plan_walk(goal);
            }
        }
        Ok(())
    }
}

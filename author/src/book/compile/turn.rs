//! The story's part of a turn, from the section's start to the end of its page.

use super::compiler::Compiler;
use super::conditional::setting;
use super::events::{has_travelled, idle_turns};
use super::roleplay::is_view_open;
use crate::book::code::{Cell, Code, Value};
use crate::book::model::is_entering;
use crate::book::roleplay::cells::view;
use crate::book::story::cells;
use crate::book::story::model::Action;
use questling_core::rules::book::code::Challenge;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;
use std::collections::BTreeSet;

/// Of the directions that hold, so many show.
const MAX_MOODS: i32 = 3;
/// Once those have shown, one test skips so many directions.
const MOODS_A_GROUP: usize = 8;

/// The kind of challenge that the story puts before the section's own.
fn detour() -> Cell {
    Cell::fixed(slot::DETOUR)
}

impl Compiler<'_> {
    /// What every section does before its functions.
    pub(super) fn prologue(&self) -> Code {
        let mut out = Code::default();
        if self.has_story() {
            out.when(is_entering(), |out| {
                out.set(&cells::destination(), 0).call(&self.find_season());
                out.when(!cells::turn_has_begun().get(), |out| {
                    out.set(&cells::turn_has_begun(), 1).set(&cells::events_now(), 0);
                });
            });
        }
        out
    }

    /// It runs again within a turn after the story's own fight or move, and after a button.
    pub(super) fn turn(&self) -> Code {
        let mut out = Code::default();
        if !self.has_story() {
            return out;
        }
        let turn = Cell::fixed(slot::TURN);
        let outcome = Cell::fixed(slot::OUTCOME);
        let (here, before) = (cells::place(), cells::former_place());
        out.set(&has_travelled(), before.get().and(!before.get().is(here.get())));
        out.set_if(has_travelled().get().or(outcome.get()), &cells::last_busy_turn(), turn.get());
        out.set(&idle_turns(), turn.get() - cells::last_busy_turn().get() - 1);
        self.discover_places(&mut out);
        self.run_events(&mut out);
        out.set_if(cells::events_now().get(), &cells::last_busy_turn(), turn.get());
        out.when(!cells::ending().get(), |out| {
            for exposure in &self.story.exposures {
                self.exposure(out, exposure);
            }
            if !self.story.grounds.is_empty() {
                self.held_ground(out);
            }
        });
        out.call(&self.find_season());
        self.notice_progress(&mut out);
        out.set(&before, here.get()).set(&outcome, 0).set(&cells::fought(), 0);
        out
    }

    /// The end of a page: the mood, and the ending, fight or move that comes before the section's ways on.
    pub(super) fn tail(&self) -> Code {
        let mut out = Code::default();
        let mut own = self.moods();
        self.offer_companions_talk(&mut own);
        let is_view_open = if self.views().0.is_empty() { 0.into() } else { is_view_open() };
        out.add_if(!is_view_open.clone(), &own);
        if self.has_story() {
            out.set(&detour(), Challenge::None).set_if(cells::ending().get(), &detour(), Challenge::Ending);
            out.call_if(cells::fight().get().and(!detour().get()), &self.due_fight());
            out.call_if(cells::destination().get().and(!detour().get()), &self.due_move());
        }
        // What the story has in store closes a view.
        out.when(is_view_open, |out| {
            out.add_either(detour().get(), &setting(&view(), 0), &setting(&detour(), Challenge::View));
        });
        out
    }

    /// Shows the first directions that hold.
    fn moods(&self) -> Code {
        let mut out = Code::default();
        let shown = cells::scratch("moods");
        if !self.story.directions.is_empty() {
            out.set(&shown, 0);
        }
        let has_room = shown.get().at_most(MAX_MOODS - 1);
        for group in self.story.directions.chunks(MOODS_A_GROUP) {
            out.when(has_room.clone(), |out| {
                for direction in group {
                    let mut mood = Code::default();
                    mood.increase(&shown, 1).add(&self.story_text(&direction.text)).end(ItemKind::Mood);
                    out.call_if(direction.condition.clone().and(has_room.clone()), &mood);
                }
            });
        }
        out
    }

    fn due_fight(&self) -> Code {
        let mut out = Code::default();
        let turn = self.turn();
        for fight in &self.story.fights {
            out.when(cells::fight().get().is(cells::id_number(&fight.id)), |out| {
                out.set(&detour(), Challenge::Fight).call(&self.show_fight(fight, &turn));
            });
        }
        out
    }

    fn due_move(&self) -> Code {
        let mut out = Code::default();
        for place in self.actions().filter_map(Action::destination).collect::<BTreeSet<usize>>() {
            let Some(section) = self.world.first_section(place) else { continue };
            out.when(cells::destination().get().is(cells::id_number(&self.world.places[place].id)), |out| {
                out.set(&detour(), Challenge::Move).item(ItemKind::Won, Value::section(section));
            });
        }
        out
    }
}

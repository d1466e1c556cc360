//! The story's part of a turn, from the section's start to the end of its page.

use super::Compiler;
use super::scenes::DEATH;
use super::section::is_entering;
use crate::book::code::{Cell, Code, Value, code};
use crate::book::story::cells;
use crate::book::story::model::Action;
use questling_core::book::code::challenge;
use questling_core::book::page::kind;
use questling_core::book::state::slot;
use std::collections::BTreeSet;

const HOURS_A_SEASON: i32 = 90 * 24;
/// Of the directions that hold, so many show.
const MAX_MOODS: i32 = 3;
/// Once those have shown, one test skips so many directions.
const MOODS_A_GROUP: usize = 8;

impl Compiler<'_> {
    fn has_story(&self) -> bool {
        self.world.is_given || !self.story.events.is_empty() || !self.story.grounds.is_empty()
    }

    pub(super) fn actions(&self) -> impl Iterator<Item = &Action> {
        self.story.events.iter().flat_map(|event| &event.actions).map(|(action, _)| action)
    }

    pub(super) fn prepare_story(&self, out: &mut Code) {
        if self.has_story() {
            out.set(&cells::time(), self.world.start);
        }
        self.story
            .flags
            .iter()
            .filter(|flag| flag.initial != 0)
            .for_each(|flag| _ = out.set(&cells::flag(&flag.id), flag.initial));
        self.world
            .items
            .iter()
            .filter(|item| item.start != 0)
            .for_each(|item| _ = out.set(&cells::item(&item.id), item.start));
        for (person, companion) in self.world.companions() {
            out.set(&cells::life(&person.id), companion.values.life)
                .set(&cells::standing(&person.id), i32::from(companion.starts_in_party));
        }
        self.story.seasons.iter().for_each(|hold| self.hold_season(out, hold));
        if self.book.is_sample {
            self.world
                .conditions
                .iter()
                .take(1)
                .for_each(|condition| _ = out.set(&cells::condition(cells::HERO, &condition.id), 1));
            out.set(&cells::place(), 1);
        }
        out.call(&self.count_party()).call(&self.find_season());
    }

    /// The innermost hold decides, unless one overrules; of those, the outermost does.
    pub(super) fn find_season(&self) -> Code {
        let changes = self
            .actions()
            .filter_map(|action| if let Action::Season(hold) = action { Some(hold) } else { None });
        let mut places: Vec<Option<usize>> = self
            .story
            .seasons
            .iter()
            .chain(changes)
            .map(|hold| hold.place)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .collect();
        places.sort_by_key(|place| place.map(|place| self.world.places[place].numbers.start()));
        let (season, mut out) = (cells::season(), Code::default());
        if self.has_story() {
            out.set(&season, cells::time().get() / HOURS_A_SEASON + self.world.first_season);
            if !places.is_empty() {
                out.set(&season, season.get() % 4);
            }
            for place in places {
                let hold = cells::held_season(self.place_id(place)).get();
                let applies =
                    Value::all([hold.clone(), self.is_at(&cells::place(), place), season.get().at_most(3)]);
                out.when(applies, |holds| _ = holds.set(&season, hold - 1));
            }
            out.set(&season, season.get() % 4);
        }
        out
    }

    /// A loaded game may wait for a fight or an ending that the story has lost since.
    pub(super) fn drop_what_is_gone(&self, out: &mut Code) {
        if !self.has_story() {
            return;
        }
        let fights: Vec<i32> = self.story.fights.iter().map(|fight| cells::stable(&fight.id)).collect();
        let endings = self.story.endings.iter().map(|ending| cells::stable(&ending.id));
        for (cell, known) in [(cells::fight(), fights), (cells::ending(), endings.chain([DEATH]).collect())] {
            let is_gone = Value::all(known.into_iter().map(|number| !cell.get().is(number)));
            out.when(is_gone, |gone| _ = gone.set(&cell, 0));
        }
    }

    /// What every section does before its functions.
    pub(super) fn prologue(&self) -> Code {
        code(|out| {
            out.when(is_entering(), |entering| {
                if self.has_story() {
                    entering.set(&cells::destination(), 0).call(&self.find_season());
                    entering.when(!cells::turn_has_begun().get(), |new| {
                        _ = new.set(&cells::turn_has_begun(), 1).set(&cells::events_now(), 0)
                    });
                }
            });
        })
    }

    /// It runs again within a turn after the story's own fight or move, and after a button.
    pub(super) fn turn(&self) -> Code {
        let mut out = Code::default();
        if !self.has_story() {
            return out;
        }
        let (turn, outcome, busy) =
            (Cell::fixed(slot::TURN).get(), Cell::fixed(slot::OUTCOME), cells::last_busy_turn());
        let travelled = cells::scratch("has travelled");
        out.set(&travelled, self.has_travelled())
            .when(travelled.get().or(outcome.get()), |stirred| _ = stirred.set(&busy, turn.clone()));
        out.set(&cells::scratch("idle turns"), turn.clone() - busy.get() - 1);
        self.events(&mut out);
        out.when(cells::events_now().get(), |stirred| _ = stirred.set(&busy, turn));
        out.when(!cells::ending().get(), |goes_on| {
            self.story.exposures.iter().for_each(|exposure| self.exposure(goes_on, exposure));
            if !self.story.grounds.is_empty() {
                self.grounds(goes_on);
            }
        });
        out.call(&self.find_season())
            .set(&cells::former_place(), cells::place().get())
            .set(&outcome, 0)
            .set(&cells::fought(), 0);
        out
    }

    /// The mood, and what the story puts before the section's ways on: a move, a fight, an ending.
    pub(super) fn tail(&self) -> Code {
        let (detour, moods, mut out) = (Cell::fixed(slot::DETOUR), cells::scratch("moods"), Code::default());
        if !self.story.directions.is_empty() {
            out.set(&moods, 0);
        }
        let has_room = moods.get().at_most(MAX_MOODS - 1);
        for group in self.story.directions.chunks(MOODS_A_GROUP) {
            out.when(has_room.clone(), |open| {
                for direction in group {
                    let words = self.story_text(&direction.text);
                    let mood = code(|mood| _ = mood.increase(&moods, 1).add(&words).end(kind::MOOD));
                    open.when(direction.condition.clone().and(has_room.clone()), |holds| {
                        _ = holds.call(&mood)
                    });
                }
            });
        }
        self.offer_companions_talk(&mut out);
        if !self.has_story() {
            return out;
        }
        let places: BTreeSet<usize> = self
            .actions()
            .filter_map(|action| if let Action::Move(place) = action { Some(*place) } else { None })
            .collect();
        let moves = code(|moves| {
            for (place, section) in
                places.into_iter().filter_map(|place| Some((place, self.world.first_section(place)?)))
            {
                moves.when(
                    cells::destination().get().is(cells::stable(&self.world.places[place].id)),
                    |there| {
                        there.set(&detour, challenge::MOVE).item(kind::WON, Value::section(section));
                    },
                );
            }
        });
        let turn = self.turn();
        let fights = code(|fights| {
            for fight in &self.story.fights {
                fights.when(cells::fight().get().is(cells::stable(&fight.id)), |that| {
                    _ = that.set(&detour, challenge::FIGHT).call(&self.show_fight(fight, &turn))
                });
            }
        });
        out.set(&detour, challenge::NONE)
            .when(cells::ending().get(), |ends| _ = ends.set(&detour, challenge::ENDING));
        out.when(cells::fight().get().and(!detour.get()), |due| _ = due.call(&fights));
        out.when(cells::destination().get().and(!detour.get()), |due| _ = due.call(&moves));
        out
    }
}

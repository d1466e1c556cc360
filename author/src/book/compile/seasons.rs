//! The season, by the date and by what the story holds it at.

use super::compiler::Compiler;
use super::conditional::{by_range, calling};
use crate::book::code::Code;
use crate::book::story::model::{Action, Season};
use crate::book::story::world::Location;
use crate::book::story::{SEASONS, cells};
use std::collections::BTreeSet;

const HOURS_A_SEASON: i32 = 90 * 24;
const SEASON_COUNT: i32 = SEASONS.len() as i32;
/// With more holds than this, only those that reach a group of so many places are looked at.
const PLACES_A_GROUP: usize = 8;

/// What [`cells::held_season`] has for a hold, unless that lets go.
fn held_value(hold: &Season) -> Option<i32> {
    let from_one = hold.season? as i32 + 1;
    Some(if hold.overrules { from_one + SEASON_COUNT } else { from_one })
}

impl Compiler<'_> {
    /// Letting go brings back what the story itself holds there.
    pub(super) fn hold_season(&self, out: &mut Code, hold: &Season) {
        let value = held_value(hold).unwrap_or(self.own_hold(hold.place));
        out.set(&cells::held_season(self.place_id(hold.place)), value);
    }

    /// What the story's list of seasons holds at a place, or 0.
    fn own_hold(&self, place: Option<usize>) -> i32 {
        self.story.seasons.iter().find(|own| own.place == place).and_then(held_value).unwrap_or(0)
    }

    /// Whether an event can change what is held at a place. Only then does that take a slot.
    pub(super) fn hold_can_change(&self, place: Option<usize>) -> bool {
        self.actions().any(|action| matches!(action, Action::Season(hold) if hold.place == place))
    }

    /// The innermost hold decides, unless one overrules; of those, the outermost does.
    pub(super) fn find_season(&self) -> Code {
        self.find_season.get_or_init(|| self.write_find_season()).clone()
    }

    fn write_find_season(&self) -> Code {
        let mut out = Code::default();
        if !self.has_story() {
            return out;
        }
        let season = cells::season();
        out.set(&season, cells::time().get() / HOURS_A_SEASON + self.world.first_season);
        out.set(&season, season.get() % SEASON_COUNT);
        let places = self.places_with_holds();
        if places.len() <= PLACES_A_GROUP {
            out.add(&self.apply_holds(&places));
        } else {
            self.apply_holds_by_groups(&mut out, &places);
        }
        if !places.is_empty() {
            out.when(season.get().at_least(SEASON_COUNT), |out| {
                out.increase(&season, -SEASON_COUNT);
            });
        }
        out
    }

    /// A hold that overrules leaves a season that is too high by the number of seasons.
    fn apply_holds(&self, places: &[Option<usize>]) -> Code {
        let mut out = Code::default();
        let season = cells::season();
        for &place in places {
            let applies = self.is_at(&cells::place(), place).and(season.get().at_most(SEASON_COUNT - 1));
            if self.hold_can_change(place) {
                let hold = cells::held_season(self.place_id(place)).get();
                out.set_if(hold.clone().and(applies), &season, hold - 1);
            } else if self.own_hold(place) != 0 {
                out.set_if(applies, &season, self.own_hold(place) - 1);
            }
        }
        out
    }

    fn apply_holds_by_groups(&self, out: &mut Code, places: &[Option<usize>]) {
        // The number 0 is for a party that is at no place.
        let numbers: Vec<i32> =
            (0..=self.world.places.iter().map(Location::number).max().unwrap_or(0)).collect();
        let mut groups = Vec::new();
        for group in numbers.chunks(PLACES_A_GROUP) {
            let reaches_group = |place: &Option<usize>| {
                place.is_none_or(|place| {
                    group.iter().any(|number| self.world.places[place].numbers.contains(number))
                })
            };
            let near: Vec<Option<usize>> = places.iter().copied().filter(reaches_group).collect();
            groups.push((group[0], calling(&self.apply_holds(&near))));
        }
        out.add(&by_range(&cells::place(), &groups));
    }

    /// Each before those within it. `None` is the whole world.
    fn places_with_holds(&self) -> Vec<Option<usize>> {
        let mut places: BTreeSet<Option<usize>> = self.story.seasons.iter().map(|hold| hold.place).collect();
        for action in self.actions() {
            if let Action::Season(hold) = action {
                places.insert(hold.place);
            }
        }
        let mut places = Vec::from_iter(places);
        places.sort_by_key(|place| place.map(|place| self.world.places[place].number()));
        places
    }
}

//! The season, by the date and by what the story holds it at.

use super::compiler::Compiler;
use crate::book::code::{Code, Value};
use crate::book::story::model::{Action, Season};
use crate::book::story::{SEASONS, cells};
use std::collections::BTreeSet;

const HOURS_A_SEASON: i32 = 90 * 24;
const SEASON_COUNT: i32 = SEASONS.len() as i32;

/// What [`cells::held_season`] has for a hold, unless that lets go.
fn held_value(hold: &Season) -> Option<i32> {
    let from_one = hold.season? as i32 + 1;
    Some(if hold.overrules { from_one + SEASON_COUNT } else { from_one })
}

impl Compiler<'_> {
    /// Letting go brings back what the story itself holds there.
    pub(super) fn hold_season(&self, out: &mut Code, hold: &Season) {
        let own = self.story.seasons.iter().find(|own| own.place == hold.place);
        let value = held_value(hold).or(own.and_then(held_value)).unwrap_or(0);
        out.set(&cells::held_season(self.place_id(hold.place)), value);
    }

    /// The innermost hold decides, unless one overrules; of those, the outermost does.
    pub(super) fn find_season(&self) -> Code {
        let mut out = Code::default();
        if !self.has_story() {
            return out;
        }
        let season = cells::season();
        out.set(&season, cells::time().get() / HOURS_A_SEASON + self.world.first_season);
        let places = self.places_with_holds();
        if !places.is_empty() {
            out.set(&season, season.get() % SEASON_COUNT);
        }
        for place in places {
            let hold = cells::held_season(self.place_id(place)).get();
            let is_not_overruled = season.get().at_most(SEASON_COUNT - 1);
            let applies = Value::all([hold.clone(), self.is_at(&cells::place(), place), is_not_overruled]);
            out.set_if(applies, &season, hold - 1);
        }
        out.set(&season, season.get() % SEASON_COUNT);
        out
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

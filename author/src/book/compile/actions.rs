//! What a story's actions do, and the book's functions that do the same.

use super::Compiler;
use super::scenes::narrate;
use crate::book::code::{Cell, Code, Value, code};
use crate::book::model::StoryCall;
use crate::book::story::cells;
use crate::book::story::model::{Action, Deed, Season, Shift, Trigger};
use crate::book::story::world::Item;
use crate::book::story::world::Location;
use questling_core::book::code::operator::{GREATER, LESS};
use questling_core::book::state::slot;
use std::collections::BTreeSet;

pub const MAX_EVENTS_A_TURN: i32 = 32;

/// What the party has beyond an item's limit stays.
fn give<'c>(out: &'c mut Code, item: &Item, change: Value) -> &'c mut Code {
    let count = cells::item(&item.id);
    let sum = (count.get() + change).max(0);
    out.set(&count, item.most.iter().fold(sum, |sum, &most| sum.min(count.get().max(most))))
}

impl Compiler<'_> {
    /// Whether a cell holds the number of a place, or of one within it.
    pub(super) fn is_within(&self, cell: &Cell, place: &Location) -> Value {
        match (*place.numbers.start(), *place.numbers.end()) {
            (first, last) if first == last => cell.get().is(first),
            (first, last) => cell.get().at_least(first).and(cell.get().at_most(last)),
        }
    }

    /// No place means anywhere.
    pub(super) fn is_at(&self, cell: &Cell, place: Option<usize>) -> Value {
        place.map_or(Value::TRUE, |place| self.is_within(cell, &self.world.places[place]))
    }

    pub(super) fn place_id(&self, place: Option<usize>) -> &str {
        place.map_or("", |place| &self.world.places[place].id)
    }

    pub(super) fn meet(&self, out: &mut Code, person: usize) {
        let id = &self.world.persons[person].id;
        out.set(&cells::met(id), 1).set(&cells::present(id), 1);
    }

    /// Within its bounds. A clock that becomes full says so.
    fn set_flag(&self, out: &mut Code, flag: usize, value: Value) {
        let flag = &self.story.flags[flag];
        let (cell, (least, most)) = (cells::flag(&flag.id), flag.bounds.clone().into_inner());
        if let Value::Number(number) = value {
            out.set(&cell, number.clamp(least, most));
        } else {
            out.set(&cell, value);
            for (bound, beyond) in [(least, LESS), (most, GREATER)]
                .into_iter()
                .filter(|(bound, _)| (i32::MIN + 1..i32::MAX).contains(bound))
            {
                out.when(cell.get().apply(beyond, bound), |outside| _ = outside.set(&cell, bound));
            }
        }
        if let Some((clock, words)) =
            flag.clock.as_ref().and_then(|clock| Some((clock, clock.full.as_ref()?)))
        {
            let is_full = cells::clock_is_full(&flag.id);
            let say = |full: &mut Code| {
                _ = full.when(!is_full.get(), |first| narrate(first.set(&is_full, 1), self.story_text(words)))
            };
            out.either(cell.get().at_least(clock.segments), say, |open| _ = open.set(&is_full, 0));
        }
    }

    /// A deed without a place is done where the party is.
    fn record_deed(&self, out: &mut Code, deed: &Deed) {
        let awaited = self.story.events.iter().filter_map(|event| match &event.trigger {
            Trigger::Deed(awaited) if awaited.kind == deed.kind => Some(awaited.place),
            _ => None,
        });
        for place in awaited.chain([None]).collect::<BTreeSet<_>>() {
            let is_there = match place.zip(deed.place) {
                Some((outer, inner)) => {
                    i32::from(self.world.places[outer].holds(&self.world.places[inner])).into()
                }
                None => self.is_at(&cells::place(), place),
            };
            let id = self.place_id(place);
            out.when(is_there, |there| {
                _ = there.set(&cells::deed(&deed.kind, id), 1).set(&cells::new_deed(&deed.kind, id), 1)
            });
        }
    }

    /// Letting go brings back what the story itself holds there.
    pub(super) fn hold_season(&self, out: &mut Code, hold: &Season) {
        let own = self.story.seasons.iter().find(|own| own.place == hold.place);
        let value = [Some(hold), own]
            .into_iter()
            .flatten()
            .find_map(|hold| Some(hold.season? as i32 + 1 + 4 * i32::from(hold.overrules)));
        out.set(&cells::held_season(self.place_id(hold.place)), value.unwrap_or(0));
    }

    fn change_party(&self, out: &mut Code, person: usize, joins: bool) {
        let person = &self.world.persons[person];
        let (standing, name) = (cells::standing(&person.id), self.story_text(&person.name));
        let (from, to, words) =
            if joins { (0, cells::IN_PARTY, "joins") } else { (cells::IN_PARTY, 0, "leaves") };
        out.when(standing.get().is(from), |changes| {
            narrate(changes.set(&standing, to).call(&self.count_party()), self.phrase(words, &[name]))
        });
    }

    pub(super) fn action(&self, out: &mut Code, action: &Action) {
        let story = self.story;
        match action {
            Action::Set(flag, value) => self.set_flag(out, *flag, (*value).into()),
            Action::Add(flag, amount) => {
                self.set_flag(out, *flag, cells::flag(&story.flags[*flag].id).get() + *amount)
            }
            Action::Tell(words) => narrate(out, self.story_text(words)),
            Action::Cutscene(scene) => _ = out.call(&self.cutscene(&story.cutscenes[*scene])),
            Action::Show(flag) => _ = out.set(&cells::shown(&story.flags[*flag].id), 1),
            Action::Deed(deed) => self.record_deed(out, deed),
            Action::Fight(fight) => _ = out.call(&self.begin_fight(&story.fights[*fight])),
            Action::Move(place) => {
                _ = out.set(&cells::destination(), cells::stable(&self.world.places[*place].id))
            }
            Action::Recruit(person) => self.change_party(out, *person, true),
            Action::Dismiss(person) => self.change_party(out, *person, false),
            Action::Season(hold) => self.hold_season(out, hold),
            Action::Condition(condition, is_on) => {
                self.for_each_member(out, |out, member| self.set_condition(out, member, *condition, *is_on))
            }
            Action::Shift(shift) => self.for_each_member(out, |out, member| self.shift(out, member, shift)),
            Action::Give { item, count, person } => {
                // The hero takes what is meant for someone who is away.
                let hero = self.hero_name(slot::NAMES);
                let who = person.map(|person| &self.world.persons[person]).map_or(hero.clone(), |person| {
                    let name = |along: &mut Code| _ = along.add(&self.story_text(&person.name));
                    code(|who| _ = who.either(cells::is_in_party(&person.id), name, |away| *away = hero))
                });
                let what = if *count > 1 {
                    format!("{} ({count})", self.local(&item.name))
                } else {
                    self.local(&item.name).into()
                };
                out.when(
                    item.most.map_or(Value::TRUE, |most| cells::item(&item.id).get().at_most(most - 1)),
                    |has_room| {
                        narrate(
                            give(has_room, item, (*count).into()),
                            self.phrase("receives", &[who, self.filled(&what)]),
                        );
                    },
                );
            }
            Action::Ending(ending) => {
                let ending = &story.endings[*ending];
                out.when(!cells::ending().get(), |first| {
                    first
                        .set(&cells::ending(), cells::stable(&ending.id))
                        .set(&cells::events_now(), MAX_EVENTS_A_TURN);
                    ending
                        .cutscene
                        .iter()
                        .for_each(|&scene| _ = first.call(&self.cutscene(&story.cutscenes[scene])));
                });
            }
        }
    }

    pub(super) fn story_call(&self, out: &mut Code, call: &StoryCall) {
        match call {
            StoryCall::Time(hours) => {
                _ = out.increase(&cells::time(), hours.clone().max(0)).call(&self.find_season())
            }
            StoryCall::Deed(kind) => self.record_deed(out, &Deed { kind: kind.clone(), place: None }),
            StoryCall::Meet(person) => self.meet(out, *person),
            StoryCall::Flag(flag, value) => self.set_flag(out, *flag, value.clone()),
            StoryCall::Event(event) => _ = out.call(&self.opened_event(&self.story.events[*event])),
            StoryCall::Give(item, change) => _ = give(out, &self.world.items[*item], change.clone()),
            StoryCall::Rest(rest) => _ = out.call(&code(|out| self.rest(out, *rest))),
        }
    }

    /// It also ends what held ground has left on the felled.
    fn rest(&self, out: &mut Code, rest: usize) {
        let rest = &self.world.rests[rest];
        out.set(&cells::rest(&rest.id), 1)
            .set(&cells::rest(""), 1)
            .increase(&cells::time(), rest.hours)
            .call(&self.find_season());
        self.for_each_member(out, |out, member| {
            out.set(&member.life, (member.life.get() + rest.heals).min(member.most_life.clone()));
            rest.ends.iter().for_each(|&condition| self.set_condition(out, member, condition, false));
            self.story.grounds.iter().for_each(|ground| _ = out.set(&self.felled(member, ground), 0));
            rest.lowers
                .iter()
                .for_each(|&track| self.shift(out, member, &Shift { track, by: -1, up_to: None }));
        });
    }
}

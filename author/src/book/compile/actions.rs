//! What a story's actions do, and the book's functions that do the same.

use super::compiler::Compiler;
use super::conditional::setting;
use super::scenes::narrate;
use crate::book::code::{Code, Value};
use crate::book::model::{HeroName, StoryCall};
use crate::book::roleplay::cells::{pool, pool_size, worn};
use crate::book::story::cells;
use crate::book::story::model::{Action, Deed, Ending, Flag, Shift, Trigger};
use crate::book::story::world::{Item, Person, Rest};
use questling_core::rules::book::instruction::Operator;
use std::collections::BTreeSet;

pub const MAX_EVENTS_A_TURN: i32 = 32;

impl Compiler<'_> {
    /// What the party already has beyond an item's limit stays.
    pub(super) fn change_count(&self, out: &mut Code, item: &Item, change: Value) {
        let count = cells::item(&item.id);
        let mut sum = (count.get() + change).max(0);
        if let Some(most) = item.most {
            sum = sum.min(count.get().max(most));
        }
        out.set(&count, sum);
        if item.uses.gear.is_some() {
            out.call_if(worn(&item.id).get().and(!count.get()), self.count_bonuses());
        }
    }

    pub(super) fn action(&self, out: &mut Code, action: &Action) {
        let (world, story) = (self.world, self.story);
        match action {
            Action::Set(flag, value) => self.set_flag(out, &story.flags[*flag], (*value).into()),
            Action::Add(flag, amount) => {
                let flag = &story.flags[*flag];
                self.set_flag(out, flag, cells::flag(&flag.id).get() + *amount);
            }
            Action::Tell(words) => narrate(out, self.story_text(words)),
            Action::Cutscene(scene) => {
                out.call(&self.cutscene(&story.cutscenes[*scene]));
            }
            Action::Show(flag) => {
                out.set(&cells::shown(&story.flags[*flag].id), 1);
            }
            Action::Deed(deed) => self.record_deed(out, deed),
            Action::Fight(fight) => {
                out.call(&self.begin_fight(&story.fights[*fight]));
            }
            Action::Move(place) => {
                out.set(&cells::destination(), cells::id_number(&world.places[*place].id));
            }
            Action::Recruit(person) => self.change_party(out, &world.persons[*person], true),
            Action::Dismiss(person) => self.change_party(out, &world.persons[*person], false),
            Action::Season(hold) => self.hold_season(out, hold),
            Action::Condition(condition, is_on) => {
                self.for_each_member(out, |out, member| self.set_condition(out, member, *condition, *is_on));
            }
            Action::Shift(shift) => self.for_each_member(out, |out, member| self.shift(out, member, shift)),
            Action::Give { item, count, person } => {
                self.give(out, item, *count, person.map(|person| &world.persons[person]));
            }
            Action::Music(tune) => self.ask_for_tune(out, *tune),
            Action::Ending(ending) => self.end_story(out, &story.endings[*ending]),
        }
    }

    pub(super) fn story_call(&self, out: &mut Code, call: &StoryCall) {
        match call {
            StoryCall::Time(hours) => {
                out.increase(&cells::time(), hours.clone().max(0)).call(&self.find_season());
            }
            StoryCall::Deed(kind) => self.record_deed(out, &Deed { kind: kind.clone(), place: None }),
            StoryCall::Music(tune) => self.ask_for_tune(out, *tune),
            StoryCall::Sound(sound) => self.play_sound(out, *sound),
            StoryCall::Meet(person) => self.meet(out, *person),
            StoryCall::Flag(flag, value) => self.set_flag(out, &self.story.flags[*flag], value.clone()),
            StoryCall::Event(event) => {
                out.call(&self.event_from_book(&self.story.events[*event]));
            }
            StoryCall::Give(item, change) => self.change_count(out, &self.world.items[*item], change.clone()),
            StoryCall::Rest(rest) => {
                out.call(&self.rest(&self.world.rests[*rest]));
            }
        }
    }

    pub(super) fn meet(&self, out: &mut Code, person: usize) {
        let id = &self.world.persons[person].id;
        out.set(&cells::met(id), 1).set(&cells::present(id), 1);
    }

    /// Within its bounds. A clock that becomes full says so.
    fn set_flag(&self, out: &mut Code, flag: &Flag, value: Value) {
        let cell = cells::flag(&flag.id);
        let (least, most) = (*flag.bounds.start(), *flag.bounds.end());
        if let Value::Number(number) = value {
            out.set(&cell, number.clamp(least, most));
        } else {
            out.set(&cell, value);
            if least != i32::MIN {
                out.set_if(cell.get().apply(Operator::Less, least), &cell, least);
            }
            if most != i32::MAX {
                out.set_if(cell.get().apply(Operator::Greater, most), &cell, most);
            }
        }
        if let Some(clock) = &flag.clock
            && let Some(words) = &clock.full
        {
            let is_full = cells::clock_is_full(&flag.id);
            let mut tell_once = Code::default();
            tell_once.when(!is_full.get(), |out| {
                out.set(&is_full, 1);
                narrate(out, self.story_text(words));
            });
            out.add_either(cell.get().at_least(clock.segments), &tell_once, &setting(&is_full, 0));
        }
    }

    /// Records a deed for each place at which an event awaits it. One without a place is done where the party is.
    fn record_deed(&self, out: &mut Code, deed: &Deed) {
        let mut awaited_places = BTreeSet::from([None]);
        for event in &self.story.events {
            if let Trigger::Deed(awaited) = &event.trigger
                && awaited.kind == deed.kind
            {
                awaited_places.insert(awaited.place);
            }
        }
        let places = &self.world.places;
        for awaited in awaited_places {
            let is_there = match (awaited, deed.place) {
                (Some(outer), Some(inner)) => i32::from(places[outer].contains(&places[inner])).into(),
                _ => self.is_at(&cells::place(), awaited),
            };
            let id = self.place_id(awaited);
            out.when(is_there, |out| {
                out.set(&cells::deed(&deed.kind, id), 1).set(&cells::new_deed(&deed.kind, id), 1);
            });
        }
    }

    fn change_party(&self, out: &mut Code, person: &Person, joins: bool) {
        let standing = cells::standing(&person.id);
        let (from, to, word) = if joins {
            (cells::AWAY, cells::IN_PARTY, "joins")
        } else {
            (cells::IN_PARTY, cells::AWAY, "leaves")
        };
        out.when(standing.get().is(from), |out| {
            out.set(&standing, to).call(&self.count_party());
            narrate(out, self.phrase(word, &[self.story_text(&person.name)]));
        });
    }

    /// The hero takes what is meant for someone who is away.
    fn give(&self, out: &mut Code, item: &Item, count: i32, person: Option<&Person>) {
        let hero = self.hero_name(HeroName::First);
        let mut who = Code::default();
        match person {
            Some(person) => {
                who.add_either(cells::is_in_party(&person.id), &self.story_text(&person.name), &hero)
            }
            None => who.add(&hero),
        };
        let name = self.translated(&item.name);
        let what = if count > 1 { self.filled(&format!("{name} ({count})")) } else { self.filled(name) };
        out.when(self.has_room_for(item, 1), |out| {
            self.change_count(out, item, count.into());
            narrate(out, self.phrase("receives", &[who, what]));
        });
    }

    /// Only the first ending counts, and no event happens after it.
    fn end_story(&self, out: &mut Code, ending: &Ending) {
        out.when(!cells::ending().get(), |out| {
            out.set(&cells::ending(), cells::id_number(&ending.id))
                .set(&cells::events_now(), MAX_EVENTS_A_TURN);
            if let Some(scene) = ending.cutscene {
                out.call(&self.cutscene(&self.story.cutscenes[scene]));
            }
        });
    }

    /// It also ends what held ground has left on the felled.
    fn rest(&self, rest: &Rest) -> Code {
        let mut out = Code::default();
        out.set(&cells::rest(&rest.id), 1).set(&cells::rest(""), 1);
        out.increase(&cells::time(), rest.hours).call(&self.find_season());
        for id in rest.refills.iter().map(|&index| &self.world.roleplay.pools[index].id) {
            out.set(&pool(id), pool_size(id).get());
        }
        self.for_each_member(&mut out, |out, member| {
            out.set(&member.life, (member.life.get() + rest.heals).min(member.most_life.clone()));
            for &condition in &rest.ends {
                self.set_condition(out, member, condition, false);
            }
            for ground in &self.story.grounds {
                out.set(&self.is_felled(member, ground), 0);
            }
            for &track in &rest.lowers {
                self.shift(out, member, &Shift { track, by: -1, up_to: None });
            }
        });
        out
    }
}

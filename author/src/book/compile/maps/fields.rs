//! Battlefields: who stands where, as which figure, and what breaking a prop sets off.

use super::boards::{self, Board, spot};
use crate::book::code::{Cell, Code, Statement, Value};
use crate::book::compile::challenge::{fighter, opponent_of, plain_stats};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::{calling, either, only_if, setting};
use crate::book::maps::art::Art;
use crate::book::maps::cells::{broken, footing, newly_broken, placed, prop};
use crate::book::maps::model::{Field, Stature, index_or_add};
use crate::book::roleplay::cells::{hero, worn};
use crate::book::story::cells::{self, HERO, id_number};
use crate::book::story::model::Cast;
use crate::book::story::world::CombatValues;
use questling_core::rules::book::battlefield::Footing;
use questling_core::rules::book::combat::{FightFlags, Side};
use questling_core::rules::book::page::ItemKind;

fn footing_of_foe(index: usize) -> Cell {
    footing(&format!("foe {index}"))
}

fn footing_of_prop(index: usize) -> Cell {
    footing(&format!("prop {index}"))
}

/// Gives the latest fighter its cell, figure, speed and range.
fn stand(cell: Cell, figure: usize, speed: i32, range: Value) -> Code {
    let factors = Footing::FACTORS;
    let fixed = figure as i32 * factors.figure + speed * factors.speed;
    Code(vec![Statement::Item(
        ItemKind::Footing,
        Value::Slot(cell) * factors.slot + fixed + range * factors.range,
    )])
}

impl Compiler<'_> {
    /// Each that the hero can be, and then the companions. Their figures come first on every battlefield.
    fn statures_of_party(&self) -> Vec<(&str, &Stature)> {
        let own = self.world.hero_stature.iter().map(|stature| (HERO, stature));
        let heroes = self.world.roleplay.heroes.iter().map(|hero| (HERO, &hero.stature));
        let companions = self.world.companions().map(|(person, companion)| (&*person.id, &companion.stature));
        own.chain(heroes).chain(companions).collect()
    }

    /// The footing of the member with that key, if the world has battlefields.
    pub(in crate::book::compile) fn footing_of_member(&self, key: &str) -> Code {
        let mut out = Code::default();
        if self.world.fields.is_empty() {
            return out;
        }
        let statures = self.statures_of_party().into_iter().enumerate();
        for (figure, (_, stature)) in statures.filter(|(_, (own, _))| *own == key) {
            let range = if key == HERO { self.range_of_hero(stature) } else { stature.range.into() };
            let own = stand(footing(key), figure, stature.speed, range);
            out = match self.world.roleplay.heroes.get(figure.wrapping_sub(1)) {
                Some(chosen) => either(hero().get().is(id_number(&chosen.id)), &own, &out),
                None => own,
            };
        }
        out
    }

    /// The hero's own, or the longest of the items that are on.
    fn range_of_hero(&self, stature: &Stature) -> Value {
        let weapons = self.world.gear().filter_map(|(item, gear)| Some((item, gear.range?)));
        weapons
            .fold(stature.range.into(), |most: Value, (item, range)| most.max(!!worn(&item.id).get() * range))
    }

    fn figures_on<'a>(&'a self, cast: &'a Cast, field: &'a Field) -> Vec<&'a Art> {
        let mut all: Vec<&Art> =
            self.statures_of_party().into_iter().map(|(_, stature)| &stature.figure).collect();
        let of_foes = cast.foes.iter().map(|foe| &foe.creature.stature.figure);
        for figure in of_foes.chain(field.props.iter().map(|prop| &prop.figure)) {
            index_or_add(&mut all, figure);
        }
        all
    }

    fn number_of_figure(&self, cast: &Cast, field: &Field, figure: &Art) -> usize {
        self.figures_on(cast, field).iter().position(|known| *known == figure).unwrap_or(0)
    }

    fn field_of(&self, cast: &Cast) -> Option<&Field> {
        cast.field.map(|field| &self.world.fields[field])
    }

    pub(in crate::book::compile) fn footing_of_foe(&self, cast: &Cast, index: usize) -> Code {
        let stature = &cast.foes[index].creature.stature;
        let own = |field| {
            let figure = self.number_of_figure(cast, field, &stature.figure);
            stand(footing_of_foe(index), figure, stature.speed, stature.range.into())
        };
        self.field_of(cast).map(own).unwrap_or_default()
    }

    /// Whether nobody stands in the cell where a foe that is called comes in.
    pub(in crate::book::compile) fn has_room_to_come(&self, cast: &Cast, index: usize) -> Value {
        let own = footing_of_foe(index).get();
        let members = self.members().into_iter().map(|member| (footing(member.key), member.is_present));
        let foes = (0..cast.foes.len()).filter(|&other| other != index);
        let foes =
            foes.map(|other| (footing_of_foe(other), cells::foe(&other.to_string()).get().at_least(1)));
        let others = members.chain(foes).filter(|_| cast.field.is_some());
        Value::all(others.map(|(cell, stands)| !cell.get().is(own.clone()).and(stands)))
    }

    /// Gives the core a battlefield's props, which follow the foes.
    pub(in crate::book::compile) fn props(&self, cast: &Cast) -> Code {
        let mut out = Code::default();
        let Some(field) = self.field_of(cast) else { return out };
        for (index, thing) in field.props.iter().enumerate() {
            let values = opponent_of(&CombatValues {
                life: thing.life,
                armour: thing.armour,
                ..CombatValues::default()
            });
            let stats = plain_stats(prop(&index.to_string()), values, 0, FightFlags::PROP);
            out.add(&self.story_text(&thing.name)).push(fighter(Side::Foe, stats));
            out.add(&stand(
                footing_of_prop(index),
                self.number_of_figure(cast, field, &thing.figure),
                0,
                0.into(),
            ));

            let name = thing.name.to_lowercase();
            let mut breaks = setting(&broken(&name), 1);
            breaks.set(&newly_broken(&name), 1);
            for event in self.story.events.iter().filter(|event| event.trigger.is_break_of(&name)) {
                breaks.set(&cells::happened_now(&event.id), 0);
            }
            breaks.call(&self.turn()).set(&newly_broken(&name), 0);
            out.item(ItemKind::Trick, breaks.address());
        }
        out
    }

    /// Puts everyone where they start, unless that has been done for this battlefield as it is now.
    fn place_fighters(&self, cast: &Cast, field: &Field) -> Code {
        let fighting =
            self.world.companions().filter(|(_, companion)| companion.fights).map(|(person, _)| &*person.id);
        let members: Vec<&str> = [HERO].into_iter().chain(fighting).collect();
        let [party, foes] = field.starts(members.len(), cast.foes.len());
        let props: Vec<_> = field.props.iter().map(|it| it.square).collect();
        let stamp = id_number(&format!("{} {} {party:?} {foes:?} {props:?}", field.id, field.plan.width));

        let mut out = setting(&placed(), stamp);
        let next = cells::scratch("next start");
        let at = |square| spot(&field.plan, square);
        out.set(&next, 0);
        for key in members {
            let cases: Vec<(i32, Code)> =
                (0..).zip(&party).map(|(place, &it)| (place, setting(&footing(key), at(it)))).collect();
            let is_there = if key == HERO { Value::TRUE } else { cells::is_in_party(key) };
            out.when(is_there, |out| {
                out.select(&next, &cases).increase(&next, 1);
            });
        }
        for (index, &square) in foes.iter().enumerate() {
            out.set(&footing_of_foe(index), at(square));
        }
        for (index, thing) in field.props.iter().enumerate() {
            out.set(&footing_of_prop(index), at(thing.square)).set(&prop(&index.to_string()), thing.life);
        }
        only_if(!placed().get().is(stamp), &calling(&out))
    }

    /// The items of the present fight's battlefield, and the code that repaints it.
    pub(in crate::book::compile) fn battlefields(&self) -> [Code; 2] {
        let (mut items, mut repaint) = (Code::default(), Code::default());
        for fight in &self.story.fights {
            for (is_chosen, cast) in self.casts(fight) {
                let Some(field) = self.field_of(cast) else { continue };
                let mut board = Board::new(&field.plan);
                let paint = board.repaint(self, false);
                let mut own = self.place_fighters(cast, field);
                own.add(&boards::tiles(&field.plan, &format!("field {}", field.id)));
                own.add(&boards::figures(self.figures_on(cast, field)))
                    .add(&board.item(field.party[0], 0.into()))
                    .call(&paint);
                let is_on = cells::fight().get().is(id_number(&fight.id)).and(is_chosen);
                items.call_if(is_on.clone(), &own);
                if !paint.0.is_empty() {
                    repaint.call_if(is_on, &paint);
                }
            }
        }
        [items, repaint]
    }
}

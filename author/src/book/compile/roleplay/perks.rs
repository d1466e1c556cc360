//! Levels, and the perks that experience buys.

use super::menu::Menu;
use super::views::{self, View, choice};
use crate::book::code::{Code, Value, number, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::parts::Part;
use crate::book::compile::rows::named_row;
use crate::book::compile::scenes::narrate;
use crate::book::hero;
use crate::book::roleplay::cells;
use crate::book::roleplay::model::Perk;
use questling_core::rules::book::page::ItemKind;

/// What is spent still counts for the level.
fn experience_left() -> Value {
    hero::experience().get() - cells::experience_spent().get()
}

impl Compiler<'_> {
    pub(super) fn gain_levels(&self, out: &mut Code) {
        let gained = cells::levels_gained();
        let levels = &self.world.roleplay.levels;
        let reached: Vec<(i32, Value)> = (1..)
            .zip(levels)
            .map(|(level, &least)| {
                (level, gained.get().at_most(level - 1).and(hero::experience().get().at_least(least)))
            })
            .collect();
        let mut rise = Code::default();
        for (level, is_reached) in &reached {
            rise.set_if(is_reached.clone(), &gained, *level);
        }
        narrate(&mut rise, self.phrase("new_level", &[number(cells::level())]));
        if !reached.is_empty() {
            out.call_if(Value::Any(reached.into_iter().map(|(_, is_reached)| is_reached).collect()), &rise);
        }
    }

    pub(super) fn level_part(&self) -> Option<Part> {
        self.world.roleplay.levels.first()?;
        Some(Part::new("level", self.word("level"), named_row(self.word("level"), &number(cells::level()))))
    }

    pub(super) fn perk_view(&self) -> View {
        let entries = self.world.roleplay.perks.iter().map(|perk| self.perk_entry(perk)).collect();
        let mut page = self.headed(Menu::Perks.id());
        page.add(&self.phrase("experience_left", &[number(experience_left())])).end(ItemKind::Prose);
        page.add(&self.list(&entries, "nothing_to_learn")).add(&self.way_back(&views::close()));
        View { name: Menu::Perks.id().into(), page }
    }

    fn perk_entry(&self, perk: &Perk) -> (Value, Code) {
        let mut label = self.phrase("perk", &[self.story_text(&perk.name), number(perk.cost)]);
        if !perk.bonuses.is_empty() {
            label.text(" (").add(&self.bonus_text(&perk.bonuses)).text(")");
        }
        let mut does = Code::default();
        does.either(
            experience_left().at_least(perk.cost),
            |out| {
                out.increase(&cells::experience_spent(), perk.cost).set(&cells::perk(&perk.id), 1);
                out.call(self.count_bonuses());
                self.run_or_tell(out, perk.script, self.phrase("learnt", &[self.story_text(&perk.name)]));
            },
            |out| narrate(out, text(self.word("too_green"))),
        );
        let is_on_offer = (!cells::perk(&perk.id).get()).and(self.holds(perk.condition));
        (is_on_offer, choice(&self.with_summary(label, perk.summary.as_deref()), ItemKind::Act, &does))
    }

    pub(super) fn perk_part(&self) -> Option<Part> {
        let row = |perk: &Perk| (cells::perk(&perk.id).get(), self.story_text(&perk.name));
        self.list_part(Menu::Perks.id(), self.world.roleplay.perks.iter().map(row).collect())
    }
}

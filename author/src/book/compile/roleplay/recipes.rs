//! Making one item of others.

use super::views::{Entries, choice};
use crate::book::code::{Code, Value, number};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::scenes::narrate;
use crate::book::hero;
use crate::book::model::StoryCall;
use crate::book::roleplay::model::Recipe;
use crate::book::story::cells;
use questling_core::rules::book::page::ItemKind;

impl Compiler<'_> {
    /// A recipe shows among the items while the hero has all that it takes.
    pub(super) fn recipe_entries(&self) -> Entries {
        let entry = |recipe| {
            (self.can_make(recipe), choice(&self.recipe_label(recipe), ItemKind::Act, &self.make(recipe)))
        };
        self.world.roleplay.recipes.iter().map(entry).collect()
    }

    fn can_make(&self, recipe: &Recipe) -> Value {
        let items = &self.world.items;
        let needed = recipe.needs.iter().copied().chain(recipe.tools.iter().map(|&tool| (tool, 1)));
        let mut tests: Vec<Value> =
            needed.map(|(item, count)| cells::item(&items[item].id).get().at_least(count)).collect();
        tests.extend((recipe.price > 0).then(|| hero::purse().get().at_least(recipe.price)));
        tests.extend([self.has_room_for(&items[recipe.makes], recipe.count), self.holds(recipe.condition)]);
        Value::all(tests)
    }

    fn recipe_label(&self, recipe: &Recipe) -> Code {
        let items = &self.world.items;
        let mut parts: Vec<Code> =
            recipe.needs.iter().map(|&(item, count)| self.so_many(&items[item], count)).collect();
        parts.extend((recipe.price > 0).then(|| self.price(recipe.price)));
        parts.extend((recipe.hours > 0).then(|| self.phrase("hours", &[number(recipe.hours)])));
        let mut out = match &recipe.name {
            Some(name) => self.story_text(name),
            None => self.phrase("make", &[self.so_many(&items[recipe.makes], recipe.count)]),
        };
        for (place, part) in parts.iter().enumerate() {
            out.text(if place == 0 { " ◄ " } else { " + " }).add(part);
        }
        if recipe.chance < 100 {
            out.text(&format!(" ({}%)", recipe.chance));
        }
        out
    }

    fn make(&self, recipe: &Recipe) -> Code {
        let mut out = Code::default();
        let made = &self.world.items[recipe.makes];
        for &(item, count) in &recipe.needs {
            self.change_count(&mut out, &self.world.items[item], (-count).into());
        }
        out.increase(&hero::purse(), -recipe.price);
        if recipe.hours > 0 {
            self.story_call(&mut out, &StoryCall::Time(recipe.hours.into()));
        }
        out.either(
            self.by_chance(recipe.chance),
            |out| {
                self.change_count(out, made, recipe.count.into());
                self.run_or_tell(
                    out,
                    recipe.script,
                    self.phrase("made", &[self.so_many(made, recipe.count)]),
                );
            },
            |out| narrate(out, self.phrase("spoilt", &[])),
        );
        out
    }

    /// What is certain takes no die.
    pub(super) fn by_chance(&self, percent: i32) -> Value {
        if percent < 100 { Value::from(1).dice(100).at_most(percent) } else { Value::TRUE }
    }
}

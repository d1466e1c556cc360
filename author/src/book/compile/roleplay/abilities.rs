//! Pools, the abilities that cost them, and what using an ability or an item does.

use super::menu::Menu;
use super::views::{self, Entries, View, choice};
use crate::book::code::{Code, Value, number, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::either;
use crate::book::compile::parts::Part;
use crate::book::compile::rows::COLUMNS;
use crate::book::compile::scenes::narrate;
use crate::book::compile::text::joined;
use crate::book::hero;
use crate::book::model::HeroName;
use crate::book::roleplay::cells;
use crate::book::roleplay::model::{Ability, Effect};
use crate::book::story::cells::scratch;
use crate::text::pattern;
use questling_core::rules::book::page::ItemKind;
use regex_lite::Regex;
use std::sync::LazyLock;

/// As in `2d6` and `W20`.
static DIE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b(\d*)[dDwW](\d+)\b"));

impl Compiler<'_> {
    pub(in crate::book::compile) fn pool_parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for pool in &self.world.roleplay.pools {
            let name = self.translated(&pool.name);
            let size = cells::pool_size(&pool.id).get();
            let gauge = self.gauge(name, cells::pool(&pool.id).get(), size.clone());
            parts.push(Part::new(format!("pool:{}", pool.id), name, gauge).only_if(size));
        }
        parts
    }

    /// Gives each pool what a game starts with.
    pub(in crate::book::compile) fn fill_pools(&self, out: &mut Code) {
        for pool in &self.world.roleplay.pools {
            let size = cells::pool_size(&pool.id).get();
            out.set(&cells::pool(&pool.id), pool.start.map_or(size.clone(), |start| size.min(start)));
        }
    }

    pub(super) fn ability_view(&self) -> View {
        let (mut for_fights, mut entries) = (Entries::new(), Entries::new());
        for ability in &self.world.roleplay.abilities {
            let mut label = self.story_text(&ability.name);
            for &(pool, amount) in &ability.cost {
                label
                    .text(&format!(", {amount} "))
                    .add(&self.story_text(&self.world.roleplay.pools[pool].name));
            }
            if !ability.effect.outside_fights {
                label.text(&format!(" ({})", self.word("fights_only")));
                let mut line = self.with_summary(label, ability.summary.as_deref());
                line.end(ItemKind::Line);
                for_fights.push((self.holds(ability.effect.condition), line));
                continue;
            }
            let success = self.unless_wasted(&ability.effect, self.use_ability(ability));
            let does = either(self.can_pay(ability), &success, &self.refusal("too_weak"));
            let label = self.with_summary(label, ability.summary.as_deref());
            entries.push((self.holds(ability.effect.condition), choice(&label, ItemKind::Act, &does)));
        }
        let mut page = self.headed(Menu::Abilities.id());
        page.add(&self.list_with_lines(&for_fights, &entries, "nothing_to_use"))
            .add(&self.way_back(&views::close()));
        View { name: Menu::Abilities.id().into(), page }
    }

    /// Such as "3 Mana". If that and the ability's name take more than so many columns, it is "3 M".
    pub(super) fn cost_text(&self, ability: &Ability, columns: usize) -> String {
        let with_letters = |letters: usize| {
            let each = ability.cost.iter().map(|&(pool, amount)| {
                let name = self.translated(&self.world.roleplay.pools[pool].name);
                format!("{amount} {}", name.chars().take(letters).collect::<String>())
            });
            each.collect::<Vec<_>>().join(" ")
        };
        let whole = with_letters(usize::MAX);
        let fits = self.translated(&ability.name).chars().count() + whole.chars().count() <= columns;
        if fits { whole } else { with_letters(1) }
    }

    pub(super) fn can_pay(&self, ability: &Ability) -> Value {
        let pools = &self.world.roleplay.pools;
        Value::all(
            ability.cost.iter().map(|&(pool, amount)| cells::pool(&pools[pool].id).get().at_least(amount)),
        )
    }

    pub(super) fn use_ability(&self, ability: &Ability) -> Code {
        let mut out = Code::default();
        for &(pool, amount) in &ability.cost {
            out.increase(&cells::pool(&self.world.roleplay.pools[pool].id), -amount);
        }
        let words = self.phrase("uses", &[self.hero_name(HeroName::First), self.story_text(&ability.name)]);
        out.add(&self.take_effect(&format!("ability/{}", ability.id), &ability.effect, words));
        out
    }

    /// Such as "Heals 1d6". An amount that reads the book's values isn't shown.
    pub(super) fn effect_text(&self, effect: &Effect) -> Code {
        let amounts = [("heals", effect.heals), ("hurts", effect.damage.map(|damage| damage.amount))];
        let mut parts: Vec<Code> = Vec::new();
        for (word, amount) in amounts {
            if let Some(amount) = amount.filter(|&amount| self.formula(amount).cells().is_empty()) {
                let written = &self.book.setting.snippets.formulas[amount.0].text.0;
                let shown = DIE.replace_all(written, |dice: &regex_lite::Captures| {
                    format!("{}{}{}", &dice[1], self.word("die"), &dice[2])
                });
                parts.push(self.phrase(word, &[text(&shown)]));
            }
        }
        parts.extend((!effect.boosts.is_empty()).then(|| self.bonus_text(&effect.boosts)));
        joined(parts, ", ")
    }

    /// What does nothing but heal isn't used on a hero who is unhurt.
    pub(super) fn unless_wasted(&self, effect: &Effect, does: Code) -> Code {
        let has_more = !self.edition.scripts[effect.script.0].steps.is_empty()
            || self.book.setting.destination(effect.script).is_some()
            || !effect.boosts.is_empty();
        if effect.heals.is_none() || has_more {
            return does;
        }
        let refusal = self.refusal("unhurt");
        either(hero::value("LeP").at_least(hero::value("maxLE")), &refusal, &does)
    }

    /// All but the damage, which only a fight can deal. `words` are told unless the effect has its own.
    pub(super) fn take_effect(&self, key: &str, effect: &Effect, words: Code) -> Code {
        let mut out = Code::default();
        self.run_or_tell(&mut out, effect.script, words);
        if let Some(amount) = effect.heals {
            let (life, gained) = (hero::cell("LeP"), scratch("life gained"));
            out.set(&gained, self.formula(amount).min(hero::value("maxLE") - life.get()).max(0));
            out.increase(&life, gained.get());
            narrate(
                &mut out,
                self.phrase("regains", &[self.hero_name(HeroName::First), number(gained.get())]),
            );
        }
        if !effect.boosts.is_empty() {
            out.set(&cells::boosted(key), 1).call(self.count_bonuses());
            narrate(&mut out, self.phrase("boosted", &[self.bonus_text(&effect.boosts)]));
        }
        out
    }

    pub(super) fn ability_part(&self) -> Option<Part> {
        let row = |ability: &Ability| {
            let mut row = self.story_text(&ability.name);
            if !ability.cost.is_empty() {
                row.text(&format!("\t{}", self.cost_text(ability, COLUMNS - 1)));
            }
            (self.holds(ability.effect.condition), row)
        };
        self.list_part(Menu::Abilities.id(), self.world.roleplay.abilities.iter().map(row).collect())
    }
}

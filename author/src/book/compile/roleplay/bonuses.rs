//! What worn things, perks and boosts add to the hero's values.
//!
//! The values hold their bonuses, so the book and the rules read them as ever. Another cell keeps how much that
//! is, so that it can be worked out anew, even after the book has changed.

use crate::book::code::{Cell, Code, Value, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::setting;
use crate::book::hero;
use crate::book::roleplay::cells;
use crate::book::roleplay::model::Effect;
use crate::book::story::cells::{item, scratch};
use crate::book::story::setting::Access;
use crate::book::story::snippets::{Amounts, Target};
use std::collections::BTreeMap;

impl Compiler<'_> {
    /// A target's cell, and what one of its units is worth there.
    pub(super) fn target(&self, target: Target) -> (Cell, i32) {
        match &self.edition.targets[target.0] {
            Access::Cell(cell, _) => (cell.clone(), 1),
            Access::Coin(worth) => (hero::purse(), *worth),
            Access::Never | Access::Flag => unreachable!("a book that names one of these has a fault"),
        }
    }

    /// What the player knows a target by.
    pub(super) fn target_name(&self, target: Target) -> String {
        let (cell, worth) = self.target(target);
        let ((written, _), _) = &self.book.setting.snippets.targets[target.0];
        let mut own = hero::ATTRIBUTES.into_iter().chain(hero::OTHERS);
        let pool = self
            .world
            .roleplay
            .pools
            .iter()
            .find(|it| [cells::pool(&it.id), cells::pool_size(&it.id)].contains(&cell));
        if cell == hero::cell("maxLE") {
            self.word("lep").into()
        } else if cell == hero::purse() && worth == 1 {
            self.word("purse").into()
        } else if let Some(name) = own.find(|name| hero::cell(name) == cell) {
            self.word(name).into()
        } else if let Some(skill) = self.text.skills.iter().find(|skill| skill.cell() == cell) {
            skill.name.clone()
        } else {
            pool.map_or(written.as_str(), |pool| self.translated(&pool.name)).into()
        }
    }

    /// Such as "Attack +1, Load +2".
    pub(super) fn bonus_text(&self, bonuses: &Amounts) -> Code {
        let each = bonuses.iter().map(|&(target, amount)| format!("{} {amount:+}", self.target_name(target)));
        text(&each.collect::<Vec<_>>().join(", "))
    }

    /// Each item's and ability's, with the key of its boost.
    pub(super) fn effects(&self) -> impl Iterator<Item = (String, &Effect)> {
        let of_items = self
            .world
            .items
            .iter()
            .filter_map(|it| Some((format!("item/{}", it.id), it.uses.effect.as_ref()?)));
        let abilities = self.world.roleplay.abilities.iter();
        of_items.chain(abilities.map(|it| (format!("ability/{}", it.id), &it.effect)))
    }

    /// The bonuses, each with the mark that says whether it counts.
    fn bonuses(&self) -> Vec<(Cell, &Amounts)> {
        let gear = self.world.gear().map(|(item, gear)| (cells::worn(&item.id), &gear.bonuses));
        let perks = self.world.roleplay.perks.iter().map(|perk| (cells::perk(&perk.id), &perk.bonuses));
        let boosts = self.effects().map(|(key, effect)| (cells::boosted(&key), &effect.boosts));
        gear.chain(perks).chain(boosts).collect()
    }

    /// Takes off what the hero no longer has, and works all bonuses out anew.
    pub(in crate::book::compile) fn count_bonuses(&self) -> &Code {
        self.count_bonuses.get_or_init(|| {
            let mut out = Code::default();
            for (gear, _) in self.world.gear() {
                out.set_if(!item(&gear.id).get(), &cells::worn(&gear.id), 0);
            }
            let (sum, mut additions) = (scratch("bonus"), BTreeMap::<Cell, Code>::new());
            for (counts, bonuses) in self.bonuses() {
                for &(target, amount) in bonuses {
                    let (cell, worth) = self.target(target);
                    additions
                        .entry(cell)
                        .or_default()
                        .add_if(counts.get(), &setting(&sum, sum.get() + amount * worth));
                }
            }
            let pools =
                self.world.roleplay.pools.iter().map(|it| (cells::pool(&it.id), cells::pool_size(&it.id)));
            let bars: Vec<(Cell, Cell)> = pools.chain([(hero::cell("LeP"), hero::cell("maxLE"))]).collect();
            for (cell, addition) in &additions {
                let bonus = cells::bonus(&cell.name);
                out.set(&sum, 0).add(addition);
                if bars.iter().any(|(_, most)| most == cell) {
                    let least = i32::from(*cell == hero::cell("maxLE"));
                    out.set(&sum, sum.get().max(bonus.get() - cell.get() + least));
                }
                out.increase(cell, sum.get() - bonus.get()).set(&bonus, sum.get());
            }
            for (left, most) in bars {
                if additions.contains_key(&most) {
                    out.set(&left, left.get().min(most.get()).max(0));
                }
            }
            out
        })
    }

    /// Puts on what the hero wears from the start.
    pub(super) fn put_on_first_gear(&self) -> Code {
        let mut out = Code::default();
        for (gear, _) in self.world.gear().filter(|(_, gear)| gear.starts_on) {
            out.add_if(item(&gear.id).get(), &self.put_on(gear));
        }
        out.call(self.count_bonuses());
        out
    }

    /// What a fight leaves no longer counts.
    pub(in crate::book::compile) fn end_boosts(&self, out: &mut Code) {
        let boosts: Vec<Cell> = self
            .effects()
            .filter(|(_, effect)| !effect.boosts.is_empty())
            .map(|(key, _)| cells::boosted(&key))
            .collect();
        if !boosts.is_empty() {
            out.when(Value::Any(boosts.iter().map(Cell::get).collect()), |out| {
                for boost in &boosts {
                    out.set(boost, 0);
                }
                out.call(self.count_bonuses());
            });
        }
    }
}

//! The names that role-playing gives to a book's expressions. Any that the book has itself wins over them.

use super::cells;
use crate::book::code::Cell;
use crate::book::story::cells::{self as story, id_number};
use crate::book::story::setting::{Name, Setting};
use questling_core::rules::book::state::slot;

pub fn all(Setting { world, story, .. }: &Setting) -> Vec<Name> {
    let play = &world.roleplay;
    let mut names = Vec::new();
    let mut add = |kind: &str, id: &str, value| names.push(Name::new(&format!("{kind}_{id}"), value));
    for (item, _) in world.gear() {
        add("worn", &item.id, cells::worn(&item.id).get());
    }
    for hero in &play.heroes {
        add("hero", &hero.id, cells::hero().get().is(id_number(&hero.id)));
    }
    for difficulty in &play.difficulties {
        add("difficulty", &difficulty.id, cells::difficulty().get().is(id_number(&difficulty.id)));
    }
    for perk in &play.perks {
        add("perk", &perk.id, cells::perk(&perk.id).get());
    }
    for quest in &play.quests {
        add("quest", &quest.id, cells::quest(&quest.id).get());
    }
    for entry in &play.codex {
        add("codex", &entry.id, cells::codex(&entry.id).get());
    }
    for ending in &story.endings {
        add("ending", &ending.id, story::ending().get().is(id_number(&ending.id)));
    }
    for pool in &play.pools {
        let left = cells::pool(&pool.id);
        let size = cells::pool_size(&pool.id);
        names.push(Name::changeable(&format!("pool_{}", pool.id), left, Some(size.get())));
        names.push(Name::changeable(&format!("max_{}", pool.id), size, None));
    }
    if !play.levels.is_empty() {
        names.push(Name::new("level", cells::level()));
    }
    if !world.fields.is_empty() {
        names.push(Name::new("round", Cell::fixed(slot::ROUND).get()));
    }
    if play.has_tactics {
        names.push(Name::new("fled", cells::has_fled().get()));
    }
    names
}

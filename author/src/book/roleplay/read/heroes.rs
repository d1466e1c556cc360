//! Reads what a player chooses before setting out, and how a hero grows.

use super::fields::{MAX_ENTRIES, guards_against};
use crate::book::maps::read::stature;
use crate::book::roleplay::model::{Budget, Difficulty, Hero, Perk, Raise};
use crate::book::story::attachments::Attachments;
use crate::book::story::lists::{counts, entries};
use crate::book::story::snippets::Purpose;
use crate::book::story::texts::Texts;
use crate::book::story::world::World;
use crate::json::{Node, Object};
use crate::text::excerpt;
use questling_core::store::names::MAX_NAME;

/// Of heroes and of difficulties.
const MAX_CHOICES: usize = 8;
const MAX_LEVELS: usize = 30;

pub fn read(root: &Object, world: &mut World, files: &Attachments, texts: &Texts) {
    let play = &mut world.roleplay;
    play.heroes = entries(root, "heroes", MAX_CHOICES, |id, hero| Hero {
        id,
        name: name_of_hero(&hero.need("name"), texts),
        summary: texts.optional(hero, "summary"),
        portrait: texts.optional_picture(hero, "portrait"),
        values: texts.amounts(hero, "values", Purpose::Start),
        items: counts(hero, "items", "item", &world.items),
        script: texts.script(hero),
        stature: stature(hero, &["hero"], files),
    });
    play.budget = root.get("budget").map(|node| budget(&node.object(), texts));
    play.difficulties = entries(root, "difficulties", MAX_CHOICES, |id, difficulty| Difficulty {
        id,
        name: texts.name(&difficulty.need("name")),
        summary: texts.optional(difficulty, "summary"),
        life: difficulty.integer_or("life", 10..=1000, 100),
        attack: difficulty.integer_or("attack", -20..=20, 0),
        checks: difficulty.integer_or("checks", -20..=20, 0),
        script: texts.script(difficulty),
    });
    for node in root.list("levels", MAX_LEVELS) {
        let least = play.levels.last().map_or(1, |last| last + 1);
        play.levels.push(node.integer(least..=least.max(1_000_000)));
    }
    play.perks = entries(root, "perks", MAX_ENTRIES, |id, perk| Perk {
        id,
        name: texts.name(&perk.need("name")),
        summary: texts.optional(perk, "summary"),
        cost: perk.need("cost").integer(0..=1_000_000),
        condition: texts.condition(perk),
        bonuses: texts.amounts(perk, "adds", Purpose::Bonus),
        script: texts.script(perk),
        against: guards_against(perk, texts),
    });
}

fn name_of_hero(node: &Node, texts: &Texts) -> String {
    let name = texts.name(node);
    for part in name.splitn(2, ' ').filter(|part| part.chars().count() > MAX_NAME) {
        let cause =
            format!("{} is longer than the {MAX_NAME} characters of a first or last name", excerpt(part));
        node.fail(cause, "shorten it");
    }
    name
}

fn budget(budget: &Object, texts: &Texts) -> Budget {
    budget.need("values");
    let values = budget.each("values", MAX_ENTRIES, |value| {
        let (name, most) = (value.need("name"), value.need("max").integer(1..=100_000));
        Raise {
            target: texts.target(name.string().unwrap_or_default(), &name, Purpose::RaiseTo(most)),
            cost: value.integer_or("cost", 1..=1000, 1),
            most,
        }
    });
    Budget { points: budget.need("points").integer(1..=1000), values }
}

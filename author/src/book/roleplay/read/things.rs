//! Reads what can be done with items, and the recipes and shops.

use super::fields::{MAX_ENTRIES, effect, entrance, guards_against};
use crate::book::maps::read::MAX_REACH;
use crate::book::roleplay::model::{Gear, Handling, Recipe, Shop, Uses, Ware};
use crate::book::story::lists::{counts, entries, find};
use crate::book::story::snippets::Purpose;
use crate::book::story::texts::Texts;
use crate::book::story::world::World;
use crate::json::Object;
use crate::text::excerpt;
use std::ops::RangeInclusive;

/// In Heller.
const PRICES: RangeInclusive<i32> = 0..=1_000_000;
const MAX_WARES: usize = 32;
const MAX_TOOLS: usize = 8;
const USUAL_PAY: i32 = 50;

pub fn uses(item: &Object, texts: &Texts) -> Uses {
    let gear = gear(item, texts);
    let effect = item.get("use").map(|node| effect(&node.object(), texts));
    Uses {
        price: item.get("price").map(|node| node.integer(PRICES)),
        is_sellable: item.get("sellable").is_none_or(|node| node.boolean()),
        gives_shade: item.is("shade"),
        is_lasting: item.is("lasting"),
        can_drop: item.get("drop").map_or(gear.is_some() || effect.is_some(), |node| node.boolean()),
        gear,
        effect,
    }
}

fn gear(item: &Object, texts: &Texts) -> Option<Gear> {
    let ways = [
        ("wear", Handling::Worn, "body"),
        ("wield", Handling::Wielded, "hand"),
        ("switch", Handling::Switched, ""),
    ];
    let given: Vec<_> = ways
        .into_iter()
        .filter_map(|way| Some((item.get(way.0)?, way)))
        .filter(|(node, _)| node.get() != Some(false))
        .collect();
    if let Some((node, _)) = given.get(1) {
        node.fail(
            "an item can only be worn, wielded or switched",
            "keep one of \"wear\", \"wield\" and \"switch\"",
        );
    }
    let Some((node, (key, handling, usual_slot))) = given.into_iter().next() else {
        for node in ["worn", "slot", "range", "against"].into_iter().filter_map(|key| item.get(key)) {
            node.fail("the item can't be put on", "give it \"wear\" or \"wield\"");
        }
        return None;
    };
    let is_switch = handling == Handling::Switched && node.boolean();
    Some(Gear {
        handling,
        slot: item.get("slot").map_or(usual_slot.into(), |node| texts.keyword(&node).to_lowercase()),
        bonuses: if is_switch { Vec::new() } else { texts.amounts(item, key, Purpose::Bonus) },
        starts_on: item.is("worn"),
        range: item.get("range").map(|node| node.integer(2..=MAX_REACH)),
        against: guards_against(item, texts),
    })
}

pub fn recipes(root: &Object, world: &World, texts: &Texts) -> Vec<Recipe> {
    let recipes = entries(root, "recipes", MAX_ENTRIES, |_, recipe| {
        recipe.need("needs");
        let tools = recipe.list("tools", MAX_TOOLS);
        let makes = find(&recipe.need("makes"), "item", &world.items);
        let recipe = Recipe {
            name: recipe.get("name").map(|node| texts.name(&node)),
            condition: texts.condition(recipe),
            needs: counts(recipe, "needs", "item", &world.items),
            tools: tools.iter().filter_map(|node| find(node, "item", &world.items)).collect(),
            makes: makes.unwrap_or(0),
            count: recipe.integer_or("count", 1..=10_000, 1),
            price: recipe.integer_or("price", PRICES, 0),
            hours: recipe.integer_or("hours", 0..=10_000, 0),
            chance: recipe.integer_or("chance", 1..=100, 100),
            script: texts.script(recipe),
        };
        makes.map(|_| recipe)
    });
    recipes.into_iter().flatten().collect()
}

pub fn shop(id: String, shop: &Object, world: &World, texts: &Texts) -> Shop {
    let mut wares: Vec<Ware> = Vec::new();
    for node in shop.list("wares", MAX_WARES) {
        let Some(ware) = ware(&node.object(), world, texts) else { continue };
        if wares.iter().any(|other| other.item == ware.item) {
            node.fail(format!("the shop has {} twice", excerpt(&world.items[ware.item].id)), "remove one");
        }
        wares.push(ware);
    }
    Shop {
        id,
        name: texts.name(&shop.need("name")),
        text: texts.optional(shop, "text"),
        entrance: entrance(shop, world, texts),
        pays: shop.integer_or("pays", 0..=100, USUAL_PAY),
        wares,
    }
}

fn ware(ware: &Object, world: &World, texts: &Texts) -> Option<Ware> {
    let node = ware.need("item");
    let own_price = ware.get("price").map(|node| node.integer(PRICES));
    let stock = ware.get("stock").map(|node| node.integer(0..=10_000));
    let restock = ware.get("restock").map(|node| {
        if stock.is_none() {
            node.fail("a ware without a \"stock\" never runs out", "give it one, or remove \"restock\"");
        }
        node.integer(1..=10_000)
    });
    let condition = texts.condition(ware);
    let item = find(&node, "item", &world.items)?;
    let Some(price) = own_price.or(world.items[item].uses.price) else {
        node.fail(
            format!("{} has no price", excerpt(&world.items[item].id)),
            "give it a \"price\" in Heller",
        );
        return None;
    };
    Some(Ware { item, price, condition, stock, restock })
}

//! The list of the items that the hero can use, wear or drop, and a page for each.

use super::menu::Menu;
use super::views::{self, Entries, View, choice};
use crate::book::code::{Code, Value, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::setting;
use crate::book::compile::parts::Part;
use crate::book::compile::scenes::narrate;
use crate::book::compile::text::joined;
use crate::book::model::HeroName;
use crate::book::roleplay::cells::worn;
use crate::book::roleplay::model::{Effect, Gear, Handling};
use crate::book::story::cells;
use crate::book::story::world::Item;
use questling_core::rules::book::page::ItemKind;

pub fn can_be_handled(Item { uses, .. }: &Item) -> bool {
    uses.gear.is_some() || uses.effect.is_some() || uses.can_drop
}

/// Our words for its being on, for putting it on, and for taking it off.
fn words_for(gear: &Gear) -> [&'static str; 3] {
    match gear.handling {
        Handling::Worn => ["is_worn", "wear", "take_off"],
        Handling::Wielded => ["is_wielded", "wield", "put_away"],
        Handling::Switched => ["is_on", "switch_on", "switch_off"],
    }
}

fn view_of(item: &Item) -> String {
    format!("item/{}", item.id)
}

impl Compiler<'_> {
    pub(super) fn item_views(&self) -> Vec<View> {
        let items = || self.world.items.iter().filter(|item| can_be_handled(item));
        let entry = |item: &Item| {
            (
                cells::item(&item.id).get(),
                choice(&self.item_label(item), ItemKind::Press, &views::open(&view_of(item))),
            )
        };
        let mut entries: Entries = items().map(entry).collect();
        entries.extend(self.recipe_entries());
        let mut page = self.headed(Menu::Items.id());
        page.add(&self.list(&entries, "nothing_to_use")).add(&self.way_back(&views::close()));
        let pages = items().map(|item| View { name: view_of(item), page: self.item_page(item) });
        pages.chain([View { name: Menu::Items.id().into(), page }]).collect()
    }

    /// Whether the hero has anything to use, to wear, to drop or to make something of.
    pub(super) fn may_handle_items(&self) -> Value {
        let recipes = &self.world.roleplay.recipes;
        let is_needed =
            |index: usize| recipes.iter().flat_map(|it| &it.needs).any(|&(item, _)| item == index);
        let items = self
            .world
            .items
            .iter()
            .enumerate()
            .filter(|&(index, item)| can_be_handled(item) || is_needed(index));
        Value::Any(items.map(|(_, item)| cells::item(&item.id).get()).collect())
    }

    /// Its name, with how many the hero has and whether it is worn.
    pub(super) fn item_label(&self, item: &Item) -> Code {
        let mut out = self.story_text(&item.name);
        let count = cells::item(&item.id);
        out.add_if(count.get().at_least(2), text(" (").number(count.get()).text(")"));
        if let Some(gear) = &item.uses.gear {
            let [word, ..] = words_for(gear);
            out.add_if(worn(&item.id).get(), text(", ").text(self.word(word)));
        }
        out
    }

    /// What wearing or using it does, and its summary.
    pub(super) fn item_description(&self, item: &Item) -> Code {
        let of_gear = item.uses.gear.as_ref().map(|gear| self.bonus_text(&gear.bonuses));
        let of_use = item.uses.effect.as_ref().map(|effect| self.effect_text(effect));
        let summary = item.summary.as_ref().map(|summary| self.story_text(summary));
        joined([of_gear, of_use, summary].into_iter().flatten().filter(|part| !part.0.is_empty()), ". ")
    }

    fn item_page(&self, item: &Item) -> Code {
        let to_list = views::open(Menu::Items.id());
        // A script may lead on to a section, and so must come after the list has opened.
        let act = |word: &str, does: &Code| {
            choice(&text(self.word(word)), ItemKind::Act, to_list.clone().add(does))
        };
        let mut choices = Code::default();
        if let Some(effect) = item.uses.effect.as_ref().filter(|effect| effect.outside_fights) {
            let does = self.unless_wasted(effect, self.use_item(item, effect));
            choices.add_if(self.holds(effect.condition), &act("use", &does));
        }
        if let Some(gear) = &item.uses.gear {
            let [_, on, off] = words_for(gear);
            let mut take_off = setting(&worn(&item.id), 0);
            take_off.call(self.count_bonuses());
            choices.add_either(
                worn(&item.id).get(),
                &act(off, &take_off),
                &act(on, self.put_on(item).call(self.count_bonuses())),
            );
        }
        if item.uses.can_drop {
            let mut drop = Code::default();
            self.change_count(&mut drop, item, (-1).into());
            narrate(&mut drop, self.phrase("dropped", &[self.story_text(&item.name)]));
            choices.add(&act("drop", &drop));
        }
        let mut out = self.item_label(item);
        out.end(ItemKind::Heading).add(&self.item_description(item)).end(ItemKind::Prose);
        if item.uses.effect.as_ref().is_some_and(|effect| !effect.outside_fights) {
            out.text(self.word("only_in_fights")).end(ItemKind::Mood);
        }
        out.add_if(cells::item(&item.id).get(), &choices).add(&self.way_back(&to_list));
        out
    }

    /// It takes the place of whatever is in its slot.
    pub(super) fn put_on(&self, item: &Item) -> Code {
        let slot_of = |item: &Item| item.uses.gear.as_ref().map(|gear| gear.slot.clone());
        let mut out = Code::default();
        let shares_slot =
            |other: &Item| slot_of(other) == slot_of(item) && slot_of(item).is_some_and(|it| !it.is_empty());
        for other in self.world.items.iter().filter(|other| other.id == item.id || shares_slot(other)) {
            out.set(&worn(&other.id), i32::from(other.id == item.id));
        }
        out
    }

    pub(super) fn use_item(&self, item: &Item, effect: &Effect) -> Code {
        let mut out = Code::default();
        if !item.uses.is_lasting {
            self.change_count(&mut out, item, (-1).into());
        }
        let words = self.phrase("uses", &[self.hero_name(HeroName::First), self.story_text(&item.name)]);
        out.add(&self.take_effect(&view_of(item), effect, words));
        out
    }

    pub(super) fn worn_part(&self) -> Option<Part> {
        self.list_part(
            "worn",
            self.world.gear().map(|(item, _)| (worn(&item.id).get(), self.story_text(&item.name))).collect(),
        )
    }

    /// Whether the hero may have so many more.
    pub(in crate::book::compile) fn has_room_for(&self, item: &Item, count: i32) -> Value {
        item.most.map_or(Value::TRUE, |most| cells::item(&item.id).get().at_most(most - count))
    }

    /// Its name, with a number unless that is 1.
    pub(super) fn so_many(&self, item: &Item, count: i32) -> Code {
        let mut out = self.story_text(&item.name);
        if count != 1 {
            out.text(" (").number(count).text(")");
        }
        out
    }
}

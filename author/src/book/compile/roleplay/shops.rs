//! A shop's two pages: buying and selling.

use super::views::{self, Entries, View, choice};
use crate::book::code::{Cell, Code, Statement, Value, number, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::either;
use crate::book::compile::scenes::narrate;
use crate::book::compile::text::joined;
use crate::book::hero;
use crate::book::roleplay::cells::{sold, sold_since};
use crate::book::roleplay::model::{Shop, Ware};
use crate::book::story::cells;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;
use questling_core::text::wrap::count_lines;

/// The characters in a line of a choice, beside the panel.
const COLUMNS: usize = 47;

/// What a label shows in any case. A number counts as one digit.
fn fixed_text(label: &Code) -> Vec<u8> {
    let text_of = |statement: &Statement| match statement {
        Statement::Text(text) => text.clone(),
        Statement::Number(_) => vec![b'0'],
        _ => Vec::new(),
    };
    label.0.iter().flat_map(text_of).collect()
}

/// Pads the beginnings that a label can have to one length, if it would otherwise take more lines with some.
fn even_out(heads: &mut [Code], rest: &Code) {
    let lines = |head: &Code| count_lines(&[fixed_text(head), fixed_text(rest)].concat(), COLUMNS);
    if heads.iter().any(|head| lines(head) != lines(&heads[0])) {
        let longest = heads.iter().map(|head| fixed_text(head).len()).max().unwrap_or(0);
        for head in heads {
            let padding = vec![b' '; longest - fixed_text(head).len()];
            head.0.extend((!padding.is_empty()).then_some(Statement::Text(padding)));
        }
    }
}

fn buying_view(shop: &Shop) -> String {
    format!("buying/{}", shop.id)
}

fn selling_view(shop: &Shop) -> String {
    format!("selling/{}", shop.id)
}

impl Compiler<'_> {
    /// Stocks up what is due, and opens the shop.
    pub(in crate::book::compile) fn enter_shop(&self, shop: &Shop) -> Code {
        let mut out = Code::default();
        for ware in &shop.wares {
            let (Some(days), item) = (ware.restock, &self.world.items[ware.item].id) else { continue };
            let is_due = (cells::time().get() - sold_since(&shop.id, item).get()).at_least(24 * days);
            out.set_if(sold(&shop.id, item).get().at_least(1).and(is_due), &sold(&shop.id, item), 0);
        }
        if let Some(keeper) = shop.entrance.person {
            self.meet(&mut out, keeper);
        }
        out.add(&views::open(&buying_view(shop)));
        out
    }

    pub(super) fn shop_views(&self, shop: &Shop) -> [View; 2] {
        let for_sale: Entries = (shop.wares.iter())
            .filter(|ware| self.world.items[ware.item].most != Some(0))
            .map(|ware| self.ware_entry(shop, ware))
            .collect();
        let wanted: Entries =
            (0..self.world.items.len()).filter_map(|item| self.sale_entry(shop, item)).collect();

        let mut buying =
            self.shop_front(shop, "what_to_buy", self.story_text(shop.text.as_deref().unwrap_or_default()));
        buying.add(&self.list(&for_sale, "nothing_for_sale"));
        if !wanted.is_empty() {
            buying.add(&choice(&text(self.word("sell")), ItemKind::Press, &views::open(&selling_view(shop))));
        }
        buying.add(&choice(&text(self.word("leave_shop")), ItemKind::Close, &views::close()));

        let mut selling = self.shop_front(shop, "what_to_sell", Code::default());
        selling
            .add(&self.list(&wanted, "nothing_wanted"))
            .add(&self.way_back(&views::open(&buying_view(shop))));
        [View { name: buying_view(shop), page: buying }, View { name: selling_view(shop), page: selling }]
    }

    /// Our word `prompt` keeps the place of the line that tells of a deal, so that no row moves under the mouse.
    fn shop_front(&self, shop: &Shop, prompt: &str, greeting: Code) -> Code {
        let mut out = Code::default();
        let has_no_news = Cell::fixed(slot::TOLD).get().at_most(Cell::fixed(slot::SHOWN).get());
        out.add_if(has_no_news, text(self.word(prompt)).end(ItemKind::Narration));
        if let Some(portrait) =
            shop.entrance.person.and_then(|keeper| self.world.persons[keeper].portrait.as_ref())
        {
            self.portrait(&mut out, ItemKind::Portrait, Some(portrait));
        }
        out.add(&self.story_text(&shop.name)).end(ItemKind::Heading).add(&greeting).end(ItemKind::Prose);
        out.add(&self.phrase("you_have", &[self.purse()])).end(ItemKind::Prose);
        out
    }

    /// In coins, without those of which it takes none.
    pub(super) fn price(&self, heller: i32) -> Code {
        let counts = [("ducats", heller / 100), ("silver", heller / 10 % 10), ("heller", heller % 10)];
        let is_needed = |&(coin, count): &(&str, i32)| count > 0 || (heller == 0 && coin == "heller");
        let coins = counts.into_iter().filter(is_needed);
        joined(coins.map(|(coin, count)| self.phrase(coin, &[text(&count.to_string())])), " ")
    }

    fn ware_entry(&self, shop: &Shop, ware: &Ware) -> (Value, Code) {
        let item = &self.world.items[ware.item];
        let left = ware.stock.map(|stock| Value::from(stock) - sold(&shop.id, &item.id).get());
        // Each with our words for the label and for the refusal. Of those that fail, the last counts.
        let needs = [
            (hero::purse().get().at_least(ware.price), "dear", "too_dear"),
            (self.has_room_for(item, 1), "full", "no_room"),
            (left.clone().map_or(Value::TRUE, |left| left.at_least(1)), "sold_out", "none_left"),
        ];
        let needs: Vec<_> =
            needs.into_iter().filter(|(need, ..)| !matches!(need, Value::Number(1))).collect();

        let description = self.item_description(item);
        let head = |mark: &str, remark: Option<Code>| {
            let mut out = text(mark);
            out.add(&self.story_text(&item.name)).text(", ").add(&self.price(ware.price));
            if let Some(remark) = remark {
                out.text(" (").add(&remark).text(")");
            }
            out.text(if description.0.is_empty() { "" } else { ": " });
            out
        };
        let mut heads = vec![head("", left.map(|left| self.phrase("left", &[number(left)])))];
        heads.extend(needs.iter().map(|(_, word, _)| head("✗ ", Some(text(self.word(word))))));
        even_out(&mut heads, &description);

        let mut label = heads[0].clone();
        let mut does = self.buy(shop, ware);
        for ((need, _, word), head) in needs.into_iter().zip(&heads[1..]) {
            let refusal = self.refusal(word);
            label = either(need.clone(), &label, head);
            does = either(need, &does, &refusal);
        }
        label.add(&description);
        (self.holds(ware.condition), choice(&label, ItemKind::Act, &does))
    }

    fn buy(&self, shop: &Shop, ware: &Ware) -> Code {
        let mut out = Code::default();
        let item = &self.world.items[ware.item];
        let sold = sold(&shop.id, &item.id);
        if ware.restock.is_some() {
            out.set_if(sold.get().at_most(0), &sold_since(&shop.id, &item.id), cells::time().get());
        }
        if ware.stock.is_some() {
            out.increase(&sold, 1);
        }
        out.increase(&hero::purse(), -ware.price);
        self.change_count(&mut out, item, 1.into());
        narrate(&mut out, self.phrase("bought", &[self.story_text(&item.name)]));
        out
    }

    /// A shop sells again what it deals in.
    fn sale_entry(&self, shop: &Shop, index: usize) -> Option<(Value, Code)> {
        let item = &self.world.items[index];
        let ware = shop.ware(index);
        let paid = shop.offer_for(index, &item.uses)?;
        let mut does = Code::default();
        if ware.is_some_and(|ware| ware.stock.is_some()) {
            does.increase(&sold(&shop.id, &item.id), -1);
        }
        does.increase(&hero::purse(), paid);
        self.change_count(&mut does, item, (-1).into());
        narrate(&mut does, self.phrase("sold", &[self.story_text(&item.name)]));
        let mut label = self.item_label(item);
        label.text(", ").add(&self.price(paid));
        Some((cells::item(&item.id).get(), choice(&label, ItemKind::Act, &does)))
    }
}

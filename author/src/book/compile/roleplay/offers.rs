//! The choices that follow a section's links: shops, conversations, calls and typing.

use super::views::choice;
use crate::book::code::{Cell, Code, Statement, Value, text};
use crate::book::compile::compiler::Compiler;
use crate::book::compile::conditional::{by_section, calling, either, go_to, only_if, setting};
use crate::book::graph;
use crate::book::model::{Link, Offer, Piece, Section, is_entering};
use crate::book::roleplay::cells::caller;
use crate::book::story::sections::Entrance;
use crate::book::typing::{has_typed, is_typed, spellings, take_number};
use questling_core::rules::book::code::Challenge;
use questling_core::rules::book::page::ItemKind;
use questling_core::rules::book::state::slot;
use std::collections::BTreeSet;

/// So many calls can lie within each other. Any before them are forgotten.
const MAX_CALLS: usize = 8;

fn callers() -> [Cell; MAX_CALLS] {
    std::array::from_fn(|place| caller(&place.to_string()))
}

impl Compiler<'_> {
    /// The section's own first, and then those that the world puts there.
    pub(in crate::book::compile) fn offers(&self, out: &mut Code, number: i32, section: &Section) {
        let play = &self.world.roleplay;
        let mut of_world = Vec::new();
        for (index, conversation) in play.conversations.iter().enumerate() {
            if conversation.entrance.sections.contains(number) && !section.offers_conversation(index) {
                of_world.push(Offer::Conversation(index, Value::TRUE));
            }
        }
        for (index, shop) in play.shops.iter().enumerate() {
            if shop.entrance.sections.contains(number) && !section.offers_shop(index) {
                of_world.push(Offer::Shop(index, Value::TRUE));
            }
        }
        for (place, offer) in section.offers.iter().chain(&of_world).enumerate() {
            let (is_there, mut item) = self.offer_item(offer);
            // A passage is an ending unless it shows a choice of its own.
            if section.passage.is_some() && section.challenge.is_none() && place < section.offers.len() {
                let challenge = Cell::fixed(slot::CHALLENGE);
                item.set_if(challenge.get().is(Challenge::Ending), &challenge, Challenge::None);
            }
            out.add_if(is_there, &item);
        }
    }

    /// When it shows, and its item.
    fn offer_item(&self, offer: &Offer) -> (Value, Code) {
        let play = &self.world.roleplay;
        let act = |label: Code, does: Code| choice(&label, ItemKind::ActLink, &does);
        let ask = |link: &Link, does: Code| {
            // Whoever types nothing stays.
            let does = only_if(has_typed(), &does);
            choice(&self.phrase("type", &[self.prose(&link.text)]), ItemKind::TypeLink, &does)
        };
        match offer {
            Offer::Shop(index, is_shown) => {
                let shop = &play.shops[*index];
                let label =
                    self.entrance_label(&shop.entrance, self.phrase("trade", &[self.story_text(&shop.name)]));
                (is_shown.clone().and(self.holds(shop.entrance.condition)), act(label, self.enter_shop(shop)))
            }
            Offer::Conversation(index, is_shown) => {
                let conversation = &play.conversations[*index];
                let Entrance { person, condition, .. } = conversation.entrance;
                let name = person.map(|person| self.story_text(&self.world.persons[person].name));
                let label =
                    self.entrance_label(&conversation.entrance, self.phrase("talk_to", name.as_slice()));
                (
                    is_shown.clone().and(self.holds(condition)),
                    act(label, self.go_to_line(conversation, Some(0))),
                )
            }
            Offer::Call { link, back } => (
                link.condition.clone(),
                act(self.label_or(&link.text, "continue"), call(link.target, back.target)),
            ),
            Offer::Return(words) => {
                (callers()[0].get(), act(self.label_or(words, "book.return"), self.return_to_caller()))
            }
            Offer::Ask { answers, right, wrong } => {
                let all: BTreeSet<String> =
                    answers.iter().flat_map(|it| spellings(it)).chain(answers.clone()).collect();
                let is_right = Value::Any(all.iter().map(|answer| is_typed(answer)).collect());
                let does = either(is_right, &go_to(right.target), &go_to(wrong.target));
                (Value::TRUE, ask(right, does))
            }
            Offer::Map(way) => {
                let map = &self.world.maps[way.map];
                let label = if way.text.is_empty() { self.map_label(map) } else { self.prose(&way.text) };
                (
                    way.is_shown.clone().and(self.holds(map.entrance.condition)),
                    act(label, self.enter_map(map, way.start)),
                )
            }
            Offer::Number(cell, link) => {
                let mut does = take_number(cell);
                does.add(&go_to(link.target));
                (Value::TRUE, ask(link, does))
            }
        }
    }

    fn entrance_label(&self, entrance: &Entrance, usual: Code) -> Code {
        entrance.label.as_ref().map_or(usual, |label| self.story_text(label))
    }

    fn label_or(&self, words: &[Piece], usual: &str) -> Code {
        let own = self.prose(words);
        if own.0.is_empty() { text(self.game_word(usual)) } else { own }
    }

    /// If the book has lost that section since, the player stays, and can return to the one before.
    fn return_to_caller(&self) -> Code {
        let backs: BTreeSet<i32> = self.text.calls().map(|call| call.back).collect();
        let mut out = setting(&Cell::fixed(slot::SECTION), callers()[0].get() - 1);
        out.add(&by_section(&backs.into_iter().map(|back| (back, go_to(back))).collect::<Vec<_>>()));
        out.add(&forget_latest_call());
        out
    }

    /// Forgets the calls that a link to this section has left.
    pub(in crate::book::compile) fn end_calls(&self, out: &mut Code, number: i32) {
        let ends = self.ends_of_calls.get_or_init(|| graph::ends_of_calls(&self.book.setting, self.text));
        let Some(backs) = ends.get(&number) else { return };
        let is_over = Value::Any(backs.iter().map(|back| callers()[0].get().is(back + 1)).collect());
        out.push(Statement::While(is_entering().and(is_over), calling(&forget_latest_call())));
    }
}

fn forget_latest_call() -> Code {
    let callers = callers();
    let mut out = Code::default();
    for pair in callers.windows(2) {
        out.set(&pair[0], pair[1].get());
    }
    out.set(&callers[MAX_CALLS - 1], 0);
    out
}

fn call(section: i32, back: i32) -> Code {
    let callers = callers();
    let mut make_room = Code::default();
    for pair in callers.windows(2).rev() {
        make_room.set(&pair[1], pair[0].get());
    }
    let mut out = calling(&make_room);
    out.set(&callers[0], back + 1).add(&go_to(section));
    out
}

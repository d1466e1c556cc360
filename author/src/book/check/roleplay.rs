//! Checks that a book makes use of its shops, conversations and calls, and has its pictures.

use crate::book::editions::Book;
use crate::book::maps::model::{Leads, Thing, section_of};
use crate::book::model::{Gamebook, Offer};
use crate::book::story::sections::Entrance;
use crate::book::story::world::World;
use crate::report::Report;
use crate::text::excerpt;

pub fn all(book: &Book, text: &Gamebook, report: &mut Report) {
    entrances(book, text, report);
    calls(text, report);
    if book.editions.is_empty() {
        profits(&book.setting.world, report);
    }
    for picture in text.sections.values().flat_map(|section| &section.picture) {
        if !book.picture_files.contains_key(&picture.name) {
            let cause = format!("there is no picture {}, so a placeholder shows", excerpt(&picture.name));
            report.warn(&picture.place, cause, format!("put {}.png into the folder pictures", picture.name));
        }
    }
    if book.setting.world.roleplay.makes_hero() && !text.has_hero {
        let cause = "the world has \"heroes\" or a \"budget\", and the story has no hero to start from";
        report.fail(&text.file, cause, "add a passage StoryHero");
    }
}

fn entrances(book: &Book, text: &Gamebook, report: &mut Report) {
    let play = &book.setting.world.roleplay;
    let sections = || text.sections.values();
    let replies = || play.conversations.iter().flat_map(|it| &it.lines).flat_map(|line| &line.replies);
    let things = || book.setting.world.maps.iter().flat_map(|map| &map.things);
    let mut require = |is_named: bool, entrance: &Entrance, what: &str, id: &str, function: &str| {
        if !is_named && entrance.sections.0.is_empty() {
            let call = text.advice_to_call(function, &function.to_lowercase(), id);
            let fix = format!("give it \"sections\", or {call}");
            report.warn(&entrance.origin, format!("no section of {} offers the {what} {id}", text.file), fix);
        }
    };
    for (index, shop) in play.shops.iter().enumerate() {
        let is_named = sections().any(|section| section.offers_shop(index))
            || replies().any(|reply| reply.shop == Some(index))
            || things().any(|thing| matches!(thing.leads, Leads::Shop(shop) if shop == index));
        require(is_named, &shop.entrance, "shop", &shop.id, "SHOP");
    }
    let world = &book.setting.world;
    for (index, map) in world.maps.iter().enumerate() {
        let leads_there = |thing: &Thing| match thing.leads {
            Leads::Map(other, _) => other == index,
            Leads::Journey(place, _) => Some(place) == map.place,
            _ => false,
        };
        let is_named = sections().any(|section| section.offers_map(index))
            || things().any(leads_there)
            || book.setting.destinations().any(|section| section == section_of(&map.id));
        require(is_named, &map.entrance, "map", &map.id, "MAP");
    }
    for (index, conversation) in play.conversations.iter().enumerate() {
        let is_named = sections().any(|section| section.offers_conversation(index))
            || things().any(|thing| matches!(thing.leads, Leads::Conversation(named) if named == index));
        require(is_named, &conversation.entrance, "conversation", &conversation.id, "TALK");
    }
}

/// Nothing should sell for more than it can be bought for.
fn profits(world: &World, report: &mut Report) {
    let shops = &world.roleplay.shops;
    for (seller, ware) in shops.iter().flat_map(|shop| shop.wares.iter().map(move |ware| (shop, ware))) {
        let item = &world.items[ware.item];
        let best =
            shops.iter().filter_map(|buyer| Some((buyer.offer_for(ware.item, &item.uses)?, &buyer.id))).max();
        if let Some((paid, buyer)) = best.filter(|&(paid, _)| paid > ware.price) {
            let cause = format!(
                "the shop {} sells {} for {}, and the shop {buyer} pays {paid} for it, so trading makes money",
                seller.id, item.id, ware.price
            );
            report.warn(&seller.entrance.origin, cause, "raise the ware's \"price\", or lower \"pays\"");
        }
    }
}

fn calls(text: &Gamebook, report: &mut Report) {
    let first_with =
        |is_it: fn(&Offer) -> bool| text.sections.values().find(|section| section.offers.iter().any(is_it));
    let call = first_with(|offer| matches!(offer, Offer::Call { .. }));
    match (call, first_with(|offer| matches!(offer, Offer::Return(_)))) {
        (None, Some(section)) => report.warn(
            &text.file.at(section.line),
            "this section has a RETURN, but the book has no CALL to return from",
            "lead here with [[CALL;...]]",
        ),
        (Some(section), None) => report.warn(
            &text.file.at(section.line),
            "this section calls another, and none returns",
            "give that one [[RETURN;text]], or use a link",
        ),
        _ => {}
    }
}

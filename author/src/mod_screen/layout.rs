//! The cards of the Mods screen: pages of the list, and pages of each mod's details.

use super::listing::{Listing, Row};
use super::request::{ROWS_ON_A_PAGE, Request, card_of_page};
use super::status::{Counts, Status};
use crate::assets::Assets;
use crate::pack::card::{Card, cut_to_fit};
use crate::text::unfold;
use questling_core::text::wrap::take_line;
use questling_core::ui::card;
use questling_core::ui::{Area, Style};

const ROW_HEIGHT: u8 = 36;
const LINE_HEIGHT: u8 = 9;
const LINE: Area = Area::new(0, 0, 80, LINE_HEIGHT);
/// Of a page of details.
const LINES: usize = 17;
const COLUMNS: usize = 78;
/// Of one mod's details. The report has the rest.
const MAX_PAGES: usize = 8;
const FIRST_DETAILS_CARD: usize = 0x100;

pub fn cards(listing: &Listing, assets: &Assets, language: &str) -> Vec<Card> {
    let layout = Layout { listing, assets, language };
    let mut cards: Vec<Card> = (0..listing.pages()).map(|page| layout.list(page)).collect();
    for (index, row) in listing.rows.iter().enumerate() {
        cards.extend(layout.details(index, row));
    }
    cards
}

fn first_details_card(index: usize) -> u16 {
    (FIRST_DETAILS_CARD + index * MAX_PAGES) as u16
}

struct Layout<'a> {
    listing: &'a Listing,
    assets: &'a Assets,
    language: &'a str,
}

impl Layout<'_> {
    fn word(&self, id: &str) -> &str {
        self.assets.word(id, self.language)
    }

    fn card(&self, number: u16, heading: &str) -> Card {
        let mut card = Card::new(number);
        card.label(Area::HEADING, Style::HEADING, heading);
        card
    }

    /// `first` is the number of the first page's card.
    fn footer(&self, card: &mut Card, first: u16, pages: usize, back: u16) {
        let page = usize::from(card.number - first);
        if pages > 1 {
            let more = self.assets.phrase("more", self.language, &[page + 1, pages]);
            card.button(Area::FOOTER.right(48), &more, first + ((page + 1) % pages) as u16);
        }
        card.back(Area::FOOTER, self.word("back"), back);
    }

    fn list(&self, page: usize) -> Card {
        let Listing { folder, remark, rows } = self.listing;
        let mut card = self.card(card_of_page(page), self.word("mods.heading"));
        let mut head = match folder {
            Some(folder) => wrap(&self.assets.phrase("mods.folder", self.language, &[folder])),
            None if rows.is_empty() => Vec::new(),
            None => vec![self.word("mods.built_in").into()],
        };
        if let Some(remark) = remark {
            head.truncate(1);
            head.push(remark.words(self.assets, self.language));
        }
        for (line, text) in (0..2).zip(head) {
            card.label(LINE.down(24 + LINE_HEIGHT * line), Style::QUIET, &text);
        }
        for (index, row) in rows.iter().enumerate().skip(page * ROWS_ON_A_PAGE).take(ROWS_ON_A_PAGE) {
            self.row(&mut card, index, row);
        }
        if rows.is_empty() {
            let advice = self.word(if folder.is_some() { "mods.how_here" } else { "mods.how" });
            card.label(LINE.down(80), Style::PLAIN.centred(), self.word("mods.none"));
            card.label(LINE.down(94), Style::QUIET.centred(), advice);
        } else if folder.is_some() {
            card.button(Area::FOOTER.right(64), self.word("mods.report"), Request::Report(page).target());
        }
        self.footer(&mut card, card_of_page(0), self.listing.pages(), card::CLOSE);
        card
    }

    fn row(&self, card: &mut Card, index: usize, row: &Row) {
        let position = index % ROWS_ON_A_PAGE;
        let (top, hotkey) = (44 + ROW_HEIGHT * position as u8, position + 1);
        card.numbered(Area::new(1, top, 42, 12), hotkey, &row.title, first_details_card(index));
        let style = match row.status {
            Status::Loaded => Style::GOOD,
            Status::Disabled | Status::Ignored => Style::QUIET,
            _ => Style::BAD,
        };
        card.label(Area::new(43, top, 24, 12), style, row.status.word(self.assets, self.language));
        let is_unusable = matches!(row.status, Status::Invalid | Status::Ignored);
        if self.listing.folder.is_some() && (row.is_on || !is_unusable) {
            let word = self.word(if row.is_on { "mods.on" } else { "mods.off" });
            let target = Request::Switch(index).target();
            card.numbered(Area::new(67, top, 12, 12), ROWS_ON_A_PAGE + hotkey, word, target);
        }
        let texts = [self.reason(row), self.counts(row), Some(row.description.clone())];
        for (line, text) in (0..2).zip(texts.into_iter().flatten()) {
            card.label(LINE.down(top + 14 + LINE_HEIGHT * line), Style::PLAIN, &text);
        }
    }

    fn reason(&self, row: &Row) -> Option<String> {
        row.reason.as_ref().map(|reason| reason.words(self.assets, self.language))
    }

    fn counts(&self, row: &Row) -> Option<String> {
        let counts = row.counts?;
        let Counts { applied, rejected, replaced, withheld } = counts;
        let numbers = [counts.read(), applied, rejected, replaced, withheld, row.unread_files];
        Some(self.assets.phrase("mods.counts", self.language, &numbers))
    }

    fn detail_lines(&self, row: &Row) -> Vec<(Style, String)> {
        const MAX_LINES: usize = MAX_PAGES * LINES;
        let mut lines = Vec::new();
        for text in [Some(row.description.clone()), self.reason(row), self.counts(row)].into_iter().flatten()
        {
            lines.extend(wrap(&text).into_iter().map(|line| (Style::PLAIN, line)));
        }
        for text in row.details.iter().take(MAX_LINES) {
            lines.extend(wrap(text).into_iter().map(|line| (Style::QUIET, line)));
        }
        if lines.len() >= MAX_LINES {
            lines.truncate(MAX_LINES - 1);
            lines.push((Style::PLAIN, self.word("mods.see_report").into()));
        }
        lines
    }

    fn details(&self, index: usize, row: &Row) -> Vec<Card> {
        let lines = self.detail_lines(row);
        let (first, pages) = (first_details_card(index), lines.len().div_ceil(LINES).max(1));
        let page = |page: usize| {
            let mut card = self.card(first + page as u16, &row.title);
            for (line, (style, text)) in (0..).zip(lines.iter().skip(page * LINES).take(LINES)) {
                card.label(LINE.down(27 + LINE_HEIGHT * line), *style, text);
            }
            self.footer(&mut card, first, pages, card_of_page(index / ROWS_ON_A_PAGE));
            card
        };
        (0..pages).map(page).collect()
    }
}

/// A text in lines, cut off after a page.
fn wrap(text: &str) -> Vec<String> {
    let bytes = cut_to_fit(text.trim(), LINES * COLUMNS);
    let mut rest = &bytes[..];
    let mut lines = Vec::new();
    while !rest.is_empty() {
        lines.push(unfold(take_line(&mut rest, COLUMNS)));
    }
    lines
}

//! How the items of a book's page are drawn as rows and lines.

use crate::rules::book::lines::Line;
use crate::rules::book::page::{Item, ItemKind, Page, TAB};
use crate::text::words::Word;
use crate::ui::{Action, Area, Style, Ui};

/// The height of a line of text.
pub const PITCH: u8 = 9;

/// The actions up to this one are the page's choices.
const LAST_CHOICE: Action = 99;

/// An item of a list, with what follows its tab flush right. The rest is cut to fit.
pub fn row<'a>(ui: &mut Ui<'a>, page: &'a Page, item: &Item, area: Area, style: Style, action: Action) {
    let (text, room) = (page.text_of(item), usize::from(area.rect().width / 8 - 2));
    let tab = text.iter().position(|&code| code == TAB).unwrap_or(text.len());
    let right = text.get(tab + 1..).unwrap_or_default();
    let right = &right[..right.len().min(room)];
    let left = &text[..tab.min((room - right.len()).saturating_sub(!right.is_empty() as usize))];
    let spaces = if right.is_empty() { 0 } else { room - left.len() - right.len() };
    ui.text(left).repeated(b' ', spaces as u8).text(right);
    ui.button(area, if item.kind == ItemKind::Caption { Style::BRIGHT } else { style }, Word::Spread, action);
}

/// A line of running text, or of a choice, whose action is its number.
pub fn line<'a>(ui: &mut Ui<'a>, line: &Line<'a>, area: Area, version: u32) {
    if line.choice > 0 {
        let has_key = line.is_first && line.choice < 10;
        ui.character(if has_key {
            b'0' + line.choice
        } else if line.is_first {
            b'-'
        } else {
            b' '
        })
        .quote(line.text, version);
        return ui.button(
            area,
            Style::BAR,
            if has_key { Word::Numbered } else { Word::Indented },
            line.choice.min(LAST_CHOICE),
        );
    }
    let style = match line.kind {
        _ if line.text.is_empty() => return ui.gap(area),
        ItemKind::Heading => Style::BRIGHT,
        ItemKind::Narration | ItemKind::Mood => Style::QUIET,
        ItemKind::Good => Style::GOOD,
        ItemKind::Bad => Style::BAD,
        _ => Style::PLAIN,
    };
    ui.quote(line.text, version).label(area, style, Word::Verbatim);
}

/// The item of that number among those of a kind.
pub fn nth(items: &[Item], kind: ItemKind, number: usize) -> Option<&Item> {
    items.iter().filter(|item| item.kind == kind).nth(number)
}

pub fn count(items: &[Item], kind: ItemKind) -> u8 {
    items.iter().filter(|item| item.kind == kind).count() as u8
}

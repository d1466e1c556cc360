//! The hero's whole sheet, and changing the hero before a game.

use super::rows::{PITCH, row};
use super::{Outcome, Reader, Screen, naming};
use crate::activities::Context;
use crate::platform::Key;
use crate::rules::book::code::Entry;
use crate::rules::book::page::{Field, Item};
use crate::text::words::Word;
use crate::ui::{Action, Area, BACK, FIRST, NO_ACTION, Style, Ui, Widgets};

const ROWS: u8 = 16;
pub const ROWS_PER_PAGE: usize = 3 * ROWS as usize;

/// The actions before these are the hero's fields.
const LESS: Action = 100;
const GREATER: Action = 101;
const MORE: Action = 102;

pub fn draw<'a>(reader: &'a Reader, ui: &mut Ui<'a>) {
    let is_editing = reader.screen == Screen::Hero;
    ui.heading(if is_editing { Word::ChangeHero } else { Word::SheetHeading });
    for (place, item) in (0..).zip(reader.list()) {
        let area = Area::new(0, 26, 26, PITCH).right(27 * (place / ROWS)).down(PITCH * (place % ROWS));
        let style = match is_editing {
            false => Style::PLAIN,
            true if place == reader.sheet.field => Style::TAB_OPEN,
            true => Style::BAR,
        };
        row(ui, &reader.game.page, item, area, style, if is_editing { FIRST + place } else { NO_ACTION });
    }
    if is_editing {
        ui.label(Area::new(0, 174, 80, 9), Style::QUIET.centred(), Word::HowToChange);
        ui.footer(1, Word::Less, LESS);
        ui.footer(2, Word::Greater, GREATER);
    }
    ui.back_button();
    if reader.shown.has_more || reader.sheet.page > 0 {
        ui.number(u32::from(reader.sheet.page) + 1).footer(4, Word::TurnTab, MORE);
    }
}

/// Plus and minus apply to the marked field.
pub fn press(reader: &mut Reader, key: Key, widgets: &mut Widgets) -> Action {
    if matches!(key, Key(b'+' | b'-')) && (FIRST..LESS).contains(&widgets.focus) {
        reader.sheet.field = widgets.focus - FIRST;
    }
    widgets.press(key)
}

/// The slot of the field that is being changed, and the most that it may hold. With 0 for that, it is a name.
fn field(reader: &Reader) -> (u16, i32) {
    let value = reader.list().get(usize::from(reader.sheet.field)).unwrap_or(&Item::NONE).value;
    let Field { slot, most } = Field::decode(value);
    (slot, most.into())
}

pub fn act(reader: &mut Reader, action: Action, context: &mut Context) -> Outcome {
    match action {
        BACK => return reader.show(reader.shown.content, context),
        MORE => {
            reader.sheet.page = if reader.shown.has_more { reader.sheet.page.wrapping_add(1) } else { 0 };
            reader.sheet.field = 0;
            context.widgets.clear();
        }
        LESS | GREATER => {
            let (slot, most) = field(reader);
            if most > 0 {
                let value = reader.game.state.get(slot).saturating_add(if action == LESS { -1 } else { 1 });
                reader.game.state.set(slot, value.min(most).max(0));
            }
            reader.with_book(context, &|play, _| play.call(Entry::Derive))?;
        }
        _ => {
            reader.sheet.field = action - FIRST;
            if let (slot, 0) = field(reader) {
                return naming::open(reader, slot, context);
            }
        }
    }
    reader.fill_sheet(context)
}

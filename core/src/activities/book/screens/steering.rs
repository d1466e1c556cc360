//! Lets the cursor keys move the hero on a map or a battlefield, or else the focus among its buttons.

use super::Reader;
use crate::platform::Key;
use crate::rules::book::adventure::Layout;
use crate::rules::book::board::Spot;
use crate::text::words::Word;
use crate::ui::{Action, Area, FIRST, NO_ACTION, Style, Ui, Widgets};

/// The actions of the four steps, in the order of a board's.
pub const FIRST_STEP: Action = 106;
pub const LAST_STEP: Action = FIRST_STEP + 3;
/// Gives the cursor keys back to the board.
pub const STEER: Action = 115;

pub struct State {
    /// The cursor keys move the focus, and not the hero.
    pub uses_buttons: bool,
}

impl State {
    pub const EMPTY: Self = Self { uses_buttons: false };
}

/// Whether the hero can be moved now.
pub fn can_steer(reader: &Reader) -> bool {
    reader.game.layout == Layout::Map || (reader.game.has_board() && reader.game.is_fighting())
}

/// The line that says what the cursor keys do. Its arguments come before it.
pub fn hint(reader: &Reader, ui: &mut Ui, area: Area, word: Word) {
    match (can_steer(reader), reader.screens.steering.uses_buttons) {
        (false, _) => ui.gap(area),
        (true, true) => ui.button(area, Style::BAR, Word::WalkOn, STEER),
        (true, false) => ui.label(area, Style::QUIET, word),
    }
}

/// The cursor keys steer, until Return or Tab gives them to the buttons.
pub fn press(reader: &mut Reader, key: Key, widgets: &mut Widgets) -> Action {
    let direction = [Key::UP, Key::DOWN, Key::LEFT, Key::RIGHT].iter().position(|&it| it == key);
    match (reader.screens.steering.uses_buttons, direction) {
        (true, _) if key == Key::ESCAPE => STEER,
        (false, Some(direction)) => FIRST_STEP + direction as Action,
        (false, None) if matches!(key, Key::RETURN | Key::SPACE | Key::TAB) => {
            reader.screens.steering.uses_buttons = true;
            widgets.focus = if reader.game.layout == Layout::Fight { FIRST } else { STEER };
            NO_ACTION
        }
        _ => widgets.press(key),
    }
}

/// The cell that a steering key leads to.
pub fn neighbour(reader: &Reader, action: Action) -> Spot {
    reader.game.position().wrapping_add(reader.game.board().steps()[usize::from(action - FIRST_STEP) % 4])
}

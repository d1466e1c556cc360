//! The screen in words, for a screen reader and for fingers.

use questling_core::platform::{Canvas, Rect, WIDTH};
use questling_core::ui::{Action, Area, NO_ACTION, Widgets};
use questling_host::headless::Screen;
use wasm_bindgen::prelude::wasm_bindgen;

/// A book's panel begins here. It is read after the rest, and not row by row with it.
const SIDE: u16 = 416;

/// What the screen says, and what can be chosen.
#[wasm_bindgen(getter_with_clone)]
pub struct Reading {
    /// The text, without the buttons.
    pub lines: Vec<String>,
    /// From the top.
    pub choices: Vec<Choice>,
}

/// A button.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Choice {
    /// What it says.
    pub label: String,
    /// A click here presses it.
    pub x: u16,
    /// A click here presses it.
    pub y: u16,
    /// Return presses it.
    pub has_focus: bool,
    action: Action,
}

impl Reading {
    pub(crate) fn of(screen: &Screen, widgets: &Widgets) -> Self {
        let mut places: Vec<(Rect, Action)> = widgets.places().collect();
        let has_panel = places.iter().any(|(rect, _)| rect.x == SIDE && rect.x + rect.width == WIDTH);
        let is_in_panel = |rect: &Rect| has_panel && rect.x >= SIDE;
        places.sort_by_key(|(rect, _)| (rect.y >= Area::FOOTER.rect().y, is_in_panel(rect), rect.y));
        let (mut rest, mut side, mut choices) = (screen.clone(), Vec::new(), Vec::<Choice>::new());
        for (rect, action) in
            places.into_iter().filter(|&(rect, action)| action != NO_ACTION || is_in_panel(&rect))
        {
            let label = plain(&rest.rows_in(&rect).join(" "));
            rest.fill(&rect, 0);
            if action == NO_ACTION {
                side.push(label);
            } else if let Some(begun) = choices.iter_mut().find(|choice| choice.action == action) {
                // A button of several lines is several widgets.
                begun.label += &format!(" {label}");
            } else {
                choices.push(Choice {
                    label,
                    x: rect.x,
                    y: rect.y,
                    has_focus: action == widgets.focus,
                    action,
                });
            }
        }
        let main = rest.rows_in(&Area::SCREEN.rect()).into_iter().map(|row| plain(&row));
        Self { lines: main.chain(side).filter(|line| !line.is_empty()).collect(), choices }
    }
}

/// Without the gaps of the layout, the bars, and the mark of the focus.
fn plain(text: &str) -> String {
    let words = text.trim_start_matches('►').split([' ', '█', '░']).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

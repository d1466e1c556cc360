//! The buttons of the Mods screen that the core passes on to the PC.

use questling_core::ui::card::{self, REQUEST};

pub const ROWS_ON_A_PAGE: usize = 4;

/// The targets from [`REQUEST`] are switches, and those from here are the Report buttons.
const FIRST_REPORT: u16 = REQUEST + 0x100;

/// What a button asks of the PC.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    /// To switch the mod of that index on or off.
    Switch(usize),
    /// To write the report. The button is on that page of the list.
    Report(usize),
}

impl Request {
    /// From a button's target, as the core gives it.
    pub fn from_target(target: u16) -> Self {
        if target >= FIRST_REPORT {
            Self::Report((target - FIRST_REPORT).into())
        } else {
            Self::Switch((target - REQUEST).into())
        }
    }

    pub(super) fn target(self) -> u16 {
        match self {
            Self::Switch(index) => REQUEST + index as u16,
            Self::Report(page) => FIRST_REPORT + page as u16,
        }
    }

    /// The page of the list that has the button.
    pub(super) fn page(self) -> usize {
        match self {
            Self::Switch(index) => index / ROWS_ON_A_PAGE,
            Self::Report(page) => page,
        }
    }
}

/// The number of the card that shows a page of the list.
pub fn card_of_page(page: usize) -> u16 {
    card::FIRST + page as u16
}

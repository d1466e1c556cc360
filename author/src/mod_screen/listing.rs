//! What the Mods screen shows.

use super::request::{ROWS_ON_A_PAGE, Request, card_of_page};
use super::status::{Counts, Reason, Status};

/// The list of mods.
#[derive(Clone, Default)]
pub struct Listing {
    /// Where the mods lie, if they can be switched here.
    pub folder: Option<String>,
    /// Shows under the folder.
    pub remark: Option<Reason>,
    pub(super) rows: Vec<Row>,
}

/// One mod.
#[derive(Clone)]
pub struct Row {
    pub title: String,
    pub status: Status,
    pub reason: Option<Reason>,
    pub is_on: bool,
    /// If it loads.
    pub counts: Option<Counts>,
    pub unread_files: usize,
    pub description: String,
    /// In English.
    pub details: Vec<String>,
}

impl Listing {
    pub(crate) fn new(rows: Vec<Row>) -> Self {
        Self { rows, ..Self::default() }
    }

    pub(super) fn pages(&self) -> usize {
        self.rows.len().div_ceil(ROWS_ON_A_PAGE).max(1)
    }

    /// The card to show after a request: the one that it came from, if the list is still that long.
    pub fn card_after(&self, request: Request) -> u16 {
        card_of_page(if request.page() < self.pages() { request.page() } else { 0 })
    }
}

//! Where a book's riddles come from.

use crate::catalog::{Catalog, Reading, Wish};

/// All that a book knows of quiz questions.
pub trait Riddles {
    /// Reads a question, or returns `None` if there is none to be had.
    fn pose(&mut self, wish: &Wish, reading: &mut Reading) -> Option<()>;
}

impl Riddles for Catalog {
    fn pose(&mut self, wish: &Wish, reading: &mut Reading) -> Option<()> {
        self.lucky_dip(wish, reading)
    }
}

//! Makes earlier pages again, from the history that undo keeps.

use super::Result;
use super::adventure::Play;
use super::code::Challenge;
use super::state::slot;

impl Play<'_> {
    /// Makes the page that showed so many pages ago, or else the earliest that is remembered. It has no
    /// choices, and the state stays as it is. Returns whether there is an earlier one.
    pub fn show_past(&mut self, mut pages: u8) -> Result<bool> {
        self.game.end_walk();
        let present = self.game.state.present();
        let mut then = present;
        while pages > 0
            && let Some(earlier) = self.game.state.step_before(then)
        {
            self.game.state.travel(then, earlier);
            then = earlier;
            // The log of a round can't be made again, and a map has text only if the story tells some.
            pages -= u8::from(match self.game.challenge() {
                Some(Challenge::Fight) => self.game.state.get(slot::STAGE) == 0,
                Some(Challenge::Walk) => self.game.state.get(slot::TOLD) > 0,
                _ => true,
            });
        }
        let shown = self.show();
        self.game.state.travel(then, present);
        self.game.show_as_text();
        self.game.page.withdraw_choices();
        shown.map(|()| self.game.state.step_before(then).is_some())
    }
}

//! Plays a script of events and prints each screen as text, to the same bytes on every machine.

pub mod script;
pub mod transcript;

use super::{App, Flow};
use crate::activities::Loader;
use crate::platform::Io;
use script::Step;

/// The seed until a script gives its own.
pub const SEED: u32 = 1;

/// Does one step. Returns false if it names a language that the game doesn't have.
pub fn perform(app: &mut App<impl Loader>, step: Step, io: &mut Io) -> bool {
    match step {
        Step::Seed(seed) => app.seed(seed),
        Step::Language(tag) => {
            app.save_and_close(io);
            if !app.load_language(tag, io) {
                return false;
            }
            app.finish_event(io);
        }
        Step::Event(event) => {
            if app.handle(event, io) == Flow::Quit {
                app.finish_event(io);
            }
        }
    }
    true
}

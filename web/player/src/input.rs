//! The browser's events, as the core's input.

use questling_core::platform::{Input, Key, RawEvent};
use questling_core::text::is_printable;
use std::convert::Infallible;

/// A browser hands over one event at a time.
#[derive(Default)]
pub struct Queue(pub Option<RawEvent>);

impl Input for Queue {
    fn poll(&mut self) -> nb::Result<RawEvent, Infallible> {
        self.0.take().ok_or(nb::Error::WouldBlock)
    }

    /// The page asks after each event whether to run its timer.
    fn set_clock(&mut self, _: bool) {}
}

/// From a keyboard event's `key`. Tab stays the browser's, so that the page's buttons can be reached.
pub fn key(name: &str) -> Option<Key> {
    Some(match name {
        "Backspace" | "Delete" => Key::BACKSPACE,
        "ArrowUp" => Key::UP,
        "ArrowDown" => Key::DOWN,
        "ArrowLeft" => Key::LEFT,
        "ArrowRight" => Key::RIGHT,
        "Enter" => Key::RETURN,
        "Escape" => Key::ESCAPE,
        _ => Key(u8::try_from(name.parse::<char>().ok()?).ok().filter(|&code| is_printable(code))?),
    })
}

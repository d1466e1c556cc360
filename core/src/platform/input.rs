//! What a player can do.

use core::convert::Infallible;

/// A Latin-1 character, or one of the named keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u8);

impl Key {
    pub const BACKSPACE: Self = Self(8);
    pub const TAB: Self = Self(9);
    pub const RETURN: Self = Self(13);
    pub const UP: Self = Self(17);
    pub const DOWN: Self = Self(18);
    pub const RIGHT: Self = Self(19);
    pub const LEFT: Self = Self(20);
    pub const ESCAPE: Self = Self(27);
    pub const SPACE: Self = Self(b' ');
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuItem {
    About,
    Title,
    Quit,
}

impl MenuItem {
    pub const ALL: [Self; 3] = [Self::About, Self::Title, Self::Quit];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    Click(u16, u16),
    Pointer(u16, u16),
    Menu(MenuItem),
    /// That many tenths of a second have passed.
    Tick(u16),
    Close,
}

/// An event as the hardware gives it, before the rules for repeats and double clicks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawEvent {
    /// One to which no rule applies.
    Plain(Event),
    /// A key that comes again because it is held down.
    Repeat(Key),
    /// A click at an x and a y, and its time in tenths of a second since any moment.
    Click(u16, u16, u32),
}

/// The keyboard, the mouse and the clock.
pub trait Input {
    /// The next event, if there is one. The platform decides how to sleep when there is none.
    fn poll(&mut self) -> nb::Result<RawEvent, Infallible>;

    /// Starts or stops the ticks. They run only while they are needed, so that an idle game takes no time.
    fn set_clock(&mut self, is_running: bool);

    /// For a platform that may lack a keymap: whether to read the keys as a German keyboard.
    fn set_german_keys(&mut self, _: bool) {}
}

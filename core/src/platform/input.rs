//! What a player can do.

use core::convert::Infallible;

/// A click that comes within so many tenths of a second after another makes a double click.
pub const DOUBLE_CLICK: u32 = 4;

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

pub trait Input {
    /// The next event, if there is one. The platform decides how to sleep when there is none.
    fn poll(&mut self) -> nb::Result<Event, Infallible>;
}

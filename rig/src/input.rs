//! What can happen to a program while it waits.

use crate::keys::RawKey;

/// Something that the user does, or time that passes. Places are pixels from the screen's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A key goes down and up.
    Key(RawKey),
    /// The left mouse button goes down and up.
    Click {
        /// Its x and y.
        place: (u16, u16),
        /// Tenths of a second since the click before it.
        pause: u32,
    },
    /// The pointer moves to this x and y.
    Pointer(u16, u16),
    /// The item of this number, from 0, is picked from the first menu.
    Menu(u16),
    /// So many tenths of a second pass. Notes end, and a window that has asked for ticks gets one.
    Time(u16),
    /// The break signal, as from Ctrl-C.
    Break,
}

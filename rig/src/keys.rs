//! Where the keys lie on an American and a German Amiga keyboard.

/// The qualifier of the left Shift key.
const SHIFT: u16 = 1;

/// A key as the keyboard reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawKey {
    /// Which key it is, by its place.
    pub code: u16,
    /// Shift and the other keys that are held, as in an `InputEvent`.
    pub qualifier: u16,
}

impl RawKey {
    /// The space bar.
    pub const SPACE: Self = Self::plain(0x40);
    /// Backspace.
    pub const BACKSPACE: Self = Self::plain(0x41);
    /// Tab.
    pub const TAB: Self = Self::plain(0x42);
    /// Return.
    pub const RETURN: Self = Self::plain(0x44);
    /// Esc.
    pub const ESCAPE: Self = Self::plain(0x45);
    /// Cursor up.
    pub const UP: Self = Self::plain(0x4C);
    /// Cursor down.
    pub const DOWN: Self = Self::plain(0x4D);
    /// Cursor right.
    pub const RIGHT: Self = Self::plain(0x4E);
    /// Cursor left.
    pub const LEFT: Self = Self::plain(0x4F);

    const fn plain(code: u16) -> Self {
        Self { code, qualifier: 0 }
    }
}

/// What is printed on the keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The one that the ROM's keymap assumes.
    American,
    /// QWERTZ, with umlauts.
    German,
}

/// Each row's first raw code, then its characters without and with Shift.
type Rows = [(u16, &'static str, &'static str); 4];

const AMERICAN: Rows = [
    (0x01, "1234567890-=", "!@#$%^&*()_+"),
    (0x10, "qwertyuiop[]", "QWERTYUIOP{}"),
    (0x20, "asdfghjkl;'", "ASDFGHJKL:\""),
    (0x31, "zxcvbnm,./", "ZXCVBNM<>?"),
];
const GERMAN: Rows = [
    (0x01, "1234567890ß", "!\"§$%&/()=?"),
    (0x10, "qwertzuiopü+", "QWERTZUIOPÜ*"),
    (0x20, "asdfghjklöä", "ASDFGHJKLÖÄ"),
    (0x31, "yxcvbnm,.-", "YXCVBNM;:_"),
];

impl Layout {
    /// The key for a letter, digit or sign, if the keyboard has one.
    pub fn key(self, character: char) -> Option<RawKey> {
        self.characters().find(|&(other, _)| other == character).map(|(_, key)| key)
    }

    /// What the keymap makes of a key.
    pub(crate) fn character(self, key: RawKey) -> Option<char> {
        let key = RawKey { qualifier: key.qualifier & SHIFT, ..key };
        self.characters().find(|&(_, other)| other == key).map(|(character, _)| character)
    }

    fn characters(self) -> impl Iterator<Item = (char, RawKey)> {
        let rows = if self == Self::German { GERMAN } else { AMERICAN };
        let rows =
            rows.into_iter().flat_map(|(first, plain, shifted)| [(first, plain, 0), (first, shifted, SHIFT)]);
        rows.flat_map(|(first, row, qualifier)| {
            row.chars().zip(first..).map(move |(character, code)| (character, RawKey { code, qualifier }))
        })
    }
}

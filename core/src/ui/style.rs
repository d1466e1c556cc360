//! How a widget looks.

use crate::platform::colour::*;

/// Paper in bits 0 to 2, ink in 3 to 5, and flags.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Style(pub u16);

impl Style {
    pub const BEVEL: u16 = 1 << 6;
    pub const CENTRED: u16 = 1 << 7;
    pub const FLUSH_RIGHT: u16 = 1 << 8;
    pub const LARGE: u16 = 1 << 9;
    /// A pointer stands in the first column.
    pub const MARKED: u16 = 1 << 10;
    /// The bevel is turned round.
    pub const SUNKEN: u16 = 1 << 11;

    pub const PLAIN: Self = Self::new(NIGHT, WHITE);
    pub const QUIET: Self = Self::new(NIGHT, SKY);
    pub const BRIGHT: Self = Self::new(NIGHT, GOLD);
    pub const GOOD: Self = Self::new(NIGHT, GREEN);
    pub const BAD: Self = Self::new(NIGHT, RED);
    pub const BAR: Self = Self::new(BLUE, WHITE);
    pub const BAR_BRIGHT: Self = Self::new(BLUE, GOLD);
    pub const CHIP: Self = Self::new(GOLD, BLACK).with(Self::CENTRED);
    pub const TAB_OPEN: Self = Self::new(SKY, BLACK);
    pub const HEADING: Self = Self::BAR_BRIGHT.with(Self::BEVEL | Self::CENTRED | Self::LARGE);
    pub const WELL: Self = Self::new(BLACK, WHITE).with(Self::BEVEL | Self::SUNKEN);
    pub const ROW: Self = Self::BAR.with(Self::BEVEL);
    pub const ROW_RIGHT: Self = Self::new(GREEN, BLACK).with(Self::BEVEL);
    pub const ROW_WRONG: Self = Self::new(RED, BLACK).with(Self::BEVEL);
    pub const BUTTON: Self = Self::ROW.with(Self::CENTRED);
    pub const LARGE_BUTTON: Self = Self::BUTTON.with(Self::LARGE);
    pub const PRESSED: Self = Self::new(BLACK, GOLD).with(Self::BEVEL | Self::SUNKEN | Self::CENTRED);

    const fn new(paper: u8, ink: u8) -> Self {
        Self((paper | ink << 3) as u16)
    }

    #[inline(always)]
    pub const fn with(self, flags: u16) -> Self {
        Self(self.0 | flags)
    }

    pub const fn centred(self) -> Self {
        self.with(Self::CENTRED)
    }

    pub const fn flush_right(self) -> Self {
        self.with(Self::FLUSH_RIGHT)
    }

    #[inline(always)]
    pub fn has(self, flag: u16) -> bool {
        self.0 & flag != 0
    }

    #[inline(always)]
    pub fn paper(self) -> u8 {
        self.0 as u8 & 7
    }

    pub fn ink(self) -> u8 {
        let own = self.0 as u8 >> 3 & 7;
        if !self.has(Self::MARKED) {
            return own;
        }
        core::hint::cold_path();
        if self.paper() == SKY { own } else { GOLD }
    }

    /// Whether both have the same bevel, or none.
    #[inline(always)]
    pub fn has_edges_of(self, other: Self) -> bool {
        (self.0 ^ other.0) & (Self::BEVEL | Self::MARKED | Self::SUNKEN) == 0
    }

    /// The colours of a bevel's top and bottom.
    pub fn edges(self) -> (u8, u8) {
        match (self.has(Self::MARKED), self.has(Self::SUNKEN)) {
            (true, _) => (GOLD, GOLD),
            (_, true) => (BLUE, SKY),
            _ => (SKY, BLACK),
        }
    }
}

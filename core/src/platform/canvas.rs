//! Drawing, in the few operations that the Amiga's blitter does well.

use super::MenuItem;

/// Of the screen, in pixels. On a monitor, a pixel is twice as high as it is wide.
pub const WIDTH: u16 = 640;
/// Of the screen, in pixels.
pub const HEIGHT: u16 = 200;
/// Three bitplanes.
pub const COLOURS: usize = 8;
/// A picture is drawn in strips of this height.
pub const STRIP_ROWS: u16 = 16;
/// The most that one call of [`Canvas::image`] unpacks: a strip of three planes.
pub const MAX_STRIP_BYTES: usize = WIDTH as usize / 8 * STRIP_ROWS as usize * 3;

/// Colours as `0x0RGB`.
pub type Palette = [u16; COLOURS];

/// A full-screen picture has half as many pixels in a row, and five bitplanes.
pub const FULL_WIDTH: u16 = WIDTH / 2;
/// Those bitplanes.
pub const FULL_DEPTH: u8 = 5;
/// Its colours.
pub type FullPalette = [u16; 1 << FULL_DEPTH];

/// The width and height of a tile on the screen.
pub const TILE: [u16; 2] = [32, 16];
/// A tile's three bitplanes. Each bit is two pixels wide.
pub type Tile = [u8; 3 * 2 * TILE[1] as usize];

/// The palette's pens. Intuition draws menus in 0 on 1, and highlights them in 7 on 6.
pub mod colour {
    /// The background.
    pub const NIGHT: u8 = 0;
    /// Text.
    pub const WHITE: u8 = 1;
    /// Shadows, and text on bright colours.
    pub const BLACK: u8 = 2;
    /// Text that matters less.
    pub const SKY: u8 = 3;
    /// Right and good.
    pub const GREEN: u8 = 4;
    /// Wrong and bad.
    pub const RED: u8 = 5;
    /// Buttons and bars.
    pub const BLUE: u8 = 6;
    /// Headings and highlights.
    pub const GOLD: u8 = 7;
}

/// A rectangle that is not empty and lies on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Rect {
    /// The left edge.
    pub x: u16,
    /// The top edge.
    pub y: u16,
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
}

impl Rect {
    /// Whether it keeps the promise of its type. A platform checks that before it writes to memory.
    pub fn is_on_screen(&self) -> bool {
        (1..=WIDTH.saturating_sub(self.x)).contains(&self.width)
            && (1..=HEIGHT.saturating_sub(self.y)).contains(&self.height)
    }

    /// Whether [`Canvas::image`] takes a strip of this place and size.
    pub fn is_strip(&self) -> bool {
        self.x.is_multiple_of(8) && self.width.is_multiple_of(16) && self.height <= STRIP_ROWS
    }
}

/// Glyphs for the codes from [`Font::FIRST`] to 255, one bit a pixel, row by row.
#[derive(Clone, Copy)]
pub enum Font<'a> {
    /// 8 by 8 pixels.
    Text(&'a [[u8; 8]; 256]),
    /// The same glyphs, with each pixel twice as wide.
    Wide(&'a [[u8; 8]; 256]),
    /// 16 by 16 pixels. It begins with [`Font::FIRST`].
    Heading(&'a [[u8; 32]; 256 - Font::FIRST]),
}

impl Font<'_> {
    /// The glyphs before it are blank, and are not in a pack.
    pub const FIRST: usize = 0x20;

    /// Of a glyph, in pixels.
    pub fn width(self) -> u16 {
        if let Self::Text(_) = self { 8 } else { 16 }
    }

    /// Of a glyph, in pixels.
    pub fn height(self) -> u16 {
        if let Self::Heading(_) = self { 16 } else { 8 }
    }
}

/// The screen.
pub trait Canvas {
    /// Sets the colours of the pens.
    fn set_palette(&mut self, _: &Palette) {}

    /// Sets the words of the menu: its title, then each [`MenuItem`].
    fn set_menu(&mut self, _: &[&[u8]; 1 + MenuItem::ALL.len()]) {}

    /// Fills a rectangle with a pen.
    fn fill(&mut self, rect: &Rect, colour: u8);

    /// Draws Latin-1 text over what is there. It fills `rect`, whose left edge is a multiple of 8.
    fn text(&mut self, rect: &Rect, font: Font, colour: u8, text: &[u8]);

    /// Says that a line will soon be drawn, so that a slow platform can get it ready.
    fn expect_text(&mut self, _: Font, _: &[u8]) {}

    /// Draws a packed strip of a picture, where [`Rect::is_strip`] holds.
    fn image(&mut self, rect: &Rect, packed: &[u8]);

    /// Draws such a strip that has been unpacked already: its three planes, from an even address.
    fn unpacked_image(&mut self, rect: &Rect, planes: &[u8]);

    /// Draws tiles side by side. They fill `rect`, for which [`Rect::is_strip`] holds.
    fn tiles(&mut self, rect: &Rect, tiles: &[&Tile]);

    /// Covers the screen with a blank full-screen picture. Drawing goes on behind it. Returns false if there
    /// is no memory for it.
    fn open_picture(&mut self, _: &FullPalette) -> bool {
        true
    }

    /// Draws a packed strip of that picture, which is [`FULL_WIDTH`] wide.
    fn picture_strip(&mut self, _: &Rect, _packed: &[u8]) {}

    /// Uncovers the screen.
    fn close_picture(&mut self) {}
}

//! Tiles and figures in the book's pens.

use crate::image::{self, Image};
use crate::pack::picture::Indexed;
use crate::tiled::{self, Pixels, SIDE, TileSets};
use questling_core::platform::Palette;
use std::sync::LazyLock;

/// The game's own tiles.
pub static STOCK: LazyLock<TileSets> = LazyLock::new(TileSets::stock);

/// A pen for each pixel, row by row. `None` is transparent.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Art(Vec<Option<u8>>);

/// The colours that pictures are brought to.
#[derive(Clone, Copy)]
pub struct Palettes {
    /// The game's own tiles keep their pens, and so take on a book's colours.
    pub game: Palette,
    pub book: Palette,
}

impl Art {
    pub fn blank() -> Self {
        Self(vec![None; SIDE * SIDE])
    }

    pub fn new(pixels: &Pixels, palette: &Palette) -> Self {
        let pens = Indexed::reduced(Image { width: SIDE, height: SIDE, pixels: pixels.into() }, palette).pens;
        Self(pixels.iter().zip(pens).map(|(pixel, pen)| pixel.map(|_| pen)).collect())
    }

    /// One of the game's own, by its name.
    pub fn stock(name: &str, palettes: &Palettes) -> Option<Self> {
        let (_, id) = STOCK.classes().find(|&(class, _)| class == name)?;
        Some(Self::new(&STOCK.tile(id)?.pixels, &palettes.game))
    }

    pub fn of_file(bytes: &[u8], palettes: &Palettes) -> Option<Self> {
        Some(Self::new(&tiled::shrunk(&image::decode(bytes).ok()?), &palettes.book))
    }

    pub fn is_opaque(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    pub fn cover_with(&mut self, upper: &Self) {
        self.0.iter_mut().zip(&upper.0).for_each(|(own, upper)| *own = upper.or(*own));
    }

    fn planes(&self, depth: u8, pen_of: impl Fn(Option<u8>) -> u8) -> Vec<u8> {
        let picture =
            Indexed { width: SIDE, height: SIDE, pens: self.0.iter().copied().map(pen_of).collect() };
        (0..depth).flat_map(|bit| picture.plane(bit, 0..SIDE, 0..SIDE)).collect()
    }

    /// As the core draws a tile.
    pub fn as_tile(&self) -> Vec<u8> {
        self.planes(3, Option::unwrap_or_default)
    }

    /// As the core draws a figure: a mask, and then a tile.
    pub fn as_figure(&self) -> Vec<u8> {
        [self.planes(1, |pen| pen.is_some().into()), self.as_tile()].concat()
    }
}

//! Makes the chunks of each picture that a book shows.

use super::editions::Book;
use crate::image::{self, Image, dither};
use crate::pack::picture::Indexed;
use crate::pack::shapes;
use questling_core::pack::picture::{FULL, ILLUSTRATION, PORTRAIT};
use questling_core::platform::{FULL_DEPTH, FullPalette};

const FULL_COLOURS: usize = 1 << FULL_DEPTH;
const BLACK: dither::Colour = [0; 3];

/// The two large sizes keep a picture's shape, and are dithered. A picture that the book lacks gets a placeholder.
pub fn chunks(book: &Book, name: &str, size: [u16; 2]) -> Vec<Vec<u8>> {
    let decoded = || image::decode(book.picture_files.get(name)?).ok();
    if let Some((segments, filled)) = clock_face(name) {
        shapes::clock(segments, filled).strips()
    } else if size == FULL {
        decoded().map_or_else(|| with_colours(&book.palette, &Indexed::stripes(size)), |it| full_screen(&it))
    } else if size == ILLUSTRATION {
        decoded().map_or_else(|| Indexed::stripes(size), |it| illustration(&it, &book.palette)).strips()
    } else {
        let stand_in = book.pictures.get("unknown").filter(|_| size == PORTRAIT);
        let picture = book.pictures.get(name).or(stand_in);
        picture.map_or_else(|| Indexed::stripes(size), |picture| picture.scaled(size)).strips()
    }
}

/// The two numbers in a name such as `clock 6 2`.
fn clock_face<T: std::str::FromStr>(name: &str) -> Option<(T, T)> {
    let (segments, filled) = name.strip_prefix("clock ")?.split_once(' ')?;
    Some((segments.parse().ok()?, filled.parse().ok()?))
}

fn dithered(pixels: &[dither::Colour], width: usize, colours: &[u16], size: [u16; 2]) -> Indexed {
    let palette: Vec<dither::Colour> = colours.iter().copied().map(dither::widened).collect();
    Indexed::framed(&dither::dithered(pixels, width, &palette), width, size)
}

fn illustration(picture: &Image, palette: &[u16]) -> Indexed {
    let (width, pixels) =
        dither::fitted(picture, ILLUSTRATION.map(usize::from), 2, dither::widened(palette[0]));
    dithered(&pixels, width, palette, ILLUSTRATION)
}

/// A drawing with few colours keeps them all.
fn full_screen(picture: &Image) -> Vec<Vec<u8>> {
    let (width, pixels) = dither::fitted(picture, FULL.map(usize::from), 1, BLACK);
    let has_margin = pixels.len() < usize::from(FULL[0]) * usize::from(FULL[1]);
    let margin: &[dither::Colour] = if has_margin { &[BLACK] } else { &[] };
    let mut colours = dither::few_colours(&[&pixels, margin].concat(), FULL_COLOURS).unwrap_or_else(|| {
        [vec![0; margin.len()], dither::choose_colours(&pixels, margin, FULL_COLOURS - margin.len())].concat()
    });
    // Pen 0 also fills the monitor around the picture.
    let brightness = |pen: &usize| dither::widened(colours[*pen]).iter().sum::<i32>();
    let darkest = (0..colours.len()).min_by_key(brightness).unwrap_or(0);
    colours.swap(0, darkest);
    with_colours(&colours, &dithered(&pixels, width, &colours, FULL))
}

fn with_colours(colours: &[u16], picture: &Indexed) -> Vec<Vec<u8>> {
    let mut palette = FullPalette::default();
    palette[..colours.len()].copy_from_slice(colours);
    [vec![palette.map(u16::to_be_bytes).concat()], picture.strips_of(FULL_DEPTH)].concat()
}

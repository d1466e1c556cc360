//! A question's picture: a chunk with the colours that it has chosen, then its strips.

use super::Builder;
use super::picture::Indexed;
use crate::image::colour::from_12_bits;
use crate::image::{self, Image, dither};
use crate::report::Unusable;
use questling_core::bytes::Reader;
use questling_core::pack::picture::{FIRST_OWN_PEN, OwnColours, QUESTION, STRIP_ROWS, unpack};
use questling_core::pack::{MAX_CHUNK, Pack, following};
use questling_core::platform::colour::NIGHT;
use std::sync::OnceLock;

/// The first pens of our palette, which every picture may use too.
const KEPT_COLOURS: [u16; FIRST_OWN_PEN] = [0x113, 0xEEE, 0x000];

/// A picture that can be made ready for the screen.
#[derive(Clone, Debug)]
pub struct QuestionPicture {
    /// It is empty if the picture comes from a pack.
    file: Vec<u8>,
    /// Dithering takes long, and most commands need none of our own pictures.
    chunks: OnceLock<Vec<Vec<u8>>>,
}

impl PartialEq for QuestionPicture {
    fn eq(&self, other: &Self) -> bool {
        self.chunks() == other.chunks()
    }
}

impl Eq for QuestionPicture {}

impl QuestionPicture {
    /// From a picture's file, whose pixels are square.
    pub fn read(bytes: &[u8]) -> Result<Self, Unusable> {
        image::decode(bytes)?;
        Ok(Self { file: bytes.into(), chunks: OnceLock::new() })
    }

    fn chunks(&self) -> &[Vec<u8>] {
        self.chunks
            .get_or_init(|| Self::dither(&image::decode(&self.file).expect("it has been decoded before")))
    }

    /// The picture keeps its shape, in the middle of its place.
    fn dither(picture: &Image) -> Vec<Vec<u8>> {
        let mut palette = KEPT_COLOURS.map(dither::widened).to_vec();
        let (width, pixels) =
            dither::fitted(picture, QUESTION.map(usize::from), 2, palette[usize::from(NIGHT)]);
        let own = dither::choose_colours(&pixels, &palette, size_of::<OwnColours>() / 2);
        palette.extend(own.iter().copied().map(dither::widened));
        let framed = Indexed::framed(&dither::dithered(&pixels, width, &palette), width, QUESTION);
        let colours = own.into_iter().flat_map(u16::to_be_bytes).collect();
        [vec![colours], framed.strips()].concat()
    }

    /// Its file for a web page, and that format's name. A pack has only the picture of the screen.
    pub fn for_browsers(&self) -> Result<(&'static str, Vec<u8>), Unusable> {
        if self.file.is_empty() {
            Ok(("png", image::encode(&self.as_on_screen())?))
        } else {
            image::for_browsers(&self.file)
        }
    }

    /// With each row twice, since a pixel of the screen is twice as tall as wide.
    fn as_on_screen(&self) -> Image {
        let (chunks, [width, height]) = (self.chunks(), QUESTION.map(usize::from));
        let own = chunks[0].as_chunks().0.iter().copied().map(u16::from_be_bytes);
        let palette: Vec<u16> = KEPT_COLOURS.into_iter().chain(own).collect();
        let (plane, mut pixels) = (width / 8 * usize::from(STRIP_ROWS), Vec::new());
        for strip in &chunks[1..] {
            let mut planes = vec![0; 3 * plane];
            unpack(Reader(strip), &mut planes);
            let pixel = |place: usize| {
                let bit = |number: usize| {
                    usize::from(planes[number * plane + place / 8] >> (7 - place % 8) & 1) << number
                };
                let colour = palette.get((0..3).map(bit).sum::<usize>()).copied().unwrap_or(0);
                Some(from_12_bits(colour))
            };
            let rows: Vec<_> = (0..8 * plane).map(pixel).collect();
            pixels.extend(rows.chunks(width).flat_map(|row| [row, row]).flatten());
        }
        Image { width, height: 2 * height, pixels }
    }

    /// Reads back what [`Builder::question_picture`] has written, unless it is damaged.
    pub fn stored(pack: &mut Pack, mut offset: u32) -> Option<Self> {
        let (mut chunks, mut scratch) = (Vec::new(), [0; MAX_CHUNK]);
        for _ in 0..=QUESTION[1] / STRIP_ROWS {
            let chunk = pack.chunk(offset, &mut scratch)?;
            offset = following(offset, chunk);
            chunks.push(chunk.to_vec());
        }
        Some(Self { file: Vec::new(), chunks: chunks.into() })
    }
}

impl Builder {
    /// Adds a question's picture, and returns its offset.
    pub fn question_picture(&mut self, picture: &QuestionPicture) -> u32 {
        self.chunks(picture.chunks())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_kept_colours_are_those_of_the_palette() {
        assert!(crate::assets::Assets::built_in().unwrap().palette.starts_with(&super::KEPT_COLOURS));
    }
}

//! Pictures and fonts, from files to bitplanes.

use crate::image::colour::from_12_bits;
use crate::image::{self, Image};
use crate::report::Unusable;
use questling_core::pack::picture::STRIP_ROWS;
use questling_core::platform::colour::{BLUE, NIGHT};
use std::ops::Range;

/// A shorter run saves next to nothing, and takes longer to unpack.
const SHORTEST_RUN: usize = 4;

/// A picture as pen numbers, row by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Indexed {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// For each pixel, the index of its colour in the palette.
    pub pens: Vec<u8>,
}

impl Indexed {
    /// A picture of that width and height, with the pen that a function gives for each x and y.
    pub fn computed(size: [u16; 2], pen_at: impl Fn(usize, usize) -> u8) -> Self {
        let [width, height] = size.map(usize::from);
        Self {
            width,
            height,
            pens: (0..width * height).map(|place| pen_at(place % width, place / width)).collect(),
        }
    }

    /// Some pens, so many in a row, in the middle of a picture of that size. Pen 0 fills the rest.
    pub fn framed(pens: &[u8], width: usize, size: [u16; 2]) -> Self {
        let height = pens.len() / width;
        let (left, top) = ((usize::from(size[0]) - width) / 2, (usize::from(size[1]) - height) / 2);
        Self::computed(size, |x, y| {
            let (x, y) = (x.wrapping_sub(left), y.wrapping_sub(top));
            if x < width && y < height { pens[y * width + x] } else { NIGHT }
        })
    }

    /// Stands for a picture that is missing.
    pub fn stripes(size: [u16; 2]) -> Self {
        Self::computed(size, |x, y| if (x + 2 * y) % 16 < 2 { BLUE } else { NIGHT })
    }

    /// Stretched to another size.
    pub fn scaled(&self, size: [u16; 2]) -> Self {
        let [width, height] = size.map(usize::from);
        Self::computed(size, |x, y| self.pens[y * self.height / height * self.width + x * self.width / width])
    }

    /// Reads a picture's file, and gives each pixel the nearest of some `0x0RGB` colours.
    pub fn read(bytes: &[u8], palette: &[u16]) -> Result<Self, Unusable> {
        Ok(Self::reduced(image::decode(bytes)?, palette))
    }

    /// Gives each pixel the nearest of some `0x0RGB` colours. A transparent one gets pen 0.
    pub fn reduced(Image { width, height, pixels }: Image, palette: &[u16]) -> Self {
        let nearest = |pixel: [u8; 3]| {
            (0..palette.len()).min_by_key(|&pen| squared_distance(pixel, palette[pen])).unwrap_or(0) as u8
        };
        Self { width, height, pens: pixels.into_iter().map(|pixel| pixel.map_or(0, nearest)).collect() }
    }

    /// One bit of each pen in a part of the picture, eight pixels a byte.
    pub fn plane(&self, bit: u8, columns: Range<usize>, rows: Range<usize>) -> Vec<u8> {
        let byte = |pixels: &[u8]| pixels.iter().fold(0, |byte, pen| byte << 1 | pen >> bit & 1);
        rows.flat_map(|y| self.pens[y * self.width..][columns.clone()].chunks(8).map(byte)).collect()
    }

    /// The glyphs of a sheet that is 16 glyphs wide.
    pub fn glyphs(&self) -> Vec<u8> {
        let size = self.width / 16;
        let corners =
            (0..self.height).step_by(size).flat_map(|y| (0..self.width).step_by(size).map(move |x| (x, y)));
        corners.flat_map(|(x, y)| self.plane(0, x..x + size, y..y + size)).collect()
    }

    /// The chunks that the core draws.
    pub fn strips(&self) -> Vec<Vec<u8>> {
        self.strips_of(3)
    }

    /// The same with so many bitplanes. The last strip may be lower.
    pub fn strips_of(&self, depth: u8) -> Vec<Vec<u8>> {
        let rows = usize::from(STRIP_ROWS);
        let strip = |top: usize| -> Vec<u8> {
            (0..depth)
                .flat_map(|bit| self.plane(bit, 0..self.width, top..self.height.min(top + rows)))
                .collect()
        };
        (0..self.height).step_by(rows).map(|top| pack_runs(&strip(top))).collect()
    }
}

/// Between a pixel's red, green and blue, and an `0x0RGB` colour.
fn squared_distance(pixel: [u8; 3], colour: u16) -> i32 {
    let parts = pixel.into_iter().zip(from_12_bits(colour));
    parts.map(|(own, other)| i32::from(own.abs_diff(other)).pow(2)).sum()
}

/// ByteRun1, as in IFF pictures.
pub(super) fn pack_runs(mut bytes: &[u8]) -> Vec<u8> {
    let run = |bytes: &[u8]| bytes.iter().take(128).take_while(|&&byte| byte == bytes[0]).count();
    let mut out = Vec::new();
    while !bytes.is_empty() {
        let mut length = run(bytes);
        if length >= SHORTEST_RUN {
            out.extend([(257 - length) as u8, bytes[0]]);
        } else {
            let most = bytes.len().min(128);
            length = (1..most).find(|&at| run(&bytes[at..]) >= SHORTEST_RUN).unwrap_or(most);
            out.push(length as u8 - 1);
            out.extend(&bytes[..length]);
        }
        bytes = &bytes[length..];
    }
    out
}

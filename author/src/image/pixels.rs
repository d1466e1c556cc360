//! What every picture format gives: pixels, or the reason why there are none.

use crate::report::Unusable;
use std::fmt;

/// The most pixels across and down.
pub const MAX_SIDE: u32 = 2048;

/// A decoded picture.
#[derive(Clone)]
pub struct Image {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Red, green and blue, row by row from the top. `None` is transparent.
    pub pixels: Vec<Option<[u8; 3]>>,
}

impl Image {
    /// Leaves out columns and rows until it is no larger than `size`.
    pub(crate) fn shrunk_to(self, size: [u16; 2]) -> Self {
        let width = self.width.min(size[0].into());
        let height = self.height.min(size[1].into());
        let pixel = |index: usize| {
            let x = index % width * self.width / width;
            let y = index / width * self.height / height;
            self.pixels[y * self.width + x]
        };
        Self { width, height, pixels: (0..width * height).map(pixel).collect() }
    }
}

pub fn damaged(detail: impl fmt::Display) -> Unusable {
    Unusable::new(format!("the picture is damaged: {detail}"), "copy it again, or save it again")
}

/// For an undamaged file that uses a feature which we don't read.
pub fn unsupported(feature: impl fmt::Display) -> Unusable {
    let fix = "convert it to PNG, or save it with one palette of up to 256 colours";
    Unusable::new(format!("the picture has {feature}, which is not supported"), fix)
}

/// The width and height from a header, if they are within the limit.
pub fn checked_size(width: u32, height: u32) -> Result<(usize, usize), Unusable> {
    if width == 0 || height == 0 {
        return Err(damaged(format!("it has {width} by {height} pixels")));
    }
    if width > MAX_SIDE || height > MAX_SIDE {
        let cause =
            format!("the picture has {width} by {height} pixels, and the limit is {MAX_SIDE} by {MAX_SIDE}");
        return Err(Unusable::new(cause, "make it smaller"));
    }
    Ok((width as usize, height as usize))
}

/// The game has no blending, so a pixel is opaque from half of full alpha.
pub fn with_alpha([red, green, blue, alpha]: [u8; 4]) -> Option<[u8; 3]> {
    (alpha >= 128).then_some([red, green, blue])
}

/// For formats in which some programs fill the alpha channel with zeros when they have no use for it.
pub fn with_alpha_if_used(pixels: &[[u8; 4]]) -> Vec<Option<[u8; 3]>> {
    if pixels.iter().all(|&[.., alpha]| alpha == 0) {
        return pixels.iter().map(|&[red, green, blue, _]| Some([red, green, blue])).collect();
    }
    pixels.iter().copied().map(with_alpha).collect()
}

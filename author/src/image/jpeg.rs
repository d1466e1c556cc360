//! JPEG files.

use super::pixels::{Image, damaged};
use crate::report::Unusable;
use image::{DynamicImage, ImageDecoder, codecs::jpeg::JpegDecoder};

/// The most pixels of a photo. A phone's have 12 to 50 million.
const MAX_PIXELS: u64 = 64_000_000;
/// A photo is made smaller at once, to this many pixels across and down at most.
const KEPT_SIDE: u32 = 1024;

/// The photo the right way up.
pub fn decode(bytes: &[u8]) -> Result<Image, Unusable> {
    let mut decoder = JpegDecoder::new(std::io::Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        let cause = format!("the photo has more than the limit of {} million pixels", MAX_PIXELS / 1_000_000);
        return Err(Unusable::new(cause, "make it smaller"));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut photo = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgb8();
    if width.max(height) > KEPT_SIDE {
        let [width, height] = [width, height].map(|side| (side * KEPT_SIDE / width.max(height)).max(1));
        photo = image::imageops::thumbnail(&photo, width, height);
    }
    let mut photo = DynamicImage::from(photo);
    photo.apply_orientation(orientation);
    let photo = photo.into_rgb8();
    let pixels = photo.pixels().map(|pixel| Some(pixel.0)).collect();
    Ok(Image { width: photo.width() as usize, height: photo.height() as usize, pixels })
}

//! Picture files: PNG, JPEG, BMP, and IFF as Deluxe Paint saves it.

mod bmp;
pub(crate) mod colour;
pub(crate) mod dither;
mod iff;
mod jpeg;
mod pixels;
mod png;

pub(crate) use self::png::encode;
pub use pixels::Image;
pub(crate) use pixels::MAX_SIDE;

use crate::report::Unusable;

/// Whether a file's name has the extension of a picture.
pub(crate) fn is_named_as_one(name: &str) -> bool {
    [".bmp", ".png", ".jpg", ".jpeg", ".iff", ".ilbm", ".lbm"]
        .iter()
        .any(|extension| name.to_lowercase().ends_with(extension))
}

/// What a file is by its header, whatever its name: `png`, `jpeg`, `bmp`, or `ilbm` for any IFF file.
pub(crate) fn format(bytes: &[u8]) -> Option<&'static str> {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Some("png"),
        [0xFF, 0xD8, 0xFF, ..] => Some("jpeg"),
        [b'B', b'M', ..] => Some("bmp"),
        [b'F', b'O', b'R', b'M', ..] => Some("ilbm"),
        _ => None,
    }
}

/// Reads a picture's file. The size in its header is checked before anything is decoded.
pub fn decode(bytes: &[u8]) -> Result<Image, Unusable> {
    match format(bytes) {
        Some("png") => png::decode(bytes),
        Some("bmp") => bmp::decode(bytes),
        Some("jpeg") => jpeg::decode(bytes),
        Some(_) => iff::decode(bytes),
        None => Err(Unusable::new(
            "it is no PNG, JPEG, BMP or IFF picture",
            "convert it to PNG; renaming it isn't enough",
        )),
    }
}

/// A picture's file in a format that every browser shows, and that format's name.
pub(crate) fn for_browsers(bytes: &[u8]) -> Result<(&'static str, Vec<u8>), Unusable> {
    match format(bytes) {
        Some(format @ ("png" | "jpeg")) => Ok((format, bytes.into())),
        _ => Ok(("png", encode(&decode(bytes)?)?)),
    }
}

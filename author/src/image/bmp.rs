//! BMP files.

use super::pixels::{Image, checked_size, damaged, unsupported, with_alpha_if_used};
use crate::report::Unusable;
use image::codecs::bmp::BmpDecoder;
use image::{ImageDecoder, ImageError};

pub fn decode(bytes: &[u8]) -> Result<Image, Unusable> {
    let decoder = BmpDecoder::new(std::io::Cursor::new(bytes)).map_err(explain)?;
    let (width, height) = decoder.dimensions();
    let (width, height) = checked_size(width, height)?;
    let has_alpha = decoder.color_type().has_alpha();
    let mut buffer = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut buffer).map_err(explain)?;
    let pixels = if has_alpha {
        with_alpha_if_used(buffer.as_chunks().0)
    } else {
        buffer.as_chunks().0.iter().copied().map(Some).collect()
    };
    Ok(Image { width, height, pixels })
}

fn explain(error: ImageError) -> Unusable {
    match error {
        ImageError::Unsupported(_) => unsupported("a rare kind of BMP header or compression"),
        // Nothing else can go wrong with reading from memory.
        ImageError::IoError(_) => damaged("it is cut short"),
        other => damaged(other),
    }
}

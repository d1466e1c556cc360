//! PNG files.

use super::pixels::{Image, checked_size, damaged, with_alpha};
use crate::report::Unusable;

pub fn decode(bytes: &[u8]) -> Result<Image, Unusable> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    checked_size(header.width, header.height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut buffer).map_err(damaged)?;
    let (width, height) = checked_size(frame.width, frame.height)?;
    let pixel = |samples: &[u8]| match *samples {
        [red, green, blue, alpha] => with_alpha([red, green, blue, alpha]),
        [red, green, blue] => Some([red, green, blue]),
        [grey, alpha] => with_alpha([grey, grey, grey, alpha]),
        _ => Some([samples[0]; 3]),
    };
    let pixels = buffer[..frame.buffer_size()].chunks(frame.color_type.samples()).map(pixel).collect();
    Ok(Image { width, height, pixels })
}

/// A PNG file of a picture.
pub fn encode(image: &Image) -> Result<Vec<u8>, Unusable> {
    let samples = image
        .pixels
        .iter()
        .flat_map(|pixel| pixel.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().map_err(damaged)?;
    writer.write_image_data(&samples.collect::<Vec<u8>>()).and_then(|()| writer.finish()).map_err(damaged)?;
    Ok(file)
}

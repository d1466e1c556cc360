//! PNG files.

use super::pixels::{Error, Image, checked_size, with_alpha};

pub fn decode(bytes: &[u8]) -> Result<Image, Error> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(Error::damaged)?;
    checked_size(header.width, header.height)?;
    let mut reader = decoder.read_info().map_err(Error::damaged)?;
    let mut buffer = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut buffer).map_err(Error::damaged)?;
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

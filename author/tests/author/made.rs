//! Files of other programs, made in memory.

use std::io::Write;

pub fn png(width: u32, height: u32, colour_at: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<u8> =
        (0..width * height).flat_map(|place| colour_at(place % width, place / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// A tenth of a second of 8-bit sound.
pub fn wav() -> Vec<u8> {
    let format = [16, 0x0001_0001, 8000, 8000, 0x0008_0001].map(u32::to_le_bytes);
    let samples: Vec<u8> = (0..800).map(|place| (place * 16) as u8).collect();
    [
        b"RIFF",
        &836u32.to_le_bytes()[..],
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &800u32.to_le_bytes(),
        &samples,
    ]
    .concat()
}

/// An OpenDocument file of one sheet.
pub fn ods(styles: &str, rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:automatic-styles>{styles}</office:automatic-styles>\
        <table:table table:name=\"Quiz\">{rows}</table:table></office:document-content>"
    );
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

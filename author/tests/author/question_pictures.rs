//! What the screen shows of a question's picture.

use crate::made::png;
use questling_author::files::Files;
use questling_author::pack::Builder;
use questling_author::pack::question_picture::QuestionPicture;
use questling_core::bytes::Reader;
use questling_core::pack::{DIRECTORY_OFFSET, MAX_CHUNK, Pack, following, picture};

/// The colour of each pixel, as `0x0RGB`.
fn shown(file: &[u8]) -> Vec<u16> {
    let mut builder = Builder::new(0);
    let mut offset = builder.question_picture(&QuestionPicture::read(file).unwrap());
    assert!(offset > DIRECTORY_OFFSET);
    let (mut files, mut scratch) = (Files::default(), [0; MAX_CHUNK]);
    files.add("a", builder.finish());
    let mut chunks = (0..7).map(|_| {
        let chunk = Pack { storage: &mut files, name: b"a" }.chunk(offset, &mut scratch).unwrap().to_vec();
        offset = following(offset, &chunk);
        chunk
    });
    let own = chunks.next().unwrap();
    let palette: Vec<u16> = [0x113, 0xEEE, 0]
        .into_iter()
        .chain(own.as_chunks().0.iter().map(|&it| u16::from_be_bytes(it)))
        .collect();
    let mut pixels = Vec::new();
    for strip in chunks {
        let mut planes = [[0; 640]; 3];
        picture::unpack(Reader(&strip), planes.as_flattened_mut()).unwrap();
        let pen = |pixel: usize| {
            (0..3).map(|bit| usize::from(planes[bit][pixel / 8] >> (7 - pixel % 8) & 1) << bit).sum::<usize>()
        };
        pixels.extend((0..8 * 640).map(|pixel| palette[pen(pixel)]));
    }
    pixels
}

#[test]
fn a_square_picture_stays_square_and_keeps_its_flat_colours() {
    let pixels = shown(&png(100, 100, |x, _| if x < 50 { [0xFF, 0x88, 0] } else { [0, 0x99, 0x66] }));
    let count = |colour| pixels.iter().filter(|&&pixel| pixel == colour).count();
    assert_eq!([count(0xF80), count(0x096), count(0x113)], [96 * 96, 96 * 96, 128 * 96]);
}

#[test]
fn a_gradient_is_dithered_to_its_true_brightness() {
    let pixels = shown(&png(320, 192, |x, _| [(x * 238 / 320) as u8; 3]));
    for band in 1..19 {
        let greens = (0..96 * 16)
            .map(|place| u32::from(pixels[place / 16 * 320 + 16 * band + place % 16] >> 4 & 0xF) * 17);
        assert!(
            (greens.sum::<u32>() / (96 * 16)).abs_diff((16 * band as u32 + 8) * 238 / 320) <= 12,
            "band {band}"
        );
    }
}

//! Picture files.

use questling_author::image::decode;

const BLACK: Option<[u8; 3]> = Some([0, 0, 0]);
const RED: Option<[u8; 3]> = Some([255, 0, 0]);

/// Two pixels wide, with black and red as its colours.
fn bmp(height: i32, compression: i32, rows: &[u8]) -> Vec<u8> {
    let length = rows.len() as i32;
    let header = [62 + length, 0, 62, 40, 2, height, 0x8_0001, compression, length, 0, 0, 2, 0, 0, 0xFF_0000];
    [b"BM", header.map(i32::to_le_bytes).as_flattened(), rows].concat()
}

#[test]
fn a_bmp_stands_upright_however_it_is_stored() {
    for (how, bytes) in [
        ("from the bottom", bmp(2, 0, &[0, 0, 0, 0, 1, 0, 0, 0])),
        ("from the top", bmp(-2, 0, &[1, 0, 0, 0, 0, 0, 0, 0])),
        ("in runs", bmp(2, 1, &[2, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1])),
    ] {
        assert_eq!(decode(&bytes).unwrap().pixels, [RED, BLACK, BLACK, BLACK], "{how}");
    }
}

/// Two pixels of 32 bits, under a header of version 4 with a mask for alpha.
fn bmp_with_alpha(pixels: [u32; 2]) -> Vec<u8> {
    let mut fields = vec![130, 0, 122, 108, 2, 1, 0x20_0001, 3, 8, 0, 0, 0, 0];
    fields.extend([0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000]);
    fields.extend([0; 13]);
    fields.extend(pixels);
    b"BM".iter().copied().chain(fields.into_iter().flat_map(u32::to_le_bytes)).collect()
}

#[test]
fn the_alpha_of_a_bmp_counts_unless_it_is_zero_throughout() {
    assert_eq!(pixels(&bmp_with_alpha([0xFFFF_0000, 0x10FF_0000])), [RED, None]);
    assert_eq!(pixels(&bmp_with_alpha([0x00FF_0000, 0])), [RED, BLACK]);
}

fn pixels(bytes: &[u8]) -> Vec<Option<[u8; 3]>> {
    decode(bytes).unwrap().pixels
}

/// An IFF picture to be written.
#[derive(Clone)]
struct Iff {
    kind: &'static [u8; 4],
    width: u8,
    planes: u8,
    masking: u8,
    transparent: u8,
    is_compressed: bool,
    chunks: Vec<(&'static [u8; 4], Vec<u8>)>,
    /// The bit above the last plane is the mask.
    values: Vec<u64>,
}

impl Iff {
    fn row(planes: u8, values: &[u64]) -> Self {
        let (width, values) = (values.len() as u8, values.into());
        let chunks = vec![(b"NAME", b"odd".into())];
        Self {
            kind: b"ILBM",
            width,
            planes,
            masking: 0,
            transparent: 0,
            is_compressed: false,
            chunks,
            values,
        }
    }

    fn with(mut self, id: &'static [u8; 4], data: &[u8]) -> Self {
        self.chunks.push((id, data.into()));
        self
    }

    /// Black and red, and then black up to that many colours.
    fn with_colours(self, count: usize) -> Self {
        let mut palette = vec![0; 3 * count];
        palette[3] = 255;
        self.with(b"CMAP", &palette)
    }

    fn stored_rows(&self, pixels: &[u64]) -> Vec<Vec<u8>> {
        if self.kind == b"PBM " {
            let mut row: Vec<u8> = pixels.iter().map(|&value| value as u8).collect();
            row.resize(row.len().next_multiple_of(2), 0);
            return vec![row];
        }
        let plane = |plane: u8| {
            let word: u64 =
                pixels.iter().enumerate().map(|(x, value)| (value >> plane & 1) << (15 - x)).sum();
            (word as u16).to_be_bytes().into()
        };
        (0..self.planes + u8::from(self.masking == 1)).map(plane).collect()
    }

    fn bytes(&self) -> Vec<u8> {
        let height = self.values.len() as u8 / self.width;
        let mut header = vec![0, self.width, 0, height, 0, 0, 0, 0, self.planes, self.masking];
        header.extend([self.is_compressed.into(), 0, 0, self.transparent, 1, 1, 1, 64, 0, 200]);
        let mut body = Vec::new();
        for row in self.values.chunks(self.width.into()).flat_map(|pixels| self.stored_rows(pixels)) {
            if self.is_compressed {
                body.push(row.len() as u8 - 1);
            }
            body.extend(row);
        }
        let mut form = self.kind.to_vec();
        for (id, data) in [vec![(b"BMHD", header)], self.chunks.clone(), vec![(b"BODY", body)]].concat() {
            form.extend(
                [&id[..], &(data.len() as u32).to_be_bytes(), &data, &[0][..data.len() % 2]].concat(),
            );
        }
        [b"FORM", &(form.len() as u32).to_be_bytes()[..], &form].concat()
    }
}

#[test]
fn an_iff_is_transparent_by_mask_colour_lasso_or_alpha() {
    let masked = Iff { masking: 1, ..Iff::row(1, &[0b11, 0b01, 0b10]).with_colours(2) };
    assert_eq!(pixels(&masked.bytes()), [RED, None, BLACK]);

    let keyed = Iff { masking: 2, transparent: 3, ..Iff::row(2, &[1, 3, 0]).with_colours(2) };
    assert_eq!(pixels(&keyed.bytes()), [RED, None, BLACK]);

    let diamond = Iff { width: 3, masking: 3, ..Iff::row(1, &[0, 1, 0, 1, 0, 1, 0, 1, 0]).with_colours(2) };
    assert_eq!(pixels(&diamond.bytes()), [None, RED, None, RED, BLACK, RED, None, RED, None]);

    assert_eq!(pixels(&Iff::row(32, &[0xFF00_00FF, 0x0000_00FF]).bytes()), [RED, None]);
    assert_eq!(pixels(&Iff { masking: 1, ..Iff::row(24, &[0x100_00FF, 0xFF]) }.bytes()), [RED, None]);
}

#[test]
fn an_iff_without_a_palette_is_grey() {
    assert_eq!(pixels(&Iff::row(2, &[0, 1, 3]).bytes()), [BLACK, Some([85; 3]), Some([255; 3])]);
}

#[test]
fn the_sixth_plane_halves_the_brightness_unless_it_has_colours_of_its_own() {
    let (picture, half_bright) = (Iff::row(6, &[1, 33]), [0, 0, 0, 0x80]);
    let halved = [RED, Some([127, 0, 0])];
    assert_eq!(pixels(&picture.clone().with_colours(32).bytes()), halved);
    assert_eq!(pixels(&picture.clone().with_colours(64).with(b"CAMG", &half_bright).bytes()), halved);
    assert_eq!(pixels(&picture.with_colours(64).bytes()), [RED, BLACK]);
}

#[test]
fn a_palette_of_four_bits_is_widened_and_a_brush_finds_its_planes() {
    assert_eq!(pixels(&Iff::row(1, &[1]).with(b"CMAP", &[0, 0, 0, 0xF0, 0, 0]).bytes()), [RED]);
    let into_second_plane = [2, 0, 0, 0b10, 0, 0b01, 0, 0b11];
    let brush = Iff::row(1, &[0, 1]).with_colours(4).with(b"DEST", &into_second_plane);
    assert_eq!(pixels(&brush.bytes()), [RED, BLACK]);
}

#[test]
fn a_pbm_of_odd_width_loads_compressed_or_not() {
    for is_compressed in [false, true] {
        let picture = Iff::row(8, &[1, 0, 0, 0, 1, 2]).with_colours(2);
        let picture = Iff { kind: b"PBM ", width: 3, masking: 2, transparent: 2, is_compressed, ..picture };
        assert_eq!(pixels(&picture.bytes()), [RED, BLACK, BLACK, BLACK, RED, None]);
    }
}

#[test]
fn each_refusal_names_its_cause_and_a_fix_that_fits() {
    let plain = Iff::row(4, &[1, 0]).with_colours(16);
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() - 3].to_vec();
    let cases = [
        (Iff::row(6, &[1]).with_colours(16).bytes(), "HAM", "convert it"),
        (Iff::row(8, &[1]).with_colours(64).with(b"CAMG", &[0, 0, 8, 0]).bytes(), "HAM", "convert it"),
        (Iff::row(8, &[200]).with_colours(64).bytes(), "colour 200", "whole palette"),
        (plain.clone().with(b"CTBL", &[0; 32]).bytes(), "each line", "one palette"),
        (plain.clone().with(b"SHAM", &[0; 34]).bytes(), "each line", "one palette"),
        (plain.clone().with(b"PCHG", &[0; 20]).bytes(), "each line", "one palette"),
        (Iff::row(12, &[1]).bytes(), "12 bits", "convert it"),
        (Iff::row(0, &[0]).with_colours(2).bytes(), "no picture", "the picture itself"),
        (Iff { kind: b"ANIM", ..plain.clone() }.bytes(), "ANIM", "one picture"),
        (cut(plain.bytes()), "cut short", "again"),
        (cut(bmp(2, 0, &[0; 8])), "cut short", "again"),
        (bmp(2, 4, &[0; 8]), "compression", "convert it"),
        (bmp(3000, 0, &[0; 8]), "2 by 3000", "smaller"),
        (b"\x89PNG\r\n\x1a\n".into(), "damaged", "again"),
        (b"GIF89a".into(), "no PNG", "convert it"),
    ];
    for (bytes, cause, fix) in cases {
        let error = decode(&bytes).err().unwrap_or_else(|| panic!("accepted: {cause}"));
        assert!(error.cause.contains(cause) && error.fix.contains(fix), "{cause}: {error:?}");
    }
}

#[test]
fn a_damaged_picture_is_refused_or_has_all_its_pixels() {
    let lassoed = Iff { width: 2, masking: 3, is_compressed: true, ..Iff::row(6, &[1, 0, 33, 0]) };
    let sound = [
        lassoed.with_colours(32).with(b"DEST", &[6, 0, 0, 63, 0, 0, 0, 63]).bytes(),
        Iff { kind: b"PBM ", ..Iff::row(8, &[1, 0, 1]) }.bytes(),
        bmp(2, 0, &[0, 0, 0, 0, 1, 0, 0, 0]),
        bmp(2, 1, &[2, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 1]),
        bmp_with_alpha([1, 2]),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..20_000 {
        let mut bytes = sound[round % sound.len()].clone();
        for _ in 0..rng.usize(1..4) {
            let place = rng.usize(..bytes.len());
            bytes[place] = if rng.bool() { rng.u8(..) } else { rng.u8(..5) };
        }
        if let Ok(image) = decode(&bytes) {
            assert_eq!(image.pixels.len(), image.width * image.height, "round {round}");
        }
    }
}

#[test]
fn a_books_picture_can_be_a_jpeg() {
    use questling_author::book::source::{Source, is_part};
    use questling_author::{assets::Assets, book::write::read_and_pack, report::Report};

    let mut photo = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(8, 8, [255; 3].into())
        .write_to(&mut photo, image::ImageFormat::Jpeg)
        .unwrap();
    let packed = |file: &str, bytes: Vec<u8>| {
        let (mut source, mut report) = (Source::default(), Report::default());
        assert!(is_part(file));
        source.files.add("book.twee", ":: Start\n<<picture name \"snow\" full true>>Snow.");
        source.files.add(file, bytes);
        let pack = read_and_pack(&source, &Assets::built_in().unwrap(), "en", &mut report);
        assert_eq!(report.to_string(), "");
        pack.unwrap().1
    };
    let drawing = crate::made::png(8, 8, |_, _| [255; 3]);
    assert!(packed("pictures/snow.jpg", photo.into_inner()) == packed("pictures/snow.png", drawing));
}

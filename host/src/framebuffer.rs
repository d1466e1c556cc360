//! The Amiga's screen as pen numbers, drawn through embedded-graphics.

use embedded_graphics::image::{Image, ImageRaw};
use embedded_graphics::pixelcolor::{BinaryColor, Gray8};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use questling_core::bytes::Reader;
use questling_core::pack::picture;
use questling_core::platform::{
    Canvas, FULL_DEPTH, Font, FullPalette, HEIGHT, Palette, Rect, TILE, Tile, WIDTH,
};
use std::convert::Infallible;
use std::io::Write;

const COLUMNS: usize = WIDTH as usize;

/// A picture as wide as the Amiga's screen. To embedded-graphics, a pixel's "grey" is its pen.
#[derive(Clone, PartialEq, Eq)]
pub struct Framebuffer {
    /// For each pixel, row by row, the index of its colour.
    pub pens: Vec<u8>,
    /// The colours of the pens.
    pub palette: Palette,
    /// The menu's title, then its items.
    pub menu: Vec<Vec<u8>>,
    /// While it is open, it covers all the rest.
    pub picture: Option<FullPicture>,
}

/// A full-screen picture.
#[derive(Clone, PartialEq, Eq)]
pub struct FullPicture {
    /// Each stands twice, so that a row is as long as one of the screen.
    pub pens: Vec<u8>,
    /// The colours of the pens.
    pub palette: FullPalette,
}

impl Default for Framebuffer {
    fn default() -> Self {
        Self::with_rows(HEIGHT)
    }
}

impl Framebuffer {
    /// A blank one of that height.
    pub fn with_rows(rows: u16) -> Self {
        Self {
            pens: vec![0; COLUMNS * usize::from(rows)],
            palette: Palette::default(),
            menu: Vec::new(),
            picture: None,
        }
    }

    /// The pens that show, row by row, and their colours as `0x00RRGGBB`.
    pub fn shown(&self) -> (&[u8], Vec<u32>) {
        let (pens, palette) = match &self.picture {
            Some(picture) => (&picture.pens, &picture.palette[..]),
            None => (&self.pens, &self.palette[..]),
        };
        (pens, palette.iter().copied().map(widened).collect())
    }

    /// Each row stands twice, since the Amiga's pixels are twice as tall as wide.
    pub fn write_png(&self, out: impl Write) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(out, WIDTH.into(), 2 * self.size().height);
        encoder.set_color(png::ColorType::Indexed);
        let (pens, colours) = self.shown();
        encoder.set_palette(
            colours.iter().flat_map(|rgb| rgb.to_be_bytes().into_iter().skip(1)).collect::<Vec<u8>>(),
        );
        let rows: Vec<&[u8]> = pens.chunks(COLUMNS).flat_map(|row| [row, row]).collect();
        encoder.write_header()?.write_image_data(&rows.concat())
    }

    /// Draws a picture of one bit a pixel, with `change` for the pen under each pixel.
    fn stencil(&mut self, corner: Point, width: u16, bits: &[u8], change: impl Fn(u8, bool) -> u8) {
        let Ok(()) = Image::new(&ImageRaw::<BinaryColor>::new(bits, width.into()), corner)
            .draw(&mut Stencil(self, change));
    }

    fn pen_mut(&mut self, point: Point) -> Option<&mut u8> {
        self.bounding_box()
            .contains(point)
            .then(|| &mut self.pens[point.y as usize * COLUMNS + point.x as usize])
    }
}

/// From `0x0RGB` to `0x00RRGGBB`.
pub fn widened(colour: u16) -> u32 {
    let rgb = u32::from(colour);
    ((rgb & 0xF00) << 8 | (rgb & 0xF0) << 4 | rgb & 0xF) * 0x11
}

/// A glyph's row with each pixel twice.
fn doubled(row: u8) -> [u8; 2] {
    (0..8).map(|bit| u16::from(row >> bit & 1) * (3 << (2 * bit))).sum::<u16>().to_be_bytes()
}

fn corner(rect: &Rect) -> Point {
    Point::new(rect.x.into(), rect.y.into())
}

impl Canvas for Framebuffer {
    fn set_palette(&mut self, palette: &Palette) {
        self.palette = *palette;
    }

    fn set_menu(&mut self, menu: &[&[u8]; 4]) {
        self.menu = menu.map(<[u8]>::to_vec).into();
    }

    fn fill(&mut self, rect: &Rect, colour: u8) {
        let Ok(()) = self.fill_solid(
            &Rectangle::new(corner(rect), Size::new(rect.width.into(), rect.height.into())),
            Gray8::new(colour),
        );
    }

    fn text(&mut self, rect: &Rect, font: Font, colour: u8, text: &[u8]) {
        for (x, &code) in (0..).step_by(font.width().into()).zip(text) {
            let glyph: &[u8] = match font {
                Font::Text(glyphs) => &glyphs[usize::from(code)],
                Font::Wide(glyphs) => &glyphs[usize::from(code)].map(doubled).concat(),
                Font::Heading(glyphs) => &glyphs[usize::from(code).saturating_sub(Font::FIRST)],
            };
            self.stencil(corner(rect) + Point::new(x, 0), font.width(), glyph, |pen, is_set| {
                if is_set { colour } else { pen }
            });
        }
    }

    fn image(&mut self, rect: &Rect, packed: &[u8]) {
        let mut planes = vec![0; usize::from(rect.width / 8 * rect.height * 3)];
        // Only a forged strip is cut short, and then the rest stays blank.
        picture::unpack(Reader(packed), &mut planes);
        self.unpacked_image(rect, &planes);
    }

    fn unpacked_image(&mut self, rect: &Rect, planes: &[u8]) {
        for (bit, plane) in planes.chunks(planes.len() / 3).enumerate() {
            self.stencil(corner(rect), rect.width, plane, |pen, is_set| {
                pen & !(1 << bit) | u8::from(is_set) << bit
            });
        }
    }

    fn tiles(&mut self, rect: &Rect, tiles: &[&Tile]) {
        for (x, tile) in (rect.x..).step_by(TILE[0].into()).zip(tiles) {
            for (bit, plane) in tile.chunks(tile.len() / 3).enumerate() {
                let bits: Vec<u8> = plane.iter().copied().flat_map(doubled).collect();
                self.stencil(corner(&Rect { x, ..*rect }), TILE[0], &bits, |pen, is_set| {
                    pen & !(1 << bit) | u8::from(is_set) << bit
                });
            }
        }
    }

    fn open_picture(&mut self, &palette: &FullPalette) -> bool {
        self.picture = Some(FullPicture { pens: vec![0; COLUMNS * usize::from(HEIGHT)], palette });
        true
    }

    fn picture_strip(&mut self, rect: &Rect, packed: &[u8]) {
        let Some(FullPicture { pens, .. }) = &mut self.picture else { return };
        let plane = usize::from(rect.width / 8 * rect.height);
        let mut planes = vec![0; plane * usize::from(FULL_DEPTH)];
        picture::unpack(Reader(packed), &mut planes);
        let pairs = pens[COLUMNS * usize::from(rect.y)..].chunks_mut(2).take(8 * plane);
        for (place, pair) in pairs.enumerate() {
            let bits = planes.chunks(plane).rev().map(|plane| plane[place / 8] >> (7 - place % 8) & 1);
            pair.fill(bits.fold(0, |pen, bit| pen << 1 | bit));
        }
    }

    fn close_picture(&mut self) {
        self.picture = None;
    }
}

impl OriginDimensions for Framebuffer {
    fn size(&self) -> Size {
        Size::new(WIDTH.into(), (self.pens.len() / COLUMNS) as u32)
    }
}

impl DrawTarget for Framebuffer {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if let Some(pen) = self.pen_mut(point) {
                *pen = colour.luma();
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Gray8) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        for y in area.rows() {
            self.pens[y as usize * COLUMNS + area.top_left.x as usize..][..area.size.width as usize]
                .fill(colour.luma());
        }
        Ok(())
    }
}

/// The framebuffer as a target for single bits.
struct Stencil<'a, F>(&'a mut Framebuffer, F);

impl<F> OriginDimensions for Stencil<'_, F> {
    fn size(&self) -> Size {
        self.0.size()
    }
}

impl<F: Fn(u8, bool) -> u8> DrawTarget for Stencil<'_, F> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        for Pixel(point, bit) in pixels {
            if let Some(pen) = self.0.pen_mut(point) {
                *pen = self.1(*pen, bit.is_on());
            }
        }
        Ok(())
    }
}

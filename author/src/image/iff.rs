//! IFF pictures: ILBM by Electronic Arts' specification, and PBM, which has a byte for each pixel instead of planes.

use super::pixels::{Image, checked_size, damaged, unsupported, with_alpha_if_used};
use crate::report::Unusable;
use questling_core::bytes::Reader;
use questling_core::pack::picture::unpack;

/// Bits of the display mode in `CAMG`.
const HALF_BRIGHT: u32 = 0x80;
const HOLD_AND_MODIFY: u32 = 0x800;
const EXTENDED_MODE: u32 = 0x1000;

/// The chunks by which various programs change the palette from line to line.
const LINE_PALETTES: [&[u8; 4]; 6] = [b"CTBL", b"SHAM", b"PCHG", b"BEAM", b"DYCP", b"RAST"];

type Colour = [u8; 3];

pub fn decode(bytes: &[u8]) -> Result<Image, Unusable> {
    let form = Form::read(bytes)?;
    let header = Header::read(&form)?;
    if LINE_PALETTES.iter().any(|id| form.chunk(id).is_some()) {
        return Err(unsupported("a palette for each line"));
    }
    let body = Body::read(&form, &header)?;
    let is_shown = shown_pixels(&body, &header);
    let mut pixels = match header.planes {
        24 | 32 => {
            with_alpha_if_used(&body.values.iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>())
        }
        _ => look_up_colours(&form, &header, &body.values, &is_shown)?,
    };
    for (pixel, is_shown) in pixels.iter_mut().zip(is_shown) {
        if !is_shown {
            *pixel = None;
        }
    }
    Ok(Image { width: header.width, height: header.height, pixels })
}

/// The file's chunks, each with its id.
struct Form<'a> {
    is_pbm: bool,
    chunks: Vec<(&'a [u8], &'a [u8])>,
}

impl<'a> Form<'a> {
    fn read(bytes: &'a [u8]) -> Result<Self, Unusable> {
        let (start, mut rest) = bytes.split_at_checked(12).ok_or_else(cut_short)?;
        let is_pbm = match &start[8..] {
            b"ILBM" => false,
            b"PBM " => true,
            other => {
                let cause =
                    format!("it is an IFF file of the type {}, not ILBM or PBM", other.escape_ascii());
                return Err(Unusable::new(cause, "save one picture of it as ILBM or PNG"));
            }
        };
        let mut chunks = Vec::new();
        while let Some((head, after)) = rest.split_at_checked(8) {
            let length = (Reader(&head[4..]).u32() as usize).min(after.len());
            chunks.push((&head[..4], &after[..length]));
            rest = after.get(length.next_multiple_of(2)..).unwrap_or_default();
        }
        Ok(Self { is_pbm, chunks })
    }

    /// If a chunk stands twice, the later one counts.
    fn chunk(&self, id: &[u8; 4]) -> Option<&'a [u8]> {
        self.chunks.iter().rfind(|(other, _)| other == id).map(|&(_, data)| data)
    }

    /// Some old programs leave rubbish in `CAMG`, which shows in its upper half.
    fn display_mode(&self) -> Option<u32> {
        let mode = Reader(self.chunk(b"CAMG")?).u32();
        (mode >> 16 == 0 || mode & EXTENDED_MODE != 0).then_some(mode)
    }
}

fn cut_short() -> Unusable {
    damaged("it is cut short")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Masking {
    None,
    /// Each row has one more plane, with 1 where the picture shows.
    Plane,
    /// Pixels of this value are transparent.
    Colour(u32),
    /// The same, but only where they connect with the picture's edge.
    Lasso(u32),
}

/// The `BMHD` chunk.
struct Header {
    width: usize,
    height: usize,
    planes: usize,
    masking: Masking,
    is_compressed: bool,
    /// The palette is said to use all eight bits of each part of a colour.
    has_full_colours: bool,
}

impl Header {
    fn read(form: &Form) -> Result<Self, Unusable> {
        let chunk = form.chunk(b"BMHD").filter(|chunk| chunk.len() >= 14);
        let mut fields = Reader(chunk.ok_or_else(|| damaged("it has no header"))?);
        let (width, height, _position) = (fields.u16(), fields.u16(), fields.u32());
        let (planes, masking, compression, flags) = (fields.u8(), fields.u8(), fields.u8(), fields.u8());
        let transparent = u32::from(fields.u16());
        if planes == 0 {
            return Err(Unusable::new("it holds a palette, and no picture", "save the picture itself"));
        }
        let (width, height) = checked_size(width.into(), height.into())?;
        if planes > 8 && (form.is_pbm || ![24, 32].contains(&planes)) {
            return Err(unsupported(format!("{planes} bits for each pixel")));
        }
        if form.chunk(b"DCOL").is_some() && planes <= 8 {
            return Err(unsupported("direct colours in fewer than 24 bits"));
        }
        if compression > 1 {
            return Err(unsupported(format!("compression of type {compression}")));
        }
        let masking = match masking {
            1 if form.is_pbm => return Err(unsupported("a stencil in a PBM file")),
            1 => Masking::Plane,
            2 => Masking::Colour(transparent),
            3 => Masking::Lasso(transparent),
            _ => Masking::None,
        };
        Ok(Self {
            width,
            height,
            planes: planes.into(),
            masking,
            is_compressed: compression == 1,
            has_full_colours: flags & 0x80 != 0,
        })
    }
}

/// The `BODY` chunk, pixel by pixel.
#[derive(Default)]
struct Body {
    /// The first plane is the lowest bit.
    values: Vec<u32>,
    /// Empty without a mask plane.
    mask: Vec<bool>,
}

impl Body {
    fn read(form: &Form, header: &Header) -> Result<Self, Unusable> {
        let &Header { width, height, planes, .. } = header;
        let has_mask = header.masking == Masking::Plane;
        let plane_bytes = width.div_ceil(16) * 2;
        let row_bytes = if form.is_pbm {
            width.next_multiple_of(2)
        } else {
            plane_bytes * (planes + usize::from(has_mask))
        };

        let stored = form.chunk(b"BODY").ok_or_else(|| damaged("it has no pixels"))?;
        let mut rows = vec![0; row_bytes * height];
        if header.is_compressed {
            unpack(Reader(stored), &mut rows).ok_or_else(|| damaged("its rows don't match its size"))?;
        } else {
            rows.copy_from_slice(stored.get(..row_bytes * height).ok_or_else(cut_short)?);
        }

        let mut body = Self::default();
        for row in rows.chunks(row_bytes) {
            if form.is_pbm {
                body.values.extend(row[..width].iter().map(|&value| u32::from(value)));
                continue;
            }
            let bit = |plane: usize, x: usize| u32::from(row[plane * plane_bytes + x / 8] >> (7 - x % 8) & 1);
            for x in 0..width {
                body.values.push((0..planes).map(|plane| bit(plane, x) << plane).sum());
                if has_mask {
                    body.mask.push(bit(planes, x) == 1);
                }
            }
        }
        Ok(body)
    }
}

fn shown_pixels(body: &Body, header: &Header) -> Vec<bool> {
    match header.masking {
        Masking::None => vec![true; body.values.len()],
        Masking::Plane => body.mask.clone(),
        Masking::Colour(transparent) => body.values.iter().map(|&value| value != transparent).collect(),
        Masking::Lasso(transparent) => lasso(&body.values, header, transparent),
    }
}

/// Floods the transparent colour from the picture's edges. What the flood doesn't reach shows.
fn lasso(values: &[u32], &Header { width, height, .. }: &Header, transparent: u32) -> Vec<bool> {
    let mut is_shown = vec![true; values.len()];
    let mut pending: Vec<(usize, usize)> = Vec::new();
    pending.extend((0..width).flat_map(|x| [(x, 0), (x, height - 1)]));
    pending.extend((0..height).flat_map(|y| [(0, y), (width - 1, y)]));
    while let Some((x, y)) = pending.pop() {
        let index = y * width + x;
        if is_shown[index] && values[index] == transparent {
            is_shown[index] = false;
            pending.extend([(x.saturating_sub(1), y), ((x + 1).min(width - 1), y)]);
            pending.extend([(x, y.saturating_sub(1)), (x, (y + 1).min(height - 1))]);
        }
    }
    is_shown
}

/// Each pixel's colour from the palette. One that doesn't show needs none.
fn look_up_colours(
    form: &Form,
    header: &Header,
    values: &[u32],
    is_shown: &[bool],
) -> Result<Vec<Option<Colour>>, Unusable> {
    let destination = Destination::read(form, header);
    let palette = palette(form, header, destination.planes)?;
    let colour = |(&value, &is_shown): (&u32, &bool)| {
        let number = destination.colour_number(value);
        if is_shown && number >= palette.len() {
            let cause =
                format!("the picture uses colour {number}, and its palette has only {}", palette.len());
            return Err(Unusable::new(cause, "save it with its whole palette, or convert it to PNG"));
        }
        Ok(palette.get(number).copied())
    };
    values.iter().zip(is_shown).map(colour).collect()
}

/// The `DEST` chunk: how the picture's planes are spread over those of a deeper screen.
struct Destination {
    planes: usize,
    /// The screen's planes that get the picture's, in their order.
    picked: u16,
    /// The bits of the other planes.
    filling: u16,
}

impl Destination {
    fn read(form: &Form, header: &Header) -> Self {
        let Some(mut fields) = form.chunk(b"DEST").map(Reader) else {
            return Self { planes: header.planes, picked: u16::MAX, filling: 0 };
        };
        let (planes, _padding) = (usize::from(fields.u8()).clamp(1, 8), fields.u8());
        Self { planes, picked: fields.u16(), filling: fields.u16() }
    }

    fn colour_number(&self, mut value: u32) -> usize {
        let mut number = 0;
        for plane in 0..self.planes {
            if self.picked >> plane & 1 == 1 {
                number |= (value as usize & 1) << plane;
                value >>= 1;
            } else {
                number |= usize::from(self.filling) & 1 << plane;
            }
        }
        number
    }
}

fn palette(form: &Form, header: &Header, planes: usize) -> Result<Vec<Colour>, Unusable> {
    let mut colours: Vec<Colour> = form.chunk(b"CMAP").unwrap_or_default().as_chunks().0.into();
    let is_ham = match form.display_mode() {
        Some(mode) => mode & HOLD_AND_MODIFY != 0 && planes >= 5,
        // The earliest HAM pictures have no `CAMG`.
        None => planes == 6 && (1..=16).contains(&colours.len()),
    };
    if is_ham {
        return Err(unsupported("HAM colours"));
    }
    if colours.is_empty() {
        let brightest = (1 << planes) - 1;
        return Ok((0..=brightest).map(|level: usize| [(level * 255 / brightest) as u8; 3]).collect());
    }
    let is_flagged = form.display_mode().is_some_and(|mode| mode & HALF_BRIGHT != 0);
    let is_half_bright = planes == 6 && (is_flagged || colours.len() == 32);
    colours.truncate(if is_half_bright { 32 } else { 1 << planes });

    // Old programs leave the low four bits of a 12-bit colour empty.
    let parts = colours.as_flattened_mut();
    if !header.has_full_colours && parts.iter().all(|part| part & 15 == 0) {
        for part in parts.iter_mut() {
            *part |= *part >> 4;
        }
    }
    if is_half_bright {
        colours.resize(32, [0; 3]);
        let halves: Vec<Colour> = colours.iter().map(|colour| colour.map(|part| part / 2)).collect();
        colours.extend(halves);
    }
    Ok(colours)
}

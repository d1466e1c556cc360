//! Draws a picture from a pack, a strip at a time.
//!
//! A picture is one chunk for each strip of [`STRIP_ROWS`] rows, top first. A strip is its three
//! bitplanes, packed as in IFF: a byte n below 128 is followed by n + 1 bytes, and one above it by one
//! byte that stands 257 - n times.

use super::{CHUNK_HEADER, Pack, Scratch, assets, following};
use crate::bytes::{Reader, id};
use crate::platform::{COLOURS, Canvas, FULL_WIDTH, FullPalette, HEIGHT, Rect, Storage};

pub use crate::platform::STRIP_ROWS;

/// A picture that the screens show, and the size that it must have.
pub struct Picture {
    /// Of its first chunk, in the game's own pack.
    pub id: u32,
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
}

/// On the title screen.
pub const TITLE: Picture = Picture { id: id(b"pictures/title"), width: 640, height: 128 };
/// Beside a game's result.
pub const TROPHY: Picture = Picture { id: id(b"pictures/trophy"), width: 96, height: 48 };
/// On the About screen.
pub const MASCOT: Picture = Picture { id: id(b"pictures/mascot"), width: 96, height: 48 };

const fn pose(name: &[u8]) -> Picture {
    Picture { id: id(name), width: 96, height: 48 }
}

const fn face(name: &[u8]) -> Picture {
    Picture { id: id(name), width: PORTRAIT[0], height: PORTRAIT[1] }
}

/// How the show's host looks.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Pose {
    Asking,
    Waiting,
    Cheering,
    Dismayed,
}

/// The host in each [`Pose`].
pub const HOST: [Picture; 4] = [
    pose(b"pictures/host_asking"),
    pose(b"pictures/host_waiting"),
    pose(b"pictures/host_cheering"),
    pose(b"pictures/host_dismayed"),
];
/// The portraits of the quiz's players.
pub const PLAYERS: [Picture; 6] = [
    face(b"pictures/player_fox"),
    face(b"pictures/player_owl"),
    face(b"pictures/player_frog"),
    face(b"pictures/player_cat"),
    face(b"pictures/player_bear"),
    face(b"pictures/player_robot"),
];

/// The width and height of a question's picture. A chunk with its [`OwnColours`] comes before its strips.
pub const QUESTION: [u16; 2] = [320, 96];
/// A question's picture chooses the colours of all pens from this one on. Those before it are kept for text.
pub const FIRST_OWN_PEN: usize = 3;
/// What it chooses, as `0x0RGB`.
pub type OwnColours = [u16; COLOURS - FIRST_OWN_PEN];

/// The width and height of a person's picture.
pub const PORTRAIT: [u16; 2] = [64, 32];
/// The width and height of the picture above a page.
pub const BANNER: [u16; 2] = [416, 48];
/// The width and height of a section's own picture.
pub const ILLUSTRATION: [u16; 2] = [416, 80];
/// The width and height of a full-screen picture. A chunk with its colours comes before its strips.
pub const FULL: [u16; 2] = [FULL_WIDTH, HEIGHT];
/// The width and height of a story's clock.
pub const CLOCK: [u16; 2] = [32, 16];

/// Where pictures come from.
pub trait Source {
    /// The name of their pack.
    fn file(&self) -> &[u8];

    /// The strip at an address, if it is kept in memory. There it follows a 16-bit length.
    fn in_memory(&self, _address: u32) -> Option<&[u8]> {
        None
    }
}

/// The game's own pack.
pub struct OwnPictures;

impl Source for OwnPictures {
    fn file(&self) -> &[u8] {
        assets::FILE.as_bytes()
    }
}

/// Fills `rect` with the picture at an address, as far as it is sound.
pub fn draw(
    source: &dyn Source,
    mut address: u32,
    rect: Rect,
    canvas: &mut dyn Canvas,
    storage: &mut dyn Storage,
    scratch: &mut Scratch,
) -> Option<()> {
    let mut pack = Pack { storage, name: source.file() };
    let mut strip = Rect { height: STRIP_ROWS, ..rect };
    while strip.y < rect.y + rect.height {
        let (packed, header) = match source.in_memory(address) {
            Some(resident) => (resident, 2),
            None => (pack.chunk(address, scratch)?, CHUNK_HEADER),
        };
        address = address.wrapping_add(header + packed.len() as u32);
        canvas.image(&strip, packed);
        strip.y += STRIP_ROWS;
    }
    Some(())
}

/// Covers the screen with the full-screen picture at an offset. Returns whether there was memory for that, or
/// `None` if the picture is damaged.
pub fn open_full(
    pack: &mut Pack,
    mut offset: u32,
    canvas: &mut dyn Canvas,
    scratch: &mut Scratch,
) -> Option<bool> {
    let (mut colours, mut palette) = (Reader(pack.chunk(offset, scratch)?), FullPalette::default());
    offset = following(offset, colours.0);
    palette.iter_mut().for_each(|colour| *colour = colours.u16());
    if !canvas.open_picture(&palette) {
        return Some(false);
    }
    let mut y = 0;
    while y < HEIGHT {
        let Some(packed) = pack.chunk(offset, scratch) else {
            canvas.close_picture();
            return None;
        };
        offset = following(offset, packed);
        canvas
            .picture_strip(&Rect { x: 0, y, width: FULL_WIDTH, height: STRIP_ROWS.min(HEIGHT - y) }, packed);
        y += STRIP_ROWS;
    }
    Some(true)
}

/// Fills `out` from a packed strip. Returns `None` if the two don't match.
pub fn unpack(mut packed: Reader, mut out: &mut [u8]) -> Option<()> {
    while !out.is_empty() {
        let code = usize::from(*packed.0.split_off_first()?);
        if code < 128 {
            let bytes = packed.0.split_off(..code + 1)?;
            out.split_off_mut(..bytes.len())?.copy_from_slice(bytes);
        } else if code > 128 {
            out.split_off_mut(..257 - code)?.fill(packed.u8());
        }
    }
    Some(())
}

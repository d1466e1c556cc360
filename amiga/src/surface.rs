//! One of our own Intuition screens, with the window that fills it.

use crate::os::resource::{Held, Library};
use crate::os::structs::{BitMap, NewScreen, NewWindow, TOPAZ, screen, window};
use crate::os::{Address, calls, field};
use crate::planes::Planes;
use crate::tiles::Targets;
use questling_core::platform::{MAX_STRIP_BYTES, Rect, TILE, Tile, WIDTH};

const CUSTOM_SCREEN: u16 = 0xF;
const BEHIND: u16 = 0x80;
const HIRES: u16 = 0x8000;
/// BACKDROP, REPORTMOUSE, BORDERLESS, ACTIVATE and NOCAREREFRESH.
const WINDOW_FLAGS: u32 = 0x100 | 0x200 | 0x800 | 0x1000 | 0x2_0000;
const COPY_SOURCE: u32 = 0xC0;

/// The fields are in the order of their release.
pub struct Surface {
    pub window: Held,
    pub screen: Held,
    pub port: Address,
    depth: u8,
    planes: Option<Planes>,
}

impl Surface {
    /// It begins at row `y` of the display, and stays behind the other screens until it has its colours.
    /// Its window gets those `classes` of message.
    ///
    /// # Safety
    /// Intuition and `graphics` must stay open for as long as this lives.
    pub unsafe fn open(y: u16, size: [u16; 2], depth: u8, classes: u32, graphics: &Library) -> Option<Self> {
        let new_screen = NewScreen {
            corner: [0, y as i16],
            size,
            depth: depth.into(),
            pens: [0, 1],
            view_modes: if size[0] == WIDTH { HIRES } else { 0 },
            kind: CUSTOM_SCREEN | BEHIND,
            font: TOPAZ,
            title: c"Questling".as_ptr().cast(),
            gadgets_and_bitmap: [0; 2],
        };
        // SAFETY: the caller's promise. The window goes before its screen, and the blitter has finished
        // with our chip memory when the screen has gone.
        unsafe {
            let screen = Held::unless_null(calls::OpenScreen(&new_screen), 0, |screen, _| {
                calls::WaitBlit();
                calls::CloseScreen(screen);
            })?;
            calls::ShowTitle(screen.handle, 0);
            let new_window = NewWindow {
                corner: [0, 0],
                size,
                pens: [0, 1],
                classes,
                flags: WINDOW_FLAGS,
                gadget_check_mark_and_title: [0; 3],
                screen: screen.handle,
                bitmap: 0,
                size_limits: [0; 4],
                kind: CUSTOM_SCREEN,
            };
            let window =
                Held::unless_null(calls::OpenWindow(&new_window), 0, |window, _| calls::CloseWindow(window))?;
            let port = field(window.handle, window::RAST_PORT);
            Some(Self { window, screen, port, depth, planes: Planes::of(port, depth, graphics) })
        }
    }

    pub fn set_colours(&self, palette: &[u16]) {
        // SAFETY: the screen is open, and the colours are as many as we say.
        unsafe { calls::LoadRGB4(self.screen.handle + screen::VIEW_PORT, palette.as_ptr(), palette.len()) };
    }

    /// Sets the colours, and brings the screen to the front.
    pub fn show(&self, palette: &[u16]) {
        self.set_colours(palette);
        // SAFETY: the screen is open.
        unsafe { calls::ScreenToFront(self.screen.handle) };
    }

    /// Draws a packed strip, by way of `chip`.
    ///
    /// # Safety
    /// `rect` must be a strip within the window. `chip` must be [`MAX_STRIP_BYTES`] of our chip memory, and
    /// hold all its planes.
    pub unsafe fn draw_strip(&self, chip: Address, rect: &Rect, packed: &[u8]) {
        // SAFETY: the caller's promises. Nothing else reads the chip memory after `WaitBlit`.
        unsafe {
            calls::WaitBlit();
            unpack_strip(chip, MAX_STRIP_BYTES, packed.as_ptr(), packed.len());
            if !self.planes.as_ref().is_some_and(|planes| planes.copy(chip, rect)) {
                self.blit(chip, rect);
            }
        }
    }

    /// Draws an unpacked strip, by way of `chip` if it can't go straight into the planes.
    ///
    /// # Safety
    /// As for [`Self::draw_strip`]. `strip` must be all planes of the size of `rect`, at an even address.
    pub unsafe fn draw_unpacked(&self, chip: Address, rect: &Rect, strip: &[u8]) {
        // SAFETY: the caller's promises. Nothing else reads the chip memory after `WaitBlit`.
        unsafe {
            if !self.planes.as_ref().is_some_and(|planes| planes.copy(strip.as_ptr() as Address, rect)) {
                calls::WaitBlit();
                strip.as_ptr().copy_to_nonoverlapping(chip as *mut u8, strip.len());
                self.blit(chip, rect);
            }
        }
    }

    /// Draws a row of tiles, by way of `chip` if it can't go straight into the planes.
    ///
    /// # Safety
    /// As for [`Self::draw_strip`]. The screen must have three planes, and `rect` be that of the tiles, at an even byte.
    pub unsafe fn draw_tiles(&self, chip: Address, rect: &Rect, tiles: &[&Tile]) {
        // SAFETY: the caller's promises. Nothing else reads the chip memory after `WaitBlit`.
        unsafe {
            if !self.planes.as_ref().is_some_and(|planes| planes.draw_tiles(rect, tiles)) {
                calls::WaitBlit();
                let stride = u32::from(rect.width / 8);
                let plane = stride * u32::from(TILE[1]);
                Targets { corners: [chip, chip + plane, chip + 2 * plane], stride }.draw(tiles);
                self.blit(chip, rect);
            }
        }
    }

    /// Has the system draw an unpacked strip. AROS takes some 4,400 cycles for each pixel of it.
    ///
    /// # Safety
    /// The strip must be all planes of that size, in chip memory.
    unsafe fn blit(&self, mut strip: Address, &Rect { x, y, width, height }: &Rect) {
        let mut planes = [0; 8];
        for plane in planes.iter_mut().take(self.depth.into()) {
            (*plane, strip) = (strip, strip + u32::from(width / 8 * height));
        }
        let source = BitMap {
            bytes_per_row: width / 8,
            rows: height,
            flags: 0,
            depth: self.depth,
            padding: 0,
            planes,
        };
        let [x, y, width, height] = [x.into(), y.into(), width.into(), height.into()];
        // SAFETY: the caller's promise.
        unsafe { calls::BltBitMapRastPort(&source, 0, 0, self.port, x, y, width, height, COPY_SOURCE) };
    }
}

// In `asm/draw.s`.
unsafe extern "C" {
    fn unpack_strip(target: Address, room: usize, packed: *const u8, length: usize);
}

//! Copies pictures straight into the screen's bitplanes, whenever that is safe.

use crate::os::resource::Library;
use crate::os::structs::{BitMap, LAYER_IN_FRONT, LIBRARY_VERSION, rast_port};
use crate::os::{Address, calls, field};
use questling_core::platform::Rect;

/// The first graphics.library whose bitmaps may be something else than planes.
const KNOWS_OTHER_BITMAPS: u16 = 39;
const ATTRIBUTE_FLAGS: u32 = 12;
/// The bitmap is plain planes in chip memory.
const STANDARD: u32 = 8;

/// The bitmap behind a window that lies at the screen's top left corner.
pub struct Planes {
    layer: Address,
    bitmap: *const BitMap,
}

impl Planes {
    /// `None` if the screen isn't so many plain planes, as on a graphics card.
    ///
    /// # Safety
    /// The port's window must stay open for as long as this lives.
    pub unsafe fn of(port: Address, depth: u8, graphics: &Library) -> Option<Self> {
        // SAFETY: the window and the library are open, and the call is made only where it exists.
        unsafe {
            let address: Address = field(port, rast_port::BITMAP);
            let is_planar = field::<u16>(graphics.0.handle, LIBRARY_VERSION) < KNOWS_OTHER_BITMAPS
                || calls::GetBitMapAttr(address, ATTRIBUTE_FLAGS) & STANDARD != 0;
            let bitmap = address as *const BitMap;
            (is_planar && (*bitmap).depth == depth)
                .then(|| Self { layer: field(port, rast_port::LAYER), bitmap })
        }
    }

    /// Copies an unpacked strip, unless something covers the window. Returns whether it did.
    ///
    /// Kickstart holds the layer's lock while a menu is open, so this waits for it to close.
    /// A requester, or a menu of AROS, is a layer in front of ours.
    ///
    /// # Safety
    /// `strip` must be all planes of the size of `rect`, which is a strip within the window.
    pub unsafe fn copy(&self, mut strip: Address, rect: &Rect) -> bool {
        // SAFETY: the caller's promise keeps the rows within the planes. With the layer locked and
        // the blitter at rest, nothing else draws there.
        unsafe {
            calls::LockLayerRom(self.layer);
            let is_uncovered = field::<Address>(self.layer, LAYER_IN_FRONT) == 0;
            if is_uncovered {
                calls::WaitBlit();
                // With interleaved planes, this is the distance to the same plane's next row.
                let stride = (*self.bitmap).bytes_per_row;
                let corner = u32::from(rect.y) * u32::from(stride) + u32::from(rect.x / 8);
                let width = rect.width / 8;
                for plane in 0..usize::from((*self.bitmap).depth) {
                    let target = (*self.bitmap).planes[plane % 8] + corner;
                    copy_rows(target, stride.into(), strip, width.into(), rect.height.into());
                    strip += u32::from(width * rect.height);
                }
            }
            calls::UnlockLayerRom(self.layer);
            is_uncovered
        }
    }
}

// In `asm/draw.s`.
unsafe extern "C" {
    fn copy_rows(target: Address, stride: u32, source: Address, width: u32, rows: u32);
}

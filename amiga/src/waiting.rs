//! What the player sees while the game waits for its disk: a busy pointer, or a request to put it back.

use crate::display::Display;
use crate::os::structs::{IntuiText, idcmp, window};
use crate::os::{Address, CText, calls, field};
use questling_core::platform::DiskPrompt;

const MAX_REQUEST: usize = 64;
const MAX_BUTTON: usize = 20;
const REQUESTER_SIZE: [u32; 2] = [8 * MAX_REQUEST as u32 + 40, 60];

const ROWS: usize = 13;
/// A sprite has a blank row above and below its picture, for the system's use.
pub const SPRITE_BYTES: usize = size_of_val(&HOURGLASS);
/// Each row is a word for the light parts, and one for those and the dark outline.
static HOURGLASS: [[u16; 2]; ROWS + 2] = [
    [0, 0],
    [0x0000, 0xFFE0],
    [0x3F80, 0x7FC0],
    [0x3F80, 0x7FC0],
    [0x2080, 0x7FC0],
    [0x1100, 0x3F80],
    [0x0A00, 0x1F00],
    [0x0000, 0x0E00],
    [0x0E00, 0x1F00],
    [0x1B00, 0x3F80],
    [0x3180, 0x7FC0],
    [0x2080, 0x7FC0],
    [0x0000, 0x7FC0],
    [0x0000, 0xFFE0],
    [0, 0],
];

pub struct Waiting {
    window: Address,
    sprite: Address,
    is_busy: bool,
    request: CText<MAX_REQUEST>,
    try_again: CText<MAX_BUTTON>,
    quit: CText<MAX_BUTTON>,
}

impl Waiting {
    /// # Safety
    /// The display must stay open for as long as this lives.
    pub unsafe fn new(display: &Display) -> Self {
        let sprite = display.sprite.address();
        // SAFETY: the block is of the sprite's size, and the system hasn't been shown it yet.
        unsafe { (sprite as *mut [[u16; 2]; ROWS + 2]).write(HOURGLASS) };
        Self {
            window: display.game.window.handle,
            sprite,
            is_busy: false,
            // The player's language is on the disk too.
            request: CText::new(b"Please put the game's disk back."),
            try_again: CText::new(b"Try again"),
            quit: CText::new(b"Quit"),
        }
    }

    pub fn set_words(&mut self, prompt: &DiskPrompt) {
        self.request.set(prompt.request);
        self.try_again.set(prompt.try_again);
        self.quit.set(prompt.quit);
    }

    /// Shows the busy pointer.
    pub fn begin(&mut self) {
        if !self.is_busy {
            self.is_busy = true;
            // SAFETY: the window is open, and the sprite is in chip memory that outlives it.
            unsafe { calls::SetPointer(self.window, self.sprite, ROWS as u32, 16, 0, 0) };
        }
    }

    /// Shows the usual pointer, and returns whether the busy one was showing.
    pub fn end(&mut self) -> bool {
        let was_busy = core::mem::take(&mut self.is_busy);
        if was_busy {
            // SAFETY: the window is open.
            unsafe { calls::ClearPointer(self.window) };
        }
        was_busy
    }

    /// Waits until a disk is inserted or a button is chosen. Returns `false` if the player quits.
    #[inline(never)]
    pub fn ask_for_disk(&mut self) -> bool {
        let request = IntuiText::new(12, 8, self.request.as_ptr());
        let try_again = IntuiText::new(6, 3, self.try_again.as_ptr());
        let quit = IntuiText::new(6, 3, self.quit.as_ptr());
        let [width, height] = REQUESTER_SIZE;
        // SAFETY: the window is open, and the texts outlive the call.
        unsafe {
            let screen = field(self.window, window::SCREEN);
            calls::ScreenToFront(screen);
            let inserted = idcmp::DISK_INSERTED;
            let goes_on =
                calls::AutoRequest(self.window, &request, &try_again, &quit, inserted, 0, width, height) != 0;
            if !goes_on {
                // The core is about to report a damaged pack, which the player needn't see.
                calls::ScreenToBack(screen);
            }
            goes_on
        }
    }
}

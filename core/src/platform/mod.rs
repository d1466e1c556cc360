//! The three seams between the core and a machine.

mod canvas;
mod input;
mod storage;

pub use canvas::{COLOURS, Canvas, Font, HEIGHT, MAX_STRIP_BYTES, Palette, Rect, STRIP_ROWS, WIDTH, colour};
pub use input::{DOUBLE_CLICK, Event, Input, Key, MenuItem};
pub use storage::{DiskPrompt, Storage, StorageError};

/// What a platform lends to the core for one event.
pub struct Io<'a> {
    pub canvas: &'a mut dyn Canvas,
    pub storage: &'a mut dyn Storage,
}

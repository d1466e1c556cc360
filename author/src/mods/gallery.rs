//! A mod's pictures, each decoded once.

use crate::image::{self, Image};
use crate::report::Unusable;
use questling_core::pack::picture::TITLE;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

/// Of all of one mod's pictures, as they are in their files.
pub const MAX_PIXELS: usize = 64_000_000;

#[derive(Default)]
pub struct Gallery {
    by_path: RefCell<HashMap<String, Result<Image, Unusable>>>,
    decoded_pixels: Cell<usize>,
}

impl Gallery {
    /// The picture in a file, no larger than the game's largest.
    pub fn get(&self, path: &str, bytes: &[u8]) -> Result<Image, Unusable> {
        self.by_path.borrow_mut().entry(path.to_lowercase()).or_insert_with(|| self.decode(bytes)).clone()
    }

    fn decode(&self, bytes: &[u8]) -> Result<Image, Unusable> {
        if self.decoded_pixels.get() >= MAX_PIXELS {
            let cause = format!("the mod's pictures are past the limit of {MAX_PIXELS} pixels in all");
            return Err(Unusable::new(cause, "make some smaller, or leave some out"));
        }
        let image = image::decode(bytes)?;
        self.decoded_pixels.update(|count| count + image.pixels.len());
        Ok(image.shrunk_to([TITLE.width, TITLE.height]))
    }
}

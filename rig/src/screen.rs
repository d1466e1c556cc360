//! What the program's screen shows.

/// The screen that the program opened last. Before it opens one, all is empty or zero.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Screen {
    /// In pixels.
    pub width: u16,
    /// In rows.
    pub height: u16,
    /// The number of bitplanes.
    pub depth: u8,
    /// The pen of each pixel, row by row.
    pub pens: Vec<u8>,
    /// Each pen's colour, as `0x0RGB`.
    pub palette: Vec<u16>,
    /// The first menu's title, then its items, in Latin-1.
    pub menu: Vec<Vec<u8>>,
}

impl Screen {
    pub(crate) fn blank(width: u16, height: u16, depth: u8) -> Self {
        let pens = vec![0; usize::from(width) * usize::from(height)];
        Self { width, height, depth, pens, palette: vec![0; 1 << depth], menu: Vec::new() }
    }

    /// The bytes of one row in one plane.
    pub(crate) fn row_bytes(&self) -> usize {
        usize::from(self.width / 8)
    }

    /// The bytes of all planes.
    pub(crate) fn bytes(&self) -> u32 {
        u32::from(self.width / 8) * u32::from(self.height) * u32::from(self.depth)
    }
}

//! Writes packs. `questling_core::pack` has the format.

pub mod assets;
pub mod bank;
pub mod card;
pub mod compress;
pub mod contents;
mod night;
pub mod picture;
pub mod question_picture;
pub mod shapes;
mod sound;
pub mod unpack;

use questling_core::bytes::checksum;
use questling_core::pack::recording::PIECE;
use questling_core::pack::{CHUNK_HEADER, DIRECTORY_OFFSET, MAGIC, MAX_CHUNK, VERSION};

/// A chunk or a file that is being written, as big-endian fields.
#[derive(Default)]
pub struct Fields(pub Vec<u8>);

impl Fields {
    /// Appends one byte.
    pub fn u8(&mut self, value: u8) -> &mut Self {
        self.bytes(&[value])
    }

    /// Appends two bytes.
    pub fn u16(&mut self, value: u16) -> &mut Self {
        self.bytes(&value.to_be_bytes())
    }

    /// Appends four bytes.
    pub fn u32(&mut self, value: u32) -> &mut Self {
        self.bytes(&value.to_be_bytes())
    }

    /// Appends two bytes for each.
    pub fn u16s(&mut self, values: &[u16]) -> &mut Self {
        values.iter().fold(self, |out, &value| out.u16(value))
    }

    /// Appends four bytes for each.
    pub fn u32s(&mut self, values: &[u32]) -> &mut Self {
        values.iter().fold(self, |out, &value| out.u32(value))
    }

    /// Appends them as they are.
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend(bytes);
        self
    }

    /// Appends up to 255 bytes, with their length in front.
    pub fn text(&mut self, text: &[u8]) -> &mut Self {
        self.u8(u8::try_from(text.len()).expect("texts are checked for length")).bytes(text)
    }
}

/// A pack that is being written.
pub struct Builder {
    /// The file so far. Its directory is blank until [`finish`](Self::finish).
    pub bytes: Vec<u8>,
    directory: Fields,
}

impl Builder {
    /// Starts a pack that will have exactly that many chunks in its directory.
    pub fn new(entries: usize) -> Self {
        let mut start = Fields::default();
        start.bytes(&MAGIC).u16(VERSION);
        let mut this = Self { bytes: start.0, directory: Fields::default() };
        this.chunk(&vec![0; 8 * entries]);
        this
    }

    /// Adds a chunk and returns its offset.
    pub fn chunk(&mut self, body: &[u8]) -> u32 {
        let offset = self.bytes.len();
        self.bytes.resize(offset + CHUNK_HEADER as usize + body.len(), 0);
        self.replace(offset as u32, body);
        offset as u32
    }

    /// Fills in a chunk for which room of the same length was left.
    pub fn replace(&mut self, offset: u32, body: &[u8]) {
        assert!(body.len() <= MAX_CHUNK, "chunks are checked for length");
        let mut chunk = Fields::default();
        chunk.u16(body.len() as u16).u32(checksum(body)).bytes(body);
        self.bytes[offset as usize..][..chunk.0.len()].copy_from_slice(&chunk.0);
    }

    /// Adds a chunk that the directory lists, and returns its offset.
    pub fn listed(&mut self, id: u32, body: &[u8]) -> u32 {
        let offset = self.chunk(body);
        self.list(id, offset);
        offset
    }

    /// Puts a chunk that has been added into the directory.
    pub fn list(&mut self, id: u32, offset: u32) {
        self.directory.u32(id).u32(offset);
    }

    /// Adds a picture's strips, and returns the offset of the first.
    pub fn picture(&mut self, picture: &picture::Indexed) -> u32 {
        self.chunks(&picture.strips())
    }

    /// Adds some chunks in a row, and returns the offset of the first.
    pub fn chunks(&mut self, chunks: &[Vec<u8>]) -> u32 {
        let offset = self.bytes.len() as u32;
        for chunk in chunks {
            self.chunk(chunk);
        }
        offset
    }

    /// Adds a wave of some period, or a module with the positions of its songs. Returns its offset.
    pub fn recording(&mut self, period: u16, positions: &[u8], bytes: &[u8]) -> u32 {
        self.chunks(&recording(period, positions, bytes))
    }

    /// Writes the directory, and gives the file.
    pub fn finish(mut self) -> Vec<u8> {
        let directory = std::mem::take(&mut self.directory);
        self.replace(DIRECTORY_OFFSET, &directory.0);
        self.bytes
    }
}

/// The chunks of a wave of some period, or of a module with the positions of its songs.
pub fn recording(period: u16, positions: &[u8], bytes: &[u8]) -> Vec<Vec<u8>> {
    let length = u16::try_from(bytes.len()).expect("recordings are checked for length");
    let first = std::mem::take(&mut Fields::default().u16(period).u16(length).bytes(positions).0);
    [first].into_iter().chain(bytes.chunks(PIECE).map(picture::pack_runs)).collect()
}

//! The game's own pack: its words in each language, palette, fonts, pictures, sounds and cards.

use super::sound::{self, SOUNDS, Sound};
use super::{Pack, PackError, find, following};
use crate::bytes::{Reader, assign, id};
use crate::platform::{COLOURS, Font, Palette, Storage, Tune};
use crate::text::same;
use crate::text::words::{PARTS, Words};
use heapless::Vec;

/// The pack's name.
pub const FILE: &str = "Game.pack";

/// A chunk of one 16-bit colour for each pen.
pub const PALETTE: u32 = id(b"palette");
/// A chunk of 8 bytes for each glyph.
pub const TEXT_FONT: u32 = id(b"fonts/text");
/// A chunk of 32 bytes for each glyph.
pub const HEADING_FONT: u32 = id(b"fonts/heading");
/// For each language: its tag, its own name for itself, and the id of its words.
pub const LANGUAGES: u32 = id(b"languages");

/// The longest [`Tag`].
pub const MAX_TAG: usize = 12;
const MAX_DIRECTORY: usize = 640;
const MAX_LANGUAGES_CHUNK: usize = 512;

/// A language's tag, such as `en`.
pub type Tag = Vec<u8, MAX_TAG>;

/// At an even address, the 68000 copies each of its rows in one move.
#[repr(align(2))]
struct HeadingFont([[u8; 32]; 256 - Font::FIRST]);

/// What stays in memory of the game's pack.
pub struct Assets {
    directory: Vec<u8, MAX_DIRECTORY>,
    languages: Vec<u8, MAX_LANGUAGES_CHUNK>,
    sounds: Vec<u8, { sound::MAX_BYTES }>,
    /// The id of the present language's cards.
    cards: u32,
    text_font: [[u8; 8]; 256],
    heading_font: HeadingFont,
    /// The colours of all screens.
    pub palette: Palette,
    /// The language that is loaded.
    pub language: Tag,
    /// In that language.
    pub words: Words,
}

impl Assets {
    /// All zeros.
    pub const EMPTY: Self = Self {
        directory: Vec::new(),
        languages: Vec::new(),
        sounds: Vec::new(),
        cards: 0,
        text_font: [[0; 8]; 256],
        heading_font: HeadingFont([[0; 32]; _]),
        palette: [0; COLOURS],
        language: Vec::new(),
        words: Words::EMPTY,
    };

    /// The pack, to read other chunks from.
    pub fn pack(storage: &mut dyn Storage) -> Pack<'_> {
        Pack { storage, name: FILE.as_bytes() }
    }

    /// Loads all but the words.
    pub fn load(&mut self, storage: &mut dyn Storage, scratch: &mut [u8]) -> Result<(), PackError> {
        let mut pack = Self::pack(storage);
        assign(&mut self.directory, pack.directory(scratch)?);
        self.load_parts(&mut pack, scratch).ok_or(PackError::Damaged)
    }

    fn load_parts(&mut self, pack: &mut Pack, scratch: &mut [u8]) -> Option<()> {
        let mut colours = Reader(pack.chunk(self.offset(PALETTE)?, scratch)?);
        self.palette.iter_mut().for_each(|colour| *colour = colours.u16());
        pack.chunk(self.offset(TEXT_FONT)?, self.text_font[Font::FIRST..].as_flattened_mut())?;
        pack.chunk(self.offset(HEADING_FONT)?, self.heading_font.0.as_flattened_mut())?;
        let sounds = pack.chunk(self.offset(SOUNDS)?, scratch)?;
        assign(&mut self.sounds, sounds);
        let languages = pack.chunk(self.offset(LANGUAGES)?, scratch)?;
        assign(&mut self.languages, languages);
        Some(())
    }

    /// Loads the words of a language. Old ones stay where that fails.
    pub fn load_language(&mut self, tag: &[u8], storage: &mut dyn Storage, scratch: &mut [u8]) -> Option<()> {
        let mut languages = Reader(&self.languages);
        while !languages.is_empty() {
            let (known, _name, words) = (languages.text(), languages.text(), languages.u32());
            if tag.is_empty() || same(known, tag) {
                let mut offset = self.offset(words)?;
                for part in &PARTS {
                    let chunk = Self::pack(storage).chunk(offset, scratch)?;
                    self.words.load(part, chunk)?;
                    offset = following(offset, chunk);
                }
                assign(&mut self.language, known);
                self.cards = words.wrapping_add(1);
                return Some(());
            }
        }
        None
    }

    /// The present language's name for itself, and the list of those after it.
    fn present_language(&self) -> (&[u8], Reader<'_>) {
        let mut languages = Reader(&self.languages);
        loop {
            let (tag, name, _words) = (languages.text(), languages.text(), languages.u32());
            if same(tag, &self.language) || languages.is_empty() {
                return (name, languages);
            }
        }
    }

    /// The present language's name for itself.
    pub fn language_name(&self) -> &[u8] {
        self.present_language().0
    }

    /// The tag of the language after the present one, going round.
    pub fn next_language(&self) -> &[u8] {
        let (_, after) = self.present_language();
        if after.is_empty() { Reader(&self.languages) } else { after }.text()
    }

    /// Reads a card of the present language into `room`, and returns its length.
    pub fn card(&self, number: u16, storage: &mut dyn Storage, room: &mut [u8]) -> Option<usize> {
        let mut pack = Self::pack(storage);
        let offset = find(pack.chunk(self.offset(self.cards)?, room)?, number.into())?;
        pack.chunk(offset, room).map(<[u8]>::len)
    }

    /// The notes of a sound.
    pub fn tune(&self, sound: Sound) -> Tune<'_> {
        sound.tune(&self.sounds)
    }

    /// Where the chunk with that id is.
    pub fn offset(&self, id: u32) -> Option<u32> {
        find(&self.directory, id)
    }

    /// The small font at twice its width.
    pub fn wide_font(&self) -> Font<'_> {
        Font::Wide(&self.text_font)
    }

    /// The large font, or the small one.
    pub fn font(&self, heading: bool) -> Font<'_> {
        if heading { Font::Heading(&self.heading_font.0) } else { Font::Text(&self.text_font) }
    }
}

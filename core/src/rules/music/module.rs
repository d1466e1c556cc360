//! The layout of a ProTracker module with four channels.
//!
//! It is a title, the instruments, the song as a list of patterns, a signature, the patterns, and the samples.

use super::paula::{CHANNELS, Span};

/// Where the instruments are described.
pub const INSTRUMENTS_AT: usize = 20;
/// How many there are.
pub const INSTRUMENTS: usize = 31;
/// Each has a name, then its length, finetune, volume, and the start and length of its loop.
pub const INSTRUMENT_BYTES: usize = NAME_BYTES + 8;
/// Of an instrument's name.
pub const NAME_BYTES: usize = 22;
/// Where the number of the song's positions is.
pub const LENGTH_AT: usize = 950;
/// Where each position's pattern is named.
pub const POSITIONS_AT: usize = 952;
/// The most positions of a song.
pub const POSITIONS: usize = 128;
/// Where `M.K.` stands.
pub const SIGNATURE_AT: usize = 1080;
/// The bytes before the first pattern.
pub const HEADER_BYTES: usize = 1084;
/// Of a pattern.
pub const ROWS: u8 = 64;
/// A row has four bytes for each channel.
pub const ROW_BYTES: usize = 4 * CHANNELS;
/// Of a pattern.
pub const PATTERN_BYTES: usize = ROWS as usize * ROW_BYTES;
/// Of an instrument or a channel.
pub const FULL_VOLUME: u8 = 64;

/// What a row has for one channel: `iiiipppp pppppppp iiiieeee aaaaaaaa` for the instrument, the period, the
/// effect and its argument.
pub type Cell = [u8; 4];

/// From here on, the argument of the speed effect is a tempo.
pub const SLOWEST_TEMPO: u8 = 32;

/// A cell's [`command`] and its argument.
#[inline(always)]
pub fn effect(&[_, _, digits, argument]: &Cell) -> (u8, u8) {
    match digits & 15 {
        command::EXTENDED => (0x10 | argument >> 4, argument & 15),
        command => (command, argument),
    }
}

/// A module that is at least long enough for its header. Nothing else in it is trusted.
#[derive(Clone, Copy)]
pub struct Module<'a> {
    header: &'a [u8; HEADER_BYTES],
    bytes: &'a [u8],
}

/// An instrument, cut to the samples that are there.
#[derive(Clone, Copy)]
pub(super) struct Instrument {
    pub first: Span,
    pub repeat: Span,
    pub finetune: u8,
    pub volume: u8,
}

impl Instrument {
    pub const NONE: Self = Self { first: Span::NONE, repeat: Span::NONE, finetune: 0, volume: 0 };
}

fn word(high: u8, low: u8) -> u16 {
    u16::from(high) << 8 | u16::from(low)
}

impl<'a> Module<'a> {
    /// Unless the bytes are too few.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        Some(Self { header: bytes.first_chunk()?, bytes })
    }

    /// Where the patterns end. Those count too that only positions past the song's end name.
    pub fn samples_at(&self) -> usize {
        let last = self.header[POSITIONS_AT..SIGNATURE_AT].iter().fold(0, |last, &pattern| pattern.max(last));
        HEADER_BYTES + (usize::from(last) + 1) * PATTERN_BYTES
    }

    /// How many bytes it should have.
    pub fn whole_length(&self) -> usize {
        let lengths =
            self.descriptions().iter().map(|it| 2 * usize::from(word(it[NAME_BYTES], it[NAME_BYTES + 1])));
        self.samples_at() + lengths.sum::<usize>()
    }

    /// How many positions its song has.
    pub fn positions(&self) -> u8 {
        self.header[LENGTH_AT]
    }

    fn descriptions(&self) -> &'a [[u8; INSTRUMENT_BYTES]] {
        self.header[INSTRUMENTS_AT..LENGTH_AT].as_chunks().0
    }

    /// Only the first 64 KB can be played.
    pub(super) fn read_instruments(&self, instruments: &mut [Instrument; INSTRUMENTS]) {
        let words_in = |bytes: usize| (bytes.min(u16::MAX.into()) / 2) as u16;
        let (mut start, end) = (words_in(self.samples_at()), words_in(self.bytes.len()));
        for (instrument, &[.., a, b, finetune, volume, c, d, e, f]) in
            instruments.iter_mut().zip(self.descriptions())
        {
            let length = word(a, b).min(end.saturating_sub(start));
            let loop_start = word(c, d).min(length);
            let loop_length = word(e, f).min(length - loop_start);
            *instrument = Instrument {
                first: Span { offset: 2 * start, words: length },
                repeat: Span::NONE,
                finetune,
                volume: volume.min(FULL_VOLUME),
            };
            if loop_length > 1 {
                instrument.repeat = Span { offset: 2 * (start + loop_start), words: loop_length };
                // ProTracker plays all of a sample before a loop at its very start.
                if loop_start > 0 {
                    instrument.first.words = loop_start + loop_length;
                }
            }
            start += length;
        }
    }

    pub(super) fn row(&self, position: u8, row: u8) -> Option<&'a [Cell]> {
        let pattern = self.header[POSITIONS_AT + usize::from(position) % POSITIONS];
        let start = HEADER_BYTES + usize::from(pattern) * PATTERN_BYTES + usize::from(row) * ROW_BYTES;
        Some(self.bytes.get(start..)?.first_chunk::<ROW_BYTES>()?.as_chunks().0)
    }
}

/// The effects, by their digit.
#[allow(missing_docs)]
pub mod command {
    pub const ARPEGGIO: u8 = 0x0;
    pub const SLIDE_UP: u8 = 0x1;
    pub const SLIDE_DOWN: u8 = 0x2;
    pub const GLIDE: u8 = 0x3;
    pub const VIBRATO: u8 = 0x4;
    pub const GLIDE_AND_FADE: u8 = 0x5;
    pub const VIBRATO_AND_FADE: u8 = 0x6;
    pub const TREMOLO: u8 = 0x7;
    pub const OFFSET: u8 = 0x9;
    pub const FADE: u8 = 0xA;
    pub const JUMP: u8 = 0xB;
    pub const VOLUME: u8 = 0xC;
    pub const BREAK: u8 = 0xD;
    /// The first digit of its argument says which of those below it is.
    pub const EXTENDED: u8 = 0xE;
    pub const SPEED: u8 = 0xF;

    pub const FINE_UP: u8 = 0x11;
    pub const FINE_DOWN: u8 = 0x12;
    pub const GLISSANDO: u8 = 0x13;
    pub const VIBRATO_SHAPE: u8 = 0x14;
    pub const FINETUNE: u8 = 0x15;
    pub const LOOP: u8 = 0x16;
    pub const TREMOLO_SHAPE: u8 = 0x17;
    pub const RETRIGGER: u8 = 0x19;
    pub const FINE_LOUDER: u8 = 0x1A;
    pub const FINE_SOFTER: u8 = 0x1B;
    pub const CUT: u8 = 0x1C;
    pub const DELAY: u8 = 0x1D;
    pub const REPEAT_ROW: u8 = 0x1E;
}

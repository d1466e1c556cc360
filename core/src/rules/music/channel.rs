//! One channel of a module: its notes, and the effects that change their pitch and volume.

use super::module::{self, Cell, FULL_VOLUME, Instrument, command};
use super::oscillator::Oscillator;
use super::paula::{Span, Voice};
use super::pitch::{self, LONGEST, SHORTEST};

/// What is left of each tick after dividing by three, which a 68000 is slow at.
const THIRDS: [u8; 32] =
    [0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 1];

#[derive(Clone, Copy)]
pub struct Channel {
    pub voice: Voice,
    /// The row's effect. An extended one has only its last digit for an argument.
    pub command: u8,
    pub argument: u8,
    /// The row to which its pattern loop goes back, and how often it still will.
    pub loop_row: u8,
    pub loops_left: u8,
    /// Its volume is the channel's, and its start has moved by any offset.
    instrument: Instrument,
    /// Without arpeggio or vibrato.
    period: u16,
    /// The period of the row's note, or 0.
    row_period: u16,
    /// Where a glide goes, or 0.
    target: u16,
    glide_speed: u8,
    glides_by_semitones: bool,
    last_offset: u8,
    /// The note that an arpeggio starts from, and the period for which that was worked out.
    root: (u8, u16),
    vibrato: Oscillator,
    tremolo: Oscillator,
}

impl Channel {
    pub const SILENT: Self = Self {
        voice: Voice::SILENT,
        command: 0,
        argument: 0,
        loop_row: 0,
        loops_left: 0,
        instrument: Instrument::NONE,
        period: 0,
        row_period: 0,
        target: 0,
        glide_speed: 0,
        glides_by_semitones: false,
        last_offset: 0,
        root: (0, 0),
        vibrato: Oscillator::STILL,
        tremolo: Oscillator::STILL,
    };

    /// The first tick of a row.
    #[inline(never)]
    pub fn begin_row(&mut self, cell: &Cell, instruments: &[Instrument]) {
        let [a, b, c, _] = *cell;
        (self.command, self.argument) = module::effect(cell);
        if let Some(instrument) = instruments.get(usize::from((a & 0xF0 | c >> 4).wrapping_sub(1))) {
            self.instrument = *instrument;
            self.voice.repeat = instrument.repeat;
        }
        let argument = self.argument;
        match self.command {
            command::GLIDE if argument != 0 => self.glide_speed = argument,
            command::VIBRATO => self.vibrato.set(argument),
            command::TREMOLO => self.tremolo.set(argument),
            command::OFFSET => self.skip_samples(),
            command::VOLUME => self.instrument.volume = argument.min(FULL_VOLUME),
            command::GLISSANDO => self.glides_by_semitones = argument != 0,
            command::VIBRATO_SHAPE => self.vibrato.shape = argument,
            command::TREMOLO_SHAPE => self.tremolo.shape = argument,
            command::FINETUNE => self.instrument.finetune = argument,
            _ => {}
        }
        self.row_period = u16::from(a & 15) << 8 | u16::from(b);
        if self.row_period != 0 {
            self.row_period = pitch::tuned(self.row_period.max(SHORTEST), self.instrument.finetune);
            match self.command {
                command::GLIDE | command::GLIDE_AND_FADE => self.target = self.row_period,
                command::DELAY => {}
                _ => self.begin_note(),
            }
        }
        (self.voice.period, self.voice.volume) = (self.period, self.instrument.volume);
        if self.command > command::SPEED {
            self.go_on(0);
        }
    }

    /// Any other tick. Only the extended effects act on the first one too.
    #[inline(never)]
    pub fn go_on(&mut self, tick: u8) {
        let argument = self.argument;
        let amount = i16::from(argument);
        match self.command {
            command::ARPEGGIO => self.play_arpeggio(tick),
            command::SLIDE_UP => self.slide(-amount),
            command::SLIDE_DOWN => self.slide(amount),
            command::GLIDE | command::GLIDE_AND_FADE => self.glide(),
            command::VIBRATO | command::VIBRATO_AND_FADE => {
                self.voice.period = self.period.wrapping_add_signed(self.vibrato.step() / 2);
            }
            command::TREMOLO => self.voice.volume = louder(self.instrument.volume, self.tremolo.step()),
            command::FINE_UP if tick == 0 => self.slide(-amount),
            command::FINE_DOWN if tick == 0 => self.slide(amount),
            command::FINE_LOUDER if tick == 0 => self.change_volume(amount),
            command::FINE_SOFTER if tick == 0 => self.change_volume(-amount),
            command::RETRIGGER if argument != 0 && tick.is_multiple_of(argument) => self.restart(),
            command::CUT if tick == argument => self.change_volume(-i16::from(FULL_VOLUME)),
            command::DELAY if tick == argument && self.row_period != 0 => self.begin_note(),
            _ => {}
        }
        if matches!(self.command, command::GLIDE_AND_FADE | command::VIBRATO_AND_FADE | command::FADE) {
            self.change_volume(if argument > 15 { amount >> 4 } else { -amount });
        }
    }

    #[inline(never)]
    fn begin_note(&mut self) {
        self.period = self.row_period;
        self.voice.period = self.period;
        self.vibrato.begin_note();
        self.tremolo.begin_note();
        self.restart();
    }

    fn restart(&mut self) {
        (self.voice.first, self.voice.is_new) = (self.instrument.first, self.period != 0);
    }

    /// Past the end, only the loop is left.
    fn skip_samples(&mut self) {
        if self.argument != 0 {
            self.last_offset = self.argument;
        }
        let (Span { offset, words }, skipped) = (self.instrument.first, u16::from(self.last_offset) << 7);
        self.instrument.first = if skipped < words {
            Span { offset: offset + 2 * skipped, words: words - skipped }
        } else {
            Span::NONE
        };
    }

    fn play_arpeggio(&mut self, tick: u8) {
        if self.argument == 0 {
            return;
        }
        let finetune = self.instrument.finetune;
        if self.root.1 != self.period {
            self.root = (pitch::note_of(self.period, finetune), self.period);
        }
        self.voice.period = match THIRDS[usize::from(tick) % THIRDS.len()] {
            0 => self.period,
            1 => pitch::period_of(self.root.0 + (self.argument >> 4), finetune),
            _ => pitch::period_of(self.root.0 + (self.argument & 15), finetune),
        };
    }

    #[inline(never)]
    fn slide(&mut self, by: i16) {
        if self.period != 0 {
            let period = self.period as i16 + by;
            self.period =
                if by < 0 { period.max(SHORTEST as i16) } else { period.min(LONGEST as i16) } as u16;
            self.voice.period = self.period;
        }
    }

    fn glide(&mut self) {
        if self.target == 0 || self.period == 0 {
            return;
        }
        let speed = u16::from(self.glide_speed);
        self.period = if self.period < self.target {
            (self.period + speed).min(self.target)
        } else {
            self.period.saturating_sub(speed).max(self.target)
        };
        if self.period == self.target {
            self.target = 0;
        }
        self.voice.period = self.period;
        if self.glides_by_semitones {
            let finetune = self.instrument.finetune;
            self.voice.period = pitch::period_of(pitch::note_of(self.period, finetune), finetune);
        }
    }

    fn change_volume(&mut self, by: i16) {
        self.instrument.volume = louder(self.instrument.volume, by);
        self.voice.volume = self.instrument.volume;
    }
}

#[inline(never)]
fn louder(volume: u8, by: i16) -> u8 {
    (i16::from(volume) + by).clamp(0, FULL_VOLUME.into()) as u8
}

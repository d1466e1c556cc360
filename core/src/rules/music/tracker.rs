//! Goes through a module's song, tick by tick.

use super::channel::Channel;
use super::module::{INSTRUMENTS, Instrument, Module, POSITIONS, ROWS, SLOWEST_TEMPO, command};
use super::paula::CHANNELS;

const USUAL_SPEED: u8 = 6;
const USUAL_TEMPO: u8 = 125;

pub struct Tracker {
    /// There are two ticks for every five of these in a second.
    pub tempo: u8,
    /// The ticks of a row, or 0 once the song has stopped itself.
    speed: u8,
    tick: u8,
    /// How often the present row is still to be repeated, without its notes.
    repeats: u8,
    /// Of the next row.
    position: u8,
    row: u8,
    plays_once: bool,
    pub channels: [Channel; CHANNELS],
    /// A bit for each position that has been begun.
    visited: [u8; POSITIONS / 8],
    instruments: [Instrument; INSTRUMENTS],
}

impl Tracker {
    /// All zeros.
    pub const STOPPED: Self = Self {
        tempo: 0,
        speed: 0,
        tick: 0,
        repeats: 0,
        position: 0,
        row: 0,
        plays_once: false,
        channels: [Channel::SILENT; CHANNELS],
        visited: [0; POSITIONS / 8],
        instruments: [Instrument::NONE; INSTRUMENTS],
    };

    /// Gets ready to play from a position. The channels must be silent.
    #[inline(never)]
    pub fn start(&mut self, module: &Module, position: u8, plays_once: bool) {
        (self.tempo, self.speed, self.tick, self.repeats) = (USUAL_TEMPO, USUAL_SPEED, USUAL_SPEED, 0);
        (self.position, self.row, self.plays_once) = (0, 0, plays_once);
        self.visited.fill(0);
        module.read_instruments(&mut self.instruments);
        self.go_to(module, position, 0);
    }

    /// Plays one tick, unless the song is over.
    pub fn tick(&mut self, module: &Module) -> Option<()> {
        if self.tick >= self.speed {
            self.tick = 0;
            if self.repeats == 0 {
                self.tick = 1;
                return self.begin_row(module);
            }
            self.repeats -= 1;
        }
        for channel in &mut self.channels {
            if channel.command | channel.argument != 0 {
                channel.go_on(self.tick);
            }
        }
        self.tick += 1;
        Some(())
    }

    #[inline(never)]
    fn begin_row(&mut self, module: &Module) -> Option<()> {
        if self.row >= ROWS {
            return None;
        }
        let (mut next_position, mut next_row, mut loop_row) = (None, 0, None);
        for (channel, cell) in self.channels.iter_mut().zip(module.row(self.position, self.row)?) {
            channel.begin_row(cell, &self.instruments);
            let argument = channel.argument;
            match channel.command {
                command::JUMP => (next_position, next_row) = (Some(argument), 0),
                command::BREAK => {
                    next_position = next_position.or(Some(self.position + 1));
                    next_row = 10 * (argument >> 4) + (argument & 15);
                }
                command::SPEED if argument < SLOWEST_TEMPO => self.speed = argument,
                command::SPEED => self.tempo = argument,
                command::LOOP if argument == 0 => channel.loop_row = self.row,
                command::LOOP => {
                    channel.loops_left = channel.loops_left.checked_sub(1).unwrap_or(argument);
                    if channel.loops_left > 0 {
                        loop_row = Some(channel.loop_row);
                    }
                }
                command::REPEAT_ROW => self.repeats = argument,
                _ => {}
            }
        }
        self.row = loop_row.unwrap_or(self.row + 1);
        if next_position.is_some() || self.row == ROWS {
            self.go_to(module, next_position.unwrap_or(self.position + 1), next_row);
        }
        (self.speed != 0).then_some(())
    }

    /// A song that plays once ends where it would begin a position again. Its row is then past the last.
    #[inline(never)]
    fn go_to(&mut self, module: &Module, position: u8, row: u8) {
        self.position = if position < module.positions() { position % POSITIONS as u8 } else { 0 };
        self.row = if row < ROWS { row } else { 0 };
        let (visited, bit) = (&mut self.visited[usize::from(self.position / 8)], 1 << (self.position % 8));
        if self.plays_once && self.row == 0 && *visited & bit != 0 {
            self.row = ROWS;
        }
        *visited |= bit;
    }
}

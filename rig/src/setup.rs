//! Which Amiga a program is started on, and what goes wrong there.

use crate::coverage::Coverage;
use crate::disk::Disk;
use crate::drive::Handler;
use m68k::CpuType;

/// How the program is started, and what goes wrong.
#[derive(Clone)]
pub struct Setup {
    /// The processor.
    pub model: CpuType,
    /// Another program has a sound channel.
    pub has_busy_channels: bool,
    /// Another program has the parallel port.
    pub has_busy_parallel_port: bool,
    /// The video frames that pass, with their interrupts, while the drive loads a track.
    pub frames_per_track: u32,
    /// The program's path on the disk.
    pub program: String,
    /// The shell's command line, or `None` for a start from Workbench.
    pub arguments: Option<String>,
    /// Workbench 1.3 leaves 365,000 bytes of 512 KB.
    pub free_memory: u32,
    /// The time of day in microseconds.
    pub micros: u32,
    /// The number, from 0, of the call that finds no memory.
    pub failing_allocation: Option<u32>,
    /// The number, from 0, of the change to the disk that goes wrong, and how.
    pub failing_write: Option<(u32, Mishap)>,
    /// The number, from 0, of the call that finds the drive empty. Then the other disk goes in, if there is one.
    pub swap: Option<(u32, Option<Disk>)>,
    /// The program must turn the system's requesters off before it writes to a file, and must not
    /// sleep or end before the drive has written.
    pub checks_saving: bool,
    /// The system lists the program's drive as a floppy drive, whatever disk is in it.
    pub is_floppy_drive: bool,
    /// How the file system behaves.
    pub handler: Handler,
    /// How the screen lies in memory.
    pub bitmap: Bitmap,
    /// The display has 256 rows and 50 frames a second, not 200 and 60.
    pub is_pal: bool,
    /// Gets the instructions that have run.
    pub coverage: Coverage,
    /// That of the system's libraries. Kickstart 1.3 has 34.
    pub version: u16,
}

/// How a screen lies in memory. All but the first came with version 39.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bitmap {
    /// Each plane is a block of its own.
    Planes,
    /// The planes take turns, row by row.
    Interleaved,
    /// It is on a graphics card, where only the system can draw.
    Foreign,
}

/// What can happen to a write.
#[derive(Clone, Copy, Debug)]
pub enum Mishap {
    /// Half of it arrives, and it returns this error.
    Error(u32),
    /// The power fails when that many bytes have arrived, and destroys the track that was next.
    /// When the buffers are being written out, that is the root's.
    PowerCut(usize),
}

impl Setup {
    /// The program's folder, which is empty or ends in `/`.
    pub fn folder(&self) -> &str {
        &self.program[..self.program.rfind('/').map_or(0, |at| at + 1)]
    }

    /// How many rows the display has.
    pub fn display_rows(&self) -> u16 {
        if self.is_pal { 256 } else { 200 }
    }

    /// How many video frames a second has.
    pub fn frame_rate(&self) -> u32 {
        if self.is_pal { 50 } else { 60 }
    }

    /// A PAL Amiga 500 with Kickstart 1.3, whose shell starts the program at that path. Nothing goes wrong.
    pub fn new(program: &str) -> Self {
        Self {
            model: CpuType::M68000,
            has_busy_channels: false,
            has_busy_parallel_port: false,
            frames_per_track: 0,
            program: program.into(),
            arguments: Some(String::new()),
            free_memory: 365_000,
            micros: 0,
            failing_allocation: None,
            failing_write: None,
            swap: None,
            checks_saving: false,
            is_floppy_drive: true,
            handler: Handler::Kickstart,
            bitmap: Bitmap::Planes,
            is_pal: true,
            coverage: Coverage::default(),
            version: 34,
        }
    }
}

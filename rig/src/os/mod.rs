//! Stand-ins for the Kickstart 1.3 calls that the rig knows. Any other call is an error.

mod audio;
mod dos;
mod exec;
mod graphics;
mod interrupts;
pub mod intuition;
pub mod layout;
mod misc;
mod offsets;
mod planes;
mod trackdisk;

use super::cpu::TRAP;
use super::disk::Disk;
use super::drive::Drive;
use super::machine::{Halt, Machine, Setup};
use super::memory::Memory;
use anyhow::{Context, Result, ensure};
use layout::{EXEC_BASE_AT, exec_base, graphics_base, process, shell, workbench_argument, workbench_startup};
use m68k::AddressBus;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

pub const PROCESS: u32 = 0x1000;
const PROCESS_PORT: u32 = PROCESS + process::PORT;
pub const STACK_BOUNDS: [u32; 2] = [PROCESS + process::STACK_LOWER, PROCESS + process::STACK_UPPER];
const REQUESTER_WINDOW: u32 = PROCESS + process::REQUESTER_WINDOW;
/// For structures that the system owns.
const SYSTEM: Range<u32> = 0xA000..0x2_0000;
pub const CHIP: Range<u32> = 0x2_0000..0x7_0000;
const PLANES: u32 = CHIP.end;
pub const FAST: Range<u32> = 0x10_0000..0x1F_0000;

/// What a call leaves where it promises nothing. It is odd, so it faults as an address.
pub const RUBBISH: u32 = 0xDEAD_BEEF;
const TABLE_SIZE: u32 = 0x800;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Library {
    Exec,
    Dos,
    Intuition,
    Graphics,
    Console,
    Audio,
    Misc,
}

impl Library {
    const ALL: [Self; 7] =
        [Self::Exec, Self::Dos, Self::Intuition, Self::Graphics, Self::Console, Self::Audio, Self::Misc];

    pub fn base(self) -> u32 {
        0x3000 + 0x1000 * self as u32
    }

    /// The library and offset of an address in a jump table.
    pub fn at(address: u32) -> Option<(Self, i32)> {
        let library = Self::ALL
            .into_iter()
            .find(|library| (library.base() - TABLE_SIZE..library.base()).contains(&address))?;
        Some((library, address as i32 - library.base() as i32))
    }
}

pub enum Reply {
    Value(u32),
    Halt(Halt),
}

const NOTHING: Reply = Reply::Value(RUBBISH);

/// What the program can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Memory,
    Library(Library),
    Drive,
    File,
    Lock,
    Screen,
    Window,
    Message,
    Signal,
    /// Of an interrupt.
    Server,
    /// Of misc.resource.
    Unit,
}

struct Held {
    kind: Kind,
    handle: u32,
    /// The memory that it takes.
    bytes: u32,
}

pub struct System {
    pub audio: audio::Audio,
    pub dos: dos::Dos,
    pub intuition: intuition::Intuition,
    pub output: Vec<u8>,
    held: Vec<Held>,
    pub in_use: u32,
    ports: BTreeMap<u32, VecDeque<u32>>,
    signals: u32,
    forbids: u32,
    disables: u32,
    has_opened_misc: bool,
    /// Workbench's message, until it is replied to.
    startup: Option<u32>,
    /// What the blitter may still be reading.
    blitting: Option<(u32, Vec<u8>)>,
}

/// Text as the Amiga has it. A character that it lacks becomes `?`.
pub fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap_or(b'?')).collect()
}

/// A cleared structure of the system's.
fn structure(memory: &mut Memory, size: u32) -> u32 {
    let address = memory.allocate(size, SYSTEM).expect("the system has room for its few structures");
    memory.slice(address, size).fill(0);
    address
}

impl System {
    pub fn new(memory: &mut Memory, setup: &Setup, disk: Disk, in_use: u32, stack: Range<u32>) -> Self {
        for library in Library::ALL {
            // No field that the rig knows lies beyond the size of exec's base.
            memory.claim(library.base() - TABLE_SIZE, TABLE_SIZE + exec_base::SIZE);
            (library.base() - TABLE_SIZE..library.base())
                .step_by(2)
                .for_each(|address| memory.write_word(address, TRAP));
            memory.write_word(library.base() + layout::library::VERSION, setup.version);
        }
        memory
            .write_word(Library::Graphics.base() + graphics_base::NORMAL_DISPLAY_ROWS, setup.display_rows());
        memory.write_byte(Library::Exec.base() + exec_base::VERTICAL_BLANK_RATE, setup.frame_rate() as u8);
        memory.claim(EXEC_BASE_AT, 4);
        memory.write_long(EXEC_BASE_AT, Library::Exec.base());
        memory.write_long(Library::Exec.base() + exec_base::THIS_TASK, PROCESS);
        let size = if setup.version < 36 { process::SIZE } else { process::SIZE_FROM_36 };
        memory.claim(PROCESS, size);
        memory.slice(PROCESS, size).fill(0);
        memory.write_long(STACK_BOUNDS[0], stack.start);
        memory.write_long(STACK_BOUNDS[1], stack.end);

        let mut dos = dos::Dos::new(memory, Drive::new(disk, setup.handler), setup.is_floppy_drive);
        // The shell and the command's name, or else Workbench's message and its argument, which are smaller.
        let launcher = structure(memory, shell::SIZE);
        let command = structure(memory, 256);
        let startup = setup.arguments.is_none().then_some(launcher);
        let home = dos.add_handle(memory, setup.folder());
        if setup.version >= 36 {
            memory.write_long(PROCESS + process::HOME_FOLDER, home);
        }
        if startup.is_some() {
            memory.write_long(launcher + workbench_startup::ARGUMENTS, command);
            memory.write_long(command + workbench_argument::LOCK, home);
        } else {
            memory.write_long(PROCESS + process::SHELL, launcher / 4);
            memory.write_long(launcher + shell::COMMAND_NAME, command / 4);
            memory.store(command, &[&[setup.program.len() as u8], setup.program.as_bytes()].concat());
        }
        Self {
            audio: audio::Audio::default(),
            dos,
            intuition: intuition::Intuition::new(setup.micros),
            output: Vec::new(),
            held: Vec::new(),
            in_use,
            ports: BTreeMap::from([(PROCESS_PORT, startup.into_iter().collect())]),
            signals: 0,
            forbids: 0,
            disables: 0,
            has_opened_misc: false,
            startup,
            blitting: None,
        }
    }

    fn holds(&self, kind: Kind, handle: u32) -> bool {
        self.held.iter().any(|held| (held.kind, held.handle) == (kind, handle))
    }

    fn holds_any(&self, kind: Kind) -> bool {
        self.held.iter().any(|held| held.kind == kind)
    }

    /// Returns what it had cost.
    fn release(&mut self, kind: Kind, handle: u32) -> Result<u32> {
        let place = self.held.iter().position(|held| (held.kind, held.handle) == (kind, handle));
        let Held { bytes, .. } =
            self.held.remove(place.with_context(|| format!("{kind:?} {handle:#x} is not the program's"))?);
        self.in_use -= bytes;
        Ok(bytes)
    }
}

impl Machine {
    fn d(&self, register: usize) -> u32 {
        self.cpu.core.d(register)
    }

    fn a(&self, register: usize) -> u32 {
        self.cpu.core.a(register)
    }

    /// Whether a call that needs that much memory gets it.
    fn may_allocate(&mut self, bytes: u32) -> bool {
        self.counts.allocations += 1;
        self.setup.failing_allocation != Some(self.counts.allocations - 1)
            && self.system.in_use + bytes <= self.setup.free_memory
    }

    fn count_drawing_call(&mut self) {
        self.counts.drawing_calls += 1;
        self.counts.cycles_to_picture = self.cpu.cycles;
        let counts = self.counts();
        (self.counts.tracks_to_picture, self.counts.steps_to_picture) = (counts.tracks, counts.steps);
    }

    fn hold(&mut self, kind: Kind, handle: u32, bytes: u32) -> u32 {
        self.system.held.push(Held { kind, handle, bytes });
        self.system.in_use += bytes;
        self.counts.memory = self.counts.memory.max(self.system.in_use);
        handle
    }
}

pub fn call(machine: &mut Machine, library: Library, offset: i32) -> Result<Reply> {
    let system = &machine.system;
    let is_open = match library {
        Library::Exec => true,
        Library::Misc => system.has_opened_misc,
        _ => system.holds(Kind::Library(library), library.base()),
    };
    ensure!(is_open, "it is not open");
    ensure!(
        system.disables == 0 || (library, offset) == (Library::Exec, offsets::exec::ENABLE),
        "interrupts are off"
    );
    ensure!(library == Library::Exec || system.forbids == 0, "task switching is off");
    ensure!(library == Library::Graphics || !system.intuition.is_layer_locked, "the layer is still locked");
    ensure!(
        library != Library::Dos || system.ports[&PROCESS_PORT].is_empty(),
        "a message is still waiting at the port that dos.library uses"
    );
    let tracks = machine.counts().tracks;
    let reply = match library {
        Library::Exec => exec::call(machine, offset),
        Library::Dos => dos::call(machine, offset),
        Library::Intuition => intuition::call(machine, offset),
        Library::Graphics => graphics::call(machine, offset),
        Library::Console => intuition::convert_key(machine, offset),
        Library::Audio => audio::begin(machine, offset),
        Library::Misc => misc::call(machine, offset),
    };
    dos::notice_disk(machine);
    let frames = machine.counts().tracks.saturating_sub(tracks) * machine.setup.frames_per_track;
    if frames > 0 {
        interrupts::pass_frames(machine, frames, true)?;
    }
    reply
}

/// Fails unless the program has left everything as it found it.
pub fn check_exit(machine: &mut Machine) -> Result<()> {
    let system = &machine.system;
    let code = machine.d(0);
    let kept: Vec<String> =
        system.held.iter().map(|held| format!("{:?} {:#x}", held.kind, held.handle)).collect();
    ensure!(kept.is_empty(), "it has returned {code}, and this is not given back: {}", kept.join(", "));
    ensure!(system.startup.is_none(), "Workbench's message is not replied to");
    ensure!(
        system.forbids == u32::from(machine.setup.arguments.is_none()),
        "Forbid and Permit don't pair up"
    );
    ensure!(machine.cpu.memory.read_long(REQUESTER_WINDOW) == 0, "requesters stay off");
    ensure!(system.disables == 0, "interrupts stay off");
    machine.cpu.memory.hardware.check_exit()?;
    system.dos.check_exit(&machine.setup)
}

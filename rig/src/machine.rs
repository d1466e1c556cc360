//! An Amiga that runs one program from a disk, and checks how it behaves.

use crate::cpu::{Cpu, TRAP};
use crate::disk::Disk;
use crate::drive::Drive;
use crate::input::Input;
use crate::os::{self, FAST, Library, STACK_BOUNDS, System};
use crate::paula::Write;
use crate::profile::{self, Region};
use crate::screen::Screen;
use crate::{loader, memory};
use anyhow::{Context, Result, anyhow, bail, ensure};
use m68k::AddressBus;
use std::ops::Range;

pub use crate::setup::{Bitmap, Mishap, Setup};

const EXIT: u32 = 0x400;
const ARGUMENTS: u32 = 0x500;
const LONGEST_LINE: usize = 255;
/// Above all else, so that the lowest stack pointer is one on the program's own stack.
const SHELL_STACK: u32 = memory::SIZE - 0x2000;
const SHELL_STACK_SIZE: u32 = 4000;
/// What a system call may use of its caller's stack.
const SYSTEM_STACK: u32 = 1500;
const MOST_CYCLES: u64 = 500_000_000;

/// Why the program isn't running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It sleeps until the next event.
    Waiting,
    /// It shows a requester, and waits for a disk or an answer.
    Asking,
    /// It has returned this code, and given everything back.
    Exited(u32),
    /// The power has failed.
    PowerCut,
}

/// Totals since the start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// The cycles of the program's task; the system's are not counted.
    pub cycles: u64,
    /// Those up to the latest change of pixels.
    pub cycles_to_picture: u64,
    /// The cycles of the program's interrupt servers.
    pub interrupt_cycles: u64,
    /// Video frames.
    pub frames: u32,
    /// Calls that change pixels.
    pub drawing_calls: u32,
    /// Calls of `Read`.
    pub reads: u32,
    /// Tracks that the drive has loaded.
    pub tracks: u32,
    /// Cylinders that its head has moved over.
    pub steps: u32,
    /// The tracks up to the latest change of pixels.
    pub tracks_to_picture: u32,
    /// The cylinders, likewise.
    pub steps_to_picture: u32,
    /// Calls that need memory.
    pub allocations: u32,
    /// Calls that change the disk.
    pub writes: u32,
    /// Calls that need the disk.
    pub disk_calls: u32,
    /// Fiftieths of a second spent in `Delay`.
    pub delays: u32,
    /// How often the busy pointer has been shown.
    pub busy_pointers: u32,
    /// Strips that the system has had to copy.
    pub slow_blits: u32,
    /// The most memory in use at once.
    pub memory: u32,
    /// The memory in use now.
    pub memory_now: u32,
    /// The most of its own stack that the program has used.
    pub stack: u32,
}

/// The machine.
pub struct Machine {
    /// What the program does now.
    pub halt: Halt,
    /// The cycles spent at each word of the code, which the code of the program's parts follows.
    pub profile: Vec<u64>,
    pub(crate) cpu: Cpu,
    pub(crate) setup: Setup,
    pub(crate) system: System,
    pub(crate) counts: Counts,
    code: Range<u32>,
    callers_registers: Vec<u32>,
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.setup.coverage.add(&self.profile);
    }
}

impl Machine {
    /// Loads the program and runs it until it first halts.
    pub fn boot(disk: Disk, setup: Setup) -> Result<Self> {
        let mut this = Self::load(disk, setup)?;
        this.run()?;
        Ok(this)
    }

    /// Loads the program, which [`Self::run`] then starts.
    pub fn load(mut disk: Disk, setup: Setup) -> Result<Self> {
        let mut cpu = Cpu::new(setup.model);
        let file =
            disk.boot(&setup.program).map_err(|error| anyhow!("error {error} in loading the program"))?;
        let hunks = loader::load(&file, &mut cpu.memory, FAST)?;
        let line = os::latin_1(&format!("{}\n", setup.arguments.as_deref().unwrap_or_default()));
        ensure!(
            line.len() <= LONGEST_LINE,
            "the shell takes a command line of at most {LONGEST_LINE} characters"
        );
        cpu.memory.claim(EXIT, 8);
        cpu.memory.write_word(EXIT, TRAP);
        cpu.memory.claim(SHELL_STACK, SHELL_STACK_SIZE);
        cpu.core.set_sp(SHELL_STACK + SHELL_STACK_SIZE);
        cpu.push(SHELL_STACK_SIZE);
        cpu.push(EXIT);
        if setup.arguments.is_some() {
            cpu.memory.claim(ARGUMENTS, line.len() as u32);
            cpu.memory.store(ARGUMENTS, &line);
            cpu.core.set_a(0, ARGUMENTS);
            cpu.core.set_d(0, line.len() as u32);
        }
        cpu.jump(hunks[0].start);
        let loaded = SHELL_STACK_SIZE + hunks.iter().map(|hunk| hunk.len() as u32).sum::<u32>();
        ensure!(loaded <= setup.free_memory, "the program doesn't load in so little memory");
        let system =
            System::new(&mut cpu.memory, &setup, disk, loaded, SHELL_STACK..SHELL_STACK + SHELL_STACK_SIZE);
        let (code, profile, counts) =
            (hunks[0].clone(), Vec::new(), Counts { memory: loaded, ..Counts::default() });
        let mut this = Self {
            halt: Halt::Waiting,
            profile,
            cpu,
            setup,
            system,
            counts,
            code,
            callers_registers: Vec::new(),
        };
        this.callers_registers = this.kept_registers();
        Ok(this)
    }

    /// Gives the waiting program some input, and runs it on.
    pub fn input(&mut self, input: Input) -> Result<Halt> {
        self.queue(input)?;
        self.run()
    }

    /// Gives the waiting program some input, which it gets to see when it next runs.
    pub fn queue(&mut self, input: Input) -> Result<()> {
        ensure!(self.halt == Halt::Waiting, "the program doesn't wait for input: {:?}", self.halt);
        os::intuition::deliver(self, input)
    }

    /// Chooses the left button of the requester, as inserting a disk does too, or else the right one.
    pub fn answer(&mut self, is_yes: bool) -> Result<Halt> {
        ensure!(self.halt == Halt::Asking, "there is no requester");
        self.system.intuition.answer = Some(is_yes);
        self.run()
    }

    /// Puts something in front of the window, as AROS does with a menu, or takes it away.
    pub fn cover_window(&mut self, is_covered: bool) {
        let layer = self.system.intuition.own.layer;
        self.cpu
            .memory
            .write_long(layer + os::layout::layer::FRONT, if is_covered { os::RUBBISH } else { 0 });
    }

    /// Has the waiting program jump to that offset in its code, as if a check had failed.
    pub fn divert(&mut self, offset: u32) -> Result<Halt> {
        self.cpu.jump(self.code.start + offset);
        self.run()
    }

    /// The totals so far.
    pub fn counts(&self) -> Counts {
        Counts {
            cycles: self.cpu.cycles,
            tracks: self.system.dos.drive.own.track_loads,
            steps: self.system.dos.drive.own.steps,
            memory_now: self.system.in_use,
            ..self.counts
        }
    }

    /// The disk that the program was loaded from, as it is now.
    pub fn disk(&mut self) -> &mut Disk {
        &mut self.system.dos.drive.own
    }

    /// The drive, to take the disk out or put one in.
    pub fn drive(&mut self) -> &mut Drive {
        &mut self.system.dos.drive
    }

    /// What the program has written to the shell or shown in a requester.
    pub fn output(&self) -> &[u8] {
        &self.system.output
    }

    /// What the screen shows.
    pub fn screen(&self) -> &Screen {
        &self.system.intuition.front().shown
    }

    /// The screen behind that, while the program has two.
    pub fn screen_behind(&self) -> Option<&Screen> {
        self.system.intuition.behind().map(|behind| &behind.shown)
    }

    /// How the machine was started.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The writes to the sound chip since the last call, but for those that stop a chip that is silent.
    pub fn take_sound(&mut self) -> Vec<Write> {
        std::mem::take(&mut self.cpu.memory.hardware.paula.writes)
    }

    /// Whether the program holds the parallel port.
    pub fn has_parallel_port(&self) -> bool {
        self.cpu.memory.hardware.has_parallel_port.contains(&true)
    }

    /// Has another program take the parallel port as soon as it is free, and keep it.
    pub fn occupy_parallel_port(&mut self) {
        self.setup.has_busy_parallel_port = true;
    }

    /// Puts another program's screen in front of this one's, or behind it again.
    pub fn cover_screen(&mut self, is_covered: bool) {
        os::intuition::set_in_front(self, !is_covered);
    }

    /// Whether the program holds a sound channel.
    pub fn has_channel(&self) -> bool {
        self.system.audio.has_channels
    }

    /// Whether the program has asked for ticks.
    pub fn is_ticking(&self) -> bool {
        self.system.intuition.is_ticking()
    }

    fn kept_registers(&mut self) -> Vec<u32> {
        let bounds = STACK_BOUNDS.map(|field| self.cpu.memory.read_long(field));
        [self.cpu.kept_registers(), vec![self.cpu.core.a(5)], bounds.into()].concat()
    }

    pub(crate) fn code_regions(&mut self) -> Vec<Region> {
        profile::regions(self.code.clone(), &mut self.cpu.memory, &mut self.profile)
    }

    /// Runs the program until it halts again.
    pub fn run(&mut self) -> Result<Halt> {
        loop {
            let code = self.code.start;
            let regions = self.code_regions();
            let count =
                |address: u32, cycles: u32| profile::count(&regions, address, cycles, &mut self.profile);
            let trap =
                self.cpu.run(MOST_CYCLES, count).with_context(|| format!("with the code at {code:#x}"))?;
            let halt = if trap == EXIT { Some(self.exit()?) } else { self.call(trap)? };
            if let Some(halt) = halt {
                self.halt = halt;
                return Ok(halt);
            }
        }
    }

    fn call(&mut self, trap: u32) -> Result<Option<Halt>> {
        let [lower, upper] = STACK_BOUNDS.map(|field| self.cpu.memory.read_long(field));
        let (top, lowest) = (self.cpu.core.sp(), self.cpu.lowest_stack);
        ensure!(
            lowest >= lower && (lower + SYSTEM_STACK..=upper).contains(&top),
            "the stack is outside its bounds, or nearly full"
        );
        self.counts.stack = upper - lowest;
        self.cpu.memory.slice(top - SYSTEM_STACK, SYSTEM_STACK).fill(0xEE);

        let (library, offset) = Library::at(trap).context("the program ran into data")?;
        ensure!(self.cpu.core.a(6) == library.base(), "a call of {library:?} without its base in a6");
        let reply =
            os::call(self, library, offset).with_context(|| format!("in {library:?} call {offset}"))?;
        if let Some(fault) = &self.cpu.memory.fault {
            bail!("{fault}, in {library:?} call {offset}");
        }
        match reply {
            os::Reply::Value(result) => {
                self.cpu.core.set_d(0, result);
                self.cpu.core.set_d(1, os::RUBBISH);
                (0..2).for_each(|register| self.cpu.core.set_a(register, os::RUBBISH));
                self.cpu.core.set_ccr((self.cpu.cycles / 2) as u8 & 0x1F);
                self.cpu.return_to_caller();
                Ok(None)
            }
            // The same call is made again when the program runs on.
            os::Reply::Halt(halt) => {
                self.cpu.jump(trap);
                Ok(Some(halt))
            }
        }
    }

    fn exit(&mut self) -> Result<Halt> {
        ensure!(
            self.cpu.core.sp() == SHELL_STACK + SHELL_STACK_SIZE - 4,
            "the program ends on another stack"
        );
        ensure!(
            self.kept_registers() == self.callers_registers,
            "the program destroys its caller's registers or stack bounds"
        );
        os::check_exit(self)?;
        Ok(Halt::Exited(self.cpu.core.d(0)))
    }
}

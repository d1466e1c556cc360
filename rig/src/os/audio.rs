//! audio.device: one free channel on each side, whose notes end when time passes.

use super::{CHIP, Kind, Library, NOTHING, PROCESS, Reply};
use crate::machine::Machine;
use anyhow::{Context, Result, bail, ensure};
use m68k::AddressBus;

/// Other programs have the rest.
const FREE_CHANNELS: [u32; 2] = [0b1000, 0b0010];
const PAIR: u32 = FREE_CHANNELS[0] | FREE_CHANNELS[1];
const KEY: u16 = 0x1234;
const OPEN_FAILED: u32 = -1i8 as u8 as u32;
const ALLOCATION_FAILED: u8 = -11i8 as u8;
const WRITE: u16 = 3;
const FREE: u16 = 9;
const ALLOCATE: u16 = 32;
const QUICK: u8 = 0x01;
const SETS_PERIOD_AND_VOLUME: u8 = 0x10;
const NO_WAIT: u8 = 0x40;

#[derive(Default)]
pub struct Audio {
    /// The period and the samples of each note that has been sent, to the left and to the right.
    pub heard: [Vec<(u16, Vec<u8>)>; 2],
    pub has_channels: bool,
    was_opened: bool,
    pub(super) signal: Option<u8>,
    /// Requests that are yet to end, and those that are yet to be waited for.
    pending: Vec<u32>,
    replied: Vec<u32>,
}

fn check_port(m: &mut Machine, request: u32) -> Result<()> {
    let memory = &mut m.cpu.memory;
    let port = memory.read_long(request + 14);
    let (signal, fields) =
        (memory.read_byte(port + 15), [16, 20, 24, 28].map(|at| memory.read_long(port + at)));
    ensure!(
        m.system.audio.signal == Some(signal) && fields == [PROCESS, port + 24, 0, port + 20],
        "the request has no sound reply port"
    );
    Ok(())
}

/// Returns the error.
pub fn open(m: &mut Machine, request: u32) -> Result<u32> {
    check_port(m, request)?;
    ensure!(m.cpu.memory.read_long(request + 38) == 0, "it would hold channels for as long as it is open");
    ensure!(!std::mem::replace(&mut m.system.audio.was_opened, true), "opening it again takes AROS long");
    if !m.may_allocate(0) {
        return Ok(OPEN_FAILED);
    }
    let base = m.hold(Kind::Library(Library::Audio), Library::Audio.base(), 0);
    m.cpu.memory.write_long(request + 20, base);
    Ok(0)
}

pub fn close(m: &mut Machine) -> Result<()> {
    let audio = &m.system.audio;
    ensure!(audio.pending.is_empty() && audio.replied.is_empty(), "a request is still out");
    ensure!(!audio.has_channels, "the channels are not freed");
    m.system.release(Kind::Library(Library::Audio), Library::Audio.base()).map(drop)
}

/// `BeginIO`, the device's only call.
pub fn begin(m: &mut Machine, offset: i32) -> Result<Reply> {
    let request = m.a(1);
    check_port(m, request)?;
    let (memory, audio) = (&mut m.cpu.memory, &m.system.audio);
    ensure!(
        offset == -30 && memory.read_long(request + 20) == Library::Audio.base(),
        "it is not for this device"
    );
    ensure!(!audio.pending.contains(&request) && !audio.replied.contains(&request), "the request is in use");
    let (unit, key) = (memory.read_long(request + 24), memory.read_word(request + 32));
    let is_ours = audio.has_channels && key == KEY;
    match (memory.read_word(request + 28), memory.read_byte(request + 30)) {
        (WRITE, SETS_PERIOD_AND_VOLUME) if is_ours => write(m, request, unit)?,
        (ALLOCATE, flags) if flags == QUICK | NO_WAIT && !audio.has_channels => allocate(m, request)?,
        (FREE, flags) if flags & QUICK != 0 && is_ours && unit == PAIR && audio.pending.is_empty() => {
            m.system.audio.has_channels = false;
            m.system.audio.replied.push(request);
            m.cpu.memory.write_long(request + 24, 0);
        }
        _ => bail!("the rig doesn't know that command, or the channels are not the program's"),
    }
    Ok(NOTHING)
}

fn allocate(m: &mut Machine, request: u32) -> Result<()> {
    let memory = &mut m.cpu.memory;
    let (data, length) = (memory.read_long(request + 34), memory.read_long(request + 38));
    ensure!(memory.slice(data, length).contains(&(PAIR as u8)), "it doesn't ask for the free channels");
    ensure!(memory.read_byte(request + 9) == 0x80, "it would take a channel from another program");
    let is_granted = !m.setup.has_busy_channels;
    memory.write_long(request + 24, if is_granted { PAIR } else { 0 });
    memory.write_byte(request + 31, if is_granted { 0 } else { ALLOCATION_FAILED });
    memory.write_word(request + 32, KEY);
    m.system.audio.has_channels = is_granted;
    m.system.audio.replied.push(request);
    Ok(())
}

fn write(m: &mut Machine, request: u32, unit: u32) -> Result<()> {
    let (memory, audio) = (&mut m.cpu.memory, &mut m.system.audio);
    let side =
        FREE_CHANNELS.iter().position(|&channel| channel == unit).context("a write is for one channel")?;
    let [data, length] = [34, 38].map(|at| memory.read_long(request + at));
    let [period, volume, cycles] = [42, 44, 46].map(|at| memory.read_word(request + at));
    ensure!(
        CHIP.contains(&data) && (data | length) % 2 == 0 && length > 0,
        "the sound chip can't read the wave"
    );
    ensure!(period >= 124 && volume <= 64 && cycles > 0, "the note is too high, too loud or endless");
    audio.pending.push(request);
    audio.heard[side].push((period, memory.slice(data, length).into()));
    Ok(())
}

/// exec's `CheckIO`, `WaitIO` and `AbortIO`.
pub fn follow(m: &mut Machine, offset: i32, request: u32) -> Result<Reply> {
    let audio = &mut m.system.audio;
    let place = |list: &[u32]| list.iter().position(|&other| other == request);
    match (offset, place(&audio.pending), place(&audio.replied)) {
        (-468, Some(_), _) => return Ok(Reply::Value(0)),
        (-468, _, Some(_)) => return Ok(Reply::Value(request)),
        (-474, _, Some(place)) => _ = audio.replied.remove(place),
        (-480, Some(place), _) => audio.replied.push(audio.pending.remove(place)),
        _ => bail!("the request has not been sent, or the program would stand still for it"),
    }
    Ok(NOTHING)
}

pub fn let_time_pass(m: &mut Machine) {
    let audio = &mut m.system.audio;
    if let Some(signal) = audio.signal.filter(|_| !audio.pending.is_empty()) {
        audio.replied.append(&mut audio.pending);
        m.system.signals |= 1 << signal;
    }
}

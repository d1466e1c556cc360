//! audio.device, which only shares out the channels here. The program then writes to the chip itself.

use super::layout::{audio_request, list, message, node, port, request};
use super::{Kind, Library, NOTHING, PROCESS, Reply, offsets};
use crate::machine::Machine;
use anyhow::{Result, bail, ensure};
use m68k::AddressBus;

const ALL_CHANNELS: u32 = 0b1111;
const KEY: u16 = 0x1234;
const OPEN_FAILED: u32 = -1i8 as u8 as u32;
const ALLOCATION_FAILED: u8 = -11i8 as u8;
const FREE: u16 = 9;
const SET_PRECEDENCE: u16 = 10;
const ALLOCATE: u16 = 32;
const QUICK: u8 = 0x01;
const NO_WAIT: u8 = 0x40;

#[derive(Default)]
pub struct Audio {
    pub has_channels: bool,
    was_opened: bool,
    /// That of the reply port, while the device is open.
    pub(super) signal: Option<u32>,
    /// The request that is yet to be waited for.
    replied: Option<u32>,
}

/// Returns the port's signal.
fn check_port(m: &mut Machine, request: u32) -> Result<u32> {
    let memory = &mut m.cpu.memory;
    let port = memory.read_long(request + message::REPLY_PORT);
    let signal = memory.read_byte(port + port::SIGNAL);
    let messages = port + port::MESSAGES;
    let links = [list::HEAD, list::TAIL, list::LAST].map(|field| memory.read_long(messages + field));
    let is_empty = links == [messages + list::TAIL, 0, messages + list::HEAD];
    let is_ours =
        memory.read_long(port + port::TASK) == PROCESS && m.system.holds(Kind::Signal, signal.into());
    ensure!(is_ours && is_empty, "the request has no sound reply port");
    Ok(signal.into())
}

/// Returns the error.
pub fn open(m: &mut Machine, request: u32) -> Result<u32> {
    let signal = check_port(m, request)?;
    ensure!(
        m.cpu.memory.read_long(request + audio_request::LENGTH) == 0,
        "it would hold channels for as long as it is open"
    );
    ensure!(!std::mem::replace(&mut m.system.audio.was_opened, true), "opening it again takes AROS long");
    if !m.may_allocate(0) {
        return Ok(OPEN_FAILED);
    }
    m.system.audio.signal = Some(signal);
    let base = m.hold(Kind::Library(Library::Audio), Library::Audio.base(), 0);
    m.cpu.memory.write_long(request + request::DEVICE, base);
    Ok(0)
}

pub fn close(m: &mut Machine) -> Result<()> {
    let audio = &m.system.audio;
    ensure!(audio.replied.is_none(), "a request is still out");
    ensure!(!audio.has_channels, "the channels are not freed");
    m.system.audio.signal = None;
    m.system.release(Kind::Library(Library::Audio), Library::Audio.base()).map(drop)
}

/// `BeginIO`, the device's only call.
pub fn begin(m: &mut Machine, offset: i32) -> Result<Reply> {
    let request = m.a(1);
    check_port(m, request)?;
    let (memory, audio) = (&mut m.cpu.memory, &m.system.audio);
    ensure!(
        offset == offsets::audio::BEGIN_IO
            && memory.read_long(request + request::DEVICE) == Library::Audio.base(),
        "it is not for this device"
    );
    ensure!(audio.replied.is_none(), "the request is in use");
    let (unit, key) = (
        memory.read_long(request + request::UNIT),
        memory.read_word(request + audio_request::ALLOCATION_KEY),
    );
    let is_ours = audio.has_channels && key == KEY && unit == ALL_CHANNELS;
    let precedence = memory.read_byte(request + node::PRIORITY) as i8;
    memory.write_byte(request + request::ERROR, 0);
    match (memory.read_word(request + request::COMMAND), memory.read_byte(request + request::FLAGS)) {
        (ALLOCATE, flags) if flags == QUICK | NO_WAIT && !audio.has_channels => {
            ensure!(precedence == i8::MIN, "it would take a channel from another program");
            allocate(m, request)?;
        }
        (SET_PRECEDENCE, flags) if flags & QUICK != 0 && is_ours => {
            memory.hardware.paula.is_granted = precedence == i8::MAX;
        }
        (FREE, flags) if flags & QUICK != 0 && is_ours => {
            ensure!(!memory.hardware.paula.is_running(), "a channel is still playing");
            (m.system.audio.has_channels, memory.hardware.paula.is_granted) = (false, false);
            memory.write_long(request + request::UNIT, 0);
        }
        _ => bail!("the rig doesn't know that command, or the channels are not the program's"),
    }
    m.system.audio.replied = Some(request);
    Ok(NOTHING)
}

fn allocate(m: &mut Machine, request: u32) -> Result<()> {
    let memory = &mut m.cpu.memory;
    let (data, length) =
        (memory.read_long(request + audio_request::DATA), memory.read_long(request + audio_request::LENGTH));
    ensure!(memory.slice(data, length) == [ALL_CHANNELS as u8], "the rig knows only a claim of all channels");
    let is_granted = !m.setup.has_busy_channels;
    memory.write_long(request + request::UNIT, if is_granted { ALL_CHANNELS } else { 0 });
    memory.write_byte(request + request::ERROR, if is_granted { 0 } else { ALLOCATION_FAILED });
    memory.write_word(request + audio_request::ALLOCATION_KEY, KEY);
    m.system.audio.has_channels = is_granted;
    Ok(())
}

/// exec's `WaitIO`.
pub fn wait(m: &mut Machine, request: u32) -> Result<()> {
    ensure!(m.system.audio.replied.take() == Some(request), "the request has not been sent");
    Ok(())
}

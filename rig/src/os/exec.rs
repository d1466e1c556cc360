//! exec.library.

use super::layout::request;
use super::offsets::exec as call;
use super::{
    CHIP, FAST, Held, Kind, Library, NOTHING, PROCESS, RUBBISH, Reply, audio, dos, interrupts, trackdisk,
};
use crate::machine::{Halt, Machine};
use anyhow::{Context, Result, bail, ensure};
use m68k::AddressBus;

const WANTS_CHIP: u32 = 2;
const WANTS_CLEAR: u32 = 0x1_0000;
const WANTS_PUBLIC: u32 = 1;
const IN_ONE_PIECE: u32 = 0x2_0000;
/// Those that neither the system nor the window has.
const FREE_SIGNALS: std::ops::Range<u32> = 16..31;

pub fn call(m: &mut Machine, offset: i32) -> Result<Reply> {
    let (d0, d1, a0, a1) = (m.d(0), m.d(1), m.a(0), m.a(1));
    let system = &mut m.system;
    match offset {
        call::DISABLE => system.disables += 1,
        call::ENABLE => system.disables = system.disables.checked_sub(1).context("Enable without Disable")?,
        call::ADD_INT_SERVER => interrupts::add(m, d0, a1)?,
        call::REM_INT_SERVER => interrupts::remove(m, d0, a1)?,
        call::FORBID => system.forbids += 1,
        call::PERMIT => system.forbids = system.forbids.checked_sub(1).context("Permit without Forbid")?,
        call::CACHE_CLEAR_U if m.setup.version >= 37 => {}
        call::ALLOC_MEM => return alloc_mem(m, d0, d1).map(Reply::Value),
        call::FREE_MEM => free_mem(m, a1, d0)?,
        // Free memory counts as one piece.
        call::AVAIL_MEM if d1 & !IN_ONE_PIECE == 0 => {
            return Ok(Reply::Value(m.setup.free_memory - system.in_use));
        }
        call::FIND_TASK if a1 == 0 => return Ok(Reply::Value(PROCESS)),
        call::SET_SIGNAL => {
            let new = system.signals & !d1 | d0 & d1;
            return Ok(Reply::Value(std::mem::replace(&mut system.signals, new)));
        }
        call::WAIT => {
            let owes_reply = |held: &Held| held.kind == Kind::Message && Some(held.handle) != system.startup;
            ensure!(
                system.forbids == 0 && !system.held.iter().any(owes_reply),
                "it sleeps in Forbid, or before replying to a message"
            );
            system.dos.check_written(&m.setup)?;
            ensure!(!system.intuition.is_busy, "it waits for the player behind a busy pointer");
            let received = system.signals & d0;
            system.signals -= received;
            return Ok(if received == 0 { Reply::Halt(Halt::Waiting) } else { Reply::Value(received) });
        }
        call::ALLOC_SIGNAL if d0 == u32::MAX => {
            let number = FREE_SIGNALS
                .rev()
                .find(|&it| !system.holds(Kind::Signal, it))
                .context("no signal is left")?;
            if !m.may_allocate(0) {
                return Ok(Reply::Value(RUBBISH | 0xFF));
            }
            m.system.signals &= !(1 << number);
            return Ok(Reply::Value(RUBBISH << 8 | m.hold(Kind::Signal, number, 0)));
        }
        call::FREE_SIGNAL if system.audio.signal != Some(d0) => _ = system.release(Kind::Signal, d0)?,
        call::PUT_MSG => return dos::take_packet(m, a0, a1),
        call::GET_MSG => {
            let message = system.ports.get_mut(&a0).context("GetMsg on no port")?.pop_front();
            if let Some(packet) = system.dos.packet.take_if(|&mut packet| Some(packet) == message) {
                return Ok(Reply::Value(packet));
            }
            return Ok(Reply::Value(message.map_or(0, |message| m.hold(Kind::Message, message, 0))));
        }
        call::REPLY_MSG => {
            system.release(Kind::Message, a1)?;
            let is_startup = system.startup.take_if(|&mut startup| startup == a1).is_some();
            ensure!(!is_startup || system.forbids > 0, "Workbench could unload the program while it runs");
            m.cpu.memory.free(a1);
        }
        call::WAIT_PORT => {
            return Ok(Reply::Value(
                *system.ports.get(&a0).and_then(|port| port.front()).context("WaitPort would hang")?,
            ));
        }
        call::CLOSE_LIBRARY => {
            let library = Library::ALL
                .into_iter()
                .find(|library| library.base() == a1)
                .context("CloseLibrary of no library")?;
            system.release(Kind::Library(library), a1)?;
        }
        call::OPEN_DEVICE => return open_device(m, a0, d0, a1),
        call::CLOSE_DEVICE => close_device(m, a1)?,
        call::DO_IO => return trackdisk::answer(m, a1),
        call::WAIT_IO => audio::wait(m, a1)?,
        call::OPEN_RESOURCE if m.cpu.memory.text(a1) == b"misc.resource" => {
            system.has_opened_misc = true;
            return Ok(Reply::Value(Library::Misc.base()));
        }
        call::OPEN_LIBRARY => return open_library(m, a1, d0).map(Reply::Value),
        _ => bail!("the rig doesn't know it"),
    }
    Ok(NOTHING)
}

/// Whatever doesn't ask for chip memory gets none, as on a machine with an expansion.
fn alloc_mem(m: &mut Machine, size: u32, wants: u32) -> Result<u32> {
    ensure!(
        size > 0 && wants & !(WANTS_PUBLIC | WANTS_CHIP | WANTS_CLEAR) == 0,
        "AllocMem of nothing, or with flags that can fail"
    );
    if !m.may_allocate(size) {
        return Ok(0);
    }
    let address = m
        .cpu
        .memory
        .allocate(size, if wants & WANTS_CHIP == 0 { FAST } else { CHIP })
        .context("the rig is out of memory")?;
    if wants & WANTS_CLEAR != 0 {
        m.cpu.memory.slice(address, size).fill(0);
    }
    Ok(m.hold(Kind::Memory, address, size))
}

fn free_mem(m: &mut Machine, address: u32, size: u32) -> Result<()> {
    ensure!(m.system.release(Kind::Memory, address)? == size, "FreeMem with another size");
    let (system, block) = (&m.system, address..address + size);
    ensure!(
        system.blitting.as_ref().is_none_or(|(source, _)| !block.contains(source)),
        "the blitter may still be reading it"
    );
    ensure!(
        !system.holds_any(Kind::Window) || !block.contains(&system.intuition.sprite),
        "the pointer may still show it"
    );
    ensure!(!m.cpu.memory.hardware.paula.reads(block.clone()), "the sound chip may still be reading it");
    let is_served = interrupts::servers(m).iter().any(|node| block.contains(node));
    ensure!(!is_served, "an interrupt server still lies in it");
    m.cpu.memory.free(address);
    Ok(())
}

fn open_library(m: &mut Machine, name: u32, version: u32) -> Result<u32> {
    let library = match &m.cpu.memory.text(name)[..] {
        b"dos.library" => Library::Dos,
        b"intuition.library" => Library::Intuition,
        b"graphics.library" => Library::Graphics,
        _ => bail!("that library is not in the ROM"),
    };
    let opens = version <= m.setup.version.into() && m.may_allocate(0);
    Ok(if opens { m.hold(Kind::Library(library), library.base(), 0) } else { 0 })
}

/// Only the low byte of the reply is the error.
fn open_device(m: &mut Machine, name: u32, unit: u32, request: u32) -> Result<Reply> {
    match &m.cpu.memory.text(name)[..] {
        b"audio.device" => Ok(Reply::Value(RUBBISH << 8 | audio::open(m, request)?)),
        trackdisk::NAME => trackdisk::open(m, unit, request),
        name => {
            ensure!(name == b"console.device" && unit == u32::MAX, "only the console's functions are known");
            if !m.may_allocate(0) {
                return Ok(Reply::Value(RUBBISH));
            }
            let base = m.hold(Kind::Library(Library::Console), Library::Console.base(), 0);
            m.cpu.memory.write_long(request + request::DEVICE, base);
            Ok(Reply::Value(RUBBISH << 8))
        }
    }
}

fn close_device(m: &mut Machine, request: u32) -> Result<()> {
    match m.cpu.memory.read_long(request + request::DEVICE) {
        trackdisk::BASE => m.system.release(Kind::Drive, trackdisk::BASE).map(drop),
        base if base == Library::Audio.base() => audio::close(m),
        base => m.system.release(Kind::Library(Library::Console), base).map(drop),
    }
}

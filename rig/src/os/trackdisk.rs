//! trackdisk.device, which here only tells whether the drive is empty, and the entry that leads to it.

use super::{Kind, Library, PROCESS_PORT, REQUEST_DEVICE, RUBBISH, Reply, structure};
use crate::machine::Machine;
use crate::memory::Memory;
use anyhow::{Result, ensure};
use m68k::AddressBus;

pub const NAME: &[u8] = b"trackdisk.device";
/// The device has no calls of its own, so nothing lies at its base.
pub const BASE: u32 = 0xD15C;
const UNIT: u32 = 1;
const CHANGE_STATE: u16 = 14;

/// Gives dos.library a list with a volume and a drive, both of which that handler serves.
pub fn add_to_device_list(memory: &mut Memory, handler: u32, is_floppy: bool) {
    let device = if is_floppy { NAME } else { b"scsi.device" };
    let [root, info, volume, drive, startup, name] =
        [32, 20, 44, 44, 16, 20].map(|size| structure(memory, size));
    memory.store(name, &[&[device.len() as u8], device].concat());
    let fields = [
        (Library::Dos.base() + 34, root),
        (root + 24, info / 4),
        (info + 4, volume / 4),
        (volume, drive / 4),
        (volume + 4, 2),
        (volume + 8, handler),
        (volume + 28, RUBBISH),
        (drive + 8, handler),
        (drive + 28, startup / 4),
        (startup, UNIT),
        (startup + 4, name / 4),
    ];
    fields.into_iter().for_each(|(address, value)| memory.write_long(address, value));
}

/// exec's `OpenDevice`.
pub fn open(m: &mut Machine, unit: u32, request: u32) -> Result<Reply> {
    ensure!(unit == UNIT, "that is another drive");
    let base = m.hold(Kind::Drive, BASE, 0);
    m.cpu.memory.write_long(request + REQUEST_DEVICE, base);
    Ok(Reply::Value(RUBBISH << 8))
}

/// exec's `DoIO`.
pub fn answer(m: &mut Machine, request: u32) -> Result<Reply> {
    let memory = &mut m.cpu.memory;
    ensure!(
        m.system.holds(Kind::Drive, memory.read_long(request + REQUEST_DEVICE))
            && memory.read_long(request + 14) == PROCESS_PORT
            && memory.read_word(request + 28) == CHANGE_STATE,
        "the rig doesn't know that request"
    );
    memory.write_long(request + 32, m.system.dos.drive.inserted().is_none().into());
    Ok(Reply::Value(RUBBISH << 8))
}

//! trackdisk.device, which here only tells whether the drive is empty, and the entry that leads to it.

use super::layout::{dos_base, dos_entry, dos_info, drive_startup, message, request, root_node};
use super::{Kind, Library, PROCESS_PORT, RUBBISH, Reply, structure};
use crate::machine::Machine;
use crate::memory::Memory;
use anyhow::{Result, ensure};
use m68k::AddressBus;

pub const NAME: &[u8] = b"trackdisk.device";
/// The device has no calls of its own, so nothing lies at its base.
pub const BASE: u32 = 0xD15C;
const UNIT: u32 = 1;
/// The type of an entry in dos.library's list. A drive's is 0.
const VOLUME: u32 = 2;
const CHANGE_STATE: u16 = 14;

/// Gives dos.library a list with a volume and a drive, both of which that handler serves.
pub fn add_to_device_list(memory: &mut Memory, handler: u32, is_floppy: bool) {
    let device = if is_floppy { NAME } else { b"scsi.device" };
    let root = structure(memory, root_node::SIZE);
    let info = structure(memory, dos_info::SIZE);
    let volume = structure(memory, dos_entry::SIZE);
    let drive = structure(memory, dos_entry::SIZE);
    let startup = structure(memory, drive_startup::SIZE);
    let name = structure(memory, 20);
    memory.store(name, &[&[device.len() as u8], device].concat());
    let fields = [
        (Library::Dos.base() + dos_base::ROOT_NODE, root),
        (root + root_node::DOS_INFO, info / 4),
        (info + dos_info::DEVICE_LIST, volume / 4),
        (volume + dos_entry::NEXT, drive / 4),
        (volume + dos_entry::TYPE, VOLUME),
        (volume + dos_entry::HANDLER, handler),
        (volume + dos_entry::STARTUP, RUBBISH),
        (drive + dos_entry::HANDLER, handler),
        (drive + dos_entry::STARTUP, startup / 4),
        (startup + drive_startup::UNIT, UNIT),
        (startup + drive_startup::DEVICE_NAME, name / 4),
    ];
    fields.into_iter().for_each(|(address, value)| memory.write_long(address, value));
}

/// exec's `OpenDevice`.
pub fn open(m: &mut Machine, unit: u32, request: u32) -> Result<Reply> {
    ensure!(unit == UNIT, "that is another drive");
    let base = m.hold(Kind::Drive, BASE, 0);
    m.cpu.memory.write_long(request + request::DEVICE, base);
    Ok(Reply::Value(RUBBISH << 8))
}

/// exec's `DoIO`.
pub fn answer(m: &mut Machine, request: u32) -> Result<Reply> {
    let memory = &mut m.cpu.memory;
    ensure!(
        m.system.holds(Kind::Drive, memory.read_long(request + request::DEVICE))
            && memory.read_long(request + message::REPLY_PORT) == PROCESS_PORT
            && memory.read_word(request + request::COMMAND) == CHANGE_STATE,
        "the rig doesn't know that request"
    );
    memory.write_long(request + request::ACTUAL, m.system.dos.drive.inserted().is_none().into());
    Ok(Reply::Value(RUBBISH << 8))
}

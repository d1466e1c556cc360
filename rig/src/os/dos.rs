//! dos.library, and the one packet that a program may send by itself.

use super::layout::{disk_info, dos_entry, file_info, lock, node, packet, port};
use super::offsets::dos as call;
use super::{Kind, NOTHING, PROCESS_PORT, REQUESTER_WINDOW, Reply, latin_1, structure, trackdisk};
use crate::disk::{BLOCKS_PER_TRACK, Disk, PAYLOAD, error};
use crate::drive::{Drive, Handler};
use crate::machine::{Halt, Machine, Mishap, Setup};
use crate::memory::Memory;
use anyhow::{Context, Result, bail, ensure};
use m68k::AddressBus;
use std::collections::BTreeMap;

const OUTPUT: u32 = 0x99;
const EXISTING: u32 = 1005;
const NEW: u32 = 1006;
const ACTION_FLUSH: u32 = 27;
/// The types of a folder's entries.
const FOLDER: i32 = 2;
const FILE: i32 = -3;
const TRUE: u32 = u32::MAX;
/// What we reckon that the file system takes for an open file or a lock.
const HANDLE_BYTES: u32 = 100;
/// In fiftieths of a second: how long the file system may take to begin to write its buffers out.
const WRITE_BACK: u32 = 150;

/// A call's result, or its `IoErr`.
type Outcome = Result<u32, u32>;

/// An open file or a lock.
#[derive(Default)]
struct Handle {
    path: String,
    /// In a file, or in a folder's list.
    position: usize,
    /// That of its volume. The zero lock has none.
    date: Option<[u32; 3]>,
}

pub struct Dos {
    pub drive: Drive,
    /// A packet that has been replied to.
    pub packet: Option<u32>,
    handles: BTreeMap<u32, Handle>,
    current: u32,
    last_error: u32,
    /// The handler's port, and the volume that every lock points to.
    port: u32,
    volume: u32,
    /// The handler is writing its buffers out, and answers the next call when it has finished.
    is_writing_back: bool,
}

impl Dos {
    pub fn new(memory: &mut Memory, drive: Drive, is_floppy_drive: bool) -> Self {
        let (port, volume) = (structure(memory, port::SIZE), structure(memory, dos_entry::SIZE));
        memory.store(volume + dos_entry::DATE, drive.own.date.map(u32::to_be_bytes).as_flattened());
        trackdisk::add_to_device_list(memory, port, is_floppy_drive);
        let handles = BTreeMap::from([(0, Handle::default())]);
        Self { drive, packet: None, handles, current: 0, last_error: 0, port, volume, is_writing_back: false }
    }

    /// A BPTR for a path on the disk in the drive. The program doesn't own it.
    pub fn add_handle(&mut self, memory: &mut Memory, path: &str) -> u32 {
        let address = structure(memory, lock::SIZE);
        memory.write_long(address + lock::HANDLER, self.port);
        memory.write_long(address + lock::VOLUME, self.volume / 4);
        let date = self.drive.inserted().map(|disk| disk.date);
        self.handles.insert(address / 4, Handle { path: path.into(), position: 0, date });
        address / 4
    }

    fn reach(&mut self, handle: u32) -> Result<(&mut Disk, &mut Handle), u32> {
        let handle = self.handles.get_mut(&handle).ok_or(error::NOT_FOUND)?;
        Ok((self.drive.reach(handle.date)?, handle))
    }

    /// The disk of the current folder.
    fn disk(&mut self) -> Result<&mut Disk, u32> {
        self.reach(self.current).map(|(disk, _)| disk)
    }

    pub fn check_written(&self, setup: &Setup) -> Result<()> {
        ensure!(
            !setup.checks_saving || self.drive.is_written(),
            "the program goes on before the drive has written"
        );
        Ok(())
    }

    pub fn check_exit(&self, setup: &Setup) -> Result<()> {
        ensure!(self.current == 0, "the current folder is not the one that it was");
        self.check_written(setup)
    }
}

pub fn call(m: &mut Machine, offset: i32) -> Result<Reply> {
    let d1 = m.d(1);
    let result = match offset {
        call::CLOSE => return release(m, Kind::File, d1),
        call::WRITE if d1 == OUTPUT => {
            let (buffer, length) = (m.d(2), m.d(3));
            m.system.output.extend(&*m.cpu.memory.slice(buffer, length));
            length
        }
        call::OUTPUT if m.setup.arguments.is_some() => OUTPUT,
        call::OUTPUT => 0,
        call::UNLOCK if d1 == 0 => return Ok(NOTHING),
        call::UNLOCK if d1 != m.system.dos.current => return release(m, Kind::Lock, d1),
        call::CURRENT_DIR if m.system.dos.handles.contains_key(&d1) => {
            std::mem::replace(&mut m.system.dos.current, d1)
        }
        call::IO_ERR => m.system.dos.last_error,
        call::DELAY if d1 > 0 => {
            m.counts.delays += d1;
            m.system.dos.is_writing_back |= d1 >= WRITE_BACK && !m.system.holds_any(Kind::File);
            return Ok(NOTHING);
        }
        _ => return with_drive(m, |m| call_handler(m, offset)),
    };
    Ok(Reply::Value(result))
}

/// Counts a call that needs the disk, and takes that out if it is time.
fn with_drive(m: &mut Machine, call: impl FnOnce(&mut Machine) -> Result<Reply>) -> Result<Reply> {
    let swap = m.setup.swap.take_if(|(number, _)| *number == m.counts.disk_calls);
    m.counts.disk_calls += 1;
    if swap.is_some() {
        m.system.dos.drive.eject();
    }
    m.system.dos.drive.is_being_swapped = matches!(swap, Some((_, Some(_))));
    if std::mem::take(&mut m.system.dos.is_writing_back) && !write_back(m) {
        return Ok(Reply::Halt(Halt::PowerCut));
    }
    let reply = call(m);
    if let Some((_, Some(other))) = swap {
        m.system.dos.drive.insert(other);
        m.system.dos.drive.is_being_swapped = false;
    }
    reply
}

/// AROS has one volume for a drive, and gives it the date of each disk that is put in.
pub fn notice_disk(m: &mut Machine) {
    let Dos { drive, volume, .. } = &mut m.system.dos;
    if let (Handler::Aros, Some(disk)) = (drive.handler, drive.inserted()) {
        m.cpu.memory.store(*volume + dos_entry::DATE, disk.date.map(u32::to_be_bytes).as_flattened());
    }
}

fn call_handler(m: &mut Machine, offset: i32) -> Result<Reply> {
    let (d1, d2, d3) = (m.d(1), m.d(2), m.d(3));
    let holds_file = m.system.holds(Kind::File, d1);
    let has_lock_and_block = m.system.holds(Kind::Lock, d1) && d2.is_multiple_of(4);
    // Each gives its own value for failure.
    let (outcome, failure) = match offset {
        call::OPEN if d2 == EXISTING => (open(m, d1), 0),
        call::OPEN if d2 == NEW => (create(m, d1), 0),
        call::READ if holds_file && m.system.dos.drive.hides_empty_drive() => (Ok(0), 0),
        call::READ if holds_file => (read(m, d1, d2, d3), u32::MAX),
        call::WRITE if holds_file => match write(m, d1, d2, d3)? {
            Some(outcome) => (outcome, u32::MAX),
            None => return Ok(Reply::Halt(Halt::PowerCut)),
        },
        call::SEEK if holds_file && d3 == u32::MAX => (seek(m, d1, d2), u32::MAX),
        call::DELETE_FILE => (delete(m, d1), 0),
        call::LOCK => (lock(m, d1), 0),
        call::EXAMINE if has_lock_and_block => (m.system.dos.reach(d1).map(|_| TRUE), 0),
        call::EX_NEXT if has_lock_and_block => (next_entry(m, d1, d2), 0),
        call::INFO if has_lock_and_block => (info(m, d1, d2), 0),
        call::CREATE_DIR => (create_folder(m, d1), 0),
        _ => bail!("the rig doesn't know it, or its arguments are wrong"),
    };
    m.system.dos.last_error = outcome.err().unwrap_or(0);
    Ok(Reply::Value(outcome.unwrap_or(failure)))
}

/// exec's `PutMsg`.
pub fn take_packet(m: &mut Machine, port: u32, message: u32) -> Result<Reply> {
    let packet = m.cpu.memory.read_long(message + node::NAME);
    let fields = [packet::MESSAGE, packet::REPLY_PORT, packet::ACTION]
        .map(|offset| m.cpu.memory.read_long(packet + offset));
    ensure!(
        port == m.system.dos.port
            && packet.is_multiple_of(4)
            && fields == [message, PROCESS_PORT, ACTION_FLUSH],
        "that is no packet that the rig knows"
    );
    with_drive(m, |m| {
        let is_known = m.system.dos.drive.handler == Handler::Kickstart;
        if is_known && !m.system.holds_any(Kind::File) && !write_back(m) {
            return Ok(Reply::Halt(Halt::PowerCut));
        }
        let results = if is_known { [TRUE, 0] } else { [0, error::UNKNOWN_ACTION] };
        m.cpu.memory.store(packet + packet::RESULTS, results.map(u32::to_be_bytes).as_flattened());
        m.system.dos.packet = Some(message);
        m.system.ports.entry(PROCESS_PORT).or_default().push_back(message);
        Ok(NOTHING)
    })
}

/// Returns whether the power has held.
fn write_back(m: &mut Machine) -> bool {
    let loses_power = matches!(mishap(m), Some(Mishap::PowerCut(_)));
    m.system.dos.drive.write_back(loses_power);
    !loses_power
}

fn release(m: &mut Machine, kind: Kind, handle: u32) -> Result<Reply> {
    m.system.release(kind, handle)?;
    m.system.dos.handles.remove(&handle);
    m.cpu.memory.free(4 * handle);
    Ok(NOTHING)
}

fn path(m: &mut Machine, name: u32) -> String {
    let mut path = m.system.dos.handles[&m.system.dos.current].path.clone();
    path.extend(m.cpu.memory.text(name).into_iter().map(char::from));
    path
}

fn folder_path(path: String) -> String {
    if path.is_empty() || path.ends_with('/') { path } else { path + "/" }
}

fn new_handle(m: &mut Machine, kind: Kind, path: &str) -> Outcome {
    m.may_allocate(HANDLE_BYTES).then_some(()).ok_or(error::NO_MEMORY)?;
    let handle = m.system.dos.add_handle(&mut m.cpu.memory, path);
    Ok(m.hold(kind, handle, HANDLE_BYTES))
}

/// Counts a change to the disk, and returns what goes wrong with it.
fn mishap(m: &mut Machine) -> Option<Mishap> {
    m.counts.writes += 1;
    m.setup.failing_write.filter(|&(number, _)| number == m.counts.writes - 1).map(|(_, mishap)| mishap)
}

/// The disk, for a change other than a `Write`.
fn change(m: &mut Machine) -> Result<&mut Disk, u32> {
    match (m.system.dos.disk()?.refusal, mishap(m)) {
        (Some(error), _) | (_, Some(Mishap::Error(error))) => return Err(error),
        _ => m.system.dos.drive.begin_change(),
    }
    m.system.dos.disk()
}

fn open(m: &mut Machine, name: u32) -> Outcome {
    let path = path(m, name);
    m.system.dos.disk()?.look_up(&path)?;
    new_handle(m, Kind::File, &path)
}

fn create(m: &mut Machine, name: u32) -> Outcome {
    let path = path(m, name);
    if !m.system.dos.disk()?.has_folder(&path[..path.rfind('/').map_or(0, |at| at + 1)]) {
        return Err(error::NOT_FOUND);
    }
    change(m)?.add(&path, Vec::new());
    new_handle(m, Kind::File, &path)
}

fn lock(m: &mut Machine, name: u32) -> Outcome {
    let folder = folder_path(path(m, name));
    if !m.system.dos.disk()?.has_folder(&folder) {
        return Err(error::NOT_FOUND);
    }
    new_handle(m, Kind::Lock, &folder)
}

/// Of an InfoData, the program may rely on the disk's type alone.
fn info(m: &mut Machine, lock: u32, info: u32) -> Outcome {
    let is_hidden = m.system.dos.drive.hides_empty_drive();
    let kind = match m.system.dos.reach(lock) {
        Ok(_) => *b"DOS\0",
        Err(_) if is_hidden => *b"DOS\0",
        Err(error::NO_DISK) => [0xFF; 4],
        Err(error) => return Err(error),
    };
    m.cpu.memory.slice(info, disk_info::SIZE).fill(0x55);
    m.cpu.memory.store(info + disk_info::DISK_TYPE, &kind);
    Ok(TRUE)
}

fn seek(m: &mut Machine, file: u32, offset: u32) -> Outcome {
    let (disk, Handle { path, position, .. }) = m.system.dos.reach(file)?;
    disk.seek(path, offset as usize)?;
    Ok(std::mem::replace(position, offset as usize) as u32)
}

fn read(m: &mut Machine, file: u32, buffer: u32, length: u32) -> Outcome {
    m.counts.reads += 1;
    let (disk, Handle { path, position, .. }) = m.system.dos.reach(file)?;
    let bytes = disk.read(path, *position..*position + length as usize)?;
    *position += bytes.len();
    m.cpu.memory.slice(buffer, length);
    m.cpu.memory.store(buffer, &bytes);
    Ok(bytes.len() as u32)
}

/// `None` is a power cut.
fn write(m: &mut Machine, handle: u32, buffer: u32, length: u32) -> Result<Option<Outcome>> {
    ensure!(
        !m.setup.checks_saving || m.cpu.memory.read_long(REQUESTER_WINDOW) == u32::MAX,
        "a failure would bring up the system's requester"
    );
    let (mishap, bytes) = (mishap(m), m.cpu.memory.slice(buffer, length).to_vec());
    match m.system.dos.reach(handle) {
        Ok((&mut Disk { refusal: Some(error), .. }, _)) | Err(error) => return Ok(Some(Err(error))),
        Ok(_) => m.system.dos.drive.begin_change(),
    }
    let (disk, Handle { path, position, .. }) = m.system.dos.reach(handle).ok().context("the disk is in")?;
    let (arrived, outcome) = match mishap {
        None => (bytes.len(), Some(Ok(length))),
        Some(Mishap::Error(error)) => (bytes.len() / 2, Some(Err(error))),
        Some(Mishap::PowerCut(arrived)) => (arrived.min(bytes.len()), None),
    };
    let file = disk.file(path).context("the file has been deleted")?;
    file.bytes.resize(file.bytes.len().max(*position + arrived), 0);
    file.bytes[*position..][..arrived].copy_from_slice(&bytes[..arrived]);
    *position += arrived;
    if let (None, Some(block)) = (outcome, file.data.get(*position / PAYLOAD)) {
        let track = block / BLOCKS_PER_TRACK;
        disk.torn.push(track);
        disk.refusal = Some(error::NOT_VALIDATED);
    }
    Ok(outcome)
}

fn delete(m: &mut Machine, name: u32) -> Outcome {
    let path = path(m, name);
    if m.system.dos.handles.values().any(|open| open.path == path) {
        return Err(error::IN_USE);
    }
    change(m)?.delete(&path);
    Ok(TRUE)
}

fn create_folder(m: &mut Machine, name: u32) -> Outcome {
    let folder = folder_path(path(m, name));
    if m.system.dos.disk()?.has_folder(&folder) {
        return Err(error::EXISTS);
    }
    change(m)?.empty_folders.push(folder.clone());
    new_handle(m, Kind::Lock, &folder)
}

/// Lists a folder backwards, so that the program can't rely on the order.
fn next_entry(m: &mut Machine, lock: u32, info: u32) -> Outcome {
    let (disk, Handle { path: folder, position, .. }) = m.system.dos.reach(lock)?;
    let (file, name) = (disk.files.iter().rev())
        .filter_map(|file| Some((file, file.path.strip_prefix(folder.as_str())?)))
        .nth(*position)
        .ok_or(error::NO_MORE_ENTRIES)?;
    *position += 1;
    let (name, kind, header) = match name.split_once('/') {
        Some((subfolder, _)) => (subfolder, FOLDER, None),
        None => (name, FILE, file.lists.first().copied()),
    };
    m.cpu.memory.slice(info, file_info::SIZE).fill(0x55);
    m.cpu.memory.write_long(info + file_info::ENTRY_TYPE, kind as u32);
    m.cpu.memory.store(info + file_info::NAME, &[latin_1(name), vec![0]].concat());
    disk.load(header).map(|()| TRUE)
}

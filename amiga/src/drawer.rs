//! The core's storage: the files of the current folder.

use crate::App;
use crate::cache::{self, DiskCache};
use crate::file::{self, File};
use crate::os::resource::Memory;
use crate::os::{calls, field};
use crate::part::Object;
use crate::slot_marks::SlotMarks;
use crate::volume::Volume;
use crate::waiting::Waiting;
use heapless::Vec;
use questling_core::bytes::assign;
use questling_core::catalog::folder::FileName;
use questling_core::platform::{Canvas, DiskPrompt, Io, Storage, StorageError};
use questling_core::shell::fatal_message;
use questling_core::store::slots;

/// Opening a file takes the drive to the root and back, so the latest few stay open.
const OPEN_FILES: usize = 4;

/// It takes a FileInfoBlock, and what is read only to get past it.
const BLOCK_SIZE: usize = 1024;
const INFO_KIND: u32 = 4;
const INFO_NAME: u32 = 8;
const INFO_NAME_SIZE: usize = 108;

pub struct Drawer {
    /// Oldest first.
    open: Vec<(FileName, File), OPEN_FILES>,
    /// It must lie on a 4-byte boundary, which our stack doesn't promise.
    info: Memory,
    volume: Volume,
    slots: SlotMarks,
    /// It is taken out while it works, so that its own reads go to the disk.
    cache: Option<Object<dyn DiskCache>>,
    /// A replay has no window. It sees nothing that was saved, and saves nothing.
    waiting: Option<Waiting>,
    /// The player isn't waiting for what is read, and so is shown and asked nothing.
    is_quiet: bool,
    /// The player was asked for the disk, and chose to quit. Nothing is read or written after that.
    pub is_given_up: bool,
    lacked_memory: bool,
}

impl Drawer {
    pub fn new(volume: Volume, waiting: Option<Waiting>) -> Option<Self> {
        Some(Self {
            open: Vec::new(),
            info: Memory::new(BLOCK_SIZE, Memory::ANY)?,
            volume,
            slots: SlotMarks::default(),
            cache: None,
            waiting,
            is_quiet: false,
            is_given_up: false,
            lacked_memory: false,
        })
    }

    /// Starts the game on these files. One that couldn't be opened for lack of memory would pass
    /// for damaged, and might be overwritten, so that stops the start.
    #[inline(never)]
    pub fn start(&mut self, app: &mut App, canvas: &mut dyn Canvas) -> Result<(), &'static str> {
        let started = app.start(&[], &mut Io::silent(canvas, self));
        match started {
            _ if self.lacked_memory => Err(crate::NO_MEMORY),
            Err(error) if !self.is_given_up => Err(fatal_message(error)),
            _ => Ok(()),
        }
    }

    /// From now on, spare memory keeps what is read from a floppy.
    pub fn add_cache(&mut self) {
        if self.volume.is_floppy() {
            self.cache = cache::load(self);
        }
    }

    /// Reads while the player is doing something else.
    pub fn quietly(&mut self, read: impl FnOnce(&mut Self)) {
        self.is_quiet = true;
        read(self);
        self.is_quiet = false;
    }

    /// Takes the busy pointer away, and returns whether the player had to wait for the disk.
    pub fn end_waiting(&mut self) -> bool {
        self.waiting.as_mut().is_some_and(Waiting::end)
    }

    fn begin_waiting(&mut self) -> Result<(), StorageError> {
        if let Some(waiting) = self.waiting.as_mut().filter(|_| !self.is_quiet) {
            waiting.begin();
        }
        if self.is_given_up || self.volume.is_ejected() || self.is_replaced() {
            Err(StorageError::Absent)
        } else {
            Ok(())
        }
    }

    /// Under AROS, a save gives our disk another date, which shows once it has been out of the drive.
    fn is_replaced(&mut self) -> bool {
        if !self.volume.is_replaced() {
            return false;
        }
        let is_ours = self.slots.finds_own_write();
        if is_ours {
            self.volume.accept_date();
        }
        !is_ours
    }

    fn is_in_drive(&mut self) -> bool {
        self.volume.is_any_in_drive() && !self.is_replaced()
    }

    /// Asks for our disk until it is back, and returns whether it is.
    #[inline(never)]
    fn ask_for_disk(&mut self) -> bool {
        while !self.is_given_up
            && let Some(waiting) = self.waiting.as_mut().filter(|_| !self.is_quiet)
        {
            self.is_given_up = !waiting.ask_for_disk();
            if !self.is_given_up && self.is_in_drive() {
                self.open.clear();
                return true;
            }
        }
        false
    }

    /// Why the last call failed. With another disk in the drive, the system's own reason is no guide.
    #[inline(never)]
    fn error(&mut self) -> StorageError {
        let error = file::last_error();
        self.lacked_memory |= error.is_none();
        if self.is_in_drive() { error.unwrap_or(StorageError::Other) } else { StorageError::Absent }
    }

    /// Returns the file's place among those that are open.
    fn open_file(&mut self, name: &[u8]) -> Option<usize> {
        if let Some(place) = self.open.iter().rposition(|(known, _)| **known == *name) {
            return Some(place);
        }
        if self.open.is_full() {
            self.open.remove(0);
        }
        self.open.push((Vec::new(), File::open(name, file::EXISTING)?)).ok()?;
        assign(&mut self.open.last_mut()?.0, name);
        Some(self.open.len() - 1)
    }

    /// Writes in place if the file exists, so that no block is allocated and no other track changes.
    fn overwrite(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), StorageError> {
        let mut file = File::open(name, file::EXISTING);
        let is_new = file.is_none();
        if is_new {
            let error = self.error();
            if error != StorageError::Missing {
                return Err(error);
            }
            file::create_folder(slots::FOLDER.as_bytes())?;
            file = File::open(name, file::NEW);
        }
        let waste = waste(&mut self.info);
        if file.as_mut().is_some_and(|file| file.overwrite(bytes, waste).is_some()) {
            return Ok(());
        }
        let error = self.error();
        drop(file);
        if is_new {
            file::delete(name);
        }
        Err(error)
    }

    fn read_once(&mut self, name: &[u8], offset: u32, buffer: &mut [u8]) -> Result<usize, StorageError> {
        self.begin_waiting()?;
        let Some(place) = self.open_file(name) else { return Err(self.error()) };
        match self.open[place].1.read(offset, buffer, waste(&mut self.info)) {
            None => Err(self.error()),
            // Under AROS, a disk that has just been taken out looks like the end of the file.
            Some(length) if length < buffer.len() && !self.is_in_drive() => Err(StorageError::Absent),
            Some(length) => Ok(length),
        }
    }

    /// Names the files after the first `named`, and counts them. It ends with the error that ends the list.
    fn list_once(&mut self, named: &mut usize, each: &mut dyn FnMut(&[u8])) -> StorageError {
        if let Err(error) = self.begin_waiting() {
            return error;
        }
        let (folder, info, mut seen) = (file::lock(b""), self.info.address(), 0);
        // SAFETY: the lock is held, and `info` is a FileInfoBlock that only these calls change.
        unsafe {
            if let Some(folder) = folder.as_ref().filter(|folder| calls::Examine(folder.handle, info) != 0) {
                while calls::ExNext(folder.handle, info) != 0 {
                    let name = core::slice::from_raw_parts((info + INFO_NAME) as *const u8, INFO_NAME_SIZE);
                    seen += usize::from(field::<i32>(info, INFO_KIND) < 0);
                    if seen > *named {
                        *named = seen;
                        each(name.split(|&code| code == 0).next().unwrap_or_default());
                    }
                }
            }
        }
        self.error()
    }
}

/// The drawer's `info` block, as room for bytes that nobody wants.
fn waste(info: &mut Memory) -> &mut [u8] {
    // SAFETY: the block is of that size, and is borrowed for as long as the result.
    unsafe { core::slice::from_raw_parts_mut(info.address() as *mut u8, BLOCK_SIZE) }
}

impl Storage for Drawer {
    fn read(&mut self, name: &[u8], offset: u32, buffer: &mut [u8]) -> Result<usize, StorageError> {
        // No other folder's name is as long as `Saved`, and looking for its slash is quicker than comparing it.
        if name.get(slots::FOLDER.len()) == Some(&b'/') {
            if self.waiting.is_none() {
                return Err(StorageError::Missing);
            }
        } else if let Some(mut cache) = self.cache.take() {
            let result = cache.get().read(self, name, offset, buffer);
            self.cache = Some(cache);
            return result;
        }
        loop {
            let result = self.read_once(name, offset, buffer);
            match result {
                Err(StorageError::Absent) if self.ask_for_disk() => continue,
                Ok(length) if offset == 0 => self.slots.note(name, &buffer[..length]),
                Err(StorageError::Missing) => self.slots.note(name, &[]),
                _ => {}
            }
            return result;
        }
    }

    fn write(&mut self, name: &[u8], bytes: &[u8]) -> Result<(), StorageError> {
        if self.waiting.is_none() {
            return Ok(());
        }
        self.begin_waiting()?;
        if !self.is_in_drive() {
            return Err(StorageError::Absent);
        }
        self.open.clear();
        self.slots.check()?;
        self.slots.allow(name, bytes);
        let written = self.overwrite(name, bytes);
        // One that has failed may have changed the disk too.
        self.volume.flush();
        if !self.is_in_drive() {
            return Err(StorageError::Absent);
        }
        written?;
        self.slots.check()
    }

    fn list(&mut self, each: &mut dyn FnMut(&[u8])) {
        let mut named = 0;
        while self.list_once(&mut named, each) == StorageError::Absent && self.ask_for_disk() {}
    }

    fn read_ahead(&mut self, name: &[u8]) -> bool {
        let Some(mut cache) = self.cache.take() else { return false };
        let has_read = cache.get().read_ahead(self, name);
        self.cache = Some(cache);
        has_read
    }

    fn set_prompt(&mut self, prompt: &DiskPrompt) {
        if let Some(waiting) = &mut self.waiting {
            waiting.set_words(prompt);
        }
    }
}

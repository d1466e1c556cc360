//! Files and locks. Everything here needs dos.library open.

use crate::os::CText;
use crate::os::calls;
use crate::os::resource::Held;
use questling_core::platform::StorageError;

pub const EXISTING: u32 = 1005;
pub const NEW: u32 = 1006;
const SHARED: i32 = -2;
const ALREADY_EXISTS: u32 = 203;
const FROM_START: i32 = -1;
/// The bytes of a file on one track of a floppy.
const TRACK: u32 = 11 * 488;

pub type Path = CText<256>;

pub struct File {
    held: Held,
    position: u32,
}

impl File {
    #[inline(never)]
    pub fn open(name: &[u8], mode: u32) -> Option<Self> {
        // SAFETY: the name ends in a zero, and the file is closed once.
        let held = unsafe {
            Held::unless_null(calls::Open(Path::new(name).as_ptr(), mode), 0, |file, _| calls::Close(file))
        };
        Some(Self { held: held?, position: 0 })
    }

    /// Returns how much it read. A seek makes the drive go back to the file's header, so what lies
    /// a little ahead is reached by reading on, into `waste`.
    #[inline(never)]
    pub fn read(&mut self, offset: u32, buffer: &mut [u8], waste: &mut [u8]) -> Option<usize> {
        while let Some(gap @ 1..=TRACK) = offset.checked_sub(self.position) {
            let part = waste.len().min(gap as usize);
            if self.read_at(self.position, &mut waste[..part])? == 0 {
                break;
            }
        }
        self.read_at(offset, buffer)
    }

    #[inline(never)]
    pub fn read_at(&mut self, offset: u32, buffer: &mut [u8]) -> Option<usize> {
        let is_there = core::mem::replace(&mut self.position, u32::MAX) == offset;
        // SAFETY: the file is open, and the buffer is as long as we say.
        let length = unsafe {
            (is_there || calls::Seek(self.held.handle, offset, FROM_START) >= 0).then_some(())?;
            usize::try_from(calls::Read(self.held.handle, buffer.as_mut_ptr(), buffer.len())).ok()?
        };
        self.position = offset + length as u32;
        Some(length)
    }

    /// Writes over the start of a file that was just opened.
    ///
    /// AROS loses a block that it writes from its cache, if it then has to read the next one from the
    /// same track. So all blocks are read first, into `waste`: then the cache has all, or lacks the first.
    pub fn overwrite(&mut self, bytes: &[u8], waste: &mut [u8]) -> Option<()> {
        while (self.position as usize) < bytes.len() && self.read_at(self.position, waste)? > 0 {}
        // SAFETY: the file is open, and the bytes are as many as we say.
        let is_written = unsafe {
            calls::Seek(self.held.handle, 0, FROM_START) >= 0
                && calls::Write(self.held.handle, bytes.as_ptr(), bytes.len()) == bytes.len() as isize
        };
        is_written.then_some(())
    }
}

#[inline(never)]
pub fn lock(name: &[u8]) -> Option<Held> {
    // SAFETY: the name ends in a zero, and the lock is released once.
    unsafe {
        Held::unless_null(calls::Lock(Path::new(name).as_ptr(), SHARED), 0, |lock, _| calls::UnLock(lock))
    }
}

/// It is no failure if the folder is there already.
pub fn create_folder(name: &[u8]) -> Result<(), StorageError> {
    // SAFETY: the name ends in a zero, and the lock is released once.
    unsafe {
        match calls::CreateDir(Path::new(name).as_ptr()) {
            0 if calls::IoErr() == ALREADY_EXISTS => {}
            0 => return Err(last_error().unwrap_or(StorageError::Other)),
            lock => calls::UnLock(lock),
        }
    }
    Ok(())
}

pub fn delete(name: &[u8]) {
    // SAFETY: the name ends in a zero.
    unsafe { calls::DeleteFile(Path::new(name).as_ptr()) };
}

/// Writes to the shell that started us.
#[inline(never)]
pub fn print(bytes: &[u8]) {
    // SAFETY: the bytes are as many as we say, and a shell gives us an output.
    unsafe { calls::Write(calls::Output(), bytes.as_ptr(), bytes.len()) };
}

/// Why the last call failed. `None` is a lack of memory.
#[inline(never)]
pub fn last_error() -> Option<StorageError> {
    // SAFETY: it only reads our own process.
    Some(match unsafe { calls::IoErr() } {
        103 => return None,
        204 | 205 => StorageError::Missing,
        213 => StorageError::NotValidated,
        214 | 223 => StorageError::Protected,
        218 | 226 => StorageError::Absent,
        221 => StorageError::Full,
        _ => StorageError::Other,
    })
}

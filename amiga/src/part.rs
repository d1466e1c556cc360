//! Loads a part of the program from its file. `docs/toolchain.md` says how the build makes parts.

use crate::os::calls;
use crate::os::resource::Memory;
use crate::os::structs::LIBRARY_VERSION;
use crate::os::{Address, exec_base, field};
use core::mem::MaybeUninit;
use core::ptr::NonNull;
use questling_core::activities::LoadError;
use questling_core::platform::Storage;

/// The first exec.library that knows of processors with caches.
const KNOWS_CACHES: u16 = 37;

/// The start of a part's file.
#[repr(C)]
#[derive(Default)]
struct Header {
    _for_the_runtime: [u32; 6],
    file_length: usize,
    memory_length: usize,
}

// In the toolchain's `runtime/parts.s`.
unsafe extern "C" {
    safe fn part_is_ours(header: &Header) -> u32;
    fn part_link(block: Address) -> Address;
}

/// A part in memory. Nothing may point into it when it is dropped.
pub struct Part {
    _memory: Memory,
    /// The address of the function that the part is named after.
    pub entry: Address,
}

impl Part {
    #[inline(never)]
    pub fn load(file: &[u8], storage: &mut dyn Storage) -> Result<Self, LoadError> {
        let mut header = Header::default();
        // SAFETY: any bytes make a header.
        let bytes = unsafe { &mut *(&raw mut header).cast::<[u8; size_of::<Header>()]>() };
        if storage.read(file, 0, bytes) != Ok(bytes.len()) || part_is_ours(&header) == 0 {
            return Err(LoadError::NoCode);
        }
        let memory = Memory::new(header.memory_length, Memory::ANY).ok_or(LoadError::NoMemory)?;
        let (start, length) = (memory.address() as *mut Header, header.file_length - size_of::<Header>());
        // SAFETY: our build has made the file, whose memory is at least as long as it is. The block is cleared.
        unsafe {
            start.write(header);
            let body = core::slice::from_raw_parts_mut(start.add(1).cast(), length);
            if storage.read(file, size_of::<Header>() as u32, body) != Ok(length) {
                return Err(LoadError::NoCode);
            }
            let entry = part_link(memory.address());
            if field::<u16>(exec_base(), LIBRARY_VERSION) >= KNOWS_CACHES {
                calls::CacheClearU();
            }
            Ok(Self { _memory: memory, entry })
        }
    }
}

/// Where a part's entry puts the address of its object, if it can make one.
pub type Pointer<T> = Option<NonNull<T>>;

/// For a part's entry: moves its object, if there is one, into a static of the part.
///
/// # Safety
/// Nothing else may name the static.
pub unsafe fn keep<T>(object: Option<T>, place: *mut MaybeUninit<T>) -> Pointer<T> {
    // SAFETY: the caller's promise.
    Some(unsafe { (*place).write(object?) }.into())
}

/// A part whose entry makes an object among its own statics.
pub struct Object<T: ?Sized> {
    /// It points into the part.
    object: NonNull<T>,
    _part: Part,
}

impl<T: ?Sized> Object<T> {
    /// An entry that makes no object is taken to have lacked the memory.
    ///
    /// # Safety
    /// The part's entry must be a C function that takes a `&mut Pointer<T>`.
    pub unsafe fn load(file: &[u8], storage: &mut dyn Storage) -> Result<Self, LoadError> {
        let (part, mut object) = (Part::load(file, storage)?, None);
        // SAFETY: the caller's promise.
        let entry: extern "C" fn(&mut Pointer<T>) = unsafe { core::mem::transmute(part.entry) };
        entry(&mut object);
        Ok(Self { object: object.ok_or(LoadError::NoMemory)?, _part: part })
    }

    pub fn get(&mut self) -> &mut T {
        // SAFETY: the part stays while `self` is borrowed, and nothing else reaches the object.
        unsafe { self.object.as_mut() }
    }
}

impl<T: ?Sized> Drop for Object<T> {
    fn drop(&mut self) {
        // SAFETY: the object is dropped once, while its code is still there.
        unsafe { self.object.drop_in_place() };
    }
}

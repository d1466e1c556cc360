//! Spare memory as a cache for the floppy. Its code is a part of the program, which is read only if there is some.

use crate::os::calls;
use crate::os::resource::Memory;
use crate::part::{Object, Pointer, keep};
use core::mem::MaybeUninit;
use core::slice;
use questling_core::cache::{BLOCK, Cache, Tag};
use questling_core::platform::{Storage, StorageError};

/// What the game may still need once the title shows: for the largest activity, in one piece,
const FOR_ACTIVITY: usize = 112_000;
/// and for the music and a clip, or a full-screen picture.
const FOR_MEDIA: usize = 64_000;
/// This stays free beyond those, for menus, requesters and other programs.
const FOR_SYSTEM: usize = 24_000;
/// And this, of whatever kind, for the files that are opened.
const FOR_FILES: usize = 2000;
/// A smaller cache would not be worth its code.
const SMALLEST: usize = 20_000;
/// No floppy holds a larger pack.
const LARGEST: usize = 700_000;
/// Makes `AvailMem` tell the largest free block, and not the sum of all.
const IN_ONE_PIECE: u32 = 0x2_0000;

/// What the program sees of the part. The methods are those of [`Cache`].
pub trait DiskCache {
    fn read(
        &mut self,
        disk: &mut dyn Storage,
        name: &[u8],
        offset: u32,
        buffer: &mut [u8],
    ) -> Result<usize, StorageError>;

    fn read_ahead(&mut self, disk: &mut dyn Storage, name: &[u8]) -> bool;
}

/// Without its file or spare memory, there is no cache.
pub fn load(storage: &mut dyn Storage) -> Option<Object<dyn DiskCache>> {
    if calls::AvailMem(0) < FOR_ACTIVITY + FOR_MEDIA + FOR_SYSTEM + SMALLEST {
        return None;
    }
    // SAFETY: the part's entry is the function below.
    unsafe { Object::load(b"Code/Cache.code", storage) }.ok()
}

/// To be called once.
#[unsafe(no_mangle)]
extern "C" fn part_Cache(pointer: &mut Pointer<dyn DiskCache>) {
    static mut CACHE: MaybeUninit<InMemory> = MaybeUninit::uninit();
    // SAFETY: nothing else names the static.
    *pointer = unsafe { keep(InMemory::new(), &raw mut CACHE) }.map(|cache| cache as _);
}

struct InMemory {
    /// It points into the memory.
    cache: Cache<'static>,
    _memory: Memory,
}

impl InMemory {
    fn new() -> Option<Self> {
        // While these are held, the cache can't take the kind of memory, or the one large piece, that they need.
        let _reserved = (Memory::new(FOR_ACTIVITY, 0)?, Memory::new(FOR_MEDIA + FOR_SYSTEM, Memory::CHIP)?);
        let spare = calls::AvailMem(IN_ONE_PIECE).saturating_sub(FOR_FILES);
        let count = spare.min(LARGEST) / (size_of::<Tag>() + BLOCK);
        if count == 0 {
            return None;
        }
        let memory = Memory::new(count * (size_of::<Tag>() + BLOCK), Memory::ANY)?;
        let tags = memory.address() as *mut Tag;
        // SAFETY: the memory has room for both, and outlives them. It is cleared, which makes empty tags.
        let cache = unsafe {
            Cache::new(
                slice::from_raw_parts_mut(tags, count),
                slice::from_raw_parts_mut(tags.add(count).cast(), count),
            )
        };
        Some(Self { cache, _memory: memory })
    }
}

impl DiskCache for InMemory {
    fn read(
        &mut self,
        disk: &mut dyn Storage,
        name: &[u8],
        offset: u32,
        buffer: &mut [u8],
    ) -> Result<usize, StorageError> {
        self.cache.read(disk, name, offset, buffer)
    }

    fn read_ahead(&mut self, disk: &mut dyn Storage, name: &[u8]) -> bool {
        self.cache.read_ahead(disk, name)
    }
}

//! Things that must be given back, since the system reclaims nothing.
//!
//! Each is released when its owner is dropped. A panic drops nothing, so all are also on a list.

use super::Address;
use super::calls::{AllocMem, Base, CloseLibrary, Forbid, FreeMem, OpenLibrary, Permit, os_bases};
use core::cell::RefCell;
use core::ffi::CStr;
use critical_section::Mutex;
use heapless::Vec;

/// More than the program ever holds.
const MAX_HELD: usize = 48;
/// Kickstart 1.2.
const OLDEST_VERSION: u32 = 33;

/// Gives back what a handle and a detail, such as a size, stand for.
type Release = unsafe fn(Address, u32);

#[derive(Clone, Copy)]
struct Entry {
    ticket: u32,
    release: Release,
    handle: Address,
    detail: u32,
}

struct List {
    latest_ticket: u32,
    /// Oldest first.
    entries: Vec<Entry, MAX_HELD>,
}

static LIST: Mutex<RefCell<List>> = Mutex::new(RefCell::new(List { latest_ticket: 0, entries: Vec::new() }));

struct TaskSwitchingOff;
critical_section::set_impl!(TaskSwitchingOff);

// SAFETY: our interrupt servers take no such section, and no task runs between `Forbid` and `Permit`, which nest.
unsafe impl critical_section::Impl for TaskSwitchingOff {
    unsafe fn acquire() {
        Forbid();
    }

    unsafe fn release((): ()) {
        Permit();
    }
}

/// One resource.
pub struct Held {
    ticket: u32,
    pub handle: Address,
}

impl Held {
    /// # Safety
    /// `release(handle, detail)` must be sound once, at any time before older resources go.
    #[inline(never)]
    pub unsafe fn new(handle: Address, detail: u32, release: Release) -> Self {
        let ticket = critical_section::with(|section| {
            let List { latest_ticket: ticket, entries } = &mut *LIST.borrow_ref_mut(section);
            *ticket += 1;
            entries.push(Entry { ticket: *ticket, release, handle, detail }).ok().map(|()| *ticket)
        });
        // A panic needs the list, so it must not come while that is borrowed.
        Self { ticket: ticket.expect("the list has room"), handle }
    }

    /// For what a call returns, where 0 means that it failed.
    ///
    /// # Safety
    /// As for [`Held::new`].
    #[inline(never)]
    pub unsafe fn unless_null(handle: Address, detail: u32, release: Release) -> Option<Self> {
        // SAFETY: the caller's promise.
        (handle != 0).then(|| unsafe { Self::new(handle, detail, release) })
    }

    /// Has a panic release it before all that is held now, since it has come to use some of that.
    #[inline(never)]
    pub fn make_latest(&mut self) {
        if let Some(Entry { release, handle, detail, .. }) = take_latest(self.ticket) {
            // SAFETY: promised for the entry, which has left the list. The old ticket is forgotten.
            core::mem::forget(core::mem::replace(self, unsafe { Self::new(handle, detail, release) }));
        }
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        release_latest(self.ticket);
    }
}

/// Takes the latest resource up to that ticket off the list.
#[inline(never)]
fn take_latest(ticket: u32) -> Option<Entry> {
    critical_section::with(|section| {
        let entries = &mut LIST.borrow_ref_mut(section).entries;
        entries.iter().rposition(|entry| entry.ticket <= ticket).map(|place| entries.remove(place))
    })
}

/// Releases it, and returns whether there was one.
#[inline(never)]
fn release_latest(ticket: u32) -> bool {
    let entry = take_latest(ticket);
    // SAFETY: promised in `Held::new`; the entry has left the list, so this happens once.
    entry.map(|entry| unsafe { (entry.release)(entry.handle, entry.detail) }).is_some()
}

/// Releases all but the first `kept` resources, latest first.
///
/// # Safety
/// Their owners must never be used or dropped again.
pub unsafe fn release_all_but(kept: usize) {
    while critical_section::with(|section| LIST.borrow_ref(section).entries.len()) > kept {
        release_latest(u32::MAX);
    }
}

/// An open library, which the stubs can then call.
pub struct Library(pub Held);

impl Library {
    #[inline(never)]
    pub fn open(name: &CStr, base: Base) -> Option<Self> {
        // SAFETY: the name ends in a zero, the library is closed once, and only our task uses `os_bases`.
        unsafe {
            let held =
                Held::unless_null(OpenLibrary(name.as_ptr().cast(), OLDEST_VERSION), 0, |library, _| {
                    CloseLibrary(library)
                })?;
            os_bases[base as usize] = held.handle;
            Some(Self(held))
        }
    }
}

/// Cleared memory from the system, on an 8-byte boundary.
pub struct Memory(Held);

impl Memory {
    pub const ANY: u32 = 0x1_0001;
    /// What the blitter can reach.
    pub const CHIP: u32 = 0x1_0003;

    #[inline(never)]
    pub fn new(size: usize, kind: u32) -> Option<Self> {
        // SAFETY: the block is freed once, with the size that it was asked for in.
        unsafe {
            Held::unless_null(AllocMem(size as u32, kind), size as u32, |block, size| FreeMem(block, size))
                .map(Self)
        }
    }

    pub fn address(&self) -> Address {
        self.0.handle
    }
}

//! Sounds through audio.device. The device stays open, but a pair of channels is ours only while
//! a sound plays, and anyone may take it away.

use crate::os::Address;
use crate::os::calls::{self, Base, os_bases};
use crate::os::resource::{Held, Memory};
use crate::os::structs::{IoAudio, MsgPort};
use core::mem::offset_of;
use questling_core::platform::{Audio, MAX_NOTES, Note, Tune};

const ANY_SIGNAL: i32 = -1;
const NODE_PORT: u8 = 4;
const NODE_MESSAGE: u8 = 5;
const LOWEST_PRECEDENCE: i8 = -128;
const WRITE: u16 = 3;
const FREE: u16 = 9;
const ALLOCATE: u16 = 32;
const QUICK: u8 = 0x01;
const SETS_PERIOD_AND_VOLUME: u8 = 0x10;
const NO_WAIT: u8 = 0x40;
/// Each has a bit for a left channel, and one for a right one.
const PAIRS: &[u8; 4] = &[0b0011, 0b0101, 0b1010, 0b1100];
const LEFT: u32 = 0b1001;

/// The system writes to them, and the sound chip reads the samples.
#[repr(C)]
struct Parts {
    port: MsgPort,
    /// It opens the device, and takes and frees the channels.
    control: IoAudio,
    /// Each note for the left side, and then for the right.
    notes: [IoAudio; 2 * MAX_NOTES],
    samples: [u8; 256],
}

/// The fields are in the order of their release.
pub struct Speaker {
    /// While a sound plays, the channels and the last request.
    playing: Option<(Held, Address)>,
    _device: Held,
    signal: Held,
    parts: Memory,
    has_samples: bool,
}

fn control(parts: Address) -> Address {
    parts + offset_of!(Parts, control) as u32
}

fn request(parts: Address, number: u32) -> Address {
    parts + offset_of!(Parts, notes) as u32 + number * size_of::<IoAudio>() as u32
}

/// Sends a command that ends at once, and returns whether it succeeded.
///
/// # Safety
/// The device must be open on those parts.
#[inline(never)]
unsafe fn command(parts: Address, command: u16) -> bool {
    let request = control(parts) as *mut IoAudio;
    // SAFETY: the caller's promise. The request is ours before it is sent, and after `WaitIO`.
    unsafe {
        ((*request).command, (*request).flags) = (command, QUICK | NO_WAIT);
        calls::BeginIO(control(parts));
        calls::WaitIO(control(parts));
        (*request).error == 0
    }
}

/// Ends the notes and frees the channels. The last note goes first, so that none starts in place of another.
///
/// # Safety
/// The device must be open on those parts, and have been sent that many requests.
unsafe fn stop(parts: Address, requests: u32) {
    // SAFETY: the caller's promise.
    unsafe {
        for request in (0..requests).rev().map(|number| request(parts, number)) {
            if calls::CheckIO(request) == 0 {
                calls::AbortIO(request);
            }
            calls::WaitIO(request);
        }
        command(parts, FREE);
    }
}

/// Queues a note on one channel.
///
/// # Safety
/// The channel must have been taken through those parts, and the request must not be in use.
#[inline(always)]
unsafe fn send(parts: Address, request: Address, channel: u32, note: &Note) {
    let samples = parts + offset_of!(Parts, samples) as u32;
    // SAFETY: the caller's promise.
    unsafe {
        let (control, it) = (&*(control(parts) as *const IoAudio), &mut *(request as *mut IoAudio));
        (it.node.kind, it.flags) = (NODE_MESSAGE, SETS_PERIOD_AND_VOLUME);
        (it.unit, it.key) = (channel, control.key);
        (it.data, it.length) = (samples + u32::from(note.start), note.length.into());
        (it.period, it.volume, it.cycles) = (note.period, note.volume.into(), note.cycles);
        calls::BeginIO(request);
    }
}

impl Speaker {
    pub fn new() -> Option<Self> {
        let parts = Memory::new(size_of::<Parts>(), Memory::CHIP)?;
        let number = u8::try_from(calls::AllocSignal(ANY_SIGNAL)).ok()?;
        let address = parts.address();
        let list = address + offset_of!(MsgPort, list) as u32;
        // SAFETY: the signal is freed once, and the device closed once, before the parts go. They are
        // ours and cleared, which suits each of their fields. Only our task uses `os_bases`.
        unsafe {
            let signal = Held::new(number.into(), 0, |number, _| calls::FreeSignal(number));
            let raw = address as *mut Parts;
            let port = &mut (*raw).port;
            (port.node.kind, port.signal, port.task) =
                (NODE_PORT, number, calls::FindTask(core::ptr::null()));
            port.list = [list + 4, 0, list];
            (*raw).control.reply_port = address;
            // With no list of channels, this takes none.
            if calls::OpenDevice(c"audio.device".as_ptr().cast(), 0, control(address), 0) != 0 {
                return None;
            }
            os_bases[Base::Audio as usize] = (*raw).control.device;
            for note in &mut (*raw).notes {
                (note.reply_port, note.device, note.command) = (address, (*raw).control.device, WRITE);
            }
            let device = Held::new(control(address), 0, |request, _| calls::CloseDevice(request));
            Some(Self { playing: None, _device: device, signal, parts, has_samples: false })
        }
    }

    /// Gives the channels back if the sound has ended, and returns the signals to wait for if it hasn't.
    #[inline(never)]
    pub fn listen(&mut self) -> u32 {
        // SAFETY: the request has been sent.
        if self.playing.as_ref().is_some_and(|&(_, last)| unsafe { calls::CheckIO(last) } == 0) {
            return 1 << self.signal.handle;
        }
        self.playing = None;
        0
    }
}

impl Audio for Speaker {
    /// It stays silent if no pair of channels is free.
    fn play(&mut self, tune: Tune) {
        self.playing = None;
        let (address, parts) = (self.parts.address(), self.parts.address() as *mut Parts);
        // SAFETY: the device is open and has none of our requests, so the parts are ours until each
        // is sent. `stop` is told how many were.
        unsafe {
            if !core::mem::replace(&mut self.has_samples, true) {
                let samples = &mut (*parts).samples;
                samples[..tune.samples.len()].copy_from_slice(tune.samples);
            }
            let control = &mut (*parts).control;
            control.node.priority = LOWEST_PRECEDENCE;
            (control.data, control.length) = (PAIRS.as_ptr() as Address, PAIRS.len() as u32);
            if !command(address, ALLOCATE) {
                return;
            }
            let pair = (*parts).control.unit;
            let (mut count, mut last) = (0, 0);
            for note in tune.take(MAX_NOTES) {
                let left = request(address, count);
                last = left + size_of::<IoAudio>() as u32;
                send(address, left, pair & LEFT, &note);
                send(address, last, pair & !LEFT, &note);
                count += 2;
            }
            let channels = Held::new(address, count, stop);
            self.playing = (count > 0).then_some((channels, last));
        }
    }
}

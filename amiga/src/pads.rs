//! Counts frames and watches the joysticks, at every vertical blank.

use crate::os::calls::{Base, os_bases};
use crate::os::hardware::{BUTTONS_AND_FILTER, JOYSTICKS, PARALLEL_DATA, PARALLEL_STATUS};
use crate::os::interrupt::{Shared, Waker, is_ntsc};
use crate::os::resource::Held;
use crate::os::structs::intuition;
use crate::os::{Address, field};
use crate::parallel;
use questling_core::platform::{Button, Pad, PadSources, Stick};

/// More presses than are made while a screen is drawn. Further ones are dropped.
const MAX_PRESSES: u8 = 16;
/// Frames are reported in twos, unless an event comes between them.
pub const FRAMES_AT_ONCE: i16 = 2;

/// For a port's bits 9, 8, 1 and 0, the directions as a [`Stick`] has them. Bits 9 and 1 are left and right,
/// and the bit below each differs from it for up and down.
const PORT_DIRECTIONS: [u8; 16] = [0, 8, 12, 4, 1, 9, 13, 5, 3, 11, 15, 7, 2, 10, 14, 6];
/// The same for the adapter's lines, which are low for up, down, left and right.
const ADAPTER_DIRECTIONS: [u8; 16] = [15, 14, 7, 6, 13, 12, 5, 4, 11, 10, 3, 2, 9, 8, 1, 0];
const FIRE: u8 = 1 << Button::Fire as u8;

#[derive(Clone, Copy)]
pub struct Press {
    pub pad: Pad,
    pub button: Button,
    pub frame: u16,
}

struct Watch {
    /// The frames so far, which wrap around.
    now: u16,
    /// Those that have been reported, while they are wanted.
    reported: Option<u16>,
    is_ntsc: bool,
    /// On NTSC, the vertical blanks until the one that doesn't count.
    to_skip: u8,
    has_mouse_port: bool,
    has_parallel_port: bool,
    /// How many presses have been put into the ring, and taken out. Both wrap around.
    added: u8,
    taken: u8,
    intuition: Address,
    screen: Address,
    /// That of a full-screen picture, or 0.
    picture_screen: Address,
    /// The microseconds of Intuition's clock, and the frame in which it got to them.
    clock: (u32, u16),
    waker: Waker,
    sticks: [Stick; 4],
    presses: [Press; MAX_PRESSES as usize],
}

static WATCH: Shared<Watch> = Shared::new(Watch {
    now: 0,
    reported: None,
    is_ntsc: false,
    to_skip: 0,
    has_mouse_port: false,
    has_parallel_port: false,
    added: 0,
    taken: 0,
    intuition: 0,
    screen: 0,
    picture_screen: 0,
    clock: (0, 0),
    waker: Waker::NONE,
    sticks: [Stick::UNKNOWN; 4],
    presses: [Press { pad: Pad(0), button: Button::Up, frame: 0 }; MAX_PRESSES as usize],
});

/// Like the keys, joysticks and frames count only while our screen is in front.
extern "C" fn look(watch: &mut Watch) {
    // SAFETY: Intuition is open while the server runs. Reading these registers changes nothing, and the
    // parallel port is ours while the flag is set.
    unsafe {
        let first: Address = field(watch.intuition, intuition::FIRST_SCREEN);
        if first != watch.screen && first != watch.picture_screen {
            return;
        }
        watch.count(field(watch.intuition, intuition::MICROS));
        let buttons: u8 = field(BUTTONS_AND_FILTER, 0);
        watch.note(Pad::JOYSTICK_PORT, port_directions(field(JOYSTICKS, 2)), buttons & 0x80);
        if watch.has_mouse_port {
            watch.note(Pad::MOUSE_PORT, port_directions(field(JOYSTICKS, 0)), buttons & 0x40);
        }
        if watch.has_parallel_port {
            let (lines, status): (u8, u8) = (field(PARALLEL_DATA, 0), field(PARALLEL_STATUS, 0));
            // The fire buttons are on the lines for Select and Busy.
            watch.note(Pad::PARALLEL_PORT[0], ADAPTER_DIRECTIONS[usize::from(lines & 15)], status & 4);
            watch.note(Pad::PARALLEL_PORT[1], ADAPTER_DIRECTIONS[usize::from(lines >> 4)], status & 1);
        }
    }
}

fn port_directions(bits: u16) -> u8 {
    PORT_DIRECTIONS[usize::from(bits >> 6 & 12 | bits & 3)]
}

impl Watch {
    fn count(&mut self, micros: u32) {
        if micros != self.clock.0 {
            self.clock = (micros, self.now);
        }
        if self.is_ntsc {
            if self.to_skip == 0 {
                self.to_skip = 5;
                return;
            }
            self.to_skip -= 1;
        }
        self.now = self.now.wrapping_add(1);
        if self.reported.is_some_and(|reported| self.now.wrapping_sub(reported) as i16 >= FRAMES_AT_ONCE) {
            self.waker.wake();
        }
    }

    /// The fire button's line is low while it is pressed.
    #[inline(never)]
    fn note(&mut self, pad: Pad, directions: u8, fire_line: u8) {
        let held = if fire_line == 0 { directions | FIRE } else { directions };
        let stick = &mut self.sticks[usize::from(pad.0 & 3)];
        if held == stick.held {
            return;
        }
        let mut pressed = stick.update(held);
        for &button in &Button::ALL {
            if pressed & 1 != 0 && self.added.wrapping_sub(self.taken) < MAX_PRESSES {
                self.presses[usize::from(self.added % MAX_PRESSES)] = Press { pad, button, frame: self.now };
                self.added = self.added.wrapping_add(1);
                self.waker.wake();
            }
            pressed >>= 1;
        }
    }
}

/// Does some work on what the server has seen.
#[inline(always)]
fn with<R>(work: impl FnOnce(&mut Watch) -> R) -> R {
    // SAFETY: all work in this file only reads and sets fields.
    unsafe { WATCH.with(work) }
}

/// The fields are in the order of their release.
pub struct Pads {
    server: Held,
    parallel_port: Option<Held>,
    signal: Held,
    pub sources: PadSources,
    /// How many of the parallel port's pads are still to be reported as lost.
    lost: u8,
    pub is_counting: bool,
}

impl Pads {
    pub fn set_picture_screen(&mut self, screen: Address) {
        with(|watch| watch.picture_screen = screen);
    }

    /// # Safety
    /// There may be only one, and Intuition must stay open for as long as it lives.
    pub unsafe fn new(screen: Address) -> Option<Self> {
        let (waker, signal) = Waker::new()?;
        // SAFETY: only our task uses `os_bases`. The caller promises the rest, and the server can't panic.
        let server = unsafe {
            let intuition = os_bases[Base::Intuition as usize];
            with(|it| {
                (it.waker, it.is_ntsc, it.intuition, it.screen) = (waker, is_ntsc(), intuition, screen)
            });
            // What the joystick holds now is no press, and what it holds in the first frame is one.
            let (bits, buttons): (u16, u8) = (field(JOYSTICKS, 2), field(BUTTONS_AND_FILTER, 0));
            with(|watch| watch.note(Pad::JOYSTICK_PORT, port_directions(bits), buttons & 0x80));
            WATCH.serve(look)
        };
        Some(Self {
            server,
            parallel_port: None,
            signal,
            sources: PadSources::default(),
            lost: 0,
            is_counting: false,
        })
    }

    /// The signal that comes with a press, or with frames that are due.
    pub fn signal(&self) -> u32 {
        1 << self.signal.handle
    }

    #[inline(never)]
    pub fn set_sources(&mut self, sources: PadSources) {
        if sources.parallel_port != self.sources.parallel_port {
            with(|watch| {
                (watch.has_parallel_port, watch.sticks[2], watch.sticks[3]) =
                    (false, Stick::UNKNOWN, Stick::UNKNOWN)
            });
            self.parallel_port = if sources.parallel_port { parallel::claim() } else { None };
            // After a panic too, the server must go before the port.
            self.server.make_latest();
            if sources.parallel_port && self.parallel_port.is_none() {
                self.lost = Pad::PARALLEL_PORT.len() as u8;
            }
        }
        with(|watch| {
            if !watch.has_mouse_port {
                watch.sticks[1] = Stick::UNKNOWN;
            }
            (watch.has_mouse_port, watch.has_parallel_port) =
                (sources.mouse_port, self.parallel_port.is_some());
        });
        self.sources = sources;
    }

    /// The next pad whose port another program has.
    pub fn take_lost(&mut self) -> Option<Pad> {
        let pad = Pad::PARALLEL_PORT.get(Pad::PARALLEL_PORT.len() - usize::from(self.lost))?;
        self.lost -= 1;
        Some(*pad)
    }

    /// Starts counting frames from now on, or stops.
    #[inline(never)]
    pub fn count_anew(&mut self, is_counting: bool) {
        self.is_counting = is_counting;
        with(|watch| watch.reported = is_counting.then_some(watch.now));
    }

    /// Forgets the presses and the frames so far.
    pub fn forget(&mut self) {
        with(|watch| watch.taken = watch.added);
        self.count_anew(self.is_counting);
    }

    /// The present frame, and the oldest press.
    pub fn peek(&self) -> (u16, Option<Press>) {
        with(|it| (it.now, (it.taken != it.added).then(|| it.presses[usize::from(it.taken % MAX_PRESSES)])))
    }

    /// Removes the oldest press, which must be there.
    pub fn remove_press(&mut self) {
        with(|watch| watch.taken = watch.taken.wrapping_add(1));
    }

    /// The frames that haven't been reported up to one of them, if they are at least so many.
    pub fn take_frames(&mut self, frame: u16, least: i16) -> Option<u16> {
        with(|watch| {
            let reported = watch.reported.as_mut()?;
            let frames = frame.wrapping_sub(*reported);
            (frames as i16 >= least).then(|| *reported = frame).map(|()| frames)
        })
    }

    /// The frame in which Intuition's clock got to those microseconds. It moves only when there is input, and
    /// ten times a second.
    pub fn frame_of_clock(&self, micros: u32) -> u16 {
        with(|watch| if watch.clock.0 == micros { watch.clock.1 } else { watch.now })
    }
}

//! The window's messages, as the core's events.

use crate::display::{CLASSES, Display};
use crate::keyboard::Keyboard;
use crate::os::structs::{BREAK, IntuiMessage, PORT_SIGNAL, idcmp, window};
use crate::os::{Address, calls, field};
use core::convert::Infallible;
use questling_core::platform::{Event, Input, MenuItem, RawEvent};

const LEFT_BUTTON_DOWN: u16 = 0x68;
const HELP_KEY: u16 = 0x5F;
/// The qualifier of a key that is held down.
const REPEAT: u16 = 0x200;
/// Ticks stop while the window is inactive, and so does the game's clock: no gap counts for more.
const LONGEST_TICK: u32 = 10;

pub struct Messages {
    keyboard: Keyboard,
    /// The waiting keys and clicks were meant for a screen that the player hadn't seen yet.
    pub drops_waiting_keys: bool,
    window: Address,
    /// The window's row in which the picture begins.
    top: u16,
    port: Address,
    /// When the clock was last read, in tenths of a second, while it runs.
    clock: Option<u32>,
    was_broken: bool,
}

/// The seconds and microseconds of the time of day. Intuition must be open.
pub fn now() -> (u32, u32) {
    let (mut seconds, mut micros) = (0, 0);
    // SAFETY: it writes the two numbers.
    unsafe { calls::CurrentTime(&mut seconds, &mut micros) };
    (seconds, micros)
}

#[inline(never)]
fn tenths((seconds, micros): (u32, u32)) -> u32 {
    seconds.wrapping_mul(10).wrapping_add(micros / 100_000)
}

impl Messages {
    /// # Safety
    /// The display must stay open for as long as this lives.
    pub unsafe fn new(display: &Display) -> Option<Self> {
        let window = display.window.handle;
        // SAFETY: the window is open.
        let port = unsafe { field(window, window::USER_PORT) };
        let keyboard = Keyboard::open()?;
        Some(Self {
            keyboard,
            drops_waiting_keys: false,
            window,
            top: display.top(),
            port,
            clock: None,
            was_broken: false,
        })
    }

    /// Sleeps until there may be an event, or one of some other signals comes.
    pub fn sleep(&mut self, others: u32) {
        // SAFETY: the port lives as long as the window.
        let signal: u8 = unsafe { field(self.port, PORT_SIGNAL) };
        self.was_broken = calls::Wait(1 << signal | BREAK | others) & BREAK != 0;
    }

    fn event(&mut self, message: &IntuiMessage) -> Option<RawEvent> {
        let (x, y) = (message.x, message.y.wrapping_sub(self.top));
        let event = match (message.class, message.code) {
            (idcmp::MOUSE_BUTTONS | idcmp::RAW_KEY, _) if self.drops_waiting_keys => return None,
            (idcmp::MOUSE_MOVE, _) => Event::Pointer(x, y),
            (idcmp::MOUSE_BUTTONS, LEFT_BUTTON_DOWN) => {
                return Some(RawEvent::Click(x, y, tenths((message.seconds, message.micros))));
            }
            // Each item leaves the present screen, so of several picks the first is enough.
            (idcmp::MENU_PICK, code) => Event::Menu(*MenuItem::ALL.get(usize::from(code >> 5 & 0x3F))?),
            (idcmp::RAW_KEY, HELP_KEY) => Event::Menu(MenuItem::About),
            (idcmp::RAW_KEY, code) => {
                // SAFETY: until the reply, a key's address is 0 or that of the keys before it.
                let dead_keys = if message.address == 0 { 0 } else { unsafe { field(message.address, 0) } };
                let key = self.keyboard.key(code, message.qualifier, dead_keys)?;
                if message.qualifier & REPEAT != 0 {
                    return Some(RawEvent::Repeat(key));
                }
                Event::Key(key)
            }
            (idcmp::TICKS, _) => {
                let (last, now) = (self.clock.as_mut()?, tenths(now()));
                Event::Tick(now.wrapping_sub(core::mem::replace(last, now)).min(LONGEST_TICK) as u16)
            }
            _ => return None,
        };
        Some(RawEvent::Plain(event))
    }
}

impl Input for Messages {
    /// Of the pointer's moves, only one that nothing follows is worth drawing.
    fn poll(&mut self) -> nb::Result<RawEvent, Infallible> {
        let mut latest = core::mem::take(&mut self.was_broken).then_some(RawEvent::Plain(Event::Close));
        while matches!(latest, None | Some(RawEvent::Plain(Event::Pointer(..)))) {
            // SAFETY: the port is our window's, so its messages are Intuition's and ours until the reply.
            unsafe {
                let message = calls::GetMsg(self.port);
                let Some(contents) = (message as *const IntuiMessage).as_ref() else {
                    self.drops_waiting_keys = false;
                    break;
                };
                latest = self.event(contents).or(latest);
                calls::ReplyMsg(message);
            }
        }
        latest.ok_or(nb::Error::WouldBlock)
    }

    fn set_clock(&mut self, is_running: bool) {
        if is_running != self.clock.is_some() {
            self.clock = is_running.then(|| tenths(now()));
            // SAFETY: the window is open, and keeps its port since the classes are never none.
            unsafe {
                calls::ModifyIDCMP(self.window, if is_running { CLASSES | idcmp::TICKS } else { CLASSES })
            };
        }
    }

    fn set_german_keys(&mut self, is_german: bool) {
        self.keyboard.is_german = is_german;
    }
}

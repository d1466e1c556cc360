//! The window's messages and the pads, as the core's events.

use crate::display::{CLASSES, Display};
use crate::keyboard::Keyboard;
use crate::os::structs::{BREAK, IntuiMessage, PORT_SIGNAL, idcmp, window};
use crate::os::{Address, calls, field};
use crate::pads::{FRAMES_AT_ONCE, Pads};
use core::convert::Infallible;
use questling_core::platform::{Button, Event, Input, MenuItem, Pad, PadSources, RawEvent};

const LEFT_BUTTON_DOWN: u16 = 0x68;
const HELP_KEY: u16 = 0x5F;
/// The qualifier of a key that is held down.
const REPEAT: u16 = 0x200;
/// Ticks stop while the window is inactive, and so does the game's clock: no gap counts for more.
const LONGEST_TICK: u32 = 10;
const FRAME_MICROS: u32 = 20_000;
/// The raw codes of each group of keys, in the order of the buttons.
const KEY_GROUPS: [[u8; 4]; 4] =
    [[0x11, 0x20, 0x22, 0x21], [0x14, 0x23, 0x25, 0x24], [0x17, 0x26, 0x28, 0x27], [0x4C, 0x4F, 0x4E, 0x4D]];

pub struct Messages {
    pads: Pads,
    /// The window's next event and its frame, while earlier presses and frames go first.
    next: Option<(RawEvent, u16)>,
    keyboard: Keyboard,
    /// The waiting keys and clicks were meant for a screen that the player hadn't seen yet.
    drops_waiting_keys: bool,
    window: Address,
    /// The window's row in which the picture begins.
    top: u16,
    port: Address,
    /// That of a full-screen picture's window, while it is open.
    picture_port: Option<Address>,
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

fn pad_key(code: u16) -> Option<Event> {
    let place = KEY_GROUPS.as_flattened().iter().position(|&known| code == known.into())?;
    Some(Event::Pad(Pad(Pad::KEYS[0].0 + place as u8 / 4), Button::ALL[place % 4]))
}

impl Messages {
    /// # Safety
    /// There may be only one, and the display must stay open for as long as this lives.
    pub unsafe fn new(display: &Display) -> Option<Self> {
        let window = display.game.window.handle;
        // SAFETY: the window is open.
        let port = unsafe { field(window, window::USER_PORT) };
        let keyboard = Keyboard::open()?;
        // SAFETY: the caller's promises; the display keeps Intuition open.
        let pads = unsafe { Pads::new(field(window, window::SCREEN)) }?;
        Some(Self {
            pads,
            next: None,
            keyboard,
            drops_waiting_keys: false,
            window,
            top: display.top(),
            port,
            picture_port: None,
            clock: None,
            was_broken: false,
        })
    }

    /// Has a full-screen picture's window count too.
    ///
    /// # Safety
    /// It must be called again after the picture is closed, before any other method.
    pub unsafe fn follow(&mut self, display: &Display) {
        let picture = display.picture.as_ref();
        // SAFETY: the window is open.
        let port = picture.map(|picture| unsafe { field(picture.window.handle, window::USER_PORT) });
        if core::mem::replace(&mut self.picture_port, port) != port {
            self.pads.set_picture_screen(picture.map_or(0, |picture| picture.screen.handle));
        }
    }

    /// Sleeps until there may be an event, or one of some other signals comes.
    pub fn sleep(&mut self, others: u32) {
        // SAFETY: a port lives as long as its window.
        let signal_of = |port: Address| 1 << unsafe { field::<u8>(port, PORT_SIGNAL) };
        let ours = signal_of(self.port) | self.picture_port.map_or(0, signal_of) | self.pads.signal();
        self.was_broken = calls::Wait(ours | BREAK | others) & BREAK != 0;
    }

    /// Drops the keys, clicks and presses that came while the disk was read, and doesn't count those frames.
    pub fn drop_waiting_input(&mut self) {
        self.drops_waiting_keys = true;
        self.next.take_if(|(event, _)| !matches!(event, RawEvent::Plain(Event::Menu(_) | Event::Close)));
        self.pads.forget();
    }

    /// Of the pointer's moves, only one that nothing follows is worth drawing.
    fn next_message(&mut self) -> Option<(RawEvent, u16)> {
        let mut latest = None;
        while matches!(latest, None | Some((RawEvent::Plain(Event::Pointer(..)), _))) {
            // SAFETY: the ports are our windows', so their messages are Intuition's and ours until the reply.
            unsafe {
                let message = match self.picture_port.map(|port| calls::GetMsg(port)) {
                    None | Some(0) => calls::GetMsg(self.port),
                    Some(message) => message,
                };
                let Some(contents) = (message as *const IntuiMessage).as_ref() else {
                    self.drops_waiting_keys = false;
                    break;
                };
                if let Some(event) = self.event(contents) {
                    latest = Some((event, self.frame_of(contents)));
                }
                calls::ReplyMsg(message);
            }
        }
        latest
    }

    /// When a message was sent. Unless frames are counted, the present will do.
    fn frame_of(&self, message: &IntuiMessage) -> u16 {
        if !self.pads.is_counting {
            return self.pads.peek().0;
        }
        let (seconds, micros) = now();
        // The user may have set the clock in between.
        let whole_seconds = (seconds.wrapping_sub(message.seconds) as i32).clamp(-1, 60);
        let age = whole_seconds * 1_000_000 + micros as i32 - message.micros as i32;
        let frames = (age.max(0) as u32 + FRAME_MICROS / 2) / FRAME_MICROS;
        self.pads.frame_of_clock(micros).wrapping_sub(frames as u16)
    }

    fn event(&mut self, message: &IntuiMessage) -> Option<RawEvent> {
        let (x, y) = (message.x, message.y.wrapping_sub(self.top));
        let event = match (message.class, message.code) {
            (idcmp::MOUSE_BUTTONS | idcmp::RAW_KEY, _) if self.drops_waiting_keys => return None,
            (idcmp::MOUSE_BUTTONS | idcmp::MOUSE_MOVE, _) if self.pads.sources.mouse_port => return None,
            (idcmp::MOUSE_MOVE, _) => Event::Pointer(x, y),
            (idcmp::MOUSE_BUTTONS, LEFT_BUTTON_DOWN) => {
                return Some(RawEvent::Click(x, y, tenths((message.seconds, message.micros))));
            }
            // Each item leaves the present screen, so of several picks the first is enough.
            (idcmp::MENU_PICK, code) => Event::Menu(*MenuItem::ALL.get(usize::from(code >> 5 & 0x3F))?),
            (idcmp::RAW_KEY, HELP_KEY) => Event::Menu(MenuItem::About),
            (idcmp::RAW_KEY, code)
                if self.pads.sources.keys
                    && let Some(press) = pad_key(code) =>
            {
                (message.qualifier & REPEAT == 0).then_some(press)?
            }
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
    /// Gives the earlier of the next press and the next message, and first the frames up to it.
    fn poll(&mut self) -> nb::Result<RawEvent, Infallible> {
        if core::mem::take(&mut self.was_broken) {
            self.next = Some((RawEvent::Plain(Event::Close), self.pads.peek().0));
        }
        if let Some(pad) = self.pads.take_lost() {
            return Ok(RawEvent::Plain(Event::PadLost(pad)));
        }
        if self.next.is_none() {
            self.next = self.next_message();
        }
        let (now, press) = self.pads.peek();
        let sent = self.next.map(|(_, frame)| frame);
        let press = press.filter(|press| sent.is_none_or(|sent| sent.wrapping_sub(press.frame) as i16 >= 0));
        if self.pads.is_counting {
            let (frame, least) =
                press.map(|it| it.frame).or(sent).map_or((now, FRAMES_AT_ONCE), |frame| (frame, 1));
            if let Some(frames) = self.pads.take_frames(frame, least) {
                return Ok(RawEvent::Plain(Event::Frames(frames)));
            }
        }
        if let Some(press) = press {
            self.pads.remove_press();
            return Ok(RawEvent::Plain(Event::Pad(press.pad, press.button)));
        }
        self.next.take().map(|(event, _)| event).ok_or(nb::Error::WouldBlock)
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

    fn set_frames(&mut self, is_running: bool) {
        if is_running != self.pads.is_counting {
            self.pads.count_anew(is_running);
        }
    }

    fn set_pads(&mut self, sources: PadSources) {
        if sources != self.pads.sources {
            self.pads.set_sources(sources);
        }
    }

    fn set_german_keys(&mut self, is_german: bool) {
        self.keyboard.is_german = is_german;
    }
}

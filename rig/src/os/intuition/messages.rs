//! What a window hears of the user and of the time, and the console's keymap for its raw keys.

use super::{Surface, TICKS, WINDOW_SIGNAL};
use crate::input::{Input, Port};
use crate::keys::{Layout, RawKey};
use crate::machine::Machine;
use crate::os::{Library, Reply, interrupts, offsets, structure};
use anyhow::{Context, Result, bail, ensure};
use m68k::AddressBus;

const BREAK_SIGNAL: u8 = 12;
const MOUSE_BUTTONS: u32 = 0x8;
const MOUSE_MOVE: u32 = 0x10;
const MENU_PICK: u32 = 0x100;
const RAW_KEY: u32 = 0x400;
const RELEASED: u16 = 0x80;
const LEFT_BUTTON: u16 = 0x68;
/// Fields of the library's base.
const SECONDS: u32 = 72;
const MICROS: u32 = 76;

/// Moves the time of day on by a video frame.
pub fn pass_frame(m: &mut Machine) {
    if m.system.intuition.is_clock_running {
        m.system.intuition.frames += 1;
        if m.system.intuition.frames.is_multiple_of(u64::from(m.setup.frame_rate() / 10)) {
            learn_time(m);
        }
    }
}

fn learn_time(m: &mut Machine) {
    let intuition = &mut m.system.intuition;
    intuition.micros = intuition.start + intuition.frames * 1_000_000 / u64::from(m.setup.frame_rate());
    m.cpu.memory.write_long(Library::Intuition.base() + SECONDS, (intuition.micros / 1_000_000) as u32);
    m.cpu.memory.write_long(Library::Intuition.base() + MICROS, (intuition.micros % 1_000_000) as u32);
}

/// Sends a message, if the window has asked for its class.
fn post(m: &mut Machine, class: u32, code: u16, qualifier: u16, (x, y): (u16, u16)) -> Result<()> {
    learn_time(m);
    let (intuition, memory) = (&m.system.intuition, &mut m.cpu.memory);
    let Surface { is_in_front, classes, user_port, .. } = *intuition.front();
    ensure!(is_in_front, "the player can't see the screen");
    if classes & class != 0 {
        let message = structure(memory, 56);
        memory.write_long(message + 20, class);
        [(24, code), (26, qualifier), (32, x), (34, y)]
            .into_iter()
            .for_each(|(at, value)| memory.write_word(message + at, value));
        // The pauses between clicks count only for them, so that a test needn't wait.
        let micros = intuition.micros
            + if class == MOUSE_BUTTONS { 100_000 * u64::from(intuition.last_click) } else { 0 };
        memory.write_long(message + 36, (micros / 1_000_000) as u32);
        memory.write_long(message + 40, (micros % 1_000_000) as u32);
        memory.write_long(message + 28, if class == RAW_KEY { message + 52 } else { 0 });
        m.system.ports.get_mut(&user_port).context("there is no window")?.push_back(message);
        m.system.signals |= 1 << WINDOW_SIGNAL;
    }
    Ok(())
}

pub fn deliver(m: &mut Machine, input: Input) -> Result<()> {
    match input {
        Input::Key(RawKey { code, qualifier }) => {
            [code, code | RELEASED].into_iter().try_for_each(|code| post(m, RAW_KEY, code, qualifier, (0, 0)))
        }
        Input::Click { place, pause } => {
            m.system.intuition.last_click += pause;
            m.system.intuition.pointer = place;
            [LEFT_BUTTON, LEFT_BUTTON | RELEASED]
                .into_iter()
                .try_for_each(|code| post(m, MOUSE_BUTTONS, code, 0, place))
        }
        Input::Pointer(x, y) => {
            m.system.intuition.pointer = (x, y);
            post(m, MOUSE_MOVE, 0, 0, (x, y))
        }
        Input::Joystick(port, switches) => {
            let before = std::mem::replace(&mut m.cpu.memory.hardware.switches[port as usize], switches);
            let (class, code) = match (before.fire, switches.fire) {
                _ if port != Port::Mouse || before == switches => return Ok(()),
                (false, true) => (MOUSE_BUTTONS, LEFT_BUTTON),
                (true, false) => (MOUSE_BUTTONS, LEFT_BUTTON | RELEASED),
                _ => (MOUSE_MOVE, 0),
            };
            post(m, class, code, 0, m.system.intuition.pointer)
        }
        Input::Frames(frames) => interrupts::pass_frames(m, frames, !m.is_ticking()),
        // The first pick is of nothing, as when the button is let go beside the menu.
        Input::Menu(item) if m.system.intuition.front().has_menu => {
            [0xFFFF, 0xF800 | item << 5].into_iter().try_for_each(|code| post(m, MENU_PICK, code, 0, (0, 0)))
        }
        Input::Time(tenths) => {
            interrupts::pass_frames(m, u32::from(tenths) * m.setup.frame_rate() / 10, true)?;
            post(m, TICKS, 0, 0, (0, 0))
        }
        Input::Break => {
            m.system.signals |= 1 << BREAK_SIGNAL;
            Ok(())
        }
        Input::Menu(_) => bail!("there is no menu"),
    }
}

/// `RawKeyConvert`, the console's only call.
pub fn convert_key(m: &mut Machine, offset: i32) -> Result<Reply> {
    let (event, buffer) = (m.a(0), m.a(1));
    ensure!(
        offset == offsets::console::RAW_KEY_CONVERT
            && m.a(2) == 0
            && m.d(1) > 0
            && m.cpu.memory.read_byte(event + 4) == 1,
        "the rig doesn't know it"
    );
    let [code, qualifier] = [6, 8].map(|offset| m.cpu.memory.read_word(event + offset));
    let character = Layout::American.character(RawKey { code, qualifier }).map(|character| character as u8);
    m.cpu.memory.store(buffer, character.as_slice());
    Ok(Reply::Value(character.is_some().into()))
}

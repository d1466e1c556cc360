//! What a window hears of the user and of the time, and the console's keymap for its raw keys.

use super::{Surface, TICKS, WINDOW_SIGNAL};
use crate::input::{Input, Port};
use crate::keys::{Layout, RawKey};
use crate::machine::Machine;
use crate::os::layout::{input_event, intuition_base, window_message};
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
/// The class of an input event.
const KEY_EVENT: u8 = 1;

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
    m.cpu.memory.write_long(
        Library::Intuition.base() + intuition_base::SECONDS,
        (intuition.micros / 1_000_000) as u32,
    );
    m.cpu.memory.write_long(
        Library::Intuition.base() + intuition_base::MICROS,
        (intuition.micros % 1_000_000) as u32,
    );
}

/// Sends a message, if the window has asked for its class.
fn post(m: &mut Machine, class: u32, code: u16, qualifier: u16, (x, y): (u16, u16)) -> Result<()> {
    learn_time(m);
    let (intuition, memory) = (&m.system.intuition, &mut m.cpu.memory);
    let Surface { is_in_front, classes, user_port, .. } = *intuition.front();
    ensure!(is_in_front, "the player can't see the screen");
    if classes & class != 0 {
        // The long after it stands for the keys before this one.
        let message = structure(memory, window_message::SIZE + 4);
        memory.write_long(message + window_message::CLASS, class);
        memory.write_word(message + window_message::CODE, code);
        memory.write_word(message + window_message::QUALIFIER, qualifier);
        memory.write_word(message + window_message::MOUSE_X, x);
        memory.write_word(message + window_message::MOUSE_Y, y);
        // The pauses between clicks count only for them, so that a test needn't wait.
        let micros = intuition.micros
            + if class == MOUSE_BUTTONS { 100_000 * u64::from(intuition.last_click) } else { 0 };
        memory.write_long(message + window_message::SECONDS, (micros / 1_000_000) as u32);
        memory.write_long(message + window_message::MICROS, (micros % 1_000_000) as u32);
        let earlier_keys = if class == RAW_KEY { message + window_message::SIZE } else { 0 };
        memory.write_long(message + window_message::ADDRESS, earlier_keys);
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
            && m.cpu.memory.read_byte(event + input_event::CLASS) == KEY_EVENT,
        "the rig doesn't know it"
    );
    let [code, qualifier] =
        [input_event::CODE, input_event::QUALIFIER].map(|offset| m.cpu.memory.read_word(event + offset));
    let character = Layout::American.character(RawKey { code, qualifier }).map(|character| character as u8);
    m.cpu.memory.store(buffer, character.as_slice());
    Ok(Reply::Value(character.is_some().into()))
}
